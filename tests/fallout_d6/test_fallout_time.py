"""A round is five seconds, in a fight or out of it, and whatever is timed runs out."""

from fallout_kit import do, each, fight, next_round, peace, refusal, rolled, turn_of
from kit import state_of

HOURS = 60 * 60


def test_a_torso_hit_does_not_outlast_a_rest():
    game = fight("damage Ada 6 at torso unresisted", "end", "rest", "start")
    assert not state_of(game, "Ada").effects
    assert rolled(next_round(game), "Ada attack Thug") == 4


def test_those_who_rest_in_different_ways_share_one_night():
    game = peace("rest Ada light", "rest Bo strenuous")
    assert game.state().clock == 8 * HOURS
    game.do("wait 16 hours")
    game.do("rest")
    assert game.state().clock == 32 * HOURS


def test_nobody_sleeps_in_a_hazard():
    assert "in a hazard" in refusal(peace("hazard water"), "rest")


def test_care_between_fights_takes_a_round_in_which_a_countdown_runs():
    game = peace("vehicle Truck at 90", ("set Truck bp 0", 1), "Bo use Stimpak")
    assert each("Exploded", game.do("Ada first aid Bo"))


def test_what_runs_out_while_somebody_is_away_is_over_when_they_are_back():
    game = peace("Bo use Rad-X", "damage Bo 1 unresisted", "away Bo", "wait 2 hours", "back Bo")
    assert not state_of(game, "Bo").effects


def lagging():
    """Ada is Stunned in a fight that waits, while Bo's goes on for three rounds."""
    game = peace("add Raider", "start Ada Thug", "damage Ada 1 unresisted", "start Bo Raider")
    while state_of(game, "Encounter 2").round < 4:
        game.do(f"{state_of(game, 'Encounter 2').waiting[0]} pass")
    assert "stunned" in state_of(game, "Ada").effects
    return game


def test_one_who_comes_out_of_a_slower_fight_catches_up_with_the_clock():
    for way_out in ("leave Thug", "end Encounter-1"):
        game = lagging()
        game.do(way_out)
        assert not state_of(game, "Ada").effects


def test_blindness_ends_when_the_gm_cures_the_eyes():
    game = peace("damage Ada 6 at eyes unresisted", "set Ada eyes 0")
    assert not state_of(game, "Ada").effects


def test_a_blast_that_fells_everybody_is_no_defeat_if_one_of_the_party_lives():
    game = peace(
        "remove Bo", "vehicle Truck", "set Thug bp 1", "start", ("set Truck bp 0", 1), at=1
    )
    for _ in range(3):
        game.do("pass")
    blast, resistance, torso, stays_down = [4] * 6, (2, 2), (3, 4), (2, 2, *[2] * 10)
    do(game, "pass", *blast, *resistance, *torso * 2, *stays_down, *resistance)
    assert (state_of(game, "Ada").down, state_of(game, "Encounter 1").outcome) == (True, "won")


def test_one_who_is_given_a_second_turn_declares_and_moves_afresh():
    game = fight("Ada declare 2", "Ada move to 8", "Ada pass", "next Ada", "Ada move to 5")
    assert rolled(game, "Ada attack Thug") == 4


def test_opponents_follow_the_side():
    game = fight("side Bo foes", "add Raider at 5", "side Raider party")
    for who, opponents in (("Raider", {"Bo", "Thug"}), ("Bo", {"Ada", "Raider"})):
        game.do(f"next {who}")
        attacks = [it.command for it in game.options() if it.command.verb == "attack"]
        assert {it.target for it in attacks} == opponents


def test_a_neutral_can_be_attacked_but_rolls_no_initiative_and_is_left_alone():
    game = fight("add Raider at 2", "side Raider neutral")
    assert "Ada attack Raider" in [it.text for it in game.options()]
    assert "Raider" not in [it.target for it in each("Attacked", game.do("auto 9"))]
    assert "Raider" not in state_of(game, "Encounter 1").waiting
    turn_of(fight("add Raider at 2", "side Raider neutral", "next Raider"), "Ada")
