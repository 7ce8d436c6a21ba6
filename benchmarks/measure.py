"""What the benchmarks share."""

import json
import subprocess
from pathlib import Path

HERE = Path(__file__).parent
PEER_PYTHON = HERE.parent / ".venv-peers" / "bin" / "python"


def peer(script, *args):
    """Run a peer's script in the peers' own environment, and return the JSON that it prints."""
    command = [PEER_PYTHON, HERE / "peers" / script, *map(str, args)]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def side_by_side(*rates, rounds=5):
    """The best rate of each. They take turns, so that a slow spell of the machine hits all."""
    results = [[rate() for rate in rates] for _ in range(rounds)]
    return [max(column) for column in zip(*results, strict=True)]


def row(what, ours, theirs, unit):
    print(f"  {what:<44} {ours:>12,.0f} beside {theirs:>10,.0f} {unit:<10} {ours / theirs:6.2f}x")


def grid(title, columns):
    """Milliseconds, by system and then by what was timed: in a short game and in a long one."""
    print(f"  {title:<36}" + "".join(f"{system:>17}" for system in columns))
    for what in next(iter(columns.values()))[0]:
        cells = (f"{short[what]:,.0f} / {long[what]:,.0f}" for short, long in columns.values())
        print(f"    {what:<34}" + "".join(f"{cell:>17}" for cell in cells))
