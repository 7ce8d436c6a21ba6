"""A typed roll, and the command line and MCP in every system, on a short game and a long one."""

import os
import pty
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import anyio
from long_game import a_value, short_and_long_games
from mcp import Client, StdioServerParameters
from measure import grid, peer, row, side_by_side

from radlog.session import Session, roll

RADLOG = str(Path(sys.executable).with_name("radlog"))
FLOOR = (sys.executable, "-c", "import msgspec, eventsourcing.sqlite")
ROLLS = 20_000
STEPS = 20


def rolls(dice):
    roll(dice)
    start = perf_counter()
    for _ in range(ROLLS):
        roll(dice)
    return ROLLS / (perf_counter() - start)


def into_a_pipe(*command):
    start = perf_counter()
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return 1e3 * (perf_counter() - start)


def on_a_terminal(*command):
    screen, terminal = pty.openpty()
    start = perf_counter()
    with subprocess.Popen(command, stdout=terminal, env={**os.environ, "TERM": "xterm"}) as ran:
        os.close(terminal)
        with os.fdopen(screen, "rb") as shown, suppress(OSError):  # How Linux ends a terminal.
            shown.read()
    assert ran.returncode == 0, command
    return 1e3 * (perf_counter() - start)


def copy_of(path):
    return shutil.copy(path, path.with_name("copy.radlog"))


def first_option(path):
    with Session.open(path) as session:
        return session.options()[0].text


def whole_process(path, run):
    text = first_option(path)
    rates = side_by_side(
        lambda: 1 / run(RADLOG, "do", copy_of(path), text), lambda: 1 / into_a_pipe(*FLOOR)
    )
    return [1 / rate for rate in rates]


def command_line(path):
    """Each command once, as a whole process."""
    with Session.open(path) as session:
        value = a_value(session)
    commands = {
        "do": [first_option(path)],
        **{verb: [] for verb in ("status", "sheet", "timeline", "audit")},
        "audit ROLL": ["1"],
        "why": value,
        "replay": [],
        "replay --html": ["--html", path.with_suffix(".html")],
        "verify": [],
        "export": [path.with_suffix(".jsonl")],
    }
    game = copy_of(path)
    times = {it: into_a_pipe(RADLOG, it.split()[0], game, *more) for it, more in commands.items()}
    return times | {"timeline, on a terminal": on_a_terminal(RADLOG, "timeline", game)}


def through_python(path):
    times = []
    with Session.open(copy_of(path)) as session:
        while len(times) < STEPS and session.status().turns:
            start = perf_counter()
            session.do(session.options()[0].text)
            times.append(perf_counter() - start)
    return 1e3 * median(times)


async def through_mcp(path):
    """The median of each tool, and of the same move through Python."""
    times = {}
    with Session.open(path) as session:
        # Or else agents would play the other seats, and a call would be several moves.
        taken = [f"--taken={seat}" for seat in session.status().seats]

    async def call(what, **arguments):
        start = perf_counter()
        result = await client.call_tool(what.split()[0], arguments)
        times.setdefault(what, []).append(1e3 * (perf_counter() - start))
        assert not result.is_error, result
        return result.structured_content

    words = ["mcp", str(copy_of(path)), "--as=gm", *taken]
    async with Client(StdioServerParameters(command=RADLOG, args=words)) as client:
        for _ in range(3):
            reply = await call("view")
            await call("timeline")
            await call("audit")
            await call("audit ROLL", roll=1)
        for _ in range(STEPS):
            if reply["options"]:
                reply = await call("act", text=reply["options"][0], turn=reply["turn"])
    medians = {what: median(each) for what, each in times.items()}
    return medians | {"the same move through Python": through_python(path)}


def main(events=100_000):
    for dice in ("1d20+4", "4d6kh3", "8d6+1d4*2"):
        rates = side_by_side(partial(rolls, dice), partial(peer, "d20_rolls.py", ROLLS, dice))
        row(f"roll {dice} / d20.roll", *rates, "rolls/s")
    doors(events)


def doors(events):
    cli, mcp = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        for system, games in short_and_long_games(folder, events):
            for where, run in (("piped", into_a_pipe), ("terminal", on_a_terminal)):
                row(f"do, {system}, {where} / import store", *whole_process(games[0], run), "ms")
            cli[system] = [command_line(game) for game in games]
            mcp[system] = [anyio.run(through_mcp, game) for game in games]
    grid(f"radlog, ms, short / {events:,} events", cli)
    grid(f"MCP, ms, short / {events:,} events", mcp)
