"""Fighters and vehicles come into play, and the GM adds to the catalogues."""

from ...aggregates import FOES, PARTY, Arrival
from ...events import Change, Event, Sum
from ...text.names import plain
from ..state.builds import Build, Figure
from ..state.car import Car, ShedSuit
from ..state.codes import Code
from ..state.fighter import Cover, Fighter
from ..state.gear import Armour, Item
from ..state.skills import Skill
from ..state.wasteland import Wasteland


def _outfit(fighter: Fighter, figure: Figure) -> None:
    fighter.move, fighter.held, fighter.stowed = figure.move, figure.held, {*figure.stowed}
    fighter.items = {item.name: item for item in figure.items}
    fighter.stock = figure.stock.copy()
    fighter.sum_up_gear()


class _FighterArrived(Arrival):
    figure: Figure
    position: int
    cover: Cover

    def _build(self, side: str) -> Fighter:
        figure = self.figure
        fighter = Fighter(
            name=self.who,
            side=side,
            sealed=side == FOES,
            species=figure.species,
            parts=figure.parts,
            position=self.position,
            cover=self.cover,
        )
        _outfit(fighter, figure)
        return fighter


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
        enemy.kind, enemy.shown = self.kind, {*enemy.items}
        return enemy

    def tell(self) -> str:
        armed = f", {self.figure.held} in hand" if self.figure.held else ""
        return f"{self.who} appears at {self.position} m{armed}."


class Outfitted(Change):
    """What an enemy is, and all that it carries. It follows the arrival, and is sealed."""

    creature: str
    figure: Figure

    def apply(self, enemy: Fighter) -> None:
        enemy.creature = self.creature
        _outfit(enemy, self.figure)


class Measured(Change):
    """A fighter's numbers, which follow its arrival. An enemy's are sealed."""

    bp: int
    codes: dict[str, Code]
    armour: Armour
    plates: Armour
    damage: dict[str, Code] | None = None
    working: Sum | None = None
    """Of Body Points that were rolled."""

    def apply(self, fighter: Fighter) -> None:
        fighter.bp = fighter.max_bp = self.bp
        fighter.codes = self.codes.copy()
        fighter.armour, fighter.plates = self.armour, self.plates
        if self.damage:
            fighter.damage = self.damage.copy()

    def tell(self) -> str:
        if self.working:
            return f"{self.who}'s Body Points come to {self.working}."
        return f"{self.who} has {self.bp} Body Points."

    def sum_shown(self) -> Sum | None:
        return self.working

    def works_out(self) -> str:
        return "max_bp" if self.working else ""


class CarArrived(Arrival):
    bp: int
    armour: int
    move: int
    position: int

    def build(self) -> Car:
        return Car(
            name=self.who,
            health=self.bp,
            full_health=self.bp,
            armour=self.armour,
            move=self.move,
            position=self.position,
        )

    def tell(self) -> str:
        return f"The {self.who} stands at {self.position} m, with {self.bp} BP."


class SuitShed(Arrival):
    suit: Item
    position: int

    def build(self) -> ShedSuit:
        return ShedSuit(
            name=self.who,
            health=0,
            full_health=1,
            armour=0,
            move=1,
            position=self.position,
            wrecked=True,
            suit=self.suit,
        )

    def tell(self) -> str:
        return f"The {self.who} lies at {self.position} m, with its core still overheating."


class SkillDefined(Event):
    name: str
    skill: Skill

    def apply(self, game: Wasteland) -> None:
        game.skills[self.name] = self.skill

    def tell(self) -> str:
        return f"The GM adds the {self.skill.attribute} skill {self.name}."


class GearDefined(Event):
    item: Item

    def apply(self, game: Wasteland) -> None:
        game.gear[plain(self.item.name)] = self.item

    def tell(self) -> str:
        return f"The GM adds the {self.item.name} to the gear."


class CreatureDefined(Event):
    build: Build

    def apply(self, game: Wasteland) -> None:
        game.creatures[plain(self.build.name)] = self.build

    def tell(self) -> str:
        return f"The GM adds the {self.build.name} to the creatures."
