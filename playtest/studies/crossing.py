"""Finding where a win rate that only rises or only falls along a row of places crosses a target.

Small lots of runs bisect the row. Then a logistic curve is fitted to all the runs near the
crossing, and each further lot is played where the curve so far says that it will tell most.
"""

from collections.abc import Iterator, Mapping
from math import ceil, exp, floor, log, log2, sqrt
from typing import NamedTuple

from ..intervals import Interval, Z, rate_interval

_SMALL_LOTS = 50
"""So many lots of the bisection make up the runs that were asked for."""
_LOTS = 20
_FLANK = 0.3
"""How far to each side of the crossing the curve's slope is measured, in log odds."""
_NEAR = 1.0
"""Further from the target than this, in log odds, the truth need not follow the curve."""
_SURE = 2.3
"""In standard errors. It is more than the usual 1.96, as several stretches are put to the test."""
_EXTREME = 0.005

Score = tuple[int, int]
"""Wins, and runs."""


class Found(NamedTuple):
    place: int
    rate: float
    rate_interval: Interval
    between: tuple[int | None, int | None]
    """The nearest place on each side at which the rate is clearly off the target."""


class FittedCurve(NamedTuple):
    """Log odds as a straight line about `centre`, where its height and slope err independently."""

    centre: float
    height: float
    slope: float
    height_variance: float
    slope_variance: float

    def at(self, place: float) -> float:
        return self.height + self.slope * (place - self.centre)

    def margin(self, place: float) -> float:
        return Z * sqrt(self.height_variance + self.slope_variance * (place - self.centre) ** 2)


def runs_needed(places: int, runs: int) -> int:
    """At most. It is under a quarter of what bisection takes with all the runs at each step."""
    return _steps(places) * _small_lot(runs) + _LOTS * _lot(places, runs)


def _steps(places: int) -> int:
    return 2 + ceil(log2(places))


