"""The `[system]` table of a file: a game's rules as data, and what follows from them."""

from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Annotated, Any

from msgspec import Meta, field

from ..encounter import Outcome
from ..scenario import Entry
from ..text.names import plain, spelled
from .action_rules import ActionRule
from .expressions import (
    CLOCKS,
    OWN,
    ROLL,
    TARGET,
    Proviso,
    expression,
)
from .filled import Memo
from .persona import most_of

Written = bool | int | float | str
"""Whatever a file may give as the value of a field."""


class System(Entry, kw_only=True, gc=True, dict=True):
    initiative: str = ""
    down: str = ""
    won: str = ""
    lost: str = ""
    secret: tuple[str, ...] | None = None
    """The fields of foes that players do not see. With no list, all that pay no cost."""
    fields: dict[str, Written] = field(default_factory=dict[str, Written])
    """What a sheet has unless it says otherwise."""
    clocks: dict[str, Annotated[int, Meta(ge=1, le=1_000)]] = field(default_factory=dict[str, int])
    tables: dict[str, tuple[str, ...]] = field(default_factory=dict[str, tuple[str, ...]])
    actions: Annotated[tuple[ActionRule, ...], Meta(max_length=200)] = ()

    @cached_property
    def by_name(self) -> dict[str, ActionRule]:
        return {it.name: it for it in self.actions}

    @cached_property
    def by_key(self) -> dict[str, ActionRule]:
        return {plain(it.name): it for it in self.actions}

    @cached_property
    def on_a_turn(self) -> Callable[[tuple[str, ...] | None], list[ActionRule]]:
        """The actions that take a turn, of those that a sheet lists."""

        @cache
        def among(listed: tuple[str, ...] | None) -> list[ActionRule]:
            return [it for it in self.actions if it.is_among(listed) and not it.anytime]

        return among

    @cached_property
    def downs(self) -> Proviso | None:
        return Proviso(self.down) if self.down else None

    @cached_property
    def vital(self) -> frozenset[str]:
        """The keys of the fields that `down` reads."""
        return frozenset(it.key for it in self.downs.references) if self.downs else frozenset()

    @cached_property
    def health(self) -> frozenset[str]:
        """The `vital` fields, and the gauges that overflow: to lose any of them is to be harmed."""
        spilling = (it for rule in self.actions for it in rule.consequences if it.overflow)
        return self.vital.union(*(it.changed_keys for it in spilling))

    @cached_property
    def endings(self) -> tuple[tuple[Outcome, Proviso], ...]:
        written: dict[Outcome, str] = {"won": self.won, "lost": self.lost}
        return tuple((outcome, Proviso(text)) for outcome, text in written.items() if text)

    @cached_property
    def read(self) -> frozenset[str]:
        """The keys of all the fields of sheets that the rules read or change."""
        found = [it for action in self.actions for it in action.references]
        found += self.downs.references if self.downs else ()
        found += expression(self.initiative).references if self.initiative else ()
        return frozenset(it.key for it in found if it.owner in (OWN, TARGET))

    @cached_property
    def needs(self) -> dict[str, list[frozenset[str]]]:
        """For each action, the keys of the fields that its actor and its target must have."""
        return {
            it.name: [frozenset(self.names_needed(it, owner)) for owner in (OWN, TARGET)]
            for it in self.actions
        }

    def names_needed(self, action: ActionRule, owner: int) -> dict[str, str]:
        return {
            it.key: it.name
            for rule, swapped in self._chain(action)
            for it in rule.references
            if it.owner == owner ^ swapped
        }

    @cached_property
    def read_by_dice(self) -> dict[str, tuple[list[str], ...]]:
        """For each action, the fields of its actor, its target and the party that decide it."""
        read = {it.name: tuple(list[str]() for _ in range(ROLL)) for it in self.actions}
        for action in self.actions:
            for rule, swapped in self._chain(action):
                for it in rule.read:
                    if it.owner != ROLL:
                        owner = CLOCKS if it.owner == CLOCKS else it.owner ^ swapped
                        keys = read[action.name][owner]
                        if it.key not in keys:
                            keys.append(it.key)
        return read

    @cached_property
    def weighed(self) -> frozenset[str]:
        """The fields that decide what an action is worth: what it reads, and its gauges' maxima."""
        read = (key for it in self.read_by_dice.values() for key in it[OWN] + it[TARGET])
        effects = (it for rule in self.actions for it in rule.consequences)
        return frozenset((*read, *(most_of(key) for it in effects for key in it.changed_keys)))

    @cached_property
    def looks(self) -> Memo[object, Any]:
        """What the tactics have seen under these rules, which every run can use again."""
        return Memo()

    @cached_property
    def latest_looks(self) -> Memo[str, Any]:
        return Memo()

    @cached_property
    def forecasts(self) -> Memo[object, Any]:
        return Memo()

    def _chain(self, rule: ActionRule, swapped: bool = False) -> Iterator[tuple[ActionRule, bool]]:
        """It and all that may follow from it, each with whether the target is the one who acts."""
        yield rule, swapped
        for it in rule.consequences:
            if it.then:
                turned = it.subject.owner == TARGET
                yield from self._chain(self.by_key[it.subject.key], swapped != turned)

    def table(self, name: str) -> tuple[str, tuple[str, ...]]:
        name = spelled(name, self.tables, "table")
        return name, self.tables[name]

    @cached_property
    def costs(self) -> frozenset[str]:
        return frozenset(plain(name) for action in self.actions for name in action.cost)

    def hides(self, key: str) -> bool:
        """What pays a cost is open, as it decides what a foe can do."""
        return key not in self.costs if self.secret is None else key in map(plain, self.secret)
