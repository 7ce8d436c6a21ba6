"""The examples in the manual run, each page from top to bottom in a folder of its own.

Python blocks share their names, `radlog` lines must succeed, and a TOML block that names its rules
must start a game. A game that a page only speaks of is a fight under way, and a TOML file that it
only speaks of is the page's latest TOML block. `<!-- not run: WHY -->` on the line before a block
leaves it out, as does a server or an address in it. Playtests are cut to four runs.
"""

import io
import re
import shlex
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest

from radlog.session import Session

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n+)?```(\w*)\n((?s:.*?))^```", re.MULTILINE)
# No test may wait on a server that it starts, or reach one that it did not.
SERVER = re.compile(r"^radlog (serve|mcp)\b|://", re.MULTILINE)
RUNS = re.compile(r"(--runs |runs=)[\d_]+")


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(kind, text) for not_run, kind, text in blocks if not (not_run or SERVER.search(text))]


def commands(script):
    """The words of each `radlog` line, up to any pipe or redirection."""
    for line in script.replace("\\\n", " ").splitlines():
        if line.startswith("radlog "):
            words = shlex.split(line, comments=True)[1:]
            yield list(takewhile(lambda word: word not in ("|", ">", "&&"), words))


def provide(words, toml):
    verb, first = [*words, ""][:2]
    if verb != "new" and first.endswith(".radlog") and not Path(first).exists():
        with Session.new(first, scenario="reference-fight", seed="docs") as game:
            game.auto(20)
    for name in re.findall(r"\S+\.toml", " ".join(words)):
        if toml and not Path(name).exists():
            Path(name).write_text(toml, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_run(page, radlog, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    names, toml = {"__name__": "example"}, ""
    for language, example in examples(page):
        text = RUNS.sub(r"\g<1>4", example)
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
        elif language == "toml":
            toml = text
            if "rules" in tomllib.loads(text):
                Path("block.toml").write_text(text, encoding="utf-8")
                Session.new(None, scenario="block.toml")
        elif language == "sh":
            for words in commands(text):
                provide(words, toml)
                ran = radlog(*words)
                assert ran.status == 0, f"radlog {shlex.join(words)}\n{ran.err}{ran.out}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_to_files(page):
    links = re.findall(r"\]\((?!\w+:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
