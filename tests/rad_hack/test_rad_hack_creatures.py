"""How creatures turn up, in the open or hidden."""

import pytest
from rad_hack_kit import Game, pc, refused

from radlog.domain.refusal import NotUnderstood


def test_random_encounters_and_reactions():
    game = Game(pc())
    assert game.do("wander", 2, 9).the("WandererRolled").creature == "Raider"
    assert game.do("wander", 3).told().endswith("Nothing turns up.")
    game.do("add Thug hp 1").do("reaction Thug", 1, 6, 3)
    assert game.the("Reacted").reactions == ("flees", "tricks them", "trades")
    assert "kill" in game.do("add RAD-Head hp 1").do("reaction RAD-Head").told()
    refused(game, "add Raidder", "Did you mean Raider", NotUnderstood)


def test_a_hidden_creature_has_a_reaction():
    game = Game(pc()).do("add Lurker hp 3 hidden").do("reaction Lurker", 3)
    assert game.the("Reacted").reactions == ("trades",)


@pytest.mark.parametrize("name", ["moped", "Moped 2", "Ada Drone"])
def test_no_hidden_creature_has_a_name_that_a_player_could_bring_in(name):
    game = Game(pc(slugs=30))
    refused(game, f'add "{name}" hd 1 hp 3 hidden', "would give this one away")
    game.do("add Moped Mimic hd 1 hp 3 hidden").do("buy Moped")
    assert game.the("CarArrived").who == "Moped"
