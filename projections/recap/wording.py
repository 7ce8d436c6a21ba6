"""The sentences of a recap, and the small things that make them read as prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from ...domain.events import Verdict
from ...domain.text.names import listed, without_number
from ..chronicle import BlowStruck, Happening
from .passages import TextRun

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_PLURALS = (
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[Ww]ol)f$|(?<=[Tt]hie)f$|(?<=[Ee]l)f$|(?<=[Dd]war)f$", "ves"),
    (r"(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
    (r"$", "s"),
)
_ROLLS = {"critical": "has a critical success", "fumble": "fumbles"}
_IRREGULAR = {"is": "are", "has": "have", "was": "were", "goes": "go", "does": "do"}


class Weight(IntEnum):
    """A recap that runs long leaves out its lightest sentences first."""

    DETAIL = 1
    COLOUR = 2
    NEWS = 3
    TURNING_POINT = 4
    ESSENTIAL = 5


class Deed(NamedTuple):
    who: str
    verb: str
    rest: str

    def of(self, names: Sequence[str]) -> str:
        """As a clause about these."""
        return f"{listed(names)} {verb(len(names), self.verb)} {self.rest}".rstrip()


@dataclass(eq=False)
class RecapLine:
    text: str
    weight: Weight
    strong: bool = False
    secret: bool = False
    round: int = 0
    """Set on a sentence that can follow 'In round two,'."""
    opens_with_a_number: bool = False
    """Then it needs a capital, as a name that begins in lower case does not."""
    deed: Deed | None = None
    """What the sentence was made of, if it can be joined to another."""

    @property
    def words(self) -> int:
        return len(self.text.split()) + (2 if self.round else 0)


def line_for(it: Happening, weight: Weight) -> RecapLine:
    """The event's deed or, if it names none, its own sentence."""
    event, done = it.event, it.event.deed()
    if isinstance(event, Verdict):  # Its sentence is all arithmetic.
        done = done or _ROLLS.get(it.beat or "", "")
    if not (done and it.who):
        return RecapLine(event.tell(), weight, secret=it.secret)
    action, _, rest = done.partition(" ")
    deed = Deed(it.who.name, action, rest)
    return RecapLine(f"{deed.who} {done}.", weight, secret=it.secret, deed=deed)


def together(lines: Iterable[RecapLine]) -> list[RecapLine]:
    """'Ada gets away. Bo gets away.' becomes 'Ada and Bo get away.'"""

    def done(line: RecapLine) -> object:
        return (line.deed.verb, line.deed.rest, line.secret) if line.deed else line

    merged: list[RecapLine] = []
    for _, (first, *others) in groupby(lines, done):
        names = list(dict.fromkeys(it.deed.who for it in (first, *others) if it.deed))
        if first.deed and len(names) > 1:
            first = replace(first, text=f"{first.deed.of(names)}.", deed=None)
        elif merged and (both := _both(merged[-1], first)):
            first = replace(merged.pop(), text=both, deed=None)
        merged.append(first)
    return merged


def _both(one: RecapLine, other: RecapLine) -> str:
    """Two deeds of one character, as one sentence."""
    first, second = one.deed, other.deed
    alike = (one.secret, one.round) == (other.secret, other.round)
    if not (first and second and first.who == second.who and alike):
        return ""
    then = " and" if first.verb == second.verb else f", and {second.verb}"
    return f"{first.of([first.who])}{then} {second.rest}".rstrip() + "."


def _plural_verb(word: str) -> str:
    regular = re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub(r"(?<=..)ies$", "y", word))
    return _IRREGULAR.get(word, regular)


def as_phrases(lines: Iterable[RecapLine]) -> Iterator[TextRun]:
    """Say which round it is, wherever that changes from one sentence to the next."""
    told, later = 0, False
    for line in lines:
        text = line.text
        if line.round > told:
            later = line.round == told + 1 and told > 0 and not later
            when = "In the first round" if line.round == 1 else f"In round {number(line.round)}"
            text, told = f"{'A round later' if later else when}, {text}", line.round
        elif line.opens_with_a_number:
            text = text[0].upper() + text[1:]
        yield TextRun(text, line.strong, line.secret)


def number(n: int) -> str:
    return _NUMBERS[n] if n < len(_NUMBERS) else f"{n:,}"


def several(n: int, noun: str, nouns: str = "") -> str:
    return f"{number(n)} {noun if n == 1 else nouns or noun + 's'}"


def crowd(names: Iterable[str]) -> str:
    """'four Raiders and Old Tom'."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(without_number(name), []).append(name)
    return listed(
        them[0] if len(them) == 1 else several(len(them), kind, _plural(kind))
        for kind, them in kinds.items()
    )


def _plural(name: str) -> str:
    noun, of, rest = name.partition(" of ")
    pattern, ending = next(it for it in _PLURALS if re.search(it[0], noun))
    return re.sub(pattern, ending, noun, count=1) + of + rest


def verb(subjects: int, word: str) -> str:
    """From 'faces': the same for one, and 'face' for several."""
    return word if subjects == 1 else _plural_verb(word)


def weapon(blow: BlowStruck | None) -> str:
    """Its name, if it has one. A bare 'attack' says nothing."""
    return blow.means if blow and not blow.means[:1].islower() else ""


def does(who: str, means: str, action: str) -> str:
    """'Ox brings down', 'Ox's Axe brings down' or 'Ox's Claws bring down'."""
    first, gap, rest = action.partition(" ")
    many = 2 if re.search("[^su]s$", means) else 1
    return f"{who}'s {means} {verb(many, first)}{gap}{rest}" if means else f"{who} {action}"


def downfall(it: Happening, means: str, fells: str = "brings down") -> str:
    """A fall or a death, with whoever brought it about."""
    if not (it.who and it.cause and it.cause.dealer):
        return line_for(it, Weight.NEWS).text
    dealer, victim = it.cause.dealer.name, it.who.name
    if it.beat != "death" and it.who.in_party:
        return f"{victim} falls to {dealer}'s {means}." if means else f"{victim} falls to {dealer}."
    return f"{does(dealer, means, 'kills' if it.beat == 'death' else fells)} {victim}."
