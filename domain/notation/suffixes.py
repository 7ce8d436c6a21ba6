"""Reads what follows dice or a group: rerolls, explosions, keeping, and counting successes."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ..refusal import NotUnderstood, PastLimit
from .die import Die, Scoring
from .grammar import TOTAL_OR_DICE, Word
from .limits import MAX_DICE, MAX_TOTAL
from .tree import LikeDice, Node, Selection
from .typed import unreadable, whole_number

Values = Mapping[str, "int | Node"]
"""What each `@field` stands for, by its name as typed."""

_PARTS = re.compile(r"([a-z!]*)([<>=≤≥]*)(.*)")
_SIGNS = {"≤": "<=", "≥": ">="}


class TypedRoll:
    """A roll as it was typed, and the values of its fields."""

    def __init__(self, body: str, text: str, values: Values) -> None:
        self.body = body
        self.text = text
        self.values = values

    def field(self, word: Word, at: int) -> "tuple[str, int | Node]":
        """The name and value of the field that ends this word, from its @ on."""
        name = self.text[at + 1 : word.place.stop]
        if name not in self.values:
            raise self.refuse(
                word, f"@{name} is a field, and no sheet is read here; type its number"
            )
        return name, self.values[name]

    def refuse(self, word: Word, why: str) -> NotUnderstood:
        return unreadable(self.text, word.place.start, why)


def meeting(sign: str, number: int) -> range:
    """The values that stand in this relation to the number."""
    low, high = {
        "<": (-MAX_TOTAL, number - 1),
        "<=": (-MAX_TOTAL, number),
        ">": (number + 1, MAX_TOTAL),
        ">=": (number, MAX_TOTAL),
    }.get(sign, (number, number))
    return range(low, high + 1)


def _shared(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))


class Suffixes:
    """Those of one pool or group. `text` grows into its tidy form as they are read."""

    def __init__(self, source: TypedRoll, words: Sequence[Word], text: str) -> None:
        self.source = source
        self.text = text
        self.given: dict[str, Word] = {}
        for word in words:
            if self.given.setdefault(word.kind, word) is not word:
                raise source.refuse(word, "dice take one modifier of each kind")

    def pool(self, size: int, die: Die, computed: bool) -> LikeDice:
        """A `computed` number of dice may be fewer than the roll would keep."""
        given = self.given
        if die.fudge and (word := next((it for it in given.values() if it.kind != "KEEP"), None)):
            raise self.source.refuse(word, "Fudge dice can only be kept or dropped")
        if word := given.get("REROLL"):
            how, faces, tidy = self._faces(word, die)
            die = replace(die, rerolled=faces, once=how == "ro")
            self.text += tidy
            if die.all_ways == 0:
                raise self._endless("rerolls")
        # Successes are written before an explosion, or they would read as when to explode.
        count = self.count()
        if word := given.get("EXPLODE"):
            how, faces, tidy = self._faces(word, die)
            self.text += tidy
            die = replace(die, explodes=faces)
            if die.exploding_ways == die.all_ways:
                raise self._endless("explodes on")
            if not die.exploding_ways:
                die = replace(die, explodes=range(0))
            if count and how == "!":
                if "KEEP" in given:
                    raise self.source.refuse(word, "to keep dice and count them, explode with !!")
                die, count = replace(die, count=count), None
        selection = self.selection(size, count, computed)
        return LikeDice(self.text, size, die, selection)

    def count(self) -> Scoring | None:
        success, failure = self.given.get("SUCCESS"), self.given.get("FAILURE")
        if not success:
            if failure:
                raise self.source.refuse(failure, "failures follow successes, as in 3d6>3f1")
            return None
        if self.source.body[success.place.start - 1] == " ":
            raise self.source.refuse(success, TOTAL_OR_DICE)
        _, values, tidy = self._condition(success)
        count = Scoring(values)
        self.text += tidy
        if failure:
            _, values, tidy = self._condition(failure)
            if _shared(values, count.success):
                raise self.source.refuse(failure, "a die cannot both succeed and fail")
            count = Scoring(count.success, values)
            self.text += tidy
        return count

    def selection(self, size: int, count: Scoring | None, computed: bool = False) -> Selection:
        word = self.given.get("KEEP")
        if not word:
            return Selection(size, count=count)
        typed = self.source.body[word.place]
        how = typed.rstrip("0123456789")
        number, keeps = int(typed[len(how) :] or 1), how.startswith("k")
        if computed and keeps:
            number = min(number, size)
        keep = number if keeps else size - number
        if number == 0 or not 1 <= keep <= size:
            verb = "keep" if keeps else "drop"
            raise self.source.refuse(word, f"{self.text} cannot {verb} {number} of its dice")
        self.text += f"{'kh' if how == 'k' else how}{number}"
        return Selection(keep, how in ("k", "kh", "dl"), count)

    def _faces(self, word: Word, die: Die) -> tuple[str, range, str]:
        how, values, tidy = self._condition(word, usually=die.sides)
        faces = _shared(values, range(1, die.sides + 1))
        if not faces:
            hint = (
                "; successes are written before the !, as in 5d6>=8!!"
                if word.kind == "EXPLODE"
                else ""
            )
            raise self.source.refuse(word, f"{tidy} matches no face of a d{die.sides}{hint}")
        return how, faces, tidy

    def _condition(self, word: Word, usually: int = 0) -> tuple[str, range, str]:
        """Its letters, the values that it names, and its tidy form."""
        parts = _PARTS.fullmatch(self.source.body, word.place.start, word.place.stop)
        assert parts  # every part of the pattern is optional
        how, sign, value = parts[1], _SIGNS.get(parts[2], parts[2]), parts[3]
        if not value:
            return how, meeting("=", usually), how
        if value.startswith("@"):
            name, number = self.source.field(word, parts.start(3))
            if not isinstance(number, int):
                raise self.source.refuse(word, f"@{name} must be a number here, and not dice")
        else:
            number = whole_number(value, parts.start(3))
        return how, meeting(sign, number), f"{how}{sign}{number}"

    def _endless(self, verb: str) -> PastLimit:
        return PastLimit(
            f"{self.text} {verb} every face, so it would pass the limit of {MAX_DICE:,} dice."
        )
