"""What keeps a character from fighting as their sheet suggests, for a playtest to point out."""

from collections.abc import Iterator

from ..combat.weapons import cannot_fire
from ..core.burdens import skilled
from ..gear.inventory import tech_is_idle
from ..state.hero import Hero


def warnings(hero: Hero) -> Iterator[str]:
    who, armed = hero.name, False
    for item in hero.items.values():
        if item.is_weapon:
            reason = cannot_fire(hero, item) if item.die else "It is broken."
            armed = armed or not reason
        else:
            reason = tech_is_idle(hero, item) if item.tech else None
        if reason:
            yield f"{who} cannot use {item.name}. {reason}"
        elif (item.worn or item.name == hero.weapon) and not skilled(hero, item):
            yield f"{who} is not trained for {item.name}, and fights the worse for it."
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
