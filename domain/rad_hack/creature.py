"""An enemy. Players add its HD to their rolls, so that is public; its HP and AP are not."""

from typing import Any

from ..aggregates import FOES, Arrival
from ..encounter import Downed, Recovered
from ..events import Change
from ..sheet import Gauge, Row, Section, Sheet
from ..table import Table
from .fighter import Count, Fighter, Positive

_DAMAGE = {
    1: (4,),
    2: (6,),
    3: (4, 4),
    4: (10,),
    5: (12,),
    6: (6, 8),
    7: (8, 8),
    8: (6, 6, 6),
    9: (10, 10),
    10: (10, 12),
}
MOST_AP = 10


def damage_dice(hd: int) -> tuple[int, ...]:
    return _DAMAGE.get(hd) or (12, *damage_dice(hd - 6))


class Creature(Fighter, kw_only=True):
    FIELDS = {"hp": Count, "max_hp": Positive, "ap": Count}
    SECRETS = frozenset({"hp", "max_hp", "ap"})

    hd: int
    ranged: bool = False

    def take_damage(self, table: Table[Any], amount: int, pierce: bool = False) -> None:
        table.seal(self.wound(amount, pierce))
        if not self.hp:
            self.settle(table)

    def settle(self, table: Table[Any]) -> None:
        if self.down != (not self.hp):
            table.emit(Recovered(self.name) if self.hp else Downed(self.name))

    def sheet(self, game: Any) -> Sheet:
        known = bool(self.max_hp)
        gauges = (Gauge("HP", self.hp, self.max_hp, "hp"),) * known
        numbers = (Section("Numbers", (Row("AP", self.ap, "ap"),)),) * known
        return Sheet(
            self.name, "creature", f"HD {self.hd}", gauges, ("defeated",) * self.down, numbers
        )


class CreatureArrived(Arrival):
    hd: int
    ranged: bool = False

    def build(self) -> Creature:
        return Creature(name=self.who, side=FOES, hd=self.hd, ranged=self.ranged)

    def tell(self) -> str:
        return f"{self.who} appears (HD {self.hd})."


class CreatureMeasured(Change):
    hp: int
    ap: int

    def apply(self, creature: Creature) -> None:
        creature.hp = creature.max_hp = self.hp
        creature.ap = self.ap

    def tell(self) -> str:
        return f"{self.who} has {self.hp} HP and {self.ap} AP."


def spawn(table: Table[Any], arrival: CreatureArrived, hp: int | None, ap: int | None) -> None:
    who, hd = arrival.who, arrival.hd
    table.emit(arrival)
    hp = hp or sum(table.roll(who, "hit points", (8,) * hd, secret=True))
    table.seal(CreatureMeasured(who, hp, min(hd - 1, MOST_AP) if ap is None else ap))
