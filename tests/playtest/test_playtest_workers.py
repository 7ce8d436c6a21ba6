import os
import signal
import socket
import sys

import pytest
from distributed import LocalCluster
from msgspec import structs
from playtest_kit import plan

from radlog.playtest import playtest, variant
from radlog.playtest.studies import workers
from radlog.session import Refused

RUNS = 200


def results(progress=None, **where):
    rows = []
    fight = variant("reference-fight", party="random", foes="first")
    report = playtest(
        fight, plan(RUNS, each=lambda _, run: rows.append(run), progress=progress, **where)
    )
    return structs.replace(report, seconds=0), rows


def test_two_processes_give_what_one_does():
    assert results(workers=2) == results(workers=1)


def test_so_does_a_dask_cluster_that_loses_a_worker_in_mid_run():
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=quiet,
        silence_logs=50,
    ) as cluster:
        doomed, done = [cluster.workers[0].pid], []

        def kill_a_worker(runs):
            done.append(runs)
            if doomed and len(done) > 3:
                assert sum(done) < RUNS
                os.kill(doomed.pop(), signal.SIGKILL)

        found = results(kill_a_worker, scheduler=cluster.scheduler_address)
    assert not doomed
    assert found == results()


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(Refused, match="No Dask scheduler answers at tcp://127"):
            results(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(Refused, match=r'pip install ".\[dask\]"'):
        results(scheduler="unused")
