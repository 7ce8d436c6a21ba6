"""The sheets of characters, creatures and vehicles."""

from ..sheet import Gauge, Row, Section, Sheet
from .book.amounts import time_of_day
from .book.effects import STATS
from .book.entries import Item
from .core.ranges import gap, range_name
from .core.sides import opponents
from .effects.descriptions import Describer
from .harm.radiation import ZONES
from .state.creature import Creature
from .state.fighter import Fighter
from .state.hero import Hero
from .state.vehicle import Car
from .state.wasteland import Wasteland


def _die(sides: int) -> str:
    return f"d{sides}" if sides else "exhausted"


def _sections(**rows: list[Row]) -> tuple[Section, ...]:
    return tuple(Section(title, tuple(them)) for title, them in rows.items() if them)


def _conditions(game: Wasteland, fighter: Fighter, *more: object) -> tuple[str, ...]:
    aboard = fighter.vehicle and f"aboard {fighter.vehicle}"
    statuses = [it.describe(game.clock) for it in fighter.statuses]
    return tuple(it for it in (*more, aboard, *statuses) if it and isinstance(it, str))


def _ranges(game: Wasteland, fighter: Fighter) -> list[Row]:
    """To each opponent who is not Close."""
    afar = [it for it in opponents(game, fighter) if fighter.encounter and gap(fighter, it)]
    rows = [Row(it.name, range_name(gap(fighter, it))) for it in afar]
    return [Row("Place", fighter.place, "place"), *rows]


def _abilities(game: Wasteland, fighter: Fighter) -> list[Row]:
    if not fighter.full_ability_die:
        return []
    return [
        Row("Ability die", _die(fighter.ability_die), "ability_die"),
        Row("When rested", _die(fighter.full_ability_die), "full_ability_die"),
        *[Row(it.name, Describer(game, fighter).ability(it)) for it in fighter.abilities],
    ]


def _item(hero: Hero, item: Item) -> Row:
    parts = (
        (item.count > 1 or item.die is None) and f"x{item.count}",
        item.die is not None and (f"d{item.die}" if item.die else "broken"),
        item.is_weapon and f"{item.weight} {item.kind}, {item.range.title()}",
        item.ap and f"{item.ap} AP",
        item.name == hero.weapon and "in hand",
        item.worn and "worn",
        item.jammed and "jammed",
        item.strange and "not understood",
        item.powered and not hero.first("pack") and "no Energy Pack",
        item.ammo is not None and f"{item.ammo} rounds of {item.poison}",
    )
    return Row(item.name, ", ".join(part for part in parts if part), item.name)


def _uses(game: Wasteland, hero: Hero) -> list[Row]:
    """Apart from the gear's own rows, whose values are what `set` and `why` deal in."""
    told = {it.name: Describer(game, hero).item(it) for it in hero.items.values() if not it.strange}
    return [Row(name, does) for name, does in told.items() if does]


def hero_sheet(game: Wasteland, hero: Hero) -> Sheet:
    spare = hero.totals.ap
    gauges = [
        Gauge("HP", hero.hp, hero.max_hp, "hp"),
        Gauge("AP", hero.ap + spare, hero.max_ap + spare, "ap"),
    ]
    free, most = hero.load_limits()
    calling = hero.calling
    numbers = [
        Row("Level", hero.level, "level"),
        Row("Maximum HP", hero.max_hp, "max_hp"),
        Row("Damage", f"d{calling.armed}, unarmed d{calling.unarmed}".replace("d1", "1")),
        Row("Slugs", hero.slugs, "slugs"),
        Row("Load", f"{hero.load()} of {free} (at most {most})"),
        Row("Time", time_of_day(game.clock)),
    ]
    if calling.radiation_die:
        steps = (calling.radiation_die - 4) // 2 + 1
        gauges.append(Gauge("Rads", hero.rads, max(steps, hero.rads), "rads", harm=True))
        numbers.append(Row("Radiation die", _die(hero.radiation_die()), "rads"))
    if calling.favours:
        numbers.append(Row("Heavy weapons", hero.arms))
    if hero.kind == "Psionic":
        numbers.append(
            Row("Precognition", "ready" if hero.precognition else "used", "precognition")
        )
    down = "dead" if hero.dead else "knocked out" if hero.knocked_out else "Out of Action"
    title = f"{hero.owner}'s" if hero.owner else f"level {hero.level}"
    clothes = [] if hero.owner else [Row("Clothes", "one set, no load")]
    return Sheet(
        hero.name,
        "character",
        f"{title} {hero.kind} {hero.profession}".strip(),
        tuple(gauges),
        _conditions(
            game,
            hero,
            hero.down and down,
            hero.zone and not hero.dead and f"in {ZONES[hero.zone]} radiation",
            hero.mishap and f"mishap with {hero.mishap}",
        ),
        _sections(
            Stats=[Row(stat, hero.stat(stat), stat) for stat in STATS],
            Numbers=numbers,
            Abilities=_abilities(game, hero),
            Gear=[*clothes, *[_item(hero, item) for item in hero.items.values()]],
            Effects=_uses(game, hero),
            Range=_ranges(game, hero),
        ),
    )


def _triggers(game: Wasteland, creature: Creature) -> list[Row]:
    effects = {"On meeting": creature.on_meeting, "On defeat": creature.on_defeat}
    return [Row(when, Describer(game, creature).effects(it)) for when, it in effects.items() if it]


def creature_sheet(game: Wasteland, creature: Creature) -> Sheet:
    known = bool(creature.max_hp)
    numbers = [Row("HD", creature.level, "hd")]
    if known:
        spare = creature.totals.ap
        numbers += [
            Row("Maximum HP", creature.max_hp, "max_hp"),
            Row("AP", creature.ap + spare, "ap"),
        ]
    machine, human = " machine" if creature.machine else "", " human" if creature.human else ""
    return Sheet(
        creature.name,
        "creature",
        f"HD {creature.level}{machine}{human}",
        (Gauge("HP", creature.hp, creature.max_hp, "hp"),) if known else (),
        _conditions(game, creature, creature.down and "defeated"),
        _sections(
            Numbers=numbers,
            Moves=[Row(it.name, Describer(game, creature).move(it)) for it in creature.moves],
            Abilities=_abilities(game, creature),
            Effects=_triggers(game, creature) if known else [],
            Range=_ranges(game, creature),
            Notes=[Row("For the GM", creature.notes)] if creature.notes else [],
        ),
    )


def car_sheet(car: Car) -> Sheet:
    model = car.model
    rows = [
        Row("Seats", f"{len(car.crew)} of {model.seats}"),
        Row("Fuel", _die(car.fuel) if car.fuel else "empty", "fuel"),
        Row("Ram", model.ram or "none"),
        Row("Place", car.place, "place"),
    ]
    rows += [Row("Scrap", car.scrap, "scrap")] if car.wreck else []
    rows += [Row("Mounted", car.gun.name)] if car.gun else []
    rows += [Row("Towing", car.towing)] if car.towing else []
    rows += [Row("Notes", model.notes)] if model.notes else []
    return Sheet(
        car.name,
        "vehicle",
        f"{model.name}, size {model.size}",
        (Gauge("HP", car.health, car.full_health, "health"), Gauge("AP", car.ap, model.ap, "ap")),
        (car.wreck,) if car.wreck else (("moving",) if car.moving else ()),
        _sections(
            Numbers=rows,
            Crew=[Row(who, "passenger" if n else "driver") for n, who in enumerate(car.crew)],
        ),
    )
