"""What players may know of an enemy: its body, and the names of the gear that play has shown."""

from ..events import Event
from .events.gear import ItemShown
from .state.builds import Figure
from .state.car import Body
from .state.fighter import Fighter
from .state.gear import FISTS, Item
from .state.wasteland import FalloutTable


def emit_numbers(table: FalloutTable, body: Body, event: Event) -> None:
    """Emit an event that holds somebody's numbers, or seal it if theirs are sealed."""
    if body.sealed:
        table.seal(event)
    else:
        table.emit(event)


def as_seen(item: Item) -> Item:
    return Item(item.name, fusion_core=item.fusion_core)


def at_first_sight(figure: Figure) -> Figure:
    """The body, the weapon in hand and any power armour that is worn."""
    items = [
        as_seen(it)
        for it in figure.items
        if it.name == figure.held or (it.fusion_core and it.name not in figure.stowed)
    ]
    return Figure(figure.species, figure.parts, 0, tuple(items), {}, figure.held)


def show(table: FalloutTable, fighter: Fighter, item: Item) -> None:
    """Let players know of an enemy's item, so that public events can name it."""
    if fighter.sealed and item.name not in fighter.shown and item is not FISTS:
        table.emit(ItemShown(fighter.name, as_seen(item)))
