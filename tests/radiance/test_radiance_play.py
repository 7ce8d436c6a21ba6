"""Characters, the choice of set, opposed rolls and scenes."""

from pathlib import Path
from random import Random

import pytest
from kit import given, kinds, scenario, state_of, the

from radlog.domain.encounter import Encounter
from radlog.domain.refusal import NotYourSeat, Refused
from radlog.domain.table import first
from radlog.playtest.laws import LAWS, check
from radlog.playtest.simulation.playing import simulate
from radlog.session import Session
from radlog.session.scenario_files.loading import read_scenario

CREW = """
rules = "radiance"
[[gear]]
name = "Sextant"
skill = "Navigation"
attribute = "Logic"
bonus = 2
[[creatures]]
name = "Guard"
attributes = { Perception = 2 }
skills = { Vigilance = 1 }
[[characters]]
name = "Ada"
skills = { Navigation = 2 }
[[characters]]
name = "Bo"
attributes = { logic = 1 }
"""
SCENE = (
    CREW
    + """
[[enemies]]
name = "Guard"
hidden = true
[[challenges]]
name = "Chart"
attribute = "Logic"
skill = "navigation"
difficulty = "easy"
[[challenges]]
name = "Climb"
attribute = "Strength"
skill = "Climbing"
difficulty = 6
everyone = true
[[challenges]]
name = "Sneak"
attribute = "Coordination"
skill = "Stealth"
against = { rival = "guard", attribute = "Perception", skill = "Vigilance" }
"""
)
CHART = "Ada attempt", 4, 4, 4, 1, 2
CLIMB = ("Ada attempt", 6, 1, 2), ("Bo attempt", 2, 2, 1)


def refused(session, text, why):
    with pytest.raises(Refused, match=why):
        session.do(text)


def test_a_pool_is_a_d6_for_each_attribute_rank_and_a_d8_for_each_skill_rank():
    session = given(CREW)
    assert the("DiceRolled", session.do("Ada test logic navigation")).sides == (6, 6, 6, 8, 8)
    assert the("DiceRolled", session.do("Bo test logic Star Lore")).sides == (6,)


def test_a_sheet_has_nine_attributes_and_says_what_ranks_mean():
    sheet = given(CREW, "create Cy Vale with Charm 6, Zero G 5", "give Cy sextant").sheet("Cy")
    attributes, skills, bonuses = ({it.label: it.value for it in s.rows} for s in sheet.sections)
    assert (len(attributes), sheet.gauges) == (9, ())
    assert (attributes["Charm"], attributes["Resolve"]) == ("6 human peak", "3 average")
    assert (skills, bonuses) == ({"Zero G": "5 genius"}, {"Sextant": "+2 to Logic + Navigation"})


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("create Cy with Logic 0", ">= 1"),
        ("create Cy with Logic 7", "<= 6"),
        ("create Cy with Piloting -1", ">= 0"),
        ("create Cy with Piloting 7", "<= 6"),
        ("create Cy with Logic 2 logic 3", "twice"),
        ("create Cy with Logic", "Cannot read"),
        ("set Ada Logic 7", "<= 6"),
        ("Ada test Logic Charm", "is an Attribute"),
        ("create Cy with Charm 7", "Charm cannot be 7"),
        ("create Cy Logic 4", "follow the word with"),
        ("add Cy Stealth 2, Locks 1", "follow the word with"),
        ("create Cy with Strenght 4", "Did you mean Strength"),
        ("bonus Ada +1 to Navigaton", "Did you mean Navigation"),
        ("challenge Quiz Logic Navigaton", "Did you mean Navigation"),
        ("challenge Quiz Logic Trivia secret harder", "Cannot read 'harder'"),
        ("Ada test Logic Navigation vs 0", ">= 1"),
        ("train Ada Piloting 7", "<= 6"),
        ("Ada test Logic Trivia 13", "follows the word vs"),
        ("challenge Quiz Logic Trivia 13", "follows the word vs"),
        ("Ada test Logic Navigaton", "Did you mean Navigation"),
    ],
)
def test_what_the_rules_do_not_allow_is_refused(text, why):
    refused(given(CREW), text, why)


def test_bonuses_add_once_and_a_pairs_bonus_is_for_that_pair_alone():
    session = given(CREW, "give Ada Sextant", "bonus Ada -1 to navigation from Fever")

    def total(attribute):
        return the("Tested", session.do(f"Ada test {attribute} Navigation", faces=CHART[1:])).total

    assert (total("Logic"), total("Memory")) == (13, 11)
    session.do("take Ada Fever")
    session.do("set Ada Sextant bonus 3")
    assert (total("Logic"), total("Memory")) == (15, 12)


