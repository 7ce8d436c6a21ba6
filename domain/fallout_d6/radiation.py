"""Radiation: protection against it, the hazards that give it off, and turning ghoul."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from msgspec import Meta, structs

from ..commands import After, Command, NewName, Pick, Who
from ..common.rulings import carry_on
from ..events import Change, Event, Fact
from ..refusal import AgainstTheRules, PastLimit
from ..scenario import Entry
from ..text.names import counted, resolve, spelled, tidy
from .codes import read_code
from .condition import note, remove_rads, take_rads
from .fighter import Fighter
from .rolls import resist
from .tables import Position, Positive, read_table
from .turns import Deed, actor_of
from .wild import roll_plain, roll_wild

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

MOST_SOURCES: Final = 50


class Hazard(Entry):
    dice: int
    every: Literal["serving", "round", "flash"] = "round"
    radius: int | None = None
    falls_off: bool = False

    def dice_at(self, metres: float, dice: int) -> int:
        if self.falls_off:
            return max(0, dice - int(metres // 2))
        return dice if self.radius is None or metres < self.radius else 0


@cache
def hazards() -> dict[str, Hazard]:
    return read_table("hazards", dict[str, Hazard])


def _kinds(game: Fallout, _: Mapping[str, Any]) -> Iterable[str]:
    return hazards()


HazardName = Annotated[str, Pick("hazard", _kinds)]


class Source(Fact):
    """A hazard with a place, which strikes those near it every round."""

    name: str
    hazard: Hazard
    dice: int
    position: int

    @property
    def radius(self) -> int | None:
        return 2 * self.dice if self.hazard.falls_off else self.hazard.radius

    def dice_for(self, fighter: Fighter) -> int:
        if fighter.immune or fighter.dead:
            return 0
        return self.hazard.dice_at(abs(fighter.position - self.position), self.dice)


class Exposed(Event):
    who: str
    source: str
    total: int

    def tell(self) -> str:
        return f"{self.who} is exposed to {self.total} radiation ({self.source})."


class RadsBlocked(Event):
    who: str
    rads: int
    armour: int
    rad_x: int

    def tell(self) -> str:
        rad_x = f" and {self.rad_x} from Rad-X" if self.rad_x else ""
        return f"{self.who} meets {counted(self.rads, 'Rad')} with {self.armour} protection{rad_x}."


def irradiate(table: FalloutTable, fighter: Fighter, rads: int) -> None:
    """Rads that are past the Endurance roll, but not yet past protection."""
    if fighter.immune or rads < 1:
        return
    armour, dose = fighter.armour.radiation, fighter.effects.get("Rad-X")
    rad_x = roll_plain(table, fighter.name, "Rad-X", dose.amount, fighter.sealed) if dose else 0
    if armour or rad_x:
        note(table, fighter, RadsBlocked(fighter.name, rads, armour, rad_x))
    take_rads(table, fighter, rads - armour - rad_x)


def expose(table: FalloutTable, fighter: Fighter, dice: int, source: str = "") -> None:
    """A source that is not named is one of the GM's secrets, and so are its dice."""
    total = roll_wild(table, fighter.name, "radiation", dice, not source)
    table.emit(Exposed(fighter.name, source or "from nearby", total))
    irradiate(table, fighter, total - max(0, resist(table, fighter)))


def expose_to_sources(table: FalloutTable, fighters: Iterable[Fighter]) -> None:
    sources = table.game.sources.values()
    for fighter in fighters:
        for source in sources:
            if dice := source.dice_for(fighter):
                expose(table, fighter, dice)


def _strength(hazard: Hazard, dice: str) -> int:
    code = read_code(dice, "dice") if dice else None
    if code and (code.pips or not code.dice):
        raise AgainstTheRules("A hazard deals whole dice, such as 2D.")
    return code.dice if code else hazard.dice


class Expose(Command):
    """Expose characters to a hazard for so many servings or rounds, or minutes of a storm."""

    verb = "expose"
    aliases = ("irradiate",)

    victims: tuple[Who, ...]
    hazard: Annotated[HazardName, After("to")]
    metres: Annotated[float, Meta(ge=0), After("at")] = 0
    dice: str = ""
    times: Annotated[Annotated[int, Meta(ge=1, le=120)] | None, After("for")] = None

    def run(self, table: FalloutTable) -> None:
        name = resolve(self.hazard, hazards(), "hazard")
        hazard = hazards()[name]
        victims = [table.game.get(who, Fighter) for who in dict.fromkeys(self.victims)]
        dice = hazard.dice_at(self.metres, _strength(hazard, self.dice))
        if not dice:
            raise AgainstTheRules(f"At {self.metres:g} m the {name} does no harm.")
        if not (victims := [it for it in victims if not (it.immune or it.dead)]):
            raise AgainstTheRules("Radiation does nothing to ghouls, robots or the dead.")
        times = self.times or 1
        if self.times and hazard.every == "flash":
            times = _flashes(table, self.times)
        for _ in range(times):
            for victim in victims:
                expose(table, victim, dice, name)
        carry_on(table)


