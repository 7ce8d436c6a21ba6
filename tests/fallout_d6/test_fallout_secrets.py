"""Players know an enemy's body and what play has shown of its gear, and nothing else."""

import pytest
from fallout_kit import fight, peace, refusal, turn_of

OWN = """
[[gear]]
name = "Zap Wand"
damage = "4D"
radiation_share = 73
range = [11, 22, 4321]
rounds = 777
[[gear]]
name = "Holdout Blade"
damage = "+1D"
[[gear]]
name = "Undershirt"
armour = { physical = 1 }
[[gear]]
name = "Jet"
heals = "2D"
[[creatures]]
name = "Doppelganger"
move = 987
attacks = [{ name = "Venom Fang", damage = "1D", lingers = true }]
gear = ["Zap Wand", "Holdout Blade", "Undershirt", "Jet", { item = "Caps", count = 6543 }]
"""
SECRETS = ["Doppelganger", "Venom Fang", "Holdout Blade", "Undershirt", "Jet", "Caps", '"lingers"']
NUMBERS = [":73", ",4321", ":777", ":776", ":987", ":6543", ":1554"]


def with_old_tom(*commands, how=""):
    game = peace(top=OWN)
    for command in (f"add Doppelganger called Old Tom at 2 {how}", *commands):
        game.do(command)
    return game


def known(game):
    views = game.sheets(seat="Ada"), game.timeline(seat="Ada"), game.state(seat="Ada")
    text = game.export_bytes(seat="Ada").decode() + repr(views)
    return [it for it in (*SECRETS, *NUMBERS) if it in text]


def test_on_meeting_an_enemy_players_learn_only_what_is_in_its_hand():
    for game in (with_old_tom(), with_old_tom("unhide Old Tom", how="hidden")):
        assert known(game) == []
        assert list(game.state(seat="Ada").named["Old Tom"].items) == ["Zap Wand"]
        assert "Doppelganger" in game.sheet("Old Tom").summary


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("Old Tom attack Ada", []),
        ("Old Tom attack Ada with Venom Fang", ["Venom Fang"]),
        ("Old Tom draw Holdout Blade", ["Holdout Blade"]),
        ("Old Tom use Jet", ["Jet"]),
        ("Old Tom take off Undershirt", []),
        ("give Old Tom Holdout Blade", []),
        ("confiscate Old Tom Jet", []),
        ("set Old Tom Caps 5", []),
    ],
)
def test_play_shows_an_item_by_its_name_alone(command, shown):
    game = turn_of(with_old_tom("start"), "Old Tom")
    game.do(command)
    assert known(game) == shown


def test_players_see_a_reload_but_not_the_rounds():
    game = fight("give Thug Light Pistol hollow-point", "Ada pass", "Thug reload hollow-point")
    assert b"hollow-point" not in game.export_bytes(seat="Ada")
    assert b"ReloadSeen" in game.export_bytes(seat="Ada")


def test_power_armour_is_in_plain_sight_while_it_is_worn():
    game = peace("give Thug Power Armour")
    assert "fusion core" in game.state(seat="Ada").named["Thug"].fields()
    game.do("confiscate Thug Power Armour")
    assert "fusion core" not in game.state(seat="Ada").named["Thug"].fields()


def test_a_guess_at_a_fallen_enemys_gear_tells_nothing_and_a_search_shows_it():
    game = with_old_tom("set Old Tom bp 0")
    right, wrong = (refusal(game, f"loot Old Tom {it}", seat="Ada") for it in ("Jet", "Jam"))
    assert right.replace("Jet", "Jam") == wrong
    game.do("loot Old Tom", seat="Ada")
    assert {"Holdout Blade", "Jet", "Caps"} <= {*known(game)}
    assert not {"Doppelganger", "Venom Fang"} & {*known(game)}


def test_an_enemy_who_joins_the_party_keeps_its_secrets():
    game = with_old_tom("side Old Tom party", "start", "auto 12")
    assert not {"Doppelganger", "Undershirt", "Caps"} & {*known(game)}
