"""The buttons that open a form, for every command that a seat could use just now."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from ...domain.commands import Action, Command
from ...domain.common.journal import PreparePage, ShowPage
from ...domain.common.retracting import Retract
from ...domain.common.whispers import Whisper, WhisperRoll
from ...domain.text.seats import GM, SPECTATOR
from ...projections.history import History
from ...session import Session
from ...session.seats import held_by
from . import forms
from .rendering import render

_OWN_BUTTON = ("undo", "redo", "answer")
_OWN_DIALOG = (Whisper, WhisperRoll, PreparePage, ShowPage, Retract)
_SHELVES = {
    "Cast": "add, unhide, remove, rename, side, away, back, retire",
    "Sheets": "damage, heal, set, lose, gain, write, tag, untag, track, untrack, stock, unstock, "
    "uncover",
    "Encounter": "start, begin, join, leave, next, turn order, end, enemies, auto, "
    "discard encounter",
    "Several": "party, each, secret",
    "Talk": "roll, secret roll, note, secret note",
    "Proof": "phrase, contest, ruling, reveal",
    "Evening": "chapter, seat, allow dice, allow characters, house, end sitting",
}


def draw_palette(session: Session, view: History, seat: str) -> Markup:
    game, held = view.game, held_by(view.register, seat)
    usable = (it for it in with_a_form(session, seat) if forms.has_choices(it, game, held))
    return _draw(tuple(usable), seat == GM)


def with_a_form(session: Session, seat: str) -> list[type[Command]]:
    kinds = dict.fromkeys(session.verbs_of(seat).values()) if seat != SPECTATOR else ()
    return [it for it in kinds if it not in _OWN_DIALOG and it.verb not in _OWN_BUTTON]


@lru_cache(maxsize=64)
def _draw(kinds: tuple[type[Command], ...], gm: bool) -> Markup:
    descriptions = {it.verb: forms.description(it) for it in kinds}
    return render("palette", gm=gm, shelves=shelves(kinds), descriptions=descriptions)


def shelves(kinds: Iterable[type[Command]]) -> dict[str, list[str]]:
    """The verbs that every game has by topic, then the system's own, and then the actions."""
    usable = {it.verb: it for it in kinds}
    left = dict(sorted(usable.items()))
    makers = [verb for verb, kind in usable.items() if kind.makes_character and left.pop(verb)]
    found = {
        name: [it for it in verbs.split(", ") if left.pop(it, None)]
        for name, verbs in _SHELVES.items()
    }
    found["Cast"][:0] = makers
    found["Rules"] = [verb for verb, kind in left.items() if not issubclass(kind, Action)]
    found["Actions"] = [verb for verb, kind in left.items() if issubclass(kind, Action)]
    return {name: verbs for name, verbs in found.items() if verbs}
