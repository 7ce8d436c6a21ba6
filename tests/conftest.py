import json
import signal
from typing import NamedTuple

import pytest

from radlog.interfaces.cli import main

# A runner that is started in the background ignores Ctrl-C, which some tests press.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True, scope="session")
def _nothing_is_kept_in_the_users_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture
def radlog(capsys, tmp_path, monkeypatch):
    """The command line, run in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        capsys.readouterr()
        return Ran(main([str(word) for word in words]), *capsys.readouterr())

    return run


@pytest.fixture
def game(radlog):
    """The reference fight, in g.radlog."""
    assert radlog("new", "g.radlog", "--scenario", "reference-fight", "--seed", "7").status == 0
    return "g.radlog"
