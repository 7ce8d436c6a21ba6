"""Attack and defence, with the moves that they trigger: Flurry, Savage, Counter and Protect."""

from typing import Annotated, Final

from ...commands import After, Command, Typed
from ...events import Modifiers
from ..basics.energy import lose
from ..basics.rolls import ATTACK, Effort, defence_of, roll, score
from ..events.blows import (
    Attacked,
    AttackRolled,
    DefenceRolled,
    Defended,
    Protected,
    Savaged,
    ShotHeard,
    WeaponFell,
)
from ..events.rounds import ActionTaken
from ..state.combat import Combat
from ..state.entries import DEBRIS, RADKNIFE, UNARMED, Weapon
from ..state.fighters import AnyFighter, Extra, Fighter, FreeRad
from ..state.grid import THROW
from ..state.terms import Score, TacticalMove, half
from ..state.world import RadsTable, RadsWorld
from .acting import TurnAction, is_opponent, no_action, no_target, proceed
from .arms import Carried, in_hand
from .tactical_moves import TARGET, make, moves_of, wants

WEAPON: Final = "weapon"
_REACH = {
    "melee": "melee reaches 1",
    "thrown": f"a throw reaches {THROW} and needs a clear line",
    "sight": "a wall is in the way",
}


class Attack(TurnAction):
    """Attack, with the radknife unless you name a weapon. A Free Rad rolls to defend."""

    verb = "attack"

    target: AnyFighter
    weapon: Annotated[Carried, After("with")] = ""
    thrown: bool = False
    modifier: Annotated[Score, Typed.GM_ONLY] = 0

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        target = game.get(self.target, Fighter)
        if reason := no_target(fighter, target) or no_action(fight, self.actor):
            return reason
        if isinstance(fighter, Extra):
            if self.weapon or self.thrown:
                return "An Extra's weapon is part of its scores."
            range = fighter.range
        elif self.actor in fight.testing:
            return f"{self.actor} cannot attack in the round of an approach test."
        elif not (weapon := self._wielded(fight, game.the(self.actor, FreeRad))):
            return f"{self.actor} has no {self.weapon} in hand."
        elif self.thrown and weapon.name == UNARMED:
            return f"Bare hands cannot be thrown; {DEBRIS} can."
        else:
            range = weapon.range
        if game.in_range(fighter, target, range):
            return None
        return f"{target.name} is {game.gap(fighter, target)} spaces away, and {_REACH[range]}."

    def _wielded(self, fight: Combat, rad: FreeRad) -> Weapon | None:
        arms = in_hand(fight, rad)
        weapon = arms.get(self.weapon or next(iter(arms)))
        return weapon.thrown() if weapon and self.thrown else weapon

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        target = table.game.the(self.target, Fighter)
        table.emit(ActionTaken(fight.name))
        if isinstance(fighter, FreeRad):
            weapon = self._wielded(fight, fighter)
            assert weapon is not None
            die = fight.dice_of(self.actor).attack
            attack = roll(table, fight, fighter, ATTACK, die, self.modifier)
            if _strike(table, fight, fighter, target, weapon, attack):
                _press_on(table, fight, fighter, target, weapon)
        elif isinstance(fighter, Extra) and isinstance(target, FreeRad):
            attack = score(table, fight, fighter, ATTACK, fighter.attack)
            _defend(table, fight, target, fighter, attack, fighter.damage, self.modifier)
        proceed(table, fight)

    def as_option(self, game: RadsWorld) -> Command | None:
        """Only a radknife is worth throwing, and only on a map. Debris matches the rest."""
        rad = game.find(self.actor, FreeRad)
        if rad and self.thrown and self.weapon != DEBRIS:
            weapon = self._wielded(game.the(rad.encounter, Combat), rad)
            if not (game.board and weapon and weapon.name == RADKNIFE):
                return None
        return self if is_opponent(game, self.actor, self.target) else None


