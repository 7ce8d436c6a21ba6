import pytest
from msgspec import structs
from rad_hack_kit import Game, pc, refused

DUMMY = "Thug hd 1 hp 50 ap 0"


@pytest.mark.parametrize(("face", "passes"), [(11, True), (12, False)])
def test_a_test_passes_only_below_the_stat(face, passes):
    assert Game(pc()).do("test STR", face).the("Tested").success is passes


def test_advantage_keeps_the_lower_and_disadvantage_the_higher():
    game = Game(pc())
    assert game.do("test STR advantage", 15, 11).the("Tested").success
    assert not game.do("test STR disadvantage", 15, 11).the("Tested").success


def test_two_advantages_and_one_disadvantage_leave_one_die():
    game = Game(pc(profession="Mechanic", gear=["Aggro"])).do("use Aggro", 3)
    assert not game.do("test STR profession disadvantage", 15).the("Tested").success


@pytest.mark.parametrize(
    ("level", "hd", "face", "total"), [(3, 5, 9, 11), (3, 5, 10, 12), (5, 3, 11, 11)]
)
def test_a_powerful_enemy_adds_its_lead_to_the_roll(level, hd, face, total):
    game = Game(pc(level=level)).fight(f"Thug hd {hd}", first=False)
    roll = game.do("attack Ada", face, otherwise=lambda *_: 1).the("DefenceRolled")
    assert (roll.total, roll.success) == (total, total < 12)


def test_a_natural_one_always_passes_in_combat_and_nowhere_else():
    game = Game(pc(STR=8)).fight("Titan hd 10")
    assert game.do("Ada test STR against Titan", 1).the("Tested").total == 10
    assert not game.the("Tested").success
    assert game.do("attack Titan", 1, 3).the("AttackRolled").critical
    assert game.do("attack Ada", 1).the("DefenceRolled").success


def test_only_a_natural_twenty_is_an_enemy_critical():
    game = Game(pc(STR=22, hp=30)).fight("Thug hd 3", first=False)
    assert game.do("attack Ada", 20, 3, 2).the("DamageTaken").amount == 10
    game = Game(pc()).fight("Thug hd 3", first=False)
    assert game.do("attack Ada", 18, 3, 2).the("DamageTaken").amount == 5


def test_a_dropped_die_is_no_critical_and_no_fumble():
    game = Game(pc(gear=["Machete"])).fight(DUMMY)
    assert not game.do("attack Thug disadvantage", 1, 14).the("AttackRolled").success
    game.next_round().do("attack Thug advantage", 20, 5, 4)
    assert game["Thug"].hp == 46


@pytest.mark.parametrize(
    ("enemy", "ap"),
    [("hd 3", 2), ("hd 1", 0), ("hd 12", 10), ("hd 9 shield large", 10), ("hd 2 shield small", 3)],
)
def test_an_enemy_has_one_less_ap_than_hd_and_ten_at_most(enemy, ap):
    assert Game().do(f"add Thug {enemy} hp 1")["Thug"].ap == ap


def test_an_enemys_hp_are_a_d8_for_each_hd():
    assert Game().do("add Thug hd 3", 8, 1, 4)["Thug"].hp == 13


def test_armour_is_a_pool_that_an_hours_rest_refills():
    game = Game(pc(gear=["Medium Armour", "Small Shield"]))
    assert [game.do(f"damage Ada {hit}")["Ada"].hp for hit in (4, 5, 3)] == [10, 7, 4]
    assert (game.do("rest")["Ada"].ap, game["Ada"].hp) == (6, 4)


def test_taking_armour_off_and_on_repairs_nothing():
    game = Game(pc(gear=["Medium Armour"])).do("damage Ada 3").do("stow Medium Armour")
    assert (game["Ada"].ap, game.do("wear Medium Armour")["Ada"].ap) == (0, 1)


def test_armour_off_the_class_list_adds_its_full_ap():
    game = Game(pc(kind="Psionic", gear=["Heavy Armour"])).do("set Ada ap 0").fight(DUMMY)
    assert game.do("attack Thug", 5).the("AttackRolled").success
    assert game.do("attack Ada", 5).the("DefenceRolled").total == 11
    assert not game.do("attack Thug", 6).the("AttackRolled").success


