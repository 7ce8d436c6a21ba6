"""Train a small learner through the Gymnasium environment, until it beats `random`.

    pip install ".[rl]"
    python examples/train_a_learner.py [SCENARIO]

The learner is a linear softmax policy, trained by REINFORCE on wins and losses alone.
"""

import sys

import gymnasium
import numpy as np

from radlog.playtest import Plan, playtest, variant
from radlog.playtest.intervals import rate_interval

FOES = "first"
MOST_LESSONS = 20
LEARNING_RATE = 0.1


class Learner:
    def __init__(self, env):
        self.random = np.random.default_rng(0)
        self.start = env.reset(seed=0)[0]["observation"]
        self.weights = np.zeros((env.action_space.n, len(self.start) + 1))
        self.usual_reward = 0.0

    def inputs(self, observation):
        """A constant, and how far each number has moved since the start."""
        moved = (observation - self.start) / np.maximum(np.abs(self.start), 1)
        return np.concatenate((np.tanh(moved) / 4, [1.0]))

    def play(self, env, seed=None):
        """One episode: its reward, and each choice with the chances that it was drawn from."""
        (seen, _), choices, over = env.reset(seed=seed), [], False
        while not over:
            inputs, legal = self.inputs(seen["observation"]), seen["action_mask"].nonzero()[0]
            scores = self.weights[legal] @ inputs
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            chosen = self.random.choice(len(legal), p=chances)
            choices.append((inputs, legal, chances, chosen))
            seen, reward, terminated, truncated, _ = env.step(legal[chosen])
            over = terminated or truncated
        return reward, choices

    def learn(self, reward, choices):
        surprise = reward - self.usual_reward
        self.usual_reward += surprise / 50
        for inputs, legal, chances, chosen in choices:
            gradient = np.eye(len(legal))[chosen] - chances
            self.weights[legal] += LEARNING_RATE * surprise * np.outer(gradient, inputs)


def main(scenario="reference-fight", lesson=300):
    """Train for `lesson` games, sit an exam of as many, and repeat."""
    chance = playtest(variant(scenario, party="random", foes=FOES), Plan(1_000, "exam", workers=1))
    low, high = chance.interval
    print(f"random wins {chance.win_rate:.1%} ({low:.1%} to {high:.1%})")

    env = gymnasium.make(
        "radlog.playtest.envs:radlog/Scenario-v0", scenario=scenario, opponent=FOES
    )
    learner = Learner(env)
    for lessons in range(1, MOST_LESSONS + 1):
        for _ in range(lesson):
            learner.learn(*learner.play(env))
        # Every episode has dice of its own, so the exam is on games that it has not seen.
        wins = sum(learner.play(env)[0] > 0 for _ in range(lesson))
        least, most = rate_interval(wins, lesson)
        rate = f"{wins / lesson:.1%} ({least:.1%} to {most:.1%})"
        print(f"after {lessons * lesson:,} games, the learner wins {rate}")
        if least > high:
            print("It beats random.")
            return 0
    print("It has not beaten random yet.")
    return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
