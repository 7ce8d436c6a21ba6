"""Carrying, wearing, throwing, handing over, looting and trading."""

import shutil
from pathlib import Path

import pytest
from fallout_kit import do, each, fight, peace, refusal, rolled, told, verdict
from kit import given, state_of, the

from radlog.domain.events import Harm
from radlog.session import Session

HIT = (5, 5, 5, 5)
MISS = (2, 2, 2, 2)


def has(game, who):
    return game.state().gear_of(state_of(game, who))


@pytest.mark.parametrize(
    ("gear", "armour"),
    [
        (["Vault Jumpsuit", "Leather Jacket"], (2, 1, 1)),
        (["Leather Jacket", "Combat Armour"], (5, 4, 0)),
        (["Leather Jacket", "Power Armour", "Combat Armour"], (10, 8, 6)),
        (["Leather Jacket", "Leather Jacket"], (2, 1, 0)),
    ],
)
def test_only_a_jacket_goes_over_a_jumpsuit_however_the_armour_arrives(gear, armour):
    assert state_of(peace(gear=gear), "Ada").armour == armour
    assert state_of(peace(thug=gear), "Thug").armour == armour
    for order in (gear, gear[::-1]):
        game = peace(*[f"give {who} {it}" for it in order for who in ("Ada", "Thug")])
        assert state_of(game, "Ada").armour == state_of(game, "Thug").armour == armour


def test_armour_is_taken_off_and_put_on_in_place_of_other_armour():
    game = peace("Ada wear Hazmat Suit", gear=["Power Armour", "Hazmat Suit"])
    ada = state_of(game, "Ada")
    assert (ada.armour, "fusion core" in ada.fields()) == ((0, 0, 10), False)
    game.do("take off Hazmat Suit", seat="Ada")
    assert state_of(game, "Ada").armour == (0, 0, 0)
    assert has(game, "Ada") == {"Power Armour": 1, "Hazmat Suit": 1}


def test_in_a_fight_changing_armour_is_an_action():
    assert fight("Ada take off Leather Jacket", gear=["Leather Jacket"]).state().up() == ["Thug"]


def hot_suit(*commands):
    """Ada's core has five rounds to go."""
    core = "damage Ada 8 at fusion core unresisted", 3
    return peace(core, *commands, gear=["Power Armour", "Leather Jacket"])


@pytest.mark.parametrize(
    "how", ["Ada take off Power Armour", "confiscate Ada Power Armour", "Ada wear Leather Jacket"]
)
def test_an_overheating_suit_that_comes_off_explodes_where_it_fell(how):
    game = hot_suit(how, "Ada move to 40", "remove Thug", "wait 4 rounds")
    assert "Power Armour" not in state_of(game, "Ada").items
    result = do(game, "wait 1 round", *[2] * 6, 5, 5)
    assert (the("Exploded", result).damage, the("DamageResisted", result).who) == (12, "Bo")
    assert "Power Armour" not in game.state().named


@pytest.mark.parametrize("how", ["drop", "stash", "sell", "give"])
def test_an_overheating_suit_is_not_passed_on(how):
    refusal(hot_suit(), f"Ada {how} Power Armour{' to Bo' * (how == 'give')}")


def test_a_shed_suit_that_is_defused_can_be_worn_again():
    game = hot_suit("Ada take off Power Armour", ("Ada defuse Power Armour", *HIT))
    for command in ("Ada pick up Power Armour", "Ada wear Power Armour", "wait 1 minute"):
        assert not each("Exploded", game.do(command))
    assert state_of(game, "Ada").armour == (10, 8, 6)


def test_things_stack_however_they_arrive():
    game = given(
        'rules = "fallout-d6"', "create Vi gear Knife Knife Stimpak Light Pistol Light Pistol"
    )
    for command in ("give Vi Knife", "stock Stimpak 2", "Vi unstash Stimpak 2"):
        game.do(command)
    counts = has(game, "Vi")
    assert [counts[it] for it in ("Knife", "Stimpak", "Light Pistol")] == [3, 3, 2]
    assert state_of(game, "Vi").stock["Light Pistol"] == 6


