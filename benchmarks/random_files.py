"""The files that users bring, as samples to play with or to damage."""

import csv
import io
import json
import tomllib
from functools import cache
from pathlib import Path

from radlog.session import Refused, scenarios
from radlog.session.scenario_files.loading import check_scenario, read_scenario, scenario_from_text

ROOT = Path(__file__).parents[1]
PICTURE_HEADS = (
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    b"\xff\xd8\xff\xe0",
    b"GIF89a",
    b"RIFF\0\0\0\0WEBPVP8 ",
)


@cache
def files_of(rules=None):
    """The built-in scenarios, the examples, and the adventures behind the recorded games."""
    if rules:
        return [file for file in files_of() if file.rules.id == rules]
    paths = [path for folder in ("examples", "replays") for path in (ROOT / folder).glob("*.toml")]
    return [*scenarios(), *filter(None, map(_scenario, sorted(paths)))]


def _scenario(path):
    try:
        return read_scenario(path)
    except Refused:
        return None  # Some only add to a game, and do not name its system.


def can_wait(file):
    """Whether its enemies can come later than its party: none of them is aboard a vehicle."""
    return "enemies" in file.data and "vehicles" not in file.data


def adventure(file):
    """The scenario's fight, as the one prepared encounter of an adventure."""
    own = {key: it for key, it in file.data.items() if key in ("enemies", "challenges", "goal")}
    encounter = {"name": "Ambush", "treasure": [{"name": "Brass key"}], **own}
    rest = {key: it for key, it in file.data.items() if key not in own}
    return check_scenario(file.name, rest | {"encounters": [encounter], "start": False})


def picture(random):
    return random.choice(PICTURE_HEADS) + random.randbytes(random.choice((20, 300, 40_000)))


@cache
def lists_of(rules):
    """Each list of creatures or gear in this system's files, with the key that it stands under."""
    files = files_of(rules)
    lists = files[0].scenario.catalogues()
    found = [(key, file.data[key]) for file in files for key in lists if key in file.data]
    # The system's own catalogues have every kind of column.
    for path in sorted((ROOT / "domain" / rules.replace("-", "_")).glob("data/*.toml")):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        found += [(key, [it | {"name": "Yeti"}]) for key in lists for it in data.get(key, ())]
    return found


def bestiary(rules, name):
    """A spreadsheet of one creature, who waits for `add`."""
    key, (entry, *_) = next(it for it in lists_of(rules.id) if it[0] in ("creatures", "enemies"))
    entry = {at: it for at, it in entry.items() if at != "count"} | {"name": name}
    return scenario_from_text(spreadsheet([entry]), Path(f"{key}.csv"), rules)


def spreadsheet(entries, mark=","):
    rows = [dict(_cells(entry)) for entry in entries]
    text = io.StringIO()
    writer = csv.DictWriter(text, [*{key: 0 for row in rows for key in row}], delimiter=mark)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def _cells(value, keys=()):
    if isinstance(value, list) and any(isinstance(it, dict) for it in value):
        value = dict(enumerate(value, 1))
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, (*keys, str(key)))
    elif isinstance(value, list):
        yield ".".join(keys), ", ".join(map(str, value))
    else:
        yield ".".join(keys), value if isinstance(value, str) else json.dumps(value)
