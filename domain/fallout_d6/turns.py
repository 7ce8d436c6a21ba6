"""A turn: declaring its actions, what may be done in it, and when it is over."""

from typing import ClassVar, Literal

from ..commands import Action
from ..encounter import apart
from ..text.names import listed
from .events.combat import ActionsDeclared, ActionTaken, Passed
from .harm.wounds import lose_aim
from .picks import Actions
from .state.car import Body
from .state.effects import ROUND
from .state.fight import Fight
from .state.fighter import Fighter
from .state.gear import POINT_BLANK
from .state.wasteland import FalloutTable, Wasteland

Doing = Literal["fighting", "defending", "retreating", "other"]
"""Fighting is attacking and all that leads up to it."""


def is_down(fighter: Fighter) -> str | None:
    if not fighter.down:
        return None
    return f"{fighter.name} is {'dead' if fighter.dead else 'unconscious'}."


def is_in_no_fight(fighter: Fighter) -> str | None:
    if fighter.encounter:
        return None
    return is_down(fighter) or f"{fighter.name} is in no fight. The GM begins one with 'start'."


def cannot_act(game: Wasteland, fighter: Fighter, doing: Doing = "other") -> str | None:
    """Outside a fight, anybody who stands may act at any time. Whoever may do an "other" thing
    may do everything."""
    who = fighter.name
    if fighter.down or not fighter.encounter:
        return is_down(fighter)
    if reason := game.fights[fighter.encounter].out_of_turn(who):
        return reason
    if "winded" in fighter.effects and game.has_begun(fighter, "winded"):
        return f"{who} is winded and can only defend passively, so the turn is a 'pass'."
    reeling = "on the defensive" in fighter.effects and doing in ("fighting", "other")
    if reeling and game.has_begun(fighter, "on the defensive"):
        return f"{who} is Stunned and can only defend or retreat this round."
    if fighter.frenzied and doing != "fighting":
        return f"With its combat inhibitor Crippled, {who} only attacks."
    return None


def lacks_whole_turn(fight: Fight, who: str, what: str) -> str | None:
    if fight.declared.get(who, 1) > 1:
        return f"{what} is the round's only action, and {who} declared several."
    return None


def cannot_reach(fighter: Fighter, other: Body) -> str | None:
    """Outside a fight, walking over goes without saying."""
    metres = abs(fighter.position - other.position)
    if other.encounter not in (fighter.encounter, ""):
        return apart(fighter.name, other.name)
    if fighter.encounter and metres > POINT_BLANK:
        return f"{other.name} is {metres} m away, and reach is {POINT_BLANK} m."
    return None


def is_usual_target(fighter: Fighter, target: Body) -> bool:
    """Whether options spell out all that can be done to it: they do for opponents who stand."""
    if not isinstance(target, Fighter) or target.down or fighter.frenzied:
        return False
    return target.encounter == fighter.encounter and target.opposes(fighter)


def must_wait_for_peace(game: Wasteland, what: str) -> str | None:
    return f"{what} must wait until {listed(game.active)} is over." if game.active else None


def spend_action(table: FalloutTable, fighter: Fighter) -> None:
    """The turn ends with the last action declared, or with the first if none was."""
    if not fighter.encounter:
        return
    who, fight = fighter.name, table.game.fights[fighter.encounter]
    lose_aim(table, fighter)
    if fight.actions_left(who) > 1 and not fighter.down:
        table.emit(ActionTaken(fight.name, who))
        fight.carry_on(table)
    else:
        fight.end_turn(table, who)


def take_a_round(table: FalloutTable, fighter: Fighter) -> None:
    """Work that is an action in a fight takes its five seconds between fights too."""
    if table.game.active:
        spend_action(table, fighter)
    else:
        table.game.pass_time(table, table.game.clock + ROUND)


class TurnAction(Action):
    """Its check has two parts: whether the actor may act now, and then its own `obstacle`."""

    doing: ClassVar[Doing] = "other"
    needs_a_fight: ClassVar[bool] = False
    secret_for_enemies: ClassVar[bool] = False

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        if self.needs_a_fight and not fighter.encounter:
            return is_in_no_fight(fighter)
        return cannot_act(game, fighter, self.doing) or self.obstacle(game, fighter)

    def obstacle(self, game: Wasteland, fighter: Fighter, /) -> str | None:
        """The reason against it for an actor who may act, or nothing."""
        raise NotImplementedError

    def is_secret(self, game: Wasteland) -> bool:
        return self.secret_for_enemies and game.get(self.actor, Fighter).sealed


def has_declared(fight: Fight, who: str) -> str | None:
    return f"{who} has already declared this round's actions." if who in fight.declared else None


class Declare(Action):
    """Take several actions this turn. Each beyond the first costs 1D on all of them."""

    verb = "declare"

    actions: Actions

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        return (
            is_in_no_fight(fighter)
            or cannot_act(game, fighter, "fighting" if fighter.frenzied else "defending")
            or has_declared(game.fights[fighter.encounter], self.actor)
        )

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        table.emit(ActionsDeclared(fighter.encounter, self.actor, self.actions))


class Pass(Action):
    """Wait, and let the rest of the turn go by."""

    verb = "pass"

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.actor, Fighter)
        fight = game.fight_of(fighter)
        return is_down(fighter) or (
            fight.out_of_turn(self.actor) if fight else f"{self.actor} is in no fight."
        )

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        table.emit(Passed(self.actor))
        lose_aim(table, fighter)
        table.game.fights[fighter.encounter].end_turn(table, self.actor)
