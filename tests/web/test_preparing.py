import re
from pathlib import Path

import pytest
from core_kit import fight
from playwright.sync_api import expect

from radlog.domain.common.adventures import prepared
from radlog.interfaces.web.preparing.routes import ROUTES
from radlog.playtest import Plan, playtest
from radlog.playtest.studies.forecast import if_begun_now
from radlog.session import Session
from radlog.session.scenario_files.loading import check_scenario

ADVENTURE = Path(__file__).parents[2] / "examples" / "the-dry-pump.toml"
CHALLENGE = {"name": "The door", "attribute": "Strength", "skill": "Athletics", "untrained": True}


@pytest.fixture(autouse=True)
def _brief_forecasts(monkeypatch):
    monkeypatch.setattr("radlog.interfaces.web.preparing.routes._FORECAST", Plan(3, "test", 1))


def duel():
    """Every blow hits and takes 1 hp, so with 1 hp each, whoever goes first wins."""
    action = {"name": "strike", "target": "foe", "effects": [{"change": "target.hp", "by": "-1"}]}
    tables = {
        "rules": "freeform",
        "system": {"initiative": "d1000", "down": "@hp <= 0", "actions": [action]},
        "characters": [{"name": "Ann", "gauges": {"hp": 1}}],
        "enemies": [{"name": "Ogre", "count": 0, "gauges": {"hp": 1}}],
    }
    return Session.new(None, scenario=check_scenario("duel", tables))


def win_rate(session, runs=200, **encounter):
    variant = if_begun_now(session.state(), {"enemies": [{"name": "Ogre"}], **encounter})
    return playtest(variant, Plan(runs, "test", 1)).win_rate


def test_each_run_of_a_forecast_rolls_its_own_initiative_and_the_game_stays_as_it_is():
    session = duel()
    before = session.status()
    assert win_rate(session) == pytest.approx(0.5, abs=0.11)
    assert win_rate(session, 20, surprise="foes") == 1
    assert session.status() == before


def test_a_forecast_takes_the_party_as_it_stands_even_in_mid_fight():
    session = duel()
    for command in ("set Ann max_hp 2", "set Ann hp 2", "add Ogre 5", "start"):
        session.do(command)
    assert win_rate(session, 20) == 1


def test_nothing_of_preparing_is_open_to_a_player(serve):
    served = serve(fight())
    asked = {"json": {"encounter": {"name": "Rats"}}, "params": {"name": "Rats"}}
    calls = [(way, it.path) for it in ROUTES.routes for way in it.methods - {"OPTIONS"}]
    for seat, status in ((None, 401), ("Ada", 403), ("table", 403)):
        client = served.client(seat)
        assert {client.request(*it, **asked).status_code for it in calls} == {status}


@pytest.mark.parametrize(
    ("scenario", "creature", "more"),
    [
        ("slaver-camp", {"name": "Cannibal"}, {}),
        ("raider-toll", {"creature": "Raider"}, {}),
        ("back-alley", {"name": "Agent"}, {}),
        ("barrow-door", {"name": "Bone guard"}, {}),
        ("embassy-ball", {"name": "Guard"}, {"challenges": [CHALLENGE]}),
    ],
)
def test_every_system_has_a_bestiary_a_form_and_odds(serve, scenario, creature, more):
    gm = serve(Session.new(None, scenario=scenario, seed=1)).client("gm")
    draft = {"encounter": {"enemies": [creature], **more}}
    assert f"Add {next(iter(creature.values()))}" in gm.get("/prepare/bestiary").text
    assert 'name="enemies.0.count"' in gm.post("/prepare/editor", json=draft).text
    odds = gm.post("/prepare/forecast", json=draft).text
    assert re.search(r"\d+%</span> that the party wins", odds), odds
    assert "could not be played" not in odds


def test_a_mistake_is_placed_in_plain_words_and_nothing_is_kept(serve):
    served = serve(fight())
    draft = {"encounter": {"name": "Rats", "enemies": [{"name": "Rat", "hd": 1, "count": 0}]}}
    refusal = served.client("gm").post("/prepare/keep", json=draft).json()["error"]
    assert refusal.startswith("Enemies 1, count: ")
    assert "Enemies 1, count: " in served.client("gm").post("/prepare/forecast", json=draft).text
    draft["encounter"]["enemies"] = [{}]
    refusal = served.client("gm").post("/prepare/keep", json=draft).json()["error"]
    assert refusal == "Enemies 1: fill in its name."
    assert not served.session.state().prepared


