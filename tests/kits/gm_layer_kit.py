"""A fight in each system, and in a plug-in, for the tests of what the GM can do in any game."""

import sys
from importlib.metadata import EntryPoint
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from radlog.session import Session, rulesets

BRAWL = Path(__file__).parents[2] / "examples" / "brawl"
SCENARIOS = (
    "reference-fight",
    "raider-toll",
    "back-alley",
    "embassy-ball",
    "barrow-door",
    "tavern",
)


class Evening(NamedTuple):
    session: Session
    hero: str
    friend: str
    foe: str

    def do(self, *commands, seat="gm"):
        """HERO, FRIEND and FOE stand for the three names."""
        for command in commands:
            for mark, name in zip(("HERO", "FRIEND", "FOE"), self[1:], strict=True):
                command = command.replace(mark, f'"{name}"')
            result = self.session.do(command, seat=seat)
        return result

    @property
    def fight(self):
        game = self.session.state()
        return game.named[game.active[0]]

    def seat_of(self, who):
        return next(seat for seat, held in self.session.status().seats.items() if who in held)

    def settle(self):
        """Let agents answer what is open, and choose what comes before a round's turns."""
        while self.session.status().decision or getattr(self.fight, "choosing", None):
            self.session.auto(1)


def evening(scenario, seed="gm"):
    if scenario == "tavern":
        entry = EntryPoint("brawl", "radlog_brawl:RULES", "")
        with (
            patch.object(sys, "path", [*sys.path, str(BRAWL)]),
            patch.dict(rulesets._installed(), brawl=entry),
        ):
            file = BRAWL / "radlog_brawl" / "scenarios" / "tavern.toml"
            session = Session.new(None, scenario=file, seed=seed)
    else:
        session = Session.new(None, scenario=scenario, seed=seed)
    game = session.state()
    fight = game.named[game.active[0]]
    found = Evening(session, *fight.party[:2], fight.foes[0])
    found.settle()
    return found
