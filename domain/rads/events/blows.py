"""Attack and defence. Whatever shows an Extra's score is sealed."""

from ...events import Change, Event, Modifiers, Verdict
from ..state.combat import Combat
from ..state.fighters import Fighter
from ..state.world import RadsWorld
from .wording import working


class AttackRolled(Verdict):
    target: str
    weapon_damage: int

    def tell(self) -> str:
        weapon = f", and the weapon adds {self.weapon_damage:+}" if self.success else ""
        return f"That is {self.total} against {self.target}'s defence of {self.against}{weapon}."


class Attacked(Event):
    who: str
    target: str
    weapon: str
    total: int
    hit: bool
    modifiers: Modifiers = ()
    thrown: bool = False

    def tell(self) -> str:
        weapon = f"thrown {self.weapon}" if self.thrown else self.weapon
        result = "hits" if self.hit else "misses"
        return (
            f"{self.who} {result} {self.target} ({weapon}: {working(self.total, self.modifiers)})."
        )


class DefenceRolled(Verdict):
    attacker: str

    def tell(self) -> str:
        return f"That is {self.total} against {self.attacker}'s attack of {self.against}."


class Defended(Event):
    who: str
    attacker: str
    total: int
    safe: bool
    modifiers: Modifiers = ()

    def apply(self, game: RadsWorld) -> None:
        game.the(game.the(self.who, Fighter).encounter, Combat).last_defence = self.total

    def tell(self) -> str:
        roll = f"defence {working(self.total, self.modifiers)}"
        if self.safe:
            return f"{self.who} fends off {self.attacker} ({roll})."
        return f"{self.attacker} gets past {self.who}'s guard ({roll})."


class Savaged(Event):
    who: str
    target: str
    total: int
    amount: int
    modifiers: Modifiers = ()

    def tell(self) -> str:
        roll = working(self.total, self.modifiers)
        return f"{self.who} savages {self.target} for {self.amount} more (half of {roll})."


class Protected(Event):
    who: str
    ally: str
    total: int
    amount: int
    modifiers: Modifiers = ()

    def tell(self) -> str:
        roll = working(self.total, self.modifiers)
        return f"{self.who} protects {self.ally}, adding {self.amount} (half of {roll})."


class ShotHeard(Change):
    def apply(self, fight: Combat) -> None:
        fight.heard = True

    def tell(self) -> str:
        return "The shot alerts every bystander in earshot."


class WeaponFell(Change):
    character: str
    weapon: str
    hex: str

    def apply(self, fight: Combat) -> None:
        fight.dropped.add((self.character, self.weapon, self.hex))

    def tell(self) -> str:
        return f"{self.character}'s {self.weapon} falls on {self.hex}."


class WeaponPickedUp(Change):
    character: str
    weapon: str
    hex: str

    def apply(self, fight: Combat) -> None:
        fight.dropped.remove((self.character, self.weapon, self.hex))

    def tell(self) -> str:
        return f"{self.character} picks up the {self.weapon}."
