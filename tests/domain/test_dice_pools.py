import pytest
from msgspec import structs

from radlog.domain.dice import Dice, DiceSource
from radlog.domain.events import Verdict
from radlog.domain.game import Game
from radlog.domain.table import Table, exploding


def test_the_first_dies_rerolls_come_before_the_other_dice():
    faces = iter([6, 6, 2, 6, 3, 5])
    assert exploding(lambda _: next(faces), (6, 6, 6)) == (6, 6, 2, 6, 3)


@pytest.mark.parametrize("secret", [False, True])
@pytest.mark.parametrize(("dice", "sides"), [(1, 6), (4, 6), (9, 6), (3, 2)])
def test_a_pool_is_the_same_roll_as_one_thrown_die_by_die(dice, sides, secret):
    quick, slow = (Table(Game(), *Dice.seeded("pool")) for _ in range(2))
    for _ in range(200):
        thrown = slow.throw("Ada", "test", lambda draw: exploding(draw, (sides,) * dice), secret)
        assert quick.pool("Ada", "test", dice, sides, secret) == thrown
    assert [it.rerolls for it in quick.events] == [len(it.faces) - dice for it in slow.events]
    alike = [structs.replace(it, rerolls=0) for it in quick.events]
    assert (alike, quick.sealed, quick.game) == (slow.events, slow.sealed, slow.game)


def test_a_pool_takes_its_faces_from_dice_that_stand_in():
    class Threes(DiceSource):
        def face(self, stream, n, j, sides):
            return 3

    table = Table(Game(), Threes(), Threes())
    assert table.pool("Ada", "test", 5, 6) == (3, 3, 3, 3, 3)


def test_a_whole_roll_shows_the_faces_of_its_dice_one_by_one():
    dice, _ = Dice.seeded("mixed")
    for n in range(9):
        sides = (6,) * n + (8, 20, 4)
        one_by_one = tuple(dice.face("Ada", n, j, size) for j, size in enumerate(sides))
        assert dice.faces("Ada", n, sides) == one_by_one


def test_an_event_that_is_sealed_is_logged_for_the_gm_alone():
    table = Table(Game(), *Dice.seeded("pool"))
    table.pool("Ada", "attack", 2, 6)
    table.seal(verdict := Verdict("Ada", 7, 10, False, ()))
    assert [table.events[it] for it in table.sealed] == [verdict]


def test_a_stream_follows_its_roller_to_a_new_name():
    stayed, renamed = (Table(Game(), *Dice.seeded("pool")) for _ in range(2))
    assert stayed.die("Ada", "attack", 1000) == renamed.die("Ada", "attack", 1000)
    renamed.game.rollers["Ida"] = "Ada"
    assert stayed.die("Ada", "attack", 1000) == renamed.die("Ida", "attack", 1000)
    assert stayed.game.counters == renamed.game.counters
