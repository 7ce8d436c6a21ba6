"""The laws of options: all are legal, none is missing, and `greedy` can do without them."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random

from msgspec import structs

from ...domain.aggregates import PARTY
from ...domain.commands import Action, Command, Typed, actor_of
from ...domain.dice import Dice
from ...domain.encounter import Encounter
from ...domain.events import Event
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.table import Table
from ...domain.text.parser import read_command
from ...domain.text.syntax import Slot, slots, write
from ..simulation.playing import simulate
from ..simulation.views import only_foes_are_up, side_of
from .trial import Trial

_TRIES = 6
"""Commands made up for each kind of option, at each step."""


def every_option_is_accepted(trial: Trial) -> None:
    session, random = trial.begin(), Random(trial.seed)
    for step, _ in enumerate(trial.play(session)):
        options, game = session.options(), session.state()
        assert options or not game.active, "an encounter is under way and nobody can act"
        if only_foes_are_up(game) and not game.decision:
            offered = (it for fight in game.under_way() for it in fight.options(game))
            assert PARTY not in {side_of(game, it) for it in offered}, "`up` leaves somebody out"
        for option in random.sample(options, min(len(options), 8)):
            assert read_command(option.text, session.verbs, game) == option.command
            if not game.decision:
                option.command.play(Table(game.copy(), *Dice.seeded(str(step))))


def every_legal_command_is_an_option(trial: Trial) -> None:
    """Of the kinds that options list, for those who are up in an encounter.

    Options can only sample free numbers and free text, so those are not compared. Two spellings
    are one command if they give the same events, or if `Command.as_option` says so.
    """
    session, random = trial.begin(), Random(trial.seed)
    examples: dict[type, Action] = {}
    for _ in trial.play(session):
        game = session.state()
        for encounter in _open_encounters(game):
            if not encounter.up():
                continue  # It waits for the GM.
            offered = [*encounter.options(game)]
            examples |= {type(it): it for it in offered if isinstance(it, Action)}
            listed = {*map(_choices, offered)}
            made_up = (
                _made_up(example, random.choice(encounter.up()), game, random)
                for example in [*examples.values()] * _TRIES
            )
            for command in dict.fromkeys(filter(None, made_up)):
                if _choices(command) not in listed:
                    _require_another_spelling(trial, game, command, offered)


def _require_another_spelling(
    trial: Trial, game: Game, command: Command, offered: list[Command]
) -> None:
    def outcome(command: Command) -> list[Event] | None:
        try:
            if command.check(game):
                return None
            command.perform(table := trial.table(game))
        except Refused:
            return None
        return table.events

    if (events := outcome(command)) is None or (spelled := command.as_option(game)) is None:
        return
    own = (it for it in offered if actor_of(it) == actor_of(command))
    assert _choices(spelled) in map(_choices, offered) or events in map(outcome, own), (
        f"`{write(command)}` is legal, but is no option. "
        "Offer it, refuse it, or say in `as_option` how the options spell it."
    )


def _is_a_choice(slot: Slot) -> bool:
    """Whether a player picks the field's value from a few."""
    closed = slot.pick or slot.fixed or slot.kind is bool
    return bool(closed) and not slot.many and Typed.GM_ONLY not in slot.marks


def _choices(command: Command) -> tuple[object, ...]:
    chosen = (getattr(command, it.field) for it in slots(type(command)) if _is_a_choice(it))
    return type(command), actor_of(command), *chosen


def _made_up(example: Action, actor: str, game: Game, random: Random) -> Command | None:
    """The example with other choices, if there are any to make."""
    said: dict[str, object] = {"actor": actor}
    for slot in filter(_is_a_choice, slots(type(example))):
        values: list[object] = [*slot.fixed] or [True]
        if slot.pick:
            values = []
            with suppress(Refused, KeyError):
                values += slot.pick.among(game, said)
        if not slot.required and (not values or random.random() < 0.5):
            values = [slot.default]
        if not values:
            return None
        said[slot.field] = random.choice(values)
    return structs.replace(example, **said)


def greedy_chooses_alike_without_the_options(trial: Trial) -> None:
    """`Ruleset.best` is `Ruleset.greedy` on all the options, in random play and in its own."""
    rules, session = trial.file.rules, trial.begin()

    def compare(game: Game) -> None:
        for encounter in _open_encounters(game):
            best, greedy = rules.best(game, encounter), rules.greedy(game, encounter.options(game))
            assert best == greedy, f"`best` gives {write(best)}, but `greedy` {write(greedy)}"

    def choose(game: Game, options: Iterable[Command]) -> Command:
        compare(game)
        return rules.greedy(game, options)

    simulate(rules, trial.file.scenario, str(trial.seed), choose)
    for _ in trial.play(session):
        compare(session.state())


def _open_encounters(game: Game) -> list[Encounter]:
    """Those that wait for an action."""
    return [] if game.decision else game.under_way()