def _small_lot(runs: int) -> int:
    return min(runs, max(runs // _SMALL_LOTS, 10))


def _lot(places: int, runs: int) -> int:
    return ceil(max(1, 0.2 * _steps(places)) * runs / _LOTS)


class Crossing:
    def __init__(self, places: int, target: float, runs: int) -> None:
        self._last = places - 1
        self._target = min(max(target, _EXTREME), 1 - _EXTREME)
        self._goal = _log_odds(self._target)
        self._runs = runs
        self._scores: dict[int, Score] = {}

    def add(self, place: int, wins: int, runs: int) -> None:
        so_far = self._scores.get(place, (0, 0))
        self._scores[place] = so_far[0] + wins, so_far[1] + runs

    def runs_at(self, place: int) -> int:
        return self._scores.get(place, (0, 0))[1]

    def lots(self) -> Iterator[tuple[int, int]]:
        """Each place to play next, with the number of runs. `add` their result before going on."""
        small, low, high = _small_lot(self._runs), 0, self._last
        yield from ((end, small) for end in {low, high})
        while high - low > 1:
            middle = (low + high) // 2
            yield middle, small
            before = (_rate(self._scores[middle]) < self._target) == self._rises()
            low, high = (middle, high) if before else (low, middle)
        for lot in range(_LOTS):
            yield self._most_telling(lot), _lot(self._last + 1, self._runs)

    def _most_telling(self, lot: int) -> int:
        """The flanks and the crossing by turns, and in the end the crossing alone."""
        curve, crossing = self._fit()
        reach = min(_FLANK / abs(curve.slope), self._last / 4)
        if lot % 3 == 2 or lot >= _LOTS - 5:
            return self._nearest(curve, crossing)
        flank = floor(crossing - reach) if lot % 3 else ceil(crossing + reach)
        return min(max(flank, 0), self._last)

    def _nearest(self, curve: FittedCurve, crossing: float) -> int:
        around = floor(crossing), ceil(crossing)
        return min(around, key=lambda it: abs(_chance(curve.at(it)) - self._target))

    def answer(self) -> Found:
        curve, crossing = self._fit()
        nearest = self._nearest(curve, crossing)
        place = min(self._scores, key=lambda it: abs(it - nearest))
        odds, margin, sign = curve.at(place), curve.margin(place), 1 if self._rises() else -1
        places = sorted(self._scores)
        between = self._last_clearly(places, -sign), self._last_clearly(places[::-1], sign)
        wins, runs = self._scores[place]
        if wins in (0, runs):  # No logistic curve reaches 0% or 100%.
            return Found(place, wins / max(runs, 1), rate_interval(wins, runs), between)
        return Found(
            place, _chance(odds), (_chance(odds - margin), _chance(odds + margin)), between
        )

    def _last_clearly(self, places: list[int], side: int) -> int | None:
        """The last of these at which the rate is clearly above the target (1), or below it (-1).

        It is so at a place if it is so over a stretch that leads from there towards the target.
        That rests on no curve, and so holds too for a rate that moves in steps.
        """
        spread = self._target * (1 - self._target)
        for start in reversed(range(len(places))):
            wins = runs = 0
            for place in places[start:]:
                wins, runs = wins + self._scores[place][0], runs + self._scores[place][1]
                if side * (wins - self._target * runs) - 0.5 > _SURE * sqrt(runs * spread):
                    return places[start]
        return None

    def _rises(self) -> bool:
        return _fitted(self._scores).slope >= 0

    def _fit(self) -> tuple[FittedCurve, float]:
        """The curve through the places near the crossing, and the crossing."""
        curve = whole = _fitted(self._scores)
        crossing = self._crossing(curve)
        for _ in range(3):
            near = {it for it in self._scores if abs(curve.at(it) - self._goal) < _NEAR}
            rest = sorted(self._scores, key=lambda it: abs(it - crossing))
            near |= {*[it for it in rest if it < crossing][:1], *rest[:2]}
            near |= {*[it for it in rest if it > crossing][:1]}
            # Over a short stretch chance can hide the slope, and then the fit reaches further.
            while True:
                curve = _fitted({it: self._scores[it] for it in sorted(near)})
                is_clear = (
                    curve.slope * whole.slope > 0 and curve.slope**2 > 9 * curve.slope_variance
                )
                if is_clear or len(near) == len(rest):
                    break
                near.add(next(it for it in rest if it not in near))
            crossing = self._crossing(curve)
        return curve, crossing

    def _crossing(self, curve: FittedCurve) -> float:
        return min(max(curve.centre + (self._goal - curve.height) / curve.slope, 0), self._last)


def _fitted(scores: Mapping[int, Score]) -> FittedCurve:
    """By maximum likelihood. Half a run more at each place, half won, keeps 0% and 100% finite."""
    rows = [(place, _rate(score), score[1] + 0.5) for place, score in scores.items()]
    curve, odds = None, [_log_odds(rate) for _, rate, _ in rows]
    for _ in range(8):
        points: list[tuple[float, float, float]] = []
        for (place, rate, runs), height in zip(rows, odds, strict=True):
            spread = _chance(height) * (1 - _chance(height))
            points.append((place, height + (rate - _chance(height)) / spread, runs * spread))
        curve = _line(points)
        odds = [min(max(curve.at(place), -7), 7) for place, _, _ in rows]
    assert curve
    return curve


def _line(points: list[tuple[float, float, float]]) -> FittedCurve:
    """Least squares, for points with an x, a y and a weight. It is never quite level."""
    total = sum(weight for _, _, weight in points)
    centre = sum(x * weight for x, _, weight in points) / total
    height = sum(y * weight for _, y, weight in points) / total
    width = sum((x - centre) ** 2 * weight for x, _, weight in points) or 1e-9
    slope = sum((x - centre) * (y - height) * weight for x, y, weight in points) / width
    return FittedCurve(centre, height, slope or 1e-12, 1 / total, 1 / width)


def _rate(score: Score) -> float:
    return (score[0] + 0.25) / (score[1] + 0.5)


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-min(max(log_odds, -30), 30)))
