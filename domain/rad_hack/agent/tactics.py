"""How a sensible player chooses: by the damage that each deed should deal or prevent.

A character's wishes rest on public facts alone. A creature also knows its own moves.
"""

from collections.abc import Iterator
from operator import itemgetter

from ...aggregates import NEUTRAL
from ...commands import Command
from ...encounter import Encounter
from ..book.effects import Condition, Stat
from ..book.entries import Ability, Item
from ..characters.companions import drone_of
from ..combat.attack import Attack, Pass
from ..combat.moving import Walk
from ..combat.robots import Direct, Order
from ..combat.weapons import usual_move
from ..core.sides import allies, fights_for, opponents
from ..core.turns import cannot_move, reaches
from ..effects.scene import caught_in
from ..effects.using import Use
from ..gear.handling import Clear
from ..state.creature import Creature
from ..state.fighter import Fighter, afflicted
from ..state.hero import Hero
from ..state.vehicle import Car
from ..state.wasteland import Wasteland
from ..vehicles.driving import Board, Ram
from .candidates import closing_in, first_aid
from .estimates import Deed, Gain, mean, repertoire

Wish = tuple[float, Command]

_FIRST_AID = 3.0
_DRONE_ATTACK = 1.0
_TAKING_THE_WHEEL = 4.0
_USING_UP = 0.5
"""What it costs to use up an item."""
_TRIFLE = 0.5
"""Closing in is better than anything that is worth less than this, but for an attack."""


def tactics(game: Wasteland, who: str) -> Iterator[Command]:
    """First what takes no action, then the deeds by their worth, and then closing in."""
    fighter = game.the(who, Fighter)
    foes = opponents(game, fighter)
    foes.sort(key=_toughness)
    deeds = repertoire(game, fighter)
    wishes = [*_chores(game, fighter, foes)]
    for deed in deeds:
        source = deed.source
        if isinstance(source, Ability) and not fighter.ability_die:
            continue
        worth, target = _appraise(game, fighter, deed, foes)
        if worth <= 0:
            continue
        command = _command(fighter, deed, target)
        if isinstance(source, Ability) and (source.reactive or source.free):
            if _can_spare_the_die(fighter, deeds):
                yield command
        else:
            wishes.append((worth, command))
            if deed.shot and target.place == fighter.place and _steps_back(game, fighter, command):
                wishes[-1] = worth, Walk(who, away=True)
    wishes.sort(key=itemgetter(0), reverse=True)
    for worth, command in wishes:
        if worth >= _TRIFLE or type(command) is Attack:
            yield command
    yield from closing_in(game, fighter, foes)
    yield from (command for _, command in wishes)
    yield Pass(who)


def _toughness(foe: Fighter) -> int:
    """The weakest is the first target, and one who is under control the last.

    A creature's HP are secret, so it goes by its HD.
    """
    return (5 * foe.level if foe.SEALED else foe.hp + foe.ap) + (1000 if foe.totals.order else 0)


def _can_spare_the_die(fighter: Fighter, deeds: list[Deed]) -> bool:
    """The last step of the ability die is kept for the abilities that take an action."""
    abilities = [it.source for it in deeds if isinstance(it.source, Ability)]
    return fighter.ability_die > 4 or all(it.reactive or it.free for it in abilities)


def _steps_back(game: Wasteland, fighter: Fighter, shot: Command) -> bool:
    """A shot at Close range has Disadvantage, and the move is free. Creatures hold their ground."""
    return _is_nimble(fighter) and not isinstance(shot, Clear) and not shot.check(game)


def _is_nimble(fighter: Fighter) -> bool:
    return isinstance(fighter, Hero) and not (cannot_move(fighter) or fighter.totals.order)


def _command(fighter: Fighter, deed: Deed, target: Fighter) -> Command:
    """As the options spell it."""
    who, name, source = fighter.name, deed.name, deed.source
    if deed.verb == "use":
        aimed = deed.move.target or (isinstance(source, Item) and source.kind == "drug")
        return Use(
            who, name, target.name if aimed and deed.move.target != "destination" else "", deed.mode
        )
    if isinstance(fighter, Creature):
        return Attack(who, target.name, "" if deed.move == usual_move(fighter, target) else name)
    if isinstance(source, Item) and source.jammed and not name:
        return Clear(who)
    return Attack(who, target.name, name, deed.verb == "burst")


def _appraise(
    game: Wasteland, fighter: Fighter, deed: Deed, foes: list[Fighter]
) -> tuple[float, Fighter]:
    """What a deed is worth, with the first foe or the best ally to do it to."""
    move = deed.move
    if deed.verb == "use" and not isinstance(deed.source, Item) and fighter.status(deed.name):
        return 0, fighter
    if move.target == "foe":
        for foe in foes:
            fits = reaches(fighter, foe, move.range) and not (deed.spares_machines and foe.machine)
            if fits and (worth := _worth(game, fighter, deed, foe)) > 0:
                return worth, foe
        return 0, fighter
    best = 0.0, fighter
    for ally in allies(game, fighter) if move.target == "ally" else (fighter,):
        if ally.SEALED or ally.hp < ally.max_hp or deed.gains[0].kind != "healing":
            fits = reaches(fighter, ally, move.range) and not (
                move.target and deed.spares_machines and ally.machine
            )
            if fits and (worth := _worth(game, fighter, deed, ally)) > best[0]:
                best = worth, ally
    return best


