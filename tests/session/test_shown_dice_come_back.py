"""Whatever players do after an undo, a die that has been shown comes back the same."""

from contextlib import suppress
from pathlib import Path

import pytest
from core_kit import duel, faces, rolls
from file_kit import forged
from hypothesis import given, settings
from hypothesis import strategies as st
from kit import kinds, play, the

from radlog.session import Refused, Session

PRACTISE = "Ada practise dice 3"
FROZEN = Path(__file__).parents[1] / "frozen" / "0.1.0"

PLAYERS_DO = [
    *("phrase luck", "phrase more luck", "undo", "redo", "note hm", "roll d20", "contest 1"),
    *("always dice default", "always dice ask", "always parry yes", "always parry no"),
    *("practise dice 0", "practise", "practise dice 6", "bow", "strike Rex", "strike Bo advantage"),
    *("yes", "no", "answer roll"),
]
MOVES = st.one_of(
    st.tuples(st.sampled_from(["Sam", "Kim"]), st.sampled_from(PLAYERS_DO)),
    st.tuples(st.just("gm"), st.sampled_from(["undo", "undo", "redo", "answer yes"])),
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(MOVES, min_size=15, max_size=40))
def test_no_draw_ever_shows_two_faces_unless_the_gm_grants_it(moves):
    session = duel(PRACTISE, "Bo practise", "Ada strike Rex", "yes", "undo", "undo", "undo")
    for seat, text in moves:
        with suppress(Refused):
            session.do(text, seat=seat)
    while session.status().decision:
        session.undo()
    play(session, "Ada always dice default", "Bo always dice default", PRACTISE, "Bo practise")
    shown = {}
    for roll in (it for record in session.records() for it in rolls(record)):
        for j, face in enumerate(roll.faces):
            assert shown.setdefault((roll.stream, roll.n, j), face) == face
    session.reveal()
    assert not session.audit().rerolled
    assert session.verify().ok


def test_a_players_phrase_reaches_every_draw_but_those_already_shown():
    plain, salted = duel(PRACTISE, "undo"), duel(PRACTISE, "undo")
    salted.do("phrase salt", seat="Sam")
    assert faces(salted.do(PRACTISE)) == faces(plain.do(PRACTISE))
    assert faces(salted.do(PRACTISE)) != faces(plain.do(PRACTISE))
    assert "could have picked the dice of 2 open rolls" in " ".join(salted.audit().notes)


@pytest.mark.parametrize(("seat", "fresh"), [("Sam", False), ("gm", True)])
def test_an_undo_says_whether_a_phrase_has_freed_its_dice(seat, fresh):
    session = duel(PRACTISE)
    session.do("phrase salt", seat=seat)
    assert the("ActionUndone", session.undo()).fresh_dice == fresh


def test_a_new_name_is_no_way_to_new_dice():
    assert faces(duel("rename Ada Ida").do("Ida practise dice 3")) == faces(duel().do(PRACTISE))


def test_a_game_of_format_1_in_which_a_phrase_gave_fresh_dice_verifies_and_is_flagged():
    with Session.open(FROZEN / "disputed.jsonl") as session:
        assert session.verify().ok
        assert "Ada's phrase" in session.audit().rerolled[0].text


def test_a_log_cannot_go_back_to_the_format_that_allowed_it(tmp_path):
    export = forged(duel(PRACTISE), tmp_path / "game.jsonl", 4, format=1)
    assert "earlier format" in Session.open(export).verify().problem


def test_a_preference_leaves_redo_alone():
    session = duel(PRACTISE, PRACTISE, PRACTISE)
    counters = session.state().counters
    play(session, "undo", "undo", "undo")
    session.do("always dice default", seat="Sam")
    play(session, "redo", "redo", "redo")
    assert session.state().counters == counters


def test_undo_passes_over_a_preference_and_leaves_it_standing():
    session = duel(PRACTISE, "Bo always parry no", "undo")
    assert session.state().counters == {}
    assert kinds(session.do("Ada strike Bo")) == ["DiceRolled", "Wounded"]
    assert session.state(at=4).standing == {}


def test_a_preference_follows_a_rename_and_its_undoing():
    session = duel("rename Bo Cy", "Cy always parry no")
    assert kinds(session.do("Ada strike Cy")) == ["DiceRolled", "Wounded"]
    play(session, "undo", "undo")
    assert kinds(session.do("Ada strike Bo")) == ["DiceRolled", "Wounded"]


def test_an_open_action_is_finished_under_the_preferences_that_it_began_with():
    session = duel("Ada strike Bo", "undo", "Bo always parry no", "redo")
    assert [it.purpose for it in rolls(session.do("yes"))] == ["parry"]
    assert session.verify().rerun


def test_an_amendment_plays_each_action_under_the_preferences_of_its_day():
    session = duel(PRACTISE, "Bo always parry yes", "Ada strike Bo", "Bo always parry no")
    wounds = session.state().named["Bo"].wounds
    for _ in range(2):
        first = session.timeline(kind="rolls")[0].n
        done = session.amend(first, "Ada bow", insert=True, confirm=True)
        assert done.digest == session.status().digest
        assert session.state().named["Bo"].wounds == wounds
    assert session.verify().rerun
