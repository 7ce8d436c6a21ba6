"""Our events as the eventsourcing library keeps them out of the box: a row for each."""

import dataclasses
from contextlib import closing
from functools import cache

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate


class Game(Aggregate):
    """Its events change nothing, so it is spared the work of folding."""


@cache
def _event_class(name, fields):
    annotations = dict.fromkeys(fields, "object")
    body = {"__annotations__": annotations, "__module__": __name__, "__qualname__": f"Game.{name}"}
    kind = dataclasses.dataclass(frozen=True)(type(Game.Event)(name, (Game.Event,), body))
    setattr(Game, name, kind)
    return kind


def _application(path):
    env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    return closing(Application(env=env))


def save(path, events):
    game = Game()
    for event in events:
        fields = msgspec.to_builtins(msgspec.structs.asdict(event))
        game.trigger_event(_event_class(type(event).__name__, tuple(fields)), **fields)
    with _application(path) as application:
        application.save(game)
    return game.id


def load(path, id):
    with _application(path) as application:
        return application.repository.get(id)
