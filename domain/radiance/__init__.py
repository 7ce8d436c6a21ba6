"""Radiance."""

from collections.abc import Iterable
from math import inf
from pathlib import Path
from typing import Any

from ..commands import Command
from ..game import Game, HouseRules
from ..ruleset import Ruleset, Tour
from . import actions, cast, challenges, person, scenario, scene
from .pools import read_pool
from .sets import FailureChoice


class House(HouseRules):
    failure_choice: FailureChoice = "highest_total"


class Radiance(Game):
    ENCOUNTER = scene.Scene
    SCENARIO = scenario.RadianceScenario
    QUESTIONS = {actions.SET: (actions.BEST,)}

    house: House = House()
    gear: dict[str, person.Bonus] = {}
    creatures: dict[str, cast.Profile] = {}
    """The GM's secret."""


def greedy(game: Any, options: Iterable[Command]) -> Command:
    """Send whoever suits the challenge best. Asked blind, take the highest total."""
    options, named = [*options], game.named
    chosen, most = options[0], -inf
    for option in options:
        if type(option) is scene.Attempt:
            who: person.Person = named[option.actor]
            it = named[who.encounter].challenge
            # A d8 is worth about two d6s, as it may be wild.
            worth = who.attributes[it.attribute] + 2 * who.rank(it.skill)
            for _, amount in who.added_to(it.attribute, it.skill):
                worth += amount
            if worth > most:
                chosen, most = option, worth
    return chosen


RULES = Ruleset(
    "radiance",
    "Radiance",
    Radiance,
    (actions, cast, challenges, person, scenario, scene),
    scenarios=Path(__file__).with_name("scenarios"),
    dice=read_pool,
    greedy=greedy,
    tour=Tour(
        "derelict", "Matching dice make a set; there is no combat at all.", ("ChallengeScored",)
    ),
)
