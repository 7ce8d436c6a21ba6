"""Counting what is offered, what is chosen and what does the damage, over many runs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct, field

from ...domain.aggregates import PARTY, Character
from ...domain.commands import Command, actor_of
from ...domain.decisions import Answer, DecisionAnswered
from ...domain.events import Event
from ...domain.game import Game
from ..simulation.choices import kind_of, kind_of_answer
from ..simulation.match import Match

Pair = tuple[str, str]
"""A name, and an action, a means of harm or an item."""


class UsageTally(Struct):
    """Listing every option takes longer than play itself, so only some runs are surveyed."""

    sides: dict[str, str] = field(default_factory=dict[str, str])
    """Of every name that has been in play. What is no character has no side."""
    chosen: Counter[Command] = field(default_factory=Counter[Command])
    answered: Counter[DecisionAnswered] = field(default_factory=Counter[DecisionAnswered])
    harm: defaultdict[tuple[str, str, str], int] = field(default_factory=lambda: defaultdict(int))
    """By victim, dealer and means."""
    bans_applied: set[str] = field(default_factory=set[str])
    refused: Counter[str] = field(default_factory=Counter[str])
    """The commands of an adventure's `after` that could not be given, each with the reason."""

    surveyed: int = 0
    """The runs from which the rest is counted."""
    passed_over: Counter[Pair] = field(default_factory=Counter[Pair])
    present: Counter[str] = field(default_factory=Counter[str])
    carried: Counter[Pair] = field(default_factory=Counter[Pair])
    warnings: Counter[str] = field(default_factory=Counter[str])

    def meet(self, game: Game) -> None:
        if not game.named.keys() <= self.sides.keys():
            for name, it in game.named.items():
                self.sides.setdefault(name, it.side if isinstance(it, Character) else "")

    def count(self, match: Match, events: Iterable[Event]) -> None:
        self.chosen.update(match.options_taken())
        if match.refused:
            self.refused.update(match.refused)
        for event in events:
            if type(event) is DecisionAnswered:
                self.answered[event] += 1
            elif blow := event.harm_done():
                self.harm[blow.victim, blow.dealer, blow.means] += blow.amount

    def survey_party(self, game: Game) -> None:
        self.surveyed += 1
        for it in game.each(Character):
            if it.side == PARTY and it.down:
                self.warnings[f"{it.name} is down from the start."] += 1
            elif it.side == PARTY:
                self.present[it.name] += 1
                self.warnings.update(dict.fromkeys(game.warnings(it), 1))
                self.carried.update((it.name, item) for item in game.gear_of(it) or ())

    def survey_choice(self, game: Game, options: Iterable[Command], taken: Command) -> None:
        who = actor_of(taken)
        kinds = {kind_in(game, it) for it in options if actor_of(it) == who}
        self.passed_over.update((who, it) for it in kinds - {kind_in(game, taken), ""})

    def choices(self, game: type[Game]) -> Counter[Pair]:
        """How often each character took each kind of action."""
        found = Counter[Pair]()
        for command, times in self.chosen.items():
            found[actor_of(command), kind_of(command, self.sides)] += times
        for answer, times in self.answered.items():
            if kind := kind_of_answer(answer.topic, answer.choice, game):
                found[answer.who, kind] += times
        return found

    def merge(self, later: "UsageTally") -> None:
        self.sides = later.sides | self.sides
        self.surveyed += later.surveyed
        self.bans_applied |= later.bans_applied
        for source, amount in later.harm.items():
            self.harm[source] += amount
        for name in _COUNTERS:
            getattr(self, name).update(getattr(later, name))


_COUNTERS: Sequence[str] = (
    *("chosen", "answered", "refused"),
    *("passed_over", "present", "carried", "warnings"),
)


def kind_in(game: Game, option: Command) -> str:
    """The kind of an option that is open in this game, be it an action or an answer."""
    if isinstance(option, Answer) and game.decision:
        return kind_of_answer(game.decision.topic, option.choice, type(game))
    return kind_of(option, game.named)
