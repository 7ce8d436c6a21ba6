"""A pool's exact odds. Taking the numbers from 8 down, only the best set so far matters."""

from typing import Any, cast

import icepool  # pyright: ignore[reportMissingTypeStubs]
from msgspec import structs

from ..notation import Odds
from ..notation.odds import odds_of
from .sets import HIGHEST, WILD, MatchedSet, Preference, quality, sets_of


class _SetReader(icepool.MultisetEvaluator[Any, Any]):
    def __init__(self, preference: Preference) -> None:
        self.preference = preference

    def initial_state(self, order: Any, *_: Any, **__: Any) -> Any:
        if order != icepool.Order.Descending:
            raise icepool.UnsupportedOrder
        return 0, None

    def next_state(self, state: Any, order: Any, face: int, /, *counts: int) -> Any:
        (wilds, best), (rolled,) = state, counts
        if not rolled:
            return state
        found = [*sets_of(face, rolled, wilds, best is None), *([best] if best else [])]
        return rolled if face == WILD else wilds, max(found, key=self.preference.rank)

    def final_outcome(self, final_state: Any, *_: Any, **__: Any) -> Any:
        return tuple(final_state[1])


def _taken(pool: tuple[int, ...], preference: Preference) -> list[tuple[MatchedSet, int]]:
    """Each result, with the number of ways to end up taking it."""
    dice: list[Any] = [icepool.d(sides) for sides in pool]
    taken: Any = _SetReader(preference).evaluate(cast(Any, icepool.Pool[Any](dice)))
    return [(MatchedSet(*result), ways) for result, ways in taken.items()]


def _tallied(ways: list[tuple[int, int]]) -> icepool.Die[Any]:
    return icepool.Die[Any]([outcome for outcome, _ in ways], times=[count for _, count in ways])


def pool_odds(
    pool: tuple[int, ...], bonus: int, difficulty: int | None, preference: Preference
) -> Odds:
    """The totals are the highest on offer; the degrees are those of the automatic choice."""
    totals = _tallied([(it.total + bonus, ways) for it, ways in _taken(pool, HIGHEST)])
    if difficulty is None:
        return odds_of(totals)
    scores = _tallied(
        [
            (it.dice if it.total + bonus >= difficulty else -it.dice, ways)
            for it, ways in _taken(pool, preference)
        ]
    )
    degrees = tuple(
        (quality(abs(score), score > 0), ways / scores.denominator())
        for score, ways in scores.items()
    )
    return structs.replace(odds_of(totals, lambda total: total >= difficulty), degrees=degrees)