def test_a_player_gives_gear_rounds_and_caps_to_another():
    game = peace("give Ada Caps count 30", gear=["Hunting Rifle"])
    game.do("set Ada Hunting Rifle 4")
    for what in ("Hunting Rifle", "5 Hunting Rifle spare", "12 Caps"):
        game.do(f"give {what} to Bo", seat="Ada")
    bo = state_of(game, "Bo").stock
    assert [bo[it] for it in ("Hunting Rifle", "Hunting Rifle spare", "Caps")] == [4, 5, 12]
    assert has(game, "Ada") == {"Hunting Rifle spare": 7, "Caps": 18}
    assert "only 18 Caps" in refusal(game, "give 19 Caps to Bo", seat="Ada")


def test_in_a_fight_handing_over_takes_an_action_and_reach():
    assert "10 m away" in refusal(fight(), "Ada give Light Pistol to Thug")
    assert fight("Ada give Light Pistol to Bo").state().up() == ["Thug"]


def test_what_is_dropped_comes_back_as_it_was():
    game = peace("give Ada Light Pistol hollow-point count 4", "Ada reload hollow-point")
    for command in (
        "Ada drop Light Pistol",
        "confiscate Bo Light Pistol",
        "Bo pick up Light Pistol",
    ):
        game.do(command)
    bo = state_of(game, "Bo")
    assert (bo.stock["Light Pistol"], bo.ammo) == (4, {"Light Pistol": "hollow-point"})
    assert state_of(game, "Ada").held == ""


def test_loot_takes_what_fits_and_leaves_the_rest_on_the_ground():
    thug = ["Hunting Rifle", "Sledgehammer", "Combat Armour", {"item": "Caps", "count": 7}]
    game = peace("set Thug Hunting Rifle damage 7D", "set Bo Strength 2D", thug=thug)
    assert "standing" in refusal(game, "Bo loot Thug")
    game.do("set Thug bp 0")
    game.do("loot Thug", seat="Bo")
    bo = state_of(game, "Bo")
    assert (bo.items["Hunting Rifle"].damage, bo.stock["Caps"], bo.armour) == ((7, 0), 7, (0, 0, 0))
    assert (has(game, "Thug"), state_of(game, "Thug").armour) == ({}, (0, 0, 0))
    assert "carrying slots" in refusal(game, "Bo pick up Sledgehammer")
    game.do("Bo wear Combat Armour")
    assert state_of(game, "Bo").armour == (5, 4, 0)


def test_one_thing_can_be_taken_from_a_fallen_friend():
    game = peace("set Bo bp 0", "Ada loot Bo Stimpak")
    assert ("Stimpak" in has(game, "Ada"), "RadAway" in has(game, "Bo")) == (True, True)


def test_gear_is_bought_at_its_price_and_sold_at_half():
    game = peace("give Ada Caps count 120")
    assert "Ada buys Stimpak (2) for 100 caps, and has 20." in told(game.do("Ada buy 2 Stimpak"))
    assert "nothing was bought" in refusal(game, "Ada buy Stimpak")
    assert "Ada sells the Stimpak for 25 caps, and has 45." in told(game.do("Ada sell Stimpak"))
    game.do("Ada buy 5 Light Pistol spare")
    game.do("Ada pay 10")
    assert has(game, "Ada") == {
        "Light Pistol": 1,
        "Light Pistol spare": 17,
        "Caps": 30,
        "Stimpak": 1,
    }


def test_a_sale_for_nothing_is_refused_and_only_the_gm_names_a_price():
    game = peace(gear=["Light Pistol", "Power Armour"])
    assert "nothing was sold" in refusal(game, "Ada sell Light Pistol spare")
    assert "no price" in refusal(game, "Ada sell Power Armour")
    assert "GM" in refusal(game, "sell Power Armour for 900", seat="Ada")
    game.do("Ada sell Power Armour for 900")
    assert (has(game, "Ada")["Caps"], state_of(game, "Ada").armour) == (900, (0, 0, 0))


