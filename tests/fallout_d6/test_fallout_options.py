"""Every option passes its whole check, and none that a fighter would want is left out."""

from contextlib import suppress
from random import Random

import pytest
from fallout_kit import RULINGS, WASTELAND, do, each, fight, next_round, refusal, turn_of

from radlog.domain.dice import Dice
from radlog.domain.fallout_d6.combat.attacks import Aim, Attack, Sweep
from radlog.domain.fallout_d6.combat.defence import Dodge, Parry
from radlog.domain.fallout_d6.combat.driving import Alight
from radlog.domain.fallout_d6.combat.movement import Approach, Retreat, TakeOff
from radlog.domain.fallout_d6.gear.readying import Reload, Switch
from radlog.domain.fallout_d6.healing.treatment import Defuse, Doctor, FirstAid, Repair, Revive
from radlog.domain.fallout_d6.state.gear import AMMO
from radlog.domain.fallout_d6.turns import Declare, Pass
from radlog.domain.refusal import Refused
from radlog.domain.table import Table
from radlog.domain.text.parser import read_command
from radlog.session.verbs import vocabulary

HANDICAPS = [
    "Ada declare 5",
    "Cog declare 2",
    "Ada always stun defensive",
    "set Ada guns 1D",
    "set Ada Strength 1D",
    "set Ada Agility 1D",
    "set Ada cover full",
    "set Ada move 1",
    "set Cog Gamma Gun 0",
    "set Cog position 25",
    "add Sentry Bot at 30",
    "create Di gear Knife Stimpak Light Pistol",
    "start",
    "house cap running on",
    "set Ada first aid 0D+1",
    "damage Ada 7 at torso unresisted",
    "give Ada Throwing Knife count 2",
    "add Radscorpion at 1",
]


def turns(seed):
    """The game and its fight at each turn of random play, with the GM meddling."""
    random, game, verbs = Random(seed), WASTELAND.rules.game(), vocabulary(WASTELAND.rules)
    table = Table(game, *Dice.seeded(str(seed)))
    WASTELAND.scenario.set_up(table)
    rulings = [it for it in (*RULINGS, *HANDICAPS) if it not in ("reveal", "end")]
    for _ in range(60):
        if game.active:
            yield game, game.named[game.active[0]]
            random.choice(list(game.options())).play(table)
        if random.random() < 0.5:
            with suppress(Refused):
                read_command(random.choice(rulings), verbs, game).play(table)


def allowed(game, deed):
    with suppress(Refused):
        return not deed.check(game)
    return False


def thinkable(game, encounter):
    fighter = game.named[encounter.waiting[0]]
    who = fighter.name
    yield from (Pass(who), TakeOff(who), Alight(who), Declare(who, 2), Declare(who, 3))
    yield from (kind(who, full) for kind in (Dodge, Parry) for full in (False, True))
    yield from (Retreat(who, "step"), Retreat(who), Switch(who, "single"), Switch(who, "burst"))
    yield from (Reload(who, ammo) for ammo in AMMO)
    yield from (Defuse(who, name) for name in game.named)
    for friend in [it for it in encounter.members if game.named[it].side == fighter.side]:
        yield Revive(who, friend)
        if game.named[friend].wound not in ("Unhurt", "Stunned"):
            yield from (kind(who, friend) for kind in (FirstAid, Doctor, Repair))
    for foe in encounter.party if fighter.sealed else encounter.foes:
        yield from (Attack(who, foe), Attack(who, foe, "weapon"), Attack(who, foe, luck=True))
        yield from (Attack(who, foe, "", it.name) for it in fighter.other_weapons if it.thrown)
        yield from (Attack(who, foe, part.name) for part in game.named[foe].parts)
        yield from (Approach(who, foe, pace) for pace in ("step", "walk", "run"))
        yield from (Aim(who, foe), Sweep(who, (foe,), None if who in encounter.declared else 2))


@pytest.mark.parametrize("seed", range(16))
def test_the_options_are_the_deeds_that_the_rules_allow(seed):
    for game, encounter in turns(seed):
        options = list(encounter.options(game))
        assert options == encounter.next_options(game)
        assert len(set(options)) == len(options)
        assert [it for it in options if not allowed(game, it)] == []
        if not game.named[encounter.waiting[0]].frenzied:
            unlisted = set(thinkable(game, encounter)) - set(options)
            assert [it for it in unlisted if allowed(game, it)] == []


def test_players_can_list_the_options_while_a_frenzied_enemy_is_up():
    game = fight("damage Thug 9 at combat inhibitor unresisted", species="robot", at=3)
    turn_of(game, "Thug")
    assert Attack("Thug", "Ada") in game.state(seat="table").options()
    assert game.options(seat="Ada") == []
    assert "Thug's turn" in refusal(game, "Ada pass", seat="Ada")


def test_one_who_is_winded_can_only_pass():
    game = next_round(fight("damage Ada 7 at torso unresisted"))
    assert [it.command for it in game.options()] == [Pass("Ada")]


def test_an_aim_that_gives_the_only_die_is_an_attack_on_that_target_alone():
    game = fight("add Raider", "Ada aim at Thug", "set Ada guns 0D+1")
    shots = [it.command for it in next_round(game).options() if isinstance(it.command, Attack)]
    assert {it.target for it in shots} == {"Thug"}


def test_a_dodge_takes_the_skill_that_still_has_a_die():
    game = fight("set Ada acrobat 0D+9", "set Ada athlete 1D")
    assert each("Defended", do(game, "Ada dodge", 3))[0].skill == "athlete"
