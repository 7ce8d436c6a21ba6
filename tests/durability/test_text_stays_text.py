import csv
import json
from pathlib import Path

import pytest
from file_kit import rechained

CODES = "\x1b]0;owned\x07\x1b[2J\x9b31m\u202e"


@pytest.mark.parametrize("terminal", [True, False])
def test_control_codes_in_a_strangers_game_reach_no_terminal(radlog, game, terminal, monkeypatch):
    """radlog accepts no such name, but a stranger can write one into the file."""
    radlog("auto", game, "--steps", "6")
    radlog("export", game, "g.jsonl")
    text = Path("g.jsonl").read_text()
    for word in ("Ada", "The reference fight", "initiative", "Machete"):
        text = text.replace(word, json.dumps(f"{word}[red]{CODES}")[1:-1])
    lines = [json.loads(line) for line in text.splitlines()]
    Path("bad.jsonl").write_text(rechained(lines), encoding="utf-8")
    monkeypatch.setattr("sys.stdout.isatty", lambda: terminal)
    for command in ("status", "sheet", "timeline", "options", "audit", "verify", "recap"):
        for flags in ((), ("--json",)):
            ran = radlog(command, "bad.jsonl", *flags)
            assert ran.status in (0, 1), ran.err
            assert not any(
                code in ran.out for code in ("\x1b]", "\x07", "\x1b[2J", "\x9b", "\u202e")
            )
    assert "Ada[red]\\x1b" in radlog("timeline", "bad.jsonl").out


def test_a_name_that_looks_like_a_formula_stays_text_in_a_spreadsheet(radlog):
    Path("=A1.toml").write_text(
        'rules = "rad-hack"\n[[characters]]\nname = "=1+1"\nhp = 1\n'
        '[[enemies]]\nname = "@SUM(A1)"\nhd = 9'
    )
    ran = radlog("playtest", "=A1.toml", "--runs", "2", "--workers", "1", "--rows", "runs.csv")
    assert ran.status == 0, ran.err
    cells = [cell for row in csv.reader(Path("runs.csv").read_text().splitlines()) for cell in row]
    assert "'=A1" in cells
    assert any(cell.startswith("'=1+1") for cell in cells)
    assert not any(cell.startswith(("=", "@")) for cell in cells)
