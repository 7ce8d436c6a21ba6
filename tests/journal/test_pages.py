"""The journal's pages, typed or from a file."""

from pathlib import Path

import pytest
from journal_kit import SEATS, png, table, who_reads

from radlog.session import BadFile, NotUnderstood, Session, scenarios
from radlog.session.scenario_files.loading import scenario_from_text

ADVENTURE = """
read_aloud = "Dust blows in."

[[journal]]
title = "Room 3: the vault"
text = "hush"
picture = "art/map.png"

[[encounters]]
name = "Trapped chest"
read_aloud = "A chest stands open."
"""


@pytest.mark.parametrize(
    ("show", "readers"),
    [
        ("Letter to the Mayor", SEATS),
        ("letter to all", SEATS),
        ("mayor", SEATS),
        ("Letter to the Mayor to Ada", ["gm", "Ada"]),
        ("letter to Ada and Cole", ["gm", "Ada", "Cole"]),
        ("#4 to Ada, Brick", ["gm", "Ada", "Brick"]),
    ],
)
def test_a_page_is_secret_until_it_is_shown(show, readers):
    session = table("draft handout Letter to the Mayor: hush: at dawn")
    assert who_reads(session, "hush") == ["gm"]
    session.do(f"show {show}")
    assert who_reads(session, "hush") == list(readers)
    for seat in SEATS:
        pages = [(it.record, it.title, it.text) for it in session.journal(seat=seat)]
        assert pages == [(4, "Letter to the Mayor", "hush: at dawn")] * (seat in readers)
    assert session.verify().rerun


def test_a_misspelt_seat_shows_the_page_to_nobody():
    with pytest.raises(NotUnderstood, match="no seat 'Adda'"):
        table("draft item Key: hush").do("show Key to Adda")


def test_two_pages_of_one_title_are_both_kept_and_shown_by_number():
    session = table("draft character Hobb: A miller.", "draft character hobb: A spy.")
    with pytest.raises(NotUnderstood, match=r"could be #4 \(Hobb\) or #5"):
        session.do("show Hobb")
    session.do("show 4")
    assert [it.text for it in session.journal(seat="Ada")] == ["A miller."]


def test_a_player_shows_their_own_pages_and_cannot_guess_at_the_gms():
    session = table("draft place Lair: hush", "Ada> draft place Camp: By the well.")
    for guess in ("Lai", "#4"):
        with pytest.raises(NotUnderstood) as refusal:
            session.do(f"show {guess}", seat="Ada")
        assert "Lair" not in str(refusal.value)
    session.do("show Camp to Cole", seat="Ada")
    assert who_reads(session, "By the well") == ["gm", "Ada", "Cole"]


def test_a_title_needs_its_colon():
    with pytest.raises(NotUnderstood, match=r"Type: draft .* TITLE: TEXT"):
        table().do("draft place Old Mill The wheel turns.")


@pytest.mark.parametrize("name", {it.rules.id: it.name for it in scenarios()}.values())
def test_every_system_has_the_journal(name):
    session = Session.new(None, scenario=name, seed=1)
    session.do("draft read-aloud The ambush: All is quiet.")
    session.do("show the ambush")
    assert session.timeline(seat="table")[-1].sentences[0].text == "The GM reads: All is quiet."
    assert b"The ambush" not in session.export_bytes(seat="table")


@pytest.fixture
def adventure(tmp_path):
    (tmp_path / "book/art").mkdir(parents=True)
    (tmp_path / "book/art/map.png").write_bytes(png())
    (path := tmp_path / "book/vault.toml").write_text(ADVENTURE, encoding="utf-8")
    return path


def test_an_adventures_text_waits_in_the_journal_and_is_read_out_in_its_time(adventure):
    session = table("end")
    session.load(adventure)
    vault, chest, _ = session.journal()
    assert (chest.title, session.picture(vault.picture).data) == ("Trapped chest", png())
    assert who_reads(session, "Dust blows in") == list(SEATS)
    assert who_reads(session, "A chest stands") == ["gm"]
    session.do("begin Trapped chest")
    assert who_reads(session, "A chest stands") == list(SEATS)
    assert who_reads(session, "Trapped chest") == ["gm"]
    session.load(adventure)
    assert len(session.journal()) == 3
    session.do(f"retract {vault.record}")
    assert who_reads(session, "hush") == []
    assert session.verify().rerun


def test_an_encounter_that_is_undone_and_begun_again_is_read_out_once(adventure):
    session = table("end")
    session.load(adventure)
    for text in ("begin Trapped chest", "undo", "begin Trapped chest"):
        session.do(text)
    assert session.recap().count("A chest stands open.") == 1
    assert session.verify().ok


def test_an_adventure_reads_no_picture_outside_its_folder(adventure, tmp_path):
    (tmp_path / "mine.png").write_bytes(png(9))
    adventure.write_text(ADVENTURE.replace("art/map", "../mine"), encoding="utf-8")
    with pytest.raises(BadFile, match=r"journal\[1\].*outside this file's folder"):
        table("end").load(adventure)


def test_an_adventure_that_comes_as_text_reads_no_file_and_says_so(adventure, monkeypatch):
    monkeypatch.chdir(adventure.parent)
    session = table("end")
    loaded = session.load(scenario_from_text(ADVENTURE, Path("vault.toml"), session.rules))
    assert "without its pictures" in loaded.notice
    assert not any(it.picture for it in session.journal())
