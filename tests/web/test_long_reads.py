"""The past of a long game is read in other processes, and nobody can tell but by the speed."""

import pytest
from core_kit import fight

from radlog.interfaces.web import readers
from radlog.session import Session

READS = (
    *("/show/audit", "/show/audit?roll=1", "/show/verify", "/show/why?who=Ada&field=hp"),
    *("/show/recap", "/show/search?text=mayor", "/show/stats", "/show/replay", "/show/replay.html"),
    *("/api/export", "/api/timeline", "/api/stats", "/api/stats.csv", "/api/chapters"),
    *("/api/audit?roll=999", "/api/party"),
)


def test_a_reader_answers_as_the_table_would_and_never_holds_it_up(serve, tmp_path, monkeypatch):
    path = tmp_path / "g.radlog"
    served = serve(fight("secret note the mayor did it", path=path), place=path)
    clients = served.client("gm"), served.client("Ada")

    def answers():
        replies = [client.get(it) for client in clients for it in READS]
        return [(it.status_code, it.headers["content-type"], it.content) for it in replies]

    def from_readers_alone():
        with monkeypatch.context() as patch:
            patch.setattr(readers, "_SHORT_GAME", 0)
            patch.setattr(readers, "_MOST_READERS", 1)
            patch.setattr(
                Session, "_reading_snapshot", lambda *_: pytest.fail("The table was asked.")
            )
            return answers()

    assert from_readers_alone() == answers()
    served.session.do("Ada attack Thug 1")
    assert from_readers_alone() == answers()

    # Once the file is gone, only the table has the game, and it alone saves it.
    monkeypatch.setattr("radlog.session.store.rescue.PAUSES", [])
    monkeypatch.setattr(readers, "_SHORT_GAME", 0)
    monkeypatch.setattr(readers, "_MOST_READERS", 1)
    path.unlink()
    assert clients[0].get("/api/export").content == served.session.export_bytes()
    assert [it.name for it in tmp_path.iterdir()] == ["g-rescued.radlog"]
