"""The default agent makes none of the blunders that would read as facts about the rules."""

import pytest
from rad_hack_kit import Game, pc

from radlog.domain.dice import Dice
from radlog.domain.rad_hack import RULES
from radlog.domain.rad_hack.state.catalogues import BESTIARY
from radlog.domain.table import Table
from radlog.domain.text.syntax import write
from radlog.playtest import Plan, playtest, variant
from radlog.session.scenario_files.loading import check_scenario

THUGS = [{"name": "Thug", "hd": 2, "count": 2, "at": "nearby"}]


def best(game):
    return write(RULES.best(game.game, game[game.game.active[0]]))


def fights(characters, enemies, runs):
    """Each fight as it stands after forty rounds at most, with its events."""
    scenario = check_scenario("", {"characters": characters, "enemies": enemies}, RULES).scenario
    for seed in range(runs):
        table = Table(RULES.game(), *Dice.seeded(str(seed)))
        scenario.set_up(table)
        fight = table.game.named["Encounter 1"]
        while not fight.outcome and fight.round < 40:
            RULES.best(table.game, fight).perform(table)
        yield fight, table.events


def wins(**sheet):
    party = [pc(name, **sheet) for name in ("Ada", "Bo")]
    return sum(fight.outcome == "won" for fight, _ in fights(party, THUGS, 150))


@pytest.mark.parametrize("gun", ["Laser Rifle", "Rifle"])
def test_with_a_gun_that_cannot_fire_it_fights_as_if_unarmed(gun):
    assert best(Game(pc(gear=[gun])).fight("Thug hp 9")) == "Ada attack Thug with unarmed"
    assert wins(gear=[gun]) == wins()


def test_with_a_gun_that_can_it_steps_back_and_shoots():
    game = Game(pc(gear=["Rifle"], slugs=5)).fight("Thug hp 9")
    assert best(game) == "Ada move away"
    assert best(game.do("Ada move away")) == "Ada attack Thug"


@pytest.mark.parametrize(
    "ability", ["Web", "Acid Saliva", "Magnetism", "Spore Cloud", "Regeneration"]
)
def test_one_more_ability_does_no_harm(ability):
    mutant = {"kind": "Mutant", "gear": ["Knife"], "hp": 12}
    assert wins(**mutant, abilities=[ability]) >= wins(**mutant) - 4


def test_it_takes_a_drug_that_helps_its_attacks_at_the_start_of_a_long_fight():
    def first_choice(drug, foe):
        return best(Game(pc(gear=["Machete", drug])).fight(foe))

    assert first_choice("Aggro", "Brute hd 4 hp 20") == "Ada use Aggro on Ada"
    assert first_choice("Speed", "Brute hd 4 hp 20") == "Ada attack Brute"
    assert wins(gear=["Machete", "Aggro"]) > wins(gear=["Machete"]) + 20


def test_a_warning_says_what_gear_with_a_name_of_its_own_is():
    game = Game(pc(gear=[{"item": "Laser Rifle", "name": "Old Betsy"}, "Knife"]))
    (warning,) = game.game.warnings(game["Ada"])
    assert warning.startswith("Ada cannot use Old Betsy (Laser Rifle).")


@pytest.mark.parametrize("creature", BESTIARY.names(RULES.game()))
def test_every_creature_that_can_hurt_gets_round_to_it(creature):
    """The party cannot strike back, so only the creature's own choices end the fight."""
    party = [pc(name, "Psionic", hp=3, STR=2, DEX=2, CON=2, WIS=2) for name in ("Ada", "Bo", "Cy")]
    ((fight, _),) = fights(party, [{"name": creature, "hp": 999}], 1)
    assert (fight.outcome == "lost") is (creature != "Ravenous Roach")


def test_the_last_one_standing_drives_the_fallen_out_of_an_ambush():
    def won(party):
        plan = Plan(runs=40, seed="1", workers=1)
        return playtest(variant("highway-ambush", party=party), plan).wins

    assert won("greedy") >= won("first") + 8
