import pytest
from kit import scenario

from radlog.playtest.laws import LAWS, check

PARTY = scenario("""
rules = "rad-hack"
[[characters]]
name = "Ada"
hp = 9
gear = ["Heavy Melee", "Light Armour", "Lighter"]
[[characters]]
name = "Sybil"
class = "Psionic"
hp = 6
[[enemies]]
name = "Thug"
hd = 1
count = 2
[[vehicles]]
name = "Moped"
hp = 5
""")
RULINGS = [
    "add Rat hd 1",
    "add Lurker hd 2 hidden",
    "unhide Lurker",
    "remove Rat",
    "set Thug 1 hp 1",
    "set Ada hp 0",
    "irradiate Sybil",
    "damage Moped 4",
    "Ada use Lighter",
    "Sybil test WIS",
    "recover Ada",
    "leave Ada",
    "start",
    "end",
    "reveal",
]


@pytest.mark.parametrize("law", LAWS)
def test_the_gms_rulings_keep_the_law(law):
    check(law, PARTY, RULINGS, games=2)
