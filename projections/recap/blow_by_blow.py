"""Everything that happened, as Markdown, without the dice and the bookkeeping."""

from collections.abc import Iterator
from itertools import groupby

from ...domain.common.register import ContestRuled, RollContested
from ...domain.common.sittings import SittingEnded
from ...domain.decisions import DecisionAnswered, DecisionRequested, StandingAnswerSet
from ...domain.dice import DiceRolled
from ...domain.encounter import RoundBegan
from ..chronicle import by_sitting
from ..history import History
from ..moments import DatedEvent, moments
from ..parts import Which, part_of
from ..records import Record
from ..sheets import sheets
from .passages import TextRun, escaped, marked, title_of

_MECHANICS = (
    DecisionAnswered,
    DecisionRequested,
    DiceRolled,
    RoundBegan,
    SittingEnded,
    StandingAnswerSet,
)


def blow_by_blow(history: History, which: Which) -> str:
    records = part_of(history, which).records
    mechanics = {kind for kind in history.rules.events if issubclass(kind, _MECHANICS)}
    blocks = [f"# {escaped(title_of(history))}"]
    for sitting, evening in by_sitting(history, records):
        dated = (it for it in moments(history, evening) if type(it.event) not in mechanics)
        if told := [it for it in dated if _belongs(it) and it.event.tell()]:
            blocks += f"## {sitting.title}", *_story(history, told)
    if any(it.n == history.last_action for it in records):
        blocks += _standing(history)
    return "\n\n".join(blocks) + "\n"


def _belongs(moment: DatedEvent) -> bool:
    if moment.record.is_play or moment.event.story_beat():
        return True
    return isinstance(moment.event, RollContested | ContestRuled)


def _story(history: History, told: list[DatedEvent]) -> Iterator[str]:
    for place, (encounter, scene) in enumerate(groupby(told, lambda it: it.encounter)):
        if encounter or place:
            yield f"### {escaped(encounter) or 'Afterwards'}"
        for round, turns in groupby(scene, lambda it: it.round):
            if round:
                yield f"**Round {round}**"
            actions = groupby(turns, lambda it: _begun(history, it.record))
            yield "\n".join(f"- {' '.join(map(_sentence, them))}" for _, them in actions)


def _begun(history: History, record: Record) -> int:
    """An action and its answers are told as one."""
    return history.step(record.n)[0].n if record.kind == "more" else record.n


def _sentence(moment: DatedEvent) -> str:
    return marked(TextRun(moment.event.tell(), secret=moment.secret))


def _standing(history: History) -> list[str]:
    lines: list[str] = []
    for sheet in sheets(history.game):
        gauges = [f"{it.label} {it.value}/{it.most}" for it in sheet.gauges]
        facts = filter(None, (sheet.summary or sheet.kind, *gauges, *sheet.conditions))
        lines.append(f"- **{escaped(sheet.name)}**: {escaped(', '.join(facts))}")
    return ["## Where things stand", "\n".join(lines)] if lines else []
