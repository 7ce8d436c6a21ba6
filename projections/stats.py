"""A campaign or a chapter in numbers, counted from what stands."""

import csv
from collections import Counter, defaultdict
from io import StringIO

from msgspec import Struct, structs

from ..domain.aggregates import PARTY
from ..domain.dice import DiceRolled
from ..domain.encounter import EncounterStarted
from ..domain.text.escaping import inert, never_a_formula
from .attendance import Attendance
from .chronicle import Chronicle, Happening, Participant, by_sitting
from .history import History
from .luck import Luck, luck
from .parts import Which, part_of
from .renames import seats_of_names


class CharacterStats(Struct, frozen=True):
    name: str
    """Their last in this part of the game. Foes who bore one name in turn share a row."""
    side: str
    seat: str
    damage_dealt: int = 0
    damage_taken: int = 0
    hardest_blow: int = 0
    defeats: int = 0
    """How many opponents their blows brought down."""
    criticals: int = 0
    fumbles: int = 0
    falls: int = 0
    deaths: int = 0
    sittings: int = 0
    """At how many they were present, as one of the party."""
    dice: int = 0
    dice_total: int = 0
    dice_expected: float = 0


class SittingStats(Struct, frozen=True):
    """The numbers are the party's."""

    sitting: int
    date: str
    present: tuple[str, ...]
    away: tuple[str, ...]
    encounters: int
    damage_dealt: int
    damage_taken: int
    defeats: int
    falls: int


class Stats(Struct, frozen=True):
    title: str
    characters: tuple[CharacterStats, ...]
    """The party comes first."""
    sittings: tuple[SittingStats, ...]
    luck: tuple[Luck, ...]
    has_secrets: bool
    """Whether some of the play is sealed from this reader, and so not counted."""

    def csv(self) -> str:
        """A row for each character, in which no name can act as a formula."""
        text = StringIO()
        table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        table.writerow(CharacterStats.__struct_fields__)
        table.writerows(map(_cell, structs.astuple(it)) for it in self.characters)
        return text.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    # A name with no letter, such as 007 or 1-2, would be read as a number or a date.
    mark = "'" if value[:1].isdecimal() and not any(map(str.isalpha, value)) else ""
    return mark + never_a_formula(inert(value))


class _Tallies:
    def __init__(self) -> None:
        self.of: defaultdict[Participant, Counter[str]] = defaultdict(Counter)
        self.hardest = Counter[Participant]()
        self.party = Counter[str]()

    def add(self, who: Participant, what: str, amount: int = 1) -> None:
        self.of[who][what] += amount
        if who.in_party:
            self.party[what] += amount

    def see(self, it: Happening) -> None:
        event, who = it.event, it.who
        if blow := it.blow:
            self.add(blow.victim, "damage_taken", blow.amount)
            if blow.dealer:
                self.add(blow.dealer, "damage_dealt", blow.amount)
                self.hardest[blow.dealer] = max(self.hardest[blow.dealer], blow.amount)
        if isinstance(event, EncounterStarted):
            self.party["encounters"] += 1
        if who is None:
            return
        if isinstance(event, DiceRolled) and event.source != "override":
            tally = self.of[who]
            tally["dice"] += len(event.faces)
            tally["dice_total"] += sum(event.faces)
            tally["twice_expected"] += sum(event.sides) + len(event.sides)
        if it.beat in ("critical", "fumble", "death"):
            self.add(who, f"{it.beat}s")
        if it.felled:
            self.add(who, "falls")
            if (by := it.cause and it.cause.dealer) and by.side != who.side:
                self.add(by, "defeats")


def stats(history: History, which: Which) -> Stats:
    part, chronicle, tallies = part_of(history, which), Chronicle(history), _Tallies()
    evenings: list[tuple[SittingStats, list[Participant], list[Participant]]] = []
    for sitting, records in by_sitting(history, part.records):
        if not any(it.is_play for it in records):
            continue
        attendance, tallies.party = Attendance(history, chronicle), Counter[str]()
        for happening in chronicle.through(records):
            attendance.see(happening)
            tallies.see(happening)
        present, away = attendance.present(), attendance.away()
        for who in (*present, *away):
            tallies.add(who, "sittings", who in present)
        sums = (tallies.party[it] for it in SittingStats.__struct_fields__[4:])
        evenings.append((SittingStats(sitting.sitting, sitting.date, (), (), *sums), present, away))
    rolls = (roll for record in part.records for roll in history.rolls.of(record))
    return Stats(
        part.title or "The whole game",
        _rows(history, tallies),
        # A name can change after the evening, and each is listed under their last.
        tuple(structs.replace(it, present=_names(a), away=_names(b)) for it, a, b in evenings),
        luck(history, rolls),
        any(it.is_withheld and it.n not in history.retracted for it in part.records),
    )


def _names(people: list[Participant]) -> tuple[str, ...]:
    return tuple(it.name for it in people)


def _rows(history: History, tallies: _Tallies) -> tuple[CharacterStats, ...]:
    namesakes: defaultdict[str, list[Participant]] = defaultdict(list)
    for who in tallies.of:
        namesakes[who.name].append(who)
    rows, seat_of = list[CharacterStats](), seats_of_names(history)
    for name, people in namesakes.items():
        tally = Counter[str]()
        for who in people:
            tally.update(tallies.of[who])
        hardest, expected = (
            max(tallies.hardest[it] for it in people),
            tally.pop("twice_expected", 0),
        )
        row = CharacterStats(name, people[-1].side, seat_of(name), dice_expected=expected / 2)
        rows.append(structs.replace(row, hardest_blow=hardest, **tally))
    rows.sort(key=lambda it: (it.side != PARTY, -it.damage_dealt, it.name))
    return tuple(rows)
