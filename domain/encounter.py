"""An encounter: who is in it, whose turn it is, and how it ends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from .aggregates import FOES, NEUTRAL, PARTY, Aggregate, Character, Removed
from .commands import Command, actor_of, legal
from .events import Beat, Change, Event, TableEvent
from .refusal import AgainstTheRules, NotUnderstood
from .sheet import Row, Section, Sheet
from .text.names import listed, resolve

if TYPE_CHECKING:
    from .game import Game
    from .table import Table

Outcome = Literal["won", "lost", "fled", "ended"]
"""How it went for the party."""


class Encounter(Aggregate, kw_only=True):
    """Rounds in which everybody standing has one turn. Systems override the parts that differ."""

    members: list[str] = []
    party: list[str] = []
    """The party's members who still stand; `foes` likewise."""
    foes: list[str] = []
    bystanders: list[str] = []
    """The neutrals who stand. Anybody may attack them, but a sensible player does not."""
    waiting: list[str] = []
    """Who has yet to act this round, in order. With no index, a defeat skips nobody's turn."""
    opposed: bool = False
    ordinal: int = 0
    """Which of the game's encounters it is, from 1."""
    round: int = 0
    outcome: Outcome | None = None
    caught_out: tuple[str, ...] = ()
    """Who was surprised, and has no turn in the first round."""
    order_by_hand: tuple[str, ...] = ()
    """The GM's turn order, which takes the place of the rules' in every round."""

    def candidates(self, game: Any) -> Iterable[Command]:
        """What those who are up might try, the plainest choice first. Never rests on a secret."""
        raise NotImplementedError

    def options(self, game: Any) -> Iterator[Command]:
        """What is legal now."""
        return legal(game, self.candidates(game))

    def next_options(self, game: Any) -> list[Command]:
        """The options of whoever has the first. Override it if the others' are slow to list."""
        options = [*self.options(game)]
        who = actor_of(options[0])
        return [it for it in options if actor_of(it) == who]

    def up(self) -> Sequence[str]:
        """Who may act now."""
        return self.waiting[:1]

    def first_up(self) -> str:
        """The first of `up`, or nobody. Override it if the rest are slow to work out."""
        up = self.up()
        return up[0] if up else ""

    def begin(self, table: Table[Any]) -> None:
        self.next_round(table)

    def turn_order(self, table: Table[Any]) -> tuple[str, ...]:
        return (*self.party, *self.foes)

    def next_round(self, table: Table[Any]) -> None:
        table.emit(RoundBegan(self.name, self.round + 1, self.turn_order(table)))

    def line_up(self, order: Iterable[str]) -> None:
        """For the `apply` of an event that begins a round: set who waits, allowing for surprise and
        for the GM's own order."""
        self.waiting = [*order]
        if by_hand := self.order_by_hand:
            ranked = [who for who in by_hand if who in self.waiting or who in self.bystanders]
            self.waiting = ranked + [who for who in self.waiting if who not in ranked]
        if self.caught_out and self.round <= 1:
            self.waiting = [who for who in self.waiting if who not in self.caught_out]

    def rearrange(self, table: Table[Any], waiting: Sequence[str]) -> None:
        """Have these take the rest of the round's turns, in this order, by the GM's word."""
        table.emit(TurnsRearranged(self.name, tuple(waiting)))
        self.carry_on(table)

    def has_acted(self, who: str) -> bool:
        """Whether their turn in this round is behind them."""
        return bool(self.waiting) and who not in self.waiting

    def on_their_feet(self) -> list[str]:
        return self.party + self.foes + self.bystanders

    def opponents_of(self, side: str) -> list[str]:
        """Those who stand on the other side. A neutral has no opponents."""
        return self.foes if side == PARTY else self.party if side == FOES else []

    def admit(self, table: Table[Any], character: Character) -> None:
        """Let a latecomer in; they act last this round."""
        table.emit(Joined(character.name, self.name))

    def dismiss(self, table: Table[Any], character: Character) -> None:
        """Let somebody out. Override it to end what lasts for the encounter."""
        table.emit(Left(character.name, self.name))

    def out_of_turn(self, who: str) -> str | None:
        """The reason against somebody's acting now, or nothing."""
        up = self.up()
        return None if who in up else f"It is {listed(up, 'or')}'s turn, not {who}'s."

    def end_turn(self, table: Table[Any], who: str) -> None:
        table.emit(TurnEnded(self.name, who))
        self.carry_on(table)

    def carry_on(self, table: Table[Any]) -> None:
        """End the encounter or begin a round, if either is due."""
        if outcome := self.decided(table.game):
            self.finish(table, outcome)
        elif not self.waiting:
            self.next_round(table)

    def decided(self, game: Any) -> Outcome | None:
        if not self.party:
            return "lost"
        return "won" if self.opposed and not self.foes else None

    def can_end(self) -> bool:
        """Whether play alone can decide it. Override this if it can with no foes."""
        return self.opposed

    def finish(self, table: Table[Any], outcome: Outcome) -> None:
        table.emit(EncounterEnded(self.name, outcome))
        game: Game = table.game
        if game.treasure and outcome == "won":
            game.uncover(table, [it for it in game.treasure if it.encounter == self.name])

    def stand(self, character: Character) -> None:
        if character.side == PARTY:
            self.party.append(character.name)
        elif character.side == NEUTRAL:
            self.bystanders.append(character.name)
        else:
            self.foes.append(character.name)
            self.opposed = True

    def gives_turns_to(self, side: str) -> bool:
        return side != NEUTRAL

    def drop(self, who: str) -> None:
        for names in (self.party, self.foes, self.bystanders, self.waiting):
            if who in names:
                names.remove(who)

    def fault(self) -> str | None:
        if not self.outcome and not {*self.waiting} <= {*self.on_their_feet()}:
            return "Only those who stand wait for a turn."
        return None

    def sheet(self, game: Any) -> Sheet:
        def status(name: str) -> str:
            if name not in self.on_their_feet():
                return "down"
            if name in self.bystanders and name not in self.waiting:
                return NEUTRAL
            if self.outcome:
                return "standing"
            return "up" if name in self.up() else "waiting" if name in self.waiting else "done"

        order = dict.fromkeys((*self.waiting, *self.members))
        rows = tuple(Row(name, status(name)) for name in order)
        summary = f"round {self.round}" if self.round else "about to begin"
        if self.outcome:
            summary = f"{self.outcome} in round {self.round}"
        order = Section("Turn order", rows, turn_order=True)
        return Sheet(self.name, "encounter", summary, sections=(order,))


