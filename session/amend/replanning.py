"""Working an amendment out: back to before an old action, and every later one played again.

It is one transaction and one action, so one undo takes it back: a record of kind `action` whose
`to` is the state that it returns to, and then a `more` record for each action played from there.
"""

from collections.abc import Sequence
from itertools import takewhile

import msgspec

from ...domain.aggregates import Character
from ...domain.commands import Action, Command
from ...domain.common.amendments import Amended, CountersCarried
from ...domain.common.live_table import NO_FACES, BeganUnderOtherRules, GivenFaces
from ...domain.decisions import DecisionAnswered, DecisionRequested
from ...domain.dice import DiceRolled
from ...domain.events import Event
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules, Refused
from ...domain.text.escaping import inert
from ...domain.text.parser import read_command
from ...domain.text.syntax import write
from ...projections.history import History
from ...projections.preview import Fate, Revision, outcome_of
from ...projections.records import Record, commands_in
from ...projections.timeline import typed
from ..deciding import is_secret, require_no_hint
from ..store.codec import Draft
from ..verbs import Amend, vocabulary
from .retaking import Retake, Supply, faces_given_in, recorded

_MOST_PASSES = 12


class AmendmentPlan:
    """Works an amendment out, and changes nothing."""

    def __init__(
        self,
        history: History,
        last_action: int,
        amend: Amend,
        new: Command | None,
        given_faces: GivenFaces,
        supply: Supply,
    ) -> None:
        self._history, self._supply = history, supply
        self._updating = amend.how == "update"
        first = (
            history.step(last_action)[0]
            if self._updating
            else first_record(history, last_action, amend.record)
        )
        opened = history.step(first.n)[0]
        to = history.parent(opened.n)
        played = (it for it in history.steps(last_action, to) if not opens_amendment(it[0]))
        steps = [it for step in played for it in commands_in(step)]
        at = [it[0].n for it in steps].index(first.n)
        earlier, target, later = steps[:at], steps[at], steps[at + 1 :]
        carried = _counters(history, last_action, to)
        self.game = history.met_by(opened)
        for event in carried:
            event.apply_in(self.game)
        self.revisions: list[Revision] = []
        self._drafts: list[Draft] = []
        for step in earlier:
            self._again(step, last=False)
        interludes, self.revisions = self.revisions, []
        self._first_played = first.first_played
        """Each action is played again under the preferences that held the first time."""
        if new is None:
            dropped = Revision("dropped", first.n, typed(history, first), _was(target))
            self.revisions.append(dropped)
            later[:0] = _rulings_in(target)
        elif amend.how == "insert":
            self._take(new, self._try(self.game, new, (), given_faces), "new", (), given_faces)
            later.insert(0, target)
        else:
            table = self._try(self.game, new, target, given_faces, last=not later)
            self._take(new, table, "replaced", target, given_faces)
        self.revisions += interludes
        for step in later:
            self._again(step, last=step is later[-1])
        gone = tuple(it.record for it in self.revisions if it.fate == "lost" and it.record)
        self.amended = Amended(first.n, amend.how, len(self._drafts), gone)
        opening = Draft("action", amend, [self.amended, *carried], sealed=[2], to=to)
        self.drafts = [opening, *self._drafts]

    def _try(
        self,
        game: Game,
        command: Command,
        step: Sequence[Record] = (),
        given_faces: GivenFaces = NO_FACES,
        last: bool = False,
    ) -> Retake:
        table = Retake(game, self._history, step, self._supply, given_faces, last)
        self._history.prefer(table.game, self._first_played)
        if self._updating and last:
            table.stop_at(self._history.position(step[-1].n).question)
        try:
            table.play(command.play)
        except KeyError as gone:
            # Rules may trust a name that was looked up when the command was typed.
            raise AgainstTheRules(f"There is no {gone} in play.") from None
        require_no_hint(game, table.game)
        return table

    def _again(self, step: Sequence[Record], last: bool) -> None:
        """Whoever now has a turn that the record lacks passes, if that is all that is amiss."""
        self._first_played = step[0].first_played
        game, passes, reason = self.game, list[tuple[Command, Retake]](), ""
        command = self._history.command(step[0])
        while command and len(passes) <= _MOST_PASSES:
            try:
                table = self._try(game, command, step, last=last)
            except Refused as refusal:
                reason = reason or _out_of_play(game, command) or str(refusal)
                if step[0].n in self._supply.lost or not (
                    passed := self._pass(game, command, step)
                ):
                    break
                passes.append(passed)
                game = passed[1].game
            else:
                for passed in passes:
                    self._take(*passed, "passed", ())
                self._take(command, table, "changed", step)
                return
        self.revisions.append(lost(self._history, step, reason))
        for ruling in _rulings_in(step):
            self._again(ruling, last=False)

    def _pass(
        self, game: Game, before: Command, step: Sequence[Record]
    ) -> tuple[Command, Retake] | None:
        up, verbs = game.up(), vocabulary(self._history.rules)
        if not (isinstance(before, Action) and up) or before.actor in up:
            return None
        try:
            command = read_command(f'"{up[0]}" pass', verbs, game)
            table = self._try(game, command)
        except Refused:
            return None
        # An action is never put off to a later round than it was played in.
        then = _rounds(self._history.state(self._history.parent(step[0].n)))
        late = any(round > then.get(name, round) for name, round in _rounds(table.game).items())
        return None if late else (command, table)

    def _take(
        self,
        command: Command,
        table: Retake,
        fate: Fate,
        step: Sequence[Record],
        given_faces: GivenFaces = NO_FACES,
    ) -> None:
        events, sealed = table.events, table.sealed
        secret = is_secret(command, self.game, events, sealed)
        draft = Draft(
            "more", command, events, sealed, secret, given_faces, None, self._first_played
        )
        self._drafts.append(draft)
        self.revisions.append(revision(fate, command, step, table))
        self.game = table.game