@pytest.mark.parametrize(
    ("sheet", "item", "allowed"),
    [
        ({"arms": "melee"}, "Heavy Melee", True),
        ({"arms": "melee"}, "Heavy Ranged", False),
        ({"arms": "ranged"}, "Heavy Melee", False),
        ({"arms": "ranged"}, "Medium Melee", True),
        ({}, "Large Shield", True),
        ({"kind": "Mutant", "DEX": 13}, "Heavy Ranged", True),
        ({"kind": "Mutant", "DEX": 13}, "Heavy Melee", False),
        ({"kind": "Mutant"}, "Heavy Armour", False),
        ({"kind": "Mutant"}, "Small Shield", True),
        ({"kind": "Mutant"}, "Large Shield", False),
        ({"kind": "Robot"}, "Heavy Ranged", True),
        ({"kind": "Robot"}, "Large Shield", True),
        ({"kind": "Psionic"}, "Light Ranged", True),
        ({"kind": "Psionic"}, "Medium Melee", False),
        ({"kind": "Psionic"}, "Small Shield", False),
    ],
)
def test_each_class_has_its_arms(sheet, item, allowed):
    assert (Game(pc(gear=[item], **sheet)).conditions("Ada") == []) is allowed


def test_a_weapon_off_the_list_hinders_attack_and_defence_but_not_initiative():
    game = Game(pc(kind="Psionic", gear=["Machete"])).do(f"add {DUMMY}").do("start", 3)
    assert not game.do("attack Thug", 2, 15).the("AttackRolled").success
    assert not game.do("attack Ada", 2, 15, 1).the("DefenceRolled").success


@pytest.mark.parametrize(
    ("kind", "armed", "unarmed"),
    [("Human", 8, 6), ("Mutant", 6, 4), ("Robot", 6, 4), ("Psionic", 4, 1)],
)
def test_damage_comes_from_the_class(kind, armed, unarmed):
    game = Game(pc(kind=kind, gear=["Knife"])).fight(DUMMY)
    game.do("attack Thug", 5, otherwise=lambda _, sides: sides).next_round()
    game.do("attack Thug with unarmed", 1, otherwise=lambda _, sides: sides)
    assert game["Thug"].hp == 50 - armed - 2 * unarmed


def test_heavy_damage_explodes_and_checks_quality_once():
    game = Game(pc(gear=["Heavy Melee"])).fight("Thug hd 3 hp 24")
    assert game.do("attack Thug", 5, 8, 8, 3, 3).the("DamageDealt").amount == 19
    assert game.die_of("Heavy Melee") == 6
    game = Game(pc(gear=["Heavy Melee"])).fight("Thug hd 3 hp 40")
    assert game.do("attack Thug", 1, 8, 8, 3, 3)["Thug"].hp == 40 - 36


def test_an_enemy_with_a_powerful_weapon_explodes_too():
    game = Game(pc(hp=20)).fight("Thug hd 2 explodes", first=False)
    assert game.do("attack Ada", 15, 6, 2)["Ada"].hp == 12


def test_a_critical_doubles_the_dice_and_not_the_level():
    game = Game(pc(kind="Mutant", level=2, abilities=["Parasite"])).fight(DUMMY)
    assert game.do("use Parasite on Thug", 1, 4, 3).the("DamageDealt").amount == 10


def test_an_enemy_critical_is_soaked_and_batters_the_armour():
    game = Game(pc(gear=["Small Shield", "Medium Armour"])).do("set Ada ap 4")
    game.fight("Thug hd 3", first=False).do("attack Ada", 20, 3, 2, 2)
    assert (game["Ada"].hp, game.die_of("Medium Armour"), game.die_of("Small Shield")) == (4, 4, 6)


def test_what_breaks_is_improvised_or_gives_no_ap():
    gear = [{"item": "Machete", "die": 4}, {"item": "Heavy Armour", "die": 4}]
    game = Game(pc(gear=gear)).fight(DUMMY).do("attack Thug", 20, 1).do("attack Ada", 20, 1, 2)
    assert (game["Ada"].ap, game["Ada"].max_ap) == (0, 0)
    assert game.do("attack Thug", 5, 6).all("DiceRolled")[1].sides == (6,)


