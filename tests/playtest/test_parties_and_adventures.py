from pathlib import Path

import pytest
from kit import scenario
from playtest_kit import plan

from radlog.domain.encounter import EncounterEnded
from radlog.playtest import compare, party_against, playtest, replay_run, save_run, sweep, variant
from radlog.playtest.simulation.match import Match
from radlog.session import NotYourSeat, Refused, Session
from radlog.session.scenario_files.loading import check_scenario

EXAMPLES = Path(__file__).parents[2] / "examples"
PUMP, CLASSES = EXAMPLES / "the-dry-pump.toml", EXAMPLES / "rank-the-classes.toml"
RATS = """
rules = "rad-hack"
characters = [{{ name = "Ada", hp = 90, stats = {{ STR = 18 }}, gear = ["Machete"] }}]
[[encounters]]
name = "Cellar"
after = {after}
enemies = [{{ name = "Rat", hd = 1 }}]
[[encounters]]
name = "Larder"
treasure = [{{ name = "Rope" }}]
[[encounters]]
name = "Attic"
enemies = [{{ name = "Bat", hd = 1 }}]
"""


def at_the_start(played, seed="s"):
    match = Match(played.start, seed)
    match.begin(match.rules.greedy)
    return match.table.game.named


def test_an_adventure_is_won_by_the_parties_that_win_each_encounter_in_turn():
    report = playtest(variant(PUMP, "raider.count=5"), plan(30))
    toll, sump, hall = report.encounters
    assert (toll.name, sump.name, hall.name) == ("The toll", "The sump", "The valve hall")
    assert 30 == toll.reached > toll.wins == sump.reached >= sump.wins == hall.reached
    assert hall.wins == report.wins


def test_the_commands_after_an_encounter_are_given_before_the_next():
    report = playtest(scenario(RATS.format(after='["set Ada hp 40"]')), plan(5))
    cellar, attic = (it.left["Ada"]["HP"] for it in report.encounters)
    assert cellar > 70
    assert 20 < attic <= 40


def test_a_command_that_is_refused_between_encounters_is_passed_over_with_a_warning():
    report = playtest(scenario(RATS.format(after='["set Zed hp 40"]')), plan(2))
    assert report.wins == 2
    assert "In 2 of 2 runs, an adventure's 'set Zed hp 40' was refused." in report.warnings[0]


def test_a_sweep_of_a_later_encounter_leaves_the_earlier_ones_as_they_were():
    few, many = compare(sweep(PUMP, "sump eel.count=1,9"), plan(15)).variants
    assert few.encounters[0] == many.encounters[0]
    assert few.encounters[1].wins > many.encounters[1].wins


def test_a_run_of_an_adventure_is_saved_with_all_its_encounters(tmp_path):
    played = variant(PUMP)
    save_run(played, run := replay_run(played, "s", 0), tmp_path / "run.radlog")
    with Session.open(tmp_path / "run.radlog") as game:
        events = [event for it in game.records() for event in it.events]
        ends = [(it.who, it.outcome == "won") for it in events if isinstance(it, EncounterEnded)]
        assert ends == [(it.name, it.win) for it in run.legs]
        assert game.state().named["Burr"].hp == run.legs[-1].left["Burr"]["HP"]
        assert game.verify().ok


@pytest.mark.parametrize(
    ("game", "creature"),
    [
        ("reference-fight", "raider"),
        ("reference-fight", "Thug"),
        ("raider-toll", "Raider"),
        ("back-alley", "Turncoat"),
        ("barrow-door", "bone guard"),
        (PUMP, "Sump Eel"),
    ],
)
def test_a_live_party_meets_any_creature_that_its_game_knows(game, creature):
    file = party_against(Session.new(None, scenario=game, seed=1), creature)
    one, many = compare(sweep(file, f"{creature}.count=1,14"), plan(4)).variants
    assert one.faults == many.faults == 0
    assert one.wins > many.wins


def test_a_live_party_comes_as_it_stands_to_a_file_or_to_a_waiting_encounter():
    session = Session.new(None, scenario=PUMP, seed=1)
    session.do("set Burr hp 3")
    for opposition, foe in (("reference-fight", "Thug 1"), ("the sump", "Sump Eel 1")):
        named = at_the_start(variant(party_against(session, opposition)))
        assert (named["Burr"].hp, foe in named, "Ada" in named) == (3, True, False)


def test_a_live_party_keeps_its_house_rules_and_its_fallen_are_pointed_out():
    session = Session.new(None, scenario="reference-fight", seed=1)
    for text in ("house flat_enemy_damage on", "set Ada hp 0"):
        session.do(text)
    file = party_against(session, "Raider")
    assert file.scenario.house == {"flat_enemy_damage": True}
    assert "Ada is down from the start." in playtest(file, plan(1)).warnings


