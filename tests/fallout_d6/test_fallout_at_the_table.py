"""What a GM meets between the rules: audits, secrets, rulings, and one fight after another."""

from fallout_kit import each, fight, peace
from kit import state_of


def audit_of(game, purpose, seat="gm"):
    rolls = [it for it in game.timeline(seat=seat) for it in it.sentences if it.roll]
    number = next(it.roll for it in reversed(rolls) if f"for {purpose}" in it.text)
    return game.audit(number, seat=seat)


def test_the_audit_of_a_roll_gives_the_cause_of_each_die_gained_or_lost():
    game = fight("Ada declare 2", "Ada attack Thug luck")
    audit = audit_of(game, "attack")
    assert audit.verdict.dice_modifiers == (("Luck", 4), ("2 actions", -1))
    assert {"    +4 dice for Luck", "    -1 die for 2 actions"} <= set(audit.lines)


def fallen_with_a_hot_core():
    """The Thug, at 3 m, dies with three rounds on his countdown, and a Raider comes."""
    shot = "damage Thug 8 at fusion core unresisted", 1
    return peace(shot, "set Thug bp 0", "add Raider at 90", thug=["Power Armour"], at=3)


def test_a_fallen_foes_fusion_core_explodes_in_the_next_fight():
    game = fallen_with_a_hot_core()
    for command in ("start", "end", "start"):
        game.do(command)
    while state_of(game, "Encounter 2").round < 3:
        game.do("pass")
    blasts = [it for _ in range(3) for it in each("Exploded", game.do("pass"))]
    assert [it.who for it in blasts] == ["Thug"]
