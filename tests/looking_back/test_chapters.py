"""Sittings, titled scenes, encounters and spans of real time."""

from datetime import date, datetime

import pytest
from core_kit import fight
from gm_layer_kit import SCENARIOS, evening
from kit import play
from looking_back_kit import texts

from radlog.domain.common.rulings import ValueSet
from radlog.session import NotUnderstood, Session


def contents(session):
    return [(it.name, it.title) for it in session.chapters()]


def test_the_chapters_are_the_sittings_the_titles_and_the_encounters(played):
    assert contents(played) == [
        ("sitting 1", "Sitting 1"),
        ("encounter 1", "Encounter 1"),
        ("scene 1", "The toll bridge"),
        ("encounter 2", "Brawl"),
        ("sitting 2", "Sitting 2"),
        ("scene 2", "Into the mine"),
        ("encounter 3", "Encounter 3"),
    ]
    assert played.chapters(seat="table") == played.chapters()


def test_a_sitting_has_the_date_on_which_its_play_began(played):
    dates = [it.date for it in played.chapters() if it.kind == "sitting"]
    assert dates == ["8 January 2027", "15 January 2027"]


def test_a_sitting_is_listed_once_it_has_been_played_in(played):
    before = contents(played)
    assert contents(play(played, "end sitting")) == before
    assert played.timeline(sitting=3) == []
    assert contents(play(played, "chapter Home"))[-2][0] == "sitting 3"


@pytest.mark.parametrize("typed", ["scene 1", "The toll bridge", "TOLL", "bridge toll", "Scene-1"])
def test_a_chapter_is_named_by_its_number_or_by_words_of_its_title(played, typed):
    told = texts(played.timeline(chapter=typed))
    assert told[0] == "A new chapter begins: The toll bridge"
    assert "Sitting 1 ends." in told
    assert "Dee is away." not in told


def test_an_encounter_runs_from_its_start_to_its_end(played):
    told = texts(played.timeline(chapter="brawl"))
    assert told[0].startswith("Brawl begins")
    assert "The party wins Brawl." in told
    assert not any("café" in it or "slavers" in it for it in told)
    assert played.timeline(chapter="last encounter") == played.timeline(chapter="encounter 3")


@pytest.mark.parametrize(
    ("which", "reason"),
    [
        ({"chapter": "the"}, r"could be scene 1 \(The toll bridge\) or scene 2"),
        ({"chapter": "Brawk"}, "Did you mean Brawl"),
        ({"chapter": "scene 9"}, "this game has 2 scenes"),
        ({"sitting": 0}, "no sitting 0"),
        ({"since": "8/1/2027"}, "is no date"),
        ({"until": "2027-02-30"}, "is no date"),
        ({"since": "2027-02-02", "until": "2027-01-01"}, "Swap"),
    ],
)
def test_a_part_that_is_unclear_is_refused_with_the_cause(played, which, reason):
    with pytest.raises(NotUnderstood, match=reason):
        played.timeline(**which)


def test_the_sittings_together_are_the_whole_game(played):
    assert played.timeline(sitting=1) + played.timeline(sitting=2) == played.timeline()
    assert texts(played.timeline(sitting=2))[0] == "Dee is away."


def test_a_span_of_time_includes_the_whole_of_its_last_day_or_minute(played):
    assert played.timeline(until="2027-01-08") == played.timeline(sitting=1)
    assert played.timeline(since=date(2027, 1, 9)) == played.timeline(sitting=2)
    minute = played.timeline(since="2027-01-08 19:06", until="2027-01-08T19:06")
    assert texts(minute) == ["The GM notes: The slavers want a toll."]
    assert texts(played.timeline(since=datetime(2027, 1, 16, 0, 1))) == ["Dee is back."]


def test_a_title_is_undone_like_any_action(played):
    before = contents(played)
    assert contents(play(played, "chapter Oops", "undo")) == before
    assert contents(play(played, "redo"))[-1] == ("scene 3", "Oops")
    assert contents(play(played, "undo", "chapter Right"))[-2:] == [
        before[-1],
        ("scene 3", "Right"),
    ]


def test_an_amendment_leaves_the_dates_and_the_notes_in_their_sittings(played):
    dates = [(it.name, it.began) for it in played.chapters()]
    recap = played.recap()
    (removal,) = played.search("removes Thug 3")
    played.amend(removal.record, "tag Ada brave", insert=True, confirm=True)
    assert [(it.name, it.began) for it in played.chapters()] == dates
    assert played.recap() == recap
    assert texts(played.timeline(chapter="toll"))[1] == "The GM notes: The slavers want a toll."


def test_two_encounters_at_once_keep_their_own_actions():
    session = fight(
        "end", ("start Ada, Thug 1 called Roof", 1), ("start Cole, Thug 2 called Yard", 1)
    )
    play(session, "Ada pass", "Cole pass")
    for chapter, who in (("Roof", "Ada"), ("Yard", "Cole")):
        assert texts(session.timeline(chapter=chapter, kind="Passed")) == [f"{who} passes."]


def test_a_chapters_replay_is_that_stretch_of_the_whole(played):
    whole = {it.entry.n: it for it in played.replay()}
    for chapter in played.chapters():
        frames = played.replay(chapter=chapter.name)
        assert list(frames) == frames[:] == [whole[it.n] for it in frames.entries]
        assert chapter.record in [it.n for it in frames.entries]


def test_the_replay_of_a_chapter_applies_only_the_events_near_it(monkeypatch):
    session = Session.new(None, scenario="reference-fight", seed="long")
    play(session, "end", *["set Ada hp 5"] * 1100, "chapter Late", "set Ada hp 6")
    applied, apply = [], ValueSet.apply_in
    monkeypatch.setattr(ValueSet, "apply_in", lambda *it: applied.append(it) or apply(*it))
    assert len(list(session.replay(chapter="Late"))) == 2
    assert 0 < len(applied) < 100


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_system_and_plug_in_has_titles(scenario):
    game = evening(scenario)
    game.do("chapter Act two")
    assert contents(game.session)[-1][1] == "Act two"
