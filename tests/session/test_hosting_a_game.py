import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from inspect import getmembers
from itertools import islice
from typing import get_args, get_type_hints

import pytest
from core_kit import duel, fight, refused, rolls
from freezegun import freeze_time
from kit import play

import radlog.session
from radlog.projections.parts import Which
from radlog.session import BadFile, Session


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "Zoë's game #1?.radlog"
    duel(path=path).close()
    return path


def test_a_repeated_id_returns_the_first_result_even_after_reopening(path):
    with Session.open(path) as session:
        first = session.do("Ada practise", id="message 1")
        head = session.do("Ada practise").head
    with Session.open(path) as session:
        assert session.do("Ada practise", id="message 1") == first
        assert session.status().head == head


def test_a_repeated_undo_or_auto_happens_once():
    session = fight()
    assert session.auto(3, id="a") == session.auto(3, id="a")
    assert session.undo(id="u") == session.undo(id="u")


def test_an_id_belongs_to_its_seat():
    session = duel()
    session.do("secret roll d20", id="1")
    assert [roll.who for roll in rolls(session.do("roll d6", seat="Sam", id="1"))] == ["Sam"]


@pytest.mark.parametrize("id", ["another", "same"])
def test_the_loser_of_a_race_catches_up_and_decides_again(path, id):
    def clock_that_lets_the_rival_in():
        rival.do("Ada practise", id="same")
        return 0

    with Session.open(path) as rival, Session.open(path, clock=clock_that_lets_the_rival_in) as we:
        assert rolls(we.do("Ada practise", id=id))[0].n == (0 if id == "same" else 1)
        assert we.status() == rival.status()


def test_threads_on_two_sessions_of_one_file_lose_and_repeat_nothing(path):
    with Session.open(path) as one, Session.open(path) as two, ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda session: session.do("Ada practise"), [one, two] * 20)
        assert sorted(rolls(result)[0].n for result in results) == list(range(40))
        assert one.verify().ok


def test_a_session_rolls_on_the_key_that_another_has_moved_to(path):
    with Session.open(path) as one, Session.open(path) as two:
        two.do("Ada practise")
        one.reveal()
        assert rolls(two.do("Ada practise"))[0].key == 3
        assert two.verify().ok


def said(entries):
    return [sentence.text for entry in entries for sentence in entry.sentences]


def test_the_feed_brings_a_seat_what_it_may_see_from_any_writer(path):
    with ThreadPoolExecutor(1) as pool, Session.open(path) as host, Session.open(path) as other:
        heard = pool.submit(said, islice(host.feed(seat="Sam"), 2))
        play(other, "secret note ambush", "note dusk")
        assert heard.result(timeout=10) == ["The GM notes: dusk"]


def test_the_feed_delivers_the_last_records_and_ends_on_closing():
    with duel("note one") as session:
        feed = session.feed(after=session.status().records - 1)
        session.do("note two")
    assert said(feed) == ["The GM notes: one", "The GM notes: two"]
    with pytest.raises(BadFile, match="closed"):
        session.do("note three")


def test_records_carry_the_time_and_events_do_not():
    with freeze_time("2000-01-01 00:00:00") as clock:
        session = duel()
        clock.tick(1.5)
        then = session.do("Ada practise")
    assert session.records()[0].time == 946_684_800_000
    assert then.story[0].time == 946_684_801_500
    now = duel().do("Ada practise")
    assert (now.events, now.digest) == (then.events, then.digest)


def test_between_commands_the_one_file_is_the_whole_game(path):
    with Session.open(path) as session:
        session.do("Ada practise")
        assert list(path.parent.iterdir()) == [path]
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("delete",)


def test_a_new_game_never_overwrites_a_file(path):
    before = path.read_bytes()
    with pytest.raises(BadFile, match="never overwrites"):
        duel(path=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "words"),
    [(b"", "is empty"), (b"x", "not a radlog game"), (b"Dear diary" * 99, "not")],
)
def test_a_file_that_is_no_game_is_refused_and_left_alone(tmp_path, content, words):
    path = tmp_path / "other.radlog"
    path.write_bytes(content)
    with pytest.raises(BadFile, match=words):
        Session.open(path)
    assert path.read_bytes() == content


def test_opening_a_missing_game_creates_nothing(tmp_path):
    with pytest.raises(BadFile, match="Cannot open"):
        Session.open(tmp_path / "missing.radlog")
    assert not list(tmp_path.iterdir())


HOST = """
import logging, structlog
from radlog.session import Session, diagnostics

structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.ERROR))
before = structlog.get_config()
session = Session.new(None, rules="rad-hack")
session.do("note quietly")
assert not logging.getLogger("radlog").handlers
diagnostics.log_to_stderr(as_json=True)
session.do("note aloud")
assert structlog.get_config() == before
assert (logging.root.handlers, logging.root.level) == ([], logging.WARNING)
"""


def test_diagnostics_are_quiet_until_asked_for_and_leave_the_hosts_logging_alone():
    host = subprocess.run([sys.executable, "-c", HOST], capture_output=True, check=True)
    line = json.loads(host.stderr)
    assert (host.stdout, line["event"], line["records"]) == (b"", "committed", [3])


def test_every_type_that_a_session_returns_is_exported():
    def classes(hint):
        yield from [hint] if isinstance(hint, type) else ()
        for inner in get_args(hint):
            yield from classes(inner)

    members = (getattr(it, "fget", it) for name, it in getmembers(Session) if name[0] != "_")
    names = {**dict(getmembers(radlog.session)), "NotificationLog": object, "Which": Which}
    hints = (get_type_hints(call, localns=names) for call in members)
    returned = {it for hint in hints for it in classes(hint.get("return"))}
    ours = {it.__name__ for it in returned if it.__module__.startswith("radlog")}
    assert {"Result", "GameStatus", "TimelineEntry"} < ours <= {*radlog.session.__all__}


def test_a_copy_with_a_seed_has_the_games_past_and_none_of_its_keys():
    session = fight("auto 3")
    copy = session.copy(at=session.status().records - 1, seed="other")
    assert copy.sheets() == session.sheets(at=session.status().records - 1)
    assert not {*copy.unrevealed_keys()} & {*session.unrevealed_keys()}
    with refused(session, "There is no record 99"):
        session.copy(at=99)
    for secret in (session.copy, session.unrevealed_keys):
        with refused(session, "Only the GM"):
            secret(seat="Ada")


def test_calls_inside_a_block_see_one_game_whatever_another_process_writes(tmp_path):
    path = tmp_path / "game.radlog"
    with Session.new(path, scenario="reference-fight") as game, Session.open(path) as other:
        with game.history():
            before = game.status()
            other.do("track party Alarm 1")
            assert game.status() == before
            assert game.do("track party Alarm +1").story[0].n == before.records + 2
        assert game.status() == other.status()
