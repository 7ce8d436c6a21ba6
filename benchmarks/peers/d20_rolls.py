"""Typed rolls through d20.roll. Usage: d20_rolls.py TIMES DICE. Prints rolls per second."""

import sys
import time

import d20

if __name__ == "__main__":
    times, dice = int(sys.argv[1]), sys.argv[2]
    d20.roll(dice)
    start = time.perf_counter()
    for _ in range(times):
        d20.roll(dice).total  # noqa: B018 (d20 works the total out when it is asked for)
    print(times / (time.perf_counter() - start))
