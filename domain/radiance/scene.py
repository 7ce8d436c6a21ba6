"""A scene: a series of challenges, won when successes outweigh losses by its goal.

Any character may take up a challenge, but nobody takes a second until all have had one.
"""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Annotated, Any

from msgspec import structs

from ..aggregates import PARTY, Character
from ..commands import Action, Command, Typed
from ..common.rulings import UnderWay, Unhide, which_encounter
from ..encounter import Encounter, Joined
from ..refusal import AgainstTheRules
from ..sheet import Row, Section, Sheet
from ..table import Table
from .actions import Granted, attempt, oppose
from .challenges import Challenge, ChallengeDropped, ChallengePosed, ChallengeScored, Declined
from .person import Person
from .terms import Amount


class Scene(Encounter, kw_only=True):
    FIELDS = {"goal": Amount, "successes": int, "losses": int}

    goal: int = 1
    planned: bool = False
    successes: int = 0
    losses: int = 0
    prepared: list[Challenge] = []
    """Every challenge, past and to come. Only the GM's state has them."""
    posed: int = 0
    challenge: Challenge | None = None
    due: list[str] = []
    """Who has yet to face a challenge that is for everyone."""

    def up(self) -> Sequence[str]:
        return (self.due or self.waiting)[:] if self.challenge and not self.outcome else []

    def options(self, game: Any) -> Iterator[Command]:
        if not self.challenge:
            return iter([Conclude(self.name)])
        up = self.up()
        return chain(map(Attempt, up), map(Pass, up))

    def next_options(self, game: Any) -> list[Command]:
        if not self.challenge:
            return super().next_options(game)
        who = self.up()[0]
        return [Attempt(who), Pass(who)]

    def can_end(self) -> bool:
        return self.planned or self.challenge is not None

    def turn_order(self, table: Table[Any]) -> tuple[str, ...]:
        return tuple(self.party)

    def admit(self, table: Table[Any], character: Character) -> None:
        table.emit(Joined(character.name, self.name, character.side == PARTY))

    def drop(self, who: str) -> None:
        super().drop(who)
        if who in self.due:
            self.due.remove(who)

    def carry_on(self, table: Table[Any]) -> None:
        if not self.party:
            self.finish(table, "ended")
            return
        if self.challenge:
            self._review(table, self.challenge)
        while not self.challenge and self.posed < len(self.prepared):
            self._pose(table, self.prepared[self.posed])
        if self.planned and not self.challenge:
            self.conclude(table)
        elif not self.waiting:
            self.next_round(table)

    def _review(self, table: Table[Any], it: Challenge) -> None:
        """A challenge falls away with its rival, or with all who had yet to face it."""
        gone = it.against and not isinstance(table.game.named.get(it.against.rival), Person)
        if gone or (it.everyone and not self.due):
            table.emit(ChallengeDropped(self.name, it.name))

    def _pose(self, table: Table[Any], challenge: Challenge) -> None:
        rival = challenge.against and table.game.named.get(challenge.against.rival)
        if rival and rival.hidden:
            Unhide(rival.name).run(table)
        shown = structs.replace(challenge, difficulty=0) if challenge.secret else challenge
        table.emit(ChallengePosed(self.name, shown))
        if challenge.against:
            self._review(table, challenge)

    def score(self, table: Table[Any], who: str, score: int) -> None:
        won, lost = (score, 0) if score > 0 else (0, -score)
        table.emit(ChallengeScored(self.name, who, score, self.successes + won, self.losses + lost))
        self.carry_on(table)

    def conclude(self, table: Table[Any]) -> None:
        self.finish(table, "won" if self.successes - self.losses >= self.goal else "lost")

    def fault(self) -> str | None:
        if min(self.successes, self.losses) < 0:
            return "Successes and losses are never below 0."
        return super().fault()

    def sheet(self, game: Any) -> Sheet:
        def listing(title: str, challenges: Sequence[Challenge]) -> Section:
            return Section(title, tuple(Row(it.name, it.terms()) for it in challenges))

        def status(who: str) -> str:
            return "up" if who in self.up() else "waiting" if who in self.waiting else "done"

        tally = tuple(Row(it.title(), self.read(it), it) for it in ("successes", "losses", "goal"))
        now = self.prepared[self.posed - 1 : self.posed] or [self.challenge]
        sections = (
            listing("Challenge", [it for it in now if it and self.challenge]),
            Section("Tally", tally),
            Section("Turn order", tuple(Row(it, status(it)) for it in self.party), turn_order=True),
            listing("To come", self.prepared[self.posed :]),
        )
        summary = self.outcome or f"challenge {self.posed}"
        return Sheet(
            self.name, "encounter", summary, sections=tuple(it for it in sections if it.rows)
        )


def _face(game: Any, who: str) -> tuple[Person, Scene, Challenge]:
    person: Person = game.get(who, Person)
    scene: Scene | None = game.named.get(person.encounter)
    if not scene or not scene.challenge:
        raise AgainstTheRules(
            f"{who} faces no challenge. The GM poses one with: challenge NAME ATTRIBUTE SKILL"
        )
    if who not in (scene.due or scene.waiting):
        scene.require_turn(who)
    return person, scene, scene.prepared[scene.posed - 1]


class Attempt(Action):
    """Take up the scene's challenge."""

    verb = "attempt"
    aliases = ("try",)

    bonus: Granted = 0

    def run(self, table: Table[Any]) -> None:
        person, scene, it = _face(table.game, self.actor)
        if it.against:
            theirs = (
                table.game.get(it.against.rival, Person),
                it.against.attribute,
                it.against.skill,
            )
            score = oppose(table, (person, it.attribute, it.skill), theirs, self.bonus)
        else:
            score = attempt(
                table, person, it.attribute, it.skill, it.difficulty, it.secret, self.bonus
            )
        scene.score(table, self.actor, score)


class Pass(Action):
    """Let the challenge go by. It takes your turn and counts as one loss."""

    verb = "pass"

    def run(self, table: Table[Any]) -> None:
        _, scene, _ = _face(table.game, self.actor)
        table.emit(Declined(self.actor))
        scene.score(table, self.actor, -1)


class Conclude(Command):
    """End a scene, won or lost as its tally stands."""

    verb = "conclude"

    scene: Annotated[UnderWay, Typed.BARE] = ""

    def run(self, table: Table[Any]) -> None:
        scene: Any = which_encounter(table.game, self.scene)
        scene.conclude(table)
