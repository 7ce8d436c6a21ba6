"""Whispers, the journal and its pictures, in a browser and over HTTP."""

from base64 import b64encode

import pytest
from journal_kit import png, table
from playwright.sync_api import expect

from radlog.interfaces.web.replay import offline_page


def test_a_picture_is_served_only_as_a_picture_and_only_to_those_who_have_its_page(serve):
    served = serve(table())
    gm, ada = served.client("gm"), served.client("Ada")
    page = {"title": "Map", "picture": b64encode(png(7, 1_200)).decode()}
    assert ada.post("/api/journal", json=page).status_code == 403
    assert served.client().post("/api/journal", json=page).status_code == 401
    assert gm.post("/api/journal", json=page).status_code == 200
    (written,) = gm.get("/api/journal").json()
    path = f"/api/pictures/{written['picture']}"
    assert (ada.get(path).status_code, served.client().get(path).status_code) == (400, 401)
    gm.post("/api/journal/show", json={"record": written["record"], "to": ["Ada"]})
    got = ada.get(path)
    assert (got.content, got.headers["content-type"]) == (png(7, 1_200), "image/png")
    assert got.headers["content-security-policy"] == "default-src 'none'; sandbox"
    assert got.headers["x-content-type-options"] == "nosniff"
    assert served.client("Cole").get(path).status_code == 400


@pytest.mark.parametrize(
    "body", [b"{", b"\xff", b'{"title": 1}', b'{"title": "Map", "picture": "PHN2Zz4="}']
)
def test_a_page_that_cannot_be_read_is_refused(serve, body):
    assert serve(table()).client("gm").post("/api/journal", content=body).status_code == 400


def test_a_whisper_reaches_one_phone_and_leaves_it_when_retracted(serve, sit):
    served = serve(table())
    gm, ada, cole = (sit(served, it) for it in ("gm", "Ada", "Cole"))
    gm.get_by_role("button", name="Whisper", exact=True).click()
    gm.get_by_label("Ada", exact=True).check()
    gm.get_by_label("Words or dice").fill("<b>Run.</b>")
    gm.keyboard.press("Enter")
    expect(gm.get_by_label("Words or dice")).to_have_value("")
    notes = ada.get_by_role("button", name="Notes")
    expect(notes).to_have_attribute("data-count", "1")
    notes.click()
    expect(ada.locator("dialog")).to_contain_text("The GM whispers to Ada: <b>Run.</b>")
    expect(notes).to_have_attribute("data-count", "0")
    cole.wait_for_selector("body[data-records='4']")
    assert "Run." not in cole.content()
    gm.locator("dialog .retract").click()
    expect(ada.locator("body")).not_to_contain_text("Run.")


def test_a_handout_is_written_with_its_picture_and_shown(serve, sit):
    served = serve(table())
    gm, ada = sit(served, "gm"), sit(served, "Ada")
    gm.get_by_role("button", name="Journal").click()
    gm.get_by_role("button", name="Write a page").click()
    gm.get_by_label("Title").fill("Old map")
    picture = {"name": "map.png", "mimeType": "image/png", "buffer": png(90, 64)}
    gm.locator("[name=picture]").set_input_files(picture)
    gm.get_by_role("button", name="Keep it").click()
    expect(gm.locator("dialog img")).to_have_js_property("naturalWidth", 64)
    gm.get_by_label("Ada", exact=True).check()
    gm.get_by_role("button", name="Show to these").press("Enter")
    ada.locator("#recent .picture").click()
    expect(ada.locator("dialog h2")).to_have_text("Old map")
    expect(ada.locator("dialog img")).to_have_js_property("naturalWidth", 64)


def test_undo_asks_before_it_passes_over_a_note(serve, sit):
    served = serve(table("auto 1", "note x"))
    gm = sit(served, "gm")
    with gm.expect_event("dialog") as asked:
        gm.locator("[data-do=undo]").click()
    assert "Undo would take back record 4 instead" in asked.value.message
    expect(gm.locator("[data-do=redo]")).to_be_enabled()


def test_a_replay_file_holds_the_pictures_that_its_reader_was_shown():
    session = table()
    session.write_page("Map", picture=png(3))
    session.do("show Map to Ada")
    inside = b64encode(png(3)).decode()
    assert [offline_page(session, it).count(inside) for it in ("gm", "Ada", "table")] == [1, 1, 0]
