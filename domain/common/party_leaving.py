"""The party of a game as the tables of a file: its sheets, its stash, and the homebrew in use."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any, cast

import msgspec

from ..aggregates import PARTY, Aggregate, Character, Removed, Vehicle
from ..dice import Dice
from ..encounter import Encounter, take_leave
from ..events import unsealed
from ..game import Game
from ..kit.clock import TimedGame
from ..refusal import AgainstTheRules
from ..scenario import Scenario
from ..table import Table
from ..text.names import meant, plain, unaccented
from ..values.file_tables import SavedSheet, StashEntry, TagEntry, TrackerEntry
from .full_sheets import owner_of
from .saved_sheets import Values, as_table, values_of
from .trackers import trackers

_GM_NOTES = "notes"
_BESTIARY = ("creatures", "enemies")


def party_in(game: Game) -> list[str]:
    """Its characters, here or away, and the vehicles that none but others ride in."""
    away = [it.character for it in game.absent.values() if not it.retired]
    names = [it.name for it in (*game.each(Character), *away) if it.side == PARTY]
    cars = [it for it in game.each(Vehicle) if not it.crew or {*it.crew} & {*names}]
    return names + [it.name for it in cars]


def party_tables(
    whole: Game, public: Game, holders: Mapping[str, str], with_secrets: bool
) -> Values:
    """`public` is the players' state of the same game, and `holders` has each character's seat."""
    if not (names := party_in(whole)):
        raise AgainstTheRules("This game has no party.")
    game, public = alone(whole, public)
    sheets = [_saved(game, public, who, holders.get(who, ""), with_secrets) for who in names]
    clock = game.clock if isinstance(game, TimedGame) else None
    stash, kept = _things(game, PARTY), _trackers(game, PARTY, with_secrets)
    # The rules name it in the open, so a secret one that stays behind begins afresh.
    afresh = [it for it in game.SCENARIO.trackers_needed(game) if not meant(it, _names(kept))]
    hidden = [it.name for it in trackers(game, PARTY).values() if it.secret]
    kept += tuple(TrackerEntry(it, 0, secret=bool(meant(it, hidden))) for it in afresh)
    return as_table(Scenario(sheets=tuple(sheets), clock=clock, stash=stash, trackers=kept))


def alone(whole: Game, public: Game) -> tuple[Game, Game]:
    """Copies of the GM's and the players' state, with everybody but the party removed."""
    table, public = Table(whole.copy(), *Dice.seeded("leaving")), public.copy()
    party = party_in(whole)
    for name in whole.named:
        other = table.game.named.get(name)
        if other and not (name in party or other.hidden or isinstance(other, Encounter)):
            take_leave(table, other)
            table.emit(Removed(name))
    for event in unsealed(table.events, table.sealed):
        event.apply_in(public)
    return table.game, public


def _saved(game: Game, public: Game, who: str, seat: str, with_secrets: bool) -> SavedSheet:
    whole, seen = cast(Aggregate, owner_of(game, who)), cast(Aggregate, owner_of(public, who))
    values, everything = values_of(seen), values_of(whole)
    secret = {key: it for key, it in everything.items() if values.get(key) != it}
    if not with_secrets:
        secret.pop(_GM_NOTES, None)
    first = whole.arrival and whole.arrival.build()
    return SavedSheet(
        name=who,
        kind=type(whole).__name__,
        player=seat,
        away=who in game.absent,
        first_side=cast(Any, first.side) if isinstance(first, Character) else PARTY,
        tags=tuple(
            TagEntry(it.text, it.modifier, it.edge or None, game.rounds_left(who, it))
            for it in game.tags_on(who)
        ),
        trackers=_trackers(game, who, with_secrets),
        carries=_things(game, who),
        values={key: it for key, it in values.items() if key in everything},
        secret=secret,
    )


def _things(game: Game, who: str) -> tuple[StashEntry, ...]:
    return tuple(StashEntry(it.name, it.count, it.details) for it in game.things_of.get(who, ()))


def _trackers(game: Game, who: str, with_secrets: bool) -> tuple[TrackerEntry, ...]:
    kept = [it for it in trackers(game, who).values() if with_secrets or not it.secret]
    return tuple(TrackerEntry(it.name, it.value, it.most, it.secret) for it in kept)


def _names(entries: Iterable[TrackerEntry]) -> list[str]:
    return [it.name for it in entries]


def homebrew(game: Game, files: Iterable[Values], party: Values) -> Values:
    """The entries of these files that the party's tables name, and those that they name in turn.

    Of two entries with one name, the later counts. The bestiary stays behind.
    """
    kind = game.SCENARIO
    keys = [*kind.RULE_KEYS, *(it for it in kind.catalogues() if it not in _BESTIARY)]
    found: Values = {}
    entries: dict[tuple[str, str], Values] = {}
    for typed, value in (item for file in files for item in file.items()):
        key = meant(typed, keys) or ""
        if key in kind.RULE_KEYS:
            found[key] = found.get(key, {}) | value if kind.RULE_KEYS[key] else value
        elif key:
            entries |= {(key, unaccented(_name(it))): it for it in value}
    found = {key: it for key, it in (found | kind.rules_in_force(game)).items() if it}
    own_names = {unaccented(it["name"]) for it in party["sheets"]}
    named = {*_texts([{**it, "name": "", "player": ""} for it in party["sheets"]])} - own_names
    named |= {*_texts(party.get("stash"))}
    while more := {*_texts([it for (_, name), it in entries.items() if name in named])} - named:
        named |= more
    for (key, name), entry in entries.items():
        if name in named:
            found.setdefault(key, []).append(entry)
    return found


def _name(entry: Values) -> str:
    return next(str(value) for key, value in entry.items() if plain(key) == "name")


def _texts(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield unaccented(data)
        if data.startswith("{"):  # The details of a thing in the stash.
            with suppress(msgspec.DecodeError):
                yield from _texts(msgspec.json.decode(data))
    elif isinstance(data, dict):
        yield from _texts([*cast(Values, data).values()])
    elif isinstance(data, list):
        for item in cast(list[object], data):
            yield from _texts(item)
