"""`greedy` plays as a sensible player would, and no piece of gear makes it play worse."""

import pytest
from fallout_kit import fight, turn_of

from radlog.domain.text.syntax import write
from radlog.playtest import Plan, playtest, variant
from radlog.session.scenario_files.loading import check_scenario

ONE_ACTION = "set Ada luck_points 0", "Ada declare 1"


def choice(game):
    state = game.state()
    return write(game.rules.greedy(state, state.options()))


def test_greedy_shoots_for_the_head_when_it_can_hardly_miss():
    assert choice(fight("set Ada guns 6D", *ONE_ACTION, at=2)) == "Ada attack Thug at head"


def test_greedy_reloads_an_empty_gun_and_closes_in_with_a_blade():
    assert choice(fight("set Ada Light Pistol 0")) == "Ada reload"
    assert choice(turn_of(fight(thug=["Machete"], at=7), "Thug")) == "Thug approach Ada step"


def test_with_a_gun_that_has_run_dry_greedy_fights_as_with_bare_hands():
    dry = [{"item": "Light Pistol", "loaded": 0, "spare": 0}]
    assert choice(fight(*ONE_ACTION, gear=dry, at=2)) == "Ada attack Thug at head with Fists"
    assert choice(fight(gear=[*dry, "Machete"])) == "Ada draw Machete"


def test_greedy_draws_a_gun_rather_than_charge_with_a_knife():
    assert choice(fight(gear=["Knife", "Hunting Rifle"], at=25)) == "Ada draw Hunting-Rifle"


def test_greedy_throws_a_grenade_at_a_crowd_unless_a_friend_is_near():
    crowd = "add Raider count 3 at 10", "give Ada Frag Grenade"
    assert choice(fight(*crowd)) == "Ada attack Thug with Frag-Grenade"
    assert "Grenade" not in choice(fight(*crowd, "set Bo position 6"))


def test_greedy_spreads_no_shot_into_a_friend():
    shotgun = {"gear": ["Double-barrelled Shotgun"], "at": 30}
    assert "attack" in choice(fight("set Ada guns 8D", *ONE_ACTION, **shotgun))
    assert "approach" in choice(fight("set Ada guns 8D", "set Bo position 31", **shotgun))


def test_greedy_goes_round_full_cover():
    assert choice(fight("set Thug cover full")) == "Ada approach Thug run"


def test_a_creature_uses_whichever_of_its_weapons_reaches():
    game = fight("next Thug", creature="Centaur", at=10, before=["set Thug Agility 3D"])
    assert choice(game).endswith("with Spit")


def win_rate(gear, agent="greedy"):
    hero = {"name": "Ada", "attributes": {"Strength": "3D", "Agility": "4D"}, "gear": gear}
    fight = {"rules": "fallout-d6", "characters": [hero], "enemies": [{"creature": "Raider"}]}
    report = playtest(variant(check_scenario("duel", fight), party=agent), Plan(100, "gear", 1))
    assert {ending for ending, runs in report.endings.items() if runs} <= {"won", "lost"}
    return report.win_rate


@pytest.mark.parametrize(
    "item", ["Light Pistol", "Flamer", "Knife", "Spear", "Frag Grenade", "Stimpak"]
)
def test_greedy_is_no_worse_for_one_more_thing_and_no_worse_than_first(item):
    noise = 0.1
    assert win_rate([item]) >= max(win_rate([]), win_rate([item], "first")) - noise
