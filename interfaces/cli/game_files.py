"""Moving games in and out of files."""

from ...domain.refusal import without_password
from ...domain.text.names import counted, listed
from ...projections.real_time import local
from ...session import Recovery, Session
from .output import say
from .shared_options import DEFAULTS, Common, GameArgument, opened


def party(
    game: GameArgument, out: str, /, *, with_secrets: bool = False, common: Common = DEFAULTS
) -> None:
    """Write the party as it now stands, as a file that another game loads.

    Args:
        out: The .toml file to create.
        with_secrets: Add the secret trackers, and your notes on the party's allies.
    """
    with opened(game) as session:
        file = session.party(out, with_secrets=with_secrets, seat=common.seat)
    names = [it.name for it in file.scenario.sheets]
    common.show({"file": out, "party": names}, lambda _: say(f"Wrote {listed(names)} to {out}."))


def export(
    game: GameArgument, out: str, /, *, with_keys: bool = False, common: Common = DEFAULTS
) -> None:
    """Write a game as JSON Lines. With --as, only what that seat may see.

    Args:
        out: The .jsonl file to create.
        with_keys: Add the unrevealed keys. Whoever has them can foresee every roll.
    """
    with opened(game) as session:
        status = session.export(out, with_keys=with_keys, seat=common.seat)
    common.show(status, lambda _: say(f"Wrote {counted(status.records, 'record')} to {out}."))


def import_(export: str, game: str, /, *, common: Common = DEFAULTS) -> None:
    """Make a new game file from an export.

    Args:
        export: The .jsonl file to read.
        game: The file to create.
    """
    with Session.import_(export, game) as session:
        status = session.status(seat=common.seat)
    done = f"Read {counted(status.records, 'record')} into {without_password(game)}."
    common.show(status, lambda _: say(done))


def backup(game: GameArgument, copy: str, /, *, common: Common = DEFAULTS) -> None:
    """Copy a game whole, even while it is being played. The copy holds its secrets and keys.

    Args:
        copy: The game to create.
    """
    with opened(game) as session:
        status = session.backup(copy, seat=common.seat)
    done = f"Copied {counted(status.records, 'record')} to {without_password(copy)}."
    common.show(status, lambda _: say(done))


def recover(damaged: str, game: str, /, *, common: Common = DEFAULTS) -> None:
    """Save the sound beginning of a damaged game or export as a new game.

    Args:
        damaged: The game or export to read.
        game: The game to create.
    """
    recovery = Session.recover(damaged, game, seat=common.seat)
    common.show(recovery, lambda _: _draw_recovery(recovery, without_password(game)))


def _draw_recovery(recovery: Recovery, game: str) -> None:
    say(recovery.problem or "Nothing was wrong with it.")
    until = f"{local(recovery.time):%Y-%m-%d %H:%M}"
    say(f"Saved {counted(recovery.records, 'record')}, up to {until}, in {game}.", "bold")
    if recovery.lost:
        first, last = recovery.records + 1, recovery.records + recovery.lost
        which = f"record {first:,}" if first == last else f"records {first:,} to {last:,}"
        say(f"Lost: {which}, and any later ones that left no trace.", "red")
    elif recovery.problem:
        say("No later record was found. Any that were cut off or left no trace are lost.")
    if recovery.new_keys:
        say("It ends with a reveal and new keys, in case a lost record had revealed the old ones.")
    if recovery.keys_lost:
        keys = listed(f"key {key}" for key in recovery.keys_lost)
        say(f"Not found: {keys}. Rolls under a lost key stay unproven, and play takes a new one.")
