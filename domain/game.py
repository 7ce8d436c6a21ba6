"""The undoable state of a game. A system subclasses it to add its own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import sha256
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, Self, TypeVar

import msgspec
from msgspec import structs

from .aggregates import PARTY, Aggregate, Character, State
from .commands import Command, Cue, legal
from .decisions import ASK, Answer, DecisionRequested
from .encounter import Encounter
from .events import Event, Fact
from .refusal import AgainstTheRules, NotUnderstood, PastLimit
from .scenario import Scenario
from .sheet import Sheet
from .text.decoding import read_value, show_value
from .text.names import free_names, plain, spelled, tidy
from .values.file_tables import PreparedEncounter
from .values.gm_layer import (
    Absence,
    Tag,
    TagEnded,
    Thing,
    Tracker,
    Treasure,
    TreasureFound,
    TreasureUncovered,
)

if TYPE_CHECKING:
    from .notation import Odds
    from .ruleset import Ruleset
    from .table import Table

AGGREGATES = 1_000
A = TypeVar("A", bound=Aggregate)
Known = TypeVar("Known", bound=Aggregate, covariant=True)


class Roster(Protocol[Known]):
    def __getitem__(self, name: str, /) -> Known: ...


def roster(kind: type[A]) -> Roster[A]:
    """For a game's class: with `ships = roster(Ship)`, `game.ships[name]` is `the(name, Ship)`.

    It is `named` itself under a narrower type, so it stores nothing and costs no call.
    """
    return vars(Game)["named"]


class HouseRules(Fact, forbid_unknown_fields=True):
    """A system's switches, each a field whose default is the rule as written."""


class HouseRuleSet(Event):
    rule: str
    value: bool | int | float | str

    def apply(self, game: Game) -> None:
        game.house = structs.replace(game.house, **{self.rule: self.value})

    def tell(self) -> str:
        return f"House rule: {self.rule.replace('_', ' ')} is {show_value(self.value)}."


