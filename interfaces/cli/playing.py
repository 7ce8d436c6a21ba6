"""Playing, one command at a time."""

import re
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager, suppress

from ...session import Interrupted, NotUnderstood, Refused, Result, Session
from ..command_help import help_on
from .drawing import draw_help, draw_options, draw_story, draw_turn
from .output import agrees, say_prose
from .shared_options import DEFAULTS, Common, Faces, GameArgument, Words, opened, read_faces

_FACES = re.compile(r"(.*\S)\s+--(faces|override)[\s=]+([\d,\s]+)", re.DOTALL)
# The prompt takes these among the commands of play, so people try them after `do` as well.
_OF_THEIR_OWN = (
    "amend audit chapters export fork handout journal options party recap replay search sheet "
    "stats status timeline verify whispers why"
)


def perform(
    session: Session,
    text: str,
    seat: str,
    faces: Sequence[int] = (),
    override: bool = False,
    id: str | None = None,
) -> Result:
    """Carry out a typed command. Only here, at the GM's own terminal, may one name a file."""
    if found := _FACES.fullmatch(text):
        if faces:
            raise NotUnderstood("The faces are given twice.")
        text, faces, override = found[1], read_faces(found[3]), override or found[2] == "override"
    verb, _, file = text.strip().partition(" ")
    if verb.casefold() == "undo" and not (file or id):
        require_undo_meant(session, seat)
    if verb.casefold() == "load" and file and not faces:
        return session.load(file.strip().strip('"'), seat=seat, id=id)
    return session.do(text, seat=seat, faces=faces, override=override, id=id)


def draw_result(result: Result) -> None:
    draw_story(result.story)
    if result.notice:
        say_prose([[("", ""), (result.notice, "yellow")]])


def require_undo_meant(session: Session, seat: str) -> None:
    """A person at a terminal is asked before undo passes over a note. A program is told after."""
    warning = session.status(seat=seat).undo_warning
    if warning and sys.stdin.isatty() and sys.stdout.isatty() and session.may_undo(seat=seat):
        say_prose([[("", ""), (warning, "yellow")]])
        if not agrees("Undo that?"):
            raise Refused("Nothing was undone.")


@contextmanager
def showing_what_was_played(session: Session, common: Common) -> Generator[None]:
    """Agents who are stopped part of the way have still played, so that is told."""
    try:
        yield
    except (Refused, Interrupted) as stop:
        if stop.played:
            # The message lists the records in any case, and must not be lost to a second fault.
            with suppress(Refused):
                story = session.story(stop.played, seat=common.seat)
                common.show({"played": stop.played, "story": story}, lambda _: draw_story(story))
        raise


def report(game: str, common: Common, act: Callable[[Session], Result]) -> None:
    with opened(game) as session:
        with showing_what_was_played(session, common):
            result = act(session)
        common.show(result, draw_result)
        if not common.json:
            draw_turn(session.status(seat=common.seat))


def do(
    game: GameArgument,
    /,
    *text: Words,
    faces: Faces = "",
    override: bool = False,
    id: str | None = None,
    common: Common = DEFAULTS,
) -> None:
    """Carry out one command, or answer a decision. "help" lists the commands.

    Args:
        text: Such as "attack thug 1", "roll 2d6" or "load ambush.toml".
        override: Log the faces as the GM's override, not as physical dice.
        id: Repeating an id returns the first result and does nothing.
    """
    typed, given = " ".join(text), read_faces(faces)
    verb, *_ = *typed.casefold().split(), ""
    if verb == "help":
        with opened(game) as session:
            common.show(help_on(session, typed.strip()[4:], common.seat), draw_help)
        return

    def act(session: Session) -> Result:
        try:
            return perform(session, typed, common.seat, given, override, id)
        except NotUnderstood:
            if verb in _OF_THEIR_OWN.split() and verb not in session.verbs:
                raise NotUnderstood(f"That is a command of its own: radlog {verb} GAME") from None
            raise

    report(game, common, act)


def options(game: GameArgument, /, *, common: Common = DEFAULTS) -> None:
    """List what is legal now."""
    with opened(game) as session:
        common.show(session.options(seat=common.seat), draw_options)


def undo(
    game: GameArgument, steps: int = 1, /, *, to: int | None = None, common: Common = DEFAULTS
) -> None:
    """Take back the last action.

    Args:
        steps: How many actions to take back.
        to: Take back all that came after this record.
    """

    def act(session: Session) -> Result:
        if steps == 1 and to is None and not common.json:
            require_undo_meant(session, common.seat)
        return session.undo(steps, to=to, seat=common.seat)

    report(game, common, act)


def redo(game: GameArgument, steps: int = 1, /, *, common: Common = DEFAULTS) -> None:
    """Bring back what undo took.

    Args:
        steps: How many actions to bring back.
    """
    report(game, common, lambda session: session.redo(steps, seat=common.seat))
