"""What player characters and creatures have in common: HP behind armour."""

from typing import Annotated, Any

from msgspec import Meta

from ..aggregates import Character
from ..events import Change
from ..table import Table

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]


class Fighter(Character, kw_only=True):
    hp: int = 0
    max_hp: int = 0
    ap: int = 0
    """Armour points not yet spent."""

    def take_damage(self, table: Table[Any], amount: int, pierce: bool = False) -> None:
        raise NotImplementedError

    def wound(self, amount: int, pierce: bool) -> "DamageTaken":
        soaked = 0 if pierce else amount if amount < self.ap else self.ap
        hp = self.hp - amount + soaked
        return DamageTaken(self.name, amount, soaked, hp if hp > 0 else 0)

    def fault(self) -> str | None:
        if not 0 <= self.hp <= self.max_hp:
            return f"{self.name}'s HP stay between 0 and max_hp, which is {self.max_hp}."
        return None


class DamageTaken(Change):
    amount: int
    soaked: int
    hp: int
    """What is left."""

    def apply(self, fighter: Fighter) -> None:
        fighter.ap -= self.soaked
        fighter.hp = self.hp

    def tell(self) -> str:
        armour = f", {self.soaked} of it on armour," if self.soaked else ""
        return f"{self.who} takes {self.amount} damage{armour} and has {self.hp} HP."
