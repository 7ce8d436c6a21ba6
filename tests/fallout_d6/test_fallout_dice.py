from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from fallout_kit import do, each, fight, peace, refusal, rolled, verdict
from kit import kinds, state_of, the

from radlog.domain.fallout_d6 import RULES
from radlog.domain.fallout_d6.state.wasteland import FalloutHouse
from radlog.domain.refusal import Refused
from radlog.session.rolling import odds, roll


def thrown(text, mode, *faces):
    faces = iter(faces)
    outcome = RULES.dice(text, FalloutHouse(wild_die=mode)).throw(lambda _: next(faces))
    assert next(faces, None) is None
    return outcome.total


@pytest.mark.parametrize(
    ("text", "mode", "faces", "total"),
    [
        ("3D+1", "cancel", (4, 3, 5), 13),
        ("3D+1", "cancel", (6, 6, 2, 3, 5), 23),
        ("3D+1", "cancel", (6, 1, 3, 5), 16),
        ("3D+1", "cancel", (1, 3, 5), 4),
        ("3D+1", "complication", (1, 3, 5), 10),
        ("3D+1", "off", (1, 3, 5), 10),
        ("3D+1", "off", (6, 3, 5), 15),
        ("1D+2", "cancel", (1,), 2),
        ("4d + 2 - 2D", "cancel", (2, 3), 7),
    ],
)
def test_the_wild_die_explodes_on_six_and_cancels_on_one(text, mode, faces, total):
    assert thrown(text, mode, *faces) == total


def test_a_roll_succeeds_at_its_difficulty():
    assert roll("4D+1 vs 15", "fallout-d6", (2, 4, 4, 4)).success
    assert not roll("4D+1 vs 15", "fallout-d6", (2, 4, 4, 3)).success


def test_ordinary_notation_has_no_wild_die():
    assert roll("2d6", "fallout-d6", (1, 6)).total == 7
    assert roll("d20+1 vs 12", "fallout-d6", (11,)).success


@pytest.mark.parametrize("text", ["0D+2", "2D-2D", "51D", "D", "4D+", "4D vs 5000"])
def test_a_roll_that_cannot_be_worked_out_is_refused(text):
    with pytest.raises(Refused):
        odds(text, "fallout-d6")


CHANCES = {
    "4D vs 15": ("575/1296", "929/1944", "1753/3888"),
    "3D+1 vs 10": ("20/27", "161/216", "73/108"),
    "2D vs 15": ("0", "71/1296", "71/1296"),
    "4D vs 20": ("35/648", "5761/46656", "5761/46656"),
    "1D vs 10": ("0", "1/12", "1/12"),
}


@pytest.mark.parametrize("text", CHANCES)
def test_the_odds_are_exact_under_each_wild_die_rule(text):
    for mode, chance in zip(("off", "complication", "cancel"), CHANCES[text], strict=True):
        assert RULES.dice(text, FalloutHouse(wild_die=mode)).odds().exact_chance == chance


@pytest.mark.parametrize(
    ("dice", "chance"), [(4, "10327/46656"), (5, "137291/279936"), (6, "199417/279936")]
)
def test_the_odds_of_a_head_shot_by_rounds_aimed(dice, chance):
    assert odds(f"{dice}D vs 18", "fallout-d6").exact_chance == chance


def test_a_far_target_and_the_mean_are_exact_too():
    assert odds("1D vs 121", "fallout-d6").exact_chance == str(Fraction(1, 6**20))
    # An exploding die has the mean 21/5. One time in six, the 1 and the other die are lost.
    mean = Fraction(21, 5) + Fraction(7, 2) - Fraction(9, 2) / 6
    assert odds("2D", "fallout-d6").exact_mean == str(mean)


def test_every_throw_of_three_dice_adds_up_to_the_odds():
    ways = Counter()
    for wild, a, b in product(range(1, 7), repeat=3):
        faces = (6, 2, a, b) if wild == 6 else (wild, a, b)  # Any reroll reaches 10.
        ways[thrown("3D+1", "cancel", *faces) >= 10] += 1
    assert Fraction(ways[True], 216) == Fraction(73, 108)


