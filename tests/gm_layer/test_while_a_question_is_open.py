import pytest
from core_kit import duel, fight, refused, rolls, told
from duel_rules import Practise, Strike
from kit import kinds, play, state_of

from radlog.playtest import odds_from
from radlog.session import NotYourSeat, Session


def test_seats_contests_and_reveals_do_not_wait_for_an_answer():
    session = Session.new(None, scenario="slaver-camp", seed=1)
    asked = session.status().decision
    play(session, "seat Sam", "allow dice Sam", "contest 1", "ruling 1 it stands", "reveal secret")
    assert session.status().decision == asked
    session.auto(1)
    assert session.verify().ok


@pytest.mark.parametrize("habit", ["Ada always parry ask", "Bo always dice ask"])
def test_a_ruling_made_while_a_question_is_open_holds_once_it_is_answered(habit):
    session = duel(habit, "Bo strike Ada")
    asked = session.status().decision
    play(session, "set Ada wounds 100", "tag Rex lame", "track party Doom 3 secret")
    assert session.status().decision == asked
    while decision := session.status().decision:
        session.do("7" if decision.topic == "dice" else "no")
        if session.status().decision:
            session.do("track party doom +1")
    assert 101 <= state_of(session, "Ada").wounds <= 120
    assert session.sheet("Rex", seat="table").conditions == ("lame",)
    assert "Doom" not in told(session, seat="table")
    assert session.verify().ok


def test_such_a_ruling_is_undone_by_itself_and_outlives_an_amendment():
    session = duel("Bo practise", "Bo strike Ada", "set Ada wounds 100", "undo")
    assert (state_of(session, "Ada").wounds, session.status().decision.topic) == (0, "parry")
    play(session, "redo", "track party Doom 3 secret", "no")
    wounds = state_of(session, "Ada").wounds
    session.amend(4, drop=True, confirm=True)
    assert state_of(session, "Ada").wounds == wounds > 100
    assert "Doom" not in told(session, seat="table")
    assert session.verify().ok


def test_the_gm_can_set_a_value_in_the_first_minute_but_not_fell_somebody():
    session = Session.new(None, scenario="slaver-camp", seed=1)
    game = session.state()
    foe = game.named[game.active[0]].foes[0]
    session.do(f'set "{foe}" hp 1')
    with refused(session, "would change the action"):
        session.do(f'set "{foe}" hp 0')
    assert odds_from(session, runs=2)
    session.do("no")
    assert state_of(session, foe).hp == 1
    assert session.verify().ok


def two_fights():
    """Ada is asked what her die showed, while Cole is up in another fight."""
    session = fight("end", "Ada always dice ask", "stock rope")
    one, other = "start Ada, Brick, Thug-1 called Hall", "start Cole, Dee, Thug-2 called Yard"
    return play(session, (one, 1, 1), (other, 1, 1), "Ada attack Thug-1")


ELSEWHERE = [
    "away Brick",
    "side Dee neutral",
    "rename Brick Wall",
    "add Rat hd 1",
    "secret add Rat hd 1",
    "Cole unstash rope",
    "Cole attack Thug-2",
    "damage Thug-2 1",
    "Brick pass",
    "end Yard",
]


@pytest.mark.parametrize("text", ELSEWHERE)
def test_what_leaves_the_waiting_action_be_counts_as_having_come_before_it(text):
    session = play(two_fights(), text)
    assert session.status().decision.who == "Ada"
    in_order = play(two_fights(), "undo", text, "Ada attack Thug-1")
    for it in (session, in_order):
        while it.status().decision:
            it.do("3")
    for seat in ("gm", "table"):
        assert session.status(seat=seat).digest == in_order.status(seat=seat).digest
    assert session.verify().rerun


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("away Thug-1", "would change the action"),
        ("side Thug-1 neutral", "would change the action"),
        ("end Hall", "would change the action"),
        ("Ada unstash rope", "Ada is in the middle of an action"),
        ("Thug-1 pass", "turn, not Thug 1's"),
    ],
)
def test_what_would_disturb_it_is_refused_with_the_reason(text, reason):
    session = two_fights()
    with refused(session, reason):
        session.do(text)


def test_one_interlude_builds_on_another():
    session = play(two_fights(), "add Rat hd 1", "rename Rat Mouse", "away Mouse", "20")
    assert [*session.state().absent] == ["Mouse"]
    assert session.verify().rerun


def meanwhile(*commands):
    """Ada strikes in record 5, the commands follow from record 6 on, and Bo does not parry."""
    return duel("end", ("Ada strike Bo", 15), *commands, "no")


def test_undo_takes_back_the_answer_then_the_interlude_and_then_the_action():
    session = meanwhile("away Rex")
    digests = [session.state(at=n).digest() for n in (6, 5, 4)]
    assert [session.undo().digest for _ in digests] == digests
    session.redo(3)
    assert (state_of(session, "Bo").wounds, [*session.state().absent]) == (15, ["Rex"])
    assert session.verify().rerun


def test_an_interlude_gives_a_player_no_way_to_take_back_an_answer_to_a_roll():
    session = duel("end", ("Ada strike Bo", 15), "away Rex")
    session.do("no", seat="Kim")
    with refused(session, "rolled dice"):
        session.undo(seat="Kim")


@pytest.mark.parametrize(
    ("n", "change", "wounds", "absent"),
    [
        (5, {"drop": True}, 0, ["Max"]),
        (5, {"text": "Ada practise"}, 0, ["Max"]),
        (6, {"drop": True}, 15, []),
        (7, {"drop": True}, 15, []),
        (7, {"text": "retire Max"}, 15, ["Max"]),
    ],
)
def test_an_action_and_its_interludes_are_each_amended_by_themselves(n, change, wounds, absent):
    session = meanwhile("rename Rex Max", "away Max")
    session.amend(n, confirm=True, **change)
    assert (state_of(session, "Bo").wounds, [*session.state().absent]) == (wounds, absent)
    assert session.verify().rerun


