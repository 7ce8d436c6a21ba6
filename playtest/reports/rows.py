"""One row for each run, as CSV or JSON Lines, and the transcripts of text agents."""

import csv
from codecs import getwriter
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec

from ...domain.refusal import BadFile
from ...domain.text.escaping import never_a_formula
from ...session.store.files import file_errors, new_file, user_path
from ..agents.cast import label
from ..simulation.match import Match, the_party
from ..studies.runs import Run, Variant
from .findings import versions

Sink = Callable[[Variant, Run], None]
"""What a Plan's `each` takes."""

_COLUMNS = (
    *("scenario", "settings", "party", "foes", "run", "seed", "ending", "win", "wipe", "rounds"),
    *("actions", "knocked_out", "dead", "fault", "radlog", "rules", "python"),
)


def row(variant: Variant, run: Run) -> dict[str, object]:
    return {
        "scenario": variant.start.name,
        "settings": (*variant.settings, *(f"without {it}" for it in variant.forbidden)),
        "party": label(variant.party),
        "foes": label(variant.foes),
        **{name: getattr(run, name) for name in _COLUMNS if hasattr(run, name)},
        "spent": run.spent,
        **versions(variant.start.rules),
    }


@contextmanager
def rows_to(path: str | Path, variants: Sequence[Variant]) -> Generator[Sink]:
    """A new .csv or .jsonl file, which takes the rows as they come."""
    path = user_path(path)
    if path.suffix.lower() not in (".csv", ".jsonl"):
        raise BadFile(f"Rows go to a .csv or a .jsonl file, not to {path}.")
    with new_file(path) as file:
        if path.suffix.lower() == ".jsonl":

            def write_json(variant: Variant, run: Run) -> None:
                file.write(msgspec.json.encode(row(variant, run)) + b"\n")

            yield write_json
            return
        spent = list(dict.fromkeys(column for it in variants for column in _resources(it)))
        table = csv.writer(getwriter("utf-8")(file))
        table.writerow(map(_cell, (*_COLUMNS, *(f"{who} {it} spent" for who, it in spent))))

        def write_csv(variant: Variant, run: Run) -> None:
            values = row(variant, run)
            amounts = (run.spent.get(who, {}).get(it, "") for who, it in spent)
            table.writerow(map(_cell, (*(values[name] for name in _COLUMNS), *amounts)))

        yield write_csv


def write_transcript(run: Run, path: Path) -> None:
    with new_file(path) as file:
        file.write(msgspec.json.Encoder().encode_lines(run.exchanges))


def empty_folder(path: str | Path) -> Path:
    folder = user_path(path)
    with file_errors(folder, "write to"):
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise BadFile(f"{folder} is not empty, and radlog never overwrites a file.")
    return folder


def _resources(variant: Variant) -> list[tuple[str, str]]:
    match = Match(variant.start, "")
    party = the_party(match.table.game, match.begin(match.rules.greedy))
    return [(it.name, resource) for it in party for resource in it.resources()]


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula is marked as text."""
    if isinstance(value, tuple):
        value = "; ".join(value)  # pyright: ignore[reportUnknownArgumentType]
    if isinstance(value, str):
        return never_a_formula(value)
    return int(value) if isinstance(value, bool) else value
