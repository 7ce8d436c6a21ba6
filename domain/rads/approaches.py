"""Approach tests: two dice against a target, in combat or in scenic time."""

from collections.abc import Sequence
from typing import Annotated, Any, Final, Literal

from ..commands import Action, After, Text, Typed, any_of
from ..decisions import YES
from ..events import Change, Event, Modifiers, Verdict
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import listed
from .blows import ActionTaken
from .combat import Combat, opponent, take_turn
from .fighter import Fighter
from .free_rad import FreeRad, living
from .moves import YES_OR_NO, MoveHeld, pay
from .openers import Ally, ally_of, cut_score, grant_aid, quicken
from .rolls import exhaustion, speciality_bonus, working
from .terms import Approach, Count, Spaces, TacticalMove

USUAL: Final = 9
REROLL: Final = "reroll"
FITS: Final = "fits"
_REROLL_COST, _LEADING_COST, _LED, _TOGETHER = 3, 2, 4, 2

Target = Annotated[Count, After("vs"), Typed.GM_ONLY]
DayJob = Annotated[Literal["job", "cover"] | None, Typed.GM_ONLY]
Danger = Annotated[Spaces, Typed.GM_ONLY]


class Tested(Verdict):
    approach: Approach

    def tell(self) -> str:
        result = "passes" if self.success else "fails"
        roll = working(self.total, self.modifiers)
        return f"{self.who} {result} a {self.approach} test against {self.against} ({roll})."


def _roll(
    table: Table[Any], rad: FreeRad, approach: Approach, target: int, added: Modifiers
) -> bool:
    added += exhaustion(rad)
    faces = table.roll(rad.name, "approach test", (rad.approach_die(approach),) * 2)
    total = sum(faces) + sum(amount for _, amount in added)
    table.emit(Tested(rad.name, total, target, total >= target, added, approach))
    return total >= target


def scenic_test(
    table: Table[Any], rad: FreeRad, approach: Approach, target: int, day_job: str | None = None
) -> bool:
    """A failure may be rolled again, once, for 3 Energy."""
    bonus = (("the day job as cover", 2),) if day_job == "cover" else (("the day job", 1),)
    added = bonus if day_job else ()
    if _roll(table, rad, approach, target, added):
        return True
    question = f"Spend {_REROLL_COST} Energy to roll again?"
    if rad.energy < _REROLL_COST or table.ask(rad.name, REROLL, question, YES_OR_NO) != YES:
        return False
    rad.spend(table, _REROLL_COST, "a reroll")
    return _roll(table, rad, approach, target, added)


def at_leisure(game: Any, names: Sequence[str], what: str) -> list[FreeRad]:
    if len(set(names)) < len(names):
        raise AgainstTheRules(f"{what} takes different Free Rads, each named once.")
    rads = [living(game, name) for name in names]
    for rad in rads:
        if rad.encounter:
            raise AgainstTheRules(f"{what} is for scenic time, and {rad.name} is in a fight.")
    return rads


