"""A Free Rad: a player character, whose Energy is both health and fuel."""

from typing import Annotated, Any

from msgspec import Meta

from ..aggregates import Arrival
from ..encounter import Died
from ..events import Change
from ..refusal import AgainstTheRules
from ..sheet import Gauge, Row, Section, Sheet
from ..table import Table
from ..text.names import listed
from .catalogue import Weapon
from .fighter import EnergyLost, Fighter
from .placing import recover
from .terms import APPROACHES, DEATH, MOVEMENT, Approach, Positive, Speciality, TacticalMove

_SPEEDY = 8


class FreeRad(Fighter, kw_only=True):
    FIELDS = {
        "energy": Annotated[int, Meta(ge=DEATH)],
        "max_energy": Positive,
        "speciality": Speciality,
        "first_move": TacticalMove,
        "second_move": TacticalMove,
        "best": Approach,
        "worst": Approach,
        "job": str,
        "gift": str,
        "untreatable": bool,
    }

    speciality: Speciality
    first_move: TacticalMove
    second_move: TacticalMove
    best: Approach
    worst: Approach
    job: str
    gift: str
    weapons: dict[str, Weapon]
    untreatable: bool = False
    """A revival has failed, so no Energy comes back in this scene."""

    def speed(self) -> int:
        spaces = _SPEEDY if self.speciality == "speedy" else MOVEMENT
        return spaces + self.energy if self.energy < 0 else spaces

    def knows(self, move: TacticalMove) -> bool:
        return move == self.first_move or move == self.second_move

    def approach_die(self, approach: Approach) -> int:
        return 10 if approach == self.best else 6 if approach == self.worst else 8

    def require_energy(self, amount: int, purpose: str) -> None:
        if self.energy < amount:
            raise AgainstTheRules(
                f"{purpose} costs {amount} Energy, and {self.name} has {self.energy}."
            )

    def spend(self, table: Table[Any], amount: int, purpose: str) -> None:
        table.emit(EnergySpent(self.name, amount, self.energy - amount, purpose))

    def lose(self, table: Table[Any], amount: int) -> None:
        """No single loss takes Energy below -1, and from 0 down every loss is exactly 1."""
        if amount > 0:
            left = self.energy - 1 if self.energy <= 0 else max(self.energy - amount, -1)
            table.emit(EnergyLost(self.name, amount, left))
            if left <= DEATH:
                self.settle(table)

    def regain(self, table: Table[Any], amount: int) -> None:
        table.emit(self.gain(amount))

    def settle(self, table: Table[Any]) -> None:
        if self.energy <= DEATH and not self.dead:
            table.emit(Died(self.name))
        elif self.energy > DEATH and self.dead:
            recover(table, self)

    def fault(self) -> str | None:
        if not DEATH <= self.energy <= self.max_energy:
            return f"{self.name}'s Energy stays between {DEATH} and {self.max_energy}."
        if self.first_move == self.second_move:
            return f"{self.name} knows two different tactical moves."
        if self.best == self.worst:
            return f"{self.name}'s best and worst approaches must differ."
        return None

    def sheet(self, game: Any) -> Sheet:
        conditions = ["dead"] if self.dead else [f"{self.energy} to every roll"] * (self.energy < 0)
        conditions += ["untreatable this scene"] * self.untreatable
        combat = (
            Row("Speciality", self.speciality, "speciality"),
            Row("Tactical move", self.first_move, "first_move"),
            Row("Tactical move", self.second_move, "second_move"),
            Row("Movement", self.speed()),
            *[Row("Hex", self.hex)] * bool(self.hex),
        )
        (average,) = [it for it in APPROACHES if it not in (self.best, self.worst)]
        approaches = (
            Row("Best (2d10)", self.best, "best"),
            Row("Average (2d8)", average),
            Row("Worst (2d6)", self.worst, "worst"),
        )
        weapons = tuple(
            Row(it.name, f"{it.damage:+}, demons {it.against_demons:+}, {it.range}")
            for it in self.weapons.values()
        )
        life = Row("Day job", self.job, "job"), Row("Gift", self.gift, "gift")
        return Sheet(
            self.name,
            "character",
            f"{self.speciality} Free Rad",
            (Gauge("Energy", self.energy, self.max_energy, "energy"),),
            (*conditions, *self.fight_conditions(game)),
            (
                Section("Combat", combat),
                Section("Approaches", approaches),
                Section("Weapons", weapons),
                Section("Life", tuple(row for row in life if row.value)),
            ),
        )


def living(game: Any, who: str) -> FreeRad:
    rad = game.named.get(who)
    if type(rad) is not FreeRad:
        game.get(who, Fighter)
        raise AgainstTheRules(f"{who} is an Extra, and only a Free Rad can do that.")
    if rad.dead:
        raise AgainstTheRules(f"{who} is dead.")
    return rad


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
