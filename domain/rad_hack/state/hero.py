"""A player character, or a companion of one."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Final, final

from msgspec import Meta, structs

from ...aggregates import PARTY, Arrival
from ...dice import Numbers
from ...events import Change
from ...table import Table
from ...text.names import counted, listed
from ..book.effects import STATS, Count, Positive, Stat
from ..book.entries import Ability, Arms, Class, Die, Item
from .backdrop import Backdrop
from .fighter import AllowedFor, Fighter

DRONE: Final = "Drone"
HIGHEST_LEVEL: Final = 100
Level = Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)]


@final
class Hero(Fighter, kw_only=True):
    WORDS = Fighter.WORDS | {"kind", "stats", "items", "weapon", "profession", "mishap"}
    FIELDS = {
        "hp": Count,
        "max_hp": Positive,
        "ap": Count,
        "level": Level,
        "slugs": Count,
        "rads": Count,
        "ability_die": Die,
        "full_ability_die": Die,
        "place": int,
        "precognition": bool,
        **dict.fromkeys(STATS, Count),
    }

    kind: str
    calling: Class
    stats: dict[str, int]
    """Permanent scores; `stat` gives those of the moment."""
    items: dict[str, Item]
    weapon: str = ""
    """The one in hand."""
    arms: Arms = "melee"
    profession: str = ""
    slugs: int = 0
    max_ap: int = 0
    dents: int = 0
    """AP spent of armour since taken off, so that changing clothes repairs nothing."""
    rads: int = 0
    """Steps lost from the radiation die."""
    withered: int = 0
    """Maximum HP that those steps have taken."""
    zone: int = 0
    exposed: int | None = None
    """When the radiation die was last checked."""
    knocked_out: bool = False
    """Down, but spared the Out of Action table."""
    mishap: str = ""
    """The ability whose mishap the GM has yet to choose."""
    owner: str = ""

    def fields(self) -> Mapping[str, Any]:
        gear = {name: Positive if it.die is None else Die for name, it in self.items.items()}
        return {**gear, **self.FIELDS}

    def read(self, field: str) -> Any:
        if field in self.stats:
            return self.stats[field]
        if field in self.FIELDS:
            return super().read(field)
        item = self.items[field]
        return item.count if item.die is None else item.die

    def write(self, field: str, value: Any) -> None:
        if field in self.stats:
            self.stats[field] = value
        elif field in self.FIELDS:
            super().write(field, value)
        else:
            item = self.items[field]
            key = "count" if item.die is None else "die"
            self.items[field] = structs.replace(item, **{key: value})

    def stat(self, stat: Stat) -> int:
        score = self.stats[stat]
        return max(0, score + self._change_to(stat)) if self.rads or self.totals.stats else score

    def _change_to(self, stat: Stat) -> int:
        return self.totals.stats.get(stat, 0) - (2 * self.rads if stat == "CON" else 0)

    def weapon_called(self, name: str) -> Item | None:
        """A broken weapon counts as improvised, which is as good as none."""
        weapon = self.items.get(name)
        return weapon if weapon is not None and weapon.die else None

    def show_as_set(self, table: Table[Backdrop], field: str) -> None:
        if field in STATS and (change := self._change_to(field)):
            score = max(0, self.stats[field] - change)
            table.emit(AllowedFor(self.name, field, score, "Rads, gear and conditions"))
        elif field == "max_hp" and self.withered != 2 * self.rads:
            table.emit(
                RadsTaken(self.name, self.rads, self.radiation_die(), self.max_hp, 2 * self.rads)
            )
        else:
            super().show_as_set(table, field)

    def damage_dice(self) -> tuple[Numbers, Numbers]:
        return (self.calling.armed,), (self.calling.unarmed,)

    def radiation_die(self, steps: int | None = None) -> int:
        return max(4, self.calling.radiation_die - 2 * (self.rads if steps is None else steps))

    def holds(self, name: str) -> int:
        return self.items[name].count if name in self.items else 0

    def first(self, kind: str) -> Item | None:
        """The first usable item of a kind."""
        for item in self.items.values():
            if item.kind == kind and item.die != 0:
                return item
        return None

    def works(self, item: Item) -> bool:
        return item.die != 0 and not item.strange and not (item.powered and not self.first("pack"))

    def load(self) -> int:
        """One backpack is worn, and is no load."""
        load, pack = 0, False
        for item in self.items.values():
            load += -(-item.count // item.bundle)
            pack = pack or item.carries > 0
        return load - pack

    def load_limits(self) -> tuple[int, int]:
        """What is carried freely, and what can be carried at all."""
        strength = self.stat("STR")
        pack = max([it.carries for it in self.items.values()], default=0)
        return strength + pack, 2 * strength + pack

    def take_rads(self, table: Table[Backdrop], steps: int) -> None:
        """Set the steps lost from the radiation die."""
        healthy = self.max_hp + self.withered
        max_hp = withered_hp(healthy, steps)
        if (steps, max_hp) != (self.rads, self.max_hp):
            kind = RadsTaken if steps > self.rads or max_hp < self.max_hp else RadsShed
            table.emit(kind(self.name, steps, self.radiation_die(steps), max_hp, healthy - max_hp))

    def resources(self) -> Mapping[str, int]:
        return {**super().resources(), "Slugs": self.slugs, "ability die": self.ability_die}


def withered_hp(healthy: int, rads: int) -> int:
    """Each step lost from the radiation die takes 2 from maximum HP, which stays at least 1."""
    return max(1, healthy - 2 * rads)


def heroes(game: Backdrop, named: Sequence[str] = ()) -> list[Hero]:
    """Those named, or all of the party who live."""
    chosen = [game.get(who, Hero) for who in dict.fromkeys(named)]
    return chosen or [it for it in game.each(Hero) if it.side == PARTY and not it.dead]


class HeroArrived(Arrival):
    calling: Class
    level: int
    stats: tuple[int, ...]
    hp: int
    ap: int = 0
    items: tuple[Item, ...] = ()
    weapon: str = ""
    slugs: int = 0
    arms: Arms = "melee"
    profession: str = ""
    abilities: tuple[Ability, ...] = ()
    ability_die: int = 0
    precognition: bool = False
    place: int = 0
    owner: str = ""

    def build(self) -> Hero:
        hero = Hero(
            name=self.who,
            kind=self.calling.name,
            calling=self.calling,
            level=self.level,
            stats=dict(zip(STATS, self.stats, strict=True)),
            items={item.name: item for item in self.items},
            weapon=self.weapon,
            slugs=self.slugs,
            arms=self.arms,
            profession=self.profession,
            abilities=self.abilities,
            precognition=self.precognition,
            place=self.place,
            owner=self.owner,
        )
        hero.machine, hero.human = self.calling.machine, hero.kind == "Human"
        hero.hp = hero.max_hp = self.hp
        hero.ap = hero.max_ap = self.ap
        hero.ability_die = hero.full_ability_die = self.ability_die
        return hero

    def tell(self) -> str:
        if self.owner:
            return f"{self.who} joins {self.owner}, with {self.hp} HP."
        stats = ", ".join(f"{stat} {score}" for stat, score in zip(STATS, self.stats, strict=True))
        slugs = f" and {counted(self.slugs, 'Slug')}" if self.slugs else ""
        what = f"a level {self.level} {self.calling.name}"
        return f"{self.who} arrives: {what} ({stats}) with {self.hp} HP{slugs}."


class StatsChanged(Change):
    """A permanent change to a character's stats."""

    scores: tuple[tuple[Stat, int], ...]
    cause: str

    def apply(self, hero: Hero) -> None:
        hero.stats.update(self.scores)

    def tell(self) -> str:
        scores = listed(f"{stat} {score}" for stat, score in self.scores)
        return f"{self.who} now has {scores} ({self.cause})."


class RadsTaken(Change):
    steps: int
    die: int
    max_hp: int
    withered: int

    def apply(self, hero: Hero) -> None:
        hero.rads, hero.max_hp, hero.withered = self.steps, self.max_hp, self.withered
        hero.hp = min(hero.hp, self.max_hp)

    def tell(self) -> str:
        return f"{self.who} takes Rads: {self.toll()}."

    def toll(self) -> str:
        con = f"CON -{2 * self.steps} in all" if self.steps else "full CON"
        return f"radiation die d{self.die}, {con}, {self.max_hp} HP at most"


class RadsShed(RadsTaken):
    def tell(self) -> str:
        return f"{self.who} sheds Rads: {self.toll()}."
