"""An encounter in any game: initiative, what is on offer, and how it ends."""

from collections.abc import Iterator
from itertools import chain

from ..commands import Command
from ..encounter import Encounter, Outcome
from ..events import Change, Event
from ..notation.tree import worked_out
from ..table import Table
from .actions import Pass, Perform, cannot_aim, cannot_take, targets
from .expressions import NOTHING, Numbers, expression
from .persona import Persona
from .state import AnyGame


class InitiativeRolled(Event):
    who: str
    total: int
    working: str

    def apply(self, game: AnyGame) -> None:
        game.the(game.personas[self.who].encounter, Skirmish).initiative[self.who] = self.total

    def tell(self) -> str:
        return f"{self.who}'s initiative: {worked_out(self.total, self.working)}."


class RaceBegan(Change):
    goal: str

    def apply(self, fight: "Skirmish") -> None:
        fight.has_goal = True

    def tell(self) -> str:
        return f"The party wins {self.who} once {self.goal.replace('@', '').replace('party.', '')}."


class Skirmish(Encounter, kw_only=True):
    initiative: dict[str, int] = {}
    """Rolled once by each. Players' states lack those that were rolled in secret."""
    has_goal: bool = False

    def begin(self, table: Table[AnyGame]) -> None:
        if goal := table.game.system.won:
            table.emit(RaceBegan(self.name, goal))
        self.next_round(table)
        if not self.waiting:  # The party was surprised by foes who take no turns.
            self.next_round(table)

    def turn_order(self, table: Table[AnyGame]) -> tuple[str, ...]:
        """Highest first, and the party first in a tie. A foe with no actions takes no turn."""
        game = table.game
        order = self.party + [it for it in self.foes if game.personas[it].actions != ()]
        if game.system.initiative:
            for who in order:
                if who not in self.initiative:
                    _roll_initiative(table, game.personas[who])
            order.sort(key=self.initiative.__getitem__, reverse=True)
        return tuple(order)

    def options(self, game: AnyGame) -> Iterator[Command]:
        if not self.waiting:
            return iter(())
        me = game.personas[self.waiting[0]]
        return chain(legal_actions(game, me), (Pass(me.name),))

    def next_options(self, game: AnyGame) -> list[Command]:
        return [*self.options(game)]

    def decided(self, game: AnyGame) -> Outcome | None:
        if outcome := super().decided(game):
            return outcome
        for outcome, proviso in game.system.endings:
            if proviso.holds((NOTHING, NOTHING, game.clocks(), NOTHING)):
                return outcome
        return None

    def can_end(self) -> bool:
        return self.opposed or self.has_goal


def legal_actions(game: AnyGame, me: Persona) -> Iterator[Perform]:
    """The legal actions that take a turn.

    Each part of `Perform.check` is asked once, and only when needed.
    """
    for rule in game.system.on_a_turn(me.actions):
        if not cannot_take(game, me, rule):
            for target in targets(game, me, rule) if rule.aimed else ("",):
                if not (target and cannot_aim(game, me, rule, game.personas[target])):
                    yield Perform(me.name, rule.name, target)


def _roll_initiative(table: Table[AnyGame], persona: Persona) -> None:
    """A field that the sheet lacks counts as 0, so that a bare name can join a fight."""
    dice, sheet = expression(table.game.system.initiative), persona
    for it in dice.references:
        if it.key not in persona.values:
            zeros = {it.key: 0 for it in dice.references}
            sheet = Numbers(persona.name, zeros | persona.values, persona.secret)
    rolled = dice.filled((sheet,)).roll(table, persona.name, "initiative")
    record = table.seal if rolled.secret else table.emit
    record(InitiativeRolled(persona.name, rolled.total, rolled.working))
