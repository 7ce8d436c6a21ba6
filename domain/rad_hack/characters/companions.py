"""Beasts and drones. They test as characters do, with every stat at 10."""

from ...aggregates import Removed
from ...encounter import Downed, Joined, Left
from ..book.effects import Condition
from ..book.entries import Companion
from ..core.seats import let_go
from ..core.throws import roll_amount
from ..state.catalogues import CLASSES
from ..state.conditions import Status
from ..state.creature import COMMON_STAT
from ..state.hero import DRONE, Hero, HeroArrived
from ..state.wasteland import Play, Wasteland

DRONE_WRECKED = "drone wrecked"


class Landed(Downed):
    def tell(self) -> str:
        return f"{self.who} is put away."

    def story_beat(self) -> None:
        return None


def _arrive(table: Play, owner: Hero, name: str, kind: str, hp: int) -> Hero:
    game = table.game
    (name,) = game.next_names(name)
    calling = CLASSES.get(game, kind)
    table.emit(
        HeroArrived(name, calling, 1, (COMMON_STAT,) * 6, hp, place=owner.place, owner=owner.name)
    )
    return game.the(name, Hero)


def adopt(table: Play, owner: Hero, companion: Companion) -> None:
    hp = max(1, roll_amount(table, owner.name, "companion", companion.hp))
    beast = _arrive(table, owner, companion.name, "Beast", hp)
    if not companion.fights:
        beast.gain(table, Status(Condition("harmless", stops=("attacks",))))


def drone_of(game: Wasteland, owner: Hero) -> Hero | None:
    for it in game.named.values():
        if type(it) is Hero and it.owner == owner.name and it.kind == DRONE and not it.dead:
            return it
    return None


def drone_name(owner: Hero) -> str:
    return f"{owner.name[:50]} {DRONE}"


def launch_drone(table: Play, owner: Hero) -> None:
    """It has no turn of its own: it acts when its owner directs it."""
    dismiss_drones(table, owner)
    drone = _arrive(table, owner, drone_name(owner), DRONE, 10)
    if owner.encounter:
        table.emit(Joined(drone.name, owner.encounter, waits=False))


def dismiss_drones(table: Play, owner: Hero) -> None:
    for drone in table.game.each(Hero):
        if drone.kind == DRONE and drone.owner == owner.name:
            # Down first, so that an area effect under way passes it by.
            table.emit(Landed(drone.name))
            let_go(table, drone)
            if drone.encounter:
                table.emit(Left(drone.name, drone.encounter))
            table.emit(Removed(drone.name))
