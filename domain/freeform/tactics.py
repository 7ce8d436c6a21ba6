"""How a sensible player would use a file's actions, worked out from the file's public facts.

Moving a gauge is worth the share that it takes of what is left, so the weakest foe falls first.
Putting somebody down is worth 1.
"""

from operator import itemgetter

from ..aggregates import PARTY
from ..commands import Command
from ..text.names import plain
from .actions import Pass, Perform, targets
from .expressions import CLOCKS, TARGET
from .fight import on_offer
from .forecasts import UNKNOWN, Expectation, forecast, guess
from .persona import Persona, most_of
from .state import AnyGame

_NOT_VITAL = 0.2
"""What a gauge that puts nobody down is worth, beside one that does."""
_A_POINT_FOR_A_ROUND = 0.02
_EDGES = {"advantage": 4, "disadvantage": -4, None: 0}
_A_WHOLE_CLOCK = 3


def tactics(game: AnyGame, who: str) -> list[Command]:
    me = game.the(who, Persona)
    worths = [(_worth(game, me, it), it) for it in on_offer(game, me)]
    worths.sort(key=itemgetter(0), reverse=True)
    return [*[option for worth, option in worths if worth >= 0], Pass(who)]


def _worth(game: AnyGame, me: Persona, option: Perform) -> float:
    rule, worth = game.system.by_name[option.action], 0.0
    for name, cost in rule.cost.items():
        key = plain(name)
        worth += _share(game, me, (key,), cost if key in me.filling else -cost) / 4
    for name in [option.target] if option.target else targets(game, me, rule):
        other = game.the(name, Persona)
        if rule.target == "foe" and not me.opposes(other):
            return -1  # A bystander is left alone.
        for it in forecast(game, rule, me, other):
            if it.owner == CLOCKS:
                worth += _progress(game, it) * (1 if me.side == PARTY else -1)
            else:
                whom = other if it.owner == TARGET else me
                worth += _good_for(game, whom, it) * (1 if whom.side == me.side else -1)
    return worth


def _good_for(game: AnyGame, whom: Persona, expected: Expectation) -> float:
    it, _, size = expected
    if it.change:
        return _share(game, whom, it.changed_keys, it.direction * size)
    if it.tag and not whom.down and all(t.text != it.subject.name for t in game.tags_on(whom.name)):
        rounds = min(it.rounds or 3, 3)
        return _A_POINT_FOR_A_ROUND * (it.modifier + _EDGES[it.edge]) * rounds * size
    return -size if it.down else 0


def _share(game: AnyGame, whom: Persona, keys: tuple[str, ...], by: float) -> float:
    """How good it is for somebody that a field moves, with any other that it overflows into."""
    downs, vital = game.system.downs, not game.system.vital.isdisjoint(keys)
    if keys[0] in whom.gauges:
        gain = -by if keys[0] in whom.filling else by
    elif downs and vital:
        gain = by if downs.sign in ("<", "<=") else -by
    else:
        return 0
    if whom.down:
        return gain > 0 and vital and not whom.taken_out
    left = most = 0.0
    for key in keys:
        its_left, its_most = _left(game, whom, key)
        left, most = left + its_left, most + its_most
    weight = 1 if vital else _NOT_VITAL
    if gain <= 0:
        return weight * (gain / left if left > -gain else -bool(gain))
    # Healing is worth most to one who is nearly down.
    return most and weight * min(gain, most - left) / most * (1 - left / most)


def _left(game: AnyGame, whom: Persona, key: str) -> tuple[float, float]:
    """What is left of a gauge, and its maximum, as far as everybody knows."""
    if key not in whom.gauges:
        return UNKNOWN, UNKNOWN
    if key not in whom.secret:
        return whom.left(key), whom.number(most_of(key))
    most, moved = guess(game, most_of(key)), whom.seen.get(key, 0)
    most = most if isinstance(most, int) and most > 0 else UNKNOWN
    lost = max(moved if key in whom.filling else -moved, 0)
    # One who still stands has something left, however much they have lost.
    return most * most / (most + lost), most


def _progress(game: AnyGame, expected: Expectation) -> float:
    """How good it is for the party that a clock moves."""
    key, by = expected.consequence.subject.key, expected.consequence.direction * expected.size
    to_go, worth = UNKNOWN, 0.0
    for it in game.trackers_of.get(PARTY, ()):
        if it.most and not it.secret and plain(it.name) == key:
            to_go, by = max(it.most - it.value, 1), max(by, -it.value)
    for outcome, proviso in game.system.endings:
        if any(it.key == key for it in proviso.references):
            nearer = -by if proviso.sign in ("<", "<=") else by
            worth += _A_WHOLE_CLOCK * nearer / to_go * (1 if outcome == "won" else -1)
    return worth
