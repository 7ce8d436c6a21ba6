"""The recap that people would read: each sitting in about 300 words, and the notes."""

from collections.abc import Callable, Iterator
from itertools import groupby

from ...domain.aggregates import Arrival, Character
from ...domain.common.register import Noted
from ...domain.common.renaming import Renamed
from ...domain.encounter import EncounterStarted
from ...domain.events import Event
from ...domain.text.names import listed
from ...domain.text.seats import GM
from ..attendance import Attendance
from ..chronicle import Chronicle, Happening, Participant, by_sitting, health
from ..history import History
from ..parts import Which, part_of
from ..records import Record
from ..renames import seats_of_names
from .fights import FightStory
from .passages import Passage, TextRun, title_of
from .wording import (
    RecapLine,
    Weight,
    as_phrases,
    crowd,
    downfall,
    line_for,
    together,
    verb,
    weapon,
)

_WORDS = 300
_MOST_BETWEEN_FIGHTS = 80
_MOST_PER_FIGHT = 110
"""Words. A sitting with one fight is no reason to tell every blow of it."""

_WEIGHTS = {"critical": Weight.DETAIL, "fumble": Weight.DETAIL, "level": Weight.TURNING_POINT}


def prose(history: History, which: Which) -> list[Passage]:
    passages = [Passage("game", (TextRun(title_of(history)),))]
    chronicle, seat_of = Chronicle(history), seats_of_names(history)
    for sitting, records in by_sitting(history, part_of(history, which).records):
        evening = _Evening(history, chronicle)
        for happening in chronicle.through(records):
            evening.see(happening)
        played = any(it.is_play for it in records)
        if played or evening.blocks:
            heading = TextRun(f"{sitting.title}, {sitting.date}")
            passages.append(Passage("sitting", (heading,), records[0].n))
            passages += evening.passages(seat_of, played)
    if len(passages) == 1:
        passages.append(Passage("paragraph", (TextRun("Nothing has happened here yet."),)))
    return passages


class _Meeting:
    """Those who come into play one after the other, outside an encounter."""

    def __init__(self, ours: bool) -> None:
        self.ours, self.names = ours, dict[Participant, str]()

    def lines(self) -> Iterator[RecapLine]:
        if names := list(self.names.values()):
            joins = f"{listed(names)} {verb(len(names), 'joins')} the party."
            yield RecapLine(joins if self.ours else f"The party meets {crowd(names)}.", Weight.NEWS)


