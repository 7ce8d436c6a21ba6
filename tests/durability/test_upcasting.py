"""A later release, played by today's with a step added, opens what an earlier one wrote."""

import json

import duel_rules
import pytest
from core_kit import duel, told
from file_kit import forged, rechained

from radlog.session import BadFile, Session
from radlog.session.store import codec, upcasting


def words_became_text(event):
    if event["type"] == "Jotted":
        return {"type": "Noted", "seat": event["seat"], "text": event["words"]}
    return event


@pytest.fixture
def old(tmp_path):
    """An export from when a note was the event `Jotted`."""
    path = tmp_path / "old.jsonl"
    duel("note dusk", "secret note ambush").export(path)
    text = path.read_text().replace('"Noted","seat":"gm","text"', '"Jotted","seat":"gm","words"')
    path.write_text(rechained([json.loads(line) for line in text.splitlines()]))
    return path


@pytest.fixture(params=["core", "ruleset"])
def upgrade(request, monkeypatch):
    released = upcasting.UPCASTS

    def install(*steps):
        if request.param == "core":
            monkeypatch.setattr(upcasting, "UPCASTS", [*released, *steps])
        else:
            monkeypatch.setattr(duel_rules.RULES, "upcasts", steps)
        codec.reader.cache_clear()

    yield install
    codec.reader.cache_clear()


def test_old_events_are_read_in_their_new_shape_and_stored_as_they_were(old, upgrade, tmp_path):
    with pytest.raises(BadFile, match="Jotted"):
        Session.open(old)
    upgrade(words_became_text)
    with Session.import_(old, tmp_path / "game.radlog") as session:
        assert "notes: dusk" in told(session)
        assert "notes: ambush" in told(session)
        assert session.verify().rerun
        session.export(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == old.read_bytes()


def test_each_record_takes_only_the_steps_that_came_after_it(upgrade, tmp_path):
    def adding(mark):
        return lambda it: {**it, "text": it["text"] + mark} if it["type"] == "Noted" else it

    duel("note first", path=(path := tmp_path / "game.radlog")).close()
    upgrade(adding("!"))
    with Session.open(path) as session:
        session.do("note second")
    upgrade(adding("!"), adding("?"))
    with Session.open(path) as session:
        session.do("note third")
        texts = [record.events[0].text for record in session.records()[-3:]]
    assert texts == ["first!?", "second?", "third"]


@pytest.mark.parametrize("later", [{"format": 3}, {"revision": 1}])
def test_a_record_from_a_later_release_asks_for_an_upgrade(tmp_path, later):
    export = forged(duel("note one"), tmp_path / "game.jsonl", 4, {"type": "Sung"}, **later)
    with pytest.raises(BadFile, match="Upgrade"):
        Session.open(export)
