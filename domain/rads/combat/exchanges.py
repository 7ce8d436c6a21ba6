"""Attack against defence, with the moves that they trigger: Flurry, Savage, Counter and Protect."""

from typing import Final

from ..basics.energy import lose
from ..basics.rolls import ATTACK, Effort, defence_of, roll, score
from ..events.blows import (
    Attacked,
    AttackRolled,
    DefenceRolled,
    Defended,
    ExtrasClashed,
    Protected,
    RadAttacked,
    Savaged,
    ScoresCompared,
    ShotHeard,
    WeaponFell,
)
from ..events.fighters import DemonUnmasked, ReachShown
from ..state.combat import Combat
from ..state.entries import AGAINST_DEMONS, DEBRIS, Weapon
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.terms import RANGES, TacticalMove, half
from ..state.world import RadsTable, RadsWorld
from .arms import in_hand
from .tactical_moves import TARGET, make, moves_of, wants

WEAPON: Final = "weapon"


def rad_attacks(
    table: RadsTable, fight: Combat, rad: FreeRad, target: Fighter, weapon: Weapon, ruling: int
) -> None:
    attack = roll(table, fight, rad, ATTACK, fight.dice_of(rad.name).attack, ruling)
    if _strike(table, fight, rad, target, weapon, attack) and (moves := moves_of(fight, rad)):
        flurried = "flurry" in moves and _flurry(table, fight, rad, weapon)
        if not flurried and "savage" in moves and not target.down:
            _savage(table, fight, rad, target)


def extra_attacks(
    table: RadsTable, fight: Combat, extra: Extra, target: Fighter, ruling: int
) -> None:
    """The GM's ruling goes on the defence roll or, between Extras, on the attack score."""
    if extra.range != "melee" and (spaces := table.game.gap(extra, target)) > extra.seen_reach:
        table.emit(ReachShown(extra.name, spaces))
    if type(target) is FreeRad:
        attack = score(table, fight, extra, ATTACK, extra.attack)
        _defend(table, fight, target, extra, attack, ("", extra.damage), ruling)
    elif type(target) is Extra:
        total, _, added = score(table, fight, extra, ATTACK, extra.attack, ruling)
        against, _, guard = defence_of(table, fight, target)
        damage = AGAINST_DEMONS if target.demonic else extra.damage
        table.emit(ExtrasClashed(extra.name, target.name, total >= against))
        table.seal(ScoresCompared(extra.name, target.name, total, against, damage, added, guard))
        if total >= against:
            _wound(table, target, extra, total - against, "", damage)


def _strike(
    table: RadsTable, fight: Combat, rad: FreeRad, target: Fighter, weapon: Weapon, attack: Effort
) -> bool:
    """Judge a Free Rad's attack roll. A hit for no damage is still a hit."""
    who, (total, faces, added), thrown = rad.name, attack, weapon.kind == "thrown"
    if type(target) is not Extra:
        assert type(target) is FreeRad
        table.emit(RadAttacked(who, target.name, weapon.name, total, False, added, thrown, faces))
        _after_use(table, fight, who, target, weapon)
        return _defend(table, fight, target, rad, attack, (weapon.name, weapon.damage))
    against, _, guard = defence_of(table, fight, target)
    hit, damage = total >= against, weapon.against_demons if target.demonic else weapon.damage
    table.emit(Attacked(who, target.name, weapon.name, total, hit, added, thrown, faces))
    table.seal(AttackRolled(who, total, against, hit, added, target.name, damage, faces, guard))
    _after_use(table, fight, who, target, weapon)
    if hit:
        _wound(table, target, rad, total - against, weapon.name, damage)
    return hit


def _after_use(table: RadsTable, fight: Combat, who: str, target: Fighter, weapon: Weapon) -> None:
    """Hit or miss, a gun is heard and a thrown weapon falls."""
    if weapon.kind == "gun" and not fight.heard:
        table.emit(ShotHeard(fight.name))
    elif weapon.kind == "thrown" and target.hex and weapon.name != DEBRIS:
        table.emit(WeaponFell(fight.name, who, weapon.name, target.hex))


def _wound(
    table: RadsTable, extra: Extra, dealer: Fighter, margin: int, weapon: str, damage: int
) -> None:
    """How a demon takes a hit gives it away."""
    if extra.demonic and not extra.looks_demonic:
        table.emit(DemonUnmasked(extra.name))
    parts = ("margin", margin), (weapon or "weapon", damage)
    lose(table, extra, margin + damage, dealer.name, weapon, parts)


