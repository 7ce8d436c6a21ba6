"""The game's tables, read from data/ on first use, and what a GM adds to them."""

from functools import partial
from pathlib import Path
from typing import Annotated, Final, TypeVar

from msgspec import structs

from ...commands import Pick
from ...events import Event
from ...kit.catalogue import Catalogue, read_book
from ...text.names import listed
from ..book.effects import Condition
from ..book.entries import Ability, Class, Item, Model, Profession, Species
from .wasteland import Wasteland

E = TypeVar("E", Class, Item, Ability, Condition, Profession, Species, Model)
_DATA = Path(__file__).parents[1] / "data"


def _catalogue(kind: type[E], noun: str, heading: str) -> Catalogue[Wasteland, E]:
    def own(game: Wasteland) -> list[E]:
        return [it for it in game.content if isinstance(it, kind)]

    return Catalogue(noun, partial(read_book, _DATA / f"{heading}.toml", heading, kind), own)


CLASSES: Final = _catalogue(Class, "class", "classes")
ITEMS: Final = _catalogue(Item, "item", "items")
ABILITIES: Final = _catalogue(Ability, "ability", "abilities")
CONDITIONS: Final = _catalogue(Condition, "condition", "conditions")
PROFESSIONS: Final = _catalogue(Profession, "profession", "professions")
BESTIARY: Final = _catalogue(Species, "creature", "creatures")
MODELS: Final = _catalogue(Model, "vehicle model", "models")


def poisons(game: Wasteland, _: object = None) -> list[str]:
    return [it.name for it in CONDITIONS.entries(game) if it.poison]


ItemName = Annotated[str, ITEMS.pick]
AbilityName = Annotated[str, ABILITIES.pick]
ProfessionName = Annotated[str, PROFESSIONS.pick]
PoisonName = Annotated[str, Pick("poison", poisons)]


class ContentAdded(Event):
    """A GM's own entries. One with the name of another takes its place."""

    items: tuple[Item, ...] = ()
    abilities: tuple[Ability, ...] = ()
    conditions: tuple[Condition, ...] = ()
    professions: tuple[Profession, ...] = ()
    models: tuple[Model, ...] = ()
    creatures: tuple[Species, ...] = ()

    @property
    def added(self) -> tuple[Item | Ability | Condition | Profession | Model | Species, ...]:
        return tuple(it for group in structs.astuple(self) for it in group)

    def apply(self, game: Wasteland) -> None:
        game.content += self.added

    def tell(self) -> str:
        return f"The GM adds {listed(it.name for it in self.added)} to the catalogue."
