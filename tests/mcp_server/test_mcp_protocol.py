import shutil
import subprocess
import sys
import threading
from pathlib import Path

import anyio
import pytest
from core_kit import fight
from mcp import Client, MCPError
from mcp_kit import caller, seated
from playtest_kit import ONE_OF_EACH

from radlog.interfaces.mcp import odds
from radlog.interfaces.mcp.seat import ModelSeat
from radlog.interfaces.mcp.server import build
from radlog.session import Session

pytestmark = pytest.mark.anyio
ROOT = Path(__file__).parents[2]


def client(session, seat, **how):
    return Client(build(ModelSeat(session, seat, **how)))


async def shelf(session, seat):
    async with client(session, seat) as it:
        found = (await it.list_resources()).resources
        assert not (await it.list_resource_templates()).resource_templates
        return {one.name: (await it.read_resource(one.uri)).contents[0].text for one in found}


@pytest.mark.parametrize("name", ONE_OF_EACH)
async def test_every_seat_can_read_the_rules_and_only_the_gm_the_bestiary(name):
    session = Session.new(None, scenario=name, seed=0)
    gms, players = await shelf(session, "gm"), await shelf(session, min(session.status().seats))
    page = (ROOT / "docs" / "rules" / f"{session.rules.id}.md").read_text("utf-8")
    assert players["rules"].endswith(page)
    assert {*gms} - {*players} == {"bestiary"}
    async with seated(session, "gm") as call:
        for creature in (await call("creatures"))["creatures"]:
            assert f"{creature} (" in gms["bestiary"]


def test_the_rules_are_in_an_installed_wheel(tmp_path):
    copy, site = tmp_path / "copy", tmp_path / "site"
    for folder in ("domain", "projections", "session", "playtest", "interfaces", "docs/rules"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "NOTICE", "OGL.txt"):
        shutil.copy(ROOT / name, copy)
    offline = "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--no-compile"
    pip = sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check"
    subprocess.run([*pip, "install", "-q", *offline, "--target", site, copy], check=True)
    code = "from radlog.interfaces.mcp.reference import _pages; print(*_pages('rads'))"
    ran = subprocess.run([sys.executable, "-c", code], cwd=site, capture_output=True, text=True)
    assert Path(ran.stdout.strip()).resolve().is_relative_to(site.resolve()), ran.stderr
    assert len([*site.glob("radlog/domain/*/suite.toml")]) == 5


@pytest.mark.parametrize("seat", ["gm", "Ada"])
async def test_tools_that_only_look_say_so_and_change_nothing(seat):
    session = fight()
    async with client(session, seat) as it:
        hints = {one.name: one.annotations for one in (await it.list_tools()).tools}
        looking = [name for name, hint in hints.items() if hint.read_only_hint]
        assert {*hints} - {*looking} == {"view", "options", "act", "undo"}
        assert [name for name in hints if hints[name].destructive_hint] == ["act"] * (seat == "gm")
        assert not any(hint.open_world_hint for hint in hints.values())
        before = session.status()
        for name in looking:
            await it.call_tool(name, {"dice": "d6"} if name == "odds" else {})
        assert session.status() == before


async def test_an_unknown_tool_or_resource_is_a_protocol_error():
    async with client(fight(), "Ada") as it:
        for name in ("smite", "creatures"):
            with pytest.raises(MCPError, match=f"no tool '{name}'") as raised:
                await it.call_tool(name, {})
            assert raised.value.code == -32602
        with pytest.raises(MCPError, match="no resource"):
            await it.read_resource("radlog://bestiary")


async def test_cancelling_stops_the_odds(monkeypatch):
    began, ends, odds_from = threading.Event(), [], odds.odds_from

    def endless(session, **how):
        began.set()
        try:
            return odds_from(session, runs=10**6, **how)
        except BaseException as end:
            ends.append(end)
            raise

    monkeypatch.setattr(odds, "odds_from", endless)
    async with client(fight(), "gm") as it:
        async with anyio.create_task_group() as calls:
            calls.start_soon(it.call_tool, "odds", {})
            await anyio.to_thread.run_sync(began.wait)
            calls.cancel_scope.cancel()
        assert "story" in await caller(it)("timeline")
    assert [type(it) for it in ends] == [anyio.get_cancelled_exc_class()]


@pytest.mark.parametrize("restart", [False, True])
async def test_another_act_under_a_used_turn_number_is_an_error(restart):
    session = fight()
    turn = session.status().records
    async with seated(session, "Ada") as call, seated(session, "Ada") as later:
        await call("act", text="attack Thug-1", turn=turn)
        after, call = session.status(), later if restart else call
        for text in ("attack Thug-2", "pass", "nonsense"):
            assert (
                "already played something else"
                in (await call("act", text=text, turn=turn))["refused"]
            )
        assert "refused" in await call("undo", turn=turn)
    assert session.status() == after


async def test_an_option_may_be_given_with_its_remark():
    async with seated(fight(), "Ada") as call:
        now = await call("options")
        line = now["text"].splitlines()[1]
        assert line.startswith("Ada attack Thug-1 (")
        for again in (False, True):
            assert (await call("act", text=line, turn=now["turn"]))["repeated"] == again


async def test_a_model_runs_an_adventure_from_the_gms_seat():
    session = Session.new(None, scenario=ROOT / "examples" / "the-dry-pump.toml", seed=0)
    async with seated(session, "gm", taken=[*session.status().seats]) as call:
        assert "Sump Eel" in (await call("creatures"))["creatures"]
        assert "HD" in (await call("creatures", name="sump eel"))["text"]
        turn = (await call("view"))["turn"]
        for said in (
            await call("help", topic="add"),
            await call("act", text="help add", turn=turn),
        ):
            assert said["text"].startswith("add NAME")
        waiting = (await call("encounters"))["encounters"]
        assert [it["name"] for it in waiting] == ["The toll", "The sump", "The valve hall"]
        assert "The sump begins" in (await call("act", text=waiting[1]["act"], turn=turn))["text"]
        assert len((await call("encounters"))["encounters"]) == 2


OF_YOUR_OWN = "hd 2", "", "attack 5 defence 4 tactics 3 energy 8", "with Logic 2", "with hp 5"


@pytest.mark.parametrize(("name", "numbers"), [*zip(ONE_OF_EACH, OF_YOUR_OWN, strict=True)])
async def test_an_unknown_creature_is_refused_unless_it_comes_with_its_numbers(name, numbers):
    session = Session.new(None, scenario=name, seed=0)
    session.auto()
    async with seated(session, "gm") as call:
        turn = (await call("view"))["turn"]
        refusal = (await call("act", text="add Mutant Dog", turn=turn))["refused"]
        assert "no creature 'Mutant" in refusal
        assert session.status().records == turn
        if numbers:
            await call("act", text=f"add Mutant Dog {numbers}", turn=turn)
            assert "Mutant Dog" in session.state().named
