"""What a choice is called in a report, and which choices a pattern forbids."""

from collections.abc import Container, Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Final

from ...domain.aggregates import FOES, Character
from ...domain.commands import Command, Typed, actor_of
from ...domain.common.stash import Withhold
from ...domain.decisions import NO, YES, Answer
from ...domain.game import Game
from ...domain.refusal import NotUnderstood
from ...domain.text.names import plain, without_number
from ...domain.text.syntax import Slot, slots, verb_of

PASS: Final = "pass"
LIFTED: Final = ""
"""Stands among the patterns that applied, if they once left no option at all."""
_MOST_NAMED = 3
"""A choice among more fixed values than this, such as a direction, is one kind of action."""


def kind_of(command: Command, names: Container[str]) -> str:
    """Such as 'use Stimpack': the action and its means, whoever or wherever it is aimed at."""
    kind, values = _verb_and_means(command)
    for value in values:
        if value not in names:
            kind = f"{kind} {value}"
    return kind


@lru_cache(maxsize=16_384)
def _verb_and_means(command: Command) -> tuple[str, tuple[str, ...]]:
    """The verb, and the values that may say how it is done.

    `kind_of` drops those that are names.
    """
    values: list[str] = []
    for slot, value in _said(command):
        on_the_map = slot.pick and slot.pick.what == "hex"
        one_of_many = slot.required and (slot.kind is int or len(slot.fixed) > _MOST_NAMED)
        if not (on_the_map or one_of_many):
            values.append(value)
    return verb_of(command), tuple(values)


def kind_of_answer(topic: str, choice: str, game: type[Game]) -> str:
    """Such as 'protect', for a yes to that question. To decline is no action.

    Only an answer that is the same each time, and so could be a standing one, is named.
    """
    if choice == NO:
        return ""
    is_standing = choice != YES and choice in game.QUESTIONS.get(topic, ())
    return f"{topic} {choice}" if is_standing else topic


def _said(command: Command) -> Iterator[tuple[Slot, str]]:
    """Each value that the command gives. A switch or an optional number goes by its word."""
    for slot in slots(type(command)):
        value = getattr(command, slot.field)
        if Typed.VERB in slot.marks or (not slot.required and value == slot.default):
            continue
        if slot.kind is bool or (slot.kind is int and slot.word):
            yield slot, slot.word
        else:
            yield from ((slot, str(it)) for it in (value if slot.many else (value,)))


def pattern_words(pattern: str) -> tuple[str, ...]:
    words = ("*".join(map(plain, word.split("*"))) for word in pattern.split())
    if found := tuple(filter(None, words)):
        return found
    raise NotUnderstood(f'Say what to forbid, as in Web, "Ada attack" or "party aim": {pattern!r}.')


class Ban:
    """The patterns of `--forbid`, in one run. Nobody can be forbidden to pass, or to say no."""

    def __init__(self, patterns: tuple[str, ...], applied: set[str]) -> None:
        self._patterns = patterns
        self._applied = applied
        """Is given each pattern that has forbidden something."""

    def forbids(self, game: Game, command: Command) -> bool:
        if isinstance(command, Answer) and game.decision:
            parts = () if command.choice == NO else (game.decision.topic, command.choice)
        else:
            parts = _parts(command)
        return bool(parts) and self._covers(game, actor_of(command), parts)

    def allowed(self, game: Game, options: Iterable[Command]) -> list[Command]:
        """Play must go on, so where every option is forbidden, none is."""
        options = [*options]
        if allowed := [it for it in options if not self.forbids(game, it)]:
            return allowed
        self._applied.add(LIFTED)
        return options

    def gear(self, game: Game) -> Iterator[Command]:
        """The commands that take forbidden gear from whoever has it."""
        for character in game.each(Character):
            for item in [*(game.gear_of(character) or ())]:
                if self._covers(game, character.name, (item,)):
                    yield Withhold(character.name, item)

    def _covers(self, game: Game, who: str, parts: tuple[str, ...]) -> bool:
        side = getattr(game.named.get(who), "side", FOES)
        found = _matching(self._patterns, (side, who, *parts))
        self._applied.update(found)
        return bool(found)


@lru_cache(maxsize=4096)
def _parts(command: Command) -> tuple[str, ...]:
    verb = verb_of(command)
    return () if verb == PASS else (verb, *(value for _, value in _said(command)))


@lru_cache(maxsize=4096)
def _matching(patterns: tuple[str, ...], parts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(it for it in patterns if _spells(pattern_words(it), parts))


def _spells(words: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether the words name some of the parts, each whole and in their order."""
    return not words or any(
        _spells(words[length:], parts[place + 1 :])
        for place, part in enumerate(parts)
        for length in range(1, len(words) + 1)
        if any(
            fnmatchcase(plain(it), "".join(words[:length])) for it in (part, without_number(part))
        )
    )