def test_a_thrown_weapon_needs_no_drawing_adds_strength_damage_and_lands_on_the_ground():
    game = fight(gear=["Light Pistol", "Throwing Knife"], at=5)
    assert verdict(game, "Ada throw Throwing Knife at Thug").skill == "throwing"
    assert rolled(game, "Ada throw Throwing Knife at Thug", "damage") == 1 + 2
    game.do("Ada declare 3")
    game.do("Ada throw Throwing Knife at Thug")
    assert "Throwing Knife" not in has(game, "Ada")
    game.do("Ada pick up Throwing Knife")
    assert state_of(game, "Encounter 1").actions_left("Ada") == 1


def grenade(*faces):
    """At the Thug at 20 m, with others 2, 4, 6 and 7 m behind. Its damage is 24."""
    game = fight(*[f"add Raider called R{n} at {20 + n}" for n in (2, 4, 6, 7)], at=20)
    game.do("give Ada Frag Grenade")
    result = game.do("Ada throw Frag Grenade at Thug", faces=[*faces, *[4] * 6, *[6, 6, 5, 5] * 4])
    assert "Frag Grenade" not in has(game, "Ada")
    return {it.who: it.damage for it in each("Struck", result)}


def test_a_grenade_is_whole_then_halved_then_quartered():
    assert grenade(*HIT) == {"Thug": 24, "R2": 24, "R4": 12, "R6": 6}


def test_a_grenade_that_misses_goes_off_a_die_of_metres_long_or_short():
    game = fight("give Ada Frag Grenade", at=20)
    result = do(game, "Ada throw Frag Grenade at Thug", *MISS, 5, 3, *[4] * 6, 5, 5)
    assert (the("Scattered", result).position, the("Struck", result).damage) == (15, 6)
    assert "cannot be aimed" in refusal(
        fight("give Ada Frag Grenade"), "attack Thug at head with Frag"
    )


def test_a_flamer_spreads_and_burns_again_in_the_name_of_whoever_lit_it():
    game = fight("Ada declare 2", "add Raider at 9", gear=["Flamer"], at=10)
    result = do(game, "Ada attack Thug", 5, 5, 5, 2, 2, 2, 2, 3, 3, 5, 5)
    assert [(it.who, it.damage) for it in each("Struck", result)] == [("Thug", 8), ("Raider", 8)]
    game.do("end")
    result = game.do("wait 1 round")
    assert "Ada's fire deals 8 damage to Thug." in told(result)
    assert the("Struck", result).harm_done() == Harm("Thug", 8, "Ada", "fire")


@pytest.mark.parametrize(("creature", "part"), [("Radroach", "jaws"), ("Centaur", "tongue")])
def test_what_a_creature_attacks_with_is_an_arm(creature, part):
    game = peace(f"set Thug {part} 1", creature=creature)
    assert ("Crippled arm", -1) in verdict(game, "Thug check unarmed vs 5").modifiers


def test_no_round_is_made_or_lost_as_several_guns_change_hands():
    game = peace("give Ada Light Pistol", "Bo give Light Pistol to Ada", "Ada drop 2 Light Pistol")
    for who in ("Ada", "Bo"):
        game.do(f"{who} pick up Light Pistol")
    rounds = [state_of(game, who).resources()["ammunition"] for who in ("Ada", "Bo")]
    assert sum(rounds) == 18 + 6 + 18


def test_an_enemy_of_a_game_of_the_first_release_gives_up_its_gear_with_the_numbers(tmp_path):
    frozen = Path(__file__).parents[1] / "frozen/0.1.0/fallout-d6.radlog"
    with Session.open(shutil.copy(frozen, tmp_path)) as game:
        state = game.state()
        foe = next(it for it in state.named.values() if getattr(it, "damage", None) and it.held)
        hero = "Newcomer"
        for command in (*["end"] * len(state.active), f"create {hero}", f'set "{foe.name}" bp 0'):
            game.do(command)
        game.do(f'{hero} loot "{foe.name}"')
        assert state_of(game, hero).items[foe.held].damage == foe.damage[foe.held] > (0, 0)
        assert game.sheet(hero, seat="table") == game.sheet(hero)
