"""How a roll turned out, and what the players and the GM are told of it."""

from msgspec import Struct
from msgspec.structs import astuple, replace

from ..events import Beat, Event, Fact, Modifiers, Verdict
from ..notation.formula import HOLDS
from ..notation.tree import worked_out
from .action_rules import ActionRule, Band
from .expressions import ROLL, Contested, Numbers, Sheets
from .filled import Thrown

_NEEDING = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}"}
_BEATS: dict[str, Beat] = {"critical": "critical", "fumble": "fumble"}


class Attempted(Fact):
    """What a roll is for, in the words of its sentence."""

    who: str
    action: str
    other: str = ""
    saving: bool = False

    def __str__(self) -> str:
        if self.saving:
            return f"{self.who}'s save against {self.other}'s {self.action}"
        return f"{self.who}'s {self.action}{self.other and f' on {self.other}'}"


def _needing(sign: str, mark: int, working: str) -> str:
    return _NEEDING.get(sign, "exactly {}").format(worked_out(mark, working))


class RollJudged(Verdict):
    action: str
    working: str
    sign: str
    needed: str
    """The working of `against`."""
    other: str = ""
    saving: bool = False
    told: bool = False
    """Whether the roll itself has been told in public, so that only its mark is left to tell."""

    def tell(self) -> str:
        needed = _needing(self.sign, self.against, self.needed)
        if self.told:
            return f"It needed {needed}."
        return (
            f"{Attempted(self.who, self.action, self.other, self.saving)}: "
            f"{worked_out(self.total, self.working)}, needing {needed}: "
            f"{'success' if self.success else 'failure'}."
        )


class RollTold(Event):
    """A roll with no mark to meet, or as much of one as players may know."""

    who: str
    action: str
    other: str = ""
    saving: bool = False
    total: int | None = None
    working: str = ""
    outcome: str = ""
    because: str = ""
    """The rule that gave this outcome."""
    mark: str = ""

    def tell(self) -> str:
        parts = (
            str(Attempted(self.who, self.action, self.other, self.saving)),
            self.total is not None
            and worked_out(self.total, self.working) + (self.mark and f", needing {self.mark}"),
            self.outcome + (self.because and f", as {self.because}"),
        )
        told = [part for part in parts if part]
        return f"{': '.join(told)}{'' if told[1:] else ' is rolled in secret'}."

    def deed(self) -> str:
        return f"rolls a {beat}" if (beat := self.story_beat()) else ""

    def story_beat(self) -> Beat | None:
        return _BEATS.get(self.outcome.casefold())


Result = tuple[Thrown, Modifiers, int, Thrown | None]
"""The roll, what was added to it, the sum of the tags' modifiers, and any mark."""


class Judgment(Struct, frozen=True):
    public: Event
    sealed: Event | None
    band: Band | None
    numbers: Numbers
    """What outcomes and effects can read of the roll."""


def judged(
    attempt: Attempted, dice: Contested, rule: ActionRule | None, result: Result, sheets: Sheets
) -> Judgment:
    """An action whose outcomes read only its roll judges each result once."""
    if not (rule and rule.judged_by_its_roll):
        return _judge(attempt, dice, rule, result, sheets)
    known, key = rule.judgments, (attempt, result)
    return known.get(key) or known.remember(key, _judge(attempt, dice, rule, result, sheets))


def _judge(
    attempt: Attempted, dice: Contested, rule: ActionRule | None, result: Result, sheets: Sheets
) -> Judgment:
    rolled, added, bonus, mark = result
    numbers = _numbers(rolled, mark, dice.better, bonus)
    band = rule and _named_outcome(rule, (*sheets[:ROLL], numbers))
    who, action, other, saving = astuple(attempt)
    bare = RollTold(who, action, other, saving)
    told = replace(bare, total=rolled.total, working=rolled.working)
    if band or not mark:
        # A named outcome overrides any mark, so it gets no verdict.
        outcome, because = (band.name, band.when.replace("@", "")) if band else ("", "")
        needed = _needing(dice.sign, mark.total, mark.working) if mark and not mark.secret else ""
        told = replace(told, outcome=outcome, because=because, mark=needed)
        if rolled.secret:
            return Judgment(replace(bare, outcome=outcome), told, band, numbers)
        return Judgment(told, None, band, numbers)
    success = HOLDS[dice.sign](rolled.total, mark.total)
    band = rule and rule.plain_outcomes[success]
    verdict = RollJudged(
        who,
        rolled.total,
        mark.total,
        success,
        added,
        action,
        rolled.working,
        dice.sign,
        mark.working,
        other,
        saving,
        told=mark.secret and not rolled.secret,
    )
    if not (rolled.secret or mark.secret):
        return Judgment(verdict, None, band, numbers)
    public = replace(bare if rolled.secret else told, outcome="success" if success else "failure")
    return Judgment(public, verdict, band, numbers)


def _numbers(rolled: Thrown, mark: Thrown | None, better: int, bonus: int) -> Numbers:
    margin = (rolled.total - mark.total) * better if mark else 0
    values = {"total": rolled.total, "natural": rolled.natural, "margin": margin, "tags": bonus}
    secret = ("margin",) if mark and mark.secret else ()
    return Numbers("", values, ("total", "natural", "margin") if rolled.secret else secret)


def _named_outcome(rule: ActionRule, sheets: Sheets) -> Band | None:
    """The first of the action's `outcomes` that holds."""
    return next((it for it in rule.outcomes if not it.proviso or it.proviso.holds(sheets)), None)
