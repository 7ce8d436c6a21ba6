"""One run in play: the same handlers and events as at the table, with no store."""

from collections.abc import Iterator
from copy import copy
from functools import partial
from itertools import pairwise
from random import Random

from ...domain.aggregates import PARTY, Character
from ...domain.commands import Action, Command
from ...domain.common.adventures import Begin
from ...domain.encounter import Encounter
from ...domain.game import Game
from ...domain.refusal import AgainstTheRules, NotUnderstood
from ...domain.table import Chooser, Table
from ...domain.text.parser import read_command
from ...session.rulesets import ruleset
from .playing import MOST_ACTIONS, Mover, among_options, play_out
from .retakes import Handler, Step, retake
from .starts import Moment, Opening, Past, RunStart
from .views import View, Watcher

MOST_ROUNDS = 100


class Match:
    def __init__(self, start: RunStart, seed: str, rounds: int = MOST_ROUNDS) -> None:
        self.start = start
        self.seed = seed
        self.rules = ruleset(start.rules)
        self.wins = start.wins
        self.table = Table(start.true_state(self.rules.game, seed), *start.dice(seed))
        self._last_round = rounds
        self._steps: list[tuple[Handler, int]] = []
        self._preliminaries = 0
        self.moves: list[Command] | None = None
        """If it is a list, it is given the GM's commands, for a saved game to repeat."""
        self.refused: list[str] = []
        """Each command of an adventure's `after` that could not be given, with the reason."""
        self._after: tuple[str, ...] = ()
        self._watchers: dict[str, tuple[Watcher, Random]] = {}

    @property
    def actions(self) -> int:
        return len(self._steps) - self._preliminaries

    def begin(self, chooser: Chooser) -> Encounter:
        """Set the scenario up, or finish the action that the real game left open."""
        start, table = self.start, self.table
        table.chooser = chooser
        if isinstance(start, Opening):
            self._preliminaries = 1
            self.act(start.prepared.set_up)
            if encounter := _decidable(table.game) or self.next_encounter():
                return encounter
            raise AgainstTheRules(
                "The scenario starts no encounter that play can decide. "
                "It needs [[characters]] still standing, and enemies or challenges in plain sight."
            )
        assert isinstance(start, Moment)
        self._last_round += max(start.round - 1, 0)
        if start.unfinished:
            self._preliminaries = 1
            self._steps.append((start.unfinished.handler, 0))
            retake(table, start.unfinished)
        return table.game.the(start.encounter, Encounter)

    def next_encounter(self) -> Encounter | None:
        """Go on with an adventure, as far as the next encounter that play can decide."""
        game = self.table.game
        while game.prepared and isinstance(self.start, Opening):
            for text in self._after:
                self._try_giving(text)
            part, so_far = game.prepared[0], game.encounters
            if (begin := Begin(part.name)).check(game):
                break
            self.give(begin)
            self._after = part.after
            if game.encounters > so_far and (encounter := _decidable(game)):
                self.wins = self.start.wins_in(game, part)
                return encounter
        return None

    def give(self, command: Command) -> None:
        """A command of the GM's, which counts as no action."""
        if self.moves is not None:
            self.moves.append(command)
        self._preliminaries += 1
        self.act(partial(type(command).play, command))

    def _try_giving(self, text: str) -> None:
        """Whoever it names may be dead by now, and the party goes on without it."""
        game, moves = self.table.game, len(self.moves or ())
        try:
            self.give(read_command(text, self.rules.verbs, game))
        except (AgainstTheRules, NotUnderstood) as refusal:
            self.refused.append(f"{text!r} was refused. {refusal}")
            if self.moves:
                del self.moves[moves:]

    def options_taken(self) -> list[Command]:
        """The options that agents took.

        Such a step is a bound method of its command, unlike one that `give` takes.
        """
        taken = [getattr(handler, "__self__", None) for handler, _ in self._steps]
        return [it for it in taken if isinstance(it, Action)]

    def play(self, encounter: Encounter, move: Mover | None = None) -> None:
        """Without `move`, the chooser that answers the decisions also picks the actions."""
        move = move or among_options(self.table.chooser)
        play_out(self.table, encounter, move, self._last_round, self._steps)

    def goes_on(self, encounter: Encounter) -> bool:
        in_time = encounter.round <= self._last_round and self.actions < MOST_ACTIONS
        return in_time and not encounter.outcome

    def act(self, handler: Handler) -> None:
        self._steps.append((handler, len(self.table.events)))
        handler(self.table)

    def latest(self) -> tuple[Handler, int]:
        """The latest action, and the place of its first event."""
        return self._steps[-1]

    def branch(self, seed: str) -> "Match":
        """A copy of the game so far, whose further dice are those of another seed."""
        twin, table = copy(self), Table(self.table.game.copy(), *self.start.dice(seed))
        table.events += self.table.events
        table.sealed += self.table.sealed
        twin.seed, twin.table, twin._steps, twin._watchers = seed, table, self._steps[:], {}
        return twin

    def watcher(self) -> Watcher:
        return Watcher(self.table, self.start.public_state(self.rules.game))

    def view(self, side: str) -> View:
        """Each side folds a state of its own, so neither can spoil the other's."""
        if side not in self._watchers:
            self._watchers[side] = self.watcher(), luck(self.seed, side)
        watcher, random = self._watchers[side]
        watcher.catch_up()
        return View(self.rules, side, watcher.game, watcher.events, random)

    def past(self, side: str) -> Past:
        """The steps so far. In a playtest both sides know the scenario, as if they had read it."""
        start = self.start
        earlier = start.past if isinstance(start, Moment) else Past(self.rules.game(), [])
        assert earlier, "This moment was taken for agents that do not search."
        return Past(earlier.before, [*earlier.steps, *self._seen()])

    def _seen(self) -> Iterator[Step]:
        events, sealed = self.table.events, set(self.table.sealed)
        bounds = pairwise([*(place for _, place in self._steps), len(events)])
        for (handler, _), places in zip(self._steps, bounds, strict=True):
            yield Step(handler, [events[n] for n in range(*places) if n not in sealed])


def luck(seed: str, side: str) -> Random:
    """An agent's own randomness, which has nothing in common with the dice."""
    return Random(f"radlog agent\n{side}\n{seed}")


def _decidable(game: Game) -> Encounter | None:
    """The encounter that a scenario has just started."""
    for encounter in reversed(game.named.values()):
        if isinstance(encounter, Encounter) and (encounter.outcome or encounter.can_end()):
            return encounter
    return None


def round_cap(rounds: int) -> int:
    if not 1 <= rounds <= MOST_ACTIONS:
        raise NotUnderstood(f"A run lasts from 1 to {MOST_ACTIONS:,} rounds.")
    return rounds


def the_party(game: Game, encounter: Encounter) -> list[Character]:
    return [it for name in encounter.members if (it := game.the(name, Character)).side == PARTY]


def open_options(game: Game, encounter: str) -> list[Command]:
    return list(game.options() if game.decision else game.the(encounter, Encounter).options(game))
