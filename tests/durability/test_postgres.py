import logging
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from cluster import PASSWORD
from core_kit import duel, fight, rolls
from relay_kit import Relay

from radlog.session import BadFile, Damaged, Session


def sql(database, statement, *values):
    import psycopg

    with psycopg.connect(database, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


def test_a_server_that_crashes_in_mid_game_loses_nothing(server, url):
    def practise(first):
        return [session.do("Ada practise", id=str(id)) for id in range(first, first + 30)]

    with duel(path=url) as session, ThreadPoolExecutor(1) as pool:
        before, during = practise(0), pool.submit(practise, 30)
        server.crash()
        server.start()
        results = before + during.result() + practise(60)
    assert [rolls(result)[0].n for result in results] == list(range(90))
    with Session.open(url) as session:
        assert [it.hash for it in session.records()[-90:]] == [it.head for it in results]
        assert session.verify().ok


def test_while_the_server_is_down_the_cause_is_named_and_then_play_resumes(server, url):
    with duel(path=url) as session:
        session._log.store.close()  # Or it would wait half a minute for the server.
        server.crash()
        try:
            with pytest.raises(BadFile, match="Connection refused"):
                session.do("Ada practise")
        finally:
            server.start()
        assert rolls(session.do("Ada practise"))[0].n == 0


def test_a_commit_whose_answer_is_lost_counts_once(url, monkeypatch):
    from eventsourcing.postgres import PostgresAggregateRecorder

    insert = PostgresAggregateRecorder.insert_events
    with fight(path=url) as session:
        monkeypatch.setattr(
            PostgresAggregateRecorder, "insert_events", lambda *it: (insert(*it), insert(*it))
        )
        session.reveal()
        before = session.status().records
        assert len(session.auto(2).story) == session.status().records - before


@pytest.mark.parametrize(("last_heard", "landed"), [(b"game/", 0), (b"INSERT", 1)])
def test_a_server_that_goes_silent_is_given_up_on(server, url, monkeypatch, last_heard, landed):
    duel(path=url).close()
    with Relay(server.port) as relay:
        relayed = url.replace(f":{server.port}/", f":{relay.port}/")
        with Session.open(f"{relayed}?sslmode=disable") as session:
            before, relay.silent_from = session.status().records, last_heard
            with monkeypatch.context() as patch:
                patch.setattr("radlog.session.store.postgres_connection.SILENCE_SECONDS", 0.5)
                with pytest.raises(BadFile, match="has not answered") as caught:
                    session.do("Ada practise", id="once")
            assert ("whole or absent" in str(caught.value)) == landed
            relay.silent = relay.silent_from = False
            assert session.status().records == before + landed
            assert rolls(session.do("Ada practise", id="once"))[0].n == 0


@pytest.mark.parametrize(("encoding", "name"), [("SQL_ASCII", "鬼"), ("LATIN1", "Zoë")])
def test_a_database_in_any_encoding_keeps_any_text(server, monkeypatch, encoding, name):
    monkeypatch.setenv("PGCLIENTENCODING", encoding)
    template = "LOCALE 'C' TEMPLATE template0"
    sql(server.url(), f"CREATE DATABASE {encoding} ENCODING '{encoding}' {template}")
    database, session = server.url(encoding.lower()), duel("note 鬼 Zoë 🐀")
    session.backup(f"{database}/{name}")
    with Session.open(f"{database}/{name}") as copy:
        assert copy.records() == session.records()
        copy.do("Ada practise")
    if encoding == "LATIN1":
        with pytest.raises(BadFile, match="encoding lacks a letter of the name"):
            session.backup(f"{database}/鬼")


def test_a_game_that_the_server_has_lost_the_end_of_is_saved(server, url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("radlog.session.store.rescue.PAUSES", ())
    with duel("note one", "note two", path=url) as session:
        restored = "DELETE FROM radlog.games WHERE originator_id = %s AND originator_version = 5"
        sql(server.url(), restored, f"game/{tmp_path.name}")
        with pytest.raises(BadFile, match="all 5 records are saved"):
            session.do("note three")
        with Session.open(*tmp_path.glob("*-rescued.radlog")) as saved:
            assert saved.records() == session.records()


def test_opening_creates_nothing_and_creating_keeps_to_its_own_schema(server):
    sql(server.url(), "CREATE DATABASE shop")
    shop = server.url("shop")
    sql(shop, "CREATE TABLE games (title text)")
    tables = "SELECT schemaname, tablename FROM pg_tables WHERE tablename = 'games' ORDER BY 1"
    with pytest.raises(BadFile, match="holds no radlog games"):
        Session.open(f"{shop}/friday")
    assert sql(shop, tables) == [("public", "games")]
    duel(path=f"{shop}/friday").close()
    assert sql(shop, tables) == [("public", "games"), ("radlog", "games")]
    assert sql(shop, "SELECT * FROM public.games") == []


def test_a_games_name_stays_text_and_the_urls_settings_reach_the_server(server):
    game = f"{server.url()}/Zo%C3%AB'; DROP TABLE radlog.games;--"
    duel(path=game).close()
    with Session.open(f"{game}?application_name=bot&sslmode=disable"):
        assert ("bot",) in sql(server.url(), "SELECT application_name FROM pg_stat_activity")
    with pytest.raises(BadFile, match="SSL"):
        Session.open(f"{game}?sslmode=require")


def test_an_altered_row_is_named_and_what_precedes_it_is_saved(server, url, tmp_path):
    duel("note one", "note two", "note three", path=url).close()
    alter = (
        "UPDATE radlog.games SET state = 'x' WHERE originator_id = %s AND originator_version = 5"
    )
    sql(server.url(), alter, f"game/{tmp_path.name}")
    with pytest.raises(Damaged, match="Record 5") as caught:
        Session.open(url)
    saved = Session.recover(url, tmp_path / "saved.radlog")
    assert (saved.records, saved.lost) == (4, 2)
    assert PASSWORD not in f"{caught.value} {saved}"


def test_no_output_holds_the_password(server, url, radlog, monkeypatch, caplog):
    # Both are put back afterwards, whatever --verbose does to them.
    caplog.set_level(logging.DEBUG, "radlog")
    monkeypatch.setattr(logging.getLogger("radlog"), "handlers", [])
    bare = server.url().replace(f":{PASSWORD}", "")
    for status, *words in [
        (0, "new", url, "--scenario", "reference-fight"),
        (0, "do", url, "roll d6"),
        (0, "export", url, "g.jsonl"),
        (0, "import", "g.jsonl", f"{url}-2"),
        (0, "backup", url, f"{bare}/copy?password={PASSWORD}"),
        (0, "recover", url, f"{url}-3"),
        (0, "fork", url, f"{url}-4"),
        (0, "playtest", url, "--runs", "2", "--workers", "1"),
        (0, "playtest", url, "--seed", "1", "--run", "1", "--save", f"{url}-5"),
        (2, "compare", url, url),
        (2, "tune", url, "--set", "thug.hd=1..2"),
        (2, "new", url, "--rules", "rad-hack"),
        (2, "status", f"{url}-missing"),
        (2, "status", f"{url}%00"),
        (2, "status", f"{url}\udc80"),
        (2, "status", f"{server.url('nowhere')}/game"),
        (2, "status", f"{server.url(password=PASSWORD + '!')}/game"),
        (2, "status", f"{url}?nonsense=1"),
        (2, "status", server.url()),
        (2, "status", url, url),
        (2, "status", url.replace("postgresql", "postgresql+psycopg")),
        (2, "export", url, url),
        (2, "import", url, "g.radlog"),
        (2, "new", "g.radlog", "--scenario", url),
        (2, url),
        *((2, "status", f"{server.url(password=PASSWORD + it + PASSWORD)}/g") for it in "@/?#% "),
    ]:
        ran = radlog(*words, "--verbose")
        assert ran.status == status, ran.err
        assert "sesame" not in ran.out + ran.err, words


def test_without_the_extra_the_remedy_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "radlog.session.store.postgres", None)
    with pytest.raises(BadFile, match=r"extra \[postgres\]"):
        Session.open("postgresql:///games/friday")
