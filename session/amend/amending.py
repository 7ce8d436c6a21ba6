"""Amending: what the GM asks for, its preview, and the report once it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from ...domain.commands import Command
from ...domain.common.amendments import How
from ...domain.common.live_table import NO_FACES, GivenFaces
from ...domain.common.outside_undo import OutsideUndo
from ...domain.decisions import Always, Answer
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules, NotUnderstood, Refused
from ...domain.text.parser import read_command
from ...projections.chances import joined_differences, joined_revisions
from ...projections.history import History
from ...projections.preview import Difference, Preview, Revision, differences, percent, worded
from ...projections.proofs import KnownDice
from ..keys import Keyring
from ..log import Log
from ..seats import require_gm
from ..store.codec import Draft
from ..verbs import Amend, vocabulary
from ..writer import Writer
from .replanning import AmendmentPlan, amendment, first_record, plan_again
from .retaking import Supply
from .unknown_dice import UnknownDice


class _Result(NamedTuple):
    revisions: tuple[Revision, ...]
    differences: tuple[Difference, ...]


@dataclass
class Wish:
    """An amendment as the GM asks for it."""

    n: int
    text: str | None
    insert: bool
    drop: bool
    given_faces: GivenFaces
    head: str | None
    _latest: AmendmentPlan | None = None

    def preview(self, log: Log, seat: str) -> Preview:
        require_gm(seat, "amend the game")
        log.require_whole()
        history, keyring, register = log.history, log.keyring(), log.history.register
        keys = (register.key, register.secret_key) if log.may_roll(keyring) else (0, 0)

        def attempt(supply: Supply) -> _Result | Refused:
            try:
                return _result(self._plan(history, supply), history.game)
            except Refused as refusal:
                return refusal

        actions = sum(1 for _ in takewhile(self.n.__le__, history.branch()))
        ways, trials = UnknownDice(history, keyring, keys).ways(attempt, actions)
        done = [(chance, it) for chance, it in ways if not isinstance(it, Refused)]
        if not done:
            raise next(it for _, it in ways if isinstance(it, Refused))
        revisions = joined_revisions((chance, it.revisions) for chance, it in done)
        sheets = [(chance, it.differences) for chance, it in done]
        certain, uncertain = joined_differences(sheets, exact=not trials)
        summary = f"A preview; nothing has changed yet. {_later(revisions)}"
        if refused := 1 - sum(chance for chance, _ in done):
            summary += f" The rules may refuse it on its new dice ({percent(float(refused))})."
        preview = Preview(
            summary=summary,
            revisions=revisions,
            differences=certain,
            chances=uncertain,
            trials=trials,
            digest=history.game.digest(),
            head=history.head,
        )
        return worded(preview)

    def confirm(self, writer: Writer) -> list[int]:
        require_gm(writer.seat, "amend the game")
        history = writer.log.history

        def plan(keyring: Keyring) -> list[Draft]:
            behind = KnownDice(history, keyring.secret).behind
            self._latest = self._plan(history, Supply(keyring.dice(), behind))
            return self._latest.drafts

        return writer.commit(plan)

    def outcome(self, history: History, n: int) -> Preview:
        """What the amendment that record `n` opens did."""
        records, before, plan = amendment(history, n), history.last_action_at(n - 1), self._latest
        # With a repeated id, they are the records of an earlier wish.
        if not plan or [tuple(it.events) for it in plan.drafts] != [it.events for it in records]:
            plan = plan_again(history, records, before)
        revisions, changes = _result(plan, history.state(before))
        report = Preview(
            summary=f"Amended. {_later(revisions)}",
            revisions=revisions,
            differences=changes,
            confirmed=True,
            digest=plan.game.digest(),
            head=records[-1].hash,
        )
        return worded(report)

    def _plan(self, history: History, supply: Supply) -> AmendmentPlan:
        if self.head is not None and self.head != history.head:
            raise AgainstTheRules("The game has moved on since that preview. Look at it again.")
        if self.drop and (self.insert or self.text or self.given_faces != NO_FACES):
            raise NotUnderstood("To drop an action, give nothing else: no text, faces or insert.")
        if not (self.drop or self.text):
            raise NotUnderstood("Give the action that should have been played, or say to drop it.")
        how: How = "drop" if self.drop else "insert" if self.insert else "replace"
        new = None
        if self.text:
            then = history.state(
                history.parent(first_record(history, history.last_action, self.n).n)
            )
            then.decision = None  # An interlude met an open question.
            new = read_command(self.text, vocabulary(history.rules), then)
            if isinstance(new, OutsideUndo | Answer | Always) or type(new).run is Command.run:
                raise AgainstTheRules(
                    f"{new.verb} is no action of play, so it cannot be put there."
                )
        return AmendmentPlan(
            history, history.last_action, Amend(self.n, how), new, self.given_faces, supply
        )


def _result(plan: AmendmentPlan, before: Game) -> _Result:
    return _Result(tuple(plan.revisions), differences(before, plan.game))


def _later(revisions: Sequence[Revision]) -> str:
    fates = [it.fate for it in revisions[1:] if it.record]
    undecided = f", {many} up to new dice" if (many := fates.count("uncertain")) else ""
    return (
        f"Later actions: {fates.count('same')} the same, {fates.count('changed')} changed, "
        f"{fates.count('lost')} no longer possible{undecided}."
    )
