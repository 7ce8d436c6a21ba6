"""Writing to a game: one command in, its records committed, whoever else is writing."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..domain.aggregates import PARTY
from ..domain.commands import Command
from ..domain.common.asides import Phrase, Ruling
from ..domain.common.live_table import NO_FACES, Hand
from ..domain.common.sittings import SittingEnded
from ..domain.game import Game
from ..domain.refusal import AgainstTheRules, BadFile, NotUnderstood
from ..domain.table import Chooser
from ..domain.text.names import listed
from ..domain.text.parser import read_command
from ..domain.text.seats import GM
from ..projections.history import History
from .deciding import decide, require_no_decision, require_no_retry
from .diagnostics import debug
from .keys import Keyring
from .log import Log
from .seats import check_seat, held_by, own_rolls, seat_of
from .store.codec import Draft, encode
from .store.interface import LostTheRace
from .verbs import Auto, Enemies, Redo, Reveal, Undo, vocabulary

Clock = Callable[[], int]
"""Milliseconds since 1970."""

MOST_AUTO_STEPS = 10_000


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
                debug("lost a race", record=count + 1)
                log.catch_up()
                if len(log.history.records) == count:
                    raise BadFile("The game's store is inconsistent: it takes no record.") from None
                if first and (earlier := log.written_by(self.seat, self.id)):
                    return earlier
            else:
                debug("committed", records=written, seat=self.seat)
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
        if isinstance(command, Auto):
            return self.auto(command.steps)
        if isinstance(command, Enemies):
            return self.auto(None, enemies_only=True)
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

    def auto(
        self, steps: int | None, agent: Chooser | None = None, enemies_only: bool = False
    ) -> list[int]:
        """Each action is a record of its own, to be undone by itself."""
        history = self.log.history
        check_seat(history, self.seat, Enemies() if enemies_only else Auto(), NO_FACES)
        if steps is not None and not 1 <= steps <= MOST_AUTO_STEPS:
            raise NotUnderstood(f"auto plays from 1 to {MOST_AUTO_STEPS:,} actions.")
        choose = agent or self.log.rules.greedy
        left, written = steps or MOST_AUTO_STEPS, list[int]()

        def plan(keyring: Keyring) -> list[Draft]:
            game = history.game
            options = _playable(history, enemies_only, to_the_end=steps is None)
            if not options or not (left or game.decision):
                return []
            chosen = choose(game.copy() if agent else game, options)
            if chosen not in options:
                raise AgainstTheRules(f"The agent chose {chosen!r}, which is not an option.")
            return [decide(history, self.seat, chosen, keyring.dice(), NO_FACES)]

        while step := self.commit(plan, first=not written):
            written += step
            left -= history.record(step[-1]).kind == "action"
        if not written:
            raise _nothing_to_play(history.game, steps is None and not enemies_only)
        return written


def _with_its_reveal(history: History, draft: Draft, keyring: Keyring) -> list[Draft]:
    """The end of a sitting and a ruling on a contest each come with their proof."""
    if any(isinstance(event, SittingEnded) for event in draft.events):
        return [draft, Draft("aside", None, keyring.reveal(False))]
    if isinstance(draft.command, Ruling):
        roll = history.rolls.find(str(draft.command.roll))
        if roll.dice.key == history.room.key:
            return [Draft("aside", None, keyring.reveal(False)), draft]
    return [draft]


def _nothing_to_play(game: Game, to_the_end: bool) -> AgainstTheRules:
    if not game.up():
        return AgainstTheRules("No encounter is under way.")
    if to_the_end and (endless := [it for it in game.active if not game.named[it].can_end()]):
        return AgainstTheRules(
            f"Nobody opposes the party in {listed(endless)}, so play would never end. "
            "Say how many actions to play."
        )
    return AgainstTheRules(f"The game waits for {listed(game.up(), 'or')}.")


def _playable(history: History, enemies_only: bool, to_the_end: bool) -> list[Command]:
    game = history.game
    if game.decision:
        groups = [game.options()]
    else:
        encounters = [game.named[name] for name in game.active]
        groups = [it.options(game) for it in encounters if it.can_end() or not to_the_end]
    for group in groups:
        options = [it for it in group if not enemies_only or _is_the_enemys(history, it)]
        if options:
            return options
    return []


def _is_the_enemys(history: History, command: Command) -> bool:
    actor = history.game.named.get(getattr(command, "actor", ""))
    return actor is not None and actor.side != PARTY and seat_of(history.room, command) == GM
