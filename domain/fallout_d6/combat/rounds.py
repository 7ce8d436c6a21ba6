"""Five-second rounds, each in the order of a new Agility roll."""

from ...aggregates import NEUTRAL, PARTY
from ..dice.modifiers import Pool, pool_of
from ..dice.rolls import roll_total
from ..events.combat import DefenceLapsed
from ..events.time import ClockMoved
from ..harm.expiry import run_out, scene_of
from ..harm.radiation import expose_to_sources
from ..state.codes import Code
from ..state.effects import ROUND
from ..state.fight import STYLES, Fight
from ..state.fighter import Fighter
from ..state.wasteland import FalloutTable


class Rounds(Fight, kw_only=True):
    def begin(self, table: FalloutTable) -> None:
        table.emit(ClockMoved(self.name, table.game.clock))
        super().next_round(table)

    def next_round(self, table: FalloutTable) -> None:
        game = table.game
        if game.sources:
            expose_to_sources(table, [game.the(who, Fighter) for who in self.members])
        table.emit(ClockMoved(self.name, self.clock + ROUND))
        run_out(table, scene_of(game, self.name))
        if outcome := self.decided(game):
            self.finish(table, outcome)
        else:
            super().next_round(table)

    def turn_order(self, table: FalloutTable) -> tuple[str, ...]:
        """Ties go to Agility, then Perception, then player characters, then who joined first."""
        game = table.game
        ranks: list[tuple[int, Code, Code, bool, int, str]] = []
        shared: dict[tuple[str, str, Pool], int] = {}
        for place, who in enumerate(self.members):
            fighter = game.the(who, Fighter)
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
        for style, guards in zip(STYLES, (self.dodges, self.parries), strict=True):
            if who in guards and guards[who].round < self.round:
                table.emit(DefenceLapsed(self.name, who, style))
        super().end_turn(table, who)
