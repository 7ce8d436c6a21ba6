import pytest
from fallout_kit import do, each, fight, peace, refusal, rolled
from kit import state_of, the


def hurt(*commands, **cast):
    return peace("set Bo bp 5", "set Bo left arm 1", "set Bo head 1", *commands, **cast)


@pytest.mark.parametrize(
    ("total", "dice", "healed"), [(0, 0, 0), (5, 0, 2), (6, 1, 1), (10, 1, 1), (11, 2, 2),
                                  (20, 3, 3), (21, 4, 4), (30, 5, 5), (31, 6, 6), (50, 6, 6)],
)  # fmt: skip
def test_a_healing_rolls_total_gives_the_body_points(total, dice, healed):
    game = hurt(f"set Ada first aid 1D{total - 2:+}")
    do(game, "Ada first aid Bo", 2, *[1] * dice)
    assert state_of(game, "Bo").bp == 5 + healed


def test_first_aid_cures_no_location_but_a_doctor_who_heals_everything_does():
    game = hurt("set Bo bp 24", ("Ada first aid Bo", 2, 1, 1, 1))
    assert (state_of(game, "Bo").bp, len(state_of(game, "Bo").crippled)) == (26, 2)
    assert not state_of(hurt("set Bo bp 24", ("Ada doctor Bo", 2, 1, 1, 1)), "Bo").crippled
    assert state_of(hurt("set Bo bp 23", ("Ada doctor Bo", 2, 1, 1, 1)), "Bo").crippled


def test_each_healer_treats_each_patient_once_a_day_and_a_kit_helps():
    game = hurt("Ada first aid Bo", "Ada first aid Ada", gear=["First Aid Kit"])
    assert "already had" in refusal(game, "Ada doctor Bo")
    game.do("wait 1 day")
    assert rolled(game, "Ada first aid Bo", "first aid") == 5


def test_a_doctor_cures_one_location_against_fifteen_in_ten_minutes():
    game = hurt(("Ada doctor Bo at arm", 4, 4, 4, 2), ("Ada doctor Bo at arm", 4, 4, 4, 3))
    assert (state_of(game, "Bo").crippled, game.state().clock) == (("head",), 1200)
    assert "must wait" in refusal(fight("set Bo head 1"), "Ada doctor Bo at head")


def test_a_doctor_removes_rads_once_a_day():
    game = peace("set Bo rads 10", ("Ada doctor Bo rads", 3, 3, 3, 3, 4, 4), "Ada doctor Bo")
    assert state_of(game, "Bo").rads == 2
    assert "already had" in refusal(game, "Ada doctor Bo rads")


def test_a_stimpak_heals_three_dice_and_cures_one_chosen_location():
    game = hurt(("Bo use Stimpak at left arm", 1, 6, 3))
    assert (state_of(game, "Bo").bp, state_of(game, "Bo").crippled) == (15, ("head",))
    assert "no Stimpak left" in refusal(game, "Bo use Stimpak")


def test_in_a_fight_medicine_takes_an_action_and_a_patient_within_reach():
    game = fight("set Bo position -4", gear=["Stimpak"])
    assert "4 m away" in refusal(game, "Ada use Stimpak on Bo")
    game.do("Ada use Stimpak")
    assert game.state().up() == ["Thug"]


def test_a_robot_needs_repair():
    game = peace("set Thug bp 5", species="robot")
    for care in ("first aid", "doctor", "use Stimpak on"):
        assert "repair" in refusal(game, f"Bo {care} Thug")
    assert the("Healed", do(game, "Bo repair Thug", 2, 2, 2, 2, 5)).bp == 10
    assert "first aid" in refusal(game, "Bo repair Ada")
    game.do("set Thug bp 0")
    assert the("Checked", game.do("Ada revive Thug")).skill == "repair"


@pytest.mark.parametrize(("activity", "dice"), [("full", 3), ("light", 2), ("strenuous", 1)])
def test_natural_healing_is_an_endurance_roll_a_day(activity, dice):
    game = hurt()
    assert rolled(game, f"rest Bo {activity}", "natural healing") == dice
    game.do("rest")
    assert "already had" in refusal(game, "rest Bo")


def test_resting_away_the_last_wound_cures_every_location():
    assert not state_of(hurt("set Bo bp 24", ("rest Bo", 2, 1, 1)), "Bo").crippled


def test_first_aid_against_twenty_brings_back_the_dead_within_the_hour():
    game = peace("damage Bo 30 unresisted", "wait 60 minutes")
    do(game, "Ada revive Bo", 5, 5, 5, 5, *[2] * 10)
    bo = state_of(game, "Bo")
    assert (bo.bp, bo.injury, bo.wound, bo.dead, bo.down) == (1, 25, "Incapacitated", False, True)
    assert each("Recovered", game.do("wait 20 minutes"))


def test_each_rescuer_has_one_try_and_none_after_the_hour():
    game = peace("damage Bo 30 unresisted", ("Ada revive Bo", 5, 5, 5, 4))
    assert state_of(game, "Bo").dead
    assert "already tried" in refusal(game, "Ada revive Bo")
    assert "dead" in refusal(game, "Bo revive Bo")
    game.do("wait 61 minutes")
    assert "more than an hour" in refusal(game, "Thug revive Bo")


def test_a_new_name_brings_no_second_treatment():
    assert "already had" in refusal(hurt("Ada first aid Bo", "rename Ada Eve"), "Eve doctor Bo")
