import pytest
from freeform_kit import GNOLLS
from kit import scenario

from radlog.playtest.laws import LAWS, check

NO_RULES = """
rules = "freeform"
characters = [{ name = "Thorin", gauges = { hp = 12 }, fields = { DEX = 1 } }]
enemies = [{ name = "Gnoll", count = 2, gauges = { hp = "2d8" }, fields = { DEX = 2, AC = 15 } }]
"""
BY_HAND = [
    "create Bo with hp 9, AC 12, DEX 2, to hit 3, damage d6+@DEX, stress 0 of 3",
    "add Wolf with hp 2d6, AC 12, DEX 3, to hit 2, damage d4, weakness fire",
    "add Lurker like Gnoll hidden",
    "unhide Lurker",
    "Thorin roll d20 + @DEX vs 12 # the ledge",
    "Gnoll 1 roll d20 + @DEX vs @AC",
    "Thorin lose d12",
    "Thorin gain 5",
    "Gnoll 2 lose 9",
    "damage Gnoll 1 d8",
    "Gnoll 1 write AC 9, mood grim",
    "Gnoll 1 erase mood",
    "Thorin write luck 2 of 3",
    "Thorin erase DEX",
    "Thorin get rope 2",
    "Thorin stash rope",
    "set Gnoll 1 hp 1",
    "set Thorin max hp 4",
    "down Gnoll 2",
    "revive Gnoll 2",
    "rule initiative d20 + @DEX",
    "rule down @hp <= 0",
    "tag Thorin blessed modifier 2 advantage for 2 rounds",
    "side Gnoll 1 party",
    "rename Gnoll 2 Snarl",
    "start",
    "end",
]
GAMES = {
    "no rules": (scenario(NO_RULES), BY_HAND),
    "gnolls": (scenario(GNOLLS), BY_HAND),
    "barrow-door": ("barrow-door", ["add Bone guard", "down Osk", "side Barrow king neutral"]),
    "salt-mine": ("salt-mine", ["party endure", "Maud consult marks", "revive Pell"]),
    "counting-house": ("counting-house", ["track party alarm +0 secret", "Lark lose 2", "start"]),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("law", LAWS)
def test_a_game_keeps_the_law(law, game):
    check(law, *GAMES[game], games=1, steps=30)
