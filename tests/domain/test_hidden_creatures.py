"""What players learn of a creature before and after the GM unhides it."""

from core_kit import fight, refused
from kit import play


def test_players_learn_nothing_of_a_hidden_creature(tmp_path):
    session = fight()
    digest = session.status(seat="Ada").digest
    play(
        session,
        "add Lurker hd 3 hidden",
        "set Lurker hp 1",
        "add Lurker hd 1 hidden",
        "remove Lurker",
    )
    assert session.status(seat="Ada").digest == digest
    assert session.complete("attack Lu", seat="Ada") == []
    with refused(session, "There is no target 'Lurker 2'"):
        session.do("attack Lurker 2", seat="Ada")
    session.export(tmp_path / "seen.jsonl", seat="Ada")
    assert "Lurker" not in (tmp_path / "seen.jsonl").read_text()


def test_undoing_unhide_hides_the_creature_again():
    session = fight("add Lurker hd 1 hidden", "unhide Lurker", "undo")
    assert "Lurker" not in session.state(seat="table").named
    assert "hidden" in session.sheet("Lurker").conditions
