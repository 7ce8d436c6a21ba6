"""What a fight remembers from moment to moment. All of it is public, and ends with the fight."""

from __future__ import annotations

from typing import Any, Final

from ..aggregates import PARTY, Character
from ..encounter import Encounter, TurnEnded
from ..events import Fact
from ..refusal import AgainstTheRules
from ..table import Table
from ..text.names import listed
from .board import grid_of
from .extra import Extra
from .fighter import Fighter
from .terms import Aspect, Die, Range, TacticalMove

AID: Final = 2
SABOTAGE: Final = 2


class Dice(Fact):
    """A spread, as assigned."""

    attack: Die
    defence: Die
    tactics: Die


class Combat(Encounter, kw_only=True):
    # This round
    choosing: list[str] = []
    """Who has yet to pick a spread."""
    spreads: dict[str, Dice] = {}
    testing: set[str] = set()
    """Who gives this round to an approach test."""
    ordered: bool = False
    places: dict[str, int] = {}
    delays: dict[str, int] = {}
    manoeuvred: set[str] = set()
    """Who has made their tactical move."""
    specialised: dict[str, int] = {}
    """The turn in which each speciality last gave its bonus. Turn order is turn 0."""

    # This turn
    turn: int = 0
    acting: str = ""
    opening: bool = False
    """Whether it is still the start of the turn: no step taken and no action."""
    actions: int = 0
    spaces: int = 0
    last_defence: int = 0
    """The latest defence roll, for whoever weighs up a Protect."""

    # Longer
    aids: set[tuple[str, Aspect]] = set()
    cuts: set[tuple[str, Aspect, int]] = set()
    """Sabotaged scores, each with its round."""
    held: dict[str, tuple[TacticalMove, int]] = {}
    """Copied moves that wait for their trigger, each with the round of its test."""
    dropped: set[tuple[str, str, str]] = set()
    """Thrown weapons: whose, which, and the hex where it lies."""
    fleeing: dict[str, int] = {}
    """How far each has run where no map shows it."""
    escaped: list[str] = []
    heard: bool = False

    def stand(self, character: Character) -> None:
        super().stand(character)
        if character.side == PARTY and character.name not in self.spreads:
            self.choosing.append(character.name)

    def drop(self, who: str) -> None:
        super().drop(who)
        self.fleeing.pop(who, None)
        if who in self.choosing:
            self.choosing.remove(who)
        if who == self.acting:
            self.acting = ""

    def opponents(self, fighter: Fighter) -> list[str]:
        return self.foes if fighter.side == PARTY else self.party

    def score(self, extra: Extra, aspect: Aspect) -> int:
        score: int = getattr(extra, aspect)
        if self.cuts and (extra.name, aspect, self.round) in self.cuts:
            return score - SABOTAGE
        return score

    def require_action(self, who: str) -> None:
        if who in self.fleeing:
            raise AgainstTheRules(f"{who} is fleeing, which takes the action.")
        if not self.actions:
            raise AgainstTheRules(f"{who} has used this turn's action.", (f"{who} pass",))

    def proceed(self, table: Table[Any]) -> None:
        """After a step or an action: the turn ends by itself when nothing of it is left."""
        if self.acting and not self.actions and (self.spaces <= 0 or table.game.board is None):
            self.end_turn(table, self.acting)
        elif not (self.acting and self.party and self.foes):
            self.carry_on(table)

    def conditions(self, who: str) -> tuple[str, ...]:
        found = ["fleeing"] * (who in self.fleeing) + ["on a test"] * (who in self.testing)
        found += [f"+{AID} {aspect}" for name, aspect in sorted(self.aids) if name == who]
        found += [
            f"-{SABOTAGE} {aspect}{' next round' * (round > self.round)}"
            for name, aspect, round in sorted(self.cuts)
            if name == who and round >= self.round
        ]
        found += [f"delayed by {self.delays[who]}"] if who in self.delays else []
        found += [f"holding {self.held[who][0].title()}"] if who in self.held else []
        found += [f"{it} on {hex}" for name, it, hex in sorted(self.dropped) if name == who]
        return tuple(found)


def in_range(game: Any, attacker: Fighter, target: Fighter, range: Range) -> bool:
    board = game.board
    return board is None or grid_of(board).in_range(attacker.hex, target.hex, range)


def fight_of(game: Any, fighter: Fighter) -> Combat:
    if not fighter.encounter:
        raise AgainstTheRules(f"{fighter.name} is in no fight. The GM starts one with: start")
    if fighter.down:
        raise AgainstTheRules(f"{fighter.name} is out of the fight.")
    return game.named[fighter.encounter]


def take_turn(game: Any, who: str) -> tuple[Fighter, Combat]:
    """The fighter whose turn it must be, and their fight."""
    fighter = game.named.get(who)
    fight = game.named.get(getattr(fighter, "encounter", ""))
    if fight is None or who != fight.acting or fight.choosing:
        fight = fight_of(game, game.get(who, Fighter))
        if fight.choosing:
            raise AgainstTheRules(f"{listed(fight.choosing)} must pick a spread first.")
        fight.require_turn(who)
    return fighter, fight


def opponent(game: Any, fight: Combat, fighter: Fighter, name: str) -> Any:
    if name in fight.opponents(fighter):
        return game.named[name]
    target: Fighter = game.get(name, Fighter)
    if target.side != fighter.side:
        raise AgainstTheRules(f"{name} is not standing in this fight.")
    if fighter.side == PARTY:
        raise AgainstTheRules("Free Rads do not fight each other: run one of them as an Extra.")
    raise AgainstTheRules("Extras do not fight each other, as only players roll.")


class TurnFinished(TurnEnded):
    """Aid lasts until the end of the turn of whoever has it."""

    def apply(self, encounter: Any) -> None:
        who = self.character
        encounter.waiting.remove(who)
        encounter.acting = ""
        if encounter.aids:
            encounter.aids = {aid for aid in encounter.aids if aid[0] != who}
