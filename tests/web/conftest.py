"""A real server on loopback, and real Chromium in front of it."""

import json
import os
import shutil
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from radlog.interfaces.web.server import Server
from radlog.session import links

# Not localhost, which a browser would trust as it does not trust the room's plain HTTP.
NAME = "table.test"
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}


class Served:
    def __init__(self, session, server, stack):
        self.session, self.server, self._stack = session, server, stack

    def client(self, seat=None):
        """With no seat, it bears no token."""
        token = seat and links.token_of(self.session, seat)
        client = httpx.Client(
            base_url=f"http://127.0.0.1:{self.server.address.port}",
            headers={"authorization": f"Bearer {token}"} if seat else {},
            timeout=20,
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


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def serve(session, **how):
            stack.enter_context(session)
            server = Server(session, **{"port": 0, "names": [NAME], **how})
            return Served(session, stack.enter_context(server.in_background()), stack)

        yield serve


# Not for the whole run: Playwright keeps an event loop going, which other tests would trip on.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import expect, sync_playwright

    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not found:
        give_up = pytest.fail if os.environ.get("RADLOG_REQUIRE_CHROMIUM") else pytest.skip
        give_up("There is no chromium on PATH. On Debian: apt-get install chromium")
    expect.set_options(timeout=15_000)
    rules = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=[rules, "--no-proxy-server"])


@pytest.fixture
def visit(chromium):
    """Open a link on a device of its own. A script error, or a request elsewhere, fails."""
    devices, faults = [], []

    def visit(link, phone=False):
        devices.append(chromium.new_context(reduced_motion="reduce", **PHONE if phone else LAPTOP))
        page, home = devices[-1].new_page(), link.partition("#")[0]
        page.on("pageerror", faults.append)
        page.on("request", lambda it: it.url.startswith(home) or faults.append(it.url))
        page.on("dialog", lambda question: question.accept())
        page.goto(link)
        return page

    yield visit
    for device in devices:
        device.close()
    assert not faults


@pytest.fixture
def sit(visit):
    """Take a seat: the GM at a laptop, and anybody else with a phone."""

    def sit(served, seat):
        page = visit(served.server.link(seat), phone=seat != "gm")
        page.wait_for_selector("body[data-records]")
        return page

    return sit
