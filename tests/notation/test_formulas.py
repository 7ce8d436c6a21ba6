import pytest

from radlog.domain.notation import read_comparison, read_formula
from radlog.domain.refusal import NotUnderstood


def throw(text, *faces, **values):
    left = list(faces)
    return read_formula(text).filled(values).throw(lambda sides: left.pop(0))


def test_a_field_is_shown_with_its_name():
    assert throw("d20 + @to_hit", 9, to_hit=5) == (14, "d20 [9] + 5 (to hit)")
    assert throw("-@Stärke\u00d72", Stärke=-1) == (2, "--1 (Stärke) x 2")


def test_a_field_may_hold_dice_which_stay_together():
    damage = read_formula("d8 + 3").filled({})
    assert throw("@damage x 2", 4, damage=damage) == (14, "(d8 [4] + 3) (damage) x 2")


def test_a_field_may_say_how_many_dice_and_which_succeed():
    assert throw("@pool d10>=@hard", 7, 6, pool=2, hard=7) == (1, "2d10>=7 [7*, 6]")
    assert throw("(@pool - 1)d6kh2", 4, pool=2) == (4, "1d6kh1 [4]")
    assert throw("(@pool - 3)d6kh1", pool=2) == (0, "0 (no dice)")


def test_a_field_is_checked_as_a_typed_number_is():
    with pytest.raises(NotUnderstood, match="divides by zero"):
        throw("d6 / @armour", armour=0)


@pytest.mark.parametrize(
    ("text", "left", "sign", "right"),
    [
        ("d20 + @save_vs_fear VS 10 + @target.DEX", ("save_vs_fear",), ">=", ("target.DEX",)),
        ("d20vs@AC", (), ">=", ("AC",)),
        ("@hp<=0", ("hp",), "<=", ()),
        ("d% \u2264 @skill", (), "<=", ("skill",)),
        ("6d10>=@hard > 2", ("hard",), ">", ()),
        ("6d10>=7", (), "", None),
    ],
)
def test_a_sign_that_touches_no_dice_compares_two_totals(text, left, sign, right):
    read = read_comparison(text)
    assert (read.left.fields, read.sign, read.right and read.right.fields) == (left, sign, right)


@pytest.mark.parametrize(("text", "position"), [("d20 vs", 7), ("d20 vs 3 +* 4", 11), ("@", 1)])
def test_a_mistake_on_either_side_is_refused_with_its_position(text, position):
    with pytest.raises(NotUnderstood, match=f"at position {position}:"):
        read_comparison(text)
