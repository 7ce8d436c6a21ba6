"""`radlog play`: a prompt with completion, history and help."""

import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from io import StringIO

from prompt_toolkit import PromptSession

from ...domain.text.escaping import inert
from ...domain.text.names import counted
from ...domain.text.seats import GM
from ...session import BadFile, Interrupted, PastLimit, Refused, Session
from ...session.diagnostics import warning_unless_refused_alike
from ..reminder_timer import ReminderTimer
from .commands import run
from .drawing import (
    whose_turn,
)
from .output import complain, print_json, say
from .playing import draw_result, perform, showing_what_was_played
from .prompt_words import LOOKS, WordCompleter, borrowed, is_the_games_own
from .shared_options import DEFAULTS, Common, GameArgument, at_the_prompt
from .streams import CUT_SHORT, REFUSED, OutputFailed

_MOST_PIPED = 10_000_000
# Bytes that are not UTF-8 arrive as surrogates, and UTF-16 has a zero beside each plain letter.
_NOT_UTF_8 = re.compile(r"[\0\ud800-\udfff]")


def _reminded(session: Session, lines: Iterable[str]) -> Iterator[str]:
    """Pass the lines on. After each, the rules' reminder is said if it has newly come due."""
    timer, said = ReminderTimer(session), 0
    for line in lines:
        yield line
        due = timer.times_due()
        if due > said and (reminder := session.rules.reminder):
            say(f"{reminder.text} Type: {reminder.verb}", "cyan")
        said = due


def play(game: GameArgument, /, *, common: Common = DEFAULTS) -> int:
    """Play at a prompt. Commands can also be piped in, one a line, as UTF-8."""
    with Session.open(game) as session, _lent(game, session):
        seat, interactive = session.seat(common.seat), sys.stdin.isatty()
        lines = _typed(session, seat) if interactive else _piped()
        if seat == GM and not common.json:
            lines = _reminded(session, lines)
        status = n = 0
        try:
            if not common.json:
                LOOKS["status"](session, seat, "")
                say("Tab completes. Try: options, help, undo, quit", "dim")
            for n, line in enumerate(lines, 1):  # noqa: B007
                if line.casefold() in ("quit", "exit"):
                    break
                status = max(status, _obey(session, game, seat, line, common.json, interactive))
        except (KeyboardInterrupt, OutputFailed) as stop:
            if not interactive:
                stop.add_note(f"It stopped after {counted(n, 'line')} of the input.")
            raise
        if common.json:
            print_json(session.status(seat=seat))
    return 0 if interactive else status


def _obey(session: Session, game: str, seat: str, line: str, quiet: bool, interactive: bool) -> int:
    """Carry out one line, and give its exit status. At the prompt, Ctrl-C stops only that line."""
    try:
        if (words := borrowed(line)) and not is_the_games_own(session, seat, line):
            with redirect_stdout(StringIO() if quiet else sys.stdout):
                return REFUSED if run([words[0], f"--as={seat}", game, *words[1:]]) else 0
        with warning_unless_refused_alike():
            _carry_out(session, seat, line, quiet)
    except Refused as refusal:
        complain(refusal)
        return CUT_SHORT if refusal.played else REFUSED
    except Interrupted as interrupt:
        if not interactive:
            raise
        complain(interrupt)
    return 0


def _piped() -> Iterable[str]:
    """All the input is read first, so that a file in another encoding plays nothing."""
    text = sys.stdin.read(_MOST_PIPED + 1)
    if len(text) > _MOST_PIPED:
        raise PastLimit(f"At most {_MOST_PIPED:,} characters can be piped in at once.")
    if found := _NOT_UTF_8.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadFile(
            f"Line {line} of the piped input is not UTF-8 text, so nothing was played. "
            "Save the commands as UTF-8, not as UTF-16 (Unicode) or ANSI."
        )
    return [line.removeprefix("\N{BYTE ORDER MARK}").strip() for line in StringIO(text)]


@contextmanager
def _lent(game: str, session: Session) -> Generator[None]:
    at_the_prompt[game] = session
    try:
        yield
    finally:
        del at_the_prompt[game]


def _typed(session: Session, seat: str) -> Iterator[str]:
    prompt = PromptSession[str](completer=WordCompleter(session, seat), complete_while_typing=False)
    while True:
        turn = inert(" ".join(whose_turn(session.status(seat=seat))))
        try:
            yield prompt.prompt(f"{seat}> ", bottom_toolbar=turn).strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _carry_out(session: Session, seat: str, line: str, quiet: bool) -> None:
    verb, _, rest = line.partition(" ")
    if look := LOOKS.get(verb.casefold()):
        if not quiet:
            look(session, seat, rest.strip())
    elif line and not line.startswith("#"):
        with nullcontext() if quiet else showing_what_was_played(session, Common(seat=seat)):
            result = perform(session, line, seat)
        if not quiet:
            draw_result(result)
