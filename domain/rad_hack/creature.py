"""An enemy. Players add its HD to their rolls, so that is public; its HP and AP are not."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, final

from ..aggregates import FOES, Arrival
from ..encounter import Downed, Recovered
from ..events import Change
from ..sheet import Sheet
from .catalogue import Ability, Die, Many
from .effects import Condition, Count, Effect, Move, Positive
from .fighter import Fighter, Play, Status
from .hero import KnockedOut
from .sheets import creature_sheet

if TYPE_CHECKING:
    from .game import RadHack

_DAMAGE = ((4,), (6,), (4, 4), (10,), (12,), (6, 8), (8, 8), (6, 6, 6), (10, 10), (10, 12))


@cache
def damage_dice(hd: int) -> tuple[int, ...]:
    return _DAMAGE[hd - 1] if hd <= len(_DAMAGE) else (12, *damage_dice(hd - 6))


@final
class Creature(Fighter, kw_only=True):
    SEALED = True
    FIELDS = {
        "hp": Count,
        "max_hp": Positive,
        "ap": Count,
        "hd": Many,
        "place": int,
        "ability_die": Die,
        "full_ability_die": Die,
    }
    SECRETS = frozenset({"hp", "max_hp", "ap"})

    moves: tuple[Move, ...] = ()
    """With none, it makes a melee attack for the damage of its HD."""
    on_meeting: tuple[Effect, ...] = ()
    on_defeat: tuple[Effect, ...] = ()
    human: bool = False
    hostile: bool = False
    notes: str = ""

    def read(self, field: str) -> Any:
        return super().read("level" if field == "hd" else field)

    def write(self, field: str, value: Any) -> None:
        super().write("level" if field == "hd" else field, value)

    def move(self, name: str) -> Move | None:
        for move in self.moves:
            if move.name == name:
                return move
        return None

    def damage_dice(self, armed: bool = True) -> tuple[int, ...]:
        return damage_dice(self.level)

    def fall(self, table: Play, nonlethal: bool = False) -> None:
        table.emit(KnockedOut(self.name) if nonlethal else Downed(self.name))
        table.game.fallen(table, self)

    def settle(self, table: Play) -> None:
        if not self.hp and not self.down:
            self.fall(table)
        elif self.hp and self.down:
            table.emit(Recovered(self.name))

    def sheet(self, game: RadHack) -> Sheet:
        return creature_sheet(game, self)


class CreatureArrived(Arrival):
    hd: int
    place: int = 0
    machine: bool = False
    moves: tuple[Move, ...] = ()
    trait: Condition | None = None
    abilities: tuple[Ability, ...] = ()
    ability_die: int = 0
    on_meeting: tuple[Effect, ...] = ()
    on_defeat: tuple[Effect, ...] = ()
    human: bool = False

    def build(self) -> Creature:
        return Creature(
            name=self.who,
            side=FOES,
            level=self.hd,
            place=self.place,
            machine=self.machine,
            moves=self.moves,
            statuses=(Status(self.trait, ap=self.trait.ap),) if self.trait else (),
            abilities=self.abilities,
            ability_die=self.ability_die,
            full_ability_die=self.ability_die,
            on_meeting=self.on_meeting,
            on_defeat=self.on_defeat,
            human=self.human,
        )

    def apply(self, game: Any) -> None:
        Arrival.apply(self, game)
        if self.trait:
            game.note_lasting(self.who)

    def tell(self) -> str:
        return f"{self.who} appears (HD {self.hd})."


class CreatureMeasured(Change):
    """What only the GM knows of it."""

    hp: int
    ap: int
    hostile: bool = False
    notes: str = ""

    def apply(self, creature: Creature) -> None:
        creature.hp = creature.max_hp = self.hp
        creature.ap, creature.hostile, creature.notes = self.ap, self.hostile, self.notes

    def tell(self) -> str:
        return f"{self.who} has {self.hp} HP and {self.ap} AP. {self.notes}".strip()
