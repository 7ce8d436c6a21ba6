"""The screen tells the truth, its forms can be used with no manual, and it can be read."""

from threading import Event

import pytest
from browser_kit import button, middle, open_form, press, shows_all_of
from core_kit import fight, told
from kit import play
from playwright.sync_api import expect

from radlog.interfaces.web import api, dialogs
from radlog.session import Session

# The truth


def test_a_receipt_says_since_when_and_can_be_saved_and_brought_back(serve, sit, tmp_path):
    served = serve(fight())
    session, ada = served.session, sit(served, "Ada")
    first, receipt = session.status().records, ada.locator("#receipts")
    expect(ada.locator("#seal small")).to_contain_text("since")
    ada.locator("#seal").press("Enter")
    with ada.expect_download() as download:
        button(ada, "Save my receipt").press("Enter")
    download.value.save_as(tmp_path / "receipt.txt")
    assert session.status().receipt in (tmp_path / "receipt.txt").read_text(encoding="utf-8")

    ada.goto("about:blank")
    session.do("Ada pass")
    ada.go_back()
    expect(ada.locator("#seal")).to_have_attribute("data-checked", str(first + 1))
    ada.evaluate("localStorage.clear()")
    ada.reload()
    ada.locator("#seal").press("Enter")
    expect(receipt).to_contain_text(f"at record {first + 1},")
    ada.locator("[data-upload=receipt]").set_input_files(tmp_path / "receipt.txt")
    expect(receipt).to_contain_text(f"at record {first},")

    ada.get_by_text("Bring a receipt back").press("Enter")
    ada.get_by_label("A receipt").fill(fight("Ada pass", "Brick pass").status().receipt)
    button(ada, "Check it").press("Enter")
    expect(ada.locator("#alarm")).to_contain_text(f"no longer holds record {first + 2}")
    button(ada, "Verify").press("Enter")
    expect(ada.locator("dialog .warning")).to_contain_text("Failed.")


def test_the_gm_plays_on_while_the_odds_are_worked_out_and_the_answer_stays(
    serve, sit, monkeypatch
):
    served, asked, played = serve(fight()), Event(), Event()
    odds = api.reading.odds_from(served.session, runs=5, workers=1)

    def slow_odds(*_):
        asked.set()
        played.wait(60)
        return odds

    monkeypatch.setattr(dialogs, "quick_odds", slow_odds)
    session, gm = served.session, sit(served, "gm")
    button(gm, "Odds from here").press("Enter")
    expect(gm.locator("#odds")).to_contain_text("Working out")
    gm.locator("#turn [data-do]").first.click()
    expect(gm.locator("[data-do=undo]")).to_contain_text("Ada")
    played.set()
    press(session, gm.locator("#turn [data-do]").first)
    expect(gm.locator("#odds")).to_contain_text(f"Odds after record {odds.at}")
    assert asked.is_set()


def test_a_scene_between_challenges_leads_to_the_next(serve, sit):
    session = Session.new(None, rules="radiance", seed="a")
    play(session, "create Ada with Logic 4, Navigation 2", "start")
    gm = sit(serve(session), "gm")
    expect(gm.locator("#turn h2")).to_have_text("Encounter 1 waits for its next challenge.")
    button(gm, "challenge…").press("Enter")
    gm.get_by_label("Name").fill("Reef")
    gm.locator("[data-field=skill] [data-suggests]").select_option("Navigation")
    gm.locator("[data-field=difficulty] [data-suggests]").select_option(label="Hard · 13")
    press(session, button(gm, "Do it"))
    expect(gm.locator("#scene")).to_contain_text("Navigation against 13 (Hard)")


def test_one_who_falls_outside_a_fight_is_not_forgotten_and_the_clock_shows(serve, sit):
    session = fight("end", "wait 2 hours", "damage Ada 99 pierce")
    gm = sit(serve(session), "gm")
    expect(gm.locator(".time")).to_contain_text("day 1, 10:0")
    expect(gm.locator(".cue")).to_contain_text("Ada is Out of Action")
    press(session, button(gm, "recover spared"))
    expect(gm.locator(".cue")).to_have_count(0)


# Forms


def test_a_player_makes_a_character_on_the_phone_and_is_told_what_is_wrong_where(serve, sit):
    session = Session.new(None, rules="fallout-d6", seed="a")
    play(session, "seat Kim", "allow characters Kim")
    kim = sit(serve(session), "Kim")
    button(kim, "Create a new one").press("Enter")
    kim.get_by_label("Name").fill("Vi")
    kim.get_by_label("Agility").fill("4D")
    kim.locator("[data-field=skills] [data-suggests]").select_option("guns")
    kim.get_by_label("How much").first.select_option("2D")
    kim.locator("[name=specialisations]").first.fill('"guns: Light Pistol"')
    kim.locator("[name=gear]").first.select_option("Stimpak")
    kim.get_by_label("How many").first.fill("3")
    expect(kim.locator("[name=gear]")).to_have_count(2)
    kim.touchscreen.tap(200, 10)
    button(kim, "Do it").press("Enter")
    expect(kim.locator("[data-field=agility] .problem")).to_contain_text("add up to 18D")
    kim.get_by_label("Charisma").fill("2D")
    press(session, button(kim, "Do it"))
    vi = session.state().named["Vi"]
    assert (session.status().seats["Kim"], str(vi.read("guns")), vi.stock["Stimpak"]) == (
        ["Vi"],
        "6D",
        3,
    )


