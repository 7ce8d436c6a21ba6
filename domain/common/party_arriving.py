"""A party from another game: its [[sheets]], its stash and its trackers."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ..aggregates import PARTY, Character, Vehicle
from ..dice import Dice
from ..events import TableEvent
from ..game import Game
from ..kit.clock import TimedGame
from ..refusal import AgainstTheRules, NotUnderstood, Refused
from ..scenario import Scenario, Step, each_entry, emitting, sealing
from ..table import Table
from ..text.decoding import at
from ..text.names import listed, spelled, tidy
from ..values.file_tables import SavedSheet, StashEntry, TrackerEntry
from ..values.gm_layer import Tag, Thing, Tracker, add_things
from .presence import WentAway
from .saved_sheets import SecretsBrought, SheetBrought, as_stored
from .sides import SideChanged
from .tags import give_tag
from .trackers import track


class ClockBrought(TableEvent):
    """An empty game takes up the time at which the party left another."""

    clock: int

    def apply(self, game: TimedGame) -> None:
        game.clock = self.clock


class ThingsBrought(TableEvent):
    who: str
    things: tuple[Thing, ...]

    def apply(self, game: Game) -> None:
        for thing in self.things:
            add_things(game, self.who, thing, 1)

    def tell(self) -> str:
        holder = "The stash holds" if self.who == PARTY else f"{self.who} carries"
        return f"{holder} {listed(map(str, self.things))}."


def arriving(game: Game, file: Scenario) -> Iterator[Step]:
    if isinstance(game, TimedGame) and file.clock is not None and not (game.named or game.absent):
        yield emitting(ClockBrought(file.clock))
    yield from each_entry("sheets", file.sheets, partial(_one, game, file.clock))
    yield from _holding(PARTY, "stash", file.stash, file.trackers)


def _one(game: Game, clock: int | None, sheet: SavedSheet) -> Iterator[Step]:
    who, kinds = game.new_name(sheet.name), game.RULES.aggregates
    kind = spelled(sheet.kind, kinds, "kind")
    side = sheet.first_side

    def brought(heading: str, values: dict[str, object]) -> SheetBrought:
        with at(heading):
            stored = as_stored(who, values, kinds[kind])
        return SheetBrought(who, game.RULES.id, kind, stored, side, clock)

    def tried(step: Step) -> Step:
        _try_out(game, step)
        return step

    yield tried(emitting(brought("values", sheet.values)))
    if sheet.secret:
        yield tried(sealing(SecretsBrought(brought("secret", sheet.values | sheet.secret))))
    if side != PARTY and game.find(who, Character):
        yield emitting(SideChanged(who, PARTY))
    for it in sheet.tags:
        tag = Tag(it.text, it.modifier, it.edge or "")
        yield partial(give_tag, who=who, tag=tag, rounds=it.rounds)
    yield from _holding(who, "carries", sheet.carries, sheet.trackers)


def _holding(
    who: str, heading: str, things: tuple[StashEntry, ...], trackers: tuple[TrackerEntry, ...]
) -> Iterator[Step]:
    def tracking(it: TrackerEntry) -> Iterator[Step]:
        yield partial(track, who=who, tracker=Tracker(tidy(it.name), it.value, it.of, it.secret))

    if things:
        with at(heading):
            held = tuple([Thing(tidy(it.name), it.count, it.details) for it in things])
        yield emitting(ThingsBrought(who, held))
    yield from each_entry("trackers", trackers, tracking)


def settling(game: Game, file: Scenario) -> Iterator[Step]:
    """Once the homebrew is there, the sheets can be checked against the rules."""
    yield from each_entry("sheets", file.sheets, partial(_settling, game))
    for n, it in enumerate(file.stash, 1):
        with at(f"stash[{n}].details"):
            if it.details:
                _try_out(game, partial(_hand_over, Thing(it.name, it.count, it.details)))


def _settling(game: Game, sheet: SavedSheet) -> Iterator[Step]:
    who = tidy(sheet.name)
    for rider in car.crew if (car := game.find(who, Vehicle)) else ():
        if not game.find(rider, Character):
            raise NotUnderstood(f"{who}'s crew has {rider}, who has no sheet here.", name=rider)
    _try_out(game, partial(_look_over, who))
    yield lambda table: table.game.settle(table, table.game.named[who])
    if sheet.away and game.find(who, Character):
        yield emitting(WentAway(who))


def _look_over(who: str, table: Table[Game]) -> None:
    game = table.game
    aggregate = game.named[who]
    if fault := aggregate.fault():
        raise AgainstTheRules(fault)
    game.settle(table, aggregate)
    game.sheet(aggregate)
    aggregate.fields()
    if isinstance(aggregate, Character):
        aggregate.resources()
        list(game.candidates(aggregate))
        for item, count in dict(game.gear_of(aggregate) or {}).items():
            with suppress(Refused):
                game.part_with(table, aggregate, item, count)
    game.depart(table, aggregate)


def _hand_over(thing: Thing, table: Table[Game]) -> None:
    game = table.game
    for character in game.each(Character)[:1]:
        with suppress(AgainstTheRules):  # It may be too much for this one to carry.
            if game.counts_as_gear(character, thing):
                game.receive(table, character, thing)


def _try_out(game: Game, use: Callable[[Table[Game]], object]) -> None:
    """Try the rules on a copy of the game, since values that were edited by hand can make them fail
    in any way."""
    try:
        use(Table(game.copy(), *Dice.seeded("rehearsal")))
    except Refused:
        raise
    except Exception as error:
        raise NotUnderstood(
            f"The rules cannot use these values ({type(error).__name__}: {error}). "
            "Write the party out again, and make changes in the game with: set"
        ) from None
