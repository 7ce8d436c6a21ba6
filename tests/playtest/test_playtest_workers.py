import os
import signal
import socket
import subprocess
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


def local_cluster(workers):
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=50,
    )


def test_so_does_a_dask_cluster_that_loses_a_worker_in_mid_run():
    with local_cluster(2) as cluster:
        doomed, done = [cluster.workers[0].pid], []

        def kill_a_worker(runs):
            done.append(runs)
            if doomed and len(done) > 3:
                assert sum(done) < RUNS
                os.kill(doomed.pop(), signal.SIGKILL)

        found = results(kill_a_worker, scheduler=cluster.scheduler_address)
    assert not doomed
    assert found == results()


@pytest.mark.parametrize("fate", ["SIGKILL", "SIGSTOP"])
def test_the_runs_so_far_outlive_a_scheduler_that_dies_or_goes_silent(
    fate, scheduler, monkeypatch, caplog
):
    process, address = scheduler

    def strike(_):
        monkeypatch.setattr(workers, "_SILENT_SECONDS", 0.2)
        process.send_signal(getattr(signal, fate))

    report, rows = results(strike, scheduler=address)
    assert report.interrupted
    assert report.failure == f"The cluster at {address} failed: its scheduler no longer answers."
    assert 0 < report.runs < RUNS
    assert rows == results()[1][: report.runs]
    assert not [it for it in caplog.records if it.exc_info]


@pytest.fixture
def scheduler():
    """A scheduler with one worker, in a process of its own."""
    code = (
        "import sys, distributed\n"
        "cluster = distributed.LocalCluster(n_workers=1, threads_per_worker=1, processes=False,"
        " protocol='tcp', host='127.0.0.1', dashboard_address=None, silence_logs=50,"
        " scheduler_kwargs={'dashboard': False, 'dashboard_address': '127.0.0.1:0'})\n"
        "print(cluster.scheduler_address, flush=True)\n"
        "sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        yield process, process.stdout.readline().strip()
        process.kill()


def test_the_rows_so_far_outlive_a_worker_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "frail.py").write_text(
        "import os\n"
        "class Frail:\n"
        "    games = 0\n"
        "    def __init__(self):\n"
        "        Frail.games += 1\n"
        "        if Frail.games > 60 and os.path.exists('begun'):\n"
        "            os._exit(1)\n"
        "    def choose(self, view, options):\n"
        "        return options[0]\n"
    )
    fight, rows = variant("reference-fight", party="frail:Frail"), []

    def each(_, run):
        rows.append(run.run)
        (tmp_path / "begun").touch()

    report = playtest(fight, plan(10**6, workers=2, each=each))
    assert report.failure.startswith("A worker process died.")
    assert rows == [*range(report.runs)] != []


@pytest.mark.parametrize("ending", ["Plan(8, 0, 2)", "Plan(10**6, 0, 2, progress=ctrl_c)"])
def test_two_workers_end_without_a_word_and_need_no_other_program(ending):
    code = (
        "from radlog.playtest import Plan, playtest\n"
        "def ctrl_c(_): raise KeyboardInterrupt\n"
        f"print(playtest('reference-fight', {ending}).runs > 0)"
    )
    env = {**os.environ, "PATH": ""}
    ran = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, timeout=60)
    assert (ran.returncode, ran.stdout.strip(), ran.stderr) == (0, b"True", b"")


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
