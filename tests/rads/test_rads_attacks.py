"""Attack, defence, weapons, specialities and Energy."""

import pytest
from kit import kinds, state_of, the
from rads_kit import asked, demon, energy, extra, fight, game, play, rad, refused

GEAR = ["Gun", "Knife", "Sword"]
TILTED = "Sam spread d10 d8 d6", 6


@pytest.mark.parametrize(
    ("target", "how", "face", "damage"),
    [
        ("Thug", "", 4, None),
        ("Thug", "with unarmed", 5, 0),
        ("Thug", "", 5, 1),
        ("Thug", "with knife", 5, 1),
        ("Thug", "with gun", 8, 5),
        ("Thug", "with debris", 7, 2),
        ("Thug", "thrown", 7, 2),
        ("Thug", "with sword thrown", 7, 2),
        ("Demon", "with gun", 6, 0),
        ("Demon", "with gun", 9, 0),
        ("Demon", "with gun", 10, 1),
        ("Demon", "with unarmed", 10, 1),
        ("Demon", "with sword thrown", 10, 1),
        ("Demon", "", 10, 7),
        ("Demon", "thrown", 6, 3),
    ],
)
def test_a_hit_deals_its_margin_plus_the_weapon(target, how, face, damage):
    session = game(rad(gear=GEAR) + extra() + demon(), TILTED)
    attacked = the("Attacked", play(session, (f"Sam attack {target} {how}", face)))
    assert attacked.hit == (damage is not None)
    assert energy(session, target) == 20 - (damage or 0)


def test_brutal_adds_one_to_an_attack():
    session = game(rad("Sam", "brutal", gear=GEAR) + extra(), TILTED, ("attack Thug with sword", 4))
    assert energy(session, "Thug") == 18


@pytest.mark.parametrize(
    ("speciality", "face", "loss"),
    [("brutal", 7, 0), ("brutal", 6, 3), ("brutal", 1, 8), ("tough", 6, 0)],
)
def test_a_failed_defence_costs_its_margin_plus_the_weapon(speciality, face, loss):
    session = game(rad("Sam", speciality) + extra(), TILTED, "pass", ("Thug attack Sam", face))
    assert energy(session, "Sam") == 24 - loss


def test_tough_helps_once_in_each_attackers_turn():
    blow = "attack Sam", 6
    twice = game(rad("Sam", "tough") + extra(attacks=2), TILTED, "pass", blow)
    assert energy(twice, "Sam") == 24
    play(twice, blow)
    assert energy(twice, "Sam") == 21
    two = rad("Sam", "tough") + extra(count=2)
    assert energy(game(two, TILTED, "pass", blow, blow), "Sam") == 24
    stingy = game(two, "house speciality_once_per_round on", TILTED, "pass", blow, blow)
    assert energy(stingy, "Sam") == 21
    play(stingy, TILTED, "pass", blow)
    assert energy(stingy, "Sam") == 21


def test_the_gm_may_give_an_edge():
    session = game(rad() + extra(), TILTED, ("attack Thug modifier 2", 3))
    assert energy(session, "Thug") == 19


def test_nobody_attacks_their_own_side():
    session = game(rad() + rad("Diana") + extra(count=2), "Diana balance", (*TILTED, 1))
    refused(session, "Sam attack Diana", "on Sam's own side")
    play(session, "pass", "pass")
    refused(session, "Thug 1 attack Thug 2", "on Thug 1's own side")


def test_the_first_shot_alerts_bystanders():
    session, shot = game(rad(gear=GEAR) + extra(), TILTED), ("attack Thug with gun", 1)
    assert "ShotHeard" in kinds(play(session, shot))
    assert "ShotHeard" not in kinds(play(session, "pass", TILTED, shot))


def test_an_extra_is_defeated_at_0_and_scenic_time_follows():
    session = game(rad() + extra(energy=3), TILTED)
    assert kinds(play(session, ("attack Thug", 10)))[-1] == "ScenicTimeResumed"
    assert (fight(session).outcome, energy(session, "Thug")) == ("won", 0)


@pytest.mark.parametrize(
    ("had", "loss", "left"), [(5, 5, 0), (5, 20, -1), (0, 9, -1), (-1, 9, -2), (-5, 1, -6)]
)
def test_energy_stops_at_minus_one_and_then_drops_by_ones(had, loss, left):
    session = game(rad(energy=had) + extra(), f"damage Sam {loss}")
    assert energy(session, "Sam") == left
    assert state_of(session, "Sam").dead == (fight(session).outcome == "lost") == (left == -6)


def test_a_loss_of_nothing_is_no_loss():
    session = game(rad(energy=0) + extra(damage=-1), TILTED, "pass", ("attack Sam", 6))
    assert energy(session, "Sam") == 0


def test_negative_energy_comes_off_every_roll():
    session = game(rad(energy=-3) + extra(), TILTED)
    assert fight(session).places == {"Sam": 3}
    assert the("Attacked", play(session, ("attack Thug", 1))).total == -2
    assert the("Defended", play(session, ("attack Sam", 8))).total == 5


def test_the_last_point_of_energy_can_be_spent_and_no_more():
    session = game(rad(energy=1) + extra(), TILTED, ("quicken", 1))
    assert energy(session, "Sam") == 0
    play(session, "pass", "pass")
    refused(session, "Sam prepare", "costs 1 Energy")
    play(session, ("Sam focus attack", 1))
    refused(session, "quicken", "costs 1 Energy")
    refused(session, "test quick", "costs 1 Energy")
    assert not asked(game(rad(moves="advance delay", energy=0) + extra(), TILTED))


def test_players_never_see_an_extras_numbers():
    secrets = {"attack": 77, "defence": -61, "tactics": -83, "energy": 4321, "damage": 59}
    cast = rad(moves="sabotage aid") + extra(**secrets)
    session = game(cast, TILTED, ("sabotage Thug", 1), "attack", "next round")
    play(session, ("attack Thug", 3), ("attack Sam", 3))
    seen = repr([it.events for it in session.records(seat="Sam")[1:]])
    seen += repr(session.sheets(seat="Sam"))
    # The damage dealt, 65, would give its defence away.
    assert not [it for it in (*secrets.values(), 65, 4256) if str(abs(it)) in seen]
