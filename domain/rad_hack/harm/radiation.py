"""The radiation die, and the zones that call for it."""

from typing import Annotated, Literal

from ...commands import Command, Typed, Who
from ...encounter import carry_on
from ...events import Change, Event
from ..book.amounts import DAY, HOUR, MINUTE
from ..book.effects import FAR
from ..characters.learning import mutate
from ..core.precognition import own_die
from ..core.ranges import around
from ..core.throws import one_die
from ..gear.usage import drops
from ..state.backdrop import noted
from ..state.hero import Hero, heroes
from ..state.wasteland import Play, Wasteland
from .damage import hurt
from .falling import die
from .injury import Injured, suffer

ZONES = ("no", "low", "moderate", "high", "extreme")
_PERIODS = (DAY, HOUR, MINUTE, 1)
_SICKNESS = ("glowing", "skin peel", "headache", "stings", "burns", "melting")


class ZoneEntered(Event):
    who: str
    level: int

    def apply(self, game: Wasteland) -> None:
        game.irradiated = noted(game.irradiated, self.who, self.level > 0)
        game.the(self.who, Hero).zone = self.level

    def tell(self) -> str:
        if not self.level:
            return f"{self.who} is clear of the radiation."
        return f"{self.who} enters a zone of {ZONES[self.level]} radiation."


class Exposed(Change):
    at: int

    def apply(self, hero: Hero) -> None:
        hero.exposed = self.at


def affected(hero: Hero) -> bool:
    return bool(hero.calling.radiation_die) and not hero.dead and not hero.immune("radiation")


def next_check(game: Wasteland, hero: Hero) -> int | None:
    """Some creatures make a zone stronger."""
    near = around(game, hero.encounter, hero.place, FAR)
    level = hero.zone + sum(it.totals.radiates for it in near)
    if not level or not affected(hero):
        return None
    period = _PERIODS[min(level, len(_PERIODS)) - 1]
    return game.clock if hero.exposed is None else hero.exposed + period


def expose(table: Play, hero: Hero) -> None:
    if not affected(hero):
        return
    table.emit(Exposed(hero.name, table.game.clock))
    die = hero.radiation_die()
    helps = [it.name for it in hero.statuses if "radiation" in it.condition.advantage]
    if hero.kind == "Mutant":
        helps.append("Used to the Glow")
    if not drops(table, hero, "radiation", die, " and ".join(helps)):
        return
    if die > 4 or table.game.house.radiation_stacks_at_d4:
        hero.take_rads(table, hero.rads + 1)
    if die == 4:
        _sicken(table, hero)


def _sicken(table: Play, hero: Hero) -> None:
    face = own_die(table, hero, "radiation sickness", 6, min, (5, 6))
    table.emit(Injured(hero.name, _SICKNESS[face - 1]))
    if face == 1 and table.die(hero.name, "glowing", 6) == 1:
        mutate(table, hero)
    if face in (2, 3):
        suffer(table, hero, _SICKNESS[face - 1])
    if sides := {3: 6, 4: 8, 5: 12}.get(face):
        burn = one_die(table.die(hero.name, "radiation damage", sides))
        hurt(table, "", "radiation", hero, burn, ("pierce",))
    if face == 6:
        die(table, hero)


class Irradiate(Command):
    """Have a character check their radiation die, once."""

    verb = "irradiate"

    who: Who

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.who, Hero)
        return None if affected(hero) else f"Radiation does nothing to {self.who}."

    def run(self, table: Play) -> None:
        expose(table, table.game.the(self.who, Hero))
        carry_on(table)


class Zone(Command):
    """Those named, or the whole party, enter a radiation zone. `none` leaves it."""

    verb = "zone"
    routine = True

    level: Literal["none", "low", "moderate", "high", "extreme"]
    who: Annotated[tuple[Who, ...], Typed.BARE] = ()

    def run(self, table: Play) -> None:
        level = 0 if self.level == "none" else ZONES.index(self.level)
        for hero in heroes(table.game, self.who):
            was = hero.zone
            table.emit(ZoneEntered(hero.name, level))
            if level > was:
                expose(table, hero)
        carry_on(table)
