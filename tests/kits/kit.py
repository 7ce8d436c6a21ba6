"""Small helpers that let a test read like a sentence of the rulebook."""

import tomllib

from radlog.session import Session
from radlog.session.scenario_files.loading import check_scenario


def scenario(toml):
    return check_scenario("test", tomllib.loads(toml))


def given(toml, *commands, seed="test"):
    """A game in memory. Each command is text, or text followed by the faces that it rolls."""
    return play(Session.new(None, scenario=scenario(toml), seed=seed), *commands)


def play(session, *commands):
    for command in commands:
        text, *faces = (command,) if isinstance(command, str) else command
        session.do(text, faces=faces)
    return session


def kinds(result):
    """The types of a result's events, in order."""
    return [type(event).__name__ for event in result.events]


def the(kind, result):
    """A result's one event of this type."""
    (event,) = [event for event in result.events if type(event).__name__ == kind]
    return event


def state_of(session, who):
    return session.state().named[who]
