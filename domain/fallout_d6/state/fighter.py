"""Anybody who can be in a fight. Player characters and enemies follow the same rules."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Any, Final, Literal

from msgspec import Meta

from ...events import Fact
from ...text.names import counted, resolve
from .anatomy import COMMON_NAMES, FUSION_CORE, Part, PartKind, kinds_of, of_kind
from .carrier import Carrier
from .codes import Code, read_code
from .effects import Effect, Span
from .gear import EXTRA, Armour, Item
from .levels import Radiation, Wound, lowered_maximum
from .skills import ATTRIBUTES, standard_skills
from .tables import Count, Position, Positive

Species = Literal["human", "ghoul", "robot", "creature"]
Cover = Literal["none", "quarter", "half", "three-quarters", "full"]
ARMOUR_FIELDS: Final = {f"{kind}_armour": kind for kind in Armour._fields}
POINTS: Final = ("character_points", "luck_points")
_BODY: Final = ("bp", "max_bp", "injury", "rads")


class Condition(Fact, cache_hash=True):
    """What wounds and radiation do to a fighter's rolls."""

    crippled: tuple[PartKind, ...] = ()
    """The kind of location of each crippling."""
    incapacitated: bool = False
    stunned: bool = False
    radiation: Radiation = "None"


_condition = lru_cache(maxsize=1024)(Condition)
"""Equal conditions are one object, by which remembered pools are found sooner."""


