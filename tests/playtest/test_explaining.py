from pathlib import Path

from kit import scenario
from playtest_kit import plan

from radlog.playtest import explain, variant

TRAP = """
rules = "freeform"
characters = [{ name = "<Ada>", gauges = { hp = 12 }, actions = ["poke", "smite", "sulk"] }]
enemies = [{ name = "Ogre", gauges = { hp = 12 }, actions = ["smite"] }]
[system]
down = "@hp <= 0"
actions = [
  { name = "poke", target = "foe", effects = [{ change = "target.hp", by = "-1" }] },
  { name = "smite", target = "foe", effects = [{ change = "target.hp", by = "-d6" }] },
  { name = "sulk", effects = [{ change = "hp", by = "-1" }] },
]
"""


def test_it_finds_the_move_that_wins_and_those_that_are_never_worth_making():
    found = explain(variant(scenario(TRAP), party="expert:24"), plan(60))
    careless, sensible, _ = found.players.values()
    # Twelve pokes come too late unless the ogre rolls nothing but 1s.
    assert careless.wins == 0 < sensible.wins
    (smite,) = found.worths
    assert (smite.name, smite.worth) == ("smite", found.players[found.judge].win_rate)
    assert smite.interval[0] > 0
    assert found.unused == ("poke", "sulk")


def test_gear_is_weighed_by_taking_it_away_and_what_changes_no_game_is_set_aside():
    file = scenario("""
        rules = "rad-hack"
        characters = [{ name = "Ada", hp = 4, gear = ["Machete", "Heavy Armour", "Rope"] }]
        enemies = [{ name = "Rat", hd = 1, count = 2 }]
    """)
    found = explain(variant(file, party="expert:1"), plan(80))
    worths = {it.name: it for it in found.worths}
    assert worths["Heavy Armour"].is_gear
    assert worths["Heavy Armour"].interval[0] > 0
    assert "Rope" in found.unused


class GlassBreaker:
    def choose(self, view, options):
        return next((it for it in options if getattr(it, "target", "") == "Glass"), options[0])


def test_the_command_writes_a_page_and_a_game_that_the_better_player_wins(radlog):
    """Greedy strikes the enemy with fewer HD, which is harmless. The other is frail and deadly."""
    Path("gate.toml").write_text("""
        rules = "rad-hack"
        characters = [{ name = "<b>Ada", hp = 9, stats = { STR = 15 }, gear = ["Machete"] }]
        enemies = [
          { name = "Wall", hd = 1, hp = 12, damage = "0" },
          { name = "Glass", hd = 2, hp = 1, ap = 0, damage = "99" },
        ]
    """)
    Path("gate-explained.html").write_text("mine")
    words = ("--party", f"{__name__}:GlassBreaker", "--runs", 20, "--seed", 1, "--workers", 1)
    assert "<b>Ada: attack, aimed elsewhere" in radlog("explain", "gate.toml", *words).out
    assert Path("gate-explained.html").read_text() == "mine"
    page = Path("gate-explained-2.html").read_text()
    assert "radlog replay gate-expert.radlog" in page
    assert "<b>" not in page
    assert "The party wins" in radlog("timeline", "gate-expert.radlog").out