class _Evening:
    def __init__(self, history: History, chronicle: Chronicle) -> None:
        self._chronicle, self._attendance = chronicle, Attendance(history, chronicle)
        own = history.rules.own_events
        marks = chronicle.reports_harm or any("story_beat" in vars(it) for it in own)
        self._unmarked = set[type[Event]]() if marks else set(own)
        self.blocks: list[Passage | FightStory | _Meeting | RecapLine] = []
        self._fights: dict[int, FightStory] = {}
        self._met: dict[Participant, _Meeting] = {}
        self._quoted: Record | None = None

    def see(self, it: Happening) -> None:
        self._attendance.see(it)
        event, n = it.event, it.record.n
        if title := event.scene_title():
            self._lead_in(Passage("scene", (TextRun(title, secret=it.secret),), n))
        elif it.beat == "note":
            self._lead_in(Passage("note", (TextRun(_note(event), secret=it.secret),), n))
        elif isinstance(event, Renamed) and it.who:
            self.blocks.append(line_for(it, Weight.TURNING_POINT))
        elif it.encounter:
            if (fight := self._fights.get(it.encounter.ordinal)) is None:
                fight = self._fights[it.encounter.ordinal] = FightStory(
                    self._chronicle, it.encounter, it.record
                )
                self.blocks.append(fight)
            if isinstance(event, EncounterStarted):
                self._forget_meeting(fight.cast)
            fight.see(it)
        elif it.record.is_play:
            self._between_fights(it)

    def _lead_in(self, passage: Passage) -> None:
        """What is written as a fight is set up leads up to it. A later note is part of it."""
        fight = next(reversed(self._fights.values()), None)
        if fight is None or fight.is_over:
            self.blocks.append(passage)
        elif not fight.under_way:
            self.blocks.insert(self.blocks.index(fight), passage)
        else:
            fight.note(passage)

    def _between_fights(self, it: Happening) -> None:
        who = it.who
        if who and isinstance(it.event, Arrival):
            self._arrive(it, who)
        elif who and it.beat in ("fall", "death"):
            dies = who.in_party and it.beat == "death"
            weight = Weight.ESSENTIAL if dies else Weight.TURNING_POINT
            self.blocks.append(RecapLine(downfall(it, weapon(it.cause)), weight, dies, it.secret))
        elif it.beat:
            self.blocks.append(line_for(it, _WEIGHTS.get(it.beat, Weight.NEWS)))
        elif type(it.event) in self._unmarked and it.record is not self._quoted and it.event.tell():
            # Where a system marks nothing, the first sentence of an action stands in for it.
            self._quoted = it.record
            self.blocks.append(line_for(it, Weight.DETAIL))

    def _arrive(self, it: Happening, who: Participant) -> None:
        """Tell of a newcomer, unless they are hidden or one of the party that the game began
        with."""
        game = self._chronicle.game
        newcomer = game.sitting > 1 or game.encounters > 0
        if who.side and not it.secret and (newcomer or not who.in_party):
            last = self.blocks[-1] if self.blocks else None
            if not (isinstance(last, _Meeting) and last.ours == who.in_party):
                self.blocks.append(last := _Meeting(who.in_party))
            last.names[who], self._met[who] = who.name, last

    def _forget_meeting(self, cast: list[Participant]) -> None:
        """The fight's first sentence says whom the party has met."""
        for who in cast:
            if not who.in_party and who in self._met:
                del self._met.pop(who).names[who]

    def _worth_telling(self) -> Iterator[Passage | FightStory | RecapLine]:
        for it in self.blocks:
            if isinstance(it, _Meeting):
                yield from it.lines()
            elif not (isinstance(it, FightStory) and it.came_to_nothing):
                yield it

    def passages(self, seat_of: Callable[[str], str], played: bool) -> Iterator[Passage]:
        blocks = list(self._worth_telling())
        blocks += self._how_they_stand() if played else ()
        runs: list[tuple[Passage | FightStory | None, list[RecapLine]]] = []
        for loose, them in groupby(blocks, lambda it: isinstance(it, RecapLine)):
            run = list(them)
            if loose:
                runs.append((None, together(it for it in run if isinstance(it, RecapLine))))
            runs += [(it, []) for it in run if not isinstance(it, RecapLine)]
        for block, lines in runs:
            if isinstance(block, FightStory):
                lines += block.lines()
                _shorten([lines], _MOST_PER_FIGHT)
        _shorten([it for block, it in runs if not block], _MOST_BETWEEN_FIGHTS, Weight.COLOUR)
        runs.insert(0, (None, list(self._who_was_there(seat_of)) if played else []))
        _shorten([lines for _, lines in runs], _WORDS)
        for block, lines in runs:
            if isinstance(block, FightStory):
                yield from _fight_told(block, lines)
            elif block or lines:
                yield block or Passage("paragraph", tuple(as_phrases(lines)))

    def _who_was_there(self, seat_of: Callable[[str], str]) -> Iterator[RecapLine]:
        if present := [it.name for it in self._attendance.present()]:
            seats = {it: seat_of(it) for it in present}
            cast = [it if seat in (GM, it) else f"{it} ({seat})" for it, seat in seats.items()]
            yield RecapLine(f"With {listed(cast)}.", Weight.ESSENTIAL)
        if away := [it.name for it in self._attendance.away()]:
            yield RecapLine(f"{listed(away)} {verb(len(away), 'is')} away.", Weight.ESSENTIAL)

    def _how_they_stand(self) -> Iterator[RecapLine]:
        game, states, down = self._chronicle.game, list[str](), list[str]()
        for who in self._attendance.present():
            character = game.find(who.name, Character)
            if character is None or character.dead:
                continue
            if character.down:
                down.append(who.name)
            elif (gauge := health(game, character)) and gauge.value * 2 <= gauge.most > 0:
                states.append(f"{who.name} has {gauge.value} of {gauge.most} {gauge.label}")
        if down:
            states.append(f"{listed(down)} {verb(len(down), 'is')} down")
        if states:
            yield RecapLine(f"As things stand, {listed(states)}.", Weight.NEWS)


def _note(event: Event) -> str:
    """The GM's notes are the story's own voice."""
    return event.text if isinstance(event, Noted) and event.seat == GM else event.tell()


def _as_title(name: str) -> str:
    return name + ("." if name[-1].isalnum() else "")


def _fight_told(fight: FightStory, lines: list[RecapLine]) -> Iterator[Passage]:
    """One paragraph, or one on each side of a note."""
    phrases, record = [TextRun(_as_title(fight.title), True)], fight.record.n
    for line, phrase in zip(lines, as_phrases(lines), strict=True):
        if line not in fight.notes:
            phrases.append(phrase)
            continue
        if phrases:
            yield Passage("paragraph", tuple(phrases), record)
        yield fight.notes[line]
        phrases, record = [], 0
    yield Passage("paragraph", tuple(phrases), record)


def _shorten(groups: list[list[RecapLine]], words: int, keep: Weight = Weight.ESSENTIAL) -> None:
    """Leave out the lightest sentences until the rest fit. Among equals, later ones go first."""
    placed = [(place, line) for lines in groups for place, line in enumerate(lines)]
    excess, left_out = sum(line.words for _, line in placed) - words, set[RecapLine]()
    for _, line in sorted(placed, key=lambda it: (it[1].weight, -it[0])):
        if excess <= 0 or line.weight >= keep:
            break
        left_out.add(line)
        excess -= line.words
    for lines in groups:
        lines[:] = [it for it in lines if it not in left_out]
