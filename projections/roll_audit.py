"""Everything that the log knows about one roll."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from ..domain.common.register import ContestRuled, KeyCommitted, KeyRevealed, RollContested
from ..domain.decisions import DecisionAnswered
from ..domain.dice import DiceRolled, Source, spell
from ..domain.encounter import RoundBegan
from ..domain.events import Event, Modifiers, Verdict
from ..domain.text.escaping import inert
from ..domain.text.names import counted
from ..domain.text.seats import called
from .draws import Draws, faces
from .history import History
from .proofs import Proof
from .records import Record, commands_in
from .rolls import NumberedRoll
from .timeline import Sentence, cited, narrated, typed

_MOST_CONSEQUENCES = 12
_MOST_WORKED = 10
_DRAWS = 2**32


class Judgement(Struct, frozen=True):
    total: int
    against: int
    success: bool
    modifiers: Modifiers
    dice_modifiers: Modifiers
    text: str
    secret: bool


class RollAudit(Struct, frozen=True, kw_only=True):
    roll: str
    record: int
    seat: str
    """Who typed the command."""
    command: str
    """Empty if this seat may not see it."""
    who: str
    purpose: str
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    source: Source
    key: int | None
    n: int | None
    verdict: Judgement | None
    """None if nothing judged the roll, or only against a number that this seat may not see."""
    consequences: tuple[Sentence, ...]
    stands: bool
    history: tuple[str, ...]
    """Undos, redos, amendments, contests and rulings."""
    proof: Proof
    recomputed: tuple[int, ...] | None
    """What the key gives, once it is revealed."""
    lines: tuple[str, ...]
    """All of it in words."""


def audit_roll(history: History, number: str) -> RollAudit:
    roll, draws = history.rolls.find(number), Draws(history)
    dice, step = roll.dice, _step(history, roll.record)
    told = narrated(step, history.rolls)
    after = told[next(i for i, (_, it) in enumerate(told) if it.roll == roll.number) + 1 :]
    verdict = _verdict(dice, [event for event, _ in after])
    consequences = _consequences([it for it in after if it[0] is not verdict], step[0])
    past, command = tuple(map(inert, _past(draws, roll))), typed(history, step[0])
    judgement = next(
        (_judgement(verdict, it) for event, it in after if verdict and event is verdict), None
    )
    gave = "An amendment played" if step[0].kind == "more" else f"{called(step[0].seat)} gave"
    lines = [
        f"Roll {roll.number}, in record {roll.record}: {dice.tell()}",
        *([f"{gave} the command: {command}"] if command else []),
        *(_judged(judgement) if judgement else ()),
        *(["What followed:"] if consequences else []),
        *(f"    {cited(sentence)}" for sentence in consequences),
        *past,
        "It is part of the game as played." if draws.stands(roll) else "It has been taken back.",
        *_source(history, draws, roll),
    ]
    return RollAudit(
        roll=roll.number,
        record=roll.record,
        seat=step[0].seat,
        command=command,
        who=dice.who,
        purpose=dice.purpose,
        sides=dice.sides,
        faces=dice.faces,
        source=dice.source,
        key=dice.key,
        n=dice.n,
        verdict=judgement,
        consequences=consequences,
        stands=draws.stands(roll),
        history=past,
        proof=draws.revealed.proof(roll),
        recomputed=draws.revealed.faces(roll),
        lines=tuple(map(inert, lines)),
    )


def _step(history: History, n: int) -> list[Record]:
    """The command that record `n` is part of, with all its answers."""
    if not history.record(n).is_play:
        return [history.record(n)]
    asked_for = history.record(n)
    for later in history.records[n:]:
        if not history.record(n).waits:
            break
        if (later.kind == "more" or later.interlude) and history.parent(later.n) == n:
            n = later.n
    return next(it for it in commands_in(history.step(n)) if asked_for in it)


def _verdict(dice: DiceRolled, after: Sequence[Event]) -> Verdict | None:
    """The roller's next verdict, unless that is on a further roll which nobody chose to add."""
    chosen = False
    for event in after:
        if isinstance(event, Verdict) and event.who == dice.who:
            return event
        if isinstance(event, DecisionAnswered) or event.adds_dice:
            chosen = True
        elif isinstance(event, DiceRolled) and event.who == dice.who and not chosen:
            break
    judged = next((it for it in after if isinstance(it, Verdict | DiceRolled)), None)
    return judged if isinstance(judged, Verdict) else None


