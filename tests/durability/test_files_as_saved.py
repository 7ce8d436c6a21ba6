"""Files as people really save them give the same game as clean ones."""

import json
import re
import unicodedata
from pathlib import Path

import pytest
from core_kit import duel

from radlog.session import BadFile, Session, scenarios

KEY = re.compile(r"(?m)^(\[*)([a-z_]+)(?= =|\])")
NAME = re.compile(r'(?m)^name = "(.*)"$')
AS_SAVED = {
    "notepad": lambda text: "\N{BYTE ORDER MARK}" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: "\n\n" + text.replace("\n[", "  \n\n\n  ["),
    "keys in capitals": lambda text: KEY.sub(lambda it: it[0].upper(), text),
    "stray spaces": lambda text: NAME.sub(
        lambda it: f'name = " {it[1].replace(" ", "  ")} "', text
    ),
}


def state_from(path, text):
    path.write_bytes(text.encode())
    return Session.new(None, scenario=path, seed=1).state()


@pytest.mark.parametrize("form", AS_SAVED)
@pytest.mark.parametrize("file", scenarios(), ids=lambda file: file.name)
def test_every_built_in_scenario_reads_the_same(tmp_path, file, form):
    clean = file.path.read_text(encoding="utf-8")
    saved = AS_SAVED[form](clean)
    assert saved != clean
    assert state_from(tmp_path / "a.toml", saved) == state_from(tmp_path / "b.toml", clean)


@pytest.mark.parametrize("name", ["Zoë", "Крыса", "鬼", "한별", "चूहा", "🐀"])
def test_a_name_in_any_script_is_the_same_however_its_accents_are_stored(tmp_path, name):
    toml = f'rules = "rad-hack"\n[[enemies]]\nname = "{name}"\nhd = 1'
    assert name in state_from(tmp_path / "a.toml", unicodedata.normalize("NFD", toml)).named


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("title = “Ambush”", "left double quotation mark there. Text goes in straight quotes"),
        ('title =\N{NO-BREAK SPACE}"Ambush"', "with a no-break space"),
        ("title = Ambush", "The line is 'title = Ambush'. Text goes in straight quotes"),
    ],
)
def test_a_slip_of_typing_is_shown(tmp_path, line, words):
    with pytest.raises(BadFile, match=f"line 2.*{words}"):
        state_from(tmp_path / "a.toml", f'rules = "rad-hack"\n{line}\n')


def test_an_export_written_again_by_another_json_tool_is_the_same_game(tmp_path):
    session, path = duel("note Zoë 🐀\u2028</b>", "secret note 鬼"), tmp_path / "game.JSONL"
    session.export(path, with_keys=True)
    lines = [json.dumps(json.loads(line)) for line in path.read_bytes().splitlines()]
    path.write_text("\n\n".join(lines))
    with Session.import_(path, tmp_path / "game.radlog") as copy:
        assert copy.records() == session.records()
        assert copy.do("Ada practise").events == session.do("Ada practise").events


@pytest.mark.parametrize(
    ("encoding", "words"), [("utf-16", "Save it as UTF-8"), ("cp1252", "Record 4")]
)
def test_an_export_in_another_encoding_is_refused(tmp_path, encoding, words):
    duel("note Zoë").export(path := tmp_path / "game.jsonl")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding)
    with pytest.raises(BadFile, match=words):
        Session.open(path)


def test_the_manuals_scenario_and_its_mistakes_are_as_it_says(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    toml = re.search("(?s)```toml\n(.*?)```", page)[1]
    monkeypatch.chdir(tmp_path)
    assert len(state_from(Path("cellar.toml"), toml).named["The cellar"].members) == 4
    for right, wrong in (("count", "cuont"), ("hd = 1", 'hd = "one"')):
        with pytest.raises(BadFile) as caught:
            state_from(Path("cellar.toml"), toml.replace(f"\n{right}", f"\n{wrong}"))
        assert f"\n{caught.value}\n" in page
