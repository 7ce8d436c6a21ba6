"""The layout of a whole system: the features of `expert`, in slots that owe nothing to names.

A row is a slot, and an action is a phrase aimed at a slot. Whoever chooses has the first slot of
the friends, and on each side those who stand come before the fallen.
"""

from collections.abc import Sequence
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from ...domain.aggregates import FOES, NEUTRAL, PARTY, Character
from ...domain.commands import Action, Command, actor_of
from ...domain.encounter import Encounter
from ...domain.events import Event
from ...domain.game import Game
from ...domain.refusal import NotUnderstood, PastLimit
from ...session.rulesets import ruleset
from ..agents.expert.reading import GameReader, encounter_of, take_apart
from ..agents.expert.rows import column_of, columns
from ..agents.harm_seen import HarmSeen
from .layout import NO_ROOM, Layout

MOST_SLOTS = 100
_OTHERS = 3
"""Slots for vehicles and neutrals."""
_PHRASES = 48
"""Places for the phrases that are more than a bare verb of the system's, shared by checksum."""
_REMEMBERED = 5_000


class BySlot(Layout):
    def __init__(self, rules: str, slots: int) -> None:
        if not 1 <= slots <= MOST_SLOTS:
            raise NotUnderstood(f"A side has from 1 to {MOST_SLOTS} slots.")
        self.rules, self.slots, self._reader = rules, slots, GameReader(ruleset(rules))
        commands, features = self._reader.rules.commands, columns(self._reader.rules)
        verbs = sorted({it.verb for it in commands if it.verb and issubclass(it, Action)})
        phrases = [*verbs, *(f"phrase {n}" for n in range(_PHRASES))]
        kinds = ("friend", slots), ("opponent", slots), ("other", _OTHERS)
        rows = ["table", *(f"{kind} {n}" for kind, many in kinds for n in range(many))]
        self.action_names = [f"{row}: {phrase}" for row in rows for phrase in phrases]
        self.observation_names = [f"{row}: {it}" for row in rows for it in features]
        self.shape = len(rows), len(features)
        self._verbs: dict[object, int] = {(verb,): n for n, verb in enumerate(verbs)}
        self._seatings: dict[object, _Seating] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return BySlot, (self.rules, self.slots)

    def indices(self, game: Game, options: Sequence[Command]) -> list[int]:
        if not options:
            return []
        seating, topic = self._seating(game, actor_of(options[0])), game.decision
        known = seating.actions.setdefault(topic.topic if topic else "", {})
        try:
            indices = [*map(known.__getitem__, options)]
        except KeyError:
            known |= {it: self._action(game, seating, it) for it in options if it not in known}
            indices = [known[it] for it in options]
        return indices if len({*indices}) == len(indices) else self._spread(indices)

    def numbers(
        self, game: Game, events: Sequence[Event], harm: HarmSeen, choosing: tuple[str, ...]
    ) -> NDArray[np.float32]:
        seating = self._seating(game, choosing[0] if choosing else "")
        rows = self._reader.rows(game, seating.encounter).read(game, harm.after(events), events)
        numbers = np.zeros(self.shape, np.float32)
        numbers[seating.taken] = rows.take(seating.rows, 0)
        return numbers

    def _action(self, game: Game, seating: "_Seating", option: Command) -> int:
        target, phrase = take_apart(option, game.named, game.decision)
        verbs = len(self._verbs)
        place = self._verbs.get(phrase, verbs + column_of(", ".join(phrase), _PHRASES))
        return seating.slots.get(target, 0) * (verbs + _PHRASES) + place

    def _spread(self, indices: list[int]) -> list[int]:
        """Of options that would share an action, the later ones take the next that are free."""
        size, wanted, taken = len(self.action_names), {*indices}, dict[int, None]()
        if len(indices) > size:
            raise PastLimit(NO_ROOM)
        for index in indices:
            if index in taken:
                onward = chain(range(index, size), range(index))
                wanted.add(index := next(it for it in onward if it not in wanted))
            taken[index] = None
        return [*taken]

    def _seating(self, game: Game, who: str) -> "_Seating":
        encounter = game.named[encounter_of(game, who)]
        standing = getattr(encounter, "party", ()), getattr(encounter, "foes", ())
        sides = map(getattr, game.named.values(), repeat("side"), repeat(""))
        key = who, encounter.name, *game.named, 0, *standing[0], 0, *standing[1], *sides
        if not (seating := self._seatings.get(key)):
            if len(self._seatings) >= _REMEMBERED:
                self._seatings.clear()
            seating = _Seating(game, encounter.name, who, {*chain(*standing)}, self.slots)
            self._seatings[key] = seating
        return seating


class _Seating:
    """Who has which slot. With more of a kind than there are slots, the last have none."""

    def __init__(
        self, game: Game, encounter: str, who: str, standing: set[str], slots: int
    ) -> None:
        chooser = game.find(who, Character)
        sides = (FOES, PARTY) if chooser and chooser.side != PARTY else (PARTY, FOES)
        cast = [it for it in game.named.values() if not isinstance(it, Encounter)]
        cast.sort(key=lambda it: (it.name != who, it.name not in standing))
        self.encounter, self.slots = encounter, {encounter: 0}
        for n, (side, most) in enumerate(
            zip((*sides, NEUTRAL), (slots, slots, _OTHERS), strict=True)
        ):
            names = [it.name for it in cast if getattr(it, "side", NEUTRAL) == side]
            self.slots |= {name: slot for slot, name in enumerate(names[:most], 1 + n * slots)}
        self.taken = np.array([*self.slots.values()])
        self.rows = np.array([*map([*game.named].index, self.slots)])
        self.actions: dict[str, dict[Command, int]] = {}
        """For each topic of a decision, and for none."""
