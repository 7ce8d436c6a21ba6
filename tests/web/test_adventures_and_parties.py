"""An adventure, a spreadsheet and the party's file, in the browser."""

from pathlib import Path

from playwright.sync_api import expect

from radlog.session import Session

PUMP = Path(__file__).parents[2] / "examples" / "the-dry-pump.toml"


def test_the_gm_loads_an_adventure_and_a_bestiary_and_begins_an_encounter(serve, sit, tmp_path):
    served = serve(Session.new(None, rules="rad-hack", seed=1))
    gm, beasts = sit(served, "gm"), tmp_path / "beasts.csv"
    beasts.write_text("My beasts\r\nName;HD\r\nZoë's Rat;2\r\n", encoding="utf-8-sig")
    for file in (PUMP, beasts):
        gm.get_by_role("button", name="Load", exact=True).click()
        gm.locator("[type=file]").set_input_files(file)
        expect(gm.locator("#dialog")).to_be_hidden()
    expect(gm.locator("#roster")).to_contain_text("3 encounters waiting")
    assert served.session.state().content[-1].name == "Zoë's Rat"
    gm.get_by_role("button", name="Load", exact=True).click()
    gm.locator("#dialog").get_by_role("button", name="The sump").press("Enter")
    expect(gm.locator("#roster")).to_contain_text("Sump Eel 2")
    player = sit(served, "Burr")
    expect(player.locator("body")).to_contain_text("black water")
    expect(player.locator("body")).not_to_contain_text("encounters waiting")


def test_only_the_gm_can_save_the_party(serve, tmp_path):
    served = serve(Session.new(None, scenario=PUMP, seed=1))
    assert served.client("Burr").get("/api/party").status_code == 403
    (tmp_path / "party.toml").write_bytes(served.client("gm").get("/api/party").content)
    other = Session.new(None, scenario=tmp_path / "party.toml")
    assert other.sheet("Burr") == served.session.sheet("Burr")
