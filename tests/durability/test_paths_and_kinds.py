"""Every path may begin with ~, and a file of the wrong kind is called what it is."""

import io
import sqlite3
import sys
import zipfile
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from core_kit import duel

from radlog.session import BadFile, Session
from radlog.session.scenario_files.loading import scenario_from_text
from radlog.session.store.sqlite_connection import connect

SCENARIO = 'rules = "rad-hack"\n[[enemies]]\nname = "Rat"\nhd = 1\n'


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    return home


def test_every_path_may_begin_with_the_home_folder(radlog, home, monkeypatch):
    (home / "rat.toml").write_text(SCENARIO)
    (home / "house.toml").write_text("[house]\nnonsense = 1")
    few = "--runs 2 --workers 1 --seed 1"
    for line in [
        "new ~/a.radlog --scenario reference-fight",
        "new ~/b.radlog --scenario ~/rat.toml",
        "export ~/a.radlog ~/a.jsonl",
        "status ~/a.jsonl",
        "import ~/a.jsonl ~/c.radlog",
        "backup ~/a.radlog ~/d.radlog",
        "recover ~/a.radlog ~/e.radlog",
        "recover ~/a.jsonl ~/f.radlog",
        "fork ~/a.radlog ~/g.radlog",
        "replay ~/a.radlog --html ~/a.html",
        f"playtest ~/a.radlog {few}",
        f"playtest reference-fight {few} --rows ~/rows.csv",
        "playtest reference-fight --seed 1 --run 1 --save ~/h.radlog",
    ]:
        ran = radlog(*line.split())
        assert ran.status == 0, (line, ran.err)
        assert all((home / it[2:]).exists() for it in line.split() if it.startswith("~"))
    assert "nonsense" in radlog("replay", "~/a.radlog", "--with", "~/house.toml").err
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"load ~/rat.toml\n")))
    assert "Rat" in radlog("play", "~/a.radlog").out
    assert [it.name for it in Path().iterdir()] == ["home"]


def test_a_name_that_only_looks_like_a_home_folder_is_a_name(radlog):
    assert radlog("new", "~no such user.radlog", "--rules", "rads").status == 0
    assert Path("~no such user.radlog").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="It would ask the network for a real server.")
@pytest.mark.parametrize("name", [r"\\nas\games\x.radlog", r"\\?\C:\100% #1\Zoë.radlog"])
def test_sqlite_is_given_a_windows_path_letter_for_letter(name, tmp_path, monkeypatch):
    # Here such a path is the name of one file, and SQLite reads a URI alike on every system.
    monkeypatch.chdir(tmp_path)
    duel(path=name).close()
    with closing(connect(PureWindowsPath(name), "ro")) as file:
        assert file.execute("SELECT count(*) FROM stored_events").fetchone()[0]


def a_game(path):
    duel().backup(path.with_name("made")), path.with_name("made").rename(path)


def a_database(path):
    with closing(sqlite3.connect(path)) as shop:
        shop.execute("CREATE TABLE wares (name)")


def a_document(path):
    with zipfile.ZipFile(path, "w") as document:
        document.writestr("word/document.xml", SCENARIO)


KINDS = {
    "a game": a_game,
    "an export": lambda path: path.write_bytes(duel().export_bytes()),
    "a scenario": lambda path: path.write_text(SCENARIO),
    "another program's database": a_database,
    "a zip archive, or a Word": a_document,
    "a PDF": lambda path: path.write_bytes(b"%PDF-1.7\n\xe2\xe3"),
    "a rich text": lambda path: path.write_text(r"{\rtf1 " + SCENARIO),
}
READERS = {
    "a game": ("given.radlog", Session.open),
    "an export": ("given.jsonl", Session.open),
    "a scenario": ("given.toml", lambda path: Session.new(None, scenario=path)),
    "house rules": ("given.toml", lambda path: duel().replay_with(path)),
}


@pytest.mark.parametrize("wanted", READERS)
@pytest.mark.parametrize("kind", KINDS)
def test_a_file_of_another_kind_is_named_and_nobody_is_told_to_change_it(tmp_path, kind, wanted):
    name, read = READERS[wanted]
    KINDS[kind](path := tmp_path / name)
    if kind == wanted:
        read(path).close()
        return
    if (kind, wanted) == ("a scenario", "house rules"):
        kind = "not for"
    with pytest.raises(BadFile, match=f"is {kind}") as caught:
        read(path)
    assert "UTF-8" not in str(caught.value)


def test_a_game_that_has_lost_its_header_is_not_taken_for_badly_saved_text(tmp_path):
    a_game(path := tmp_path / "camp.radlog")
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    with pytest.raises(BadFile, match="is a binary file"):
        Session.new(None, scenario=path)


def test_an_upload_is_named_too(tmp_path):
    a_game(path := tmp_path / "camp.radlog")
    with pytest.raises(BadFile, match=r"camp\.radlog is a game"):
        scenario_from_text(bytes(it & 0x7F for it in path.read_bytes()).decode(), path)


@pytest.mark.parametrize(
    "line", ["tune GAME --set thug.hd=1..2", "compare GAME GAME", "new x.radlog --scenario GAME"]
)
def test_a_command_that_wants_a_scenario_says_that_it_got_a_game(radlog, game, line):
    assert f"{game} is a game" in radlog(*line.replace("GAME", game).split()).err
    url = "postgresql://host:sesame@localhost/games/friday"
    refusal = radlog(*line.replace("GAME", url).split()).err
    assert ("is a game on a server" in refusal, "sesame" in refusal) == (True, False)
