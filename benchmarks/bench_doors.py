"""A typed roll, and one command through Python, the command line and MCP, in every system."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import anyio
from mcp import Client, StdioServerParameters
from measure import peer, row, side_by_side

from radlog.session import Session, roll, scenarios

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


def runs_per_second(*command):
    start = perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return 1 / (perf_counter() - start)


def whole_process(path):
    def do():
        with Session.open(path) as session:
            text = session.options()[0].text
        return runs_per_second(RADLOG, "do", str(path), text)

    return [1e3 / rate for rate in side_by_side(do, partial(runs_per_second, *FLOOR), rounds=5)]


def through_python(path):
    times = []
    with Session.open(path) as session:
        while len(times) < STEPS and session.status().turns:
            start = perf_counter()
            session.do(session.options()[0].text)
            times.append(perf_counter() - start)
    return 1e3 * median(times)


async def through_mcp(path):
    times = []
    with Session.open(path) as session:
        # Or else agents would play the other seats, and a call would be several moves.
        taken = [f"--taken={seat}" for seat in session.status().seats]
    server = StdioServerParameters(command=RADLOG, args=["mcp", str(path), "--as=gm", *taken])
    async with Client(server) as client:
        reply = (await client.call_tool("view", {})).structured_content
        while len(times) < STEPS and reply["options"]:
            start = perf_counter()
            call = {"text": reply["options"][0], "turn": reply["turn"]}
            result = await client.call_tool("act", call)
            assert not result.is_error, result
            reply = result.structured_content
            times.append(perf_counter() - start)
    return 1e3 * median(times)


def main():
    for dice in ("1d20+4", "4d6kh3", "8d6+1d4*2"):
        rates = side_by_side(partial(rolls, dice), partial(peer, "d20_rolls.py", ROLLS, dice))
        row(f"roll {dice} / d20.roll", *rates, "rolls/s")
    with tempfile.TemporaryDirectory() as folder:

        def game(file, door):
            path = Path(folder) / f"{file.name}-{door}.radlog"
            Session.new(path, scenario=file, seed="doors").close()
            return path

        files = {file.rules.id: file for file in scenarios()}
        for id, file in files.items():
            row(f"radlog do, {id} / importing the store", *whole_process(game(file, "cli")), "ms")
        for id, file in files.items():
            python = through_python(game(file, "python"))
            mcp = anyio.run(through_mcp, game(file, "mcp"))
            print(f"  options and a move, {id:<12} {python:5.1f} ms, by MCP {mcp:5.1f}")