def start_encounter(
    table: Table[Game], members: Sequence[Character], name: str = "", surprised: str = ""
) -> Encounter:
    """`surprised` is the side that is caught off guard."""
    game = table.game
    if game.encounters:
        _clear_the_table(table)
    (name,) = game.next_names(name or f"Encounter {game.encounters + 1}")
    table.emit(EncounterStarted(name, tuple([member.name for member in members])))
    if surprised:
        table.emit(Surprised(name, tuple([it.name for it in members if it.side == surprised])))
    encounter = game.the(name, Encounter)
    encounter.begin(table)
    return encounter


def _clear_the_table(table: Table[Game]) -> None:
    """Remove past encounters and their fallen foes, so that the state stays small."""
    game = table.game
    for past in game.each(Encounter):
        if past.outcome:
            table.emit(Removed(past.name))
    for foe in game.each(Character):
        if foe.side != PARTY and foe.down and not foe.encounter and not foe.lingers():
            table.emit(Removed(foe.name))


def which_encounter(game: Game, name: str) -> Encounter:
    """The named encounter, or the only one under way."""
    if not game.active:
        raise AgainstTheRules("No encounter is under way.")
    if not name and len(game.active) > 1:
        raise NotUnderstood(f"Say which encounter: {listed(game.active, 'or')}.")
    return game.the(resolve(name or game.active[0], game.active, "encounter under way"), Encounter)


def carry_on(table: Table[Game]) -> None:
    """Move every encounter along after something happened to it out of turn."""
    if table.game.decision:
        return  # The action that waits will do so when it ends.
    for encounter in table.game.under_way():
        encounter.carry_on(table)


def join_the_only_encounter(table: Table[Game], character: Character) -> None:
    """A newcomer walks into the encounter under way. With several, the GM says `join`."""
    if len(table.game.active) == 1 and not character.down and not character.hidden:
        table.game.under_way()[0].admit(table, character)


def take_leave(table: Table[Game], aggregate: Aggregate) -> None:
    """End their ties to others and to their encounter, before they are taken off the table."""
    if not aggregate.hidden:
        table.game.depart(table, aggregate)
    if isinstance(aggregate, Character) and aggregate.encounter:
        table.game.the(aggregate.encounter, Encounter).dismiss(table, aggregate)


