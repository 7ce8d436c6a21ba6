"""The contract between radlog and a game system."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, Union, cast

import msgspec

from . import aggregates, decisions, dice, encounter
from . import game as game_module
from .aggregates import Aggregate, Character, Vehicle
from .commands import Action, Command, actor_of
from .encounter import Encounter
from .events import Event
from .game import Game
from .refusal import NotUnderstood
from .table import Chooser, first
from .text.syntax import summary, usage
from .values import gm_layer

if TYPE_CHECKING:
    from .notation import Rollable

T = TypeVar("T")

Upcast = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes any stored event, as JSON data, and returns it in its next shape."""
Tactics = Callable[[Any, str], Iterable[Command]]
"""What a sensible player of this character would like to do, best first, be it legal or not."""


def union(kinds: Iterable[type]) -> Any:
    return cast(Any, Union)[tuple(kinds)]


def modules_of(package: str, but: Container[str] = ()) -> list[ModuleType]:
    """Every module of a system's package, so that none of its events can be left off a list."""
    modules: list[ModuleType] = []
    for it in iter_modules(import_module(package).__path__):
        if it.name not in but:
            modules.append(module := import_module(f".{it.name}", package))
            modules += modules_of(module.__name__, but) if it.ispkg else ()
    return modules


def _in_every_game() -> list[ModuleType]:
    kernel = [aggregates, decisions, dice, encounter, game_module, gm_layer]
    return kernel + modules_of(f"{__package__}.common")


def plain_dice(text: str, house: object = None) -> Rollable:
    """Ordinary notation, where `vs N` is met by N or more."""
    from .notation import read_dice

    return read_dice(text)


def _no_gloss(game: Game, option: Command) -> str:
    return ""


class Tour(NamedTuple):
    """A system's stop in `radlog demo`: a built-in scenario, and the events worth watching for."""

    scenario: str
    pitch: str
    events: tuple[str, ...]


class Reminder(NamedTuple):
    """A command that the rules want from the GM every so many minutes of real play."""

    minutes: int
    verb: str
    text: str


class Ruleset:
    """A game system. Register one under the entry point group `radlog.rulesets`.

    `modules` declare its commands and events. Raise `version` whenever the same command and
    dice could give other events. `scenarios` is a folder of TOML files. `dice` reads typed dice,
    given the house rules. `greedy` plays as a sensible player would, on public facts alone.
    With `tactics`, it is left only the decisions, and the turns in which no wish is legal.
    Add to `upcasts` whenever a released event changes its name or its fields.
    For language models, `primer` gives the rules in brief, and `gloss` says in a few words what
    an option does and costs. Both are given the game as one seat sees it.
    `suite` is the scenario file on which `radlog score` tries agents in this system.
    """

    def __init__(
        self,
        id: str,
        title: str,
        game: type[Game],
        modules: Iterable[ModuleType],
        *,
        version: int = 1,
        scenarios: Path | None = None,
        dice: Callable[[str, Any], Rollable] = plain_dice,
        greedy: Chooser = first,
        tactics: Tactics | None = None,
        upcasts: Sequence[Upcast] = (),
        tour: Tour | None = None,
        reminder: Reminder | None = None,
        primer: str | Callable[[Any], str] = "",
        gloss: Callable[[Any, Command], str] = _no_gloss,
        suite: Path | None = None,
    ) -> None:
        self.id = id
        self.title = title
        self.game = game
        game.RULES = self
        self.version = version
        self.scenarios = scenarios
        self.dice = dice
        self._greedy = greedy
        self._tactics = tactics
        self.upcasts = upcasts
        self.tour = tour
        self.reminder = reminder
        self._primer = primer
        self.gloss = gloss
        self.suite = suite
        self._modules = (*_in_every_game(), *modules)

    def primer(self, game: Game) -> str:
        """The rules in brief. A system that has none is told by the help of its own actions."""
        if self._primer:
            return self._primer if isinstance(self._primer, str) else self._primer(game)
        shared = {it.__name__ for it in _in_every_game()}
        own = [it for it in self._declared(Action) if it.verb and it.__module__ not in shared]
        return "\n".join(f"{usage(it)}: {summary(it)}" for it in own)

    def greedy(self, game: Game, options: Iterable[Command]) -> Command:
        """The option that a sensible player would take, among any that are offered."""
        if self._tactics and not game.decision:
            options = list(options)
            for wish in self._tactics(game, actor_of(options[0])):
                if wish in options:
                    return wish
        return self._greedy(game, options)

    def best(self, game: Game, encounter: Encounter) -> Command:
        """What `greedy` takes among all of an encounter's options, found without listing them."""
        if self._tactics and (who := encounter.first_up()):
            for wish in self._tactics(game, who):
                if not wish.check(game):
                    return wish
        return self._greedy(game, encounter.options(game))

    @cached_property
    def events(self) -> list[type[Event]]:
        return self._declared(Event)

    @cached_property
    def own_events(self) -> list[type[Event]]:
        """Those that not every game has."""
        shared = {it.__name__ for it in _in_every_game()}
        return [it for it in self.events if it.__module__ not in shared]

    @cached_property
    def commands(self) -> list[type[Command]]:
        return self._declared(Command)

    @cached_property
    def aggregates(self) -> dict[str, type[Aggregate]]:
        """The classes of its characters and vehicles, by name."""
        found = [it for module in self._modules for it in vars(module).values()]
        kinds = [it for it in found if isinstance(it, type)]
        return {it.__name__: it for it in kinds if issubclass(it, Character | Vehicle)}

    @cached_property
    def verbs(self) -> dict[str, type[Command]]:
        """A system's own command takes the place of a common one with the same verb."""
        return {verb: it for it in self.commands for verb in (it.verb, *it.aliases) if verb}

    @cached_property
    def _command_decoder(self) -> msgspec.json.Decoder[Command]:
        return msgspec.json.Decoder(union(self.commands))

    def decode_command(self, json: bytes | msgspec.Raw) -> Command:
        try:
            return self._command_decoder.decode(json)
        except msgspec.MsgspecError as error:
            raise NotUnderstood(f"That is no command of {self.id}: {error}.") from None

    def _declared(self, base: type[T]) -> list[type[T]]:
        return [
            it
            for module in self._modules
            for it in vars(module).values()
            if isinstance(it, type) and issubclass(it, base) and it.__module__ == module.__name__
        ]

    def __repr__(self) -> str:
        return f"Ruleset({self.id!r})"
