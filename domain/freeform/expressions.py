"""A file's expressions: dice notation whose `@fields` are read from characters' sheets."""

from collections.abc import Callable, Container, Mapping, Sequence
from functools import lru_cache
from typing import Final, Generic, Protocol, TypeVar

from msgspec import Struct

from ..notation.formula import HOLDS, Formula, read_comparison, read_formula
from ..notation.tree import Node
from ..refusal import AgainstTheRules, NotUnderstood, Refused
from ..text.names import plain
from .filled import Filled, Memo

T = TypeVar("T")
Value = int | str
"""A field holds a number, or else text, which may be dice."""

OWN: Final = 0
TARGET: Final = 1
CLOCKS: Final = 2
ROLL: Final = 3
"""Where a field is read from: each is a place in `Sheets`."""
OF_THE_ROLL: Final = ("total", "natural", "margin", "tags")

_OWNERS = {"self": OWN, "target": TARGET, "party": CLOCKS}
_MOST_READ = 50


class Readable(Protocol):
    """Whatever has fields. Its values and secrets are keyed by the `plain` form of each name."""

    @property
    def name(self) -> str: ...
    @property
    def values(self) -> Mapping[str, Value]: ...
    @property
    def secret(self) -> Container[str]: ...


class Numbers(Struct, frozen=True, gc=False):
    """Values that are on nobody's sheet."""

    name: str
    values: Mapping[str, Value]
    secret: Container[str] = ()


NOTHING: Final = Numbers("", {})
Sheets = Sequence[Readable]
Key = tuple[object, ...]


class Reference(Struct, frozen=True, gc=False):
    owner: int
    key: str
    name: str
    """As it was written, without its owner."""

    def of(self, owner: int) -> "Reference":
        return Reference(owner, self.key, self.name)


def reference(text: str) -> Reference:
    """'hp', 'target.hp' or 'party.alarm'."""
    owner, dot, name = text.strip().removeprefix("@").partition(".")
    if not dot:
        key = plain(owner)
        return Reference(ROLL if key in OF_THE_ROLL else OWN, key, owner)
    if plain(owner) not in _OWNERS or not plain(name):
        raise NotUnderstood(
            f"{text!r} must be a name alone, or one after 'target.' or 'party.'.", name=text
        )
    return Reference(_OWNERS[plain(owner)], plain(name), name.strip())


class _ByValuesRead(Generic[T]):
    """Works something out once for each set of values that its references have on the sheets."""

    def __init__(
        self, text: str, references: tuple[Reference, ...], work_out: Callable[[Sheets], T]
    ) -> None:
        self._text, self._references, self._work_out = text, references, work_out
        self._known = Memo[Key, T]()
        self._further = Memo[Key, tuple[Reference, ...]]()

    def on(self, sheets: Sheets, key: Key = (), further: tuple[Reference, ...] = ()) -> T:
        """A field may hold dice that read `further` fields, whose values then lengthen the key."""
        for it in further or self._references:
            sheet = sheets[it.owner]
            key += sheet.values.get(it.key), it.key in sheet.secret
        if (found := self._known.get(key)) is not None:
            return found
        further = self._further.get(key) or _further(further or self._references, sheets)
        if not further:
            return self._known.remember(key, self._work_out(sheets))
        if len(key) + 2 * len(further) > 2 * _MOST_READ:
            raise AgainstTheRules(
                f"The fields of {self._text!r} read each other in a circle, or more than "
                f"{_MOST_READ} times in all."
            )
        return self.on(sheets, key, self._further.remember(key, further))


class Expression:
    """Parsed once. It is `filled` in once for each set of values, and then only thrown."""

    def __init__(self, formula: Formula) -> None:
        self.formula = formula
        self.references = tuple(map(reference, formula.fields))
        self.filled = _ByValuesRead(formula.text, self.references, self._fill).on
        if not self.references:
            self.filled(())  # Dice that can never be rolled are refused at once.

    def _fill(self, sheets: Sheets) -> Filled:
        secrets: list[bool] = []

        def tree(formula: Formula, references: Sequence[Reference]) -> Node:
            values: dict[str, int | Node] = {}
            for typed, it in zip(formula.fields, references, strict=True):
                secrets.append(it.key in sheets[it.owner].secret)
                value = _value(it, sheets)
                values[typed] = value if isinstance(value, int) else tree(*value)
            return formula.filled(values)

        try:
            root = tree(self.formula, self.references)
        except Refused:
            if any(secrets):  # The refusal could quote the secret.
                raise AgainstTheRules(
                    f"{self.formula.text!r} cannot be rolled with the values that it reads."
                ) from None
            raise
        return Filled(root, any(secrets))


def _value(it: Reference, sheets: Sheets) -> int | tuple[Formula, list[Reference]]:
    """A number, or else dice with the fields that they read in their turn."""
    sheet = sheets[it.owner]
    value = sheet.values.get(it.key)
    if value is None:
        if it.owner == CLOCKS:
            return 0
        raise AgainstTheRules(f"{sheet.name or 'This roll'} has no {it.name}.", name=it.name)
    if isinstance(value, int):
        return value
    try:
        formula = read_formula(value)
        inner = [*map(reference, formula.fields)]
    except Refused as refusal:
        why = "" if it.key in sheet.secret else f" {refusal}"
        raise AgainstTheRules(f"{sheet.name}'s {it.name} must be a number or dice.{why}") from None
    if any(field.owner != OWN for field in inner):
        raise AgainstTheRules(f"{sheet.name}'s {it.name} can read only fields of the same sheet.")
    return formula, [field.of(it.owner) for field in inner]


def _further(references: Sequence[Reference], sheets: Sheets) -> tuple[Reference, ...]:
    values = (_value(it, sheets) for it in references)
    return tuple(field for value in values if not isinstance(value, int) for field in value[1])


def fields_in(dice: str) -> list[str]:
    """The keys of those that a field's dice read."""
    return [it.key for it in expression(dice).references]


class Contested(Struct, frozen=True):
    """An expression, and any other that it is compared with."""

    left: Expression
    sign: str
    right: Expression | None
    comment: str

    @property
    def better(self) -> int:
        """1 where a higher total is better, and -1 where a lower one is."""
        return -1 if self.sign in ("<", "<=") else 1

    @property
    def parts(self) -> tuple[Expression, ...]:
        return (self.left, self.right) if self.right else (self.left,)


class Proviso:
    """A comparison with no dice, such as `@hp <= 0`."""

    def __init__(self, text: str) -> None:
        both = contested(text)
        self.left, self.sign, right = both.left, both.sign, both.right
        if not right or self.left.formula.has_dice or right.formula.has_dice:
            raise NotUnderstood(
                f"{text!r} must compare two numbers, with no dice, as in: @hp <= 0", name=text
            )
        self.right = right
        self.references = self.left.references + right.references
        self.holds = _ByValuesRead(self.left.formula.text, self.references, self._compare).on

    def _compare(self, sheets: Sheets) -> bool:
        left, right = self.left.filled(sheets).fixed, self.right.filled(sheets).fixed
        if not (left and right):
            raise AgainstTheRules(
                f"{self.left.formula.text!r} cannot read a field that holds dice."
            )
        return HOLDS[self.sign](left.total, right.total)


@lru_cache(maxsize=1024)
def expression(text: str) -> Expression:
    return Expression(read_formula(text))


@lru_cache(maxsize=1024)
def contested(text: str) -> Contested:
    left, sign, right, comment = read_comparison(text)
    return Contested(Expression(left), sign, right and Expression(right), comment)
