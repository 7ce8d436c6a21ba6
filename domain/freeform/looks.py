"""A character as everybody sees them, which is all that the tactics may go by."""

from operator import attrgetter
from typing import Any, Final

from msgspec.structs import replace

from .expressions import Value, fields_in
from .persona import Persona, most_of
from .state import AnyGame
from .system import System

UNKNOWN: Final = 10

Guesses = dict[frozenset[str], dict[str, Value]]
"""For each set of secret fields, the values that they are taken to have."""
Seen = tuple[tuple[str, Value], ...]

_NEVER_SEEN: tuple[None, Any] = None, None
_standing = attrgetter("side", "down", "taken_out", "gauges", "filling", "secret", "known")


class Look:
    """A sheet as everybody sees it.

    Those who look alike share one, and so share what is worked out from it.
    """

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


def looks_of(game: AnyGame, names: list[str], guesses: Guesses) -> list[Look]:
    """The look of each. New guesses are added to `guesses`, to serve until the game moves on."""
    looks: list[Look] = []
    latest = game.system.latest_looks
    for name in names:
        persona = game.personas[name]
        guessed = guesses.get(persona.secret)
        if persona.secret and not guessed:
            guessed = guesses[persona.secret] = _guessed(game, persona.secret)
        tags = tuple([it.text for it in game.tags_on(name)]) if name in game.tags_of else ()
        # Most have not changed since the turn before.
        before, look = latest.get(name, _NEVER_SEEN)
        if before != (persona, guessed, tags):
            look = _look_of(game.system, persona, guessed or {}, tags)
            latest.remember(name, ((persona.copy(), guessed, tags), look))
        looks.append(look)
    return looks


def _look_of(
    system: System, persona: Persona, guessed: dict[str, Value], tags: tuple[str, ...]
) -> Look:
    values = persona.values | guessed
    key = _standing(persona), tags, *values, *values.values(), *persona.seen.items()
    if look := system.looks.get(key):
        return look
    return system.looks.remember(key, Look(system, replace(persona, values=values), tags))


def _guessed(game: AnyGame, secrets: frozenset[str]) -> dict[str, Value]:
    """A secret that matters is taken to be as on the first sheet that shows the same field."""
    guesses: dict[str, Value] = dict.fromkeys(secrets, UNKNOWN)
    for key in secrets & game.system.weighed:
        for it in game.named.values():
            if type(it) is Persona and key in it.values and not (it.hidden or key in it.secret):
                value = it.values[key]
                guesses[key] = UNKNOWN if type(value) is str and "@" in value else value
                break
    return guesses