def _worth(game: Wasteland, fighter: Fighter, deed: Deed, target: Fighter) -> float:
    worth = 0.0
    for gain in deed.gains:
        aim = gain.aim
        if aim is None:
            worth += _value(game, fighter, gain, target, deed.move.target == "foe")
        elif aim.to == "self":
            worth += _value(game, fighter, gain, fighter, False)
        else:
            side = fights_for(game, fighter)
            for it in caught_in(game, aim, fighter, target):
                worth += _value(game, fighter, gain, it, it.side not in (side, NEUTRAL))
    source = deed.source
    if deed.stat:
        point_blank = deed.shot and target.place == fighter.place and not _is_nimble(fighter)
        chance = (
            _chance(fighter, deed.stat, target) if deed.move.attack or not fighter.SEALED else 1
        )
        worth *= chance * chance if point_blank or deed.unskilled else chance
    if isinstance(source, Item) and isinstance(fighter, Hero):
        if deed.verb == "use":
            return worth - _USING_UP
        # A burst ends in a jam, and clearing that costs an action.
        if deed.verb == "burst":
            worth *= min(fighter.slugs, ((source.die or 0) + 1) / 2) / 2
        if source.jammed:
            worth *= 0.5 if fighter.slugs else 0
    return worth


def _value(game: Wasteland, fighter: Fighter, gain: Gain, subject: Fighter, hostile: bool) -> float:
    """What one part of a deed is worth. Harm to a friend, or help to a foe, counts against it."""
    if gain.condition and _needless(gain.condition, subject):
        return 0
    size = gain.size
    if gain.kind == "hindrance":
        size *= _threat(subject) if _may_hinder(game, fighter) else 0
    elif gain.kind == "healing":
        missing = 0 if subject.SEALED else subject.max_hp - subject.hp
        size = -min(missing, size) * (1.5 if missing and subject.hp <= 4 else 0.4)
    elif gain.kind == "boon":
        size = -size
    return size if hostile else -size


def _needless(condition: Condition, subject: Fighter) -> bool:
    """Whether they are seen to have it already, or all the Advantage that it gives."""
    if condition.poison and subject.machine:
        return True
    only_edges = condition.advantage and not (condition.ap or condition.attacks > 1)
    for status in subject.statuses:
        held = status.condition
        if held.name == condition.name or (
            only_edges and {*held.advantage} >= {*condition.advantage}
        ):
            return True
    return False


def _may_hinder(game: Wasteland, fighter: Fighter) -> bool:
    """Only harm ends a fight, and no die runs out for a creature: it hinders one round in three."""
    fight = game.find(fighter.encounter, Encounter)
    return not (fighter.SEALED and fight) or fight.round % 3 == 1


def _threat(fighter: Fighter) -> float:
    """The damage that one of their turns should deal."""
    return sum(sides + 1 for sides in fighter.damage_dice()) / 4


def _chance(fighter: Fighter, stat: Stat, target: Fighter) -> float:
    if fighter.SEALED:
        return 0.5
    margin = fighter.stat(stat) - 1 - max(0, target.level - fighter.level)
    return min(19, max(1, margin)) / 20


def _chores(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> Iterator[Wish]:
    """What is no weapon, ability or item: first aid, vehicles, and orders to robots and drones."""
    who = fighter.name
    if game.lasting and any(it.totals.treatable for it in afflicted(game)):
        yield from ((_FIRST_AID, it) for it in first_aid(game, fighter))
    if car := game.find(fighter.vehicle, Car):
        driver = car.driver(game)
        if driver is None and isinstance(fighter, Hero):
            yield _TAKING_THE_WHEEL, Board(who, car.name, wheel=True)
        elif driver is fighter and car.model.ram:
            # Wrecking a vehicle fells nobody, so only those on foot are worth running down.
            damage = mean(game, fighter, car.model.ram)
            for foe in foes:
                if not foe.vehicle:
                    yield damage * _chance(fighter, "DEX", foe), Ram(who, foe.name)
    if not isinstance(fighter, Hero):
        return
    for foe in foes if fighter.human else ():
        if foe.machine and not foe.totals.order:
            # An order to attack adds 3 and all of the robot's HD to the roll.
            chance = _chance(fighter, "CHA", fighter) - (3 + foe.level) / 20
            yield chance * 2 * _threat(foe), Order(who, "attack", (foe.name,))
    if fighter.machine and drone_of(game, fighter):
        yield from ((_DRONE_ATTACK, Direct(who, foe.name)) for foe in foes)
