"""What a form shows for each field: the choices that can work, with one of them picked."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from msgspec import inspect, structs

from ....domain.aggregates import Aggregate, Character
from ....domain.commands import Action, Command, Typed
from ....domain.common.house import House
from ....domain.common.rulings import Set
from ....domain.game import Game
from ....domain.refusal import Refused
from ....domain.text.decoding import show_value
from ....domain.text.syntax import Slot
from .composing import filled_from, value_in
from .fields import AMOUNTS, Filled, Said, declared_choices, fields_of, is_picked, label_of
from .trying import Trials
from .wording import without_typing

# A longer list is a catalogue: it is sorted, and nothing in it is picked beforehand.
_SHORT_LIST = 30


class Control(NamedTuple):
    slot: Slot
    values: list[str]
    amounts: Sequence[str] = ()
    choices: list[str] | None = None
    """This is None for a value that is typed, not picked."""
    suggestions: Sequence[str] = ()
    captions: Mapping[str, str] = {}
    """What goes beside a choice, such as its price."""
    hint: str = ""
    problem: str = ""
    catalogue: bool = False

    @property
    def label(self) -> str:
        return label_of(self.slot)

    @property
    def counted(self) -> bool:
        return Typed.COUNTED in self.slot.marks

    @property
    def shape(self) -> str:
        slot = self.slot
        if slot.kind is bool:
            return "switch"
        if slot.label and slot.label.each:
            return "each"
        if slot.many and self.choices is not None and not (self.catalogue or self.counted):
            return "ticks"
        return "rows" if slot.listing or (slot.many and (slot.pick or slot.suggest)) else "one"

    @property
    def number(self) -> bool:
        return self.slot.kind in (int, float)

    def captioned(self, choice: str) -> str:
        return " · ".join(filter(None, (choice, self.captions.get(choice))))

    def rows(self) -> list[tuple[str, str]]:
        """Each value with its amount, and always a blank row to add one more."""
        rows = [*zip_longest(self.values, self.amounts, fillvalue="")]
        return rows if rows and not rows[-1][0] else [*rows, ("", "")]


def controls(
    kind: type[Command], game: Game, held: Sequence[str] | None, filled: Filled, changed: str = ""
) -> list[Control]:
    """`held` is None for the GM. A field's choices depend on the fields before it.

    A value that cannot work stays, with the reason, unless the field `changed` before it is why.
    """
    fields, typed = fields_of(kind, held), dict[str, object]()
    for slot in fields:
        with suppress(Refused):
            if not is_picked(slot) and (value := value_in(slot, filled)) is not None:
                typed[slot.field] = value
    trials, said = Trials(kind, game, fields, typed), dict[str, object]()
    made, outdated = list[Control](), False
    for slot in fields:
        usual = isinstance(slot.default, str | int | float) and slot.kind is not bool
        values, amounts = [*filled.get(slot.field, ())], filled.get(slot.field + AMOUNTS, ())
        it = Control(slot, values, amounts, hint=str(slot.default) if usual else "")
        if is_picked(slot):
            it = _picked(it, game, said, trials, outdated)
            if picked := [value for value in it.values if value]:
                said[slot.field] = tuple(picked) if slot.many else picked[0]
        else:
            it = _typed(it, kind, game, said)
            if slot.kind is bool:
                on = slot.field in typed or (not changed and trials.needs(said, slot, True))
                said[slot.field], it = on, it._replace(values=["on"] if on else [])
        if slot.required or not is_picked(slot) or _offers_a_choice(it):
            told = it.problem and any(earlier.problem for earlier in made)
            problem = "" if told else without_typing(it.problem, kind)
            captions = _captions(it, game, said)
            made.append(it._replace(captions=captions, problem=problem))
        outdated |= slot.field == changed
    return made


def obstacle(kind: type[Command], game: Game, held: Sequence[str] | None) -> str:
    """Why the command cannot work just now, however its form is filled in."""
    trials = Trials(kind, game, fields_of(kind, held), {})
    return "" if trials.guesses else without_typing(trials.against({}) or "", kind)


def has_choices(kind: type[Command], game: Game, held: Sequence[str] | None) -> bool:
    """Whether there is something to pick for all that it needs. The rules are not yet asked."""
    return Trials(kind, game, fields_of(kind, held), {}).can_be_filled_in()


def begun(kind: type[Command], game: Game, held: Sequence[str] | None, filled: Filled) -> Filled:
    """A fresh form starts out as a legal option, so that nobody is set to attack themselves."""
    actors = filled.get("actor") or held
    if filled.keys() <= {"actor"} and issubclass(kind, Action):
        for option in game.options():
            if isinstance(option, kind) and (actors is None or option.actor in actors):
                return filled_from(option)
    return filled


def _offers_a_choice(it: Control) -> bool:
    return any(choice != it.slot.default for choice in it.choices or ())


def _picked(it: Control, game: Game, said: Said, trials: Trials, outdated: bool) -> Control:
    slot, declared = it.slot, declared_choices(it.slot, game, said)
    reasons = {choice: trials.against_choice(said, slot, choice) for choice in declared}
    if slot.required and trials.guesses and all(reasons.values()):
        reasons = dict.fromkeys(declared)
    elif not slot.required and (anyway := trials.against(said, slot)):
        # What is wrong with the field left blank too is no fault of a choice.
        reasons = {choice: None if why == anyway else why for choice, why in reasons.items()}
    working = [choice for choice in declared if not reasons[choice]]
    values = [value if value in (working if outdated else declared) else "" for value in it.values]
    catalogue = len(declared) > _SHORT_LIST
    if not (any(values) or slot.many or catalogue):
        values = [*islice((c for c in working if slot.required or trials.needs(said, slot, c)), 1)]
    shown = [choice for choice in declared if choice in values or not reasons[choice]]
    at_fault = [value for value in values if value] or (declared if not working else [])
    problem = next(filter(None, map(reasons.get, at_fault)), "")
    if problem and at_fault[1:] and len({*map(reasons.get, at_fault)}) > 1 and not any(values):
        problem = f"None will do just now. For one: {problem}"
    choices = sorted(shown, key=str.casefold) if catalogue else shown
    return it._replace(values=values, choices=choices, problem=problem, catalogue=catalogue)


def _typed(it: Control, kind: type[Command], game: Game, said: Said) -> Control:
    """The value for `set` or `house` is picked too, if its field has only a few."""
    if offers := it.slot.listing or it.slot.suggest:
        names = [*dict.fromkeys(offers.among(game))]
        long = len(names) > _SHORT_LIST
        return it._replace(suggestions=sorted(names, key=str.casefold) if long else names)
    with suppress(KeyError):
        if it.slot.field == "value" and issubclass(kind, Set):
            aggregate, field = game.the(str(said["who"]), Aggregate), str(said["field"])
            return _one_of(it, aggregate.fields()[field], aggregate.read(field))
        if it.slot.field == "value" and issubclass(kind, House):
            rule = {rule.name: rule for rule in structs.fields(game.house)}[str(said["rule"])]
            return _one_of(it, rule.type, getattr(game.house, rule.name))
    return it


def _one_of(it: Control, kind: object, now: object) -> Control:
    match inspect.type_info(kind):
        case inspect.BoolType():
            choices = ["on", "off"]
        case inspect.LiteralType(values=values):
            choices = list(map(str, values))
        case _:
            return it._replace(hint=f"now {show_value(now)}")
    values = [value for value in it.values if value in choices] or [show_value(now)]
    return it._replace(choices=choices, values=values)


def _captions(it: Control, game: Game, said: Said) -> dict[str, str]:
    """What the declaration says of each choice, or else how many the character has of it."""
    choices = it.suggestions if it.choices is None else it.choices
    if caption := it.slot.caption:
        return {choice: caption.of(game, said, choice) for choice in choices}
    owner = game.find(str(said.get("actor") or said.get("who")), Character)
    gear = (game.gear_of(owner) if owner and it.slot.field == "item" else None) or {}
    return {name: f"has {count:,}" for name, count in gear.items() if count > 1}
