"""What the end of a fight brings: conditions end, the fallen come round, the party regroups."""

from ...aggregates import PARTY
from ..core.burdens import end_condition, restore_ap
from ..core.ranges import Moved
from ..core.sides import present
from ..core.turns import TurnSpent
from ..gear.usage import drain, wear
from ..harm.falling import die
from ..harm.injury import come_round
from ..state.fighter import Fighter
from ..state.hero import Hero
from ..state.turn_order import OrderedFight
from ..state.vehicle import Car
from ..state.wasteland import Play


def wind_down(table: Play, fighter: Fighter) -> None:
    """End all that lasts for the fight, for one who leaves it or sees it end."""
    if fighter.spent:
        table.emit(TurnSpent(fighter.name, ()))
    for status in fighter.statuses:
        if status.condition.held or status.condition.until in ("fight", "turn"):
            if not fighter.dead:
                drain(table, fighter, status)
            end_condition(table, fighter, status)
    if type(fighter) is Hero and not fighter.dead:
        for item in tuple(fighter.items.values()):
            if item.tech and item.worn and fighter.works(item):
                if item.mends:
                    restore_ap(table, fighter)
                if item.powered and item.use is None:
                    wear(table, fighter, fighter.first("pack") or item)


def after_the_fight(table: Play, fight: OrderedFight) -> None:
    """Bring the fallen round, unless they were abandoned, and regroup the party."""
    apart = fight.escaped
    for who in tuple(fight.members):
        if who not in table.game.named:
            continue  # A drone goes with its owner.
        fighter = table.game.fighters[who]
        wind_down(table, fighter)
        if type(fighter) is Hero and not fighter.dead:
            apart = apart or fighter.place != 0
            if fighter.down:
                (die if _abandoned(fight, fighter) else come_round)(table, fighter)
    if apart:
        _regroup(table)


def _abandoned(fight: OrderedFight, hero: Hero) -> bool:
    """A party that loses or runs cannot retrieve its fallen, unless nobody is left to stop it."""
    left_behind = fight.outcome == "lost" or (fight.outcome == "fled" and not hero.vehicle)
    return left_behind and hero.side == PARTY and bool(fight.foes or fight.party)


def _regroup(table: Play) -> None:
    """Whoever is in no fight gathers at place 0, from which newcomers' ranges are counted."""
    game = table.game
    free = [it for it in present(game, "") if it.side == PARTY or it.vehicle]
    for it in (*free, *[it for it in game.each(Car) if not it.encounter(game)]):
        if it.place:
            table.emit(Moved(it.name, 0))
