"""Going down, and what follows from it."""

from ...encounter import Died, Downed, Recovered
from ...game import Game
from ..book.effects import Condition
from ..characters.companions import DRONE_WRECKED, dismiss_drones
from ..core.burdens import end_condition, release, review
from ..core.seats import stop_if_driverless
from ..state.conditions import Status
from ..state.fighter import Fighter
from ..state.hero import DRONE, Hero
from ..state.wasteland import Play


class OutOfAction(Downed):
    def apply(self, game: Game) -> None:
        super().apply(game)
        game.the(self.who, Hero).knocked_out = False

    def tell(self) -> str:
        return f"{self.who} is Out of Action."


class KnockedOut(Downed):
    def apply(self, game: Game) -> None:
        super().apply(game)
        if hero := game.find(self.who, Hero):
            hero.knocked_out = True

    def tell(self) -> str:
        return f"{self.who} is knocked out."


def fall(table: Play, fighter: Fighter, nonlethal: bool = False) -> None:
    """Put down a fighter who has reached 0 HP."""
    if nonlethal:
        table.emit(KnockedOut(fighter.name))
    elif type(fighter) is not Hero:
        table.emit(Downed(fighter.name))
    elif fighter.owner or table.game.house.deadlier_combat:
        table.emit(Died(fighter.name))
    else:
        table.emit(OutOfAction(fighter.name))
    fallen(table, fighter)


def die(table: Play, hero: Hero) -> None:
    standing = not hero.down
    table.emit(Died(hero.name))
    if standing or hero.statuses:
        fallen(table, hero)


def fallen(table: Play, fighter: Fighter) -> None:
    """What follows when somebody goes down: holds let go, wounds stop, and things explode."""
    game = table.game
    release(table, fighter.name)
    for it in fighter.statuses:
        harms = it.condition.each_moment or it.condition.each_minute
        if (harms or fighter.dead) and it.source and not it.standing:
            end_condition(table, fighter, it)
    if fighter.vehicle:
        stop_if_driverless(table, game.cars[fighter.vehicle])
    if type(fighter) is not Hero:
        game.after_defeat(table, fighter.name)
    elif fighter.abilities:
        dismiss_drones(table, fighter)
    elif fighter.kind == DRONE and (owner := game.find(fighter.owner, Hero)):
        owner.gain(table, Status(Condition(DRONE_WRECKED, until="long rest"), game.clock))


def settle_fighter(table: Play, fighter: Fighter) -> None:
    """Draw the consequences of a ruling. With HP, a defeated creature gets up again."""
    if type(fighter) is Hero:
        fighter.take_rads(table, fighter.rads)
        review(table, fighter)
    elif fighter.hp and fighter.down:
        table.emit(Recovered(fighter.name))
    if not fighter.hp and not fighter.down:
        fall(table, fighter)
