"""Files for the tests of the ruleset `freeform`."""

from radlog.projections.timeline import as_text

GNOLLS = """
rules = "freeform"
title = "Gnolls at the ford"

[system]
initiative = "d20 + @DEX"
down = "@hp <= 0"
secret = ["hp", "AC"]

[[system.actions]]
name = "attack"
target = "foe"
roll = "d20 + @to_hit vs @target.AC"
success = [{ change = "target.hp", by = "-@damage" }]

[[characters]]
name = "Thorin"
gauges = { hp = 12 }
fields = { AC = 16, DEX = 1, to_hit = 5, damage = "d8 + 3" }

[[enemies]]
name = "Gnoll"
count = 2
gauges = { hp = "5d8" }
fields = { AC = 15, DEX = 1, to_hit = 4, damage = "d8 + 2" }
"""


def duel(actions, system="", ada="", ogre="", secret="[]"):
    """Ada, who is up, against an Ogre. Each has 10 hp, and whatever fields are given."""
    return f"""
rules = "freeform"
characters = [{{ name = "Ada", gauges = {{ hp = 10, stress = "0 of 3" }}, fields = {{ {ada} }} }}]
enemies = [{{ name = "Ogre", gauges = {{ hp = 10, stress = "0 of 3" }}, fields = {{ {ogre} }} }}]

[system]
down = "@hp <= 0"
secret = {secret}
{system}
actions = [{actions}]
"""


def value(session, who, key):
    return session.state().named[who].values[key]


def told(result):
    """Its sentences, but for those that only give faces."""
    return [it.tell() for it in result.events if it.tell() and type(it).__name__ != "DiceRolled"]


def story(session, seat):
    return "\n".join(as_text(session.timeline(seat=seat)))
