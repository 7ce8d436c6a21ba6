import re
from pathlib import Path
from random import Random

import pytest
from kit import scenario
from rad_hack_kit import Game, pc

from radlog.domain.encounter import Encounter
from radlog.domain.refusal import Refused
from radlog.playtest.simulation.playing import simulate
from radlog.session import Session
from radlog.session.scenario_files.loading import read_scenario

MANUAL = Path(__file__).parents[2] / "docs" / "rules" / "rad-hack-files.md"
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)


def test_the_manuals_example_is_stored_in_the_game_and_needs_no_file(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(EXAMPLE.split("[[characters]]")[0], encoding="utf-8")
    with Session.new(tmp_path / "g.radlog", rules="rad-hack") as session:
        session.load(file)
    file.unlink()
    with Session.open(tmp_path / "g.radlog") as session:
        assert "Tar Hound" not in str(session.records(seat="table"))
        session.do("enter Syb Psionic hp 9 stats 12 12 12 12 12 12 abilities mind spike")
        session.do("enter Ada hp 9 stats 12 12 12 12 12 12 gear flame lance")
        session.do("add tar hound hp 20")
        session.do("start", faces=[1, 1])
        session.do("Syb use Mind Spike on Tar Hound", faces=[5, 3, 4])
        session.do("Ada attack Tar Hound", faces=[5, 4])
        assert session.state().named["Tar Hound"].hp == 20 - 4 - (2 * 4 - 2)
        assert session.verify().ok


def test_the_manuals_example_is_a_fight():
    assert Session.new(None, scenario=scenario(EXAMPLE)).state().active


@pytest.mark.parametrize(
    ("toml", "why"),
    [
        ('[[items]]\nname = "X"\nhit = [{ damage = "lots" }]', "no amount"),
        ('[[items]]\nname = "X"\nhit = [{ damage = 1, note = "hm" }]', "exactly one"),
        ('[[items]]\nname = "X"\nhit = [{ gain = "snarred" }]', "Did you mean snared"),
        ('[[items]]\nname = "X"\ncolour = "red"', "no key 'colour'"),
        ('[[conditions]]\nname = "X"\nlasts = "a while"', "no duration"),
        ('[[creatures]]\nname = "X"\nhd = 1\nmoves = [{ does = [] }]', "needs a name"),
        ('[[characters]]\nname = "X"\nstats = { STR = 9 }', "Give X hp"),
    ],
)
def test_a_mistake_in_a_file_is_named(toml, why):
    with pytest.raises(Refused, match=why):
        Session.new(None, scenario=scenario(f'rules = "rad-hack"\n{toml}'))


def test_the_books_sample_tech_effects_can_be_written():
    tech = """
    [[items]]
    name = "Servo Blade"
    kind = "melee"
    tech = true
    trait = { stats = { STR = 2 } }
    [[items]]
    name = "Nanoweave"
    kind = "armour"
    ap = 8
    tech = true
    mends = true
    """
    game = Game(pc(gear=["Servo Blade", "Nanoweave"]), toml=tech).fight("Thug hp 1")
    game.do("damage Ada 5").do("attack Thug", 13, 1)
    assert (game["Thug"].down, game["Ada"].ap) == (True, 8)


def test_removing_a_vehicle_puts_its_crew_on_foot():
    game = Game(pc()).do("vehicle Moped").do("board Moped").do("drive", 6).do("remove Moped")
    assert (game["Ada"].vehicle, game.conditions("Ada")) == ("", [])


def test_greedy_players_beat_random_ones():
    file, random = read_scenario("slaver-camp"), Random(1)
    greedy = file.rules.greedy

    def careless(game, options):
        options = list(options)
        ours = game.named[options[0].actor].side == "party"
        return random.choice(options) if ours else greedy(game, options)

    def wins(agent):
        games = [simulate(file.rules, file.scenario, str(n), agent)[0].game for n in range(30)]
        return sum(game.each(Encounter)[0].outcome == "won" for game in games)

    assert wins(greedy) >= wins(careless) + 8


def test_a_file_may_spell_as_the_book_does():
    assert Game(pc(gear=["Heavy Armor"]))["Ada"].ap == 6


def test_the_spacing_of_a_new_name_is_tidied():
    game = Game(pc(gear=["lucky coin"]), toml='[[items]]\nname = "Lucky\N{NO-BREAK SPACE} Coin"')
    assert game["Ada"].holds("Lucky Coin") == 1
