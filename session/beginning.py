"""The records that begin a game or bring in a scenario."""

from collections.abc import Mapping

from msgspec import structs

from ..domain.aggregates import PARTY, Arrival, Character
from ..domain.common.journal import PageShown, ShowPage
from ..domain.common.live_table import NO_FACES
from ..domain.common.loading import Load
from ..domain.common.outside_undo import EVERYBODY
from ..domain.common.register import CharactersHanded, GameCreated, Register, SeatAdded
from ..domain.dice import DiceSource
from ..domain.events import unsealed
from ..domain.refusal import NotUnderstood, Refused
from ..domain.ruleset import Ruleset
from ..domain.text.decoding import at
from ..domain.text.names import tidy
from ..domain.text.seats import GM, SPECTATOR, seat_named
from ..projections.history import History
from ..projections.journal import prepared_by
from .deciding import decide
from .journal import OPENING, pages_of, without_pages
from .keys import Keyring
from .scenario_files.faults import in_file
from .scenario_files.loading import ScenarioFile
from .store.codec import Draft, Key
from .store.upcasting import current_format


def creation(rules: Ruleset, title: str, seed: str | None) -> tuple[Draft, list[Key]]:
    keyring = Keyring(Register(), (), seed)
    house = structs.asdict(rules.game().house)
    created = GameCreated(current_format(), rules.id, rules.version, house, title, seed is not None)
    return Draft("aside", None, [created, *keyring.renew()]), keyring.made


def loading(
    history: History, file: ScenarioFile, dice: tuple[DiceSource, DiceSource]
) -> list[Draft]:
    """The scenario's own record, and one for its seats and each page, which stand outside undo."""
    try:
        loaded = decide(history, GM, Load(without_pages(file)), dice, NO_FACES)
        seating = _seating(history.register, _players(file, loaded))
        drafts = [loaded, Draft("aside", None, seating)] if seating else [loaded]
        return drafts + _pages(history, file, dice, len(history.records) + len(drafts))
    except Refused as refusal:
        raise in_file(refusal, file.path or file.name, file.data, file.cells) from None


def _pages(
    history: History, file: ScenarioFile, dice: tuple[DiceSource, DiceSource], after: int
) -> list[Draft]:
    """They follow record `after`. A file that is loaded again adds only those that are new."""
    known, drafts = {page: n for n, page in prepared_by(history, GM).items()}, list[Draft]()
    for place, (command, picture) in pages_of(file):
        with at(place):
            page = command.page()
            if page not in known:
                draft = decide(history, GM, command, dice, NO_FACES)
                drafts.append(draft._replace(picture=picture))
                known[page] = after + len(drafts)
        if place == OPENING:
            shown = PageShown(GM, EVERYBODY, known[page], page.as_shown())
            drafts.append(Draft("aside", ShowPage(f"#{known[page]}"), [shown], audience=EVERYBODY))
    return drafts


def _players(file: ScenarioFile, loaded: Draft) -> dict[str, str]:
    """A party from another game keeps its seats."""
    kept = {tidy(it.name): it.player for it in file.scenario.common().sheets if it.player}
    return {**(file.scenario.players() or _the_party(loaded)), **kept}


def _the_party(loaded: Draft) -> dict[str, str]:
    """Where a system does not say who plays whom, each of the party has a seat of their name."""
    told = unsealed(loaded.events, loaded.sealed)
    arrived = [it.build() for it in told if isinstance(it, Arrival)]
    return {it.name: it.name for it in arrived if isinstance(it, Character) and it.side == PARTY}


def _seating(register: Register, players: Mapping[str, str]) -> list[SeatAdded | CharactersHanded]:
    seats = [*register.seats]
    events: list[SeatAdded | CharactersHanded] = []
    for character, player in players.items():
        seat = seat_named(player, seats)
        if seat == SPECTATOR:
            raise NotUnderstood(
                f"The seat {SPECTATOR!r} only watches. Give {character} another player.",
                name=player,
            )
        if seat is None:
            seats.append(seat := tidy(player))
            events.append(SeatAdded(seat))
        events.append(CharactersHanded(seat, (tidy(character),)))
    return events
