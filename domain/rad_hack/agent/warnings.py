"""What keeps a character from fighting as their sheet suggests, for a playtest to point out."""

from collections.abc import Iterator

from ...text.names import without_number
from ..book.entries import Item
from ..combat.weapons import cannot_fire
from ..core.burdens import skilled
from ..gear.inventory import tech_is_idle
from ..state.catalogues import ITEMS
from ..state.hero import Hero
from ..state.wasteland import Wasteland


def warnings(game: Wasteland, hero: Hero) -> Iterator[str]:
    who, armed = hero.name, False
    for item in hero.items.values():
        if item.is_weapon:
            reason = cannot_fire(hero, item) if item.die else "It is broken."
            armed = armed or not reason
        else:
            reason = tech_is_idle(hero, item) if item.tech else None
        if reason:
            yield f"{who} cannot use {_what_it_is(game, item)}. {reason}"
        elif (item.worn or item.name == hero.weapon) and not skilled(hero, item):
            what = _what_it_is(game, item)
            yield f"{who} is not trained for {what}, and fights the worse for it."
    if not (armed or hero.owner or any(move.attack for it in hero.abilities for move in it.moves)):
        yield f"{who} is unarmed."
    if hero.load() > hero.load_limits()[0]:
        yield f"{who} is encumbered, and has Disadvantage on every test."
    half_the_usual = 4 + hero.level * (hero.calling.hit_die + 1) / 4
    if hero.level > 2 and hero.max_hp + hero.withered < half_the_usual:
        yield (
            f"{who} has few HP for level {hero.level}. Beside `hp`, a level raises neither HP nor "
            "stats: leave out `hp` and `stats` to have them rolled."
        )


def _what_it_is(game: Wasteland, item: Item) -> str:
    """Gear with a name of its own is also told by its entry in the catalogue."""
    entries = [it.name for it in ITEMS.entries(game) if item.is_like(it)]
    plain = not entries or item.name in entries or without_number(item.name) in entries
    return item.name if plain else f"{item.name} ({entries[0]})"
