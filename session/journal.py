"""Pages of the journal that come from a host or a file, which alone may have pictures."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from ..domain.common.adventures import EncounterTaken
from ..domain.common.journal import Page, PreparePage, PreparePicture, ShowPage
from ..domain.refusal import BadFile
from ..domain.text.decoding import at
from ..domain.text.names import listed, meant, plain
from ..domain.text.seats import GM, SPECTATOR
from ..domain.values.file_tables import PageKind
from ..projections.history import History
from ..projections.journal import page_in, prepared_by, showings
from .store.codec import Draft
from .store.files import Place, file_errors, user_path
from .store.pictures import PICTURE_BYTES, Picture

if TYPE_CHECKING:
    from .scenario_files.loading import ScenarioFile

OPENING = "read_aloud"
"""The key of the text that is read out when a file is loaded, or an encounter begins."""


class NewPage(NamedTuple):
    command: PreparePage
    picture: bytes = b""


def new_page(kind: PageKind, title: str, text: str, picture: Picture | None) -> NewPage:
    if picture is None:
        return NewPage(PreparePage(kind, title, text))
    return NewPage(PreparePicture(kind, title, text, picture.hash), picture.data)


def read_picture(given: Place | bytes) -> Picture:
    if isinstance(given, bytes):
        return Picture.checked(given)
    path = user_path(given)
    with file_errors(path, "read"):
        if path.exists() and not path.is_file():
            raise BadFile(f"{path} is {'a folder, ' if path.is_dir() else ''}not a picture.")
        with path.open("rb") as file:
            return Picture.checked(file.read(PICTURE_BYTES + 1), path)


def pages_of(file: ScenarioFile) -> Iterator[tuple[str, NewPage]]:
    """Each page of a file, with its place there. What is to be read aloud is one too."""
    scenario = file.scenario.common()
    for n, entry in enumerate(scenario.journal, 1):
        if entry.text or file.folder or not entry.picture:
            with at(place := f"journal[{n}]"):
                picture = _beside(file.folder, entry.picture)
            yield place, new_page(entry.kind, entry.title, entry.text, picture)
    for n, encounter in enumerate(scenario.encounters, 1):
        keys = {plain(key): value for key, value in encounter.items()}
        if isinstance(text := keys.get("readaloud"), str) and text.strip():
            yield f"encounters[{n}].read_aloud", new_page("read-aloud", keys["name"], text, None)
    if text := scenario.read_aloud.strip():
        yield OPENING, new_page("read-aloud", "Opening", text, None)


def without_pages(file: ScenarioFile) -> dict[str, Any]:
    """The file's tables without its pages.

    Those get records of their own, so that each can be retracted.
    """
    scenario = file.scenario.common()
    data = _without(file.data, *(key for key in ("journal", OPENING) if getattr(scenario, key)))
    if scenario.encounters:
        encounters = [_without(it, OPENING) for it in scenario.encounters]
        return _without(data, "encounters") | {"encounters": encounters}
    return data


def pictures_left_out(file: ScenarioFile) -> str:
    """What to tell the GM of a file that came without its folder."""
    lacking = [it.title for it in file.scenario.common().journal if it.picture and not file.folder]
    if not lacking:
        return ""
    return f"The file came without its pictures. Add them in the journal: {listed(lacking)}."


def read_out(history: History, draft: Draft) -> list[ShowPage]:
    """An adventure's encounter begins with the read-aloud page of its name."""
    begun = [it.name for it in draft.events if type(it) is EncounterTaken and not it.discarded]
    found = [n for name in begun for n in read_aloud_pages(history, name)]
    return [ShowPage(f"#{n}") for n in found[-1:] if not _just_heard(history, n)]


def _just_heard(history: History, page: int) -> bool:
    """Whether all have had it since the last action that stands, as after an undone `begin`."""
    shown = (page_in(history.record(n)) for n in showings(history, page) if n > history.last_action)
    return any(it and SPECTATOR in it.shown_to for it in shown)


def read_aloud_pages(history: History, encounter: str) -> dict[int, Page]:
    """By record. Of several, the latest counts."""
    pages, name = prepared_by(history, GM).items(), plain(encounter)
    return {n: it for n, it in pages if it.kind == "read-aloud" and plain(it.title) == name}


def _without(table: dict[str, Any], *keys: str) -> dict[str, Any]:
    """What is of the wrong type stays, so that loading refuses it."""
    return {
        key: value
        for key, value in table.items()
        if not (meant(key, keys) and isinstance(value, list if plain(key) != "readaloud" else str))
    }


def _beside(folder: Path | None, name: str) -> Picture | None:
    """Somebody else's adventure must not reach the pictures elsewhere on this computer."""
    if not (folder and name):
        return None
    path = folder / name.replace("\\", "/")
    with at("picture"):
        with file_errors(path, "read"):
            if not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
                raise BadFile(f"{name} lies outside this file's folder. Copy it in.")
        return read_picture(path.absolute())
