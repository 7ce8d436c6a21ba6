"""What an action does on average, found by trying it on stand-in dice and public facts alone."""

from collections import defaultdict
from random import Random
from typing import NamedTuple

from ..refusal import Refused
from .action_rules import ActionRule, Consequence
from .changes import after_soak
from .expressions import CLOCKS, NOTHING, OWN, ROLL, TARGET, Numbers, Readable
from .looks import Look
from .rolls import NO_TAGS
from .system import System
from .verdicts import Attempted, judged

_TRIALS = 240
_BY_ANYBODY = Attempted("", "")


class Expectation(NamedTuple):
    """A consequence, whom it befalls, and its average amount or else its chance."""

    consequence: Consequence
    owner: int
    size: float


def forecast(rule: ActionRule, me: Look, other: Look, clocks: Numbers) -> list[Expectation]:
    """What the action does on average, worked out once for each set of values that it reads."""
    system = me.system
    own, theirs, timed = system.read_by_dice[rule.name]
    shown = [(it, 0 if it in clocks.secret else clocks.values.get(it, 0)) for it in timed]
    seen = me.reading(own), other.reading(theirs), tuple(shown)
    key = rule.name, *seen
    if key not in system.forecasts:
        sheets = [Numbers("", dict(it)) for it in seen]
        system.forecasts.remember(key, _Trials(system).of(rule, sheets))
    return system.forecasts[key]


class _Trials:
    def __init__(self, system: System) -> None:
        self._system = system
        self._random = Random(0).random
        self._sizes = defaultdict[tuple[Consequence, int], int](int)

    def of(self, rule: ActionRule, sheets: list[Numbers]) -> list[Expectation]:
        try:
            for _ in range(_TRIALS):
                self._attempt(rule, [*sheets, NOTHING], swapped=False)
        except Refused:
            return []  # A sheet lacks a field, so the action's own check will turn it down.
        # Changes to one field add up, whichever outcome brings them.
        merged: dict[object, Expectation] = {}
        for (it, owner), size in self._sizes.items():
            alike = (it.changed_keys, it.direction, owner) if it.change else (it, owner)
            before = merged[alike].size if alike in merged else 0
            merged[alike] = Expectation(it, owner, before + size / _TRIALS)
        return [*merged.values()]

    def _draw(self, sides: int) -> int:
        return int(self._random() * sides) + 1

    def _attempt(self, rule: ActionRule, sheets: list[Readable], swapped: bool) -> None:
        for it in self._outcome(rule, sheets) + rule.effects:
            if it.proviso and not it.proviso.holds(sheets):
                continue
            owner, size = it.subject.owner, 1
            if it.then:
                follower = self._system.by_key[it.subject.key]
                pair = [sheets[owner], sheets[1 - owner]]
                self._attempt(follower, pair + sheets[CLOCKS:], swapped != (owner == TARGET))
                continue
            if it.change:
                amount = it.amount.filled(sheets).throw(self._draw)
                soak = it.soaked and it.soaked.filled(sheets).throw(self._draw)
                size = after_soak(amount, soak).total
            self._sizes[it, owner ^ swapped if owner in (OWN, TARGET) else owner] += size

    def _outcome(self, rule: ActionRule, sheets: list[Readable]) -> tuple[Consequence, ...]:
        if not rule.dice:
            return ()
        left, right = rule.dice.left, rule.dice.right
        sheets[ROLL] = NO_TAGS
        rolled = left.filled(sheets).throw(self._draw)
        result = rolled, (), 0, right and right.filled(sheets).throw(self._draw)
        judgment = judged(_BY_ANYBODY, rule.dice, rule, result, sheets)
        sheets[ROLL] = judgment.numbers
        return judgment.band.effects if judgment.band else ()
