"""We forgot my armour three rounds ago."""

import pytest
from core_kit import duel, faces, fight, refused, rolls, told
from kit import play

from radlog.domain.dice import DiceRolled
from radlog.session import NotYourSeat


def last(session):
    return session.status().records


def wounds(session, who):
    return session.state().named[who].wounds


def new_rolls(session, after):
    events = [event for record in session.records(after=after) for event in record.events]
    return [event for event in events if isinstance(event, DiceRolled)]


def verified(session):
    for seat in ("gm", "table"):
        verification = session.copy().verify(seat=seat)
        assert verification.ok, verification.problem
    return verification


@pytest.fixture
def bout():
    """Ada strikes Rex twice, unparried. Gives the first strike's record and both faces."""
    session = duel("Rex always parry no", "Bo always parry no")
    first = last(session) + 1
    blows = [faces(session.do("Ada strike Rex"))[0][0] for _ in range(2)]
    return session, first, blows


def test_a_preview_changes_nothing(bout):
    session, first, blows = bout
    before = session.status()
    preview = session.amend(first, drop=True)
    assert session.status() == before
    assert not preview.confirmed
    assert [it.fate for it in preview.revisions] == ["dropped", "same"]
    session.amend(first, drop=True, confirm=True)
    assert wounds(session, "Rex") == blows[1]


def test_a_replaced_action_keeps_its_dice_and_cites_them(bout):
    session, first, blows = bout
    end = last(session)
    session.amend(first, "Ada strike Bo", confirm=True)
    assert (wounds(session, "Bo"), wounds(session, "Rex")) == tuple(blows)
    assert [(it.faces, it.kept) for it in new_rolls(session, end)] == [
        ((blows[0],), "1"),
        ((blows[1],), "2"),
    ]
    assert "kept from roll 1" in told(session, seat="Sam")
    session.reveal()
    assert verified(session).proven == 4


def test_no_counter_goes_down_so_a_dropped_roll_is_not_dealt_again(bout):
    session, first, _ = bout
    session.amend(first, drop=True, confirm=True)
    assert rolls(session.do("Ada strike Rex"))[0].n == 2
    verified(session)


def test_an_inserted_action_rolls_a_draw_of_its_own(bout):
    session, first, _ = bout
    end = last(session)
    session.amend(first, "Ada strike Bo", insert=True, confirm=True)
    assert [(it.n, it.kept) for it in new_rolls(session, end)] == [(2, ""), (0, "1"), (1, "2")]
    verified(session)


def test_a_preview_never_shows_what_the_real_dice_would_do():
    previews = set()
    for seed in "abc":
        session = duel(("Bo practise", 5), seed=seed)
        preview = session.amend(last(session), "Ada practise dice 3", insert=True)
        assert preview.revisions[0].new_dice
        assert preview.revisions[0].now == ()
        previews.add(preview.lines)
    assert len(previews) == 1


def test_a_forgotten_advantage_adds_the_die_that_the_same_draw_would_have_given(bout):
    session, first, _ = bout
    twin = duel("Rex always parry no", "Bo always parry no")
    (due,) = faces(twin.do("Ada strike Rex advantage"))
    play(session, "phrase too late to matter", "reveal")
    end = last(session)
    session.amend(first, "Ada strike Rex advantage", confirm=True)
    assert new_rolls(session, end)[0].faces == due
    assert verified(session).unrevealed == 0


def test_one_undo_takes_back_the_whole_amendment_and_the_old_line_stays_in_the_log(bout):
    session, first, _ = bout
    before, records = session.status(), session.records()
    done = session.amend(first, "Ada strike Bo", confirm=True)
    assert session.records()[: len(records)] == records
    assert done.digest == session.status().digest != before.digest
    assert session.undo().digest == before.digest
    assert session.redo().digest == done.digest
    verified(session)


def test_an_amended_action_can_be_amended_again(bout):
    session, first, blows = bout
    session.amend(first, "Ada strike Bo", confirm=True)
    end = last(session)
    session.amend(end, "Ada strike Bo", confirm=True)
    assert wounds(session, "Bo") == sum(blows)
    assert [it.kept for it in new_rolls(session, end)] == ["2"]
    session.amend(end - 1, "set Bo wounds 100", insert=True, confirm=True)
    assert wounds(session, "Bo") == 100 + sum(blows)
    verified(session)


def test_recorded_answers_are_given_again():
    session = duel("set Bo wounds 1", ("Ada strike Rex", 15), ("yes", 4))
    session.amend(last(session) - 2, "set Rex wounds 1", confirm=True)
    assert wounds(session, "Rex") == 1 + 15 - 4
    assert verified(session).hand_entered == 4


