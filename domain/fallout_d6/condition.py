"""Body Points and Rads going down and up, and the levels that follow from them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..encounter import Died, Downed, Recovered
from ..events import Change, Event
from ..text.names import counted
from .effects import MINUTE, MONTH, EffectBegan, EffectEnded
from .fighter import Fighter
from .levels import RANK, WOUNDS, Radiation, Wound, band, lowered_maximum, radiation_level
from .wild import roll_plain

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable


class DamageTaken(Change):
    amount: int
    bp: int
    """What is left."""
    location: str = ""
    """Where it was aimed."""

    def apply(self, fighter: Fighter) -> None:
        fighter.injury += fighter.bp - self.bp
        fighter.bp = self.bp
        if location := self.location:
            fighter.aimed_damage[location] = fighter.aimed_damage.get(location, 0) + self.amount

    def tell(self) -> str:
        where = f" to the {self.location}" if self.location else ""
        return f"{self.who} takes {self.amount} damage{where} and has {self.bp} BP."


class Healed(Change):
    amount: int
    bp: int
    injury: int

    def apply(self, fighter: Fighter) -> None:
        fighter.bp, fighter.injury = self.bp, self.injury

    def tell(self) -> str:
        return f"{self.who} gets {counted(self.amount, 'point')} of healing and has {self.bp} BP."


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

    def apply(self, fighter: Fighter) -> None:
        fighter.rads = self.rads

    def tell(self) -> str:
        return f"{self.who} loses {counted(self.amount, 'Rad')} and has {self.rads} left."


class WoundLevelChanged(Change):
    level: Wound
    eased: bool = False

    def apply(self, fighter: Fighter) -> None:
        fighter.wound = self.level

    def tell(self) -> str:
        if self.eased and self.level != "Unhurt":
            return f"{self.who}'s Wound Level eases to {self.level}."
        return f"{self.who} is {self.level}."


class RadiationLevelChanged(Change):
    level: Radiation

    def apply(self, fighter: Fighter) -> None:
        fighter.radiation = self.level

    def tell(self) -> str:
        if self.level == "None":
            return f"{self.who} is free of radiation."
        return f"{self.who}'s Radiation Level is {self.level}."


class KnockedOut(Downed):
    def tell(self) -> str:
        return f"{self.who} collapses."


class Killed(Died):
    at: int
    """On the game's clock, from which the hour for a rescue runs."""

    def apply(self, game: Fallout) -> None:  # pyright: ignore[reportIncompatibleMethodOverride]
        super().apply(game)
        fighter: Fighter = game.named[self.who]
        fighter.wound, fighter.died_at, fighter.rescuers = "Dead", self.at, ()
        # A fusion core goes on overheating.
        fighter.effects = {it: span for it, span in fighter.effects.items() if it == "overheating"}


def note(table: FalloutTable, fighter: Fighter, event: Event) -> None:
    """Emit an event that holds the fighter's numbers."""
    (table.seal if fighter.sealed else table.emit)(event)


def knock_out(table: FalloutTable, fighter: Fighter) -> None:
    if not fighter.down:
        table.emit(KnockedOut(fighter.name))
    now = fighter.now(table.game)
    minutes = roll_plain(table, fighter.name, "minutes unconscious", 10)
    table.emit(EffectBegan(fighter.name, "unconscious", now, now + minutes * MINUTE))


def heal(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    bp, injury = min(fighter.bp + amount, fighter.cap), max(0, fighter.injury - amount)
    note(table, fighter, Healed(fighter.name, amount, bp, injury))
    settle(table, fighter)


def take_rads(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    if amount > 0:
        rads = fighter.rads + amount
        bp = min(fighter.bp, lowered_maximum(rads, fighter.max_bp))
        note(table, fighter, RadsTaken(fighter.name, amount, rads, bp))
        _settle_radiation(table, fighter)


def remove_rads(table: FalloutTable, fighter: Fighter, amount: int) -> None:
    amount = min(amount, fighter.rads)
    note(table, fighter, RadsRemoved(fighter.name, amount, fighter.rads - amount))
    _settle_radiation(table, fighter)


def settle(table: FalloutTable, fighter: Fighter) -> None:
    """Bring the levels into line with the numbers. Only a hit stuns or cripples."""
    if not fighter.bp:
        if not fighter.dead:
            table.emit(Killed(fighter.name, fighter.now(table.game)))
        return
    if fighter.dead:
        table.emit(Recovered(fighter.name))
    reeling = "stunned" in fighter.effects or "on the defensive" in fighter.effects
    level = WOUNDS[band(fighter.injury, fighter.max_bp) if fighter.injury or reeling else 0]
    if level != fighter.wound:
        table.emit(WoundLevelChanged(fighter.name, level, RANK[level] < RANK[fighter.wound]))
    if fighter.rads or fighter.radiation != "None":
        _settle_radiation(table, fighter)


def _settle_radiation(table: FalloutTable, fighter: Fighter) -> None:
    level = radiation_level(fighter.rads, fighter.max_bp)
    if level != fighter.radiation:
        table.emit(RadiationLevelChanged(fighter.name, level))
    dying = "dying" in fighter.effects
    if level == "Fatal" and not dying:
        now, months = fighter.now(table.game), table.die(fighter.name, "months to live", 6)
        table.emit(EffectBegan(fighter.name, "dying", now, now + months * MONTH))
    elif dying and level != "Fatal":
        table.emit(EffectEnded(fighter.name, "dying"))
