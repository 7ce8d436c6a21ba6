"""The undoable state of a game. A system subclasses it to add its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import structs

from .aggregates import Aggregate, Character, State
from .commands import Command, legal
from .decisions import Answer, DecisionRequested
from .encounter import Encounter
from .events import Event, Fact
from .refusal import AgainstTheRules, NotUnderstood, PastLimit
from .scenario import Scenario
from .sheet import Sheet
from .text.decoding import read_value, show_value
from .text.names import free_names, plain, spelled, tidy

if TYPE_CHECKING:
    from .table import Table

AGGREGATES = 1_000
A = TypeVar("A", bound=Aggregate)


class HouseRules(Fact, forbid_unknown_fields=True):
    """A system's switches, each a field whose default is the rule as written."""


class HouseRuleSet(Event):
    rule: str
    value: bool | int | float | str

    def apply(self, game: Game) -> None:
        game.house = structs.replace(game.house, **{self.rule: self.value})

    def tell(self) -> str:
        return f"House rule: {self.rule.replace('_', ' ')} is {show_value(self.value)}."


class Game(State):
    ENCOUNTER: ClassVar[type[Encounter]] = Encounter
    SCENARIO: ClassVar[type[Scenario]] = Scenario
    QUESTIONS: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The topics of this system's decisions, with the answers that `always` can make standing."""

    house: Any = HouseRules()
    named: dict[str, Any] = {}
    """Every aggregate, by name."""
    active: list[str] = []
    """The encounters under way."""
    encounters: int = 0
    sitting: int = 1
    decision: DecisionRequested | None = None
    standing: dict[str, str] = {}
    counters: dict[str, int] = {}
    """How many rolls each stream of dice has given."""

    @classmethod
    def under(cls, house: Mapping[str, Any]) -> Self:
        """An empty game under these house rules."""
        game = cls()
        game.house = msgspec.convert(house, game.house.__class__)
        return game

    def house_rule(self, rule: str, value: object) -> HouseRuleSet:
        """The event that changes a house rule, from its name and value as somebody wrote them."""
        kinds = {it.name: it.type for it in structs.fields(self.house)}
        rule = spelled(rule, kinds, "house rule")
        return HouseRuleSet(rule, read_value(value, kinds[rule], rule))

    def copy(self) -> Self:
        twin = super().copy()
        twin.named = {name: aggregate.copy() for name, aggregate in self.named.items()}
        return twin

    def digest(self) -> str:
        return sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()

    def get(self, name: str, kind: type[A]) -> A:
        """The aggregate that a command names. To the rules, a hidden one is not there."""
        found = self.named.get(name)
        if found is None or found.hidden:
            raise NotUnderstood(f"There is no {name!r} in play.")
        if not isinstance(found, kind):
            raise AgainstTheRules(f"{name} is no {kind.__name__.lower()}.")
        return found

    def the(self, name: str, kind: type[A]) -> A:
        """The aggregate that the state or an event names, which is known to be there."""
        return self.named[name]  # pyright: ignore[reportReturnType]

    def find(self, name: str, kind: type[A]) -> A | None:
        """The aggregate of this name and kind, if there is one."""
        found = self.named.get(name)
        return found if isinstance(found, kind) else None

    def each(self, kind: type[A]) -> list[A]:
        return [it for it in self.named.values() if isinstance(it, kind) and not it.hidden]

    def new_name(self, name: str) -> str:
        """`name`, tidied, if it is free."""
        name = tidy(name)
        self._require_room(1)
        if plain(name) in map(plain, self.named):
            raise AgainstTheRules(f"The name {name} is already taken in this game.")
        return name

    def next_names(self, name: str, many: int = 1) -> list[str]:
        """Free names: 'Raider' for one, or 'Raider 2' if that is taken; 'Raider 1' on for more."""
        self._require_room(many)
        return [*free_names(name, many, tuple(self.named))]

    def _require_room(self, many: int) -> None:
        if len(self.named) + many > AGGREGATES:
            raise PastLimit(f"A game holds at most {AGGREGATES:,} characters and vehicles at once.")

    # A system whose aggregates are plain state overrides these four, to bring in its rules.

    def settle(self, table: Table[Any], aggregate: Aggregate) -> None:
        aggregate.settle(table)

    def depart(self, table: Table[Any], aggregate: Aggregate) -> None:
        aggregate.depart(table)

    def sheet(self, aggregate: Aggregate) -> Sheet:
        return aggregate.sheet(self)

    def candidates(self, character: Character) -> Iterable[Command]:
        """What somebody might do outside an encounter."""
        return character.options(self)

    def begin_sitting(self, table: Table[Any]) -> None:
        """Restore whatever the system grants once a sitting."""

    def up(self) -> list[str]:
        """Who the game is waiting for."""
        if self.decision:
            return [self.decision.who]
        return [who for name in self.active for who in self.named[name].up()]

    def options(self) -> Iterator[Command]:
        if self.decision:
            yield from (Answer(self.decision.who, choice) for choice in self.decision.choices)
            return
        for name in self.active:
            yield from self.named[name].options(self)
        for character in self.each(Character):
            if not character.encounter:
                yield from legal(self, self.candidates(character))

    def fault(self) -> str | None:
        """The first broken invariant, in words. Only the GM's state can be judged."""
        for aggregate in self.named.values():
            if fault := aggregate.fault():
                return fault
        return None
