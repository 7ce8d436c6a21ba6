"""An encounter in a few sentences: who met whom, what turned it, and how it ended."""

from collections import Counter
from collections.abc import Iterator

from ...domain.aggregates import FOES, PARTY, Character
from ...domain.dice import DiceRolled
from ...domain.encounter import Encounter, EncounterEnded, Joined, Surprised, TurnEnded
from ...domain.events import Verdict
from ...domain.sheet import Gauge
from ...domain.text.names import listed, without_number
from ..chronicle import BlowStruck, Chronicle, Happening, Participant, health
from ..records import Record
from .passages import Passage
from .wording import (
    RecapLine,
    Weight,
    crowd,
    does,
    downfall,
    line_for,
    number,
    several,
    together,
    verb,
    weapon,
)

_CLOSE_CALL = 0.25
"""The share of their health below which somebody has only just come through."""
_FELLS = "brings down", "fells", "drops"
_WEAPONS_NAMED = 3
_ENDINGS = {
    "won": "The party wins {}.",
    "lost": "The party is beaten {}.",
    "fled": "The party gets away {}.",
    "ended": "It is broken off {}.",
}
_PEACEFUL_ENDINGS = _ENDINGS | {
    "won": "The party comes through {}.",
    "lost": "The party fails {}.",
    "ended": "It ends {}.",
}


