"""Whether a choice can work, by the command's own check. No rule is stated here."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice

from ....domain.commands import Command
from ....domain.game import Game
from ....domain.refusal import Refused
from ....domain.text.syntax import Slot
from .fields import Said, declared_choices, is_picked, stand_in

# After so many ways to finish a command have failed, the choice gets the benefit of the doubt.
_MOST_TRIES = 1_000


def reason_against(command: Command, game: Game) -> str | None:
    try:
        return command.check(game)
    except Refused as refusal:
        return str(refusal)


class Trials:
    """Tries ways to finish a form. `typed` is what stands in the fields that are not picked."""

    def __init__(self, kind: type[Command], game: Game, fields: Sequence[Slot], typed: Said):
        self._make: Callable[..., Command] = kind
        self._game, self._fields = game, fields
        blank = {it.field: stand_in(it) for it in fields if it.required and not is_picked(it)}
        # What is typed may be wrong, and that is no reason to take a choice away.
        self._starts = [{**blank, **typed}, blank] if typed else [blank]
        self._lacking = "choice"
        self.guesses = not blank.keys() <= typed.keys()
        """Whether a refusal may be due to a stand-in alone."""

    def against(self, said: Said, after: Slot | None = None) -> str | None:
        """Why no way works to finish what is said, up to and including that field."""
        first, tries = None, 0
        for values in islice(self._ways(said, after), _MOST_TRIES):
            if not (reason := reason_against(self._make(**values), self._game)):
                return None
            first, tries = first or reason, tries + 1
        return None if tries == _MOST_TRIES else first or f"There is no {self._lacking} to pick."

    def can_be_filled_in(self) -> bool:
        return next(self._required(self._starts[-1]), None) is not None

    def needs(self, said: Said, slot: Slot, value: object) -> bool:
        """Whether an optional field's value makes a command work that would not without it."""
        last = self._fields[-1]
        return bool(self.against(said, last)) and not self.against(
            {**said, slot.field: value}, last
        )

    def against_choice(self, said: Said, slot: Slot, choice: str) -> str | None:
        if not slot.many:
            return self.against({**said, slot.field: choice}, slot)
        reason = self.against({**said, slot.field: (choice,)}, slot)
        # A command may want at least two.
        others = declared_choices(slot, self._game, said) if reason and slot.required else ()
        pairs = ({**said, slot.field: (choice, it)} for it in others if it != choice)
        return reason if all(self.against(it, slot) for it in pairs) else None

    def _ways(self, said: Said, after: Slot | None) -> Iterator[Said]:
        """The plain ways first, and then each of them with one of the later options."""

        def plain() -> Iterator[Said]:
            return (way for it in self._starts for way in self._required({**it, **said}))

        start = self._fields.index(after) + 1 if after else 0
        later = [it for it in self._fields[start:] if not it.required]
        yield from plain()
        for way in plain():
            yield from ({**way, it.field: value} for it in later for value in self._values(it, way))

    def _required(self, said: Said) -> Iterator[Said]:
        slot = next((it for it in self._fields if it.required and it.field not in said), None)
        if slot is None:
            yield said
            return
        self._lacking = slot.pick.what if slot.pick else slot.field
        for value in self._values(slot, said):
            yield from self._required({**said, slot.field: value})

    def _values(self, slot: Slot, said: Said) -> Iterator[object]:
        if slot.kind is bool:
            return iter([True])
        choices = declared_choices(slot, self._game, said)
        if not slot.many:
            return iter(choices)
        return chain(combinations(choices, 1), combinations(choices, 2) if slot.required else ())
