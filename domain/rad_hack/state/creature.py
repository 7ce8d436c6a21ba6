"""A creature. Players add its HD to their rolls, so that is public. The rest is the GM's."""

from functools import cache
from typing import Any, Final, final

from ...aggregates import FOES, Arrival
from ...dice import Numbers
from ...events import Change, Event
from ...game import Game
from ..book.effects import Condition, Count, Effect, Move, Positive, Stat
from ..book.entries import Ability, Die, Many
from .backdrop import Backdrop
from .conditions import Status
from .fighter import Fighter

_DAMAGE = ((4,), (6,), (4, 4), (10,), (12,), (6, 8), (8, 8), (6, 6, 6), (10, 10), (10, 12))
COMMON_STAT: Final = 10
"""Every stat of a beast, a drone, or a creature that has nobody else to roll for it."""


@cache
def _dice_by_hd(hd: int) -> Numbers:
    return _DAMAGE[hd - 1] if hd <= len(_DAMAGE) else (12, *_dice_by_hd(hd - 6))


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
    WORDS = Fighter.WORDS | {"notes"}
    SECRETS = frozenset({"hp", "max_hp", "ap", "ability_die", "full_ability_die"})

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

    def damage_dice(self) -> tuple[Numbers, Numbers]:
        dice = _dice_by_hd(self.level)
        return dice, dice

    def stat(self, stat: Stat) -> int:
        return max(0, COMMON_STAT + self.totals.stats.get(stat, 0))


class CreatureArrived(Arrival):
    """Only games of earlier rules give its moves, trait, abilities and effects here, in public."""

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
        creature = Creature(name=self.who, side=FOES, level=self.hd, place=self.place)
        creature.machine, creature.human = self.machine, self.human
        _endow(creature, self, secret=False)
        return creature

    def apply(self, game: Game) -> None:
        Arrival.apply(self, game)
        if self.trait and isinstance(game, Backdrop):
            game.take_note(self.who, game.the(self.who, Creature).totals)

    def tell(self) -> str:
        return f"{self.who} appears (HD {self.hd})."


class CreatureMeasured(Change):
    """Its numbers, which only the GM knows."""

    hp: int
    ap: int
    hostile: bool = False
    notes: str = ""

    def apply(self, creature: Creature) -> None:
        creature.hp = creature.max_hp = self.hp
        creature.ap, creature.hostile, creature.notes = self.ap, self.hostile, self.notes

    def tell(self) -> str:
        return f"{self.who} has {self.hp} HP and {self.ap} AP. {self.notes}".strip()


class CreatureEndowed(Event):
    """What it can do, which players learn only as it does it."""

    who: str
    moves: tuple[Move, ...] = ()
    trait: Condition | None = None
    abilities: tuple[Ability, ...] = ()
    ability_die: int = 0
    on_meeting: tuple[Effect, ...] = ()
    on_defeat: tuple[Effect, ...] = ()

    def apply(self, game: Backdrop) -> None:
        creature = game.the(self.who, Creature)
        _endow(creature, self, secret=True)
        game.take_note(self.who, creature.totals)


def _endow(creature: Creature, gifts: CreatureArrived | CreatureEndowed, secret: bool) -> None:
    creature.moves, creature.abilities = gifts.moves, gifts.abilities
    creature.on_meeting, creature.on_defeat = gifts.on_meeting, gifts.on_defeat
    creature.ability_die = creature.full_ability_die = gifts.ability_die
    if gifts.trait:
        creature.hold([Status(gifts.trait, ap=gifts.trait.ap, secret=secret)])