class FightStory:
    def __init__(self, chronicle: Chronicle, encounter: Encounter, record: Record) -> None:
        self._chronicle, self._encounter, self.record = chronicle, encounter, record
        self.title = encounter.name
        self.under_way = False
        """Whether anything has happened in it. Until then, a note or a title leads up to it."""
        self.cast = [it for it in map(chronicle.person, encounter.members) if it]
        party = [it for it in chronicle.game.each(Character) if it.side == PARTY and not it.down]
        self._whole = len(party) > 1 and all(it.name in encounter.members for it in party)
        self._resumed = encounter.round > 0
        self._party = [it.name for it in self.cast if it.in_party]
        self._foes = [it.name for it in self.cast if it.side == FOES and not it.down]
        self._surprised, self._outcome, self._round = "", "", 0
        self._lines: list[RecapLine] = []
        self.notes: dict[RecapLine, Passage] = {}
        """What was noted meanwhile, by the empty line that holds its place."""
        self._fumbled = False
        self._escapes: list[RecapLine] = []
        self._hardest: tuple[BlowStruck, RecapLine | None] | None = None
        self._weapons: set[str] = set()
        self._critical: tuple[Participant, Record, RecapLine] | None = None
        self._fallen: dict[Participant, tuple[Record, RecapLine, str]] = {}
        self._foes_down: list[RecapLine] = []
        self._joining: tuple[RecapLine, list[str]] | None = None
        self._defeats, self._tries, self._successes = (Counter[Participant]() for _ in range(3))
        self._hurt: set[Participant] = set()
        self._lows: dict[Participant, tuple[Gauge, RecapLine | None]] = {}

    def see(self, it: Happening) -> None:
        event, who = it.event, it.who
        self._encounter = it.encounter or self._encounter
        self.title, self._round = self._encounter.name, self._encounter.round
        self.under_way |= it.record is not self.record and _is_play(it)
        if it.blow:
            self._blow(it, it.blow)
        if who and who.in_party and who in self._hurt and it.event.local:
            self._note_close_call(who)
        if isinstance(event, EncounterEnded):
            self._outcome = event.outcome
            for line in self._escapes if event.outcome == "fled" else ():
                self._drop(line)
        elif isinstance(event, Surprised):
            self._surprised = PARTY if set(event.caught_out) & set(self._party) else FOES
        elif who and isinstance(event, Joined):
            self._join(who)
        elif who and it.beat in ("fall", "death"):
            self._fall(it, who)
        elif who and it.beat == "critical":
            self._critical = who, it.record, self._quote(it, Weight.DETAIL)
        elif it.beat == "fumble":
            if not self._fumbled:
                self._quote(it, Weight.DETAIL)
            self._fumbled = True
        elif it.beat:
            ours = bool(who and who.in_party)
            rank = Weight.TURNING_POINT if ours else Weight.COLOUR
            line = self._quote(it, rank if it.beat in ("rally", "level") else Weight.NEWS)
            if ours and it.beat == "flight":
                self._escapes.append(line)
        # A test of initiative, before the first round, is no try at what the party came to do.
        if who and who.in_party and isinstance(event, Verdict) and self._round:
            self._tries[who] += 1
            self._successes[who] += event.success

    @property
    def is_over(self) -> bool:
        return bool(self._outcome)

    @property
    def came_to_nothing(self) -> bool:
        """Whether the GM ended it before anybody had acted."""
        return self._outcome == "ended" and not (self.under_way or self._resumed)

    def note(self, passage: Passage) -> None:
        self._lines.append(line := RecapLine("", Weight.ESSENTIAL))
        self.notes[line] = passage

    def _say(self, text: str, weight: Weight, secret: bool = False) -> RecapLine:
        self._lines.append(RecapLine(text, weight, secret=secret, round=self._round))
        return self._lines[-1]

    def _quote(self, it: Happening, weight: Weight) -> RecapLine:
        self._lines.append(line := line_for(it, weight))
        line.round = self._round if line.deed else 0
        return line

    def _drop(self, line: RecapLine | None) -> None:
        if line and line in self._lines:
            self._lines.remove(line)

    def _join(self, who: Participant) -> None:
        """Those who come in one after the other come in together."""
        self.cast.append(who)
        if not (self._joining and self._lines[-1:] == [self._joining[0]]):
            self._joining = self._say("", Weight.NEWS), []
        line, names = self._joining
        names.append(who.name)
        side = " on the party's side" if who.in_party else ""
        line.text = f"{crowd(names)} {verb(len(names), 'joins')} in{side}."
        line.opens_with_a_number = _is_one_of_many(names[0], names)

    def _is_critical(self, it: Happening, blow: BlowStruck | None) -> bool:
        return bool(self._critical and blow and self._critical[:2] == (blow.dealer, it.record))

    def _blow(self, it: Happening, blow: BlowStruck) -> None:
        self._hurt.add(blow.victim)
        if not blow.dealer:
            return
        dealer, victim, line = blow.dealer.name, blow.victim.name, None
        hardest = not self._hardest or blow.amount > self._hardest[0].amount
        if self._critical and self._is_critical(it, blow):
            told = self._critical[2]
            told.text = f"{dealer} lands a critical hit on {victim}, for {blow.amount} damage."
            told.weight, told.round, told.deed = Weight.COLOUR, self._round, None
        elif hardest:
            deals = does(dealer, weapon(blow), "deals")
            text = f"{deals} the hardest blow, {blow.amount} damage to {victim}."
            line = self._say(text, Weight.COLOUR, it.secret)
        if hardest:
            self._drop(self._hardest and self._hardest[1])
            self._hardest = blow, line

    def _how(self, blow: BlowStruck | None) -> str:
        """Once is enough to name a weapon, and a few are enough for a fight."""
        name = weapon(blow)
        if not name or name in self._weapons or len(self._weapons) == _WEAPONS_NAMED:
            return ""
        self._weapons.add(name)
        return name

    def _fall(self, it: Happening, who: Participant) -> None:
        critical = self._is_critical(it, it.cause)
        if self._critical and critical:
            self._drop(self._critical[2])
        if self._hardest and self._hardest[0] is it.cause:
            self._drop(self._hardest[1])
        self._drop(self._lows.get(who, (None, None))[1])
        earlier = self._fallen.get(who)
        how = "critical hit" if critical else self._how(it.cause)
        if earlier and earlier[0] is it.record:
            _, line, how = earlier
        elif it.felled or who.in_party:
            line = self._say("", Weight.TURNING_POINT, it.secret)
            if not who.in_party:
                self._foes_down.append(line)
        else:
            return
        self._fallen[who] = it.record, line, how
        line.text = downfall(it, how, _FELLS[(len(self._foes_down) - 1) % len(_FELLS)])
        if who.in_party and it.beat == "death":
            line.weight, line.strong = Weight.ESSENTIAL, True
        elif not who.in_party:
            one_of_many = _is_one_of_many(who.name, [it.name for it in self.cast])
            line.weight = Weight.COLOUR if critical else Weight.DETAIL
            line.weight = line.weight if one_of_many else Weight.TURNING_POINT
        if it.felled and it.cause and it.cause.dealer and it.cause.dealer.in_party:
            self._defeats[it.cause.dealer] += not who.in_party

    def _note_close_call(self, who: Participant) -> None:
        """Tell of the closest that somebody comes to falling."""
        game = self._chronicle.game
        character, (low, line) = game.find(who.name, Character), self._lows.get(who, (None, None))
        # A sheet takes long to draw, so it is drawn only when health may be at a new low.
        if not character or (low and next(iter(character.resources().values()), 0) >= low.value):
            return
        if (gauge := health(game, character)) and not (low and gauge.value >= low.value):
            self._drop(line)
            close = 0 < gauge.value <= gauge.most * _CLOSE_CALL and who not in self._fallen
            text = f"{who.name} hangs on with {gauge.value} {gauge.label}."
            self._lows[who] = gauge, self._say(text, Weight.NEWS) if close else None

    def lines(self) -> list[RecapLine]:
        for line in self._foes_down[:1] + self._foes_down[-1:]:
            line.weight = max(line.weight, Weight.NEWS)
        return [self._opening(), *together(self._lines), *self._closing()]

    def _opening(self) -> RecapLine:
        party, many = ("The party", 1) if self._whole else (listed(self._party), len(self._party))
        be, foes = verb(many, "is"), crowd(self._foes)
        if not self._foes:
            text = f"{party} {be} still at it."
            text = text if self._resumed else f"{party} {verb(many, 'takes')} it on."
        elif self._resumed:
            text = f"{party} {be} still up against {foes}."
        elif self._surprised == FOES:
            text = f"{party} {verb(many, 'takes')} {foes} by surprise."
        elif self._surprised:
            text = f"{party} {be} caught off guard by {foes}."
        else:
            text = f"{party} {verb(many, 'faces')} {foes}."
        return RecapLine(text, Weight.ESSENTIAL)

    def _closing(self) -> Iterator[RecapLine]:
        if not self._hurt and (best := _leader(self._successes)):
            won, tries = self._successes[best], self._tries[best]
            record = f"{several(won, 'success', 'successes')} in {several(tries, 'try', 'tries')}"
            yield RecapLine(f"{best.name} does best, with {record}.", Weight.COLOUR)
        if not self._outcome:
            begun = self.under_way or self._resumed
            text = "It is still undecided." if begun else "Nobody has moved yet."
            yield RecapLine(text, Weight.ESSENTIAL)
            return
        rounds = self._round
        when = f"after {several(rounds, 'round')}" if rounds > 1 else "in the first round"
        endings = _ENDINGS if self._hurt or self._fallen else _PEACEFUL_ENDINGS
        yield RecapLine(endings[self._outcome].format(when), Weight.ESSENTIAL)
        if (best := _leader(self._defeats)) and len(self._foes_down) > 3:
            count, fallen = self._defeats[best], len(self._foes_down)
            share = f"{number(count)} of the" if count < fallen else "all"
            yield RecapLine(
                f"{best.name} accounts for {share} {number(fallen)} who fall.", Weight.NEWS
            )


def _is_one_of_many(name: str, names: list[str]) -> bool:
    """As Raider 2 is, beside Raider 1."""
    return [*map(without_number, names)].count(without_number(name)) > 1


def _is_play(it: Happening) -> bool:
    """The GM's arranging of a fight is not yet the fight."""
    return bool(it.blow or it.beat or isinstance(it.event, DiceRolled | TurnEnded))


def _leader(counts: Counter[Participant]) -> Participant | None:
    """Nobody, if two share the lead."""
    (first, most), (_, second) = [*counts.most_common(2), (None, 0), (None, 0)][:2]
    return first if most > second else None
