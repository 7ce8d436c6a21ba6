from collections import Counter
from hashlib import blake2b, sha256

from core_kit import duel, faces, rolls
from kit import play, the

from radlog.domain.dice import Dice

PRACTISE = "Ada practise dice 3"


def test_a_face_is_the_keyed_hash_of_who_rolls_what_for_and_how_often():
    key = sha256(b"radlog key\n1\ntest").digest()
    block = blake2b(key + b"Ada\npractice\n0\n0").digest()
    draw = int.from_bytes(block[16:20], "big")  # The first die of the second roll.
    assert faces(duel("Ada practise").do("Ada practise")) == [(draw * 1000 // 2**32 + 1,)]


def test_every_face_is_about_as_likely():
    dice = Dice(1, b"key")
    counts = Counter(dice.face("stream", n, j, 6) for n in range(1000) for j in range(6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(880 < count < 1120 for count in counts.values())  # Four standard deviations.


def test_a_high_draw_is_high_on_a_die_of_any_size():
    dice = Dice(1, b"key")
    assert all((dice.face("s", n, 0, 20) > 10) == (dice.face("s", n, 0, 6) > 3) for n in range(99))


def test_the_same_roll_after_an_undo_shows_the_same_faces_whatever_came_between():
    session = duel("Rex always parry no", seed=None)
    first = faces(session.do(PRACTISE))
    play(session, "undo", "Bo practise", "Ada strike Rex", "roll 5d6", "secret roll d20", "note hm")
    assert faces(session.do(PRACTISE)) == first


def test_the_next_roll_and_another_characters_roll_are_new():
    session = duel()
    seen = [faces(session.do(text))[0] for text in (PRACTISE, PRACTISE, "Bo practise dice 3")]
    assert len(set(seen)) == 3


def test_an_extra_die_keeps_the_first_and_shifts_no_later_roll():
    plain, advantaged = duel(), duel()
    assert faces(plain.do("Ada practise"))[0] == faces(advantaged.do("Ada practise dice 9"))[0][:1]
    for _ in range(5):
        assert faces(plain.do(PRACTISE)) == faces(advantaged.do(PRACTISE))


def test_free_rolls_never_rewind():
    session = duel(PRACTISE)
    (first,) = rolls(session.do("roll 3d1000"))
    session.undo()
    (second,) = rolls(session.do("roll 3d1000"))
    assert (first.n, second.n) == (0, 1)
    assert first.faces != second.faces


def test_a_comment_does_not_choose_the_dice():
    assert faces(duel().do("roll 3d1000 # for luck")) == faces(duel().do("roll 3d1000"))


def test_secret_rolls_leave_the_open_dice_alone():
    assert faces(duel("secret roll 3d1000").do("roll 3d1000")) == faces(duel().do("roll 3d1000"))


def test_each_phrase_and_a_reveal_give_other_dice():
    before = ("note nothing", "phrase salt", "phrase pepper", "reveal")
    assert len({faces(duel(text).do(PRACTISE))[0] for text in before}) == 4


def test_an_undo_across_a_reveal_is_logged_as_giving_fresh_dice():
    assert the("ActionUndone", duel(PRACTISE, "reveal").undo()).fresh_dice
    assert not the("ActionUndone", duel("reveal", PRACTISE).undo()).fresh_dice


def test_the_revealed_key_is_the_one_committed_to_at_the_start():
    session = duel(seed=None)
    promised = session.records(seat="table")[0].events[1].commitment
    secret = the("KeyRevealed", session.reveal()).secret
    assert sha256(bytes.fromhex(secret)).hexdigest() == promised


def test_games_without_a_seed_have_dice_of_their_own():
    assert faces(duel(seed=None).do(PRACTISE)) != faces(duel(seed=None).do(PRACTISE))
