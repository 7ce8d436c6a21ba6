"""A fighter's sheet. To players an enemy has no numbers, so those parts are left out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..sheet import Gauge, Row, Section, Sheet
from .effects import duration
from .fighter import ARMOUR_FIELDS, POINTS, Fighter
from .gear import AMMO, Item, spare
from .inventory import slots, slots_used
from .skills import ATTRIBUTES

if TYPE_CHECKING:
    from .game import Fallout


def draw(fighter: Fighter, game: Fallout) -> Sheet:
    def rows(*fields: str) -> tuple[Row, ...]:
        return tuple(Row(it.replace("_", " ").capitalize(), fighter.read(it), it) for it in fields)

    gauges: tuple[Gauge, ...] = ()
    sections = [Section("Place", (*rows("position", "cover", "move"), *_speed(fighter)))]
    if fighter.max_bp:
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
    sections.append(Section("Gear", tuple(_gear(fighter))))
    return Sheet(
        fighter.name,
        "creature" if fighter.sealed else "character",
        f"{fighter.kind if fighter.sealed else fighter.species}, at {fighter.position} m",
        gauges,
        tuple(_conditions(fighter, game)),
        tuple(section for section in sections if section.rows),
    )


def _speed(fighter: Fighter) -> tuple[Row, ...]:
    return (Row("Move now", fighter.speed),) * (fighter.speed != fighter.move)


def _conditions(fighter: Fighter, game: Fallout) -> Iterator[str]:
    if fighter.wound != "Unhurt":
        yield fighter.wound
    if fighter.radiation != "None":
        yield f"{fighter.radiation} radiation"
    for location in dict.fromkeys(fighter.crippled):
        yield f"{location} Crippled{' twice' * (fighter.crippled.count(location) > 1)}"
    if fighter.grounded:
        yield "grounded"
    now = fighter.now(game)
    for effect, span in fighter.effects.items():
        label = "-1D from the stun" if effect == "stunned" else effect
        yield f"{label} ({'next round' if span.start > now else duration(span.end - now)})"
    if fighter.encounter:
        yield from game.named[fighter.encounter].stances(fighter.name)


def _gear(fighter: Fighter) -> Iterator[Row]:
    for item in fighter.items.values():
        name = item.name
        if not item.skill:
            yield Row(name, fighter.stock[name], name)
            continue
        yield Row(f"{name} (in hand)" if name == fighter.held else name, _weapon(fighter, item))
        if name in fighter.damage:
            yield Row(f"{name} damage", str(fighter.damage[name]), f"{name} damage")
        if item.rounds:
            yield Row(f"{name} loaded", fighter.stock[name], name)
            kept = [it for ammo in AMMO if (it := spare(name, ammo)) in fighter.stock]
            yield from (Row(it, fighter.stock[it], it) for it in kept)
    if not fighter.sealed and fighter.codes:
        yield Row("Slots", f"{slots_used(fighter.items.values())} of {slots(fighter.codes)}")


def _weapon(fighter: Fighter, weapon: Item) -> str:
    dents = fighter.dents.get(weapon.name)
    facts = (
        "" if fighter.sealed else str(weapon.damage),
        "plus Strength Damage" * weapon.adds_strength,
        weapon.damage_type,
        f"{'/'.join(map(str, weapon.range))} m" if weapon.range else "close",
        fighter.mode_of(weapon) if weapon.rounds else "",
        fighter.ammo.get(weapon.name, "").replace("standard", ""),
        f"{weapon.body_points - dents} of {weapon.body_points} BP" if dents else "",
    )
    return ", ".join(filter(None, facts))
