"""Record a game of this folder again from its commands: python replays/record.py NAME...

NAME.play holds the scenario, the seed, and then one command a line. `SEAT> ` before a command
names who types it, and `--faces 14,5` after it gives physical dice.
"""

import re
import sys
from itertools import count
from pathlib import Path

from radlog.projections.timeline import as_text
from radlog.session import Session

HERE = Path(__file__).parent
EVENING = 1_798_830_000_000
COMMAND = re.compile(r"(?:(\S+)> )?(.*?)(?: --faces (.*))?")


def play(script):
    lines = [line.strip() for line in script.read_text(encoding="utf-8").splitlines()]
    scenario, seed, *commands = [line for line in lines if line and not line.startswith("#")]
    scenario = scenario.removeprefix("scenario ")
    session = Session.new(
        None,
        scenario=HERE / scenario if scenario.endswith(".toml") else scenario,
        seed=seed.removeprefix("seed "),
        clock=count(EVENING, 20_000).__next__,
    )
    for command in commands:
        seat, text, faces = COMMAND.fullmatch(command).groups("")
        if text.startswith("load "):
            session.load(HERE / text.removeprefix("load "))
        else:
            session.do(text, seat=seat or "gm", faces=[int(it) for it in faces.split(",") if it])
    return session


def timeline(session):
    return "".join(f"{line}\n" for line in as_text(session.timeline(undone=True)))


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with play(HERE / f"{name}.play") as session:
            (HERE / f"{name}.jsonl").unlink(missing_ok=True)
            session.export(HERE / f"{name}.jsonl")
            (HERE / f"{name}.txt").write_text(timeline(session), encoding="utf-8")
