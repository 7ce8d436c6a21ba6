"""Who may act, move and reach whom. Commands build their checks from these reasons."""

from typing import Final

from ...encounter import apart
from ...events import Change
from ..book.effects import Band
from ..state.conditions import OVERRULED
from ..state.fighter import Fighter, in_sight
from ..state.hero import Hero
from ..state.vehicle import Body, Car, is_standing
from ..state.wasteland import Play, Wasteland
from .ranges import REACH, approach, gap, range_name
from .sides import fights_for

MOVE: Final = "move"


class TurnSpent(Change):
    """What has been used of the turn so far: its move, say."""

    spent: tuple[str, ...]

    def apply(self, fighter: Fighter) -> None:
        fighter.spent = self.spent


def spend(table: Play, fighter: Fighter, what: str) -> None:
    if fighter.encounter:
        table.emit(TurnSpent(fighter.name, (*fighter.spent, what)))


def end_action(table: Play, fighter: Fighter) -> None:
    """In a fight, an action ends the turn. Outside one it is free."""
    if fighter.encounter:
        table.game.fights[fighter.encounter].end_turn(table, fighter.name)


def close_in(table: Play, actor: Fighter, target: Body, band: Band) -> None:
    """Take the turn's move, if it is needed to reach the target."""
    if abs(actor.place - target.place) > REACH[band]:
        approach(table, actor, target, 1)
        spend(table, actor, MOVE)


def reaches(actor: Fighter, target: Body, band: Band) -> bool:
    """A turn includes a move to somewhere Nearby."""
    short = abs(actor.place - target.place) - REACH[band]
    return short < 1 or (short == 1 and not cannot_move(actor))


def unable(fighter: Fighter, thing: str = "actions") -> str | None:
    """Why somebody has no actions, or no `thing`, such as moves or attacks."""
    if fighter.down:
        return f"{fighter.name} is {'dead' if fighter.dead else 'down'}."
    stops = fighter.totals.stops
    if stops and (cause := stops.get(thing) or stops.get("actions")):
        return f"{fighter.name} has no {thing} while this lasts: {cause}."
    return None


def out_of_turn(game: Wasteland, fighter: Fighter) -> str | None:
    """Outside a fight, it is always everybody's turn."""
    if not fighter.encounter:
        return None
    return game.fights[fighter.encounter].out_of_turn(fighter.name)


def cannot_act(game: Wasteland, fighter: Fighter) -> str | None:
    return unable(fighter) or out_of_turn(game, fighter)


def not_at_ease(hero: Hero, doing: str) -> str | None:
    return unable(hero) or (hero.encounter and f"There is no time for {doing} in a fight.")


def not_fighting(fighter: Fighter) -> str:
    return f"{fighter.name} is in no fight. The GM must start one first."


def held_fast(fighter: Fighter) -> str | None:
    cause = fighter.totals.stops.get("moves")
    return cause and f"{fighter.name} cannot move while this lasts: {cause}."


def cannot_move(fighter: Fighter) -> str | None:
    if MOVE in fighter.spent:
        return f"{fighter.name} has already moved this turn."
    if fighter.vehicle:
        return f"{fighter.name} is aboard {fighter.vehicle}."
    return held_fast(fighter)


def elsewhere(game: Wasteland, actor: Fighter, target: Body) -> str | None:
    if type(target) is Car:
        together = not target.crew or target.encounter(game) == actor.encounter
    else:
        together = target.encounter == actor.encounter
    return None if together else apart(actor.name, target.name)


def cannot_reach(game: Wasteland, actor: Fighter, target: Body, band: Band) -> str | None:
    if reaches(actor, target, band):
        return elsewhere(game, actor, target)
    far = range_name(gap(actor, target))
    return f"That reaches {band.title()}, and {target.name} is {far} from {actor.name}."


def under_orders(robot: Fighter) -> str | None:
    """The reason against anything that is no part of an order."""
    order = robot.totals.order
    return order and f"{robot.name} does nothing but its order ({order})."


def cannot_attack(game: Wasteland, attacker: Fighter, target: Body) -> str | None:
    """The reason against attacking this target, whatever the weapon and the range."""
    if target is attacker:
        return "Nobody attacks themselves."
    if not is_standing(target):
        return f"{target.name} is down."
    if attacker.totals.order and (reason := _against_its_order(game, attacker, target)):
        return reason
    return cannot_fight(game, attacker)


def cannot_fight(game: Wasteland, attacker: Fighter) -> str | None:
    """The reason against their attacking anybody at all."""
    if game.clung_to:
        for victim in in_sight(game, game.clung_to):
            for status in () if victim.down else victim.statuses:
                if status.condition.clings and status.source == attacker.name:
                    return f"{attacker.name} clings to {victim.name}, and makes no other attack."
    return unable(attacker, "attacks")


def _against_its_order(game: Wasteland, robot: Fighter, target: Body) -> str | None:
    other = target.driver(game) if type(target) is Car else target
    if other and other.side == fights_for(game, robot):
        return under_orders(robot)
    return refuses_humans(robot) if spares(robot, target) else None


def spares(robot: Fighter, target: Body) -> bool:
    return isinstance(target, Fighter) and target.human and not robot.status(OVERRULED)


def refuses_humans(robot: Fighter) -> str:
    return f"A robot refuses an order to attack a human, unless the GM will overrule {robot.name}."
