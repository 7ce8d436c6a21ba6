from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest

from radlog.domain.notation import Odds, read_dice
from radlog.domain.notation.odds import odds_of
from radlog.domain.refusal import PastLimit


def odds(text, **options):
    return read_dice(text, **options).odds()


@pytest.mark.parametrize(
    ("text", "sides", "rule"),
    [
        ("3d6+2", [6, 6, 6], lambda *f: sum(f) + 2),
        ("4d6dl1", [6] * 4, lambda *f: sum(f) - min(f)),
        ("3d4dh1", [4] * 3, lambda *f: sum(f) - max(f)),
        ("2d20kh", [20, 20], max),
        ("2d20kl", [20, 20], min),
        ("d6 x d4 - d3", [6, 4, 3], lambda a, b, c: a * b - c),
        ("-d8/d3", [8, 3], lambda a, b: -a // b),
        ("2d4ro<3", [4] * 4, lambda a, b, c, d: (b if a < 3 else a) + (d if c < 3 else c)),
        ("3d4r2", [3] * 3, lambda *f: sum((1, 3, 4)[face - 1] for face in f)),
        ("2d6r>4", [4, 4], lambda a, b: a + b),
        ("4dF+4", [3] * 4, lambda *f: 4 + f.count(3) - f.count(1)),
        ("3dFkh2+4", [3] * 3, lambda *f: sum(f) - min(f)),
        ("4d10>=7+3", [10] * 4, lambda *f: 3 + sum(n in (7, 8, 9, 10) for n in f)),
        ("3d6>3f1+4", [6] * 3, lambda *f: 4 + sum(n > 3 for n in f) - f.count(1)),
        ("3d6<3f>=5+4", [6] * 3, lambda *f: 4 + sum((n < 3) - (n > 4) for n in f)),
        ("4d4=3kh2+4", [4] * 4, lambda *f: 4 + sorted(f)[2:].count(3)),
        ("3d4>2kl1+4", [4] * 3, lambda *f: 4 + (min(f) > 2)),
        ("{d8, 2d4}kh1", [8, 4, 4], lambda a, b, c: max(a, b + c)),
        ("{d8, d6+1, d4}kl2", [8, 6, 4], lambda a, b, c: a + b + 1 + c - max(a, b + 1, c)),
        ("{d8, d6, 3}>=4f1+4", [8, 6], lambda *f: 4 + sum((n > 3) - (n == 1) for n in f)),
        ("{d8, d6, d4}>=4dh1+4", [8, 6, 4], lambda *f: 4 + sum(n > 3 for n in sorted(f)[:2])),
        ("d6[fire]+2[bless]", [6], lambda a: a + 2),
    ],
)
def test_odds_match_a_count_of_every_throw(text, sides, rule):
    totals = [rule(*faces) for faces in product(*(range(1, n + 1) for n in sides))]
    found = odds(f"{text} vs 5")
    assert found.distribution == tuple(
        (total, count / len(totals)) for total, count in sorted(Counter(totals).items())
    )
    assert found.exact_mean == str(Fraction(sum(totals), len(totals)))
    assert found.exact_chance == str(Fraction(sum(t >= 5 for t in totals), len(totals)))


def test_a_roll_without_a_target_has_no_chance():
    assert odds("d2") == Odds(1.5, None, "3/2", None, ((1, 0.5), (2, 0.5)))


def test_rolling_under_excludes_the_target():
    assert odds("d20 vs 12", roll_under=True).exact_chance == "11/20"


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("4d6dl1 vs 15", "25/108"),
        ("d8! vs 12", "5/64"),  # an 8, then 4 or more
        ("2d6!kh1 vs 7", "11/36"),  # either die shows a 6
        ("10 - d6! vs 4", "5/6"),  # the die does not explode
        ("d4r1! vs 7", "2/9"),  # a 4 of three faces, then a 3 or a 4
        ("{d8!,d6!}kh1 vs 4", "13/16"),  # unless both show 3 or less
        ("6d10>=8!>=9 vs 1", "882351/1000000"),  # unless all six show 7 or less
        ("2d6>=8!! vs 2", "25/1296"),  # each shows a 6, and then 2 or more
    ],
)
def test_a_chance_is_exact_when_long_explosions_cannot_change_it(text, chance):
    assert odds(text).exact_chance == chance


def test_the_mean_of_exploding_dice_is_exact_through_sums_and_products():
    assert odds("d8!").exact_mean == "36/7"
    assert odds("2d6! x 10 - 4").exact_mean == "80"


