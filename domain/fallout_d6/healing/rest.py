"""Natural healing, and letting time pass between fights."""

from typing import Annotated, Final, Literal

from msgspec import Meta

from ...aggregates import PARTY
from ...commands import Command, Typed, Who
from ...refusal import PastLimit
from ...text.names import listed
from ..dice.modifiers import pool_of
from ..dice.rolls import roll_total
from ..events.healing import Slept, Treated
from ..events.time import WaitCutShort
from ..harm.radiation import exposed
from ..state.codes import Code
from ..state.effects import CALENDAR, DAY, HOUR, MINUTE
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import must_wait_for_peace
from .recovery import had_today, heal_thoroughly, healing, is_dead

NATURAL_HEALING: Final = "natural healing"
NIGHT: Final = 8 * HOUR
LONGEST_EXPOSURE: Final = 10 * MINUTE

Activity = Literal["full", "light", "strenuous"]
_REST_DICE: Final[dict[Activity, int]] = {"full": 1, "light": 0, "strenuous": -1}


def _living_party(game: Wasteland) -> list[Fighter]:
    return [it for it in game.each(Fighter) if it.side == PARTY and not it.dead]


def _wait(table: FalloutTable, seconds: int) -> None:
    """It stops if one of the party dies, which leaves the others their hour for a rescue."""
    game = table.game
    if seconds > LONGEST_EXPOSURE and (victims := exposed(game)):
        raise PastLimit(
            f"With {listed([it.name for it in victims])} in a hazard, time passes at most "
            f"{CALENDAR.words(LONGEST_EXPOSURE)} at once. Move them, or clear the hazard."
        )
    party, end = _living_party(game), game.clock + seconds
    game.pass_time(table, end, lambda: any(it.dead for it in party))
    if game.clock < end:
        table.emit(WaitCutShort(tuple(it.name for it in party if it.dead), end - game.clock))


class Wait(Command):
    """Let time pass between fights. It stops if one of the party dies, to allow a rescue."""

    verb = "wait"
    routine = True

    amount: Annotated[int, Meta(ge=1, le=10_000)]
    unit: Literal["rounds", "minutes", "hours", "days", "months"]

    def check(self, game: Wasteland) -> str | None:
        return must_wait_for_peace(game, "Passing time")

    def run(self, table: FalloutTable) -> None:
        _wait(table, self.amount * CALENDAR.units[self.unit.removesuffix("s")])


class Rest(Command):
    """Sleep for eight hours, and roll the day's natural healing, for those named or all who have
    had none. `wait` ends the day."""

    verb = "rest"
    routine = True

    sleepers: Annotated[tuple[Who, ...], Typed.BARE] = ()
    activity: Activity = "full"

    def _sleepers(self, game: Wasteland) -> list[Fighter]:
        named = [game.get(who, Fighter) for who in dict.fromkeys(self.sleepers)]
        party = [it for it in _living_party(game) if it.species != "robot"]
        return named or [it for it in party if not had_today(game, it, NATURAL_HEALING)] or party

    def check(self, game: Wasteland) -> str | None:
        if reason := must_wait_for_peace(game, "Rest"):
            return reason
        for sleeper in self._sleepers(game):
            if reason := is_dead(sleeper) or had_today(game, sleeper, NATURAL_HEALING):
                return reason
            if sleeper.species == "robot":
                return f"{sleeper.name} needs repair."
        return None

    def run(self, table: FalloutTable) -> None:
        game = table.game
        bonus = ((f"{self.activity} rest", Code(_REST_DICE[self.activity])),)
        sleepers = self._sleepers(game)
        if game.woke_at != game.clock:  # Or else these have slept through the same night.
            morning = game.clock + NIGHT
            _wait(table, NIGHT)
            if game.clock < morning:
                return
            table.emit(Slept(morning))
        for sleeper in [it for it in sleepers if not it.dead]:
            table.emit(Treated(sleeper.name, NATURAL_HEALING, game.clock // DAY))
            pool = pool_of(game, sleeper, "Endurance", "resistance", bonuses=bonus)
            total = roll_total(table, sleeper, NATURAL_HEALING, pool) if pool.dice else 0
            heal_thoroughly(table, sleeper, healing(table, sleeper, total))
