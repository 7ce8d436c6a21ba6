"""An Extra: anybody whom the GM runs. Its scores and Energy are the GM's secret."""

from typing import Annotated, Any

from msgspec import Meta

from ..aggregates import FOES, Arrival
from ..encounter import Downed
from ..events import Change
from ..sheet import Gauge, Row, Section, Sheet
from ..table import Table
from .catalogue import Creature
from .fighter import EnergyLost, Fighter
from .placing import put_near, recover
from .terms import ASPECTS, Count, Positive, Range, Score, Spaces

_SECRETS: dict[str, Any] = {
    "energy": Annotated[int, Meta(ge=0)],
    "max_energy": Positive,
    **dict.fromkeys((*ASPECTS, "damage"), Score),
    "fearless": bool,
}


class Extra(Fighter, kw_only=True):
    FIELDS = {**_SECRETS, "demonic": bool, "range": Range, "movement": Spaces, "attacks": Count}
    SECRETS = frozenset(_SECRETS)

    demonic: bool
    range: Range
    movement: int
    attacks: int
    attack: int = 0
    defence: int = 0
    tactics: int = 0
    damage: int = 0
    fearless: bool = False
    wavering: bool = False
    """Visibly hurt enough to run: all that players and agents learn of its Energy."""
    escaped: bool = False
    treated: bool = False
    """Somebody has tried to heal it in this scene."""
    lair: str = ""
    """The hex where it waits while hidden."""

    def speed(self) -> int:
        return self.movement

    def lose(self, table: Table[Any], amount: int) -> None:
        if amount > 0:
            left = self.energy - amount if amount < self.energy else 0
            table.seal(EnergyLost(self.name, amount, left))
            if left * 4 <= self.max_energy:
                self.settle(table)

    def regain(self, table: Table[Any], amount: int) -> None:
        table.seal(self.gain(amount))
        self.settle(table)

    def settle(self, table: Table[Any]) -> None:
        if self.lair:
            put_near(table, self, self.lair)
        if not self.energy and not self.down:
            table.emit(Downed(self.name))
        elif self.energy and self.down and not self.escaped:
            recover(table, self)
        wavering = self.energy * 4 <= self.max_energy and not self.fearless
        if self.energy and wavering != self.wavering:
            table.emit(NerveChanged(self.name, wavering))

    def fault(self) -> str | None:
        if not 0 <= self.energy <= self.max_energy:
            return f"{self.name}'s Energy stays between 0 and max_energy, {self.max_energy}."
        return None

    def sheet(self, game: Any) -> Sheet:
        known = bool(self.max_energy)
        scores = tuple(Row(it.title(), self.read(it), it) for it in (*ASPECTS, "damage"))
        seen = (
            Row("Range", self.range, "range"),
            Row("Movement", self.movement, "movement"),
            Row("Attacks", self.attacks, "attacks"),
            *[Row("Hex", self.hex or self.lair)] * bool(self.hex or self.lair),
        )
        if self.down:
            conditions = ("escaped" if self.escaped else "defeated",)
        else:
            conditions = ("wavering",) * self.wavering + self.fight_conditions(game)
        return Sheet(
            self.name,
            "creature",
            "demon" if self.demonic else "human",
            (Gauge("Energy", self.energy, self.max_energy, "energy"),) * known,
            conditions,
            (Section("Scores", scores),) * known + (Section("In a fight", seen),),
        )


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


def spawn(table: Table[Any], name: str, it: Creature) -> None:
    table.emit(ExtraArrived(name, it.demonic, it.range, it.movement, it.attacks))
    table.seal(
        ExtraMeasured(name, it.attack, it.defence, it.tactics, it.energy, it.damage, it.fearless)
    )
