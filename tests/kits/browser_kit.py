"""Driving the table's page as its users do."""

from playwright.sync_api import expect


def until(page, selector):
    """Playwright's own waits look less and less often, which adds up over a fight."""
    page.evaluate(
        """([selector, ms]) => new Promise((found, missing) => {
            setTimeout(missing, ms, new Error(`The page never showed ${selector}`));
            const look = () => document.querySelector(selector) && found(watch.disconnect());
            const watch = new MutationObserver(look);
            watch.observe(document.body, { attributes: true });
            look();
        })""",
        [selector, 60_000],
    )


def shows_all_of(session, *pages):
    for page in pages:
        until(page, f"body[data-records='{len(session.records())}']")


def press(session, button):
    """By keyboard, where presses in quick succession are not taken for a double tap."""
    page, before = button.page, len(session.records())
    shows_all_of(session, page)
    button.press("Enter")
    until(page, f"body:not([data-records='{before}'], [aria-busy=true])")


def button(page, name, within="body"):
    return page.locator(within).get_by_role("button", name=name, exact=True).first


def open_form(page, verb):
    """Its button may be folded away."""
    page.locator("#tools").get_by_text(verb, exact=True).last.dispatch_event("click")
    expect(page.locator("form.command")).to_have_attribute("data-verb", verb)
    return page.locator("form.command")


def middle(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def stop_the_clock_for_taps(page):
    """Every tap then seems to come at once after the last, however slow this machine is."""
    page.evaluate("""void Object.defineProperty(MouseEvent.prototype, "timeStamp", { value: 0 })""")
