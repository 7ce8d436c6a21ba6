"""What every action of a turn has in common."""

from ...commands import Action
from ...encounter import apart
from ..state.combat import Combat
from ..state.fighters import Fighter
from ..state.world import RadsTable, RadsWorld


class TurnAction(Action):
    """Is refused out of turn. A subclass gives its further `objection`, and then will `act`."""

    def objection(self, game: RadsWorld, fight: Combat, fighter: Fighter, /) -> str | None:
        return None

    def act(self, table: RadsTable, fight: Combat, fighter: Fighter, /) -> None:
        raise NotImplementedError

    def check(self, game: RadsWorld) -> str | None:
        fighter = game.get(self.actor, Fighter)
        if fighter.down or not fighter.encounter:
            return not_fighting(fighter)
        fight = game.fights[fighter.encounter]
        if fight.choosing or fight.acting != self.actor:
            return fight.out_of_turn(self.actor)
        return self.objection(game, fight, fighter)

    def run(self, table: RadsTable) -> None:
        fighter = table.game.fighters[self.actor]
        self.act(table, table.game.fights[fighter.encounter], fighter)


def not_fighting(fighter: Fighter) -> str | None:
    if not fighter.encounter:
        return f"{fighter.name} is in no fight. The GM must start one first."
    return f"{fighter.name} is out of the fight." if fighter.down else None


def no_action(fight: Combat, who: str) -> str | None:
    if fight.actions > 0:
        return None
    if who in fight.fleeing:
        return f"{who} is fleeing, which takes the action."
    return f"{who} has used this turn's action."


def no_target(fighter: Fighter, target: Fighter) -> str | None:
    """Anybody who stands in the fight may be a target, except those of one's own side."""
    if target.side == fighter.side:
        return f"{target.name} is on {fighter.name}'s own side."
    if target.down:
        return f"{target.name} is not standing in this fight."
    return None if target.encounter == fighter.encounter else apart(fighter.name, target.name)


def is_opponent(game: RadsWorld, who: str, other: str) -> bool:
    """Options leave bystanders alone, although the rules do not."""
    return game.fighters[who].opposes(game.fighters[other])


def proceed(table: RadsTable, fight: Combat) -> None:
    """After a step or an action: the turn ends by itself when nothing of it is left."""
    if fight.acting and not fight.actions and (fight.spaces <= 0 or table.game.board is None):
        fight.end_turn(table, fight.acting)
    elif not (fight.acting and fight.party and fight.foes):
        fight.carry_on(table)
