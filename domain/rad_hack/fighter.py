"""What player characters and creatures have in common: HP behind armour, and conditions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Final, TypeAlias

from msgspec import structs

from ..aggregates import Character
from ..events import Change, Event, Fact
from ..table import Table
from .amounts import span
from .catalogue import Ability
from .effects import STATS, Condition, Stat

if TYPE_CHECKING:
    from .game import RadHack

Play: TypeAlias = Table["RadHack"]

CONTROLLED: Final = "controlled"
OVERRULED: Final = "willing to attack humans"
UNTIL = {
    "used": "for one roll",
    "turn": "for this turn",
    "fight": "for the fight",
    "long rest": "until a long rest",
    "treated": "until treated",
    "woken": "unless woken",
    **{stat: f"until a test of {stat} ends it" for stat in STATS},
}


class Status(Fact):
    """A condition that somebody has, and what its later effects need to know of its cause."""

    condition: Condition
    since: int = 0
    ends: int | None = None
    source: str = ""
    versus: str = ""
    level: int = 1
    dice: tuple[int, ...] = ()
    stat: Stat | None = None
    """What the source tests, to keep it on a creature."""
    ap: int = 0
    """Temporary AP not yet spent."""
    standing: bool = False
    """It follows from gear or from a seat in a vehicle, and ends with its cause."""

    @property
    def name(self) -> str:
        return self.condition.name

    def describe(self, now: int) -> str:
        # Withdrawal begins one Moment past its hours.
        lasting, past = ("withdrawal after", 1) if self.condition.drug else ("for", 0)
        parts = (
            self.condition.describe(),
            self.versus and f"against {self.versus}",
            self.ends is not None and f"{lasting} {span(self.ends - now - past)}",
            UNTIL.get(self.condition.until or ""),
        )
        details = ", ".join(part for part in parts if part)
        return f"{self.name} ({details})" if details else self.name


class Fighter(Character, kw_only=True):
    SEALED: ClassVar[bool] = False
    """Whether its HP and AP are the GM's secret."""

    level: int = 1
    hp: int = 0
    max_hp: int = 0
    ap: int = 0
    """Armour points not yet spent."""
    machine: bool = False
    place: int = 0
    """Where it stands on a line. The difference between two places is their range."""
    statuses: tuple[Status, ...] = ()
    """Everything that bends a rule is one of these, so with none the rules have little to ask."""
    abilities: tuple[Ability, ...] = ()
    ability_die: int = 0
    full_ability_die: int = 0
    spent: tuple[str, ...] = ()
    """What it has used of the turn under way."""
    daily: tuple[tuple[str, int], ...] = ()
    """The day on which it last did each once-a-day thing."""
    vehicle: str = ""

    def status(self, name: str) -> Status | None:
        for status in self.statuses:
            if status.condition.name == name:
                return status
        return None

    def conditions(self) -> list[Condition]:
        return [it.condition for it in self.statuses]

    def order(self) -> Status | None:
        """The order that a Human has it under."""
        for status in self.statuses if self.machine else ():
            if status.name.startswith(CONTROLLED):
                return status
        return None

    def stopped(self, *things: str) -> str:
        """The condition that rules out any of these."""
        for status in self.statuses:
            for stop in status.condition.stops:
                if stop in things:
                    return status.name
        return ""

    def immune(self, harm: str) -> bool:
        if self.machine and harm in ("poison", "radiation"):
            return True
        return any(harm in it.condition.immune_to for it in self.statuses)

    def ability(self, name: str) -> Ability | None:
        for ability in self.abilities:
            if ability.name == name:
                return ability
        return None

    def damage_dice(self, armed: bool = True) -> tuple[int, ...]:
        raise NotImplementedError

    def take_damage(self, table: Play, amount: int, flags: tuple[str, ...] = ()) -> int:
        """Returns what got past the armour."""
        ap, spare, hp = self.ap, 0, self.hp
        if flags and "pierce" in flags:
            ap = 0
        elif self.statuses:
            spare = min(amount, sum([it.ap for it in self.statuses]))
        lost = amount - spare - ap if amount - spare > ap else 0
        hp = hp - lost if hp > lost else 0
        taken = DamageTaken(self.name, amount, amount - spare - lost, hp, spare)
        # `seal` or `emit`, spelled out: this runs for every blow of every simulation.
        if self.SEALED:
            table.sealed.append(len(table.events))
        table.events.append(taken)
        taken.apply(self)
        if not hp and not self.down:
            self.fall(table, "nonlethal" in flags)
        elif self.statuses:
            self.lose(table, [it for it in self.statuses if it.condition.until == "woken"])
        return lost

    def heal(self, table: Play, amount: int) -> None:
        hp = min(self.max_hp, self.hp + amount)
        (table.seal if self.SEALED else table.emit)(Healed(self.name, hp - self.hp, hp))

    def fall(self, table: Play, nonlethal: bool = False) -> None:
        raise NotImplementedError

    def gain(self, table: Play, status: Status) -> None:
        table.emit(ConditionGained(self.name, status))

    def lose(self, table: Play, statuses: Iterable[Status]) -> None:
        for status in statuses:
            table.emit(ConditionEnded(self.name, status.name))

    def depart(self, table: Play) -> None:
        if self.vehicle:
            table.game.alight(table, self)
        table.game.release(table, self.name)

    def resources(self) -> Mapping[str, int]:
        return {"HP": self.hp, "AP": self.ap}

    def fault(self) -> str | None:
        if not 0 <= self.hp <= self.max_hp:
            return f"{self.name}'s HP stay between 0 and max_hp, which is {self.max_hp}."
        return None


