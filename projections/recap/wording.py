"""The sentences of a recap, and the small things that make them read as prose."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from ...domain.text.names import listed
from ..chronicle import Blow, Happening

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_WORKING = re.compile(r" \([^()]*\d[^()]*\)")
_NUMBERED = re.compile(r" \d+$")
_PLURALS = (
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"(?<=[^aeiou])y$", "ies"),
    (r"(?<=[Ww]ol)f$|(?<=[Tt]hie)f$|(?<=[Ee]l)f$|(?<=[Dd]war)f$", "ves"),
    (r"(?<![Hh]u)(?<![Ss]ha)([Mm])an$", r"\1en"),
    (r"$", "s"),
)


class Weight(IntEnum):
    """A recap that runs long leaves out its lightest sentences first."""

    DETAIL = 1
    COLOUR = 2
    NEWS = 3
    TURNING_POINT = 4
    ESSENTIAL = 5


@dataclass(eq=False)
class Line:
    text: str
    weight: Weight
    strong: bool = False
    secret: bool = False
    round: int = 0
    """Set on a sentence that can follow 'In round 2,'."""


_WEIGHTS = {"level": Weight.TURNING_POINT, "twist": Weight.NEWS, "flight": Weight.NEWS}


def quoted(it: Happening, weight: Weight | None = None) -> Line:
    """The event's own sentence, without its arithmetic."""
    text = _WORKING.sub("", it.event.tell())
    return Line(text, weight or _WEIGHTS.get(it.beat or "", Weight.NEWS), secret=it.secret)


def number(n: int) -> str:
    return _NUMBERS[n] if n < len(_NUMBERS) else f"{n:,}"


def several(n: int, noun: str, nouns: str = "") -> str:
    return f"{number(n)} {noun if n == 1 else nouns or noun + 's'}"


def kind_of(name: str) -> str:
    """'Raider' for Raider 2."""
    return _NUMBERED.sub("", name)


def crowd(names: Iterable[str]) -> str:
    """'four Raiders and Old Tom'."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(kind_of(name), []).append(name)
    return listed(
        them[0] if len(them) == 1 else several(len(them), kind, _plural(kind))
        for kind, them in kinds.items()
    )


def _plural(name: str) -> str:
    noun, of, rest = name.partition(" of ")
    pattern, ending = next(it for it in _PLURALS if re.search(it[0], noun))
    return re.sub(pattern, ending, noun, count=1) + of + rest


def verb(subjects: int, word: str) -> str:
    """'faces' for one, and 'face' for several."""
    return word + "s" * (subjects == 1)


def by_means(blow: Blow | None) -> str:
    return f" with their {blow.means}" if blow and blow.means else ""


def downfall(it: Happening, how: str) -> str:
    """A fall or a death, with whoever brought it about."""
    assert it.who
    if not (it.cause and it.cause.dealer):
        return quoted(it).text
    dealer, victim = it.cause.dealer.name, it.who.name
    return f"{dealer} {'kills' if it.beat == 'death' else 'brings down'} {victim}{how}."
