"""The table as people use it: in Chromium, over plain HTTP, on a laptop and on phones."""

import hashlib
import json

import pytest
from browser_kit import button, press, shows_all_of
from core_kit import fight, told
from kit import play
from playwright.sync_api import expect

from radlog.interfaces.web import api, replay
from radlog.interfaces.web.server import Server
from radlog.session import Session, scenarios

MARKUP = "<img src=x onerror=alert(1)>&amp;'"


def take_a_turn(session, pages):
    """Whoever is up presses their first button, and the GM lets the enemies act."""
    seat = session.options()[0].seat
    page = pages.get(seat, pages["gm"])
    shows_all_of(session, page)
    enemies = seat == "gm" and not session.status().decision
    press(session, page.locator("[data-do=enemies]" if enemies else "#turn [data-do]").first)


def fill_in(session, page, verb, **fields):
    button(page, verb, "#tools").press("Enter")
    for name, value in fields.items():
        page.locator("dialog").get_by_label(name, exact=True).fill(value)
    press(session, button(page, "Do it"))


def test_a_gm_and_two_players_fight_with_a_reaction_an_undo_and_a_contested_roll(serve, sit):
    served = serve(Session.new(None, scenario="back-alley", seed="17"))
    session, pages = served.session, {seat: sit(served, seat) for seat in ("gm", "Mara", "Ivo")}
    gm, mara, ivo = pages.values()
    assert mara.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]

    while not ((asked := session.status().decision) and asked.topic == "protect"):
        take_a_turn(session, pages)
    shows_all_of(session, gm, mara, ivo)
    expect(ivo.locator(".decision")).to_contain_text(asked.question)
    expect(mara.locator("#turn")).to_contain_text("Ivo is deciding")
    expect(mara.locator("#turn button")).to_have_count(0)
    press(session, button(ivo, "yes"))
    while session.status().decision:
        take_a_turn(session, pages)

    shows_all_of(session, gm, mara)
    roster = mara.locator("#roster").inner_html()
    expect(gm.locator("[data-do=undo]")).to_contain_text(session.status().undo.split(": ", 1)[1])
    press(session, gm.locator("[data-do=undo]"))
    expect(mara.locator("#story .undone").last).to_be_attached()
    assert mara.locator("#roster").inner_html() != roster
    press(session, gm.locator("[data-do=redo]"))
    expect(mara.locator("#story .undone")).to_have_count(0)
    assert mara.locator("#roster").inner_html() == roster

    button(mara, "Log").tap()
    roll = mara.locator("#story button.roll").last
    roll.tap()
    expect(mara.locator(".thrown")).to_contain_text("Not yet revealed")
    mara.get_by_label("What looks wrong?").fill("Too lucky")
    press(session, button(mara, "Contest", "dialog"))
    button(gm, "Settle it").click()
    expect(gm.locator("dialog")).to_contain_text("Too lucky")
    gm.locator("dialog [name=text]").fill("It stands.")
    press(session, button(gm, "Reveal and rule"))
    button(gm, "Close").click()
    expect(mara.locator(".thrown")).to_contain_text("Proven")
    button(mara, "Close").tap()
    mara.locator(".tabs [data-tab=play]").tap()

    # To keep the rest of the fight short.
    play(session, "remove Agent-3", "remove Agent-4", "remove Turncoat")
    play(session, "set Agent-1 energy 1", "set Agent-2 energy 1")
    while session.status().turns:
        take_a_turn(session, pages)
    for page in pages.values():
        expect(page.locator("#turn")).to_contain_text("No encounter is under way")
        expect(page.locator("#seal")).to_have_attribute("data-checked", str(len(session.records())))
    assert {it.seat for it in session.records()} == {"gm", "Mara", "Ivo"}
    assert session.verify().ok


@pytest.mark.parametrize("scenario", {it.rules.id: it.name for it in scenarios()}.values())
def test_each_system_is_played_on_the_same_page(serve, sit, scenario):
    served = serve(Session.new(None, scenario=scenario, seed="page"))
    session = served.session
    while (seat := session.options()[0].seat) == "gm":
        session.auto(1)
    pages = {"gm": sit(served, "gm"), seat: sit(served, seat)}
    for _ in range(5):
        take_a_turn(session, pages)
    phone = pages[seat]
    assert seat in {it.seat for it in session.records()}
    assert phone.evaluate("document.querySelector('#play').scrollWidth") <= 390
    button(phone, "Sheet").tap()
    phone.locator("#own button.number").first.tap()
    expect(phone.locator("dialog h2")).to_contain_text("Why is")


