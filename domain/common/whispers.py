"""Words and rolls for some seats alone. The GM hears every one."""

import re
from collections.abc import Iterable

from ..commands import Text, table_tag
from ..dice import FREE_ROLL
from ..events import Beat, TableEvent
from ..refusal import NotUnderstood
from ..table import Table
from ..text.limits import NAME_WORDS
from ..text.names import listed, meant, plain, unknown
from ..text.seats import GM, called
from ..text.syntax import as_word
from .outside_undo import Audience, OutsideUndo, Speaker, roll_freely
from .register import Register

_JOINED = re.compile(r",(\S[^\s:]*)")


def seat_meant(typed: str, register: Register) -> str | None:
    """A seat, or whoever plays a character. A secret never goes to a name that was cut short."""
    if seat := meant(typed, (GM, *register.seats)):
        return seat
    character = meant(typed, register.holders)
    return character and register.holder(character)


def seats_meant(typed: str, register: Register) -> list[str]:
    """One seat, or several as in 'Ann+Bo'."""
    seats: list[str] = []
    for name in [typed] if typed in register.seats else filter(str.strip, re.split("[+,]", typed)):
        if not (seat := seat_meant(name, register)):
            raise unknown(name.strip(), [GM, *register.seats], "seat")
        seats.append(seat)
    if not seats:
        raise unknown(typed, [GM, *register.seats], "seat")
    return seats


def players_among(seats: Iterable[str], register: Register) -> Audience:
    """Each once, in the order in which they took their seats."""
    return tuple(filter({*seats}.__contains__, register.seats))


def hearers(seat: str, audience: Audience) -> str:
    """Everybody but the speaker, as a sentence lists them."""
    others = [it for it in audience if it != seat]
    return listed([*others, "the GM"] if seat != GM or not others else others)


class Whispered(TableEvent):
    seat: str
    audience: Audience
    text: str

    def tell(self) -> str:
        return f"{called(self.seat)} whispers to {hearers(self.seat, self.audience)}: {self.text}"

    def story_beat(self) -> Beat:
        return "note"


class RollWhispered(TableEvent):
    seat: str
    audience: Audience

    def tell(self) -> str:
        return f"{called(self.seat)} shows this roll only to {hearers(self.seat, self.audience)}."


class Whisper(OutsideUndo, tag=table_tag):
    """Say something to one seat, or to several as in `whisper Ann+Bo Run.` The GM hears it too."""

    verb = "whisper"

    seat: str
    text: Text

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        return players_among(
            [speaker.seat, *_addressed(self.seat, self.text, register)[0]], register
        )

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        _, text = _addressed(self.seat, self.text, table.game)
        table.seal(Whispered(speaker.seat, self.audience(table.game, speaker), text))


class WhisperRoll(OutsideUndo, tag=table_tag):
    """Roll dice that only one seat sees, or several as in `whisper roll Ann+Bo d20`, and the GM."""

    verb = "whisper roll"

    seat: str
    dice: Text

    def audience(self, register: Register, speaker: Speaker) -> Audience:
        return Whisper(self.seat, self.dice).audience(register, speaker)

    def say(self, table: Table[Register], speaker: Speaker) -> None:
        _, dice = _addressed(self.seat, self.dice, table.game)
        audience = self.audience(table.game, speaker)
        others = [it for it in audience if it != speaker.seat]
        # Each audience has a stream of its own, so that it can check that no draw was skipped.
        purpose = f"{listed(others)}'s {FREE_ROLL}" if others else FREE_ROLL
        with table.behind_the_screen():
            roll_freely(table, speaker, dice, purpose)
            if others:
                table.emit(RollWhispered(speaker.seat, audience))


def _addressed(to: str, text: str, register: Register) -> tuple[list[str], str]:
    """The seats and the message. It is refused if it is unclear where the names end."""
    if to.endswith(":"):
        return seats_meant(to[:-1], register), _message(text)
    if text.split()[:1] == [":"]:
        return seats_meant(to, register), _message(text.removeprefix(":"))
    if (joined := _JOINED.match(text)) and seat_meant(joined[1].split(",")[0], register):
        return _addressed(to + joined[0], text[joined.end() :].strip(), register)
    *before, last = re.split("[+,]", to)
    words = text.split()
    for end in range(min(len(words), NAME_WORDS), 0, -1):
        longer = " ".join([last, *words[:end]])
        if plain(words[end - 1]) and (seat := seat_meant(longer, register)):
            if seat_meant(last, register) not in (None, seat):
                raise NotUnderstood(
                    f"That could be for {last} or for {seat}. Put a colon after the name, "
                    f"as in: whisper {as_word(seat)}: ..."
                )
            rest = "".join(text.split(maxsplit=end)[end:])
            return seats_meant("+".join([*before, longer]), register), _message(rest)
    seats = seats_meant(to, register)
    if (
        words[1:]
        and words[0] in ("and", "&", "+", ",")
        and (more := seat_meant(words[1], register))
    ):
        raise NotUnderstood(
            f"Is that for {more} too? If so, type: whisper {to}+{as_word(more)} ... "
            f"If not: whisper {to}: ..."
        )
    return seats, _message(text.removeprefix(","))


def _message(text: str) -> str:
    if not text.strip():
        raise NotUnderstood("There is nothing to whisper. Type: whisper SEAT TEXT")
    return text.strip()
