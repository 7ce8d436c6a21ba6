import pytest
from fallout_kit import do, each, fight, next_round, peace, refusal, rolled, turn_of, verdict
from kit import kinds, state_of, the

SMG = ["Submachine Gun"]
HIT = (5, 5, 5, 5)
MISS = (1, 1, 1, 1)


def order(result):
    return the("RoundBegan", result).order


def test_initiative_is_an_agility_roll_each_round():
    game = fight("Ada pass", "Thug pass")
    assert order(do(game, "Bo pass", 2, 2, 2, 2, 5, 5, 3, 3, 3)) == ("Bo", "Thug", "Ada")


def test_ties_go_to_agility_then_perception_then_player_characters_then_the_first_to_join():
    assert order(do(peace(), "start Bo Thug Ada", 4, 4, 2, 3, 3, 2, 2, 2, 2)) == (
        "Ada", "Thug", "Bo",
    )  # fmt: skip
    game = peace("set Ada Agility 2D", "set Thug Agility 2D")
    assert order(do(game, "start Thug Bo Ada", *[3] * 6)) == ("Bo", "Ada", "Thug")
    game = peace("set Thug Agility 2D", "set Thug Perception 2D+1")
    assert order(do(game, "start Bo Thug", *[3] * 4)) == ("Thug", "Bo")


def test_like_enemies_may_share_one_initiative_roll():
    game = peace("house group initiative on", "add Raider count 3")
    assert len(each("DiceRolled", game.do("start"))) == 4


@pytest.mark.parametrize(
    ("metres", "difficulty"), [(3, 5), (10, 10), (11, 15), (25, 15), (26, 20), (50, 20)]
)
def test_range_sets_the_difficulty(metres, difficulty):
    assert verdict(fight(at=metres), "Ada attack Thug").against == difficulty


def test_beyond_long_range_there_is_no_attack():
    assert "reaches 50 m" in refusal(fight(at=51), "Ada attack Thug")


def test_a_close_attack_is_at_point_blank_and_adds_strength_damage():
    game = fight(at=3, gear=["Knife"], before=["set Ada Strength 3D+2"])
    result = do(game, "Ada attack Thug", 2, 2, 2, 2, 3, 4, 2, 2)
    assert the("AttackRolled", result).against == 5
    assert the("DamageResisted", result).damage == 9  # The knife's die, and two for Strength.
    assert "reaches 3 m" in refusal(fight(at=4, gear=["Knife"]), "Ada attack Thug")


@pytest.mark.parametrize(
    ("dodge", "metres", "difficulty"), [("dodge", 10, 7), ("dodge full", 10, 17), ("dodge", 3, 3)]
)
def test_a_dodge_replaces_the_ten_even_if_lower(dodge, metres, difficulty):
    game = fight((f"Ada {dodge}", 2, 2, 2, 1), at=metres)
    assert verdict(game, "Thug attack Ada").against == difficulty


def test_a_dodge_is_acrobat_or_athlete():
    game = fight(before=["set Ada athlete 6D"])
    assert rolled(game, "Ada dodge", "dodge") == 6
    assert rolled(game, "Ada dodge acrobat", "dodge") == 4


def test_full_defence_is_the_rounds_only_action():
    assert "only action" in refusal(fight("Ada declare 2"), "Ada dodge full")


def test_a_defence_lasts_until_the_defenders_next_turn():
    game = fight(("Ada dodge", *HIT), "Thug pass", ("Bo pass", 3, 3, 2, 2, 2, 2, 5, 5, 5))
    assert verdict(game, "Thug attack Ada").against == 20
    for who in ("Thug", "Ada", "Bo"):
        game.do(f"{who} pass")
    assert verdict(turn_of(game, "Thug"), "Thug attack Ada").against == 10


@pytest.mark.parametrize(
    ("held", "defence", "attack", "difficulty"),
    [
        ("Machete", "parry", "Machete", 15),
        ("Machete", "parry", "Light Pistol", 5),
        ("Machete", "dodge", "Machete", 5),
        ("Light Pistol", "parry", "Machete", 5),
        ("Light Pistol", "parry", "Stimpak", 15),
        ("Hunting Rifle", "parry", "Machete", 15),
    ],
)
def test_a_parry_meets_close_attacks_and_needs_something_sturdy_against_a_weapon(
    held, defence, attack, difficulty
):
    game = fight((f"Ada {defence}", *HIT), gear=[held], thug=[attack], at=1)
    assert verdict(game, "Thug attack Ada").against == difficulty


def test_cover_and_poor_light_add_up():
    game = fight()
    for cover, difficulty in (("quarter", 13), ("half", 16), ("three-quarters", 22)):
        game.do(f"set Thug cover {cover}")
        assert verdict(game, "Ada attack Thug").against == difficulty
    for light, difficulty in (("twilight", 25), ("thick smoke", 28), ("darkness", 34)):
        game.do(f"visibility {light}")
        assert verdict(game, "Ada attack Thug").against == difficulty
    game.do("set Thug cover full")
    assert "full cover" in refusal(game, "Ada attack Thug")


