"""A campaign in numbers. The blows that are expected are those that the kit rolls."""

import csv
from io import StringIO

import pytest
from core_kit import fight
from gm_layer_kit import SCENARIOS, evening
from kit import play


def by_name(stats):
    return {it.name: it for it in stats.characters}


def test_damage_and_defeats_are_summed_and_follow_a_rename(played):
    rows = by_name(played.stats())
    ada = rows["Ada the Bold"]
    assert "Ada" not in rows
    assert (ada.damage_dealt, ada.hardest_blow, ada.defeats) == (6 + 5, 6, 2)
    assert (rows["Brick"].damage_dealt, rows["Brick"].defeats) == (1, 0)
    assert (rows["Thug 2"].damage_taken, rows["Thug 2"].falls) == (1 + 4, 1)
    assert [(it.damage_dealt, it.defeats) for it in played.stats().sittings] == [(11, 2), (5, 1)]


def test_a_chapter_counts_only_its_own_under_the_names_of_its_day(played):
    assert by_name(played.stats(chapter="Brawl"))["Ada"].damage_dealt == 6


def test_what_was_undone_does_not_count():
    stats = fight(("Ada attack Thug 1", 5, 6), "undo", ("Ada attack Thug 1", 5, 2)).stats()
    assert by_name(stats)["Ada"].damage_dealt == 2


def test_a_newcomer_with_a_name_that_was_given_up_is_somebody_else():
    session = fight(("Ada attack Thug 1", 5, 2), "rename Thug 1 Tom", "rename Thug 2 Thug 1")
    rows = by_name(play(session, ("Brick attack Thug 1", 5, 1)).stats())
    assert (rows["Tom"].damage_taken, rows["Thug 1"].damage_taken) == (2, 1)


def test_away_at_the_start_and_back_at_the_end_is_absence(played):
    stats = played.stats()
    assert [it.away for it in stats.sittings] == [(), ("Dee",)]
    assert (by_name(stats)["Dee"].sittings, by_name(stats)["Cole"].sittings) == (1, 2)


def test_whoever_leaves_early_or_comes_late_was_there():
    session = fight("away Dee", "Ada pass", "away Ada", "back Dee", "Brick pass")
    assert set(session.stats().sittings[0].present) == {"Ada", "Brick", "Cole", "Dee"}


def test_luck_is_that_of_the_chapters_dice_and_stays_with_the_seat(played):
    (ada,) = [it for it in played.stats(sitting=2).luck if it.seat == "Ada"]
    assert (ada.dice, ada.total) == (3, 1 + 5 + 5)
    assert played.stats().luck == played.audit().luck


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2 Bob", "@SUM(A1)", "a;=1+1", "007"])
def test_a_name_stays_text_in_a_spreadsheet(name):
    table = fight(f'rename Ada "{name}"', "Brick test STR").stats().csv()
    (cell,) = [it["name"] for it in csv.DictReader(StringIO(table)) if "'" in it["name"]]
    assert cell.replace("'", "") == name
    assert not any(part[:1] in "=+-@0" for part in cell.split(";"))


def test_a_plug_in_that_reports_no_harm_is_counted_from_its_sheets():
    game = evening("tavern")
    game.session.do(f"punch {game.foe}", faces=[6, 6])
    game.do("set FRIEND grit 1")
    rows = by_name(game.session.stats())
    assert (rows[game.hero].damage_dealt, rows[game.foe].damage_taken) == (2, 2)
    assert rows[game.friend].damage_taken == 0


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_in_every_system_no_more_is_dealt_than_is_taken(scenario):
    session = evening(scenario).session
    session.auto(60)
    rows = session.stats().characters
    dealt, taken = (sum(getattr(it, f"damage_{way}") for it in rows) for way in ("dealt", "taken"))
    assert dealt <= taken
    assert dealt > 0 or session.rules.id == "radiance"


def test_players_are_told_that_secrets_are_not_counted(played):
    assert played.stats(seat="Cole").has_secrets
    assert not played.stats().has_secrets
