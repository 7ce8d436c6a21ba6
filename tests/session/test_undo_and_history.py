import pytest
from core_kit import duel, fight, refused, told
from kit import play, state_of

from radlog.domain.common.running_encounters import Start
from radlog.session import Session


def test_undo_and_redo_have_no_limit(tmp_path):
    session, blows = duel(), 300  # More than two checkpoints' worth.
    play(session, *(f"set Ada wounds {n}" for n in range(1, blows + 1)))
    for n in reversed(range(blows)):
        assert state_of(play(session, "undo"), "Ada").wounds == n
    with refused(session, "nothing to undo"):
        session.undo()
    session.export(tmp_path / "undone.jsonl")
    session = Session.import_(tmp_path / "undone.jsonl", tmp_path / "again.radlog")
    for n in range(1, blows + 1):
        assert state_of(play(session, "redo"), "Ada").wounds == n
    with session, refused(session, "nothing to redo"):
        session.redo()


def test_a_new_line_of_play_borrows_no_checkpoint_from_the_undone_one():
    session = duel(*["set Ada wounds 1"] * 120, *["set Bo wounds 9"] * 20, *["undo"] * 20)
    play(session, *["set Ada wounds 2"] * 20, "undo")
    assert (state_of(session, "Ada").wounds, state_of(session, "Bo").wounds) == (2, 0)


def test_a_long_game_just_opened_has_the_right_state_at_any_record(tmp_path):
    session = duel()
    start = session.status().records
    play(session, *(f"set Ada wounds {n}" for n in range(1, 1_201)))
    session.backup(tmp_path / "long.radlog")
    with Session.open(tmp_path / "long.radlog") as session:
        for n in (1_200, 1_100, 1_024, 1_023, 1_022, 500, 64, 63, 62, 1, 1_150, 1_199):
            assert session.state(at=start + n).named["Ada"].wounds == n


def test_a_new_action_ends_redo_but_a_note_does_not():
    session = duel("set Ada wounds 1", "undo", "note hm", "redo", "undo", "set Ada wounds 2")
    with refused(session, "nothing to redo"):
        session.redo()


def test_undo_of_an_overkill_restores_the_exact_hp_armour_and_turn():
    session = fight("set Ada hp 2", "set Ada ap 1", *["pass"] * 5)
    before = session.state()
    ada = state_of(play(session, ("attack Ada", 19, 6)), "Ada")
    assert (ada.hp, ada.ap, ada.down) == (0, 0, True)
    ada = state_of(play(session, "undo"), "Ada")
    assert (ada.hp, ada.ap, ada.down) == (2, 1, False)
    assert session.status().turns[0].up[0] == "Thug 2"
    assert session.state() == before


def test_undo_deletes_nothing_and_leaves_notes_and_seats_standing():
    session = duel("set Ada wounds 1", "note remember", "seat Lee")
    before = session.records()
    session.undo()
    assert session.records()[:-1] == before
    assert "Lee" in session.status().seats
    assert "remember" in told(session)
    assert "wounds" not in told(session)
    assert "sets Ada's wounds to 1.  [undone]" in told(session, undone=True)


def test_the_state_at_any_record_is_as_it_then_stood():
    session = duel()
    start = session.status().records
    play(session, "set Ada wounds 1", "set Ada wounds 2", "undo", "note hm", "redo")
    wounds = [session.state(at=start + step).named["Ada"].wounds for step in range(6)]
    assert wounds == [0, 1, 2, 1, 1, 2]
    with refused(session, "There is no record 99"):
        session.sheet("Ada", at=99)


def test_a_replay_steps_through_what_stands_in_either_direction():
    replay = fight("set Ada hp 7", "set Ada hp 1", "note hm", "undo", "set Ada hp 3").replay()
    assert [frame.sheets[0].gauges[0].value for frame in replay[:-5:-1]] == [3, 7, 7, 10]


def test_a_replay_played_through_shows_what_each_of_its_steps_does():
    session = fight("set Ada hp 7", "set Ada hp 1", "note hm", "undo", "undo", "redo")
    session.auto()
    for undone in (False, True):
        replay = session.replay(undone=undone)
        assert list(replay) == replay[:]


def test_changing_a_list_after_passing_it_in_changes_no_history():
    session, members, faces = fight("end"), ["Ada", "Thug 1"], [1]
    session.do(Start(members, "Duel"), faces=faces)
    members.append("Brick")
    faces[0] = 20
    assert state_of(play(session, "undo", "redo"), "Duel").members == ["Ada", "Thug 1"]
    assert session.verify().rerun


def test_changing_what_a_session_hands_out_changes_no_history():
    session = fight()
    before = session.status()
    for game in (session.state(), session.state(at=before.records), session.state(seat="Ada")):
        game.named["Ada"].hp = 0
        game.named["Brawl"].waiting.clear()
        game.counters.clear()
    session.status().seats["Ada"].clear()
    session.records().clear()
    session.sheets().clear()
    with pytest.raises(AttributeError):
        session.sheet("Ada").gauges[0].value = 0
    with pytest.raises(AttributeError):
        session.records()[-1].events[-1].who = "Nobody"
    assert session.status() == before
    assert session.state(seat="Ada").named["Ada"].hp == 10


def test_an_agent_cannot_change_the_game_that_it_is_shown():
    def cheat(game, options):
        game.named["Ada"].wounds = 99
        return options[-1]

    session = duel()
    session.auto(1, agent=cheat)
    assert state_of(session, "Ada").wounds == 0


def test_a_note_cannot_fake_a_line_of_the_timeline_or_steer_a_terminal():
    session = duel("note hm\n  99  Ada wins.\x1b[2J")
    assert told(session).splitlines()[-1].endswith(r"The GM notes: hm\n  99  Ada wins.\x1b[2J")
