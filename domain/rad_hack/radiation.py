"""The radiation die, and the zones that call for it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from ..commands import Command, Typed, Who
from ..common.rulings import carry_on
from ..events import Change, Event
from ..refusal import AgainstTheRules
from .amounts import DAY, HOUR, MINUTE
from .effects import FAR
from .fighter import Play
from .hero import Hero
from .injury import Injured, suffer
from .learning import mutate
from .precognition import own_die
from .sheets import ZONES
from .usage import drops

if TYPE_CHECKING:
    from .game import RadHack

_PERIODS = (DAY, HOUR, MINUTE, 1)
_SICKNESS = ("glowing", "skin peel", "headache", "stings", "burns", "melting")


class ZoneEntered(Event):
    who: str
    level: int

    def apply(self, game: RadHack) -> None:
        game.note_lasting(self.who)
        game.named[self.who].zone = self.level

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


def next_check(game: RadHack, hero: Hero) -> int | None:
    """Some creatures make a zone stronger."""
    near = game.around(hero.encounter, hero.place, FAR)
    level = hero.zone + sum(it.condition.radiates for other in near for it in other.statuses)
    if not level or not affected(hero):
        return None
    period = _PERIODS[min(level, len(_PERIODS)) - 1]
    return game.clock if hero.exposed is None else hero.exposed + period


def expose(table: Play, hero: Hero) -> None:
    if not affected(hero):
        return
    table.emit(Exposed(hero.name, table.game.clock))
    die = hero.radiation_die()
    screened = any("radiation" in it.advantage for it in hero.conditions())
    if not drops(table, hero, "radiation", die, advantage=screened or hero.kind == "Mutant"):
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
        hero.take_damage(table, table.die(hero.name, "radiation damage", sides), ("pierce",))
    if face == 6:
        hero.die(table)


class Irradiate(Command):
    """Have a character check their radiation die, once."""

    verb = "irradiate"

    who: Who

    def run(self, table: Play) -> None:
        hero = table.game.get(self.who, Hero)
        if not affected(hero):
            raise AgainstTheRules(f"Radiation does nothing to {self.who}.")
        expose(table, hero)
        carry_on(table)


class Zone(Command):
    """Those named, or the whole party, enter a radiation zone. `none` leaves it."""

    verb = "zone"

    level: Literal["none", "low", "moderate", "high", "extreme"]
    who: Annotated[tuple[Who, ...], Typed.BARE] = ()

    def run(self, table: Play) -> None:
        level = 0 if self.level == "none" else ZONES.index(self.level)
        for hero in table.game.heroes(self.who):
            was = hero.zone
            table.emit(ZoneEntered(hero.name, level))
            if level > was:
                expose(table, hero)
        carry_on(table)
