"""The table in a browser: the page, a command and the dialogs in every system, and 50 clients.

The server is `radlog serve` in a process of its own, on loopback. The screen is a player's page in
Chromium, painted; the 50 clients read the event stream and draw nothing. So do the eight seats
that play on while the GM asks for each of the long reads.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from asyncio import sleep
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
from long_game import PLAYER, a_value, short_and_long_games
from measure import grid
from playwright.sync_api import sync_playwright

from radlog.session import Session

STOPWATCH = """() => {
    window.painted = () => new Promise((done) => {
        const watch = new MutationObserver(() => {
            watch.disconnect();
            requestAnimationFrame(() => setTimeout(done));
        });
        watch.observe(document.body, { attributeFilter: ["data-records"] });
    });
    window.timeCommand = async (text, token) => {
        const [shown, start] = [painted(), performance.now()];
        const [headers, body] = [{ authorization: `Bearer ${token}` }, JSON.stringify({ text })];
        const reply = await fetch("/api/do", { method: "POST", headers, body });
        if (!reply.ok) throw new Error(await reply.text());
        await shown;
        return performance.now() - start;
    };
}"""
OPEN_REPLAY = """async (chapter) => {
    await (await import("/static/dialog.js")).show(`replay?${new URLSearchParams({ chapter })}`);
    do await new Promise(requestAnimationFrame);
    while (!document.querySelector(".viewer .told .entry"));
    await new Promise((done) => setTimeout(done));
}"""
LONG_READS = {
    "nothing": None,
    "audit": "/show/audit",
    "verify": "/show/verify",
    "search": "/show/search?text=the",
    "recap": "/show/recap",
    "statistics": "/show/stats",
    "replay": "/show/replay",
    "replay file": "/show/replay.html",
    "export": "/api/export",
    "odds": "/show/odds",
}


@contextmanager
def serving(path):
    """The game, opened here too, and the server's address."""
    command = [sys.executable, "-m", "radlog.interfaces.cli", "serve", path, "--port=0", "--json"]
    with Session.open(path) as game, subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            yield game, json.loads(server.stdout.readline())["link"].partition("#")[0]
        finally:
            server.terminate()


def next_command(game, n):
    """A move and its undo by turns, so that the fight never ends."""
    return "undo" if n % 2 else game.options()[0].text


def to_the_screen(browser, game, url, commands):
    """Milliseconds until a player's page shows the table, the GM's command, and another's."""
    page = browser.new_page(viewport={"width": 390, "height": 780})
    link = f"{url}#{game.links.token_of(next(iter(game.status().seats)))}"
    start = perf_counter()
    page.goto(link)
    page.wait_for_selector("body[data-records]")
    first, here, there = 1000 * (perf_counter() - start), [], []
    page.evaluate(STOPWATCH)
    for n in range(commands):
        order = [next_command(game, n), game.links.token_of("gm")]
        here.append(page.evaluate("(order) => timeCommand(...order)", order))
        page.evaluate("void (window.next = painted())")
        start = perf_counter()
        game.do("note from the terminal")
        page.evaluate("next")
        there.append(1000 * (perf_counter() - start))
    sitting = [it.name for it in game.chapters() if it.kind == "sitting"][-2:][0]
    start = perf_counter()
    page.evaluate(OPEN_REPLAY, sitting)
    replay = 1000 * (perf_counter() - start)
    page.close()
    return {
        "first page": first,
        "command to screen": median(here),
        "  written by another process": median(there),
        "replay of a sitting, painted": replay,
    }


def dialogs(game, url):
    """Milliseconds until the GM has each one's HTML, the first time that it is opened."""
    (who, field), last = a_value(game), game.do(game.options()[0].text).story[0].n
    requests = {
        "sheet": ("GET", "sheet", {"params": {"who": who}}),
        "a form": ("POST", "form", {"json": {"verb": "set"}}),
        "why": ("GET", "why", {"params": {"who": who, "field": field}}),
        "audit of a roll": ("GET", "audit?roll=1", {}),
        "audit of the game": ("GET", "audit", {}),
        "preview of an amendment": ("POST", "preview", {"json": {"n": last, "drop": True}}),
        **{it: ("GET", it, {}) for it in ("seats", "verify", "replay")},
    }
    times = {}
    with httpx.Client(headers=bearing(game, "gm"), timeout=120, trust_env=False) as http:
        for what, (method, path, more) in requests.items():
            reply = http.request(method, f"{url}show/{path}", **more).raise_for_status()
            times[f"dialog: {what}"] = 1000 * reply.elapsed.total_seconds()
    return times