def ruled_in_mid_action():
    """Ada has wounded Rex by 15 and Bo is striking him, when the GM rules on Rex's wounds."""
    strikes = ("each Ada, Bo do strike Rex", 15), "no", "4"
    return duel("end", "Bo always dice ask", *strikes, "set Rex wounds 1", "no")


def test_amending_a_ruling_never_takes_the_place_of_the_action_around_it():
    session = ruled_in_mid_action()
    with refused(session, "Record 9 is a ruling that record 6 went on from"):
        session.amend(9, drop=True, confirm=True)


@pytest.mark.parametrize("change", [{"drop": True}, {"text": "away Ada", "insert": True}])
def test_a_ruling_stands_when_the_action_around_it_is_dropped_or_lost(change):
    session = ruled_in_mid_action()
    session.amend(6, confirm=True, **change)
    assert state_of(session, "Rex").wounds == 1
    assert session.verify().rerun


@pytest.mark.parametrize("ruling", ["set Ada Logic 1", "tag Ada dazed modifier -1"])
def test_a_roll_that_is_being_entered_keeps_the_dice_that_it_began_with(ruling):
    session = Session.new(None, rules="radiance", seed=1)
    play(session, "create Ada with Logic 3", ("Ada test Logic Maths", 2, 3), ruling)
    assert [it.faces for it in rolls(session.do("4"))] == [(2, 3, 4)]
    assert session.verify().rerun


def test_a_command_that_trips_over_the_half_done_action_is_refused(monkeypatch):
    session = duel("Ada strike Bo")
    monkeypatch.setattr(Practise, "run", lambda self, table: table.game.named["Nobody"])
    with refused(session, "would change the action"):
        session.do("Rex practise")


def test_the_audit_names_the_command_that_made_a_roll_in_an_interlude():
    session = meanwhile("Rex practise")
    assert [session.audit(n).command for n in (1, 2)] == ["Ada strike Bo", "Rex practise"]


def test_a_standing_answer_leaves_a_tag_that_has_run_out_to_the_action_that_waits(monkeypatch):
    def into_the_next_round(self, table):
        table.game.under_way()[0].next_round(table)
        table.ask(self.target, "parry", "Parry?", ("yes", "no"))

    monkeypatch.setattr(Strike, "run", into_the_next_round)
    session = duel("tag Rex winded for 1 round", "Ada strike Bo")
    assert kinds(session.do("Ada always dice ask")) == ["StandingAnswerSet"]
    assert "TagEnded" in kinds(session.do("no"))
    assert session.verify().rerun


def test_a_secret_command_meanwhile_leaves_no_trace_in_the_players_story():
    session = duel("Ada strike Bo")

    def story():
        return told(session, seat="Kim"), session.search("asked", seat="Kim")

    before = story()
    session.do("track party Doom 3 secret")
    assert story() == before
    assert "asked" not in session.status(seat="Kim").undo
    assert [it.secret for it in session.search("Doom")] == [True]


def test_only_one_question_is_open_at_a_time():
    session = duel("Ada strike Bo", "Rex practise")
    with refused(session, "second question. Bo must answer first"):
        session.do("Rex strike Ada")


def test_a_player_can_use_the_stash_meanwhile_but_cannot_try_out_a_roll():
    session = two_fights()
    session.do("unstash rope", seat="Cole")
    with refused(session, "only the GM can do for you"):
        session.do("attack Thug-2", seat="Cole")
    assert session.verify().rerun


@pytest.mark.parametrize("face", [1, 20])
def test_nor_can_they_learn_from_a_refusal_whether_a_face_of_their_own_would_hit(face):
    session = play(two_fights(), "allow dice Cole")
    with refused(session, "only the GM can do for you"):
        session.do("attack Thug-2", seat="Cole", faces=[face])


def test_a_ruling_outlives_an_amendment_that_takes_its_question_away():
    session = duel("Bo strike Ada", "set Ada wounds 100", "no")
    session.amend(4, "Bo practise", confirm=True)
    assert (state_of(session, "Ada").wounds, session.status().decision) == (100, None)
    assert session.verify().rerun


def test_several_actions_are_undone_and_redone_at_once():
    session = duel("Bo practise", "Ada practise", "Rex practise")
    digests = [session.state(at=n).digest() for n in (4, 5, 6)]
    assert session.do("undo 2").digest == digests[0]
    assert session.do("redo 2").digest == digests[2]
    assert session.do("undo to 5").digest == digests[1]
    with refused(session, "no more to undo than 2 actions"):
        session.undo(3)
    with refused(session, "nothing to undo after record 5"):
        session.undo(to=5)
    assert session.verify().ok


@pytest.mark.parametrize(
    ("rules", "text"),
    [("rad-hack", "create Pip Mutant"), ("rads", "create Pip"), ("freeform", "create Pip")],
)
def test_with_the_gms_leave_a_player_makes_a_character_and_answers_for_them(rules, text):
    session = play(Session.new(None, rules=rules, seed="own"), "seat Sam", "seat Kim")
    with refused(session, "allow characters Sam", NotYourSeat):
        session.do(text, seat="Sam")
    session.do("allow characters Sam")
    assert "create" in session.verbs_of("Sam")
    session.do(text, seat="Sam")
    while session.status().decision:
        assert not session.options(seat="Kim")
        session.do(session.options(seat="Sam")[0].text, seat="Sam")
    assert session.status().seats == {"Sam": ["Pip"], "Kim": []}
    assert session.verify().ok
