"""Four processes write one game: python benchmarks/stress_races.py [COMMANDS] [GAME]

With no GAME it runs on files, and then on a PostgreSQL server of its own.
"""

import multiprocessing
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import pairwise
from random import Random

from cluster import running_cluster
from random_files import bestiary, picture

from radlog.session import BadFile, Session

WRITERS = 4
IN_ANY_GAME = ("roll 4dF", "secret roll 2d6", "picture", "csv", "stock rope", "reveal")
COMMANDS = {
    "reference-fight": (*IN_ANY_GAME, "set Ada hp 5", "whisper Ada Run.", "party test WIS"),
    "barrow-door": (*IN_ANY_GAME, "set Osk hp 5", "whisper Osk Run.", "Osk roll d20 + @DEX"),
}
PICTURES = 20
"""The writers share so many, so that they also race to store the same one."""
FORK = multiprocessing.get_context("fork")
TOGETHER = FORK.Barrier(WRITERS)


def write(game, scenario, writer, commands):
    """Whether this writer created the game, and the head that each of its commands was given."""
    created, heads, texts = False, {}, COMMANDS[scenario]
    TOGETHER.wait(60)
    with suppress(BadFile):
        Session.new(game, scenario=scenario).close()
        created = True
    with Session.open(game) as session:
        TOGETHER.wait(60)
        for n in range(commands):
            id = f"{writer}/{n}"
            if (text := texts[n % len(texts)]) == "picture":
                done = session.write_page(id, picture=picture(Random(n % PICTURES)), id=id)
            elif text == "csv":
                done = session.load(bestiary(session.rules, f"Yeti {n}"), id=id)
            else:
                done = session.do(text, id=id)
            heads[id] = done.head
    return created, heads


def run(game, scenario, commands):
    """How often the log passes from one writer to another."""
    with ProcessPoolExecutor(WRITERS, FORK) as pool:
        jobs = [
            pool.submit(write, game, scenario, it, commands // WRITERS) for it in range(WRITERS)
        ]
        created, told = zip(*(job.result() for job in jobs), strict=True)
    assert sum(created) == 1, "the game was not created exactly once"
    acknowledged = Counter(pair for heads in told for pair in heads.items())
    with Session.open(game) as session:
        records = [record for record in session.records() if "/" in record.id]
        assert Counter((it.id, it.hash) for it in records) == acknowledged
        assert len(records) == commands
        assert all(session.picture(it.picture) for it in session.journal()), "a picture is lost"
        verification = session.verify()
        assert verification.ok, verification.problem
    return sum(one.id[0] != other.id[0] for one, other in pairwise(records))


def report(store, game, commands, scenario="reference-fight"):
    changes = run(game, scenario, commands)
    print(f"{store}: {commands:,} commands landed once each, with {changes:,} changes of writer.")


if __name__ == "__main__":
    commands = int(sys.argv[1]) if sys.argv[1:] else 2_000
    if sys.argv[2:]:
        report("The game", sys.argv[2], commands)
    else:
        with tempfile.TemporaryDirectory() as folder:
            for it in COMMANDS:
                report(f"SQLite, {it}", f"{folder}/{it}.radlog", commands, it)
        with running_cluster() as cluster:
            for it in COMMANDS:
                report(f"PostgreSQL, {it}", f"{cluster.url()}/{it}", commands, it)
