import re
import sys

import anyio
import pytest
from core_kit import fight
from mcp import Client, StdioServerParameters
from mcp_kit import caller, seated
from playtest_kit import ONE_OF_EACH

from radlog.session import Session

pytestmark = pytest.mark.anyio


async def play_on(call):
    now = await call("view")
    while "No encounter is under way" not in now["text"]:
        now = await call("act", text=now["options"][0], turn=now["turn"])
        assert "refused" not in now
    return now


async def test_a_real_client_plays_a_whole_fight_over_stdio(tmp_path):
    path = tmp_path / "g.radlog"
    fight("set Thug-1 max_hp 4321", path=path).close()
    words = ["-m", "radlog.interfaces.cli", "mcp", str(path), "--as", "ada"]
    with anyio.fail_after(120):
        async with Client(StdioServerParameters(command=sys.executable, args=words)) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            assert tools[:7] == ["view", "options", "act", "undo", "timeline", "audit", "odds"]
            assert tools[7:] == ["chapters", "recap", "search", "stats", "journal", "help"]
            call = caller(client)
            await play_on(call)
            heard = [await call(tool) for tool in ("view", "timeline", "audit")]
            assert "Ada rolls d20" in (await call("audit", roll=1))["text"]
    assert not re.search(r"\b4321\b", str(heard))
    with Session.open(path) as game:
        assert not game.status().turns
        assert game.verify().ok


@pytest.mark.parametrize("name", ONE_OF_EACH)
async def test_agents_fill_the_other_seats_in_every_system(name):
    session = Session.new(None, scenario=name, seed=0)
    seat = list(session.status().seats)[-1]
    async with seated(session, seat) as call:
        await play_on(call)
    assert {it.seat for it in session.records()} == {"gm", seat}


@pytest.mark.parametrize(
    ("tool", "arguments", "why"),
    [
        ("act", {"text": "attack moon"}, "moon"),
        ("act", {"text": "Brick attack Thug-1"}, "does not play Brick"),
        ("act", {"text": "set Thug-1 hp 0"}, "Only the GM"),
        ("act", {"text": "attack Thug-1", "faces": [1]}, "unknown field"),
        ("act", {"text": "attack Thug-1", "seat": "gm"}, "unknown field"),
        ("act", {"text": "attack Thug-1", "turn": 999}, "not turn 999"),
        ("undo", {}, "Ask the GM"),
    ],
)
async def test_a_bad_call_returns_the_legal_choices_and_costs_no_turn(tool, arguments, why):
    session = fight()
    before = session.status()
    async with seated(session, "Ada") as call:
        refusal = await call(tool, **{"turn": before.records, **arguments})
    assert why in refusal["refused"]
    assert "Ada attack Thug-1" in refusal["options"]
    assert session.status() == before


async def test_a_retry_does_not_roll_twice_even_reworded_or_after_a_restart():
    session = fight()
    turn = session.status().records
    async with seated(session, "Ada") as call:
        once = await call("act", text="Ada attack Thug-1", turn=turn)
    after = session.status()
    async with seated(session, "Ada") as call:
        twice = await call("act", text="attack thug 1", turn=turn)
        stale = await call("act", text="attack thug 1", turn=turn - 1)
    assert (once["repeated"], twice["repeated"], twice["story"]) == (False, True, once["story"])
    assert "nothing was done" in stale["refused"]
    assert session.status() == after


async def test_a_model_cannot_enter_a_face_even_at_a_seat_that_may():
    session = fight("allow dice Ada", "Ada always dice ask")
    async with seated(session, "Ada") as call:
        asked = await call("act", text="attack Thug-1", turn=session.status().records)
        for face in ("1", "answer 1"):
            assert "radlog rolls" in (await call("act", text=face, turn=asked["turn"]))["refused"]
        assert "refused" not in await call("act", text="roll", turn=asked["turn"])


async def test_agents_leave_a_taken_seat_alone():
    session = fight()
    async with seated(session, "Ada", taken=["brick"]) as call:
        now = await call("act", text="pass", turn=session.status().records)
    assert "It is for Brick to act" in now["text"]


async def test_an_old_undo_does_not_keep_the_agents_from_playing():
    session = fight("Ada pass", "Brick pass", "undo")
    async with seated(session, "Ada") as call:
        assert "Ada pass" in (await call("options"))["options"]


async def test_the_gm_sees_secrets_and_what_it_undoes_stays_undone():
    session = fight("set Thug-1 max_hp 4321")
    async with seated(session, "gm") as call:
        now = await call("view")
        assert "/4321" in now["text"]
        assert all(option.startswith("Thug") for option in now["options"])
        await call("undo", turn=now["turn"])
        assert "It is for Dee to act" in (await call("view"))["text"]


async def test_a_player_has_the_odds_of_dice_and_only_the_gm_those_of_the_fight():
    gone = ("Brick", "Cole", "Dee", "Thug 2", "Thug 3", "Thug 4")
    session = fight(*(f"remove {who}" for who in gone))
    async with seated(session, "Ada") as call:
        assert (await call("odds", dice="d20 vs 12"))["chance"] == 11 / 20  # Roll below.
        assert "only the GM" in (await call("odds"))["refused"]
    async with seated(session, "gm") as call:
        assert "Ada attack Thug-1" in (await call("odds"))["text"]


async def test_the_audit_of_a_long_game_lists_the_latest_of_each_finding():
    session = fight(*(f"set Ada hp {hp}" for hp in range(1, 6)))
    async with seated(session, "Ada") as call:
        told = await call("audit", last=2)
    assert [it["text"][-8:] for it in told["audit"]["rulings"]] == ["hp to 4.", "hp to 5."]
    more = len(session.audit(seat="Ada").rulings) - 2
    assert re.search(f"Rulings:\n +{more} more come .*\n.* 4.\n.* 5.\nUndone", told["text"])
