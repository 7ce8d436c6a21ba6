"""Trying the rules on the sheets, so that a missing or unusable field is found before play."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from ..aggregates import FOES, PARTY
from ..refusal import NotUnderstood
from ..text.decoding import at
from .action_rules import FOR_FOES, ActionRule
from .expressions import (
    CLOCKS,
    NOTHING,
    OF_THE_ROLL,
    OWN,
    TARGET,
    Numbers,
    Proviso,
    expression,
)
from .persona import Persona
from .rule_checks import FieldUse, readings_of
from .system import System

_ANY_ROLL = Numbers("", dict.fromkeys(OF_THE_ROLL, 1))


def check_sheet(system: System, persona: Persona) -> None:
    """Refuse a value that the rules could not use now, and not in the middle of an action."""
    readings = [it for rule in system.actions for it in readings_of(rule)]
    readings += _own_readings(system)
    for it in readings:
        read = [field for field in it.references if field.owner in (OWN, TARGET)]
        one_sheet = len({field.owner for field in read}) == 1
        if one_sheet and all(field.key in persona.values for field in read):
            _try(it._replace(place=""), persona, persona)


def _own_readings(system: System) -> Iterator[FieldUse]:
    if system.initiative:
        dice = expression(system.initiative)
        yield FieldUse("system.initiative", dice.references, dice)
    if system.downs:
        yield FieldUse("system.down", system.downs.references, system.downs)


def check_cast(system: System, cast: Sequence[Persona]) -> None:
    """Try every action of each of them on whomever it is for."""
    for it in _own_readings(system):
        for persona in cast:
            if it.dice is system.downs or persona.actions != ():
                _try(it, persona, None)
    sides = {side: [it for it in cast if it.side == side] for side in (PARTY, FOES)}
    for rule in system.actions:
        for side, other_side in ((PARTY, FOES), (FOES, PARTY)):
            actors = [it for it in sides[side] if rule.is_among(it.actions) and not rule.anytime]
            others = sides[other_side if rule.target in FOR_FOES else side]
            others = others if rule.target else []
            # Each is tried once in each part, as every pair would be too many for a bestiary.
            for me in actors:
                _try_action(system, rule, me, others[0] if others else None)
            for target in others[1:] if actors else ():
                _try_action(system, rule, actors[0], target)


def _try_action(system: System, rule: ActionRule, me: Persona | None, to: Persona | None) -> None:
    place = f"system.actions[{[*system.by_name].index(rule.name) + 1}]"
    for it in readings_of(rule):
        _try(it._replace(place=f"{place}.{it.place}"), me, to)
    for it in rule.consequences:
        if it.then:
            pair = (to, me) if it.subject.owner == TARGET else (me, to)
            _try_action(system, system.by_key[it.subject.key], *pair)


def _try(reading: FieldUse, me: Persona | None, target: Persona | None) -> None:
    with at(reading.place):
        sheets = {OWN: me, TARGET: target}
        for it in reading.references:
            if it.owner not in sheets:
                continue
            if (persona := sheets[it.owner]) is None:
                return
            if it.key not in persona.values:
                near = get_close_matches(it.key, persona.labels, n=1)
                raise NotUnderstood(
                    f"{persona.name} has no field {it.name!r}"
                    + (f", but has {persona.labels[near[0]]!r}. " if near else ". ")
                    + "Give it to them, or to everybody under [system] fields, or else list the "
                    "actions that they have."
                )
            if reading.place.endswith(".cost") and it.key not in persona.gauges:
                raise NotUnderstood(f"A cost is paid from a gauge, and {it.name} is none.")
            if not (reading.dice or isinstance(persona.values[it.key], int)):
                raise NotUnderstood(
                    f"{persona.name}'s {it.name} is no number, so it cannot change."
                )
        if any(it.owner == CLOCKS for it in reading.references):
            return
        at_hand = me or NOTHING, target or NOTHING, NOTHING, _ANY_ROLL
        if isinstance(reading.dice, Proviso):
            reading.dice.holds(at_hand)
        elif reading.dice:
            reading.dice.filled(at_hand)
