"""Gear changes hands: from the GM, between characters, off the fallen and off the ground."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ...commands import After, Command, Pick, Typed, Who
from ...common.stash import GROUND, PickUp, PutDown, ThingLeft
from ...game import Game
from ...table import Table
from ...values.gm_layer import Thing
from ..events.gear import Confiscated, Handed, Looted
from ..secrecy import emit_numbers
from ..state.fighter import Fighter
from ..state.gear import Ammo, Item, spare
from ..state.tables import Positive
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import TurnAction, cannot_act, cannot_reach, spend_action
from .carrying import (
    Kept,
    cannot_carry,
    cannot_part_with,
    gain,
    gear_of,
    part_with,
    receive,
    thing_of,
    whole_item,
)
from .catalogue import GEAR, CarriedEntry, Gear
from .wearing import dress, in_the_way, put_on, take_off


def _gear_held_by(field: str) -> Pick:
    def among(game: Wasteland, said: Mapping[str, Any]) -> Iterable[str]:
        fighter = game.get(said[field], Fighter)
        return dict.fromkeys((*fighter.items, *gear_of(fighter)))

    return Pick("item", among)


Own = Annotated[str, _gear_held_by("actor")]


def _as_it_is(game: Wasteland, holder: Fighter, name: str, count: int) -> Thing:
    return thing_of(Kept(whole_item(game, holder, name)) if name in holder.items else name, count)


class Hand(TurnAction):
    """Hand gear, spare rounds or Caps to somebody within reach. `give` does the same."""

    verb = "hand"

    item: Own
    receiver: Annotated[Who, After("to")]
    count: Positive = 1

    def obstacle(self, game: Wasteland, giver: Fighter) -> str | None:
        receiver = game.get(self.receiver, Fighter)
        if receiver is giver or receiver.dead:
            return "Gear is handed to somebody else, who lives."
        return (
            cannot_reach(giver, receiver)
            or cannot_part_with(giver, self.item, self.count)
            or cannot_carry(game, receiver, _as_it_is(game, giver, self.item, self.count))
        )

    def run(self, table: FalloutTable) -> None:
        giver, receiver = (table.game.fighters[who] for who in (self.actor, self.receiver))
        table.emit(Handed(self.actor, self.item, self.count, self.receiver))
        receive(table, receiver, part_with(table, giver, self.item, self.count))
        spend_action(table, giver)


class Drop(PutDown):
    """Leave gear on the ground, where anybody can pick it up. It takes no action."""

    verb = "drop"


class Gather(PickUp):
    """Take something from the ground. In a fight it is an action."""

    verb = "pick up"

    def check(self, game: Game) -> str | None:
        assert isinstance(game, Wasteland)
        return super().check(game) or cannot_act(game, game.fighters[self.actor])

    def run(self, table: Table[Any]) -> None:
        super().run(table)
        spend_action(table, table.game.fighters[self.actor])


class Loot(TurnAction):
    """Take all the gear of somebody who is down, or one `item`. What does not fit is left on
    the ground."""

    verb = "loot"

    victim: Who
    item: Annotated[str, _gear_held_by("victim"), Typed.BARE] = ""

    def obstacle(self, game: Wasteland, looter: Fighter) -> str | None:
        victim = game.get(self.victim, Fighter)
        if not victim.down:
            return f"{self.victim} is standing, and cannot be looted."
        if self.item and victim.sealed and self.item not in victim.shown:
            return f"Nobody has seen a {self.item} on {self.victim}. Leave out the item to search."
        if reason := cannot_reach(looter, victim):
            return reason
        return cannot_part_with(victim, self.item, 1) if self.item else None

    def run(self, table: FalloutTable) -> None:
        game = table.game
        looter, victim = game.fighters[self.actor], game.fighters[self.victim]
        found = {name: n for name, n in gear_of(victim).items() if self.item in ("", name)}
        table.emit(Looted(self.actor, self.victim, found))
        for name in found:
            thing = part_with(table, victim, name, victim.count_of(name))
            if cannot_carry(game, looter, thing):
                table.emit(ThingLeft(self.actor, thing, GROUND))
            else:
                receive(table, looter, thing)
        spend_action(table, looter)


class Give(Command):
    """Give gear. To one who has the gun already it gives `count` rounds, or a magazine. Armour
    is put on unless better is worn."""

    verb = "give"
    routine = True
    in_character = Hand

    who: Who
    item: Gear
    count: Positive | None = None
    ammo: Ammo | None = None

    def _gives_rounds(self, fighter: Fighter, item: Item) -> bool:
        return item.name in fighter.items and fighter.items[item.name].rounds > 0

    def check(self, game: Wasteland) -> str | None:
        fighter, item = game.get(self.who, Fighter), GEAR.get(game, self.item)
        if self._gives_rounds(fighter, item):
            return None
        if self.ammo:
            return f"{self.who} has no {item.name} that takes ammunition."
        return cannot_carry(game, fighter, Thing(item.name, self.count or 1))

    def run(self, table: FalloutTable) -> None:
        game = table.game
        fighter, item = game.fighters[self.who], GEAR.get(game, self.item)
        if self._gives_rounds(fighter, item):
            rounds = self.count or fighter.items[item.name].rounds
            stock = {spare(item.name, self.ammo or "standard"): rounds}
        else:
            stock = dict(CarriedEntry(item.name, self.count or 1).stock(item))
        gain(table, fighter, Kept(item), stock, told=True)
        if item.name in fighter.stowed:
            worn = in_the_way(game, fighter, item)
            if sum(item.armour) > sum(sum(it.armour) for it in worn):
                put_on(table, fighter, item)

    def is_secret(self, game: Wasteland) -> bool:
        return game.get(self.who, Fighter).sealed


class Confiscate(Command):
    """Take an item away: all of it, or so many. Armour in the pack replaces any that was worn."""

    verb = "confiscate"

    who: Who
    item: Annotated[str, _gear_held_by("who")]
    count: Positive | None = None

    def check(self, game: Wasteland) -> str | None:
        fighter = game.get(self.who, Fighter)
        if self.item in fighter.items and not self.count:
            return None
        return cannot_part_with(fighter, self.item, self.count or 1)

    def run(self, table: FalloutTable) -> None:
        fighter = table.game.fighters[self.who]
        if self.item in fighter.items and fighter.overheats(fighter.items[self.item]):
            take_off(table, fighter, whole_item(table.game, fighter, self.item))
            return
        count = self.count or fighter.count_of(self.item)
        emit_numbers(table, fighter, Confiscated(self.who, self.item, count))
        armour = fighter.armour
        part_with(table, fighter, self.item, count)
        if fighter.armour != armour:
            dress(table, fighter)

    def is_secret(self, game: Wasteland) -> bool:
        return game.get(self.who, Fighter).sealed
