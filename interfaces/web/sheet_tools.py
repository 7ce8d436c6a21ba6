"""What can be done from a sheet: every command that begins with its owner, and can work."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...domain.aggregates import PARTY
from ...domain.commands import Action, Command
from ...domain.game import Game
from .forms import Filled, compose, description
from .forms.fields import declared_choices, fields_of
from .forms.trying import Trials

_FOR_THE_STASH = ("stock", "unstock", "stash", "unstash", "put down", "pick up")
_ELSEWHERE = ("answer", "each", "untag")
# These are not done at one tap, so that a slip of the finger takes nobody off the table.
_GRAVE = ("remove", "retire")
_NAMES = {
    "set": "set a value",
    "unhide": "show the players",
    "next": "give the turn",
    "rolls": "roll",
}
_MOST_USED = ("rolls", "damage", "heal", "lose", "gain")


class SheetTool(NamedTuple):
    label: str
    description: str
    verb: str
    filled: Filled
    text: str
    """The whole command if there is nothing left to fill in, or else nothing."""
    in_character: bool


def sheet_tools(
    game: Game, who: str, kinds: Iterable[type[Command]], held: Sequence[str] | None
) -> Iterator[SheetTool]:
    for kind in sorted(dict.fromkeys(kinds), key=lambda it: it.verb not in _MOST_USED):
        fields, verb = fields_of(kind, held), kind.verb
        if who == PARTY and verb in _FOR_THE_STASH:
            yield SheetTool(verb, description(kind), verb, {}, "", False)
        elif fields and verb not in _ELSEWHERE and fields[0].required:
            first, trials = fields[0], Trials(kind, game, fields, {})
            if who in declared_choices(first, game, {}) and not trials.against_choice(
                {}, first, who
            ):
                filled, acts = {first.field: [who]}, issubclass(kind, Action)
                text = "" if fields[1:] or verb in _GRAVE else compose(kind, filled)
                yield SheetTool(_NAMES.get(verb, verb), description(kind), verb, filled, text, acts)