def test_odds_that_are_cut_short_are_close_and_do_not_claim_to_be_exact():
    # d2! is 2k+1 with chance 2^-(k+1). Two tie with chance 1/3, and the lower has mean k of 1/3.
    contest = odds("d2! - d2! vs 0")
    assert contest.chance == pytest.approx(2 / 3, rel=0, abs=1e-9)
    assert contest.exact_chance is None
    lower = odds("2d2!kl1 x 1000")
    assert lower.mean == pytest.approx(5000 / 3, rel=0, abs=1e-9)
    assert lower.exact_mean is None
    assert odds("d6! vs 600").exact_chance is None


def chain(sides, again, worth, longest=14):
    """Each total of one exploding die with its chance, from every run of faces up to a length."""
    going, ended = {0: Fraction(1)}, Counter()
    for _ in range(longest):
        before, going = going, Counter()
        for (total, chance), face in product(before.items(), range(1, sides + 1)):
            (going if face in again else ended)[total + worth(face)] += chance / sides
    return ended.items()


@pytest.mark.parametrize(
    ("text", "dice", "rule"),
    [
        ("3d10>=8!>=9", [chain(10, (9, 10), lambda n: n >= 8)] * 3, sum),
        ("2d10>=8f1!", [chain(10, (10,), lambda n: (n >= 8) - (n == 1))] * 2, sum),
        ("2d8>=7f1!1", [chain(8, (1,), lambda n: (n >= 7) - (n == 1))] * 2, sum),
        ("2d10!>=9", [chain(10, (9, 10), int)] * 2, sum),
        ("2d6!!", [chain(6, (6,), int)] * 2, sum),
        ("2d6>=8!!", [chain(6, (6,), int)] * 2, lambda f: sum(n >= 8 for n in f)),
        ("2d6=8f<3!!kh1", [chain(6, (6,), int)] * 2, lambda f: (max(f) == 8) - (max(f) < 3)),
        ("{d8!,d6!}kh1", [chain(8, (8,), int), chain(6, (6,), int)], max),
    ],
)
def test_the_odds_of_explosions_match_a_count_of_all_but_the_longest_runs(text, dice, rule):
    counted = Counter()
    for throw in product(*([(value, float(chance)) for value, chance in die] for die in dice)):
        counted[rule([value for value, _ in throw])] += prod(chance for _, chance in throw)
    found = dict(odds(text).distribution)
    for total in {*found, *counted}:
        assert found.get(total, 0) == pytest.approx(counted[total], rel=0, abs=1e-9)


def test_each_extra_die_of_an_explosion_can_add_a_success():
    # A die is worth m = 3/10 + 2/10 m, which is 3/8.
    assert odds("6d10>=8!>=9").exact_mean == "9/4"


def test_a_repeated_roll_counts_how_often_it_meets_its_target():
    assert odds("repeat 2 d4 vs 4").distribution == ((0, 9 / 16), (1, 6 / 16), (2, 1 / 16))
    assert odds("repeat 2 d4 vs 4", roll_under=True).exact_mean == "3/2"
    assert odds("repeat 6 3d6").exact_mean == "63"


def test_large_pools_have_odds():
    assert odds("100d6 vs 600").exact_chance == f"1/{6**100}"
    assert odds("1000d2").exact_mean == "1500"
    fewer_than_three_twenties = 19**20 + 20 * 19**19 + 190 * 19**18
    assert odds("20d20kh3 vs 60").exact_chance == str(
        1 - Fraction(fewer_than_three_twenties, 20**20)
    )


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1000d100", "6,000,000 steps"),
        ("200d20kh100", "6,000,000 steps"),
        ("d10000 x d10000", "100,000 different totals"),
        ("3d1000kh2", "400 values"),
        ("d10000!>=2", "1,000 explosions"),
        ("d1000!>=500", "6,000,000 steps"),
        ("{d1000, d1000, d1000, d1000}kh3", "6,000,000 steps"),
        ("2d6>=999999999!!", "6,000,000 steps"),
    ],
)
def test_odds_that_would_take_long_are_refused_naming_the_limit(text, limit):
    with pytest.raises(PastLimit, match=limit):
        odds(text)


def test_another_system_can_sum_up_a_die_of_its_own():
    die = icepool.Die({0: 3, 2: 1})
    spread = ((0, 0.75), (2, 0.25))
    assert odds_of(die, lambda total: total > 0) == Odds(0.5, 0.25, "1/2", "1/4", spread)
    cut = odds_of(die, lambda total: total > 0, exact_mean=False, exact_chance=False)
    assert cut == Odds(0.5, 0.25, None, None, spread)
