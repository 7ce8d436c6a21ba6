"""Robots under orders, and the vehicles that are more than their numbers."""

import pytest
from rad_hack_kit import Game, pc, refused

from radlog.domain.text.syntax import write

BOT = "Bot hd 1 machine"
RAT = "Rat hd 1 hp 50"


def ordered(task, *others):
    """It is the enemies' turn, and Bot has its order for eight Moments."""
    return Game(pc(CHA=14)).fight(BOT, *others).do(f"order {task} Bot", 1, 4, 4)


def options(game, who):
    return [write(it) for it in game.game.options() if it.actor == who]


@pytest.mark.parametrize("task", ["attack", "protect"])
@pytest.mark.parametrize(
    "stray", ["move away", "run away", "attack Rat retreat", "attack Ada", "board Moped"]
)
def test_a_controlled_robot_does_nothing_but_its_order(task, stray):
    refused(ordered(task, RAT).do("vehicle Moped"), f"Bot {stray}", "nothing but its order")


def test_a_controlled_robot_moves_only_to_its_target_or_its_master():
    game = ordered("attack", f"{RAT} far-away", "Raider distant")
    assert options(game, "Bot") == ["Bot run Rat", "Bot move Rat", "Bot pass"]
    refused(game, "Bot move to Raider", "human")
    assert game.do("Bot move to Rat")["Bot"].place == 1
    assert game.next_round().do("Ada pass").do("Bot move to Ada")["Bot"].place == 0
    refused(game.do("place Ada distant behind"), "Bot flee", "nothing but its order")


@pytest.mark.parametrize("task", ["inform", "lock", "unlock", "shut down"])
def test_any_other_order_takes_up_every_move_and_action(task):
    game = ordered(task, f"{RAT} nearby")
    assert options(game, "Bot") == ["Bot pass"]
    refused(game, "Bot move to Rat", task)


def test_a_robot_with_only_humans_to_attack_says_why_it_passes():
    assert "overrule Bot" in ordered("attack", "Raider hp 50").do("Bot pass").the("Narrated").note


@pytest.mark.parametrize("human", ["Raider hp 50", "Raider hd 1 hp 50", "Raider like T-Rex human"])
def test_a_robot_refuses_to_attack_a_human_until_the_gm_overrules(human):
    game = ordered("attack", human)
    refused(game, "Bot attack Raider", "refuses an order to attack a human.*overrule Bot")
    assert options(game, "Bot") == ["Bot pass"]
    assert game.do("overrule Bot").do("Bot attack Raider", 2, 3).the("DamageDealt").amount == 3


def test_a_robot_character_refuses_an_order_to_attack_a_human_too():
    game = Game(pc(CHA=14), pc("Tin", "Robot")).fight("Raider", RAT)
    refused(game.do("Ada order attack Tin", 1, 4, 4), "Tin attack Raider", "human")
    assert game.do("Tin attack Rat", 2, 3)["Rat"].hp == 47


def test_a_robot_with_no_order_attacks_humans():
    assert Game(pc()).fight(BOT, first=False).do("Bot attack Ada", 15, 3)["Ada"].hp == 7


def driving(model):
    game = Game(pc(), pc("Bo")).do(f"vehicle {model} called Ride").do("vehicle Moped")
    return game.do("Ada board Ride").do("Ada drive", 6)


def test_a_bigfoot_rolls_over_a_vehicle_with_advantage_and_unharmed():
    game = driving("Bigfoot").do("Ada ram Moped", 15, 11, 2, 2, 2, 6, 7)
    assert (game["Moped"].wreck, game["Ada"].hp, game["Bo"].hp) == ("exploded", 10, 3)
    game = driving("Pickup Truck").do("Ada ram Moped", 11, 3, 3, 6, 7)
    assert game["Ada"].hp == 3


@pytest.mark.parametrize(("model", "rolls_on"), [("Truck", True), ("Bigfoot", False)])
def test_a_truck_rolls_on_when_its_driver_falls(model, rolls_on):
    game = driving(model).do("Bo board Ride").do("damage Ada 10")
    assert game["Ride"].moving is rolls_on
    if rolls_on:
        assert not game.do("Bo board Ride wheel").do("Bo park")["Ride"].moving