def _strike(
    table: RadsTable, fight: Combat, rad: FreeRad, target: Fighter, weapon: Weapon, attack: Effort
) -> bool:
    """Judge a Free Rad's attack roll. A hit for no damage is still a hit."""
    assert isinstance(target, Extra)
    who, (total, _, added), thrown = rad.name, attack, weapon.kind == "thrown"
    against, _, _ = defence_of(table, fight, target)
    hit, damage = total >= against, weapon.against_demons if target.demonic else weapon.damage
    table.emit(Attacked(who, target.name, weapon.name, total, hit, added, thrown))
    table.seal(AttackRolled(who, total, against, hit, added, target.name, damage))
    if weapon.kind == "gun" and not fight.heard:
        table.emit(ShotHeard(fight.name))
    if thrown and target.hex and weapon.name != DEBRIS:
        table.emit(WeaponFell(fight.name, who, weapon.name, target.hex))
    if hit:
        lose(table, target, total - against + damage)
    return hit


def _press_on(table: RadsTable, fight: Combat, rad: FreeRad, hit: Fighter, used: Weapon) -> None:
    game, moves = table.game, moves_of(fight, rad)
    if "flurry" in moves:
        opponents = game.opponents(fight, rad)
        targets = tuple([it.name for it in opponents if _reaching(game, fight, rad, it, used)])
        if targets and wants(table, rad, "flurry", "Flurry, and attack again with tactics?"):
            target = game.the(table.ask(rad.name, TARGET, "Attack whom?", targets), Fighter)
            _attack_with_tactics(table, fight, rad, target, "flurry", used)
            return
    if "savage" in moves and not hit.down and wants(table, rad, "savage", f"Savage {hit.name}?"):
        total, _, added = make(table, fight, rad, "savage")
        table.emit(Savaged(rad.name, hit.name, total, half(total), added))
        lose(table, hit, half(total))


def _reaching(
    game: RadsWorld, fight: Combat, rad: FreeRad, target: Fighter, used: Weapon | None = None
) -> dict[str, Weapon]:
    """The weapons in hand that reach. Nobody stoops for debris in the middle of an exchange."""
    arms = in_hand(fight, rad)
    if not used or used.name != DEBRIS:
        del arms[DEBRIS]
    return {name: it for name, it in arms.items() if game.in_range(rad, target, it.range)}


def _attack_with_tactics(
    table: RadsTable,
    fight: Combat,
    rad: FreeRad,
    target: Fighter,
    move: TacticalMove,
    used: Weapon | None = None,
) -> None:
    arms = _reaching(table.game, fight, rad, target, used)
    usually = used.name if used and used.name in arms else next(iter(arms))
    weapon = arms[table.ask(rad.name, WEAPON, "With which weapon?", tuple(arms), usually)]
    _strike(table, fight, rad, target, weapon, make(table, fight, rad, move))


def _defend(
    table: RadsTable,
    fight: Combat,
    rad: FreeRad,
    attacker: Fighter,
    attack: Effort,
    damage: int,
    ruling: int = 0,
) -> None:
    against = attack[0]
    total, _, added = defence_of(table, fight, rad, ruling)
    _judge_defence(table, rad, attacker, total, against, added)
    protector = _protector(table, fight, rad, total) if total < against else None
    if protector:
        rolled, _, more = make(table, fight, protector, "protect")
        table.emit(Protected(protector.name, rad.name, rolled, half(rolled), more))
        total, added = total + half(rolled), (*added, ("Protect", half(rolled)))
        _judge_defence(table, rad, attacker, total, against, added)
    if total < against:
        lose(table, rad, against - total + damage)
        if protector:
            lose(table, protector, against - total + damage)
    elif (
        "counter" in moves_of(fight, rad)
        and _reaching(table.game, fight, rad, attacker)
        and wants(table, rad, "counter", f"Counter, and attack {attacker.name} with tactics?")
    ):
        _attack_with_tactics(table, fight, rad, attacker, "counter")


def _judge_defence(
    table: RadsTable, rad: FreeRad, attacker: Fighter, total: int, against: int, added: Modifiers
) -> None:
    table.emit(Defended(rad.name, attacker.name, total, total >= against, added))
    table.seal(DefenceRolled(rad.name, total, against, total >= against, added, attacker.name))


def _protector(table: RadsTable, fight: Combat, rad: FreeRad, total: int) -> FreeRad | None:
    """One ally at most protects against a failed roll, from any distance."""
    for who in fight.rads:
        if who != rad.name:
            ally = table.game.the(who, FreeRad)
            if (
                ally.side == rad.side
                and "protect" in moves_of(fight, ally)
                and wants(
                    table, ally, "protect", f"Protect {rad.name}, who has {total} for defence?"
                )
            ):
                return ally
    return None
