"""The agent `search`: try each option in imagined games, and let `greedy` play them out."""

from collections.abc import Callable, Sequence
from math import ceil, log2, sqrt
from statistics import fmean, pstdev

from ...domain.aggregates import PARTY, Character
from ...domain.commands import Command, actor_of
from ...domain.dice import Dice
from ...domain.encounter import Encounter, Outcome
from ...domain.game import Game
from ...domain.table import Table
from ..simulation.playing import play_out
from ..simulation.retakes import opening_with, retake
from ..simulation.starts import Past
from ..simulation.views import View
from .guessing import Guess, World, own_dice

ROLLOUTS = 200
_GUESSES = 6
_HORIZON = 2
"""Further rounds, after which an imagined game is judged as it stands."""
_WIN = 0.5
"""What winning is worth, beside all of a side's strength."""
_SURE = 1.0
"""How many standard errors an option must lead by to overrule `greedy`."""


class Search:
    """Sees what any agent sees, and the commands that led there: never the true state or dice."""

    def __init__(self, past: Callable[[str], Past], wins: Sequence[Outcome], rollouts: int) -> None:
        self._past = past
        self._wins = wins
        self._rollouts = rollouts
        self._guesses: list[Guess] = []

    def choose(self, view: View, options: Sequence[Command]) -> Command:
        usual = view.rules.greedy(view.game, options)
        # Who of a group goes first matters far less than what each does.
        actor = actor_of(usual)
        rivals = [it for it in options if it != usual and actor_of(it) == actor]
        if not rivals or not view.game.active:
            return usual
        self._guesses = self._guesses or [Guess(view.random) for _ in range(_GUESSES)]
        past, mid_action = self._past(view.side), view.game.decision is not None
        worlds = [world for it in self._guesses if (world := it.world(past, mid_action))]
        return self._best(view, worlds, usual, rivals) if worlds else usual

    def _best(
        self, view: View, worlds: list[World], usual: Command, rivals: list[Command]
    ) -> Command:
        """Successive halving. Every option meets the same dice, so luck largely cancels out."""
        view.random.shuffle(rivals)
        del rivals[max(self._rollouts // 4, 1) :]
        stages = ceil(log2(len(rivals) + 1))
        leads: list[tuple[Command, list[float]]] = [(rival, []) for rival in rivals]
        for _ in range(stages):
            for _ in range(max(1, self._rollouts // stages // (len(leads) + 1))):
                world, dice = worlds[len(leads[0][1]) % len(worlds)], own_dice(view.random)
                par = self._rollout(view, world, dice, usual)
                for rival, lead in leads:
                    lead.append(self._rollout(view, world, dice, rival) - par)
            leads.sort(key=lambda it: -fmean(it[1]))
            del leads[ceil(len(leads) / 2) :]
        rival, lead = leads[0]
        return rival if fmean(lead) > _SURE * pstdev(lead) / sqrt(len(lead)) else usual

    def _rollout(self, view: View, world: World, dice: tuple[Dice, Dice], option: Command) -> float:
        game, greedy = world.game.copy(), view.rules.greedy
        table = Table(game, *dice, greedy)
        if world.unfinished:
            table.chooser = opening_with(option, greedy)
            retake(table, world.unfinished)
            table.chooser = greedy
        else:
            option.perform(table)
        actor = view.game.named.get(actor_of(option))
        name = getattr(actor, "encounter", "") or view.game.active[0]
        encounter = game.the(name, Encounter)
        play_out(table, encounter, view.rules.best, view.game.the(name, Encounter).round + _HORIZON)
        worth = _margin(world.game, game, encounter)
        if encounter.outcome:
            worth += _WIN if encounter.outcome in self._wins else -_WIN
        return worth if view.side == PARTY else -worth


def _margin(before: Game, after: Game, encounter: Encounter) -> float:
    """The share of its strength that the party has kept, less the foes' share."""

    def kept(standing: Sequence[str], of_party: bool) -> float:
        side = [it for it in before.each(Character) if (it.side == PARTY) == of_party]
        had = [_health(it) for it in side if not it.down]
        health = sum(_health(after.the(name, Character)) for name in standing)
        # Whoever stands still strikes, however hurt, so standing counts as well as health.
        return (2 * health / sum(had) + len(standing) / len(had)) / 3 if had else 0.0

    return kept(encounter.party, True) - kept(encounter.foes, False)


def _health(character: Character) -> int:
    return max(next(iter(character.resources().values()), 1), 1)
