"""What the home page shows and does."""

import asyncio
from typing import Literal

from litestar import Router, get, post
from litestar.di import NamedDependency
from litestar.params import FromQuery, JSONBody, RawBody
from msgspec import Struct

from ....domain.aggregates import PARTY, Character
from ....domain.refusal import Damaged, Refused
from ....domain.text.names import counted
from ....session import Session, scenarios
from ....session.rulesets import ruleset, ruleset_ids
from ....session.store.files import read_bytes
from ..api.playing import built_in_scenario
from ..rendering import HTML, render
from .folder import BACKUPS, GameFolder
from .host import Host, Reach

Folder = NamedDependency[GameFolder]
TheHost = NamedDependency[Host]
LARGEST_UPLOAD = 500_000_000


class NewGame(Struct, forbid_unknown_fields=True):
    source: Literal["rules", "scenario", "file"]
    name: str
    title: str = ""


class ChosenFile(Struct, forbid_unknown_fields=True):
    file: str


class TableWanted(Struct, forbid_unknown_fields=True):
    file: str
    reach: Reach = "here"
    public: str = ""


class HomeReply(Struct):
    notice: str = ""
    file: str = ""
    link: str = ""


@get("/games", media_type=HTML, sync_to_thread=True)
def games(folder: Folder, host: TheHost) -> str:
    table = host.table
    return render("home/games", folder=folder, table=table, link=table and table.server.link())


@get("/about", media_type=HTML, sync_to_thread=True)
def about(folder: Folder, host: TheHost, file: FromQuery[str]) -> str:
    """Reading a long game takes a moment, so the list does not wait for this."""
    try:
        with host.reading(folder.game(file)) as session, session.history() as history:
            game = history.game
            party = [it.name for it in game.each(Character) if it.side == PARTY and not it.dead]
            title, rules = history.created.title, session.rules.title
            return render("home/about", title=title, rules=rules, game=game, party=party, file=file)
    except Refused as refusal:
        damaged = isinstance(refusal, Damaged)
        return render("home/unreadable", why=refusal, damaged=damaged, file=file)


@get("/new", media_type=HTML, sync_to_thread=True)
def new_form(folder: Folder) -> str:
    systems = [*map(ruleset, ruleset_ids())]
    return render("home/new", systems=systems, built_in=scenarios(), own=folder.scenario_files())


@post("/new", status_code=200, sync_to_thread=True)
def new(data: JSONBody[NewGame], folder: Folder) -> HomeReply:
    if data.source == "rules":
        return HomeReply(file=folder.new_game(data.title, None, data.name).name)
    read = folder.scenario if data.source == "file" else built_in_scenario
    return HomeReply(file=folder.new_game(data.title, read(data.name)).name)


@post("/upload", status_code=200, request_max_body_size=LARGEST_UPLOAD)
async def upload(
    body: RawBody, folder: Folder, name: FromQuery[str], title: FromQuery[str] = ""
) -> HomeReply:
    game, notice = await asyncio.to_thread(folder.take_in, title, name, body)
    return HomeReply(notice, game.name)


@get("/open", media_type=HTML, sync_to_thread=True)
def open_form(folder: Folder, host: TheHost, file: FromQuery[str]) -> str:
    return render("home/open", game=folder.game(file), host=host)


@post("/open", status_code=200, sync_to_thread=True)
def open_table(data: JSONBody[TableWanted], folder: Folder, host: TheHost) -> HomeReply:
    table = host.open(folder.game(data.file), data.reach, data.public)
    return HomeReply(link=table.server.link())


@post("/close", status_code=200, sync_to_thread=True)
def close_table(host: TheHost) -> HomeReply:
    host.close()
    return HomeReply("The table is closed. Everything is saved.")


@post("/backup", status_code=200, sync_to_thread=True)
def back_up(data: JSONBody[ChosenFile], folder: Folder, host: TheHost) -> HomeReply:
    with host.reading(folder.game(data.file)) as session:
        copy = folder.back_up(data.file, session)
    return HomeReply(f"Backed up as {copy.name}, in the folder {BACKUPS}.")


@get("/backup", media_type="application/octet-stream", sync_to_thread=True)
def download(folder: Folder, file: FromQuery[str]) -> bytes:
    return read_bytes(folder.backup(file))


@post("/restore", status_code=200, sync_to_thread=True)
def restore(data: JSONBody[ChosenFile], folder: Folder) -> HomeReply:
    return HomeReply(f"The backup is now the game {folder.restore(data.file).stem}.")


@post("/recover", status_code=200, sync_to_thread=True)
def recover(data: JSONBody[ChosenFile], folder: Folder) -> HomeReply:
    saved = folder.recovery_of(data.file)
    found = Session.recover(folder.game(data.file), saved)
    lost = f"At least {counted(found.lost, 'later record')}" if found.lost else "Any later ones"
    kept = f"The first {counted(found.records, 'record')} are now the game {saved.stem}."
    return HomeReply(f"{kept} {lost} could not be saved.")


ROUTES = Router(
    "/",
    route_handlers=[
        *(games, about, new_form, new, upload),
        *(open_form, open_table, close_table, back_up, download, restore, recover),
    ],
)
