"""Attack and defence, with the moves that they trigger: Flurry, Savage, Counter and Protect."""

from typing import Annotated, Any, Final

from ..commands import Action, After, Typed, any_of
from ..events import Modifiers
from ..refusal import AgainstTheRules
from ..table import Table
from .arms import Carried, WeaponFell, in_hand, primary
from .blows import (
    ActionTaken,
    Attacked,
    AttackRolled,
    DefenceRolled,
    Defended,
    Protected,
    Savaged,
    ShotHeard,
)
from .board import THROW, grid_of
from .catalogue import DEBRIS, UNARMED, Weapon
from .combat import Combat, in_range, opponent, take_turn
from .extra import Extra
from .fighter import Fighter
from .free_rad import FreeRad
from .moves import can_make, make, pay, wants
from .order import TARGET
from .rolls import roll
from .terms import Range, Score, TacticalMove, half

WEAPON: Final = "weapon"
_REACH = {
    "melee": "melee reaches 1",
    "thrown": f"a throw reaches {THROW} and needs a clear line",
    "sight": "a wall is in the way",
}


class Attack(Action):
    """Attack, with the radknife unless you name a weapon. An Extra's target rolls defence."""

    verb = "attack"

    target: Annotated[str, any_of(Fighter, "target")]
    weapon: Annotated[Carried, After("with")] = ""
    thrown: bool = False
    modifier: Annotated[Score, Typed.GM_ONLY] = 0

    def run(self, table: Table[Any]) -> None:
        game = table.game
        attacker, fight = take_turn(game, self.actor)
        target = opponent(game, fight, attacker, self.target)
        if not fight.actions:
            fight.require_action(self.actor)
        if type(attacker) is FreeRad:
            self._strike(table, fight, attacker, target)
        elif type(attacker) is Extra:
            if self.weapon or self.thrown:
                raise AgainstTheRules("An Extra's weapon is part of its scores.")
            _require_range(game, attacker, target, attacker.range)
            table.emit(ActionTaken(fight.name))
            _defend(table, fight, target, attacker, self.modifier)
        fight.proceed(table)

    def _strike(self, table: Table[Any], fight: Combat, rad: FreeRad, extra: Extra) -> None:
        if rad.name in fight.testing:
            raise AgainstTheRules(f"{rad.name} cannot attack in the round of an approach test.")
        weapon = in_hand(fight, rad).get(self.weapon) if self.weapon else primary(fight, rad)
        if weapon is None:
            raise AgainstTheRules(f"{rad.name} has no {self.weapon} in hand.")
        if self.thrown:
            if weapon.name == UNARMED:
                raise AgainstTheRules(f"Bare hands cannot be thrown; {DEBRIS} can.")
            weapon = weapon.thrown()
        _require_range(table.game, rad, extra, weapon.range)
        table.emit(ActionTaken(fight.name))
        die = fight.spreads[rad.name].attack
        total, added = roll(table, fight, rad, "attack", die, "attack", ("brutal",), self.modifier)
        if _land(table, fight, rad, extra, weapon, total, added):
            _press_on(table, fight, rad, extra, weapon)


def _require_range(game: Any, attacker: Fighter, target: Fighter, range: Range) -> None:
    grid = game.board and grid_of(game.board)
    if grid and not grid.in_range(attacker.hex, target.hex, range):
        spaces = grid.distance(attacker.hex, target.hex)
        raise AgainstTheRules(f"{target.name} is {spaces} spaces away, and {_REACH[range]}.")


def _land(
    table: Table[Any],
    fight: Combat,
    rad: FreeRad,
    extra: Extra,
    weapon: Weapon,
    total: int,
    added: Modifiers,
) -> bool:
    """Judge an attack roll. A hit for no damage is still a hit."""
    who, score, thrown = rad.name, fight.score(extra, "defence"), weapon.kind == "thrown"
    hit, damage = total >= score, weapon.against_demons if extra.demonic else weapon.damage
    table.emit(Attacked(who, extra.name, weapon.name, total, hit, added, thrown))
    table.seal(AttackRolled(who, total, score, hit, added, extra.name, damage))
    if weapon.kind == "gun" and not fight.heard:
        table.emit(ShotHeard(fight.name))
    if thrown and extra.hex and weapon.name != DEBRIS:
        table.emit(WeaponFell(fight.name, who, weapon.name, extra.hex))
    if hit:
        extra.lose(table, total - score + damage)
    return hit


