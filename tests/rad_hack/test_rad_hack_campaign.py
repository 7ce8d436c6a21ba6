import pytest
from rad_hack_kit import STATS, Game, pc, refused

from radlog.domain.rad_hack import RULES
from radlog.domain.refusal import NotUnderstood, PastLimit
from radlog.domain.text.syntax import slots
from radlog.session.verbs import vocabulary


def scores(hero):
    return [hero.stat(stat) for stat in STATS]


def twos(*_):
    return 2


HUMAN = (6, 5, 4, 1, 6, 6, 4, 2, 2, 3, 6, 6, 4, 4, 1, 5, 5, 5, 5, 1, 2, 3, 5, 1, 2, 3, 4)


def test_a_human_rolls_3d6_after_a_fifteen_and_arranges_freely():
    game = Game().do("create Ada", *HUMAN, 7)
    assert game.the("HeroArrived").stats == (15, 16, 11, 14, 15, 6)
    ada = game["Ada"]
    assert (ada.hp, ada.slugs, ada.profession, ada.stats["STR"]) == (9, 100, "Sniper", 16)
    answers = ["ranged", "6", "11", "14", "16"]
    game.do("create Bo choose", *HUMAN, 7, answers=answers)
    assert (scores(game["Bo"]), game["Bo"].arms) == ([11, 6, 14, 15, 16, 15], "ranged")


def test_a_mutant_rerolls_ones_and_twenties_and_duplicate_mutations():
    nix = Game().do("create Nix Mutant", 20, 1, 19, 2, 3, 4, 5, 6, 6, 1, 2, 5, 5, 11)["Nix"]
    assert (scores(nix), nix.hp, nix.slugs, nix.ability_die) == ([19, 2, 3, 4, 5, 6], 10, 30, 4)
    assert [it.name for it in nix.abilities] == ["Spines", "Web"]


def test_a_psionic_has_a_weak_body_and_may_swap_one_pair():
    faces = (1, 1, 6, 6, 3, 3, *[1, 3, 3, 3] * 3, 4, 1, 1, 9, 10)
    syb = Game().do("create Syb Psionic choose", *faces, answers=["STR and CHA"])["Syb"]
    assert (scores(syb), syb.hp, syb.precognition) == ([9, 14, 8, 9, 9, 4], 8, True)
    assert [it.name for it in syb.abilities] == ["Psi-Blast", "Sleep"]


@pytest.mark.parametrize("stats", ["15 15 13 10 8 8", "18 10 8 8 8 8"])
def test_a_robot_buys_its_stats_and_picks_its_modules(stats):
    tin = Game().do(f"create Tin Robot stats {stats} abilities Loudspeaker, Drone Bay", 10, 6)[
        "Tin"
    ]
    assert (scores(tin), tin.hp, tin.ap, tin.slugs) == (list(map(int, stats.split())), 14, 2, 60)
    assert [it.name for it in tin.abilities] == ["Loudspeaker", "Drone Bay"]


@pytest.mark.parametrize(
    ("stats", "why"),
    [("18 11 8 8 8 8", "cost 28"), ("19 8 8 8 8 8", "8 to 18"), ("7 8 8 8 8 8", "8 to 18")],
)
def test_a_robot_has_27_points(stats, why):
    refused(Game(), f"create Tin Robot stats {stats}", why)


def test_a_robot_can_be_built_choice_by_choice():
    answers = ["18", "10", "Laser Beam", "Jet Booster"]
    tin = Game().do("create Tin Robot choose", 1, 1, answers=answers)["Tin"]
    assert (scores(tin), tin.abilities[1].name) == ([18, 10, 8, 8, 8, 8], "Jet Booster")


def test_a_paper_character_is_entered_without_a_roll():
    text = "enter Old Nix Mutant hp 17 level 3 stats 9 14 8 7 6 5 abilities Web die 6"
    text += " gear Rifle, Light Armour"
    nix = Game().do(text)["Old Nix"]
    assert (nix.hp, nix.ap, nix.level, nix.weapon, nix.ability_die) == (17, 2, 3, "Rifle", 6)
    refused(Game(), "enter Ada hp 5 stats 9 9 9 9 9 9 abilities Sleep", "holds no powers")


