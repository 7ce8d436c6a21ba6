"""A choice as features: the rows of the cast, and each option's actor, target and phrase."""

from collections.abc import Container, Sequence
from struct import pack
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....domain.commands import Command, actor_of
from ....domain.decisions import DecisionRequested
from ....domain.encounter import Encounter
from ....domain.events import Event
from ....domain.game import Game
from ....domain.ruleset import Ruleset
from ....domain.text.syntax import slots, verb_of
from ..harm_seen import HarmSeen
from .rows import Rows

Phrase = tuple[str, ...]
"""An option with its names taken out: its verb, and then a word for each other detail."""

ACTOR, TARGET, PHRASE, VERB = range(4)
_CASTS = 32


class GameReading(NamedTuple):
    rows: NDArray[Any]
    """Unscaled, in the order of `game.named`. The next reading rewrites them."""
    encounter: int
    """The row of the encounter, which also has the facts that are about nobody."""
    options: NDArray[np.intp]
    """ACTOR and TARGET are rows, the encounter's for nobody. PHRASE is a place in `phrases`."""


class GameReader:
    """Reads any game of one system. What it remembers only saves work."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.phrases: list[Phrase] = []
        self._numbers: dict[Phrase, int] = {}
        self._verbs: dict[str, int] = {}
        self._casts: dict[object, Rows] = {}
        self._menus: dict[object, _Menu] = {}

    def read(
        self, game: Game, events: Sequence[Event], harm: HarmSeen, options: Sequence[Command]
    ) -> GameReading:
        rows = self.rows(game, encounter_of(game, actor_of(options[0])))
        key = rows, game.decision and game.decision.topic
        if key not in self._menus:
            self._menus[key] = _Menu(self, rows, game.decision)
        packed = b"".join(map(self._menus[key].__getitem__, options))
        return GameReading(
            rows.read(game, harm.after(events), events),
            rows.places[rows.encounter],
            np.frombuffer(packed, np.intp).reshape(-1, 4),
        )

    def rows(self, game: Game, encounter: str) -> Rows:
        key = encounter, *game.named, *map(type, game.named.values())
        if not (rows := self._casts.get(key)):
            if len(self._casts) >= _CASTS:
                self._casts.clear()
                self._menus.clear()
            rows = self._casts[key] = Rows(self.rules, game, encounter)
        return rows

    def number(self, phrase: Phrase) -> tuple[int, int]:
        """That of the phrase, and that of its verb."""
        if phrase not in self._numbers:
            self._numbers[phrase] = len(self.phrases)
            self.phrases.append(phrase)
        return self._numbers[phrase], self._verbs.setdefault(phrase[0], len(self._verbs))


class _Menu(dict[Command, bytes]):
    """The features of each option that has come up."""

    def __init__(self, reader: GameReader, rows: Rows, asked: DecisionRequested | None) -> None:
        self._reader, self._rows, self._asked = reader, rows, asked

    def __missing__(self, option: Command) -> bytes:
        places, nobody = self._rows.places, self._rows.places[self._rows.encounter]
        target, phrase = take_apart(option, places, self._asked)
        who = places.get(actor_of(option), nobody), places.get(target, nobody)
        packed = self[option] = pack("4n", *who, *self._reader.number(phrase))
        return packed


def take_apart(
    option: Command, names: Container[str], asked: DecisionRequested | None
) -> tuple[str, Phrase]:
    """Whom it is aimed at, which is the first that it names after its actor, and its phrase."""
    verb, target = asked.topic if asked else verb_of(option), ""
    words = [verb]
    for slot in slots(type(option)):
        value = getattr(option, slot.field)
        if value in (verb, slot.default):
            continue
        for item in value if slot.many else (value,):
            if item not in names:
                words.append(f"{verb} {slot.field}={item}")
                continue
            if item == actor_of(option):
                words.append(f"{verb} {slot.field}=self")
            elif target:
                words.append(f"{verb} {slot.field}=other")
            target = target or item
    return target, tuple(words)


def encounter_of(game: Game, who: str) -> str:
    """That of whoever chooses, or the latest. While a scenario is set up, anybody stands in."""
    if name := getattr(game.named.get(who), "encounter", ""):
        return name
    return [*game.named.values(), *game.each(Encounter)][-1].name
