"""A character as everybody sees them, which is all that the tactics may go by."""

from functools import lru_cache
from operator import attrgetter
from typing import Final

from .expressions import Value, fields_in
from .persona import Persona, most_of
from .state import AnyGame
from .system import System

UNKNOWN: Final = 10

Guesses = tuple[Value, ...]
"""One for each of the system's `guessed` fields."""
Seen = tuple[tuple[str, Value], ...]

_standing = attrgetter("side", "down", "taken_out", "gauges", "filling", "secret", "known")


class Look:
    """Those who look alike share one, so what is worked out from it serves for all of them."""

    def __init__(self, system: System, sheet: Persona, tags: tuple[str, ...]) -> None:
        self.system, self.tags = system, tags
        self.sheet = sheet
        """A copy, with a guess in the place of each secret."""

    def reading(self, keys: list[str]) -> Seen:
        """These fields, and those that their dice read in their turn."""
        seen: Seen = ()
        for key in (keys := keys[:]):
            if key in self.sheet.known:
                seen += ((key, value := self.sheet.values[key]),)
                if type(value) is str and "@" in value:
                    keys += [it for it in fields_in(value) if it not in keys]
        return seen

    def left(self, key: str) -> tuple[float, float]:
        """What is left of a gauge, and its maximum."""
        sheet = self.sheet
        if key not in sheet.gauges:
            return UNKNOWN, UNKNOWN
        if key not in sheet.secret:
            return sheet.left(key), sheet.most(key)
        most, moved = sheet.values.get(most_of(key)), sheet.seen.get(key, 0)
        most = most if isinstance(most, int) and most > 0 else UNKNOWN
        lost = max(moved if key in sheet.filling else -moved, 0)
        # One who still stands has something left, however much they have lost.
        return most * most / (most + lost), most


def look_of(game: AnyGame, persona: Persona, guesses: Guesses) -> Look:
    values, tags = persona.values, ()
    if persona.secret:
        values = values | _unknown(persona.secret)
    else:
        guesses = ()
    if persona.name in game.tags_of:
        tags = tuple([it.text for it in game.tags_on(persona.name)])
    key = _standing(persona), guesses, tags, *values, *values.values(), *persona.seen.items()
    if look := game.system.looks.get(key):
        return look
    sheet = persona.copy()
    guessed = zip(game.system.guessed, guesses, strict=False)
    sheet.values = values | {name: it for name, it in guessed if name in persona.secret}
    return game.system.looks.remember(key, Look(game.system, sheet, tags))


@lru_cache(maxsize=256)
def _unknown(secrets: frozenset[str]) -> dict[str, Value]:
    return dict.fromkeys(secrets, UNKNOWN)


def guesses_in(game: AnyGame) -> Guesses:
    """A secret is taken to be as on the first sheet that shows the same field."""
    guesses: Guesses = ()
    for key in game.system.guessed:
        value = UNKNOWN
        for it in game.named.values():
            if type(it) is Persona and key in it.values and not (it.hidden or key in it.secret):
                value = it.values[key]
                break
        guesses += (UNKNOWN if type(value) is str and "@" in value else value,)
    return guesses
