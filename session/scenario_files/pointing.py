"""Finding the place in a scenario file that a refusal is about.

The rules refuse an entry in the same words as a typed command, and know nothing of files. But they
quote what they could not read, or name whom it concerns, and that can be looked up in the file.
"""

import re
from collections.abc import Iterator
from typing import cast

from ...domain.text.names import listed, plain

_MOST_PLACES = 3


def pointed(message: str, data: dict[str, object]) -> str:
    """The message, beginning with the places that it may be about."""
    if message.startswith("At "):
        return message
    texts = list(_texts(data, ""))
    # Suggestions are sound names, which the file may well hold elsewhere.
    said = re.split(r" Did you mean | Choose from ", message)[0]
    quoted = [place for place, text in texts if repr(text) in said]
    places = quoted or [
        place
        for place, text in texts
        if plain(place.rpartition(".")[2]) == "name" and _names(said, text)
    ]
    places = list(dict.fromkeys(places))
    if len(places) > _MOST_PLACES:
        places[_MOST_PLACES:] = ["elsewhere"]
    return f"At {listed(places)}: {message}" if places else message


def _texts(data: object, place: str) -> Iterator[tuple[str, str]]:
    """Every key and every text, with its place."""
    if isinstance(data, str):
        yield place, data.strip()
    elif isinstance(data, list):
        for n, item in enumerate(cast(list[object], data), 1):
            yield from _texts(item, f"{place}[{n}]")
    elif isinstance(data, dict):
        for key, value in cast(dict[str, object], data).items():
            inner = f"{place}.{key.strip()}".lstrip(".")
            yield inner, key.strip()
            yield from _texts(value, inner)


def _names(message: str, name: str) -> bool:
    words = r"\s+".join(map(re.escape, name.split()))
    return bool(words and re.search(rf"(?<!\w){words}(?!\w)", message, re.IGNORECASE))
