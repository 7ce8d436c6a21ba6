from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from fallout_kit import do, each, fight, next_round, peace, refusal, rolled, verdict
from kit import state_of, the

from radlog.domain.common.live_table import GivenFaces, LiveTable
from radlog.domain.dice import Dice
from radlog.domain.fallout_d6.harm.crippling import random_part
from radlog.domain.fallout_d6.state.levels import share_band

HIT = (5, 5, 5, 5)


def crippled(result):
    return [it.location for it in each("LocationCrippled", result)]


def penalty(game, check):
    """In dice and pips."""
    judged = verdict(game, f"{check} vs 10")
    pips = sum(n for cause, n in judged.modifiers if cause != "Wild Die")
    return sum(n for _, n in judged.dice), pips


@pytest.mark.parametrize(
    ("bp", "tops"),
    [(6, (1, 2, 3)), (22, (4, 9, 13)), (23, (4, 9, 14)), (26, (5, 10, 15)), (29, (6, 11, 17)),
     (100, (20, 40, 60))],
)  # fmt: skip
def test_the_bands_round_their_percentage_down(bp, tops):
    for amount in range(bp + 1):
        assert share_band(amount, bp) == 1 + sum(amount > top for top in (*tops, bp - 1))


def test_a_hit_for_no_damage_stuns_and_a_miss_does_not():
    game = fight(("Ada attack Thug", *HIT, 2, 2, 2, 4, 4))
    assert (state_of(game, "Thug").bp, state_of(game, "Thug").wound) == (26, "Stunned")
    assert state_of(fight(("Ada attack Thug", 2, 2, 2, 2)), "Thug").wound == "Unhurt"


def test_the_stun_costs_a_die_this_round_and_next_but_spares_resistance():
    game = fight("damage Ada 0 unresisted")
    assert rolled(game, "damage Ada 0", "resistance") == 2
    assert rolled(game, "Ada attack Thug") == 3
    assert rolled(next_round(game), "Ada attack Thug") == 3
    assert rolled(next_round(game), "Ada attack Thug") == 4
    assert state_of(game, "Ada").wound == "Unhurt"


def test_later_hits_within_the_band_do_not_stun_again():
    game = peace("damage Ada 1 unresisted", "wait 2 rounds", "damage Ada 1 unresisted")
    assert (state_of(game, "Ada").wound, state_of(game, "Ada").effects) == ("Stunned", {})


def test_the_stunned_may_instead_only_defend_or_retreat_next_round():
    game = fight("Ada always stun ask", "damage Ada 1 unresisted", "defensive")
    assert rolled(game, "Ada attack Thug") == 4
    next_round(game)
    for action in ("attack Thug", "approach Thug"):
        assert "only defend or retreat" in refusal(game, f"Ada {action}")
    assert rolled(game, "Ada dodge", "dodge") == 4
    assert the("Moved", game.do("Ada retreat")).position == -10


def test_a_head_shot_can_jump_to_incapacitated():
    shot = ("Ada attack Thug at head", *HIT, 3, 3, 3, 3, 4)
    game = fight((*shot, 6, 5, 4), at=20)
    thug = state_of(game, "Thug")
    assert (thug.bp, thug.wound, thug.crippled) == (10, "Incapacitated", ("head", "head"))
    assert not thug.down
    assert penalty(game, "Thug check Perception dice 2") == (0, 0)
    assert penalty(game, "Thug check science dice 3") == (1, 0)
    game.do("Thug pass")
    assert rolled(game, "Bo pass", "secret initiative") == 1
    game = fight(at=20)
    result = do(game, *shot, 6, 4, 4, *[3] * 10)
    assert the("AttackRolled", result).against == 18
    assert state_of(game, "Thug").down
    game.do("wait 29 minutes")
    assert state_of(game, "Thug").down
    game.do("wait 1 minute")
    assert not state_of(game, "Thug").down


def test_staying_up_uses_the_better_attribute_with_unraised_penalties():
    game = peace("set Ada Perception 4D")
    game.do("set Ada head 2")
    judged = the("Checked", do(game, "damage Ada 16 at torso unresisted", 5, 4, 4, 4))
    assert (judged.skill, judged.total, judged.success) == ("Perception", 15, True)
    assert not each("Checked", do(game, "damage Ada 1 unresisted"))


def test_a_leg_shot_cripples_that_leg_if_it_wounds():
    game = fight(("Ada attack Thug at left leg", *HIT, 5, 4, 4, 3, 4))
    thug = state_of(game, "Thug")
    assert (thug.bp, thug.wound, thug.crippled, thug.speed) == (20, "Wounded", ("left leg",), 5)
    thug = state_of(fight(("Ada attack Thug at left leg", *HIT, 4, 4, 4, 3, 4)), "Thug")
    assert (thug.bp, thug.wound, thug.crippled) == (21, "Stunned", ())