class Game(State):
    if TYPE_CHECKING:
        RULES: ClassVar[Ruleset]
        """The ruleset that it belongs to, which sets this."""

    ENCOUNTER: ClassVar[type[Encounter]] = Encounter
    SCENARIO: ClassVar[type[Scenario]] = Scenario
    QUESTIONS: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """The topics of this system's decisions, with the answers that `always` can make standing."""
    TAG_EFFECTS: ClassVar[tuple[str, ...]] = ()
    """Which of a tag's 'modifier' and 'edge' this system's rolls heed."""

    house: Any = HouseRules()
    named: dict[str, Aggregate] = {}
    """Every aggregate, by name."""
    active: list[str] = []
    """The encounters under way."""
    encounters: int = 0
    sitting: int = 1
    decision: DecisionRequested | None = None
    standing: dict[str, str] = {}
    counters: dict[str, int] = {}
    """How many rolls each stream of dice has given."""
    rollers: dict[str, str] = {}
    """The first name of each renamed character. Its streams keep that name, and so their dice."""
    tags_of: dict[str, tuple[Tag, ...]] = {}
    trackers_of: dict[str, tuple[Tracker, ...]] = {}
    things_of: dict[str, tuple[Thing, ...]] = {}
    """The stash, the ground, and what characters carry where the system has no gear."""
    absent: dict[str, Absence] = {}
    prepared: tuple[PreparedEncounter, ...] = ()
    """An adventure's encounters that are yet to begin. Like `treasure`, the GM's secret."""
    treasure: tuple[Treasure, ...] = ()

    @classmethod
    def under(cls, house: Mapping[str, Any]) -> Self:
        """An empty game under these house rules."""
        game = cls()
        game.house = msgspec.convert(house, game.house.__class__)
        return game

    def house_rule(self, rule: str, value: object) -> HouseRuleSet:
        """The event that changes a house rule, from its name and value as somebody wrote them."""
        kinds = {it.name: it.type for it in structs.fields(self.house)}
        rule = spelled(rule, kinds, "house rule")
        return HouseRuleSet(rule, read_value(value, kinds[rule], rule))

    def copy(self) -> Self:
        twin = super().copy()
        twin.named = {name: aggregate.copy() for name, aggregate in self.named.items()}
        return twin

    def digest(self) -> str:
        """A hash of all that undo and redo restore, so the standing answers are left out."""
        undoable = structs.replace(self, standing={})
        return sha256(msgspec.json.encode(undoable, order="deterministic")).hexdigest()

    def get(self, name: str, kind: type[A]) -> A:
        """The aggregate that a command names. To the rules, a hidden one is not there."""
        found = self.named.get(name)
        if found is None or found.hidden:
            raise NotUnderstood(f"There is no {name!r} in play.")
        if not isinstance(found, kind):
            raise AgainstTheRules(f"{name} is no {kind.__name__.lower()}.")
        return found

    def the(self, name: str, kind: type[A]) -> A:
        """The aggregate that the state or an event names, which is known to be there."""
        return self.named[name]  # pyright: ignore[reportReturnType]

    def those(self, names: Iterable[str], kind: type[A]) -> list[A]:
        """Like `the`, for several."""
        found: list[Any] = []
        for name in names:
            found.append(self.named[name])
        return found

    def find(self, name: str, kind: type[A]) -> A | None:
        """The aggregate of this name and kind, if there is one."""
        found = self.named.get(name)
        return found if found is not None and isinstance(found, kind) else None

    def each(self, kind: type[A]) -> list[A]:
        return [it for it in self.named.values() if isinstance(it, kind) and not it.hidden]

    def under_way(self) -> list[Encounter]:
        return self.those(self.active, Encounter)

    def take_out(self, who: str) -> None:
        """For the `apply` of an event that takes somebody off the table."""
        del self.named[who]
        for other in self.named.values():
            other.forget(who)

    def new_name(self, name: str) -> str:
        """`name`, tidied, if it is free."""
        name = tidy(name)
        self._require_room(1)
        if plain(name) in map(plain, (*self.named, *self.absent)):
            raise AgainstTheRules(f"The name {name} is already taken in this game.", name=name)
        return name

    def next_names(self, name: str, many: int = 1) -> list[str]:
        """Free names: 'Raider' for one, or 'Raider 2' if that is taken; 'Raider 1' on for more."""
        self._require_room(many)
        return [*free_names(name, many, (*self.named, *self.absent))]

    def _require_room(self, many: int) -> None:
        if len(self.named) + many > AGGREGATES:
            raise PastLimit(f"A game holds at most {AGGREGATES:,} characters and vehicles at once.")

    # A system whose aggregates are plain state overrides these four, to bring in its rules.

    def settle(self, table: Table[Any], aggregate: Aggregate) -> None:
        aggregate.settle(table)

    def depart(self, table: Table[Any], aggregate: Aggregate) -> None:
        aggregate.depart(table)

    def sheet(self, aggregate: Aggregate) -> Sheet:
        return aggregate.sheet(self)

    def candidates(self, character: Character) -> Iterable[Command]:
        """What somebody might do outside an encounter."""
        return character.options(self)

    def take_in(self, aggregate: Aggregate, clock: int | None) -> None:
        """For an event's `apply`: fit in somebody from another game, whose time was `clock`.

        Override it to move their times to this game's, and to work out their UNSAVED fields.
        """

    # Playtests and their agents ask these two.

    def warnings(self, character: Character) -> Iterable[str]:
        """What keeps one of the party from fighting as their sheet suggests, in sentences."""
        return ()

    def imagine(self, table: Table[Any], character: Character) -> bool:
        """Seal a likely guess at the secrets of somebody who has just come into view.

        This game holds only what players know. Returns whether the system can guess at all.
        """
        return False

    # A system with gear overrides these three, so that it can go to the stash and come back.

    def gear_of(self, character: Character) -> Mapping[str, int] | None:
        """How many they have of each item that they can part with. None, with no rules for gear."""
        return None

    def part_with(self, table: Table[Any], character: Character, name: str, count: int) -> Thing:
        raise NotImplementedError

    def counts_as_gear(self, character: Character, thing: Thing) -> bool:
        """Whether `receive` should get it. If not, the character merely carries it."""
        return self.gear_of(character) is not None

    def receive(self, table: Table[Any], character: Character, thing: Thing) -> None:
        """A thing with no details is the GM's: find it in the catalogue, or make a plain item."""
        raise NotImplementedError

    # The table in a browser shows these beside the sheets.

    def surroundings(self) -> Sheet:
        """What belongs to nobody: the time as its summary, the light, hazards, a map."""
        return Sheet("Surroundings", "surroundings")

    def cues(self) -> Iterable[Cue]:
        """What waits for the GM, though nobody is up."""
        fallen = (it for it in self.each(Character) if it.down and not (it.dead or it.encounter))
        return [self.cue_for_fallen(it.name) for it in fallen if it.side == PARTY]

    def cue_for_fallen(self, who: str) -> Cue:
        """For one of the party who is down outside any encounter."""
        return Cue(f"{who} is down.")

    def uncover(self, table: Table[Any], treasure: list[Treasure]) -> None:
        for it in treasure:
            table.seal(TreasureUncovered(it))
        if treasure:
            table.emit(TreasureFound(tuple([it.thing for it in treasure])))

    def tags_on(self, who: str) -> list[Tag]:
        """The tags in force. They are public, and a system's modifiers take them in."""
        tags = self.tags_of.get(who, ())
        return [it for it in tags if it.ends is None or self.rounds_left(who, it) > 0]

    def rounds_left(self, who: str, tag: Tag) -> int:
        lapsed = tag.ends is None or tag.breaks != self.breaks_for(who)
        return 0 if lapsed else (tag.ends or 0) - self.round_of(who)

    def end_tags(self, table: Table[Game]) -> None:
        for who, tags in [it for it in self.tags_of.items() if it[0] in self.named]:
            holding = self.tags_on(who)
            for tag in tags:
                if tag not in holding:
                    table.emit(TagEnded(who, tag.text))

    def round_of(self, who: str) -> int:
        """With no clock, only an encounter counts rounds. Outside one, its first is yet to come."""
        encounter = self.encounter_of(who)
        return max(encounter.round, 1) if encounter else 1

    def breaks_for(self, who: str) -> int:
        """How many breaks between encounters somebody has had. A timed tag ends at the next."""
        encounter = self.encounter_of(who)
        return encounter.ordinal - 1 if encounter else self.encounters

    def rounds_in(self, unit: str) -> int | None:
        """How many rounds a unit of time is, if this system has it."""
        return 1 if unit in ("round", "rounds") else None

    def encounter_of(self, who: str) -> Encounter | None:
        character = self.find(who, Character)
        return self.find(character.encounter, Encounter) if character else None

    def wanting_to_be_asked(self, topic: str, names: Iterable[str]) -> list[str]:
        """Those who have said `always TOPIC ask`, for a question that comes only on request."""
        return [who for who in names if self.standing.get(f"{who}\n{topic}") == ASK]

    def odds(self, dice: str, held: Sequence[str] | None = None) -> Odds:
        """Of typed dice. `held` are the characters of the player who asks; None is the GM."""
        return self.RULES.dice(dice, self.house).odds()

    def own_verbs(self) -> Mapping[str, type[Command]]:
        """Verbs of this game alone. After somebody's name, each wins over any other of its name."""
        return {}

    def begin_sitting(self, table: Table[Any]) -> None:
        """Restore whatever the system grants once a sitting."""

    def up(self) -> list[str]:
        """Who the game is waiting for."""
        if self.decision:
            return [self.decision.who]
        return [who for encounter in self.under_way() for who in encounter.up()]

    def options(self) -> Iterator[Command]:
        if self.decision:
            yield from (Answer(self.decision.who, choice) for choice in self.decision.choices)
            return
        for encounter in self.under_way():
            yield from encounter.options(self)
        for character in self.each(Character):
            if not character.encounter:
                yield from legal(self, self.candidates(character))

    def fault(self) -> str | None:
        """The first broken invariant, in words. Only the GM's state can be judged."""
        for aggregate in self.named.values():
            if fault := aggregate.fault():
                return fault
        return None
