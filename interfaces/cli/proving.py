"""Proving that the dice were fair."""

from ...domain.text.names import counted
from ...session import Damaged, Session
from ...session.verify import Verification, failed
from .output import say, say_report
from .playing import report
from .shared_options import DEFAULTS, Common, GameArgument, opened


def audit(game: GameArgument, roll: str | None = None, /, *, common: Common = DEFAULTS) -> None:
    """Tell all about one roll, or list what a sceptic would ask of the whole game.

    Args:
        roll: Its number in the timeline, such as 7, or s2 for a secret one.
    """
    with opened(game) as session:
        common.show(session.audit(roll, seat=common.seat), lambda it: say_report(it.lines))


def reveal(game: GameArgument, /, *, secret: bool = False, common: Common = DEFAULTS) -> None:
    """Publish the key behind the rolls so far, and play on with a new one.

    Args:
        secret: Reveal the key of the secret rolls instead, enemy hit points among them.
    """
    report(game, common, lambda session: session.reveal(secret=secret, seat=common.seat))


def verify(game: GameArgument, /, *, receipt: str | None = None, common: Common = DEFAULTS) -> int:
    """Check the chain and the dice, and run every command again.

    Args:
        receipt: What `status` showed a player; the log must still hold it.
    """
    try:
        # Opening checks the chain, so the game is opened afresh even at the prompt.
        with Session.open(game) as session:
            result = session.verify(receipt=receipt, seat=common.seat)
    except Damaged as damage:
        result = failed(damage)
    common.show(result, draw_verification)
    return 0 if result.ok else 1


def draw_verification(result: Verification) -> None:
    colour = "red" if not result.ok else "yellow" if result.commands_not_run else "green"
    say(result.summary, f"bold {colour}")
    if not result.ok:
        return
    say(f"{counted(result.proven, 'roll')} proven by a revealed key.")
    for count, what in (
        (result.unrevealed, "under a key not yet revealed"),
        (result.hand_entered, "entered by hand"),
        (result.overridden, "overridden by the GM"),
    ):
        if count:
            say(f"{counted(count, 'roll')} {what}: not proven.")
    for note in result.notes:
        say(note, "dim")
