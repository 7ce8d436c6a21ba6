"""Approach tests: two dice against a target, in combat or in scenic time."""

from collections.abc import Sequence
from typing import Annotated, Final, NamedTuple

from ...commands import Action, After, Command, Text, Typed
from ...decisions import YES
from ...events import Modifiers
from ..basics.energy import lose, spend
from ..basics.rolls import APPROACH_TEST, DayJobUse, modifiers
from ..combat.acting import TurnAction, is_opponent, no_action, no_target, proceed
from ..combat.openers import cut_score, grant_aid, no_ally, quicken
from ..combat.tactical_moves import YES_OR_NO, pay
from ..events.rounds import ActionTaken
from ..events.scenes import Attempted, TestBegan, TestCalledOff, Tested, WorkedTogether
from ..events.tactical_moves import MoveHeld
from ..state.combat import Combat
from ..state.fighters import AnyFighter, AnyRad, Extra, Fighter, FreeRad, no_living_rad
from ..state.terms import Approach, Count, Spaces, TacticalMove
from ..state.world import RadsTable, RadsWorld

USUAL: Final = 9
REROLL: Final = "reroll"
FITS: Final = "fits"

TEST_COST: Final = 1
_REROLL_COST, _LEADING_COST = 3, 2
_LED: Modifiers = (("being led", -4),)
_TOGETHER: Modifiers = (("working together", -2),)
_FAILURE = "the failed test"

TargetNumber = Annotated[Count, After("vs"), Typed.GM_ONLY]
DayJob = Annotated[DayJobUse | None, Typed.GM_ONLY]
Danger = Annotated[Spaces, Typed.GM_ONLY]


class Terms(NamedTuple):
    """What a test is against, and what helps it."""

    target: int
    eased: Modifiers = ()
    """What the rules add to the target."""
    day_job: DayJobUse | None = None


def _passes(table: RadsTable, rad: FreeRad, approach: Approach, terms: Terms) -> bool:
    fight = table.game.find(rad.encounter, Combat)
    faces = table.roll(rad.name, APPROACH_TEST.purpose, (rad.approach_die(approach),) * 2)
    added = modifiers(table, fight, rad, APPROACH_TEST, day_job=terms.day_job)
    total = sum(faces) + sum(amount for _, amount in added)
    target = terms.target + sum(amount for _, amount in terms.eased)
    table.emit(
        Tested(rad.name, total, target, total >= target, added, approach, faces, terms.eased)
    )
    return total >= target


def scenic_test(table: RadsTable, rad: FreeRad, approach: Approach, terms: Terms) -> bool:
    """A failure may be rolled again, once, for 3 Energy."""
    if _passes(table, rad, approach, terms):
        return True
    question = f"Roll again? A yes costs {_REROLL_COST} of your {rad.energy} Energy, pass or fail."
    if rad.energy < _REROLL_COST or table.ask(rad.name, REROLL, question, YES_OR_NO) != YES:
        return False
    spend(table, rad, _REROLL_COST, "a reroll")
    return _passes(table, rad, approach, terms)


def not_at_leisure(game: RadsWorld, names: Sequence[str], what: str) -> str | None:
    if len(set(names)) < len(names):
        return f"{what} takes different Free Rads, each named once."
    for name in names:
        fighter = game.get(name, Fighter)
        if reason := no_living_rad(fighter):
            return reason
        if fighter.encounter:
            return f"{what} is for scenic time, and {name} is in a fight."
    return None


def cannot_pay_for_a_test(rad: FreeRad) -> str | None:
    return rad.cannot_pay(TEST_COST, "An approach test in combat")


