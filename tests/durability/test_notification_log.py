"""A host follows a game with the eventsourcing library's own tools."""

import json
import runpy
from pathlib import Path

import pytest
from core_kit import duel
from eventsourcing.system import NotificationLogReader
from kit import play

from radlog.session import Refused, Session

EXAMPLE = Path(__file__).parents[2] / "examples" / "dice_tally.py"


def test_a_projection_resumes_after_a_restart_and_counts_each_die_once(place, tmp_path):
    def restart():
        return runpy.run_path(EXAMPLE)["main"](game, str(tmp_path / "tally.db"))

    with duel(*["roll 2d6"] * 12, path=(game := place())) as session:
        assert restart() == restart() == {"gm": 24}
        play(session, "secret roll 9d6").do("roll 3d6", seat="Sam")
    assert restart() == {"gm": 24, "Sam": 3}


def test_a_projection_that_dies_in_a_record_takes_it_again(tmp_path):
    def dying(notification):
        yield from dice_in(notification)
        if notification.id == 5:
            raise ConnectionError

    with Session.new(game := tmp_path / "g.radlog", rules="rads") as session:
        play(session, *["roll 2d6"] * 6)
    main, database = runpy.run_path(EXAMPLE)["main"], str(tmp_path / "tally.db")
    dice_in, main.__globals__["dice_in"] = main.__globals__["dice_in"], dying
    with pytest.raises(ConnectionError):
        main(game, database)
    assert runpy.run_path(EXAMPLE)["main"](game, database) == {"gm": 12}


@pytest.mark.parametrize("seat", ["Sam", "table"])
def test_a_player_gets_every_record_and_no_secret(seat):
    session = duel("secret note ambush", "secret roll d6", "note rain", seed="sesame")
    theirs, gms = (session.notification_log(seat=it).select(1, 99) for it in (seat, "gm"))
    assert [it.id for it in theirs] == [it.id for it in gms] == [1, 2, 3, 4, 5, 6]
    assert [json.loads(it.state)["events"] for it in theirs[3:5]] == [[], []]
    assert ("ambush" in str(theirs), "ambush" in str(gms)) == (False, True)
    assert "sesame" not in str(gms)


def test_it_is_selected_and_paged_as_the_library_does():
    session = duel("Ada practise", "undo", "redo")
    log = session.notification_log()

    def numbers(*words, **named):
        return [it.id for it in log.select(*words, **named)]

    assert (numbers(None, 2), numbers(2, 9, 4), numbers(7, 9)) == ([1, 2], [2, 3, 4], [])
    assert numbers(4, 9, inclusive_of_start=False) == [5, 6]
    assert numbers(1, 1, topics=["undo", "redo"]) == [5]
    assert [(it.id, it.next_id) for it in (log["1,4"], log["5,8"], log["7,9"])] == [
        ("1,4", "5,8"),
        ("5,6", None),
        (None, None),
    ]
    hashes = [json.loads(it.state)["hash"] for it in NotificationLogReader(log, 2).read(start=1)]
    assert hashes == [it.hash for it in session.records()]


def test_an_unknown_seat_is_refused_at_once():
    with pytest.raises(Refused, match="Mallory"):
        duel().notification_log(seat="Mallory")
