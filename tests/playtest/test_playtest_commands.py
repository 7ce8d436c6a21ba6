import json
import shlex
import sys
from pathlib import Path

import pytest

from radlog.playtest import variant
from radlog.playtest.studies.settings import read_setting
from radlog.session import Refused

FIGHT = "reference-fight"
QUICK = ("--runs", 40, "--seed", 0, "--workers", 1, "--agent", "first")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a=5..8", "5 6 7 8"),
        ("a = 3, 1", "3 1"),
        ("a=2..-1", "2 1 0 -1"),
        ("a=10..30:10", "10 20 30"),
    ],
)
def test_values_are_lists_and_ranges(text, values):
    assert read_setting(text) == ("a", values.split())


def test_a_path_reaches_any_number_of_a_scenario():
    paths = ("ADA.str=15", "characters.2.stats.DEX=3", "characters.hp=7", "thug.ap=0")
    changed = variant(FIGHT, *paths, "cole.machete.die=8").start.scenario
    ada, brick, cole, _ = changed.characters
    assert (ada.stats.STR, brick.stats.STR, brick.stats.DEX, cole.gear[0].die) == (15, 12, 3, 8)
    assert ({it.hp for it in changed.characters}, changed.enemies[0].ap) == ({7}, 0)


def test_a_path_may_begin_with_a_name_that_has_a_dot():
    doctor = variant(FIGHT, "ada.name=Dr. No", "Dr. No.hp=3").start.scenario.characters[0]
    assert (doctor.name, doctor.hp) == ("Dr. No", 3)


def test_a_sweep_shows_a_tougher_demon_winning_more(radlog):
    found = radlog(
        "playtest", "warehouse-demon", "--set", "demon.defence=4..8:4", "--runs", 15, "--json"
    ).json
    assert found["labels"] == ["demon.defence=4", "demon.defence=8"]
    assert found["differences"][0]["interval"][1] < 0
    assert {"runs", "wins", "win_rate", "actions", "seconds"} <= {*found}


def test_a_thing_compared_with_itself_differs_by_exactly_nothing(radlog):
    (change,) = radlog("compare", FIGHT, FIGHT, *QUICK, "--json").json["differences"]
    assert change["difference"] == 0


def test_compare_sets_a_change_against_the_scenario_as_written(radlog):
    out = radlog("compare", FIGHT, "--set", "characters.hp=2", *QUICK).out
    assert "The party clearly does better with: the scenario as written." in out


def test_tune_finds_where_a_full_sweep_passes_the_target(radlog):
    hp = ("--set", "characters.hp=1..21:4", *QUICK[2:], "--runs", 100, "--json")
    sweep = radlog("playtest", FIGHT, *hp).json["variants"]
    swept = {it["settings"][0].partition("=")[2]: it for it in sweep}
    tuned = radlog("tune", FIGHT, "--target", "70%", *hp).json
    low, high = tuned["interval"]
    assert swept[low]["win_rate"] < 0.7 < swept[high]["win_rate"]
    assert int(low) <= int(tuned["value"]) <= int(high)
    assert tuned["runs"] == sum(it["runs"] for it in tuned["tried"].values()) < 200


def test_tune_says_when_the_target_is_out_of_reach(radlog):
    out = radlog("tune", FIGHT, "--set", "characters.hp=1,7", "--target", 0.95, *QUICK).out
    assert "No value tried gives 95%. The nearest is characters.hp=7" in out
    assert "passes 95% after 7, or not in this range" in out


def test_the_printed_command_reproduces_a_failure_and_saves_its_game(radlog):
    failed = radlog(
        "playtest", FIGHT, "--party", "playtest_kit:Clumsy", "--set", "ada.hp=3", *QUICK
    )
    _, *words = shlex.split(failed.out.partition("To see it again: ")[2].splitlines()[0])
    again = radlog(*words)
    assert failed.status == again.status == 1
    assert again.out.count("raised KeyError") == 1
    assert "Ada is Out of Action" in radlog("timeline", words[-1]).out


def test_a_run_from_a_moment_is_saved_without_the_real_keys(radlog, game):
    radlog("do", game, "phrase salt")
    radlog("auto", game, "--steps", 9, "--agent", "random")
    for n in range(3):
        words = ("--at", 9, "--seed", 0, "--run", n, "--save", f"{n}.radlog", "--json")
        run = radlog("playtest", game, *words).json["report"]
        ending = {"won": "The party wins", "lost": "The party loses"}[next(iter(run["endings"]))]
        assert ending in radlog("timeline", f"{n}.radlog").out
    radlog("export", game, "real.jsonl", "--with-keys")
    secret = Path("real.jsonl").read_text().partition('"secret":"')[2][:64]
    assert len(secret) == 64
    assert secret.encode() not in Path("0.radlog").read_bytes()


