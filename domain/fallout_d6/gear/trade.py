"""Caps: buying, selling and paying. A trader pays half the price."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Final

from ...commands import Action, After, Caption, Pick, Typed
from ...text.names import counted, spelled
from ...values.gm_layer import Thing
from ..events.gear import Paid, Traded
from ..state.fighter import Fighter
from ..state.tables import Count, Positive
from ..state.wasteland import FalloutTable, Wasteland
from ..turns import is_down
from .carrying import cannot_carry, cannot_part_with, part_with, receive
from .catalogue import GEAR, spare_rounds
from .transfers import Own

CAPS: Final = "Caps"

Price = Annotated[Count | None, After("for"), Typed.GM_ONLY]


def _wares(game: Wasteland, _: Mapping[str, Any]) -> Iterable[str]:
    return (*[it for it in GEAR.names(game) if it != CAPS], *spare_rounds(game))


def _list_price(game: Wasteland, name: str) -> int | None:
    if item := GEAR.find(game, name):
        return item.price
    ammo = spare_rounds(game).get(name)
    return ammo and (1 if ammo == "standard" else 2)


def _price_tag(game: Wasteland, _: Mapping[str, Any], name: str) -> str:
    price = _list_price(game, name)
    return "no price" if price is None else counted(price, "cap")


def _cannot_trade(fighter: Fighter) -> str | None:
    if fighter.sealed:
        return f"{fighter.name} is the GM's, who uses 'give' and 'confiscate'."
    return is_down(fighter) or (
        f"{fighter.name} is in a fight, and cannot trade." if fighter.encounter else None
    )


def _lacks_price(name: str) -> str:
    return f"{name} has no price, so nothing changes hands. The GM must say for how much."


class Buy(Action):
    """Buy gear or spare rounds for Caps. The GM may name the whole price."""

    verb = "buy"

    item: Annotated[str, Pick("item", _wares), Caption(_price_tag)]
    count: Annotated[Positive, Typed.BARE] = 1
    price: Price = None

    def _cost(self, game: Wasteland) -> int | None:
        each = _list_price(game, self.item)
        return each * self.count if self.price is None and each is not None else self.price

    def check(self, game: Wasteland) -> str | None:
        buyer, cost = game.get(self.actor, Fighter), self._cost(game)
        name = spelled(self.item, _wares(game, {}), "item")
        if (reason := _cannot_trade(buyer)) or cost is None:
            return reason or _lacks_price(name)
        if cost > (caps := buyer.count_of(CAPS)):
            price = counted(cost, "cap")
            return f"That costs {price} and {self.actor} has {caps:,}, so nothing was bought."
        reason = cannot_carry(game, buyer, Thing(name, self.count))
        return reason and f"{reason} Nothing was bought."

    def run(self, table: FalloutTable) -> None:
        buyer, cost = table.game.fighters[self.actor], self._cost(table.game) or 0
        if cost:
            part_with(table, buyer, CAPS, cost)
        table.emit(Traded(self.actor, self.item, self.count, cost, False, buyer.count_of(CAPS)))
        receive(table, buyer, Thing(self.item, self.count))


class Sell(Action):
    """Sell gear or spare rounds for half their price. The GM may name the whole price."""

    verb = "sell"

    item: Own
    count: Annotated[Positive, Typed.BARE] = 1
    price: Price = None

    def _proceeds(self, game: Wasteland) -> int | None:
        each = _list_price(game, self.item)
        return each * self.count // 2 if self.price is None and each is not None else self.price

    def check(self, game: Wasteland) -> str | None:
        seller, caps = game.get(self.actor, Fighter), self._proceeds(game)
        if reason := _cannot_trade(seller) or cannot_part_with(seller, self.item, self.count):
            return reason
        if caps == 0 and self.price is None:
            return "That would fetch less than a cap, so nothing was sold. Sell more at once."
        return _lacks_price(self.item) if caps is None else None

    def run(self, table: FalloutTable) -> None:
        seller, caps = table.game.fighters[self.actor], self._proceeds(table.game) or 0
        part_with(table, seller, self.item, self.count)
        if caps:
            receive(table, seller, Thing(CAPS, caps))
        table.emit(Traded(self.actor, self.item, self.count, caps, True, seller.count_of(CAPS)))


class Pay(Action):
    """Spend Caps on what is no gear, such as a toll or a bed."""

    verb = "pay"

    caps: Positive

    def check(self, game: Wasteland) -> str | None:
        payer = game.get(self.actor, Fighter)
        return _cannot_trade(payer) or cannot_part_with(payer, CAPS, self.caps)

    def run(self, table: FalloutTable) -> None:
        payer = table.game.fighters[self.actor]
        part_with(table, payer, CAPS, self.caps)
        table.emit(Paid(self.actor, self.caps, payer.count_of(CAPS)))
