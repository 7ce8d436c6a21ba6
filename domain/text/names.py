"""Names as people type them: any case, accents or spacing, or just their first letters."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count, islice

from ..refusal import NotUnderstood, PastLimit
from .limits import NAME_LENGTH


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """What two spellings of one name have in common, be they British or American."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    kept = "".join(c if _tells_apart(c) else " " for c in letters)
    # Only a gap between digits counts: 'Raider 1' and then 2 is not 'Raider 12'.
    joined = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(kept.split()))
    return joined.replace("armor", "armour").replace("paralyz", "paralys")


def _tells_apart(c: str) -> bool:
    """Latin accents do not; the vowel signs of other scripts do."""
    return unicodedata.category(c)[0] in "LNMS" and not "\u0300" <= c <= "\u036f"


@lru_cache(maxsize=4096)
def tidy(name: str) -> str:
    """A new name as the game will keep it."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if len(name) > NAME_LENGTH:
        raise PastLimit(f"A name has at most {NAME_LENGTH} characters.")
    if not plain(name):
        raise NotUnderstood(f"{name!r} cannot be a name: it needs a letter or a digit.")
    if any(c in '"“”' or unicodedata.category(c) in ("Cc", "Cs") for c in name):
        raise NotUnderstood(f"{name!r} cannot be a name: it holds a quote or a control character.")
    return name


@lru_cache(maxsize=256)
def free_names(name: str, many: int, names: tuple[str, ...]) -> tuple[str, ...]:
    """Like none of `names`, and numbered if need be. Every run of a playtest asks for the same."""
    name, taken = tidy(name), set(map(plain, names))
    if many == 1 and plain(name) not in taken:
        return (name,)
    numbered = (tidy(f"{name} {n}") for n in count(2 if plain(name) in taken else 1))
    return tuple(islice((it for it in numbered if plain(it) not in taken), many))


def spelled_as(typed: str, names: list[str]) -> set[str]:
    """The names that `typed` spells out in full."""
    if typed in names:
        return {typed}
    wanted = plain(typed)
    return {name for name in names if plain(name) == wanted} if wanted else set()


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The name that `typed` spells out or, failing that, all that it begins."""
    names, wanted = list(dict.fromkeys(names)), plain(typed)
    if typed in names:
        return [typed]
    if not wanted:
        return []
    begun = [name for name in names if _begins(wanted, plain(name))]
    exact = [name for name in begun if plain(name) == wanted]
    return exact or begun or [name for name in names if _shortens(typed, name)]


def _begins(start: str, name: str) -> bool:
    """A number is never cut short: with Raider 1 gone, 'Raider 1' does not mean Raider 10."""
    cut = len(start)
    return name.startswith(start) and not (start[-1:].isdecimal() and name[cut:][:1].isdecimal())


def _shortens(typed: str, name: str) -> bool:
    """'rai 2' for 'Raider 2'."""
    short, full = (re.split(r"[\s-]+", text) for text in (typed, name))
    return len(short) == len(full) > 1 and all(
        _begins(plain(start), plain(word)) for start, word in zip(short, full, strict=True)
    )


def resolve(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` spells out or begins."""
    names = list(names)
    if typed in names:
        return typed
    found = matches(typed, names)
    if len(found) > 1:
        raise NotUnderstood(f"{typed!r} could be {listed(found, 'or')}.")
    if not found:
        raise unknown(typed, names, what)
    return found[0]


def spelled(typed: str, names: Iterable[str], what: str) -> str:
    """Like `resolve` for files, where a short name could come to mean another."""
    names = list(names)
    wanted = plain(typed)
    for name in names:
        if plain(name) == wanted:
            return name
    raise unknown(typed, names, what)


def known_as(name: str, names: Iterable[str]) -> str:
    """The spelling that `names` already has for a name, or else the name as a new one."""
    wanted = plain(name)
    for known in names:
        if plain(known) == wanted:
            return known
    return tidy(name)


def require_distinct(names: Iterable[str], what: str) -> None:
    """In one file, a second entry of a name must not quietly replace the first."""
    seen: set[str] = set()
    for name in names:
        if plain(name) in seen:
            raise NotUnderstood(f"The {what} {name!r} is given twice.")
        seen.add(plain(name))


def unknown(typed: str, names: list[str], what: str) -> NotUnderstood:
    from difflib import get_close_matches

    by_plain = {plain(name): name for name in names}
    near = [by_plain[key] for key in get_close_matches(plain(typed), by_plain, n=3)]
    if near:
        hint = f" Did you mean {listed(near, 'or')}?"
    else:
        hint = f" Choose from {listed(names, 'or')}." if 0 < len(names) <= 12 else ""
    return NotUnderstood(f"There is no {what} {typed!r}.{hint}")


def listed(words: Iterable[str], last: str = "and") -> str:
    """'a, b and c'."""
    *head, tail = list(words) or ["nobody"]
    return f"{', '.join(head)} {last} {tail}" if head else tail


def counted(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"