def test_a_profession_and_elitism_give_advantage_when_the_gm_says():
    game = Game(pc(profession="Mechanic"), pc("Nix", "Mutant"))
    assert game.edge("Ada test INT profession") == game.edge("Ada test CHA elitist") == "advantage"
    refused(game, "Nix test CHA elitist", "Human")


@pytest.mark.parametrize(
    ("threat", "stat"),
    [
        ("force", "STR"),
        ("dodgeable", "DEX"),
        ("disease", "CON"),
        ("psionics", "INT"),
        ("illusion", "WIS"),
        ("charm", "CHA"),
    ],
)
def test_a_hazard_tests_the_stat_that_fits(threat, stat):
    game = Game(pc()).do(f"hazard Ada {threat} damage d6", 12, 4)
    assert (game.the("Tested").stat, game["Ada"].hp) == (stat, 6)


def test_a_psionic_resists_psionics_with_advantage():
    assert Game(pc(kind="Psionic")).edge("hazard Ada psionics") == "advantage"


def test_a_level_adds_a_hit_die_and_raises_a_stat_once_at_most():
    game = Game(pc()).do("level up profession Butcher", 5, 12, 13, 20, 19, 12, 1, 1, 1)
    ada = game["Ada"]
    assert (scores(ada), ada.hp, ada.max_hp) == ([13, 13, 12, 12, 12, 12], 15, 15)
    assert (ada.level, ada.profession) == (2, "Butcher")
    assert "survived a sitting" in game.told()


@pytest.mark.parametrize(
    ("kind", "start", "counts", "first_replaced"),
    [
        ("Mutant", ["Web", "Spines"], [2, 3, 3, 4, 4, 5, 5, 5], 9),
        ("Psionic", ["Sleep", "Empathy"], [3, 3, 4, 4, 5, 5, 5, 5], 8),
    ],
)
def test_abilities_and_the_ability_die_grow_on_alternate_levels(
    kind, start, counts, first_replaced
):
    game, draws = Game(pc(kind=kind, abilities=start)), iter(range(12, 20))
    for level, count in enumerate(counts, 2):
        game.do(
            "level up",
            otherwise=lambda what, _: next(draws) if what in ("mutation", "power") else 1,
        )
        assert len(game["Ada"].abilities) == count
        assert any(it.replaces for it in game.all("AbilityGained")) is (level == first_replaced)
        assert level != 5 or game["Ada"].ability_die == 8


def test_a_mutant_rolls_twice_for_a_random_stat_and_may_swap_two():
    game = Game(pc(kind="Mutant", STR=15))
    game.do("level up", 1, 3, 1, 1, 2, 20, 1, 1, 1, answers=["STR and DEX"])
    assert (scores(game["Ada"])[:3], game["Ada"].arms) == ([12, 15, 13], "ranged")


def test_a_robot_pays_one_scrap_more_than_its_new_level():
    game = Game(pc(kind="Robot", level=2, gear=[{"item": "Scrap", "count": 9}]))
    game.do("level up", answers=["WIS", "die"], otherwise=twos)
    assert (game["Ada"].holds("Scrap"), game["Ada"].ability_die) == (5, 6)
    game.do("level up", answers=["WIS", "module", "Drone Bay"], otherwise=twos)
    assert (game["Ada"].holds("Scrap"), game["Ada"].abilities[0].name) == (0, "Drone Bay")
    assert game.do("level up", otherwise=twos)["Ada"].level == 5


def test_the_use_that_exhausts_the_ability_die_still_works():
    game = Game(pc(kind="Mutant", abilities=["Chameleon"])).do("use Chameleon", 7, 2)
    assert (game.conditions("Ada"), game["Ada"].ability_die) == (["Chameleon"], 0)
    refused(game, "use Chameleon", "exhausted")
    assert game.do("rest long")["Ada"].ability_die == 4


@pytest.mark.parametrize(
    ("kind", "ability", "condition"),
    [
        ("Mutant", "Regeneration", "changed looks"),
        ("Robot", "Loudspeaker", "Loudspeaker shut down"),
        ("Psionic", "Levitation", "blacked out"),
    ],
)
def test_a_twenty_is_a_mishap_of_the_gms_choosing(kind, ability, condition):
    game = Game(pc(kind=kind, abilities=[ability], CON=25)).do(f"use {ability}", 20, 3)
    assert (game["Ada"].mishap, game["Ada"].ability_die, game.all("Healed")) == (ability, 4, [])
    assert game.do("mishap Ada backlash", otherwise=twos).conditions("Ada") == [condition]


