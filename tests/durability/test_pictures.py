"""A picture is kept once, goes along with every copy, and is only ever a picture."""

import json
from base64 import b64encode
from hashlib import sha256

import pytest
from journal_kit import png, table, verified

from radlog.session import BadFile, Damaged, NotUnderstood, NotYourSeat, PastLimit, Session
from radlog.session.store import rescue
from radlog.session.store.database import DatabaseStore

MAP, FACE = png(1, 300), png(2, 300)


def illustrated(path=None):
    session = table(path=path)
    for title, picture in (("Map", MAP), ("Map again", MAP), ("Face", FACE)):
        session.write_page(title, picture=picture)
    session.do("show Map to Ada")
    return session


def pictures(session, seat="gm"):
    return [session.picture(it.picture, seat=seat).data for it in session.journal(seat=seat)]


def test_every_copy_keeps_the_pictures(place, tmp_path):
    game, backup, fork, imported, recovered = (place() for _ in range(5))
    with illustrated(game) as session:
        session.backup(backup)
        session.fork(fork)
        session.export(tmp_path / "all.jsonl")
    Session.import_(tmp_path / "all.jsonl", imported).close()
    Session.recover(game, recovered)
    for copy in (game, backup, fork, imported, recovered, tmp_path / "all.jsonl"):
        with Session.open(copy) as session:
            assert pictures(session) == [MAP, MAP, FACE]


def test_a_picture_is_stored_once_and_not_read_on_opening(tmp_path, monkeypatch):
    illustrated(path := tmp_path / "g.radlog").close()
    assert path.stat().st_size < 3 * len(MAP)
    monkeypatch.delattr(DatabaseStore, "picture")
    with Session.open(path) as session:
        session.auto(1)
        assert len(session.journal()) == 3


def test_a_player_gets_only_the_pictures_that_they_were_shown(tmp_path):
    session = illustrated()
    verified(session, "Ada", tmp_path)
    assert pictures(Session.open(tmp_path / "Ada.jsonl")) == [MAP]
    assert b64encode(FACE) not in session.export_bytes(seat="Ada")
    assert b"picture" not in session.export_bytes(seat="Cole")
    with pytest.raises(NotUnderstood, match="No page of your journal"):
        session.picture(sha256(FACE).hexdigest(), seat="Ada")
    with pytest.raises(NotYourSeat):
        session.write_page("Mine", picture=MAP, seat="Ada")


def test_recovery_picks_the_pictures_out_of_a_file_with_no_header(tmp_path):
    illustrated(path := tmp_path / "g.radlog").close()
    path.write_bytes(bytes(100) + path.read_bytes()[100:])
    Session.recover(path, tmp_path / "saved.radlog")
    assert pictures(Session.open(tmp_path / "saved.radlog")) == [MAP, MAP, FACE]


def test_a_damaged_picture_is_not_served_and_can_be_added_again(tmp_path):
    illustrated(path := tmp_path / "g.radlog").close()
    path.write_bytes(path.read_bytes().replace(bytes([2] * 50), bytes([3] * 50), 1))
    with pytest.raises(BadFile, match="lost that picture"):
        pictures(Session.open(path))
    Session.open(path).write_page("Face again", picture=FACE)
    assert pictures(Session.open(path)) == [MAP, MAP, FACE, FACE]


def test_a_rescue_saves_the_pictures_that_it_has_seen_and_owns_up_to_the_rest(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(rescue, "PAUSES", ())
    illustrated(path := tmp_path / "g.radlog").close()
    session = Session.open(path)
    pictures(session, "Ada")
    path.unlink()
    with pytest.raises(BadFile, match="Only 1 picture went with it"):
        session.do("note x")
    assert pictures(Session.open(tmp_path / "g-rescued.radlog"), "Ada") == [MAP]


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "empty"),
        (b"<svg onload='alert(1)'/>", "a drawing in SVG, not a picture"),
        (b"<html>", "a web page, not a picture"),
        (b"%PDF-1.7", "a PDF document, not a picture"),
    ],
)
def test_a_picture_is_known_by_its_content_and_not_its_name(content, why, tmp_path):
    (path := tmp_path / "map.png").write_bytes(content)
    with pytest.raises(BadFile, match=why):
        table().write_page("Map", picture=path)


def test_a_picture_past_the_limit_is_refused():
    with pytest.raises(PastLimit, match="at most 10 MB"):
        table().write_page("Map", picture=png() + bytes(10_000_000))


def test_a_game_holds_only_so_many_pictures(monkeypatch):
    monkeypatch.setattr("radlog.session.log.MOST_PICTURES", 2)
    session = illustrated()
    session.write_page("Face again", picture=FACE)
    with pytest.raises(PastLimit, match="at most 2 pictures"):
        session.write_page("Third", picture=png(3))


def test_an_export_cannot_pass_a_web_page_off_as_a_picture(tmp_path):
    line = {"picture": sha256(b"<html>").hexdigest(), "data": b64encode(b"<html>").decode()}
    (path := tmp_path / "g.jsonl").write_bytes(table().export_bytes() + json.dumps(line).encode())
    with pytest.raises(Damaged, match="picture"):
        Session.open(path)
