"""The entries of the catalogues: classes, items, abilities, professions, creatures and vehicles."""

from typing import Annotated, Final, Literal

from msgspec import Meta, structs

from ...scenario import Entry
from .amounts import read_amount
from .effects import Band, Condition, Count, Effect, Few, Move, Positive, Stat

Die = Literal[0, 4, 6, 8, 10, 12, 20]
"""A usage, quality or ability die, by its sides; 0 is exhausted."""
Many = Annotated[int, Meta(ge=1, le=100)]
ClassName = Literal["Human", "Mutant", "Robot", "Psionic"]
AbilityKind = Literal["mutation", "module", "power"]
Weight = Literal["light", "medium", "heavy"]
Arms = Literal["melee", "ranged"]
WEAPONS: Final = frozenset({"melee", "ranged"})
ARMOUR: Final = frozenset({"armour", "shield"})
SCRAP: Final = "Scrap"
SLUGS: Final = "Slugs"
_MOST_MUTATIONS = 5


class Class(Entry, cache_hash=True):
    """Dice are by their sides. A d1 is a flat 1, and 0 is no die at all."""

    name: str
    armed: int
    unarmed: int
    hit_die: int = 0
    radiation_die: int = 0
    slug_dice: int = 0
    own_ap: int = 0
    machine: bool = False
    learns: AbilityKind | None = None
    most_abilities: int = 5
    weapons: Weight = "heavy"
    favours: bool = False
    """Either melee or ranged weapons may be heavy."""
    armour: Weight = "heavy"
    shields: Weight | None = None
    twice: tuple[Stat, ...] = ()

    def most_held(self, kind: AbilityKind) -> int:
        """How many abilities of a kind they can hold. All but machines can mutate."""
        if kind == self.learns:
            return self.most_abilities
        return _MOST_MUTATIONS if kind == "mutation" and not self.machine else 0

    @property
    def purse(self) -> str:
        """The dice for a new character's Slugs."""
        return f"{self.slug_dice}d6*10"


class Item(Entry, cache_hash=True):
    """An entry of the catalogue and, with its die rolled, the thing that somebody carries."""

    name: str
    kind: Literal[Arms, "armour", "shield", "drug", "food", "fuel", "pack", "gear"] = "gear"
    cost: Count | None = None
    weight: Weight = "medium"
    usage: Die = 0
    """The usage die of a fresh one."""
    bundle: Many = 1
    """So many are sold together and count as one item."""
    carries: Count = 0
    ap: Count = 0
    over: bool = False
    """Fits over other armour."""
    range: Band = "close"
    explodes: bool = False
    slugs: bool = False
    auto: bool = False
    hit: tuple[Effect, ...] = ()
    """In place of a weapon's ordinary damage."""
    use: Move | None = None
    once: bool = False
    trait: Condition | None = None
    """While it is worn or wielded, lit, or in the blood."""
    addictive: bool = True
    tech: bool = False
    powered: bool = False
    advanced: bool = False
    mends: bool = False
    """Its AP come back after each fight."""
    rounds: str = ""
    loads: tuple[str, ...] = ()
    """The poisons that it may be found with."""

    count: Positive = 1
    die: Die | None = None
    worn: bool = False
    jammed: bool = False
    strange: bool = False
    """Tech that its owner has yet to understand."""
    ammo: Count | None = None
    poison: str = ""

    def __post_init__(self) -> None:
        if self.rounds:
            read_amount(self.rounds)

    @property
    def is_weapon(self) -> bool:
        return self.kind in WEAPONS

    @property
    def is_armour(self) -> bool:
        return self.kind in ARMOUR

    @property
    def has_quality(self) -> bool:
        return self.kind in WEAPONS or self.kind in ARMOUR

    def is_like(self, entry: "Item") -> bool:
        """Whether it is one of that entry of the catalogue, whatever its name and its state."""
        own = slice(1, self.__struct_fields__.index("count"))
        return structs.astuple(self)[own] == structs.astuple(entry)[own]

    @property
    def high(self) -> Condition:
        """What a dose of a drug does until the comedown."""
        trait = self.trait or Condition()
        return structs.replace(trait, name="", lasts=trait.lasts or "d6 minutes")


class Ability(Entry, cache_hash=True):
    name: str
    kind: AbilityKind
    stat: Stat
    moves: Annotated[tuple[Move, ...], Meta(min_length=1)]
    reactive: bool = False
    free: bool = False
    """Part of another action, on its owner's turn."""
    cost: Annotated[int, Meta(ge=0, le=6)] = 0
    """Steps of the ability die."""
    daily: bool = False
    narrative: bool = False


class Grant(Entry):
    """So many of one item, or of Slugs. With several `items`, the player picks."""

    items: Annotated[tuple[str, ...], Meta(min_length=1)]
    name: str = ""
    count: str | int = 1

    def __post_init__(self) -> None:
        read_amount(self.count)


class Companion(Entry):
    name: str
    hp: str | int
    fights: bool = True

    def __post_init__(self) -> None:
        read_amount(self.hp)


class Profession(Entry, cache_hash=True):
    name: str
    gear: tuple[Grant, ...] = ()
    keepsakes: tuple[str, ...] = ()
    debt: str = ""
    companion: Companion | None = None


class Species(Entry, cache_hash=True):
    """A kind of creature."""

    name: str
    hd: Many | str
    hp: Positive | None = None
    ap: Count | None = None
    machine: bool = False
    human: bool = False
    """A robot refuses an order to attack it."""
    hostile: bool = False
    mutations: Annotated[int, Meta(ge=0, le=10)] = 0
    one_move: bool = False
    """Each creature has just one of the moves, at random."""
    moves: tuple[Move, ...] = ()
    trait: Condition | None = None
    on_meeting: tuple[Effect, ...] = ()
    on_defeat: tuple[Effect, ...] = ()
    notes: str = ""

    def __post_init__(self) -> None:
        read_amount(self.hd)


class Model(Entry, cache_hash=True):
    """A kind of vehicle."""

    name: str
    hp: Positive
    ap: Count = 0
    size: Literal["S", "M", "L", "XL"] = "M"
    seats: Many = 4
    ram: str = ""
    cost: Count | None = None
    speed: Few = 3
    towed: bool = False
    mount: bool = False
    rolls_over: bool = False
    """It rams vehicles with Advantage, and their explosions spare its crew while it moves."""
    hard_to_stop: bool = False
    """It rolls on without a driver."""
    trait: Condition | None = None
    notes: str = ""

    def __post_init__(self) -> None:
        read_amount(self.ram or 0)
