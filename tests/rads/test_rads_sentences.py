"""From the timeline alone, every result can be worked out by hand."""

import pytest
from rads_kit import demon, extra, game, play, rad

from radlog.domain.events import Harm


def told(session, *commands):
    return [text for event in play(session, *commands).events if (text := event.tell())]


def test_a_hit_shows_its_dice_its_modifiers_and_its_damage():
    session = game(rad("Sam", "brutal") + demon(), ("Sam focus attack", 6))
    assert told(session, ("attack Demon", 3, 4))[1:4] == [
        "Sam hits Demon (Radknife) with attack 8 (3 + 4, Brutal +1).",
        "That is 8 (3 + 4, Brutal +1) against Demon's defence of 6: "
        "a margin of 2 and +3 for the weapon make 5 damage.",
        "Demon takes 5 damage (margin +2, Radknife +3) from Sam and has 15 Energy.",
    ]


def test_the_gm_sees_an_extras_weapon_damage_and_players_see_who_dealt_the_blow():
    session = game(rad() + extra(), ("Sam balance", 6), "pass")
    assert told(session, ("attack Sam", 3))[1:4] == [
        "Thug gets past Sam's defence of 3.",
        "That is 3 against Thug's attack of 7: a margin of 4 and +2 for the weapon make 6 damage.",
        "Sam takes 6 damage from Thug and has 18 Energy.",
    ]


def test_a_revival_shows_its_target_and_what_comes_back():
    session = game(rad() + rad("Diana", energy=-4))
    said = told(session, ("Sam revive Diana quick", 6, 6, 3, 4))
    assert "Sam passes a quick test, with 12 (6 + 6) against 12 (8, Energy below 0: +4)." in said
    assert "Diana regains 17 Energy (3 + 4, revival +6, Energy below 0: +4) and has 13." in said


def test_a_scene_shows_what_the_maximum_cut_off():
    said = told(game(rad(energy=22)), ("scene", 6))
    assert said[-1] == "Sam regains 2 Energy (6, at most 24: -4) and has 24."


def test_why_cites_only_a_characters_own_recovery_die():
    session = game(rad(energy=2) + rad("Diana", energy=2), ("scene", 6, 3))
    lines = "\n".join(session.why("Diana", "energy").lines)
    assert "Diana rolls d6" in lines
    assert "Sam rolls" not in lines


@pytest.mark.parametrize(
    ("commands", "harm"),
    [
        ([("attack Thug", 7)], [("Thug", 3, "Sam", "Radknife")]),
        ([("attack Thug", 7), ("yes", 5)], [("Thug", 3, "Sam", "Savage")]),
        (["pass", ("attack Sam", 3)], [("Sam", 6, "Thug", "")]),
        (["damage Sam 2"], [("Sam", 2, "", "a hazard")]),
    ],
)
def test_harm_names_its_source(commands, harm):
    session = game(rad(moves="savage aid") + extra(), ("Sam balance", 6))
    done = [it.harm_done() for it in play(session, *commands).events if it.harm_done()]
    assert done == [Harm(*it) for it in harm]


def test_a_question_says_what_a_yes_risks():
    cast = rad(moves="protect aid", energy=9) + rad("Diana") + extra(tactics=9)
    session = game(cast, "Sam balance", ("Diana balance", 1, 1), ("attack Diana", 3))
    assert session.status().decision.question == (
        "Protect Diana, adding half a tactics roll to a defence of 3? "
        "If it still fails, you lose as much Energy as Diana does. "
        "A yes costs 1 of your 9 Energy and this round's one tactical move."
    )
