"""Planting a marker in every kind of secret, and looking for it in all that players get."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

import msgspec

from ...domain.aggregates import Aggregate
from ...domain.commands import Command, Typed
from ...domain.dice import Dice
from ...domain.game import Game
from ...domain.refusal import Refused
from ...domain.table import Table
from ...domain.text.parser import read_command
from ...domain.text.seats import GM, SPECTATOR
from ...domain.text.syntax import as_word, slots
from ...session import Session
from ...session.scenario_files.loading import check_scenario
from ..simulation.views import Watcher, describe
from .audiences import check_audiences
from .entries import Entries
from .samples import WORD
from .trial import Trial

NUMBER = 7919
_MARKERS = re.compile(rf"{WORD}|(?<![\w.]){NUMBER}(?!\w)", re.IGNORECASE)
_NEARLY = WORD[:-1]
"""What a player who guessed would type. An error that suggests the rest gives the secret away."""


def check_for_leaks(trial: Trial) -> None:
    """Play half the steps, plant the markers, and play the rest.

    A hidden creature comes by the system's `add`, or by a command of the trial's that names WORD.
    """
    session = trial.begin()
    play = trial.play(session)
    for _ in islice(play, len(trial.picks) // 2):
        pass
    while session.status().decision:
        session.do(session.options()[0].text)
    _plant(session, trial.commands)
    _load_secret_entries(trial, session)
    _give_secret_commands(trial, session)
    _search(session)
    for _ in play:
        pass
    with suppress(Refused):
        session.reveal()
    _search(session)
    check_audiences(session)


def _plant(session: Session, hints: Sequence[str]) -> None:
    seen = partial(_at_a_glance, session)
    before = seen()
    session.do(f"secret note {WORD}")
    session.do(f"secret roll 2d6 # {WORD}")
    with suppress(Refused):
        session.do("secret roll d10000", faces=[NUMBER])
    _hide_a_creature(session, hints)
    assert seen() == before, "a secret changes what the players see"
    for aggregate in session.state().named.values():
        for command in _secret_numbers(aggregate):
            with suppress(Refused):
                session.do(command)
                assert not _MARKERS.search(_text(seen)), f"the players can see: {command}"
                # A marker in an enemy's damage would rightly come out in play.
                if not aggregate.hidden:
                    session.undo()


def _load_secret_entries(trial: Trial, session: Session) -> None:
    """Creatures that the GM has prepared, and that nobody has met."""
    for data in Entries(trial).creatures():
        session.load(check_scenario("secrets", data, session.rules))


def _give_secret_commands(trial: Trial, session: Session) -> None:
    """Each command of one word that only does things behind the screen."""
    for verb, kind in session.verbs.items():
        if kind.gm_only and kind.run is not Command.run and not session.status().decision:
            table = trial.table(session.state())
            with suppress(Refused):
                read_command(verb, session.verbs, table.game).play(table)
                if table.events and len(table.sealed) == len(table.events):
                    session.do(verb)


def _hide_a_creature(session: Session, hints: Sequence[str]) -> None:
    add = session.verbs.get("add")
    if WORD in session.state().named or not (add and "hidden" in add.__struct_fields__):
        return
    table = Table(session.state(), *Dice.seeded(WORD))
    watcher = Watcher(table, session.state(seat=SPECTATOR))
    for text in (*(it for it in hints if WORD in it), *_ways_to_add(add, table.game)):
        with suppress(Refused):
            command = read_command(text, session.verbs, table.game)
            session.do(command)
            command.play(table)
            break
    hidden = [name for name, it in session.state().named.items() if it.hidden]
    assert WORD in hidden, f"Among the commands, give one that adds a hidden {WORD}."
    watcher.catch_up()
    assert not _MARKERS.search(describe(watcher.game, watcher.events)), "an agent sees a secret"


def _ways_to_add(add: type[Command], game: Game) -> Iterator[str]:
    """With the first of whatever it must be told, and then with one more of what it may be."""
    words, more, name = ["add"], [""], f'"{WORD}"'
    for slot in slots(add):
        choices = slot.fixed
        with suppress(Refused, KeyError):
            choices = slot.pick.among(game, {}) if slot.pick else choices
        lead = f"{slot.word} " if slot.needs_word else ""
        if first := next(iter(choices), None):
            (words if slot.required else more).append(lead + as_word(first))
        elif name and slot.kind is str and (slot.required or slot.field in ("name", "called")):
            words, name = [*words, lead + name], ""
        elif slot.required:
            words.append("1")
        elif slot.kind is int and slot.needs_word:
            more.append(f"{lead}1")
    yield from (" ".join([*words, option, "hidden"]) for option in more)
    for slot in slots(add):
        if Typed.REST in slot.marks:
            yield " ".join([*words, "hidden", slot.word, "Luck 1"])


def _secret_numbers(aggregate: Aggregate) -> Iterator[str]:
    for field in sorted(aggregate.SECRETS & aggregate.fields().keys(), reverse=True):
        marker = WORD if isinstance(aggregate.read(field), str) else NUMBER
        yield f'set "{aggregate.name}" {field} {marker}'


def _at_a_glance(session: Session) -> object:
    seats = (SPECTATOR, *session.status().seats)
    options = [session.options(seat=seat) for seat in seats]
    return session.status(seat=SPECTATOR).digest, session.sheets(seat=SPECTATOR), options


def _search(session: Session) -> None:
    keys = session.unrevealed_keys()
    assert _MARKERS.search(_text(session.export_bytes)), "no marker was planted"
    for record in session.records(seat=SPECTATOR):
        unseen = record.is_play and record.has_seal and not record.events
        assert not (unseen and record.command), f"a secret is named: {bytes(record.command)}"
    for seat in (GM, SPECTATOR, *list(session.status().seats)[:1]):
        for name, output in _outputs(session, seat):
            text = _text(output)
            assert not any(key in text for key in keys), f"{name} gives {seat} an unrevealed key"
            found = seat != GM and _MARKERS.search(text)
            assert not found, f"{name} shows {seat} a secret: {text[max(found.start() - 80, 0) :]}"


def _outputs(session: Session, seat: str) -> Iterator[tuple[str, Callable[[], object]]]:
    def ask(name: str, *args: object, **how: object) -> tuple[str, Callable[[], object]]:
        return name, partial(getattr(session, name), *args, **how, seat=seat)

    plain = ("status", "state", "sheets", "options", "records", "export_bytes", "verify", "audit")
    yield from map(ask, (*plain, "abandoned", "recap", "chapters", "stats"))
    yield ask("timeline", undone=True)
    yield from (ask("audit", roll) for roll in ("1", "s1", "s2"))
    if seat == GM:
        return
    records = session.status().records
    yield ask("recap", secrets=True)
    yield ask("recap", blow_by_blow=True)
    yield ask("recap", chapter=_NEARLY)
    yield from (ask("search", words) for words in (_NEARLY, "notes", "rolls", "arrivals"))
    yield ask("timeline", who=_NEARLY)
    yield ask("sheet", _NEARLY)
    yield ask("why", _NEARLY, "hp")
    yield ask("amend", records, drop=True)
    yield from (ask("sheets", at=n) for n in range(records, 0, -7))
    yield "replay", lambda: session.replay(undone=True, seat=seat)[-3:]
    for aggregate in session.state(seat=seat).named.values():
        yield from (ask("why", aggregate.name, field) for field in sorted(aggregate.SECRETS)[:2])
    for verb in ("", "set", "unhide", "attack", *(it.command.verb for it in session.options()[:1])):
        yield ask("complete", f"{verb} {_NEARLY}".lstrip())
        yield ask("do", f"{verb} {_NEARLY}")


def _text(output: Callable[[], object]) -> str:
    try:
        value = output()
    except Refused as refusal:
        value = str(refusal), refusal.legal
    return (value if isinstance(value, bytes) else msgspec.json.encode(value)).decode()
