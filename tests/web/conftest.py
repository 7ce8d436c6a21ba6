"""A real server on loopback, and real Chromium in front of it."""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from radlog.interfaces.web.server import Server

# Not localhost, which a browser would trust as it does not trust the room's plain HTTP.
NAME = "table.test"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
# Drawing in software is cheaper than on a graphics card that is itself software.
FLAGS = ["--no-proxy-server", "--disable-gpu", "--disable-software-rasterizer"]
# Seconds. Nothing waits this long unless it is about to fail.
PATIENCE = int(os.environ.get("RADLOG_PATIENCE", "60"))


class Served:
    def __init__(self, session, server, stack):
        self.session, self.server, self._stack = session, server, stack

    def client(self, seat=None):
        """With no seat, it bears no token."""
        token = seat and self.session.links.token_of(seat)
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{self.server.address.port}",
            headers={"authorization": f"Bearer {token}"} if seat else {},
            timeout=PATIENCE,
            trust_env=False,
            verify=False,  # There is no TLS here, and loading certificates is slow.
        )
        return self._stack.enter_context(client)

    @contextmanager
    def stream(self, seat):
        """The seat's events as they come: each its name and its data."""

        def events(lines):
            name = None
            for line in lines:
                field, _, value = line.partition(": ")
                if field == "event":
                    name = value
                elif field == "data":
                    yield name, json.loads(value) if name == "screen" else value

        with self.client(seat).stream("GET", "/api/events") as response:
            yield events(response.iter_lines())


@pytest.fixture(scope="package")
def in_the_background():
    with ThreadPoolExecutor(4) as threads:
        jobs = []
        yield lambda job: jobs.append(threads.submit(job))
    for job in jobs:
        job.result()


@pytest.fixture
def closing(in_the_background):
    """A server sleeps for a while as it stops, and the next test need not wait for that."""
    stack = ExitStack()
    yield stack
    in_the_background(stack.close)


@pytest.fixture
def serve(closing):
    def serve(session, **how):
        closing.enter_context(session)
        server = Server(session, **{"port": 0, "names": [NAME], **how})
        return Served(session, closing.enter_context(server.in_background()), closing)

    return serve


# Not for the whole run: Playwright keeps an event loop going, which other tests would trip on.
@pytest.fixture(scope="package")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not found:
        give_up = pytest.fail if os.environ.get("RADLOG_REQUIRE_CHROMIUM") else pytest.skip
        give_up("There is no chromium on PATH. On Debian: apt-get install chromium")
    expect.set_options(timeout=1000 * PATIENCE)
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[rules, *FLAGS])


# A test clicks faster than a hand, and means every click. The page takes a key press to show that.
MEANT = """addEventListener("mousedown", ({ detail }) => {
  if (detail < 2 && !window.hasty) dispatchEvent(new KeyboardEvent("keydown"));
}, true)"""


class Device:
    """A laptop or a phone, with storage of its own. A script error, or a request elsewhere, is a
    fault. Making one costs more than most tests do, so it is wiped and used again."""

    def __init__(self, chromium, phone, clock):
        self.kind, self.home, self.faults = (phone, clock), None, []
        self.page = chromium.new_page(reduced_motion="reduce", **PHONE if phone else LAPTOP)
        if clock:
            self.page.clock.install()
        self.page.add_init_script(MEANT)
        self.page.set_default_timeout(1000 * PATIENCE)
        self.page.on("pageerror", lambda it: self.faults.append(it))
        self.page.on("request", self._check)
        self.page.on("dialog", lambda question: question.accept())

    def _check(self, request):
        if not request.url.removeprefix("blob:").startswith(self.home):
            self.faults.append(request.url)

    def open(self, link):
        self.home = link.partition("#")[0]
        self.page.goto(link)
        return self.page

    def wipe(self):
        self.page.unroute_all()
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.page.goto("about:blank")
        faults, self.home, self.faults = self.faults, None, []
        return faults


@pytest.fixture(scope="package")
def devices(chromium):
    return []


@pytest.fixture
def visit(chromium, devices):
    """Open a link on a device that nobody else is using. With `clock`, a test can skip time."""

    def visit(link, phone=False, clock=False):
        free = [it for it in devices if it.kind == (phone, clock) and not it.home]
        if not free:
            devices.append(Device(chromium, phone, clock))
        return (free or devices)[-1].open(link)

    yield visit
    assert not [fault for it in devices if it.home for fault in it.wipe()]


@pytest.fixture
def sit(visit):
    """Take a seat: the GM at a laptop, and anybody else with a phone."""

    def sit(served, seat):
        page = visit(served.server.link(seat), phone=seat != "gm")
        page.wait_for_selector("body[data-records]")
        return page

    return sit
