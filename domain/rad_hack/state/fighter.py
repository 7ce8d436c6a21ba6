"""What player characters and creatures have in common: HP behind armour, and conditions."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, get_args

from msgspec import structs

from ...aggregates import Character
from ...dice import Numbers
from ...events import Change, Event, Harm, Modifiers, Sum
from ...table import Table
from ..book.effects import Effect, Stat
from ..book.entries import Ability, Die
from .backdrop import Backdrop
from .conditions import NO_TOTALS, Status, Totals, add_up


class Fighter(Character, kw_only=True):
    SEALED: ClassVar[bool] = False
    """Whether its numbers are the GM's secret. That follows the class, and never the side."""
    WORDS = frozenset({"totals", "spent", "daily"})
    UNSAVED = frozenset({"totals", "spent"})
    PLACE = {"place": 0}

    level: int = 1
    hp: int = 0
    max_hp: int = 0
    ap: int = 0
    """Armour points not yet spent."""
    machine: bool = False
    human: bool = False
    place: int = 0
    """Where it stands on a line. The difference between two places is their range."""
    statuses: tuple[Status, ...] = ()
    """Everything that bends a rule is one of these: drugs, wounds, gear, a seat in a vehicle."""
    totals: Totals = NO_TOTALS
    abilities: tuple[Ability, ...] = ()
    ability_die: int = 0
    full_ability_die: int = 0
    spent: tuple[str, ...] = ()
    """What it has used of the turn under way."""
    daily: tuple[tuple[str, int], ...] = ()
    """The day on which it last did each once-a-day thing."""
    vehicle: str = ""
    precognition: bool = False
    """Whether a Psionic's is still to be used."""

    def hold(self, statuses: Iterable[Status]) -> None:
        """For an event's `apply`: have just these conditions."""
        self.statuses = tuple(statuses)
        self.totals = add_up(self.statuses) if self.statuses else NO_TOTALS

    def status(self, name: str) -> Status | None:
        for status in self.statuses:
            if status.condition.name == name:
                return status
        return None

    def immune(self, harm: str) -> bool:
        if self.machine and harm in ("poison", "radiation"):
            return True
        return harm in self.totals.immune_to

    def ability(self, name: str) -> Ability | None:
        for ability in self.abilities:
            if ability.name == name:
                return ability
        return None

    def stat(self, stat: Stat) -> int:
        """The score of the moment."""
        raise NotImplementedError

    def damage_dice(self) -> tuple[Numbers, Numbers]:
        """Armed, and unarmed."""
        raise NotImplementedError

    def heal(self, table: Table[Backdrop], healing: Sum) -> None:
        total, faces, modifiers = healing
        gained = min(total, self.max_hp - self.hp)
        if gained < total and (faces or modifiers):
            modifiers += (("beyond the maximum", gained - total),)
        healed = Healed(self.name, gained, self.hp + gained, faces, modifiers)
        (table.seal if self.SEALED else table.emit)(healed)

    def gain(self, table: Table[Backdrop], status: Status) -> None:
        table.emit(ConditionGained(self.name, status))

    def show_as_set(self, table: Table[Backdrop], field: str) -> None:
        if field == "ap" and (spare := min(self.ap, self.totals.ap)):
            allowed = AllowedFor(self.name, "ap", self.ap - spare, "temporary AP")
            (table.seal if self.SEALED else table.emit)(allowed)

    def lose(self, table: Table[Backdrop], statuses: Iterable[Status]) -> None:
        for status in statuses:
            (table.seal if status.secret else table.emit)(ConditionEnded(self.name, status.name))

    def resources(self) -> Mapping[str, int]:
        return {"HP": self.hp, "AP": self.ap}

    def fault(self) -> str | None:
        if not 0 <= self.hp <= self.max_hp:
            return f"{self.name}'s HP stay between 0 and max_hp, which is {self.max_hp}."
        if not {self.ability_die, self.full_ability_die} <= {*get_args(Die)}:
            return f"{self.name}'s ability die has 4, 6, 8, 10, 12 or 20 sides, or is 0."
        return None


