"""A turn: declaring its actions, what may be done in it, and when it is over."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta

from ..commands import Action, Pick
from ..events import Change, Event
from ..refusal import AgainstTheRules, Refused
from .fighter import Fighter
from .gear import POINT_BLANK

if TYPE_CHECKING:
    from .fight import Fight
    from .game import Fallout, FalloutTable
    from .vehicles import Car

Doing = Literal["fighting", "defending", "retreating", "other"]
"""Fighting is attacking and all that leads up to it."""
Actions = Annotated[int, Meta(ge=1, le=20)]


def carried(game: Fallout, said: Mapping[str, Any]) -> Iterable[str]:
    actor = game.named.get(said["actor"])
    return actor.items if isinstance(actor, Fighter) else ()


Carried = Annotated[str, Pick("item", carried)]


class Deed(Action, cache_hash=True):
    """An action whose refusals can be asked for without doing it, as options do."""

    def prepare(self, game: Fallout) -> object:
        raise NotImplementedError


def allowed(game: Fallout, deeds: Iterable[Deed]) -> Iterator[Deed]:
    for deed in deeds:
        try:
            deed.prepare(game)
        except Refused:
            continue
        yield deed


class ActionsDeclared(Change):
    character: str
    actions: int

    def apply(self, fight: Fight) -> None:
        fight.declared[self.character] = self.actions

    def tell(self) -> str:
        penalty = f", each at -{self.actions - 1}D" if self.actions > 1 else ""
        return f"{self.character} declares {self.actions} action{'s' * bool(penalty)}{penalty}."


class ActionTaken(Change):
    """One of several; the last ends the turn instead."""

    character: str

    def apply(self, fight: Fight) -> None:
        fight.taken[self.character] = fight.taken.get(self.character, 0) + 1


class AimLost(Change):
    character: str

    def apply(self, fight: Fight) -> None:
        del fight.aims[self.character]


class Passed(Event):
    who: str

    def tell(self) -> str:
        return f"{self.who} passes."


def actor_of(game: Fallout, action: Action) -> Fighter:
    fighter = game.get(action.actor, Fighter)
    if fighter.down:
        raise AgainstTheRules(f"{fighter.name} is {'dead' if fighter.dead else 'unconscious'}.")
    return fighter


def turn_of(game: Fallout, fighter: Fighter, doing: Doing = "other") -> Fight | None:
    """The fight in which it is this fighter's turn, or None outside a fight."""
    if not fighter.encounter:
        return None
    fight: Fight = game.named[fighter.encounter]
    who = fighter.name
    if who != fight.waiting[0]:
        fight.require_turn(who)
    if fighter.effects:
        if fighter.under("winded", game):
            raise AgainstTheRules(f"{who} is winded and can only defend passively.", ("pass",))
        if doing in ("fighting", "other") and fighter.under("on the defensive", game):
            raise AgainstTheRules(f"{who} is Stunned and can only defend or retreat this round.")
    if doing != "fighting" and "inhibitor" in fighter.hampered:
        raise AgainstTheRules(f"With its combat inhibitor Crippled, {who} only attacks.")
    return fight


def fight_of(game: Fallout, fighter: Fighter, doing: Doing) -> Fight:
    fight = turn_of(game, fighter, doing)
    if fight is None:
        raise AgainstTheRules(f"{fighter.name} is in no fight. The GM begins one with 'start'.")
    return fight


def require_whole_turn(fight: Fight, who: str, what: str) -> None:
    if fight.declared.get(who, 1) > 1:
        raise AgainstTheRules(f"{what} is the round's only action, and {who} declared several.")


def within_reach(fighter: Fighter, other: Fighter | Car) -> bool:
    """Outside a fight, walking over goes without saying."""
    return not fighter.encounter or abs(fighter.position - other.position) <= POINT_BLANK


def require_reach(fighter: Fighter, other: Fighter | Car) -> None:
    if isinstance(other, Fighter) and other.encounter not in (fighter.encounter, ""):
        raise AgainstTheRules(f"{fighter.name} and {other.name} are not in the same fight.")
    if not within_reach(fighter, other):
        metres = abs(fighter.position - other.position)
        raise AgainstTheRules(f"{other.name} is {metres} m away, and reach is {POINT_BLANK} m.")


def lose_aim(table: FalloutTable, fighter: Fighter) -> None:
    if fighter.encounter and fighter.name in table.game.named[fighter.encounter].aims:
        table.emit(AimLost(fighter.encounter, fighter.name))


def spend_action(table: FalloutTable, fighter: Fighter) -> None:
    """The turn ends with the last action declared, or with the first if none was."""
    if not fighter.encounter:
        return
    fight: Fight = table.game.named[fighter.encounter]
    who = fighter.name
    if fight.aims:
        lose_aim(table, fighter)
    if who in fight.declared and fight.actions_left(who) > 1 and not fighter.down:
        table.emit(ActionTaken(fight.name, who))
        fight.carry_on(table)
    else:
        fight.end_turn(table, who)


class Declare(Deed):
    """Take several actions this turn. Each beyond the first costs 1D on all of them."""

    verb = "declare"

    actions: Actions

    def prepare(self, game: Fallout) -> Fight:
        fighter = actor_of(game, self)
        berserk = "inhibitor" in fighter.hampered
        fight = fight_of(game, fighter, "fighting" if berserk else "defending")
        if self.actor in fight.declared:
            raise AgainstTheRules(f"{self.actor} has already declared this round's actions.")
        return fight

    def run(self, table: FalloutTable) -> None:
        table.emit(ActionsDeclared(self.prepare(table.game).name, self.actor, self.actions))


class Pass(Deed):
    """Wait, and let the rest of the turn go by."""

    verb = "pass"

    def prepare(self, game: Fallout) -> Fight:
        fighter = actor_of(game, self)
        if not fighter.encounter:
            raise AgainstTheRules(f"{self.actor} is in no fight.")
        fight: Fight = game.named[fighter.encounter]
        fight.require_turn(self.actor)
        return fight

    def run(self, table: FalloutTable) -> None:
        fight = self.prepare(table.game)
        table.emit(Passed(self.actor))
        lose_aim(table, table.game.named[self.actor])
        fight.end_turn(table, self.actor)
