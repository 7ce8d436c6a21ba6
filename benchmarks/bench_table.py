"""The table in a browser: from a command to the screen, and 50 clients at once.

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
from long_game import long_game
from playwright.sync_api import sync_playwright

from radlog.session import Session, links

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
    """An attack and its undo by turns, so that the fight never ends."""
    return "undo" if n % 2 else game.options()[0].text


def to_the_screen(tables, commands):
    """For each table, the milliseconds of the GM's commands and of another process's."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--no-proxy-server"]
        )
        times = [([], []) for _ in tables]
        pages = [browser.new_page(viewport={"width": 390, "height": 780}) for _ in tables]
        for page, (game, url) in zip(pages, tables, strict=True):
            page.goto(f"{url}#{links.token_of(game, 'Ada')}")
            page.wait_for_selector("body[data-records]")
            page.evaluate(STOPWATCH)
        for n in range(commands):
            for page, (game, _), (here, there) in zip(pages, tables, times, strict=True):
                order = [next_command(game, n), links.token_of(game, "gm")]
                here.append(page.evaluate("(order) => timeCommand(...order)", order))
                page.evaluate("void (window.next = painted())")
                start = perf_counter()
                game.do("note from the terminal")
                page.evaluate("next")
                there.append(1000 * (perf_counter() - start))
    return times


async def crowd(game, url, clients, commands):
    """How many records some client never got, and the milliseconds until all had each."""
    for n in range(clients):
        game.do(f"seat Guest{n}")
    got, news = [set() for _ in range(clients)], asyncio.Condition()

    def bearing(seat):
        return {"authorization": f"Bearer {links.token_of(game, seat)}"}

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

    limits, gm = httpx.Limits(max_connections=None), bearing("gm")
    async with AsyncExitStack() as stack:
        client = httpx.AsyncClient(base_url=url, limits=limits, timeout=20, trust_env=False)
        http = await stack.enter_async_context(client)
        for n, mine in enumerate(got):
            opening = http.stream("GET", "/api/events", headers=bearing(f"Guest{n}"))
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


def report(what, times):
    print(f"  {what:<52} median {median(times):6.1f} ms   slowest {max(times):6.1f} ms")


def main(events=100_000, clients=50, commands=30):
    with TemporaryDirectory() as folder:
        new, long = Path(folder, "new.radlog"), Path(folder, "long.radlog")
        Session.new(new, scenario="reference-fight", seed="table").close()
        names = "a new game", f"a game of {long_game(long, events):,} events"
        with serving(new) as small, serving(long) as large:
            if shutil.which("chromium"):
                times = to_the_screen([small, large], commands)
                for name, (here, there) in zip(names, times, strict=True):
                    report(f"command to screen, {name}", here)
                    report("  written by another process", there)
                print(f"  long beside new: {median(times[1][0]) / median(times[0][0]):.2f}x")
            else:
                print("  There is no chromium on PATH, so the time to the screen is left out.")
            missed, times = asyncio.run(crowd(*small, clients, commands))
        report(f"command to the last of {clients} clients, each its own seat", times)
        print(f"  updates missed: {missed} of {2 * commands * clients:,}")
