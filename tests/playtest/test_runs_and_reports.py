import csv
import json
import math
import signal
import sys
from pathlib import Path

import pytest
from kit import scenario
from msgspec import structs
from playtest_kit import happenings, plan

from radlog.domain.encounter import Downed, EncounterEnded
from radlog.playtest import compare, playtest, replay_run, rows_to, save_run, variant
from radlog.playtest.agents.cast import Cast
from radlog.playtest.intervals import paired_interval, rate_interval
from radlog.playtest.simulation.match import Match
from radlog.session import Session, scenarios

FIGHT = "reference-fight"
GATE = str(Path(__file__).parents[2] / "examples" / "two-at-the-gate.toml")
PACIFIST = "playtest_kit:Pacifist"


def rows(subject, runs, **more):
    kept = []
    report = playtest(subject, plan(runs, each=lambda _, run: kept.append(run), **more))
    return report, kept


def test_the_intervals_match_published_examples():
    # Newcombe (1998), Statistics in Medicine 17: Wilson's method for 81/263 and for 0/20.
    assert rate_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert rate_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_paired_interval_covers_the_true_difference_95_times_in_100():
    runs, gain, loss, covered = 60, 0.15, 0.05, 0
    for gained in range(runs + 1):
        for lost in range(runs + 1 - gained):
            low, high = paired_interval(gained, lost, runs)
            ways = math.comb(runs, gained) * math.comb(runs - gained, lost)
            chance = ways * gain**gained * loss**lost * 0.8 ** (runs - gained - lost)
            covered += chance * (low <= gain - loss <= high)
    assert covered == pytest.approx(0.95, abs=0.015)


def test_the_party_wins_four_reference_fights_in_five_in_about_34_actions():
    report = playtest(variant(FIGHT, party="first", foes="first"), plan(1000))
    assert report.win_rate == pytest.approx(0.8, abs=0.035)
    assert report.actions / report.runs == pytest.approx(34, abs=1.5)


@pytest.mark.parametrize("file", scenarios(), ids=lambda file: file.name)
def test_a_run_saved_as_a_game_is_the_same_game_and_tells_the_same_story(file, tmp_path):
    played = variant(file, party="random")
    run, match = replay_run(played, "s", 3), Match(played.start, "s/3")
    match.play(match.begin(Cast(match, "random", "greedy").choose))
    save_run(played, run, tmp_path / "run.radlog")
    with Session.open(tmp_path / "run.radlog") as game:
        events = happenings(game)
        assert events == match.table.events
        assert game.verify().ok
        assert run.dead == tuple(who for who in run.spent if game.state().named[who].dead)
    assert [it.outcome for it in events if isinstance(it, EncounterEnded)] == [run.ending]
    assert {*run.knocked_out} <= {it.who for it in events if isinstance(it, Downed)}


def test_the_report_sums_up_its_rows():
    report, runs = rows("back-alley", 40)
    mara = report.characters[0]
    assert report.wins == sum(run.ending == "won" for run in runs)
    assert mara.knock_outs == sum("Mara" in run.knocked_out for run in runs)
    assert mara.spent["energy"] == sum(run.spent["Mara"]["energy"] for run in runs) / 40 > 0
    assert report.rounds.median == sorted(run.rounds for run in runs)[19]
    assert report.odd_runs[-1].actions == max(run.actions for run in runs)


def test_seed_0_is_a_seed_and_every_run_has_its_own():
    (_, once), (_, again), (_, other) = (rows(FIGHT, 20, seed=seed) for seed in (0, "0", 1))
    assert once == again
    assert [run.seed for run in once] == [f"0/{n}" for n in range(20)]
    assert len({run.actions for run in once}) > 5
    assert [run.actions for run in once] != [run.actions for run in other]


def test_a_stalemate_is_neither_a_win_nor_a_loss():
    report = playtest(variant(FIGHT, party=PACIFIST, foes=PACIFIST, rounds=3), plan(2))
    assert (report.stalemates, report.wins, report.endings) == (2, 0, {"stalemate": 2})
    assert (report.rounds.most, report.actions) == (3, 2 * 3 * 8)


def test_a_scenario_may_count_flight_as_winning():
    plain = variant("back-alley", party="random")
    file = plain.start.file()
    lenient = file._replace(scenario=structs.replace(file.scenario, wins=("won", "fled")))
    strict, kind = compare([plain, variant(lenient, party="random")], plan(60)).variants
    assert kind.wins - strict.wins == strict.endings["fled"] > 0


def test_a_broken_invariant_is_an_odd_run(monkeypatch):
    fight = variant(FIGHT)
    game = fight.start.file().rules.game
    monkeypatch.setattr(game, "fault", lambda it: "Ada fell." if it.named["Ada"].down else None)
    report = playtest(fight, plan(10))
    assert report.faults == report.endings["broken"] > 0
    assert ("broken", "Ada fell.") in [(it.kind, it.fault) for it in report.odd_runs]


@pytest.mark.parametrize(
    "fight", [(GATE, "raider.count=2"), ("raider-toll", "raider.count=2"), ("back-alley",)]
)
def test_greedy_beats_random_beyond_the_intervals(fight):
    chance, sense = compare([variant(*fight, party="random"), variant(*fight)], plan(40)).variants
    assert sense.interval[0] > chance.interval[1]


def test_ctrl_c_keeps_the_results_so_far_and_they_agree_with_the_rows():
    plain, kept = variant(FIGHT, party="first", foes="first"), []

    def each(_, run):
        kept.append(run)
        if run.run == 30:
            signal.raise_signal(signal.SIGINT)

    report = playtest(plain, plan(10**4, each=each))
    assert report.interrupted
    assert 30 < report.runs == len(kept) < 10**4
    assert report.wins == playtest(plain, plan(report.runs)).wins


def test_rows_are_stamped_and_a_name_is_no_formula(tmp_path):
    duel = variant(
        scenario("""
            rules = "rad-hack"
            characters = [{ name = "=Ada", hp = 1 }]
            enemies = [{ name = "Bear", hd = 9 }]
        """)
    )
    for name in ("rows.csv", "rows.jsonl"):
        with rows_to(tmp_path / name, [duel]) as each:
            playtest(duel, plan(3, seed="=x", each=each))
    table = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert [(it["seed"], it["dead"]) for it in table] == [(f"'=x/{n}", "'=Ada") for n in range(3)]
    first = json.loads((tmp_path / "rows.jsonl").read_text().splitlines()[0])
    assert (first["seed"], first["dead"]) == ("=x/0", ["=Ada"])
    assert first["rules"].startswith("rad-hack ")
    assert first["python"] == sys.version.split()[0]
