"""Agents and text functions for the playtest tests to load by name."""

import time

from radlog.domain.text.syntax import write
from radlog.playtest import Plan

ONE_OF_EACH = ("reference-fight", "raider-toll", "back-alley", "derelict", "barrow-door")
"""A built-in scenario of each ruleset."""


def plan(runs, seed="test", **more):
    return Plan(runs, seed, **{"workers": 1, **more})


def happenings(session):
    return [event for it in session.records() if it.kind != "aside" for event in it.events]


class Pacifist:
    def choose(self, view, options):
        return next(it for it in options if write(it).endswith(" pass"))


class Clumsy:
    """Fails in the games where Ada is down."""

    def choose(self, view, options):
        if view.game.named["Ada"].down:
            raise KeyError("Ada")
        return options[0]


class Cheat:
    def choose(self, view, options):
        return type(options[0])(options[0].actor, "Nobody")


def always_one(prompt):
    return "I'll hit him.\n\n**1**"


def wrong_at_first(prompt):
    return "1" if "last reply" in prompt else "I cast fireball"


def asleep(prompt):
    time.sleep(0.05)
    return "1"


def unplugged(prompt):
    raise ConnectionError("no route")
