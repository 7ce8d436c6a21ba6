import re
from collections import Counter

import pit_rules
import pytest
from playtest_kit import plan

from radlog.domain.text.syntax import write
from radlog.interfaces.cli.drawing import draw_sheet
from radlog.playtest import TextAgent, playtest, table_agents, variant
from radlog.playtest.agents.harm_seen import HarmSeen
from radlog.playtest.agents.llm import read_choice
from radlog.playtest.agents.public_story import PublicStory
from radlog.playtest.agents.text_view import describe, remark
from radlog.session import Session
from radlog.session.scenario_files.loading import scenarios

EVERY = {it.name: it for it in scenarios()}


def prompt_at(session):
    """What a model would be asked now, if there is a choice to make."""
    prompts = []
    agent = TextAgent(lambda prompt: prompts.append(prompt) or "1")
    options = [it.command for it in session.options()]
    table_agents(session, agent, agent)(session.state(), options)
    return prompts[0] if prompts else None


def last_played(session):
    return max(it.n for it in session.records() if it.kind != "aside")


def words(text):
    return {*re.findall(r"[\w@#]+", text)}


@pytest.mark.parametrize("name", EVERY)
def test_a_prompt_holds_all_that_a_players_screen_does(name, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    session, compared = Session.new(None, scenario=EVERY[name], seed=3), 0
    while session.status().turns and compared < 3:
        if prompt := prompt_at(session):
            compared += 1
            for sheet in session.sheets(seat="table"):
                head = re.escape(f"{sheet.name} ({sheet.kind})")
                (told,) = re.findall(rf"^{head}.*(?:\n  .*)*", prompt, re.MULTILINE)
                draw_sheet(sheet)
                assert words(capsys.readouterr().out) <= words(told)
                rows = [row for section in sheet.sections for row in section.rows]
                for row in rows:
                    assert re.search(
                        rf"{re.escape(row.label)}:? ?{re.escape(str(row.value))}", told
                    )
            for entry in session.story([last_played(session)], seat="table"):
                assert all(it.text in prompt for it in entry.sentences)
            if decision := session.status().decision:
                assert decision.question in prompt
            assert f"1. {session.options()[0].text}" in prompt
        session.auto(2)
    assert compared


@pytest.mark.parametrize("name", EVERY)
def test_each_system_has_a_primer_and_each_option_is_explained_on_either_side(name):
    class Reader:
        def choose(self, view, options):
            assert 300 < len(view.rules.primer(view.game)) < 2500
            texts = [write(it) for it in options]
            offered = [write(it) + remark(view.rules, view.game, it) for it in options]
            assert read_choice(f"{len(options)}. {offered[-1]}", texts, offered) == len(options) - 1
            return view.random.choice(options)

    report = playtest(variant(EVERY[name], party=Reader, foes=Reader, rounds=4), plan(3))
    assert not report.faults, report.odd_runs


def test_rads_explains_a_spread_and_shows_the_eight_walls():
    prompt = prompt_at(Session.new(None, scenario="warehouse-demon", seed=0))
    assert "Sam spread d6 2d6 d6 (attack d6, defence 2d6, tactics d6)" in prompt
    assert "is a wall: E2, E3, F3, I4, I6, E7, F7, E8" in prompt
    assert prompt.count("###") == 8 + 1
    assert "A tactical move costs 1 Energy" in prompt


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("slaver-camp", "Mara attack Buzz-Drone", "SMG, tests DEX 14, each shot spends a Slug"),
        ("raider-toll", "Nora attack Raider-1 at head", "rolls 5D, 1D harder, damage +12"),
        ("warehouse-demon", "Sam sabotage Demon", "costs 1 Energy"),
        ("warehouse-demon", "Sam step east", "to C4"),
        ("derelict", "Vega attempt", "rolls 4d6+2d8, +2 for Star Chart"),
        ("barrow-door", "Osk mend Ilse", "costs 1 spells; target.hp +d8 + 3"),
    ],
)
def test_an_option_says_what_it_does_and_costs(name, text, said):
    session = Session.new(None, scenario=name, seed=0)
    assert said in remark(session.rules, session.state(seat="table"), session.parse(text))


def test_a_freeform_primer_comes_from_the_file():
    session = Session.new(None, scenario="barrow-door", seed=0)
    primer = session.rules.primer(session.state(seat="table"))
    assert "down when hp <= 0" in primer
    assert "fire fan (on all foes): costs 1 spells" in primer


def test_a_plug_in_with_no_primer_is_told_by_its_own_actions():
    lines = pit_rules.RULES.primer(pit_rules.RULES.game()).splitlines()
    assert lines
    assert all(it.startswith("[WHO] ") and "always" not in it for it in lines)


def test_the_harm_seen_is_added_up_and_follows_a_new_name():
    session = Session.new(None, scenario="reference-fight", seed=0)
    for text in ("set Thug-1 max_hp 90", "set Thug-1 hp 90", "damage Thug-1 3", "damage Thug-1 4"):
        session.do(text)
    session.do("rename Thug-1 Scar")
    assert re.search(r"Harm seen so far.*Scar 7 damage", prompt_at(session))


def test_where_damage_is_secret_the_hits_are_counted():
    session = Session.new(None, scenario="back-alley", seed=0)
    while not (hit := re.search(r"hits (Agent \d|Turncoat)", str(session.timeline(seat="table")))):
        session.auto(1)
    assert re.search(rf"Harm seen so far.*{hit[1]} 1 hit\b", prompt_at(session))


def test_the_light_is_told_and_so_is_a_map_between_fights():
    session = Session.new(None, scenario="raider-toll", seed=0)
    session.do("visibility darkness")
    assert re.search(r"^Surroundings .*darkness", prompt_at(session), re.MULTILINE)
    session = Session.new(None, rules="rads", seed=0)
    session.do("map 4 by 3 walls B2")
    assert "is a wall: B2" in describe(session.state(seat="table"), [])


def test_a_miss_is_no_hit_and_a_hit_with_its_damage_is_one():
    session = Session.new(None, scenario="raider-toll", seed=0)
    session.auto(40)
    with session.history(seat="table") as public:
        events = PublicStory.of(public).events
    story = " ".join(it.tell() for it in events)
    assert "misses" in story
    told = Counter(re.findall(r" hits (.+?)[.:,]", story))
    assert HarmSeen().after(events)[1] == told


def test_a_model_at_the_table_reads_the_notes_that_everybody_can():
    session = Session.new(None, scenario="reference-fight", seed=0)
    session.do("note Spare the tall one")
    session.do("secret note He is a spy")
    session.do("whisper Ada Run")
    assert "Spare the tall one" in prompt_at(session)
    session.do("note Never mind")
    regretted = session.status().records
    session.auto(1)
    session.undo()
    assert prompt_at(session).count("Never mind") == 1
    session.do(f"retract {regretted}")
    assert not re.search("spy|Run|Never mind", prompt_at(session))
