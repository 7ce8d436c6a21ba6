"""Every verb of a Session in each ruleset, for the GM and a player, in a short and a long game.

Milliseconds of processor time, one verb after the other in a game that was just opened. So the
first to write also numbers the rolls and, for a player, folds the GM's state. With ten times the
events, nothing should take much more than ten times as long. A blank is refused to a player.
For the full size: python benchmarks/bench_verbs.py 100000 [SCENARIO ...]
"""

import gc
import shutil
import sys
import tempfile
from itertools import count
from pathlib import Path
from time import process_time

from long_game import long_game

from radlog.domain.aggregates import PARTY
from radlog.session import Refused, Session

SCENARIOS = ("slaver-camp", "raider-toll", "warehouse-demon", "derelict")
LONG, PLAYER = 20_000, "Sam"


def verbs(path, seat):
    """Each verb with its work, which is given the open game. The game must wait for PLAYER."""
    with Session.open(path) as game:
        option, records = game.options(seat=PLAYER)[-1], game.records()
        who = option.command.actor
        field = next(iter(game.state().named[who].fields()))
        actions = [it.n for it in records if it.kind == "action" and b"actor" in bytes(it.command)]
        chapter = f"encounter {(game.state().encounters + 1) // 2}"
        game.export(export := path.with_suffix(f".{seat}.jsonl"), seat=seat)
    new = (path.with_name(f"{path.stem}-{seat}-{n}") for n in count()).__next__

    def amend(n):
        return lambda game: game.amend(n, drop=True, confirm=True, seat=seat)

    return {
        "options": lambda game: game.options(seat=seat),
        "reveal": lambda game: game.reveal(seat=seat),
        "do": lambda game: game.do(option.text, seat=seat),
        "undo": lambda game: game.undo(seat=seat),
        "redo": lambda game: game.redo(seat=seat),
        "sheet": lambda game: game.sheet(who, seat=seat),
        "sheet at N": lambda game: game.sheets(at=len(records) // 2, seat=seat),
        "why": lambda game: game.why(who, field, seat=seat),
        "timeline": lambda game: game.timeline(seat=seat),
        "timeline of one": lambda game: game.timeline(who=who, seat=seat),
        "search, the first": lambda game: game.search("nowhere", seat=seat),
        "search for a name": lambda game: game.search(f'"{who}"', seat=seat),
        "search for falls": lambda game: game.search("falls", seat=seat),
        "chapters": lambda game: game.chapters(seat=seat),
        "stats": lambda game: game.stats(seat=seat),
        "stats of a chapter": lambda game: game.stats(chapter=chapter, seat=seat),
        "recap": lambda game: game.recap(seat=seat),
        "recap of a chapter": lambda game: game.recap(chapter=chapter, seat=seat),
        "recap, blow by blow": lambda game: game.recap(blow_by_blow=True, seat=seat),
        "replay of a chapter": lambda game: list(game.replay(chapter=chapter, seat=seat)),
        "replay": lambda game: sum(1 for _ in game.replay(seat=seat)),
        "audit, with luck": lambda game: game.audit(seat=seat),
        "audit of one roll": lambda game: game.audit(7, seat=seat),
        "verify": lambda game: game.verify(seat=seat),
        "export": lambda game: game.export(new(), seat=seat),
        "import": lambda _: Session.import_(export, new()).close(),
        "backup": lambda game: game.backup(new(), seat=seat),
        "fork": lambda game: game.fork(new(), seat=seat),
        "amend near the end": amend(actions[-3]),
        "amend near the start": amend(actions[3]),
    }


def times(path, seat):
    works, taken = verbs(path, seat), {}
    copy = shutil.copy(path, path.with_suffix(f".{seat}.radlog"))
    gc.collect()
    start = process_time()
    with Session.open(copy) as game:
        game.status(seat=seat)
        taken["open"] = process_time() - start
        for verb, work in works.items():
            start = process_time()
            try:
                work(game)
            except Refused:
                if seat == PLAYER:
                    continue
                raise
            taken[verb] = process_time() - start
    return taken


def seated(path, events, scenario):
    long_game(path, events, scenario)
    with Session.open(path) as game:
        while not _waits_for_the_party(game.state()):
            game.auto(1)
        game.do(f'seat {PLAYER} "{game.options()[0].command.actor}"')
        game.reveal()
    return path


def _waits_for_the_party(state):
    return not state.decision and state.named[next(state.options()).actor].side == PARTY


def main(long=LONG, *scenarios):
    sizes = int(long) // 10, int(long)
    for scenario in scenarios or SCENARIOS:
        with tempfile.TemporaryDirectory() as folder:
            paths = [seated(Path(folder) / f"{n}.radlog", n, scenario) for n in sizes]
            columns = [times(path, seat) for seat in ("gm", PLAYER) for path in paths]
        heads = (f"{seat}, {n:,}" for seat in ("GM", "player") for n in sizes)
        print(f"  {scenario:<22}", *(f"{head:>16}" for head in heads))
        for verb in columns[0]:
            cells = (f"{1e3 * it[verb]:,.1f}" if verb in it else "" for it in columns)
            print(f"    {verb:<20}", *(f"{cell:>16}" for cell in cells))


if __name__ == "__main__":
    main(*sys.argv[1:])
