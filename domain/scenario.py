"""A scenario: who is there and under which house rules. A system subclasses it to say who."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from .aggregates import PARTY, Character
from .encounter import Outcome, start_encounter

if TYPE_CHECKING:
    from .game import Game
    from .table import Table


class Scenario(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rules: str = ""
    title: str = ""
    description: str = ""
    house: dict[str, Any] = field(default_factory=dict[str, Any])
    start: bool = True
    """Whether to start an encounter, if the scenario brings opposition."""
    encounter: str = ""
    """What to call it."""
    wins: tuple[Outcome, ...] = ("won",)
    """The outcomes that a playtest counts as a win."""

    def arrive(self, table: Table[Any]) -> list[Character]:
        """Bring the scenario's content and cast into the game, and return those in plain sight."""
        return []

    def players(self) -> Mapping[str, str]:
        """The seat of each player character, by the character's name."""
        return {}

    def opposes(self, arrived: list[Character]) -> bool:
        return any(character.side != PARTY for character in arrived)

    def set_up(self, table: Table[Any]) -> None:
        game: Game = table.game
        if self.house:
            from .entries import at
            from .house import change_house_rule

            for rule, value in self.house.items():
                with at(f"house.{rule}"):
                    change_house_rule(table, rule, value)
        present = [it for it in game.each(Character) if it.side == PARTY and not it.encounter]
        arrived = self.arrive(table)
        members = [it for it in (*present, *arrived) if not it.down]
        if self.start and self.opposes(arrived) and any(it.side == PARTY for it in members):
            start_encounter(table, members, self.encounter)