def _consequences(after: Sequence[tuple[Event, Sentence]], first: Record) -> tuple[Sentence, ...]:
    told: list[Sentence] = []
    for event, sentence in after:
        # A scenario rolls for many things, which have nothing to do with each other.
        over = first.kind == "setup" and (told or isinstance(event, DiceRolled))
        if over or isinstance(event, RoundBegan):
            break
        if sentence.text:
            told.append(sentence)
    return tuple(told[:_MOST_CONSEQUENCES])


def _judgement(it: Verdict, told: Sentence) -> Judgement:
    modifiers = it.modifiers, it.dice_modifiers()
    return Judgement(it.total, it.against, it.success, *modifiers, told.text, told.secret)


def _judged(it: Judgement) -> Iterator[str]:
    result = "a success" if it.success else "a failure"
    mark = "  [secret]" if it.secret else ""
    yield f"It came to {it.total} against {it.against}, {result}. {it.text}".rstrip() + mark
    for cause, dice in it.dice_modifiers:
        yield f"    {dice:+} {'die' if abs(dice) == 1 else 'dice'} for {cause}"
    yield from (f"    {amount:+} for {cause}" for cause, amount in it.modifiers)
    if not it.modifiers:
        yield "    Nothing was added to the faces."


def _past(draws: Draws, roll: NumberedRoll) -> Iterator[str]:
    if earlier := draws.last_use.get(roll.number):
        was = f"roll {earlier.number}, which showed {faces(earlier)} and was taken back"
        if cause := draws.change_of_dice(earlier, roll):
            yield f"It repeats {was}, on new dice after {cause}."
        else:
            yield f"It is the same draw as {was}."
    yield from draws.moves(roll)
    if not draws.stands(roll):
        yield draws.afterwards(roll)
    for n, event in draws.about_rolls:
        if isinstance(event, RollContested | ContestRuled) and str(event.roll) == roll.number:
            yield f"Record {n}: {event.tell()}"


def _source(history: History, draws: Draws, roll: NumberedRoll) -> Iterator[str]:
    first, it = history.rolls.original(roll), roll.dice
    if it.source != "drawn":
        seat = called(history.record(first.record).seat)
        did = "entered these faces by hand" if it.source == "hand" else "chose these faces"
        yield f"{seat} {did} in record {first.record}. Nothing can prove them."
        return
    phrases = history.phrases.in_roll(first.record, first.dice)
    mixed = f", mixed with {counted(phrases, 'phrase')}" if phrases else ""
    yield (
        f"It is draw {it.n} of {it.roller or it.who}'s stream for {it.purpose}, "
        f"from key {it.key}{mixed}. "
        f"The log committed to that key in record {_record_of(draws, KeyCommitted, it.key)}."
    )
    if first.dice.sides != it.sides:
        yield f"Roll {first.number} made that draw as {spell(first.dice.sides)}."
    if (state := draws.revealed.proof(roll)) == "unrevealed":
        if it.key in (history.register.key, history.register.secret_key):
            yield f"Not proven yet: that takes the GM's reveal{' secret' if roll.secret else ''}."
        else:
            yield "Not proven: this game has moved on from that key, and has not revealed it."
        return
    yield f"Record {_record_of(draws, KeyRevealed, it.key)} revealed the key."
    dice = draws.revealed.behind(roll)
    if dice is None or it.n is None:
        yield "FALSE: that is not the key which the log committed to."
        return
    for j, size in enumerate(it.sides[:_MOST_WORKED]):
        draw, face = dice.face(it.stream, it.n, j, _DRAWS) - 1, dice.face(it.stream, it.n, j, size)
        yield f"    Die {j + 1}: {draw} * {size} // 2^32 + 1 = {face}"
    if state == "proven":
        yield "Proven: the key matches its commitment and gives these faces."
    else:
        yield f"FALSE: the key does not give {faces(roll)}."


def _record_of(draws: Draws, kind: type[KeyCommitted | KeyRevealed], key: int | None) -> int:
    return next(
        (n for n, event in draws.about_rolls if isinstance(event, kind) and event.key == key), 0
    )