class DamageTaken(Change):
    amount: int
    soaked: int
    hp: int
    """What is left."""
    temporary: int = 0
    """Soaked by temporary AP, which go first."""

    def apply(self, fighter: Fighter) -> None:
        fighter.ap -= self.soaked
        fighter.hp = self.hp
        if left := self.temporary:
            statuses = list(fighter.statuses)
            for n, status in enumerate(statuses):
                statuses[n] = structs.replace(status, ap=max(0, status.ap - left))
                left = max(0, left - status.ap)
            fighter.statuses = tuple(statuses)

    def tell(self) -> str:
        soaked = self.soaked + self.temporary
        armour = f", {soaked} of it on armour," if soaked else ""
        return f"{self.who} takes {self.amount} damage{armour} and has {self.hp} HP."


class Healed(Change):
    amount: int
    hp: int

    def apply(self, fighter: Fighter) -> None:
        fighter.hp = self.hp

    def tell(self) -> str:
        return f"{self.who} regains {self.amount} HP and has {self.hp}."


def _without(statuses: tuple[Status, ...], name: str) -> tuple[Status, ...]:
    return statuses and tuple([it for it in statuses if it.condition.name != name])


class ConditionGained(Event):
    """Gaining it again renews it."""

    who: str
    status: Status

    def apply(self, game: RadHack) -> None:
        status = self.status
        if not (status.standing and status.condition.is_still):
            game.note_lasting(self.who)
        if status.condition.clings and status.source not in game.clingers:
            game.clingers = (*[it for it in game.clingers if it in game.named], status.source)
        fighter: Fighter = game.named[self.who]
        fighter.statuses = (*_without(fighter.statuses, status.condition.name), status)

    def tell(self) -> str:
        return f"{self.who} gains a condition: {self.status.describe(self.status.since)}."


class ConditionEnded(Change):
    condition: str

    def apply(self, fighter: Fighter) -> None:
        fighter.statuses = _without(fighter.statuses, self.condition)

    def tell(self) -> str:
        return f"{self.who} loses a condition: {self.condition}."


class UsedToday(Change):
    what: str
    day: int

    def apply(self, fighter: Fighter) -> None:
        fighter.daily = tuple({**dict(fighter.daily), self.what: self.day}.items())


class Moved(Change):
    """`how` says it in the terms of the table, and is empty for passengers."""

    place: int
    how: str = ""

    def apply(self, mover: Any) -> None:
        mover.place = self.place

    def tell(self) -> str:
        return self.how and f"{self.who} {self.how}."
