"""Beasts and drones. They test as characters do, with every stat at 10."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..aggregates import Removed
from ..encounter import Downed, Joined, Left
from .catalogue import Class, Companion, look_up
from .effects import Condition
from .fighter import Play, Status
from .gear import roll_amount
from .hero import DRONE, Hero, HeroArrived

if TYPE_CHECKING:
    from .game import RadHack

DRONE_WRECKED = "drone wrecked"


class Landed(Downed):
    def tell(self) -> str:
        return f"{self.who} is put away."


def _arrive(table: Play, owner: Hero, name: str, kind: str, hp: int) -> Hero:
    game = table.game
    (name,) = game.next_names(name)
    calling = look_up(game, Class, kind)
    table.emit(HeroArrived(name, calling, 1, (10,) * 6, hp, place=owner.place, owner=owner.name))
    return game.named[name]


def adopt(table: Play, owner: Hero, companion: Companion) -> None:
    hp = max(1, roll_amount(table, owner.name, "companion", companion.hp))
    beast = _arrive(table, owner, companion.name, "Beast", hp)
    if not companion.fights:
        beast.gain(table, Status(Condition("harmless", stops=("attacks",))))


def drone_of(game: RadHack, owner: Hero) -> Hero | None:
    mine = (it for it in game.each(Hero) if it.kind == DRONE and it.owner == owner.name)
    return next((it for it in mine if not it.dead), None)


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
            drone.depart(table)
            if drone.encounter:
                table.emit(Left(drone.name, drone.encounter))
            table.emit(Removed(drone.name))
