"""Declaring a command. Its typed form, help, completion and schema all derive from its fields.

Required fields are typed in order. The others follow in any order: a bool as its name, a Literal
as its value, and anything else as its name (or its `After` word) and then the value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from enum import Enum
from itertools import filterfalse
from operator import methodcaller
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple

from msgspec import structs

from .aggregates import FOES, PARTY, Aggregate, Character
from .events import Fact, table_tag
from .refusal import AgainstTheRules

if TYPE_CHECKING:
    from .game import Game
    from .table import Table


class Pick(NamedTuple):
    """A field that names one of several things, given the game and the fields read so far."""

    what: str
    among: Callable[[Any, Mapping[str, Any]], Iterable[str]]


class Suggest(NamedTuple):
    """A field that takes any text, but most often one of these."""

    among: Callable[[Any], Iterable[str]]


def one_of(*usual: str) -> Suggest:
    """Suggestions that are the same in every game."""

    def among(_: object) -> Iterable[str]:
        return usual

    return Suggest(among)


class Caption(NamedTuple):
    """A few words, such as a price, that a form shows beside each choice of a Pick."""

    of: Callable[[Any, Mapping[str, Any], str], str]


class Label(NamedTuple):
    """What a form calls a field, with its unit. For so many values in order, `each` names them."""

    text: str
    each: tuple[str, ...] = ()


class Listing(NamedTuple):
    """A text that lists names with an amount each, as in 'Guns 2D, Sneak +1'. A form has a row
    for each, in which the name is most often one `among` these."""

    among: Callable[[Any], Iterable[str]]
    amounts: tuple[str, ...] = ()
    """The amounts to pick from, or none if they are typed."""


class After(NamedTuple):
    """The word typed before a field's value."""

    word: str


class Typed(Enum):
    BARE = "an optional field that needs no word before it"
    WORDS = "several words, up to the next option"
    BEFORE_NUMBER = "its words stop at a number"
    COUNTED = "a list in which a number before or after a name repeats it"
    BEFORE_COLON = "its words stop at a colon, and the rest of the line follows"
    REST = "the rest of the line, as it stands"
    VERB = "its value is typed in place of the verb, as one of `Game.own_verbs`"
    GM_ONLY = "only the GM may give it"


def any_of(kind: type[Aggregate], what: str = "") -> Pick:
    """A field that names an aggregate in play."""

    def among(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
        return [it.name for it in game.each(kind)]

    return Pick(what or kind.__name__.lower(), among)


def _sides(game: Game, _: object) -> Iterable[str]:
    return PARTY, FOES


Side = Annotated[str, Pick("side", _sides)]
Who = Annotated[str, any_of(Character)]
Text = Annotated[str, Typed.REST]
NewName = Annotated[str, Typed.WORDS]


class Command(Fact, tag=True, forbid_unknown_fields=True, cache_hash=True):
    """A command of the GM's. Its docstring is its help."""

    verb: ClassVar[str] = ""
    """Empty for a command that has no typed form."""
    aliases: ClassVar[tuple[str, ...]] = ()
    gm_only: ClassVar[bool] = True
    in_character: ClassVar[type[Action] | None] = None
    """What the verb of a command of the GM's means after a character's name, or from a player."""
    mid_decision: ClassVar[bool] = False
    """Whether it may change what a waiting action has already touched. It must roll no dice."""
    makes_character: ClassVar[bool] = False
    """Whether the GM can let players give it, each for a character of their own."""
    routine: ClassVar[bool] = False
    """Whether it is everyday work of the GM's, which the audit does not list as a ruling."""

    def check(self, game: Any, /) -> str | None:
        """The reason against it, or nothing. For an option, it rests on public facts alone.

        It may raise the refusal instead for a name that leads nowhere, as `Game.get` does.
        """
        return None

    def run(self, table: Table[Any], /) -> None:
        """Carry out a command that has passed its check. Any refusal precedes the first event."""
        raise NotImplementedError

    def play(self, table: Table[Game]) -> None:
        """Check, and then perform. An option that was just offered needs only `perform`."""
        if reason := self.check(table.game):
            raise AgainstTheRules(reason)
        self.perform(table)

    def perform(self, table: Table[Game]) -> None:
        """Run, and then end the tags whose time is up."""
        self.run(table)
        if table.game.tags_of:
            table.game.end_tags(table)

    def as_option(self, game: Any, /) -> Command | None:
        """How the options spell this legal command, or None if they leave it out on purpose."""
        return self

    def is_secret(self, game: Any, /) -> bool:
        """Whether the command itself would give a secret away."""
        return False

    def in_secret(self) -> Command:
        """What the GM means by `secret` before it. Whoever it would bring in comes hidden."""
        hides = "hidden" in self.__struct_fields__
        return structs.replace(self, hidden=True) if hides else self

    def is_routine(self, game: Any, /) -> bool:
        """For a command that is `routine` in some of its uses only."""
        return self.routine


class TableCommand(Command, tag=table_tag):
    """A command of the GM's layer, which every system has."""


class Action(Command):
    """What a character does, for the seat that holds them or for the GM."""

    gm_only = False

    actor: Who

    def character(self, game: Game) -> Character:
        return game.get(self.actor, Character)


class Cue(NamedTuple):
    """Something that waits for the GM, with the commands that would deal with it."""

    text: str
    ready: tuple[Command, ...] = ()
    """Those that pass their check are offered."""
    forms: tuple[type[Command], ...] = ()


def actor_of(command: Command) -> str:
    """Nobody, for a command of the GM's."""
    return command.actor if isinstance(command, Action) else ""


def legal(game: Game, candidates: Iterable[Command]) -> Iterator[Command]:
    """Those that pass their check. Each is checked only when it is asked for."""
    return filterfalse(methodcaller("check", game), candidates)
