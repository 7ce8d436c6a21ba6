"""Approach tests, in combat and in scenic time, and healing."""

import pytest
from kit import state_of, the
from rads_kit import asked, board, demon, energy, extra, fight, game, play, rad, refused

from radlog.domain.refusal import NotYourSeat

PREPARED = "Sam prepare", 6
PAIR = rad() + rad("Diana")


@pytest.mark.parametrize(("faces", "passes"), [((3, 4), True), ((3, 3), False)])
def test_a_test_in_combat_costs_one_energy_and_takes_no_reroll(faces, passes):
    session = game(rad() + extra(), PREPARED, "test quick to kick the ladder away")
    assert [it.seat for it in session.options()] == ["gm", "gm"]
    tested = the("Tested", play(session, ("yes", *faces)))
    assert (tested.success, tested.against, energy(session, "Sam")) == (passes, 9, 23)
    assert (asked(session), session.state().up()) == (None, ["Thug"])


def test_a_plan_that_does_not_fit_in_a_round_costs_nothing():
    session = game(rad() + extra(), PREPARED, "test quick to pick the lock", "no")
    assert (energy(session, "Sam"), fight(session).actions) == (24, 1)


def test_the_round_of_a_test_has_small_dice_no_attack_no_move_and_no_help():
    session = game(rad(moves="counter quicken") + rad("Diana") + extra(attack=1), "Sam prepare")
    assert the_sides(play(session, ("Diana balance", 6, 1)))[0] == (6,)
    refused(session, "attack Thug", "cannot attack")
    refused(session, "quicken", "no tactical move")
    refused(session, "test quick job", "no day job")
    refused(session, "test quick with Diana", "no help")
    assert the_sides(play(session, "pass", "pass", ("attack Sam", 6))) == [(6,)]
    assert not asked(session)


def the_sides(result):
    return [it.sides for it in result.events if type(it).__name__ == "DiceRolled"]


def test_a_late_test_needs_the_right_dice_and_no_move_made():
    cast = rad(moves="counter quicken") + extra(attack=1)
    refused(game(cast, ("Sam balance", 6)), "test quick", "a d6 on both")
    refused(game(cast, ("Sam focus attack", 6), ("quicken", 1)), "test quick", "no tactical move")
    session = game(cast, ("Sam focus attack", 6), "test quick", ("yes", 1, 1), ("attack Sam", 6))
    assert not asked(session)


def test_a_copied_sabotage_or_aid_needs_no_second_roll():
    session = game(rad() + demon(), PREPARED, ("test quick copy sabotage on Demon", 4, 4))
    play(session, "attack", "this round")
    assert energy(session, "Sam") == 23
    assert the("DefenceRolled", play(session, ("attack Sam", 6))).against == 5
    cast = rad(moves="slow delay") + rad("Diana") + demon()
    session = game(cast, "Sam prepare", ("Diana balance", 6, 1))
    play(session, ("test quick copy aid on Diana", 4, 4))
    assert asked(session) == ("Diana", "aspect")


def test_a_copied_quicken_rolls_a_free_d6():
    session = game(board() + rad(moves="aid slow") + extra(), PREPARED)
    assert the_sides(play(session, ("test quick copy quicken", 4, 4, 5))) == [(8, 8), (6,)]
    assert (fight(session).spaces, energy(session, "Sam")) == (11, 23)


def test_a_copied_counter_waits_for_the_next_round_and_lapses_on_the_next_turn():
    copy = "test quick copy counter", 4, 4
    session = game(rad() + extra(attack=1, tactics=3), PREPARED, copy, ("attack Sam", 6))
    assert not asked(session)
    play(session, ("Sam focus tactics", 1, 1), ("attack Sam", 6))
    assert the_sides(play(session, ("yes", 6))) == [(6,)]
    assert energy(session, "Sam", "Thug") == (23, 18)
    late = game(rad() + extra(attack=1), PREPARED, copy, "pass", ("Sam balance", 6), "pass")
    play(late, ("attack Sam", 6))
    assert not asked(late)


def test_a_copied_protect_works_in_the_round_of_its_test():
    session = game(PAIR + extra(), "Sam prepare", ("Diana balance", 6, 1))
    play(session, ("test quick copy protect", 4, 4), "pass", ("attack Diana", 4), ("yes", 5))
    assert energy(session, "Sam", "Diana") == (23, 24)


def test_a_copied_savage_lasts_for_the_next_turns_attack():
    session = game(rad() + extra(), PREPARED, ("test quick copy savage", 4, 4), "pass")
    play(session, ("Sam balance", 6), ("attack Thug", 5), ("yes", 5))
    assert energy(session, "Sam", "Thug") == (23, 16)


