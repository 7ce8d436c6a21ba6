"""The ability die, mishaps, and what abilities can be used on."""

import pytest
from rad_hack_kit import Game, pc, refused, twos


def test_the_use_that_exhausts_the_ability_die_still_works():
    game = Game(pc(kind="Mutant", abilities=["Chameleon"])).do("use Chameleon", 7, 2)
    assert (game.conditions("Ada"), game["Ada"].ability_die) == (["Chameleon"], 0)
    refused(game, "use Chameleon", "exhausted")
    assert game.do("rest long")["Ada"].ability_die == 4


@pytest.mark.parametrize(
    ("kind", "ability", "condition"),
    [
        ("Mutant", "Regeneration", "changed looks"),
        ("Robot", "Loudspeaker", "Loudspeaker shut down"),
        ("Psionic", "Levitation", "blacked out"),
    ],
)
def test_a_twenty_is_a_mishap_of_the_gms_choosing(kind, ability, condition):
    game = Game(pc(kind=kind, abilities=[ability], CON=25)).do(f"use {ability}", 20, 3)
    assert (game["Ada"].mishap, game["Ada"].ability_die, game.all("Healed")) == (ability, 4, [])
    assert game.do("mishap Ada backlash", otherwise=twos).conditions("Ada") == [condition]


def test_a_mishap_can_be_reversed_or_hit_an_ally():
    game = Game(pc(kind="Mutant", abilities=["Regeneration", "Spines"]), pc("Bo"))
    assert game.do("Ada use Regeneration", 20, 3).do("mishap Ada reversed", 2)["Ada"].hp == 7
    game.fight("Thug hd 1 at nearby").do("Ada use Spines on Thug", 20, 3)
    assert game.do("mishap Ada ally Bo", 4)["Bo"].hp == 5


def test_a_reactive_ability_is_free_and_can_be_offered_before_a_defence():
    game = Game(pc(kind="Mutant", abilities=["Exoskeleton", "Spore Cloud"]))
    game.fight("Thug hd 1", first=False).do("Ada use Exoskeleton", 5, 3)
    game.do("Ada always reaction ask").do("attack Ada", 5, 3, 19, 4, answers=["yes"])
    assert game.the("DefenceRolled").success


def test_psionic_powers_do_nothing_to_robots():
    game = Game(pc(kind="Psionic", abilities=["Psi-Blast"])).fight("Buzz-Drone")
    refused(game, "use Psi-Blast on Buzz-Drone", "immune")


def test_the_gm_may_make_a_boosted_ability_harder_or_name_its_stat():
    game = Game(pc(kind="Mutant", abilities=["Climber"], DEX=9))
    tested = game.do("use Climber DEX disadvantage", 2, 9, 4).the("Tested")
    assert (tested.against, tested.success, game.conditions("Ada")) == (9, False, [])


def test_a_narrative_power_needs_no_target_with_a_sheet():
    game = Game(pc("Vex", "Psionic", abilities=["Telepathy"])).do("use Telepathy", 5, 3)
    assert "the target has their thoughts read" in game.told()
    assert not game.conditions("Vex")
