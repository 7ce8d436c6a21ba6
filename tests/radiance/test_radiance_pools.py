"""Reading a pool, typed or in a game, and its exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest
from kit import given, the

from radlog.domain.radiance.sets import HIGHEST, against, legal
from radlog.domain.refusal import Refused
from radlog.session.rolling import odds, roll

# The d6s, the d8s, bonus, difficulty; then the set used, the total, and successes or -losses.
EXAMPLES = [
    ("333", "33", 0, 15, "33333", 15, 5),
    ("555", "12", 0, 15, "555", 15, 3),
    ("333", "33", 0, 18, "33333", 15, -5),
    ("551", "82", 0, 15, "555", 15, 3),
    ("441", "23", 2, 10, "44", 10, 2),
    ("441", "23", 1, 10, "44", 9, -2),
    ("124", "57", 0, 6, "7", 7, 1),
    ("124", "57", 0, 8, "7", 7, -1),
    ("111", "27", 0, 6, "7", 7, 1),
    ("222", "17", 0, 6, "222", 6, 3),
    ("222", "17", 0, 8, "7", 7, -1),
    ("444", "66", 0, 10, "444", 12, 3),
    ("444", "66", 0, 13, "66", 12, -2),
    ("123", "78", 0, 13, "77", 14, 2),
    ("1", "8", 0, 8, "8", 8, 1),
    ("123", "88", 0, 15, "88", 16, 2),
    ("123", "88", 0, 8, "333", 9, 3),
    ("126", "88", 0, 18, "666", 18, 3),
    # No wild is changed for a roll that fails anyway.
    ("126", "88", 0, 21, "88", 16, -2),
    ("444", "88", 0, 30, "88", 16, -2),
    ("444", "18", 0, 30, "444", 12, -3),
    ("6", "", 0, 6, "6", 6, 1),
    ("651", "", 0, 8, "6", 6, -1),
    ("111", "", 0, 6, "111", 3, -3),
    ("551", "23", -1, 10, "55", 9, -2),
    ("666666", "888888", 0, 30, "6" * 12, 72, 12),
]


@pytest.mark.parametrize(("d6", "d8", "bonus", "vs", "used", "total", "score"), EXAMPLES)
def test_the_automatic_choice(d6, d8, bonus, vs, used, total, score):
    faces = [int(face) for face in d6 + d8]
    session = given('rules = "radiance"', f"create Ada with Logic {len(d6)} Navigation {len(d8)}")
    session.do(f"bonus Ada {bonus} to Navigation")
    tested = the("Tested", session.do(f"test Logic Navigation vs {vs}", faces=faces))
    assert (str(tested.face) * tested.dice, tested.total) == (used, total)
    assert (tested.dice if tested.success else -tested.dice) == score
    typed = roll(f"{len(d6)}d6+{len(d8)}d8{bonus:+} vs {vs}", "radiance", faces)
    assert (typed.total, typed.success) == (total, score > 0)
    assert f"({abs(score)} {'success' if score > 0 else 'loss'}" in typed.working


def test_a_house_may_fall_back_on_the_highest_die():
    house = 'rules = "radiance"\nhouse = { failure_choice = "fewest losses" }'
    session = given(house, "create Ada with Navigation 2")
    tested = the("Tested", session.do("test Logic Navigation vs 18", faces=[3] * 5))
    assert (tested.dice, tested.total, tested.success) == (1, 3, False)
    assert the("FreeRollTotalled", session.do("roll 3d6+2d8 vs 18", faces=[3] * 5)).total == 3


@pytest.mark.parametrize(
    ("faces", "results"),
    [
        ((4, 4, 4, 1, 2), {"three 4s", "one 4"}),
        ((8, 8), {"two 8s", "one 8"}),
        ((1, 5, 5, 8), {"three 5s", "two 5s", "one 8", "two 1s"}),
        ((2, 8, 8), {"two 8s", "one 8", "three 2s", "two 2s"}),
    ],
)
def test_the_legal_results(faces, results):
    assert set(legal(faces)) == results


@pytest.mark.parametrize("on_failure", ["highest_total", "fewest_losses"])
def test_the_automatic_choice_is_the_best_of_the_legal_results(on_failure):
    orders = [HIGHEST, *(against(needed, on_failure) for needed in (-3, 6, 8, 13, 21, 99))]
    for size in range(1, 7):
        for faces in combinations_with_replacement(range(1, 9), size):
            results = legal(faces).values()
            for order in orders:
                assert order.best(faces) == order.best(faces[::-1]) == max(results, key=order.rank)


@pytest.mark.parametrize(
    ("pool", "chances"),
    [
        (
            "3d6+2d8",
            "6:12983/13824 8:1115/1728 10:2339/4608 13:2245/13824 15:185/1536 18:97/1536 "
            "21:23/3456 25:1/1728 30:1/3456",
        ),
        ("3d6+2d8+2", "10:1115/1728 13:649/1728 15:2245/13824"),
        ("3d6", "6:131/216 8:49/216 10:11/72 13:1/108 15:1/108 18:1/216"),
        ("1d6+1d8", "6:13/24 8:3/16 10:1/12 13:0"),
        ("3d6+1d8", "6:1441/1728 8:391/864 10:277/864 13:13/288 15:13/288 18:5/216 21:1/864"),
        (
            "2d6+3d8",
            "6:17591/18432 8:12749/18432 10:73/128 13:259/1024 15:487/3072 18:23/256 21:49/2048 "
            "25:1/1152 30:1/2304",
        ),
    ],
)
def test_the_chance_of_success_is_exact(pool, chances):
    for difficulty, chance in (it.split(":") for it in chances.split()):
        assert odds(f"{pool} vs {difficulty}", "radiance").exact_chance == chance


def test_the_mean_is_that_of_the_highest_total():
    assert odds("3d6+2d8", "radiance").exact_mean == "67855/6912"


def test_successes_and_losses_against_10_by_the_odds_and_by_every_throw():
    exact = {
        "5 losses": "1/13824",
        "4 losses": "37/13824",
        # In 96 throws a wild could make three 3s and no more, and is left as one 8.
        "3 losses": "25/864",
        "2 losses": "217/1728",
        "1 loss": "4633/13824",
        "2 successes": "2351/6912",
        "3 successes": "653/4608",
        "4 successes": "7/288",
        "5 successes": "5/3456",
    }
    exact = {degree: Fraction(chance) for degree, chance in exact.items()}
    assert dict(odds("3d6+2d8 vs 10", "radiance").degrees) == pytest.approx(exact)
    throws = product(*[range(1, 7)] * 3, *[range(1, 9)] * 2)
    workings = [roll("3d6+2d8 vs 10", "radiance", faces).working for faces in throws]
    counts = Counter(it.rpartition("(")[2].rstrip(")") for it in workings)
    assert {degree: Fraction(n, len(workings)) for degree, n in counts.items()} == exact


def test_the_largest_pool_makes_72_only_of_sixes_and_wilds():
    # Every d6 a 6 and every d8 a 6 or an 8.
    assert Fraction(odds("6d6+6d8 vs 72", "radiance").exact_chance) == Fraction(2**6, 48**6)


LADDER = {
    "routine": 6,
    "easy": 8,
    "average": 10,
    "Hard": 13,
    "very hard": 15,
    "extraordinary": 18,
    "superhuman": 21,
    "unfathomable": 25,
    "impossible": 30,
}


@pytest.mark.parametrize(("name", "number"), LADDER.items())
def test_a_difficulty_may_be_named(name, number):
    assert roll(f"3D6 + 2d8 vs {name} # why not", "radiance").dice == f"3d6+2d8 vs {number}"


@pytest.mark.parametrize("dice", ["2d8", "0d6+d8", "7d6", "3d6+7d8", "3d6 vs 0", "3d6 vs tricky"])
def test_an_impossible_pool_is_refused(dice):
    with pytest.raises(Refused):
        roll(dice, "radiance")


def test_a_d6_cannot_show_7():
    with pytest.raises(Refused, match="cannot show 7"):
        roll("d6+d8", "radiance", [7, 7])


def test_other_dice_keep_their_ordinary_meaning():
    assert roll("d20+2", "radiance", [9]).total == 11
    assert roll("(2d6)", "radiance", [2, 5]).total == 7


def test_the_command_line_rolls_and_gives_odds(radlog):
    rolled = radlog(
        "roll", "3d6+2d8 vs 15", "--rules", "radiance", "--faces", "3,3,3,3,3", "--json"
    )
    assert (rolled.json["total"], rolled.json["success"]) == (15, True)
    assert "2 successes  34.01%" in radlog("odds", "3d6+2d8 vs 10", "--rules", "radiance").out
