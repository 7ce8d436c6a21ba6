"""The examples in the manual run, each page from top to bottom in a folder of its own.

- Python blocks share their names. One that begins `# NAME.py` is also saved as that file.
- The commands of `sh` and `console` blocks must succeed. Playtests are cut to two runs.
- A TOML block that names its rules must start a game.
- A `text` block on the page of a system is typed into an empty game, just as it stands.

A game that a page only speaks of is a fight under way, and a TOML file that it only speaks of is
the page's latest TOML block. No test may wait on a server, or reach one that it did not start, so
a command that names one is only parsed. The same goes for a block after `<!-- not run: WHY -->`.

RADLOG_MANUAL names the checkout of a release, whose manual is then tried on today's radlog.
"""

import io
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from itertools import takewhile
from pathlib import Path

import pytest

from radlog.interfaces.cli.commands import app_for
from radlog.session import Session

ROOT = Path(__file__).parents[1]
MANUAL = Path(os.environ.get("RADLOG_MANUAL", ROOT))
PAGES = [MANUAL / "README.md", *sorted((MANUAL / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n+)?```(\w*)\n((?s:.*?))^```", re.MULTILINE)
LINK = re.compile(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)")
SERVER = re.compile(r"^radlog (serve|mcp)\b|://")
RUNS = re.compile(r"(--runs |runs=)[\d_]+")
A_SCENARIO = ROOT / "domain/rad_hack/scenarios/reference-fight.toml"
# CI runs make, tests/test_plugin.py pip, and tests/web the request that curl makes.
RUN_ELSEWHERE = ("make", "pip", "curl")


def commands(language, block):
    """The words of each command, up to any pipe or redirection."""
    lines = block.replace("\\\n", " ").splitlines()
    if language == "console":
        lines = [line.removeprefix("$ ") for line in lines if line.startswith("$ ")]
    for line in lines:
        if words := shlex.split(line, comments=True):
            yield list(takewhile(lambda word: word not in ("|", ">", "&&"), words))


class Reader:
    """Tries out the examples of one page."""

    def __init__(self, page, radlog):
        self.page, self.radlog = page, radlog
        self.names, self.toml = {"__name__": "example"}, A_SCENARIO.read_text(encoding="utf-8")

    def read(self, language, block, run):
        if language in ("sh", "console"):
            for words in commands(language, block):
                self.shell(words, run)
        elif language == "json" and "mcpServers" in block:
            (server,) = json.loads(block)["mcpServers"].values()
            self.shell([server["command"], *server["args"]], run)
        elif language == "python" and run and "://" not in block:
            if named := re.match(r"# (\w+\.py)\n", block):
                Path(named[1]).write_text(block, encoding="utf-8")
            exec(compile(block, self.page.name, "exec"), self.names)
        elif language == "toml" and run:
            self.toml = block
            if "rules" in tomllib.loads(block):
                Path("block.toml").write_text(block, encoding="utf-8")
                Session.new(None, scenario="block.toml")
        elif language == "text" and self.page.parent.name == "rules" and run:
            game = Session.new(None, rules=self.page.stem, seed=0)
            for line in block.splitlines():
                game.do(line)
        else:
            assert language or not re.search(r"^(\$ )?radlog ", block, re.M), "Mark it as sh."

    def shell(self, line, run):
        program, *words = line
        if program == "python":
            needed = [word for word in words if not word.startswith("[")]
            subprocess.run([sys.executable, *needed], cwd=ROOT, check=True, capture_output=True)
        elif program != "radlog":
            assert program in RUN_ELSEWHERE
        elif SERVER.search(" ".join(line)) or not run:
            app_for(words[0]).parse_args(words, exit_on_error=False, print_error=False)
        else:
            self.provide(words)
            if words[0] in ("playtest", "compare", "tune"):
                quick = {"--runs": "2", "--workers": "1"}
                words = [re.sub(r"\bsearch$", "search:1", word) for word in words]
                words += [f"{it}={value}" for it, value in quick.items() if it not in words]
            ran = self.radlog(*words)
            assert ran.status == 0, f"radlog {shlex.join(words)}\n{ran.err}{ran.out}"

    def provide(self, words):
        verb, first = [*words, ""][:2]
        if "--party-from" in words:
            first = words[words.index("--party-from") + 1]
        if verb != "new" and first.endswith(".radlog") and not Path(first).exists():
            with Session.new(first, scenario="reference-fight", seed="docs") as game:
                game.auto(20)
                while game.status().records < 50:
                    game.do("note So that there is a record 42.")
        for name in re.findall(r"\S+\.toml", " ".join(words)):
            if verb != "party" and not Path(name).exists():
                Path(name).write_text(self.toml, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(MANUAL).as_posix())
def test_the_examples_run(page, radlog, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr("sys.path", [*sys.path])  # Loading an agent adds the folder to it.
    reader = Reader(page, radlog)
    for not_run, language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        reader.read(language, RUNS.sub(r"\g<1>2", block), run=not not_run)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(MANUAL).as_posix())
def test_links_lead_to_files_and_their_headings(page):
    for file, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings]
