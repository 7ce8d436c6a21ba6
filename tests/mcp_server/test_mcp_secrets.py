"""Nothing that is sealed reaches a model at a player's seat, through any tool."""

import re
from contextlib import suppress

import pytest
from mcp_kit import seated

from radlog.interfaces.mcp.tools import TOOLS
from radlog.playtest.laws.markers import NUMBER, WORD
from radlog.session import Refused, Session

pytestmark = pytest.mark.anyio

HIDING = {
    "reference-fight": f"add {WORD} hd 1 hidden",
    "raider-toll": f"add Raider called {WORD} hidden",
    "back-alley": f"add {WORD} like Demon hidden",
    "derelict": f"add {WORD} hidden with Logic 3",
    "barrow-door": f"add {WORD} like Bone guard hidden",
}


def with_secrets(scenario):
    session = Session.new(None, scenario=scenario, seed="hush", clock=lambda: 0)
    session.do(f"secret note {WORD}")
    session.do("secret roll d10000", faces=[NUMBER])
    session.do(HIDING[scenario])
    return session


def set_secrets(session, value, but=()):
    """Every secret of the foes that can take it. Returns how many those are."""
    before = session.status().records
    for foe in session.state().named.values():
        for field in sorted(foe.SECRETS - {*but}, reverse=True):
            with suppress(Refused):
                session.do(f'set "{foe.name}" {field} {value}')
    return session.status().records - before


def sentences(session):
    return [it for entry in session.timeline(undone=True) for it in entry.sentences]


async def every_reply(session):
    """To the first player, while nobody moves."""
    (seat, *others), turn = session.status().seats, session.status().records
    rolls = [it.roll for it in sentences(session) if it.roll]
    calls = [("view", {}), ("options", {"commands": True}), ("timeline", {"last": 10_000})]
    calls += [("audit", {"last": 10_000}), ("odds", {}), ("odds", {"dice": "2d6"})]
    calls += [("audit", {"roll": roll}) for roll in rolls[:10] + rolls[-20:]]
    # No refusal may finish the name of somebody hidden.
    verbs = ("attack", "unhide", "set", "")
    calls += [("act", {"text": f"{verb} {WORD[:-1]}", "turn": turn}) for verb in verbs]
    calls += [("chapters", {}), ("stats", {}), ("recap", {}), ("recap", {"secrets": True})]
    calls += [("journal", {}), ("journal", {"title": "handout"})]
    calls += [("search", {"text": it}) for it in (WORD[:-1], "notes", "rolls", "arrivals")]
    calls += [("undo", {"turn": turn}), ("help", {}), ("help", {"topic": "attack"})]
    assert {tool for tool, _ in calls} == {name for name, it in TOOLS.items() if not it.gm_only}
    async with seated(session, seat, taken=["gm", *others]) as call:
        return [await call(tool, **arguments) for tool, arguments in calls]


def found_in(replies, secrets):
    text = "\n".join([*(it["text"] for it in replies), str(replies)])
    return [it for it in secrets if re.search(rf"(?<![\w.]){re.escape(it)}(?!\w)", text, re.I)]


@pytest.mark.parametrize("scenario", HIDING)
async def test_no_reply_holds_a_planted_secret_a_sealed_sentence_or_a_key(scenario):
    session, markers = with_secrets(scenario), [WORD, str(NUMBER)]
    planted, seats = set_secrets(session, NUMBER), list(session.status().seats)
    async with seated(session, "gm", taken=seats) as call:
        assert found_in([await call("timeline", last=10_000)], markers) == markers
    heard = await every_reply(session)
    # In play, a foe's damage would rightly come out.
    for _ in range(planted):
        session.undo()
    async with seated(session, seats[0]) as call:
        heard.append(await call("view"))
        while heard[-1]["options"] and session.status().turns:
            heard.append(await call("act", text=heard[-1]["options"][0], turn=heard[-1]["turn"]))
    assert any(it.get("repeated") is False for it in heard), "the player never acted"
    heard += await every_reply(session)
    keys = session.unrevealed_keys()
    said = sentences(session)
    sealed = {it.text for it in said if it.secret} - {it.text for it in said if not it.secret}
    assert found_in(heard, [*markers, *keys, *sealed]) == []


@pytest.mark.parametrize("scenario", HIDING)
async def test_the_replies_are_the_same_whatever_the_secret_numbers_are(scenario):
    """For numbers too small to search for, such as an Attribute of at most 6."""
    one, other = with_secrets(scenario), with_secrets(scenario)
    dice = ("ability_die", "full_ability_die")  # No die has five sides.
    assert set_secrets(one, 4, but=dice) == set_secrets(other, 5, but=dice) > 0
    assert one.sheets() != other.sheets()
    assert await every_reply(one) == await every_reply(other)
