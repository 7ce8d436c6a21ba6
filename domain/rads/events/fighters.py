"""Arrivals, Energy and weapons."""

from ...aggregates import FOES, Arrival
from ...events import Change, Event
from ...text.names import listed
from ..state.entries import Creature, Weapon
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import Approach, Range, Speciality, TacticalMove
from ..state.world import RadsWorld


class FreeRadArrived(Arrival):
    speciality: Speciality
    moves: tuple[TacticalMove, TacticalMove]
    best: Approach
    worst: Approach
    energy: int
    max_energy: int
    weapons: tuple[Weapon, ...]
    job: str = ""
    gift: str = ""

    def build(self) -> FreeRad:
        return FreeRad(
            name=self.who,
            energy=self.energy,
            max_energy=self.max_energy,
            speciality=self.speciality,
            first_move=self.moves[0],
            second_move=self.moves[1],
            best=self.best,
            worst=self.worst,
            job=self.job,
            gift=self.gift,
            weapons={weapon.name: weapon for weapon in self.weapons},
        )

    def tell(self) -> str:
        moves = listed(move.title() for move in self.moves)
        life = (("day job", self.job), ("gift", self.gift))
        facts = (
            f"{self.speciality}; knows {moves}",
            f"best {self.best}, worst {self.worst}",
            *(f"{what} {it}" for what, it in life if it),
        )
        return f"{self.who} arrives with {self.energy} Energy: {'; '.join(facts)}."


class ExtraArrived(Arrival):
    demonic: bool
    range: Range
    movement: int
    attacks: int

    def build(self) -> Extra:
        return Extra(
            name=self.who,
            side=FOES,
            demonic=self.demonic,
            range=self.range,
            movement=self.movement,
            attacks=self.attacks,
        )

    def tell(self) -> str:
        return f"{self.who} appears ({'a demon' if self.demonic else 'human'})."


class ExtraMeasured(Change):
    attack: int
    defence: int
    tactics: int
    energy: int
    damage: int
    fearless: bool = False

    def apply(self, extra: Extra) -> None:
        extra.attack, extra.defence, extra.tactics = self.attack, self.defence, self.tactics
        extra.energy = extra.max_energy = self.energy
        extra.damage, extra.fearless = self.damage, self.fearless

    def tell(self) -> str:
        return (
            f"{self.who} has attack {self.attack}, defence {self.defence}, tactics "
            f"{self.tactics}, {self.energy} Energy and damage {self.damage:+}."
        )


class NerveChanged(Change):
    wavering: bool

    def apply(self, extra: Extra) -> None:
        extra.wavering = self.wavering

    def tell(self) -> str:
        return f"{self.who} {'is badly hurt, and wavers' if self.wavering else 'steadies'}."


class EnergyLost(Change):
    """`amount` is the loss as worked out; what is `left` shows how much of it was felt."""

    amount: int
    left: int

    def apply(self, fighter: Fighter) -> None:
        fighter.energy = self.left

    def tell(self) -> str:
        softened = " (below 0, any blow costs just 1)" if self.left < 0 and self.amount > 1 else ""
        return f"{self.who} takes {self.amount} damage and has {self.left} Energy{softened}."


class EnergyRegained(Change):
    amount: int
    left: int

    def apply(self, fighter: Fighter) -> None:
        fighter.energy = self.left

    def tell(self) -> str:
        return f"{self.who} regains {self.amount} Energy and has {self.left}."


class EnergySpent(Change):
    amount: int
    left: int
    purpose: str

    def apply(self, rad: FreeRad) -> None:
        rad.energy = self.left

    def tell(self) -> str:
        return f"{self.who} spends {self.amount} Energy on {self.purpose} and has {self.left}."


class WeaponGained(Change):
    weapon: Weapon

    def apply(self, rad: FreeRad) -> None:
        rad.weapons[self.weapon.name] = self.weapon

    def tell(self) -> str:
        return f"{self.who} gains a weapon: {self.weapon.name}."


class WeaponGivenUp(Change):
    weapon: str

    def apply(self, rad: FreeRad) -> None:
        del rad.weapons[self.weapon]

    def tell(self) -> str:
        return f"{self.who} gives up a weapon: {self.weapon}."


class WeaponDefined(Event):
    weapon: Weapon

    def apply(self, game: RadsWorld) -> None:
        game.gear[self.weapon.name] = self.weapon

    def tell(self) -> str:
        return f"The game gains a weapon: {self.weapon.name}."


class CreatureDefined(Event):
    creature: Creature

    def apply(self, game: RadsWorld) -> None:
        game.creatures[self.creature.name] = self.creature

    def tell(self) -> str:
        return f"The game gains a kind of Extra: {self.creature.name}."