def test_transcripts_come_with_their_games(radlog):
    words = ("--party", "llm:playtest_kit:wrong_at_first", "--transcripts", "talk", "--runs", 1)
    assert "50.0% of replies illegal" in radlog("playtest", FIGHT, *words).out
    first = json.loads(Path("talk/run-0.jsonl").read_text().splitlines()[0])
    assert (first["reply"], first["verdict"]) == ("I cast fireball", "illegal")
    assert radlog("verify", "talk/run-0.radlog").status == 0


def test_a_comparison_tells_how_a_text_agent_answered(radlog):
    party = "greedy,llm:playtest_kit:wrong_at_first"
    assert "50.0% of replies illegal" in radlog("compare", FIGHT, "--party", party, "--runs", 1).out


def test_the_html_report_is_one_file_in_which_names_stay_text(radlog):
    Path("s.toml").write_text("""
        rules = "rad-hack"
        characters = [{ name = "<script>$x^$", hp = 5 }]
        enemies = [{ name = "Rat", hd = 1 }]
    """)
    assert radlog("playtest", "s.toml", "--html", "r.html", *QUICK).status == 0
    page = Path("r.html").read_text()
    assert page.count("<svg") == 3
    assert "&lt;script&gt;$x^$" in page
    assert "<script" not in page
    assert " src=" not in page


def test_without_matplotlib_it_says_what_to_install(radlog, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert 'pip install ".[report]"' in radlog("playtest", FIGHT, "--html", "r.html").err


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (f"playtest {FIGHT} --runs 0", "from 1 to"),
        (f"playtest {FIGHT} --workers 0 --rows r.csv", "from 1 to"),
        (f"playtest {FIGHT} --set thog.hd=3", "Did you mean Thug"),
        (f"playtest {FIGHT} --set thug.hitdice=3", "no key 'hitdice'"),
        (f"playtest {FIGHT} --set thug.hd=0", "Cannot set thug.hd to 0"),
        (f"playtest {FIGHT} --set house.easy=on", "no house rule 'easy'"),
        (f"playtest {FIGHT} --set thug.hd", "looks like"),
        (f"playtest {FIGHT} --set thug.hp=1..999", "at most 200"),
        (f"playtest {FIGHT} --set start=off", "starts no encounter"),
        (f"playtest {FIGHT} --rows g.radlog", ".csv or a .jsonl"),
        (f"playtest {FIGHT} --html g.radlog", "never overwrites"),
        (f"playtest {FIGHT} --run 3", "--seed"),
        (f"playtest {FIGHT} --at 3", "is a scenario"),
        ("playtest g.radlog --as Ada", "only the GM"),
        ("playtest g.radlog --at 99", "no record 99"),
        (f"compare {FIGHT}", "two things"),
        (f"tune {FIGHT}", "one range"),
        ("mcp g.radlog", "--as. The seats are: gm, Ada"),
        ("mcp g.radlog --as Zed", "no seat 'Zed'"),
    ],
)
def test_a_bad_request_is_refused_in_words_and_leaves_no_file(radlog, game, words, why):
    ran = radlog(*words.split())
    assert (ran.status, ran.out) == (2, "")
    assert why in ran.err
    assert [it.name for it in Path().iterdir()] == [game]


def test_a_creature_that_a_file_defines_and_fields_takes_the_keys_of_either_entry(tmp_path):
    (path := tmp_path / "hounds.toml").write_text("""
        rules = "rad-hack"
        characters = [{ name = "Ada", hp = 9 }]
        creatures = [{ name = "Tar Hound", hd = 2 }]
        enemies = [{ name = "Tar Hound" }]
    """)
    scenario = variant(path, "tar hound.count=3", "tar hound.hostile=on").start.scenario
    assert (scenario.enemies[0].count, scenario.creatures[0].hostile) == (3, True)
    with pytest.raises(Refused, match=r"enemies\[1\].count: expected a whole number >= 1"):
        variant(path, "tar hound.count=0")


def test_a_ranking_says_which_neighbours_the_runs_cannot_tell_apart(radlog):
    words = ("--set", "thug.count=1,20,21", "--runs", 10, "--seed", 0, "--workers", 1)
    told = " ".join(radlog("compare", "reference-fight", *words).out.split())
    assert "no clear difference between thug.count=20 and thug.count=21." in told