def test_a_mishap_can_be_reversed_or_hit_an_ally():
    game = Game(pc(kind="Mutant", abilities=["Regeneration", "Spines"]), pc("Bo"))
    assert game.do("Ada use Regeneration", 20, 3).do("mishap Ada reversed", 2)["Ada"].hp == 7
    game.fight("Thug hd 1 at nearby").do("Ada use Spines on Thug", 20, 3)
    assert game.do("mishap Ada ally Bo", 4)["Bo"].hp == 5


def test_a_reactive_ability_is_free_and_can_be_offered_before_a_defence():
    game = Game(pc(kind="Mutant", abilities=["Exoskeleton", "Spore Cloud"]))
    game.fight("Thug hd 1", first=False).do("Ada use Exoskeleton", 5, 3)
    game.do("Ada always reaction ask").do("attack Ada", 5, 3, 19, 4, answers=["yes"])
    assert game.the("DefenceRolled").success


def test_psionic_powers_do_nothing_to_robots():
    game = Game(pc(kind="Psionic", abilities=["Psi-Blast"])).fight("Buzz-Drone")
    refused(game, "use Psi-Blast on Buzz-Drone", "immune")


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


def test_random_encounters_and_reactions():
    game = Game(pc())
    assert game.do("wander", 2, 9).the("WandererRolled").creature == "Raider"
    assert game.do("wander", 3).told().endswith("Nothing turns up.")
    game.do("add Thug hp 1").do("reaction Thug", 1, 6, 3)
    assert game.the("Reacted").reactions == ("flees", "tricks them", "trades")
    assert "kill" in game.do("add RAD-Head hp 1").do("reaction RAD-Head").told()
    refused(game, "add Raidder", "Did you mean Raider", NotUnderstood)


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


def test_the_gm_may_make_a_boosted_ability_harder_or_name_its_stat():
    game = Game(pc(kind="Mutant", abilities=["Climber"], DEX=9))
    tested = game.do("use Climber DEX disadvantage", 2, 9, 4).the("Tested")
    assert (tested.against, tested.success, game.conditions("Ada")) == (9, False, [])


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


def test_a_robot_that_cannot_pay_is_told_the_price_of_its_upgrade():
    assert "lacks the 3 Scrap" in Game(pc("Tin", "Robot")).do("level up", otherwise=twos).told()


def test_slugs_can_be_given():
    game = Game(pc(slugs=30), pc("Bo")).do("Ada give 20 Slugs to Bo")
    assert (game["Ada"].slugs, game["Bo"].slugs) == (10, 20)


def test_a_narrative_power_needs_no_target_with_a_sheet():
    game = Game(pc("Vex", "Psionic", abilities=["Telepathy"])).do("use Telepathy", 5, 3)
    assert "the target has their thoughts read" in game.told()
    assert not game.conditions("Vex")


def test_a_hidden_creature_has_a_reaction():
    game = Game(pc()).do("add Lurker hp 3 hidden").do("reaction Lurker", 3)
    assert game.the("Reacted").reactions == ("trades",)


def test_a_defeated_enemy_that_is_healed_gets_up():
    game = Game(pc()).fight("Rat hp 3", "Cur hp 3").do("damage Rat 3").do("heal Rat 2")
    assert (game["Rat"].hp, game["Rat"].down) == (2, False)


def test_the_unconscious_do_not_struggle_free():
    game = Game(pc(), pc("Bo")).fight("Rat hp 3").do("inflict Ada snared").do("damage Ada 10")
    assert not game.next_round().all("Tested")


@pytest.mark.parametrize("name", ["moped", "Moped 2", "Ada Drone"])
def test_no_hidden_creature_has_a_name_that_a_player_could_bring_in(name):
    game = Game(pc(slugs=30))
    refused(game, f'add "{name}" hd 1 hp 3 hidden', "would give this one away")
    game.do("add Moped Mimic hd 1 hp 3 hidden").do("buy Moped")
    assert game.the("CarArrived").who == "Moped"