def test_a_gm_runs_an_evening_without_typing_a_command(serve, sit, visit, tmp_path, monkeypatch):
    monkeypatch.setattr(api.reading, "_ODDS_RUNS", 20)
    monkeypatch.setattr(api.reading, "_ODDS_WORKERS", 1)
    served = serve(Session.new(None, rules="rad-hack", seed="evening"))
    session, gm = served.session, sit(served, "gm")
    party = tmp_path / "party.toml"
    party.write_text('[[characters]]\r\nname = "Zoë"\r\nhp = 9', encoding="utf-8-sig")
    button(gm, "Load a scenario").click()
    gm.locator("[type=file]").set_input_files(party)
    expect(gm.locator("#roster")).to_contain_text("Zoë")

    button(gm, "Seats").click()
    gm.locator("dialog summary").first.click()
    expect(gm.get_by_alt_text("QR code of the link for Zoë")).to_be_visible()
    zoe = visit(gm.locator("dialog a").first.inner_text(), phone=True)
    expect(zoe.locator("#self")).to_contain_text("Zoë")
    button(gm, "Close").click()
    fill_in(session, gm, "seat", Seat="Guest")
    expect(gm.locator("dialog summary")).to_contain_text(["Zoë", "Guest", "Spectators"])
    button(gm, "Close").click()

    fill_in(session, gm, "add", Name=MARKUP, HD="1")
    fill_in(session, gm, "note", Text=MARKUP)
    fill_in(session, gm, "start")
    for page in (gm, zoe):
        expect(page.locator("#roster .foe h3")).to_have_text(MARKUP)
        expect(page.locator("#story .note")).to_have_text(f"The GM notes: {MARKUP}")
        expect(page.locator("main img")).to_have_count(0)

    gm.locator("[data-name=Zoë] button.number").first.click()
    button(gm, "Set it").click()
    gm.locator("dialog [name=value]").fill("3")
    press(session, button(gm, "Do it"))
    expect(zoe.locator("#self .health b")).to_have_text("3")
    gm.locator("#story button.n").last.click()
    button(gm, "Change it").click()
    gm.locator("dialog [name=value]").fill("5")
    button(gm, "Preview").click()
    expect(gm.locator("dialog")).to_contain_text("3 → 5")
    press(session, button(gm, "Amend the game"))
    expect(zoe.locator("#self .health b")).to_have_text("5")

    button(gm, "Odds from here").click()
    expect(gm.locator(".figure")).to_contain_text("%")
    gm.keyboard.press("Escape")
    fill_in(session, gm, "end")
    fill_in(session, gm, "end sitting")
    expect(zoe.locator("#top")).to_contain_text("sitting 2")

    button(gm, "Seats").click()
    gm.locator("dialog summary").first.click()
    button(gm, "Revoke this link").click()
    expect(zoe.locator("#no-seat")).to_contain_text("This link opens no seat")
    expect(gm.locator("dialog a").first).to_have_text(served.server.link("Zoë"))


def test_the_command_box_completes_refuses_and_takes_an_override(serve, sit):
    served = serve(fight())
    session, gm = served.session, sit(served, "gm")
    box = gm.get_by_label("Command", exact=True)
    gm.keyboard.type("/Ada att")
    expect(gm.locator("#words")).to_have_text("attack")
    gm.keyboard.press("Tab")
    gm.keyboard.type("dragon\n")
    expect(gm.locator("#toast")).to_contain_text("dragon")
    expect(box).to_have_value("Ada attack dragon")
    box.fill("Ada attack Thug 1")
    gm.get_by_label("Faces of real dice").fill("17")
    gm.get_by_label("Override").check()
    press(session, box)
    expect(gm.locator("#story .roll").last).to_contain_text("17 Ada · attack override")
    gm.keyboard.press("Control+z")
    expect(gm.locator("#story .undone")).to_have_count(1)


