"""Every source of modifiers, crossed with every kind of roll that the book says it touches."""

import pytest
from rad_hack_kit import Game, pc

CONTENT = """
[[conditions]]
name = "dazed"
disadvantage = ["any"]
[[conditions]]
name = "fierce"
advantage = ["attacking"]
[[conditions]]
name = "slippery"
advantage = ["defending"]
[[conditions]]
name = "strong"
advantage = ["STR"]
[[conditions]]
name = "weak"
stats = { STR = -2, DEX = -2, CON = -2, INT = -2, WIS = -2, CHA = -2 }
[[creatures]]
name = "Foe"
hd = 3
moves = [
  { name = "Claw", target = "foe", does = [{ attack = "melee" }] },
  { name = "Spit", target = "foe", range = "nearby", does = [{ attack = "ranged" }] },
  { name = "Gas", target = "foe", does = [{ gain = "Hallucinogenic" }] },
  { name = "Glare", target = "foe", does = [{ test = "WIS", then = [{ note = "quails." }] }] },
]
"""
ATTACK, DEFENCE, SAVE, TEST = "attack", "defence", "save", "test"
# Each roll: its kind, the stat, and the commands that lead to it. Ada is level 1, against HD 3.
ROLLS = {
    "melee attack": (ATTACK, "STR", ["Ada attack Foe"]),
    "ranged attack": (ATTACK, "DEX", ["place Foe nearby", "Ada attack Foe with Bow"]),
    "ability's attack": (ATTACK, "STR", ["Ada use Extendable Claws on Foe"]),
    "ram": (ATTACK, "DEX", ["vehicle Truck", "Ada board Truck", "Ada ram Foe"]),
    "melee defence": (DEFENCE, "STR", ["Ada pass", "Foe attack Ada with Claw"]),
    "ranged defence": (
        DEFENCE,
        "DEX",
        ["place Foe nearby", "Ada pass", "Foe attack Ada with Spit"],
    ),
    "dodging a ram": (
        DEFENCE,
        "DEX",
        ["vehicle Truck", "Ada pass", "Foe board Truck", "Foe ram Ada"],
    ),
    "test against poison": (SAVE, "CON", ["Ada pass", "Foe attack Ada with Gas"]),
    "test against a move": (SAVE, "WIS", ["Ada pass", "Foe attack Ada with Glare"]),
    "ability's test on a foe": (SAVE, "WIS", ["Ada use Mark on Foe"]),
    "contested test": (SAVE, "CHA", ["Ada test CHA against Foe"]),
    "hazard": (TEST, "DEX", ["hazard Ada dodgeable"]),
    "plain test": (TEST, "STR", ["Ada test STR"]),
    "ability's test": (TEST, "CON", ["Ada use Regeneration"]),
    "initiative": (TEST, "DEX", ["end", "start"]),
}
MARK = """
[[abilities]]
name = "Mark"
kind = "mutation"
stat = "WIS"
moves = [{ target = "foe", does = [{ gain = { lasts = "1 minute" } }] }]
"""
COMBAT, OPPOSED, ALL = (ATTACK, DEFENCE), (ATTACK, DEFENCE, SAVE), (ATTACK, DEFENCE, SAVE, TEST)
# Each source: how it comes about, the kinds of roll that it touches, what it adds, and its edge.
SOURCES = {
    "nothing": ([], (), 0, 0),
    "own condition": (["inflict Ada with dazed"], ALL, 0, -1),
    "own fury": (["inflict Ada with fierce"], (ATTACK,), 0, 1),
    "own guard": (["inflict Ada with slippery"], (DEFENCE,), 0, 1),
    "foe's condition": (["inflict Foe with dazed"], OPPOSED, 0, 1),
    "foe's fury": (["inflict Foe with fierce"], (DEFENCE,), 0, -1),
    "foe's guard": (["inflict Foe with slippery"], (ATTACK,), 0, -1),
    "load": (["loot Ada Scrap 12"], ALL, 0, -1),
    "wrong armour": (["loot Ada Heavy Armour die 6"], COMBAT, 6, 0),
    "own tag": (["tag Ada blessed modifier 2 advantage"], ALL, -2, 1),
    "foe's tag": (["tag Foe blessed modifier 2 advantage"], OPPOSED, 2, -1),
}


def rolled(setup, commands):
    """The first verdict of the last command, and how many d20 were rolled for it."""
    abilities = ["Extendable Claws", "Regeneration", "Mark"]
    game = Game(
        pc(kind="Mutant", hp=90, gear=["Knife", "Bow"], abilities=abilities), toml=CONTENT + MARK
    )
    game.do("add Foe hp 90")
    for text in setup:
        game.do(text, otherwise=lambda *_: 3)
    game.fight()
    for text in commands:
        game.do(text, otherwise=lambda *_: 3)
    verdict = next(it for it in game.events if hasattr(it, "against"))
    return verdict, len(game.events[game.events.index(verdict) - 1].faces)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("roll", ROLLS)
def test_a_source_bears_on_just_the_rolls_that_it_touches(roll, source):
    (kind, stat, commands), (setup, touches, adds, edge) = ROLLS[roll], SOURCES[source]
    verdict, dice = rolled(setup, commands)
    adds, edge = (adds, edge) if kind in touches else (0, 0)
    for_hd = 2 if kind in OPPOSED else 0
    assert (verdict.stat, verdict.total) == (stat, 3 + for_hd + adds)
    assert ([it for _, it in verdict.edges], dice) == ([edge] if edge else [], 2 if edge else 1)
    assert all(cause in verdict.tell() for cause, _ in (*verdict.edges, *verdict.modifiers))


@pytest.mark.parametrize("roll", ROLLS)
def test_a_changed_stat_and_advantage_on_a_stat_reach_every_roll(roll):
    _, stat, commands = ROLLS[roll]
    verdict, dice = rolled(["inflict Ada with weak", "inflict Ada with strong"], commands)
    assert (verdict.against, dice) == (10, 2 if stat == "STR" else 1)


@pytest.mark.parametrize("roll", [name for name, it in ROLLS.items() if it[0] in COMBAT])
def test_the_gms_advantage_on_an_attack_helps_the_attacker(roll):
    kind, _, (*before, last) = ROLLS[roll]
    verdict, _ = rolled([], [*before, f"{last} advantage"])
    assert verdict.edges == (("the GM's ruling", 1 if kind == ATTACK else -1),)


@pytest.mark.parametrize(
    "blow", ["Foe ram Moped", "Foe attack Moped with Claw", "Foe attack Ada with Claw"]
)
def test_the_driver_of_a_moving_vehicle_defends_with_advantage(blow):
    truck = ["vehicle Truck", "Foe board Truck"] * ("ram" in blow)
    verdict, dice = rolled(
        ["vehicle Moped", "Ada board Moped", "Ada drive", *truck], ["Ada pass", blow]
    )
    assert (verdict.edges, dice) == ((("in a moving vehicle", 1),), 2)


def test_a_master_rolls_with_the_robots_conditions_and_not_with_their_own_weapons():
    game = Game(pc(CHA=14, arms="ranged", gear=["Fire Axe"]), toml=CONTENT).fight(
        "Bot hd 1 machine", "Foe"
    )
    game.do("order attack Bot", 1, 4, 4).do("inflict Bot with fierce")
    assert game.do("Bot attack Foe", 19, 19).the("AttackRolled").edges == (("Bot: fierce", 1),)
