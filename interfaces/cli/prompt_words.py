"""What the prompt understands besides the commands of play, with its help and completion."""

import re
from collections.abc import Callable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from ...domain.text.completion import complete
from ...domain.text.syntax import as_word
from ...session import Refused, Session
from ..command_help import Help, help_on
from .dice import draw_odds
from .drawing import (
    draw_help,
    draw_options,
    draw_sheet,
    draw_sheets,
    draw_status,
    draw_story,
)

_WORDS = re.compile(r'"[^"]*"|\S+')
_RECENT = 10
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
    own = [*(Help(verb, look.__doc__ or "") for verb, look in LOOKS.items()), *_OWN]
    named = [it for it in own if it.usage.split()[0] == topic.casefold()]
    draw_help(named or help_on(session, topic, seat) + ([] if topic else own))


# The prompt shows these by itself, and writes no record.
LOOKS: dict[str, Callable[[Session, str, str], None]] = {
    "options": _options,
    "status": _status,
    "sheet": _sheet,
    "timeline": _timeline,
    "odds": _odds,
    "help": _help,
}


class WordCompleter(Completer):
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
            own = () if done else (*LOOKS, *_BORROWED, "load", "quit")
            words += [it for it in own if it.startswith(begun)]
        return (Completion(word, -len(begun)) for word in words)


def borrowed(line: str) -> list[str]:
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


def is_the_games_own(session: Session, seat: str, line: str) -> bool:
    """Whether the line is a command of play. A system's own `search` comes before the prompt's."""
    if line.split()[0].casefold() not in ("search", "stats", "chapters"):
        return False
    try:
        session.parse(line, seat=seat)
    except Refused:
        return False
    return True
