"""How a sensible player would use a file's actions, worked out from the file's public facts.

Moving a gauge is worth the share that it takes of what is left, so the weakest foe falls first.
Putting somebody down is worth 1.
"""

from functools import lru_cache
from math import inf
from operator import itemgetter

from ..aggregates import PARTY
from ..commands import Command
from ..text.names import plain
from ..values.gm_layer import Tracker
from .actions import Pass, Perform, targets
from .expressions import CLOCKS, TARGET
from .forecasts import Expectation, forecast
from .looks import UNKNOWN, Guesses, Look, looks_of
from .state import AnyGame, as_numbers
from .system import System

_NOT_VITAL = 0.2
"""What a gauge that puts nobody down is worth, beside one that does."""
_A_POINT_FOR_A_ROUND = 0.02
_EDGES = {"advantage": 4, "disadvantage": -4, None: 0}
_A_WHOLE_CLOCK = 3
_REMEMBERED = 32_768
_WORTH, _WISH = itemgetter(0), itemgetter(1)

Clocks = tuple[Tracker, ...]


def tactics(game: AnyGame, who: str) -> list[Command]:
    persona, clocks = game.personas[who], game.trackers_of.get(PARTY, ())
    guesses: Guesses = {}
    wishes: list[tuple[float, Command]] = []
    for rule in game.system.on_a_turn(persona.actions):
        action, names = rule.name, targets(game, persona, rule)
        me, *others = looks_of(game, [who, *names], guesses)
        price = _price(action, me) if rule.cost else 0
        if rule.aimed:
            for place, name in enumerate(names):
                worth = price + _worth(action, me, others[place], clocks)
                wishes.append((worth, Perform(who, action, name)))
        else:
            worth = sum([_worth(action, me, it, clocks) for it in others], price)
            wishes.append((worth, Perform(who, action)))
    wishes.append((0, Pass(who)))
    wishes.sort(key=_WORTH, reverse=True)
    return [*map(_WISH, wishes)]


@lru_cache(_REMEMBERED)
def _price(action: str, me: Look) -> float:
    """What its cost is worth, which is less than nothing."""
    costs = [(plain(name), it) for name, it in me.system.by_name[action].cost.items()]
    return sum(_share(me, (key,), it if key in me.sheet.filling else -it) / 4 for key, it in costs)


@lru_cache(_REMEMBERED)
def _worth(action: str, me: Look, other: Look, clocks: Clocks) -> float:
    rule, side, worth = me.system.by_name[action], me.sheet.side, 0.0
    if rule.target == "foe" and not me.sheet.opposes(other.sheet):
        return -inf  # A bystander is left alone.
    for it in forecast(rule, me, other, as_numbers(clocks)):
        if it.owner == CLOCKS:
            worth += _progress(me.system, clocks, it) * (1 if side == PARTY else -1)
        else:
            whom = other if it.owner == TARGET else me
            worth += _good_for(whom, it) * (1 if whom.sheet.side == side else -1)
    return worth


def _good_for(whom: Look, expected: Expectation) -> float:
    it, _, size = expected
    if it.change:
        return _share(whom, it.changed_keys, it.direction * size)
    if it.tag and not whom.sheet.down and it.subject.name not in whom.tags:
        rounds = min(it.rounds or 3, 3)
        return _A_POINT_FOR_A_ROUND * (it.modifier + _EDGES[it.edge]) * rounds * size
    return -size if it.down else 0


@lru_cache(_REMEMBERED)
def _share(look: Look, keys: tuple[str, ...], by: float) -> float:
    """How good it is for somebody that a field moves, with any other that it overflows into."""
    whom, downs, vital = look.sheet, look.system.downs, not look.system.vital.isdisjoint(keys)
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
        its_left, its_most = look.left(key)
        left, most = left + its_left, most + its_most
    weight = 1 if vital else _NOT_VITAL
    if gain <= 0:
        return weight * (gain / left if left > -gain else -bool(gain))
    # Healing is worth most to one who is nearly down.
    return most and weight * min(gain, most - left) / most * (1 - left / most)


def _progress(system: System, clocks: Clocks, expected: Expectation) -> float:
    """How good it is for the party that a clock moves."""
    key, by = expected.consequence.subject.key, expected.consequence.direction * expected.size
    to_go, worth = UNKNOWN, 0.0
    for it in clocks:
        if it.most and not it.secret and plain(it.name) == key:
            to_go, by = max(it.most - it.value, 1), max(by, -it.value)
    for outcome, proviso in system.endings:
        if any(it.key == key for it in proviso.references):
            nearer = -by if proviso.sign in ("<", "<=") else by
            worth += _A_WHOLE_CLOCK * nearer / to_go * (1 if outcome == "won" else -1)
    return worth
