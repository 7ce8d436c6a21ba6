"""Imagining the hidden numbers, so that looking ahead needs no peek at the true ones.

The game so far is played again, on the faces that everybody saw and on secret dice of our own.
Wherever the imagined game and the public events part ways, the public events win.
Somebody who came in by a sealed command has the secrets that `Game.imagine` guesses.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from operator import eq
from random import Random
from typing import NamedTuple, NoReturn

from msgspec import structs

from ...domain.aggregates import Aggregate, Character
from ...domain.common.live_table import without_dice_questions
from ...domain.dice import Dice, DiceRolled
from ...domain.events import Event, unsealed
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.table import Table
from ..simulation.retakes import ChoiceWanted, Step, Unseen, retake
from ..simulation.starts import Past

_TRIES = 8
"""Throws of an action's secret dice, in search of one that gives what everybody saw."""
_TRIES_MID_ACTION = 40


class World(NamedTuple):
    """A state that may be the true one. With an `unfinished` action, it is the state before."""

    game: Game
    unfinished: Step | None


def own_dice(random: Random) -> tuple[Dice, Dice]:
    return Dice(0, random.randbytes(8)), Dice(0, random.randbytes(8))


class Guess:
    """One guess at the secrets, which is carried forward from choice to choice."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._game: Game | None = None
        self._at_a_loss = False
        """Whether somebody has come whose secrets the system cannot guess."""
        self._done: list[Sequence[Event]] = []
        """The public events of each step that led to `_game`."""

    def world(self, past: Past, mid_action: bool) -> World | None:
        """There is none if secrets cannot be guessed, or if the guess misses the open question."""
        steps = past.steps[:-1] if mid_action else past.steps
        if self._game is None or self._done != [it.events for it in steps[: len(self._done)]]:
            self._game, self._done = past.before, []
            self._at_a_loss = False
        for step in steps[len(self._done) :]:
            if self._at_a_loss:
                break
            self._game = self._after(self._game, step)
            self._done.append(step.events)
        if self._at_a_loss:
            return None
        if not mid_action:
            return World(self._game, None)
        if isinstance(past.steps[-1].handler, Unseen):
            return None
        table, fits = self._closest(self._game, past.steps[-1], _TRIES_MID_ACTION)
        return World(self._game, Step(past.steps[-1].handler, table.events)) if fits else None

    def _after(self, before: Game, step: Step) -> Game:
        table, fits = self._closest(before, step, _TRIES)
        game = table.game if fits else _corrected(before, step, table)
        if newcomers := [it for it in game.each(Aggregate) if it.name not in before.named]:
            seen = _as_seen(before, step)
            if isinstance(step.handler, Unseen) or not fits:
                self._imagine(game, [it for it in newcomers if it == seen.named.get(it.name)])
            self._mix_up(newcomers, seen)
        return game

    def _imagine(self, game: Game, strangers: list[Aggregate]) -> None:
        table = Table(game, *own_dice(self._random))
        for it in strangers:
            if it.SECRETS and not (isinstance(it, Character) and game.imagine(table, it)):
                self._at_a_loss = True

    def _closest(self, game: Game, step: Step, tries: int) -> tuple[Table[Game], bool]:
        """The imagined action that keeps to the public events longest, and whether to the end."""
        seen, tried = _told(step.events), list[tuple[int, Table[Game]]]()
        for _ in range(tries):
            table = Table(game.copy(), *own_dice(self._random), _stop)
            with suppress(ChoiceWanted, Refused):
                retake(table, step)
            told = _told(unsealed(table.events, table.sealed))
            if told == seen:
                return table, True
            tried.append((sum(takewhile(bool, map(eq, told, seen))), table))
            if not any(type(table.events[n]) is DiceRolled for n in table.sealed):
                break
        return max(tried, key=lambda it: it[0])[1], False

    def _mix_up(self, newcomers: list[Aggregate], seen: Game) -> None:
        """Shuffle the secrets of those who look the same, as nobody knows which is the strong
        one."""
        alike = defaultdict[object, list[Aggregate]](list)
        for it in newcomers:
            if it.arrival and it.SECRETS and it.name in seen.named:
                alike[repr(structs.replace(it.arrival, who=""))].append(it)
        for group in alike.values():
            sealed = {
                field
                for it in group
                for field in it.__struct_fields__
                if getattr(it, field) != getattr(seen.the(it.name, Aggregate), field)
            }
            secrets = [{field: getattr(it, field) for field in sealed} for it in group]
            self._random.shuffle(secrets)
            for it, values in zip(group, secrets, strict=True):
                for field, value in values.items():
                    setattr(it, field, value)


def _as_seen(before: Game, step: Step) -> Game:
    game = before.copy()
    for event in step.events:
        event.apply_in(game)
    return game


def _corrected(before: Game, step: Step, imagined: Table[Game]) -> Game:
    """What was seen to happen, with the imagined secrets of those it did not wrongly fell."""
    game = _as_seen(before, step)
    spared = {
        name
        for name, it in imagined.game.named.items()
        if getattr(it, "down", False) and not getattr(game.named.get(name), "down", True)
    }
    for place in imagined.sealed:
        event = imagined.events[place]
        if getattr(event, "who", "") not in spared:
            with suppress(LookupError):  # It may concern somebody who has really left.
                event.apply_in(game)
    return game


def _stop(*_: object) -> NoReturn:
    raise ChoiceWanted


def _told(events: Iterable[Event]) -> list[Event]:
    """The events apart from how the faces were come by, which a retake does not repeat."""
    return [it for it in without_dice_questions(events) if type(it) is not DiceRolled]
