"""`auto` and `enemies` write many records. Stopped midway, they say which, and a retry finishes."""

import signal
from contextlib import contextmanager
from itertools import count

import anyio
import pytest
from core_kit import fight
from kit import play
from mcp_kit import seated

from radlog.session import AgainstTheRules, BadFile, Interrupted, Session
from radlog.session.log import Log

PARTY_PASSES = [f"{who} pass" for who in ("Ada", "Brick", "Cole", "Dee")]


def full_disk():
    raise BadFile("The disk is full.")


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


@contextmanager
def at_write(n, mishap):
    """The mishap strikes as the nth write begins."""
    append, writes = Log.append, count(1)

    def failing(*given, **named):
        if next(writes) == n:
            mishap()
        return append(*given, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Log, "append", failing)
        yield


@pytest.mark.parametrize("command", ["auto", "auto 7", "enemies"])
@pytest.mark.parametrize(
    ("mishap", "raised", "saved"), [(full_disk, BadFile, 2), (ctrl_c, Interrupted, 3)]
)
def test_a_retry_ends_where_an_unbroken_try_would_have(tmp_path, command, mishap, raised, saved):
    whole = fight(*PARTY_PASSES).do(command)
    with fight(*PARTY_PASSES, path=(path := tmp_path / "g.radlog")) as session:
        first = session.status().records + 1
        with at_write(3, mishap), pytest.raises(raised) as stop:
            session.do(command, id="x")
        assert stop.value.played == tuple(range(first, first + saved))
        assert f"{saved} actions, in records {first} to {first + saved - 1}" in str(stop.value)
        assert session.status().records == first + saved - 1
    with Session.open(path) as session:
        finished = session.do(command, id="x")
        assert (finished.events, finished.digest) == (whole.events, whole.digest)
        assert session.do(command, id="x") == finished


def test_a_second_ctrl_c_acts_at_once_and_the_session_plays_on():
    session = fight()
    with at_write(3, lambda: (ctrl_c(), ctrl_c())), pytest.raises(Interrupted) as stop:
        session.auto(7, id="x")
    assert len(stop.value.played) == 2
    assert session.auto(7, id="x").digest == fight().auto(7).digest
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_a_retry_plays_nothing_once_play_has_gone_another_way():
    session = fight()
    with at_write(3, full_disk), pytest.raises(BadFile):
        session.auto(id="x")
    before = play(session, "undo").status()
    assert len(session.auto(id="x").story) == 2
    assert session.status() == before


def test_a_finished_auto_does_not_play_the_next_encounter_when_repeated():
    session = fight()
    first = session.auto(id="x")
    before = play(session, "add Rat hd 1", "set Ada hp 5", "start").status()
    assert session.auto(id="x") == first
    assert session.status() == before


def test_an_agent_that_goes_wrong_has_its_earlier_moves_reported():
    moves = count()
    with pytest.raises(AgainstTheRules, match="Already played and saved: 1 action,"):
        fight().auto(agent=lambda _, options: None if next(moves) else options[0])


@pytest.mark.parametrize(("mishap", "status", "last"), [(full_disk, 3, 2), (ctrl_c, 130, 3)])
def test_the_command_line_shows_what_was_played(radlog, game, mishap, status, last):
    before = radlog("status", game, "--json").json["records"]
    with at_write(3, mishap):
        ran = radlog("auto", game, "--steps", 6, "--id", "x")
    assert ran.status == status
    assert radlog("timeline", game, "--last", last).out == ran.out
    assert f"records {before + 1} to {before + last}. Repeat the command" in ran.err
    assert len(radlog("auto", game, "--steps", 6, "--id", "x", "--json").json["story"]) == 6


def test_a_model_is_told_of_its_move_though_the_agents_could_not_follow():
    async def run():
        async with seated(fight(), "Ada") as call:
            turn = (await call("options"))["turn"]
            with at_write(2, full_disk):
                return await call("act", text="pass", turn=turn)

    reply = anyio.run(run)
    assert reply["refused"] == "The disk is full."
    assert "Ada" in reply["story"][0]


def test_a_model_finishes_its_auto_by_repeating_the_turn():
    session = fight()

    async def run():
        async with seated(session, "gm", taken=list(session.status().seats)) as call:
            turn = (await call("options"))["turn"]
            with at_write(2, full_disk):
                await call("act", text="auto 4", turn=turn)
            await call("act", text="auto 4", turn=turn)

    anyio.run(run)
    assert session.status().digest == fight().auto(4).digest
