"""The commands of the command line, one call at a time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


def test_a_fight_is_played_undone_redone_and_replayed(radlog, game):
    start = radlog("status", game, "--json").json["digest"]
    option = radlog("options", game, "--json").json[0]
    done = radlog("do", game, option["text"], "--as", option["seat"], "--json").json
    assert done["events"][0]["type"] == "DiceRolled"
    assert radlog("undo", game, "--json").json["digest"] == start
    assert radlog("redo", game, "--json").json["digest"] != start
    end = radlog("auto", game, "--json").json
    assert "EncounterEnded" in [event["type"] for event in end["events"]]
    frames = radlog("replay", game, "--json").json
    assert frames[-1]["sheets"] == radlog("sheet", game, "--json").json
    assert radlog("verify", game, "--json").json["ok"]


def test_an_export_imports_as_the_same_game(radlog, game):
    radlog("auto", game, "--steps", 5)
    exported = radlog("export", game, "g.jsonl", "--json").json
    imported = radlog("import", "g.jsonl", "h.radlog", "--json").json
    assert (imported["digest"], imported["head"]) == (exported["digest"], exported["head"])
    assert radlog("timeline", "g.jsonl").out == radlog("timeline", game).out
    assert radlog("auto", "h.radlog").status == 0


def test_a_sheet_can_be_seen_as_it_was(radlog, game):
    radlog("do", game, "set ada hp 3")
    assert "3/10" in radlog("sheet", game, "ADA").out
    assert "10/10" in radlog("sheet", game, "ada", "--at", 3).out


def test_physical_dice_are_logged_as_that(radlog, game):
    rolled = radlog("do", game, "roll 2d20", "--faces", "14,5", "--json").json["events"][0]
    assert (rolled["faces"], rolled["source"]) == ([14, 5], "hand")


def test_a_repeated_id_acts_once(radlog, game):
    first = radlog("do", game, "roll d20", "--id", "x", "--json").json
    assert radlog("do", game, "roll d20", "--id", "x", "--json").json == first


def test_the_gm_loads_an_encounter_from_a_file(radlog, game):
    Path("rats.toml").write_text('[[enemies]]\nname = "Rat"\nhd = 1\ncount = 2\n')
    radlog("do", game, "end")
    assert "Rat 2" in radlog("do", game, "load rats.toml").out
    assert radlog("do", game, "load rats.toml", "--as", "ada").status == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("do", "g.radlog", "atack"), "Did you mean attack?"),
        (("do", "g.radlog", "roll d20", "--faces", "x"), "whole numbers"),
        (("do", "g.radlog", "set ada hp 3", "--as", "ada"), "Only the GM"),
        (("new", "g.radlog", "--rules", "rad-hack"), "never overwrites"),
        (("new", "h.radlog", "--scenario", "refrence-fight"), "Did you mean reference-fight"),
        (("new", "h.radlog"), "Add --scenario NAME, or --rules ID"),
        (("do", "g.radlog", "audit 7"), "radlog audit GAME"),
        (("do", "g.radlog", "Status"), "radlog status GAME"),
        (("status", "missing.radlog"), "No such file"),
        (("status", "g.radlog", "--as", "nobody"), "no seat 'nobody'"),
        (("sheet", "g.radlog", "--at", "99"), "no record 99"),
        (("undo", "g.radlog"), "nothing to undo"),
        (("roll", "d1!"), "1,000"),
        (("timelien",), 'Did you mean "timeline"'),
    ],
)
def test_a_refusal_is_one_message_and_status_two(radlog, game, words, cause):
    before = Path(game).read_bytes()
    status, out, err = radlog(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert Path(game).read_bytes() == before


def test_a_failed_check_is_status_one(radlog, game):
    radlog("do", game, "note the bridge is safe")
    radlog("export", game, "g.jsonl")
    Path("bad.jsonl").write_text(Path("g.jsonl").read_text().replace("is safe", "is down"))
    ran = radlog("verify", "bad.jsonl", "--json")
    assert (ran.status, ran.json["ok"], ran.json["record"]) == (1, False, 4)


def test_markup_and_control_codes_stay_text(radlog, game):
    assert "[red]x\\x1b[2J" in radlog("do", game, "note [red]x\x1b[2J").out
    radlog("do", game, "add [bold]Rat hd 1")
    assert "[bold]Rat" in radlog("sheet", game, "bold rat").out


def test_help_lists_only_the_commands_that_a_seat_may_give(radlog, game):
    gms, adas = (radlog("do", game, "help", "--as", seat).out for seat in ("GM", "ada"))
    assert ("set WHO" in gms, "set WHO" in adas, "attack TARGET" in adas) == (True, False, True)


def test_dice_need_no_game(radlog):
    rolled = radlog("roll", "d20 vs 12", "--rules", "rad-hack", "--faces", 12, "--json").json
    assert (rolled["total"], rolled["faces"], rolled["success"]) == (12, [12], False)
    odds = radlog("--json", "odds", "2d6 vs 7").json
    assert (odds["mean"], odds["chance"]) == (7, pytest.approx(21 / 36))


def test_a_playtest_names_the_files_that_it_wrote(radlog):
    ran = radlog("playtest", "reference-fight", "--runs", 2, "--rows", "runs.csv")
    assert ran.out.endswith("Wrote runs.csv.\n")


def test_a_name_is_printed_whole_whatever_the_locale(game):
    command = [sys.executable, "-m", "radlog.interfaces.cli", "do", game, "add Zoë hd 1"]
    ascii_only = {**os.environ, "PYTHONIOENCODING": "ascii"}
    ran = subprocess.run(command, capture_output=True, env=ascii_only, check=True)
    assert "Zoë" in ran.stdout.decode()


def test_one_command_imports_nothing_heavy(game):
    heavy = ["rich", "lark", "icepool", "structlog", "prompt_toolkit", "importlib.metadata"]
    heavy += [f"radlog.session.{it}" for it in ("amend", "verify", "scenario_files")]
    heavy += ["radlog.projections.outline", "radlog.playtest"]
    check = (
        "import sys; from radlog.interfaces.cli import main; main(['do', 'g.radlog', 'pass']);"
        f"print([m for m in {heavy} if m in sys.modules])"
    )
    ran = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines()[-1] == "[]"


def test_a_game_named_without_its_ending_is_suggested(radlog, game):
    assert "Did you mean g.radlog?" in radlog("sheet", "g").err


def mumble(_):
    return "Hmm."


def test_auto_says_when_a_text_agents_moves_were_made_at_random(radlog, game):
    ran = radlog("auto", game, "--agent", f"llm:{__name__}:mumble", "--steps", 2, "--json")
    assert len(ran.json["story"]) == 2
    assert "2 choices, 100.0% of replies illegal" in ran.err
    assert "2 left unanswered. A choice that is left unanswered is made at random." in ran.err
    assert not radlog("auto", game, "--steps", 1).err
