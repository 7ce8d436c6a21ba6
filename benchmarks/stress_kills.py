"""Kill a writing process at random instants: python benchmarks/stress_kills.py [KILLS]"""

import multiprocessing
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from random import Random

from random_files import bestiary, picture

from radlog.session import Session

KILLS_PER_GAME = 10
SCENARIOS = ("reference-fight", "barrow-door")
# A fight's actions, records with a sealed part or a new key, and some that span pages.
COMMANDS = (
    *(None, None, "secret roll 6d10>=8!>=9", None, "reveal", "note " + "æ" * 9_000, None),
    *("picture", "csv", "whisper {seat} Run.", "stock rope", "track party Doom 1 secret"),
)
FORK = multiprocessing.get_context("fork")


def command(session, id):
    text = COMMANDS[id % len(COMMANDS)]
    if text == "picture":
        return session.write_page(f"Map {id}", picture=picture(Random(id)), id=str(id))
    if text == "csv":
        return session.load(bestiary(session.rules, f"Yeti {id}"), id=str(id))
    if text is None:
        text = session.options()[0].text if session.state().up() else "roll 3d6"
    return session.do(text.format(seat=[*session.status().seats][-1]), id=str(id))


def write(path, first, pipe):
    """Say when the writing begins, and then acknowledge each command."""
    session = Session.open(path) if path.exists() else None
    pipe.send(None)
    session = session or Session.new(path, scenario=path.stem)
    for id in count(first):
        pipe.send((id, command(session, id).head))


def killed(path, first, delay):
    """What a writer acknowledged before it was killed."""
    ours, theirs = FORK.Pipe(duplex=False)
    writer = FORK.Process(target=write, args=(path, first, theirs))
    writer.start()
    theirs.close()
    ours.recv()
    time.sleep(delay)
    writer.kill()
    writer.join()
    assert writer.exitcode == -signal.SIGKILL, "the writer failed by itself"
    acknowledged = {}
    with ours, suppress(EOFError):
        while True:
            id, head = ours.recv()
            acknowledged[id] = head
    return acknowledged


def check(path, heads, seen):
    """Everything acknowledged is there, and the command in flight lands once when sent again."""
    seen["left a journal"] += Path(f"{path}-journal").exists()
    with Session.open(path) as session:
        stored = {record.id: record.hash for record in session.records()}
        assert all(stored.get(str(id)) == head for id, head in heads.items()), "a command is lost"
        in_flight = len(heads)
        seen["stored an unacknowledged command"] += str(in_flight) in stored
        heads[in_flight] = command(session, in_flight).head
        # A reveal that was cut off may be followed by a change of keys, which has no id.
        ids = [record.id for record in session.records() if record.id][-len(heads) :]
        assert ids == [str(id) for id in heads], "a command landed twice"
        for id in (it for it in heads if COMMANDS[it % len(COMMANDS)] == "picture"):
            data = picture(Random(id))
            assert session.picture(sha256(data).hexdigest()).data == data, "a picture is lost"
        verification = session.verify()
        assert verification.ok, verification.problem
    assert not Path(f"{path}-journal").exists()


def run(kills):
    random, seen = Random(kills), Counter()
    with tempfile.TemporaryDirectory() as folder:
        # No writer then has to import, and the kills are spread over the work at any speed.
        for n, scenario in enumerate(SCENARIOS * 2):
            started = time.monotonic()
            with Session.new(Path(folder) / f"{n}.radlog", scenario=scenario) as session:
                for id in range(len(COMMANDS)):
                    command(session, id)
        span = time.monotonic() - started
    while seen["kills"] < kills:
        with tempfile.TemporaryDirectory() as folder:
            path, heads = Path(folder) / f"{random.choice(SCENARIOS)}.radlog", {}
            for _ in range(min(KILLS_PER_GAME, kills - seen["kills"])):
                acknowledged = killed(path, len(heads), random.uniform(0, span))
                heads |= acknowledged
                seen.update({"kills": 1, "commands acknowledged": len(acknowledged)})
                if path.exists():
                    check(path, heads, seen)
                else:
                    assert not heads, "a game is lost"
                    seen["came before the game was made"] += 1
    return seen


if __name__ == "__main__":
    for what, many in run(int(sys.argv[1]) if sys.argv[1:] else 1_000).items():
        print(f"{many:>7,} {what}")
    print("Nothing acknowledged was lost, and every file verified.")
