"""A model catches up on the campaign."""

import pytest
from looking_back_kit import campaign
from mcp_kit import seated

pytestmark = pytest.mark.anyio


async def test_a_model_finds_a_moment_and_reads_its_chapter():
    async with seated(campaign(), "Cole") as call:
        assert "scene 1: The toll bridge" in (await call("chapters"))["text"]
        (hit,) = (await call("search", text="slavers"))["hits"]
        recap = (await call("recap", chapter=hit["chapter"]))["markdown"]
        assert "two Thugs" in recap
        assert "Rat" not in recap
        told = (await call("timeline", chapter="toll", kind="notes", times=True))["story"]
        assert told[0] == "2027-01-08 19:06"
        stats = (await call("stats", since="2027-01-15"))["stats"]
        assert stats["characters"][0]["damage_dealt"] == 5
        assert "no chapter" in (await call("recap", chapter="dragons"))["refused"]
