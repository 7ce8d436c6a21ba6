"""Crippled locations: which one, what happens at once, and the cure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any

from ..commands import After, Pick
from ..events import Change
from ..refusal import AgainstTheRules
from ..text.names import resolve
from .anatomy import COMMON_NAMES, RANDOM, Part, of_kind
from .effects import ROUND, EffectBegan, EffectEnded, Span
from .fighter import Fighter
from .wild import roll_plain

if TYPE_CHECKING:
    from .game import Fallout, FalloutTable


class LocationCrippled(Change):
    location: str
    count: int = 1
    """How many times it is now Crippled: once or twice."""

    def apply(self, fighter: Fighter) -> None:
        fighter.cripple(self.location, self.count)

    def tell(self) -> str:
        return f"{self.who} is Crippled in the {self.location}{', again' * (self.count > 1)}."


class LocationCured(Change):
    location: str

    def apply(self, fighter: Fighter) -> None:
        fighter.cripple(self.location, 0)
        fighter.aimed_damage.pop(self.location, None)

    def tell(self) -> str:
        return f"{self.who} is no longer Crippled in the {self.location}."


class AimedDamageHealed(Change):
    """With every wound healed, no location carries damage towards its crippling."""

    def apply(self, fighter: Fighter) -> None:
        fighter.aimed_damage.clear()


class WeaponDropped(Change):
    weapon: str

    def apply(self, fighter: Fighter) -> None:
        fighter.held = ""

    def tell(self) -> str:
        return f"{self.who} drops the {self.weapon}."


class Fell(Change):
    def apply(self, fighter: Fighter) -> None:
        fighter.grounded = True

    def tell(self) -> str:
        return f"{self.who} falls to the ground."


def locations(game: Fallout, said: Mapping[str, Any]) -> Iterable[str]:
    """The target's own locations, and the names that can be called out at anybody."""
    target = game.named.get(said.get("target") or said.get("actor", ""))
    own = [part.name for part in target.parts] if isinstance(target, Fighter) else []
    return dict.fromkeys((*own, *COMMON_NAMES))


Location = Annotated[str, Pick("location", locations), After("at")]


def part_called(fighter: Fighter, name: str) -> Part:
    for part in fighter.parts:
        if part.name == name:
            return part
    return of_kind(fighter.parts, COMMON_NAMES[resolve(name, COMMON_NAMES, "location")])[0]


def random_part(table: FalloutTable, fighter: Fighter, behind: bool) -> Part:
    kind = RANDOM[roll_plain(table, fighter.name, "hit location", 2)]
    if behind and kind == "senses":
        for part in fighter.parts:
            if part.kind in ("inhibitor", "core"):
                return part
    parts = of_kind(fighter.parts, kind)
    if len(parts) == 1:
        return parts[0]
    sides = len(parts) if 6 % len(parts) else 6
    return parts[(table.die(fighter.name, "side", sides) - 1) % len(parts)]


def cripple(table: FalloutTable, fighter: Fighter, part: Part) -> None:
    who, count = fighter.name, fighter.crippled.count(part.name) + 1
    if count > 2:
        return
    table.emit(LocationCrippled(who, part.name, count))
    game = table.game
    now = fighter.now(game)
    if part.kind == "torso":
        span = fighter.effects.get("winded") or Span(now + ROUND, now + ROUND)
        table.emit(EffectBegan(who, "winded", span.start, span.end + ROUND))
    elif part.kind == "arm" and fighter.held:
        table.emit(WeaponDropped(who, fighter.held))
    elif part.flies and not fighter.grounded:
        table.emit(Fell(who))
    elif part.kind in ("senses", "sensor"):
        # The round of blindness is the one that holds the victim's next turn.
        acted = fighter.encounter and who not in game.named[fighter.encounter].waiting
        table.emit(EffectBegan(who, "blind", now, now + ROUND * (2 if acted else 1)))
    elif part.kind == "core" and "overheating" not in fighter.effects:
        rounds = table.die(who, "countdown", 6) + 2
        table.emit(EffectBegan(who, "overheating", now, now + ROUND * rounds))


def cure(table: FalloutTable, fighter: Fighter, location: str) -> None:
    table.emit(LocationCured(fighter.name, location))
    hampered = fighter.hampered
    if "blind" in fighter.effects and "senses" not in hampered and "sensor" not in hampered:
        table.emit(EffectEnded(fighter.name, "blind"))
    if "winded" in fighter.effects and "torso" not in hampered:
        table.emit(EffectEnded(fighter.name, "winded"))


def curable(fighter: Fighter) -> list[str]:
    """A fusion core is no part of the body, and no medicine mends it."""
    return [it.name for it in fighter.parts if it.name in fighter.crippled and it.kind != "core"]


def crippled_called(patient: Fighter, name: str) -> str:
    """The Crippled location meant: 'arm' is whichever arm needs it."""
    part, hurt = part_called(patient, name), curable(patient)
    for it in (part, *patient.parts) if part.name != name else (part,):
        if it.kind == part.kind and it.name in hurt:
            return it.name
    raise AgainstTheRules(f"{patient.name} has no Crippled {name} that this can cure.")
