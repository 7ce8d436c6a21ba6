"""The law of seeds: a game does not rest on the process that plays it, or on its hashes."""

import atexit
import os
import subprocess
import sys
from functools import cache
from hashlib import sha256

import msgspec

from ...session.rulesets import ruleset
from ...session.scenario_files.loading import check_scenario
from .trial import Trial


def the_same_seed_gives_the_same_events_in_another_process(trial: Trial) -> None:
    job = trial.file.rules.id, trial.file.data, trial.seed, trial.picks, trial.commands
    other = _other_process()
    assert other.stdin
    assert other.stdout
    other.stdin.write(msgspec.json.encode(job) + b"\n")
    other.stdin.flush()
    if not (digest := other.stdout.readline().decode().strip()):
        _other_process.cache_clear()
        raise AssertionError("the other process failed, and has written why to stderr")
    assert digest == _events_digest(trial)


@cache
def _other_process() -> "subprocess.Popen[bytes]":
    """One serves every check, as it takes far longer to start than to play."""
    hashes = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    other = subprocess.Popen(
        [sys.executable, "-c", f"from {__name__} import play_jobs; play_jobs()"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "PYTHONHASHSEED": hashes},
    )
    atexit.register(other.__exit__, None, None, None)
    return other


def play_jobs() -> None:
    """What the other process does. Whatever the rules print must not pass for an answer."""
    answers, sys.stdout = sys.stdout, sys.stderr
    for job in sys.stdin.buffer:
        rules, data, *rest = msgspec.json.decode(job)
        trial = Trial(check_scenario("", data, ruleset(rules)), *rest)
        print(_events_digest(trial), file=answers, flush=True)


def _events_digest(trial: Trial) -> str:
    events = [record.events for record in trial.played().records()]
    return sha256(msgspec.json.encode(events)).hexdigest()
