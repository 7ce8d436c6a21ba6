"""Making a roll, under the roller's tags. A roll that reads a secret is made behind the screen."""

from functools import partial

from msgspec.structs import replace

from ..events import Modifiers
from ..notation import Draw
from ..table import Table
from ..text.names import listed
from ..values.gm_layer import Tag
from .action_rules import ActionRule, Band
from .expressions import NOTHING, OWN, ROLL, TARGET, Contested, Numbers, Readable, Sheets
from .filled import Filled, Thrown
from .persona import Persona
from .state import AnyGame
from .verdicts import Attempted, judged

NO_TAGS = Numbers("", {"tags": 0})


def _tags_bearing_on(game: AnyGame, attempt: Attempted, sheets: Sheets) -> list[tuple[Tag, int]]:
    """The roller's tags and, turned round by a -1, those of an opponent who never rolls."""
    roller, other = game.personas[attempt.who], sheets[OWN if attempt.saving else TARGET]
    tags = [(it, 1) for it in game.tags_on(roller.name)] if roller.name in game.tags_of else []
    if isinstance(other, Persona) and other.actions == () and other.opposes(roller):
        tags += [(it, -1) for it in game.tags_on(other.name)]
    return tags


def _with_edge(dice: Filled, edge: int, causes: list[str], better: int, draw: Draw) -> Thrown:
    both = dice.throw(draw), dice.throw(draw)
    kept, other = sorted(both, key=lambda it: it.total * better, reverse=edge > 0)
    why = f"{'Advantage' if edge > 0 else 'Disadvantage'} for {listed(causes)}"
    return replace(kept, working=f"{kept.working} (with {why}; the other roll was {other.total})")


def _roll_under_tags(
    table: Table[AnyGame],
    who: str,
    purpose: str,
    dice: Contested,
    sheets: list[Readable],
    tags: list[tuple[Tag, int]],
) -> tuple[Thrown, Modifiers, int]:
    """The roll, what was added to it, and the sum of the tags' modifiers."""
    bonus = sum([sign * it.modifier for it, sign in tags])
    sheets[ROLL] = Numbers("", {"tags": bonus})
    filled = dice.left.filled(sheets)
    edge = sum({sign if it.edge == "advantage" else -sign for it, sign in tags if it.edge})
    if edge and not filled.fixed:
        causes = [it.text for it, _ in tags if it.edge]
        how = partial(_with_edge, filled, edge, causes, dice.better)
        rolled = table.throw(who, purpose, how, filled.secret)
    else:
        rolled = filled.roll(table, who, purpose)
    added = filled.added
    # A roll that reads @tags has put them where it wants them.
    if all(it.owner != ROLL for it in dice.left.references):
        for it, sign in tags:
            if amount := sign * it.modifier * dice.better:
                added += ((it.text, amount),)
                working = f"{rolled.working} {'-' if amount < 0 else '+'} {abs(amount)} ({it.text})"
                rolled = replace(rolled, total=rolled.total + amount, working=working)
    return rolled, added, bonus


def make_roll(
    table: Table[AnyGame],
    attempt: Attempted,
    purpose: str,
    dice: Contested,
    sheets: list[Readable],
    rule: ActionRule | None = None,
) -> Band | None:
    """Roll, tell the table, and return the outcome. `sheets` is given the roll's own numbers."""
    game, who, right = table.game, attempt.who, dice.right
    if game.tags_of and (tags := _tags_bearing_on(game, attempt, sheets)):
        rolled, added, bonus = _roll_under_tags(table, who, purpose, dice, sheets, tags)
    else:
        filled = dice.left.filled(sheets)
        rolled, added, bonus = filled.roll(table, who, purpose), filled.added, 0
    mark = right and right.filled(sheets).roll(table, attempt.other or who, "resisting")
    judgment = judged(attempt, dice, rule, (rolled, added, bonus, mark), sheets)
    sheets[ROLL] = judgment.numbers
    table.emit(judgment.public)
    if judgment.sealed:
        table.seal(judgment.sealed)
    return judgment.band


def sheets_of(game: AnyGame, own: Readable, target: Readable = NOTHING) -> list[Readable]:
    return [own, target, game.clocks() if game.trackers_of else NOTHING, NO_TAGS]
