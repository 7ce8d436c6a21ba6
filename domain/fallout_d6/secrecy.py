"""What players may know of an enemy."""

from msgspec import structs

from ..events import Event
from .state.car import Body
from .state.codes import Code
from .state.gear import Armour, Item
from .state.wasteland import FalloutTable


def emit_numbers(table: FalloutTable, body: Body, event: Event) -> None:
    """Emit an event that holds somebody's numbers, or seal it if theirs are sealed."""
    if body.sealed:
        table.seal(event)
    else:
        table.emit(event)


def as_seen(item: Item) -> Item:
    return structs.replace(item, damage=Code(), armour=Armour())
