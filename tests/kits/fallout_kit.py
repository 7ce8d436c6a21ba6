"""Fallout D6 games for tests. Faces are given Wild Die first."""

from kit import given, scenario, state_of

from radlog.domain.refusal import Refused

CAST = """
rules = "fallout-d6"
{top}
[[characters]]
name = "Ada"
character_points = {points}
bp = {bp}
attributes = {{ Strength = "4D", Agility = "4D", Intelligence = "4D" }}
gear = {gear}
[[characters]]
name = "Bo"
position = -1
character_points = 0
attributes = {{ Strength = "3D", Intelligence = "4D" }}
gear = ["Light Pistol", "Stimpak", "RadAway", "Rad-X"]
[[creatures]]
name = "Thug"
species = "{species}"
attributes = {{ Strength = "3D", Agility = "3D" }}
gear = {thug}
[[enemies]]
creature = "{creature}"
name = "Thug"
position = {at}
"""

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
    "give Ada Frag Grenade count 2",
    "give Cog Spear",
    "give Raider Boss Molotov Cocktail",
    "give Raider Boss Stimpak",
    "give Cog Caps count 90",
    "Cog buy Leather Jacket",
    "Cog wear Leather Jacket",
    "Cog sell Machete",
    "Ada take off Power Armour",
    "Ada wear Power Armour",
    "Raider Boss take off Power Armour",
    "damage Ada 9 at fusion core unresisted",
    "Ada give Submachine Gun to Cog",
    "Ada drop Stimpak",
    "Ada loot Raider Boss",
    "leave Ada",
    "start",
    "end",
    "wait 5 rounds",
    "rest",
    "reveal",
]


def _toml(gear):
    return str(list(gear)).replace("':", "' =")


def peace(*commands, gear=("Light Pistol",), thug=("Light Pistol",), top="", **numbers):
    """Ada (26 BP, 4D to shoot and heal), Bo (26 BP) and a Thug (26 BP); all have Endurance 2D."""
    usual = {"points": 0, "bp": 26, "at": 10, "species": "human", "creature": "Thug"}
    top = f"start = false\n{top}"
    toml = CAST.format(top=top, gear=_toml(gear), thug=_toml(thug), **(usual | numbers))
    return given(toml, *commands)


INITIATIVE = (5, 5, 5, 5, 2, 2, 3, 3, 3)
"""Ada 20, then the Thug 9, then Bo 4."""


def fight(*commands, before=(), **cast):
    return peace(*before, ("start Ada Bo Thug", *INITIATIVE), *commands, **cast)


def do(game, text, *faces):
    """Every face must be used, and none be missing."""
    result = game.do(text, faces=faces)
    assert not game.status().decision or game.status().decision.topic != "dice"
    return result


def each(kind, result):
    return [event for event in result.events if type(event).__name__ == kind]


def refusal(game, text, seat="gm"):
    try:
        game.do(text, seat=seat)
    except Refused as refused:
        return str(refused)
    raise AssertionError(f"{text!r} was accepted")


def turn_of(game, who):
    """Let turns go by until it is theirs again, on drawn initiative."""
    while (up := game.state().up()[0]) != who:
        game.do(f"{up} pass")
    return game


def next_round(game, who="Ada"):
    fight = game.state().active[0]
    number = state_of(game, fight).round
    while state_of(game, fight).round == number:
        game.do(f"{game.state().up()[0]} pass")
    return turn_of(game, who)


def rolled(game, text, purpose="attack"):
    """How many dice the command's roll has, Wild Die rerolls aside. It is then undone."""
    result = game.do(text)
    game.undo()
    roll = next(it for it in each("DiceRolled", result) if it.purpose.endswith(purpose))
    return len(roll.faces) - next(n for n, face in enumerate(roll.faces) if face != 6)


def verdict(game, text):
    """The first verdict of a command on drawn dice, which is then undone."""
    result = game.do(text)
    game.undo()
    return (each("AttackRolled", result) or each("Checked", result))[0]


def told(result):
    return [it.text for entry in result.story for it in entry.sentences]


def seen(game):
    """Every sentence that players have read."""
    return [it.text for entry in game.timeline(seat="table") for it in entry.sentences]