def _press_on(table: Table[Any], fight: Combat, rad: FreeRad, extra: Extra, used: Weapon) -> None:
    game = table.game
    if can_make(fight, rad, "flurry"):
        targets = tuple([it for it in fight.foes if _arms(game, fight, rad, game.named[it], used)])
        if targets and wants(table, rad, "flurry", "Flurry, and attack again with tactics?"):
            target = game.named[table.ask(rad.name, TARGET, "Attack whom?", targets)]
            _attack_with_tactics(table, fight, rad, target, "flurry", used)
    if (
        can_make(fight, rad, "savage")
        and not extra.down
        and wants(table, rad, "savage", f"Savage {extra.name}?")
    ):
        total, added = make(table, fight, rad, "savage")
        table.emit(Savaged(rad.name, extra.name, total, half(total), added))
        extra.lose(table, half(total))


def _arms(
    game: Any, fight: Combat, rad: FreeRad, extra: Extra, used: Weapon | None = None
) -> dict[str, Weapon]:
    """The weapons in hand that reach. Nobody stoops for debris in the middle of an exchange."""
    arms = in_hand(fight, rad)
    if not used or used.name != DEBRIS:
        del arms[DEBRIS]
    return {name: it for name, it in arms.items() if in_range(game, rad, extra, it.range)}


def _attack_with_tactics(
    table: Table[Any],
    fight: Combat,
    rad: FreeRad,
    extra: Extra,
    move: TacticalMove,
    used: Weapon | None = None,
) -> None:
    arms = _arms(table.game, fight, rad, extra, used)
    usually = used.name if used and used.name in arms else next(iter(arms))
    weapon = arms[table.ask(rad.name, WEAPON, "With which weapon?", tuple(arms), usually)]
    die = pay(table, fight, rad, move)
    total, added = roll(table, fight, rad, move, die, "tactics", ("strategic", "brutal"))
    _land(table, fight, rad, extra, weapon, total, added)


def _defend(table: Table[Any], fight: Combat, rad: FreeRad, extra: Extra, modifier: int) -> None:
    die, score = fight.spreads[rad.name].defence, fight.score(extra, "attack")
    total, added = roll(table, fight, rad, "defence", die, "defence", ("tough",), modifier)
    _judge_defence(table, rad, extra, total, score, added)
    protector = _protector(table, fight, rad, total) if total < score else None
    if protector:
        rolled, more = make(table, fight, protector, "protect")
        table.emit(Protected(protector.name, rad.name, rolled, half(rolled), more))
        total, added = total + half(rolled), (*added, ("Protect", half(rolled)))
        _judge_defence(table, rad, extra, total, score, added)
    if total < score:
        rad.lose(table, score - total + extra.damage)
        if protector:
            protector.lose(table, score - total + extra.damage)
    elif (
        can_make(fight, rad, "counter")
        and _arms(table.game, fight, rad, extra)
        and wants(table, rad, "counter", f"Counter, and attack {extra.name} with tactics?")
    ):
        _attack_with_tactics(table, fight, rad, extra, "counter")


def _judge_defence(
    table: Table[Any], rad: FreeRad, extra: Extra, total: int, score: int, added: Modifiers
) -> None:
    table.emit(Defended(rad.name, extra.name, total, total >= score, added))
    table.seal(DefenceRolled(rad.name, total, score, total >= score, added, extra.name))


def _protector(table: Table[Any], fight: Combat, rad: FreeRad, total: int) -> FreeRad | None:
    """One ally at most protects against a failed roll, from any distance."""
    for who in fight.party:
        if (
            who != rad.name
            and can_make(fight, ally := table.game.named[who], "protect")
            and wants(table, ally, "protect", f"Protect {rad.name}, who has {total} for defence?")
        ):
            return ally
    return None
