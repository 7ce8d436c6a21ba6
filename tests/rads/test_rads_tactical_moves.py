"""The moves of a turn, each at its trigger. Advance and Delay are with the turn order."""

import pytest
from kit import the
from rads_kit import asked, board, demon, energy, extra, fight, game, play, rad, refused

from radlog.session import Session

ALONE = "Sam balance", 8
BOTH = "Sam balance", ("Diana balance", 8, 1)


@pytest.mark.parametrize(("face", "aided"), [(5, True), (4, False)])
def test_aid_must_match_the_allys_defence_roll_which_takes_no_bonus(face, aided):
    session = game(rad() + rad("Diana", "tough") + extra(), *BOTH, ("aid Diana", face, 5))
    assert energy(session, "Sam") == 23
    assert asked(session) == (("Diana", "aspect") if aided else None)


def test_aid_lasts_until_the_allys_next_turn_ends():
    session = game(rad() + rad("Diana") + extra(), *BOTH, ("aid Diana", 5, 5), "attack", "pass")
    assert the("Attacked", play(session, ("attack Thug", 3))).total == 5
    assert the("Attacked", play(session, "pass", *BOTH, "pass", ("attack Thug", 3))).total == 3


def test_aid_to_one_who_has_acted_carries_into_the_next_round_and_does_not_stack():
    cast = rad() + rad("Diana") + rad("Enoch") + extra()
    spreads = "Sam balance", "Diana balance", ("Enoch balance", 8, 2, 1)
    aid = ("aid Sam", 5, 5), "tactics", "pass"
    session = game(cast, *spreads, "pass", *aid, *aid, "pass", *spreads)
    assert fight(session).places["Sam"] == 10


def test_a_move_is_made_only_by_one_who_knows_it_at_its_trigger():
    session = game(board() + rad() + rad("Diana") + extra(), *BOTH)
    refused(session, "Sam aid Sam", "another Free Rad")
    refused(session, "Sam sabotage Thug", "does not know Sabotage")
    refused(session, "Diana quicken", "Sam's turn")
    play(session, "step east")
    refused(session, "Sam quicken", "start of a turn")


def test_sabotage_succeeds_on_equal_and_can_open_the_same_turns_attack():
    cast = rad(moves="sabotage aid") + demon()
    failed = game(cast, ALONE, ("sabotage Demon", 5))
    assert (asked(failed), energy(failed, "Sam")) == (None, 23)
    session = game(cast, ALONE, ("sabotage Demon", 6), "defence", "this round", ("attack Demon", 4))
    assert energy(session, "Demon") == 17
    assert not the("Attacked", play(session, "pass", ALONE, ("attack Demon", 5))).hit


def test_sabotage_for_the_next_round_waits_and_does_not_stack():
    cut = ("sabotage Thug", 8), "attack"
    session = game(rad(moves="sabotage aid") + extra(), ALONE, *cut, "next round", "pass")
    assert the("DefenceRolled", play(session, ("attack Sam", 8))).against == 7
    play(session, ALONE, *cut, "this round", "pass")
    assert the("DefenceRolled", play(session, ("attack Sam", 8))).against == 5


def test_a_cut_to_tactics_reorders_only_those_yet_to_act():
    cast = rad(moves="sabotage aid") + extra(tactics=5) + extra("Clerk", tactics=4)
    session = game(cast + demon(tactics=9), ALONE, "pass", ("sabotage Thug", 8), "tactics", "this")
    assert fight(session).waiting == ["Sam", "Clerk", "Thug"]


def test_quicken_adds_its_roll_to_this_turns_movement():
    session = game(board() + rad("Sam", "speedy", hex="A1") + extra(), ALONE, ("quicken", 5))
    refused(session, "move O1", "14 spaces, and Sam has 13 left")
    play(session, "move N1", "pass", "pass", ALONE)
    assert fight(session).spaces == 8


def test_slow_comes_at_the_start_of_an_extras_turn_and_stops_at_0():
    session = game(board() + rad(moves="slow aid") + extra(), ALONE, "pass")
    assert asked(session) == ("Sam", "slow")
    play(session, ("yes", 8))
    refused(session, "Thug step west", "no movement left")
    assert (fight(session).spaces, energy(session, "Sam")) == (0, 23)


def test_slow_is_offered_against_an_extra_in_range_only_on_request():
    cast = rad(moves="slow aid") + extra()
    assert not asked(game(cast, ALONE, "pass"))
    assert asked(game(cast, "Sam always slow ask", ALONE, "pass")) == ("Sam", "slow")


def test_flurry_attacks_again_without_the_brutal_already_used():
    cast = rad("Sam", "brutal", "flurry aid", gear=["Knife"]) + extra()
    session = game(cast, ALONE, ("attack Thug with knife", 4))
    again = the("Attacked", play(session, ("yes", 4)))
    assert (again.weapon, again.total, again.hit) == ("Knife", 4, False)
    assert energy(session, "Thug", "Sam") == (19, 23)


