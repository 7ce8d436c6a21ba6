"""What each seat may do."""

from collections.abc import Iterator

from msgspec import Struct

from ..domain.commands import Action, Command, Typed
from ..domain.common.live_table import GivenFaces
from ..domain.common.outside_undo import Allow, OutsideUndo, Seat
from ..domain.common.register import Register
from ..domain.decisions import DICE, ROLL, Answer
from ..domain.refusal import NotYourSeat
from ..domain.text.names import matches
from ..domain.text.seats import GM, SPECTATOR, seat_named
from ..domain.text.syntax import slots, write
from ..projections.history import History


class Option(Struct, frozen=True):
    seat: str
    text: str
    """This text can be given to `do` as it is."""
    command: Command


def held_by(register: Register, seat: str) -> list[str] | None:
    """A player's characters; None for the GM, who may act for anybody."""
    return None if seat == GM else register.held_by(seat)


def own_rolls(register: Register, seat: str, command: Command) -> list[str] | None:
    """Whose rolls a seat's physical dice may stand for: its characters', or its free roll."""
    if command.makes_character:
        return None  # Every roll is the new character's.
    return [seat] if seat != GM and isinstance(command, OutsideUndo) else held_by(register, seat)


def seat_of(register: Register, command: Command) -> str:
    """The seat that would usually give this command. The GM may give any."""
    return (
        register.holder(command.actor)
        if isinstance(command, Action) and not command.gm_only
        else GM
    )


def options(view: History, seat: str) -> Iterator[Option]:
    for command in view.game.options():
        holder = seat_of(view.register, command)
        if seat in (GM, holder):
            yield Option(holder, write(command), command)


def require_gm(seat: str, to: str) -> None:
    if seat != GM:
        raise NotYourSeat(f"Only the GM may {to}.")


def may_give(register: Register, seat: str, kind: type[Command]) -> bool:
    return seat == GM or not kind.gm_only or (kind.makes_character and seat in register.makers)


def check_seat(history: History, seat: str, command: Command, given_faces: GivenFaces) -> None:
    if seat == GM:
        return
    if seat == SPECTATOR:
        raise NotYourSeat(f"The seat {SPECTATOR!r} only watches.")
    if command.makes_character and not may_give(history.register, seat, type(command)):
        raise NotYourSeat(
            f"Only the GM may use the command {command.verb!r}. {seat} may make a character once "
            f"the GM has typed: allow characters {seat}"
        )
    if not may_give(history.register, seat, type(command)):
        what = f"use the command {command.verb!r}" if command.verb else "do that"
        raise NotYourSeat(f"Only the GM may {what}.")
    if isinstance(command, Action) and history.register.holder(command.actor) != seat:
        raise NotYourSeat(f"{seat} does not play {command.actor}.")
    for slot in slots(type(command)):
        if Typed.GM_ONLY in slot.marks and getattr(command, slot.field) != slot.default:
            raise NotYourSeat(f"Only the GM may give {slot.word or slot.field}.")
    if given_faces.source == "override":
        raise NotYourSeat("Only the GM may override dice.")
    if (
        given_faces.faces or gives_faces(history, command)
    ) and seat not in history.register.own_dice:
        meanwhile = (
            "Answer without faces, or let the GM enter them. " if history.game.decision else ""
        )
        raise NotYourSeat(
            f"{meanwhile}{seat} may enter dice once the GM has typed: allow dice {seat}"
        )


def gives_faces(history: History, command: Command) -> bool:
    decision = history.game.decision
    asked = decision is not None and decision.topic == DICE
    return asked and isinstance(command, Answer) and not matches(command.choice, [ROLL])


def losing_their_dice(history: History, command: Command) -> list[str]:
    """Those who are asked for real dice, though after this command their player may enter none."""
    register, characters = history.register, ()
    if type(command) is Allow and command.off:
        characters = register.held_by(register.seat(command.seat))
    elif isinstance(command, Seat) and seat_named(command.seat, register.own_dice) is None:
        characters = command.characters
    return history.game.wanting_to_be_asked(DICE, characters)
