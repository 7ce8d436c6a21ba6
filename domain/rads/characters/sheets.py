"""The sheets of Free Rads, Extras and fights."""

from msgspec import structs

from ...sheet import Gauge, Hex, HexMap, Piece, Row, Section, Sheet
from ...text.names import counted
from ..state.combat import AID, SABOTAGE, Combat
from ..state.fighters import Extra, Fighter, FreeRad
from ..state.grid import grid_of
from ..state.terms import APPROACHES, ASPECTS
from ..state.world import RadsWorld


def rad_sheet(game: RadsWorld, rad: FreeRad) -> Sheet:
    conditions = (
        ["dead"] if rad.dead else ([f"{rad.energy} to every roll"] if rad.energy < 0 else [])
    )
    if rad.untreatable:
        conditions.append("untreatable this scene")
    combat = (
        Row("Speciality", rad.speciality, "speciality"),
        Row("Tactical move", rad.first_move, "first_move"),
        Row("Tactical move", rad.second_move, "second_move"),
        Row("Movement", rad.speed()),
        *([Row("Hex", rad.hex)] if rad.hex else []),
    )
    (average,) = [it for it in APPROACHES if it not in (rad.best, rad.worst)]
    approaches = (
        Row("Best (2d10)", rad.best, "best"),
        Row("Average (2d8)", average),
        Row("Worst (2d6)", rad.worst, "worst"),
    )
    weapons = tuple(
        Row(it.name, f"{it.damage:+}, demons {it.against_demons:+}, {it.range}")
        for it in rad.weapons.values()
    )
    life = Row("Day job", rad.job, "job"), Row("Gift", rad.gift, "gift")
    return Sheet(
        rad.name,
        "character",
        f"{rad.speciality} Free Rad",
        (Gauge("Energy", rad.energy, rad.max_energy, "energy"),),
        (*conditions, *_fight_conditions(game, rad)),
        (
            Section("Combat", combat),
            Section("Approaches", approaches),
            Section("Weapons", weapons),
            Section("Life", tuple(row for row in life if row.value)),
        ),
    )


def extra_sheet(game: RadsWorld, extra: Extra) -> Sheet:
    seen = [Row("Hex", hex)] if (hex := extra.hex or extra.lair) else []
    if extra.seen_reach > 1:
        seen.append(Row("Has attacked from", counted(extra.seen_reach, "space")))
    if extra.down:
        conditions = ("escaped" if extra.escaped else "defeated",)
    else:
        conditions = (("wavering",) if extra.wavering else ()) + _fight_conditions(game, extra)
    if not _is_measured(extra):
        summary = "demon" if extra.looks_demonic else "Extra"
        sections = (Section("In a fight", tuple(seen)),) if seen else ()
        return Sheet(extra.name, "creature", summary, (), conditions, sections)

    def rows(*fields: str) -> tuple[Row, ...]:
        return tuple(Row(it.title(), extra.read(it), it) for it in fields)

    summary = "demon" if extra.demonic else "human"
    return Sheet(
        extra.name,
        "creature",
        summary if extra.demonic == extra.looks_demonic else f"{summary} in disguise",
        (Gauge("Energy", extra.energy, extra.max_energy, "energy"),),
        conditions,
        (
            Section("Scores", rows(*ASPECTS, "damage")),
            Section("In a fight", (*rows("range", "movement", "attacks"), *seen)),
        ),
    )


def _is_measured(fighter: Fighter) -> bool:
    """Whether this state holds their numbers. The players' has none of an Extra's."""
    return fighter.max_energy > 0


def _fight_conditions(game: RadsWorld, fighter: Fighter) -> tuple[str, ...]:
    fight, who = game.find(fighter.encounter, Combat), fighter.name
    if fight is None:
        return ()
    found = ["fleeing"] if who in fight.fleeing else []
    if who in fight.testing:
        found.append("on a test")
    found += [f"+{AID} {aspect}" for name, aspect in sorted(fight.aids) if name == who]
    found += [
        f"-{SABOTAGE} {aspect}{' next round' if round > fight.round else ''}"
        for name, aspect, round in sorted(fight.cuts)
        if name == who and round >= fight.round
    ]
    found += [f"delayed by {fight.delays[who]}"] if who in fight.delays else []
    found += [f"holding {fight.held[who][0].title()}"] if who in fight.held else []
    found += [f"{it} on {hex}" for name, it, hex in sorted(fight.dropped) if name == who]
    return tuple(found)


def fight_sheet(game: RadsWorld, fight: Combat) -> Sheet:
    plain = fight.sheet(game)
    sections = [*plain.sections]
    if not fight.outcome:
        dice = tuple(_dice_row(fight, who) for who in fight.rads)
        sections.append(Section("Attack, defence, tactics", dice))
        if fight.acting and _is_measured(game.fighters[fight.acting]):
            left = Row("Actions", fight.actions), Row("Movement", counted(fight.spaces, "space"))
            sections.append(Section(f"Left for {fight.acting}", left))
    return structs.replace(plain, sections=tuple(sections), map=hex_map(game))


def _dice_row(fight: Combat, who: str) -> Row:
    dice = fight.spreads.get(who)
    if dice is None:
        return Row(who, "to be picked")
    place = f"; place {fight.places[who]}" if who in fight.places else ""
    return Row(who, f"{dice.attack}, {dice.defence}, {dice.tactics}{place}")


def hex_map(game: RadsWorld) -> HexMap | None:
    if game.board is None:
        return None
    grid = grid_of(game.board)
    hexes = tuple(Hex(label, q, r, label in grid.walls) for label, (q, r) in grid.axial.items())
    pieces = tuple(
        Piece(name, label, it.side, it.down, it.hidden)
        for name, it in game.named.items()
        if isinstance(it, Fighter) and (label := it.hex or it.lair)
    )
    return HexMap(hexes, pieces, "{who} move {hex}", "place {who} {hex}", game.board.squares)
