"""Hazards, Rads and Radiation Levels."""

from ...events import Beat, Change, Event, Sum
from ...text.names import counted
from ..state.fighter import Fighter
from ..state.hazards import Source
from ..state.levels import Radiation
from ..state.wasteland import Wasteland


class Exposed(Event):
    who: str
    source: str
    total: int

    def tell(self) -> str:
        return f"{self.who} is exposed to {self.total} radiation ({self.source})."


class Dosed(Event):
    """The Rads that get past the Endurance roll."""

    who: str
    working: Sum

    def tell(self) -> str:
        return f"{self.who}'s dose of radiation is {self.working}."

    def sum_shown(self) -> Sum | None:
        return self.working


class RadsBlocked(Event):
    who: str
    rads: int
    armour: int
    rad_x: int

    def tell(self) -> str:
        rad_x = f" and {self.rad_x} from Rad-X" if self.rad_x else ""
        return f"{self.who} meets {counted(self.rads, 'Rad')} with {self.armour} protection{rad_x}."


class RadsTaken(Change):
    amount: int
    rads: int
    """In all."""
    bp: int

    def apply(self, fighter: Fighter) -> None:
        fighter.rads, fighter.bp = self.rads, self.bp

    def tell(self) -> str:
        taken = counted(self.amount, "Rad")
        return f"{self.who} takes {taken}, {self.rads} in all, and has {self.bp} BP."


class RadsRemoved(Change):
    amount: int
    rads: int
    working: Sum | None = None

    def apply(self, fighter: Fighter) -> None:
        fighter.rads = self.rads

    def tell(self) -> str:
        if self.working:
            return f"{self.who}'s Rads fall by {self.working}, to {self.rads}."
        return f"{self.who} loses {counted(self.amount, 'Rad')} and has {self.rads} left."

    def sum_shown(self) -> Sum | None:
        return self.working


class RadiationLevelChanged(Change):
    level: Radiation
    percent: int | None = None
    """The Rads as a share of the Body Points, unless those are sealed."""

    def apply(self, fighter: Fighter) -> None:
        fighter.radiation = self.level
        fighter.sum_up_condition()

    def tell(self) -> str:
        if self.level == "None":
            return f"{self.who} is free of radiation."
        share = f", with Rads at {self.percent}% of the Body Points" if self.percent else ""
        return f"{self.who}'s Radiation Level is {self.level}{share}."


class TurnedGhoul(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.species = "ghoul"

    def tell(self) -> str:
        return f"{self.who} takes the Ghoulish perk and becomes a ghoul."

    def deed(self) -> str:
        return "becomes a ghoul"

    def story_beat(self) -> Beat | None:
        return "twist"


class StormFlashed(Event):
    minutes: int
    flashes: int

    def tell(self) -> str:
        flashes = counted(self.flashes, "flash", "flashes") if self.flashes else "no flash"
        return f"The storm brings {flashes} in {counted(self.minutes, 'minute')}."


def _reach(position: int, radius: int | None) -> str:
    return f"within {radius} m of the {position} m mark" if radius else "everywhere"


class SourcePlaced(Event):
    source: Source

    def apply(self, game: Wasteland) -> None:
        game.sources[self.source.name] = self.source

    def tell(self) -> str:
        source = self.source
        where = _reach(source.position, source.radius)
        return f"The GM places a hazard: {source.name}, with {source.dice}D of radiation {where}."


class SourceRemoved(Event):
    name: str

    def apply(self, game: Wasteland) -> None:
        del game.sources[self.name]

    def tell(self) -> str:
        return f"The GM clears a hazard: {self.name}."


class RadiationDetected(Event):
    who: str
    sources: tuple[tuple[int, int | None], ...]
    """The position and radius of each; one with no radius fills the area."""

    def tell(self) -> str:
        found = [_reach(position, radius) for position, radius in self.sources]
        reading = f"shows radiation {' and '.join(found)}" if found else "is quiet"
        return f"{self.who}'s Geiger counter {reading}."