def _rulings_in(step: Sequence[Record]) -> list[list[Record]]:
    """Those made at an action's questions. If the action goes, each stands by itself."""
    return [[it] for it in step[1:] if it.interlude]


def _out_of_play(game: Game, command: Command) -> str:
    """The rules would only say that it is another's turn, which hides the real reason."""
    actor = game.find(command.actor, Character) if isinstance(command, Action) else None
    return f"{actor.name} is down by then." if actor and actor.down else ""


def _rounds(game: Game) -> dict[str, int]:
    return {it.name: it.round for it in game.under_way()}


def lost(history: History, step: Sequence[Record], reason: str = "") -> Revision:
    reason = inert(reason) or "These rules no longer have that command."
    return Revision("lost", step[0].n, typed(history, step[0]), _was(step), (), reason)


def revision(fate: Fate, command: Command, step: Sequence[Record], table: Retake) -> Revision:
    events = [event for record in step for event in record.events]
    if fate == "changed" and _results(events) == _results(table.events):
        fate = "same"
    text, n = inert(write(command)) if command.verb else "load", step[0].n if step else None
    return Revision(fate, n, text, _was(step), outcome_of(table.events), "", table.new_dice)


def _results(events: Sequence[Event]) -> list[Event]:
    """An action that rolls other dice to the same end has not changed."""
    return [
        it for it in events if not isinstance(it, DiceRolled | DecisionRequested | DecisionAnswered)
    ]


def _was(step: Sequence[Record]) -> tuple[str, ...]:
    return outcome_of(event for record in step for event in record.events)


def opens_amendment(record: Record) -> bool:
    return record.is_play and record.to is not None


def first_record(history: History, last_action: int, n: int) -> Record:
    """The first record of the action that record `n` is part of, if that can be amended."""
    record = history.record(n)
    if record.kind == "setup":
        raise AgainstTheRules(f"Record {n} sets the game up. Insert a change after it instead.")
    if not record.is_play or opens_amendment(record):
        raise AgainstTheRules(f"Record {n} is no action of play, so it cannot be amended.")
    if n not in takewhile(n.__le__, history.branch(last_action)):
        raise AgainstTheRules(f"Record {n} has been taken back. The timeline shows what stands.")
    first = next(it[0] for it in commands_in(history.step(n)) if record in it)
    if record.interlude and first is not record:
        raise AgainstTheRules(
            f"Record {n} is a ruling that record {first.n} went on from, so it cannot be amended. "
            "Undo it, or make another ruling."
        )
    return first


def _counters(history: History, last_action: int, to: int) -> list[Event]:
    """Events that keep the open streams, and then the secret ones, as of `last_action`."""
    counters = history.state(last_action).counters
    moved: dict[bool, dict[str, int]] = {False: {}, True: {}}
    for n in takewhile(to.__lt__, history.branch(last_action)):
        for event, sealed in history.record(n).marked():
            streams = event.counters if isinstance(event, CountersCarried) else ()
            if isinstance(event, DiceRolled) and event.n is not None:
                streams = (event.stream,)
            moved[sealed].update({it: counters[it] for it in streams})
    # There are always two, so that players cannot tell whether there were secret rolls.
    return [CountersCarried(moved[False]), CountersCarried(moved[True])]


def amendment(history: History, n: int) -> list[Record]:
    """The records of the amendment that record `n` opens."""
    events = history.record(n).events
    if not (events and isinstance(events[0], Amended)):
        raise AgainstTheRules(f"Record {n} is no amendment.")
    return history.records[n - 1 : n + max(events[0].records, 0)]


def updating(history: History, supply: Supply) -> AmendmentPlan:
    """The action that waits, played again as far as its question."""
    amend = Amend(history.step(history.last_action)[0].n, "update")
    try:
        return AmendmentPlan(
            history, history.last_action, amend, history.position().command, NO_FACES, supply
        )
    except Refused:
        raise BeganUnderOtherRules from None


def plan_again(history: History, records: Sequence[Record], last_action: int) -> AmendmentPlan:
    """Work a recorded amendment out once more, from the state that it met and on its own faces."""
    try:
        amend = msgspec.json.decode(records[0].command, type=Amend)
    except msgspec.MsgspecError:
        raise AgainstTheRules("It goes back in the game, but is no amendment.") from None
    new, given_faces = None, NO_FACES
    if amend.how == "update":
        new = history.position(last_action).command
    elif amend.how != "drop":
        # Interludes that count as coming earlier may have been played again before it.
        place = first_record(history, last_action, amend.record).first_played
        if record := next((it for it in records[1:] if it.first_played == place), None):
            new, given_faces = (
                history.rules.decode_command(record.command_json()),
                faces_given_in(record),
            )
    return AmendmentPlan(history, last_action, amend, new, given_faces, recorded(records))
