"""Record a game of this folder again from its commands: python replays/record.py NAME...

NAME.play holds the scenario, the seed, and then one command a line. `SEAT> ` before a command
names who types it, and `--faces 14,5` after it gives physical dice. `on 2027-01-08 19:00` sets the
clock, in local time. A game that does so is a campaign, and also gets a recap and statistics.
"""

import re
import sys
from datetime import datetime
from pathlib import Path

from radlog.interfaces.stats_tables import stats_lines
from radlog.projections.timeline import as_text
from radlog.session import Session

HERE = Path(__file__).parent
EVENING = 1_798_830_000_000
COMMAND = re.compile(r"(?:(\S+)> )?(.*?)(?: --faces (.*))?")


class Clock:
    """Each command takes twenty seconds."""

    now = EVENING

    def __call__(self):
        self.now += 20_000
        return self.now - 20_000


def play(script):
    lines = [line.strip() for line in script.read_text(encoding="utf-8").splitlines()]
    scenario, seed, *commands = [line for line in lines if line and not line.startswith("#")]
    scenario = scenario.removeprefix("scenario ")
    clock = Clock()
    session = Session.new(
        None,
        scenario=HERE / scenario if scenario.endswith(".toml") else scenario,
        seed=seed.removeprefix("seed "),
        clock=clock,
    )
    for command in commands:
        seat, text, faces = COMMAND.fullmatch(command).groups("")
        if text.startswith("on "):
            clock.now = int(datetime.fromisoformat(text.removeprefix("on ")).timestamp()) * 1000
        elif text.startswith("load "):
            session.load(HERE / text.removeprefix("load "))
        else:
            session.do(text, seat=seat or "gm", faces=[int(it) for it in faces.split(",") if it])
    return session


def timeline(session):
    return "".join(f"{line}\n" for line in as_text(session.timeline(undone=True)))


def reports(session):
    """A campaign's further files, by their endings."""
    stats = session.stats()
    return {
        ".recap.md": session.recap(),
        ".stats.txt": "".join(f"{line}\n" for line in stats_lines(stats)),
        ".stats.csv": stats.csv().replace("\r\n", "\n"),
    }


if __name__ == "__main__":
    for name in sys.argv[1:]:
        with play(HERE / f"{name}.play") as session:
            (HERE / f"{name}.jsonl").unlink(missing_ok=True)
            session.export(HERE / f"{name}.jsonl")
            (HERE / f"{name}.txt").write_text(timeline(session), encoding="utf-8")
            if "\non " in (HERE / f"{name}.play").read_text(encoding="utf-8"):
                for ending, text in reports(session).items():
                    (HERE / f"{name}{ending}").write_text(text, encoding="utf-8")
