"""Does the default agent blunder with any item, ability or creature of any catalogue?

    python benchmarks/catalogue_study.py [WORD]

`greedy` must never be clearly worse than `first`, on either side, nor clearly worse for being
given one more thing, and its fights must end. Each pairing gets a few runs, and any that looks bad
many more on other dice. With WORD, only the entries whose system, kind or name holds it are tried.
"""

import sys
from typing import NamedTuple, get_args

from radlog.domain.fallout_d6.characters.entries import CREATURES as FALLOUT_CREATURES
from radlog.domain.fallout_d6.gear.catalogue import GEAR
from radlog.domain.rad_hack.state.catalogues import ABILITIES, BESTIARY, ITEMS
from radlog.domain.rads.state.terms import TacticalMove
from radlog.domain.rads.state.world import CREATURES as RADS_CREATURES
from radlog.domain.rads.state.world import WEAPONS
from radlog.playtest import Plan, Variant, compare, variant
from radlog.playtest.intervals import Z
from radlog.session.scenario_files.loading import check_scenario

SUSPICIOUS = -0.04
CLEAR = 3
"""In standard errors, as hundreds of pairings are tried."""
ROUNDS = 40
CLASSES = {"mutation": "Mutant", "module": "Robot", "power": "Psionic"}


class Pairing(NamedTuple):
    """`better` should not win clearly less often than `worse`."""

    name: str
    claim: str
    worse: Variant
    better: Variant


def played(tables, **agents):
    return variant(check_scenario("study", tables), rounds=ROUNDS, **agents)


def given(name, without, with_it):
    yield Pairing(name, "greedy is no worse for having it", played(without), played(with_it))
    yield Pairing(
        name, "greedy is no worse than first", played(with_it, party="first"), played(with_it)
    )


def met(name, tables):
    yield Pairing(
        name, "greedy is no worse than first", played(tables, party="first"), played(tables)
    )
    yield Pairing(
        name, "greedy plays it no worse than first", played(tables), played(tables, foes="first")
    )


def rad_hack():
    def fight(enemy=None, hp=9, **sheet):
        stats = dict.fromkeys(("STR", "DEX", "CON", "INT", "WIS", "CHA"), 12)
        hero = {"hp": hp, "stats": stats, "slugs": 30, "gear": ["Machete"], **sheet}
        return {
            "rules": "rad-hack",
            "characters": [{"name": name, **hero} for name in ("Ada", "Bo")],
            "enemies": [enemy or {"name": "Thug", "hd": 2, "count": 2}],
        }

    for item in ITEMS.book.values():
        # A powered thing is tried with its Energy Pack, and a weapon without one too.
        for pack in ([["Energy Pack"]] if item.powered else []) + [[]] * (
            item.is_weapon or not item.powered
        ):
            kit = ["Machete", *pack]
            name = f"rad-hack item {item.name}" + ", powered" * bool(pack)
            yield name, given(name, fight(gear=kit), fight(gear=[*kit, item.name]))
        if item.is_weapon:
            name = f"rad-hack item {item.name}, as the only weapon"
            yield name, given(name, fight(gear=[]), fight(gear=[item.name]))
    for ability in ABILITIES.book.values():
        sheet = {"class": CLASSES[ability.kind], "gear": ["Knife"], "hp": 12}
        name = f"rad-hack ability {ability.name}"
        yield name, given(name, fight(**sheet), fight(**sheet, abilities=[ability.name]))
    for creature in BESTIARY.book.values():
        hd = creature.hd if isinstance(creature.hd, int) else 3
        enemy = {"name": creature.name, "count": max(1, 5 // hd)}
        name = f"rad-hack creature {creature.name}"
        yield name, met(name, fight(enemy, hp=6 + 3 * hd, level=hd, gear=["Machete", "Handgun"]))


def fallout():
    def fight(gear, creature="Raider", count=2):
        skills = dict.fromkeys(("guns", "melee weapons", "acrobat", "first aid"), "4D")
        attributes = dict.fromkeys(("Strength", "Perception", "Endurance", "Agility"), "3D")
        hero = {"attributes": attributes, "skills": skills, "gear": gear}
        return {
            "rules": "fallout-d6",
            "characters": [{"name": name, **hero} for name in ("Ada", "Bo")],
            "enemies": [{"creature": creature, "count": count}],
        }

    for item in GEAR.book:
        name = f"fallout-d6 item {item}"
        yield (
            name,
            given(name, fight(["Light Pistol"], count=3), fight(["Light Pistol", item], count=3)),
        )
        if GEAR.book[item].skill:
            name = f"fallout-d6 item {item}, as the only weapon"
            yield name, given(name, fight([], count=1), fight([item], count=1))
    for creature in FALLOUT_CREATURES.book:
        name = f"fallout-d6 creature {creature}"
        yield name, met(name, fight(["Hunting Rifle", "Machete"], creature))


def rads():
    def fight(gear=(), creature="Agent", count=4, moves=("advance", "savage")):
        rad = {"speciality": "alert", "moves": [*moves], "gear": [*gear], "energy": 12}
        return {
            "rules": "rads",
            "characters": [{"name": name, **rad} for name in ("Ada", "Bo")],
            "enemies": [{"name": creature, "count": count}],
        }

    for weapon in WEAPONS.book:
        name = f"rads item {weapon}"
        yield name, given(name, fight(), fight([weapon]))
    for move in [it for it in get_args(TacticalMove) if it != "advance"]:
        name, tables = f"rads ability {move}", fight(moves=("advance", move))
        banned = variant(check_scenario("study", tables), rounds=ROUNDS, forbid=move)
        yield name, [Pairing(name, "greedy is no worse for having it", banned, played(tables))]
    for creature in RADS_CREATURES.book.values():
        name = f"rads creature {creature.name}"
        yield (
            name,
            met(name, fight(creature=creature.name, count=max(1, 40 // creature.energy - 1))),
        )


def entries():
    """Each name with its pairings, which are made only when they are asked for."""
    for system in (rad_hack, fallout, rads):
        yield from system()


def blunder(pairing, few=50, many=500):
    """What is wrong, in words, or nothing."""
    sides = [pairing.worse, pairing.better]
    glance = compare(sides, Plan(few, "glance", 1))
    if faulty := next((it for it in glance.variants if it.faults), None):
        return next(it.fault for it in faulty.odd_runs if it.fault)
    for side, report in zip(sides, glance.variants, strict=True):
        if side.party == side.foes and report.stalemates > few / 10:
            return f"{report.stalemates} of {few} fights between greedy players never end"
    if glance.differences[0].difference > SUSPICIOUS:
        return None
    (change,) = compare(sides, Plan(many, "close look", 1)).differences
    error = (change.interval[1] - change.interval[0]) / 2 / Z
    if change.difference > -CLEAR * error:
        return None
    return f"it is untrue that {pairing.claim}, by {-100 * change.difference:.0f} points"


def main(word):
    tried = found = 0
    for name, pairings in entries():
        for pairing in pairings if word.lower() in name.lower() else ():
            tried += 1
            if fault := blunder(pairing):
                found += 1
                print(f"{name}: {fault}", flush=True)
    print(f"{found} blunders in {tried} pairings.")
    return int(found > 0)


if __name__ == "__main__":
    sys.exit(main(" ".join(sys.argv[1:])))