def bearing(game, seat):
    return {"authorization": f"Bearer {game.links.token_of(seat)}"}


class Listeners:
    """Clients that read the event stream, and remember which records each has been sent."""

    def __init__(self, game, http):
        self._game, self._http, self.got, self._news = game, http, [], asyncio.Condition()

    async def _listen(self, stream, mine):
        async for line in stream.aiter_lines():
            if line.startswith("data: "):
                async with self._news:
                    mine.update(map(int, json.loads(line[6:])["entries"]))
                    self._news.notify()

    async def sit(self, seat, stack):
        self.got.append(mine := set())
        opening = self._http.stream("GET", "/api/events", headers=bearing(self._game, seat))
        stream = await stack.enter_async_context(opening)
        stack.callback(asyncio.create_task(self._listen(stream, mine)).cancel)

    async def all_have(self, record):
        async with asyncio.timeout(20), self._news:
            await self._news.wait_for(lambda: all(record in mine for mine in self.got))

    async def send(self, text, seat="gm"):
        headers = bearing(self._game, seat)
        reply = await self._http.post("/api/do", json={"text": text}, headers=headers)
        return reply.raise_for_status().json()["story"][0]["n"]

    async def time(self, text, seat="gm"):
        """A command's record, and the milliseconds until all had it."""
        start = perf_counter()
        await self.all_have(record := await self.send(text, seat))
        return record, 1000 * (perf_counter() - start)

    async def download(self, path):
        async with self._http.stream("GET", path, headers=bearing(self._game, "gm")) as reply:
            async for _ in reply.raise_for_status().aiter_raw():
                pass


@asynccontextmanager
async def listening(game, url, seats):
    limits = httpx.Limits(max_connections=None)
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(base_url=url, limits=limits, timeout=300, trust_env=False)
        table = Listeners(game, await stack.enter_async_context(client))
        for seat in seats:
            await table.sit(seat, stack)
        await table.all_have(game.status().records)
        yield table


async def during_long_reads(game, url, reads=LONG_READS):
    """The milliseconds that a player's slowest tap took to reach all eight seats."""
    move, slowest = game.options(seat=PLAYER)[0].text, {}
    async with listening(game, url, game.status().seats) as table:
        for what, path in reads.items():
            reading, times = asyncio.create_task(table.download(path) if path else sleep(2)), []
            while not reading.done():
                for text, seat in ((move, PLAYER), ("undo", "gm")):
                    times.append((await table.time(text, seat))[1])
                    await sleep(0.1)
            await reading
            slowest[f"slowest tap during: {what}"] = max(times)
    return slowest


async def crowd(game, url, clients, commands):
    """How many records some client never got, and the milliseconds until all had each."""
    guests = [f"Guest{n}" for n in range(clients)]
    for guest in guests:
        game.do(f"seat {guest}")
    async with listening(game, url, guests) as table:
        timed = [await table.time(next_command(game, n)) for n in range(commands)]
        written, times = map(list, zip(*timed, strict=True))
        # And as fast as they can be sent, with no waiting for the clients.
        written += [await table.send(next_command(game, n)) for n in range(commands, 2 * commands)]
        await table.all_have(written[-1])
    return sum(record not in mine for record in written for mine in table.got), times


def main(events=100_000, clients=50, commands=30):
    def timed(path):
        with serving(path) as table, ThreadPoolExecutor() as thread:
            shown = to_the_screen(browser, *table, commands) if browser else {}
            # Playwright's event loop has this thread.
            waits = thread.submit(asyncio.run, during_long_reads(*table)).result()
            return shown | waits | dialogs(*table)

    with TemporaryDirectory() as folder:
        with sync_playwright() as playwright:
            if browser := shutil.which("chromium"):
                launch = playwright.chromium.launch
                browser = launch(executable_path=browser, args=["--no-proxy-server"])
            else:
                print("  There is no chromium on PATH, so the time to the screen is left out.")
            games = short_and_long_games(folder, events)
            times = {system: [*map(timed, paths)] for system, paths in games}
        grid(f"ms, short / {events:,} events", times)
        new = Path(folder, "new.radlog")
        Session.new(new, scenario="reference-fight", seed="table").close()
        with serving(new) as table:
            missed, times = asyncio.run(crowd(*table, clients, commands))
    print(
        f"  command to the last of {clients} clients, each its own seat: "
        f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
    )
    print(f"  updates missed: {missed} of {2 * commands * clients:,}")
