"""PettingZoo steps under random legal play, with an observation at each, in CPU time.

Resets count. connect_four is as PettingZoo gives it, in its three checking wrappers.
"""

import sys
from random import Random
from time import process_time

from measure import row, side_by_side
from pettingzoo.classic.connect_four import connect_four

from radlog.playtest.envs import TableEnv
from radlog.session import scenarios


def steps_per_second(env, steps):
    """Only real moves count, and not the steps that see an agent off."""
    random, made, start = Random(0), 0, process_time()
    env.reset(seed=0)
    while made < steps:
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(random.choice(seen["action_mask"].nonzero()[0]))
                made += 1
        env.reset()
    return made / (process_time() - start)


def main(steps=3_000):
    theirs = connect_four.env()
    for file in scenarios():
        ours = TableEnv(file)
        rates = side_by_side(
            lambda ours=ours: steps_per_second(ours, steps),
            lambda: steps_per_second(theirs, steps),
            rounds=5,
        )
        row(f"{file.name} / connect_four", *rates, "steps/s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
