"""`radlog demo`: a short story of what radlog is for."""

import io
import shutil
import sys
import tempfile
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from pathlib import Path

from msgspec import structs

from ...domain.dice import DiceRolled
from ...domain.ruleset import Tour
from ...playtest import Plan, party_against, playtest, variant
from ...playtest.simulation.playing import simulate
from ...projections.timeline import TimelineEntry
from ...session import Result, Session
from ...session.rulesets import ruleset, ruleset_ids
from ...session.scenario_files.loading import read_scenario
from ...session.store.files import file_errors, free_path, user_path
from .drawing import draw_story, glance_lines, story_lines
from .output import print_json, say, say_lines, say_prose, say_report
from .proving import draw_verification
from .quoting import shell_word
from .replaying import frame_lines
from .shared_options import DEFAULTS, Common

_SEED = "wasteland"
_MOST_SEEDS = 100
_LEAD_UP = 3
_RUNS = 200


def demo(*, out: Path | None = None, common: Common = DEFAULTS) -> None:
    """Play, undo, recap, audit and playtest a game, and look in on every system.

    Args:
        out: The folder to keep the games in; by default a temporary one.
    """
    folder = user_path(out) if out else Path(tempfile.mkdtemp(prefix="radlog-"))
    with file_errors(folder, "create"):
        folder.mkdir(parents=True, exist_ok=True)
    path = free_path(folder, "demo", ".radlog")
    with _silence(common.json):
        roll = _play(path)
        _look_back(path)
        _prove(path, roll)
        _size_up(path)
        _chapter("7. One engine, any game", "Agents play each. Watch for the named events.")
        for rules in map(ruleset, ruleset_ids()):
            if rules.tour:
                _visit(rules.tour, free_path(folder, rules.id, ".radlog"))
        _what_next(path)
    if common.json:
        with Session.open(path) as session:
            status = session.status()
            print_json({"game": str(path), "digest": status.digest, "head": status.head})


def _silence(wanted: bool) -> AbstractContextManager[object]:
    return redirect_stdout(io.StringIO()) if wanted else nullcontext()


def _chapter(title: str, text: str) -> None:
    say()
    say(title, "bold yellow")
    say(text)


def _type(session: Session, text: str) -> Result:
    say(f"gm> {text}", "bold")
    result = session.do(text)
    draw_story(result.story)
    return result


def _die(result: Result) -> int:
    return next(event.faces[0] for event in result.events if isinstance(event, DiceRolled))


def _play(path: Path) -> str:
    """Returns the number of the roll that was tried again."""
    with Session.new(path, scenario="reference-fight", seed=_SEED) as session:
        _chapter("1. A fight", "Four wastelanders meet four thugs. A roll below 12 succeeds.")
        say_lines(glance_lines(session.sheets()))
        first = _type(session, "attack thug 1")

        _chapter("2. Undo", "That was meant for another thug. Take it back, and try again.")
        _type(session, "undo")
        again = _type(session, "attack thug 2")
        say(
            f"The d20 showed {_die(first)} before and {_die(again)} now: undo cannot fish for dice."
        )

        _chapter("3. The GM has the last word", "When something just happens, say so.")
        _type(session, "side Thug-3 neutral")
        _type(session, "tag Thug-1 sand in eyes for 2 rounds disadvantage")
        say("Agents play out the rest of the fight.")
        session.auto()
        return next(sentence.roll for sentence in again.story[0].sentences if sentence.roll)


def _look_back(path: Path) -> None:
    _chapter(
        "4. A week later", "The game is opened again. Its recap is fit to send to the players:"
    )
    with Session.open(path) as session:
        told = (it for it in session.recap().splitlines() if it and not it.startswith("#"))
        say_prose([(" " * 6, ""), (it, "")] for it in told)
        say("When was that trick with the sand? A search finds it, and the replay goes there.")
        frames, (hit, *_) = session.replay(), session.search("sand")
        step = next(step for step, it in enumerate(frames) if it.entry.n == hit.record)
        say_prose(frame_lines(frames[step : step + 2], frames[step - 1].sheets))


def _prove(path: Path, roll: str) -> None:
    _chapter(
        "5. Was that roll rigged?",
        "The log committed to a secret key before any die fell. Reveal it, and anybody can check.",
    )
    with Session.open(path) as session:
        _type(session, "reveal")
        say(f"gm> audit {roll}", "bold")
        say_report(session.audit(roll).lines)
        say("gm> verify", "bold")
        draw_verification(session.verify())


def _size_up(path: Path) -> None:
    _chapter("6. The next fight", "How many more thugs can the party take, wounds and all?")
    fight, plan = party_against(path, "Thug"), Plan(_RUNS, _SEED, workers=1)
    for many in (3, 4, 5):
        report = playtest(variant(fight, f"Thug.count={many}"), plan)
        say(f"      Against {many}, it wins {report.win_rate:.0%} of {_RUNS} games.")


def _visit(tour: Tour, path: Path) -> None:
    file = read_scenario(tour.scenario)

    def shows_all(seed: str) -> bool:
        table, _ = simulate(file.rules, file.scenario, seed, file.rules.greedy)
        return {type(event).__name__ for event in table.events} >= {*tour.events}

    seed = next(filter(shows_all, (f"{_SEED}/{n}" for n in range(_MOST_SEEDS))), _SEED)
    say()
    say_lines([[(f"{file.rules.title}. ", "bold"), (tour.pitch, "")]])
    unseen = {*tour.events}
    with Session.new(path, scenario=file, seed=seed) as session:
        while unseen and session.status().turns:
            for entry in session.auto(1).story:
                _point_out(entry, unseen)


def _point_out(entry: TimelineEntry, unseen: set[str]) -> None:
    """Show the first of each wanted event, with the sentences that lead up to it."""
    for place, sentence in enumerate(entry.sentences):
        if sentence.event in unseen:
            unseen.remove(sentence.event)
            shown = entry.sentences[max(0, place - _LEAD_UP) : place + 1]
            *lead_up, last = story_lines([structs.replace(entry, sentences=shown)])
            say_prose([*lead_up, [*last, (f"  <- {sentence.event}", "bold green")]])


def _what_next(path: Path) -> None:
    _chapter("8. Your turn", "The games are saved. Try any of these:")
    game = shell_word(str(path))
    for command in (
        f"replay {game}",
        f"play {game}",
        f"serve {game}",
        "serve    # a home page in the browser, to start a game of your own",
        "explain reference-fight    # what each move and item is worth",
    ):
        say(f"  {_program()} {command}", "cyan")


def _program() -> str:
    """How to call this radlog: `make demo` leaves it off the PATH."""
    return "radlog" if shutil.which("radlog") else shell_word(sys.argv[0])
