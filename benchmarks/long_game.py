"""Long campaigns for the benchmarks: one scenario, played again and again by eight seats.

Each is built once, and kept in the folder `campaigns` among the temporary files. Delete that when
the rules have changed. To build them ahead: python benchmarks/long_game.py EVENTS [SCENARIO ...]
"""

import shutil
import struct
import sys
import tempfile
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from msgspec import structs

from radlog.domain.aggregates import PARTY, Character
from radlog.domain.text.decoding import show_value
from radlog.session import Refused, Session
from radlog.session.store.pictures import MOST_PICTURES

KEPT = Path(tempfile.gettempdir(), "campaigns")
SCENARIOS = ("slaver-camp", "raider-toll", "warehouse-demon", "derelict", "barrow-door")
SEATS, PLAYER = 8, "Pat"
EVENTS_PER_NOTE, EVENTS_PER_PICTURE, EVENTS_PER_SITTING = 200, 2_000, 2_000
SHORT = 2_000
WEEK = 7 * 24 * 60 * 60 * 1000
WORDS = "the old mill bridge toll water ferry widow map debt lantern salt road north key tower oath"


def bare_game(path, events, scenario="reference-fight"):
    """Write a game of at least so many events, with nothing but fights. Returns how many."""
    session = Session.new(None, scenario=scenario, seed="long")
    written = events_in(session.records())
    while written < events:
        written += len(session.auto().events) + _begin_again(session, scenario)
    session.backup(path)
    return written


def events_in(records):
    return sum(len(record.events) for record in records)


def _begin_again(session, scenario):
    removed = [session.do(f'remove "{name}"') for name in session.state().named]
    return events_in([*removed, session.load(scenario)])


def picture(random, side=180):
    """A PNG of noise, of about 100 kB."""

    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    rows = b"".join(b"\0" + random.randbytes(3 * side) for _ in range(side))
    header = b"IHDR" + struct.pack(">2I5B", side, side, 8, 2, 0, 0, 0)
    parts = header, b"IDAT" + zlib.compress(rows, 0), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


class _Campaign:
    """100,000 events have 50 sittings, 50 pictures, and 500 notes, whispers and pages."""

    def __init__(self, scenario):
        self.scenario, self.random, self.now = scenario, Random(0), 1_600_000_000_000
        self.game = Session.new(None, scenario=scenario, seed="long", clock=self.tick)
        self.events = self.read = self.notes = self.pictures = self.sittings = 0
        guests = (PLAYER, *(f"Guest{n}" for n in range(SEATS)))
        for seat in guests[: SEATS - len(self.game.status().seats)]:
            self.game.do(f"seat {seat}")
        self.seats = list(self.game.status().seats)

    def tick(self):
        self.now += 20_000
        return self.now

    def words(self, many):
        return " ".join(self.random.choices(WORDS.split(), k=many))

    def play(self, events):
        for fight in count(1):
            self.game.auto(3)
            self.rule(fight)
            self.game.auto()
            new = self.game.records(after=self.read)
            self.read, self.events = new[-1].n, self.events + events_in(new)
            while self.notes < self.events // EVENTS_PER_NOTE:
                self.write()
            # The longest game must leave room for the picture that a benchmark hands out.
            while self.pictures < min(self.events // EVENTS_PER_PICTURE, MOST_PICTURES - 1):
                self.hand_out()
            if self.events < events and self.sittings < self.events // EVENTS_PER_SITTING:
                self.end_sitting()
            _begin_again(self.game, self.scenario)
            if self.events >= events:
                break
        self.wait_for_the_player()

    def rule(self, fight):
        """The GM's word, in the middle of a fight. The rules may refuse some of it."""
        cast = self.game.state().each(Character)
        who = self.random.choice([it.name for it in cast if it.side != PARTY] or [cast[0].name])
        rulings = {
            2: f'tag "{who}" dazed for 2 rounds',
            3: f"chapter {self.words(3)} {fight}",
            4: "undo 2",
            5: f"track party Alarm {fight}",
            7: f'rename "{who}" Stranger{fight}',
        }
        for text in (text for every, text in rulings.items() if fight % every == 0):
            with suppress(Refused):
                self.game.do(text)

    def write(self):
        self.notes += 1
        (seat, other), text = self.random.sample(self.seats, 2), self.words(20)
        kinds = (
            ("gm", f"note {text}"),
            (seat, f"note {text}"),
            ("gm", f'whisper "{seat}": {text}'),
            (seat, f'whisper "{other}": {text}'),
            ("gm", f"draft place Place {self.notes}: {text}"),
        )
        by, command = kinds[self.notes % len(kinds)]
        n = self.game.do(command, seat=by).story[0].n
        if command.startswith("draft"):
            self.game.do(f"show #{n}")
        if self.notes % 49 == 0:
            self.game.do(f"retract {n}")

    def hand_out(self):
        self.pictures += 1
        page = self.game.write_page(f"Map {self.pictures}", picture=picture(self.random))
        self.game.do(f"show #{page.story[0].n}")

    def end_sitting(self):
        self.sittings += 1
        self.game.do("end sitting")
        self.now += WEEK
        self.game.do(f"phrase {self.words(3)}", seat=self.random.choice(self.seats))

    def wait_for_the_player(self):
        while not _waits_for_the_party(self.game.state()):
            self.game.auto(1)
        self.game.do(f'seat {PLAYER} "{self.game.options()[0].command.actor}"')


def _waits_for_the_party(state):
    return not state.decision and state.named[next(state.options()).actor].side == PARTY


def campaign(scenario, events, folder=None):
    """The path of a campaign that waits for PLAYER or, to write to, of its copy in `folder`."""
    kept = KEPT / f"{scenario}-{events}.radlog"
    if not kept.exists():
        KEPT.mkdir(exist_ok=True)
        played = _Campaign(scenario)
        played.play(events)
        played.game.backup(kept)
    return Path(shutil.copy(kept, folder)) if folder else kept


def short_and_long_games(folder, events, scenarios=SCENARIOS):
    """For each system, its id and the paths of a campaign of one sitting and of a long one."""
    for scenario in scenarios:
        short, long = (campaign(scenario, size, folder) for size in (SHORT, events))
        with Session.open(short) as session:
            rules = session.rules.id
        yield rules, (short, long)


def a_value(session):
    """Who and what to ask `why` about: the first number on the first sheet."""
    sheet = session.sheets()[0]
    return sheet.name, (sheet.gauges or sheet.sections[0].rows)[0].label


def a_chapter(session):
    """The encounter in the middle of the game."""
    return f"encounter {(session.state().encounters + 1) // 2}"


def late_actions(session):
    """The numbers of those that characters took in the last 300 records, for `amend`."""
    told = {it.n for it in session.timeline(last=300)}
    return [it.n for it in session.records() if it.n in told and b'"actor"' in bytes(it.command)]


def a_house_rule(session):
    """A command that sets one. Rules from a file have no switches, and `rule` in their place."""
    for rule, value in structs.asdict(session.state().house).items():
        return f"house {rule} {show_value(value)}"
    return "rule initiative d20"


if __name__ == "__main__":
    for name in sys.argv[2:] or SCENARIOS:
        print(campaign(name, int(sys.argv[1])), flush=True)
