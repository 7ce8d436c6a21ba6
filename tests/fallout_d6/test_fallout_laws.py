from contextlib import suppress

import pytest
from kit import scenario

from radlog.domain.reading import read_command
from radlog.domain.refusal import AgainstTheRules
from radlog.domain.syntax import write
from radlog.playtest.laws import LAWS, check
from radlog.session import Session

WASTELAND = scenario("""
rules = "fallout-d6"
[[gear]]
name = "Gamma Gun"
damage = "4D"
radiation_share = 100
range = [5, 10, 20]
rounds = 8
[[characters]]
name = "Ada"
attributes = { Strength = "4D", Agility = "4D" }
skills = { guns = "6D", "first aid" = "6D", repair = "5D" }
gear = ["Submachine Gun", "Power Armour", "Stimpak", "Rad-X", "RadAway", "Geiger Counter"]
[[characters]]
name = "Cog"
species = "robot"
gear = [{ item = "Gamma Gun", hollow_point = 4 }, "Machete"]
[[enemies]]
creature = "Raider Boss"
position = 3
[[enemies]]
creature = "Bloatfly"
position = 4
[[vehicles]]
name = "Truck"
bp = 8
""")
RULINGS = [
    "add Protectron at 5",
    "add Raider Gunner called Lurker hidden",
    "set Lurker position 7",
    "unhide Lurker",
    "remove Bloatfly",
    "set Raider Boss bp 3",
    "set Raider Boss Sledgehammer damage 1D",
    "give Raider Boss Gamma Gun",
    "confiscate Raider Boss Power Armour",
    "set Ada bp 0",
    "set Ada bp 9",
    "set Ada rads 30",
    "ghoulify Ada",
    "expose Ada Raider Boss to leaking reactor",
    "hazard barrels at 0",
    "clear barrels",
    "damage Raider Boss 9 at fusion core unresisted",
    "damage Cog 7 at combat inhibitor unresisted",
    "damage Bloatfly 2 at wings unresisted",
    "damage Truck 4D",
    "Ada board Truck",
    "Ada drive to 40",
    "set Truck position 5",
    "set Ada position 2",
    "train Raider Boss guns: Gamma Gun to 6D",
    "Ada scan",
    "Ada check sneak vs 15",
    "Ada always boost ask",
    "Ada always stun ask",
    "Cog always character point ask",
    "house wild die complication",
    "house roll difficulty modifiers on",
    "create Bo gear Knife rolled",
    "wake Ada",
    "leave Ada",
    "start",
    "end",
    "wait 5 rounds",
    "rest",
    "reveal",
]


@pytest.mark.parametrize("law", LAWS)
def test_the_gms_rulings_keep_the_law(law):
    check(law, WASTELAND, RULINGS, games=3)


def test_every_ruling_of_the_pool_can_be_read():
    for ruling in RULINGS:
        game = Session.new(None, scenario=WASTELAND, seed="pool")
        for command in ("add Raider Gunner called Lurker hidden", "hazard barrels at 50"):
            game.do(command)
        with suppress(AgainstTheRules):
            game.do(ruling)


def test_a_value_after_a_list_is_written_with_its_word():
    session = Session.new(None, scenario="raider-toll")
    names = tuple(session.state().named)[:2]
    command = session.verbs["expose"](names, "barrels")
    assert read_command(write(command), session.verbs, session.state()) == command
