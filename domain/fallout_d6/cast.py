"""The two kinds of fighter, and how each comes into play."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from ..aggregates import FOES, PARTY, Arrival
from ..commands import Command
from ..events import Change, Fact
from .anatomy import Part
from .codes import Code, read_code
from .fighter import ARMOUR_FIELDS, Cover, Fighter, Species
from .gear import Armour, Item
from .skills import standard_skills
from .tables import Count

if TYPE_CHECKING:
    from .game import Fallout

F = TypeVar("F", bound=Fighter)


class Hero(Fighter, kw_only=True):
    FIELDS = {**Fighter.FIELDS, "character_points": Count, "luck_points": Count}

    def resources(self) -> Mapping[str, int]:
        points = {"Character Points": self.character_points, "Luck points": self.luck_points}
        return {**super().resources(), **points}

    def options(self, game: Fallout) -> Iterator[Command]:
        from .options import between_fights

        return between_fights(game, self)


class Enemy(Fighter, kw_only=True):
    """Players see its body, its gear and how it fares, but none of its dice or points."""

    SEALED = True

    kind: str = ""
    damage: dict[str, Code] = {}

    @property
    def SECRETS(self) -> frozenset[str]:  # pyright: ignore[reportIncompatibleVariableOverride]
        body = ("bp", "max_bp", "injury", "rads", *ARMOUR_FIELDS)
        return frozenset((*body, *standard_skills(), *self.codes, *self._damage_fields()))

    def _damage_fields(self) -> dict[str, str]:
        return {f"{weapon} damage": weapon for weapon in self.damage}

    def damage_of(self, weapon: Item) -> Code:
        return self.damage.get(weapon.name) or weapon.damage

    def fields(self) -> Mapping[str, Any]:
        return {**super().fields(), **dict.fromkeys(self._damage_fields(), str)}

    def read(self, field: str) -> Any:
        weapon = self._damage_fields().get(field)
        return str(self.damage[weapon]) if weapon else super().read(field)

    def write(self, field: str, value: Any) -> None:
        if weapon := self._damage_fields().get(field):
            self.damage[weapon] = read_code(value, field)
        else:
            super().write(field, value)


class Figure(Fact):
    """What anybody can see of a fighter."""

    species: Species
    parts: tuple[Part, ...]
    move: int
    items: tuple[Item, ...]
    stock: dict[str, int]
    held: str


class _FighterArrived(Arrival):
    figure: Figure
    position: int
    cover: Cover

    def _build(self, kind: type[F], side: str) -> F:
        figure = self.figure
        return kind(
            name=self.who,
            side=side,
            species=figure.species,
            parts=figure.parts,
            move=figure.move,
            position=self.position,
            cover=self.cover,
            items={item.name: item for item in figure.items},
            stock=figure.stock.copy(),
            held=figure.held,
        )


class HeroArrived(_FighterArrived):
    character_points: int
    luck_points: int

    def build(self) -> Hero:
        hero = self._build(Hero, PARTY)
        hero.character_points, hero.luck_points = self.character_points, self.luck_points
        return hero

    def tell(self) -> str:
        return f"{self.who} arrives, at {self.position} m."


class EnemyArrived(_FighterArrived):
    kind: str

    def build(self) -> Enemy:
        enemy = self._build(Enemy, FOES)
        enemy.kind = self.kind
        return enemy

    def tell(self) -> str:
        armed = f", {self.figure.held} in hand" if self.figure.held else ""
        return f"{self.who} appears at {self.position} m{armed}."


class Measured(Change):
    """A fighter's numbers, which follow its arrival. An enemy's are sealed."""

    bp: int
    codes: dict[str, Code]
    armour: Armour
    plates: Armour
    damage: dict[str, Code] | None = None

    def apply(self, fighter: Enemy) -> None:
        fighter.bp = fighter.max_bp = self.bp
        fighter.codes = self.codes.copy()
        fighter.armour, fighter.plates = self.armour, self.plates
        if self.damage:
            fighter.damage = self.damage.copy()

    def tell(self) -> str:
        return f"{self.who} has {self.bp} Body Points."