def in_sight(game: Backdrop, names: tuple[str, ...]) -> list[Fighter]:
    """Of fighters that the game has noted, those who are neither away nor hidden."""
    seen: list[Fighter] = []
    for name in names:
        if name in game.named and not (fighter := game.the(name, Fighter)).hidden:
            seen.append(fighter)
    return seen


class DamageTaken(Change):
    amount: int
    soaked: int
    hp: int
    """What is left."""
    temporary: int = 0
    """Soaked by temporary AP, which go first."""
    told: bool = False
    """Whether a `DamageDealt` has told of the blow. Under earlier rules, none did for a hero."""

    def apply(self, fighter: Fighter) -> None:
        fighter.ap -= self.soaked
        fighter.hp = self.hp
        if left := self.temporary:
            statuses: list[Status] = []
            for status in fighter.statuses:
                statuses.append(structs.replace(status, ap=max(0, status.ap - left)))
                left = max(0, left - status.ap)
            fighter.hold(statuses)

    def harm_done(self) -> Harm | None:
        return None if self.told else Harm(self.who, self.amount)

    def tell(self) -> str:
        soaked = self.soaked + self.temporary
        armour = f", {soaked} of it on armour," if soaked else ""
        return f"{self.who} takes {self.amount} damage{armour} and has {self.hp} HP."


class Healed(Change):
    amount: int
    hp: int
    faces: tuple[int, ...] = ()
    modifiers: Modifiers = ()

    def apply(self, fighter: Fighter) -> None:
        fighter.hp = self.hp

    def sum_shown(self) -> Sum | None:
        return (
            Sum(self.amount, self.faces, self.modifiers) if self.faces or self.modifiers else None
        )

    def tell(self) -> str:
        return f"{self.who} regains {self.sum_shown() or self.amount} HP and has {self.hp}."


class AllowedFor(Change):
    """The stored value that makes a sheet show what the GM has just set."""

    field: str
    value: int
    cause: str

    def apply(self, fighter: Fighter) -> None:
        fighter.write(self.field, self.value)

    def tell(self) -> str:
        return f"Without {self.cause}, {self.who}'s {self.field} would be {self.value}."


class ConditionGained(Event):
    """Gaining it again renews it."""

    who: str
    status: Status

    def apply(self, game: Backdrop) -> None:
        fighter, name = game.the(self.who, Fighter), self.status.name
        fighter.hold([*[it for it in fighter.statuses if it.condition.name != name], self.status])
        game.take_note(self.who, fighter.totals)

    def tell(self) -> str:
        return f"{self.who} gains a condition: {self.status.describe(self.status.since)}."


class ConditionEnded(Event):
    who: str
    condition: str

    def apply(self, game: Backdrop) -> None:
        fighter = game.the(self.who, Fighter)
        fighter.hold([it for it in fighter.statuses if it.condition.name != self.condition])
        game.take_note(self.who, fighter.totals)

    def tell(self) -> str:
        return f"{self.who} loses a condition: {self.condition}."


class SequelSealed(Change):
    """What a creature's condition does when its time is up, which play has yet to show."""

    condition: str
    after: tuple[Effect, ...]

    def apply(self, fighter: Fighter) -> None:
        fighter.hold(
            structs.replace(it, condition=structs.replace(it.condition, after=self.after))
            if it.name == self.condition
            else it
            for it in fighter.statuses
        )


class UsedToday(Change):
    what: str
    day: int

    def apply(self, fighter: Fighter) -> None:
        fighter.daily = tuple({**dict(fighter.daily), self.what: self.day}.items())


class Narrated(Event):
    """A prompt for the GM, who decides what comes of it."""

    who: str
    what: str
    note: str

    def tell(self) -> str:
        return f"{self.what}, {self.who}: {self.note}"


class MoveMade(Event):
    who: str
    move: str
    target: str = ""

    def tell(self) -> str:
        return f"{self.who} uses {self.move}{f' on {self.target}' if self.target else ''}."
