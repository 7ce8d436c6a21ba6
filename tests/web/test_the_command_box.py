"""Typing at the table in a browser."""

import pytest
from playwright.sync_api import expect

from radlog.session import Session


@pytest.fixture
def served(serve):
    return serve(Session.new(None, scenario="reference-fight", seed="7"))


def type_in(page, text):
    page.get_by_label("Command", exact=True).fill(text)
    page.keyboard.press("Enter")


def test_the_words_that_look_at_the_prompt_open_their_dialogs(served, sit):
    ada = sit(served, "Ada")
    for typed, shown in (
        ("Help att", "attack TARGET"),
        ("audit 2", "Brick rolls d20 for initiative"),
        ("sheet thug 2", "Thug 2"),
        ("verify", "The chain of 3 records is whole"),
        ("help", "contest ROLL"),
    ):
        ada.keyboard.press("Escape")
        type_in(ada, typed)
        expect(ada.locator("dialog[open]")).to_contain_text(shown)
    expect(ada.locator("dialog")).not_to_contain_text("set WHO")
    ada.keyboard.press("Escape")
    type_in(ada, "audit s1")
    expect(ada.locator("#toast")).to_contain_text("s1")
    assert len(served.session.records()) == 3


def test_completions_do_not_push_the_box_off_a_phone(served, sit):
    ada = sit(served, "Ada")
    box = ada.get_by_label("Command", exact=True)
    box.scroll_into_view_if_needed()
    box.fill("att")
    expect(ada.locator("#words button")).to_have_text(["attack"])
    expect(box).to_be_in_viewport(ratio=0.95)


def test_the_gms_phone_has_room_to_type_beside_the_real_dice(served, visit):
    gm = visit(served.server.link("gm"), phone=True)
    expect(gm.get_by_label("Override")).to_be_visible()
    assert gm.get_by_label("Command", exact=True).bounding_box()["width"] >= 160
