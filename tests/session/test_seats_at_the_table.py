import pytest
from core_kit import duel, fight, refused, told
from kit import kinds, play

from radlog.session import NotUnderstood, NotYourSeat


@pytest.mark.parametrize(
    "text",
    [
        "Bo practise",
        "Rex always parry no",
        "set Ada wounds 0",
        "end",
        "reveal",
        "auto 1",
        "enemies",
        "seat Sam plays Rex",
        "allow dice Sam",
    ],
)
def test_a_player_acts_only_for_their_own_characters(text):
    session = duel()
    with refused(session, "Only the GM|Sam does not play", NotYourSeat):
        session.do(text, seat="Sam")


def test_a_player_cannot_load_a_file():
    session = fight()
    with refused(session, "Only the GM", NotYourSeat):
        session.load("reference-fight", seat="Ada")


def test_the_table_only_watches():
    session = duel()
    assert session.options(seat="table") == []
    with refused(session, "only watches", NotYourSeat):
        session.do("note hm", seat="table")
    with refused(session, "only watches"):
        session.do("seat Table plays Ada")


def test_characters_change_hands_at_any_time():
    session = duel("seat Lee plays Ada and Rex", "seat gm Bo")
    assert session.status().seats == {"Sam": [], "Kim": [], "Lee": ["Ada", "Rex"]}
    assert [option.text for option in session.options(seat="lee")] == ["Ada strike Rex"]
    with refused(session, "Sam does not play Ada"):
        session.do("Ada practise", seat="Sam")


@pytest.mark.parametrize("seat", ["g", "", " ", "Stranger"])
def test_only_gm_spelled_out_is_the_gm(seat):
    session = duel()
    with refused(session, "There is no seat", NotUnderstood):
        session.do("end", seat=seat)
    assert kinds(session.do("end", seat="GM")) == ["EncounterEnded"]


def test_a_player_undoes_only_an_action_of_their_own_that_rolled_nothing():
    session = duel()
    session.do("practise dice 0", seat="Sam")
    with refused(session, "not yours alone", NotYourSeat):
        session.undo(seat="Kim")
    session.undo(seat="Sam")
    with refused(session, "You did not undo that", NotYourSeat):
        session.redo(seat="Kim")
    session.redo(seat="Sam")
    session.do("practise", seat="Sam")
    with refused(session, "rolled dice", NotYourSeat):
        session.undo(seat="Sam")


def test_secrets_change_the_head_for_everybody_and_the_digest_for_the_gm_alone():
    session = fight()
    gm, player = session.status(), session.status(seat="Ada")
    play(session, "set Thug 1 ap 777", "secret note ambush", "secret roll d20")
    assert session.status().digest != gm.digest
    assert session.status(seat="Ada").digest == player.digest
    assert session.status(seat="Ada").head == session.status().head != gm.head
    assert "ambush" in told(session)
    for record in session.records(after=gm.records, seat="Ada"):
        assert (record.events, bytes(record.command_json()), record.sealed) == ((), b"", None)
