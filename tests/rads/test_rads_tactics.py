"""The default agent makes no blunder that would read as a fact about the rules."""

import pytest
from kit import scenario, state_of
from rads_kit import board, demon, extra, fight, game, play, rad

from radlog.playtest import Plan, playtest

AGENTS = extra(count=3, attack=6, tactics=5, energy=12)
BROOD = board(20, 6) + extra(count=3, demonic=True, tactics=6, energy=12, damage=1)


def wins(foes, moves, speciality="tough"):
    cast = "".join(rad(who, speciality, moves, energy=10) for who in ("Sam", "Diana"))
    return playtest(
        scenario('rules = "rads"' + foes + cast), Plan(runs=60, workers=1, seed="1")
    ).wins


@pytest.mark.parametrize("foes", [AGENTS, BROOD], ids=["agents", "brood"])
def test_no_move_is_a_handicap(foes):
    # Those who know only how to change speeds have next to nothing to spend Energy on.
    idle = wins(foes, "quicken slow")
    for moves in ("advance delay", "aid sabotage", "flurry counter", "savage protect"):
        assert wins(foes, moves) >= idle - 6, moves


def test_it_spends_nothing_to_dash_at_one_who_is_coming_anyway():
    session = game(board() + rad(hex="A1") + extra(hex="J1"), ("Sam balance", 8))
    assert "Quickened" not in [type(it).__name__ for it in session.auto(2).events]


def test_it_fetches_a_thrown_radknife():
    cast = board() + rad(hex="A1") + demon(demonic=True, hex="E1", movement=0, energy=99)
    session = game(cast, ("Sam balance", 8), ("attack Demon thrown", 1), "pass", "pass")
    play(session, "place Demon T5", ("Sam balance", 8))
    session.auto(3)
    assert not fight(session).dropped


def test_with_no_good_weapon_it_strikes_who_is_at_hand_and_does_not_pace():
    blunt = '[[gear]]\nname = "Radknife"\nkind = "radknife"\ndamage = 0\n'
    cast = board() + blunt + rad(hex="A1") + extra(hex="B1") + extra("Far", hex="T1")
    session = game(cast, ("Sam balance", 8))
    assert "Attacked" in [type(it).__name__ for it in session.auto(1).events]
    assert state_of(session, "Sam").hex == "A1"


def test_an_extra_that_cannot_move_does_not_try_to_flee():
    session = game(rad() + extra(fearless=False, movement=0), ("Sam balance", 8), "damage Thug 18")
    play(session, "pass")
    assert "Defended" in [type(it).__name__ for it in session.auto(1).events]
