"""A scene: a series of challenges, won when successes outweigh losses by its goal.

Any character may take up a challenge, but nobody takes a second until all have had one.
"""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

from msgspec import structs

from ..aggregates import PARTY, Character
from ..commands import Action, Command, Typed
from ..common.rulings import Unhide
from ..common.running_encounters import UnderWay
from ..encounter import Joined, which_encounter
from .actions import Granted, attempt, oppose
from .events import ChallengeDropped, ChallengePosed, ChallengeScored, ChallengeSkipped, Declined
from .people import Person
from .state import Challenge, RadianceTable, RadianceWorld, SceneState


class RadianceScene(SceneState, kw_only=True):
    def options(self, game: RadianceWorld) -> Iterator[Command]:
        """Whoever is up can face the challenge, as that is all that either check asks."""
        if not self.challenge:
            return iter([Conclude(self.name)])
        up = self.up()
        return chain(map(Attempt, up), map(Pass, up))

    def next_options(self, game: RadianceWorld) -> list[Command]:
        who = self.first_up()
        return [Attempt(who), Pass(who)] if who else [*self.options(game)]

    def turn_order(self, table: RadianceTable) -> tuple[str, ...]:
        return tuple(self.party)

    def admit(self, table: RadianceTable, character: Character) -> None:
        table.emit(Joined(character.name, self.name, character.side == PARTY))

    def carry_on(self, table: RadianceTable) -> None:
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

    def _review(self, table: RadianceTable, it: Challenge) -> None:
        """A challenge falls away with its rival, or with all who had yet to face it."""
        if _has_lost_its_rival(table.game, it) or (it.everyone and not self.due):
            table.emit(ChallengeDropped(self.name, it.name))

    def _pose(self, table: RadianceTable, challenge: Challenge) -> None:
        if challenge.against:
            if _has_lost_its_rival(table.game, challenge):
                table.seal(ChallengeSkipped(self.name, challenge.name))
                return
            if table.game.people[challenge.against.rival].hidden:
                Unhide(challenge.against.rival).run(table)
        shown = structs.replace(challenge, difficulty=0) if challenge.secret else challenge
        table.emit(ChallengePosed(self.name, shown))

    def score(self, table: RadianceTable, who: str, score: int) -> None:
        won, lost = (score, 0) if score > 0 else (0, -score)
        table.emit(ChallengeScored(self.name, who, score, self.successes + won, self.losses + lost))
        self.carry_on(table)

    def conclude(self, table: RadianceTable) -> None:
        self.finish(table, "won" if self.successes - self.losses >= self.goal else "lost")


def _has_lost_its_rival(game: RadianceWorld, challenge: Challenge) -> bool:
    if not challenge.against:
        return False
    rival = game.find(challenge.against.rival, Person)
    return rival is None or rival.side == PARTY


def _cannot_face(game: RadianceWorld, who: str) -> str | None:
    scene = game.find(game.get(who, Person).encounter, RadianceScene)
    if not scene or not scene.challenge:
        return f"{who} faces no challenge. The GM must pose a challenge first."
    return scene.out_of_turn(who)


class Attempt(Action):
    """Take up the scene's challenge."""

    verb = "attempt"
    aliases = ("try",)

    bonus: Granted = 0

    def check(self, game: RadianceWorld) -> str | None:
        return _cannot_face(game, self.actor)

    def run(self, table: RadianceTable) -> None:
        person = table.game.people[self.actor]
        scene = table.game.the(person.encounter, RadianceScene)
        it = scene.prepared[scene.posed - 1]
        if other := it.against:
            theirs = table.game.people[other.rival], other.attribute, other.skill
            score = oppose(table, (person, it.attribute, it.skill), theirs, self.bonus)
        else:
            score = attempt(
                table, person, it.attribute, it.skill, it.difficulty, it.secret, self.bonus
            )
        scene.score(table, self.actor, score)


class Pass(Action):
    """Let the challenge go by. It takes your turn and counts as one loss."""

    verb = "pass"

    def check(self, game: RadianceWorld) -> str | None:
        return _cannot_face(game, self.actor)

    def run(self, table: RadianceTable) -> None:
        scene = table.game.the(table.game.people[self.actor].encounter, RadianceScene)
        table.emit(Declined(self.actor))
        scene.score(table, self.actor, -1)


class Conclude(Command):
    """End a scene, won or lost as its tally stands."""

    verb = "conclude"
    routine = True

    scene: Annotated[UnderWay, Typed.BARE] = ""

    def run(self, table: RadianceTable) -> None:
        scene_called(table.game, self.scene).conclude(table)


def scene_called(game: RadianceWorld, name: str) -> RadianceScene:
    """The named scene, or the only one under way."""
    return game.the(which_encounter(game, name).name, RadianceScene)
