"""The law of parties: out of one game and into another, they are the same."""

from pathlib import Path

from msgspec import structs

from ...domain.aggregates import PARTY
from ...domain.common.full_sheets import full_sheet
from ...domain.common.party_leaving import alone, party_in
from ...domain.common.trackers import trackers
from ...domain.encounter import EncounterEnded
from ...domain.game import Game
from ...domain.sheet import Sheet
from ...domain.text.seats import GM, SPECTATOR
from ...session import Session
from ...session.party import as_toml
from ...session.scenario_files.loading import scenario_from_text
from .trial import Trial


def a_party_goes_out_and_comes_in_the_same(trial: Trial) -> None:
    """By way of its file, half-way through a game and at the end. It can then be played."""
    session = trial.begin()
    for n, _ in enumerate(trial.play(session)):
        if n in (len(trial.picks) // 2, len(trial.picks)) and party_in(session.state()):
            _compare(session)


def _compare(session: Session) -> None:
    before = alone(session.state(), session.state(seat=SPECTATOR))
    tables = session.party(with_secrets=True).data | {"house": structs.asdict(before[0].house)}
    file = scenario_from_text(as_toml(tables), Path("party.toml"))
    other = Session.new(None, scenario=file, seed=0)
    for seat, game in zip((GM, SPECTATOR), before, strict=True):
        for name in tuple(game.active):  # What a sheet says of the fight stays behind with it.
            EncounterEnded(name, "ended").apply(game)
        after = other.state(seat=seat)
        assert party_in(after) == party_in(game)
        for who in party_in(game):
            ours, theirs = _sheet(game, who), _sheet(after, who)
            assert ours == theirs, f"for the seat {seat},\n{ours}\ncomes in as\n{theirs}"
        assert after.things_of.get(PARTY) == game.things_of.get(PARTY)
        assert trackers(after, PARTY) == trackers(game, PARTY)
    assert other.party(with_secrets=True).data["sheets"] == tables["sheets"]
    assert other.verify().ok
    other.options()


def _sheet(game: Game, who: str) -> Sheet:
    """Without its tags, some of which end with the fight. They are compared in the files."""
    return full_sheet(structs.replace(game, tags_of={}), who)
