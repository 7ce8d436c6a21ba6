"""The recap in prose."""

from pathlib import Path

import pytest
from core_kit import fight
from gm_layer_kit import SCENARIOS, evening
from kit import play

from radlog.projections.recap.wording import crowd
from radlog.session import NotYourSeat, Session, scenarios

FROZEN = sorted((Path(__file__).parents[1] / "frozen").glob("0.1*/*.jsonl"))


def test_a_sitting_tells_who_was_there_the_titles_the_notes_and_each_fight(played):
    first, second = played.recap().split("\n## ")[1:]
    assert first.startswith("Sitting 1, 8 January 2027\n\nWith Ada, Brick, Cole and Dee.\n")
    assert "### The toll bridge\n\n> The slavers want a toll.\n\n**Brawl.** " in first
    assert "faces two Thugs. In the first round, Ada's Machete brings down Thug 1." in first
    assert "The party wins in the first round." in first
    assert "Brick and Cole. Dee is away." in second
    assert "Ada is now called Ada the Bold." in second


def test_a_recap_takes_a_chapter(played):
    recap = played.recap(chapter="mine")
    assert "Rat" in recap
    assert "Thug" not in recap
    assert "Nothing has happened" in played.recap(since="2030-01-01")


def test_secrets_are_for_the_gm_who_asks(played):
    assert "trap" not in played.recap()
    assert "> *(Secret: The café is a trap.)*" in played.recap(secrets=True)
    with pytest.raises(NotYourSeat):
        played.recap(secrets=True, seat="Cole")


def test_notes_and_names_stay_text():
    recap = fight("note # <b>*hi*</b> [x](http://y)", "rename Ada *Star*").recap()
    assert r"> \# \<b\>\*hi\*\</b\> \[x\](http\://y)" in recap
    assert "*Star*" not in recap


def test_a_fight_that_is_left_open_is_taken_up_again_in_the_next_sitting():
    first, second = (
        fight("Ada pass", "end sitting", "Brick pass", "end fled").recap().split("## ")[1:]
    )
    assert "It is still undecided." in first
    assert "The party is still up against four Thugs." in second
    assert "The party gets away" in second


def test_whom_the_party_meets_is_told_once():
    session = fight("end", "add Trader hd 1", "side Trader neutral", "add Rat hd 1 count 3")
    assert "The party meets three Rats." in session.recap()
    assert play(session, "start Ada, Rat 1, Rat 2, Rat 3").recap().count("three Rats") == 1


@pytest.mark.parametrize("scenario", [it.name for it in scenarios()])
def test_every_scenario_is_told_briefly_with_each_death_in_the_party(scenario):
    session = Session.new(None, scenario=scenario, seed="told")
    session.auto(120)
    recap = session.recap()
    assert len(recap.split()) < 200
    bold = " ".join(recap.split("**")[1::2])
    for it in session.state().named.values():
        if getattr(it, "dead", False) and it.side == "party":
            assert it.name in bold


def test_a_long_evening_comes_to_about_300_words():
    session = Session.new(None, scenario="reference-fight", seed="long")
    for _ in range(6):
        session.auto()
        play(session, *(f'remove "{it}"' for it in session.state().named))
        session.load("reference-fight")
    assert 250 < len(session.recap().split()) < 350


def test_a_plug_in_that_marks_nothing_still_has_its_blows_and_falls_told():
    game = evening(SCENARIOS[SCENARIOS.index("tavern")])
    game.session.auto()
    assert " brings down " in game.session.recap()


@pytest.mark.parametrize("export", FROZEN, ids=lambda it: f"{it.parent.name}-{it.stem}")
def test_a_game_of_the_first_release_is_told_and_counted(export):
    with Session.open(export) as session:
        assert "\n## Sitting 1, " in session.recap()
        assert session.stats().sittings[0].present


def test_what_is_said_of_several_is_said_once():
    recap = fight("end", "level up").recap()
    assert recap.count("level 2") == 1
    assert "Ada, Brick, Cole and Dee reach level 2." in recap


def test_a_note_in_mid_fight_keeps_its_place():
    recap = fight(("Ada attack Thug 1", 5, 2), "note A shot rings out.", "end fled").recap()
    assert recap.index("four Thugs") < recap.index("A shot") < recap.index("gets away")


def test_the_closest_call_is_told_even_after_it_is_healed():
    recap = fight("set Ada ap 0", "damage Ada 8", "damage Ada 1", "heal Ada 9", "end won").recap()
    assert recap.count("hangs on") == 1
    assert "Ada hangs on with 1 HP." in recap


def test_a_crowd_is_counted_by_kind():
    names = "Wolf 1", "Wolf 2", "Old Tom", "Harpy 1", "Harpy 2", "Son of Ash 1", "Son of Ash 2"
    assert crowd(names) == "two Wolves, Old Tom, two Harpies and two Sons of Ash"


def test_nobody_does_best_for_winning_the_initiative():
    for seed in range(12):
        assert "does best" not in Session.new(None, scenario="reference-fight", seed=seed).recap()


def test_a_fight_that_is_carried_over_is_not_told_as_if_nobody_had_moved():
    recap = fight("Ada pass", "end sitting", "set Ada hp 1").recap(sitting=2)
    assert "It is still undecided." in recap


def test_a_name_with_numbers_in_brackets_is_not_taken_for_arithmetic():
    game = Session.new(None, scenario="reference-fight", seed="names")
    for text in ('rename Ada "Unit (mark 2)"', "end", "retire Cole", "retire Dee"):
        game.do(text)
    assert "Ada is now called Unit (mark 2). Cole and Dee retire." in game.recap()
