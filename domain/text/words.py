"""The words of a typed command, and finding names among them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..aggregates import PARTY
from ..game import Game
from ..refusal import NotUnderstood, PastLimit
from .escaping import UNDECODED
from .limits import NAME_WORDS, TEXT_LENGTH
from .names import matches, meant, plain, resolve, unknown
from .syntax import as_word

_WORD = re.compile(r'["“]([^"“”]*)["”]|[^\s,=]+')


class Word(NamedTuple):
    text: str
    start: int
    end: int
    quoted: bool = False


class Words:
    """Read from left to right. `held` are the characters of whoever typed; None is the GM."""

    def __init__(self, text: str, game: Game, held: Sequence[str] | None) -> None:
        if len(text) > TEXT_LENGTH:
            raise PastLimit(f"A command has at most {TEXT_LENGTH:,} characters.")
        if UNDECODED.search(text):
            raise NotUnderstood("The text holds bytes that are not valid UTF-8.")
        self.text, self.game, self.held = text, game, held
        self.all: list[Word] = []
        self.uncommented = text.strip()
        for found in _WORD.finditer(text):
            if found[0].startswith("#"):
                self.uncommented = text[: found.start()].strip()
                break
            quoted = found[1] is not None
            self.all.append(Word(found[1] if quoted else found[0], *found.span(), quoted))
        self.at = 0
        self.expected: list[str] = []
        """What could have come next, once the words have run out."""

    @property
    def left(self) -> int:
        return len(self.all) - self.at

    @property
    def coming(self) -> str:
        """The next word, or nothing."""
        return self.all[self.at].text if self.left else ""

    def take(self) -> Word:
        self.at += 1
        return self.all[self.at - 1]

    def text_from(self, at: int) -> str:
        return self.text[self.all[at].start :] if at < len(self.all) else ""

    def phrases(self, at: int) -> Iterator[tuple[int, str]]:
        """Each phrase that starts here, longest first, with where it ends."""
        words, end = self.all, at + 1
        if at < len(words) and not words[at].quoted:
            last = min(len(words), at + NAME_WORDS)
            while end < last and not words[end].quoted and plain(words[end].text):
                # 'Raider -2' is a name and a number.
                if words[end].text[0] in "+-\N{MINUS SIGN}":
                    break
                end += 1
        for stop in range(min(end, len(words)), at, -1):
            yield stop, " ".join(word.text for word in words[at:stop])

    def spelled_out(self, names: Iterable[str], at: int | None = None) -> tuple[int, str] | None:
        """The longest of the names that comes next in full, with where it ends."""
        names = list(names)
        for stop, typed in self.phrases(self.at if at is None else at):
            if found := meant(typed, names):
                return stop, found
        return None

    def take_name(self, names: Iterable[str], what: str, keywords: Iterable[str] = ()) -> str:
        """The longest name that is spelled out next, or else the longest that is begun."""
        names = list(names)
        # With nobody to choose from, the name may well be that of somebody who is out of play.
        if not {*names} - {PARTY} or not self.game.named.keys().isdisjoint(names):
            self.require_in_play(names)
        if exact := self.spelled_out(names):
            self.at, name = exact
            return name
        stops = {plain(word) for word in keywords}
        phrases = [
            (stop, typed)
            for stop, typed in self.phrases(self.at)
            if not any(plain(word.text) in stops for word in self.all[self.at + 1 : stop])
        ]
        for stop, typed in phrases:
            if matches(typed, names):
                self.at = stop
                return resolve(typed, names, what)
            plurals = {name + ending: name for name in names for ending in ("s", "es")}
            if plural := meant(typed, plurals):
                self.at = stop
                return plurals[plural]
        # A number after a misspelt name is likely part of it, and picks the right suggestion.
        numbered = len(phrases) > 1 and phrases[-2][1][-1].isdecimal()
        typed = phrases[-2 if numbered and any(it[-1:].isdecimal() for it in names) else -1][1]
        raise unknown(typed, names, what)

    def require_in_play(self, names: list[str]) -> None:
        """The name of one who is away or hidden must not be taken for that of somebody else."""
        game = self.game
        out = [*game.absent, *(name for name, it in game.named.items() if it.hidden)]
        found = self.spelled_out([*names, *out]) if out else None
        if not found or (who := found[1]) in names:
            return
        if absence := game.absent.get(who):
            state, verb = "retired" if absence.retired else "away", "back"
        else:
            state, verb = "hidden", "unhide"
        remedy = f" First type: {verb} {as_word(who)}" if self.held is None else ""
        raise NotUnderstood(f"{who} is {state}.{remedy}", name=who)
