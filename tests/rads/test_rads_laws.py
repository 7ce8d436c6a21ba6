from random import Random

import pytest
from kit import scenario
from rads_kit import board, demon, extra, rad

from radlog.domain.encounter import Encounter
from radlog.domain.table import first
from radlog.playtest.laws import LAWS, check
from radlog.playtest.simulation.playing import simulate
from radlog.session.scenario_files.loading import read_scenario

CAST = scenario(
    'rules = "rads"'
    + board(6, 4, walls=["C2"])
    + rad("Sam", "strategic", "slow sabotage", gear=["Gun"])
    + rad("Diana", "tough", "protect quicken", energy=3)
    + extra(tactics=4, energy=8, fearless=False, range="thrown")
    + demon(tactics=5, hex="D3", hidden=True)
)
RULINGS = [
    "add Agent",
    "add Lurker like Demon hex B2 hidden",
    "unhide Lurker",
    "unhide Demon",
    "place Demon A1",
    "place Sam E2",
    "remove Agent",
    "create Zed",
    "remove Diana",
    "set Thug energy 1",
    "set Thug energy 0",
    "set Thug energy 8",
    "set Diana energy -6",
    "set Diana energy -2",
    "damage Sam 9",
    "give Diana Sword",
    "Sam drop Gun",
    "Sam always tie ask",
    "Diana flee",
    "Sam rally",
    "escape Thug",
    "escape Sam",
    "join Sam",
    "leave Diana",
    "Sam test quick to bluff",
    "Sam lead quick Diana danger 2",
    "Sam heal Thug",
    "clear map",
    "map 5 3",
    "map 5 4 squares",
    "side Diana foes",
    "side Thug party",
    "side Agent neutral",
    "side Sam neutral",
    "side Sam party",
    "next Thug",
    "next Diana",
    "Sam later",
    "turn order Thug Sam",
    "tag Sam dazed modifier -9",
    "tag Thug wild modifier 2",
    "away Diana",
    "back Diana",
    "Sam put down Gun",
    "Diana pick up Gun",
    "start surprise party",
    "scene",
    "mission",
    "start",
    "end",
]


@pytest.mark.parametrize("law", LAWS)
def test_the_gms_rulings_keep_the_law(law):
    check(law, CAST, RULINGS, games=2, steps=60)


def outcomes(name, agent, runs):
    file = read_scenario(name)
    tables = [simulate(file.rules, file.scenario, str(run), agent)[0] for run in range(runs)]
    return [it.outcome for table in tables for it in table.game.each(Encounter)]


@pytest.mark.parametrize("name", ["warehouse-demon", "back-alley"])
def test_the_plainest_options_finish_a_fight(name):
    assert None not in outcomes(name, first, 20)


@pytest.mark.parametrize("name", ["warehouse-demon", "back-alley"])
def test_greedy_wins_about_half_and_far_more_than_a_random_party(name):
    greedy, random = read_scenario(name).rules.greedy, Random(0)

    def careless(game, options):
        options = list(options)
        party = game.named[options[0].actor].side == "party"
        return random.choice(options) if party else greedy(game, options)

    assert 0.3 <= outcomes(name, greedy, 50).count("won") / 50 <= 0.8
    assert outcomes(name, careless, 10).count("won") <= 1
