"""A marker for each seat in every kind of private record, sought in what each other seat gets."""

import re
from collections.abc import Iterator
from itertools import islice

import msgspec

from ...domain.common.journal import PreparePage, ShowPage
from ...domain.common.outside_undo import Note, Seat, SecretNote, SecretRoll
from ...domain.common.retracting import Retract
from ...domain.common.whispers import Whisper, WhisperRoll
from ...domain.text.seats import GM, SPECTATOR
from ...session import Session

_MARKER = re.compile(r"hush[0-9]+[a-z]+")
_MORE_SEATS = ("Law one", "Law two")
"""A scenario may have only one player, and a pair needs two."""


def check_audiences(session: Session) -> None:
    """Each seat gets its own markers, and no other. A retracted one reaches not even the GM."""
    for seat in _MORE_SEATS[len(session.status().seats) :]:
        session.do(Seat(seat))
    before, seats = session.status(seat=SPECTATOR), list(session.status().seats)
    due = {seat: set(_plant(session, seat, f"hush{n}")) for n, seat in enumerate(seats)}
    due |= {SPECTATOR: set[str](), GM: set[str]().union(*due.values())}
    for seat, markers in due.items():
        for name, output in _outputs(session, seat, before.records):
            text = output if isinstance(output, bytes) else msgspec.json.encode(output)
            found = set(_MARKER.findall(text.decode()))
            assert found <= markers, f"{name} shows {seat} a secret: {sorted(found - markers)}"
            whole = name in ("timeline", "records", "export", "search", "feed", "replay")
            assert not whole or found == markers, f"{name} keeps from {seat} what is theirs"
        if seat != GM:
            assert session.status(seat=seat).digest == before.digest, "a whisper changes the game"
    assert session.verify(seat=seats[0]).ok


def _plant(session: Session, seat: str, marker: str) -> Iterator[str]:
    """The commands are not typed, because a system may have taken their verbs for its own."""
    to = f"{seat}:"
    page = session.do(PreparePage("handout", f"{marker}page", f"{marker}page")).story[0].n
    for word, by, command in (
        ("page", GM, ShowPage(f"#{page} to {seat}")),
        ("to", GM, Whisper(to, f"{marker}to")),
        ("for", GM, WhisperRoll(to, f"d6 # {marker}for")),
        ("from", seat, Whisper(GM, f"{marker}from")),
        ("note", seat, SecretNote(f"{marker}note")),
        ("roll", seat, SecretRoll(f"d6 # {marker}roll")),
        ("own", seat, PreparePage("place", "Mine", f"{marker}own")),
    ):
        session.do(command, seat=by)
        yield marker + word
    for command in (Note(f"{marker}gone"), Whisper(to, f"{marker}gone")):
        session.do(Retract(session.do(command).story[0].n))


def _outputs(session: Session, seat: str, after: int) -> Iterator[tuple[str, object]]:
    new = session.status(seat=seat).records - after
    yield "timeline", session.timeline(last=new, seat=seat)
    yield "records", session.records(after=after, seat=seat)
    yield "export", session.export_bytes(seat=seat)
    yield "search", session.search("hush", seat=seat) + session.search("rolls hush", seat=seat)
    yield "feed", list(islice(session.feed(after=after, seat=seat), new))
    yield "replay", session.replay(seat=seat).entries
    for name in ("status", "journal", "whispers", "audit", "recap"):
        yield name, getattr(session, name)(seat=seat)
    yield "chain", session.chain(after=after)
