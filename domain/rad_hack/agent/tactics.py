"""How a sensible player chooses: by the damage that each deed should deal or prevent.

A character's wishes rest on public facts alone. A creature also knows its own moves.
"""

from collections.abc import Container, Iterator
from operator import itemgetter

from ...commands import Command
from ..book.entries import Ability, Item
from ..characters.companions import drone_of
from ..combat.attack import Attack, Pass
from ..combat.moving import Flee, Run, Walk
from ..combat.robots import Direct, Order
from ..combat.weapons import cannot_fire, usual_move
from ..core.sides import opponents
from ..core.turns import cannot_attack, cannot_fight, cannot_move, reaches, under_orders
from ..effects.using import Use
from ..gear.handling import Clear
from ..state.creature import Creature
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.wasteland import Wasteland
from ..vehicles.driving import Board, Drive, Ram
from .estimates import Deed, Ranked, Repertoire, chance_under, mean, repertoire
from .options import closing_in, first_aid
from .ploys import appraise, threat, toughness

_TRIFLE = 0.5
"""Closing in is better than any ploy that is worth less than this."""
_DRONE_ATTACK = 1.0
_SHORTEST_BURST = 3
_WORTH = itemgetter(0)


def tactics(game: Wasteland, who: str) -> Iterator[Command]:
    """All their wishes, for when the first is not to be had. The last is to pass."""
    wishes: list[Command] = []
    while Pass(who) not in wishes:
        wishes.append(first_wish(game, who, wishes))
        yield wishes[-1]


def first_wish(game: Wasteland, who: str, denied: Container[Command] = ()) -> Command:
    """First what takes no action, then chores, then the deeds by their worth, then closing in.

    For one who is up, it is legal.
    """
    fighter = game.fighters[who]
    foes = opponents(game, fighter)
    if len(foes) > 1:
        foes.sort(key=toughness)
    known = repertoire(game, fighter)
    first, ranked = _weigh(game, fighter, known, foes) if known.ploys else ([], known.strikes)
    if "attacks" in fighter.totals.stops:
        first = [Flee(who), Run(who, away=True), *first]
    if game.treatable:
        first += first_aid(game, fighter)
    to_beat = ranked[0][0] if ranked else 0
    if fighter.vehicle:
        first += _at_the_wheel(game, fighter, foes, to_beat)
    if type(fighter) is Hero:
        first += _orders(game, fighter, foes, to_beat)
    for wish in first:
        if wish not in denied and not wish.check(game):
            return wish
    for _, deed, chosen in ranked:
        target = chosen or _first_within_reach(game, fighter, deed, foes)
        if target and (wish := _if_legal(game, fighter, deed, target)):
            steps_back = deed.shot and target.place == fighter.place and _steps_back(fighter, wish)
            if steps_back and (step := Walk(who, away=True)) not in denied:
                return step
            if wish not in denied:
                return wish
    for wish in closing_in(game, fighter, foes):
        if wish not in denied:
            return wish
    return Pass(who)


def _weigh(
    game: Wasteland, fighter: Fighter, known: Repertoire, foes: list[Fighter]
) -> tuple[list[Command], list[Ranked]]:
    """The ploys that take no action, and the deeds that are worth one, the best first."""
    first: list[Command] = []
    ranked = known.strikes
    for ploy in known.ploys:
        ability = ploy.source if type(ploy.source) is Ability else None
        free = ability and (ability.reactive or ability.free)
        if ability and not (_can_spare_the_die(fighter) if free else fighter.ability_die):
            continue
        worth, _, target = wish = appraise(game, fighter, ploy, foes)
        if target and free:
            first.append(_use(fighter, ploy, target))
        elif target and (worth >= _TRIFLE or ploy.verb == "attack"):
            ranked = sorted([*ranked, wish], key=_WORTH, reverse=True)
    return first, ranked


def _first_within_reach(
    game: Wasteland, fighter: Fighter, strike: Deed, foes: list[Fighter]
) -> Fighter | None:
    if strike.verb != "attack" and _has_run_low(fighter, strike):
        return None
    if strike.spares_machines:
        foes = [it for it in foes if not it.machine]
    if fighter.totals.order:
        foes = [it for it in foes if not cannot_attack(game, fighter, it)]
    for foe in foes:
        if reaches(fighter, foe, strike.move.range):
            return foe
    return None


