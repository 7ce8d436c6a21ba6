import pytest
from core_kit import fight, refused

from radlog.domain.text.parser import read_command
from radlog.domain.text.syntax import write


@pytest.mark.parametrize("text", ["side Ada party", "tag Ada", "join Ada", "redo", "undo 99"])
def test_a_refused_ruling_does_not_list_the_characters_moves(text):
    session = fight()
    with refused(session, ".") as caught:
        session.do(text)
    assert caught.value.legal == ()


@pytest.mark.parametrize("text", ["Thug-1 pass", "Ada attack"])
def test_a_refused_move_does(text):
    session = fight()
    with refused(session, ".") as caught:
        session.do(text)
    assert "Ada pass" in caught.value.legal


def test_the_partys_sheet_can_be_asked_for_while_it_is_empty():
    session = fight()
    assert session.sheet("Party").sections == ()
    assert "party" not in [it.name for it in session.sheets()]


def test_a_command_for_several_reads_back_as_it_is_written():
    session = fight()
    command = read_command("each Ada, Brick do damage 3", session.verbs, session.state())
    assert read_command(write(command), session.verbs, session.state()) == command