def test_flurry_rolls_tactics_against_any_opponent_in_range():
    foes = extra(hex="B1") + extra("Clerk", hex="A2") + extra("Far", hex="E1")
    cast = board() + rad("Sam", "strategic", "flurry aid", hex="A1") + foes
    session = game(cast, ("Sam focus tactics", 1, 1), ("attack Thug", 5), "yes")
    assert session.status().decision.choices == ("Thug", "Clerk")
    play(session, ("Clerk", 3, 4))
    assert energy(session, "Clerk") == 15


@pytest.mark.parametrize("move", ["flurry", "savage"])
def test_a_hit_for_no_damage_triggers_a_move_and_a_miss_does_not(move):
    cast = rad(moves=f"{move} aid") + extra()
    assert asked(game(cast, ALONE, ("attack Thug with unarmed", 5))) == ("Sam", move)
    assert not asked(game(cast, ALONE, ("attack Thug with unarmed", 4)))


@pytest.mark.parametrize(
    ("speciality", "face", "more"),
    [("tough", 1, 1), ("tough", 4, 2), ("tough", 5, 3), ("strategic", 5, 4)],
)
def test_savage_adds_half_its_roll_which_a_demon_does_not_resist(speciality, face, more):
    cast = rad("Sam", speciality, "savage aid", gear=["Gun"]) + demon()
    session = game(cast, ALONE, ("attack Demon with gun", 6), ("yes", face))
    assert energy(session, "Demon") == 20 - more


def test_counter_answers_a_successful_defence_once_a_round():
    cast = rad("Sam", "brutal", "counter quicken") + demon(tactics=9, attacks=2)
    session = game(cast, ALONE, ("attack Sam", 7), ("yes", 5), ("attack Sam", 7))
    assert (energy(session, "Demon", "Sam"), asked(session)) == ((17, 23), None)
    refused(session, "Sam quicken", "one tactical move")


def test_a_counter_that_fells_the_attacker_ends_its_turn():
    cast = rad(moves="counter aid") + extra(tactics=9, energy=1, attacks=2) + demon()
    session = game(cast, ALONE, ("attack Sam", 7), ("yes", 5))
    assert session.state().up() == ["Sam"]


@pytest.mark.parametrize(("gear", "offered"), [([], None), (["Gun"], ("Sam", "counter"))])
def test_counter_needs_the_attacker_in_range(gear, offered):
    cast = board() + rad(moves="counter aid", gear=gear) + extra(tactics=9, range="sight")
    assert asked(game(cast, ALONE, ("attack Sam", 7))) == offered


GUARDED = rad(moves="protect aid") + rad("Diana") + extra(tactics=9)


@pytest.mark.parametrize(("face", "left"), [(7, (24, 23)), (3, (20, 19))])
def test_protect_adds_half_its_roll_or_shares_the_loss(face, left):
    session = game(GUARDED, *BOTH, ("attack Diana", 3), ("yes", face))
    assert energy(session, "Diana", "Sam") == left


def test_each_of_the_two_feels_a_shared_loss_in_their_own_way():
    session = game(GUARDED, "set Diana energy 0", *BOTH, ("attack Diana", 3), ("yes", 3))
    assert energy(session, "Diana", "Sam") == (-1, 19)


def test_nobody_protects_themselves():
    assert not asked(game(GUARDED, *BOTH, ("attack Sam", 3)))


def test_one_ally_protects_and_the_rescued_may_counter():
    guards = rad(moves="protect aid") + rad("Enoch", moves="protect aid")
    cast = guards + rad("Diana", moves="counter aid") + extra(tactics=9)
    opening = "Sam balance", "Enoch balance", ("Diana balance", 1, 1, 1), ("attack Diana", 3)
    assert asked(game(cast, *opening, "no")) == ("Enoch", "protect")
    assert asked(game(cast, *opening, ("yes", 1))) is None
    assert asked(game(cast, *opening, ("yes", 7))) == ("Diana", "counter")


def test_closing_and_reopening_while_protect_is_pending_loses_nothing(tmp_path):
    (tmp_path / "s.toml").write_text('rules = "rads"\n' + GUARDED)
    with Session.new(tmp_path / "g.radlog", scenario=tmp_path / "s.toml") as session:
        play(session, *BOTH, ("attack Diana", 3))
        before = session.status()
    with Session.open(tmp_path / "g.radlog") as session:
        assert (session.status(), asked(session)) == (before, ("Sam", "protect"))
        play(session, ("yes", 3))
        assert energy(session, "Diana", "Sam") == (20, 19)
        assert session.verify().ok
        session.undo()
        assert (energy(session, "Diana", "Sam"), session.state().up()) == ((24, 24), ["Thug"])
