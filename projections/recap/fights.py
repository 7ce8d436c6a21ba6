"""An encounter in a few sentences: who met whom, what turned it, and how it ended."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ...domain.aggregates import FOES
from ...domain.encounter import Encounter, EncounterEnded, Joined, Surprised
from ...domain.events import Verdict
from ...domain.sheet import Gauge
from ...domain.text.names import listed
from ..chronicle import Blow, Chronicle, Happening, Person, health
from ..records import Record
from .passages import Phrase
from .wording import Line, Weight, by_means, crowd, downfall, kind_of, number, quoted, several, verb

_CLOSE_CALL = 0.25
"""The share of their health below which somebody has only just come through."""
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


class Fight:
    def __init__(self, chronicle: Chronicle, encounter: Encounter, record: Record) -> None:
        self._chronicle, self._encounter, self.record = chronicle, encounter, record
        self.title = encounter.name
        self.under_way = False
        """Whether anything has happened in it. Until then, a note or a title leads up to it."""
        self.cast = [it for it in map(chronicle.person, encounter.members) if it]
        self._resumed = encounter.round > 0
        self._party = [it.name for it in self.cast if it.in_party]
        self._foes = [it.name for it in self.cast if it.side == FOES and not it.down]
        self._surprise, self._outcome, self._round = "", "", 0
        self._lines: list[Line] = []
        self._hardest: tuple[Blow, Line | None] | None = None
        self._means: set[tuple[Person | None, str]] = set()
        self._critical: tuple[Person, Record, Line] | None = None
        self._fallen: dict[Person, tuple[Record, Line, str]] = {}
        self._foes_down: list[Line] = []
        self._joining: tuple[Line, list[str]] | None = None
        self._defeats, self._tries, self._successes = (Counter[Person]() for _ in range(3))
        self._hurt: set[Person] = set()
        self._close_calls: list[tuple[Person, Gauge]] = []

    def see(self, it: Happening) -> None:
        event, who = it.event, it.who
        self._encounter = it.encounter or self._encounter
        self.title, self._round = self._encounter.name, self._encounter.round
        self.under_way |= it.record is not self.record and bool(it.blow or it.beat or who)
        if it.blow:
            self._blow(it, it.blow)
        if isinstance(event, EncounterEnded):
            self._outcome, self.under_way = event.outcome, True
            self._take_stock()
        elif isinstance(event, Surprised):
            ours = set(event.caught_out) & set(self._party)
            self._surprise = "caught off guard by" if ours else "surprise"
        elif who and isinstance(event, Joined):
            self._join(who)
        elif who and it.beat in ("fall", "death"):
            self._fall(it, who)
        elif who and it.beat == "critical":
            self._critical = who, it.record, self._quote(it, Weight.DETAIL)
        elif it.beat:
            rank = Weight.TURNING_POINT if who and who.in_party else Weight.COLOUR
            self._quote(it, {"fumble": Weight.DETAIL, "rally": rank}.get(it.beat))
        if who and who.in_party and isinstance(event, Verdict):
            self._tries[who] += 1
            self._successes[who] += event.success

    def _say(self, text: str, weight: Weight, secret: bool = False) -> Line:
        self._lines.append(Line(text, weight, secret=secret, round=self._round))
        return self._lines[-1]

    def _quote(self, it: Happening, weight: Weight | None) -> Line:
        self._lines.append(line := quoted(it, weight))
        if it.who and line.text.startswith(it.who.name):
            line.round = self._round
        return line

    def _drop(self, line: Line | None) -> None:
        if line and line in self._lines:
            self._lines.remove(line)

    def _join(self, who: Person) -> None:
        """Those who come in one after the other come in together."""
        self.cast.append(who)
        if not (self._joining and self._lines[-1:] == [self._joining[0]]):
            self._joining = self._say("", Weight.NEWS), []
        line, names = self._joining
        names.append(who.name)
        side = " on the party's side" * who.in_party
        line.text = f"{crowd(names)} {verb(len(names), 'join')} in{side}."

    def _is_critical(self, it: Happening, blow: Blow | None) -> bool:
        return bool(self._critical and blow and self._critical[:2] == (blow.dealer, it.record))

    def _blow(self, it: Happening, blow: Blow) -> None:
        self._hurt.add(blow.victim)
        if not blow.dealer:
            return
        dealer, victim, line = blow.dealer.name, blow.victim.name, None
        hardest = not self._hardest or blow.amount > self._hardest[0].amount
        if self._critical and self._is_critical(it, blow):
            told = self._critical[2]
            told.text = f"{dealer} lands a critical hit on {victim}, for {blow.amount} damage."
            told.weight, told.round = Weight.COLOUR, self._round
        elif hardest:
            text = f"{dealer} hits {victim} for {blow.amount}{by_means(blow)}, the hardest blow."
            line = self._say(text, Weight.COLOUR, it.secret)
        if hardest:
            self._drop(self._hardest and self._hardest[1])
            self._hardest = blow, line

    def _how(self, blow: Blow | None) -> str:
        """Once is enough to say what somebody fights with."""
        if not blow or (blow.dealer, blow.means) in self._means:
            return ""
        self._means.add((blow.dealer, blow.means))
        return by_means(blow)

    def _fall(self, it: Happening, who: Person) -> None:
        critical = self._is_critical(it, it.cause)
        if self._critical and critical:
            self._drop(self._critical[2])
        if self._hardest and self._hardest[0] is it.cause:
            self._drop(self._hardest[1])
        earlier = self._fallen.get(who)
        how = " with a critical hit" if critical else self._how(it.cause)
        if earlier and earlier[0] is it.record:
            _, line, how = earlier
        elif it.felled or who.in_party:
            line = self._say("", Weight.TURNING_POINT, it.secret)
            self._foes_down += [line] * (not who.in_party)
        else:
            return
        self._fallen[who] = it.record, line, how
        line.text = downfall(it, how)
        if who.in_party and it.beat == "death":
            line.weight, line.strong = Weight.ESSENTIAL, True
        elif not who.in_party:
            one_of_many = sum(kind_of(it.name) == kind_of(who.name) for it in self.cast) > 1
            line.weight = Weight.COLOUR if critical else Weight.DETAIL
            line.weight = line.weight if one_of_many else Weight.TURNING_POINT
        if it.felled and it.cause and it.cause.dealer and it.cause.dealer.in_party:
            self._defeats[it.cause.dealer] += not who.in_party

    def _take_stock(self) -> None:
        game = self._chronicle.game
        for who in self.cast:
            if who.in_party and who in self._hurt and who not in self._fallen:
                gauge = who.name in game.named and health(game, game.named[who.name])
                if gauge and 0 < gauge.value <= gauge.most * _CLOSE_CALL:
                    self._close_calls.append((who, gauge))

    def lines(self, everybody: Iterable[str]) -> list[Line]:
        """`everybody` is the party that evening. If all of them fight, they are not named."""
        for line in self._foes_down[:1] + self._foes_down[-1:]:
            line.weight = max(line.weight, Weight.NEWS)
        return [self._opening(set(everybody)), *self._lines, *self._closing()]

    def _opening(self, everybody: set[str]) -> Line:
        whole = len(self._party) > 1 and everybody <= set(self._party)
        party, many = ("The party", 1) if whole else (listed(self._party), len(self._party))
        be, foes = "is" if many == 1 else "are", crowd(self._foes)
        if not self._foes:
            text = f"{party} {be} still at it."
            text = text if self._resumed else f"{party} {verb(many, 'take')} it on."
        elif self._resumed:
            text = f"{party} {be} still up against {foes}."
        elif self._surprise == "surprise":
            text = f"{party} {verb(many, 'take')} {foes} by surprise."
        elif self._surprise:
            text = f"{party} {be} caught off guard by {foes}."
        else:
            text = f"{party} {verb(many, 'face')} {foes}."
        return Line(text, Weight.ESSENTIAL)

    def _closing(self) -> Iterator[Line]:
        if not self._hurt and (best := _leader(self._successes)):
            won, tries = self._successes[best], self._tries[best]
            record = f"{several(won, 'success', 'successes')} in {several(tries, 'try', 'tries')}"
            yield Line(f"{best.name} does best, with {record}.", Weight.COLOUR)
        if not self._outcome:
            text = "It is still undecided." if self.under_way else "Nobody has moved yet."
            yield Line(text, Weight.ESSENTIAL)
            return
        rounds = self._round
        when = f"after {several(rounds, 'round')}" if rounds > 1 else "in the first round"
        endings = _ENDINGS if self._hurt or self._fallen else _PEACEFUL_ENDINGS
        yield Line(endings[self._outcome].format(when), Weight.ESSENTIAL)
        if (best := _leader(self._defeats)) and self._defeats[best] > 1:
            count, fallen = self._defeats[best], len(self._foes_down)
            share = f"{number(count)} of the {number(fallen)}" if count < fallen else "all"
            yield Line(f"{best.name} accounts for {share} who fall.", Weight.COLOUR)
        if left := [f"{who.name} with {it.value} {it.label}" for who, it in self._close_calls]:
            yield Line(f"It leaves {listed(left)}.", Weight.NEWS)


def _leader(counts: Counter[Person]) -> Person | None:
    """Nobody, if two share the lead."""
    (first, most), (_, second) = [*counts.most_common(2), (None, 0), (None, 0)][:2]
    return first if most > second else None


def in_rounds(lines: Iterable[Line]) -> Iterator[Phrase]:
    """Say which round it is, wherever that changes from one sentence to the next."""
    told, later = 0, False
    for line in lines:
        text = line.text
        if line.round > told:
            later = line.round == told + 1 and told > 0 and not later
            first = "In the first round" if line.round == 1 else f"In round {number(line.round)}"
            text, told = f"{'A round later' if later else first}, {text}", line.round
        elif text[:1].islower() and text.split()[0] in map(number, range(13)):
            text = text[:1].upper() + text[1:]
        yield Phrase(text, line.strong, line.secret)
