"""What the events meant: who hurt whom, who fell, and to whom. Recaps and statistics read this.

Systems say it through `harm_done` and `story_beat`. Where a plug-in reports no harm, or an old
game names no dealer, it is worked out from the sheets and from who acted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, structs

from ..domain.aggregates import PARTY, Aggregate, Arrival, Character, Removed, Vehicle
from ..domain.commands import actor_of
from ..domain.common.renaming import Renamed
from ..domain.common.rulings import ValueSet
from ..domain.common.sides import SideChanged
from ..domain.encounter import Encounter, EncounterStarted, Joined, Recovered
from ..domain.events import Beat, Event, Harm, Verdict
from ..domain.game import Game
from ..domain.sheet import Gauge
from .chapters import Chapter, whereabouts
from .history import History
from .moments import encounter_about, with_states
from .parts import standing
from .records import Record


@dataclass(eq=False)
class Participant:
    """One character or vehicle, whatever they are called. A later namesake is another."""

    name: str
    side: str
    """A vehicle has none."""
    down: bool = False

    @property
    def in_party(self) -> bool:
        return self.side == PARTY


class BlowStruck(NamedTuple):
    victim: Participant
    amount: int
    dealer: Participant | None
    means: str


class Happening(Struct, gc=False):
    record: Record
    event: Event
    secret: bool
    encounter: Encounter | None
    who: Participant | None
    """The first whom the event names."""
    beat: Beat | None
    blow: BlowStruck | None
    felled: bool = False
    """Whether `who` goes down here. One who dies where they lay is not felled again."""
    cause: BlowStruck | None = None
    """Of a fall or a death: the last blow that they took in the same action."""


def by_sitting(history: History, records: Sequence[Record]) -> list[tuple[Chapter, list[Record]]]:
    """Those of the records that stand, each sitting's apart."""
    inside = whereabouts(history).of
    evenings = groupby(standing(history, records), lambda it: inside(it)[0])
    return [(sitting, list(them)) for sitting, them in evenings]


def health(game: Game, aggregate: Aggregate) -> Gauge | None:
    return next(iter(game.sheet(aggregate).gauges), None)