def test_a_player_enters_real_dice_gives_a_phrase_and_takes_the_log_home(serve, sit):
    served = serve(fight("allow dice Ada"))
    session, ada = served.session, sit(served, "Ada")
    press(session, ada.get_by_role("switch"))
    press(session, ada.locator("#turn [data-do]").first)
    expect(ada.locator(".keypad button")).to_have_count(20)
    press(session, button(ada, "17", ".keypad"))
    assert "Ada rolls d20 for attack: 17 (entered by hand)" in told(session)
    ada.locator("#seal").tap()
    with ada.expect_download() as download:
        button(ada, "Export the log").tap()
    assert download.value.path().read_bytes() == session.export_bytes(seat="Ada")
    ada.get_by_label("Your phrase").fill("glow worm")
    press(session, button(ada, "Mix in"))
    assert "Ada mixes a phrase into the dice: glow worm" in told(session)
    play(session, "undo", "allow dice Ada off")
    press(session, ada.locator("#turn [data-do]").first)
    expect(ada.locator(".decision")).to_have_count(0)


def test_a_double_tap_and_a_lost_reply_each_act_once(serve, sit):
    served = serve(fight())
    session, gm = served.session, sit(served, "gm")
    before = len(session.records())
    # The second tap comes when the next character's button is already in the same place.
    gm.locator("#turn [data-do]").first.evaluate("""async (first) => {
        const tap = (it) => {
            const event = new MouseEvent("click", { bubbles: true, detail: 1 });
            it.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 0 }));
        };
        tap(first);
        const busy = () => first.isConnected || document.body.ariaBusy === "true";
        while (busy()) await new Promise((wake) => setTimeout(wake));
        tap(document.querySelector("#turn [data-do]"));
    }""")
    sent = []

    def lose_the_first_reply(route):
        sent.append(route.request.post_data)
        reply = route.fetch()
        return route.fulfill(response=reply) if sent[1:] else route.abort()

    gm.route("**/api/do", lose_the_first_reply)
    press(session, gm.locator("#turn [data-do]").first)
    assert (len(sent), len(set(sent)), len(session.records())) == (2, 1, before + 2)


def set_asleep(page, asleep):
    page.evaluate(f"""Object.defineProperty(document, "hidden", {{
        value: {json.dumps(asleep)}, configurable: true }});
        document.dispatchEvent(new Event("visibilitychange"))""")


def test_a_phone_that_slept_through_an_undo_and_a_restart_catches_up(sit, visit, tmp_path):
    path = tmp_path / "g.radlog"
    with fight("set Ada hp 4", path=path) as session, Server(session, 0).in_background() as server:
        ada = visit(server.link("Ada"), phone=True)
        expect(ada.locator("#self .health b")).to_have_text("4")
        set_asleep(ada, True)
        session.undo()
    with Session.open(path) as session, Server(session, server.address.port).in_background():
        session.do("note meanwhile")
        expect(ada.locator("#self .health b")).to_have_text("4")
        set_asleep(ada, False)
        expect(ada.locator("#self .health b")).to_have_text("10")
        expect(ada.locator("#story .undone")).to_contain_text("hp to 4")
        expect(ada.locator("#seal")).to_have_attribute("data-checked", str(len(session.records())))


@pytest.mark.parametrize("instead", [(), ("note one", "note two")], ids=["cut", "rewritten"])
def test_a_phone_notices_by_itself_that_the_log_is_not_the_one_it_saw(visit, tmp_path, instead):
    with fight(path=tmp_path / "g.radlog") as session:
        session.links.token_of("Ada")
    earlier = (tmp_path / "g.radlog").read_bytes()
    with Session.open(tmp_path / "g.radlog") as session:
        session.do("Ada attack Thug 1")
        with Server(session, 0, names=["table.test"]).in_background() as server:
            ada, n = visit(server.link("Ada"), phone=True), len(session.records())
            expect(ada.locator("#seal")).to_have_attribute("data-checked", str(n))
    (tmp_path / "g.radlog").write_bytes(earlier)
    with Session.open(tmp_path / "g.radlog") as session:
        for text in instead:
            session.do(text)
        with Server(session, server.address.port, names=["table.test"]).in_background():
            ada.reload()
            expect(ada.locator("#alarm")).to_contain_text(f"no longer holds record {n}")


def test_the_phones_sha256_agrees_with_pythons(serve, sit):
    texts = ["a" * n for n in range(130)] + ["Zoë ☢ 🎲" * 500]
    hashed = sit(serve(fight()), "Ada").evaluate(
        "async (texts) => texts.map((await import('/static/sha256.js')).sha256)", texts
    )
    assert hashed == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_a_tap_on_the_map_places_a_piece_for_all_to_see(serve, sit):
    served = serve(Session.new(None, scenario="warehouse-demon", seed="map"))
    gm, sam = sit(served, "gm"), sit(served, "Sam")
    gm.locator("[data-piece=Demon]").click()
    gm.get_by_label("Place freely").check()
    gm.locator("[data-hex=C3]").click()
    expect(sam.locator("[data-on=C3] title")).to_have_text("Demon")
    expect(sam.locator("[data-piece]")).to_have_count(1)


