"""Writing to a game: one command in, its records committed, whoever else is writing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..domain.commands import Command
from ..domain.common.asides import Phrase, Ruling
from ..domain.common.live_table import NO_FACES, Hand
from ..domain.common.sittings import SittingEnded
from ..domain.refusal import BadFile, NotUnderstood
from ..domain.text.parser import read_command
from ..domain.text.seats import GM
from ..projections.history import History
from .autoplay import Autoplay
from .deciding import decide, require_no_decision, require_no_retry
from .diagnostics import report
from .keys import Keyring
from .log import Log
from .seats import check_seat, held_by, own_rolls
from .store.codec import Draft, encode
from .store.interface import LostTheRace
from .verbs import Auto, Enemies, Redo, Reveal, Undo, vocabulary

Clock = Callable[[], int]
"""Milliseconds since 1970."""


class Writer(NamedTuple):
    """Writes for one command of one seat."""

    log: Log
    clock: Clock
    seat: str
    id: str

    def commit(self, plan: Callable[[Keyring], Sequence[Draft]], first: bool = True) -> list[int]:
        """Append what `plan` decides. The loser of a race catches up and decides again."""
        log = self.log
        while True:
            log.require_whole()
            keyring, count = log.keyring(), len(log.history.records)
            try:
                if not keyring.ready():
                    # Tried first, so that a refusal or an idle command writes nothing.
                    if not plan(log.keyring()):
                        return []
                    self._renew(keyring)
                    continue
                drafts = plan(keyring)
                if not drafts:
                    return []
                written = log.append(drafts, keyring.made, self.id, self.seat, self.clock())
            except LostTheRace:
                report("lost a race", record=count + 1)
                log.catch_up()
                if len(log.history.records) == count:
                    raise BadFile("The game's store is inconsistent: it takes no record.") from None
                if first and (earlier := log.written_by(self.seat, self.id)):
                    return earlier
            else:
                report("committed", records=written)
                return written

    def _renew(self, keyring: Keyring) -> None:
        """A game that came without its keys commits to new ones, once play really resumes."""
        draft = Draft("aside", None, keyring.renew())
        self.log.append([draft], keyring.made, "", GM, self.clock())

    def read(self, command: str | Command) -> Command:
        """Names are looked up in the seat's own view, so no error can betray a secret."""
        log = self.log
        if isinstance(command, str):
            view = log.view(self.seat)
            held = held_by(view.room, self.seat)
            return read_command(command, vocabulary(log.rules), view.game, held)
        if isinstance(command, Undo | Redo | Reveal | Auto | Enemies):
            return command
        # Through JSON and back, which checks the types and cuts ties to the caller's lists.
        try:
            return log.rules.decode_command(encode(command))
        except (TypeError, UnicodeError) as error:
            raise NotUnderstood(f"That is no command: {error}.") from None

    def do(self, given: str | Command, hand: Hand = NO_FACES) -> list[int]:
        command = self.read(given)
        if isinstance(command, Auto | Enemies | Undo | Redo | Reveal) and hand != NO_FACES:
            raise NotUnderstood(f"{command.verb} takes no faces.")
        if isinstance(command, Auto | Enemies):
            return Autoplay(self, command).play()
        read_at = len(self.log.history.records)

        def plan(keyring: Keyring) -> list[Draft]:
            history = self.log.history
            now = command if len(history.records) == read_at else self.read(given)
            check_seat(history, self.seat, now, hand)
            if isinstance(now, Reveal):
                require_no_decision(history)
                return [Draft("aside", None, keyring.reveal(now.secret))]
            if isinstance(now, Phrase) and self.seat != GM:
                require_no_retry(history)
            own = hand._replace(only=own_rolls(history.room, self.seat, now))
            draft = decide(history, self.seat, now, keyring.dice(), own)
            return _with_its_reveal(history, draft, keyring)

        return self.commit(plan)


def _with_its_reveal(history: History, draft: Draft, keyring: Keyring) -> list[Draft]:
    """The end of a sitting and a ruling on a contest each come with their proof."""
    if any(isinstance(event, SittingEnded) for event in draft.events):
        return [draft, Draft("aside", None, keyring.reveal(False))]
    if isinstance(draft.command, Ruling):
        roll = history.rolls.find(str(draft.command.roll))
        if roll.dice.key == history.room.key:
            return [Draft("aside", None, keyring.reveal(False)), draft]
    return [draft]
