"""The law of working: from the timeline alone, a player can work out every result by hand."""

import re
from collections import Counter
from collections.abc import Iterable

from ...domain.dice import DiceRolled
from ...domain.events import Event, Sum, Verdict
from .trial import Trial


def every_result_shows_its_working(trial: Trial) -> None:
    """A system that gives no `sum_shown` at all is not held to this."""
    if all(kind.sum_shown is Event.sum_shown for kind in trial.file.rules.events):
        return
    session = trial.played()
    if session.state().active:
        session.auto(60)
    with session.history() as history:
        actions = [history.step(it.n) for it in history.records if it.is_play]
    for records in actions:
        if not records[-1].waits:
            _check_action([event for record in records for event in record.events])


def _check_action(events: list[Event]) -> None:
    rolled, worked_out = Counter[int](), False
    for event in events:
        if isinstance(event, DiceRolled):
            rolled.update(event.faces)
        elif working := event.sum_shown():
            _check(event, working, rolled)
            worked_out |= not isinstance(event, Verdict)
        else:
            assert not isinstance(event, Verdict), f"{event} gives no `sum_shown`"
    for event in events:
        # Harm that nobody dealt may be just the GM's word.
        if (harm := event.harm_done()) and harm.dealer and harm.amount:
            assert worked_out, f"no `sum_shown` gives the working of {event}"


def _check(event: Event, working: Sum, rolled: Counter[int]) -> None:
    total, faces, modifiers = working
    added = sum(faces) + sum(amount for _, amount in modifiers)
    assert total == added, f"{event} has the total {total}, but its parts come to {added}"
    assert Counter(faces) <= rolled, f"{event} counts faces that its action did not roll"
    if isinstance(event, Verdict):
        assert total == event.total, f"{event} is judged on another total than it shows"
    sentence = event.tell()
    missing = [cause for cause, _ in modifiers if cause.casefold() not in sentence.casefold()]
    missing += _not_in(sentence, (total, *(amount for _, amount in modifiers)))
    assert not missing, f"{sentence!r} leaves out {', '.join(missing)}, of {event}"


def _not_in(sentence: str, numbers: Iterable[int]) -> list[str]:
    return [str(it) for it in numbers if str(abs(it)) not in re.findall(r"\d+", sentence)]
