"""The ruleset of docs/rulesets.md, installed as a package of its own."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from radlog.playtest.laws import LAWS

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


def test_once_installed_it_keeps_the_laws_and_gets_the_command_line(tmp_path):
    """Built from a copy and with no network, and tried in a process that has it on its path."""
    copy, site = shutil.copytree(EXAMPLE, tmp_path / "brawl"), tmp_path / "site"
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"
    pip = sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check"
    subprocess.run([*pip, "install", "-q", *offline, "--target", site, copy], check=True)

    tests = shutil.copytree(
        EXAMPLE, tmp_path / "tests", ignore=shutil.ignore_patterns("radlog_brawl*", "*.toml")
    )
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"],
        cwd=tests,
        env={**os.environ, "PYTHONPATH": str(site), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert f"{len(LAWS) + 1} passed" in ran.stdout
