"""`radlog play`: a prompt with completion, history and help."""

import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from io import StringIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from ...domain.text.completion import complete
from ...domain.text.escaping import inert
from ...domain.text.names import counted
from ...domain.text.seats import GM
from ...domain.text.syntax import as_word
from ...session import BadFile, Interrupted, PastLimit, Refused, Session
from ...session.diagnostics import warning_unless_refused_alike
from ..command_help import Help, help_on
from ..reminder_timer import ReminderTimer
from .commands import run
from .dice import draw_odds
from .drawing import (
    draw_help,
    draw_options,
    draw_sheet,
    draw_sheets,
    draw_status,
    draw_story,
    whose_turn,
)
from .output import complain, print_json, say
from .playing import draw_result, perform, showing_what_was_played
from .shared_options import DEFAULTS, Common, GameArgument, at_the_prompt
from .streams import CUT_SHORT, REFUSED, OutputFailed

_WORDS = re.compile(r'"[^"]*"|\S+')
_RECENT = 10
_MOST_PIPED = 10_000_000
# Bytes that are not UTF-8 arrive as surrogates, and UTF-16 has a zero beside each plain letter.
_NOT_UTF_8 = re.compile(r"[\0\ud800-\udfff]")
# These are the commands of the command line, with this game and seat filled in.
_BORROWED = {
    "audit": Help("audit [ROLL]", "Tell all about a roll, or about the whole game."),
    "why": Help("why WHO FIELD", "Show the events and rolls behind a value."),
    "verify": Help("verify [--receipt HEAD]", "Check the chain and the dice."),
    "amend": Help(
        "amend N [COMMAND] [--insert|--drop] [--yes]", "Change an old action, after a preview."
    ),
    "fork": Help("fork FILE [--at N]", "Make a new game from this one's past."),
    "export": Help("export FILE", "Write what this seat may see as JSON Lines."),
    "chapters": Help("chapters", "List the sittings, scenes and encounters."),
    "journal": Help("journal [TITLE] [--save FILE]", "List the journal's pages, or read one."),
    "handout": Help('handout "TITLE" FILE [--text "TEXT"]', "Prepare a page with a picture."),
    "whispers": Help("whispers", "Tell the whispers that this seat has made or heard."),
    "party": Help("party FILE.toml", "Write the party as a file that another game loads."),
    "recap": Help("recap [CHAPTER] [--blow-by-blow]", "Write the story so far as Markdown."),
    "search": Help("search WORDS [--kind KIND]", "Find the moments that these words tell of."),
    "stats": Help("stats [CHAPTER] [--csv FILE]", "Count damage, defeats, attendance and luck."),
    "replay": Help(
        "replay [CHAPTER] [--at N] [--with FILE]", "Step through the game, or try house rules."
    ),
}
_OWN = (
    *_BORROWED.values(),
    Help(
        "COMMAND --faces 14,5", "Use physical dice; --override 14,5 logs them as the GM's ruling."
    ),
    Help("load FILE", "Bring in the cast and content of a scenario file."),
    Help("quit", "Leave. Every command is already saved."),
)


def _options(session: Session, seat: str, _: str) -> None:
    """List what is legal now."""
    draw_options(session.options(seat=seat))


def _status(session: Session, seat: str, _: str) -> None:
    """Show everybody's health, whose turn it is, and a receipt."""
    draw_status(session.status(seat=seat), session.sheets(seat=seat))


def _sheet(session: Session, seat: str, who: str) -> None:
    """Show the sheet of whoever is named, or all of them."""
    if who:
        draw_sheet(session.sheet(who, seat=seat))
    else:
        draw_sheets(session.sheets(seat=seat))


def _timeline(session: Session, seat: str, how_many: str) -> None:
    """Tell the last ten records, as many as you say, or a chapter. Also: --who, --kind, --times."""
    draw_story(session.timeline(last=int(how_many or _RECENT), seat=seat))


def _odds(session: Session, seat: str, dice: str) -> None:
    """Work out the exact odds of a roll in this system, such as: odds 2d6 vs 9"""
    draw_odds(session.odds(dice, seat=seat))


def _help(session: Session, seat: str, topic: str) -> None:
    """Explain one command, or all of them."""
    own = [*(Help(verb, look.__doc__ or "") for verb, look in _LOOKS.items()), *_OWN]
    named = [it for it in own if it.usage.split()[0] == topic.casefold()]
    draw_help(named or help_on(session, topic, seat) + own * (not topic))


# The prompt shows these by itself, and writes no record.
_LOOKS: dict[str, Callable[[Session, str, str], None]] = {
    "options": _options,
    "status": _status,
    "sheet": _sheet,
    "timeline": _timeline,
    "odds": _odds,
    "help": _help,
}


class _Words(Completer):
    def __init__(self, session: Session, seat: str) -> None:
        self.session, self.seat = session, seat

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        done, _, begun = text.rpartition(" ")
        verb, _, rest = text.partition(" ")
        if done and verb.casefold() in ("sheet", "why"):
            names = [as_word(name) for name in self.session.state(seat=self.seat).named]
            words = complete(rest, lambda before: () if before else names)
        elif done and verb.casefold() in ("timeline", "recap", "stats", "replay"):
            titles = [as_word(it.title) for it in self.session.chapters(seat=self.seat)]
            words = complete(rest, lambda before: () if before else titles)
        else:
            words = self.session.complete(text.removeprefix("help "), seat=self.seat)
            own = () if done else (*_LOOKS, *_BORROWED, "load", "quit")
            words += [it for it in own if it.startswith(begun)]
        return (Completion(word, -len(begun)) for word in words)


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
                _status(session, seat, "")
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
        if (words := _borrowed(line)) and not _is_the_games_own(session, seat, line):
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
    prompt = PromptSession[str](completer=_Words(session, seat), complete_while_typing=False)
    while True:
        turn = inert(" ".join(whose_turn(session.status(seat=seat))))
        try:
            yield prompt.prompt(f"{seat}> ", bottom_toolbar=turn).strip()
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _borrowed(line: str) -> list[str]:
    """The line as a shell would pass it on, if it is a command of the command line."""
    verb, *words = _WORDS.findall(line) or [""]
    verb = verb.casefold()
    filtered = verb == "timeline" and not re.fullmatch("[0-9]{0,9}", " ".join(words))
    # `party rest` is a command of play, and must not write a file called rest.
    for_all = verb == "party" and words and ".toml" not in line.casefold()
    if for_all or (verb not in _BORROWED and not filtered):
        return []
    # Quotes within the command that amends are that command's own.
    shells = 2 if verb == "amend" else len(words)
    if verb == "search":
        # Quotes make a phrase, except around an option's value.
        pairs = zip(["", *words], words, strict=False)
        return [verb, *(it.strip('"') if before.startswith("--") else it for before, it in pairs)]
    return [verb, *(word.strip('"') for word in words[:shells]), *words[shells:]]


def _is_the_games_own(session: Session, seat: str, line: str) -> bool:
    """A system may well have a `search` of its own, and then that comes first."""
    if line.split()[0].casefold() not in ("search", "stats", "chapters"):
        return False
    try:
        session.parse(line, seat=seat)
    except Refused:
        return False
    return True


def _carry_out(session: Session, seat: str, line: str, quiet: bool) -> None:
    verb, _, rest = line.partition(" ")
    if look := _LOOKS.get(verb.casefold()):
        if not quiet:
            look(session, seat, rest.strip())
    elif line and not line.startswith("#"):
        with nullcontext() if quiet else showing_what_was_played(session, Common(seat=seat)):
            result = perform(session, line, seat)
        if not quiet:
            draw_result(result)
