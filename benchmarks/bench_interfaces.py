"""A typed roll, and the command line and MCP in every system, on a short game and a long one.

For a long game of another size: python benchmarks/bench_interfaces.py EVENTS [SCENARIO ...]
"""

import os
import pty
import shutil
import subprocess
import sys
import tempfile
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

import anyio
from long_game import (
    SCENARIOS,
    a_chapter,
    a_house_rule,
    a_value,
    late_actions,
    picture,
    short_and_long_games,
)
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


def table_talk(session):
    """Commands that every system has, by what to call them. They are given in this order."""
    who, house = session.options()[0].command.actor, a_house_rule(session)
    return {
        "note": "note The ferry is late.",
        "retract": f"retract {len(session.records()) + 1}",
        "whisper": "whisper Guest0 Run.",
        "show": 'show "Map 1" to Guest0',
        "tag": f'tag "{who}" soaked for 2 rounds',
        "house rule": house,
        "rename": f'rename "{who}" Nemo',
        "undo 20": "undo 20",
        "redo 20": "redo 20",
        "rename back": f'rename Nemo "{who}"',
    }


def command_line(path):
    """Each command once, as a whole process."""
    with tempfile.TemporaryDirectory() as folder, Session.open(path) as session:
        new, chapter = partial(Path, folder), a_chapter(session)
        new("map.png").write_bytes(picture(Random(1)))
        lines = {what: ["do", text] for what, text in table_talk(session).items()} | {
            **{verb: [verb] for verb in ("status", "journal", "whispers", "chapters")},
            "handout": ["handout", "Chart", new("map.png")],
            "search": ["search", "ferry"],
            "audit of one roll": ["audit", "1"],
            "why": ["why", *a_value(session)],
            **{f"{it} of a chapter": [it, chapter] for it in ("recap", "stats", "replay")},
            "the same as a page": ["replay", chapter, "--html", new("chapter.html")],
            **{verb: [verb] for verb in ("timeline", "recap", "stats", "audit", "verify")},
            "party": ["party", new("party.toml")],
            "export": ["export", new("game.jsonl")],
            "backup": ["backup", new("game.radlog")],
            "amend": ["amend", str(late_actions(session)[-3]), "--drop", "--yes"],
        }
        times = {"do": into_a_pipe(RADLOG, "do", copy_of(path), first_option(path))}
        game = copy_of(path)
        return times | {
            what: into_a_pipe(RADLOG, verb, game, *words) for what, (verb, *words) in lines.items()
        }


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
        talk, chapter = table_talk(session), a_chapter(session)

    async def call(what, tool, **arguments):
        start = perf_counter()
        result = await client.call_tool(tool, arguments)
        times.setdefault(what, []).append(1e3 * (perf_counter() - start))
        assert not result.is_error, result
        return result.structured_content

    words = ["mcp", str(copy_of(path)), "--as=gm", *taken]
    async with Client(StdioServerParameters(command=RADLOG, args=words)) as client:
        await call("search, the first", "search", text="ferry")
        for _ in range(3):
            for tool in ("timeline", "journal", "chapters"):
                await call(tool, tool)
            await call("search", "search", text="ferry")
            await call("audit of one roll", "audit", roll=1)
            for tool in ("recap", "stats"):
                await call(f"{tool} of a chapter", tool, chapter=chapter)
            reply = await call("view", "view")
        await call("audit", "audit")
        for what, text in talk.items():
            reply = await call(what, "act", text=text, turn=reply["turn"])
        for _ in range(STEPS):
            if reply["options"]:
                reply = await call("a move", "act", text=reply["options"][0], turn=reply["turn"])
    medians = {what: median(each) for what, each in times.items()}
    return medians | {"the same move through Python": through_python(path)}


def main(events=100_000):
    for dice in ("1d20+4", "4d6kh3", "8d6+1d4*2"):
        rates = side_by_side(partial(rolls, dice), partial(peer, "d20_rolls.py", ROLLS, dice))
        row(f"roll {dice} / d20.roll", *rates, "rolls/s")
    time_each_interface(events)


def time_each_interface(events, scenarios=SCENARIOS):
    cli, mcp = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        for system, games in short_and_long_games(folder, events, scenarios):
            for where, run in (("piped", into_a_pipe), ("terminal", on_a_terminal)):
                row(f"do, {system}, {where} / import store", *whole_process(games[0], run), "ms")
            cli[system] = [command_line(game) for game in games]
            mcp[system] = [anyio.run(through_mcp, game) for game in games]
    grid(f"radlog, ms, short / {events:,} events", cli)
    grid(f"MCP, ms, short / {events:,} events", mcp)


if __name__ == "__main__":
    time_each_interface(int(sys.argv[1]), sys.argv[2:] or SCENARIOS)
