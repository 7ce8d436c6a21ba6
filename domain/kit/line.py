"""Ranges on a line: everybody has a place on it, and a distance is a difference of places."""

from bisect import bisect_left
from collections.abc import Collection, Sequence


def band(distance: float, limits: Sequence[float]) -> int:
    """Which range a distance falls in, from 0, given how far each reaches.

    A limit belongs to the nearer range. Past the last, the answer is `len(limits)`.
    """
    return bisect_left(limits, distance)


def towards(place: int, goal: int, steps: int, stop: int = 0) -> int:
    """Where so many steps lead, for one who halts `stop` short of the goal."""
    walked = max(0, min(steps, abs(goal - place) - stop))
    return place + walked if goal > place else place - walked


def clearance(place: int, threats: Collection[int]) -> int:
    """The distance to the nearest threat, or 0 if there is none."""
    return min([abs(place - threat) for threat in threats], default=0)


def away(place: int, threats: Collection[int], steps: int, rear: int) -> int:
    """Whichever way ends farther from the nearest threat; on a tie, to the `rear`, 1 or -1."""
    return max(place + rear * steps, place - rear * steps, key=lambda it: clearance(it, threats))
