"""Injury, rest, radiation, drugs and poison."""

import pytest
from rad_hack_kit import Game, pc, refused, scores

from radlog.domain.refusal import PastLimit


def fallen(**sheet):
    return Game(pc(hp=3, **sheet)).do("damage Ada 9")


def test_fractured_bones_mend_after_their_days():
    game = fallen().do("recover Ada", 3, 4, 2)
    assert (scores(game["Ada"])[:4], game["Ada"].hp, game["Ada"].down) == (
        [10, 10, 10, 12],
        2,
        False,
    )
    assert game.do("wait 95 hours")["Ada"].stat("STR") == 10
    assert game.do("wait 1 hour")["Ada"].stat("STR") == 12


@pytest.mark.parametrize(
    ("faces", "sheet", "after"),
    [
        ((1,), {}, [12] * 6),
        ((4, 1), {}, [12, 12, 12, 10, 10, 12]),
        ((5,), {}, [10, 12, 12, 12, 12, 12]),
        ((6,), {}, [12, 12, 12, 12, 12, 10]),
        ((7, 3), {}, [12] * 6),
        ((7, 5), {}, [12, 12, 12, 12, 12, 4]),
        ((7, 5), {"CHA": 3}, [12, 12, 12, 12, 12, 3]),
    ],
)
def test_the_out_of_action_table_lowers_stats(faces, sheet, after):
    assert scores(fallen(**sheet).do("recover Ada", *faces, 1)["Ada"]) == after


def test_a_bump_hinders_everything_and_disfigurement_all_but_threats():
    game = fallen().do("recover Ada", 2, 3, 1)
    assert (game.edge("test WIS"), game.do("wait 3 minutes").edge("test WIS")) == (
        "disadvantage",
        "plain",
    )
    game = fallen().do("recover Ada", 6, 1)
    assert (game.edge("test CHA"), game.edge("test CHA for intimidate")) == (
        "disadvantage",
        "plain",
    )


@pytest.mark.parametrize("faces", [(7, 6), (8,)])
def test_a_lost_head_or_an_eight_is_death(faces):
    assert fallen().do("recover Ada", *faces)["Ada"].dead


def test_a_long_rest_heals_once_a_day():
    game = Game(pc(hp=9, gear=["Light Armour"])).do("damage Ada 4").do("rest long", 6)
    assert game["Ada"].hp == 9
    game.do("damage Ada 4").do("rest long")
    assert (game["Ada"].hp, game["Ada"].ap) == (7, 2)
    assert game.do("rest long", 1)["Ada"].hp == 8


def test_a_robot_heals_by_scrap_and_shrugs_off_poison_drugs_and_radiation():
    game = Game(pc(kind="Robot", gear=["Stimpack", {"item": "Scrap", "count": 2}]))
    game.do("damage Ada 10").do("rest long").do("zone extreme").do("poison Ada Venom")
    assert (game["Ada"].hp, game["Ada"].ap, game.conditions("Ada")) == (2, 2, [])
    assert game.do("mend", 7)["Ada"].hp == 9
    refused(game, "mend", "once a day")
    refused(game, "use Stimpack", "Drugs do nothing")


def test_radiation_steps_down_and_rad_off_steps_back():
    game = Game(pc(gear=[{"item": "Rad-Off", "count": 2}]))

    def after(text, *faces):
        ada = game.do(text, *faces)["Ada"]
        return ada.radiation_die(), ada.stat("CON"), ada.hp, ada.max_hp

    assert after("irradiate Ada", 3) == (8, 12, 10, 10)
    assert after("irradiate Ada", 2) == (6, 10, 8, 8)
    assert after("irradiate Ada", 1) == (4, 8, 6, 6)
    assert after("irradiate Ada", 2, 2) == (4, 6, 4, 4)
    assert game.edge("test CHA") == "disadvantage"
    assert after("use Rad-Off", 1) == (4, 8, 4, 6)
    assert after("use Rad-Off", 1, 9) == (6, 10, 4, 8)
    assert game.the("Tested").purpose == "addiction test"


def test_maximum_hp_stop_at_one_and_come_back_exactly():
    game = Game(pc(hp=3)).do("set Ada rads 7")
    assert (game["Ada"].max_hp, game["Ada"].stat("CON")) == (1, 0)
    assert game.do("set Ada rads 0")["Ada"].max_hp == 3


def test_the_house_rule_stops_the_count_at_d4():
    game = Game(pc(), radiation_stacks_at_d4=False).do("set Ada rads 2").do("irradiate Ada", 1, 2)
    assert (game["Ada"].rads, game.conditions("Ada")) == (2, ["skin peel"])


@pytest.mark.parametrize(("faces", "hp"), [((1, 2), 24), ((3, 6), 18), ((4, 8), 16), ((5, 12), 12)])
def test_radiation_sickness_ignores_armour(faces, hp):
    game = Game(pc(hp=30, gear=["Heavy Armour"])).do("set Ada rads 2")
    assert game.do("irradiate Ada", 1, *faces)["Ada"].hp == hp


