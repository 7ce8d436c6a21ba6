"""A player character."""

from typing import Any

from msgspec import field

from ..aggregates import Arrival
from ..encounter import Downed
from ..sheet import Gauge, Row, Section, Sheet
from ..table import Table
from .classes import CLASSES, STATS, ClassName, Stat
from .fighter import Count, Fighter, Positive
from .gear import Item


class Hero(Fighter, kw_only=True):
    FIELDS = {
        "hp": Count,
        "max_hp": Positive,
        "ap": Count,
        "level": Positive,
        "precognition": bool,
        **dict.fromkeys(STATS, Count),
    }

    kind: ClassName
    level: int
    stats: dict[str, int]
    items: dict[str, Item]
    weapon: str = ""
    """The one in hand."""
    rads: int = 0
    """Steps lost from the radiation die."""
    precognition: bool = False
    """Whether it is still to be used."""
    injuries: list[str] = field(default_factory=list[str])

    def read(self, field: str) -> Any:
        return self.stats[field] if field in self.stats else super().read(field)

    def write(self, field: str, value: Any) -> None:
        if field in self.stats:
            self.stats[field] = value
        else:
            super().write(field, value)

    def stat(self, stat: Stat) -> int:
        score = self.stats[stat]
        return max(0, score - 2 * self.rads) if stat == "CON" else score

    def armour(self) -> Item | None:
        """What a fumbled defence wears out: body armour or, with none, the shield."""
        worn = [it for it in self.items.values() if it.ap and it.die]
        return min(worn, key=lambda item: item.kind != "armour", default=None)

    def full_ap(self) -> int:
        return CLASSES[self.kind].own_ap + sum([it.ap for it in self.items.values() if it.die])

    def take_damage(self, table: Table[Any], amount: int, pierce: bool = False) -> None:
        table.emit(self.wound(amount, pierce))
        if not self.hp:
            self.settle(table)

    def settle(self, table: Table[Any]) -> None:
        if not self.hp and not self.down:
            table.emit(OutOfAction(self.name))

    def sheet(self, game: Any) -> Sheet:
        gauges = Gauge("HP", self.hp, self.max_hp, "hp"), Gauge("AP", self.ap, self.full_ap(), "ap")
        state = ("dead",) if self.dead else ("Out of Action",) * self.down
        stats = tuple(Row(stat, self.stat(stat), stat) for stat in STATS)
        gear = tuple(
            Row(it.name, "" if it.die is None else f"d{it.die}" if it.die else "spent")
            for it in self.items.values()
        )
        sections = Section("Stats", stats), Section("Gear", gear)
        summary = f"level {self.level} {self.kind}"
        return Sheet(self.name, "character", summary, gauges, (*state, *self.injuries), sections)


class HeroArrived(Arrival):
    kind: ClassName
    level: int
    stats: tuple[int, ...]
    hp: int
    ap: int
    items: tuple[Item, ...]
    weapon: str

    def build(self) -> Hero:
        return Hero(
            name=self.who,
            kind=self.kind,
            level=self.level,
            stats=dict(zip(STATS, self.stats, strict=True)),
            hp=self.hp,
            max_hp=self.hp,
            ap=self.ap,
            items={item.name: item for item in self.items},
            weapon=self.weapon,
            precognition=self.kind == "Psionic",
        )

    def tell(self) -> str:
        return f"{self.who} arrives: a level {self.level} {self.kind} with {self.hp} HP."


class OutOfAction(Downed):
    def tell(self) -> str:
        return f"{self.who} is Out of Action."
