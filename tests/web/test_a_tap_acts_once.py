"""An action does what was meant, once, on bad Wi-Fi and under a hasty finger."""

import pytest
from browser_kit import (
    button,
    middle,
    open_form,
    press,
    shows_all_of,
    stop_the_clock_for_taps,
    until,
)
from core_kit import fight, told
from kit import play
from playwright.sync_api import expect
from relay_kit import Relay

from radlog.session import Session


@pytest.fixture
def on_bad_wifi(serve, visit):
    """Gives the relay, and the phone of a seat that reaches the table through it."""
    relays = []

    def sit(session, seat):
        server = serve(session).server
        relays.append(relay := Relay(server.address.port).__enter__())
        link = server.link(seat).replace(f":{server.address.port}/", f":{relay.port}/")
        page = visit(link, phone=True, clock=True)
        expect(page.locator("#seal")).to_have_attribute("data-checked", str(len(session.records())))
        return relay, page

    yield sit
    for relay in relays:
        relay.__exit__()


def commands_by(session, seat):
    return len([it for it in session.records() if it.seat == seat])


def test_a_stalled_tap_shows_as_waiting_and_is_not_played_in_a_later_round(on_bad_wifi):
    session = fight()
    relay, ada = on_bad_wifi(session, "Ada")
    relay.stalled = True
    ada.locator("#turn [data-do]").first.tap()
    expect(ada.locator("#turn .pending")).to_have_count(1)
    ada.clock.fast_forward(5_000)
    expect(ada.locator("#signal")).to_contain_text("out of reach. “Ada attack Thug-1” waits")
    expect(ada.locator("#signal")).to_be_in_viewport()
    play(session, "Ada pass", "auto 3", "enemies")
    assert "Ada" in session.status().turns[0].up
    relay.stalled = False
    expect(ada.locator("#toast")).to_contain_text("moved on")
    expect(ada.locator("#signal")).to_be_empty()
    assert commands_by(session, "Ada") == 0


def test_a_phone_that_hears_nothing_says_so_and_its_tap_counts_if_nothing_changed(on_bad_wifi):
    session = fight()
    relay, ada = on_bad_wifi(session, "Ada")
    relay.stalled = True
    ada.clock.fast_forward(5_000)
    expect(ada.locator("#signal")).to_have_text(
        "The table is out of reach. What you see may be old."
    )
    ada.locator("#turn [data-do]").first.tap()
    relay.stalled = False
    until(ada, "body[aria-busy=false]")
    assert commands_by(session, "Ada") == 1


def test_a_purchase_whose_reply_is_lost_is_made_once_through_more_taps_and_a_reload(on_bad_wifi):
    session = fight("end", "set Ada slugs 50")
    relay, ada = on_bad_wifi(session, "Ada")
    form = open_form(ada, "buy")
    with ada.expect_response("**/show/form"):
        form.get_by_label("Ware").select_option("Arrows")
    relay.losing_replies = True
    button(ada, "Do it").press("Enter")
    expect(ada.locator("dialog .signal")).to_contain_text("“buy” waits")
    button(ada, "Do it").press("Enter")
    relay.losing_replies, relay.stalled = False, True
    ada.evaluate("setTimeout(() => location.reload())")
    with ada.expect_event("load"):
        relay.stalled = False
    until(ada, "body[data-records][aria-busy=false]")
    assert (commands_by(session, "Ada"), session.state().named["Ada"].slugs) == (1, 45)


def test_real_dice_are_used_or_refused_and_never_wait_for_another_roll(serve, sit):
    served = serve(fight("Ada always dice ask", "Ada attack Thug 1"))
    session, gm = served.session, sit(served, "gm")
    dice = gm.locator("#command").get_by_label("Faces of real dice")
    dice.fill("19")
    button(gm, "Roll it for me").press("Enter")
    expect(gm.locator("#toast")).to_contain_text("Real dice are still filled in.")
    button(gm, "Play one action for me").press("Enter")
    expect(gm.locator("#toast")).to_contain_text("takes no faces")
    button(gm, "Let an expert play one").press("Enter")
    expect(gm.locator("#toast")).to_contain_text("takes no real dice")

    session.do("19")
    expect(gm.locator("#toast")).to_contain_text("the real dice (19) were not used")
    expect(dice).to_have_value("")

    dice.fill("6")
    open_form(gm, "roll").get_by_label("Dice", exact=True).fill("d6")
    press(session, button(gm, "Do it"))
    assert "The GM rolls d6: 6 (entered by hand)" in told(session)
    expect(dice).to_have_value("")


def test_undo_and_redo_stay_where_they_are(serve, sit):
    served = serve(fight())
    session, pages = served.session, [sit(served, "gm"), sit(served, "Ada")]

    def places():
        shows_all_of(session, *pages)
        return [it.bounding_box() for page in pages for it in page.locator(".history").all()]

    session.do("pass", seat="Ada")
    before = places()
    session.undo(seat="Ada")
    assert (len(before), places()) == (4, before)


def test_the_second_half_of_a_double_tap_reaches_nothing(serve, sit):
    served = serve(fight())
    session, gm = served.session, sit(served, "gm")
    stop_the_clock_for_taps(gm)
    open_form(gm, "note").get_by_label("Text").fill("once")
    where, before = middle(button(gm, "Do it")), len(session.records())
    gm.evaluate("window.hasty = true")
    gm.mouse.click(*where)
    expect(gm.locator("dialog")).to_be_hidden()
    gm.evaluate("document.addEventListener('click', () => (window.fell = true))")
    gm.mouse.click(*where)
    assert (gm.evaluate("window.fell"), len(session.records())) == (None, before + 1)

    # This one would land on the dialog that the first half opened, or beside it.
    where = middle(button(gm, "Ada", "#roster"))
    gm.mouse.click(*where)
    expect(gm.locator("dialog .sheet")).to_be_visible()
    gm.mouse.click(*where)
    assert gm.locator("dialog .sheet").is_visible()


def test_the_piece_that_is_being_placed_stays_in_hand(serve, sit):
    served = serve(Session.new(None, scenario="warehouse-demon", seed="map"))
    gm = sit(served, "gm")
    gm.get_by_label("Place freely").check()
    gm.locator("[data-hex=C3]").press("Enter")
    expect(gm.locator("#toast")).to_have_text("Tap a piece first, and then a hex.")
    gm.locator("[data-piece=Demon]").press("Enter")
    for hex in ("C3", "C7"):
        press(served.session, gm.locator(f"[data-hex={hex}]"))
        assert served.session.state().named["Demon"].hex == hex
