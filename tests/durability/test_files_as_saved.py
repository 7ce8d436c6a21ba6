"""Files as people really save them give the same game as clean ones."""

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
        ("start = True", "Write true or false, in small letters"),
    ],
)
def test_a_slip_of_typing_is_shown(tmp_path, line, words):
    with pytest.raises(BadFile, match=f"line 2.*{words}"):
        state_from(tmp_path / "a.toml", f'rules = "rad-hack"\n{line}\n')


def test_the_manuals_scenario_and_its_mistakes_are_as_it_says(tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
    toml = re.search("(?s)```toml\n(.*?)```", page)[1]
    monkeypatch.chdir(tmp_path)
    assert len(state_from(Path("cellar.toml"), toml).named["The cellar"].members) == 4
    for right, wrong in (("count", "cuont"), ("hd = 1", 'hd = "one"')):
        with pytest.raises(BadFile) as caught:
            state_from(Path("cellar.toml"), toml.replace(f"\n{right}", f"\n{wrong}"))
        assert f"\n{caught.value}\n" in page


@pytest.mark.parametrize(
    ("ranks", "place"),
    [
        ("attributes = { Charm = 2, logic = 0, Memory = 0 }", "attributes.Logic"),
        ("attributes = { Charm = 0 }", "attributes.Charm"),
        ('skills = { Locks = 1, "First Aid" = "two" }', "skills.First Aid"),
    ],
)
def test_a_bad_value_in_a_free_table_is_named_by_its_key(tmp_path, ranks, place):
    toml = f'rules = "radiance"\n[[characters]]\nname = "Vega"\n{ranks}'
    with pytest.raises(BadFile, match=re.escape(f"At characters[1].{place}: expected a whole")):
        state_from(tmp_path / "a.toml", toml)


def test_a_cut_export_is_recovered_under_any_name(tmp_path):
    session, path = duel("note one", "note two"), tmp_path / "game.txt"
    session.export(path)
    path.write_bytes(path.read_bytes()[:-20])
    recovery = Session.recover(path, tmp_path / "saved.radlog")
    assert recovery.records == len(session.records()) - 1
    assert "is not a record" in recovery.problem


def test_an_export_is_not_written_under_a_games_name(tmp_path):
    with pytest.raises(BadFile, match="would be taken for a game"):
        duel().export(tmp_path / "copy.radlog")
    assert not list(tmp_path.iterdir())


def test_no_file_is_written_where_the_next_command_would_delete_it(tmp_path):
    session = duel()
    session.backup(tmp_path / "friday")
    with pytest.raises(BadFile, match="Choose another name"):
        session.backup(tmp_path / "friday-journal")
