"""A sync tool may replace or delete the file of a game that is open. Nothing is lost."""

import shutil
import subprocess
import sys
from pathlib import Path

import anyio
import httpx
import pytest
from core_kit import duel, refused
from kit import play
from mcp_kit import seated

from radlog.interfaces.web.server import Server
from radlog.session import BadFile, Session
from radlog.session.store import rescue

SAVED = "game-rescued.radlog"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(rescue, "PAUSES", ())


@pytest.fixture
def path(tmp_path):
    """A game, with a copy of it as it now is in `older`."""
    duel("note one", path=tmp_path / "game.radlog", seed=None).close()
    shutil.copyfile(tmp_path / "game.radlog", tmp_path / "older")
    return tmp_path / "game.radlog"


def overwrite(path):
    shutil.copyfile(path.with_name("older"), path)


def swap(path, source="older"):
    shutil.copyfile(path.with_name(source), path.with_name("download")).replace(path)


def played_elsewhere(path):
    """The copy has had as many commands, so SQLite itself takes it for the same file."""
    with Session.open(path.with_name("older")) as other:
        play(other, "Ada practise", "secret note else")
    overwrite(path)


LOSSES = {
    "overwritten": overwrite,
    "swapped": swap,
    "played elsewhere": played_elsewhere,
    "deleted": Path.unlink,
    "emptied": lambda path: path.write_bytes(b""),
    "cut": lambda path: path.write_bytes(path.read_bytes()[:20_000]),
    "text": lambda path: path.write_text("Dear diary"),
}


def plays_on(path, records):
    with Session.open(path) as saved:
        assert saved.records() == records
        assert play(saved, "Ada practise", "reveal").verify().unrevealed == 0


@pytest.mark.parametrize("loss", LOSSES)
def test_all_that_a_session_holds_is_saved_beside_the_file(path, loss):
    with Session.open(path) as session:
        records = play(session, "Ada practise", "secret note mine").records()
        exported = session.export_bytes()
        LOSSES[loss](path)
        there = path.exists() and path.read_bytes()
        for _ in range(2):
            with refused(session, f"all 6 records are saved in .*{SAVED}", BadFile):
                session.do("note three")
        assert session.export_bytes() == exported
    assert (path.exists() and path.read_bytes()) == there
    assert [it.name for it in path.parent.glob("*rescued*")] == [SAVED]
    plays_on(path.with_name(SAVED), records)


def test_a_session_that_only_watched_saves_the_game_and_its_keys_on_closing(path, caplog):
    with Session.open(path) as watcher:
        with Session.open(path) as other:
            play(other, "reveal", "Ada practise")
        records = watcher.records()
        path.unlink()
    assert SAVED in caplog.text
    plays_on(path.with_name(SAVED), records)


def test_a_file_replaced_in_the_middle_of_a_command_gets_no_gap(path):
    with Session.open(path, clock=lambda: (armed and overwrite(path)) or 0) as session:
        armed = False
        session.do("note two")
        armed = True
        with pytest.raises(BadFile, match=SAVED):
            session.do("note three")
    with Session.open(path) as older:
        assert older.verify().records == 4


