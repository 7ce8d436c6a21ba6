"""Reading old records as today's code would have written them. Nothing stored is ever changed.

A record says which `format` it was written in, and which `revision` of its ruleset's events. One
game may hold several, as play goes on across upgrades.
"""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from ...domain.decisions import DICE
from ...domain.refusal import BadFile
from ...domain.ruleset import Ruleset, Upcast

_DICE_QUESTION = re.compile(r"What did the (?:next )?d([0-9]+) for (.*) show\?")


def _with_its_die(event: dict[str, Any]) -> dict[str, Any]:
    """In format 1, a question for a face named its die only in words."""
    asks = event["type"] == "DecisionRequested" and event["topic"] == DICE
    if asks and (die := _DICE_QUESTION.fullmatch(event["question"])):
        return {**event, "sides": int(die[1]), "purpose": die[2]}
    return event


UPCASTS: list[Upcast] = [_with_its_die]
"""For the core's events: the first leads from format 1 to format 2, and so on."""
_ONLY_WITH: dict[Upcast, bytes] = {_with_its_die: b'"topic":"dice"'}
"""A step is skipped for a record without these bytes, so that old games open as fast as new."""


class Written(Struct):
    format: int = 1
    revision: int = 0


def current_format() -> int:
    return 1 + len(UPCASTS)


def require_known(format: int) -> None:
    if format > current_format():
        raise BadFile(
            f"The game is in format {format}, and this radlog reads up to {current_format()}. "
            "Upgrade radlog to open it."
        )


def steps_for(format: int, revision: int, rules: Ruleset) -> list[tuple[bytes, Upcast]]:
    """What brings a record of this format and revision up to date, if it holds these bytes."""
    require_known(format)
    if revision > len(rules.upcasts):
        raise BadFile(f"The game was played on a later release of {rules.id}. Upgrade to open it.")
    steps = (*UPCASTS[format - 1 :], *rules.upcasts[revision:])
    return [(_ONLY_WITH.get(step, b""), step) for step in steps]


def upcast(part: bytes, steps: Sequence[Upcast]) -> bytes:
    """A record's public or sealed part, with each event taken through the steps."""
    if not (part and steps):
        return part
    data = msgspec.json.decode(part)
    for step in steps:
        data["events"] = [step(event) for event in data.get("events", ())]
    return msgspec.json.encode(data)
