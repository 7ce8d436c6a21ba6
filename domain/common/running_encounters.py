"""The GM's commands that start and end an encounter, and say who is in it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from ..aggregates import NEUTRAL, PARTY, Character
from ..commands import After, Command, NewName, Pick, Side, Typed, Who
from ..encounter import (
    Encounter,
    Outcome,
    carry_on,
    start_encounter,
    which_encounter,
)
from ..game import Game
from ..refusal import AgainstTheRules
from ..table import Table
from .adventures import Begin, prepared


def _active(game: Game, _: Mapping[str, Any]) -> Iterable[str]:
    return game.active


UnderWay = Annotated[str, Pick("encounter under way", _active)]


def _free(game: Game, name: str) -> Character:
    character = game.get(name, Character)
    if character.encounter:
        raise AgainstTheRules(f"{name} is already in {character.encounter}.")
    if character.down:
        raise AgainstTheRules(f"{name} is down.")
    return character


def _starters(game: Game, _: object) -> Iterable[str]:
    return [*(it.name for it in game.each(Character)), *prepared(game)]


class Start(Command):
    """Start an encounter: a prepared one by its name, or one with those named, or with everybody
    who is free and not neutral. The side after `surprise` is caught off guard, and has no turn in
    the first round."""

    verb = "start"
    aliases = ("fight",)

    members: Annotated[tuple[Annotated[str, Pick("character", _starters)], ...], Typed.BARE] = ()
    called: NewName = ""
    surprise: Side = ""

    def check(self, game: Game) -> str | None:
        for name in () if self.is_secret(game) else self.members:
            _free(game, name)
        return None

    def run(self, table: Table[Game]) -> None:
        game = table.game
        if self.is_secret(game):
            if self.members[1:] or self.called:
                raise AgainstTheRules("A prepared encounter has its own name and cast.")
            Begin(self.members[0], self.surprise).play(table)
            return
        members = [game.the(name, Character) for name in dict.fromkeys(self.members)] or [
            it for it in game.each(Character) if not (it.encounter or it.down or it.side == NEUTRAL)
        ]
        if not any(member.side == PARTY for member in members):
            raise AgainstTheRules("An encounter needs one of the party who is free and standing.")
        if self.surprise and not any(member.side == self.surprise for member in members):
            raise AgainstTheRules(f"None of the {self.surprise} are there to be surprised.")
        start_encounter(table, members, self.called, self.surprise)

    def is_routine(self, game: Game) -> bool:
        return not self.surprise

    def is_secret(self, game: Game) -> bool:
        """Whether it names a prepared encounter."""
        return any(it in prepared(game) and not game.find(it, Character) for it in self.members)


class End(Command):
    """End an encounter, however it stands."""

    verb = "end"

    encounter: Annotated[UnderWay, Typed.BARE] = ""
    outcome: Outcome = "ended"

    def check(self, game: Game) -> str | None:
        which_encounter(game, self.encounter)
        return None

    def run(self, table: Table[Game]) -> None:
        which_encounter(table.game, self.encounter).finish(table, self.outcome)

    def is_routine(self, game: Game) -> bool:
        return self.outcome == "ended"


class Join(Command):
    """Bring a character into an encounter."""

    verb = "join"
    routine = True

    who: Who
    encounter: Annotated[UnderWay, Typed.BARE, After("to")] = ""

    def check(self, game: Game) -> str | None:
        _free(game, self.who)
        which_encounter(game, self.encounter)
        return None

    def run(self, table: Table[Game]) -> None:
        character = table.game.the(self.who, Character)
        which_encounter(table.game, self.encounter).admit(table, character)


class Leave(Command):
    """Take a character out of their encounter; they stay in the game."""

    verb = "leave"

    who: Who

    def check(self, game: Game) -> str | None:
        fighting = game.get(self.who, Character).encounter
        return None if fighting else f"{self.who} is in no encounter."

    def run(self, table: Table[Game]) -> None:
        character = table.game.the(self.who, Character)
        table.game.the(character.encounter, Encounter).dismiss(table, character)
        carry_on(table)
