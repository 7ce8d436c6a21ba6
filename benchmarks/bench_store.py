"""Opening a game, its size, and how both grow with its length.

For the full size: python benchmarks/bench_store.py 1000000
"""

import gc
import sys
import tempfile
import tracemalloc
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import stock_aggregate
from long_game import long_game
from measure import row, side_by_side

from radlog.session import Session

OPENED, SHORT, LONG = 100_000, 1_000, 100_000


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
    }
    for what, then in works.items():
        both = [partial(opened, path, then) for path in (long, tenth)]
        rates = side_by_side(*(partial(per_second, work) for work in both), rounds=3)
        row(f"{what} / a tenth as long", *(1e3 / rate for rate in rates), "ms")
        row(f"{what} / a tenth as long", *(peak_bytes(work) / 1e3 for work in both), "kB")


def at_the_table(long, short):
    def steps(session):
        option = session.options()[0]
        return {
            "one command": partial(session.do, option.text),
            "a current sheet": partial(session.sheet, "Ada"),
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


def main(long=LONG):
    with tempfile.TemporaryDirectory() as folder:
        paths = {n: Path(folder) / f"{n}.radlog" for n in (OPENED, SHORT, long, long // 10)}
        counts = {events: long_game(path, events) for events, path in paths.items()}
        print(f"  A game of {counts[OPENED]:,} events")
        beside_stock(paths[OPENED], counts[OPENED])
        print(f"  A game of {counts[long]:,} events")
        whole_game(paths[long], paths[long // 10])
        at_the_table(paths[long], paths[SHORT])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
