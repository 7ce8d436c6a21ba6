"""Help on a game's commands, from their declarations."""

from msgspec import Struct

from ..domain.text.names import matches, unknown
from ..domain.text.syntax import summary, usage
from ..session import Session


class Help(Struct, frozen=True):
    usage: str
    summary: str


def help_on(session: Session, topic: str, seat: str) -> list[Help]:
    """The seat's commands, or those that `topic` begins."""
    verbs = {**session.state(seat=seat).own_verbs(), **session.verbs_of(seat)}
    wanted = matches(topic, verbs) if topic.strip() else verbs
    if not wanted:
        raise unknown(topic.strip(), list(verbs), "command")
    commands = sorted({verbs[verb] for verb in wanted}, key=lambda command: command.verb)
    return [Help(usage(command), summary(command)) for command in commands]
