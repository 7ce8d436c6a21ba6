"""The vocabulary that abilities, gear and creatures are written in. A `Scene` carries it out."""

from __future__ import annotations

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from ...scenario import Entry
from ...text.names import listed
from .amounts import read_amount, read_duration

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Few = Annotated[int, Meta(ge=1, le=10)]
Stat = Literal["STR", "DEX", "CON", "INT", "WIS", "CHA"]
STATS: tuple[Stat, ...] = get_args(Stat)
Band = Literal["close", "nearby", "far-away", "distant"]
BANDS: tuple[Band, ...] = get_args(Band)
CLOSE, NEARBY, FAR, DISTANT = range(4)
"""A range is the number of moves that it takes to cross."""
AttackKind = Literal["melee", "ranged", "psionics"]
ATTACK_STATS: Final[dict[str, Stat]] = {"melee": "STR", "ranged": "DEX", "psionics": "INT"}
Feat = Literal[
    "stealth", "climb", "balance", "influence", "intimidate", "swim", "terrain", "psionics", "emp"
]
HarmKind = Literal["fire", "cold", "acid", "electric", "emp", "void", "poison", "area"]
Flag = Literal[HarmKind, "pierce", "explode", "best of 2", "nonlethal"]
RollKind = Literal[Stat, Feat, HarmKind, "any", "attacking", "defending", "radiation"]
Until = Literal[Stat, "used", "turn", "fight", "long rest", "treated", "woken"]
"""A stat means: until a test of it is passed."""
Field = Literal[
    Stat, "hp", "place", "ability die", "radiation die", "rations", "addictions", "mutations"
]
Tags = tuple[str, ...]
"""What a roll or a blow is, in the words of a condition's `advantage` or an effect's `flags`."""
SPECIAL_GAINS: Final = ("poison", "drone", "dead", "outofaction")
"""What an effect can give that is no condition of the catalogue."""
ORDINARY_DAMAGE: Final = "W"
USUAL_POISON: Final = "Venom"


class StatChanges(Entry):
    STR: int = 0
    DEX: int = 0
    CON: int = 0
    INT: int = 0
    WIS: int = 0
    CHA: int = 0


class Condition(Entry, cache_hash=True):
    """Anything that lasts: a drug, an injury, a creature's trait, the weight of a pack."""

    name: str = ""
    lasts: str = ""
    until: Until | None = None
    advantage: tuple[RollKind, ...] = ()
    disadvantage: tuple[RollKind, ...] = ()
    unless: tuple[RollKind, ...] = ()
    penalty: int = 0
    """Added to attack and defence rolls."""
    stats: StatChanges | None = None
    ap: Count = 0
    attacks: Few = 1
    abilities: Few = 1
    acts_first: bool = False
    stops: tuple[Literal["running", "moves", "attacks", "actions"], ...] = ()
    weak_to: tuple[HarmKind, ...] = ()
    immune_to: tuple[Literal[HarmKind, "radiation"], ...] = ()
    radiates: Count = 0
    each_moment: tuple[Effect, ...] = ()
    each_minute: tuple[Effect, ...] = ()
    after: tuple[Effect, ...] = ()
    """What happens when its time runs out."""
    poison: bool = False
    held: bool = False
    """Ends when whoever caused it falls, or the fight is over."""
    clings: bool = False
    """Whoever caused it makes no other attack meanwhile."""
    marks: bool = False
    """Counts only against the target, and ends with them."""
    obeys: bool = False
    """Its bearer fights for whoever caused it."""
    drains: str = ""
    """An item whose usage die is checked each Minute."""
    drug: str = ""
    """What it is an addiction to."""

    def __post_init__(self) -> None:
        if self.lasts:
            read_duration(self.lasts)

    def standing_effects(self) -> list[str]:
        """In words, all that it does but for what it does as time goes by."""
        changes = [(stat, getattr(self.stats, stat, 0)) for stat in STATS]
        parts = (
            self.advantage and f"Advantage on {_rolls(self.advantage)}",
            self.disadvantage and f"Disadvantage on {_rolls(self.disadvantage)}",
            self.unless and f"but not for {listed(self.unless, 'or')}",
            self.penalty and f"{self.penalty:+} on attack and defence rolls",
            *(f"{stat} {change:+}" for stat, change in changes if change),
            self.ap and f"+{self.ap} AP",
            self.attacks > 1 and f"{self.attacks} attacks",
            self.abilities > 1 and f"{self.abilities} abilities an action",
            self.acts_first and "acts first",
            self.stops and f"no {listed(self.stops, 'or')}",
            self.weak_to and f"double damage from {listed(self.weak_to, 'or')}",
            self.immune_to and f"immune to {listed(self.immune_to)}",
            self.radiates and "radioactive",
            self.obeys and "fights for whoever caused it",
        )
        return [str(part) for part in parts if part]

    def describe(self) -> str:
        parts = (
            *self.standing_effects(),
            *(f"{it.damage} damage each Moment" for it in self.each_moment if it.damage),
            *(f"{it.damage} damage each Minute" for it in self.each_minute if it.damage),
        )
        return ", ".join(parts)