class Test(Action):
    """Test an approach. In combat it takes the action and 1 Energy, and may `copy` a move."""

    verb = "test"

    approach: Approach
    copy: Annotated[TacticalMove | None, After("copy")] = None
    on: Annotated[str, any_of(Fighter, "target")] = ""
    target: Target = USUAL
    day_job: DayJob = None
    danger: Danger = 0
    partner: Annotated[Ally, After("with"), Typed.GM_ONLY] = ""
    aim: Annotated[Text, After("to")] = ""

    def run(self, table: Table[Any]) -> None:
        rad = living(table.game, self.actor)
        if self.on and self.copy not in ("aid", "sabotage"):
            raise AgainstTheRules("Only a copied Aid or Sabotage is `on` somebody.")
        if rad.encounter:
            self._in_combat(table, rad)
        elif self.copy:
            raise AgainstTheRules("Tactical moves are copied in a fight.")
        else:
            self._in_scenic_time(table)

    def _in_scenic_time(self, table: Table[Any]) -> None:
        names = (self.actor, self.partner) if self.partner else (self.actor,)
        rads = at_leisure(table.game, names, "Working together")
        self._declare(table)
        target = self.target - _TOGETHER * bool(self.partner)
        jobs = zip(rads, (self.day_job, None), strict=False)
        passed = [scenic_test(table, rad, self.approach, target, job) for rad, job in jobs]
        if self.partner:
            table.emit(WorkedTogether(names, all(passed)))
        if not all(passed):
            for rad in rads:
                rad.lose(table, self.danger)

    def _in_combat(self, table: Table[Any], rad: FreeRad) -> None:
        _, fight = take_turn(table.game, rad.name)
        fight.require_action(rad.name)
        self._require_leave(table.game, fight, rad)
        self._declare(table)
        if not self.copy and fight.foes:
            # The GM answers for the Extras, so the question goes to one of them.
            question = f"For the GM: does {rad.name}'s plan fit in one round?"
            if table.ask(fight.foes[0], FITS, question, YES_OR_NO) != YES:
                return
        table.emit(ActionTaken(fight.name))
        table.emit(TestBegan(fight.name, rad.name))
        rad.spend(table, 1, "an approach test")
        added = speciality_bonus(table, fight, rad) if rad.speciality == "unconventional" else ()
        if _roll(table, rad, self.approach, self.target, added) and self.copy:
            self._copy(table, fight, rad, self.copy)
        fight.proceed(table)

    def _require_leave(self, game: Any, fight: Combat, rad: FreeRad) -> None:
        if self.day_job or self.partner or self.danger:
            raise AgainstTheRules("A test in combat takes no day job, no help and no danger.")
        rad.require_energy(1, "An approach test in combat")
        if not may_test(fight, rad):
            raise AgainstTheRules(
                "A test in combat needs a d6 on both defence and tactics, and no tactical move "
                "that round. Declare it in place of a spread, with: prepare"
            )
        if self.copy and rad.knows(self.copy):
            raise AgainstTheRules(f"{rad.name} knows {self.copy.title()}, and need not copy it.")
        if self.copy in ("aid", "sabotage") and not self.on:
            raise AgainstTheRules(f"Say on whom, as in: copy {self.copy} on NAME")
        if self.on:
            (ally_of if self.copy == "aid" else opponent)(game, fight, rad, self.on)

    def _declare(self, table: Table[Any]) -> None:
        if aim := self.aim or (self.copy and f"copy {self.copy.title()}"):
            table.emit(Attempted(self.actor, aim))

    def _copy(self, table: Table[Any], fight: Combat, rad: FreeRad, move: TacticalMove) -> None:
        if move == "quicken":
            quicken(table, fight, rad)
        elif move == "aid":
            pay(table, fight, rad, move)
            grant_aid(table, fight, table.game.named[self.on])
        elif move == "sabotage":
            pay(table, fight, rad, move)
            cut_score(table, fight, rad, table.game.named[self.on])
        else:
            table.emit(MoveHeld(fight.name, rad.name, move))


def may_test(fight: Combat, rad: FreeRad) -> bool:
    """Dice already rolled cannot change, so they must be those that a test allows."""
    dice = fight.spreads[rad.name]
    return dice.defence == dice.tactics == "d6" and rad.name not in fight.manoeuvred


class Lead(Action):
    """Lead a group test, for 2 Energy. If the leader passes, the others' target drops by 4."""

    verb = "lead"
    gm_only = True

    approach: Approach
    followers: tuple[Ally, ...]
    target: Target = USUAL
    day_job: DayJob = None
    danger: Danger = 0

    def run(self, table: Table[Any]) -> None:
        leader, *others = at_leisure(table.game, (self.actor, *self.followers), "A group test")
        leader.require_energy(_LEADING_COST, "Leading a group test")
        leader.spend(table, _LEADING_COST, "leading the group")
        led = scenic_test(table, leader, self.approach, self.target, self.day_job)
        if not led:
            leader.lose(table, self.danger)
        for rad in others:
            if not scenic_test(table, rad, self.approach, self.target - _LED * led):
                rad.lose(table, self.danger)


class Attempted(Event):
    who: str
    aim: str

    def tell(self) -> str:
        return f"{self.who} tries to {self.aim.rstrip('.')}."


class TestBegan(Change):
    character: str

    def apply(self, fight: Combat) -> None:
        fight.testing.add(self.character)


class WorkedTogether(Event):
    pair: tuple[str, ...]
    success: bool

    def tell(self) -> str:
        return f"{listed(self.pair)} {'succeed' if self.success else 'fail'} together."