def _defend(
    table: RadsTable,
    fight: Combat,
    rad: FreeRad,
    attacker: Fighter,
    attack: Effort,
    weapon: tuple[str, int],
    ruling: int = 0,
) -> bool:
    """Whether the attack gets through. `weapon` is its name, if that is known, and its damage."""
    who, (against, _, edge), (means, damage) = rad.name, attack, weapon
    total, faces, added = defence_of(table, fight, rad, ruling)
    record = table.seal if type(attacker) is Extra else table.emit
    protector = None
    # A protected roll is judged a second time.
    while True:
        safe = total >= against
        table.emit(Defended(who, attacker.name, total, safe, added, faces))
        record(DefenceRolled(who, total, against, safe, added, attacker.name, faces, edge, damage))
        if safe or protector or not (protector := _protector(table, fight, rad, total)):
            break
        bonus = _protect(table, fight, protector, who)
        total, added = total + bonus, (*added, ("Protect", bonus))
    if not safe:
        lose(table, rad, against - total + damage, attacker.name, means)
        if protector:
            lose(table, protector, against - total + damage, attacker.name, means)
    elif "counter" in moves_of(fight, rad):
        _counter(table, fight, rad, attacker)
    return not safe


def _protector(table: RadsTable, fight: Combat, rad: FreeRad, total: int) -> FreeRad | None:
    """One ally at most protects against a failed roll, from any distance."""
    for who in fight.rads:
        if who != rad.name:
            ally = table.game.rads[who]
            if ally.side == rad.side and "protect" in moves_of(fight, ally):
                question = (
                    f"Protect {rad.name}, adding half a tactics roll to a defence of {total}? "
                    f"If it still fails, you lose as much Energy as {rad.name} does."
                )
                if wants(table, ally, "protect", question):
                    return ally
    return None


def _protect(table: RadsTable, fight: Combat, rad: FreeRad, ally: str) -> int:
    total, faces, added = make(table, fight, rad, "protect")
    table.emit(Protected(rad.name, ally, total, half(total), added, faces))
    return half(total)


def _savage(table: RadsTable, fight: Combat, rad: FreeRad, target: Fighter) -> None:
    if wants(table, rad, "savage", f"Savage {target.name}, for half a tactics roll more damage?"):
        total, faces, added = make(table, fight, rad, "savage")
        table.emit(Savaged(rad.name, target.name, total, half(total), added, faces))
        lose(table, target, half(total), rad.name, "Savage")


def _flurry(table: RadsTable, fight: Combat, rad: FreeRad, used: Weapon) -> bool:
    game, arms = table.game, _ready(fight, rad, used).values()
    longest = max(arms, key=lambda it: RANGES.index(it.range)).range
    targets = tuple(
        [it.name for it in game.opponents(fight, rad) if game.in_range(rad, it, longest)]
    )
    if not (targets and wants(table, rad, "flurry", "Flurry, and attack again with tactics?")):
        return False
    target = game.fighters[table.ask(rad.name, TARGET, "Attack whom?", targets)]
    reaching = _reaching(game, fight, rad, target, used)
    _attack_with_tactics(table, fight, rad, target, "flurry", reaching, used)
    return True


def _counter(table: RadsTable, fight: Combat, rad: FreeRad, attacker: Fighter) -> None:
    arms = _reaching(table.game, fight, rad, attacker)
    if arms and wants(table, rad, "counter", f"Counter, and attack {attacker.name} with tactics?"):
        _attack_with_tactics(table, fight, rad, attacker, "counter", arms)


def _ready(fight: Combat, rad: FreeRad, used: Weapon | None) -> dict[str, Weapon]:
    """Nobody stoops for debris in the middle of an exchange."""
    arms = in_hand(fight, rad)
    if not used or used.name != DEBRIS:
        del arms[DEBRIS]
    return arms


def _reaching(
    game: RadsWorld, fight: Combat, rad: FreeRad, target: Fighter, used: Weapon | None = None
) -> dict[str, Weapon]:
    arms = _ready(fight, rad, used).items()
    return {name: it for name, it in arms if game.in_range(rad, target, it.range)}


def _attack_with_tactics(
    table: RadsTable,
    fight: Combat,
    rad: FreeRad,
    target: Fighter,
    move: TacticalMove,
    arms: dict[str, Weapon],
    used: Weapon | None = None,
) -> None:
    usually = used.name if used and used.name in arms else next(iter(arms))
    weapon = arms[table.ask(rad.name, WEAPON, "With which weapon?", tuple(arms), usually)]
    _strike(table, fight, rad, target, weapon, make(table, fight, rad, move))
