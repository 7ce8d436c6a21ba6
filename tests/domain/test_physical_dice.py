import pytest
from core_kit import duel, faces, refused, rolls, told
from kit import kinds, play, state_of

from radlog.session import NotUnderstood, NotYourSeat

PARRIES = "Bo always parry yes"


def test_given_faces_go_to_the_rolls_in_order_and_are_logged_as_entered_by_hand():
    session = duel(PARRIES)
    result = session.do("Ada strike Bo advantage", faces=[3, 17, 5])
    assert [(it.faces, it.source) for it in rolls(result)] == [((3, 17), "hand"), ((5,), "hand")]
    assert state_of(session, "Bo").wounds == 17 - 5
    assert "3, 17 (entered by hand)" in told(session, seat="table")
    assert session.verify().hand_entered == 2


def test_physical_dice_use_up_no_drawn_ones():
    assert faces(duel(("Ada practise", 7)).do("Ada practise")) == faces(duel().do("Ada practise"))


def test_when_the_faces_run_out_the_next_is_asked_for():
    session = duel(PARRIES, ("Ada strike Bo advantage", 3))
    assert session.status().decision.question == "What did the next d20 for strike show?"
    assert faces(session.do("17")) == [(3, 17)]
    assert session.status().decision.question == "What did the d6 for parry show?"
    session.do("5")
    assert state_of(session, "Bo").wounds == 17 - 5
    assert session.verify().ok


@pytest.mark.parametrize("typed", ["17 5", "17, 5", "17,5", "answer 17 5"])
def test_several_faces_answer_at_once(typed):
    assert faces(duel(PARRIES, ("Ada strike Bo advantage", 3)).do(typed)) == [(3, 17), (5,)]


def test_the_answer_roll_lets_radlog_draw_the_die():
    session = duel(PARRIES, ("Ada strike Bo", 15))
    assert [roll.source for roll in rolls(session.do("roll"))] == ["drawn"]
    assert session.verify().ok


def test_a_roll_of_no_dice_does_not_swallow_that_answer():
    result = duel("Ada always dice ask", "Ada bow").do("roll")
    assert kinds(result) == ["DecisionAnswered", "DiceRolled"]


def test_a_character_who_always_rolls_by_hand_is_asked_and_nobody_else_is():
    session = duel(PARRIES, "Ada always dice ask", "Ada strike Bo")
    sources = [(roll.who, roll.source) for roll in rolls(session.do("15"))]
    assert sources == [("Ada", "hand"), ("Bo", "drawn")]


@pytest.mark.parametrize(
    ("text", "given", "words"),
    [
        ("Ada strike Bo", [21], "A d20 cannot show 21"),
        ("Ada strike Bo", [0], "A d20 cannot show 0"),
        ("Ada strike Bo", [15, 7], "A d6 cannot show 7"),
        ("Ada strike Bo", [15, 4, 2], "Too many faces: this has no die for 2"),
        ("Ada strike Rex", [15, 4], "stops for a decision before it needs 4"),
        ("Ada strike Bo", [1.5], "whole numbers"),
        ("roll 2d6", [4], "Too few faces"),
        ("note hm", [4], "Too many faces"),
        ("undo", [4], "undo takes no faces"),
    ],
)
def test_faces_that_do_not_fit_are_refused(text, given, words):
    session = duel(PARRIES)
    with refused(session, words, NotUnderstood):
        session.do(text, faces=given)


def test_a_wrong_answer_leaves_the_question_open():
    session = duel(PARRIES, ("Ada strike Bo", 15))
    with refused(session, "A d6 cannot show 9"):
        session.do("9")
    assert faces(session.do("6")) == [(6,)]


def test_a_player_enters_dice_only_while_the_gm_allows_it():
    session = duel("allow dice Sam")
    assert faces(session.do("practise", seat="Sam", faces=[7])) == [(7,)]
    assert faces(session.do("roll d8", seat="Sam", faces=[7])) == [(7,)]
    session.do("allow dice Sam off")
    with refused(session, "allow dice Sam", NotYourSeat):
        session.do("practise", seat="Sam", faces=[7])


def test_being_asked_for_a_face_is_no_permission_to_give_one():
    session = duel("Ada always dice ask", "Ada practise")
    with refused(session, "Answer without faces", NotYourSeat):
        session.do("1000", seat="Sam")
    assert rolls(session.do("roll", seat="Sam"))[0].source == "drawn"


@pytest.mark.parametrize("seat", ["Sam", "Bo"])
def test_a_players_faces_are_for_their_own_characters_alone(seat):
    session = duel(PARRIES, "seat Bo plays Ada", f"seat {seat} plays Ada")
    play(session, f"allow dice {seat}")
    sources = [roll.source for roll in rolls(session.do("strike Bo", seat=seat, faces=[15, 1]))]
    assert sources == ["hand", "drawn"]


def test_an_override_is_the_gms_alone_and_logged_as_one():
    session = duel("allow dice Sam")
    with refused(session, "Only the GM may override", NotYourSeat):
        session.do("practise", seat="Sam", faces=[7], override=True)
    session.do("Ada practise", faces=[7], override=True)
    assert "7 (the GM's override)" in told(session, seat="table")
    assert session.verify().overridden == 1


def test_a_question_for_a_face_carries_its_die_and_what_it_is_for():
    asked = duel("Ada always dice ask", "Ada practise").state().decision
    assert (asked.sides, asked.purpose) == (1000, "practice")
