"""How player characters and enemies come into play."""

from ..aggregates import FOES, PARTY, Arrival
from ..events import Change, Fact
from .anatomy import Part
from .codes import Code
from .fighter import Cover, Fighter, Species
from .gear import Armour, Item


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

    def _build(self, side: str) -> Fighter:
        figure = self.figure
        return Fighter(
            name=self.who,
            side=side,
            sealed=side == FOES,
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

    def build(self) -> Fighter:
        hero = self._build(PARTY)
        hero.character_points, hero.luck_points = self.character_points, self.luck_points
        return hero

    def tell(self) -> str:
        return f"{self.who} arrives, at {self.position} m."


class EnemyArrived(_FighterArrived):
    kind: str

    def build(self) -> Fighter:
        enemy = self._build(FOES)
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

    def apply(self, fighter: Fighter) -> None:
        fighter.bp = fighter.max_bp = self.bp
        fighter.codes = self.codes.copy()
        fighter.armour, fighter.plates = self.armour, self.plates
        if self.damage:
            fighter.damage = self.damage.copy()

    def tell(self) -> str:
        return f"{self.who} has {self.bp} Body Points."
