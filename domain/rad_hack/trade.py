"""Buying, selling and loot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Final

from msgspec import structs

from ..commands import Action, After, Caption, Command, NewName, Pick, Typed, Who
from ..events import Event, Fact
from ..refusal import AgainstTheRules
from ..text.names import counted, plain, tidy
from .catalogue import Item, Many, Model, find, look_up, names
from .effects import Count, Positive
from .fighter import Play
from .gear import Carried, add_slugs, carried, found, label, part_with, receive, require_room
from .hero import Hero
from .turns import at_ease, refuse
from .vehicle import CarArrived

if TYPE_CHECKING:
    from .game import RadHack

SLUGS: Final = "Slugs"
FULL_TANK: Final = 6
_FOR_QUALITY = {4: -10, 8: 10, 10: 25, 12: 25, 20: 25}


def _items(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return names(game, Item)


def _wares(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return [*names(game, Item), *names(game, Model)]


def _loot(game: Any, _: Mapping[str, Any]) -> Iterable[str]:
    return [*names(game, Item), SLUGS]


Listed = Annotated[str, Pick("item", _items)]
Price = Annotated[Count | None, Typed.GM_ONLY, After("for")]


class Offer(Fact):
    item: Item
    price: int


class Offered(Event):
    offer: Offer

    def apply(self, game: RadHack) -> None:
        others = [it for it in game.offers if it.item.name != self.offer.item.name]
        game.offers = (*others, self.offer)

    def tell(self) -> str:
        return f"For sale: {label(self.offer.item)}, at {counted(self.offer.price, 'Slug')}."


class OfferTaken(Event):
    item: str

    def apply(self, game: RadHack) -> None:
        game.offers = tuple([it for it in game.offers if it.item.name != self.item])


def price_of(item: Item) -> int:
    if item.cost is None:
        raise AgainstTheRules(f"{item.name} has no list price. The GM names one, with: for N")
    change = _FOR_QUALITY.get(item.die or 0, 0) if item.has_quality else 0
    return max(1, item.cost + change)


def _at_its_cheapest(item: Item) -> int:
    return price_of(structs.replace(item, die=4))


def _asking_price(game: RadHack, _: Mapping[str, Any], ware: str) -> str:
    for offer in game.offers:
        if offer.item.name == ware:
            quality = f", d{offer.item.die}" if offer.item.has_quality else ""
            return counted(offer.price, "Slug") + quality
    listed = find(game, Model, ware) or look_up(game, Item, ware)
    if listed.cost is None:
        return "no list price"
    if isinstance(listed, Model):
        return counted(listed.cost, "Slug")
    if listed.has_quality:
        return f"{counted(_at_its_cheapest(listed), 'Slug')} or more"
    return counted(price_of(listed), "Slug") + f" for {listed.bundle}" * (listed.bundle > 1)


def _resale(item: Item, count: int) -> int:
    return 0 if item.die == 0 else price_of(item) * count // (2 * item.bundle)


def _bid(game: RadHack, said: Mapping[str, Any], name: str) -> str:
    item = game.get(said["actor"], Hero).items[name]
    if item.cost is None:
        return "no list price"
    many = min(item.count, item.bundle)
    return counted(_resale(item, many), "Slug") + f" for {many}" * (many > 1)


def _a_die(sides: int | None) -> int | None:
    if sides is not None and sides not in (4, 6, 8, 10, 12, 20):
        raise AgainstTheRules("A usage or quality die has 4, 6, 8, 10, 12 or 20 sides.")
    return sides


def as_found(table: Play, who: str, item: Item, many: int = 1) -> Item:
    return found(table, who, structs.replace(item, count=many, strange=item.tech))


def _put_on_sale(table: Play, item: Item, price: int | None) -> Offer:
    if price is None:
        price_of(item)
    item = as_found(table, "The market", item, item.bundle)
    offer = Offer(item, price_of(item) if price is None else price)
    table.emit(Offered(offer))
    return offer


class OfferForSale(Command):
    """Put one item up for sale, with its quality rolled and its price set by that or by you."""

    verb = "offer"

    item: Listed
    price: Price = None
    die: int | None = None

    def run(self, table: Play) -> None:
        item = structs.replace(look_up(table.game, Item, self.item), die=_a_die(self.die))
        _put_on_sale(table, item, self.price)


class Buy(Action):
    """Buy gear or a vehicle. A weapon or armour that is not on offer has its quality rolled, and
    stays on offer if that makes it too dear."""

    verb = "buy"

    ware: Annotated[str, Pick("item or vehicle", _wares), Caption(_asking_price)]
    count: Annotated[Many, Typed.BARE] = 1
    price: Price = None

    def run(self, table: Play) -> None:
        game = table.game
        hero = at_ease(game, self.actor, "shopping")
        if model := find(game, Model, self.ware):
            self._vehicle(table, hero, model)
            return
        item = look_up(game, Item, self.ware)
        require_room(hero, item, self.count * item.bundle)
        offer = next((it for it in game.offers if it.item.name == item.name), None)
        if offer or item.has_quality:
            refuse("Those are bought one at a time." if self.count > 1 else "")
            if offer is None:
                _afford(hero, _at_its_cheapest(item) if self.price is None else self.price)
                offer = _put_on_sale(table, item, self.price)
                if offer.price > hero.slugs:
                    return
            add_slugs(table, hero, -(offer.price if self.price is None else self.price))
            table.emit(OfferTaken(item.name))
            receive(table, hero, offer.item)
        else:
            add_slugs(
                table, hero, -(self.count * price_of(item) if self.price is None else self.price)
            )
            receive(table, hero, as_found(table, hero.name, item, self.count * item.bundle))

    def _vehicle(self, table: Play, hero: Hero, model: Model) -> None:
        price = model.cost if self.price is None else self.price
        if price is None or self.count > 1:
            raise AgainstTheRules("Vehicles are bought one at a time, at a list price or the GM's.")
        (name,) = table.game.next_names(model.name)
        add_slugs(table, hero, -price)
        table.emit(CarArrived(name, model, 0 if model.towed else FULL_TANK, hero.place))


def _afford(hero: Hero, price: int) -> None:
    if price > hero.slugs:
        raise AgainstTheRules(
            f"That costs {price:,} Slugs or more; {hero.name} has {hero.slugs:,}."
        )


class Sell(Action):
    """Sell an item for half its price, or for the GM's."""

    verb = "sell"

    item: Annotated[Carried, Caption(_bid)]
    count: Annotated[Positive, Typed.BARE] = 1
    price: Price = None

    def run(self, table: Play) -> None:
        hero = at_ease(table.game, self.actor, "selling")
        item = carried(hero, self.item, self.count)
        price = _resale(item, self.count) if self.price is None else self.price
        part_with(table, hero, item.name, self.count, "sells")
        add_slugs(table, hero, price)


class Loot(Command):
    """A character finds an item, or Slugs. Quality is rolled unless `die` gives it."""

    verb = "loot"

    who: Who
    item: Annotated[str, Pick("item", _loot)]
    count: Annotated[Positive, Typed.BARE] = 1
    die: int | None = None
    called: NewName = ""
    advanced: bool = False

    def run(self, table: Play) -> None:
        hero = table.game.get(self.who, Hero)
        if plain(self.item) == plain(SLUGS):
            add_slugs(table, hero, self.count)
            return
        item = look_up(table.game, Item, self.item)
        refuse(
            f"{item.name} has no die." if self.die and not (item.has_quality or item.usage) else ""
        )
        name, advanced = tidy(self.called or item.name), item.advanced or self.advanced
        item = structs.replace(item, name=name, die=_a_die(self.die), advanced=advanced)
        require_room(hero, item, self.count)
        for many in [1] * self.count if item.has_quality else [self.count]:
            receive(table, hero, as_found(table, hero.name, item, many))
