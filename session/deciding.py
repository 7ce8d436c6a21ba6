"""Working out the record that a command would write. Nothing here changes the game."""

from collections.abc import Sequence
from functools import partial

from ..domain.commands import Command
from ..domain.common.interludes import play_interlude
from ..domain.common.live_table import GivenFaces, LiveTable
from ..domain.common.outside_undo import Contest, OutsideUndo, Speaker
from ..domain.common.retracting import Retract
from ..domain.decisions import Always, Answer
from ..domain.dice import DiceRolled, DiceSource
from ..domain.events import Event
from ..domain.game import Game
from ..domain.refusal import AgainstTheRules
from ..domain.text.names import listed, plain
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.journal import prepared_by
from .retracting import retraction
from .store.codec import Draft
from .undoing import redoing, undoing
from .verbs import Redo, Undo


def decide(
    history: History,
    seat: str,
    command: Command,
    dice: tuple[DiceSource, DiceSource],
    given_faces: GivenFaces,
    twin: Game | None = None,
) -> Draft:
    """The command runs on a copy of the state, so a refusal at any point leaves no trace.

    A caller that already has such a copy may give it as `twin`.
    """
    if isinstance(command, Undo):
        return undoing(history, seat, command)[0]
    game = history.game
    if isinstance(command, Redo):
        return redoing(history, seat, command)[0]
    if isinstance(command, Retract):
        return retraction(history, seat, command.record)
    kind, audience = "aside" if isinstance(command, Always) else "action", ()
    if isinstance(command, Contest):
        history.rolls.find(str(command.roll))
    if isinstance(command, OutsideUndo):
        kind, table = "aside", LiveTable(history.register.copy(), *dice, given_faces)
        speaker = Speaker(seat, history.rules, game, partial(prepared_by, history, seat))
        audience = command.audience(history.register, speaker)
        table.play(lambda table: command.say(table, speaker))
    elif isinstance(command, Answer) and game.decision:
        if command.actor != game.decision.who:
            raise AgainstTheRules(f"The decision is {game.decision.who}'s, not {command.actor}'s.")
        position = history.position()
        kind, table = "more", LiveTable(position.before, *dice, given_faces)
        table.resume(position, command.choice)
    elif game.decision and kind == "action":
        interlude = play_interlude(command, game, history.position(), dice, given_faces)
        table = interlude.table
        if seat == GM:
            require_no_hint(game, table.game)
        secret = is_secret(command, game, table.events, table.sealed)
        return Draft(kind, command, *interlude.as_logged(), secret, given_faces)
    else:
        table = LiveTable(twin or game.copy(), *dice, given_faces)
        table.play(command.play)
        if seat == GM:  # To a player, the refusal would tell more than the name does.
            require_no_hint(game, table.game)
    known = table.known
    sealed = [place - known for place in table.sealed if place >= known]
    events = table.events[known:]
    secret = is_secret(command, game, events, sealed)
    return Draft(kind, command, events, sealed, secret, given_faces, audience=audience)


def is_secret(command: Command, game: Game, events: Sequence[Event], sealed: Sequence[int]) -> bool:
    """Whether the players may not even learn which command it was.

    A command can say so itself. Whatever it says, it is secret if nothing that it did is public,
    or if it is the GM's own and rolled behind the screen.
    """
    if command.is_secret(game) or 0 < len(sealed) == len(events):
        return True
    return command.gm_only and any(type(events[place]) is DiceRolled for place in sealed)


def require_no_hint(before: Game, after: Game) -> None:
    """A newcomer called Lurker 2 would tell the players that they have not seen Lurker 1."""
    hidden = {name: _numbered(name) for name, it in after.named.items() if it.hidden}
    if not hidden:
        return
    for name in (it for it in after.named if it not in before.named and it not in hidden):
        stem, number = _numbered(name)
        if skipped := [who for who, it in hidden.items() if it[0] == stem and it[1] < number]:
            raise AgainstTheRules(
                f"The name {name} would tell the players of {listed(skipped)}, whom they have not "
                "seen. Give the newcomer another name, or bring it in before the hidden."
            )


def _numbered(name: str) -> tuple[str, int]:
    stem, _, number = name.rpartition(" ")
    return (plain(stem), int(number)) if number.isdecimal() else (plain(name), 0)
