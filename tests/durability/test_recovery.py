import pytest
from core_kit import duel
from file_kit import forged, sql
from kit import play

from radlog.session import BadFile, Damaged, Session
from radlog.session.store.sqlite_connection import PAGE_SIZE

BEGUN = 3
"""The records that begin a game."""


def notes(many):
    return [f"note <{n}> {'lorem ' * 300}" for n in range(1, many + 1)]


@pytest.fixture
def path(tmp_path):
    """Played as a real game is, so that its keys lie among its first pages."""
    duel(*notes(40), path=tmp_path / "game.radlog").close()
    return tmp_path / "game.radlog"


def recovered(damaged):
    """The report, once the saved game has been played and verified."""
    before = damaged.read_bytes()
    report = Session.recover(damaged, saved := damaged.with_name("saved.radlog"))
    with Session.open(saved) as session:
        assert (session.status().head, session.status().digest) == (report.head, report.digest)
        assert play(session, "Ada practise").verify().ok
    assert damaged.read_bytes() == before
    return report


def test_everything_before_an_altered_record_is_saved(path):
    path.write_bytes(path.read_bytes().replace(b"<30>", b"<99>"))
    report = recovered(path)
    assert (report.records, report.lost, report.keys_lost) == (BEGUN + 29, 11, ())
    assert f"record {BEGUN + 30} has been altered" in report.problem


def test_play_never_goes_on_under_a_key_that_a_lost_record_revealed(path):
    with Session.open(path) as session:
        public = session.reveal().events[0].key
    path.write_bytes(path.read_bytes().replace(b"<30>", b"<99>"))
    assert recovered(path).records == BEGUN + 29
    with Session.open(path.with_name("saved.radlog")) as session:
        assert session.do("roll d20").events[0].key != public


def test_a_cut_may_hide_a_reveal_so_play_goes_on_under_new_keys(path):
    path.write_bytes(path.read_bytes()[: 8 * PAGE_SIZE])
    assert recovered(path).new_keys


def test_a_cut_backup_still_has_its_keys(tmp_path):
    duel(*notes(40)).backup(path := tmp_path / "backup.radlog")
    path.write_bytes(path.read_bytes()[: 8 * PAGE_SIZE])
    assert recovered(path).keys_lost == ()


def test_every_whole_page_of_a_cut_file_is_saved(path):
    path.write_bytes(kept := path.read_bytes()[: 8 * PAGE_SIZE])
    whole = max(n for n in range(1, 41) if f"<{n}>".encode() in kept[2 * PAGE_SIZE :])
    assert 10 < whole < 40
    assert recovered(path).records == BEGUN + whole


def test_a_file_whose_header_root_and_index_are_gone_is_saved_whole(path):
    path.write_bytes(bytes(3 * PAGE_SIZE) + path.read_bytes()[3 * PAGE_SIZE :])
    report = recovered(path)
    assert (report.records, report.lost, report.keys_lost) == (BEGUN + 40, 0, ())


def test_an_index_that_has_lost_its_end_does_not_pass_for_a_shorter_game(path):
    data = bytearray(path.read_bytes())
    data[2 * PAGE_SIZE + 4] -= 5  # The number of entries in the index's one page.
    path.write_bytes(data)
    with pytest.raises(Damaged, match="index"):
        Session.open(path)
    assert recovered(path).records == BEGUN + 40


@pytest.mark.parametrize("length", [4_000, 4_500, 9_900])
def test_records_longer_than_a_page_are_saved(tmp_path, length):
    duel("note " + "𝄞" * length, "roll d6", path=tmp_path / "game.radlog").close()
    assert recovered(tmp_path / "game.radlog").records == BEGUN + 2


def test_a_damaged_key_rolls_no_dice_and_is_left_behind(path):
    wrong = f'{{"key":1,"secret":"{"0" * 64}"}}'
    where = "originator_id = 'keys' AND originator_version = 1"
    sql(path, f"UPDATE stored_events SET state = CAST('{wrong}' AS BLOB) WHERE {where}")
    with Session.open(path) as session, pytest.raises(Damaged, match="Key 1 is not the one"):
        session.do("Ada practise")
    report = recovered(path)
    assert (report.records, report.keys_lost) == (BEGUN + 40, (1,))


@pytest.mark.parametrize(
    ("damage", "records", "lost"),
    [
        (lambda lines: [*lines[:7], lines[7][:90]], 7, 0),
        (lambda lines: [*lines[:5], *lines[6:]], 5, 3),
        (lambda lines: [*lines[:5], lines[5].replace(b"lorem", b"\xff"), *lines[6:]], 5, 3),
        (lambda lines: [*lines[:5], b"<<<<<<< HEAD\n", *lines[3:]], 8, 0),
        (lambda lines: lines[::-1], 8, 0),
    ],
    ids=["cut", "line dropped", "bad bytes", "merge conflict", "out of order"],
)
def test_an_export_is_saved_as_far_as_its_chain_can_be_followed(tmp_path, damage, records, lost):
    duel(*notes(5)).export(export := tmp_path / "game.jsonl", with_keys=True)
    export.write_bytes(b"".join(damage(export.read_bytes().splitlines(keepends=True))))
    report = recovered(export)
    assert (report.records, report.lost, bool(report.problem)) == (records, lost, True)


def test_a_record_that_fits_the_chain_but_not_the_game_is_left_out(tmp_path):
    session = duel("note one", "set Ada wounds 1", "note two")
    report = recovered(forged(session, tmp_path / "game.jsonl", 5, {"who": "Nobody"}))
    assert (report.records, report.lost) == (4, 2)


def test_a_game_from_a_later_release_is_not_cut_down_to_size(tmp_path):
    export = forged(duel("note one"), tmp_path / "game.jsonl", 4, format=99)
    with pytest.raises(BadFile, match="Upgrade radlog"):
        Session.recover(export, tmp_path / "saved.radlog")


def test_the_command_line_says_what_was_lost(radlog, path):
    path.write_bytes(path.read_bytes().replace(b"<30>", b"<99>"))
    assert "radlog recover" in radlog("status", path).err
    out = radlog("recover", path, "saved.radlog").out
    assert "Saved 32 records" in out
    assert "Lost: records 33 to 43" in out
    assert radlog("backup", "saved.radlog", "copy.radlog", "--json").json["records"] == 33