def _enlist(game: Game, encounter: Encounter, who: str) -> None:
    character = game.the(who, Character)
    character.encounter = encounter.name
    encounter.members.append(who)
    if not character.down:
        encounter.stand(character)


class EncounterStarted(Event):
    who: str
    members: tuple[str, ...]

    def apply(self, game: Game) -> None:
        encounter = game.named[self.who] = game.ENCOUNTER(name=self.who)
        game.active.append(self.who)
        encounter.ordinal = game.encounters = game.encounters + 1
        for member in self.members:
            _enlist(game, encounter, member)

    def tell(self) -> str:
        return f"{self.who} begins, with {listed(self.members)}."


class Joined(Event):
    who: str
    encounter: str
    waits: bool = True
    """Whether they get a turn in this round."""

    def apply(self, game: Game) -> None:
        encounter = game.the(self.encounter, Encounter)
        _enlist(game, encounter, self.who)
        if self.waits and self.who not in encounter.bystanders:
            encounter.waiting.append(self.who)

    def tell(self) -> str:
        return f"{self.who} joins {self.encounter}."


class Left(Event):
    who: str
    encounter: str

    def apply(self, game: Game) -> None:
        encounter = game.the(self.encounter, Encounter)
        encounter.drop(self.who)
        encounter.members.remove(self.who)
        game.the(self.who, Character).encounter = ""

    def tell(self) -> str:
        return f"{self.who} leaves {self.encounter}."


class RoundBegan(Change):
    round: int
    order: tuple[str, ...]

    def apply(self, encounter: Encounter) -> None:
        encounter.round = self.round
        encounter.line_up(self.order)

    def tell(self) -> str:
        return f"Round {self.round} of {self.who} begins."


class TurnsRearranged(TableEvent):
    who: str
    waiting: tuple[str, ...]

    def apply(self, game: Game) -> None:
        game.the(self.who, Encounter).waiting = [*self.waiting]


class Surprised(TableEvent):
    who: str
    caught_out: tuple[str, ...]

    def apply(self, game: Game) -> None:
        game.the(self.who, Encounter).caught_out = self.caught_out

    def tell(self) -> str:
        return f"The first round finds {listed(self.caught_out)} off guard, and without a turn."


class TurnEnded(Change):
    character: str

    def apply(self, encounter: Encounter) -> None:
        if self.character in encounter.waiting:
            encounter.waiting.remove(self.character)


class Downed(Event):
    """Takes no more turns. Systems subclass it to say why."""

    who: str

    def apply(self, game: Game) -> None:
        character = game.the(self.who, Character)
        character.down = True
        if character.encounter:
            game.the(character.encounter, Encounter).drop(self.who)

    def tell(self) -> str:
        return f"{self.who} is defeated."

    def story_beat(self) -> Beat | None:
        return "fall"


class Died(Downed):
    def apply(self, game: Game) -> None:
        super().apply(game)
        game.the(self.who, Character).dead = True

    def tell(self) -> str:
        return f"{self.who} dies."

    def story_beat(self) -> Beat | None:
        return "death"


class Recovered(Event):
    """Takes turns again, from the next round on."""

    who: str

    def apply(self, game: Game) -> None:
        character = game.the(self.who, Character)
        if character.down and character.encounter:
            game.the(character.encounter, Encounter).stand(character)
        character.down = character.dead = False

    def tell(self) -> str:
        return f"{self.who} {self.deed()}."

    def deed(self) -> str:
        return "is back in action"

    def story_beat(self) -> Beat | None:
        return "rally"


_ENDINGS = {
    "won": "The party wins {}.",
    "lost": "The party loses {}.",
    "fled": "The party flees from {}.",
    "ended": "{} ends.",
}


class EncounterEnded(Event):
    who: str
    outcome: Outcome

    def apply(self, game: Game) -> None:
        encounter = game.the(self.who, Encounter)
        encounter.outcome = self.outcome
        encounter.waiting.clear()
        game.active.remove(self.who)
        for member in encounter.members:
            game.the(member, Character).encounter = ""

    def tell(self) -> str:
        return _ENDINGS[self.outcome].format(self.who)


def apart(one: str, other: str) -> str:
    """The reason against one acting on another who is outside their encounter."""
    return f"{one} and {other} are not in the same encounter. The GM's 'join' brings somebody in."