def test_an_open_decision_is_open_again_after_an_amendment():
    session = duel("set Bo wounds 1", "Ada strike Rex")
    (blow,) = new_rolls(session, 0)[0].faces
    session.amend(last(session) - 1, "set Rex wounds 2", confirm=True)
    assert session.status().decision.topic == "parry"
    session.do("no")
    assert wounds(session, "Rex") == 2 + blow
    verified(session)


def test_a_question_that_was_never_put_is_declined():
    session = duel("Bo always parry no", ("Ada strike Bo", 9), "set Bo wounds 1")
    session.amend(last(session) - 1, "Ada strike Rex", confirm=True)
    assert wounds(session, "Rex") == 9
    verified(session)


def test_the_preview_says_which_later_actions_no_longer_make_sense():
    session = duel("set Bo wounds 1", ("Ada strike Rex", 9), "no")
    strike = last(session) - 1
    preview = session.amend(strike - 1, "remove Rex")
    assert [(it.record, it.reason) for it in preview.revisions if it.fate == "lost"] == [
        (strike, "There is no 'Rex' in play.")
    ]


def test_whoever_now_has_a_turn_with_nothing_on_record_passes():
    session = fight(*((f"{who} attack Thug 1", 19) for who in ("Ada", "Brick", "Cole", "Dee")))
    session.do("Thug 1 attack Ada", faces=[2])
    done = session.amend(last(session) - 1, drop=True, confirm=True)
    assert [(it.fate, it.command) for it in done.revisions][1:] == [
        ("passed", "Dee pass"),
        ("same", "Thug-1 attack Ada"),
    ]
    verified(session)


def test_nobody_passes_to_put_an_action_off_to_the_next_round():
    session = fight(("Ada attack Thug 1", 19), ("Brick attack Thug 1", 19))
    preview = session.amend(last(session) - 1, "Ada pass", insert=True)
    assert [it.fate for it in preview.revisions] == ["new", "lost", "same"]


def test_the_gm_can_rule_what_the_dice_of_the_new_action_show(bout):
    session, first, blows = bout
    session.amend(first, "Ada strike Rex", faces=[20], override=True, confirm=True)
    assert wounds(session, "Rex") == 20 + blows[1]
    assert verified(session).overridden == 1


def test_a_repeated_id_amends_once(bout):
    session, first, _ = bout
    done = session.amend(first, drop=True, confirm=True, id="x")
    end = last(session)
    assert session.amend(first, drop=True, confirm=True, id="x") == done
    assert last(session) == end


def test_a_stale_preview_cannot_be_confirmed(bout):
    session, first, _ = bout
    head = session.amend(first, drop=True).head
    session.do("Ada strike Bo")
    with refused(session, "moved on"):
        session.amend(first, drop=True, confirm=True, head=head)


@pytest.mark.parametrize("confirm", [False, True])
def test_what_cannot_be_amended_is_refused(bout, confirm):
    session, first, _ = bout
    play(session, "undo", "note hm")
    for n, text, how, why in [
        (2, None, {"drop": True}, "sets the game up"),
        (last(session), None, {"drop": True}, "no action of play"),
        (first + 1, None, {"drop": True}, "taken back"),
        (99, None, {"drop": True}, "no record 99"),
        (first, None, {}, "Give the action"),
        (first, "Ada bow", {"drop": True}, "give nothing else"),
        (first, "note hm", {}, "note is no action of play"),
        (first, "undo", {}, "undo is no action of play"),
        (first, "Ada strike Nobody", {}, "Nobody"),
    ]:
        with refused(session, why):
            session.amend(n, text, confirm=confirm, **how)
    with refused(session, "Only the GM", NotYourSeat):
        session.amend(first, drop=True, confirm=confirm, seat="Sam")


def test_an_action_of_somebody_now_down_is_lost_for_that_reason():
    session = fight("pass", "pass", "pass", "pass", "Thug 1 attack Ada")
    lost = session.amend(last(session), "set Thug 1 hp 0", insert=True).revisions[-1]
    assert (lost.fate, lost.reason) == ("lost", "Thug 1 is down by then.")


def test_a_kept_roll_is_not_put_down_to_the_gms_command(bout):
    session, first, _ = bout
    session.amend(first, drop=True, confirm=True)
    kept = [it.roll for it in session.timeline()[-1].sentences if it.roll]
    assert "An amendment played the command: Ada strike Rex" in session.audit(kept[0]).lines