class Test(TurnAction):
    """Test an approach. In combat it takes the action and 1 Energy, and may `copy` a move."""

    verb = "test"

    approach: Approach
    copy: Annotated[TacticalMove | None, After("copy")] = None
    on: AnyFighter = ""
    target: TargetNumber = USUAL
    day_job: DayJob = None
    danger: Danger = 0
    partner: Annotated[AnyRad, After("with"), Typed.GM_ONLY] = ""
    aim: Annotated[Text, After("to")] = ""

    def check(self, game: RadsWorld) -> str | None:
        fighter = game.get(self.actor, Fighter)
        if reason := no_living_rad(fighter):
            return reason
        if self.on and self.copy not in ("aid", "sabotage"):
            return "Only a copied Aid or Sabotage is `on` somebody."
        if fighter.encounter:
            return super().check(game)
        if self.copy:
            return "Tactical moves are copied in a fight."
        return not_at_leisure(game, self._names(), "Working together")

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter) -> str | None:
        rad, dice = game.rads[self.actor], fight.dice_of(self.actor)
        if reason := no_action(fight, rad.name):
            return reason
        if self.day_job or self.partner or self.danger:
            return "A test in combat takes no day job, no help and no danger."
        if reason := cannot_pay_for_a_test(rad):
            return reason
        # Dice already rolled cannot change, so they must be those that a test allows.
        if dice.defence != "d6" or dice.tactics != "d6" or rad.name in fight.manoeuvred:
            return (
                "A test in combat needs a d6 on both defence and tactics, and no tactical move "
                "that round. Prepare for it in place of a spread."
            )
        if self.copy and rad.knows(self.copy):
            return f"{rad.name} knows {self.copy.title()}, and need not copy it."
        if self.copy not in ("aid", "sabotage"):
            return None
        if not self.on:
            return f"Say on whom, as in: copy {self.copy} on NAME"
        other = game.get(self.on, Fighter)
        return no_ally(fight, rad, other) if self.copy == "aid" else no_target(rad, other)

    def as_option(self, game: RadsWorld) -> Command | None:
        """Options hold only the prepared copying of a move, with the best approach."""
        rad = game.rads[self.actor]
        fight = game.find(rad.encounter, Combat)
        prepared = fight and self.actor in fight.testing and self.approach == rad.best
        aimed = self.copy != "sabotage" or is_opponent(game, self.actor, self.on)
        return self if prepared and self.copy and aimed else None

    def run(self, table: RadsTable) -> None:
        if aim := self.aim or (self.copy and f"copy {self.copy.title()}"):
            table.emit(Attempted(self.actor, aim))
        if table.game.rads[self.actor].encounter:
            super().run(table)
        else:
            self._in_scenic_time(table)

    def _names(self) -> tuple[str, ...]:
        return (self.actor, self.partner) if self.partner else (self.actor,)

    def _in_scenic_time(self, table: RadsTable) -> None:
        rads = table.game.those(self._names(), FreeRad)
        eased = _TOGETHER if self.partner else ()
        jobs = zip(rads, (self.day_job, None), strict=False)
        passed = [
            scenic_test(table, rad, self.approach, Terms(self.target, eased, job))
            for rad, job in jobs
        ]
        if self.partner:
            table.emit(WorkedTogether(self._names(), all(passed)))
        if not all(passed):
            for rad in rads:
                lose(table, rad, self.danger, means=_FAILURE)

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter) -> None:
        rad = table.game.rads[self.actor]
        if not self.copy and not _fits(table, fight, rad):
            table.emit(TestCalledOff(fight.name, rad.name, "the plan does not fit in one round"))
            return
        table.emit(ActionTaken(fight.name))
        table.emit(TestBegan(fight.name, rad.name))
        spend(table, rad, TEST_COST, "an approach test")
        if _passes(table, rad, self.approach, Terms(self.target)) and self.copy:
            self._copy(table, fight, rad, self.copy)
        proceed(table, fight)

    def _copy(self, table: RadsTable, fight: Combat, rad: FreeRad, move: TacticalMove) -> None:
        if move == "quicken":
            quicken(table, fight, rad)
        elif move == "aid":
            pay(table, fight, rad, move)
            grant_aid(table, fight, self.on)
        elif move == "sabotage":
            pay(table, fight, rad, move)
            cut_score(table, fight, rad.name, self.on)
        else:
            table.emit(MoveHeld(fight.name, rad.name, move))


def _fits(table: RadsTable, fight: Combat, rad: FreeRad) -> bool:
    """The GM answers for the Extras, so the question goes to one of them."""
    for who in fight.foes + fight.bystanders + fight.party:
        if table.game.find(who, Extra):
            question = (
                f"For the GM: does {rad.name}'s plan fit in one round? "
                f"A yes costs {rad.name} the action and {TEST_COST} Energy, pass or fail."
            )
            return table.ask(who, FITS, question, YES_OR_NO) == YES
    return True


class Lead(Action):
    """Lead a group test, for 2 Energy. If the leader passes, the others' target drops by 4."""

    verb = "lead"
    routine = True
    gm_only = True

    approach: Approach
    followers: tuple[AnyRad, ...]
    target: TargetNumber = USUAL
    day_job: DayJob = None
    danger: Danger = 0

    def check(self, game: RadsWorld) -> str | None:
        if reason := not_at_leisure(game, (self.actor, *self.followers), "A group test"):
            return reason
        return game.rads[self.actor].cannot_pay(_LEADING_COST, "Leading a group test")

    def run(self, table: RadsTable) -> None:
        leader = table.game.rads[self.actor]
        spend(table, leader, _LEADING_COST, "leading the group")
        led = scenic_test(table, leader, self.approach, Terms(self.target, (), self.day_job))
        if not led:
            lose(table, leader, self.danger, means=_FAILURE)
        for name in self.followers:
            rad = table.game.rads[name]
            if not scenic_test(table, rad, self.approach, Terms(self.target, _LED if led else ())):
                lose(table, rad, self.danger, means=_FAILURE)