def test_glowing_may_mutate_anybody_and_melting_kills():
    game = Game(pc(hp=30)).do("set Ada rads 2").do("irradiate Ada", 1, 1, 1, 2)
    assert (game["Ada"].abilities[0].name, game["Ada"].ability_die) == ("Winged", 4)
    assert game.do("irradiate Ada", 1, 6)["Ada"].dead


def test_a_mutant_keeps_the_higher_of_two_radiation_dice():
    game = Game(pc(kind="Mutant", gear=["Rad-Screen"])).do("use Rad-Screen")
    assert game.do("irradiate Ada", 1, 7)["Ada"].radiation_die() == 10
    assert game.do("irradiate Ada", 1, 2)["Ada"].radiation_die() == 8


@pytest.mark.parametrize(
    ("level", "time"),
    [("low", "3 days"), ("moderate", "3 hours"), ("high", "3 minutes"), ("extreme", "3 moments")],
)
def test_a_zone_is_checked_on_approach_and_then_by_its_strength(level, time):
    game = Game(pc()).do(f"zone {level}", 8).do(f"wait {time}", 8, 8, 2)
    assert game["Ada"].rads == 1
    assert game.do("zone none").do("wait 1 month")["Ada"].rads == 1


def test_a_wait_stops_when_a_character_falls_and_again_when_they_die():
    game = Game(pc(), pc("Bo")).do("set Ada rads 2").do("zone moderate", 4, 8)
    game.do("wait 1 day", 4, 8, 1, 5, 12, 8)
    assert game.told().endswith("With Ada down, play resumes 22 hours early.")
    game.do("wait 1 day", 1, 6, 8)
    assert (game["Ada"].dead, game.the("WaitCutShort").left) == (True, 23 * 600)
    game.do("wait 2 hours", 8, 8)
    assert {it.who for it in game.all("DiceRolled")} == {"Bo"}


def test_a_rest_that_a_death_cuts_short_restores_nothing():
    game = Game(pc(), pc("Bo")).do("set Ada rads 2").do("set Bo hp 1").do("zone high Ada", 4)
    game.do("rest long", 1, 6)
    assert (game["Bo"].hp, game.all("Rested")) == (1, [])
    assert game.do("rest long", 5)["Bo"].hp == 6


def test_an_idle_month_is_one_event():
    game = Game(pc(gear=["HAZMAT Suit"])).do("zone extreme").do("wait 1 month")
    assert game.told() == "It is day 31, 08:00."
    refused(game, "wait 999 months", "ten years", PastLimit)


def test_a_drug_brings_a_comedown_and_a_second_dose_may_addict():
    game = Game(pc(gear=[{"item": "Aggro", "count": 3}, "Cleaner"])).do("use Aggro", 3)
    assert (game.edge("test STR"), game.do("damage Ada 3")["Ada"].hp) == ("advantage", 9)
    game.do("wait 3 minutes")
    assert (game.edge("test STR"), game.edge("test INT")) == ("plain", "disadvantage")
    assert game.do("wait 59 minutes").edge("test WIS") == "disadvantage"
    assert game.do("wait 1 minute").edge("test WIS") == "plain"
    assert game.do("use Aggro", 1, 12).do("wait 8 hours").edge("test CHA") == "plain"
    assert game.do("wait 1 minute").edge("test CHA") == "disadvantage"
    assert game.do("use Aggro", 1).edge("test CHA") == "plain"
    assert game.do("use Cleaner", 12, 4, 1).do("wait 1 day").conditions("Ada") == []
    assert game["Ada"].hp == 5


def test_venom_bites_at_once_and_is_tested_before_each_later_minute():
    game = Game(pc(gear=["Heavy Armour"])).do("poison Ada Venom", 11)
    assert game.do("poison Ada Venom", 12, 2).do("wait 1 hour", 12, 3, 11)["Ada"].hp == 5


def test_an_enemy_cannot_resist_poison_and_takes_a_d4_of_venom_rolls():
    game = Game().do("add Thug hd 3 hp 20").do("poison Thug Venom", 3, 1)
    assert game.do("wait 1 hour", 2, 4)["Thug"].hp == 13


def test_the_other_poisons():
    game = Game(pc(), pc("Bo")).do("poison Ada Sleep", 12)
    refused(game, "Ada move away", "Sleep")
    assert game.do("Bo wake Ada").conditions("Ada") == []
    assert game.do("poison Ada Sleep", 12).do("damage Ada 1").conditions("Ada") == []
    refused(game.do("poison Ada Paralysing", 12).do("wait 1 minute", 12), "Ada move away", "Paral")
    game.do("wait 1 minute", 11).do("poison Ada Hallucinogenic", 12)
    assert game.do("wait 59 minutes").conditions("Ada") == ["Hallucinogenic"]
    assert game.do("wait 1 minute").conditions("Ada") == []


def test_a_defeated_enemy_that_is_healed_gets_up():
    game = Game(pc()).fight("Rat hp 3", "Cur hp 3").do("damage Rat 3").do("heal Rat 2")
    assert (game["Rat"].hp, game["Rat"].down) == (2, False)


def test_the_unconscious_do_not_struggle_free():
    game = Game(pc(), pc("Bo")).fight("Rat hp 3").do("inflict Ada snared").do("damage Ada 10")
    assert not game.next_round().all("Tested")
