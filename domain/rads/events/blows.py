"""Attack and defence. Whatever shows an Extra's score is sealed."""

from ...events import Change, Event, Modifiers, Sum, Verdict
from ..state.combat import Combat
from ..state.world import RadsWorld
from .wording import Faces, rolled, working


def _using(weapon: str, thrown: bool) -> str:
    return f"thrown {weapon}" if thrown else weapon


def _damage(margin: int, weapon_damage: int) -> str:
    damage = max(0, margin + weapon_damage)
    return f": a margin of {margin} and {weapon_damage:+} for the weapon make {damage} damage"


class Attacked(Event):
    """What everybody sees of a Free Rad's attack on an Extra."""

    who: str
    target: str
    weapon: str
    total: int
    hit: bool
    modifiers: Modifiers = ()
    thrown: bool = False
    faces: Faces = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def _result(self) -> str:
        return "hits" if self.hit else "misses"

    def tell(self) -> str:
        return (
            f"{self.who} {self._result()} {self.target} ({_using(self.weapon, self.thrown)}) "
            f"with attack {working(self.total, self.faces, self.modifiers)}."
        )


class RadAttacked(Attacked):
    """A Free Rad attacks another, whose defence roll has yet to say whether it hits."""

    def _result(self) -> str:
        return "attacks"


class AttackRolled(Verdict):
    target: str
    weapon_damage: int
    faces: Faces = ()
    against_modifiers: Modifiers = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        damage = _damage(self.total - self.against, self.weapon_damage) if self.success else ""
        return (
            f"That is {working(self.total, self.faces, self.modifiers)} against {self.target}'s "
            f"defence of {working(self.against, (), self.against_modifiers)}{damage}."
        )


class Defended(Event):
    """What everybody sees of a defence roll."""

    who: str
    attacker: str
    total: int
    safe: bool
    modifiers: Modifiers = ()
    faces: Faces = ()

    def apply(self, game: RadsWorld) -> None:
        game.fights[game.fighters[self.who].encounter].last_defence = self.total

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        roll = working(self.total, self.faces, self.modifiers)
        if self.safe:
            return f"{self.who} fends off {self.attacker} with defence {roll}."
        return f"{self.attacker} gets past {self.who}'s defence of {roll}."


class DefenceRolled(Verdict):
    attacker: str
    faces: Faces = ()
    against_modifiers: Modifiers = ()
    weapon_damage: int | None = None

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        damage = ""
        if not self.success and self.weapon_damage is not None:
            damage = _damage(self.against - self.total, self.weapon_damage)
        return (
            f"That is {working(self.total, self.faces, self.modifiers)} against {self.attacker}'s "
            f"attack of {working(self.against, (), self.against_modifiers)}{damage}."
        )


class ExtrasClashed(Event):
    """What everybody sees of one Extra's attack on another."""

    who: str
    target: str
    hit: bool

    def tell(self) -> str:
        return f"{self.who} {'hits' if self.hit else 'misses'} {self.target}."


class ScoresCompared(Event):
    who: str
    target: str
    attack: int
    defence: int
    weapon_damage: int
    attack_modifiers: Modifiers = ()
    defence_modifiers: Modifiers = ()

    def tell(self) -> str:
        margin = self.attack - self.defence
        defence = working(self.defence, (), self.defence_modifiers)
        return (
            f"That is {self.who}'s attack of {working(self.attack, (), self.attack_modifiers)} "
            f"against {self.target}'s defence of {defence}"
            f"{_damage(margin, self.weapon_damage) if margin >= 0 else ''}."
        )


class Savaged(Event):
    who: str
    target: str
    total: int
    amount: int
    modifiers: Modifiers = ()
    faces: Faces = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        roll = working(self.total, self.faces, self.modifiers)
        return (
            f"{self.who} savages {self.target} for {self.amount} more: half of {roll}, rounded up."
        )


class Protected(Event):
    who: str
    ally: str
    total: int
    amount: int
    modifiers: Modifiers = ()
    faces: Faces = ()

    def sum_shown(self) -> Sum | None:
        return rolled(self.total, self.faces, self.modifiers)

    def tell(self) -> str:
        roll = working(self.total, self.faces, self.modifiers)
        return f"{self.who} protects {self.ally}, adding {self.amount}: half of {roll}, rounded up."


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
