from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from radlog.domain.notation import read_dice, split_roll
from radlog.domain.refusal import NotUnderstood, PastLimit, Refused


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("  1D20+4VS15 ", "1d20 + 4 vs 15"),
        ("1d20\u22121", "1d20 - 1"),
        ("1d20\u00a0\u2013\u20091", "1d20 - 1"),
        ("2d6\u00d710", "2d6 x 10"),
        ("\uff12\uff24\uff16\uff0b\uff11", "2d6 + 1"),
        ("4d6 KH3 ! R1", "4d6r1!kh3"),
        ("4DF", "4dF"),
        ("6d10!>8>=7", "6d10>=7!>8"),
        ("6d10\u22657", "6d10>=7"),
        ("{d8!,d6!}k", "{d8!, d6!}kh1"),
        ("d20+2[ Bane  vs #1 ] vs 9 # a [note", "d20 + 2[Bane vs #1] vs 9"),
        ("Repeat 6: 4d6k3", "repeat 6 4d6kh3"),
        ("d6-9 vs \u22122", "d6 - 9 vs -2"),
    ],
)
def test_a_roll_is_read_as_people_type_it(typed, tidy):
    assert read_dice(typed).text == tidy


def test_rolls_that_differ_only_in_their_numbers_are_each_read_and_checked():
    assert [read_dice(it).text for it in ("4d6k3+1", "2d8k1+7")] == ["4d6kh3 + 1", "2d8kh1 + 7"]
    with pytest.raises(NotUnderstood, match="2d8 cannot keep 3"):
        read_dice("2d8k3+7")


def test_a_comment_keeps_its_typography_and_is_not_read_as_dice():
    roll = read_dice("d20 # Mara vs Ghoul #2 \u2014 1d6 ")
    assert (roll.text, roll.comment) == ("d20", "Mara vs Ghoul #2 \u2014 1d6")


def test_splitting_keeps_positions_for_systems_with_their_own_dice():
    assert split_roll("\u00a04D\u22121 vs 15 # Sneak") == (" 4d-1", 15, "Sneak")
    assert split_roll("4D") == ("4d", None, "")


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("", 1),
        ("# only words", 1),
        ("1 2d6", 3),
        ("2d6 3", 5),
        ("2 d6", 3),
        ("2d", 2),
        ("d0", 1),
        ("1+0d6", 3),
        ("4d6kh5", 4),
        ("4d6kh0", 4),
        ("4d6dl4", 4),
        ("4d6d1", 4),
        ("4d6kh3kl1", 7),
        ("d6!!!", 5),
        ("d6!>6", 3),
        ("5d6!!>=8", 4),
        ("2d6 >= 7", 5),
        ("d20+5>=15", 6),
        ("3d6f1", 4),
        ("3d6>3f4", 6),
        ("4d6>3!kh2", 6),
        ("4dF!", 4),
        ("{d6}kh1", 1),
        ("{d6,d8}kh3", 8),
        ("{d6,d8}!", 8),
        ("d20+5[bless", 6),
        ("(d4)d6", 5),
        ("d20 + @STR", 7),
        ("repeat 0 d6", 8),
        ("d6r7", 3),
        ("d6\u00b2", 3),
        ("\u00a0\uff44\uff16\u2212?", 5),
        ("1.5d6", 2),
        ("2(d6)", 2),
        ("(d6", 4),
        ("d6)", 3),
        ("d6+", 4),
        ("d6+ vs 3", 5),
        ("d6/0", 3),
        ("6/(d2-1)", 2),
        ("d20 vs", 7),
        ("d20 vs 1d6", 9),
        ("d20 vs 3 vs 4", 10),
        ("d20 # \x1b[2J", 7),
        ("d20 # \udcff", 7),
    ],
)
def test_anything_else_is_refused_with_its_position(text, position):
    with pytest.raises(NotUnderstood, match=f"at position {position}:"):
        read_dice(text)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("d1!", "1,000 dice"),
        ("d6r<7", "1,000 dice"),
        ("d2r1!", "1,000 dice"),
        ("10000000d6", "1,000 dice"),
        ("600d6+401d6", "1,000 dice"),
        ("d6!>=1", "1,000 dice"),
        ("repeat 11 100d6", "1,000 dice"),
        ("{600d6, 401d6}kh1", "1,000 dice"),
        ("repeat 101 d6", "100 times"),
        ("{1," * 21 + "d6" + "}" * 21, "20 levels"),
        (f"{{{2**62}, {2**62}}}", "64 bits"),
        ("d10001", "10,000 sides"),
        ("(" * 21 + "d6" + ")" * 21, "20 levels"),
        ("d6 #" + "." * 497, "500 characters"),
        (str(2**63), "64 bits"),
        (f"d6 vs {2**63}", "64 bits"),
        (f"d2 x {2**62}", "64 bits"),
    ],
    ids=lambda value: value[:24],
)
def test_a_roll_past_a_limit_is_refused_naming_it(text, limit):
    with pytest.raises(PastLimit, match=limit):
        read_dice(text)


def test_a_roll_at_a_limit_is_accepted():
    totals = {
        "1000d10000": 1000,
        "-(" * 20 + "d6" + ")" * 20: 1,
        "1+" * 249 + "d6": 250,
        str(2**63 - 1): 2**63 - 1,
    }
    for text, total in totals.items():
        assert read_dice(text).throw(lambda sides: 1).total == total


PIECES = "d6 2d4 d1 d% 0 1 3 99999999999 ! r1 ro<3 r>=2 kh kl2 dl1 + - x / ( ) vs # d".split()  # noqa: SIM905
PIECES += ["dF", ">=3", "f1", "!!", "!>2", "{", ",", "}", "[a]", "@a", "repeat 2 "]
DICE = st.from_regex(
    r"[1-3]?d[1-6](ro?[<>]?[1-4])?([<>=][1-5](f1)?)?(!!?5?)?([kd][hl][12])?|[0-9]", fullmatch=True
)
ROLLS = st.recursive(
    DICE,
    lambda part: st.tuples(part, st.sampled_from("+-x/"), part).map(lambda p: f"({''.join(p)})"),
    max_leaves=3,
)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from([*PIECES, " "]), max_size=7).map("".join) | ROLLS)
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        roll = read_dice(text)
    except Refused:
        return
    assert read_dice(roll.text).text == roll.text
    with suppress(PastLimit):
        roll.throw(lambda sides: (sides + 1) // 2)
    with suppress(PastLimit):
        assert sum(chance for _, chance in roll.odds().distribution) == pytest.approx(1)