def test_an_adventures_encounter_is_the_same_after_a_pass_through_the_editor(serve):
    served = serve(Session.new(None, scenario=ADVENTURE))
    gm, before = served.client("gm"), prepared(served.session.state())
    for name in before:
        draft = {"encounter": gm.get("/prepare/encounter", params={"name": name}).json()}
        assert gm.post("/prepare/editor", json=draft).is_success
        assert gm.post("/prepare/keep", json=draft).is_success
    assert prepared(served.session.state()) == before


def test_what_is_read_aloud_can_be_edited_and_taken_away(serve):
    served = serve(duel())
    gm = served.client("gm")

    def kept_with(text):
        draft = {"name": "Ford", "enemies": [{"name": "Ogre"}], "read_aloud": text}
        assert gm.post("/prepare/keep", json={"encounter": draft}).is_success
        return gm.get("/prepare/encounter", params={"name": "Ford"}).json().get("read_aloud")

    texts = ["It rains.", "It snows.", "It snows.", ""]
    assert [kept_with(it) for it in texts] == [*texts[:3], None]
    served.session.do("begin Ford")
    assert not re.search(b"rains|snows", served.session.export_bytes(seat="table"))


def test_the_gm_puts_an_encounter_together_sees_its_odds_keeps_it_and_begins_it(serve, sit):
    served = serve(duel())
    page = sit(served, "gm")
    page.click("[data-prepare]")
    page.fill("#find", "troll")
    expect(page.locator("#none")).to_be_visible()
    page.fill("#find", "OGR")
    page.dblclick("[aria-label='Add Ogre']")
    expect(page.locator("[name='enemies.0.count']")).to_have_value("2")
    expect(page.locator("#forecast .figure")).to_have_text("0%")
    page.fill("[name='enemies.0.count']", "1")
    page.click("text=Surprise, setting and notes")
    page.select_option("[name=surprise]", label="foes")
    expect(page.locator("#forecast .figure")).to_have_text("100%")
    page.click("text=Keep for later")
    expect(page.locator("#draft .problem")).to_contain_text("a name")
    page.fill("[name=name]", "The <b>ford")
    page.reload()
    page.click("text=Keep for later")
    expect(page.locator("#kept h3")).to_have_text("The <b>ford")
    assert b"ford" not in served.session.export_bytes(seat="table")
    page.click("#kept >> text=Begin")
    expect(page.locator("#roster")).to_contain_text("Ogre")
    assert served.session.state().active == ["The <b>ford"]


def test_a_fight_that_no_agent_can_end_has_no_odds_and_is_not_called_lost(serve, monkeypatch):
    monkeypatch.setattr("radlog.interfaces.web.api.reading._ODDS_RUNS", 3)
    session = Session.new(None, rules="freeform")
    for command in ("create Ann with hp 9", "add Ogre with hp 5", "start"):
        session.do(command)
    gm, draft = serve(session).client("gm"), {"encounter": {"enemies": [{"name": "Ogre"}]}}
    for page in (gm.post("/prepare/forecast", json=draft), gm.get("/show/odds")):
        assert ("There are no odds" in page.text, "0%" in page.text) == (True, False)
        assert "Compare the choices" not in page.text


@pytest.mark.parametrize("seat", ["gm", "Ada"])
def test_a_tap_counts_though_the_gm_kept_an_encounter_while_it_was_on_its_way(serve, seat):
    served = serve(fight())
    tap = {"text": "pass", "seen": served.session.status().records}
    draft = {"name": "Rats", "enemies": [{"name": "Rat", "hd": 1}], "read_aloud": "They squeak."}
    assert served.client("gm").post("/prepare/keep", json={"encounter": draft}).is_success
    assert served.client(seat).post("/api/do", json=tap).is_success


@pytest.mark.parametrize("seat", ["gm", "Ada"])
def test_an_encounter_is_kept_while_a_question_is_open_and_the_answer_still_counts(serve, seat):
    served = serve(fight("allow dice Ada", "Ada always dice ask", "Ada attack Thug 1"))
    seen = served.session.status().records
    draft = {"name": "Rats", "enemies": [{"name": "Rat", "hd": 1}]}
    assert served.client("gm").post("/prepare/keep", json={"encounter": draft}).is_success
    client = served.client(seat)
    assert client.post("/api/do", json={"text": "undo", "seen": seen}).status_code in (403, 409)
    assert client.post("/api/do", json={"text": "answer 19", "seen": seen}).is_success
    assert [*prepared(served.session.state())] == ["Rats"]
