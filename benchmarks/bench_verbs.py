"""Every verb of a Session in each system, for the GM and a player, in two long campaigns.

Milliseconds of processor time, one verb after the other in a game that was just opened. So the
first to write also numbers the rolls and, for a player, folds the GM's state. With ten times the
events, nothing should take much more than ten times as long. A blank is refused to a player.
For the full size: python benchmarks/bench_verbs.py 1000000 [SCENARIO ...]
"""

import gc
import sys
import tempfile
from itertools import count
from pathlib import Path
from random import Random
from time import process_time

from long_game import (
    KEPT,
    PLAYER,
    SCENARIOS,
    a_chapter,
    a_house_rule,
    a_value,
    campaign,
    late_actions,
    picture,
)

from radlog.session import Refused, Session

LONG = 100_000


def verbs(path, seat):
    """Each verb with its work, which is given the open game."""
    with Session.open(path) as game:
        option, records = game.options(seat=PLAYER)[-1], game.records()
        who, value, house = option.command.actor, a_value(game), a_house_rule(game)
        acted, chapter = late_actions(game), a_chapter(game)
        page = next(it for it in game.journal(seat=PLAYER) if it.picture)
    new = (path.with_name(f"{seat}-{n}") for n in count()).__next__
    export, art, notes = path.with_suffix(".jsonl"), picture(Random(1)), []

    def do(text):
        return lambda game: game.do(text, seat=seat)

    def ask(verb, *given, **more):
        return lambda game: getattr(game, verb)(*given, seat=seat, **more)

    def verify(game):
        assert game.verify(seat=seat).ok, f"The rules have changed. Delete {KEPT}."

    return {
        "options": ask("options"),
        "do, the first": do(option.text),
        "undo": ask("undo"),
        "redo": ask("redo"),
        "roll": do("roll 2d6"),
        "note": lambda game: notes.append(game.do("note The ferry is late.", seat=seat)),
        "whisper": do("whisper Guest0 Run."),
        "draft": do("draft place Ferry: It leaks."),
        "show": do("show Ferry"),
        "handout": ask("write_page", "Chart", picture=art),
        "phrase": do("phrase salt"),
        "tag": do(f'tag "{who}" soaked for 2 rounds'),
        "track": do("track party Doom 1 of 4"),
        "house rule": do(house),
        "rename": do(f'rename "{who}" Nemo'),
        "undo 20": ask("undo", 20),
        "redo 20": ask("redo", 20),
        "rename back": do(f'rename Nemo "{who}"'),
        "reveal": ask("reveal"),
        "status": ask("status"),
        "sheet": ask("sheet", who),
        "sheet at N": ask("sheets", at=len(records) // 2),
        "search, the first": ask("search", "nowhere"),
        "search for a word": ask("search", "ferry"),
        "search for a name": ask("search", f'"{who}"'),
        "search for one's falls": ask("search", "falls", who=who),
        "journal": ask("journal"),
        "whispers": ask("whispers"),
        "picture": ask("picture", page.picture),
        "retract": lambda game: game.do(f"retract {notes[0].story[0].n}", seat=seat),
        "search after it": ask("search", "ferry"),
        "chapters": ask("chapters"),
        "timeline, the last 20": ask("timeline", last=20),
        "timeline of a chapter": ask("timeline", chapter=chapter),
        "stats of a chapter": ask("stats", chapter=chapter),
        "recap of a chapter": ask("recap", chapter=chapter),
        "replay of a chapter": lambda game: list(game.replay(chapter=chapter, seat=seat)),
        "audit of one roll": ask("audit", 7),
        "audit of another": ask("audit", 70),
        "party": ask("party"),
        "why": ask("why", *value),
        "timeline": ask("timeline"),
        "stats": ask("stats"),
        "recap": ask("recap"),
        "audit": ask("audit"),
        "verify": verify,
        "export": ask("export", export),
        "import": lambda _: Session.import_(export, new()).close(),
        "backup": ask("backup", new()),
        "fork": ask("fork", new()),
        "amend, a preview": ask("amend", acted[-3], drop=True),
        "amend 300 records back": ask("amend", acted[0], drop=True, confirm=True),
    }


def times(scenario, events, seat):
    with tempfile.TemporaryDirectory() as folder:
        path = campaign(scenario, events, Path(folder))
        works, taken = verbs(path, seat), {}
        gc.collect()
        start = process_time()
        with Session.open(path) as game:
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


def main(long=LONG, *scenarios):
    sizes = int(long) // 10, int(long)
    for scenario in scenarios or SCENARIOS:
        columns = [times(scenario, n, seat) for seat in ("gm", PLAYER) for n in sizes]
        heads = (f"{seat}, {n:,}" for seat in ("GM", "player") for n in sizes)
        print(f"  {scenario:<26}", *(f"{head:>17}" for head in heads))
        for verb in columns[0]:
            cells = (f"{1e3 * it[verb]:,.1f}" if verb in it else "" for it in columns)
            print(f"    {verb:<24}", *(f"{cell:>17}" for cell in cells))


if __name__ == "__main__":
    main(*sys.argv[1:])
