"""The middle of the page: the decision, the turn, or whatever else waits for somebody."""

from collections.abc import Iterable

from markupsafe import Markup

from ...domain.aggregates import Character
from ...domain.commands import Action, Command, actor_of
from ...domain.decisions import DICE, Always, DecisionRequested
from ...domain.text.seats import GM
from ...projections.history import History
from ...session import Session
from ...session.seats import Option, held_by
from .buttons import actions, offered
from .rendering import render
from .sheet_tools import SheetTool, sheet_tools

_LARGEST_KEYPAD = 20


def draw_turn(session: Session, view: History, seat: str) -> Markup:
    game, gm, verbs = view.game, seat == GM, session.verbs_of(seat)
    options = [] if game.decision else session.options(seat=seat)
    # A character who is still being made has no sheet, and may already be asked something.
    mine = game.up() if gm else view.register.held_by(seat)
    playing = gm or any(it.name in mine and not it.dead for it in game.each(Character))
    makers = dict.fromkeys(it.verb for it in verbs.values() if it.makes_character)
    return render(
        "turn",
        gm=gm,
        up=game.up(),
        mine=mine,
        verbs=verbs,
        decision=game.decision,
        keypad=_keypad(game.decision),
        own_dice=gm or seat in view.register.own_dice,
        actions=actions(options),
        forms_of=_forms_for_a_bare_turn(view, seat, options, verbs.values()),
        under_way=bool(game.active),
        cast=bool(game.each(Character)),
        cues=[] if game.decision else [offered(it, game) for it in game.cues()],
        makers=[] if playing or game.decision else [*makers],
        prepared=[it.name for it in game.prepared],
    )


def _forms_for_a_bare_turn(
    view: History, seat: str, options: list[Option], kinds: Iterable[type[Command]]
) -> dict[str, list[SheetTool]]:
    """Where the rules offer a character next to nothing, their forms stand in for buttons."""
    found: dict[str, list[SheetTool]] = {}
    for who in view.game.up()[:1]:
        own = [type(it.command) for it in options if actor_of(it.command) == who]
        if len(own) == 1:
            others = [it for it in kinds if issubclass(it, Action) and it not in (*own, Always)]
            found[who] = [*sheet_tools(view.game, who, others, held_by(view.register, seat))]
    return found


def _keypad(decision: DecisionRequested | None) -> int:
    """The size of the die that is asked for, if it has few enough faces for a button each."""
    sides = decision.sides if decision and decision.topic == DICE else 0
    return sides if sides <= _LARGEST_KEYPAD else 0
