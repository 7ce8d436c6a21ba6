"""Turns, latecomers and endings, in one encounter or in several at once."""

import pytest
from core_kit import fight, refused, told
from kit import kinds, play, state_of, the

from radlog.session import Session

PARTY = ["Ada", "Brick", "Cole", "Dee"]
THUGS = ["Thug 1", "Thug 2", "Thug 3", "Thug 4"]
SPLIT = "end", ("start Ada, Thug 1 called Roof", 1), ("start Brick and Thug 2 called Cellar", 1)


def rest_of_the_round(session):
    """Everybody passes; who did, in order."""
    passed, this_round = [], session.status().turns[0].round
    while session.status().turns[0].round == this_round:
        passed.append(the("Passed", session.do("pass")).who)
    return passed


@pytest.mark.parametrize("ruling", ["set Thug 1 hp 0", "remove Thug 1", "leave Thug 1"])
@pytest.mark.parametrize("passes", [4, 5, 6])
def test_losing_a_combatant_before_during_or_after_their_turn_skips_nobody(ruling, passes):
    session = fight(*["pass"] * passes, ruling)
    assert rest_of_the_round(session) == THUGS[max(1, passes - 4) :]
    assert rest_of_the_round(session) == PARTY + THUGS[1:]


def test_felling_a_character_who_has_already_acted_skips_nobody():
    session = fight("set Ada hp 1", *["pass"] * 4, ("attack Ada", 19, 6))
    assert state_of(session, "Ada").down
    assert rest_of_the_round(session) == THUGS[1:]


def test_removing_the_last_to_act_begins_the_next_round():
    assert "RoundBegan" in kinds(fight(*["pass"] * 7).do("remove Thug 4"))


def test_removing_the_last_foe_wins_the_encounter():
    session = fight("remove Thug 1", "remove Thug 2", "remove Thug 3")
    assert the("EncounterEnded", session.do("remove Thug 4")).outcome == "won"


def test_a_latecomer_gets_one_turn_this_round():
    assert rest_of_the_round(fight("pass", "add Dog hd 1")) == [*PARTY[1:], *THUGS, "Dog"]


def test_a_newcomer_never_takes_a_name_that_is_in_use():
    assert "Dog 2" in fight("add Dog hd 1", "add Dog hd 1").state().named


def test_a_split_party_keeps_a_turn_order_for_each_encounter():
    session = fight(*SPLIT, "Ada pass", "Thug 1 pass", "Brick pass")
    turns = [(turn.encounter, turn.round, turn.up) for turn in session.status().turns]
    assert turns == [("Roof", 2, ("Ada",)), ("Cellar", 1, ("Thug 2",))]
    session.do("end roof fled")
    assert [turn.encounter for turn in session.status().turns] == ["Cellar"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pass", "Say who does it, as in: Ada pass"),
        ("end", "Say which encounter: Roof or Cellar"),
        ("start Ada", "Ada is already in Roof"),
        ("start Thug 3", "needs one of the party"),
        ("remove Roof", "Roof is under way"),
        ("leave Cole", "Cole is in no encounter"),
    ],
)
def test_with_several_encounters_nothing_is_guessed(text, words):
    session = fight(*SPLIT)
    with refused(session, words):
        session.do(text)


def test_with_several_encounters_a_newcomer_waits_to_be_sent_in():
    session = fight(*SPLIT, "add Dog hd 1")
    assert not state_of(session, "Dog").encounter
    assert state_of(play(session, "join Dog to cellar"), "Dog").encounter == "Cellar"


def test_enemies_take_their_turns_and_stop_at_the_party():
    session = fight(*["pass"] * 4)
    assert kinds(session.do("enemies")).count("TurnEnded") == 4
    with refused(session, "The game waits for"):
        session.do("enemies")


def test_auto_plays_to_the_end_of_every_encounter():
    assert kinds(fight(*SPLIT).auto()).count("EncounterEnded") == 2


def test_auto_does_not_play_for_ever_where_nobody_opposes():
    session = fight("end", "start Ada")
    with refused(session, "would never end"):
        session.auto()
    assert kinds(session.auto(3)).count("TurnEnded") == 3


@pytest.mark.parametrize("value", ["-1", "9999", "lots", "1.5", "9" * 30])
def test_the_gm_cannot_set_a_value_that_breaks_a_sheet(value):
    session = fight()
    with refused(session, "(?i)hp"):
        session.do(f"set Ada hp {value}")


def test_a_game_may_begin_with_nobody_and_load_its_cast_later():
    session = Session.new(None, rules="rad-hack")
    session.load("reference-fight")
    assert list(session.status().seats) == PARTY
    session.undo()
    assert session.sheets() == []


def test_an_unhidden_creature_joins_in_and_keeps_its_numbers_secret():
    session = fight("add Lurker hp 777 hidden", "unhide Lurker")
    assert rest_of_the_round(session) == [*PARTY, *THUGS, "Lurker"]
    assert session.sheet("Lurker").gauges[0].value == 777
    assert session.sheet("Lurker", seat="Ada").gauges == ()
    assert "777" not in told(session, seat="Ada")
