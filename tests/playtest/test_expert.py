import subprocess
import sys
from functools import cache
from importlib.metadata import EntryPoint
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec import structs
from playtest_kit import plan

from radlog.domain.dice import DiceRolled
from radlog.domain.rads.events.fighters import EnergyLost
from radlog.playtest import (
    Expert,
    compare,
    odds_from,
    playtest,
    replay_run,
    table_agents,
    train,
    variant,
)
from radlog.playtest.agents.expert import at_the_table, training
from radlog.playtest.agents.expert.reading import GameReader
from radlog.playtest.agents.expert.review import review
from radlog.playtest.agents.harm_seen import HarmSeen
from radlog.playtest.simulation.match import Match, luck
from radlog.session import Refused, Session, rulesets, scenarios
from radlog.session.scenario_files.loading import scenario_from_text

DUEL = """
rules = "freeform"
system.down = "@hp <= 0"
system.secret = []
characters = [{ name = "HERO", gauges = { hp = 3 }, fields = { edge = 1 } }]
enemies = [{ name = "FOE", gauges = { hp = 6 }, fields = { edge = 1 }, actions = ["poke"] }]

[[system.actions]]
name = "poke"
target = "foe"
effects = [{ change = "target.hp", by = "-@edge" }]

[[system.actions]]
name = "sharpen"
effects = [{ change = "edge", by = 9 }]
"""
"""Greedy only pokes, and falls before its sixth blow. To sharpen and then poke always wins."""


def duel(hero="Ada", foe="Ogre", **agents):
    text = DUEL.replace("HERO", hero).replace("FOE", foe)
    return variant(scenario_from_text(text, Path("duel.toml"), None), **agents)


@cache
def duellist():
    return train(duel(), games=300)


def test_it_learns_what_greedy_misses_and_owes_nothing_to_names():
    assert playtest(duel(), plan(50)).win_rate == 0
    assert duellist().exam.passed
    assert playtest(duel("Zed", "Troll", party=duellist()), plan(50)).win_rate > 0.9


def test_it_learns_for_the_foes_too():
    armed = DUEL.replace('["poke"]', '["poke", "sharpen"]').replace("hp = 3", "hp = 9")
    fight = variant(scenario_from_text(armed, Path("duel.toml"), None), foes="expert:300")
    greedy, expert = compare([structs.replace(fight, foes="greedy"), fight], plan(50)).variants
    assert (greedy.win_rate, expert.win_rate < 0.1) == (1, True)


def test_a_seed_brings_the_same_expert_back_and_games_are_counted():
    done = []
    assert train(duel(), games=300, progress=done.append) == duellist()
    assert sum(done) == duellist().games == 300
    assert train(duel(), games=300, seed="other").weights != duellist().weights


def test_with_no_clear_lead_it_makes_the_moves_of_greedy():
    fight = variant("slaver-camp", rounds=6)
    expert = train(fight, games=12)
    assert not expert.exam.passed
    for n in range(3):
        ours = replay_run(structs.replace(fight, party=expert), "s", n)
        assert ours.moves == replay_run(fight, "s", n).moves


def test_it_trains_without_what_is_forbidden():
    assert not train(structs.replace(duel(), forbidden=("sharpen",)), games=120).exam.wins


def test_a_study_trains_once_whatever_its_workers(monkeypatch):
    trainings = []
    monkeypatch.setattr(training, "train", lambda *it: trainings.append(it) or duellist())
    fight = duel("Once", party="expert:300")
    alone, shared = (playtest(fight, plan(30)._replace(workers=n)) for n in (1, 2))
    assert (alone.wins, alone.party, len(trainings)) == (shared.wins, "expert:300", 1)
    assert alone.wins > 25


@pytest.mark.parametrize("file", scenarios(), ids=lambda it: it.name)
def test_it_trains_on_every_built_in_scenario(file):
    fight = variant(file, party="expert:6", foes="expert:3", rounds=3)
    assert playtest(fight, plan(2)).faults == 0


@pytest.mark.parametrize("file", scenarios(), ids=lambda it: it.name)
def test_features_owe_nothing_to_what_was_read_before(file):
    reader, fight = GameReader(file.rules), variant(file)
    for seed in "ab":
        match, harm, random = Match(fight.start, seed, 2), HarmSeen(), luck(seed, "")

        def choose(_, offered, match=match, harm=harm, random=random):
            view, options = match.view("party"), [*offered]
            rows = reader.read(view.game, view.events, harm, options).rows
            if random.random() < 0.2:
                fresh = GameReader(file.rules).read(view.game, view.events, HarmSeen(), options)
                assert np.array_equal(rows, fresh.rows)
            return random.choice(options)

        match.play(match.begin(choose))


