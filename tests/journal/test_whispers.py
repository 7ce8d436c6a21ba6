"""Words and rolls for some seats alone."""

import json

import pytest
from file_kit import rechained
from journal_kit import SEATS, table, verified, who_reads

from radlog.playtest.laws.audiences import check_audiences
from radlog.projections.audiences import Audiences
from radlog.session import NotUnderstood, NotYourSeat, Session


@pytest.mark.parametrize(
    ("command", "readers"),
    [
        ("note hush", SEATS),
        ("secret note hush", ["gm"]),
        ("Ada> secret note hush", ["gm", "Ada"]),
        ("Ada> secret roll d6 # hush", ["gm", "Ada"]),
        ("whisper Ada hush", ["gm", "Ada"]),
        ("whisper ada: hush", ["gm", "Ada"]),
        ("whisper Ada, hush", ["gm", "Ada"]),
        ("whisper Cole+Ada hush", ["gm", "Ada", "Cole"]),
        ("whisper Ada,Cole hush", ["gm", "Ada", "Cole"]),
        ("whisper Ada Cole is a spy, so hush", ["gm", "Ada"]),
        ("whisper Ada: and Cole is a spy, so hush", ["gm", "Ada"]),
        ("Brick> whisper gm hush", ["gm", "Brick"]),
        ("Brick> whisper Cole hush", ["gm", "Brick", "Cole"]),
        ("whisper roll Cole d20 # hush", ["gm", "Cole"]),
    ],
)
def test_words_reach_their_audience_and_nobody_else(command, readers):
    session = table(command)
    assert who_reads(session, "hush") == list(readers)
    assert len({session.status(seat=it).head for it in SEATS}) == 1
    assert session.verify().rerun


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("whisper a noise comes from the well", "no seat 'a'"),
        ("whisper table hush", "no seat 'table'"),
        ("whisper Ada and Cole hush", "Is that for Cole too"),
        ("whisper Ada, Cole is a spy", "Is that for Cole too"),
        ("whisper Ada Marie is a spy", "could be for Ada or for Ada Marie"),
        ("whisper Ada :", "nothing to whisper"),
    ],
)
def test_a_whisper_is_refused_where_it_is_unsure_whom_it_is_for(command, why):
    with pytest.raises(NotUnderstood, match=why):
        table('seat "Ada Marie"').do(command)


def test_a_whisper_to_a_character_goes_to_whoever_plays_them():
    session = table('seat "Old Tom" plays Brick', "seat Sam plays Cole")
    session.do("whisper Old Tom Run.")
    (entry,) = session.whispers(seat="Old Tom")
    assert entry.sentences[0].text == "The GM whispers to Old Tom: Run."
    # The seat Cole is still there, and a seat's own name comes first.
    session.do("rename Cole Coal")
    session.do("whisper Coal Hide.")
    assert len(session.whispers(seat="Sam")) == 1


def test_a_spectator_cannot_whisper():
    with pytest.raises(NotYourSeat):
        table().do("whisper gm hello", seat="table")


def test_others_cannot_tell_whom_a_whisper_is_for():
    last = json.loads(table("whisper Ada hush").export_bytes(seat="Cole").splitlines()[-1])
    assert "Ada" not in json.dumps(last)
    assert "command" not in last["public"]


def test_every_seat_that_sees_a_roll_knows_it_by_the_same_number():
    session = table("secret roll d6", "whisper roll Ada d6", "Cole> secret roll d6", "roll d6")
    session.do("secret roll d6")
    n = session.status().records

    def numbers(seat):
        entries = session.timeline(last=5, seat=seat)
        return [it.roll for e in entries if e.n > n - 5 for it in e.sentences if it.roll]

    first, ada, cole, shared, second = numbers("gm")
    assert (ada, cole, second) == (f"p{n - 3}", f"p{n - 2}", f"s{int(first[1:]) + 1}")
    assert [numbers(it) for it in SEATS[1:]] == [[ada, shared], [shared], [cole, shared], [shared]]
    assert session.audit(ada, seat="Ada").faces == session.audit(ada).faces
    with pytest.raises(NotUnderstood, match=f"no roll {ada} that this seat can see"):
        session.audit(ada, seat="Cole")


def test_a_players_export_proves_their_private_rolls_once_the_secret_key_is_revealed(tmp_path):
    rolls = ["secret roll d6", "whisper roll Ada d6", "whisper roll Ada+Cole d6"]
    session = table(*rolls, "Ada> phrase rust", *rolls, "Ada> secret roll d6", "note hush")
    session.reveal(secret=True)
    assert verified(session, "Ada", tmp_path)["proven"] == 5
    assert verified(session, "Cole", tmp_path)["proven"] == 2
    assert verified(session, "Brick", tmp_path)["proven"] == 0


def test_a_player_with_leave_enters_the_faces_of_a_secret_roll():
    session = table("allow dice Ada")
    assert session.do("secret roll 2d6", seat="Ada", faces=[6, 5]).events[-1].total == 11
    with pytest.raises(NotUnderstood, match="Too many faces"):
        session.do("secret roll d6", seat="Ada", faces=[6, 5])
    assert session.verify().ok


def test_a_phrase_cannot_be_slipped_to_some_seats(tmp_path):
    lines = [json.loads(it) for it in table("whisper Ada x").export_bytes(seat="Ada").splitlines()]
    lines[-1]["sealed"]["events"] = [{"type": "PhraseGiven", "seat": "gm", "phrase": "x"}]
    (path := tmp_path / "forged.jsonl").write_text(rechained(lines), encoding="utf-8")
    assert "has an audience" in Session.open(path).verify().problem


def test_seats_share_the_tables_states_and_records():
    session = table("whisper Ada hush", "auto 3")
    with session.history(seat="Ada") as ada, session.history(seat="table") as shared:
        assert ada.game is shared.game
        assert sum(a is not b for a, b in zip(ada.records, shared.records, strict=True)) == 1
    session.undo()
    assert session.status(seat="Ada").digest == session.status(seat="table").digest
    assert [it.text for it in session.search("hush", seat="Ada")] == [
        "The GM whispers to Ada: hush"
    ]
    assert session.search("hush", seat="Cole") == []


@pytest.mark.parametrize(
    ("reader", "gets", "fault"),
    [("Cole", "Dee", "shows Cole a secret"), ("Cole", "table", "keeps from Cole")],
)
def test_the_law_notices_a_seat_that_gets_anothers_view(reader, gets, fault, monkeypatch):
    check_audiences(table())
    right = Audiences.history_of
    monkeypatch.setattr(
        Audiences, "history_of", lambda it, seat: right(it, gets if seat == reader else seat)
    )
    with pytest.raises(AssertionError, match=fault):
        check_audiences(table())
