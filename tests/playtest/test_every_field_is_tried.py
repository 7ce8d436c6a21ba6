"""The law of entries passes over no field in silence, and over none of the built-in systems'."""

import pytest
from kit import scenario

from radlog.playtest.laws import check
from radlog.playtest.laws.secrecy import an_entry_shows_only_what_is_in_plain_sight as law

RARER_FIELDS = {
    "rad-hack": """
rules = "rad-hack"
[[creatures]]
name = "Hound"
hd = 2
moves = [{ name = "Bite", target = "foe", does = [{ attack = "melee" }] }]
""",
    "fallout-d6": """
rules = "fallout-d6"
hazards = [{ hazard = "water", radius = 3 }]
gear = [
  { name = "Zapper", skill = "guns", damage = "4D", range = [5, 10, 20], rounds = 8 },
  { name = "Pot", skill = "guns", damage = "4D", range = [3, 6, 9], thrown = true, blast = [2] },
]
""",
    "radiance": """
rules = "radiance"
creatures = [{ name = "Guard", skills = { Vigilance = 2 } }]
enemies = [{ name = "Tom", like = "Guard" }]
""",
}


@pytest.mark.filterwarnings("error:The law of entries")
@pytest.mark.parametrize("game", ["rad-hack", "radiance", "warehouse-demon", "barrow-door"])
def test_every_field_is_tried(game):
    check(law, scenario(RARER_FIELDS[game]) if game in RARER_FIELDS else game)


def test_in_fallout_that_leaves_only_what_a_natural_weapon_cannot_have():
    with pytest.warns(UserWarning, match=r"try (creatures\.attacks\.(thrown|blast)[,.] )+Check"):
        check(law, scenario(RARER_FIELDS["fallout-d6"]))


def test_a_field_that_could_not_be_tried_is_named():
    with pytest.warns(UserWarning, match=r"could not try enemies\.like\."):
        check(law, "derelict")  # It has no creature for a rival to be like.
