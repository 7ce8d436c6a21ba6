"""Every path may begin with ~, and reaches the file system as it was typed."""

import io
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from core_kit import duel

from radlog.session.store.sqlite_connection import connect


@pytest.fixture
def home(tmp_path, monkeypatch):
    (home := tmp_path / "home").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    return home


def test_every_path_may_begin_with_the_home_folder(radlog, home, monkeypatch):
    (home / "rat.toml").write_text('rules = "rad-hack"\n[[enemies]]\nname = "Rat"\nhd = 1\n')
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