def test_a_gun_is_checked_on_a_twenty_but_not_on_maximum_damage():
    game = Game(pc(gear=["Rifle"], slugs=2)).fight(f"{DUMMY} at far-away")
    game.do("attack Thug", 5, 8).next_round().do("attack Thug", 20, 2).next_round()
    assert (game.die_of("Rifle"), game["Ada"].slugs) == (4, 0)
    refused(game, "attack Thug", "takes a Slug")


@pytest.mark.parametrize(
    ("hd", "dice"),
    list(
        enumerate(
            [
                "4",
                "6",
                "4 4",
                "10",
                "12",
                "6 8",
                "8 8",
                "6 6 6",
                "10 10",
                "10 12",
                "12 12",
                "12 6 8",
            ],
            1,
        )
    ),
)
def test_enemy_damage_goes_by_hd(hd, dice):
    game = Game(pc(hp=99)).fight(f"Thug hd {hd}", first=False)
    game.do("attack Ada", 19, otherwise=lambda *_: 1)
    assert game.all("DiceRolled")[1].sides == tuple(map(int, dice.split()))
    flat = Game(pc(hp=99), flat_enemy_damage=True).fight(f"Thug hd {hd}", first=False)
    assert flat.do("attack Ada", 19)["Ada"].hp == 99 - (hd + 1)


@pytest.mark.parametrize(("hd", "faces", "damage"), [(11, (12, 1), 13), (12, (5, 4, 3), 12)])
def test_damage_past_the_printed_table(hd, faces, damage):
    game = Game(pc(hp=99)).fight(f"Thug hd {hd}", first=False)
    assert game.do("attack Ada", 19, *faces)["Ada"].hp == 99 - damage


@pytest.mark.parametrize(("slugs", "count", "shots"), [(10, 2, 2), (3, 5, 3)])
def test_a_burst_spends_a_slug_a_shot_and_jams(slugs, count, shots):
    game = Game(pc(gear=["SMG"], slugs=slugs)).fight(f"{DUMMY} at nearby")
    game.do("attack Thug burst", count, *[15] * shots).next_round()
    assert (game["Ada"].slugs, game.die_of("SMG")) == (slugs - shots, 6)
    refused(game, "attack Thug", "jammed")
    assert not game.do("clear")["Ada"].items["SMG"].jammed
    assert game.game.up() == ["Thug"]


def test_a_weapon_that_a_burst_uses_up_is_not_there_to_jam():
    """An edited party sheet can put a consumable in a hand."""
    game = Game(pc(gear=["SMG"], slugs=9)).fight(f"{DUMMY} at nearby")
    game["Ada"].items["SMG"] = structs.replace(game["Ada"].items["SMG"], kind="gear", die=4)
    game.do("attack Thug burst", otherwise=lambda _, sides: 20 if sides == 20 else 1)
    assert "SMG" not in game["Ada"].items


def test_a_burst_may_switch_targets():
    game = Game(pc(gear=["SMG"], slugs=9)).fight(f"{DUMMY} count 2 at nearby")
    game.do("attack Thug 1 burst then Thug 2", 3, 15, 15, 15)
    assert [it.target for it in game.all("AttackRolled")] == ["Thug 1", "Thug 2", "Thug 2"]


def test_those_who_pass_initiative_go_before_the_enemies_in_any_order():
    game = Game(pc("Bo", DEX=9), pc(), pc("Cy")).do("add Thug hd 5 hp 9").do("start", 9, 11, 2)
    assert game["Encounter 1"].waiting == ["Ada", "Cy", "Thug", "Bo"]
    refused(game, "Bo pass", "Ada or Cy's turn")
    assert game.do("Cy pass").game.up() == ["Ada"]


def test_shooting_at_close_range_hinders_whoever_shoots():
    game = Game(pc(gear=["Bow"])).fight(f"{DUMMY} ranged")
    assert not game.do("attack Thug", 2, 15).the("AttackRolled").success
    defence = game.do("attack Ada", 2, 15).the("DefenceRolled")
    assert (defence.stat, defence.success) == ("DEX", True)