def test_a_limb_is_shot_out_once_its_own_damage_would_wound():
    game = peace("set Ada bp 15", "damage Ada 3 at right leg unresisted")
    game.do("set Ada bp 15")
    assert crippled(do(game, "damage Ada 2 at right leg unresisted")) == []
    game.do("set Ada bp 15")
    assert crippled(do(game, "damage Ada 1 at right leg unresisted")) == ["right leg"]


def test_an_unaimed_hit_that_wounds_twice_cripples_twice():
    game = peace()
    result = do(game, "damage Ada 11 unresisted", 1, 3, 1, 4, 5, 2)
    assert crippled(result) == ["right leg", "left leg"]
    assert (state_of(game, "Ada").speed, state_of(game, "Ada").effects) == (1, {})
    assert [penalty(game, f"Ada check {it}")[1] for it in ("sneak", "athlete", "guns")] == [
        -2,
        -2,
        0,
    ]
    game = peace()
    assert crippled(do(game, "damage Ada 11 unresisted", 1, 4, 3, 5, 5, 5)) == ["right arm"] * 2
    assert state_of(game, "Ada").held == ""
    assert [penalty(game, f"Ada check {it}")[1] for it in ("unarmed", "guns", "sneak")] == [
        -2,
        -2,
        0,
    ]


def test_both_arms_add_and_a_crippled_head_costs_a_pip():
    game = peace("set Ada left arm 1", "set Ada right arm 1", "set Ada head 1")
    assert penalty(game, "Ada check throwing") == (0, -2)
    assert penalty(game, "Ada check Perception") == penalty(game, "Ada check science") == (0, -1)
    assert the("Totalled", do(game, "start Ada", *HIT)).total == 19


def test_a_level_strikes_again_after_healing_below_it():
    game = peace(("damage Ada 6 unresisted", 1, 2), "set Ada bp 26")
    assert crippled(do(game, "damage Ada 6 unresisted", 5, 6)) == ["head"]


def test_a_killing_hit_skips_every_level():
    game = peace()
    assert not each("DiceRolled", game.do("damage Ada 40 unresisted"))
    assert state_of(game, "Ada").dead


def test_random_locations_have_the_tables_odds():
    state, found = peace().state(), Counter()
    for faces in product(range(1, 7), repeat=2):
        table = LiveTable(state.copy(), *Dice.seeded("any"), GivenFaces((*faces, 1)))
        found[random_part(table, state.named["Ada"], False).kind] += Fraction(1, 36)
    odds = {"arm": "7/36", "head": "1/9", "leg": "7/36", "senses": "1/18", "torso": "4/9"}
    assert {kind: str(chance) for kind, chance in found.items()} == odds


@pytest.mark.parametrize(
    ("cast", "how", "faces", "location"),
    [
        ({"species": "robot"}, "", (6, 6), "sensor"),
        ({"species": "robot"}, "behind", (6, 6), "combat inhibitor"),
        ({"thug": ["Power Armour"]}, "behind", (1, 1, 3), "fusion core"),
        ({}, "behind", (6, 6), "eyes"),
        ({"creature": "Sentry Bot"}, "", (1, 2), "torso"),
        ({"creature": "Radscorpion"}, "", (1, 4, 3), "tail"),
    ],
)
def test_a_random_location_depends_on_the_body_and_the_side(cast, how, faces, location):
    game = peace("set Thug max_bp 26", **cast)
    assert crippled(do(game, f"damage Thug 6 unresisted {how}", *faces)) == [location]


def test_treads_may_count_as_two_legs():
    assert state_of(peace("set Thug treads 1", creature="Sentry Bot"), "Thug").speed == 1


@pytest.mark.parametrize(("damage", "rounds"), [(6, 1), (11, 2)])
def test_each_crippling_of_the_torso_is_a_round_of_passive_defence(damage, rounds):
    game = fight(f"damage Ada {damage} at torso unresisted")
    assert rolled(game, "Ada attack Thug") == 4
    for _ in range(rounds):
        assert [it.text for it in next_round(game).options()] == ["Ada pass"]
        assert "passively" in refusal(game, "Ada dodge")
    assert rolled(next_round(game), "Ada attack Thug") == 4


def test_crippled_eyes_blind_for_a_round_and_then_add_two_to_what_needs_sight():
    game = fight(("damage Ada 6 unresisted", 1, 1))
    assert verdict(game, "Ada attack Thug").against == 22
    assert verdict(next_round(game), "Ada attack Thug").against == 12
    assert verdict(game, "Ada check search vs 10").against == 12
    assert verdict(game, "Ada check speech vs 10").against == 10


def test_a_robot_without_its_inhibitor_attacks_the_nearest_until_repaired():
    game = fight("add Raider at 12", "set Thug combat inhibitor 1", "Ada pass", species="robot")
    assert "nearest: Raider" in refusal(game, "Thug attack Ada")
    assert game.options()[0].text == "Thug attack Raider"
    game.do("end")
    do(game, "Ada repair Thug at combat inhibitor", 4, 4, 4, 3)
    assert not state_of(game, "Thug").crippled


