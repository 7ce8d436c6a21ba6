"""Help on a game's commands, from their declarations."""

from collections.abc import Sequence

from msgspec import Struct

from ...domain.names import matches, unknown
from ...domain.syntax import summary, usage
from ...session import Session
from .output import say_lines


class Help(Struct, frozen=True):
    usage: str
    summary: str


def help_on(session: Session, topic: str, seat: str) -> list[Help]:
    """The seat's commands, or those that `topic` begins."""
    verbs = session.verbs_of(seat)
    wanted = matches(topic, verbs) if topic.strip() else sorted(verbs)
    if not wanted:
        raise unknown(topic.strip(), list(verbs), "command")
    commands = dict.fromkeys(verbs[verb] for verb in wanted)
    return [Help(usage(command), summary(command)) for command in commands]


def draw_help(helps: Sequence[Help]) -> None:
    for it in helps:
        say_lines([[(it.usage, "bold")], [(f"    {it.summary}", "")]])
