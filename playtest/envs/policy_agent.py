"""A policy that was trained in an environment, as an agent."""

from collections.abc import Callable, Sequence
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import NDArray

from ...domain.commands import Command, actor_of
from ...domain.refusal import AgainstTheRules, NotUnderstood
from ..agents.harm_seen import HarmSeen
from ..simulation.views import View
from .claims import actors_of
from .layout import Form

Predict = Callable[[Any, NDArray[np.bool_]], SupportsInt]
"""Takes an observation and the mask, and gives an action."""


class PolicyAgent:
    """Pass it wherever an agent is named, or name it as `module:variable`."""

    def __init__(self, form: Form, in_turn: bool, predict: Predict) -> None:
        self._form, self._in_turn, self._predict = form, in_turn, predict
        self._harm, self._has_played = HarmSeen(), False

    def __call__(self) -> "PolicyAgent":
        return PolicyAgent(self._form, self._in_turn, self._predict)

    def __repr__(self) -> str:
        return f"policy {getattr(self._predict, '__name__', type(self._predict).__name__)}"

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        form = self._form
        if not self._has_played and (reason := form.layout.misfit(view.game)):
            raise NotUnderstood(reason)
        self._has_played = bool(view.game.active)
        if self._in_turn:
            options = [it for it in options if actor_of(it) == actor_of(options[0])]
        indices = form.layout.indices(view.game, options)
        numbers = form.layout.numbers(view.game, view.events, self._harm, actors_of(options))
        seen = form.observation(numbers, indices)
        action = int(self._predict(seen, form.mask(indices).view(bool)))
        if action not in indices:
            raise AgainstTheRules(f"The mask does not allow action {action}.")
        return options[indices.index(action)]
