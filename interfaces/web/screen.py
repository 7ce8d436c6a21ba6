"""What a seat sees right now, as the panels of the page, drawn from its own view alone."""

from functools import partial

from markupsafe import Markup
from msgspec import Struct

from ...domain.aggregates import PARTY, Character
from ...domain.decisions import DICE
from ...domain.sheet import Sheet
from ...domain.text.seats import GM
from ...projections.history import History
from ...projections.journal import news
from ...projections.sheets import sheets as every_sheet
from ...projections.status import GameStatus
from ...session import Session
from .cards import draw_scene, draw_sheet
from .hex_map import draw_map
from .palette import draw_palette
from .rendering import render
from .roster import card, groups
from .story import latest
from .turn import draw_turn


class Screen(Struct, frozen=True):
    seat: str
    title: str
    game: str
    """The first record's hash, under which a phone keeps its receipts."""
    records: int
    head: str
    tip: int
    """The last action that stands."""
    panels: dict[str, str]
    """HTML by element id. After its first message a stream sends only those that changed."""
    story: list[int]
    """The records that the timeline shows."""
    entries: dict[int, str]
    """The HTML of each record. These too are sent only when they change."""


class _Sheets:
    """All players see the same sheets, so these are worked out once for each record."""

    def __init__(self) -> None:
        self._head, self._by_name = "", dict[str, Sheet]()

    def of(self, view: History) -> dict[str, Sheet]:
        if self._head != view.head:
            self._by_name, self._head = {it.name: it for it in every_sheet(view.game)}, view.head
        return self._by_name


def screen(session: Session, seat: str, lines: int, times_due: int = 0) -> Screen:
    """`times_due` is how often the rules' reminder has come due."""
    with session.history(seat=seat) as view:
        seat, status = session.seat(seat), session.status(seat=seat)
        title = status.title or session.rules.title
        panels = _panels(session, view, seat, status, title)
        panels["reminder"] = render(
            "reminder", gm=seat == GM, reminder=view.rules.reminder, times_due=times_due
        )
        entries = latest(view, lines, seat)
        return Screen(
            seat=seat,
            title=title,
            game=view.records[0].hash,
            records=status.records,
            head=status.head,
            tip=view.last_action,
            panels={id: str(html).strip() for id, html in panels.items()},
            story=list(entries),
            entries=entries,
        )


def _panels(
    session: Session, view: History, seat: str, status: GameStatus, title: str
) -> dict[str, Markup]:
    game, gm, up = view.game, seat == GM, tuple(view.game.up())
    sheets = view.shared.index(_Sheets).of(view)
    held = [name for name in view.register.held_by(seat) if name in sheets and not gm]
    mine = tuple(sheets if gm else held)
    draw = partial(render, seat=seat, gm=gm, status=status, up=up)
    around = game.surroundings()
    movable = tuple(it for it in mine if game.find(it, Character))
    maps = dict.fromkeys(it.map for it in (around, *sheets.values()) if it.map)
    return {
        "top": draw("top", title=title, rules=view.rules.title, sitting=game.sitting),
        "history": draw(
            "history",
            undo=session.may_undo(seat=seat) and status.to_undo,
            redo=session.may_redo(seat=seat) and status.to_redo,
        ),
        "roster": draw("roster", groups=list(groups(view, sheets, gm))),
        "self": Markup().join(card(game, sheets[name]) for name in held),
        "own": draw("own_sheets", sheets=[draw_sheet(sheets[name]) for name in held]),
        "scene": Markup().join(draw_scene(sheets[name], tap=True) for name in game.active),
        "surroundings": draw("surroundings", sheet=around, scene=draw_scene(around)),
        "news": draw("journal/news", news=news(view, seat)),
        "contests": draw("contests"),
        "agents": draw(
            "agents",
            foes_up=any(it.side != PARTY for it in game.each(Character) if it.name in up),
        ),
        "turn": draw_turn(session, view, seat),
        "map": Markup().join(draw_map(it, movable, up, gm, bool(game.active)) for it in maps),
        "tools": draw(
            "tools",
            own_dice=gm or seat in view.register.own_dice,
            palette=draw_palette(session, view, seat),
            by_hand={name: bool(game.wanting_to_be_asked(DICE, [name])) for name in held},
        ),
    }
