"""An export that has been through a JSON tool opens, or is told what is wrong with its form."""

import json
import unicodedata

import pytest
from core_kit import duel, fight
from file_kit import compact, rechained

from radlog.session import BadFile, Damaged, Session


def each(write):
    return lambda items: "".join(write(it) + "\n" for it in items)


FORMS = {
    "spaces": each(json.dumps),
    "ascii": each(lambda it: json.dumps(it, separators=(",", ":"))),
    "escaped slashes": each(lambda it: compact(it).replace("/", r"\/")),
    "escaped brackets": each(lambda it: compact(it).replace("<", r"\u003c")),
    "space after commas": each(lambda it: json.dumps(it, separators=(", ", ":"))),
    "numbers with points": each(lambda it: compact(json.loads(compact(it), parse_int=float))),
    "accents apart": each(lambda it: unicodedata.normalize("NFD", compact(it))),
    "indented": each(lambda it: json.dumps(it, indent=2)),
    "joined": lambda items: "".join(map(compact, items)),
    "one list": compact,
    "one indented list": lambda items: json.dumps(items, indent="\t"),
}


def items_of(export):
    return [json.loads(line) for line in export.read_bytes().splitlines()]


@pytest.fixture
def session():
    return fight("note Zoë 🐀\u2028</b>", "secret note 鬼 </i>", "set Ada hp 3", "auto 2")


@pytest.fixture
def export(session, tmp_path):
    session.export(tmp_path / "game.JSONL", with_keys=True)
    return tmp_path / "game.JSONL"


@pytest.mark.parametrize("form", FORMS)
def test_a_reformatted_export_is_the_same_game_to_the_byte(session, export, tmp_path, form):
    written = export.read_text(encoding="utf-8")
    export.write_text(saved := FORMS[form](items_of(export)), encoding="utf-8")
    assert saved != written
    with Session.import_(export, tmp_path / "game.radlog") as copy:
        assert copy.export_bytes() == session.export_bytes()
    saved = Session.recover(export, tmp_path / "saved.radlog")
    assert (saved.records, saved.problem, saved.keys_lost) == (len(session.records()), None, ())


@pytest.mark.parametrize("values", [[3.0], [2.0, 3.0, 4.0, 5.0], [2.0, 3, 0.5, -4.0, 1e-3]])
def test_whole_numbers_that_have_lost_their_points_get_them_back(tmp_path, values):
    duel("set Ada wounds 1").export(path := tmp_path / "game.jsonl")
    *_, last = items = items_of(path)
    last["public"]["events"] = [{**last["public"]["events"][0], "value": it} for it in values]
    written = rechained(items)
    # This is how jq 1.6 and JavaScript write them.
    path.write_text(written.replace(".0}", "}"), encoding="utf-8")
    assert Session.open(path).export_bytes().decode() == written


@pytest.mark.parametrize("form", ["spaces", "numbers with points", "indented", "one list"])
def test_a_changed_value_is_still_found_and_all_before_it_is_saved(session, export, tmp_path, form):
    items, last = items_of(export), len(session.records())
    items[last - 1]["public"]["time"] += 1
    export.write_text(FORMS[form](items), encoding="utf-8")
    with pytest.raises(Damaged, match=f"Record {last} has been altered"):
        Session.open(export)
    assert Session.recover(export, tmp_path / "saved.radlog").records == last - 1


def test_a_cut_indented_export_is_saved_up_to_the_cut(tmp_path):
    duel("note one", "note two").export(path := tmp_path / "game.jsonl")
    path.write_text(FORMS["indented"](items_of(path))[:-20], encoding="utf-8")
    assert Session.recover(path, tmp_path / "saved.radlog").records == 4


def test_sorted_keys_are_named_and_no_record_is_dropped(export, tmp_path):
    export.write_text(each(lambda it: json.dumps(it, sort_keys=True))(items_of(export)))
    for read in (Session.open, lambda it: Session.recover(it, tmp_path / "saved.radlog")):
        with pytest.raises(BadFile, match="keys on line 1 have been sorted") as caught:
            read(export)
        assert not isinstance(caught.value, Damaged)
    assert not (tmp_path / "saved.radlog").exists()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_an_export_in_another_encoding_is_told_so(tmp_path, encoding):
    duel("note Zoë").export(path := tmp_path / "game.jsonl")
    path.write_text(path.read_text(encoding="utf-8"), encoding=encoding)
    with pytest.raises(BadFile, match="is not UTF-8 text"):
        Session.open(path)
