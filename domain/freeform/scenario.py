"""A freeform file: a system, a cast, or both."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import structs

from ..aggregates import FOES, PARTY, Character
from ..commands import Action
from ..common.saved_sheets import as_table
from ..common.trackers import Tracked, trackers
from ..kit.spawning import seats_of
from ..refusal import NotUnderstood
from ..scenario import Scenario, Step, each_entry, emitting, sealing
from ..text.decoding import at, read_entry
from ..text.names import plain, spelled, tidy
from ..values.gm_layer import Tracker
from .action_rules import ActionRule
from .cast import CREATURES, foes_arriving, player_arriving, sample_sheet
from .changes import apply_new_rules
from .persona import Persona
from .rule_checks import check_clocks, check_system, lacking_clocks
from .sheet_checks import check_cast
from .state import AnyGame, CreatureNoted, FoeEntry, PlayerEntry, SystemAdopted
from .system import System


class FreeformScenario(Scenario, frozen=True, kw_only=True):
    # Which of a foe's gauges and fields are in plain sight is for the system's `secret` to say.
    SHOWN = ("system", "enemies.gauges", "enemies.fields", "enemies.actions")
    RULE_KEYS = {"system": False}
    ON_FILE = {"enemies": {"count": 0}}

    system: System | None = None
    characters: tuple[PlayerEntry, ...] = ()
    enemies: tuple[FoeEntry, ...] = ()

    @classmethod
    def rules_in_force(cls, game: AnyGame) -> dict[str, Any]:
        return {"system": as_table(game.system)}

    @classmethod
    def trackers_needed(cls, game: AnyGame) -> list[str]:
        return [*{plain(name): name for _, name in lacking_clocks(game.system)}.values()]

    @classmethod
    def enemy_in_full(cls, game: AnyGame, entry: dict[str, Any]) -> dict[str, Any]:
        known = _known_or_new(game, read_entry(entry, FoeEntry))
        return as_table(known) | {"count": known.count}

    def arrivals(self, game: AnyGame) -> Iterator[Step]:
        if self.system:
            with at("system"):
                yield from _adopting(game, self.system)
        enemies = [_known_or_new(game, it) for it in self.enemies]
        structs.replace(self, enemies=tuple(enemies))._check(game)
        yield from each_entry("characters", self.characters, lambda it: player_arriving(game, it))
        yield from each_entry("enemies", enemies, lambda it: _noting(game, it))

    def _check(self, game: AnyGame) -> None:
        cast: list[Persona] = []
        for heading, side in (("characters", PARTY), ("enemies", FOES)):
            for n, entry in enumerate(getattr(self, heading), 1):
                with at(f"{heading}[{n}]"):
                    cast.append(sample_sheet(game, entry, side))
        # A misspelt name here would show the players what was meant to be secret.
        foes = [name for it in cast if it.side == FOES for name in it.labels.values()]
        for name in (self.system.secret or ()) if self.system and foes else ():
            if plain(name) not in game.system.read:
                with at("system.secret"):
                    spelled(name, foes, "field of a foe called")
        check_cast(game.system, cast)

    def players(self) -> Mapping[str, str]:
        return seats_of(self.characters)

    def opposes(self, arrived: list[Character]) -> bool:
        return super().opposes(arrived) or bool(self.system and self.system.won)


def _adopting(game: AnyGame, system: System) -> Iterator[Step]:
    system = _tidied(system)
    check_system(system)
    tracked = [*trackers(game, PARTY)]
    check_clocks(system, tracked)
    taken = {plain(verb) for verb, it in game.RULES.verbs.items() if issubclass(it, Action)}
    for n, rule in enumerate(system.actions, 1):
        if plain(rule.name) in (*taken, "roll"):
            raise NotUnderstood(
                f"Every game has the command {rule.name!r}. Give the action another name."
            ).at(f"actions[{n}].name")
    yield emitting(SystemAdopted(system))
    yield apply_new_rules
    for name, most in system.clocks.items():
        if plain(name) not in map(plain, tracked):
            yield emitting(Tracked(PARTY, Tracker(tidy(name), 0, most)))


def _tidied(system: System) -> System:
    """With the names of its actions and their outcomes as the game will keep them."""
    actions: list[ActionRule] = []
    for n, rule in enumerate(system.actions, 1):
        with at(f"actions[{n}]"):
            bands = tuple(structs.replace(it, name=tidy(it.name)) for it in rule.outcomes)
            actions.append(structs.replace(rule, name=tidy(rule.name), outcomes=bands))
    tidied = structs.replace(system, actions=tuple(actions))
    # The original has already read its expressions, if it has been played before.
    return system if tidied == system else tidied


def _known_or_new(game: AnyGame, entry: FoeEntry) -> FoeEntry:
    """An entry with no sheet of its own is the creature of that name, if the game has one."""
    has_a_sheet = entry.gauges or entry.fields or entry.actions is not None
    known = None if has_a_sheet else CREATURES.find(game, entry.name)
    return structs.replace(known, count=entry.count, hidden=entry.hidden) if known else entry


def _noting(game: AnyGame, entry: FoeEntry) -> Iterator[Step]:
    (name,) = CREATURES.spellings(game, [entry.name])
    yield sealing(CreatureNoted(structs.replace(entry, name=name, count=1, hidden=False)))
    if entry.count:
        yield from foes_arriving(game, entry)
