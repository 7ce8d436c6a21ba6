"""The table in a browser: the page, a command and the dialogs in every system, and 50 clients.

The server is `radlog serve` in a process of its own, on loopback. The screen is a player's page in
Chromium, painted; the 50 clients read the event stream and draw nothing.
"""

import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
from long_game import a_value, short_and_long_games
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
    page.close()
    return {
        "first page": first,
        "command to screen": median(here),
        "  written by another process": median(there),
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


async def crowd(game, url, clients, commands):
    """How many records some client never got, and the milliseconds until all had each."""
    for n in range(clients):
        game.do(f"seat Guest{n}")
    got, news = [set() for _ in range(clients)], asyncio.Condition()

    async def listen(stream, mine):
        async for line in stream.aiter_lines():
            if line.startswith("data: "):
                async with news:
                    mine.update(map(int, json.loads(line[6:])["entries"]))
                    news.notify()

    async def all_have(record):
        async with asyncio.timeout(20), news:
            await news.wait_for(lambda: all(record in mine for mine in got))

    async def send(n):
        order = {"text": next_command(game, n)}
        reply = await http.post("/api/do", json=order, headers=gm)
        return reply.raise_for_status().json()["story"][0]["n"]

    limits, gm = httpx.Limits(max_connections=None), bearing(game, "gm")
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(base_url=url, limits=limits, timeout=20, trust_env=False)
        http = await stack.enter_async_context(client)
        for n, mine in enumerate(got):
            opening = http.stream("GET", "/api/events", headers=bearing(game, f"Guest{n}"))
            stream = await stack.enter_async_context(opening)
            stack.callback(asyncio.create_task(listen(stream, mine)).cancel)
        await all_have(len(game.records()))
        written, times = [], []
        for n in range(commands):
            start = perf_counter()
            written.append(await send(n))
            await all_have(written[-1])
            times.append(1000 * (perf_counter() - start))
        # And as fast as they can be sent, with no waiting for the clients.
        written += [await send(n) for n in range(commands, 2 * commands)]
        await all_have(written[-1])
    return sum(record not in mine for record in written for mine in got), times


def main(events=100_000, clients=50, commands=30):
    def timed(path):
        with serving(path) as table:
            return (to_the_screen(browser, *table, commands) if browser else {}) | dialogs(*table)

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
