"""Sheets as they are shown: the system's own, with all that the GM's layer adds."""

from msgspec import structs

from ..aggregates import NEUTRAL, PARTY, Aggregate, Character
from ..game import Game
from ..sheet import Gauge, Row, Section, Sheet
from ..values.gm_layer import GROUND
from .adventures import ADVENTURE, adventure_sheet
from .stash import things
from .tags import describe
from .trackers import trackers


def sheet_names(game: Game) -> list[str]:
    """The party has a sheet once it has a tracker or there is something to pick up."""
    names = [*game.named, *game.absent]
    if PARTY in game.trackers_of or PARTY in game.things_of or GROUND in game.things_of:
        names.append(PARTY)
    if game.prepared or game.treasure:
        names.append(ADVENTURE)
    return [*dict.fromkeys(names)]


def owner_of(game: Game, who: str) -> Aggregate | None:
    """Whose sheet it is, be they here or away. The party's is nobody's."""
    absence = game.absent.get(who)
    return absence.character if absence else game.named.get(who)


def full_sheet(game: Game, who: str) -> Sheet:
    owner = owner_of(game, who)
    if owner is None and who == ADVENTURE:
        return adventure_sheet(game)
    if owner is None:
        summary = "" if PARTY in sheet_names(game) else "no stash, counters or clocks yet"
        sheet, stores = Sheet(PARTY, PARTY, summary), {"Stash": who, "On the ground": GROUND}
    else:
        sheet, stores = game.sheet(owner), {"Carrying": who}
    kept = [
        (it, it.name + (" (secret)" if it.secret else "")) for it in trackers(game, who).values()
    ]
    clocks = [Gauge(label, it.value, it.most, it.name) for it, label in kept if it.most]
    counters = tuple(Row(label, it.value, it.name) for it, label in kept if not it.most)
    sections = [Section("Counters", counters)] + [
        Section(title, tuple(Row(*it) for it in things(game, holder).items()))
        for title, holder in stores.items()
    ]
    tags = [describe(it, game.rounds_left(who, it)) for it in game.tags_on(who)]
    return structs.replace(
        sheet,
        gauges=(*sheet.gauges, *clocks),
        conditions=(*_standing(game, owner), *sheet.conditions, *tags),
        sections=(*sheet.sections, *(it for it in sections if it.rows)),
        hidden=owner is not None and owner.hidden,
    )


def _standing(game: Game, owner: Aggregate | None) -> list[str]:
    """Whether they are here, and on which side if that is not the one that they came on."""
    if owner is None:
        return []
    words = ["hidden"] if owner.hidden else []
    if absence := game.absent.get(owner.name):
        words.append("retired" if absence.retired else "away")
    if isinstance(owner, Character) and _has_changed_sides(owner):
        words.append(NEUTRAL if owner.side == NEUTRAL else f"with the {owner.side}")
    return words


def _has_changed_sides(character: Character) -> bool:
    arrived = character.arrival and character.arrival.build()
    return isinstance(arrived, Character) and arrived.side != character.side
