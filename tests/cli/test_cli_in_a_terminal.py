"""Colour and line breaks, where the output is a terminal."""

import re
import sys

import pytest


def test_a_terminal_gets_the_same_lines_in_colour(radlog, game, monkeypatch):
    radlog("do", game, "note [red]x\x1b[2J " + "long " * 40)
    plain = radlog("timeline", game).out
    monkeypatch.setattr("radlog.interfaces.cli.output._LINES_AT_ONCE", 2)
    monkeypatch.setenv("COLUMNS", "300")
    monkeypatch.setattr("os.environ", {"TERM": "xterm"})
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    coloured = radlog("timeline", game).out
    assert "\x1b[36m   4  " in coloured
    assert re.sub("\x1b[^m]+m", "", coloured) == plain


@pytest.fixture
def terminal(monkeypatch):
    """Makes the output a terminal of 50 columns, once it is called."""

    def begin():
        monkeypatch.setenv("COLUMNS", "50")
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    return begin


@pytest.mark.parametrize(
    "words", [("timeline",), ("audit", 1), ("why", "ada", "hp"), ("do", "help"), ("do", "atack")]
)
def test_a_terminal_breaks_lines_between_words(radlog, game, terminal, words):
    piped = "".join(radlog(words[0], game, *words[1:])[1:])
    terminal()
    shown = re.sub("\x1b[^m]+m", "", "".join(radlog(words[0], game, *words[1:])[1:]))
    assert shown.split() == piped.split()
    assert max(map(len, piped.splitlines())) > 50
    assert [it for it in shown.splitlines() if len(it) > 50 and " " in it.strip()] == []


def test_a_long_sentence_stays_clear_of_the_record_numbers(radlog, game, terminal):
    terminal()
    shown = radlog("do", game, "secret note " + "廃墟 " * 12).out
    first, *rest = re.sub("\x1b[^m]+m", "", shown).partition("Encounter")[0].splitlines()
    assert first.startswith("   4  The GM")
    assert {line[:7] for line in rest} <= {"      廃", "      ["}
    assert rest[-1].endswith(" [secret]")
    assert max(len(line) + line.count("廃墟") * 2 for line in (first, *rest)) <= 50
