"""Time passes: effects run out, stings hurt again, and what overheats explodes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Final, Literal

from msgspec import Meta

from ..commands import Command
from ..encounter import Recovered
from ..events import Event
from ..refusal import AgainstTheRules, PastLimit
from ..text.names import listed
from .condition import DamageTaken, note, settle
from .effects import MINUTE, ROUND, UNITS, Effect, EffectEnded, duration
from .fighter import Fighter
from .gear import Armour
from .inventory import ArmourChanged, ItemLost
from .radiation import expose_to_sources
from .vehicles import Car
from .wild import roll_wild
from .wounds import Blow, strike

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable

Scene = Sequence[Fighter | Car]
"""Those for whom the time passes, and whom a blast can reach."""

BLAST_DICE: Final = 6
BLAST_RADIATION: Final = 10
BLAST_ZONES: Final = ((3, 1), (8, 2), (16, 4))
"""Out to so many metres, the damage is divided by so much."""
LONGEST_EXPOSURE: Final = 10 * MINUTE


class TimePassed(Event):
    seconds: int

    def apply(self, game: Fallout) -> None:
        game.clock += self.seconds

    def tell(self) -> str:
        return f"Time passes: {duration(self.seconds)}."


class Exploded(Event):
    who: str
    damage: int

    def apply(self, game: Fallout) -> None:
        if isinstance(car := game.named[self.who], Car):
            car.exploded = True

    def tell(self) -> str:
        return f"{self.who} goes up in a nuclear blast of {self.damage} damage."


def run_out(table: FalloutTable, scene: Scene, now: int) -> None:
    for it in scene:
        if it.effects:
            for effect, span in it.effects.copy().items():
                if span.end <= now and it.effects.get(effect) is span:
                    table.emit(EffectEnded(it.name, effect))
                    _follow(table, scene, it, effect, span.amount)


def _follow(
    table: FalloutTable, scene: Scene, it: Fighter | Car, effect: Effect, amount: int
) -> None:
    if effect == "overheating" or isinstance(it, Car):
        _explode(table, scene, it)
    elif effect == "unconscious":
        table.emit(Recovered(it.name))
    elif effect in ("stung", "burning"):
        strike(table, it, Blow(amount, "physical" if effect == "stung" else "energy"))
    elif effect == "dying":
        note(table, it, DamageTaken(it.name, it.bp, 0))
        settle(table, it)
    elif effect in ("stunned", "on the defensive") and not it.injury:
        settle(table, it)


def _explode(table: FalloutTable, scene: Scene, source: Fighter | Car) -> None:
    damage = roll_wild(table, source.name, "blast", BLAST_DICE)
    table.emit(Exploded(source.name, damage))
    if isinstance(source, Fighter):
        for suit in [it.name for it in source.items.values() if it.fusion_core]:
            table.emit(ItemLost(source.name, suit, destroyed=True))
        left = source.armour.layered(source.plates, -1)
        note(table, source, ArmourChanged(source.name, left, Armour()))
    for victim in scene:
        metres = abs(victim.position - source.position)
        if share := next((share for reach, share in BLAST_ZONES if metres <= reach), 0):
            blow = Blow(damage // share, "physical", BLAST_RADIATION)
            if isinstance(victim, Fighter):
                if not victim.dead:
                    strike(table, victim, blow)
            elif victim.health:
                victim.strike(table, blow)


def _exposed(game: Fallout) -> list[Fighter]:
    sources = game.sources.values()
    return [it for it in game.each(Fighter) if any(source.dice_for(it) for source in sources)]


def require_peace(game: Fallout, what: str) -> None:
    if game.active:
        raise AgainstTheRules(f"{what} must wait until {listed(game.active)} is over.")


def pass_time(table: FalloutTable, seconds: int, watched: Sequence[Fighter] = ()) -> None:
    """From each moment at which something happens to the next, or until one `watched` dies."""
    game = table.game
    end, scene = game.clock + seconds, (*game.each(Fighter), *game.each(Car))
    while game.clock < end and not any(it.dead for it in watched):
        exposed = _exposed(game)
        due = [span.end for it in scene for span in it.effects.values()]
        step = ROUND if exposed else max(ROUND, min([end, *due]) - game.clock)
        table.emit(TimePassed(step))
        expose_to_sources(table, exposed)
        run_out(table, scene, game.clock)


class WaitCutShort(Event):
    dead: tuple[str, ...]
    seconds: int
    """What was still to come."""

    def tell(self) -> str:
        left = duration(self.seconds)
        return f"The wait stops at the death of {listed(self.dead)}, with {left} to go."


class Wait(Command):
    """Let time pass between fights. It stops if one of the party dies, to allow a rescue."""

    verb = "wait"

    amount: Annotated[int, Meta(ge=1, le=10_000)]
    unit: Literal["rounds", "minutes", "hours", "days", "months"]

    def run(self, table: FalloutTable) -> None:
        game = table.game
        require_peace(game, "Passing time")
        seconds = self.amount * UNITS[self.unit]
        if seconds > LONGEST_EXPOSURE and (exposed := _exposed(game)):
            raise PastLimit(
                f"With {listed([it.name for it in exposed])} in a hazard, wait at most "
                f"{duration(LONGEST_EXPOSURE)} at a time, or move them, or clear the hazard."
            )
        party = [it for it in game.each(Fighter) if not (it.sealed or it.dead)]
        end = game.clock + seconds
        pass_time(table, seconds, party)
        if game.clock < end:
            table.emit(WaitCutShort(tuple(it.name for it in party if it.dead), end - game.clock))
