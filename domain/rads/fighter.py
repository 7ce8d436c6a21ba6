"""What Free Rads and Extras have in common: Energy, and a place on the map."""

from collections.abc import Mapping
from typing import Any

from ..aggregates import Character
from ..events import Change
from ..table import Table


class Fighter(Character, kw_only=True):
    energy: int = 0
    max_energy: int = 0
    hex: str = ""

    def resources(self) -> Mapping[str, int]:
        return {"energy": self.energy}

    def speed(self) -> int:
        """Spaces of movement in a turn."""
        raise NotImplementedError

    def lose(self, table: Table[Any], amount: int) -> None:
        raise NotImplementedError

    def regain(self, table: Table[Any], amount: int) -> None:
        raise NotImplementedError

    def gain(self, amount: int) -> "EnergyRegained":
        left = min(self.energy + amount, self.max_energy)
        return EnergyRegained(self.name, left - self.energy, left)

    def fight_conditions(self, game: Any) -> tuple[str, ...]:
        return game.named[self.encounter].conditions(self.name) if self.encounter else ()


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
