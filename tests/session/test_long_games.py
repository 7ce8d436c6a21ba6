"""What a long game costs, counted in function calls so that the machine's speed plays no part."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from hashlib import sha256
from itertools import islice

import pytest

from radlog.domain import dice
from radlog.session import BadFile, Game, Session, autoplay


def fights(many):
    game = Session.new(None, scenario="reference-fight", seed="long")
    for n in range(many):
        game.auto()
        for text in (f"note Night {n}.", "whisper Ada Hush.", f"draft place Inn {n}: Warm."):
            record = game.do(text).story[0].n
        game.do(f"retract {record}")
        game.do(f"phrase salt {n}")
        game.do(f"Ada always dice {'ask' if n % 2 else 'default'}")
        game.do("Ada always dice default")
        for name in game.state().named:
            game.do(f'remove "{name}"')
        game.load("reference-fight")
    game.read_ahead()
    return game


@pytest.fixture(scope="module")
def short():
    return fights(2)


@pytest.fixture(scope="module")
def long():
    return fights(12)


def calls(work, when=lambda: True):
    counted = []
    sys.setprofile(lambda _, event, __: event == "call" and when() and counted.append(1))
    try:
        work()
    finally:
        sys.setprofile(None)
    return len(counted)


LONG_READS = {
    "timeline": lambda game, _: game.timeline(who="Ada"),
    "search": lambda game, _: game.search("thug", seat="Ada"),
    "recap": lambda game, _: game.recap(),
    "stats": lambda game, _: game.stats(seat="Ada"),
    "replay": lambda game, _: game.replay()[-1],
    "why": lambda game, _: game.why("Ada", "hp"),
    "audit": lambda game, _: game.audit(),
    "verify": lambda game, _: game.verify(seat="Ada"),
    "party": lambda game, _: game.party(),
    "export": lambda game, path: game.export(path / "game.jsonl", seat="Ada"),
    "backup": lambda game, path: game.backup(path / "game.radlog"),
    "fork": lambda game, path: game.fork(path / "game.radlog"),
    "copy": lambda game, _: game.copy(),
}


@pytest.mark.parametrize("read", LONG_READS.values(), ids=LONG_READS)
def test_a_long_read_keeps_the_others_waiting_only_for_a_moment(long, read, tmp_path):
    assert calls(lambda: read(long, tmp_path), when=long._turn._is_owned) < 300


def retract_and_search(game):
    game.do(f"retract {game.do('note Zebras.').story[0].n}")
    assert not game.search("zebras", seat="Ada")


@pytest.mark.parametrize(
    "work",
    [
        lambda game: game.do("note Quiet.", seat="Ada"),
        lambda game: game.do("track party Alarm 1"),
        lambda game: (game.journal(), game.whispers(seat="Ada")),
        lambda game: game.audit(3),
        retract_and_search,
    ],
)
def test_what_is_no_larger_in_a_long_game_takes_no_more_work(short, long, work):
    work(short), work(long)
    assert calls(lambda: work(long)) < 1.15 * calls(lambda: work(short))


def test_play_goes_on_beside_a_snapshot_which_shows_none_of_it():
    game = fights(1)
    note = game.do("whisper Ada The ferry is late.").story[0].n
    with game.snapshot(seat="Ada") as then, ThreadPoolExecutor(1) as other:
        other.submit(game.do, f"retract {note}").result(timeout=10)
        assert len(then.records) == note
        assert "ferry" in then.record(note).events[0].tell()
        assert not game.search("ferry", seat="Ada")
    assert not game.search("ferry", seat="Ada")


def test_a_replay_keeps_its_frames_while_the_game_goes_on():
    game = fights(1)
    replay, frames = game.replay(), list(game.replay())
    game.undo(3)
    game.search("thug")
    assert list(replay) == frames


def test_a_closed_game_is_not_opened_again_by_a_read_that_was_under_way(tmp_path):
    game = Session.new(tmp_path / "game.radlog", scenario="reference-fight")
    with game._reading_snapshot("gm") as (log, _):
        game.close()
        with pytest.raises(BadFile, match="closed"):
            log.lines()


def test_agents_copy_the_game_once_however_many_actions_they_play(monkeypatch):
    game, copies, copy = fights(0), [], Game.copy
    monkeypatch.setattr(Game, "copy", lambda it: copies.append(1) or copy(it))
    assert len(game.auto(8).story) == 8
    assert len(copies) == 1
    assert game.verify().ok


def test_an_agent_plays_on_from_what_another_writer_has_done_meanwhile(tmp_path):
    with Session.new(tmp_path / "g.radlog", scenario="reference-fight", seed="long") as game:
        rulings = iter(["note Wait.", "set Thug-4 hp 2", "note Go on.", "set Thug-3 hp 1"])

        def agent(_, options):
            with Session.open(tmp_path / "g.radlog") as other:
                for text in islice(rulings, len(other.records()) % 2):
                    other.do(text)
            return options[0]

        game.auto(12, agent=agent)
        assert next(rulings, None) is None
        assert game.verify().ok


def test_a_command_hashes_only_the_phrases_that_are_new(monkeypatch):
    game, hashed = fights(0), []
    for n in range(20):
        game.do(f"phrase salt {n}")
    game.do("roll d6")
    game.do("phrase pepper")
    monkeypatch.setattr(dice, "sha256", lambda data: hashed.append(data) or sha256(data))
    game.do("roll d6")
    assert [it[32:] for it in hashed] == [b"pepper"]


@pytest.mark.parametrize("held", [False, True])
def test_others_are_served_between_the_agents_actions_unless_the_game_is_held(monkeypatch, held):
    monkeypatch.setattr(autoplay, "_SECONDS_AT_A_TIME", -1)
    game, looks = fights(0), []
    with ThreadPoolExecutor(1) as other, game.history() if held else nullcontext():

        def agent(_, options):
            looks.append(other.submit(game.status))
            return options[0]

        # However slow the machine, the other thread gets in before play goes on.
        monkeypatch.setattr(game._turn, "wait", lambda _: let_in(game._turn, looks[-1]))
        played = [it.n for it in game.auto(3, agent=agent).story]
    assert [it.result().records for it in looks] == ([played[-1]] * 3 if held else played)


def let_in(lock, look):
    lock.release()
    look.result(timeout=10)
    lock.acquire()
