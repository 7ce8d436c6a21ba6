import os
import subprocess
import sys
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest
from cluster import programs, running_cluster

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"


@pytest.fixture(scope="session")
def server():
    if not (programs() and find_spec("psycopg")):
        give_up = pytest.fail if os.environ.get("RADLOG_REQUIRE_POSTGRES") else pytest.skip
        give_up("These tests need PostgreSQL's server programs (pg_ctl) and radlog[postgres].")
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def url(server, tmp_path):
    return f"{server.url()}/{tmp_path.name}"


@pytest.fixture(params=["sqlite", "postgres"])
def place(request, tmp_path):
    """Gives a new name for a game at each call, on either store."""
    stem = request.getfixturevalue("url") if request.param == "postgres" else tmp_path / "game"
    return (f"{stem}{n}.radlog" for n in count()).__next__


@pytest.fixture
def long_run():
    """Runs a script of benchmarks/, which fails if what it shows is not so."""

    def run(script, *words):
        command = [sys.executable, BENCHMARKS / script, *map(str, words)]
        ran = subprocess.run(command, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    return run
