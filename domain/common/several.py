"""One command for several characters at once, in the open or in secret."""

from collections.abc import Iterable
from typing import Annotated

from ..aggregates import PARTY, Character
from ..commands import After, Command, TableCommand, Text, Who
from ..decisions import DecisionRequested
from ..dice import DiceRolled
from ..events import Event, TableEvent
from ..game import Game
from ..refusal import AgainstTheRules, NotUnderstood
from ..table import Table
from ..text.parser import read_command, read_for
from .outside_undo import OutsideUndo


class PassedOver(TableEvent):
    who: str

    def tell(self) -> str:
        return f"The rules do not let {self.who} do that."


class ForSeveral(TableCommand):
    def names(self, game: Game) -> Iterable[str]:
        raise NotImplementedError

    def given_to(self, who: str, game: Game) -> Command:
        raise NotImplementedError

    def run(self, table: Table[Game]) -> None:
        start = len(table.events)
        for who in self.names(table.game):
            begun = len(table.events)
            try:
                _play(self.given_to(who, table.game), table)
            except AgainstTheRules:
                # Once a question has been put, the action is in the log and must come to an end.
                under_way = any(map(_needed_a_person, table.events[start:]))
                if table.events[begun:] or not (under_way or self.can_spare(who, table.game)):
                    raise
                table.emit(PassedOver(who))

    def can_spare(self, who: str, game: Game) -> bool:
        """Whether the rest go ahead if the command is refused for this one."""
        return False

    def is_secret(self, game: Game) -> bool:
        return any(self.given_to(who, game).is_secret(game) for who in self.names(game))


def _play(command: Command, table: Table[Game]) -> None:
    """Behind the screen, a ruling is kept from the players or else refused."""
    if not table.screened or isinstance(command, ForSeveral):
        command.play(table)
        return
    sealed = len(table.sealed)
    command.in_secret().play(table)
    if isinstance(command, TableCommand) and len(table.sealed) == sealed:
        raise AgainstTheRules(
            f"The players would see that, so {command.verb} cannot be given in secret. "
            "For what only you know, type: secret note, or secret track",
            name=command.verb,
        )


def _needed_a_person(event: Event) -> bool:
    by_hand = isinstance(event, DiceRolled) and event.source != "drawn"
    return by_hand or isinstance(event, DecisionRequested)


def _read(who: str, text: str, game: Game) -> Command:
    command = read_for(who, text, game.RULES.verbs, game)
    if isinstance(command, OutsideUndo | ForSeveral | InSecret):
        raise NotUnderstood(f"{command.verb} cannot be given for several at once.")
    return command


class Each(ForSeveral):
    """Give one command, such as `damage 3`, for each of several: `each Ada, Bo do damage 3`."""

    verb = "each"

    characters: tuple[Who, ...]
    command: Annotated[Text, After("do")]

    def names(self, game: Game) -> Iterable[str]:
        return dict.fromkeys(self.characters)

    def given_to(self, who: str, game: Game) -> Command:
        return _read(who, self.command, game)


class WholeParty(ForSeveral):
    """Give one command, such as `damage 3`, for each of the party who is here and alive."""

    verb = PARTY

    command: Text

    def names(self, game: Game) -> Iterable[str]:
        return [it.name for it in game.each(Character) if it.side == PARTY and not it.dead]

    def given_to(self, who: str, game: Game) -> Command:
        return _read(who, self.command, game)

    def check(self, game: Game) -> str | None:
        return None if self.names(game) else "None of the party is here."

    def can_spare(self, who: str, game: Game) -> bool:
        """A prisoner or a drone, whose numbers are the GM's, lacks much of a character's sheet."""
        party = game.those(self.names(game), Character)
        creatures = [it.name for it in party if it.SECRETS]
        return who in creatures and len(creatures) < len(party)


class InSecret(TableCommand):
    """Give a command, such as `party test WIS`, behind the screen. Players see no dice and no
    verdict, but only what changes on their sheets."""

    verb = "secret"

    command: Text

    def given(self, game: Game) -> Command:
        return read_command(self.command, game.RULES.verbs, game)

    def run(self, table: Table[Game]) -> None:
        command = self.given(table.game)
        if isinstance(command, OutsideUndo | InSecret):
            raise NotUnderstood(f"{command.verb} cannot be given in secret.")
        with table.in_secret():
            _play(command, table)

    def is_secret(self, game: Game) -> bool:
        return True
