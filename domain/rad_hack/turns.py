"""Who may act, move and reach whom. Each `_fault` is the rule in words, or empty."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, Final

from ..commands import Pick
from ..events import Change
from ..refusal import AgainstTheRules, NotUnderstood
from .blows import Body
from .creature import Creature
from .effects import Band
from .fighter import OVERRULED, Fighter, Play
from .hero import Hero
from .ranges import REACH, approach, gap, range_name, scene_of
from .vehicle import Car

if TYPE_CHECKING:
    from .fight import Fight
    from .game import RadHack

MOVE: Final = "move"
_BODIES = (Hero, Creature, Car)


def _bodies(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return [it.name for it in (*game.each(Fighter), *game.each(Car))]


Target = Annotated[str, Pick("target", _bodies)]


class TurnSpent(Change):
    """What has been used of the turn so far: its move, say."""

    spent: tuple[str, ...]

    def apply(self, fighter: Fighter) -> None:
        fighter.spent = self.spent


def refuse(fault: str) -> None:
    if fault:
        raise AgainstTheRules(fault)


def body(game: RadHack, name: str) -> Body:
    found: Any = game.named.get(name)
    if found.__class__ not in _BODIES or found.hidden:
        raise NotUnderstood(f"There is no character or vehicle {name!r} in play.")
    return found


def action_fault(fighter: Fighter, thing: str = "actions") -> str:
    if fighter.down:
        return f"{fighter.name} is {'dead' if fighter.dead else 'down'}."
    for status in fighter.statuses:
        stops = status.condition.stops
        if stops and (thing in stops or "actions" in stops):
            return f"{fighter.name} has no {thing} while this lasts: {status.name}."
    return ""


def able(game: RadHack, who: str) -> Hero:
    hero = game.get(who, Hero)
    refuse(action_fault(hero))
    return hero


def at_ease(game: RadHack, who: str, doing: str) -> Hero:
    hero = able(game, who)
    refuse(hero.encounter and f"There is no time for {doing} in a fight.")
    return hero


def own_turn(game: RadHack, fighter: Fighter) -> Fight | None:
    """The fight in which it is their turn, or None outside any."""
    if not fighter.encounter:
        return None
    fight: Fight = game.named[fighter.encounter]
    fight.require_turn(fighter.name)
    return fight


@contextmanager
def action(table: Play, fighter: Fighter) -> Generator[None]:
    """In a fight, the block is their turn's action. Outside one it is free."""
    refuse(action_fault(fighter))
    fight = own_turn(table.game, fighter)
    yield
    if fight:
        fight.end_turn(table, fighter.name)


def spend(table: Play, fighter: Fighter, what: str) -> None:
    if fighter.encounter:
        table.emit(TurnSpent(fighter.name, (*fighter.spent, what)))


def move_fault(fighter: Fighter) -> str:
    if MOVE in fighter.spent:
        return f"{fighter.name} has already moved this turn."
    if fighter.vehicle:
        return f"{fighter.name} is aboard {fighter.vehicle}."
    cause = fighter.stopped("moves") if fighter.statuses else ""
    return cause and f"{fighter.name} cannot move while this lasts: {cause}."


def presence_fault(game: RadHack, actor: Fighter, target: Body) -> str:
    if scene_of(game, target) == actor.encounter or (type(target) is Car and not target.crew):
        return ""
    return f"{target.name} is not where {actor.name} is: only one of them is in that fight."


def reaches(actor: Fighter, target: Body, band: Band) -> bool:
    """A turn includes a move to somewhere Nearby, which `close_in` takes when it is needed."""
    short = abs(actor.place - target.place) - REACH[band]
    return short < 1 or (short == 1 and not move_fault(actor))


def within_reach(actor: Fighter, others: list[Fighter], band: Band) -> list[Fighter]:
    """Those that `reaches` holds for."""
    reach = REACH[band] + (not move_fault(actor))
    behind, ahead = actor.place - reach, actor.place + reach
    near: list[Fighter] = []
    for other in others:
        if behind <= other.place <= ahead:
            near.append(other)
    return near


def reach_fault(game: RadHack, actor: Fighter, target: Body, band: Band) -> str:
    if reaches(actor, target, band):
        return presence_fault(game, actor, target)
    far = range_name(gap(actor, target))
    return f"That reaches {band.title()}, and {target.name} is {far} from {actor.name}."


def close_in(table: Play, actor: Fighter, target: Body, band: Band) -> None:
    if abs(actor.place - target.place) > REACH[band]:
        approach(table, actor, target, 1)
        spend(table, actor, MOVE)


def is_standing(target: Body) -> bool:
    return not (target.wreck if type(target) is Car else target.down)


def obedience_fault(robot: Fighter) -> str:
    """For anything that is no part of an order."""
    order = robot.order()
    return f"{robot.name} does nothing but its order ({order.name})." if order else ""


def _is_human(target: Body) -> bool:
    return target.kind == "Human" if type(target) is Hero else getattr(target, "human", False)


def hostility_fault(game: RadHack, attacker: Fighter, target: Body) -> str:
    if target is attacker:
        return "Nobody attacks themselves."
    if target.wreck if type(target) is Car else target.down:
        return f"{target.name} is down."
    if attacker.machine and attacker.order():
        if attacker.SEALED and type(target) is not Creature:
            return obedience_fault(attacker)
        if _is_human(target) and not attacker.status(OVERRULED):
            return (
                "A robot refuses an order to attack a human. "
                f"The GM may rule otherwise, with: overrule {attacker.name}"
            )
    elif type(attacker) is Creature:
        if type(target) is Creature:
            return "Enemies make no tests, so one attacks another only when it is controlled."
        fight = game.named.get(attacker.encounter) if attacker.name in game.clingers else None
        for name in fight.party if fight else ():
            for status in game.named[name].statuses:
                if status.condition.clings and status.source == attacker.name:
                    return f"{attacker.name} clings to {name}, and makes no other attack."
    for status in attacker.statuses:
        if status.condition.stops:
            return action_fault(attacker, "attacks")
    return action_fault(attacker) if attacker.down else ""
