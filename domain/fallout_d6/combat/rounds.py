"""Five-second rounds, each in the order of a new Agility roll."""

from collections.abc import Sequence

from ...aggregates import NEUTRAL, PARTY
from ...encounter import Outcome
from ..dice.modifiers import Pool, pool_of
from ..dice.rolls import roll_total
from ..events.combat import DefenceLapsed, TurnRenewed
from ..events.time import ClockMoved
from ..harm.expiry import run_out, scene_of
from ..harm.radiation import expose_to_sources
from ..state.codes import Code
from ..state.effects import ROUND
from ..state.fight import STYLES, Fight
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable, Wasteland


class Rounds(Fight, kw_only=True):
    def begin(self, table: FalloutTable) -> None:
        table.emit(ClockMoved(self.name, table.game.clock))
        super().next_round(table)
        if not self.waiting:  # Everybody was caught off guard.
            self.carry_on(table)

    def next_round(self, table: FalloutTable) -> None:
        game = table.game
        scene = scene_of(game, self.name)
        if game.sources:
            # For those in no fight, time passes with whichever fight is furthest on.
            fighters = [it for it in scene if isinstance(it, Fighter)]
            ageing = [it for it in fighters if game.now(it) == self.round_began]
            expose_to_sources(table, ageing)
        table.emit(ClockMoved(self.name, self.round_began + ROUND))
        run_out(table, scene)
        if outcome := self.decided(game):
            self.finish(table, outcome)
        else:
            super().next_round(table)

    def carry_on(self, table: FalloutTable) -> None:
        """One who leaves a fight that lags behind another catches up with the game's clock."""
        if self.round_began < table.game.clock:
            run_out(table, scene_of(table.game, self.name))
        super().carry_on(table)

    def decided(self, game: Wasteland) -> Outcome | None:
        """If a blast fells everybody at once, the party has lost only if none of it lives."""
        if self.opposed and not self.party and not self.foes:
            members = game.those(self.members, Fighter)
            return "won" if any(it.side == PARTY and not it.dead for it in members) else "lost"
        return super().decided(game)

    def finish(self, table: FalloutTable, outcome: Outcome) -> None:
        super().finish(table, outcome)
        run_out(table, scene_of(table.game, ""))

    def rearrange(self, table: FalloutTable, waiting: Sequence[str]) -> None:
        for who in waiting:
            if who not in self.waiting:
                table.emit(TurnRenewed(self.name, who))
        super().rearrange(table, waiting)

    def turn_order(self, table: FalloutTable) -> tuple[str, ...]:
        """Ties go to Agility, then Perception, then player characters, then who joined first."""
        game = table.game
        ranks: list[tuple[int, Code, Code, bool, int, str]] = []
        shared: dict[tuple[str, str, Pool], int] = {}
        for place, who in enumerate(self.members):
            fighter = game.fighters[who]
            if fighter.down or fighter.side == NEUTRAL:
                continue
            pool = pool_of(game, fighter, "Agility", "initiative")
            if game.house.group_initiative and fighter.kind:
                if (group := (fighter.kind, fighter.side, pool)) not in shared:
                    shared[group] = roll_total(table, fighter, "initiative", pool)
                total = shared[group]
            else:
                total = roll_total(table, fighter, "initiative", pool)
            perception = fighter.codes["Perception"]
            ranks.append((total, pool.code, perception, fighter.side == PARTY, -place, who))
        ranks.sort(reverse=True)
        return tuple([rank[-1] for rank in ranks])

    def end_turn(self, table: FalloutTable, who: str) -> None:
        """A defence from an earlier round lasts until now."""
        for style in STYLES if who in self.dodges or who in self.parries else ():
            if (guard := self.guards(style).get(who)) and guard.round < self.round:
                table.emit(DefenceLapsed(self.name, who, style))
        super().end_turn(table, who)
