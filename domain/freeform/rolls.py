"""Making a roll, under the roller's tags. A roll that reads a secret is made behind the screen."""

from functools import partial
from typing import Literal, NamedTuple

from ..events import Modifiers
from ..notation import Draw
from ..table import Table
from ..text.names import listed
from .action_rules import ActionRule, Band
from .expressions import (
    NOTHING,
    OWN,
    ROLL,
    TARGET,
    Contested,
    Numbers,
    Readable,
)
from .filled import Filled, Thrown
from .persona import Persona
from .state import AnyGame
from .verdicts import Attempted, judged

NO_TAGS = Numbers("", {"tags": 0})


class Footing(NamedTuple):
    """What tags do to a roll."""

    modifiers: Modifiers = ()
    edge: Literal["", "advantage", "disadvantage"] = ""
    edge_from: tuple[str, ...] = ()


def footing(game: AnyGame, roller: Persona, other: Readable) -> Footing:
    """The roller's tags and, turned round, those of an opponent who never rolls."""
    tags = [(it, 1) for it in game.tags_on(roller.name)]
    if isinstance(other, Persona) and other.actions == () and other.opposes(roller):
        tags += [(it, -1) for it in game.tags_on(other.name)]
    edges = [(it.text, sign if it.edge == "advantage" else -sign) for it, sign in tags if it.edge]
    net = sum({sign for _, sign in edges})
    modifiers = tuple((it.text, sign * it.modifier) for it, sign in tags if it.modifier)
    return Footing(modifiers, ("", "advantage", "disadvantage")[net], tuple(it for it, _ in edges))


def _on_footing(dice: Filled, tags: Footing, better: int, draw: Draw) -> Thrown:
    kept, note = dice.throw(draw), ""
    if tags.edge and not dice.fixed:
        both = kept, dice.throw(draw)
        kept, other = sorted(
            both, key=lambda it: it.total * better, reverse=tags.edge == "advantage"
        )
        why = f"{tags.edge.title()} for {listed(tags.edge_from)}"
        note = f" (with {why}; the other roll was {other.total})"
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
    how = partial(_on_footing, filled, tags._replace(modifiers=helps), dice.better)
    return table.throw(attempt.who, purpose, how, filled.secret), filled.added + helps, bonus


def make_roll(
    table: Table[AnyGame],
    attempt: Attempted,
    purpose: str,
    dice: Contested,
    sheets: list[Readable],
    rule: ActionRule | None = None,
) -> Band | None:
    """Roll, tell the table, and return the outcome. `sheets` is given the roll's own numbers."""
    bonus = 0
    if table.game.tags_of:
        rolled, added, bonus = _roll_under_tags(table, attempt, purpose, dice, sheets)
    else:
        filled = dice.left.filled(sheets)
        rolled, added = filled.roll(table, attempt.who, purpose), filled.added
    right = dice.right
    mark = right and right.filled(sheets).roll(table, attempt.other or attempt.who, "resisting")
    result = rolled, added, bonus, mark
    if rule and rule.judged_by_its_roll:
        # The same result is then always judged alike, so that is done only once.
        if not (judgment := rule.judgments.get((attempt, result))):
            judgment = judged(attempt, dice, rule, result, sheets)
            rule.judgments.remember((attempt, result), judgment)
    else:
        judgment = judged(attempt, dice, rule, result, sheets)
    public, sealed, band, sheets[ROLL] = judgment
    table.emit(public)
    if sealed:
        table.seal(sealed)
    return band


def sheets_of(game: AnyGame, own: Readable, target: Readable = NOTHING) -> list[Readable]:
    return [own, target, game.clocks() if game.trackers_of else NOTHING, NO_TAGS]