class StormFlashed(Event):
    minutes: int
    flashes: int

    def tell(self) -> str:
        flashes = counted(self.flashes, "flash", "flashes") if self.flashes else "no flash"
        return f"The storm brings {flashes} in {counted(self.minutes, 'minute')}."


def _flashes(table: FalloutTable, minutes: int) -> int:
    """A storm flashes every 2D+2 minutes."""
    flashes, left = 0, minutes
    while (left := left - roll_plain(table, "The storm", "minutes to a flash", 2) - 2) >= 0:
        flashes += 1
    table.emit(StormFlashed(minutes, flashes))
    return flashes


def _reach(position: int, radius: int | None) -> str:
    return f"within {radius} m of the {position} m mark" if radius else "everywhere"


class SourcePlaced(Event):
    source: Source

    def apply(self, game: Fallout) -> None:
        game.sources[self.source.name] = self.source

    def tell(self) -> str:
        source = self.source
        where = _reach(source.position, source.radius)
        return f"The GM places a hazard: {source.name}, with {source.dice}D of radiation {where}."


class SourceRemoved(Event):
    name: str

    def apply(self, game: Fallout) -> None:
        del game.sources[self.name]

    def tell(self) -> str:
        return f"The GM clears a hazard: {self.name}."


def place_source(
    table: FalloutTable, kind: str, position: int, dice: str, radius: int | None, name: str
) -> None:
    kind = spelled(kind, hazards(), "hazard")
    hazard, name, sources = hazards()[kind], tidy(name or kind.capitalize()), table.game.sources
    if hazard.every != "round":
        raise AgainstTheRules(f"{name} has no place. Type 'expose WHO to {kind}'.")
    if radius and hazard.falls_off:
        raise AgainstTheRules(f"A {kind} loses a die every 2 m, so its dice give its radius.")
    if radius:
        hazard = structs.replace(hazard, radius=radius)
    if name in sources:
        raise AgainstTheRules(f"There is already a hazard called {name}.")
    if len(sources) >= MOST_SOURCES:
        raise PastLimit(f"A game holds at most {MOST_SOURCES} hazards at once.")
    table.seal(SourcePlaced(Source(name, hazard, _strength(hazard, dice), position)))


class PlaceHazard(Command):
    """Place a hazard, unseen. It strikes those within its radius as each round ends."""

    verb = "hazard"

    hazard: HazardName
    position: Annotated[Position, After("at")] = 0
    dice: str = ""
    radius: Positive | None = None
    called: NewName = ""

    def run(self, table: FalloutTable) -> None:
        place_source(table, self.hazard, self.position, self.dice, self.radius, self.called)

    def is_secret(self, game: Fallout) -> bool:
        return True


def _sources(game: Fallout, _: Mapping[str, Any]) -> Iterable[str]:
    return game.sources


class ClearHazard(Command):
    """Take a placed hazard away."""

    verb = "clear"

    hazard: Annotated[str, Pick("placed hazard", _sources)]

    def run(self, table: FalloutTable) -> None:
        table.seal(SourceRemoved(resolve(self.hazard, table.game.sources, "placed hazard")))

    def is_secret(self, game: Fallout) -> bool:
        return True


class RadiationDetected(Event):
    who: str
    sources: tuple[tuple[int, int | None], ...]
    """The position and radius of each; one with no radius fills the area."""

    def tell(self) -> str:
        found = [_reach(position, radius) for position, radius in self.sources]
        reading = f"shows radiation {' and '.join(found)}" if found else "is quiet"
        return f"{self.who}'s Geiger counter {reading}."


class Scan(Deed):
    """Read a Geiger counter, which shows how far each source reaches. It is no action."""

    verb = "scan"

    def prepare(self, game: Fallout) -> None:
        if not any(item.geiger for item in actor_of(game, self).items.values()):
            raise AgainstTheRules(f"{self.actor} has no Geiger counter.")

    def run(self, table: FalloutTable) -> None:
        self.prepare(table.game)
        found = tuple((it.position, it.radius) for it in table.game.sources.values())
        table.emit(RadiationDetected(self.actor, found))


class TurnedGhoul(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.species = "ghoul"

    def tell(self) -> str:
        return f"{self.who} takes the Ghoulish perk and becomes a ghoul."


class Ghoulify(Command):
    """Let a character with Fatal radiation become a ghoul."""

    verb = "ghoulify"

    who: Who

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.get(self.who, Fighter)
        if fighter.radiation != "Fatal" or fighter.dead or fighter.immune:
            raise AgainstTheRules("Only the living with Fatal radiation can become ghouls.")
        table.emit(TurnedGhoul(self.who))
        remove_rads(table, fighter, fighter.rads)