def test_a_game_is_saved_even_if_its_folder_goes(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    (folder := tmp_path / "synced").mkdir()
    with duel("Ada practise", path=folder / "game.radlog") as session:
        shutil.rmtree(folder)
        with pytest.raises(BadFile, match=SAVED) as caught:
            session.do("note two")
        (saved,) = tmp_path.glob(f"*/{SAVED}")
        assert str(saved) in str(caught.value)
        plays_on(saved, session.records())


@pytest.mark.parametrize("how", ["in place", "by renaming", "as a backup"])
def test_the_same_game_swapped_in_does_not_interrupt_play(path, how):
    with Session.open(path) as session:
        revoked = session.links.token_of("Sam")
        session.do("Ada practise")
        same = path.with_name("same")
        session.backup(same) if how == "as a backup" else shutil.copyfile(path, same)
        token = session.links.revoke("Sam")
        shutil.copyfile(same, path) if how == "in place" else swap(path, "same")
        head = session.do("Ada practise").head
        assert (session.links.seat_of(token), session.links.seat_of(revoked)) == ("Sam", None)
    with Session.open(path) as session:
        assert (session.status().head, session.verify().ok) == (head, True)
    assert not path.with_name(SAVED).exists()


def test_a_file_that_is_away_for_a_moment_is_waited_for(path, monkeypatch):
    with Session.open(path) as session:
        path.unlink()
        monkeypatch.setattr(rescue, "PAUSES", (0,))
        monkeypatch.setattr(rescue.time, "sleep", lambda _: swap(path))
        session.do("note two")
    assert not path.with_name(SAVED).exists()


def test_play_resumes_when_the_file_comes_back(path):
    with Session.open(path) as session:
        path.unlink()
        with pytest.raises(BadFile, match="moved or deleted"):
            session.do("note two")
        swap(path)
        assert session.do("note two").head == session.status().head


def test_a_newer_copy_is_caught_up_with(path):
    with Session.open(path) as session:
        with Session.open(path.with_name("older")) as other:
            records = play(other, "note two").records()
        swap(path)
        assert session.records() == records


def test_the_table_says_where_and_still_exports_and_its_links_open_the_saved_game(path):
    with Session.open(path) as session, Server(session, 0).in_background() as server:
        url, token = server.link().split("#")
        headers = {"authorization": f"Bearer {token}"}
        with httpx.Client(base_url=url, headers=headers, trust_env=False, verify=False) as gm:
            gm.post("api/do", json={"text": "Ada practise"}).raise_for_status()
            exported = gm.get("api/export").content
            swap(path)
            assert SAVED in gm.post("api/do", json={"text": "note two"}).json()["error"]
            assert gm.get("api/export").content == exported
    with Session.open(path.with_name(SAVED)) as saved:
        assert (saved.export_bytes(), saved.links.seat_of(token)) == (exported, "gm")


def test_the_prompt_says_where(radlog, game, monkeypatch):
    def typing():
        yield "note one"
        Path(game).unlink()
        yield "note two"

    monkeypatch.setattr("radlog.interfaces.cli.prompt._piped", typing)
    assert "g-rescued.radlog" in radlog("play", game).err
    assert "one" in radlog("timeline", "g-rescued.radlog").out


def test_the_prompt_says_so_once_and_still_writes_the_game_out(radlog, game, monkeypatch, caplog):
    def typing():
        yield "note one"
        Path(game).unlink()
        yield from ("note two", "export g.jsonl", "party p.toml", "fork f.radlog")

    monkeypatch.setattr("radlog.interfaces.cli.prompt._piped", typing)
    ran = radlog("play", game)
    assert len((ran.err + caplog.text).splitlines()) == 1
    assert "one" in radlog("timeline", "g.jsonl").out
    assert "Ada" in Path("p.toml").read_text()
    assert "one" in radlog("timeline", "f.radlog").out


def test_an_agent_is_told_where(path):
    async def act(session):
        async with seated(session, "gm") as call:
            turn = (await call("view"))["turn"]
            path.unlink()
            return await call("act", text="note two", turn=turn)

    with Session.open(path) as session:
        assert SAVED in anyio.run(act, session)["refused"]


def test_a_program_that_has_set_up_no_logging_is_told_on_stderr(tmp_path):
    path = tmp_path / "game.radlog"
    program = "import os; from radlog.session import Session\n"
    program += "with Session.new('game.radlog', rules='rads'): os.remove('game.radlog')"
    ran = subprocess.run([sys.executable, "-c", program], cwd=path.parent, capture_output=True)
    assert ran.stderr.decode().endswith(f"{path.with_name(SAVED)}. Open that file to play on.\n")
