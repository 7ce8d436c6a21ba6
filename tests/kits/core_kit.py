"""What the core's tests share: a duel, the reference fight, and ways to look at a result."""

from contextlib import contextmanager
from importlib.metadata import EntryPoint
from unittest.mock import patch

import pytest
from duel_rules import DUEL
from kit import play, scenario

from radlog.domain.dice import DiceRolled
from radlog.projections.timeline import as_text
from radlog.session import Refused, Session, rulesets


def duel(*commands, path=None, seed="test"):
    """Sam plays Ada, Kim plays Bo and the GM plays Rex."""
    # Installed only for a moment, so that no other test sees it listed. Loading is cached.
    with patch.dict(rulesets._installed(), duel=EntryPoint("duel", "duel_rules:RULES", "")):
        return play(Session.new(path, scenario=scenario(DUEL), seed=seed), *commands)


def fight(*commands, path=None, seed="test"):
    """The reference fight begun afresh, with Ada, Brick, Cole and Dee all before the thugs."""
    session = Session.new(path, scenario="reference-fight", seed=seed)
    return play(session, "end", ("start called Brawl", 1, 1, 1, 1), *commands)


def rolls(result):
    return [event for event in result.events if isinstance(event, DiceRolled)]


def faces(result):
    return [roll.faces for roll in rolls(result)]


def told(session, **how):
    return "\n".join(as_text(session.timeline(**how)))


@contextmanager
def refused(session, match, kind=Refused):
    """The block is refused in these words, and writes nothing."""
    before = session.status()
    with pytest.raises(kind, match=match) as caught:
        yield caught
    assert session.status() == before
