"""Train MaskablePPO on some casts, and try it on a renamed and larger one.

It needs sb3-contrib, which is no dependency of radlog. The argument is how many steps to train for.
"""

import sys

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from radlog.playtest import Plan, compare, variant
from radlog.playtest.envs import SideEnv

FORM = {"slots": 5, "flat": True, "scaled": True}
RENAMED = ("ada.name=Wim", "brick.name=Xan", "cole.name=Yara", "dee.name=Zed", "thug.name=Lout")


def main(steps=30_000):
    torch.set_num_threads(1)
    lessons = {"scenario": "reference-fight", "settings": ("thug.count=2..4",), **FORM}
    envs = make_vec_env(SideEnv, n_envs=8, seed=0, env_kwargs=lessons)
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=256, n_epochs=4, learning_rate=1e-3, seed=0
    )
    model.learn(steps)

    def masked_ppo(seen, mask):
        return model.predict(seen, action_masks=mask, deterministic=True)[0]

    agents = "random", SideEnv(**FORM).agent(masked_ppo), "greedy"
    exam = [variant("reference-fight", "thug.count=5", *RENAMED, party=it) for it in agents]
    for report in compare(exam, Plan(300, "exam", workers=1)).variants:
        low, high = report.interval
        print(f"{report.party} wins {report.win_rate:.0%} ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
