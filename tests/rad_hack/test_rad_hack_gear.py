"""Usage and quality dice, load, repair and trade."""

import pytest
from rad_hack_kit import Game, pc, refused

from radlog.domain.rad_hack import RULES
from radlog.domain.text.syntax import slots
from radlog.session.verbs import vocabulary


def test_a_d8_usage_die_steps_down_on_ones_and_twos():
    game = Game(pc(gear=["Canned Food"]))
    assert [game.do("use Canned", face).die_of("Canned Food") for face in (3, 2, 6, 1, 3)] == [
        8,
        6,
        6,
        4,
        4,
    ]
    assert not game.do("use Canned", 2)["Ada"].items


def test_a_torch_is_checked_each_minute_and_the_next_is_fresh():
    game = Game(pc(slugs=1)).do("buy Torch").do("use Torch").do("wait 1 hour", 3, 1, 2)
    assert (game["Ada"].holds("Torch"), game.die_of("Torch"), game["Ada"].load()) == (5, 6, 1)


@pytest.mark.parametrize(
    ("face", "die", "price"),
    [(3, 4, 15), (4, 6, 25), (5, 6, 25), (6, 8, 35), (7, 8, 35), (8, 10, 50)],
)
def test_quality_is_rolled_and_moves_the_price(face, die, price):
    game = Game(pc(slugs=50)).do("buy Machete", face)
    assert (game.die_of("Machete"), game["Ada"].slugs) == (die, 50 - price)


@pytest.mark.parametrize(
    ("verb", "ware", "caption"),
    [
        ("buy", "Rope", "1 Slug"),
        ("buy", "Arrows", "5 Slugs for 10"),
        ("buy", "Knife", "5 Slugs or more"),
        ("buy", "Machete", "50 Slugs, d10"),
        ("buy", "Moped", "30 Slugs"),
        ("buy", "Laser Rifle", "no list price"),
        ("sell", "Arrows", "2 Slugs for 10"),
    ],
)
def test_a_ware_is_captioned_with_its_price(verb, ware, caption):
    game = Game(pc(slugs=25)).do("buy Arrows").do("buy Machete", 8).game
    assert slots(vocabulary(RULES)[verb])[0].caption.of(game, {"actor": "Ada"}, ware) == caption


def test_what_is_too_dear_stays_on_offer():
    game = Game(pc(slugs=20)).do("buy Machete", 8)
    refused(game, "buy Machete", "takes 50 Slugs")
    assert game.do("loot Ada Slugs 30").do("buy Machete").die_of("Machete") == 10
    assert game.do("sell Machete")["Ada"].slugs == 25


def test_tech_is_at_best_d8_and_needs_understanding_and_a_pack():
    game = Game(pc()).do("loot Ada Laser Rifle advanced", 6).fight("Thug hd 1 hp 50 at distant")
    assert game.die_of("Laser Rifle") == 8
    refused(game, "attack Thug with Laser Rifle", "understood")
    game.do("study Laser Rifle disadvantage", 3, 11).next_round()
    refused(game, "attack Thug with Laser Rifle", "Energy Pack")
    game.do("loot Ada Energy Pack").do("attack Thug with Laser Rifle", 15)
    assert game.do("end", 2).die_of("Energy Pack") == 4


@pytest.mark.parametrize(("die", "face", "after"), [(6, 11, 8), (6, 12, 6), (0, 1, 4)])
def test_a_repair_costs_one_scrap_pass_or_fail(die, face, after):
    game = Game(pc(gear=[{"item": "Machete", "die": die}, "Scrap"])).do("repair Machete", face)
    assert (game.die_of("Machete"), game["Ada"].holds("Scrap")) == (after, 0)


def test_nothing_is_repaired_past_d8():
    refused(Game(pc(gear=[{"item": "Machete", "die": 8}, "Scrap"])), "repair Machete", "d8 at most")


def test_more_than_str_items_encumber_and_twice_that_is_the_limit():
    game = Game(pc(STR=10)).do("loot Ada Scrap 10")
    assert game.edge("test DEX") == "plain"
    assert game.do("loot Ada Rope").edge("test DEX") == "disadvantage"
    refused(game, "run away", "beyond Nearby")
    refused(game.do("loot Ada Scrap 9"), "loot Ada Rope", "twice their STR")
    game.do("loot Ada Backpack").do("loot Ada Rope 2").do("drop Scrap 10")
    assert (game["Ada"].load(), game.conditions("Ada")) == (12, [])


def test_gear_and_slugs_change_hands():
    game = Game(pc(gear=["Light Armour"], slugs=9), pc("Bo"))
    game.do("Ada give Light Armour to Bo").do("Ada pay 4 to Bo")
    assert [(game[who].ap, game[who].slugs) for who in ("Ada", "Bo")] == [(0, 5), (2, 4)]


def test_a_character_has_a_set_of_clothes_that_is_no_load():
    game = Game(pc())
    rows = {
        it.label: it.value for part in game.game.sheet(game["Ada"]).sections for it in part.rows
    }
    assert "Clothes" in rows
    assert rows["Load"].startswith("0 of")


def test_shopping_and_loot_read_as_people_say_them():
    game = Game(pc(slugs=100)).do("buy Light Armor", 4).do("buy 2 torches")
    ada = game.do("loot Ada 5 Slugs").do("loot Ada Trinket called Teddy Bear")["Ada"]
    assert (ada.ap, ada.holds("Torch"), ada.holds("Teddy Bear"), ada.slugs) == (2, 12, 1, 53)


def test_slugs_can_be_given():
    game = Game(pc(slugs=30), pc("Bo")).do("Ada give 20 Slugs to Bo")
    assert (game["Ada"].slugs, game["Bo"].slugs) == (10, 20)