def test_difficulty_modifiers_can_be_rolled():
    game = fight(before=["house roll difficulty modifiers on"])
    assert the("AttackRolled", do(game, "Ada attack Thug at head", 6, *MISS)).against == 16


@pytest.mark.parametrize(
    ("cast", "location", "difficulty", "damage"),
    [
        ({}, "head", 13, 23),
        ({}, "torso", 10, 11),
        ({}, "left arm", 13, 9),
        ({}, "leg", 13, 9),
        ({}, "eyes", 22, 23),
        ({}, "combat inhibitor", 10, 11),
        ({"species": "robot"}, "sensor", 22, 11),
        ({"species": "robot"}, "eyes", 22, 11),
        ({"species": "robot"}, "combat inhibitor", 22, 9),
        ({"thug": ["Power Armour"]}, "fusion core", 22, 9),
        ({"creature": "Radscorpion"}, "tail", 13, 9),
        ({"creature": "Sentry Bot"}, "treads", 13, 9),
        ({"creature": "Sentry Bot"}, "head", 10, 11),
    ],
)
def test_vats_changes_difficulty_and_damage(cast, location, difficulty, damage):
    game = fight(before=["set Thug Agility 3D", "set Thug Endurance 0D+99"], **cast)
    result = do(game, f"Ada attack Thug at {location}", 6, 5, 5, 5, 5, 3, 3, 3)
    resisted = the("DamageResisted", result)
    assert the("AttackRolled", result).against == difficulty
    assert resisted.damage + sum(amount for _, amount in resisted.modifiers) == damage


def test_a_shot_at_a_held_weapon_damages_it_and_not_its_holder():
    game = fight()
    result = do(game, "Ada attack Thug at weapon", 6, 5, 5, 5, 5, 3, 3, 3, 3, 3)
    thug = state_of(game, "Thug")
    assert the("AttackRolled", result).against == 22
    assert (thug.bp, thug.wound, thug.held, thug.items) == (26, "Unhurt", "", {})


def test_a_large_weapon_is_easier_to_hit_and_has_ten_body_points():
    game = fight(thug=["Hunting Rifle"])
    result = do(game, "Ada attack Thug at weapon", *HIT, 5, 4, 4, 3, 3)
    assert (the("AttackRolled", result).against, the("WeaponDamaged", result).amount) == (13, 9)
    assert state_of(game, "Thug").held == "Hunting Rifle"


def test_each_round_of_aiming_adds_a_die_up_to_three():
    game, dice = fight(), []
    for _ in range(4):
        game.do("Ada aim at Thug")
        dice.append(rolled(turn_of(game, "Ada"), "Ada attack Thug"))
    assert dice == [5, 6, 7, 7]
    assert rolled(game, "Ada attack Bo") == 4


@pytest.mark.parametrize("action", ["attack Thug", "dodge", "move to 1", "pass"])
def test_an_attack_or_anything_else_ends_the_aim(action):
    game = next_round(fight("Ada aim Thug"))
    game.do(f"Ada {action}")
    assert not state_of(game, "Encounter 1").aims


def test_losing_body_points_ends_the_aim_and_a_harmless_hit_does_not():
    game = fight("Ada aim Thug", "damage Ada 0 unresisted")
    assert state_of(game, "Encounter 1").aims
    game.do("damage Ada 1 unresisted")
    assert not state_of(game, "Encounter 1").aims


def test_a_burst_only_weapon_cannot_be_aimed_but_one_with_both_modes_can():
    assert "cannot be aimed" in refusal(fight(gear=["Light Machine Gun"]), "Ada aim Thug")
    assert rolled(next_round(fight("Ada aim Thug", gear=SMG)), "Ada attack Thug") == 5


def test_single_fire_repeats_while_the_ammunition_lasts():
    game = fight("Ada declare 3", ("Ada attack Thug", 2, 2), before=["set Ada Light Pistol 2"])
    do(game, "Ada attack Thug", 2, 2)
    assert "empty" in refusal(game, "Ada attack Thug")
    do(game, "Ada reload")
    assert state_of(game, "Ada").stock == {"Light Pistol": 6, "Light Pistol spare": 6}
    assert game.state().up() == ["Thug"]


def test_drawing_and_changing_a_setting_are_actions():
    game = fight("Ada declare 2", gear=["Knife", *SMG])
    assert "drawing it is an action" in refusal(game, "Ada attack Thug with Submachine Gun")
    game.do("Ada draw Submachine Gun")
    game.do("Ada switch single")
    assert game.state().up() == ["Thug"]


def spread(metres, *commands, gear=SMG):
    """The dice of damage, and who is rolled against, with three others beside the Thug."""
    game = fight(*commands, gear=gear, at=metres, before=["set Ada guns 12D"])
    for name, gap in (("Far", 3), ("Next", 2), ("Near", -1)):
        game.do(f"add Raider called {name} at {metres + gap}")
    dice, result = rolled(game, "Ada attack Thug", "damage"), game.do("Ada attack Thug")
    assert len({it.total for it in each("AttackRolled", result)}) == 1
    return dice, [it.target for it in each("AttackRolled", result)]


