"""PettingZoo and Gymnasium environments for any scenario. They need `radlog[rl]`."""

from ..importing import need

need("pettingzoo", "rl", "An environment")

import gymnasium  # noqa: E402

from .aec import TableEnv  # noqa: E402
from .gym import SideEnv  # noqa: E402

gymnasium.register("radlog/Scenario-v0", f"{__name__}:SideEnv")  # pyright: ignore

__all__ = ["SideEnv", "TableEnv"]
