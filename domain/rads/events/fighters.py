"""Arrivals, Energy and weapons."""

from ...aggregates import FOES, Arrival
from ...events import Beat, Change, Event, Harm, Modifiers, Sum
from ...text.names import counted, listed
from ..state.entries import Creature, Weapon
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import Approach, Range, Speciality, TacticalMove
from ..state.world import RadsWorld
from .wording import Faces, rolled, with_unit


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
    """`demonic` is how it looks. Only games of radlog 0.1 show the other three here."""

    demonic: bool
    range: Range = "melee"
    movement: int = 6
    attacks: int = 1

    def build(self) -> Extra:
        return Extra(
            name=self.who,
            side=FOES,
            looks_demonic=self.demonic,
            demonic=self.demonic,
            range=self.range,
            movement=self.movement,
            attacks=self.attacks,
        )

    def tell(self) -> str:
        return f"{self.who} appears{' (a demon)' if self.demonic else ''}."


class ExtraMeasured(Change):
    attack: int
    defence: int
    tactics: int
    energy: int
    damage: int
    fearless: bool = False
    nature: tuple[bool, Range, int, int] | None = None
    """Whether it is a demon, and its range, movement and attacks."""

    def apply(self, extra: Extra) -> None:
        extra.attack, extra.defence, extra.tactics = self.attack, self.defence, self.tactics
        extra.energy = extra.max_energy = self.energy
        extra.damage, extra.fearless = self.damage, self.fearless
        if self.nature:
            extra.demonic, extra.range, extra.movement, extra.attacks = self.nature

    def tell(self) -> str:
        scores = (
            f"{self.who} has attack {self.attack}, defence {self.defence}, tactics "
            f"{self.tactics}, {self.energy} Energy and damage {self.damage:+}."
        )
        if not self.nature:
            return scores
        demonic, range, movement, attacks = self.nature
        return (
            f"{scores} It is {'a demon' if demonic else 'human'}, with range {range}, "
            f"movement {movement} and {counted(attacks, 'attack')} a turn."
        )


class DemonUnmasked(Change):
    def apply(self, extra: Extra) -> None:
        extra.looks_demonic = True

    def tell(self) -> str:
        return f"The blow shows {self.who} to be a demon."

    def story_beat(self) -> Beat:
        return "twist"


class ReachShown(Change):
    spaces: int

    def apply(self, extra: Extra) -> None:
        extra.seen_reach = self.spaces

    def tell(self) -> str:
        return f"{self.who} can attack from {self.spaces} spaces away."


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
    dealer: str = ""
    means: str = ""
    parts: Modifiers = ()
    """Left out where they would show players an Extra's scores. The verdict then has them."""

    def apply(self, fighter: Fighter) -> None:
        fighter.energy = self.left

    def sum_shown(self) -> Sum | None:
        return Sum(self.amount, (), self.parts) if self.parts else None

    def harm_done(self) -> Harm:
        return Harm(self.who, self.amount, self.dealer, self.means)

    def tell(self) -> str:
        damage = with_unit(Sum(self.amount, (), self.parts), "damage")
        if source := self.dealer or self.means:
            damage += f" from {source}"
        softened = ""
        if self.left < 0 and self.amount > 1:
            softened = " (one blow stops at -1, and from 0 down costs just 1)"
        return f"{self.who} takes {damage} and has {self.left} Energy{softened}."


class EnergyRegained(Change):
    amount: int
    left: int
    faces: Faces = ()
    modifiers: Modifiers = ()

    def apply(self, fighter: Fighter) -> None:
        fighter.energy = self.left

    def sum_shown(self) -> Sum | None:
        return rolled(self.amount, self.faces, self.modifiers)

    def works_out(self) -> str:
        return "energy"

    def tell(self) -> str:
        amount = with_unit(Sum(self.amount, self.faces, self.modifiers), "Energy")
        return f"{self.who} regains {amount} and has {self.left}."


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
    new: bool = True
    """Whether it is new to the party, and not from the stash or the ground."""

    def apply(self, rad: FreeRad) -> None:
        rad.weapons[self.weapon.name] = self.weapon

    def tell(self) -> str:
        return f"{self.who} gains a weapon: {self.weapon.name}."

    def deed(self) -> str:
        return f"gains {self.weapon.name}"

    def story_beat(self) -> Beat | None:
        return "find" if self.new else None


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
