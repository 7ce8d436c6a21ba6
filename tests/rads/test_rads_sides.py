"""Anybody may be on any side, and the GM may bend the turns and move gear about."""

import pytest
from kit import kinds, state_of, the
from rads_kit import asked, board, demon, energy, extra, fight, game, play, rad, refused

SPREADS = "Diana balance", ("Sam balance", 8, 1)


def betrayed(sam="aid quicken", diana="aid quicken"):
    cast = rad(moves=sam, gear=["Sword"]) + rad("Diana", moves=diana) + extra()
    return game(cast, "side Diana foes", *SPREADS)


@pytest.mark.parametrize(("defence", "loss"), [(6, 0), (5, 1 + 2), (1, 5 + 2)])
def test_a_free_rad_defends_against_anothers_attack_roll(defence, loss):
    session = betrayed()
    play(session, ("attack Diana with sword", 6, defence))
    assert energy(session, "Diana") == 24 - loss


def test_tactical_moves_work_between_free_rads():
    session = betrayed("savage aid", "counter aid")
    play(session, ("attack Diana", 6, 5), ("yes", 4))
    assert energy(session, "Diana") == 24 - 2 - 2
    session = betrayed("savage aid", "counter aid")
    play(session, ("attack Diana", 5, 5), ("yes", 8, 4))
    assert energy(session, "Sam") == 24 - 4 - 1
    session = betrayed("sabotage aid")
    play(session, ("sabotage Diana", 5, 5), "defence", "this round")
    assert the("Defended", play(session, ("attack Diana", 6, 6))).total == 4


def test_a_traitor_is_no_ally_to_aid_or_protect():
    session = betrayed("aid protect")
    refused(session, "aid Diana", "on your side")
    play(session, ("attack Diana", 8, 1))
    assert not asked(session)


@pytest.mark.parametrize(
    ("target", "left"), [(extra("Foe"), 16), (extra("Foe", defence=8), 20)], ids=["hit", "miss"]
)
def test_an_extra_attacks_another_score_against_score(target, left):
    session = game(rad() + extra(tactics=9) + target, "side Thug party", ("Sam balance", 1))
    assert "DiceRolled" not in kinds(play(session, "attack Foe"))
    assert energy(session, "Foe") == left
    seen = [event for it in session.records(seat="Sam") for event in it.events]
    assert "ScoresCompared" not in [type(it).__name__ for it in seen]


def test_an_extras_weapon_is_no_radknife():
    cast = rad() + extra(attack=10, tactics=9) + demon()
    session = game(cast, "side Thug party", ("Sam balance", 1), "attack Demon")
    assert energy(session, "Demon") == 20 - (10 - 6 - 3)


def test_a_bystander_can_be_attacked_but_is_no_option_and_blocks_a_hex():
    cast = board() + rad(hex="A1") + rad("Diana", hex="B1") + extra(hex="C1", tactics=9)
    session = game(cast, "side Diana neutral", ("Sam balance", 1))
    assert not [it for it in session.options() if "Diana" in it.text]
    refused(session, "move B1", "Diana already stands")
    assert the("DiceRolled", play(session, "attack Diana")).sides == (8,)


def test_extras_fight_on_with_no_free_rad_left():
    session = game(rad() + extra() + extra("Foe"), "side Thug party", "remove Sam")
    session.auto()
    assert fight(session).outcome == "won"


def test_a_traitors_escape_is_not_the_partys():
    session = betrayed()
    play(session, "escape Diana", "set Sam energy -6")
    assert fight(session).outcome == "lost"


@pytest.mark.parametrize(
    "interruption", [["later after Diana", "pass"], ["next Diana", "pass"], ["side Sam foes"]]
)
def test_an_interrupted_turn_goes_on_with_what_was_left_of_it(interruption):
    cast = board() + rad(hex="A1") + rad("Diana") + extra(hex="C1")
    session = game(cast, *SPREADS, "move B1", ("attack Thug", 1), *interruption)
    assert (fight(session).acting, fight(session).actions, fight(session).spaces) == ("Sam", 0, 5)


def test_a_turn_given_before_the_spreads_comes_first_and_nobody_waits_then():
    session = game(rad() + rad("Diana") + extra(), "next Thug")
    refused(session, "Sam later", "must pick a spread")
    play(session, *SPREADS)
    assert fight(session).waiting == ["Thug", "Sam", "Diana"]


def test_the_surprised_pick_a_spread_for_their_defence_and_roll_no_place():
    session = game(rad(moves="advance delay") + extra(), "end", "start surprise party")
    said = [it.tell() for it in play(session, "Sam balance").events]
    assert "The order is Thug." in said


def test_who_comes_back_to_another_map_is_put_on_it():
    cast = board() + rad(hex="T5") + rad("Diana") + extra()
    assert state_of(game(cast, "away Sam", "map 3 3", "back Sam"), "Sam").hex[0] in "AB"


def test_a_scene_that_passes_while_away_ends_a_failed_revival():
    cast = rad(energy=0) + rad("Diana", energy=-1)
    session = game(cast, ("Sam revive Diana", 1, 1), "away Diana", "scene", "back Diana")
    assert not state_of(session, "Diana").untreatable


def test_a_weapon_goes_through_the_stash_and_a_spare_or_a_rope_is_only_carried():
    session = game(rad(gear=["Gun"]) + rad("Diana"), "Sam stash Gun", "stock Gun", "stock Rope")
    refused(session, "Sam stash Radknife", "no item")
    play(session, "Diana unstash Gun", "Diana unstash Gun", "Diana unstash Rope")
    assert [*state_of(session, "Diana").weapons] == ["Radknife", "Gun"]
    assert [it.name for it in session.state().things_of["Diana"]] == ["Gun", "Rope"]
    play(session, "Diana put down Rope", "Diana put down Gun", "Diana put down Gun")
    assert sum(it.count for it in session.state().things_of[""]) == 3