@pytest.mark.parametrize(("approach", "die"), [("careful", 10), ("forceful", 8), ("quick", 6)])
def test_the_best_approach_rolls_2d10_and_the_worst_2d6(approach, die):
    session = game(rad(best="careful", worst="quick"))
    result = play(session, (f"test {approach}", 4, 5))
    assert the_sides(result) == [(die, die)]
    assert (the("Tested", result).total, the("Tested", result).success) == (9, True)


@pytest.mark.parametrize(("use", "total"), [("job", 9), ("cover", 10)])
def test_a_day_job_helps_when_the_gm_says_so(use, total):
    session = game(rad())
    assert the("Tested", play(session, (f"test quick {use}", 4, 4))).total == total
    with pytest.raises(NotYourSeat):
        session.do(f"test quick {use}", seat="Sam")


def test_a_scenic_failure_may_be_rerolled_once_and_danger_costs_energy():
    session = game(rad(), ("test quick vs 12 danger 2", 5, 6), ("yes", 5, 6))
    assert (asked(session), energy(session, "Sam")) == (None, 19)
    assert not asked(game(rad(energy=2), ("test quick", 1, 1)))


@pytest.mark.parametrize(("second", "left"), [(4, (24, 24)), (3, (22, 22))])
def test_two_together_need_two_less_but_both_must_pass(second, left):
    together = "Sam test quick with Diana danger 2", 3, 4, 3, second
    session = game(PAIR, "Diana always reroll no", together)
    assert energy(session, "Sam", "Diana") == left


@pytest.mark.parametrize(("leader", "target"), [(5, 5), (4, 9)])
def test_a_leader_pays_two_and_by_passing_lowers_the_target_by_four(leader, target):
    session = game(PAIR, "Sam always reroll no")
    result = play(session, ("Sam lead quick Diana", 4, leader, 8, 8))
    assert (result.events[-1].against, energy(session, "Sam")) == (target, 22)


@pytest.mark.parametrize(("had", "faces", "has"), [(0, [6], 6), (22, [6], 24), (-1, [], -1)])
def test_a_new_scene_restores_a_d6_but_not_from_below_zero(had, faces, has):
    assert energy(game(rad(energy=had), ("scene The docks", *faces)), "Sam") == has


def test_a_mission_starts_at_full_energy_and_the_dead_stay_dead():
    session = game(PAIR, "set Sam energy -3", "set Diana energy -6", "mission")
    assert energy(session, "Sam", "Diana") == (24, -6)
    refused(session, "Sam revive Diana", "dead")


HURT = rad(energy=2) + rad("Diana", energy=-4)


def test_reviving_takes_eight_plus_the_deficit_and_restores_2d6_plus_6():
    assert energy(game(HURT, ("Sam revive Diana quick", 6, 6, 3, 4)), "Diana") == 13


def test_a_failed_revival_costs_one_bars_the_scene_and_can_kill():
    session = game(HURT, ("Sam revive Diana quick", 5, 6))
    assert energy(session, "Diana") == -5
    refused(session, "Sam revive Diana", "no Energy in this scene")
    play(session, "Sam always reroll no", "scene", ("Sam revive Diana quick", 6, 6))
    assert state_of(session, "Diana").dead


def test_healing_and_scenes_wait_for_the_end_of_a_fight():
    session = game(HURT + extra())
    refused(session, "Sam revive Diana", "scenic time")
    refused(session, "scene", "under way")


def test_an_extra_is_healed_a_d6_once_a_scene():
    session = game(rad() + extra(), "damage Thug 10", "end", ("heal Thug quick", 4, 5, 3))
    assert energy(session, "Thug") == 13
    refused(session, "heal Thug", "one treatment")
    play(session, "scene", ("heal Thug quick", 4, 5, 6))
    assert energy(session, "Thug") == 19


def test_when_the_gm_rejects_a_plan_no_test_was_made_and_the_round_is_as_any_other():
    cast = rad(moves="counter quicken") + extra(attack=1)
    session = game(cast, PREPARED, "test quick to pick the lock", "no", ("attack Thug", 6))
    assert energy(session, "Thug") == 18
    play(session, ("attack Sam", 6))
    assert asked(session) == ("Sam", "counter")


def test_one_who_is_left_no_energy_for_a_prepared_test_may_attack():
    session = game(rad(energy=1) + extra(tactics=9), PREPARED, ("attack Sam", 1))
    assert the("Attacked", play(session, ("attack Thug", 6))).hit
