"""Reading old records as today's code would have written them. Nothing stored is ever changed.

A record says which `format` it was written in, and which `revision` of its ruleset's events. One
game may hold several, as play goes on across upgrades.
"""

from collections.abc import Sequence

import msgspec
from msgspec import Struct

from ...domain.refusal import BadFile
from ...domain.ruleset import Ruleset, Upcast

UPCASTS: list[Upcast] = []
"""For the core's events: the first leads from format 1 to format 2, and so on."""


class _Written(Struct):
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


def steps_for(public: bytes, rules: Ruleset) -> Sequence[Upcast]:
    """What brings a record's events up to date."""
    written = msgspec.json.decode(public, type=_Written)
    require_known(written.format)
    if written.revision > len(rules.upcasts):
        raise BadFile(f"The game was played on a later release of {rules.id}. Upgrade to open it.")
    return (*UPCASTS[written.format - 1 :], *rules.upcasts[written.revision :])


def upcast(part: bytes, steps: Sequence[Upcast]) -> bytes:
    """A record's public or sealed part, with each event taken through the steps."""
    if not (part and steps):
        return part
    data = msgspec.json.decode(part)
    for step in steps:
        data["events"] = [step(event) for event in data.get("events", ())]
    return msgspec.json.encode(data)
