"""Run this file to write the page's tables again from the data."""

import re
from itertools import groupby
from pathlib import Path

from radlog.domain.rad_hack import RULES
from radlog.domain.rad_hack.state.catalogues import ABILITIES, BESTIARY, ITEMS, MODELS, PROFESSIONS

PAGE = Path(__file__).parents[2] / "docs" / "rules" / "rad-hack-tables.md"
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)


def words(*parts):
    return ", ".join(part for part in parts if part)


def table(heads, rows):
    """Neighbours that differ only in name share a row."""
    lines = [f"| {heads} |", "|---" * (heads.count("|") + 1) + "|"]
    for facts, alike in groupby(rows, lambda row: row[1:]):
        cells = [words(*(row[0] for row in alike)), *("-" if it is None else it for it in facts)]
        lines.append(f"| {' | '.join(map(str, cells))} |")
    return "\n".join(lines) + "\n"


def notes(item):
    return words(
        (item.has_quality and f"{item.weight} {item.kind}")
        or (item.kind not in ("gear", "pack") and item.kind),
        item.is_weapon and item.range.title(),
        item.ap and f"{item.ap} AP",
        item.usage and f"usage d{item.usage}",
        item.bundle > 1 and f"{item.bundle} for the price",
        item.carries and f"carries {item.carries} more",
        item.explodes and "dice explode",
        item.slugs and "fires Slugs",
        item.auto and "full auto",
        item.powered and "needs an Energy Pack",
        item.once and "one use",
    )


def nature(it):
    mutations = it.mutations and f"{it.mutations} mutation{'s' * (it.mutations > 1)}"
    return words(it.machine and "machine", it.human and "human", mutations)


def tables():
    game = RULES.game()
    items, abilities = ITEMS.entries(game), ABILITIES.entries(game)
    plain = [it for it in items if not it.tech]
    arms = [(it.name, it.cost, notes(it)) for it in plain if it.has_quality]
    gear = [(it.name, it.cost, notes(it)) for it in plain if not it.has_quality]
    gear.sort(key=lambda row: (row[1] is None, row[1] or 0, row[2]))
    creatures = [(it.name, it.hd, nature(it)) for it in BESTIARY.entries(game)]
    vehicles = [
        (it.name, it.cost, it.size, it.seats, it.hp, it.ap, it.ram or None)
        for it in MODELS.entries(game)
    ]
    callings = [(it.name, "profession") for it in PROFESSIONS.entries(game)]
    return [
        table("Name | Slugs | Notes", arms),
        table("Name | Slugs | Notes", gear),
        table("Name | Slugs | Notes", [(it.name, it.cost, notes(it)) for it in items if it.tech]),
        table("Model | Slugs | Size | Seats | HP | AP | Ram", vehicles),
        table("Name | HD | Notes", creatures),
        table("Names | Kind", [(it.name, it.kind) for it in abilities] + callings),
    ]


def test_the_manuals_tables_agree_with_the_data():
    assert TABLE.findall(PAGE.read_text(encoding="utf-8")) == tables(), __doc__


if __name__ == "__main__":
    fresh = iter(tables())
    page = TABLE.sub(lambda _: next(fresh), PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")
