"""The hazards that give off radiation, the Geiger counter that finds them, and turning ghoul."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

from msgspec import Meta, structs

from ...commands import Action, After, Command, Label, NewName, Pick, Who
from ...encounter import carry_on
from ...events import Sum
from ...refusal import AgainstTheRules, PastLimit
from ...scenario import Entry
from ...text.names import resolve, spelled, tidy
from ..dice.wild import roll_plain
from ..events.radiation import (
    RadiationDetected,
    SourcePlaced,
    SourceRemoved,
    StormFlashed,
    TurnedGhoul,
)
from ..harm.body_points import remove_rads
from ..harm.radiation import expose
from ..state.codes import read_code
from ..state.fighter import Fighter
from ..state.hazards import Hazard, Source, hazards
from ..state.tables import Position, Positive
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import is_down

MOST_SOURCES: Final = 50


def _kinds(game: Wasteland, _: Mapping[str, Any]) -> Iterable[str]:
    return hazards()


HazardName = Annotated[str, Pick("hazard", _kinds)]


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
    metres: Annotated[float, Meta(ge=0), After("at"), Label("Distance, in metres")] = 0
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


def _flashes(table: FalloutTable, minutes: int) -> int:
    """A storm flashes every 2D+2 minutes."""
    flashes, left = 0, minutes
    while (left := left - roll_plain(table, "The storm", "minutes to a flash", 2) - 2) >= 0:
        flashes += 1
    table.emit(StormFlashed(minutes, flashes))
    return flashes


class HazardEntry(Entry):
    hazard: str
    position: Position = 0
    dice: str = ""
    radius: Positive | None = None
    name: str = ""

    def placing(self, game: Wasteland) -> SourcePlaced:
        kind = spelled(self.hazard, hazards(), "hazard")
        hazard, name = hazards()[kind], tidy(self.name or kind.capitalize())
        if hazard.every != "round":
            raise AgainstTheRules(f"{name} has no place. Type 'expose WHO to {kind}'.")
        if self.radius and hazard.falls_off:
            raise AgainstTheRules(f"A {kind} loses a die every 2 m, so its dice give its radius.")
        if name in game.sources:
            raise AgainstTheRules(f"There is already a hazard called {name}.")
        if len(game.sources) >= MOST_SOURCES:
            raise PastLimit(f"A game holds at most {MOST_SOURCES} hazards at once.")
        hazard = structs.replace(hazard, radius=self.radius or hazard.radius)
        return SourcePlaced(Source(name, hazard, _strength(hazard, self.dice), self.position))


class PlaceHazard(Command):
    """Place a hazard, unseen. It strikes those within its radius as each round ends."""

    verb = "hazard"
    routine = True

    hazard: HazardName
    position: Annotated[Position, After("at")] = 0
    dice: str = ""
    radius: Annotated[Positive | None, Label("Radius, in metres")] = None
    called: NewName = ""

    def run(self, table: FalloutTable) -> None:
        table.seal(HazardEntry(*structs.astuple(self)).placing(table.game))

    def is_secret(self, game: Wasteland) -> bool:
        return True


def _sources(game: Wasteland, _: Mapping[str, Any]) -> Iterable[str]:
    return game.sources


class ClearHazard(Command):
    """Take a placed hazard away."""

    verb = "clear"
    routine = True

    hazard: Annotated[str, Pick("placed hazard", _sources)]

    def run(self, table: FalloutTable) -> None:
        table.seal(SourceRemoved(resolve(self.hazard, table.game.sources, "placed hazard")))

    def is_secret(self, game: Wasteland) -> bool:
        return True


class Scan(Action):
    """Read a Geiger counter, which shows how far each source reaches. It is no action."""

    verb = "scan"

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        if not any(it.geiger and fighter.stock[it.name] for it in fighter.items.values()):
            return f"{self.actor} has no Geiger counter."
        return is_down(fighter)

    def run(self, table: FalloutTable) -> None:
        found = tuple((it.position, it.radius) for it in table.game.sources.values())
        table.emit(RadiationDetected(self.actor, found))


class Ghoulify(Command):
    """Let a character with Fatal radiation become a ghoul."""

    verb = "ghoulify"

    who: Who

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.who, Fighter)
        if fighter.radiation != "Fatal" or fighter.dead or fighter.immune:
            return "Only the living with Fatal radiation can become ghouls."
        return None

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.who]
        table.emit(TurnedGhoul(self.who))
        remove_rads(table, fighter, Sum(fighter.rads, (), (("all of them", fighter.rads),)))
