"""The bestiary of any game: the creatures that it knows by name, and what each is like."""

from typing import Any

from msgspec import inspect, structs

from ..aggregates import Character
from ..dice import Dice
from ..game import Game
from ..refusal import NotUnderstood
from ..sheet import Sheet
from ..table import Table
from ..text.names import spelled
from ..text.syntax import slots

ENEMIES = "enemies"


def creature_names(game: Game) -> list[str]:
    """The names that `add` offers, of the book and the GM's own. No system need list them twice."""
    add = game.RULES.verbs.get("add")
    for slot in slots(add)[:1] if add else ():
        if slot.pick:
            return [*slot.pick.among(game, {})]
        if slot.suggest:
            return [*slot.suggest.among(game)]
    return []


def entry_keys(game: Game, heading: str) -> tuple[inspect.Field, ...]:
    """The keys of one [[heading]] in this system's files, if they have such a list."""
    match next((it.type for it in game.SCENARIO.file_keys() if it.encode_name == heading), None):
        case inspect.CollectionType(item_type=inspect.StructType(fields=fields)):
            return fields
        case _:
            return ()


def enemy_entry(game: Game, name: str) -> dict[str, Any]:
    """The entry of [[enemies]] that brings one of this creature."""
    name = spelled(name, creature_names(game), "creature")
    for key in entry_keys(game, ENEMIES):
        if key.required:
            return {key.encode_name: name}
    raise NotUnderstood(f"A scenario of {game.RULES.title} has no [[enemies]].")


def creature_sheet(game: Game, name: str) -> Sheet:
    """The sheet of one that has just arrived. What is rolled for each is rolled on spare dice."""
    entry = enemy_entry(game, name)
    empty = structs.replace(game, named={}, absent={}, active=[], decision=None, counters={})
    table = Table(empty.copy(), *Dice.seeded("bestiary"))
    game.SCENARIO.read({ENEMIES: [entry], "start": False}, part=True).set_up(table)
    return table.game.sheet(table.game.each(Character)[0])