def _rolls(tags: tuple[str, ...]) -> str:
    words = {"any": "all", "attacking": "attack", "defending": "defence"}
    return f"{listed(words.get(tag, tag) for tag in tags)} rolls"


class Effect(Entry):
    """One of seven things. The first three decide whether `then` follows."""

    attack: AttackKind | None = None
    test: Literal[Stat, "radiation"] | None = None
    chance: Count = 0
    """One in so many."""
    damage: str | int = ""
    change: Field | None = None
    gain: str | Condition | None = None
    note: str = ""

    then: tuple[Effect, ...] = ()
    by: str | int = 1
    flags: tuple[Literal[Flag, "psionics"], ...] = ()
    lasts: str = ""
    until: Until | None = None
    to: Literal["self", "second", "allies", "foes", "others", "machines", "organics"] | None = None
    within: Band = "nearby"
    count: str | int = ""
    """So many of them, at random."""
    when: Literal["critical", "max damage", "no CON"] | None = None

    def __post_init__(self) -> None:
        verbs = self.attack, self.test, self.chance, self.damage, self.change, self.gain, self.note
        if sum(map(bool, verbs)) != 1:
            raise ValueError(
                "an effect has exactly one of attack, test, chance, damage, change, gain and note"
            )
        if self.then and not (self.attack or self.test or self.chance):
            raise ValueError("only an attack, a test or a chance has a then")
        for amount in (self.by, self.damage or 0, self.count or 0):
            read_amount(amount)
        if self.lasts:
            read_duration(self.lasts)

    def reaches(self, own_side: str, side: str, machine: bool) -> bool:
        """Whether an area effect takes in somebody who stands in it."""
        if self.to in ("allies", "foes"):
            return (side == own_side) == (self.to == "allies")
        return self.to == "others" or machine == (self.to == "machines")


ORDINARY_HIT: Final = (Effect(damage=ORDINARY_DAMAGE),)
"""What an attack does that has no `then`."""


class Move(Entry, cache_hash=True):
    """One thing to do with an action. Without a `target` it is done to oneself."""

    does: tuple[Effect, ...]
    name: str = ""
    target: Literal["foe", "ally", "destination"] | None = None
    range: Band = "close"
    organic: bool = False
    """It does nothing to machines."""

    @property
    def attack(self) -> AttackKind | None:
        return self.does[0].attack if self.does else None


def every_effect(effects: tuple[Effect, ...]) -> list[Effect]:
    """These and all that are nested in them."""
    found = list(effects)
    for effect in found:
        found += effect.then
        if isinstance(gain := effect.gain, Condition):
            found += (*gain.each_moment, *gain.each_minute, *gain.after)
    return found
