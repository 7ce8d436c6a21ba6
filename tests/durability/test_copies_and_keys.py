"""No copy of a game rolls on a key that another may have revealed."""

import shutil

import pytest
from core_kit import duel, faces, rolls, told
from file_kit import sql
from kit import play

from radlog.session import Session

PRACTISE = "Ada practise dice 5"


def backed_up(session, game, copy):
    session.backup(copy)


def imported(session, game, copy):
    session.export(copy.with_suffix(".jsonl"), with_keys=True)
    Session.import_(copy.with_suffix(".jsonl"), copy).close()


def copied(session, game, copy):
    shutil.copy2(game, copy)


def recovered(session, game, copy):
    Session.recover(game, copy)


each_way = pytest.mark.parametrize("make", [backed_up, imported, copied, recovered])


@pytest.fixture
def two(tmp_path):
    def two(make, seed=None):
        game, copy = tmp_path / "game.radlog", tmp_path / "copy.radlog"
        with duel(PRACTISE, "secret roll d6", path=game, seed=seed) as session:
            make(session, game, copy)
        return game, copy

    return two


def keys_used(path):
    with Session.open(path) as session:
        return {rolls(session.do(text))[0].key for text in (PRACTISE, "secret roll d6")}


def end_the_sitting(path):
    with Session.open(path) as session:
        play(session, "end sitting", "reveal secret")
        return session.verify()


@each_way
def test_a_copy_moves_to_keys_of_its_own_and_the_original_does_not(two, make):
    game, copy = two(make)
    assert (keys_used(copy), keys_used(copy), keys_used(game)) == ({3, 4}, {3, 4}, {1, 2})
    with Session.open(copy) as session:
        assert "moves to keys of its own" in told(session, seat="Sam")


@each_way
def test_a_copy_proves_the_past_it_shares_and_the_original_then_moves_on(two, make):
    game, copy = two(make)
    verification = end_the_sitting(copy)
    assert (verification.rerun, verification.proven, verification.unrevealed) == (True, 2, 0)
    assert keys_used(game) == {3, 4}


def test_a_backup_that_is_put_in_the_originals_place_on_another_computer(two, monkeypatch):
    game, copy = two(backed_up)
    end_the_sitting(game)
    monkeypatch.setenv("XDG_STATE_HOME", str(game.parent / "elsewhere"))
    shutil.copyfile(copy, game)
    assert keys_used(game) == {3, 4}


def test_a_plain_copy_that_is_written_back_into_the_very_same_file(two):
    game, copy = two(copied)
    end_the_sitting(game)
    shutil.copyfile(copy, game)
    assert keys_used(game) == {3, 4}


def test_a_renamed_game_keeps_its_keys(two):
    game, _ = two(backed_up)
    assert keys_used(game.rename(game.with_name("friday.radlog"))) == {1, 2}


def test_an_identical_file_swapped_in_under_an_open_game_changes_no_dice(two):
    game, copy = two(copied)
    with Session.open(game) as session:
        copy.replace(game)
        assert rolls(session.do(PRACTISE))[0].key == 1


def test_a_ruling_in_a_copy_reveals_the_key_of_a_roll_from_before(two):
    with Session.open(two(backed_up)[1]) as session:
        play(session, "contest 1", "ruling 1 it stands")
        assert session.audit(1).proof == "proven"


@each_way
def test_the_copy_of_a_seeded_game_rolls_as_the_original_would(two, make):
    game, copy = two(make, seed="same")
    with Session.open(game) as one, Session.open(copy) as other:
        assert faces(one.do(PRACTISE)) == faces(other.do(PRACTISE))


def test_a_file_whose_keys_have_no_home_as_in_release_0_1_moves_on_and_can_prove_its_past(two):
    game, _ = two(copied)
    sql(
        game,
        "UPDATE stored_events SET state = CAST(json_remove(CAST(state AS TEXT), '$.home') AS BLOB) "
        "WHERE originator_id = 'keys'",
    )
    assert keys_used(game) == {3, 4}
    assert end_the_sitting(game).unrevealed == 0


def test_a_computer_that_can_keep_no_list_of_revealed_keys_plays_on(two, monkeypatch):
    game, copy = two(copied)
    monkeypatch.setenv("XDG_STATE_HOME", str(copy))
    assert end_the_sitting(game).ok
