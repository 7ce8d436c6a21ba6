"""How a sensible player chooses: by the damage that each deed should deal or prevent.

A character's wishes rest on public facts alone. A creature also knows its own moves.
"""

from collections.abc import Iterator
from operator import itemgetter

from ...commands import Command
from ..book.entries import Ability, Item
from ..characters.companions import drone_of
from ..combat.attack import Attack, Pass
from ..combat.moving import Flee, Run, Walk
from ..combat.robots import Direct, Order
from ..combat.weapons import usual_move
from ..core.sides import opponents
from ..core.turns import cannot_attack, cannot_move
from ..effects.using import Use
from ..gear.handling import Clear
from ..harm.first_aid import Treat
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.vehicle import Car
from ..state.wasteland import Wasteland
from ..vehicles.driving import Board, Ram
from .candidates import closing_in
from .estimates import Deed, chance_under, mean, repertoire
from .ploys import appraise, fits, threat

_TRIFLE = 0.5
"""Closing in is better than any ploy that is worth less than this."""
_DRONE_ATTACK = 1.0
_SHORTEST_BURST = 3
_WORTH = itemgetter(0)


def tactics(game: Wasteland, who: str) -> Iterator[Command]:
    """First what takes no action, then the deeds by their worth, and then closing in."""
    fighter = game.the(who, Fighter)
    foes = opponents(game, fighter)
    if len(foes) > 1:
        foes.sort(key=_toughness)
    if "attacks" in fighter.totals.stops:
        yield from (Flee(who), Run(who, away=True))
    known = repertoire(game, fighter)
    ranked = known.strikes
    for ploy in known.ploys:
        ability = ploy.source if type(ploy.source) is Ability else None
        if ability and not fighter.ability_die:
            continue
        worth, _, target = wish = appraise(game, fighter, ploy, foes)
        if ability and (ability.reactive or ability.free):
            if target and _can_spare_the_die(fighter):
                yield _command(fighter, ploy, target)
        elif worth >= _TRIFLE or (target and ploy.verb == "attack"):
            ranked = sorted([*ranked, wish], key=_WORTH, reverse=True)
    if game.lasting or fighter.human or fighter.machine:
        yield from _chores(game, fighter, foes, ranked[0][0] if ranked else 0)
    for _, deed, target in ranked:
        if not _is_ready(fighter, deed):
            continue
        for foe in () if target else foes:
            if fits(fighter, deed, foe) and not (
                fighter.totals.order and cannot_attack(game, fighter, foe)
            ):
                target = foe
                break
        if target:
            command = _command(fighter, deed, target)
            if deed.shot and target.place == fighter.place and _steps_back(game, fighter, command):
                yield Walk(who, away=True)
            yield command
    yield from closing_in(game, fighter, foes)
    yield Pass(who)


def _toughness(foe: Fighter) -> int:
    """The weakest is the first target, and one who is under control the last.

    A creature's HP are secret, so it goes by its HD.
    """
    return (5 * foe.level if foe.SEALED else foe.hp + foe.ap) + (1000 if foe.totals.control else 0)


def _is_ready(fighter: Fighter, deed: Deed) -> bool:
    """No ability is thought of once its die is gone, and no burst with only a Slug or two."""
    if deed.verb == "burst":
        return type(fighter) is Hero and fighter.slugs >= _SHORTEST_BURST
    return bool(fighter.ability_die) or type(deed.source) is not Ability


def _can_spare_the_die(fighter: Fighter) -> bool:
    """The last step of the ability die is kept for the abilities that take an action."""
    return fighter.ability_die > 4 or all(it.reactive or it.free for it in fighter.abilities)


def _steps_back(game: Wasteland, fighter: Fighter, shot: Command) -> bool:
    """A shot at Close range has Disadvantage, and the move is free. Creatures hold their ground."""
    nimble = type(fighter) is Hero and not cannot_move(fighter)
    return nimble and type(shot) is not Clear and not shot.check(game)


def _command(fighter: Fighter, deed: Deed, target: Fighter) -> Command:
    """As the options spell it."""
    who, name, move, source = fighter.name, deed.name, deed.move, deed.source
    if deed.verb == "use":
        return Use(who, name, target.name if move.target in ("foe", "ally") else "", deed.mode)
    if type(fighter) is Creature:
        usual = len(fighter.moves) < 2 or move == usual_move(fighter, target)
        return Attack(who, target.name, "" if usual else name)
    if type(source) is Item and source.jammed and not name:
        return Clear(who)
    return Attack(who, target.name, name, deed.verb == "burst")


def _chores(
    game: Wasteland, fighter: Fighter, foes: list[Fighter], to_beat: float
) -> list[Command]:
    """First aid, taking the wheel, and the rams and orders that are worth more than `to_beat`."""
    who = fighter.name
    chores: list[Command] = []
    for name in game.lasting:
        patient = game.named.get(name)
        if (
            isinstance(patient, Fighter)
            and patient.totals.treatable
            and patient.side == fighter.side
        ):
            chores += [Treat(who, name)] * (not patient.down)
    if fighter.vehicle:
        chores += _at_the_wheel(game, fighter, foes, to_beat)
    if type(fighter) is not Hero:
        return chores
    for foe in foes if fighter.human else ():
        # An order to attack adds 3 and all of the robot's HD to the roll, and turns it for a while.
        if foe.machine and not foe.totals.order:
            worth = chance_under(fighter.stat("CHA") - 3 - foe.level) * 3 * threat(foe)
            chores += [Order(who, "attack", (foe.name,))] * (worth > to_beat)
    if fighter.machine and to_beat < _DRONE_ATTACK and drone_of(game, fighter):
        chores += [Direct(who, foe.name) for foe in foes]
    return chores


def _at_the_wheel(
    game: Wasteland, rider: Fighter, foes: list[Fighter], to_beat: float
) -> list[Command]:
    """Wrecking a vehicle fells nobody, so only those on foot are worth running down."""
    car = game.the(rider.vehicle, Car)
    driver = car.driver(game)
    if driver is None and type(rider) is Hero:
        return [Board(rider.name, car.name, wheel=True)]
    afoot = [it.name for it in foes if not it.vehicle] if driver is rider and car.model.ram else []
    if afoot and mean(game, rider, car.model.ram) * chance_under(rider.stat("DEX")) > to_beat:
        return [Ram(rider.name, name) for name in afoot]
    return []
