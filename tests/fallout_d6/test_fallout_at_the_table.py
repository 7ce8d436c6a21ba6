"""What a GM meets between the rules: audits, secrets, rulings, and one fight after another."""

import pytest
from fallout_kit import do, each, fight, peace, refusal, seen, told, turn_of, verdict
from kit import state_of


def audit_of(game, purpose, seat="gm"):
    rolls = [it for it in game.timeline(seat=seat) for it in it.sentences if it.roll]
    number = next(it.roll for it in reversed(rolls) if f"for {purpose}" in it.text)
    return game.audit(number, seat=seat)


def test_the_audit_of_a_roll_gives_the_cause_of_each_die_gained_or_lost():
    game = fight("Ada declare 2", "Ada attack Thug luck")
    audit = audit_of(game, "attack")
    assert audit.verdict.dice_modifiers == (("Luck", 4), ("2 actions", -1))
    assert {"    +4 dice for Luck", "    -1 die for 2 actions"} <= set(audit.lines)


def fallen_with_a_hot_core():
    """The Thug, at 3 m, dies with three rounds on his countdown, and a Raider comes."""
    shot = "damage Thug 8 at fusion core unresisted", 1
    return peace(shot, "set Thug bp 0", "add Raider at 90", thug=["Power Armour"], at=3)


def test_a_fallen_foes_fusion_core_explodes_in_the_next_fight():
    game = fallen_with_a_hot_core()
    for command in ("start", "end", "start"):
        game.do(command)
    while state_of(game, "Encounter 2").round < 3:
        game.do("pass")
    blasts = [it for _ in range(3) for it in each("Exploded", game.do("pass"))]
    assert [it.who for it in blasts] == ["Thug"]


def test_the_core_of_a_foe_from_the_last_fight_can_be_defused_in_this_one():
    game = fallen_with_a_hot_core()
    game.do("start")
    turn_of(game, "Ada").do("Ada declare 2")
    do(game, "Ada defuse Thug", 5, 5, 5)
    assert not state_of(game, "Thug").effects


def test_players_see_their_own_total_against_an_enemys_secret_dodge():
    game = fight("Ada pass", ("Thug dodge full", 5, 5, 5))
    game.do("Bo declare 2")
    do(game, "Bo attack Thug", 3)
    assert seen(game)[-2:] == [
        "Bo's attack roll comes to 3 on 2D, -1D for 2 actions.",
        "Bo's attack misses Thug.",
    ]


def test_players_do_not_learn_that_an_enemy_had_no_dice_to_dodge_with():
    game = fight("set Thug acrobat 0D", "Ada pass", "Thug dodge", "Bo declare 2")
    assert verdict(game, "Bo attack Thug").against == 10 + 5
    do(game, "Bo attack Thug", 3)
    assert not any("against" in text for text in seen(game))


def test_unresisted_dice_do_not_show_what_an_enemy_lost():
    game = peace(("damage Thug 1D unresisted", 4))
    assert state_of(game, "Thug").bp == 22
    assert not any("harm" in text or "damage" in text for text in seen(game))


def test_a_parry_meets_no_melee_weapon_once_the_sturdy_one_is_dropped():
    game = fight(("Ada parry", 5, 5, 5, 5), gear=["Machete"], thug=["Machete"], at=1)
    assert verdict(game, "Thug attack Ada").against == 20 - 5
    game.do("damage Ada 6 at right arm unresisted")
    assert verdict(game, "Thug attack Ada").against == 10 - 5


def test_energy_that_lingers_meets_energy_armour():
    flamer = '[[gear]]\nname = "Flamer"\ndamage = "2D"\ndamage_type = "energy"\nlingers = true'
    game = fight("Ada declare 2", top=flamer, gear=["Flamer"], thug=["Combat Armour"], at=1)
    do(game, "Ada attack Thug", 5, 5, 5, 5, 5, 2, 2)
    game.do("end")
    (again,) = each("DamageResisted", do(game, "wait 1 round", 2, 2))
    assert (again.damage, again.armour, again.through) == (10, 4, 2)


