"""The manual's recipe on a real Caddy, on loopback, with a name and a certificate of our own."""

import os
import re
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import httpx
import pytest
import segno
from core_kit import fight

from radlog.interfaces.web.addresses import public_origin
from radlog.interfaces.web.home.host import Host
from radlog.interfaces.web.home.server import HomeServer
from radlog.session import Refused

NAME = "table.test"
MANUAL = (Path(__file__).parents[2] / "docs/afar.md").read_text(encoding="utf-8")
RECIPE = re.search(r"```caddyfile\n(.*?)```", MANUAL, re.S)[1]
# With these, Caddy asks no authority for anything, and listens on loopback alone.
OFFLINE = "{\nadmin off\nauto_https off\nocsp_stapling off\nservers {\nprotocols h1 h2\n}\n}\n"


class Proxy:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.origin = f"https://{NAME}:{self.port}"
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        make += f" -keyout key.pem -out cert.pem -subj /CN={NAME} -addext subjectAltName=DNS:{NAME}"
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)

    def lead_to(self, port):
        site = f"{self.origin} {{\nbind 127.0.0.1\ntls cert.pem key.pem"
        recipe = RECIPE.replace("game.example.org {", site).replace(":8420", f":{port}")
        assert "example.org" not in recipe
        (self.folder / "Caddyfile").write_text(OFFLINE + recipe)
        own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        log = self.stack.enter_context((self.folder / "log").open("w"))
        command = [shutil.which("caddy"), "run"]
        caddy = self.stack.enter_context(
            subprocess.Popen(command, cwd=self.folder, env=own, stderr=log)
        )
        self.stack.callback(caddy.kill)
        while "serving initial configuration" not in (said := Path(log.name).read_text()):
            assert caddy.poll() is None, said
            time.sleep(0.02)

    def client(self, token):
        def by_name(request):
            request.extensions["sni_hostname"] = NAME

        client = httpx.Client(
            base_url=f"https://127.0.0.1:{self.port}",
            headers={"host": f"{NAME}:{self.port}", "authorization": f"Bearer {token}"},
            verify=ssl.create_default_context(cafile=self.folder / "cert.pem"),
            event_hooks={"request": [by_name]},
            timeout=60,
            trust_env=False,
        )
        return self.stack.enter_context(client)


@pytest.fixture
def proxy(tmp_path):
    if not (shutil.which("caddy") and shutil.which("openssl")):
        give_up = pytest.fail if os.environ.get("RADLOG_REQUIRE_CADDY") else pytest.skip
        give_up("This needs caddy and openssl. On Debian: apt-get install caddy openssl")
    with ExitStack() as stack:
        yield Proxy(tmp_path, stack)


@pytest.fixture
def afar(serve, proxy):
    served = serve(fight(), names=[], public=proxy.origin)
    proxy.lead_to(served.server.address.port)
    return served


def test_the_players_links_and_codes_lead_to_the_proxy_and_the_gms_does_not(afar, proxy):
    link = f"{proxy.origin}/#{afar.session.links.token_of('Ada')}"
    seats = afar.client("gm").get("/show/seats").text
    assert link in seats
    assert segno.make_qr(link).svg_data_uri(light="#fff") in seats.replace("&#39;", "'")
    assert afar.server.link().startswith("http://127.0.0.1:")


def test_only_the_public_pages_act_through_the_proxy(afar, proxy):
    ada = proxy.client(afar.session.links.token_of("Ada"))
    for origin, status in (
        (proxy.origin, 200),
        (proxy.origin.replace("https", "http"), 403),
        (f"https://{NAME}", 403),
        ("https://other.test", 403),
    ):
        said = ada.post("/api/do", json={"text": "note hello"}, headers={"origin": origin})
        assert said.status_code == status, origin
    assert proxy.client("mistyped").get("/api/status").status_code == 401


def test_a_proxy_may_put_its_own_address_in_the_place_of_the_name(serve):
    ada = serve(fight(), public="https://game.test").client("Ada")
    said = ada.get("/api/status", headers={"origin": "https://game.test"})
    assert (said.status_code, said.headers["x-accel-buffering"]) == (200, "no")


def test_a_phone_plays_through_the_proxy_and_sees_each_change_as_it_happens(afar, chromium):
    from playwright.sync_api import expect

    # Every other test checks the certificate. A browser cannot be told to trust just this one.
    with chromium.new_context(ignore_https_errors=True) as phone:
        page = phone.new_page()
        page.goto(afar.server.link("Ada"))
        page.fill("#command [name=text]", "note hello from afar")
        page.keyboard.press("Enter")
        expect(page.locator("#story")).to_contain_text("hello from afar")
        afar.session.do("note the GM answers")
        expect(page.locator("#story")).to_contain_text("the GM answers")


def test_a_proxy_that_is_led_to_the_home_page_gets_nothing(proxy, tmp_path):
    with HomeServer(tmp_path, Host(0, public=proxy.origin)).in_background() as home:
        proxy.lead_to(home.address.port)
        gm = proxy.client(home.link().partition("#")[2])
        assert [gm.get(it).status_code for it in ("/", "/home/games")] == [403, 403]


def test_strangers_are_limited_behind_the_proxy_and_players_are_not(serve, proxy, monkeypatch):
    monkeypatch.setattr("radlog.interfaces.web.request_limit.AT_ONCE", 3)
    monkeypatch.setattr("radlog.interfaces.web.request_limit.EACH_SECOND", 0)
    served = serve(fight(), public=proxy.origin)
    proxy.lead_to(served.server.address.port)
    ada, stranger = proxy.client(served.session.links.token_of("Ada")), proxy.client("mistyped")
    claims = [{"x-forwarded-for": f"192.0.2.{n}"} for n in range(4)]
    answers = [stranger.get("/api/status", headers=it).status_code for it in claims]
    assert answers == [401, 401, 401, 429]
    assert ada.get("/api/status").is_success


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Game.Example.org:443/ ", "https://game.example.org"),
        ("game.example.org:8443", "https://game.example.org:8443"),
        ("https://bücher.test", "https://xn--bcher-kva.test"),
    ],
)
def test_a_public_address_is_spelled_as_a_browser_would(typed, origin):
    assert public_origin(typed) == origin


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("http://game.test", "begins with https"),
        ("https://game.test/radlog", "nothing after"),
        ("https://me:word@game.test", "no address"),
        ("https://game.test:many", "no address"),
        ("my game", "no address"),
    ],
)
def test_an_address_that_cannot_work_is_refused(typed, why):
    with pytest.raises(Refused, match=why):
        public_origin(typed)
