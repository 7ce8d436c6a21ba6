"""What healing, helping, hindering and area effects are worth as a fight stands."""

from ...aggregates import NEUTRAL
from ..book.effects import Condition
from ..book.entries import Item
from ..core.sides import allies, fights_for, opponents
from ..core.turns import reaches
from ..effects.scene import caught_in
from ..effects.using import in_effect
from ..state.fighter import Fighter
from ..state.wasteland import Wasteland
from .estimates import Deed, Payoff, Ranked

_USING_UP = 0.5
"""What it costs to use up an item."""
_IN_DANGER = 4
"""The HP at which healing becomes urgent."""


def appraise(game: Wasteland, fighter: Fighter, ploy: Deed, foes: list[Fighter]) -> Ranked:
    """What a ploy is worth, with the first foe or the best ally to do it to."""
    best: Ranked = 0, ploy, None
    move, kind = ploy.move, ploy.gains[0].kind
    if ploy.verb == "use" and fighter.statuses and in_effect(fighter, ploy.source, move):
        return best
    if ploy.only_hinders and not _may_hinder(game, fighter, foes):
        return best
    if move.target == "foe":
        targets = foes
    elif move.target == "ally" and kind == "healing":
        targets = [it for it in allies(game, fighter) if not it.SEALED and it.hp < it.max_hp]
    else:
        targets = [fighter]
    for target in targets:
        if (ploy.spares_machines and target.machine) or not reaches(fighter, target, move.range):
            continue
        worth = _worth(game, fighter, ploy, target)
        if worth > best[0]:
            best = worth, ploy, target
            if move.target == "foe":
                break
    return best


def _worth(game: Wasteland, fighter: Fighter, ploy: Deed, target: Fighter) -> float:
    worth = 0.0
    for gain in ploy.gains:
        aim = gain.aim
        if aim is None:
            worth += _value(game, gain, target, ploy.move.target == "foe")
        elif aim.to == "self":
            worth += _value(game, gain, fighter, False)
        else:
            side = fights_for(game, fighter)
            for it in caught_in(game, aim, fighter, target):
                worth += _value(game, gain, it, it.side not in (side, NEUTRAL))
    consumed = ploy.verb == "use" and type(ploy.source) is Item
    return worth * ploy.share - _USING_UP * consumed


def _value(game: Wasteland, gain: Payoff, subject: Fighter, hostile: bool) -> float:
    """What one part of a ploy is worth. Harm to a friend, or help to a foe, counts against it."""
    if gain.condition and _needless(gain.condition, subject):
        return 0
    size = gain.size
    if gain.kind == "hindrance":
        size *= threat(subject)
    elif gain.kind == "healing":
        missing = 0 if subject.SEALED else subject.max_hp - subject.hp
        size = -min(missing, size) * (1.5 if missing and subject.hp <= _IN_DANGER else 0.4)
    elif gain.kind == "boon":
        size = -size
    elif gain.kind == "edge":
        size *= -threat(subject) * _turns_left(game, subject)
    return size if hostile else -size


def _needless(condition: Condition, subject: Fighter) -> bool:
    """Whether they are seen to have it already, or all the Advantage that it gives."""
    if condition.poison and subject.machine:
        return True
    only_edges = condition.advantage and not (condition.ap or condition.attacks > 1)
    for status in subject.statuses:
        held = status.condition
        if not status.secret and (
            held.name == condition.name
            or (only_edges and {*held.advantage} >= {*condition.advantage})
        ):
            return True
    return False


def _may_hinder(game: Wasteland, fighter: Fighter, foes: list[Fighter]) -> bool:
    """Only harm ends a fight, so a character hinders one foe just to deal with another.

    A creature's moves never run out, so it hinders in one round of three.
    """
    if not fighter.SEALED:
        return len([it for it in foes if not it.totals.subdued]) > 1
    return not fighter.encounter or game.fights[fighter.encounter].round % 3 == 1


def toughness(foe: Fighter) -> int:
    """The weakest is the first target, and one who is subdued the last.

    A creature's HP are secret, so it goes by its HD.
    """
    return (5 * foe.level if foe.SEALED else foe.hp + foe.ap) + (1000 if foe.totals.subdued else 0)


def _turns_left(game: Wasteland, fighter: Fighter) -> float:
    """How many more they should have after this one, before all their foes are down."""
    foes = sum(toughness(it) for it in opponents(game, fighter) if not it.totals.subdued)
    return max(0, foes / max(1, sum(map(threat, allies(game, fighter)))) - 1)


def threat(fighter: Fighter) -> float:
    """The damage that one of their turns should deal."""
    dice, _ = fighter.damage_dice()
    return (sum(dice) + len(dice)) / 4
