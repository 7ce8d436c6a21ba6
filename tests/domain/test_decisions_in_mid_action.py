import duel_rules
import pytest
from core_kit import duel, faces, refused, told
from kit import kinds, play, state_of

from radlog.session import AgainstTheRules, NotYourSeat, Session

STRIKE = ("Ada strike Bo", 15)


def test_an_action_pauses_with_its_events_so_far_on_record():
    session = duel()
    assert kinds(session.do("Ada strike Bo")) == ["DiceRolled", "DecisionRequested"]
    assert session.status(seat="table").decision.question == "Parry?"
    options = [(option.seat, option.text) for option in session.options()]
    assert options == [("Kim", "Bo answer yes"), ("Kim", "Bo answer no")]


@pytest.mark.parametrize("answer", ["yes", "Y", "answer yes", "bo answers YES", "yes # of course"])
def test_the_answer_carries_the_action_on_and_repeats_nothing(answer):
    session = duel(STRIKE)
    assert kinds(session.do(answer, faces=[4])) == ["DecisionAnswered", "DiceRolled", "Wounded"]
    assert state_of(session, "Bo").wounds == 15 - 4
    assert session.status().decision is None


def test_an_action_survives_closing_at_each_of_its_decisions(tmp_path):
    path = tmp_path / "duel.radlog"
    opening = "Bo always counter ask", "Ada strike Bo"
    duel(*opening, path=path).close()
    for _ in range(2):
        with Session.open(path) as session:
            session.do("yes")
    with Session.open(path) as session:
        assert session.status().digest == duel(*opening, "yes", "yes").status().digest
        assert state_of(session, "Ada").wounds > 0
        assert session.verify().rerun


@pytest.mark.parametrize("answers", [(), ("yes",), ("yes", "note hm", "yes")])
def test_undo_takes_back_the_whole_action_and_redo_brings_it_all_back(answers):
    session = duel("Bo always counter ask")
    before = session.status().digest
    after = play(session, STRIKE, *answers).status().digest
    assert session.undo().digest == before
    assert session.redo().digest == after


def test_a_redone_decision_can_still_be_answered():
    assert state_of(duel(STRIKE, "undo", "redo", "no"), "Bo").wounds == 15


@pytest.mark.parametrize("text", ["Ada strike Rex", "remove Bo", "end", "rename Bo Ida"])
def test_what_would_change_the_action_waits_for_the_decision(text):
    session = duel(STRIKE)
    with refused(session, "Bo must answer first: Parry", AgainstTheRules) as caught:
        session.do(text)
    assert caught.value.legal == ("Bo answer yes", "Bo answer no")


@pytest.mark.parametrize("text", ["note hm", "secret note hm", "roll d6", "phrase salt"])
def test_notes_free_rolls_and_phrases_leave_the_decision_open(text):
    session = duel("Ada strike Bo")
    ((blow,),) = faces(session.records()[-1])
    play(session, text, "no")
    assert state_of(session, "Bo").wounds == blow
    assert session.verify().ok


def test_only_the_seat_that_is_asked_and_the_gm_may_answer():
    session = duel(STRIKE)
    with refused(session, "Sam does not play Bo", NotYourSeat):
        session.do("no", seat="Sam")
    with refused(session, "The decision is Bo's, not Ada's"):
        session.do("Ada answer no", seat="Sam")
    assert "Wounded" in kinds(session.do("no", seat="Kim"))


def test_an_answer_must_be_one_of_the_choices():
    session = duel(STRIKE)
    with refused(session, "no choice 'perhaps'. Choose from yes or no"):
        session.do("answer perhaps")


def test_an_answer_needs_a_question():
    session = duel()
    with refused(session, "no decision to answer"):
        session.do("Bo answer yes")


def test_a_standing_answer_is_taken_unasked_until_withdrawn():
    session = duel("Bo always parry no")
    assert kinds(session.do("Ada strike Bo")) == ["DiceRolled", "Wounded"]
    assert play(session, "Bo always parry default", STRIKE).status().decision.topic == "parry"


def test_a_usual_answer_is_taken_unless_the_player_wants_asking():
    assert duel(STRIKE, "yes").status().decision is None
    assert duel("Bo always counter ask", STRIKE, "yes").status().decision.topic == "counter"


def test_nobody_is_asked_when_there_is_one_choice():
    assert kinds(duel().do("Ada bow")) == ["DiceRolled"]


def test_auto_answers_the_decisions_of_its_last_action():
    session = duel()
    assert kinds(session.auto(1)).count("Wounded") == 1
    assert session.status().decision is None


def _other_die(self, table):
    table.die(self.actor, "strike", 12)
    table.ask(self.target, "parry", "Parry?", ("yes", "no"))


def _extra_die(self, table):
    table.roll(self.actor, "strike", (20, 20))


def _other_choices(self, table):
    table.die(self.actor, "strike", 20)
    table.ask(self.target, "parry", "Parry?", ("high", "low"))


def _no_question(self, table):
    table.emit(duel_rules.Wounded(self.target, table.die(self.actor, "strike", 20)))


def upgraded(monkeypatch, run, *commands):
    session = duel(*commands)
    monkeypatch.setattr(duel_rules.Strike, "run", run)
    monkeypatch.setattr(duel_rules.RULES, "version", 2)
    return session


def _louder(self, table):
    table.emit(duel_rules.Wounded(self.actor, 1))
    blow = sum(table.roll(self.actor, "strike", (20, 20)))
    parried = table.ask(self.target, "parry", "Will you parry?", ("yes", "no")) == "yes"
    table.emit(duel_rules.Wounded(self.target, blow - parried))


def test_an_action_begun_under_other_rules_is_finished_on_its_own_dice(monkeypatch):
    session = upgraded(monkeypatch, _louder, "Ada strike Bo")
    shown = session.audit(1).faces
    session.do("yes", seat="Kim")
    again = session.audit(2).faces
    assert again[:1] == shown
    assert [state_of(session, who).wounds for who in ("Ada", "Bo")] == [1, sum(again) - 1]
    assert "began under an earlier version" in told(session, seat="Kim")
    assert (session.verify().ok, session.verify(seat="Kim").ok) == (True, True)


def test_a_half_entered_roll_begun_under_other_rules_keeps_its_faces(monkeypatch):
    session = upgraded(monkeypatch, _louder, ("Ada strike Bo advantage", 3))
    assert faces(session.do("17")) == [(3, 17)]
    assert session.verify().ok


@pytest.mark.parametrize("run", [_other_die, _extra_die, _other_choices, _no_question])
def test_however_the_rules_have_changed_an_answer_moves_the_game_on(run, monkeypatch):
    session = upgraded(monkeypatch, run, STRIKE)
    session.do("yes")
    asked = session.status().decision
    assert asked.choices == ("high", "low") if run is _other_choices else asked is None
    assert session.verify().ok
