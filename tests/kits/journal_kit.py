"""A table with three players, and small pictures."""

import json
import subprocess
import sys
import zlib
from pathlib import Path

from radlog.session import Session

VERIFIER = Path(__file__).parents[2] / "examples/verify.py"
SEATS = ("gm", "Ada", "Brick", "Cole", "table")


def table(*commands, path=None):
    session = Session.new(path, scenario="reference-fight", seed="7")
    for command in commands:
        seat, _, text = command.rpartition("> ")
        session.do(text, seat=seat or "gm")
    return session


def who_reads(session, words):
    """The seats whose timeline holds these words. Their exports must agree."""
    told = [it for it in SEATS if words in str(session.timeline(undone=True, seat=it))]
    assert told == [it for it in SEATS if words.encode() in session.export_bytes(seat=it)]
    return told


def png(shade=0, side=1):
    """A grey square."""

    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    head = chunk(b"IHDR", side.to_bytes(4) * 2 + bytes([8, 0, 0, 0, 0]))
    rows = zlib.compress(bytes([0, *[shade] * side]) * side, 0)
    return b"\x89PNG\r\n\x1a\n" + head + chunk(b"IDAT", rows) + chunk(b"IEND", b"")


def verified(session, seat, folder):
    """What the stand-alone verifier says of a seat's export, which radlog must verify too."""
    session.export(path := folder / f"{seat}.jsonl", seat=seat)
    with Session.open(path) as export:
        assert export.verify().ok, export.verify().problem
    ran = subprocess.run([sys.executable, VERIFIER, path], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout)