def test_a_flier_with_crippled_wings_falls_and_takes_an_action_to_fly_again():
    game = fight("damage Thug 2 at wings unresisted", "Ada pass", creature="Bloatfly")
    assert state_of(game, "Thug").grounded
    game.do("Thug take off")
    assert (state_of(game, "Thug").speed, game.state().up()) == (5, ["Bo"])


def test_the_bloatflys_sting_hurts_for_one_more_round():
    game = fight("Ada pass", creature="Bloatfly", at=5)
    fly = state_of(game, "Thug")
    assert (fly.bp, fly.armour, fly.codes["acrobat"]) == (6, (1, 2, 0), (4, 1))
    do(game, "Thug attack Ada", 2, 2, 2, 2, 2, 3, 3, 2, 2)
    assert state_of(game, "Ada").bp == 24
    game.do("end")
    do(game, "wait 3 rounds", 2, 3)
    assert state_of(game, "Ada").bp == 23


def overheating(*commands):
    core = ("damage Thug 8 at fusion core unresisted", 3)
    return peace(
        core, "set Thug max_bp 500", "set Ada max_bp 500", *commands, thug=["Power Armour"]
    )


@pytest.mark.parametrize(("metres", "damage"), [(3, 27), (8, 13), (16, 6), (17, None)])
def test_a_fusion_core_explodes_after_its_countdown(metres, damage):
    game = overheating("remove Bo", f"set Ada position {10 + metres}")
    assert not each("Exploded", game.do("wait 4 rounds"))
    result = do(game, "wait 1 round", 5, 5, 5, 4, 4, 4, *(3, 4) * (2 if damage else 1))
    hits = {it.who: (it.damage, it.armour) for it in each("DamageResisted", result)}
    assert hits == {"Thug": (27, 0)} | ({"Ada": (damage, 0)} if damage else {})
    thug = state_of(game, "Thug")
    assert (thug.injury, thug.rads, thug.items) == (8 + 20, 2, {})


def test_a_countdown_runs_in_the_rounds_of_a_fight():
    game = fight(("damage Thug 8 at fusion core unresisted", 1), thug=["Power Armour"], at=40)
    next_round(next_round(game, "Bo"), "Bo")
    assert "Power Armour" in state_of(game, "Thug").items
    while game.state().clock < 15:
        game.do("pass")
    assert "Power Armour" not in state_of(game, "Thug").items


def test_repair_against_fifteen_stops_the_countdown():
    game = overheating(("Ada defuse Thug", 4, 4, 4, 2))
    assert "overheating" in state_of(game, "Thug").effects
    do(game, "Ada defuse Thug", 4, 4, 4, 3)
    assert not each("Exploded", game.do("wait 1 minute"))


def test_armour_meets_its_own_type_of_damage():
    game = peace(gear=["Combat Armour"])
    assert the("DamageResisted", do(game, "damage Ada 12", 2, 2)).through == 3
    assert the("DamageResisted", do(game, "damage Ada 9 energy", 2, 2)).through == 1


def test_resistance_is_never_below_zero_and_with_no_dice_only_pips_count():
    game = peace("set Ada Endurance 0D+2", "set Bo Endurance 1D-5")
    assert the("DamageResisted", do(game, "damage Ada 3")).through == 1
    assert the("DamageResisted", do(game, "damage Bo 3", 2)).through == 3


def test_a_wrecked_vehicle_explodes_after_a_die_and_one_rounds():
    game = peace("vehicle Truck bp 10 armour 2 at 30", "set Ada position 22", "set Ada max_bp 200")
    do(game, "damage Truck 12", 2)
    assert not each("Exploded", game.do("wait 2 rounds"))
    result = do(game, "wait 1 round", 5, 5, 5, 5, 5, 5, 2, 2)
    assert (the("DamageResisted", result).damage, the("RadsTaken", result).amount) == (15, 1)
    assert "Truck" in refusal(game, "Ada repair Truck")


def test_a_vehicle_can_be_shot_repaired_and_driven():
    game = fight(before=["vehicle Truck bp 11 at 2", "Bo board Truck"])
    do(game, "Ada attack Truck", *HIT, 3, 3, 3, 6)
    game.do("Thug pass")
    assert "wrecked" in refusal(game, "Bo drive to 30")
    game.do("Bo declare 2")
    do(game, "Bo defuse Truck", 5, 5, 5)
    game.do("Bo repair Truck")
    assert not state_of(game, "Truck").effects
    assert verdict(next_round(game, "Bo"), "Bo drive to 62").against == 5
    game.do("Bo drive to 32")
    assert state_of(game, "Bo").position == state_of(game, "Truck").position == 32


def test_a_mine_may_strike_a_set_location():
    result = do(peace(), "damage Ada 3D at left leg", 5, 5, 5, 3, 4)
    assert (the("DamageTaken", result).amount, crippled(result)) == (6, ["left leg"])


def test_while_incapacitated_crippled_eyes_cost_a_die_instead_of_two_points():
    game = fight("set Ada eyes 1", "set Ada bp 5")
    assert (rolled(game, "Ada attack Thug"), verdict(game, "Ada attack Thug").against) == (3, 10)
