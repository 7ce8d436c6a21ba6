"""A short pass in a second engine, over WebDriver BiDi. It runs when RADLOG_FIREFOX names one."""

import json
import os
import subprocess
from itertools import count

import pytest
from core_kit import told
from websockets.sync.client import connect

from radlog.session import Session

FIREFOX = os.environ.get("RADLOG_FIREFOX")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="Set RADLOG_FIREFOX=firefox-esr to run it.")

# With no proxy and no names, it can reach nothing but the table.
PREFERENCES = 'user_pref("network.proxy.type", 0); user_pref("network.dns.disabled", true);'
MIDDLE_OF = """(selector) => new Promise((found, missing) => {
    setTimeout(missing, 60000, new Error(`The page never showed ${selector}`));
    const look = () => {
        const it = document.querySelector(selector);
        if (!it || document.body.ariaBusy === "true") return setTimeout(look, 50);
        dispatchEvent(new KeyboardEvent("keydown")); // So the next click is no double tap.
        it.scrollIntoView({ block: "nearest" });
        const { x, y, width, height } = it.getBoundingClientRect();
        found(JSON.stringify({ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }));
    };
    look();
})"""


class Firefox:
    def __init__(self, line):
        self._line, self._ids, self.faults = line, count(), []
        self._call("session.new", capabilities={})
        self._call("session.subscribe", events=["log.entryAdded"])
        self._tab = self._call("browsingContext.create", type="tab")["context"]

    def _call(self, method, **params):
        id = next(self._ids)
        self._line.send(json.dumps({"id": id, "method": method, "params": params}))
        while (heard := json.loads(self._line.recv(120))).get("id") != id:
            if heard["params"].get("type") == "javascript":
                self.faults.append(heard["params"]["text"])
        assert heard["type"] == "success", heard
        return heard["result"]

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def shows(self, selector):
        """Waits for it, and gives its middle."""
        done = self._call(
            "script.evaluate",
            expression=f"({MIDDLE_OF})({json.dumps(selector)})",
            target={"context": self._tab},
            awaitPromise=True,
        )
        assert done["type"] == "success", done["exceptionDetails"]["text"]
        return json.loads(done["result"]["value"])

    def _perform(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._call("input.performActions", context=self._tab, actions=[source])

    def click(self, selector, drag_to=None):
        moves = [{"type": "pointerMove", **self.shows(it)} for it in (selector, drag_to) if it]
        down, up = ({"type": it, "button": 0} for it in ("pointerDown", "pointerUp"))
        self._perform("pointer", [moves[0], down, *moves[1:], up])

    def type(self, text):
        keys = text.replace("\n", "\ue007")
        self._perform("key", [{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")])


@pytest.fixture
def firefox(tmp_path):
    (tmp_path / "user.js").write_text(PREFERENCES, encoding="utf-8")
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    home = os.environ | {"HOME": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=home) as process:
        try:
            url = next(it.split()[-1] for it in process.stderr if "BiDi listening" in it)
            with connect(f"{url}/session", proxy=None) as line:
                yield Firefox(line)
        finally:
            process.terminate()


def test_a_gm_plays_drags_fills_in_a_form_and_replays(serve, firefox):
    served = serve(Session.new(None, scenario="warehouse-demon", seed="fox"))
    session = served.session
    firefox.open(served.server.link("gm"))
    firefox.click("[data-do='auto 1']")
    firefox.shows("[data-do=undo]:enabled")
    firefox.click("[data-do=undo]")
    firefox.shows("#story .undone")

    firefox.click("[name=place]")
    firefox.click("[data-piece=Demon]")
    firefox.click("[data-hex=C3]")
    firefox.shows("[data-piece=Demon][data-on=C3]")
    firefox.click("[data-name=Diana] .grip", drag_to="#roster .rule")
    firefox.shows("[data-do='turn order']")
    assert "The GM sets the turn order: Diana," in told(session)

    firefox.click("[data-name=Sam] h3 button")
    firefox.click("""dialog [data-form*='"rename"']""")
    firefox.click("dialog input[name=name]")
    firefox.type("Samwise\n")
    firefox.shows("[data-name=Samwise]")
    firefox.shows(f"#seal[data-checked='{session.status().records}']")
    firefox.click("[data-show=replay]")
    firefox.shows(".viewer .cast .card")
    assert firefox.faults == []
