"""The laws of secrets: players' views rest on public events alone, and leak nothing."""

import warnings

from ...domain.aggregates import PARTY, Character
from ...domain.text.seats import GM, SPECTATOR
from .entries import Entries, leaks
from .markers import check_for_leaks
from .trial import Trial


def the_public_events_fold_alone(trial: Trial) -> None:
    session = trial.begin()
    for _ in trial.play(session):
        whole, public = session.state(), session.state(seat=SPECTATOR)
        assert list(public.named) == [name for name, it in whole.named.items() if not it.hidden]
        assert public.up() == whole.up()
        session.sheets(seat=SPECTATOR)
        # To find their own, players list everybody's options, even on an enemy's turn.
        assert session.options(seat=SPECTATOR) == []
        for character in whole.each(Character):
            # One of the GM's who goes over to the party keeps their secrets.
            arrived = character.arrival and character.arrival.build()
            if character.side == PARTY and getattr(arrived, "side", PARTY) == PARTY:
                assert whole.sheet(character) == public.sheet(public.the(character.name, Character))
        options = session.options()
        for seat in {option.seat for option in options} - {GM}:
            own = [option for option in options if option.seat == seat]
            assert session.options(seat=seat) == own, "a player's options rest on a secret"
            commands = [option.command for option in own]
            greedy = session.rules.greedy
            assert greedy(public, commands) == greedy(whole, commands), "greedy peeks at a secret"
    assert session.verify(seat=SPECTATOR).ok


def no_secret_reaches_a_player(trial: Trial) -> None:
    """A marker is planted in every kind of secret, and sought in every other seat's outputs."""
    check_for_leaks(trial)


def an_entry_shows_only_what_is_in_plain_sight(trial: Trial) -> None:
    """Whatever else a GM writes of a creature, players who meet it get the same events."""
    entries = Entries(trial)
    found = leaks(entries)
    if untried := entries.untried():
        warnings.warn(
            f"The law of entries could not try {', '.join(untried)}. "
            "Check it on a scenario that uses each of them.",
            stacklevel=2,
        )
    assert not found, (
        f"Players can tell what the GM wrote in: {', '.join(found)}. "
        "Seal it or, if anybody would see it, list it in the scenario's SHOWN."
    )
