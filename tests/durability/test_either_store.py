"""What holds for a game in a file holds for one on PostgreSQL."""

import pytest
from core_kit import duel, faces, fight, refused, rolls

from radlog.session import BadFile, NotYourSeat, Session
from radlog.session.store import database


def test_a_game_is_the_same_when_opened_again(place):
    with fight("auto 5", "undo", "secret note Zoë", "reveal", path=(game := place())) as session:
        records, status = session.records(), session.status()
    with Session.open(game) as session:
        assert (session.records(), session.status()) == (records, status)
        assert session.verify().rerun


def test_a_game_longer_than_a_page_of_rows_is_read_whole(place, monkeypatch):
    monkeypatch.setattr(database, "_PAGE", 10)
    session = duel(*["roll d6"] * 21)
    session.backup(game := place())
    with Session.open(game) as copy:
        assert copy.records() == session.records()


def test_two_games_keep_apart(place):
    with duel("note one", path=place()) as one, duel(path=place()) as other:
        assert other.links.seat_of(one.links.token_of("Sam")) is None
        assert one.status().records == other.status().records + 1


def test_a_missing_game_is_refused_and_not_created(place):
    duel(path=place()).close()
    game = place()
    for _ in range(2):
        with pytest.raises(BadFile, match=r"(?i)no such (file|game)"):
            Session.open(game)


def test_nothing_overwrites_a_game(place, tmp_path):
    other = duel()
    other.export(export := tmp_path / "other.jsonl")
    with duel("note mine", path=(game := place())) as session:
        for overwrite in (
            lambda: duel(path=game),
            lambda: other.backup(game),
            lambda: session.backup(game),
            lambda: Session.import_(export, game),
            lambda: Session.recover(export, game),
        ):
            with refused(session, "never overwrites", BadFile):
                overwrite()


@pytest.mark.parametrize(("id", "draw"), [("another", 1), ("same", 0)])
def test_the_loser_of_a_race_decides_again_unless_its_command_has_landed(place, id, draw):
    def clock():
        rival.do("Ada practise", id="same")
        return 0

    with duel(path=(game := place())) as rival, Session.open(game, clock=clock) as we:
        assert rolls(we.do("Ada practise", id=id))[0].n == draw
        assert we.status() == rival.status()


def test_four_processes_land_each_command_exactly_once(place, long_run):
    assert "40 commands landed once each" in long_run("stress_races.py", 40, place())


def test_a_backup_of_a_live_game_plays_on_with_dice_of_its_own(place):
    with duel(path=(game := place()), seed=None) as live, Session.open(game) as other:
        live.do("Ada practise")
        backup = place()
        assert other.backup(backup) == live.status()
        with Session.open(backup) as copy:
            assert faces(copy.do("Bo practise dice 9")) != faces(live.do("Bo practise dice 9"))


def test_a_restored_backup_revives_no_link(place):
    with duel(path=place()) as session:
        token = session.links.token_of("Sam")
        session.backup(backup := place())
    with Session.open(backup) as copy:
        assert copy.links.seat_of(token) is None


def test_only_the_gm_makes_a_backup_or_recovers(place):
    with duel(path=(game := place())) as session:
        with refused(session, "Only the GM", NotYourSeat):
            session.backup(place(), seat="Sam")
        with refused(session, "Only the GM", NotYourSeat):
            Session.recover(game, place(), seat="Sam")


def test_an_export_with_keys_moves_a_game_there_and_back(place, tmp_path):
    there, back = tmp_path / "there.jsonl", tmp_path / "back.jsonl"
    fight("auto 3", "reveal", seed=None).export(there, with_keys=True)
    with Session.import_(there, place()) as moved:
        moved.export(back, with_keys=True)
    assert back.read_bytes() == there.read_bytes()


def test_recovering_a_sound_game_loses_nothing(place):
    with fight("auto 5", "reveal", path=(game := place())) as session:
        saved = Session.recover(game, place())
        assert saved.head == session.status().head
    assert (saved.problem, saved.lost, saved.keys_lost) == (None, 0, ())


def test_the_librarys_environment_variables_redirect_nothing(place, tmp_path, monkeypatch):
    for name, value in {
        "PERSISTENCE_MODULE": "eventsourcing.popo",
        "SQLITE_DBNAME": str(tmp_path / "elsewhere.db"),
        "RADLOG_SQLITE_DBNAME": str(tmp_path / "elsewhere.db"),
        "POSTGRES_DBNAME": "elsewhere",
        "POSTGRES_SCHEMA": "elsewhere",
        "CIPHER_KEY": "x",
        "MAPPER_TOPIC": "no.such:Mapper",
        "CREATE_TABLE": "no",
    }.items():
        monkeypatch.setenv(name, value)
    with duel("note here", path=(game := place())) as session:
        status = session.status()
    monkeypatch.undo()
    with Session.open(game) as session:
        assert session.status() == status
    assert not (tmp_path / "elsewhere.db").exists()
