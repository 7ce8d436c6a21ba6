"""Brawl, just as the manual of 0.1.0 shows it: it lists its own options and refuses in `run`."""

from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from radlog.playtest.laws import LAWS, check, processes
from radlog.session import rulesets

HERE = Path(__file__).parent
# The other process would need it installed.
IN_PROCESS = [
    it for it in LAWS if it is not processes.the_same_seed_gives_the_same_events_in_another_process
]


@pytest.fixture
def installed(monkeypatch):
    monkeypatch.syspath_prepend(HERE)
    monkeypatch.setitem(
        rulesets._installed(), "brawl", EntryPoint("brawl", "released_brawl:RULES", "")
    )
    rulesets.ruleset.cache_clear()
    yield
    rulesets.ruleset.cache_clear()


@pytest.mark.parametrize("law", IN_PROCESS)
def test_it_keeps_the_law_unchanged(installed, law):
    commands = ["set Ada grit 0", "set Ada grit 3", "remove Bo", "add Ogre", "tag Ada lame"]
    check(law, HERE / "released_brawl/scenarios/tavern.toml", commands, games=2)
