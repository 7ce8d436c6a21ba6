"""The `[[system.actions]]` of a file, with their outcomes and effects.

The game stores these entries as they were written. Each reads its expressions when first used.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, field

from ..scenario import Entry
from ..text.names import plain
from .expressions import (
    CLOCKS,
    OWN,
    ROLL,
    TARGET,
    Contested,
    Expression,
    Proviso,
    Reference,
    contested,
    expression,
    reference,
)
from .filled import Memo

Positive = Annotated[int, Meta(ge=1)]
FOR_FOES = ("foe", "all foes")


class Conditional(Entry, kw_only=True, gc=True, dict=True):
    when: str = ""

    @cached_property
    def proviso(self) -> Proviso | None:
        return Proviso(self.when) if self.when else None


class Consequence(Conditional, kw_only=True):
    """One of `change`, `tag`, `then`, `table` and `down`, with the keys that go with it."""

    change: str = ""
    by: int | str = ""
    soak: int | str = ""
    overflow: str = ""
    tag: str = ""
    rounds: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    modifier: Annotated[int, Meta(ge=-100, le=100)] = 0
    edge: Literal["advantage", "disadvantage"] | None = None
    then: str = ""
    table: str = ""
    down: Literal["self", "target"] | None = None

    @cached_property
    def subject(self) -> Reference:
        """Whom it befalls, and the name of the field, tag or action."""
        named = reference(self.change or self.tag or self.then or f"{self.down or 'self'}.it")
        return named if named.owner in (TARGET, CLOCKS) else named.of(OWN)

    @cached_property
    def direction(self) -> int:
        return -1 if str(self.by).startswith(("-", "\N{MINUS SIGN}", "\N{EN DASH}")) else 1

    @cached_property
    def amount(self) -> Expression:
        """`by` without its sign. However it is rolled, harm never heals."""
        text = str(self.by)
        return expression(text[1:] if self.direction < 0 else text.removeprefix("+"))

    @cached_property
    def soaked(self) -> Expression | None:
        return expression(str(self.soak)) if self.soak else None

    @cached_property
    def changed_keys(self) -> tuple[str, ...]:
        return tuple(it.key for it in self.changed())

    def __str__(self) -> str:
        does = (
            self.change and f"{self.change} {'+' if self.direction > 0 else ''}{self.by}",
            self.soak and f"soaked by {self.soak}",
            self.overflow and f"overflowing into {self.overflow}",
            self.tag or self.then or (self.table and f"a roll on {self.table}"),
            self.down and f"{self.down} is taken out",
            self.when and f"if {self.when}",
        )
        return " ".join(str(it) for it in does if it)

    def read(self) -> Iterator[Reference]:
        for it in (self.proviso, self.change and self.amount, self.soaked):
            yield from it.references if it else ()

    def changed(self) -> Iterator[Reference]:
        if self.change:
            yield self.subject
        if self.overflow:
            yield reference(self.overflow).of(self.subject.owner)


class Band(Conditional, kw_only=True):
    """One way in which a roll can turn out."""

    name: str
    effects: tuple[Consequence, ...] = ()


class ActionRule(Entry, kw_only=True, gc=True, dict=True):
    name: str
    target: Literal["foe", "ally", "all foes", "all allies"] | None = None
    anytime: bool = False
    """Whether it is a save or a test, which everybody has and which takes no turn."""
    cost: dict[str, Positive] = field(default_factory=dict[str, int])
    roll: str = ""
    save: str = ""
    """In place of `roll`, for one that the target makes."""
    outcomes: tuple[Band, ...] = ()
    success: tuple[Consequence, ...] = ()
    failure: tuple[Consequence, ...] = ()
    effects: tuple[Consequence, ...] = ()
    """What follows in any case, after the outcome's own."""

    def is_among(self, listed: tuple[str, ...] | None) -> bool:
        """Whether a sheet that lists these actions has it. With no list, it has them all."""
        return self.anytime or listed is None or self.name in listed

    @cached_property
    def aimed(self) -> bool:
        """Whether whoever takes it names one target."""
        return self.target in ("foe", "ally")

    @cached_property
    def dice(self) -> Contested | None:
        return contested(self.roll or self.save) if self.roll or self.save else None

    @cached_property
    def summary(self) -> str:
        """Its cost, its roll and what can come of that, for a sheet."""
        cases = {f"{it.name}{it.when and f' if {it.when}'}": it.effects for it in self.outcomes}
        cases |= {"success": self.success, "failure": self.failure}
        cases["then" if self.dice else ""] = self.effects
        parts = [
            ", ".join(f"costs {n} {name}" for name, n in self.cost.items()),
            self.roll or (self.save and f"the target rolls {self.save}"),
            *(
                f"{case}{case and ': '}{', '.join(map(str, effects))}"
                for case, effects in cases.items()
                if effects
            ),
        ]
        return "; ".join(filter(None, parts)).replace("@", "").replace("_", " ")

    @cached_property
    def purpose(self) -> str:
        """What its dice are for, in the log."""
        return f"saving against {self.name}" if self.save else self.name

    @cached_property
    def effect_purpose(self) -> str:
        return f"{self.name}'s effect"

    @cached_property
    def plain_outcomes(self) -> tuple[Band, Band]:
        """Where none of `outcomes` holds: by whether the roll met its mark."""
        failure = Band(name="failure", effects=self.failure)
        return failure, Band(name="success", effects=self.success)

    @cached_property
    def consequences(self) -> tuple[Consequence, ...]:
        banded = (it for band in self.outcomes for it in band.effects)
        return (*banded, *self.success, *self.failure, *self.effects)

    @cached_property
    def read(self) -> list[Reference]:
        """The fields that its expressions read."""
        parts = [*(self.dice.parts if self.dice else ()), *(it.proviso for it in self.outcomes)]
        found = [it for part in parts if part for it in part.references]
        return found + [it for consequence in self.consequences for it in consequence.read()]

    @cached_property
    def references(self) -> list[Reference]:
        """The fields that it reads, changes or pays from."""
        changed = [it for consequence in self.consequences for it in consequence.changed()]
        return [*self.read, *changed, *(Reference(OWN, plain(it), it) for it in self.cost)]

    @cached_property
    def judged_by_its_roll(self) -> bool:
        """Whether its outcomes read nothing but the roll."""
        provisos = (it.proviso for it in self.outcomes if it.proviso)
        return all(it.owner == ROLL for proviso in provisos for it in proviso.references)

    @cached_property
    def judgments(self) -> Memo[object, Any]:
        return Memo()
