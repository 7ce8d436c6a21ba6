"""Making a roll and judging it. A roll that reads a secret is made behind the screen."""

from functools import partial
from typing import Literal, NamedTuple

from msgspec.structs import astuple, replace

from ..events import Beat, Event, Fact, Modifiers, Verdict
from ..notation import Draw
from ..notation.formula import HOLDS
from ..notation.tree import worked_out
from ..table import Table
from .expressions import (
    NOTHING,
    OWN,
    ROLL,
    TARGET,
    Contested,
    Numbers,
    Readable,
    Sheets,
)
from .filled import Filled, Thrown
from .persona import Persona
from .state import AnyGame
from .system import ActionRule, Band

_NEEDING = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}"}
NO_TAGS = Numbers("", {"tags": 0})
_BEATS: dict[str, Beat] = {"critical": "critical", "fumble": "fumble"}


class Footing(NamedTuple):
    """What tags do to a roll."""

    modifiers: Modifiers = ()
    edge: Literal["", "advantage", "disadvantage"] = ""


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

    def story_beat(self) -> Beat | None:
        return _BEATS.get(self.outcome.casefold())


def footing(game: AnyGame, roller: Persona, other: Readable) -> Footing:
    """The roller's tags and, turned round, those of an opponent who never rolls."""
    tags = [(it, 1) for it in game.tags_on(roller.name)]
    if isinstance(other, Persona) and other.actions == () and other.opposes(roller):
        tags += [(it, -1) for it in game.tags_on(other.name)]
    edges = {sign if it.edge == "advantage" else -sign for it, sign in tags if it.edge}
    modifiers = tuple((it.text, sign * it.modifier) for it, sign in tags if it.modifier)
    return Footing(modifiers, ("", "advantage", "disadvantage")[sum(edges)])


def _on_footing(dice: Filled, tags: Footing, better: int, draw: Draw) -> Thrown:
    kept, note = dice.throw(draw), ""
    if tags.edge and not dice.fixed:
        both = kept, dice.throw(draw)
        kept, other = sorted(
            both, key=lambda it: it.total * better, reverse=tags.edge == "advantage"
        )
        note = f" (with {tags.edge.title()}; the other roll was {other.total})"
    for cause, amount in tags.modifiers:
        note += f" {'-' if amount < 0 else '+'} {abs(amount)} ({cause})"
    total = kept.total + sum(amount for _, amount in tags.modifiers)
    return kept._replace(total=total, working=kept.working + note)


def _roll_under_tags(
    table: Table[AnyGame], attempt: Attempted, purpose: str, dice: Contested, sheets: list[Readable]
) -> tuple[Thrown, Modifiers, int]:
    """The roll, what was added to it, and the sum of the tags' modifiers."""
    game = table.game
    tags = footing(game, game.the(attempt.who, Persona), sheets[OWN if attempt.saving else TARGET])
    bonus = sum(amount for _, amount in tags.modifiers)
    sheets[ROLL] = Numbers("", {"tags": bonus})
    # A roll that reads @tags has put them where it wants them.
    placed = any(it.owner == ROLL for it in dice.left.references)
    helps = () if placed else tuple((cause, n * dice.better) for cause, n in tags.modifiers)
    filled = dice.left.filled(sheets)
    how = partial(_on_footing, filled, Footing(helps, tags.edge), dice.better)
    return table.throw(attempt.who, purpose, how, filled.secret), filled.added + helps, bonus


def numbers_of(rolled: Thrown, mark: Thrown | None, better: int, bonus: int = 0) -> Numbers:
    """What outcomes and effects can read of a roll."""
    margin = (rolled.total - mark.total) * better if mark else 0
    values = {"total": rolled.total, "natural": rolled.natural, "margin": margin, "tags": bonus}
    secret = ("margin",) if mark and mark.secret else ()
    return Numbers("", values, ("total", "natural", "margin") if rolled.secret else secret)


def make_roll(
    table: Table[AnyGame],
    attempt: Attempted,
    purpose: str,
    dice: Contested,
    sheets: list[Readable],
    rule: ActionRule | None = None,
) -> Band | None:
    """Roll, tell the table, and return the outcome. `sheets` is given the roll's own numbers."""
    who, action, other, saving = astuple(attempt)
    (left, sign, right, _), bonus = dice, 0
    if table.game.tags_of:
        rolled, added, bonus = _roll_under_tags(table, attempt, purpose, dice, sheets)
    else:
        filled = left.filled(sheets)
        rolled, added = filled.roll(table, who, purpose), filled.added
    mark = right and right.filled(sheets).roll(table, other or who, "resisting")
    if rule and rule.reads_its_roll:
        sheets[ROLL] = numbers_of(rolled, mark, dice.better, bonus)
    band = special_outcome(rule, sheets) if rule and rule.outcomes else None
    if band or not mark:
        _tell_unjudged(table, attempt, rolled, band, sign, mark)
        return band
    (total, working, secret, _), (against, needed, mark_is_secret, _) = rolled, mark
    success, told = HOLDS[sign](total, against), mark_is_secret and not secret
    verdict = RollJudged(
        who, total, against, success, added, action, working, sign, needed, other, saving, told
    )
    if secret or mark_is_secret:
        outcome = "success" if success else "failure"
        shown = (None, "") if secret else (total, working)
        table.emit(RollTold(who, action, other, saving, *shown, outcome))
        table.seal(verdict)
    else:
        table.emit(verdict)
    return rule and rule.plain_outcomes[success]


def _tell_unjudged(
    table: Table[AnyGame],
    attempt: Attempted,
    rolled: Thrown,
    band: Band | None,
    sign: str,
    mark: Thrown | None,
) -> None:
    """A named outcome overrides any mark, so it gets no verdict."""
    outcome, because = (band.name, band.when.replace("@", "")) if band else ("", "")
    needed = _needing(sign, mark.total, mark.working) if mark and not mark.secret else ""
    told = RollTold(attempt.who, attempt.action, attempt.other, attempt.saving, outcome=outcome)
    whole = replace(told, total=rolled.total, working=rolled.working, because=because, mark=needed)
    if rolled.secret:
        table.emit(told)
    (table.seal if rolled.secret else table.emit)(whole)


def special_outcome(rule: ActionRule, sheets: Sheets) -> Band | None:
    """The first of the action's `outcomes` that holds."""
    for band in rule.outcomes:
        if not band.proviso or band.proviso.holds(sheets):
            return band
    return None


def sheets_of(game: AnyGame, own: Readable, target: Readable = NOTHING) -> list[Readable]:
    return [own, target, game.clocks() if game.trackers_of else NOTHING, NO_TAGS]