def test_the_gm_may_name_another_stat():
    game = Game(pc(INT=3)).fight(DUMMY)
    assert game.do("attack Thug INT", 5).the("AttackRolled").against == 3


def test_a_turn_is_a_nearby_move_and_an_action_or_a_far_move():
    game = Game(pc(gear=["Machete"])).fight(f"{DUMMY} at distant")
    refused(game, "attack Thug", "reaches Close, and Thug is Distant")
    game.do("move to Thug")
    refused(game, "move to Thug", "already moved")
    game.do("run to Thug").next_round()
    assert game["Ada"].place == 2
    assert game.do("attack Thug", 15)["Ada"].place == 3
    assert game.next_round().do("attack Thug retreat", 15)["Ada"].place == 2


@pytest.mark.parametrize(
    ("length", "steps"),
    [
        ("feet 5", 0),
        ("feet 60", 1),
        ("feet 120", 2),
        ("feet 121", 3),
        ("metres 1.5", 0),
        ("metres 20", 1),
        ("metres 41", 3),
    ],
)
def test_a_shared_limit_belongs_to_the_nearer_range(length, steps):
    assert Game(pc()).do(f"add {DUMMY}").do(f"place Thug {length} from Ada")["Thug"].place == steps


def test_a_party_that_flees_leaves_its_fallen():
    game = Game(pc(), pc("Bo")).fight(f"{DUMMY} at nearby").do("damage Bo 10")
    refused(game, "Ada flee", "must be Distant")
    game.do("Ada run away").next_round().do("Ada flee")
    assert (game["Encounter 1"].outcome, game["Bo"].dead, game["Ada"].dead) == ("fled", True, False)


def test_a_party_that_loses_is_gone_for_good():
    assert Game(pc()).fight(DUMMY).do("damage Ada 10")["Ada"].dead


def test_healing_in_mid_fight_neither_wakes_nor_spares_the_table():
    game = Game(pc(), pc("Bo")).fight(DUMMY).do("damage Bo 10").do("heal Bo 3")
    assert game["Bo"].down
    assert game.do("damage Thug 50", 1, 2)["Bo"].hp == 5


def test_deadlier_combat_rolls_for_a_critical_and_kills_at_nothing():
    game = Game(pc(), pc("Bo"), deadlier_combat=True).fight(f"{DUMMY} count 2")
    assert game.do("Ada attack Thug 1", 1, 1, 8)["Thug 1"].down
    game.do("Bo pass").do("attack Ada", 20, 1, 1)
    assert (game["Ada"].down, game["Ada"].hp) == (True, 8)
    assert (game.do("end")["Ada"].down, game["Ada"].hp) == (False, 8)
    assert game.do("damage Bo 10")["Bo"].dead


def test_precognition_redoes_any_roll_once_a_sitting_with_advantage():
    game = Game(pc(kind="Psionic"))
    assert game.do("test STR disadvantage", 3, 19, 18, 4, answers=["yes"]).the("Tested").success
    assert not game.do("test STR", 19).all("DecisionRequested")
    game.do("end sitting").do("damage Ada 10")
    assert not game.do("recover Ada", 8, 8, 1, 2, answers=["yes"])["Ada"].dead


def test_a_human_orders_a_robot_with_its_hd_and_the_order_added():
    game = Game(pc(CHA=14)).fight("Bot hd 3 machine", DUMMY)
    assert not game.do("order attack Bot", 8).the("Tested").success
    game.next_round().do("order attack Bot", 7, 2, 3)
    assert game["Bot"].statuses[0].ends == game.game.clock + 5
    refused(game, "Bot attack Ada", "nothing but its order")
    assert game.do("Bot attack Thug", 5, 2, 2)["Thug"].hp == 46
    for _ in range(5):
        assert game.conditions("Bot")
        game.next_round()
    assert not game.conditions("Bot")


def test_only_humans_give_orders_and_a_robot_characters_level_is_its_hd():
    game = Game(pc(), pc("Tin", "Robot", level=2))
    refused(game, "Tin order inform Tin", "Only a Human")
    assert game.do("Ada order shut down Tin", 5, 1, 1).the("Tested").total == 11
    refused(game, "Tin mend", "shut down")
