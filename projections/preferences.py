"""The standing answers that players have given, which stand outside undo."""

from bisect import bisect_left
from operator import itemgetter

from msgspec import Struct, structs

from ..domain.decisions import StandingAnswerSet
from ..domain.game import Game


class Preferences(Struct, frozen=True):
    given: dict[tuple[str, str], tuple[tuple[int, StandingAnswerSet], ...]] = {}
    """By a character's first name and a topic: each answer with its record, in order."""

    def then(self, n: int, event: StandingAnswerSet) -> "Preferences":
        about = event.roller or event.who, event.topic
        return Preferences(self.given | {about: (*self.given.get(about, ()), (n, event))})

    def lay_over(self, game: Game, before: int | None) -> None:
        """Give the state the latest answer on each topic, or the last `before` a record."""
        game.standing = dict(game.standing)
        for (first, _), answers in self.given.items():
            many = bisect_left(answers, before, key=itemgetter(0)) if before else len(answers)
            for who, was in {first: first, **game.rollers}.items() if many else ():
                if was == first:
                    structs.replace(answers[many - 1][1], who=who).apply(game)
