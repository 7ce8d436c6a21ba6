"""Amending: what the GM asks for, its preview, and the report once it is written."""

from dataclasses import dataclass

from ...domain.commands import Command
from ...domain.common.amendments import How
from ...domain.common.asides import Aside
from ...domain.common.live_table import NO_FACES, Hand
from ...domain.decisions import Always, Answer
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules, NotUnderstood
from ...domain.text.parser import read_command
from ...projections.draws import KnownDice
from ...projections.history import History
from ...projections.preview import Preview, differences, worded
from ..keys import Keyring
from ..log import Log
from ..seats import require_gm
from ..store.codec import Draft
from ..verbs import Amend, vocabulary
from ..writer import Writer
from .replanning import Plan, amendment, first_record, plan_again
from .retaking import Supply, stand_ins


@dataclass
class Wish:
    """An amendment as the GM asks for it."""

    n: int
    text: str | None
    insert: bool
    drop: bool
    hand: Hand
    head: str | None
    _latest: Plan | None = None

    def preview(self, log: Log, seat: str) -> Preview:
        require_gm(seat, "amend the game")
        log.require_whole()
        history = log.history
        return _report(
            self._plan(history, stand_ins()), history.game, history.head, confirmed=False
        )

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
        records, before, plan = amendment(history, n), history.tip_after(n - 1), self._latest
        # With a repeated id, they are the records of an earlier wish.
        if not plan or [tuple(it.events) for it in plan.drafts] != [it.events for it in records]:
            plan = plan_again(history, records, before)
        return _report(plan, history.state(before), records[-1].hash, confirmed=True)

    def _plan(self, history: History, supply: Supply) -> Plan:
        if self.head is not None and self.head != history.head:
            raise AgainstTheRules("The game has moved on since that preview. Look at it again.")
        if self.drop and (self.insert or self.text or self.hand != NO_FACES):
            raise NotUnderstood("To drop an action, give nothing else: no text, faces or insert.")
        if not (self.drop or self.text):
            raise NotUnderstood("Give the action that should have been played, or say to drop it.")
        how: How = "drop" if self.drop else "insert" if self.insert else "replace"
        new = None
        if self.text:
            then = history.state(history.parent(first_record(history, history.tip, self.n).n))
            new = read_command(self.text, vocabulary(history.rules), then)
            if isinstance(new, Aside | Answer | Always) or type(new).run is Command.run:
                raise AgainstTheRules(
                    f"{new.verb} is no action of play, so it cannot be put there."
                )
        return Plan(history, history.tip, Amend(self.n, how), new, self.hand, supply)


def _report(plan: Plan, before: Game, head: str, confirmed: bool) -> Preview:
    fates = [it.fate for it in plan.revisions[1:]]
    later = (
        f"Later actions: {fates.count('same')} the same, {fates.count('changed')} changed, "
        f"{fates.count('lost')} no longer possible."
    )
    report = Preview(
        summary=f"{'Amended' if confirmed else 'A preview; nothing has changed yet'}. {later}",
        revisions=tuple(plan.revisions),
        differences=differences(before, plan.game),
        confirmed=confirmed,
        digest=(plan.game if confirmed else before).digest(),
        head=head,
    )
    return worded(report)
