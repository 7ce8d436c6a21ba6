import sys
from pathlib import Path
from random import Random

import pytest
from endpoint_kit import completion

from radlog.playtest import TextAgent, score
from radlog.playtest.intervals import paired_interval
from radlog.playtest.scoring.scale import Wins, place_on_scale
from radlog.playtest.scoring.suite import standard_suite
from radlog.session import Refused

SYSTEMS = ["fallout-d6", "freeform", "rad-hack", "radiance", "rads"]


@pytest.fixture(autouse=True)
def brief_training(monkeypatch):
    """So brief that `expert` fails its exam, and plays as `greedy`."""
    monkeypatch.setattr("radlog.playtest.scoring.scores.TRAINING", 1)


def test_the_suite_has_every_system_and_changes_only_with_its_version():
    suite = standard_suite()
    assert [it.variant.start.rules for it in suite.tasks] == SYSTEMS
    assert (suite.name, suite.digest) == ("suite 1", "46196095e04d")


def test_random_scores_0_and_expert_100_and_every_scenario_tells_them_apart(tmp_path):
    low, high = (score(it, runs=20, folder=tmp_path) for it in ("random", "expert"))
    assert [it.score for it in (low.overall, *low.scenarios)] == [0] * 6
    assert [it.score for it in (high.overall, *high.scenarios)] == [100] * 6
    assert low.overall.score_interval[0] < 0 < low.overall.score_interval[1] < 20


def test_the_place_is_the_agents_share_of_the_experts_lead():
    games = [Wins(n < 30, n < 10, n < 90) for n in range(100)]
    assert place_on_scale(games)[0] == 100 * (30 - 10) / (90 - 10)
    assert place_on_scale([Wins(True, True, True)]) == (None, None)
    assert place_on_scale([Wins(True, False, True)]) == (100, None)


def test_the_interval_holds_the_true_score_95_times_in_100():
    random, held = Random(0), 0
    for _ in range(600):
        # Luck is mostly shared. The win rates are 40%, 10% and 70%, so the true score is 50.
        games = []
        for _ in range(60):
            shared = random.random()
            a, b, c = (shared if random.random() < 0.6 else random.random() for _ in range(3))
            games.append(Wins(a < 0.4, b < 0.1, c < 0.7))
        low, high = place_on_scale(games)[1]
        held += low <= 50 <= high
        gained, lost = (sum(it.agent - it.random == n for it in games) for n in (1, -1))
        assert (low > 0) == (paired_interval(gained, lost, 60)[0] > 0)
    assert 0.93 <= held / 600 <= 0.98


def test_it_resumes_in_mid_game_without_paying_for_a_call_twice(radlog, endpoint):
    words = "score", "llm", *endpoint.options, "--runs", 1, "--json"
    whole = radlog(*words, "--folder", "whole").json
    prompts = [it["messages"] for it in endpoint.calls]
    assert whole["replies"]["tokens_in"] == 100 * len(prompts)

    endpoint.calls.clear()
    stop = len(prompts) - 1
    endpoint.answer = lambda n: (400, {"error": "No credit."}) if n == stop else completion("1")
    stopped = radlog(*words)
    assert stopped.status == 2
    assert "No credit" in stopped.err + stopped.out
    del endpoint.calls[-1]
    endpoint.answer = lambda n: completion("1")
    # A crash can leave half a line.
    for path in Path("radlog-scores").glob("llm*/*"):
        path.write_bytes(path.read_bytes() + b'{"prom')
    resumed = radlog(*words).json
    assert [it["messages"] for it in endpoint.calls] == prompts
    assert resumed["resumed"] == 4
    assert {**resumed, "resumed": 0, "folder": ""} == {**whole, "folder": ""}
    assert radlog(*words).json["resumed"] == 5
    assert len(endpoint.calls) == len(prompts)


def test_more_runs_pay_only_for_the_new_games_and_another_prompt_for_all(radlog, endpoint):
    words = "score", "llm", "radiance", *endpoint.options
    radlog(*words, "--runs", 2)
    assert "2 games came from there" in radlog(*words, "--runs", 3, "--workers", 2).out
    assert len(endpoint.calls) == 3 * 3  # There are three challenges.
    radlog(*words, "--runs", 1, "--llm-system", "Be bold.")
    assert len(endpoint.calls) == 4 * 3


def test_an_agent_whose_file_has_changed_plays_afresh(radlog, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    source = "class Mine:\n    def choose(self, view, options):\n        return options[0]\n"
    words = "score", "scored_agent:Mine", "derelict", "--runs", 2, "--json"
    Path("scored_agent.py").write_text(source)
    assert [radlog(*words).json["resumed"] for _ in range(2)] == [0, 2]
    Path("scored_agent.py").write_text(source.replace("[0]", "[-1]"))
    assert radlog(*words).json["resumed"] == 0


def test_two_lambdas_never_share_their_games(tmp_path):
    agents = [TextAgent(lambda prompt, n=n: n) for n in "12"]
    assert [score(it, "radiance", runs=1, folder=tmp_path).resumed for it in agents] == [0, 0]


def test_an_agent_that_fails_gets_no_score(tmp_path):
    with pytest.raises(Refused, match="no route"):
        score("llm:playtest_kit:unplugged", runs=1, folder=tmp_path)
