"""Run this to follow first-evening.md in Chromium, and take its pictures afresh."""

import re
import shutil
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from radlog.interfaces.web.server import Server
from radlog.session import Session

HERE = Path(__file__).parent
LAPTOP = {"viewport": {"width": 1280, "height": 680}}
PHONE = {"viewport": {"width": 360, "height": 600}, "has_touch": True, "is_mobile": True}


def take(name, *views):
    """Side by side, and in few colours, which keeps the file small."""
    shots = [Image.open(BytesIO(it.screenshot())) for it in views]
    gap, (width, height) = 24, shots[0].size
    picture = Image.new("RGB", ((width + gap) * len(shots) - gap, height), "#2b2e26")
    for n, shot in enumerate(shots):
        picture.paste(shot, (n * (width + gap), 0))
    picture.quantize(64, Image.Quantize.FASTOCTREE).save(HERE / f"first-{name}.png", optimize=True)


def choose(page, *names, within="body"):
    for name in names:
        page.wait_for_selector("body:not([aria-busy=true])")
        page.locator(within).get_by_role("button", name=name, exact=True).first.press("Enter")


def fill_in(page, sheet=None, **fields):
    for name, value in fields.items():
        page.fill(f"dialog [name={name}]", value)
    for n, (field, value) in enumerate((sheet or {}).items()):
        page.locator("dialog [name=sheet]").nth(n).fill(field)
        page.locator("dialog [name='sheet.amount']").nth(n).fill(value)


def do_it(page, **fields):
    fill_in(page, **fields)
    choose(page, "Do it")
    page.wait_for_selector("form.command", state="detached")


def all_see(game, *pages):
    for page in pages:
        page.wait_for_selector(f"body[data-records='{game.status().records}']")


def gather(gm):
    choose(gm, "Create a character")
    fill_in(gm, {"hp": "12", "AC": "16", "hit": "5", "damage": "d8 + 3"}, name="Thorin")
    gm.locator("dialog [name=sheet]").nth(4).focus()
    take("character", gm.locator("dialog"))
    do_it(gm)
    choose(gm, "Create a character")
    do_it(gm, name="Wren", sheet={"hp": "9", "AC": "13", "hit": "4", "damage": "d6 + 2"})
    choose(gm, "Seats")
    for player, character in (("Kim", "Thorin"), ("Lee", "Wren")):
        choose(gm, "Add a seat")
        gm.get_by_label(character, exact=True).check()
        do_it(gm, seat=player)
        yield gm.inner_text("dialog details[open] a")
    choose(gm, "Close")


def fight(game, gm, kim, lee):
    def damage(who, amount):
        all_see(game, gm)
        choose(gm, who, within="#roster")
        choose(gm, "damage…", within="dialog")
        do_it(gm, amount=amount)

    choose(gm, "rule")
    gm.select_option("dialog [name=rule]", "down")
    do_it(gm, text="@hp <= 0")
    choose(gm, "Add enemies")
    do_it(gm, name="Gnoll", count="2", sheet={"hp": "2d8", "AC": "13", "hit": "3", "damage": "d6"})
    choose(gm, "Start an encounter")
    do_it(gm, called="The ford")
    choose(kim, "roll…")
    do_it(kim, dice="d20 + @hit vs 13")
    damage("Gnoll 1", "d8 + 3")
    all_see(game, kim, lee)
    choose(lee, "Sheet")
    take("fight", gm)
    take("phones", kim, lee)
    choose(kim, "pass")
    lee.tap(".tabs [data-tab=play]")
    choose(lee, "pass")
    for who, amount in (("Wren", "6"), ("Gnoll 2", "16"), ("Gnoll 1", "16")):
        damage(who, amount)
    choose(gm, "note")
    do_it(gm, text="The gnolls carried a silver key.")


def look_back_and_ahead(gm):
    choose(gm, "end sitting")
    do_it(gm)
    choose(gm, "Story")
    gm.wait_for_selector(".recap")
    gm.set_viewport_size({"width": 1280, "height": 530})
    take("recap", gm.locator("dialog"))
    choose(gm, "Close", "Load")
    page = (HERE.parent / "first-evening.md").read_text(encoding="utf-8")
    rules = re.search(r"```toml\n(.*?)```", page, re.S)[1].encode()
    gm.set_input_files("[type=file]", {"name": "rules.toml", "mimeType": "", "buffer": rules})
    gm.wait_for_selector("dialog[open]", state="detached")
    choose(gm, "Prepare", "Add Gnoll")
    gm.fill("[name='enemies.0.count']", "3")
    gm.fill("[name=name]", "The gnolls' den")
    gm.wait_for_selector("#forecast[aria-busy=false] .figure")
    take("odds", gm)


def main():
    with (
        Session.new(None, rules="freeform", title="Monday nights", seed="first") as game,
        Server(game, 0).in_background() as server,
        sync_playwright() as playwright,
    ):
        launch = playwright.chromium.launch
        browser = launch(executable_path=shutil.which("chromium"), args=["--no-proxy-server"])

        def visit(link, device):
            page = browser.new_page(reduced_motion="reduce", **device)
            page.goto(link)
            return page

        gm = visit(server.link(), LAPTOP)
        fight(game, gm, *(visit(link, PHONE) for link in gather(gm)))
        look_back_and_ahead(gm)


if __name__ == "__main__":
    main()
