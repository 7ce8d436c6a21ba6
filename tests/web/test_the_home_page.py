import os
import subprocess
import sys
import time
from contextlib import ExitStack

import httpx
import pytest

from radlog.interfaces.web import addresses
from radlog.interfaces.web.home.folder import GameFolder
from radlog.interfaces.web.home.host import Host
from radlog.interfaces.web.home.routes import ROUTES
from radlog.interfaces.web.home.server import HomeServer
from radlog.session import Refused, Session

RATS = 'rules = "rad-hack"\ntitle = "Café rats"\n[[enemies]]\nname = "Rat"\nhd = 1\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "games").mkdir()
    Session.new(tmp_path / "games/friday.radlog", scenario="reference-fight").close()
    return GameFolder(tmp_path / "games")


@pytest.fixture
def home(folder, closing):
    return closing.enter_context(HomeServer(folder.path, Host(0)).in_background())


@pytest.fixture
def at():
    """A client that has followed a link."""
    with ExitStack() as stack:

        def at(link):
            url, _, token = link.partition("#")
            headers = {"authorization": f"Bearer {token}"} if token else {}
            how = {"timeout": 60, "trust_env": False, "verify": False}
            return stack.enter_context(httpx.Client(base_url=url, headers=headers, **how))

        yield at


def open_table(gm, file="friday.radlog", **how):
    return gm.post("/home/open", json={"file": file, **how}).json()["link"]


def everything_in(folder):
    return sorted(it.relative_to(folder).as_posix() for it in folder.rglob("*"))


def test_no_link_but_its_own_opens_the_home_page(home, at):
    table = open_table(at(home.link()))
    links = [table, *(it["link"] for it in at(table).get("/api/links").json()), "#"]
    calls = [(way, f"/home{it.path}") for it in ROUTES.routes for way in it.methods - {"OPTIONS"}]
    for link in (links[0], links[1], links[-1]):
        other = at(home.address.link(link.partition("#")[2]))
        for way, path in (*calls, ("POST", "/home/quit"), ("POST", "/enter")):
            assert other.request(way, path).status_code == 401, path
    at_the_table = at(f"{table.partition('#')[0]}#{home.link().partition('#')[2]}")
    assert at_the_table.get("/home/games").status_code == 404
    assert at_the_table.get("/api/status").status_code == 401


def test_other_sites_other_names_and_proxies_are_refused(home, at):
    gm = at(home.link())
    assert gm.get(
        "/home/games", headers={"origin": f"http://127.0.0.1:{home.address.port}"}
    ).is_success
    for headers in (
        {"origin": "https://other.test"},
        {"origin": "http://127.0.0.1:1"},
        {"host": f"other.test:{home.address.port}"},
        {"host": "127.0.0.1"},
        {"x-forwarded-for": "127.0.0.1"},
        {"forwarded": "for=127.0.0.1"},
    ):
        assert [gm.get(it, headers=headers).status_code for it in ("/", "/home/games")] == [403] * 2


def test_the_link_that_starts_the_browser_works_once(home, at):
    browser = at(home.link_for_one_use())
    assert browser.get("/home/games").status_code == 401
    assert home.link().endswith(browser.post("/enter").json()["token"])
    assert browser.post("/enter").status_code == 401


