"""The story so far, as Markdown: what happened, without the dice and the bookkeeping."""

import re
from collections.abc import Iterator
from itertools import groupby

from ..domain.common.amendments import Amended
from ..domain.common.room import ContestRuled, Noted, RollContested
from ..domain.common.sittings import SittingEnded
from ..domain.decisions import DecisionAnswered, DecisionRequested, StandingAnswerSet
from ..domain.dice import DiceRolled
from ..domain.encounter import RoundBegan
from ..domain.refusal import NotUnderstood
from ..domain.text.escaping import inert
from .filters import DatedEvent, moments
from .history import History
from .records import Record
from .sheets import sheets

_MECHANICS = (
    Amended,
    DecisionAnswered,
    DecisionRequested,
    DiceRolled,
    RoundBegan,
    SittingEnded,
    StandingAnswerSet,
)
_ASIDES = (Noted, RollContested, ContestRuled)
# Marks that act anywhere, and those that would begin a list at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)")


def recap(history: History, sitting: int | None = None) -> str:
    if sitting is not None and not 1 <= sitting <= history.game.sitting:
        raise NotUnderstood(f"There is no sitting {sitting}: this is {history.game.sitting}.")
    live = set(history.line())
    mechanics = {kind for kind in history.rules.events if issubclass(kind, _MECHANICS)}
    told = [
        it
        for it in moments(history)
        if sitting in (None, it.sitting)
        and (it.record.n in live or isinstance(it.event, _ASIDES))
        and type(it.event) not in mechanics
        and it.event.tell()
    ]
    title = _text(history.created.title or f"A game of {history.rules.title}")
    blocks = [f"# {title}", *_story(history, sorted(told, key=lambda it: it.sitting))]
    if sitting in (None, history.game.sitting):
        blocks += _standing(history)
    return "\n\n".join(blocks) + "\n"


def _story(history: History, told: list[DatedEvent]) -> Iterator[str]:
    for sitting, evening in groupby(told, lambda it: it.sitting):
        yield f"## Sitting {sitting}"
        for place, (encounter, scene) in enumerate(groupby(evening, lambda it: it.encounter)):
            if encounter or place:
                yield f"### {_text(encounter) or 'Afterwards'}"
            for round, turns in groupby(scene, lambda it: it.round):
                if round:
                    yield f"**Round {round}**"
                actions = groupby(turns, lambda it: _begun(history, it.record))
                yield "\n".join(f"- {' '.join(map(_sentence, them))}" for _, them in actions)


def _begun(history: History, record: Record) -> int:
    """An action and its answers are told as one."""
    return history.step(record.n)[0].n if record.kind == "more" else record.n


def _sentence(moment: DatedEvent) -> str:
    text = _text(moment.event.tell())
    return f"*(Secret: {text})*" if moment.place in moment.record.secret_places else text


def _standing(history: History) -> list[str]:
    lines: list[str] = []
    for sheet in sheets(history.game):
        gauges = [f"{it.label} {it.value}/{it.most}" for it in sheet.gauges]
        facts = filter(None, (sheet.summary or sheet.kind, *gauges, *sheet.conditions))
        lines.append(f"- **{_text(sheet.name)}**: {_text(', '.join(facts))}")
    return ["## Where things stand", "\n".join(lines)] if lines else []


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", inert(text))
