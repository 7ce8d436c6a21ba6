"""Writing to a game: one command in, its records committed, whoever else is writing."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..domain.commands import Command
from ..domain.common.live_table import NO_FACES, BeganUnderOtherRules, GivenFaces
from ..domain.common.outside_undo import Ruling
from ..domain.common.register import KeysRetired
from ..domain.common.sittings import SittingEnded
from ..domain.decisions import DICE, Always, DecisionRequested
from ..domain.game import Game
from ..domain.refusal import BadFile, NotUnderstood
from ..domain.text.parser import read_command
from ..domain.text.seats import GM
from ..projections.history import History
from ..projections.proofs import KnownDice
from .autoplay import Autoplay
from .deciding import decide
from .diagnostics import report
from .journal import read_out
from .keys import Keyring
from .log import Log
from .seat_changes import with_seats
from .seats import check_seat, held_by, losing_their_dice, own_rolls
from .staleness import require_current
from .store.codec import Draft, encode
from .store.interface import LostTheRace
from .undoing import redoing, undoing
from .verbs import Auto, Enemies, Redo, Reveal, Undo, vocabulary

Clock = Callable[[], int]
"""Milliseconds since 1970."""


class Writer(NamedTuple):
    """Writes for one command of one seat."""

    log: Log
    clock: Clock
    seat: str
    id: str
    seen: int | None
    """How many records the sender had seen."""
    give_way: Callable[[], None]
    """A command of many actions calls this between them, so that other seats are served."""

    def commit(self, plan: Callable[[Keyring], Sequence[Draft]], first: bool = True) -> list[int]:
        """Append what `plan` decides. The loser of a race catches up and decides again."""
        log, updated = self.log, list[int]()
        while True:
            log.require_whole()
            keyring, count = log.keyring(), len(log.history.records)
            try:
                if not log.may_roll(keyring):
                    # Tried first, so that a refusal or an idle command writes nothing.
                    with suppress(BeganUnderOtherRules):
                        if not plan(log.keyring()):
                            return []
                    self._renew(keyring)
                    continue
                try:
                    drafts = plan(keyring)
                except BeganUnderOtherRules:
                    if updated:
                        raise
                    asked, updated = log.history.game.decision, self._update(keyring)
                    if _same_question(asked, log.history.game.decision):
                        continue
                    return updated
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
        """A copy, with or without its keys, commits to new ones once play really resumes."""
        why = [KeysRetired()] if keyring.complete() else []
        draft = Draft("aside", None, [*why, *keyring.renew()])
        self.log.append([draft], keyring.made, "", GM, self.clock())

    def _update(self, keyring: Keyring) -> list[int]:
        """Play the action that waits again under today's rules, so that it can be answered."""
        from .amend.replanning import updating
        from .amend.retaking import Supply

        history = self.log.history
        supply = Supply(keyring.dice(), KnownDice(history, keyring.secret).behind)
        return self.log.append(updating(history, supply).drafts, (), "", GM, self.clock())

    def read(self, command: str | Command) -> Command:
        """Names are looked up in the seat's own view, so no error can betray a secret."""
        log = self.log
        if isinstance(command, str):
            return self._read_text(command, log.view(self.seat).game)
        if isinstance(command, Undo | Redo | Reveal | Auto | Enemies):
            return command
        # Through JSON and back, which checks the types and cuts ties to the caller's lists.
        try:
            return log.rules.decode_command(encode(command))
        except (TypeError, UnicodeError) as error:
            raise NotUnderstood(f"That is no command: {error}.") from None

    def require_current(self, command: Command, given: str | Command | None = None) -> None:
        if self.seen is not None:
            read = partial(self._read_text, given) if isinstance(given, str) else None
            require_current(self.log.view(self.seat), self.seen, command, read)

    def _read_text(self, text: str, game: Game) -> Command:
        held = held_by(self.log.history.register, self.seat)
        return read_command(text, vocabulary(self.log.rules), game, held)

    def do(
        self, given: str | Command, given_faces: GivenFaces = NO_FACES, picture: bytes = b""
    ) -> list[int]:
        command = self.read(given)
        if isinstance(command, Auto | Enemies | Undo | Redo | Reveal) and given_faces != NO_FACES:
            raise NotUnderstood(f"{command.verb} takes no faces.")
        if isinstance(command, Auto | Enemies):
            return Autoplay(self, command).play()
        read_at = len(self.log.history.records)

        def plan(keyring: Keyring) -> list[Draft]:
            history = self.log.history
            now = command if len(history.records) == read_at else self.read(given)
            check_seat(history, self.seat, now, given_faces)
            self.require_current(now, given)
            if isinstance(now, Reveal):
                return [Draft("aside", None, keyring.reveal(now.secret))]
            if isinstance(now, Undo):
                return with_seats(history, self.seat, undoing(history, self.seat, now))
            if isinstance(now, Redo):
                return with_seats(history, self.seat, redoing(history, self.seat, now))
            own = given_faces._replace(only=own_rolls(history.register, self.seat, now))
            draft = decide(history, self.seat, now, keyring.dice(), own)._replace(picture=picture)
            after = [
                decide(history, GM, Always(who, DICE, "default"), keyring.dice(), NO_FACES)
                for who in losing_their_dice(history, now)
            ]
            after += [
                decide(history, GM, it, keyring.dice(), NO_FACES) for it in read_out(history, draft)
            ]
            drafts = [*_with_its_reveal(history, draft, keyring), *after]
            return with_seats(history, self.seat, drafts)

        return self.commit(plan)


def _same_question(was: DecisionRequested | None, now: DecisionRequested | None) -> bool:
    """Whether an answer that was meant for the old question also fits the new one."""
    if was is None or now is None:
        return False
    return (was.who, was.topic, was.sides) == (now.who, now.topic, now.sides) and (
        {*was.choices} <= {*now.choices}
    )


def _with_its_reveal(history: History, draft: Draft, keyring: Keyring) -> list[Draft]:
    """Add the reveal of the open key that ending a sitting, or ruling on a contest, calls for."""
    if any(isinstance(event, SittingEnded) for event in draft.events):
        return [draft, Draft("aside", None, keyring.reveal(False))]
    if isinstance(draft.command, Ruling):
        roll = history.rolls.find(str(draft.command.roll))
        if roll.dice.key in keyring.unrevealed(False):
            return [Draft("aside", None, keyring.reveal(False)), draft]
    return [draft]