def test_no_request_reaches_outside_the_folder(home, at, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    Session.new(outside / "other.radlog", rules="rads").close()
    (outside / "rats.toml").write_text(RATS, encoding="utf-8")
    (home.folder.path / "linked.radlog").symlink_to(outside / "other.radlog")
    (home.folder.path / "linked.toml").symlink_to(outside / "rats.toml")
    (home.folder.path / "backups").symlink_to(outside)
    gm, before = at(home.link()), everything_in(tmp_path)
    for file in (
        "../outside/other.radlog",
        str(outside / "other.radlog"),
        "linked.radlog",
        "other.radlog",
    ):
        for path in ("open", "backup", "restore", "recover"):
            assert gm.post(f"/home/{path}", json={"file": file}).status_code == 400
        assert gm.get("/home/backup", params={"file": file}).status_code == 400
        assert "There is no" in gm.get("/home/about", params={"file": file}).text
    for name in ("../outside/rats.toml", str(outside / "rats.toml"), "linked.toml"):
        for source in ("file", "scenario"):
            assert gm.post("/home/new", json={"source": source, "name": name}).status_code == 400
    assert gm.post("/home/backup", json={"file": "friday.radlog"}).status_code == 400
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize(
    ("title", "file"),
    [
        ("Zoë's night: part 2", "Zoës night part 2.radlog"),
        ("../../up", "up.radlog"),
        (r"C:\games\x", "C games x.radlog"),
        ("nul", "nul game.radlog"),
        ("friday", "friday 2.radlog"),
        ("", "Game.radlog"),
    ],
)
def test_any_title_makes_a_new_file_in_the_folder(folder, title, file):
    assert folder.new_game(title, None, "rads") == folder.path / file
    with Session.open(folder.path / file) as game:
        assert game.status().title == title or not title


@pytest.mark.parametrize("text", [RATS, "\ufeff" + RATS.replace("\n", "\r\n")])
def test_a_scenario_from_elsewhere_starts_a_game(folder, text):
    with Session.open(folder.take_in("", "../rats.toml", text.encode())[0]) as game:
        assert game.sheet("Rat")
    assert everything_in(folder.path) == ["Café rats.radlog", "friday.radlog"]


def test_a_file_from_elsewhere_reads_no_picture_and_says_so(folder):
    page = '[[journal]]\ntitle = "The map"\ntext = "North."\npicture = "../friday.radlog"'
    _, notice = folder.take_in("", "rats.toml", (RATS + page).encode())
    assert "without its pictures" in notice


def test_a_game_or_an_export_from_elsewhere_arrives_whole(folder, tmp_path):
    with Session.open(folder.game("friday.radlog")) as game:
        export, head = game.export_bytes(), game.status().head
    for content in (folder.game("friday.radlog").read_bytes(), export):
        with Session.open(folder.take_in("", "copy.bin", content)[0]) as copy:
            assert copy.status().head == head


@pytest.mark.parametrize(
    ("content", "why"), [(b"%PDF-1.4", "a PDF"), (b"", "empty"), (RATS.encode() + b"hq = 1", "hq")]
)
def test_a_bad_file_is_refused_by_its_name_and_leaves_nothing(folder, content, why):
    with pytest.raises(Refused, match=rf"^(In )?rats\.toml.*{why}"):
        folder.take_in("", "rats.toml", content)
    assert everything_in(folder.path) == ["friday.radlog"]


def test_a_backup_made_during_play_is_restored_beside_the_game(home, at):
    gm = at(home.link())
    table = at(open_table(gm))
    head = table.post("/api/do", json={"text": "note before"}).json()["head"]
    for _ in range(2):
        assert gm.post("/home/backup", json={"file": "friday.radlog"}).is_success
    later = table.post("/api/do", json={"text": "note after"}).json()["head"]
    backup, _ = (it.path for it in home.folder.backups())
    assert gm.get("/home/backup", params={"file": backup.name}).content == backup.read_bytes()
    assert gm.post("/home/restore", json={"file": backup.name}).is_success
    assert table.get("/api/status").json()["head"] == later
    assert at(open_table(gm, "friday restored.radlog")).get("/api/status").json()["head"] == head


def test_a_damaged_game_says_so_and_can_be_recovered(home, at):
    with Session.open(path := home.folder.game("friday.radlog")) as game:
        game.do("note the mayor did it")
    path.write_bytes(path.read_bytes().replace(b"mayor", b"baker"))
    gm = at(home.link())
    assert 'data-post="recover"' in gm.get("/home/about", params={"file": path.name}).text
    assert "friday recovered" in gm.post("/home/recover", json={"file": path.name}).json()["notice"]
    assert at(open_table(gm, "friday recovered.radlog")).get("/api/status").is_success


def test_the_players_links_follow_who_can_join_and_keep_their_tokens(home, at, monkeypatch):
    monkeypatch.setattr(addresses, "own_addresses", lambda: ["192.168.1.20"])
    gm, tokens = at(home.link()), set()
    for how, start in (
        ({"reach": "here"}, "http://127.0.0.1:"),
        ({"reach": "room"}, "http://192.168.1.20:"),
        ({"reach": "afar", "public": "game.test"}, "https://game.test/#"),
    ):
        table = at(open_table(gm, **how))
        link = table.get("/api/links").json()[0]["link"]
        assert link.startswith(start)
        tokens.add(link.partition("#")[2])
    assert len(tokens) == 1
    for how in ({"reach": "afar"}, {"reach": "afar", "public": "http://game.test"}):
        assert gm.post("/home/open", json={"file": "friday.radlog", **how}).status_code == 400
    assert table.get("/api/status").is_success
    gm.post("/home/close")
    assert home.host.table is None


def test_serve_with_no_game_starts_a_browser_and_ends_with_quit(folder, at, tmp_path):
    browser, noted = tmp_path / "browser", tmp_path / "link"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{noted}.new"; mv "{noted}.new" "{noted}"')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "radlog.interfaces.cli", "serve", "--port=0"]
    how = {"cwd": folder.path, "env": os.environ | {"BROWSER": str(browser)}, "text": True}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **how
    ) as process:
        try:
            while not noted.exists() and process.poll() is None:
                time.sleep(0.05)
            link = noted.read_text().strip()
            gm = at(f"{link.partition('#')[0]}#{at(link).post('/enter').json()['token']}")
            assert "friday" in gm.get("/home/games").text
            open_table(gm)
            gm.post("/home/quit")
            _, log = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, log) == (0, "")
    assert everything_in(folder.path) == ["friday.radlog"]


def test_a_gm_starts_a_game_opens_it_and_backs_it_up_with_no_terminal(home, visit):
    from playwright.sync_api import expect

    page = visit(home.link_for_one_use())
    expect(page.locator(".games")).to_contain_text("Ada, Brick, Cole and Dee")
    page.evaluate("() => { window.open = (link) => { document.body.dataset.opened = link } }")
    page.click("text=New game")
    page.click("text=Start the game")
    expect(page.locator("dialog .problem")).to_contain_text("Choose a system")
    page.fill("[name=title]", "<i>Rats")
    page.click("summary:has-text('A file')")
    file = {"name": "rats.toml", "mimeType": "text/plain", "buffer": RATS.encode()}
    page.set_input_files("[name=upload]", file)
    page.dblclick("text=Start the game")
    page.click("dialog >> text=Open the table")
    expect(page.locator(".open")).to_contain_text("Only this computer")
    link = home.host.table.server.link()
    assert (
        page.get_attribute("body", "data-opened") == page.get_attribute(".open a", "href") == link
    )
    expect(page.locator(".games")).to_contain_text("<i>Rats")
    page.dblclick("li:has-text('Rats') >> text=Back up")
    expect(page.locator("summary.rule")).to_have_text("1 backup")
    assert len(home.folder.games()) == 2