def _has_run_low(fighter: Fighter, strike: Deed) -> bool:
    """An ability needs its die, and a burst is wasted on a Slug or two."""
    if strike.verb == "burst":
        return type(fighter) is Hero and fighter.slugs < _SHORTEST_BURST
    return type(strike.source) is Ability and not fighter.ability_die


def _can_spare_the_die(fighter: Fighter) -> bool:
    """The last step of the ability die is kept for the abilities that take an action."""
    if fighter.ability_die != 4:
        return fighter.ability_die > 4
    return all(it.reactive or it.free for it in fighter.abilities)


def _steps_back(fighter: Fighter, shot: Command) -> bool:
    """A shot at Close range has Disadvantage, and the move is free. Creatures hold their ground."""
    nimble = type(fighter) is Hero and not (cannot_move(fighter) or under_orders(fighter))
    return nimble and type(shot) is not Clear


def _if_legal(game: Wasteland, fighter: Fighter, deed: Deed, target: Fighter) -> Command | None:
    """A deed as the options spell it. Its target is within reach, so the usual attack needs only
    the attacker's part of its check."""
    name, weapon = deed.name, deed.source
    if deed.verb == "use":
        wish = _use(fighter, deed, target)
    elif type(weapon) is Item and type(fighter) is Hero and cannot_fire(fighter, weapon):
        if name or not weapon.jammed:
            return None
        wish = Clear(fighter.name)
    else:
        if name and type(fighter) is Creature and deed.move == usual_move(fighter, target):
            name = ""
        wish = Attack(fighter.name, target.name, name, deed.verb == "burst")
        if not (name or fighter.totals.order):
            return None if cannot_fight(game, fighter) else wish
    return None if wish.check(game) else wish


def _use(user: Fighter, deed: Deed, target: Fighter) -> Use:
    aimed = deed.move.target in ("foe", "ally")
    return Use(user.name, deed.name, target.name if aimed else "", deed.mode)


def _orders(game: Wasteland, hero: Hero, foes: list[Fighter], to_beat: float) -> list[Command]:
    """The orders to robots and to a drone that are worth more than `to_beat`."""
    orders: list[Command] = []
    for foe in foes if hero.human else ():
        if foe.machine and not foe.totals.order:
            # An order to attack adds 3 and all of the robot's HD, and turns it for several Moments.
            worth = chance_under(hero.stat("CHA") - 3 - foe.level) * 3 * threat(foe)
            if worth > to_beat:
                orders.append(Order(hero.name, "attack", (foe.name,)))
    if hero.machine and to_beat < _DRONE_ATTACK and drone_of(game, hero):
        orders += [Direct(hero.name, foe.name) for foe in foes]
    return orders


def _at_the_wheel(
    game: Wasteland, rider: Fighter, foes: list[Fighter], to_beat: float
) -> list[Command]:
    """Take the wheel from the fallen, carry them off when all is lost, or run somebody down."""
    who, car = rider.name, game.cars[rider.vehicle]
    if car.crew[0] != who:
        takes_over = type(rider) is Hero and not car.driver(game)
        return [Board(who, car.name, wheel=True)] if takes_over else []
    if type(rider) is Hero and _is_hopeless(game, rider, foes):
        return [Flee(who), Drive(who, away=True, daring=True)]
    # Wrecking a vehicle fells nobody, so only those on foot are worth a ram.
    afoot = [it.name for it in foes if not it.vehicle] if car.model.ram else []
    if afoot and mean(game, rider, car.model.ram) * chance_under(rider.stat("DEX")) > to_beat:
        return [Ram(who, name) for name in afoot]
    return []


def _is_hopeless(game: Wasteland, hero: Hero, foes: list[Fighter]) -> bool:
    """Whether they are the last on their feet, and the foes would outlast them twice over."""
    if not hero.encounter or game.fights[hero.encounter].party != [hero.name]:
        return False
    return sum([toughness(it) for it in foes if not it.totals.subdued]) > 2 * toughness(hero)