def test_the_keyboard_picks_a_piece_up_and_leads_it_over_the_map(serve, sit):
    served = serve(Session.new(None, scenario="warehouse-demon", seed="map"))
    served.session.do("place Demon D2")
    gm = sit(served, "gm")
    gm.get_by_label("Place freely").check()
    gm.locator("[data-piece=Demon]").focus()
    # Up to the edge and against it, over the blocked E2 and E3, and down a column.
    for arrow in ("Up", "Up", "Right", "Down", "Down", "Right", "Right", "Down"):
        gm.keyboard.press(f"Arrow{arrow}")
    gm.keyboard.press("Enter")
    expect(gm.locator("[data-piece=Demon]")).to_have_attribute("aria-label", "Demon on G4")
    expect(gm.locator("[data-hex=G4]")).to_be_focused()


def test_a_piece_is_placed_on_squares_by_tap_and_by_keyboard(serve, sit):
    served = serve(Session.new(None, scenario="warehouse-demon", seed="map"))
    play(served.session, "map 9 by 6 squares walls C3", "place Demon G1")
    gm = sit(served, "gm")
    gm.get_by_label("Place freely").check()
    demon = gm.locator("[data-piece=Demon]")
    demon.click()
    gm.locator("[data-hex=E4]").click()
    expect(demon).to_have_attribute("aria-label", "Demon on E4")
    demon.focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        gm.keyboard.press(key)
    expect(demon).to_have_attribute("aria-label", "Demon on F5")


def test_the_gms_page_reminds_by_the_real_clock_until_it_is_done(serve, sit, monkeypatch):
    def set_clock(minutes):
        monkeypatch.setattr("radlog.interfaces.reminder_timer.monotonic", lambda: 60 * minutes)

    set_clock(0)
    served = serve(fight())
    gm, ada = sit(served, "gm"), sit(served, "Ada")
    reminder = gm.locator(".reminder")
    expect(reminder).to_have_count(0)
    set_clock(15)
    expect(reminder).to_contain_text("A random encounter roll is due.")
    button(gm, "Not now").click()
    press(served.session, gm.locator("#turn [data-do]").first)
    shows_all_of(served.session, ada)
    assert (reminder.count(), ada.locator(".reminder").count()) == (0, 0)
    set_clock(30)
    press(served.session, button(gm, "wander", ".reminder"))
    assert "random encounter" in told(served.session)
    expect(reminder).to_have_count(0)


@pytest.mark.parametrize("packed", [False, True], ids=["plain", "packed"])
def test_the_replay_works_as_one_offline_file(radlog, visit, tmp_path, monkeypatch, packed):
    if packed:
        monkeypatch.setattr(replay, "_LARGEST_PLAIN", 0)
    plays = ("set Ada hp 7", "set Ada hp 1", "undo", f"note </script>{MARKUP}", "set Ada hp 4")
    fight(*plays, path=tmp_path / "g.radlog").close()
    radlog("replay", "g.radlog", "--html", "g.html")
    assert ("The GM notes" in (tmp_path / "g.html").read_text(encoding="utf-8")) != packed
    page = visit((tmp_path / "g.html").as_uri())
    hp = page.locator("[data-name=Ada] .health b")
    expect(hp).to_have_text("10")
    for key, then in (("End", "4"), ("ArrowLeft", "7")):
        page.keyboard.press(key)
        expect(hp).to_have_text(then)
    expect(page.locator(".note")).to_have_text(f"The GM notes: </script>{MARKUP}")
    expect(page.locator(".chart h2")).to_have_text(["Health", "Rads"])
    expect(page.locator(".chart").first.locator("path")).to_have_count(4)
    expect(page.locator(".undone")).to_have_count(0)
    page.get_by_label("Show what was undone").check()
    slider = page.get_by_label("Step", exact=True)
    slider.fill(str(int(slider.input_value()) - 2))
    expect(hp).to_have_text("1")
    page.evaluate("void (setInterval = (tick) => (window.tick = tick))")  # The test keeps the time.
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    expect(hp).to_have_text("7")
    page.evaluate("tick(), tick()")
    expect(hp).to_have_text("4")
    expect(button(page, "Play")).to_be_visible()