def test_a_cure_takes_away_the_damage_that_a_location_had_gathered():
    """Six of 26 wound. Only the first hit here changes the Wound Level."""
    shot = "damage Bo {} at left arm unresisted".format
    game = peace(shot(6), ("Bo use Stimpak", 1, 1, 1), "set Bo bp 20", shot(1))
    assert not state_of(game, "Bo").crippled
    game.do("set Bo bp 15")
    game.do(shot(4))
    assert not state_of(game, "Bo").crippled
    game.do("set Bo bp 15")
    game.do(shot(1))
    assert state_of(game, "Bo").crippled == ("left arm",)


def test_healing_every_wound_takes_it_from_uncrippled_locations_too():
    shot = "damage Bo 4 at left arm unresisted"
    game = peace(shot, ("Ada doctor Bo", 2, 2, 2, 2, 4), shot)
    assert (state_of(game, "Bo").bp, state_of(game, "Bo").crippled) == (22, ())


def test_the_roll_to_stay_up_suffers_the_rounds_actions_and_a_stun():
    game = fight("damage Ada 0 unresisted", "Ada declare 2", "set Ada Endurance 4D")
    (roll,) = each("Checked", game.do("damage Ada 16 at left arm unresisted"))
    assert roll.dice == (("2 actions", -1), ("Stunned", -1))


def test_fatal_radiation_takes_two_dice_from_initiative():
    game = peace("set Ada rads 26")
    assert each("Totalled", game.do("start"))[0].dice == (("agony", -2),)


def truck():
    return peace("vehicle Truck bp 20", "Ada board Truck")


def test_a_vehicle_that_the_gm_moves_takes_its_crew_along():
    game = truck()
    assert "Ada goes with the Truck to 30 m." in told(game.do("set Truck position 30"))
    assert [state_of(game, who).position for who in ("Ada", "Bo")] == [30, -1]


def test_a_passenger_whom_the_gm_moves_gets_out():
    game = truck()
    game.do("set Ada position 30")
    assert (state_of(game, "Truck").crew, state_of(game, "Truck").position) == ([], 0)


def test_a_vehicles_body_points_are_set_like_anybodys():
    game = truck()
    assert "at most max_bp" in refusal(game, "set Truck bp 21")
    game.do("set Truck bp 0")
    assert state_of(game, "Truck").wrecked
    assert "'defuse' it first" in refusal(game, "Ada repair Truck")


def test_water_reaches_as_far_as_the_gm_says():
    game = peace("hazard water at 3 radius 3")
    assert [it.who for it in each("Exposed", game.do("wait 1 round"))] == ["Ada"]
    assert "its dice give its radius" in refusal(game, "hazard leaking reactor radius 3")


def test_rest_is_for_those_who_have_had_none_today():
    game = peace("rest Ada light")
    assert [it.who for it in each("Healed", game.do("rest"))] == ["Bo"]
    assert "wait 1 day" in refusal(game, "rest")


def test_a_doctor_does_not_waste_the_days_roll_on_no_rads():
    assert "no Rads" in refusal(peace(), "Ada doctor Bo rads")


@pytest.mark.parametrize(
    ("command", "faces", "sentence"),
    [
        ("wait 1501 minutes", (), "Time passes: 1 day 1 hour 1 minute."),
        ("give Ada Laser Pistol", (), "Ada gets the Laser Pistol: 15 loaded and 30 spare."),
        ("give Ada Light Pistol", (), "Ada gets ammunition for the Light Pistol: 6 spare."),
        ("give Ada Stimpak count 2", (), "Ada gets the Stimpak (2)."),
        ("expose Ada to storm for 3", (1, 1), "The storm brings no flash in 3 minutes."),
        (
            "Bo use Stimpak",
            (2, 2, 2),
            "Bo's Wound Level eases to Stunned, with 7% of the Body Points lost.",
        ),
    ],
)
def test_the_timeline_says_what_happened(command, faces, sentence):
    assert sentence in told(do(peace("set Bo bp 18"), command, *faces))


def test_the_gm_trains_a_skill_of_their_own_or_a_specialisation():
    game = fight(top='[skills]\n"big guns" = { attribute = "Strength" }')
    game.do("train Ada big guns to 5D+1")
    game.do("train Ada guns: light pistol to 7D")
    assert verdict(game, "Ada check big guns vs 1").code == (5, 1)
    assert verdict(game, "Ada attack Thug").code == (7, 0)
    game.do("train Thug big guns to 6D")
    assert not any("6D" in text for text in seen(game))
