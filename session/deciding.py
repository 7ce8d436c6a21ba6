"""Working out the record that a command would write. Nothing here changes the game."""

from collections.abc import Sequence

from ..domain.commands import Command
from ..domain.common.asides import Aside, Contest, Speaker
from ..domain.common.live_table import Hand, LiveTable
from ..domain.common.room import ActionRedone, ActionUndone
from ..domain.decisions import Always, Answer
from ..domain.dice import DiceRolled, DiceSource
from ..domain.events import Event
from ..domain.game import Game
from ..domain.refusal import AgainstTheRules, NotYourSeat
from ..domain.text.names import listed, plain
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.records import Record
from ..projections.rolls import NumberedRoll
from .store.codec import Draft
from .verbs import Redo, Undo


def decide(
    history: History, seat: str, command: Command, dice: tuple[DiceSource, DiceSource], hand: Hand
) -> Draft:
    """The command runs on a copy of the state, so a refusal at any point leaves no trace."""
    if isinstance(command, Undo):
        return _undo(history, seat, command)
    game = history.game
    if not (isinstance(command, Answer) or (isinstance(command, Aside) and command.mid_decision)):
        require_no_decision(history)
    if isinstance(command, Redo):
        return _redo(history, seat, command)
    kind = "aside" if isinstance(command, Always) else "action"
    if isinstance(command, Contest):
        history.rolls.find(str(command.roll))
    if isinstance(command, Aside):
        kind, table = "aside", LiveTable(history.room.copy(), *dice, hand)
        table.play(lambda table: command.say(table, Speaker(seat, history.rules, game)))
    elif isinstance(command, Answer) and game.decision:
        if command.actor != game.decision.who:
            raise AgainstTheRules(f"The decision is {game.decision.who}'s, not {command.actor}'s.")
        position = history.position()
        kind, table = "more", LiveTable(position.before, *dice, hand)
        table.resume(position, command.choice)
    else:
        table = LiveTable(game.copy(), *dice, hand)
        table.play(command.play)
        if seat == GM:  # To a player, the refusal would tell more than the name does.
            require_no_hint(game, table.game)
    known = table.known
    sealed = [place - known for place in table.sealed if place >= known]
    events = table.events[known:]
    return Draft(kind, command, events, sealed, is_secret(command, game, events, sealed), hand)


def is_secret(command: Command, game: Game, events: Sequence[Event], sealed: Sequence[int]) -> bool:
    """Whether the players may not even learn which command it was.

    A command can say so itself. Whatever it says, it is secret if nothing that it did is public,
    or if it is the GM's own and rolled behind the screen.
    """
    if command.is_secret(game) or 0 < len(sealed) == len(events):
        return True
    return command.gm_only and any(type(events[place]) is DiceRolled for place in sealed)


def require_no_decision(history: History) -> None:
    if decision := history.game.decision:
        raise AgainstTheRules(f"{decision.who} has a decision to make first: {decision.question}")


def require_no_hint(before: Game, after: Game) -> None:
    """A newcomer called Lurker 2 would tell the players that they have not seen Lurker 1."""
    hidden = {name: _numbered(name) for name, it in after.named.items() if it.hidden}
    for name in (
        it for it in after.named if hidden and it not in before.named and it not in hidden
    ):
        stem, number = _numbered(name)
        if skipped := [who for who, it in hidden.items() if it[0] == stem and it[1] < number]:
            raise AgainstTheRules(
                f"The name {name} would tell the players of {listed(skipped)}, whom they have not "
                "seen. Give the newcomer another name, or bring it in before the hidden."
            )


def _numbered(name: str) -> tuple[str, int]:
    stem, _, number = name.rpartition(" ")
    return (plain(stem), int(number)) if number.isdecimal() else (plain(name), 0)


def _undo(history: History, seat: str, command: Undo) -> Draft:
    if not history.can_undo:
        raise AgainstTheRules("There is nothing to undo.")
    action = history.action(history.tip)
    rolls = _rolls_of(history, action)
    if seat != GM and any(record.seat != seat for record in action):
        raise NotYourSeat("The last action is not yours alone. Ask the GM to undo it.")
    if seat != GM and rolls:
        raise NotYourSeat("The last action rolled dice. Ask the GM to undo it.")
    fresh = any(_would_differ(history, it) for it in rolls if _is_open_draw(it))
    undone = ActionUndone(seat, action[0].n, fresh)
    return Draft("undo", command, [undone], to=history.before(history.tip))


def _rolls_of(history: History, action: list[Record]) -> list[NumberedRoll]:
    return [roll for record in action for roll in history.rolls.of(record)]


def _is_open_draw(roll: NumberedRoll) -> bool:
    """What an undo says of fresh dice is public, so it must rest on no secret roll."""
    return not (roll.secret or roll.dice.key is None or roll.dice.kept)


def _would_differ(history: History, roll: NumberedRoll) -> bool:
    it, phrases = roll.dice, history.phrases
    mixed = phrases.in_draw(it.key, it.stream, it.n)
    return it.key != history.room.key or mixed != phrases.in_roll(roll.record, it)


def _redo(history: History, seat: str, command: Redo) -> Draft:
    if not history.redoable:
        raise AgainstTheRules("There is nothing to redo.")
    tip, undone_by = history.redoable[-1]
    if seat not in (GM, undone_by):
        raise NotYourSeat("You did not undo that. Ask the GM to redo it.")
    return Draft("redo", command, [ActionRedone(seat, history.action(tip)[0].n)], to=tip)
