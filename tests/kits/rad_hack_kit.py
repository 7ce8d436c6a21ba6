"""A Rad-Hack table at which a test says what every die shows."""

import json
import tomllib

import pytest

from radlog.domain.dice import DiceSource
from radlog.domain.rad_hack import RULES
from radlog.domain.refusal import AgainstTheRules
from radlog.domain.table import Table
from radlog.domain.text.parser import read_command
from radlog.session.scenario_files.loading import check_scenario
from radlog.session.verbs import vocabulary

STATS = ("STR", "DEX", "CON", "INT", "WIS", "CHA")


class Loaded(DiceSource):
    """Shows the faces in `queue` and then, if there is one, what `otherwise` gives."""

    def __init__(self):
        self.key, self.queue, self.otherwise = 1, [], None

    def face(self, stream, n, j, sides):
        if not self.queue:
            assert self.otherwise, f"an unexpected d{sides} for {stream!r}"
            return self.otherwise(stream.split("\n")[1], sides)
        face = self.queue.pop(0)
        assert 1 <= face <= sides, f"a d{sides} for {stream!r} cannot show {face}"
        return face


def pc(name="Ada", kind="Human", hp=10, gear=(), **keys):
    """A character's table in a scenario. Every stat is 12 unless it is given."""
    stats = {stat: keys.pop(stat, 12) for stat in STATS}
    entry = {"name": name, "class": kind, "hp": hp, "gear": gear, "stats": stats, **keys}
    return json.loads(json.dumps(entry))


def refused(game, text, why, kind=AgainstTheRules):
    with pytest.raises(kind, match=why):
        game.do(text)


class Game:
    """`do(text, *faces)` fails unless the command rolls exactly those dice."""

    def __init__(self, *characters, toml="", **house):
        self.dice, self.answers = Loaded(), []
        self.table = Table(RULES.game(), self.dice, self.dice, self._answer)
        self.game = self.table.game
        data = {"characters": list(characters), "house": house, **tomllib.loads(toml)}
        check_scenario("test", data, RULES).scenario.set_up(self.table)

    def _answer(self, _, options):
        """Unless a test says otherwise, the answer is no or else the first."""
        by_choice = {option.choice: option for option in options}
        if self.answers:
            return by_choice[self.answers.pop(0)]
        return by_choice.get("no", options[0])

    def __getitem__(self, who):
        return self.game.named[who]

    def do(self, text, *faces, answers=(), otherwise=None):
        self.dice.queue, self.dice.otherwise, self.answers = list(faces), otherwise, list(answers)
        start = len(self.table.events)
        read_command(text, vocabulary(RULES), self.game).play(self.table)
        self.events = self.table.events[start:]
        assert not self.dice.queue, f"{self.dice.queue} were not rolled"
        assert not self.answers, f"{self.answers} were not asked for"
        assert self.game.fault() is None
        return self

    def fight(self, *enemies, first=True, faces=()):
        """The party acts before the enemies, or after them."""
        for enemy in enemies:
            self.do(f"add {enemy}", otherwise=lambda _, sides: sides)
        face, faces = 1 if first else 20, list(faces)
        return self.do(
            "start", otherwise=lambda what, _: face if what == "initiative" else faces.pop(0)
        )

    def next_round(self, *faces):
        """Everybody left passes, and the faces are for what the new Moment brings."""
        fight = self[self.game.active[0]]
        for who in fight.waiting[:-1]:
            self.do(f"{who} pass")
        return self.do(f"{fight.waiting[0]} pass", *faces)

    def all(self, kind):
        return [event for event in self.events if type(event).__name__ == kind]

    def the(self, kind):
        (event,) = self.all(kind)
        return event

    def told(self):
        return " ".join(filter(None, (event.tell() for event in self.events)))

    def conditions(self, who):
        return [status.name for status in self[who].statuses]

    def die_of(self, item, who="Ada"):
        return self[who].items[item].die

    def edge(self, test):
        """Faces 15 and 11 against a 12 show how a test is rolled."""
        faces = [15, 11]
        self.do(test, otherwise=lambda *_: faces.pop(0))
        (verdict,) = self.all("Tested")
        return "plain" if faces else "advantage" if verdict.total == 11 else "disadvantage"


def scores(hero):
    return [hero.stat(stat) for stat in STATS]


def twos(*_):
    return 2