def test_typing_into_a_list_picks_what_was_typed(serve, sit):
    gm = sit(serve(fight("end", "set Ada slugs 500")), "gm")
    wares = open_form(gm, "buy").get_by_label("Ware")
    wares.focus()
    wares.evaluate("(it) => (it.sameList = true)")
    with gm.expect_response("**/show/form"):
        gm.keyboard.type("Rope")
    expect(gm.get_by_label("Ware")).to_have_value("Rope")
    assert wares.evaluate("(it) => it.sameList && it === document.activeElement")


# The GM's word, on the cards


def test_the_gm_tags_tracks_and_stocks_from_the_cards(serve, sit):
    served = serve(fight())
    session, gm = served.session, sit(served, "gm")

    def rule(whose, verb, **fields):
        button(gm, whose, "#roster").press("Enter")
        button(gm, verb, "dialog").press("Enter")
        for name, value in fields.items():
            gm.locator(f"dialog [name={name}]").fill(value)
        press(session, button(gm, "Do it"))

    rule("Thug 2", "tag…", text="soaked")
    rule("The party", "track…", name="Alarm", value="3", most="4")
    rule("The party", "stock…", item="Rope", count="2")
    press(session, button(gm, "Alarm +1"))
    expect(button(gm, "Alarm +1")).to_be_disabled()
    expect(gm.locator("[data-name=party]")).to_contain_text("Stash Rope \N{MULTIPLICATION SIGN} 2")
    button(gm, "Thug 2", "#roster").press("Enter")
    press(session, button(gm, "Untag soaked"))
    press(session, button(gm, "give the turn"))
    expect(gm.locator("dialog .conditions")).to_have_count(0)
    assert session.status().turns[0].up[0] == "Thug 2"


def test_the_turn_order_is_set_by_dragging_and_by_keyboard(serve, sit):
    served = serve(fight())
    session, gm = served.session, sit(served, "gm")
    names = gm.locator("#roster .card h3")
    gm.mouse.move(*middle(gm.locator("[data-name=Dee] .grip")))
    gm.mouse.down()
    gm.mouse.move(*middle(gm.locator("#roster .rule").first), steps=3)
    gm.mouse.up()
    expect(gm.locator("#story")).to_contain_text("turn order: Dee, Ada, Brick, Cole, Thug 1")
    expect(gm.locator("body")).to_have_attribute("aria-busy", "false")
    grip = gm.locator("[data-name=Dee] .grip")
    for key in ("ArrowDown", "Escape", "ArrowDown", "ArrowDown"):
        grip.press(key)
    press(session, grip)
    assert "turn order: Ada, Brick, Dee, Cole" in told(session)
    assert names.all_inner_texts()[:4] == ["Ada", "Brick", "Dee", "Cole"]
    expect(grip).to_be_focused()


# Reading


def test_a_long_name_small_numbers_and_undone_lines_can_be_read_on_a_phone(serve, sit):
    name = "Bartholomew Featherstonehaugh Jr"
    ada = sit(serve(fight(f"rename Ada {name}", "Brick pass", "undo")), "Ada")
    card = ada.locator("#self .card")
    assert card.bounding_box()["height"] < 200
    assert card.locator(".summary").bounding_box()["width"] > 60
    button(ada, "Sheet").press("Enter")
    boxes = [it.bounding_box() for it in ada.locator("#own button.number").all()]
    assert min(min(it["width"], it["height"]) for it in boxes) >= 44
    expect(ada.locator("#story .undone p").first).to_have_css(
        "text-decoration-line", "line-through"
    )


def test_a_large_map_zooms_pans_and_stays_put_when_a_piece_moves(serve, sit):
    session = Session.new(None, scenario="warehouse-demon", seed="map")
    play(session, "map 26 by 20", "add Lurker like Demon hex M10 hidden")
    gm = sit(serve(session), "gm")
    expect(gm.locator(".piece.unseen title")).to_have_text("Lurker (hidden)")
    spot = gm.locator("[data-hex=N10]")
    small, before = spot.bounding_box()["width"], len(session.records())
    for _ in range(3):
        button(gm, "Zoom in").press("Enter")
    assert spot.bounding_box()["width"] > 3 * small
    x, y = middle(spot)
    gm.mouse.move(x, y)
    gm.mouse.down()
    gm.mouse.move(x - 40, y - 30, steps=2)
    gm.mouse.up()
    assert middle(spot) == pytest.approx((x - 40, y - 30), abs=2)
    session.do("place Demon M9")
    shows_all_of(session, gm)
    assert middle(spot) == pytest.approx((x - 40, y - 30), abs=2)
    assert (len(session.records()), gm.locator("#toast").is_hidden()) == (before + 1, True)


def test_a_phone_replays_a_long_step_from_its_beginning_and_saves_what_opens(serve, sit, tmp_path):
    ada = sit(serve(fight("Ada pass", "auto 3", "add Rat hd 1 count 20")), "Ada")
    button(ada, "Replay").press("Enter")
    button(ada, "Last step").press("Enter")
    step = ada.locator(".told .entry").last
    assert step.bounding_box()["height"] > ada.locator(".told").bounding_box()["height"]
    expect(step.locator(".n")).to_be_in_viewport()
    with ada.expect_download() as download:
        button(ada, "Save").press("Enter")
    assert download.value.suggested_filename.endswith(".html")
    button(ada, "Close").press("Enter")
    ada.locator("#seal").press("Enter")
    with ada.expect_download() as download:
        button(ada, "Export the log").press("Enter")
    # Over plain HTTP, Chrome lets text files through.
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    with Session.open(saved) as export:
        assert (saved.suffix, export.verify().ok) == (".txt", True)
