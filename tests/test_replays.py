"""Golden games guard against change. What is right is tested from the rules, elsewhere."""

import runpy
from pathlib import Path

import pytest
from msgspec import structs

from radlog.session import Session
from radlog.session.rulesets import ruleset_ids

REPLAYS = Path(__file__).parents[1] / "replays"
RECORD = runpy.run_path(str(REPLAYS / "record.py"))
GAMES = sorted(REPLAYS.glob("*.jsonl"))
each_game = pytest.mark.parametrize("export", GAMES, ids=lambda path: path.stem)


def test_every_ruleset_has_a_golden_game():
    assert {Session.open(export).rules.id for export in GAMES} == set(ruleset_ids())


@each_game
def test_a_golden_game_tells_its_timeline(export):
    told = export.with_suffix(".txt").read_text(encoding="utf-8")
    assert RECORD["timeline"](Session.open(export)) == told


@each_game
def test_a_golden_game_verifies(export):
    verification = Session.open(export).verify()
    assert verification.ok, verification.problem
    assert verification.rerun


@each_game
def test_its_commands_and_seed_give_the_same_events_today(export):
    again = RECORD["play"](export.with_suffix(".play"))
    recorded = Session.open(export)
    today, then = ([list(it.events) for it in game.records()] for game in (again, recorded))
    then[0][0] = structs.replace(then[0][0], format=today[0][0].format)
    assert today == then