class Fighter(Carrier, kw_only=True):
    """Of an enemy, players see the body and how it fares, and what play has shown of its gear."""

    FIELDS = {
        "bp": Count,
        "max_bp": Positive,
        "injury": Count,
        "rads": Count,
        "move": Positive,
        "position": Position,
        "cover": Cover,
        **dict.fromkeys(ARMOUR_FIELDS, Count),
        **dict.fromkeys(POINTS, Count),
    }
    WORDS = Carrier.WORDS | {"codes", "parts", "crippled", "aimed_damage", "kind", "creature"}
    UNSAVED = frozenset(
        ("condition", "frenzied", "powered", "weapon", "other_weapons", "medicines", "kits")
    )
    PLACE = {"position": 0, "cover": "none"}

    sealed: bool
    """Whether the numbers and rolls are for the GM alone, on whichever side it fights."""
    species: Species
    parts: tuple[Part, ...]
    position: int
    cover: Cover
    move: int = 0
    codes: dict[str, Code] = {}
    """Attributes, trained skills and specialisations."""
    bp: int = 0
    max_bp: int = 0
    """Before any Rads."""
    injury: int = 0
    """The Body Points lost to damage, from which the Wound Level comes."""
    rads: int = 0
    armour: Armour = Armour()
    plates: Armour = Armour()
    """The part of `armour` that a fusion core takes with it."""
    wound: Wound = "Unhurt"
    radiation: Radiation = "None"
    crippled: tuple[str, ...] = ()
    """A location that is Crippled twice is here twice."""
    aimed_damage: dict[str, int] = {}
    grounded: bool = False
    effects: dict[Effect, Span] = {}
    treated: dict[str, int] = {}
    """The last day of each treatment that is given once a day."""
    died_at: int = 0
    rescuers: tuple[str, ...] = ()
    character_points: int = 0
    luck_points: int = 0
    kind: str = ""
    """What players take an enemy for."""
    creature: str = ""
    """What it is, which only the GM's game holds."""

    # These follow from the fields above. Events work them out again when those change.
    condition: Condition = Condition()
    frenzied: bool = False
    """Whether a combat inhibitor is Crippled."""
    powered: bool = False
    """Whether power armour is worn, whose fusion core is then one of the `parts`."""

    def sum_up_condition(self) -> None:
        incapacitated, stunned = self.wound == "Incapacitated", "stunned" in self.effects
        crippled = kinds_of(self.parts, self.crippled) if self.crippled else ()
        self.condition = _condition(crippled, incapacitated, stunned, self.radiation)
        self.frenzied = "inhibitor" in self.condition.crippled

    def sum_up_gear(self) -> None:
        super().sum_up_gear()
        was_powered, self.powered = self.powered, bool(self.power_armour())
        if self.powered and FUSION_CORE not in self.parts:
            self.parts += (FUSION_CORE,)
        elif was_powered and not self.powered:
            self.parts = tuple(part for part in self.parts if part != FUSION_CORE)
            self.aimed_damage.pop(FUSION_CORE.name, None)
            self.effects.pop("overheating", None)
            self.cripple(FUSION_CORE.name, 0)

    def power_armour(self) -> list[Item]:
        """Any that is worn."""
        return [it for it in self.items.values() if it.fusion_core and self.wears(it)]

    @property
    def cap(self) -> int:
        return lowered_maximum(self.rads, self.max_bp)

    @property
    def speed(self) -> int:
        """Move, as wounds and radiation leave it."""
        legs = self.condition.crippled.count("leg")
        if legs > 1 or self.grounded:
            return 1
        return self.move >> (legs + (self.radiation == "Fatal")) or 1

    def distances_to(self, others: "Iterable[Fighter]") -> list[int]:
        return [abs(it.position - self.position) for it in others]

    @property
    def immune(self) -> bool:
        return self.species in ("ghoul", "robot")

    def overheats(self, item: Item) -> bool:
        return item.fusion_core and self.wears(item) and "overheating" in self.effects

    def part_called(self, name: str) -> Part:
        """One of the fighter's own locations, or what a common name means on this body."""
        for part in self.parts:
            if part.name == name:
                return part
        return of_kind(self.parts, COMMON_NAMES[resolve(name, COMMON_NAMES, "location")])[0]

    def cripple(self, location: str, count: int) -> None:
        """For events: the location is now Crippled so many times."""
        self.crippled = (*[it for it in self.crippled if it != location], *[location] * count)
        self.sum_up_condition()

    def lingers(self) -> bool:
        return "overheating" in self.effects

    def resources(self) -> Mapping[str, int]:
        rounds = medicine = 0
        for name, count in self.stock.items():
            item = self.items.get(name)
            if (item.rounds or item.thrown) if item else not name.endswith(EXTRA):
                rounds += count
        for item in self.medicines:
            medicine += self.stock[item.name]
        body = {"BP": self.bp, "ammunition": rounds, "medicine": medicine}
        if self.sealed:
            return body
        return body | {"Character Points": self.character_points, "Luck points": self.luck_points}

    @property
    def SECRETS(self) -> frozenset[str]:  # pyright: ignore[reportIncompatibleVariableOverride]
        if not self.sealed:
            return frozenset()
        dice = (*standard_skills(), *self.codes, *self._damage_fields())
        return frozenset((*_BODY, *ARMOUR_FIELDS, "move", *dice, *self.stock))

    def _damage_fields(self) -> dict[str, str]:
        return {f"{weapon} damage": weapon for weapon in self.damage}

    def fields(self) -> Mapping[str, Any]:
        return {
            **{it: kind for it, kind in self.FIELDS.items() if not (self.sealed and it in POINTS)},
            **dict.fromkeys((*standard_skills(), *self.codes), str),
            **dict.fromkeys(self.stock, Count),
            **{part.name: Annotated[int, Meta(ge=0, le=2)] for part in self.parts},
            **dict.fromkeys(self._damage_fields(), str),
        }

    def read(self, field: str) -> Any:
        if field in self.FIELDS:
            kind = ARMOUR_FIELDS.get(field)
            return getattr(self.armour, kind) if kind else super().read(field)
        if weapon := self._damage_fields().get(field):
            return str(self.damage[weapon])
        if field in self.stock:
            return self.stock[field]
        if skill := standard_skills().get(field):
            return str(self.codes.get(field) or self.codes.get(skill.attribute, ""))
        return str(self.codes[field]) if field in self.codes else self.crippled.count(field)

    def write(self, field: str, value: Any) -> None:
        if field in ARMOUR_FIELDS:
            self.armour = self.armour._replace(**{ARMOUR_FIELDS[field]: value})
        elif field in _BODY:
            self._write_body(field, value)
        elif field in self.FIELDS:
            super().write(field, value)
        elif weapon := self._damage_fields().get(field):
            self.damage[weapon] = read_code(value, field)
        elif isinstance(value, str):
            self.codes[field] = read_code(value, field)
        elif any(part.name == field for part in self.parts):
            self.cripple(field, value)
        else:
            self.stock[field] = value
            self.sum_up_gear()

    def _write_body(self, field: str, value: int) -> None:
        """The four numbers hang together, so the others follow the one that the GM sets."""
        change = value - getattr(self, field)
        setattr(self, field, value)
        if field == "bp":
            self.injury = max(0, self.injury - change)
        elif field == "injury":
            self.bp = max(0, min(self.bp - change, self.cap))
        elif self.bp:
            self.bp = max(1, min(self.bp + change * (field == "max_bp"), self.cap))
        if field != "injury":
            self.injury = max(0, min(self.injury, self.max_bp - self.bp))

    def fault(self) -> str | None:
        if lacking := [it for it in ATTRIBUTES if it not in self.codes]:
            return f"{self.name} has no {lacking[0]}."
        if not 0 <= self.bp <= self.cap:
            return f"{self.name}'s BP stay between 0 and max_bp less Rads, which is {self.cap}."
        if self.bp + self.injury > self.max_bp:
            return f"{self.name}'s injury is at most max_bp, which is {self.max_bp}."
        for item in self.items.values():
            if item.rounds and self.stock[item.name] > item.rounds:
                return f"The {item.name} holds {counted(item.rounds, 'round')}."
        return None
