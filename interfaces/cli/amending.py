"""Changing the past, or taking another path from it."""

import sys
from functools import partial
from typing import Annotated

from cyclopts import Parameter

from ...domain.refusal import without_password
from .output import agrees, say, say_report
from .shared_options import DEFAULTS, Common, Faces, GameArgument, Words, opened, read_faces


def amend(
    game: GameArgument,
    n: int,
    /,
    *text: Words,
    insert: bool = False,
    drop: bool = False,
    yes: Annotated[bool, Parameter(alias="-y")] = False,
    faces: Faces = "",
    override: bool = False,
    id: str | None = None,
    common: Common = DEFAULTS,
) -> None:
    """Replace an old action, and play the later ones again on their own dice.

    Args:
        n: The action's record, as the timeline shows it.
        text: What should have been played.
        insert: Put it before that action instead.
        drop: Take that action out.
        yes: Do it without asking. Into a pipe, there is otherwise only a preview.
        override: Log the faces as the GM's override, not as physical dice.
        id: Repeating an id returns the first result and does nothing.
    """
    with opened(game) as session:
        call = partial(
            session.amend,
            n,
            " ".join(text),
            insert=insert,
            drop=drop,
            faces=read_faces(faces),
            override=override,
            seat=common.seat,
            id=id,
        )
        shown = call(confirm=yes)
        common.show(shown, lambda _: say_report(shown.lines))
        if yes or common.json:
            return
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            say("To do it, add --yes.", "bold")
        elif agrees("Amend the game?"):
            done = call(confirm=True, head=shown.head)
            say_report(done.lines if done.revisions != shown.revisions else [done.summary])
        else:
            say("The game is unchanged.")


def fork(
    game: GameArgument, new: str, /, *, at: int | None = None, common: Common = DEFAULTS
) -> None:
    """Make a new game that shares this one's past and has dice of its own.

    Args:
        new: The file to create.
        at: From just after this record, even one that was undone.
    """
    with opened(game) as session:
        status = session.fork(new, at=at, seat=common.seat)
    where = "" if at is None else f" after record {at}"
    common.show(
        status, lambda _: say(f"Forked{where} into {without_password(new)}, with keys of its own.")
    )
