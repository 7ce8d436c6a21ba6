"""Buying, selling and loot."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import structs

from ...commands import Action, After, Caption, Command, NewName, Pick, Typed, Who
from ...events import Event
from ...refusal import AgainstTheRules
from ...text.names import counted, plain, tidy
from ..book.effects import Count, Positive
from ..book.entries import SLUGS, Item, Many, Model
from ..core.turns import not_at_ease
from ..state.backdrop import Offer
from ..state.catalogues import ITEMS, MODELS, ItemName
from ..state.hero import Hero
from ..state.vehicle import fuelled
from ..state.wasteland import Play, Wasteland
from .inventory import (
    Carried,
    add_slugs,
    as_found,
    cannot_carry,
    cannot_pay,
    label,
    lacks,
    part_with,
    receive,
    receive_many,
)

_FOR_QUALITY = {4: -10, 8: 10, 10: 25, 12: 25, 20: 25}


def _wares(game: Wasteland, _: Mapping[str, str]) -> Iterable[str]:
    return [*ITEMS.names(game), *MODELS.names(game)]


def _loot(game: Wasteland, _: Mapping[str, str]) -> Iterable[str]:
    return [*ITEMS.names(game), SLUGS]


Price = Annotated[Count | None, Typed.GM_ONLY, After("for")]


class Offered(Event):
    offer: Offer

    def apply(self, game: Wasteland) -> None:
        others = [it for it in game.offers if it.item.name != self.offer.item.name]
        game.offers = (*others, self.offer)

    def tell(self) -> str:
        return f"For sale: {label(self.offer.item)}, at {counted(self.offer.price, 'Slug')}."


class OfferTaken(Event):
    item: str

    def apply(self, game: Wasteland) -> None:
        game.offers = tuple([it for it in game.offers if it.item.name != self.item])


class TooDear(Event):
    who: str
    item: str
    price: int
    slugs: int

    def tell(self) -> str:
        return (
            f"{self.who} buys nothing: this {self.item} costs {self.price:,} Slugs, "
            f"and they have {self.slugs:,}. It stays on offer."
        )


def price_of(item: Item) -> int:
    if item.cost is None:
        raise AgainstTheRules(f"{item.name} has no list price. The GM must say for how much.")
    change = _FOR_QUALITY.get(item.die or 0, 0) if item.has_quality else 0
    return max(1, item.cost + change)


def _at_its_cheapest(item: Item) -> int:
    return price_of(structs.replace(item, die=4))


def _asking_price(game: Wasteland, _: Mapping[str, str], ware: str) -> str:
    for offer in game.offers:
        if offer.item.name == ware:
            quality = f", d{offer.item.die}" if offer.item.has_quality else ""
            return counted(offer.price, "Slug") + quality
    listed = MODELS.find(game, ware) or ITEMS.get(game, ware)
    if listed.cost is None:
        return "no list price"
    if isinstance(listed, Model):
        return counted(listed.cost, "Slug")
    if listed.has_quality:
        return f"{counted(_at_its_cheapest(listed), 'Slug')} or more"
    return counted(price_of(listed), "Slug") + (
        f" for {listed.bundle}" if listed.bundle > 1 else ""
    )


def _resale(item: Item, count: int) -> int:
    return 0 if item.die == 0 else price_of(item) * count // (2 * item.bundle)


def _bid(game: Wasteland, said: Mapping[str, str], name: str) -> str:
    item = game.get(said["actor"], Hero).items[name]
    if item.cost is None:
        return "no list price"
    many = min(item.count, item.bundle)
    return counted(_resale(item, many), "Slug") + (f" for {many}" if many > 1 else "")


def _a_die(sides: int | None) -> int | None:
    if sides is not None and sides not in (4, 6, 8, 10, 12, 20):
        raise AgainstTheRules("A usage or quality die has 4, 6, 8, 10, 12 or 20 sides.")
    return sides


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
    routine = True

    item: ItemName
    price: Price = None
    die: int | None = None

    def run(self, table: Play) -> None:
        item = structs.replace(ITEMS.get(table.game, self.item), die=_a_die(self.die))
        _put_on_sale(table, item, self.price)


class Buy(Action):
    """Buy gear or a vehicle. A weapon or armour that is not on offer has its quality rolled, and
    stays on offer if that makes it too dear."""

    verb = "buy"

    ware: Annotated[str, Pick("item or vehicle", _wares), Caption(_asking_price)]
    count: Annotated[Many, Typed.BARE] = 1
    price: Price = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := not_at_ease(hero, "shopping"):
            return reason
        if model := MODELS.find(game, self.ware):
            if (model.cost is None and self.price is None) or self.count > 1:
                return "Vehicles are bought one at a time, at a list price or the GM's."
            return cannot_pay(hero, self._price(model.cost or 0))
        item = ITEMS.get(game, self.ware)
        offer = _on_offer(game, item.name)
        if reason := cannot_carry(hero, item, self.count * item.bundle):
            return reason
        if self.count > 1 and (offer or item.has_quality):
            return "Those are bought one at a time."
        if offer or self.price is not None:
            return cannot_pay(hero, self._price(offer.price if offer else 0))
        if not item.has_quality:
            return cannot_pay(hero, self.count * price_of(item))
        if (least := _at_its_cheapest(item)) > hero.slugs:
            return f"That costs {least:,} Slugs or more; {hero.name} has {hero.slugs:,}."
        return None

    def _price(self, listed: int) -> int:
        return listed if self.price is None else self.price

    def run(self, table: Play) -> None:
        game = table.game
        hero = game.the(self.actor, Hero)
        if model := MODELS.find(game, self.ware):
            (name,) = game.next_names(model.name)
            add_slugs(table, hero, -self._price(model.cost or 0))
            table.emit(fuelled(name, model, hero.place))
            return
        item = ITEMS.get(game, self.ware)
        offer = _on_offer(game, item.name)
        if offer is None and item.has_quality:
            offer = _put_on_sale(table, item, self.price)
        if offer is None:
            price = self.count * price_of(item) if self.price is None else self.price
            add_slugs(table, hero, -price)
            receive(table, hero, as_found(table, hero.name, item, self.count * item.bundle))
        elif (price := self._price(offer.price)) <= hero.slugs:
            add_slugs(table, hero, -price)
            table.emit(OfferTaken(item.name))
            receive(table, hero, offer.item)
        else:
            table.emit(TooDear(hero.name, item.name, price, hero.slugs))


def _on_offer(game: Wasteland, name: str) -> Offer | None:
    return next((it for it in game.offers if it.item.name == name), None)


class Sell(Action):
    """Sell an item for half its price, or for the GM's."""

    verb = "sell"

    item: Annotated[Carried, Caption(_bid)]
    count: Annotated[Positive, Typed.BARE] = 1
    price: Price = None

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.actor, Hero)
        if reason := not_at_ease(hero, "selling") or lacks(hero, self.item, self.count):
            return reason
        if self.price is None and not _resale(item := hero.items[self.item], self.count):
            why = "it is broken" if item.die == 0 else "half the price is less than a Slug"
            more = "Sell more at once, drop" if item.count > self.count else "Drop"
            return f"That would fetch nothing, as {why}. {more} it, or have the GM add: for N"
        return None

    def run(self, table: Play) -> None:
        hero = table.game.the(self.actor, Hero)
        price = _resale(hero.items[self.item], self.count) if self.price is None else self.price
        part_with(table, hero, self.item, self.count, "sells")
        add_slugs(table, hero, price)


class Loot(Command):
    """A character finds an item, or Slugs. Quality is rolled unless `die` gives it."""

    verb = "loot"
    routine = True

    who: Who
    item: Annotated[str, Pick("item", _loot)]
    count: Annotated[Positive, Typed.BARE] = 1
    die: int | None = None
    called: NewName = ""
    advanced: bool = False

    def check(self, game: Wasteland) -> str | None:
        hero = game.get(self.who, Hero)
        if plain(self.item) == plain(SLUGS):
            return None
        item = self._find(game)
        if self.die and not (item.has_quality or item.usage):
            return f"{item.name} has no die."
        return cannot_carry(hero, item, self.count)

    def _find(self, game: Wasteland) -> Item:
        item = ITEMS.get(game, self.item)
        name, advanced = tidy(self.called or item.name), item.advanced or self.advanced
        return structs.replace(
            item, name=name, die=_a_die(self.die), advanced=advanced, strange=item.tech
        )

    def run(self, table: Play) -> None:
        hero = table.game.the(self.who, Hero)
        if plain(self.item) == plain(SLUGS):
            add_slugs(table, hero, self.count)
            return
        receive_many(table, hero, self._find(table.game), self.count, find=True)
