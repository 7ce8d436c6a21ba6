"""A command carries how many records its sender had seen, and long checks hold nobody up."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from core_kit import fight, refused, told
from kit import play

from radlog.projections import audit
from radlog.session import MovedOn, Session, verify

A_ROUND = ("Ada pass", "auto 3", "enemies")


def seen_before(session, *commands):
    seen = session.status().records
    play(session, *commands)
    return seen


def test_an_attack_is_not_played_in_a_later_round():
    session = fight()
    seen = seen_before(session, *A_ROUND)
    assert "Ada" in session.status().turns[0].up
    with refused(session, "moved on", MovedOn):
        session.do("attack Thug 1", seat="Ada", seen=seen)


@pytest.mark.parametrize("late", ["undo", "auto 1", "set Ada hp 1", "attack Thug 1"])
def test_nothing_is_played_that_was_meant_for_the_turn_before(late):
    session = fight()
    seen = seen_before(session, "Ada pass")
    with refused(session, "moved on", MovedOn):
        session.do(late, seen=seen)


def test_redo_brings_back_only_what_was_shown():
    session = fight("set Ada hp 1", "undo")
    seen = seen_before(session, "set Ada hp 2", "undo")
    with refused(session, "moved on", MovedOn):
        session.do("redo", seen=seen)


@pytest.mark.parametrize(
    "meanwhile", [["note hello", "roll d6"], ["Ada pass", "undo"], ["add Lurker hd 1 hidden"]]
)
def test_what_leaves_the_players_game_as_it_was_does_not_count(meanwhile):
    session = fight()
    session.do("pass", seat="Ada", seen=seen_before(session, *meanwhile))
    assert "Ada" not in session.status().turns[0].up


def test_a_note_is_never_late():
    session = fight()
    session.do("note ouch", seat="Ada", seen=seen_before(session, *A_ROUND))
    assert "ouch" in told(session)


def test_players_who_choose_at_once_do_not_get_in_each_others_way():
    session = Session.new(None, scenario="back-alley", seed="1")
    seen = session.status().records
    for seat in ("Mara", "Ivo"):
        session.do("spread d10 d8 d6", seat=seat, seen=seen)
    assert [it.seat for it in session.records(after=seen)] == ["Mara", "Ivo"]


def test_a_second_purchase_from_the_same_screen_is_refused_and_a_resend_is_not():
    session = fight("end", "set Ada slugs 50")
    seen = session.status().records
    first = session.do("buy Arrows", seat="Ada", seen=seen, id="one")
    assert session.do("buy Arrows", seat="Ada", seen=seen, id="one") == first
    with refused(session, "moved on", MovedOn):
        session.do("buy Arrows", seat="Ada", seen=seen, id="two")


@pytest.mark.parametrize("ruling", ["allow dice Ada off", "seat Guest Ada"])
def test_a_player_who_may_enter_no_dice_is_not_asked_for_them(ruling):
    session = fight("allow dice Ada", "Ada always dice ask", ruling, "Ada attack Thug 1")
    assert session.status().decision is None
    assert session.verify().ok


@pytest.mark.parametrize(("method", "work"), [("verify", "verify"), ("audit", "audit_game")])
def test_play_goes_on_during_a_long_check_which_sees_the_game_as_it_was(monkeypatch, method, work):
    module = {"verify": verify, "audit": audit}[method]
    session, check = fight("Ada attack Thug 1", "phrase moth"), getattr(module, work)
    expected = getattr(session, method)()

    def slow(*given):
        with ThreadPoolExecutor() as others:
            others.submit(play, session, "phrase rust", "auto 3", "reveal").result(timeout=60)
        return check(*given)

    monkeypatch.setattr(module, work, slow)
    assert getattr(session, method)() == expected
