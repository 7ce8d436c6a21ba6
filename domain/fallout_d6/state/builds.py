"""A kind of fighter, with every name looked up, as events and the GM's catalogue store it."""

from ...events import Fact
from .anatomy import Part
from .codes import Code
from .fighter import Species
from .gear import Armour, Item


class Figure(Fact):
    """A fighter's body and gear. Players get only a part of an enemy's."""

    species: Species
    parts: tuple[Part, ...]
    move: int
    items: tuple[Item, ...]
    stock: dict[str, int]
    held: str
    stowed: tuple[str, ...] = ()
    """The armour that is carried and not worn."""


class Build(Fact):
    """All that it takes to bring a fighter of one kind into play."""

    name: str
    figure: Figure
    codes: dict[str, Code]
    armour: Armour
    plates: Armour
    bp: int
    rolls_bp: bool = False
    """Then `bp` is the base, to which an Endurance roll is added."""
    damage: dict[str, Code] | None = None
