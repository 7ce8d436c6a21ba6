"""Every source of modifiers, crossed with every kind of roll. The table is read off the rules."""

import pytest
from fallout_kit import each, fight, peace, turn_of

GEAR = ["Light Pistol", "Machete", "Throwing Knife"]
ABLE = [f"set Ada {it} 9D" for it in ("Strength", "Endurance", "Agility", "Intelligence")]
ABLE += ["set Ada Perception 9D", "vehicle Truck at 1"]

# Each kind of roll: what leads up to it, the command, and the purpose of the roll.
ROLLS = {
    "shot": ([], "Ada attack Thug", "attack"),
    "throw": ([], "Ada throw Throwing Knife at Thug", "attack"),
    "punch": ([], "Ada attack Thug with Fists", "attack"),
    "dodge": ([], "Ada dodge acrobat", "dodge"),
    "parry": ([], "Ada parry", "parry"),
    "run": ([], "Ada move to -40", "running"),
    "drive": (["Ada board Truck"], "Ada drive to 99", "driving"),
    "first aid": ([], "Ada first aid Bo", "first aid"),
    "revive": (["set Bo bp 0"], "Ada revive Bo", "revival"),
    "defuse": (["set Truck bp 0"], "Ada defuse Truck", "repair"),
    "search": ([], "Ada check search vs 10", "search"),
    "sneak": ([], "Ada check sneak", "sneak"),
    "stay up": (["Ada always stay up Endurance"], "damage Ada 70 at torso unresisted", "stay-up"),
    "resistance": ([], "damage Ada 1", "resistance"),
    "exposure": ([], "expose Ada to food", "resistance"),
    "initiative": ([], "start", "initiative"),
    "rest": ([], "rest Ada light", "natural healing"),
    "damage": ([], "Ada attack Thug difficulty -99", "damage"),
}
ATTACKS = {"shot", "throw", "punch"}
CARE = {"first aid", "revive", "defuse"}
DEEDS = ATTACKS | CARE | {"dodge", "parry", "run", "drive", "search", "sneak", "stay up"}
AGILITY = {"shot", "throw", "dodge", "drive", "sneak", "initiative"}
STRENGTH = {"punch", "parry", "run"}
ENDURANCE = {"stay up", "resistance", "exposure", "rest"}

# Each source: the ruling that brings it, its cause, and the rolls that it touches by how much.
SOURCES = {
    "actions": ("Ada declare 3", "3 actions", {"-2D": DEEDS}),
    "stun": ("damage Ada 0 unresisted", "Stunned", {"-1D": DEEDS}),
    "tag": ('tag Ada "sand" modifier -2', "sand", {"-2": DEEDS}),
    "head": ("set Ada head 1", "Crippled head", {"-1": CARE | {"search", "initiative"}}),
    "arm": ("set Ada left arm 1", "Crippled arm", {"-1": DEEDS - {"search", "sneak", "stay up"}}),
    "leg": ("set Ada left leg 1", "Crippled leg", {"-1": {"dodge", "run", "sneak"}}),
    "eyes": ("set Ada eyes 1", "Crippled senses", {"+2": ATTACKS | {"drive", "search"}}),
    "darkness": ("visibility darkness", "darkness", {"+12": ATTACKS}),
    "minor": ("set Ada rads 1", "Minor radiation", {"-1": ENDURANCE}),
    "advanced": ("set Ada rads 21", "Advanced radiation", {"-2": ENDURANCE, "-1": AGILITY}),
    "deadly": (
        "set Ada rads 61",
        "Deadly radiation",
        {"-1D": ENDURANCE - {"stay up"}, "-2": AGILITY, "-1": STRENGTH},
    ),
    "fatal": ("set Ada rads 100", "agony", {"-2D": DEEDS - {"stay up"} | {"initiative"}}),
    "first aid kit": ("give Ada First Aid Kit", "First Aid Kit", {"+1D": {"first aid", "revive"}}),
    "toolkit": ("give Ada Toolkit", "Toolkit", {"+1D": {"defuse"}}),
}
IN_PEACE = ("initiative", "rest")


def bearing(game, roll, cause):
    """What the cause adds to Ada's roll, or to its difficulty."""
    _, command, purpose = ROLLS[roll]
    result = game.do(command)
    game.undo()
    events = [it for kind in ("AttackRolled", "Checked", "Totalled") for it in each(kind, result)]
    own = [it for it in events if it.who == "Ada" and getattr(it, "purpose", "attack") == purpose]
    if not own:
        return "no roll"
    points = dict((*own[0].modifiers, *getattr(own[0], "difficulty", ())))
    dice = dict(own[0].dice)
    return f"{dice[cause]:+}D" if cause in dice else f"{points[cause]:+}" if cause in points else ""


@pytest.mark.parametrize("roll", ROLLS)
def test_each_source_touches_the_rolls_that_the_rules_say_and_no_others(roll):
    cast = {"gear": GEAR, "bp": 100, "at": 2}
    if roll in IN_PEACE:
        game = peace(*ABLE, **cast)
    else:
        game = turn_of(peace(*ABLE, *ROLLS[roll][0], "start", **cast), "Ada")
    for source, (ruling, cause, touched) in SOURCES.items():
        # A night's rest outlasts a stun, and those who have so many Rads die of that wound.
        if (source == "actions" and roll in IN_PEACE) or (
            roll == "stay up" and source in ("deadly", "fatal")
        ):
            continue
        game.do(ruling)
        expected = next((amount for amount, rolls in touched.items() if roll in rolls), "")
        assert bearing(game, roll, cause) == expected, source
        game.undo()


def test_a_specialisation_in_a_weapon_holds_for_a_parry_with_it():
    game = fight("train Ada melee weapons: Machete to 7D", gear=["Machete"])
    assert each("Totalled", game.do("Ada parry"))[0].code == (7, 0)


def test_a_kit_helps_a_plain_check_of_its_skill():
    game = peace("give Ada Toolkit")
    assert each("Checked", game.do("Ada check repair vs 9"))[0].dice == (("Toolkit", 1),)


def test_a_flier_runs_with_acrobat():
    game = fight("Ada pass", creature="Bloatfly")
    assert each("Checked", game.do("Thug move to 40"))[0].skill == "acrobat"
