"""Spreads and turn order."""

from itertools import product

import pytest
from kit import the
from rads_kit import asked, demon, energy, extra, fight, game, play, rad, refused

from radlog.domain.refusal import Refused

PAIR = rad() + rad("Diana") + extra()


def test_sam_diana_and_enoch_face_the_demon():
    session = game(
        rad("Sam", "strategic", "sabotage protect")
        + rad("Diana", "brutal", "delay flurry", energy=8)
        + rad("Enoch")
        + '[[enemies]]\nname = "Demon"',
        "Sam focus tactics",
        "Diana spread attack d8 defence d10 tactics d6",
        ("Enoch balanced", 4, 6),
        ("yes", 2, 5, 4),
    )
    assert fight(session).places == {"Sam": 10, "Diana": 5, "Enoch": 4}
    assert fight(session).waiting == ["Sam", "Demon", "Diana", "Enoch"]
    assert energy(session, "Diana") == 7
    rolled = the("SabotageRolled", play(session, ("Sam sabotage Demon", 3, 4)))
    assert (rolled.total, rolled.against, rolled.success) == (9, 6, True)
    play(session, "attack", "this round", ("Sam attack Demon", 6))
    assert energy(session, "Sam", "Demon") == (23, 17)
    assert the("DefenceRolled", play(session, ("Demon attack Enoch", 5))).against == 5


def test_there_are_ten_spreads_six_tilted_three_focused_and_one_balanced():
    session, legal = game(PAIR), set()
    for dice in product(("d6", "d8", "d10", "2d6"), repeat=3):
        try:
            session.do(f"Sam spread {' '.join(dice)}")
            legal.add(dice)
        except Refused:
            pass
    assert len(legal) == 10
    assert {("d10", "d8", "d6"), ("d8", "d8", "d8"), ("d6", "2d6", "d6")} <= legal
    assert not {("d10", "d10", "d6"), ("2d6", "d8", "d6")} & legal


def test_spreads_come_in_any_order_and_may_change_until_the_last_is_in():
    session = game(PAIR, "Diana focus attack", "Diana balance")
    refused(session, "Diana attack Thug", "Sam must pick a spread")
    play(session, ("Sam balance", 1, 8))
    assert fight(session).waiting == ["Diana", "Sam", "Thug"]
    refused(session, "Diana focus attack", "settled until the next round")
    refused(session, "Sam attack Thug", "Diana's turn")


def test_when_all_have_had_a_turn_the_players_pick_again():
    session = game(PAIR, "Diana balance", ("Sam balance", 8, 1), "pass", "pass", "pass")
    assert (fight(session).round, session.state().up()) == (2, ["Sam", "Diana"])


def test_on_a_tie_a_demon_goes_first_then_a_free_rad_then_a_human():
    cast = rad() + extra(tactics=6) + demon(tactics=6) + '[[enemies]]\nname = "Hostile Rad"'
    session = game(cast, ("Sam balance", 6))
    assert fight(session).waiting == ["Demon", "Sam", "Thug", "Hostile Rad"]


def test_equals_go_in_the_order_of_joining_unless_they_want_to_choose():
    cast = rad() + rad("Diana") + extra(count=2)
    spreads = "Sam balance", ("Diana balance", 4, 4)
    assert fight(game(cast, *spreads)).waiting == ["Sam", "Diana", "Thug 1", "Thug 2"]
    session = game(cast, "Diana always tie ask", "Thug 1 always tie ask", *spreads)
    assert asked(session) == ("Diana", "tie")
    play(session, "Diana", "Thug 2")
    assert fight(session).waiting == ["Diana", "Sam", "Thug 2", "Thug 1"]


@pytest.mark.parametrize("speciality", ["alert", "strategic"])
def test_advance_adds_two_rolls_with_the_bonus_on_the_first_alone(speciality):
    cast = rad("Sam", speciality, "advance aid") + extra(tactics=15)
    session = game(cast, "Sam focus tactics", ("yes", 6, 6, 6, 6))
    assert (fight(session).places, energy(session, "Sam")) == ({"Sam": 26}, 23)
    assert fight(session).waiting == ["Sam", "Thug"]
    refused(session, "Sam aid Sam", "one tactical move")


@pytest.mark.parametrize(("speciality", "place"), [("alert", 6), ("strategic", 4)])
def test_only_alert_helps_a_plain_turn_order_roll(speciality, place):
    session = game(rad("Sam", speciality) + extra(), ("Sam balance", 4))
    assert fight(session).places == {"Sam": place}


def test_delay_takes_the_lower_roll_off_an_opponent_for_one_round():
    cast = rad("Sam", "alert", "delay aid") + extra(tactics=3) + extra("Clerk", tactics=0)
    session = game(cast, "Sam balance", "yes", ("Thug", 3, 4))
    assert (fight(session).places, fight(session).delays) == ({"Sam": 5}, {"Thug": 4})
    assert fight(session).waiting == ["Sam", "Clerk", "Thug"]
    play(session, "pass", "pass", "pass", "Sam balance", ("no", 8))
    assert fight(session).waiting == ["Sam", "Thug", "Clerk"]


def test_delay_names_the_speciality_with_the_roll_that_it_went_on():
    session = game(rad("Sam", "alert", "delay aid") + extra(), "Sam balance")
    told = [event.tell() for event in play(session, ("yes", 1, 7)).events]
    assert "Sam's place is 7." in told
    assert "Sam delays Thug by the lower roll, 3 (1, Alert +2)." in told


def test_delays_add_up_and_equal_rolls_serve_both_uses():
    cast = rad(moves="delay aid") + rad("Diana", moves="delay aid") + extra(tactics=9)
    session = game(cast, "Sam balance", "Diana balance", ("yes", 4, 4), ("yes", 2, 3))
    assert fight(session).delays == {"Thug": 6}
    assert fight(session).waiting == ["Sam", "Diana", "Thug"]


def test_a_latecomer_picks_a_spread_before_play_goes_on_and_acts_last():
    session = game(rad() + extra(), ("Sam balance", 4), "create Zed tough moves aid quicken")
    refused(session, "Sam attack Thug", "Zed must pick a spread")
    play(session, "Zed balance", "add Agent")
    assert fight(session).waiting == ["Sam", "Thug", "Zed", "Agent"]


def test_removing_the_last_to_choose_starts_the_round():
    session = game(PAIR, "Sam balance", ("remove Diana", 4))
    assert fight(session).waiting == ["Sam", "Thug"]


def test_an_agent_does_not_turn_a_spent_free_rad_back_from_flight():
    session = game(rad(energy=-1) + extra(attack=-50), "Sam flee")
    session.auto()
    assert fight(session).outcome == "fled"
