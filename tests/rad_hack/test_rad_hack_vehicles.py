"""Driving, fuel, ramming and crashes."""

from rad_hack_kit import Game, pc, refused


def on_the_road(*gear):
    game = Game(pc(gear=gear, slugs=9), pc("Bo", gear=["Rifle"], slugs=9))
    return game.do("vehicle Junker Car called Car").do("Ada board Car").do("Bo board Car")


def test_a_crash_leaves_a_repair_a_wreck_or_a_blast():
    game = on_the_road({"item": "Scrap", "count": 4}).do("damage Car 22", 2, 3)
    assert (game.do("Ada fix Car", 11, 7)["Car"].health, game["Ada"].holds("Scrap")) == (7, 1)
    assert (game.do("Ada fix Car", 12)["Car"].ap, game["Ada"].holds("Scrap")) == (2, 0)
    assert on_the_road().do("damage Car 22", 3, 4, 5).do("Bo salvage Car")["Bo"].holds("Scrap") == 9
    game = on_the_road().do("add Near hp 9 at nearby").do("add Far hp 9 at far-away")
    game.do("damage Car 22", 6, 7)
    assert [game[who].hp for who in ("Ada", "Bo", "Near", "Far")] == [3, 3, 2, 9]


def test_from_a_moving_vehicle_attacks_are_harder_and_defence_easier():
    game = on_the_road().do("Ada drive", 6).fight("Thug hd 1 ranged at nearby").do("Ada pass")
    assert not game.do("Bo attack Thug", 2, 15).the("AttackRolled").success
    assert game.do("attack Bo", 2, 15).the("DefenceRolled").success
    assert game.do("Ada park").conditions("Bo") == []


def test_fuel_is_checked_on_setting_off_and_each_hour():
    game = on_the_road("Can of Gasoline").do("Ada drive", 2).do("wait 9 hours", 3, 1)
    refused(game, "Ada drive", "out of fuel")
    assert game.do("Ada refuel Car")["Car"].fuel == 6


def test_ramming_hurts_only_what_is_smaller():
    game = on_the_road().do("vehicle Moped").do("vehicle Armoured Van").fight("Thug hd 1 hp 9")
    refused(game, "Ada ram Armoured Van", "smaller")
    assert game.do("Ada ram Thug", 6, 11, 7)["Thug"].hp == 2
    assert game.next_round().do("Ada ram Moped", 11, 4)["Moped"].health == 2


def test_a_daring_driver_gets_the_crew_away():
    game = on_the_road().fight("Thug hd 1")
    assert game.do("Ada drive away daring", 6, 12)["Bo"].place == 0
    assert game.next_round().do("Ada drive away daring", 11)["Bo"].place == -4
    assert game.next_round().do("Ada flee")["Encounter 1"].outcome == "fled"


def test_rough_use_checks_a_quality_die():
    assert Game(pc(gear=["Machete"])).do("use Machete", 2).die_of("Machete") == 4
