"""Opening a game, its size, how both grow with its length, and who waits for a long read.

For the full size: python benchmarks/bench_store.py 1000000
"""

import gc
import sys
import tempfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

import stock_aggregate
from long_game import PLAYER, bare_game, campaign, events_in
from measure import row, side_by_side

from radlog.session import Session

OPENED, SHORT, LONG = 100_000, 1_000, 100_000
SCENARIO = "slaver-camp"


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def per_second(work):
    gc.collect()
    return 1 / seconds(work)


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def opened(path, then=Session.status):
    """Open a game, check its chain and fold it."""
    with Session.open(path) as session:
        return then(session)


def beside_stock(path, count):
    stock = path.with_suffix(".db")
    id = stock_aggregate.save(
        stock, (event for record in opened(path, Session.records) for event in record.events)
    )
    works = partial(opened, path), partial(stock_aggregate.load, stock, id)
    rates = side_by_side(*(partial(per_second, work) for work in works), rounds=3)
    row("opening / a stock Aggregate", *(count * rate for rate in rates), "events/s")
    row(
        "file / a stock Aggregate's",
        *(it.stat().st_size / count for it in (path, stock)),
        "B/event",
    )


def whole_game(long, tenth):
    def export(session):
        session.export(out := long.with_suffix(".jsonl"))
        out.unlink()

    works = {
        "opening": Session.status,
        "verify": Session.verify,
        "export": export,
        "timeline": Session.timeline,
        "the first search": lambda session: session.search("ferry"),
    }
    for what, then in works.items():
        both = [partial(opened, path, then) for path in (long, tenth)]
        rates = side_by_side(*(partial(per_second, work) for work in both), rounds=2)
        row(f"{what} / a tenth as long", *(1e3 / rate for rate in rates), "ms")
        row(f"{what} / a tenth as long", *(peak_bytes(work) / 1e3 for work in both), "kB")


def at_the_table(long, short):
    def steps(session):
        option = session.options()[0]
        return {
            "one command": partial(session.do, option.text),
            "a current sheet": partial(session.sheet, option.command.actor),
            "undo": session.undo,
            "redo": session.redo,
        }

    with ExitStack() as stack:
        sessions = [stack.enter_context(Session.open(path)) for path in (long, short)]
        times = {what: ([], []) for what in steps(sessions[0])}
        for _ in range(100):
            for which, session in enumerate(sessions):
                for what, step in steps(session).items():
                    times[what][which].append(seconds(step))
                session.undo()
    for what, both in times.items():
        row(f"{what} / in {SHORT:,} events", *(1e6 * median(it) for it in both), "µs")


def beside_a_long_read(path):
    """A player's slowest command while another thread does each of these, and with none."""

    def slowest(session, done):
        times = []
        while not (times and done(times)):
            times.append(seconds(partial(session.do, "roll d6", seat=PLAYER)))
            sleep(0.02)
        return 1e3 * max(times)

    with Session.open(path) as session, ThreadPoolExecutor(1) as other:
        session.read_ahead()
        session.do("roll d6", seat=PLAYER)
        alone = slowest(session, lambda times: len(times) == 20)
        for read in (session.stats, session.audit, session.export_bytes):
            reading = other.submit(read)
            waited = slowest(session, lambda _, reading=reading: reading.done())
            reading.result()
            row(f"the slowest roll during {read.__name__} / alone", waited, alone, "ms")


def main(long=LONG):
    with tempfile.TemporaryDirectory() as folder:
        count = bare_game(bare := Path(folder, "bare.radlog"), OPENED)
        print(f"  A game of {count:,} events, with nothing but fights")
        beside_stock(bare, count)
        paths = {n: campaign(SCENARIO, n, folder) for n in (SHORT, long, long // 10)}
        print(f"  A campaign of {events_in(opened(paths[long], Session.records)):,} events")
        whole_game(paths[long], paths[long // 10])
        at_the_table(paths[long], paths[SHORT])
        beside_a_long_read(paths[long])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
