"""The ruleset of docs/rulesets.md, installed as a package of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "brawl"
PAGE = (ROOT / "docs" / "rulesets.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def source(path):
    return (EXAMPLE / path).read_text(encoding="utf-8")


def test_the_page_shows_the_whole_ruleset_which_is_under_100_lines():
    *ruleset, laws = blocks("python")
    assert "\n\n".join(ruleset) == source("radlog_brawl/__init__.py")
    assert len(source("radlog_brawl/__init__.py").splitlines()) < 100
    assert laws == source("test_brawl.py")
    assert blocks("toml") == [
        source("radlog_brawl/scenarios/tavern.toml"),
        source("pyproject.toml"),
    ]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A folder with the package installed in it, built from a copy and with no network."""
    folder = tmp_path_factory.mktemp("plugin")
    copy = shutil.copytree(EXAMPLE, folder / "brawl")
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"
    pip = sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check"
    subprocess.run([*pip, "install", "-q", *offline, "--target", folder / "site", copy], check=True)
    return folder / "site"


@pytest.fixture
def python(site, tmp_path):
    def run(*words):
        env = {**os.environ, "PYTHONPATH": str(site), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        ran = subprocess.run(
            [sys.executable, "-m", *words], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run


def test_it_gets_the_command_line_undo_replay_verify_audit_and_playtests(python):
    def radlog(*words):
        return python("radlog.interfaces.cli", *words)

    def data(*words):
        return json.loads(radlog(*words, "--json"))

    start = data("new", "g.radlog", "--scenario", "tavern", "--seed", "1")
    assert "Push?" in radlog("do", "g.radlog", "Ada punch Ogre", "--faces", "2,4")
    assert "Ogre is down to 10 grit." in radlog("do", "g.radlog", "yes")
    assert data("undo", "g.radlog")["digest"] == start["digest"]
    assert "EncounterEnded" in [it["type"] for it in data("auto", "g.radlog")["events"]]
    assert "Ada rolls 2d6 for punch" in radlog("replay", "g.radlog")
    assert "pushing" in radlog("audit", "g.radlog", "1")
    assert data("verify", "g.radlog")["ok"]
    assert 0 < data("playtest", "tavern", "--runs", "100", "--seed", "1")["wins"] < 100


def test_its_author_can_run_the_laws(python, tmp_path):
    shutil.copy(EXAMPLE / "test_brawl.py", tmp_path)
    assert re.search(r"^\d+ passed", python("pytest", "-q"), re.MULTILINE)
