from collections import Counter
from fractions import Fraction
from itertools import product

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