def test_an_unknown_creature_is_refused_and_a_player_may_not_ask():
    session = Session.new(None, scenario="reference-fight")
    with pytest.raises(Refused, match="Did you mean Raider"):
        party_against(session, "Raiders")
    with pytest.raises(NotYourSeat):
        party_against(session, "Raider", seat="Ada")


def test_one_command_says_how_many_raiders_the_party_can_take(radlog, game):
    words = ("--party-from", game, "--runs", 20, "--seed", 0, "--workers", 1, "--json")
    found = radlog("tune", "Raider", "--target", "70%", *words).json
    assert found["path"] == "Raider.count"
    assert found["tried"]["1"]["win_rate"] > 0.7 > found["tried"]["30"]["win_rate"]
    assert 1 < int(found["value"]) < 10


@pytest.mark.parametrize(
    ("kind", "hit_die"), [("Human", 8), ("Mutant", 6), ("Robot", 10), ("Psionic", 4)]
)
def test_a_rolled_character_is_new_in_each_run_has_its_levels_and_can_fight(kind, hit_die):
    veterans = variant(CLASSES, f"characters.class={kind}", "characters.level=5")
    heroes = [at_the_start(veterans, str(n))["First"] for n in range(12)]
    mean = sum(it.max_hp for it in heroes) / 12
    assert {it.level for it in heroes} == {5}
    assert len({it.max_hp for it in heroes}) > 3
    assert mean == pytest.approx(4 + 5 * (hit_die + 1) / 2, abs=hit_die / 2)
    assert all(it.weapon for it in heroes)
    assert not any("cannot use" in it for it in playtest(veterans, plan(4)).warnings)


def test_a_rolled_character_comes_to_a_real_table_with_no_question_and_takes_given_gear():
    session = Session.new(
        None,
        scenario=scenario("""
            rules = "rad-hack"
            characters = [
              { name = "Tin", class = "Robot", level = 4 },
              { name = "Moss", class = "Mutant", level = 4, gear = ["Knife"] },
              { name = "Bare", class = "Psionic", kit = false },
            ]
        """),
    )
    named = session.state().named
    assert session.status().decision is None
    assert ([*named["Moss"].items], [*named["Bare"].items]) == (["Knife"], [])
    assert named["Tin"].full_ability_die == 10  # A d4, and three upgrades.


def test_a_live_party_plays_by_the_typed_rules_and_the_secret_clocks_that_they_read():
    session = Session.new(None, scenario="barrow-door", seed=1)
    assert playtest(party_against(session, "Bone guard"), plan(5)).wins == 5
    for text in ("track party doom 6 secret", "rule lost @party.doom >= 6"):
        session.do(text)
    file = party_against(session, "Bone guard")
    assert file.scenario.system.lost == "@party.doom >= 6"
    assert [(it.name, it.value) for it in file.scenario.trackers] == [("doom", 6)]


def test_a_creature_of_the_bestiary_is_not_taken_from_a_fight_that_changed_it():
    wounded = {"name": "Straggler", "enemies": [{"name": "Raider", "hp": 1}]}
    session = Session.new(None, scenario="reference-fight", seed=1)
    session.load(check_scenario("later", {"encounters": [wounded]}, session.rules))
    assert party_against(session, "Raider").data["enemies"] == [{"name": "Raider", "count": 1}]


@pytest.mark.parametrize("opposition", ["Gnoll", "The den"])
def test_a_freeform_creature_that_was_typed_in_meets_the_party_with_its_sheet(opposition):
    session = Session.new(None, scenario="barrow-door", seed=1)
    session.do("add Gnoll like Barrow king with hp 77")
    den = {"name": "The den", "enemies": [{"name": "Gnoll"}]}
    session.load(check_scenario("later", {"encounters": [den]}, session.rules))
    gnoll = at_the_start(variant(party_against(session, opposition)))["Gnoll"]
    assert (gnoll.values["hp"], gnoll.values["ac"]) == (77, 14)


def test_an_adventure_may_name_the_freeform_creatures_of_the_live_game(tmp_path):
    path = tmp_path / "crypt.toml"
    path.write_text('[[encounters]]\nname = "Crypt"\nenemies = [{ name = "Bone guard" }]\n')
    file = party_against(Session.new(None, scenario="barrow-door", seed=1), path)
    assert at_the_start(variant(file))["Bone guard"].values["ac"] == 13
