"""Putting armour on and taking it off. Only a jacket and a jumpsuit go over one another."""

from ..belongings import lose_item, set_worn
from ..events.arrivals import SuitShed
from ..events.time import EffectBegan
from ..picks import Carried
from ..state.fighter import Fighter
from ..state.gear import Item
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, spend_action
from .carrying import cannot_part_with, lacks_item, whole_item


def in_the_way(game: Wasteland, fighter: Fighter, armour: Item) -> list[Item]:
    """What has to come off before this goes on."""
    items = [whole_item(game, fighter, name) for name in fighter.items]
    return [it for it in items if fighter.wears(it) and not it.layers_with(armour)]


def put_on(table: FalloutTable, fighter: Fighter, armour: Item) -> None:
    for other in in_the_way(table.game, fighter, armour):
        take_off(table, fighter, other)
    set_worn(table, fighter, armour, True)


def dress(table: FalloutTable, fighter: Fighter) -> None:
    """Put on what is in the pack and goes with what is worn, the best first."""
    packed = [whole_item(table.game, fighter, it) for it in fighter.items if it in fighter.stowed]
    for armour in sorted(packed, key=lambda it: -sum(it.armour)):
        if not in_the_way(table.game, fighter, armour):
            put_on(table, fighter, armour)


def take_off(table: FalloutTable, fighter: Fighter, armour: Item) -> None:
    """A suit whose core is overheating is left where it falls, and the countdown goes on."""
    countdown = fighter.effects["overheating"] if fighter.overheats(armour) else None
    set_worn(table, fighter, armour, False)
    if countdown:
        game = table.game
        left = countdown.end - game.now(fighter)
        lose_item(table, fighter, armour.name)
        (name,) = game.next_names(armour.name)
        table.emit(SuitShed(name, armour, fighter.position))
        table.emit(EffectBegan(name, "overheating", game.clock, game.clock + left))


class Wear(TurnAction):
    """Put armour on, in place of any that it does not go with."""

    verb = "wear"
    aliases = ("put on",)
    secret_for_enemies = True

    armour: Carried

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        if reason := cannot_part_with(fighter, self.armour, 1):
            return reason
        if self.armour in fighter.stowed:
            return None
        return f"The {self.armour} is no armour in {self.actor}'s pack."

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        put_on(table, fighter, whole_item(table.game, fighter, self.armour))
        spend_action(table, fighter)


class Doff(TurnAction):
    """Take armour off, and carry it. `take off` and the armour's name does the same."""

    verb = "doff"
    secret_for_enemies = True
    doing = "retreating"

    armour: Carried

    def obstacle(self, game: Wasteland, fighter: Fighter) -> str | None:
        if reason := lacks_item(fighter, self.armour):
            return reason
        worn = fighter.wears(whole_item(game, fighter, self.armour))
        return None if worn else f"{self.actor} is not wearing the {self.armour}."

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.actor]
        take_off(table, fighter, whole_item(table.game, fighter, self.armour))
        spend_action(table, fighter)