def test_a_saved_expert_is_data_that_is_named_by_its_file(tmp_path):
    duellist().save(path := tmp_path / "duel.json")
    assert Expert.load(path) == duellist()
    assert playtest(duel(party=f"expert:{path}"), plan(50)).win_rate > 0.9
    with pytest.raises(Refused, match="trained for freeform"):
        playtest(variant("reference-fight", party=f"expert:{path}"), plan(1))
    with pytest.raises(Refused, match="already exists"):
        duellist().save(path)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": "other"}, "no saved expert"),
        ({"weights": (b"",) * 6}, "right size"),
        ({"columns": ("hp",)}, "train it again"),
    ],
)
def test_a_spoilt_file_is_refused(tmp_path, change, why):
    (path := tmp_path / "x").write_bytes(msgspec.json.encode(structs.replace(duellist(), **change)))
    with pytest.raises(Refused, match=why):
        duel(party=f"expert:{path}")


@pytest.mark.parametrize(("name", "why"), [("expert:0", "1 to"), ("expert:no.json", "Cannot read")])
def test_an_expert_that_cannot_be_had_is_refused(name, why):
    with pytest.raises(Refused, match=why):
        duel(party=name)


def test_the_command_line_trains_one_and_imports_numpy_only_then(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL)
    script = (
        "import sys, radlog.playtest, radlog.interfaces.cli.training as cli\n"
        "assert 'numpy' not in sys.modules\n"
        "cli.train('duel.toml', 'duel.json', games=300)"
    )
    told = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert "--party expert:duel.json" in " ".join(told.split())
    assert Expert.load(tmp_path / "duel.json").exam.passed


def test_at_the_table_it_trains_on_the_moment_at_hand():
    for agent, survivor in (("greedy", "Ogre"), ("expert:300", "Ada")):
        session = Session.new(None, scenario=duel().start.file())
        session.auto(agent=table_agents(session, agent, "greedy"))
        assert not session.state().named[survivor].down
        assert session.verify().ok


def test_at_the_table_no_hidden_number_reaches_its_training(monkeypatch):
    lessons = []

    def spy(fight, *more, **named):
        lessons.append((fight, more, named))
        return train(fight, *more, **named)

    monkeypatch.setattr(at_the_table, "train", spy)
    moves = []
    for weak, strong in ((1, 90), (9, 1)):
        session = Session.new(None, scenario="reference-fight", seed=1)
        session.do(f"set Thug-1 hp {weak}")
        session.do(f"add Brute hd 2 hp {strong}")
        options = [it.command for it in session.options()]
        moves.append(table_agents(session, "expert:12", "expert:12")(session.state(), options))
    assert lessons[0] == lessons[1]
    assert moves[0] == moves[1]


def test_the_odds_from_a_moment_can_be_those_of_an_expert():
    """In five turns, to sharpen once deals 40 and twice 57, so no one good choice will do."""
    longer = DUEL.replace("hp = 3", "hp = 5").replace("hp = 6", "hp = 50")
    session = Session.new(None, scenario=scenario_from_text(longer, Path("duel.toml"), None))
    for party, rate in (("greedy", 0), ("expert:500", 1)):
        assert odds_from(session, runs=20, party=party, options=False).win_rate == rate


def test_its_review_of_a_game_has_the_secret_damage_and_the_luck_after_each_choice():
    """RADS: a gun that rolls 8 against defence 5 deals 5, which the players are not told."""
    match = Match(
        variant(Path(__file__).parents[2] / "examples/worn-out-in-the-alley.toml").start, ""
    )
    match.begin(match.rules.greedy)
    table, before = match.table, len(match.view("party").events)
    table.events.append(DiceRolled("Ivo", "attack", (8,), (8,)))
    table.seal(EnergyLost("Agent 1", 5, 7))
    table.events.append(DiceRolled("Ivo", "attack", (8,), (1,)))
    harm, dice = review(table, [before, before + 1])
    assert harm.tolist() == [[0, 0], [0, 5]]
    assert dice.sum(1).tolist() == [7 / 8, -7 / 8]


@pytest.mark.parametrize(
    ("gained", "lost", "games", "passed"),
    [(30, 10, 100, True), (20, 20, 100, False), (24, 16, 300, True), (21, 19, 400, False)],
)
def test_an_exam_goes_on_while_the_lead_is_in_doubt(gained, lost, games, passed):
    """If 40% end apart, two standard errors are 13 wins in 100 games, 18 in 200 and 22 in 300."""
    hundred = [(True, False)] * gained + [(False, True)] * lost + [(True, True)] * 60
    exam = training.examine(lambda n: hundred[n % 100], 100)
    assert (exam.games, exam.passed) == (games, passed)


def test_it_trains_on_a_plug_in(monkeypatch):
    brawl = Path(__file__).parents[2] / "examples" / "brawl"
    monkeypatch.syspath_prepend(brawl)
    monkeypatch.setitem(
        rulesets._installed(), "brawl", EntryPoint("brawl", "radlog_brawl:RULES", "")
    )
    tavern = variant(brawl / "radlog_brawl" / "scenarios" / "tavern.toml", party="expert:60")
    assert playtest(tavern, plan(5)).faults == 0