def test_a_skill_starts_at_its_attribute():
    game = peace()
    assert the("Checked", do(game, "Ada check sneak vs 15", 3, 4, 4, 4)).success
    assert not the("Checked", do(game, "Ada check sneak moderate", 2, 4, 4, 4)).success


def test_the_ladder_names_difficulties():
    game = peace()
    names = "very easy", "easy", "moderate", "difficult", "very difficult", "heroic", "legendary"
    against = [verdict(game, f"Ada check sneak {name}").against for name in names]
    assert against == [5, 10, 15, 20, 25, 30, 31]
    assert kinds(do(game, "Ada check sneak automatic")) == ["SucceededUnrolled"]


def test_a_modifier_in_dice_changes_the_dice_and_one_in_pips_the_total():
    assert the("Checked", do(peace(), "Ada check sneak vs 9 dice -2 pips 3", 2, 4)).total == 9


def test_under_the_complication_rule_a_one_adds_normally():
    result = do(peace("house wild die complication"), "Ada check sneak vs 15", 1, 5, 5, 4)
    assert the("Checked", result).total == 15
    assert each("ComplicationArose", result)


def test_each_action_beyond_the_first_costs_a_die():
    game = fight("Ada declare 3", before=["set Ada guns 4D+2"])
    assert the("AttackRolled", do(game, "Ada attack Thug", 2, 3)).total == 7
    game = fight("Ada declare 5", before=["set Ada guns 4D+2"])
    assert "0D" in refusal(game, "Ada attack Thug")


def test_several_actions_spare_damage_and_resistance():
    game = fight("Ada declare 2")
    result = do(game, "Ada attack Thug", 4, 4, 4, 2, 2, 2, 4, 4)
    assert the("DamageResisted", result).damage == 8
    assert the("DamageResisted", do(game, "damage Ada 1", 4, 4)).roll == 8


def test_luck_doubles_the_characters_own_dice_and_pips():
    game = peace("set Ada first aid 4D+2", "give Ada First Aid Kit", "set Bo bp 20")
    assert rolled(game, "Ada first aid Bo luck", "first aid") == 9
    assert the("Checked", do(game, "Ada check first aid vs 5 luck", *[2] * 9)).total == 22
    assert "no Luck point" in refusal(game, "Ada check sneak luck")


def test_luck_can_be_asked_for_on_a_resistance_roll():
    game = peace("Ada always luck yes")
    assert the("DamageResisted", do(game, "damage Ada 3", 2, 2, 2, 2)).roll == 8


def test_a_character_point_buys_a_die_that_explodes_and_whose_one_is_harmless():
    game = peace(points=5)
    result = do(game, "Ada check sneak vs 30 points 2", 2, 2, 2, 2, 6, 3, 1)
    assert the("Checked", result).total == 18
    assert state_of(game, "Ada").character_points == 3


def test_after_a_near_miss_the_player_is_offered_a_character_point():
    game = peace(points=5)
    do(game, "Ada check sneak vs 15", 3, 3, 3, 3)
    assert "12 against 15" in game.status().decision.question
    assert the("Checked", do(game, "yes", 3)).success
    assert each("Checked", do(game, "Ada check sneak vs 15", 2, 3, 3, 3))


def test_a_player_may_ask_to_be_offered_points_on_any_roll():
    game = peace("Ada always character point ask", "Ada always boost ask", points=5)
    do(game, "Ada check sneak vs 30", 2, 2, 2, 2)
    assert not the("Checked", do(game, "no")).success
    do(game, "damage Ada 9", 2, 2)
    do(game, "yes", 4)
    assert the("DamageResisted", do(game, "no")).through == 1


def test_the_gm_limits_character_points_and_they_never_mix_with_luck():
    game = peace(points=9)
    assert "at most 2" in refusal(game, "Ada check sneak points 3")
    assert "not mixed" in refusal(game, "Ada check sneak points 1 luck")
    game.do("house character points per roll 0")
    assert len(each("CharacterPointSpent", game.do("Ada check sneak points 9"))) == 9


def test_the_audit_of_a_roll_counts_the_character_points_bought_for_it():
    game = peace(("Ada check sneak vs 12 points 1", 2, 2, 2, 2, 4), points=1)
    judged = game.audit(1).verdict
    assert (judged.total, judged.modifiers) == (12, (("Character Point", 4),))
