"""The sheets of fighters and vehicles. Players get an enemy's without its numbers."""

from collections.abc import Iterator

from ..sheet import Gauge, Row, Section, Sheet
from ..text.names import listed
from .gear.carrying import slots, slots_used
from .state.car import Car, ShedSuit
from .state.effects import CALENDAR
from .state.fight import STYLES, Fight
from .state.fighter import ARMOUR_FIELDS, POINTS, Fighter
from .state.gear import AMMO, Item, extra, spare
from .state.hazards import Source
from .state.skills import ATTRIBUTES
from .state.wasteland import Wasteland


def fighter_sheet(fighter: Fighter, game: Wasteland) -> Sheet:
    def rows(*fields: str) -> tuple[Row, ...]:
        return tuple(Row(it.replace("_", " ").capitalize(), fighter.read(it), it) for it in fields)

    gauges: tuple[Gauge, ...] = ()
    pace = (*rows("move"), *_speed(fighter)) if fighter.max_bp else ()
    sections = [Section("Place", (*rows("position", "cover"), *pace))]
    if fighter.max_bp:  # Players know none of an enemy's numbers.
        gauges = (
            Gauge("BP", fighter.bp, fighter.cap, "bp"),
            Gauge("Rads", fighter.rads, fighter.max_bp, "rads", harm=True),
        )
        body = Row("BP before Rads", fighter.max_bp, "max_bp"), *rows("injury", *ARMOUR_FIELDS)
        sections[:0] = (
            Section("Attributes", rows(*ATTRIBUTES)),
            Section("Skills", rows(*[it for it in fighter.codes if it not in ATTRIBUTES])),
            Section("Body", body),
        )
    if not fighter.sealed:
        sections.append(Section("Points", rows(*POINTS)))
    sections.append(Section("Crippled", rows(*dict.fromkeys(fighter.crippled))))
    sections.append(Section("Gear", tuple((_gear if fighter.max_bp else _gear_seen)(fighter))))
    kind = fighter.creature or fighter.kind or fighter.species
    return Sheet(
        fighter.name,
        "creature" if fighter.sealed else "character",
        f"{kind}, at {fighter.position} m",
        gauges,
        tuple(_conditions(fighter, game)),
        tuple(section for section in sections if section.rows),
    )


def _speed(fighter: Fighter) -> tuple[Row, ...]:
    return (Row("Move now", fighter.speed),) if fighter.speed != fighter.move else ()


def _conditions(fighter: Fighter, game: Wasteland) -> Iterator[str]:
    if fighter.wound != "Unhurt":
        yield fighter.wound
    if fighter.radiation != "None":
        yield f"{fighter.radiation} radiation"
    for location in dict.fromkeys(fighter.crippled):
        yield f"{location} Crippled{' twice' if fighter.crippled.count(location) > 1 else ''}"
    if fighter.grounded:
        yield "grounded"
    now = game.now(fighter)
    for effect, span in fighter.effects.items():
        label = "-1D from the stun" if effect == "stunned" else effect
        yield f"{label} ({'next round' if span.start > now else CALENDAR.words(span.end - now)})"
    if fight := game.fight_of(fighter):
        yield from _stances(fight, fighter.name)


def _stances(fight: Fight, who: str) -> Iterator[str]:
    if aim := fight.aims.get(who):
        yield f"aiming at {aim.target} (+{aim.dice}D)"
    for style in STYLES:
        if guard := fight.guards(style).get(who):
            total = "" if guard.difficulty is None else f" {guard.difficulty}"
            yield f"{'full ' if guard.full else ''}{style}{total}"
    if who in fight.declared and who in fight.waiting:
        yield f"{fight.actions_left(who)} of {fight.declared[who]} actions left"


def _gear_seen(enemy: Fighter) -> Iterator[Row]:
    return (Row(name, "in hand" if name == enemy.held else "seen") for name in enemy.items)


def _gear(fighter: Fighter) -> Iterator[Row]:
    stock, listed_already = fighter.stock, {*fighter.items}
    for name, item in fighter.items.items():
        if not item.skill:
            worn = (
                " (in the pack)"
                if name in fighter.stowed
                else (" (worn)" if item.is_armour else "")
            )
            yield Row(name + worn, stock[name], name)
            continue
        yield Row(f"{name} (in hand)" if name == fighter.held else name, _weapon(fighter, item))
        if name in fighter.damage:
            yield Row(f"{name} damage", str(fighter.damage[name]), f"{name} damage")
        if item.rounds or item.thrown or stock[name] != 1:
            yield Row(f"{name} {'loaded' if item.rounds else 'count'}", stock[name], name)
        kept = [it for it in (*[spare(name, it) for it in AMMO], extra(name)) if it in stock]
        yield from (Row(it, stock[it], it) for it in kept)
        listed_already.update(kept)
    yield from (Row(it, n, it) for it, n in stock.items() if n and it not in listed_already)
    if not fighter.sealed:
        yield Row("Slots", f"{slots_used(fighter)} of {slots(fighter)}")


def _weapon(fighter: Fighter, weapon: Item) -> str:
    dents = fighter.dents.get(weapon.name)
    facts = (
        "" if fighter.sealed else str(weapon.damage),
        "plus Strength Damage" if weapon.adds_strength else "",
        weapon.damage_type,
        f"{'/'.join(map(str, weapon.range))} m" if weapon.range else "close",
        "thrown" if weapon.thrown else "",
        f"blast {'/'.join(map(str, weapon.blast))} m" if weapon.blast else "",
        fighter.mode_of(weapon) if weapon.rounds else "",
        fighter.ammo.get(weapon.name, "").replace("standard", ""),
        f"{weapon.body_points - dents} of {weapon.body_points} BP" if dents else "",
    )
    return ", ".join(filter(None, facts))


def car_sheet(car: Car, game: Wasteland) -> Sheet:
    state = ["exploded"] if car.exploded else (["wrecked"] if car.wrecked else [])
    state += [f"{it} ({CALENDAR.words(span.end - game.clock)})" for it, span in car.effects.items()]
    if isinstance(car, ShedSuit):
        return Sheet(car.name, "vehicle", f"lying at {car.position} m", (), tuple(state[1:]))
    rows = [Row(it.capitalize(), car.read(it), it) for it in ("armour", "move", "position")]
    numbers = Section("Numbers", (*rows, Row("Aboard", listed(car.crew))))
    bp = Gauge("BP", car.health, car.full_health, "bp")
    return Sheet(car.name, "vehicle", f"at {car.position} m", (bp,), tuple(state), (numbers,))


def hazard_row(source: Source) -> Row:
    reach = "everywhere" if source.radius is None else f"within {source.radius} m"
    return Row(source.name, f"{source.dice}D at {source.position} m, {reach}")
