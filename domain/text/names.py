"""Names as people type them: in any case or spacing, without accents, or by their first letters.

Naming something new and looking something up are different. Accents tell two names apart, so Hùng
and Hưng can both exist. A look-up takes the closest spelling, and refuses one that fits two.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count, islice

from ..refusal import NotUnderstood, PastLimit
from .limits import NAME_LENGTH

_ACCENTS = "\u0300-\u036f"
"""Latin, Greek and Cyrillic accents may be left out, but not the vowel signs of other scripts."""
_SIGN = re.compile(r"((?<=[\s-])[-\N{MINUS SIGN}](?=\d)|(?<=\w)#)")
"""Punctuation that is part of a name, as in 'Sword -1' and 'C#'."""


@lru_cache(maxsize=4096)
def caseless(name: str) -> str:
    """A name letter for letter, but for its case. A hyphen is how a space is typed in a command."""
    spaced = " ".join(unicodedata.normalize("NFC", name).lower().split())
    return spaced.replace("-", " ").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """What spellings of one name share, whatever their case and spacing, British or American."""
    signed = _SIGN.sub(lambda it: "\N{MUSIC SHARP SIGN}" if it[0] == "#" else "\u2212", name)
    letters = unicodedata.normalize("NFKD", signed).lower()
    kept = "".join(c if unicodedata.category(c)[0] in "LNMS" else " " for c in letters)
    # Only a gap between digits counts: 'Raider 1' and then 2 is not 'Raider 12'.
    joined = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(kept.split()))
    return joined.replace("armor", "armour").replace("paralyz", "paralys")


@lru_cache(maxsize=4096)
def unaccented(name: str) -> str:
    """The loosest form of a name. Two different names may share it."""
    return re.sub(f"[{_ACCENTS}]", "", plain(name).casefold())


def _accents_agree(typed: str, name: str) -> bool:
    """Any accent may be left out, but none may stand for another: 'Hưng' never means Hùng."""
    ours, theirs = (re.findall(f".([{_ACCENTS}]*)", plain(it).casefold()) for it in (typed, name))
    return not any(theirs) or all(set(a) <= set(b) for a, b in zip(ours, theirs, strict=False))


@lru_cache(maxsize=4096)
def tidy(name: str) -> str:
    """A new name as the game will keep it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > NAME_LENGTH:
        raise PastLimit(f"A name has at most {NAME_LENGTH} characters.", name=name)
    if not unaccented(name):
        raise NotUnderstood(f"{name!r} cannot be a name: it needs a letter or a digit.", name=name)
    if any(c in '"“”' or unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise NotUnderstood(
            f"{name!r} cannot be a name: it holds a quote or a control character.", name=name
        )
    return name


@lru_cache(maxsize=256)
def free_names(name: str, many: int, names: tuple[str, ...]) -> tuple[str, ...]:
    """Names unlike all of `names`, numbered if need be. Cached, for the runs of a playtest."""
    name, taken = tidy(name), set(map(plain, names))
    if many == 1 and plain(name) not in taken:
        return (name,)
    numbered = (tidy(f"{name} {n}") for n in count(2 if plain(name) in taken else 1))
    return tuple(islice((it for it in numbered if plain(it) not in taken), many))


def spelled_as(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` spells out in full. A closer spelling wins over a looser one."""
    names = list(dict.fromkeys(names))
    if typed in names:
        return [typed]
    wanted = unaccented(typed)
    fitting = [it for it in names if unaccented(it) == wanted and _accents_agree(typed, it)]
    if not (wanted and fitting):
        return []
    return _alike(caseless, typed, fitting) or _alike(plain, typed, fitting) or fitting


def _alike(form: Callable[[str], str], typed: str, names: Iterable[str]) -> list[str]:
    wanted = form(typed)
    return [name for name in names if form(name) == wanted]


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` spells out or, failing that, all that it begins."""
    names = list(dict.fromkeys(names))
    if (found := spelled_as(typed, names)) or not unaccented(typed):
        return found
    return [it for it in names if _abbreviates(typed, it)] or [
        it for it in names if _shortens(typed, it)
    ]


def starts(typed: str, name: str) -> bool:
    """Whether somebody who has typed this much may be typing that name."""
    return unaccented(name).startswith(unaccented(typed)) and _accents_agree(typed, name)


def _abbreviates(typed: str, name: str) -> bool:
    """A number is never cut short: with Raider 1 gone, 'Raider 1' does not mean Raider 10."""
    if not starts(typed, name):
        return False
    start = unaccented(typed)
    return not (start[-1:].isdecimal() and unaccented(name)[len(start) :][:1].isdecimal())


def _shortens(typed: str, name: str) -> bool:
    """Each word may be cut short, as in 'rai 2' for Raider 2."""
    short, full = (re.split(r"[\s-]+", text) for text in (typed, name))
    return len(short) == len(full) > 1 and all(map(_abbreviates, short, full))


def _only(typed: str, found: list[str]) -> str | None:
    if len(found) > 1:
        raise NotUnderstood(f"{typed!r} could be {listed(found, 'or')}.", name=typed)
    return found[0] if found else None


def resolve(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` spells out or begins."""
    names = list(names)
    if typed in names:
        return typed
    if found := _only(typed, matches(typed, names)):
        return found
    raise unknown(typed, names, what)


def meant(typed: str, names: Iterable[str]) -> str | None:
    """The one name that `typed` spells out, if there is any."""
    return _only(typed, spelled_as(typed, names))


def spelled(typed: str, names: Iterable[str], what: str) -> str:
    """Like `resolve` for files, where a short name could come to mean another."""
    names = list(names)
    if typed in names:
        return typed
    if found := meant(typed, names):
        return found
    raise unknown(typed, names, what)


def known_as(name: str, names: Iterable[str]) -> str:
    """The name to define something under: its spelling in `names`, or else a new one."""
    return meant(name, _alike(plain, name, names)) or tidy(name)


def require_distinct(names: Iterable[str], what: str) -> None:
    """In one file, a second entry of a name must not quietly replace the first."""
    seen: set[str] = set()
    for name in names:
        if plain(name) in seen:
            raise NotUnderstood(f"The {what} {name!r} is given twice.", name=name)
        seen.add(plain(name))


def unknown(typed: str, names: list[str], what: str) -> NotUnderstood:
    """The refusal of a name that is not among `names`, with the nearest as a hint."""
    from difflib import SequenceMatcher, get_close_matches

    by_plain = {plain(name): name for name in names}
    near = get_close_matches(plain(typed), by_plain, n=3)
    likeness = [SequenceMatcher(None, key, plain(typed)).ratio() for key in near]
    near = [by_plain[key] for key, it in zip(near, likeness, strict=True) if it > likeness[0] - 0.1]
    if near:
        hint = f" Did you mean {listed(near, 'or')}?"
    else:
        each = dict.fromkeys(names)  # A seat is often named after its character.
        hint = f" Choose from {listed(each, 'or')}." if 0 < len(each) <= 60 else ""
    return NotUnderstood(f"There is no {what} {typed!r}.{hint}", name=typed)


def without_number(name: str) -> str:
    """'Raider', for 'Raider 2'."""
    return re.sub(r" [0-9]+$", "", name)


def listed(words: Iterable[str], last: str = "and") -> str:
    """The words as a sentence lists them: 'a, b and c'."""
    *head, tail = list(words) or ["nobody"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"
