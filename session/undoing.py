"""Undo and redo. Each action that is taken back, or brought back, gets a record of its own."""

from ..domain.common.register import ActionRedone, ActionUndone
from ..domain.refusal import AgainstTheRules, NotUnderstood, NotYourSeat
from ..domain.text.names import counted
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.records import Record
from ..projections.rolls import NumberedRoll
from .store.codec import Draft
from .verbs import Redo, Undo


def undoing(history: History, seat: str, command: Undo) -> list[Draft]:
    _require_some(command)
    if command.to is not None and command.steps != 1:
        raise AgainstTheRules("Say how many actions to undo, or to which record, but not both.")
    kept = None if command.to is None else history.record(command.to).n
    drafts, last_action = list[Draft](), history.last_action
    while last_action and (action := history.action(last_action))[0].kind != "setup":
        if len(drafts) == command.steps if kept is None else action[0].n <= kept:
            break
        last_action = history.before(last_action)
        drafts.append(Draft("undo", Undo(), [_undone(history, seat, action)], to=last_action))
    if not drafts:
        since = "" if kept is None else f" after record {kept}"
        raise AgainstTheRules(f"There is nothing to undo{since}.")
    if len(drafts) < command.steps:
        raise AgainstTheRules(f"There is no more to undo than {counted(len(drafts), 'action')}.")
    return drafts


def _require_some(command: Undo | Redo) -> None:
    if command.steps < 1:
        raise NotUnderstood(f"{command.verb} takes 1 action or more.")


def _undone(history: History, seat: str, action: list[Record]) -> ActionUndone:
    rolls = _rolls_of(history, action)
    if seat != GM and any(record.seat != seat for record in action):
        raise NotYourSeat("The last action is not yours alone. Ask the GM to undo it.")
    if seat != GM and (rolls or _rolls_of(history, _answered(history, action))):
        raise NotYourSeat("The last action rolled dice. Ask the GM to undo it.")
    fresh = any(_would_differ(history, it) for it in rolls if _is_open_draw(it))
    return ActionUndone(seat, action[0].n, fresh)


def _answered(history: History, action: list[Record]) -> list[Record]:
    """An answer that follows an interlude is undone by itself, but shows what the dice came to."""
    return history.step(action[0].n) if action[0].kind == "more" else []


def _rolls_of(history: History, action: list[Record]) -> list[NumberedRoll]:
    return [roll for record in action for roll in history.rolls.of(record)]


def _is_open_draw(roll: NumberedRoll) -> bool:
    """What an undo says of fresh dice is public, so it must rest on no secret roll."""
    return not (roll.secret or roll.dice.key is None or roll.dice.kept)


def _would_differ(history: History, roll: NumberedRoll) -> bool:
    it, phrases = roll.dice, history.phrases
    mixed = phrases.in_draw(it.key, it.stream, it.n)
    return it.key != history.register.key or mixed != phrases.in_roll(roll.record, it)


def redoing(history: History, seat: str, command: Redo) -> list[Draft]:
    _require_some(command)
    if not history.redoable:
        raise AgainstTheRules("There is nothing to redo.")
    if (most := len(history.redoable)) < command.steps:
        raise AgainstTheRules(f"There is no more to redo than {counted(most, 'action')}.")
    drafts: list[Draft] = []
    for last_action, undone_by in reversed(history.redoable[-command.steps :]):
        if seat not in (GM, undone_by):
            raise NotYourSeat("You did not undo that. Ask the GM to redo it.")
        redone = ActionRedone(seat, history.action(last_action)[0].n)
        drafts.append(Draft("redo", Redo(), [redone], to=last_action))
    return drafts
