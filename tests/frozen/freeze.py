"""Freeze a game of each ruleset: python tests/frozen/freeze.py FOLDER [RULESET ...]

A release adds a folder here, and no later change may touch it. Each ruleset gets a game file, an
export, and NAME.json, which says what was in them. The games are random play, kept wherever it
brought a kind of event that the game did not yet hold.
"""

import json
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

import msgspec

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
from random_commands import Typist
from stress_soak import examples

from radlog.domain.commands import Command
from radlog.domain.common.live_table import NO_FACES
from radlog.domain.text.parser import read_command
from radlog.domain.text.syntax import write
from radlog.session import Refused, Session, scenarios
from radlog.session.deciding import decide
from radlog.session.rulesets import ruleset_ids
from radlog.session.store.upcasting import current_format

ACTIONS, TRIES_PER_ACTION = 60, 150
EVENING = 1_798_830_000_000


def kinds(session):
    return {type(event) for record in session.records() for event in record.events}


def would_bring(session, text):
    with session._reading("gm") as (log, _), suppress(Refused):
        command = read_command(text, session.verbs, log.history.game)
        if hasattr(command, "say") or type(command).run is not Command.run:
            draft = decide(log.history, "gm", command, log.keyring().dice(), NO_FACES)
            return set(map(type, draft.events))
    return set()


def explore(session, random):
    typist = Typist(random, session.verbs)
    for command, *_ in examples(session.rules.id):
        typist.learn(command)
    for _ in range(ACTIONS):
        game, held = session.state(), kinds(session)
        for _ in range(TRIES_PER_ACTION):
            text = typist.text(game)
            if not text.startswith(("end", "remove")) and would_bring(session, text) - held:
                session.do(text)
                game, held = session.state(), kinds(session)
        if options := list(game.options()):
            session.do(write(random.choice(options)))


def play(rules):
    file = max((it for it in scenarios() if it.rules.id == rules), key=lambda it: len(str(it.data)))
    session = Session.new(None, scenario=file, seed="frozen", clock=count(EVENING, 20_000).__next__)
    session.amend(session.auto(3).story[0].n, drop=True, confirm=True)
    for text in ("auto 2", "undo", "redo", "reveal", "note Zoë met 鬼", "secret note ambush"):
        session.do(text)
    session.do("roll 2d6", faces=[3, 4])
    explore(session, Random(rules))
    for text in ("end", "end sitting"):
        with suppress(Refused):
            session.do(text)
    explore(session, Random(rules))
    return session


def disputed():
    """An unseeded game with all that stands outside undo, and a retry on fresh dice."""
    session = Session.new(None, scenario="reference-fight")
    session.do("phrase rust", seat="Ada")
    session.auto(4)
    session.undo()
    session.do("always dice default", seat="Ada")
    session.do("phrase never sleeps", seat="Ada")
    session.undo()
    session.auto(2)
    session.do("contest 3 it was cocked", seat="Ada")
    for text in ("ruling 3 it stands", "wander", "secret roll d20", "reveal secret", "undo"):
        session.do(text)
    session.amend(session.auto(2).story[0].n, drop=True, confirm=True)
    session.do("end sitting")
    return session


def paused():
    """A game that was closed while it waited for a decision."""
    return Session.new(None, scenario="slaver-camp", seed=1)


def spelled_out(value):
    """As JSON data, with the defaults that a stored event leaves out."""
    if isinstance(value, msgspec.Struct):
        names = zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True)
        tag = value.__struct_config__.tag
        return {**({"type": tag} if tag else {}), **{name: spelled_out(it) for name, it in names}}
    if isinstance(value, tuple | list):
        return [spelled_out(it) for it in value]
    if isinstance(value, dict):
        return {str(key): spelled_out(it) for key, it in value.items()}
    return msgspec.to_builtins(value, order="deterministic")


def contents(session):
    records, samples = session.records(), {}
    for record in records:
        for place, event in enumerate(record.events):
            samples.setdefault(type(event), [record.n, place, spelled_out(event)])
    values = {
        name: {field: spelled_out(it.read(field)) for field in it.fields()}
        for name, it in session.state().named.items()
    }
    return {
        "head": records[-1].hash,
        "events": sum(len(record.events) for record in records),
        "format": current_format(),
        "revision": len(session.rules.upcasts),
        "samples": list(samples.values()),
        "values": values,
    }


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir()
    games = {rules: play(rules) for rules in sys.argv[2:] or ruleset_ids()}
    if not sys.argv[2:]:
        games |= {"disputed": disputed(), "paused": paused()}
    for name, game in games.items():
        game.backup(path := folder / f"{name}.radlog")
        with Session.open(path) as copy:
            copy.export(path.with_suffix(".jsonl"), with_keys=True)
            path.with_suffix(".json").write_text(json.dumps(contents(copy)) + "\n")
        print(f"{name}: {len(kinds(game))} of {len(game.rules.events)} kinds of event")
