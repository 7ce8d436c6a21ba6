"""Whom a sensible party sends to face a challenge."""

from collections.abc import Iterable
from functools import partial

from ..commands import Command
from .actions import modifiers
from .people import Rival
from .scene import Attempt
from .state import Challenge, RadianceWorld, SceneState
from .terms import AVERAGE


def tactics(game: RadianceWorld, who: str) -> Iterable[Command]:
    """Whoever suits it best goes first. Asked blind, they take the highest total."""
    scene = game.the(game.people[who].encounter, SceneState) if who else None
    if not scene or not (challenge := scene.challenge):
        return ()
    if challenge.everyone or len(scene.waiting) == 1:
        return (Attempt(who),)
    return map(
        Attempt, sorted(scene.waiting, key=partial(_aptitude, game, challenge), reverse=True)
    )


def _aptitude(game: RadianceWorld, challenge: Challenge, who: str) -> int:
    person = game.people[who]
    if isinstance(person, Rival):  # Its numbers are secret, even from its own side.
        return AVERAGE
    # A d8 is worth about two d6s, as it may be wild.
    worth = person.attributes[challenge.attribute] + 2 * person.rank(challenge.skill)
    for _, amount in modifiers(game, person, challenge.attribute, challenge.skill):
        worth += amount
    return worth