def test_training_and_set_change_the_pool():
    session = given(CREW, "train Bo Star Lore to 2", "set Bo star lore 3", "train Bo Logic 2")
    assert the("DiceRolled", session.do("Bo test logic star lore")).sides == (6, 6, 8, 8, 8)


def test_a_second_bonus_of_one_cause_adds_to_the_first():
    twice = ["bonus Ada +1 to Navigation"] * 2
    wounds = "bonus Ada -3 to Navigation from Wound", "bonus Ada -1 to Climbing from Wound"
    tested = the("Tested", given(CREW, *twice, *wounds).do("Ada test Logic Navigation"))
    assert [amount for _, amount in tested.modifiers] == [1, 1, -3]


def test_a_misspelt_skill_in_a_file_is_refused_unless_it_is_meant():
    with pytest.raises(Refused, match="Did you mean Navigation"):
        given(SCENE.replace('"navigation"', '"navigaton"'))
    meant = given(SCENE.replace('"navigation"', '"navigaton"\nuntrained = true'))
    assert the("DiceRolled", meant.do("Ada attempt")).sides == (6, 6, 6)


def test_gear_for_a_misspelt_skill_is_refused_unless_it_is_meant():
    compass = '[[gear]]\nname = "Compass"\nskill = "Navigaton"\nbonus = 1\n'
    with pytest.raises(Refused, match=r"gear Compass.*Did you mean Navigation"):
        given(CREW + compass)
    assert "Compass" in given(f"{CREW}{compass}untrained = true").state().gear


def test_a_rivals_own_gear_replaces_its_kinds_but_none_is_carried_twice():
    kind = CREW.replace("skills = { Vigilance = 1 }", 'gear = ["Sextant"]')
    better = '{ name = "sextant", skill = "Navigation", bonus = 3 }'
    guard = state_of(given(f'{kind}[[enemies]]\nname = "Guard"\ngear = [{better}]'), "Guard")
    assert [it.amount for it in guard.bonuses.values()] == [3]
    with pytest.raises(Refused, match="given twice"):
        given(f'{CREW}gear = ["Sextant", {better}]')


def test_a_skill_may_rhyme_with_an_attribute():
    assert state_of(given(CREW, "create Cy with Deception 2"), "Cy").skills == {"Deception": 2}


def test_only_the_gm_sets_a_difficulty():
    with pytest.raises(NotYourSeat):
        given(CREW).do("test Logic Navigation vs 6", seat="Ada")


def test_a_player_may_pick_any_legal_result_and_it_stands():
    session = given(CREW, "Ada always set ask", ("Ada test Logic Navigation", 4, 4, 4, 8, 2))
    refused(session, "two 4s", "no choice")
    refused(session, "answer two 7s", "no choice")
    tested = the("Tested", session.do("two 2s", seat="Ada"))
    assert (tested.total, tested.success, tested.dice) == (4, False, 2)


def test_against_a_secret_difficulty_the_player_picks_blind():
    session = given(CREW, ("Ada test Logic Navigation vs 987 secret", 3, 3, 3, 3, 3))
    assert session.status().decision.choices == ("five 3s", "one 3")
    fared = the("Fared", session.do("five 3s", seat="Ada"))
    assert (fared.success, fared.dice) == (False, 5)
    seen = session.records(seat="Ada")[1:]
    assert "987" not in repr([(it.command, it.events) for it in seen])


@pytest.mark.parametrize(
    ("ada", "bo", "winner", "successes"),
    [
        ((4, 4, 4, 1, 2), (6, 6, 1), "Ada", 3),
        ((1, 2, 3, 7, 7), (4, 4, 4), "Ada", 2),
        ((5, 5, 1, 2, 3), (5, 5, 1), "", 0),
        ((6, 6, 1, 2, 3), (4, 4, 4), "Bo", 3),
    ],
)
def test_an_opposed_roll_goes_to_the_higher_total_and_then_to_more_dice(ada, bo, winner, successes):
    text = "Ada oppose Bo Logic Navigation against Memory Trivia"
    settled = the("OppositionSettled", given(CREW).do(text, faces=(*bo, *ada)))
    assert (settled.winner, settled.successes) == (winner, successes)


def test_a_rivals_ranks_and_dice_are_the_gms_secret():
    session = given(CREW, "add guard with Lurking 2", "train Guard Cards 1")
    assert state_of(session, "guard").skills == {"Vigilance": 1, "Lurking": 2, "Cards": 1}
    session.do("set guard Cards 4")
    session.do("Ada oppose guard Charm Bluff against Perception Vigilance")
    assert kinds(session.records(seat="Ada")[-1]) == ["DiceRolled", "SetTaken", "OppositionSettled"]
    assert session.sheet("guard", seat="Ada").sections == ()
    assert "Cards" not in repr([it.events for it in session.records(seat="Ada")])