class Chronicle:
    def __init__(self, history: History) -> None:
        self._history = history
        kinds = history.rules.events
        self.reports_harm = any(it.harm_done is not Event.harm_done for it in kinds)
        self.game = history.state(0)
        """The state just after the latest happening."""
        self._people: dict[str, Participant] = {}
        self._action: list[Record] = []
        self._so_far: list[Event] = []
        self._blows: dict[Participant, BlowStruck] = {}
        self._last_seen_hurt = ""

    def person(self, name: str) -> Participant | None:
        if name not in self._people:
            absence = self.game.absent.get(name)
            found = absence.character if absence else self.game.named.get(name)
            if isinstance(found, Character):
                self._people[name] = Participant(name, found.side, found.down)
            elif isinstance(found, Vehicle):
                self._people[name] = Participant(name, "")
        return self._people.get(name)

    def through(self, records: Sequence[Record]) -> Iterator[Happening]:
        """Every event of records that stand."""
        for record, game in with_states(self._history, records):
            self.game, secret = game, record.secret_places
            if record.is_play:
                self._begin(record)
            for place, event in enumerate(record.events):
                if record.is_play:
                    yield self._play(record, event, place in secret)
                else:
                    beat = event.story_beat()
                    yield Happening(record, event, place in secret, None, None, beat, None)

    def _begin(self, record: Record) -> None:
        if not (self._action and self._action[-1].waits):
            self._action, self._so_far, self._blows, self._last_seen_hurt = [], [], {}, ""
        self._action.append(record)

    def _play(self, record: Record, event: Event, secret: bool) -> Happening:
        game = self.game
        encounter, who = encounter_about(game, event), self._first_named(event)
        before = None if self.reports_harm else self._health_of(who)
        event.apply_in(game)
        if isinstance(event, Arrival):
            who = self.person(event.who)
        elif isinstance(event, EncounterStarted | Joined):
            encounter = encounter_about(game, event)
        harm = event.harm_done() if self.reports_harm else self._loss(who, before, event)
        counts = harm and harm.amount > 0 and not self._repeats(harm, secret)
        blow = self._blow(record, harm) if harm and counts else None
        beat = event.story_beat()
        if beat == "critical" and isinstance(event, Verdict) and not event.success:
            # Where players roll to defend, their worst roll is the attacker's critical hit.
            attacker = next((it for it in self._named_in(event) if it is not who), None)
            who, beat = (attacker, beat) if attacker else (who, "fumble")
        happening = Happening(record, event, secret, encounter, who, beat, blow)
        if who and beat in ("fall", "death"):
            happening.felled, who.down = not who.down, True
            happening.cause = self._blows.get(who) or self._unseen_blow(who)
        elif who:
            self._follow(who, event)
        self._so_far.append(event)
        return happening

    def _repeats(self, harm: Harm, secret: bool) -> bool:
        """An old game may tell a blow twice: as players saw it, and then its secret effect."""
        repeats = secret and not harm.dealer and self._last_seen_hurt == harm.victim
        self._last_seen_hurt = "" if secret else harm.victim
        return repeats

    def _follow(self, who: Participant, event: Event) -> None:
        if isinstance(event, Renamed) and event.who == who.name:
            self._people[event.name], who.name = self._people.pop(who.name), event.name
        elif isinstance(event, Removed):
            self._people.pop(event.who, None)
        elif isinstance(event, SideChanged):
            who.side = event.side
        elif isinstance(event, Recovered):
            who.down = False

    def _first_named(self, event: Event) -> Participant | None:
        return self.person(getattr(event, "who", "")) or next(self._named_in(event), None)

    def _named_in(self, fields: Struct) -> Iterator[Participant]:
        for value in structs.astuple(fields):
            if type(value) is str and (person := self.person(value)):
                yield person

    def _health_of(self, who: Participant | None) -> int | None:
        aggregate = who and self.game.named.get(who.name)
        gauge = aggregate and health(self.game, aggregate)
        return gauge.value if gauge else None

    def _loss(self, who: Participant | None, before: int | None, event: Event) -> Harm | None:
        """The health that the event took, as harm. A number that the GM sets does not count."""
        if who is None or before is None or isinstance(event, ValueSet):
            return None
        now = self._health_of(who)
        return None if now is None else Harm(who.name, before - now)

    def _blow(self, record: Record, harm: Harm) -> BlowStruck | None:
        victim = self.person(harm.victim)
        if victim is None:
            return None
        dealer = self.person(harm.dealer)
        if not harm.dealer and (record.format == 1 or not self.reports_harm):
            dealer = self._likely_dealer(victim)
        dealer = None if dealer is victim else dealer
        blow = self._blows[victim] = BlowStruck(victim, harm.amount, dealer, harm.means)
        return blow

    def _unseen_blow(self, victim: Participant) -> BlowStruck | None:
        """A blow of no known size: where damage is secret, players still see whose attack it
        was."""
        attacker = self._aiming_at(victim)
        return attacker and BlowStruck(victim, 0, attacker, "")

    def _aiming_at(self, victim: Participant) -> Participant | None:
        command = self._history.command(self._action[0])
        actor = self.person(actor_of(command)) if command else None
        aimed = command and actor is not victim and victim in self._named_in(command)
        return actor if aimed else None

    def _likely_dealer(self, victim: Participant) -> Participant | None:
        """Whoever aimed the action at the victim, or else was last named together with them."""
        if attacker := self._aiming_at(victim):
            return attacker
        for event in reversed(self._so_far):
            if victim in (named := list(self._named_in(event))):
                for other in named:
                    if other.side and other.side != victim.side:
                        return other
        return None
