"""Games written by earlier releases open whole. If these fail, add an upcast; never freeze anew."""

import json
import shutil
from functools import reduce
from pathlib import Path
from typing import Literal

import pytest
from event_shapes import breaches, facts, noted, stored, version
from msgspec import defstruct, structs

from radlog.session import Session
from radlog.session.rulesets import ruleset, ruleset_ids
from radlog.session.store.upcasting import UPCASTS

GAMES = sorted(it for it in Path(__file__).parent.glob("*/*") if it.suffix in (".radlog", ".jsonl"))


@pytest.fixture(params=GAMES, ids=lambda path: f"{path.parent.name}/{path.name}")
def frozen(request, tmp_path):
    """A copy of the game, and what it held when it was frozen."""
    path, copy = request.param, tmp_path / "game.radlog"
    if path.suffix == ".radlog":
        shutil.copyfile(path, copy)
    else:
        Session.import_(path, copy).close()
    with Session.open(copy) as session:
        yield session, json.loads(path.with_suffix(".json").read_text())


def holds(now, then):
    """Fields may be added, but none lost or changed, even by a change of default."""
    if hasattr(now, "__struct_fields__") and isinstance(then, dict):
        fields = dict(zip(now.__struct_encode_fields__, structs.astuple(now), strict=True))
        now = {"type": now.__struct_config__.tag, **fields}
    if isinstance(then, dict):
        now = {str(key): value for key, value in now.items()}
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        now = sorted(now) if isinstance(now, set | frozenset) else now
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_ruleset_has_a_frozen_game_and_export():
    names = {f"{rules}{suffix}" for rules in ruleset_ids() for suffix in (".radlog", ".jsonl")}
    assert {path.name for path in GAMES} >= names


def test_a_frozen_game_opens_whole_and_plays_on(frozen):
    session, then = frozen
    records = session.records()
    assert (records[-1].hash, sum(len(it.events) for it in records)) == (
        then["head"],
        then["events"],
    )
    steps = (*UPCASTS[then["format"] - 1 :], *session.rules.upcasts[then["revision"] :])
    for n, place, event in then["samples"]:
        today = reduce(lambda event, step: step(event), steps, event)
        assert holds(records[n - 1].events[place], today), today
    game = session.state()
    assert list(game.named) == list(then["values"])
    for name, values in then["values"].items():
        for field, value in values.items():
            assert holds(game.named[name].read(field), value), (name, field)
    for seat in ("gm", "table"):
        assert session.timeline(undone=True, seat=seat)
        assert session.sheets(seat=seat)
    session.do("roll d6")
    verification = session.verify(seat="table")
    assert verification.ok, verification.problem


@pytest.mark.parametrize("rules", ruleset_ids())
def test_every_event_keeps_its_stored_name_fields_and_defaults(rules):
    rules = ruleset(rules)
    (heading, then), now = noted(rules), facts(stored(rules))
    if heading == version(rules):
        assert not breaches(then, now), "Old games hold these events: add an upcast."
    assert (heading, then) == (version(rules), now), "Run: python tests/event_shapes.py"


ITEM = defstruct("Item", [("uses", int, 1)])
WHO, HOW, GEAR = ("who", str), ("how", Literal["cut", "shot"], "cut"), ("gear", list[ITEM], [])


@pytest.mark.parametrize(
    ("name", "fields", "breaks"),
    [
        ("Hit", [WHO, GEAR, HOW, ("hard", bool, False)], False),
        ("Hit", [("who", str | None, None), GEAR, HOW], False),
        ("Hit", [WHO, GEAR, ("how", Literal["cut", "shot", "burnt"], "cut")], False),
        ("Struck", [WHO, GEAR, HOW], True),
        ("Hit", [("whom", str), GEAR, HOW], True),
        ("Hit", [("who", int), GEAR, HOW], True),
        ("Hit", [WHO, ("hard", bool), GEAR, HOW], True),
        ("Hit", [WHO, GEAR, ("how", Literal["cut"], "cut")], True),
        ("Hit", [WHO, GEAR, ("how", Literal["cut", "shot"], "shot")], True),
        ("Hit", [WHO, ("gear", list[defstruct("Item", [("uses", int, 2)])], []), HOW], True),
    ],
)
def test_an_event_may_grow_but_not_otherwise_change(name, fields, breaks):
    then, now = defstruct("Hit", [WHO, GEAR, HOW], tag=True), defstruct(name, fields, tag=True)
    assert bool(breaches(facts([then]), facts([now]))) == breaks