def test_a_burst_loses_a_die_and_gains_a_target_with_each_range_increment():
    assert spread(15) == (5, ["Thug"])
    assert spread(30) == (4, ["Thug", "Near"])
    assert spread(60) == (3, ["Thug", "Near", "Next"])


def test_a_burst_weapon_fired_singly_loses_a_die_and_does_not_spread():
    assert spread(60, "Ada declare 2", "Ada switch single") == (4, ["Thug"])


def test_a_shotgun_always_spreads():
    assert spread(30, gear=["Double-barrelled Shotgun"]) == (5, ["Thug", "Near"])


def test_spread_finds_friends_too_and_vats_affects_the_first_target_only():
    game = fight("set Bo position 31", gear=SMG, at=30)
    result = do(game, "Ada attack Thug at head", 4, 4, 4, 4, 2, 2, 2, 2, 4, 4)
    outcomes = [(it.target, it.against, it.success) for it in each("AttackRolled", result)]
    assert outcomes == [("Thug", 18, False), ("Bo", 15, True)]


def test_a_burst_spends_three_rounds_and_a_short_one_loses_a_die():
    game = fight(gear=SMG, before=["set Ada guns 12D"])
    assert the("RoundsFired", game.do("Ada attack Thug")).rounds == 3
    game.undo()
    game.do("set Ada Submachine Gun 2")
    assert rolled(game, "Ada attack Thug", "damage") == 4


def test_a_sweep_fires_its_declared_bursts_and_then_empties_the_magazine_in_vain():
    game = fight(gear=SMG)
    result = do(game, "Ada sweep Thug bursts 3", *[2] * 6)
    assert [it.total for it in each("AttackRolled", result)] == [4, 4, 4]
    assert [it.hit for it in each("AttackSeen", result)] == [False] * 7
    assert state_of(game, "Ada").stock["Submachine Gun"] == 0


def test_three_bursts_leave_twenty_one_rounds():
    game = fight("Ada declare 3", *[("Ada attack Thug", 2, 2)] * 3, gear=SMG)
    assert state_of(game, "Ada").stock["Submachine Gun"] == 21


def test_a_declared_burst_at_no_dice_misses():
    result = do(fight("Ada declare 5", gear=SMG), "Ada attack Thug")
    assert kinds(result) == ["Attacked", "RoundsFired", "AttackSeen", "ActionTaken"]


def test_targets_are_not_told_which_bursts_could_have_hit():
    game = fight("Ada pass", ("Thug sweep Ada bursts 2", *[2] * 4), thug=SMG)
    seen = kinds(game.records(seat="Ada")[-1])
    assert seen == ["Attacked", "AttackSeen"] * 10 + ["TurnEnded"]
    assert len({it.tell() for it in each("AttackSeen", game.records(seat="Ada")[-1])}) == 1


@pytest.mark.parametrize(
    ("ammo", "armour", "through"),
    [("armour-piercing", 2, 4), ("armour-piercing", 0, 4), ("hollow-point", 3, 1),
     ("hollow-point", 0, 6)],
)  # fmt: skip
def test_special_ammunition_gains_or_loses_a_point_by_armour(ammo, armour, through):
    before = [f"give Ada Light Pistol {ammo}", f"Ada reload {ammo}", "set Thug max_bp 99"]
    game = fight(before=[*before, f"set Thug physical_armour {armour}"])
    result = do(game, "Ada attack Thug", *HIT, 3, 3, 3, 3, 3)
    assert the("DamageResisted", result).through == through
    assert state_of(game, "Ada").stock["Light Pistol spare"] == 18


def test_half_a_move_is_free_and_more_is_an_action():
    assert fight("Ada move to 5").state().up() == ["Ada"]
    assert fight("Ada move to 6").state().up() == ["Thug"]
    assert "already moved" in refusal(fight("Ada move to 5"), "Ada move to 7")


@pytest.mark.parametrize(("metres", "difficulty"), [(11, 5), (20, 5), (21, 10), (50, 20)])
def test_running_is_five_harder_for_each_further_move(metres, difficulty):
    assert verdict(fight(), f"Ada move to {metres}").against == difficulty


def test_a_failed_run_covers_one_move_and_the_gm_may_cap_running():
    assert state_of(fight(("Ada move to -30", *MISS)), "Ada").position == -10
    assert "at most 40 m" in refusal(fight("house cap running on"), "Ada move to 41")


def test_players_see_none_of_an_enemys_numbers():
    game = fight("Ada pass", ("Thug dodge", 5, 5, 5))
    game.do("Bo attack Thug")
    told = [event for record in game.records(seat="Bo") for event in record.events]
    assert not [it for it in told if type(it).__name__ in ("AttackRolled", "DefenceSet")]
    assert not [it for it in told if type(it).__name__ == "DiceRolled" and it.who == "Thug"]
    thug = game.state(seat="Bo").named["Thug"]
    assert (thug.bp, thug.codes, thug.damage, thug.weapon.damage) == (0, {}, {}, (0, 0))
    assert not game.sheet("Thug", seat="Bo").gauges