def test_a_scene_shows_one_challenge_at_a_time():
    session = given(SCENE)
    assert [it.text for it in session.options(seat="Bo")] == ["Bo attempt", "Bo pass"]
    assert "Sneak" in repr(session.sheet("Scene 1"))
    assert "Sneak" not in repr((session.sheets(seat="Bo"), session.timeline(seat="Bo")))


@pytest.mark.parametrize(
    ("sneak", "tally", "outcome"),
    [((6, 6, 1), (6, 2), "won"), ((6, 1, 2), (4, 2), "won"), ((1, 1, 1), (4, 5), "lost")],
)
def test_a_scene_is_won_when_successes_outweigh_losses(sneak, tally, outcome):
    session = given(SCENE, CHART, *CLIMB)
    refused(session, "Ada attempt", "Bo's turn")
    assert "Guard" in session.state(seat="Bo").named
    session.do("Bo attempt", faces=(1, 2, 6, *sneak))
    scene = state_of(session, "Scene 1")
    assert ((scene.successes, scene.losses), scene.outcome) == (tally, outcome)


def test_passing_is_one_loss():
    assert state_of(given(SCENE, "Bo pass"), "Scene 1").losses == 1


def test_a_challenge_falls_away_with_its_rival():
    assert state_of(given(SCENE, CHART, *CLIMB, "remove Guard"), "Scene 1").outcome == "won"


def test_the_gm_may_make_a_scene_up_as_it_goes():
    session = given(CREW, "challenge Find the way Logic Navigation vs very hard", CHART)
    assert (state_of(session, "Scene 1").losses, session.state().up()) == (3, [])
    session.do("add Guard")
    session.do("challenge Hide Coordination Stealth against Guard Perception Vigilance")
    session.do("Bo attempt", faces=(1, 2, 3, 6, 6, 1))
    assert the("EncounterEnded", session.do("conclude")).outcome == "lost"


def test_a_loaded_file_is_needed_no_more(tmp_path):
    (tmp_path / "ours.toml").write_text(CREW)
    with Session.new(tmp_path / "g.radlog", rules="radiance") as session:
        session.load(tmp_path / "ours.toml")
    (tmp_path / "ours.toml").unlink()
    with Session.open(tmp_path / "g.radlog") as session:
        session.do("add Sentry like guard")
        session.do("give Sentry sextant")
        assert state_of(session, "Sentry").attributes["Perception"] == 2


def test_sending_the_right_character_wins_far_more_often_than_sending_anybody():
    file, random = read_scenario("derelict"), Random(0)

    def wins(agent):
        games = [simulate(file.rules, file.scenario, str(n), agent)[0].game for n in range(200)]
        return sum(game.each(Encounter)[0].outcome == "won" for game in games) / 200

    def anybody(_, options):
        return random.choice([it for it in options if it.verb != "pass"])

    assert wins(anybody) + 0.2 < wins(file.rules.greedy) < 0.8


RULINGS = [
    "add Spy hidden with Stealth 2",
    "unhide Spy",
    "add Guard",
    "remove Guard",
    "set Guard Vigilance 3",
    "train Guard Cards to 2",
    "give Guard Sextant",
    "give Ada Sextant",
    "take Ada Sextant",
    "bonus Bo +1 to Climbing",
    "create Cy with Logic 4",
    "remove Bo",
    "leave Ada",
    "join Ada",
    "Ada always set ask",
    "Ada test Logic Navigation vs 9 secret",
    "Guard test Perception Vigilance",
    "Ada oppose Guard Charm Bluff against Resolve Duty",
    "challenge Jump Strength Leaping everyone secret",
    "challenge Argue Charm Debate against Spy",
    "side Bo foes",
    "side Guard party",
    "next Guard",
    "tag Ada dizzy modifier -2",
    "Ada stash Sextant",
    "Bo unstash Sextant",
    "conclude",
    "start",
]


@pytest.mark.parametrize("law", LAWS)
def test_the_gms_rulings_keep_the_law(law):
    check(law, scenario(SCENE), RULINGS, games=2)


def test_the_file_in_the_manual_plays_to_its_end():
    page = (Path(__file__).parents[2] / "docs/rules/radiance.md").read_text(encoding="utf-8")
    session = given(page.split("```toml\n")[1].split("```")[0])
    assert "EncounterEnded" in kinds(session.auto())


def test_every_run_of_a_scenario_opens_alike_and_shares_nothing():
    file = read_scenario("derelict")
    earlier, _ = simulate(file.rules, file.scenario, "seed", first)
    digest = earlier.game.digest()
    earlier.game.named["Vega"].attributes["Logic"] = 1
    earlier.game.named["Derelict"].prepared.clear()
    later, _ = simulate(file.rules, file.scenario, "seed", first)
    assert (later.events, later.sealed) == (earlier.events, earlier.sealed)
    assert later.game.digest() == digest
