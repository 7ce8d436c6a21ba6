"""Finding the mistakes in a file's rules before play, each with its place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from ..refusal import NotUnderstood
from ..text.decoding import at
from ..text.names import listed, plain, require_distinct, spelled, tidy, unknown
from .action_rules import ActionRule, Consequence
from .expressions import (
    CLOCKS,
    OF_THE_ROLL,
    OWN,
    ROLL,
    TARGET,
    Expression,
    Proviso,
    Reference,
    expression,
)
from .system import System

_KINDS = {
    "change": ("by", "soak", "overflow"),
    "tag": ("rounds", "modifier", "edge"),
    "then": (),
    "table": (),
    "down": (),
}
_MOST_FOLLOWING = 100


class FieldUse(NamedTuple):
    """Something at a place in the file that reads or changes fields."""

    place: str
    references: Sequence[Reference]
    dice: Expression | Proviso | None = None


def _consequences(rule: ActionRule) -> Iterator[tuple[str, Consequence]]:
    lists = {f"outcomes[{n}].effects": it.effects for n, it in enumerate(rule.outcomes, 1)}
    lists |= {"success": rule.success, "failure": rule.failure, "effects": rule.effects}
    for place, consequences in lists.items():
        yield from ((f"{place}[{n}]", it) for n, it in enumerate(consequences, 1))


def readings_of(rule: ActionRule) -> Iterator[FieldUse]:
    """Reads each expression in its turn, so that one which cannot be read is given its place."""

    def reading(place: str, holder: object, name: str) -> Iterator[FieldUse]:
        with at(place):
            read = getattr(holder, name)
        for it in getattr(read, "parts", (read,) if read else ()):
            yield FieldUse(place, it.references, it)

    yield FieldUse("cost", [Reference(OWN, plain(it), it) for it in rule.cost])
    yield from reading("save" if rule.save else "roll", rule, "dice")
    for n, band in enumerate(rule.outcomes, 1):
        yield from reading(f"outcomes[{n}].when", band, "proviso")
    for place, it in _consequences(rule):
        yield from reading(f"{place}.when", it, "proviso")
        if it.change:
            for key, changed in zip(("change", "overflow"), it.changed(), strict=False):
                yield FieldUse(f"{place}.{key}", [changed])
            yield from reading(f"{place}.by", it, "amount")
            yield from reading(f"{place}.soak", it, "soaked")


def check_system(system: System) -> None:
    """All that can be judged without a sheet."""
    for name in ("initiative", "down", "won", "lost"):
        if text := getattr(system, name):
            with at(name):
                read = expression(text) if name == "initiative" else Proviso(text)
                owner, example = (CLOCKS, "party.alarm") if name in ("won", "lost") else (OWN, "hp")
                if any(it.owner != owner for it in read.references):
                    raise NotUnderstood(f"{name} can read only fields such as @{example}.")
    for name, entries in system.tables.items():
        with at(f"tables.{name}"):
            tidy(name)
            if not 1 <= len(entries) <= 1_000:
                raise NotUnderstood("A table has from 1 to 1,000 entries.")
    with at("actions"):
        require_distinct((it.name for it in system.actions), "action")
    for n, rule in enumerate(system.actions, 1):
        with at(f"actions[{n}]"):
            _check_action(system, rule)
    for n, rule in enumerate(system.actions, 1):
        with at(f"actions[{n}]"):
            _following(system, rule, ())
    if paid := [it for it in system.secret or () if plain(it) in system.costs]:
        with at("secret"):
            raise NotUnderstood(
                f"{listed(paid)} cannot be secret: it pays a cost, and so says what a foe can do."
            )


def check_clocks(system: System, tracked: Sequence[str]) -> None:
    for place, name in lacking_clocks(system, tracked):
        raise unknown(name, [*system.clocks, *tracked], "clock").at(place)


def lacking_clocks(system: System, tracked: Sequence[str] = ()) -> Iterator[tuple[str, str]]:
    """Each place where the rules read a clock that is not there, and its name."""
    keys = {*map(plain, [*system.clocks, *tracked])}
    readings = [FieldUse(outcome, it.references) for outcome, it in system.endings]
    for n, rule in enumerate(system.actions, 1):
        readings += [it._replace(place=f"actions[{n}].{it.place}") for it in readings_of(rule)]
    for place, references, _ in readings:
        for it in references:
            if it.owner == CLOCKS and it.key not in keys:
                yield place, it.name


def _check_action(system: System, rule: ActionRule) -> None:
    if "." in rule.name:
        raise NotUnderstood("An action's name holds no full stop.").at("name")
    if rule.roll and rule.save:
        raise NotUnderstood("Give a roll or a save, and not both.")
    if rule.save and not rule.target:
        raise NotUnderstood('A save is rolled by the target, so add one: target = "foe"')
    for place, it in _consequences(rule):
        with at(place):
            _check_consequence(system, rule, it)
    readings = [*readings_of(rule)]
    marked = bool(rule.dice and rule.dice.right)
    if (rule.success or rule.failure) and not marked:
        raise NotUnderstood(
            'success and failure need a roll with a mark, such as "d20 vs 12", or "d20 <= @STR" '
            "with spaces round the sign. What always happens goes under effects."
        )
    if rule.outcomes and not rule.dice:
        raise NotUnderstood("outcomes need a roll.")
    for n, band in enumerate(rule.outcomes, 1):
        if not band.when and (marked or n < len(rule.outcomes)):
            with at(f"outcomes[{n}]"):
                raise NotUnderstood(f"{band.name} has no 'when', so nothing after it could happen.")
    numbers = [it for it in OF_THE_ROLL if rule.dice and (marked or it != "margin")]
    for place, references, _ in readings:
        known = ["tags"] if place in ("roll", "save") else numbers
        for it in references:
            if it.owner == TARGET and not rule.target:
                raise _no_target().at(place)
            if it.owner == ROLL and it.key not in known:
                raise NotUnderstood(f"There is no @{it.key} to read here.").at(place)


def _no_target() -> NotUnderstood:
    return NotUnderstood('This action has no target. Add one, as in: target = "foe"')


def _check_consequence(system: System, rule: ActionRule, it: Consequence) -> None:
    kinds = [kind for kind in _KINDS if getattr(it, kind)]
    if len(kinds) != 1:
        raise NotUnderstood(f"An effect has just one of {listed(_KINDS, 'or')}.")
    for kind, keys in _KINDS.items():
        for key in keys:
            if getattr(it, key) and kind not in kinds:
                raise NotUnderstood(f"{key} goes with {kind}.").at(key)
    owner, key, name = astuple(it.subject)
    if owner == TARGET and not rule.target:
        raise _no_target()
    if owner == CLOCKS and (it.overflow or not it.change):
        raise NotUnderstood("The party has only clocks, which can be changed and never overflow.")
    if it.change:
        if it.by == "":
            raise NotUnderstood('A change needs its amount, as in: by = "-d6"')
        with at("by"):
            if it.amount.formula.phrase.rule == "sum" and it.direction < 0:
                raise NotUnderstood("Put the whole amount in brackets after the minus: -(d8 + 3)")
    elif it.table:
        system.table(it.table)
    elif it.tag:
        tidy(name)
    elif it.then:
        follower = system.by_key.get(key)
        if not follower or not follower.anytime:
            spelled(name, [*system.by_name], "action")
            raise NotUnderstood(f"To follow another action, {name} must have: anytime = true")
        if follower.cost or follower.target in ("all foes", "all allies"):
            raise NotUnderstood(
                f"To follow another action, {name} has no cost and one target at most."
            )
        if follower.target and not rule.target:
            raise _no_target()


def _following(system: System, rule: ActionRule, path: tuple[str, ...]) -> int:
    """How many actions it can set off, with itself."""
    if rule.name in path:
        raise NotUnderstood(f"These follow each other for ever: {', '.join((*path, rule.name))}.")
    count = 1
    for it in rule.consequences:
        if it.then:
            count += _following(system, system.by_key[it.subject.key], (*path, rule.name))
            if count > _MOST_FOLLOWING:
                raise NotUnderstood(f"One action sets off at most {_MOST_FOLLOWING} others.")
    return count
