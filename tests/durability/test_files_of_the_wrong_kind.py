"""A file of the wrong kind is called what it is."""

import sqlite3
import zipfile
from contextlib import closing

import pytest
from core_kit import duel

from radlog.session import BadFile, Session
from radlog.session.scenario_files.loading import scenario_from_text

SCENARIO = 'rules = "rad-hack"\n[[enemies]]\nname = "Rat"\nhd = 1\n'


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
