"""Casts and shorthands for the tests of RADS."""

import json

import pytest
from kit import given, state_of

from radlog.domain.refusal import Refused


def _table(title, **keys):
    return f"\n{title}\n" + "".join(f"{key} = {json.dumps(it)}\n" for key, it in keys.items())


def rad(name="Sam", speciality="unconventional", moves="aid quicken", **keys):
    """By default, one whose speciality and moves never come up by themselves."""
    return _table("[[characters]]", name=name, speciality=speciality, moves=moves.split(), **keys)


def extra(name="Thug", **keys):
    """By default, a human who acts last."""
    scores = {"attack": 7, "defence": 5, "tactics": -20, "energy": 20, "damage": 2}
    return _table("[[enemies]]", name=name, **scores | {"fearless": True} | keys)


def demon(**keys):
    return extra("Demon", **{"defence": 6} | keys)


def board(width=20, height=5, **keys):
    return _table("[map]", width=width, height=height, **keys)


def game(cast, *commands):
    return given('rules = "rads"\n' + cast, *commands)


def play(session, *commands):
    for command in commands:
        text, *faces = (command,) if isinstance(command, str) else command
        result = session.do(text, faces=faces)
    return result


def energy(session, *names):
    found = tuple(state_of(session, name).energy for name in names)
    return found if len(found) > 1 else found[0]


def fight(session):
    return state_of(session, "Encounter 1")


def asked(session):
    decision = session.status().decision
    return decision and (decision.who, decision.topic)


def refused(session, text, why):
    before = session.status()
    with pytest.raises(Refused, match=why):
        session.do(text)
    assert session.status() == before
