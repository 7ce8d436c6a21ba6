"""The journal at the command line, at the prompt and over MCP."""

import io
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from journal_kit import png, table
from mcp_kit import seated

from radlog.interfaces.cli.playing import perform
from radlog.session import Refused


def test_a_handout_goes_from_the_gms_file_to_a_players(radlog, game):
    Path("map.png").write_bytes(png())
    assert radlog("handout", game, "Old map", "map.png", "--text", "X marks it.").status == 0
    assert "empty" in radlog("journal", game, "--as", "Ada").out
    radlog("do", game, "show old map to Ada")
    read = radlog("journal", game, "old", "--as", "Ada", "--save", "mine.png").out
    assert read == "   4  Old map  [handout, picture, shown to Ada]\n      X marks it.\n"
    assert Path("mine.png").read_bytes() == png()


def test_the_prompt_tells_a_seat_its_whispers(radlog, game, monkeypatch):
    radlog("do", game, "whisper Ada Run.")
    monkeypatch.setattr(sys, "stdin", io.StringIO("whispers\nhandout Mine map.png"))
    ran = radlog("play", game, "--as", "Ada")
    assert "The GM whispers to Ada: Run." in ran.out
    assert "Only the GM may add a picture" in ran.err


def test_a_players_replay_page_holds_their_whispers_and_the_gms_none(radlog, game):
    radlog("do", game, "whisper Ada hush")
    for seat in ("Ada", "Cole", "gm"):
        radlog("replay", game, "--as", seat, "--html", f"{seat}.html")
        assert ("hush" in Path(f"{seat}.html").read_text(encoding="utf-8")) == (seat == "Ada")


def test_a_script_that_undoes_after_a_note_is_told_and_not_stopped(radlog, game):
    radlog("auto", game, "--steps", "1")
    radlog("do", game, "note x")
    ran = radlog("undo", game)
    assert (ran.status, "has taken back record 4 instead" in ran.out) == (0, True)


@pytest.mark.parametrize(("answer", "undone"), [("y", True), ("", False)])
def test_a_person_is_asked_before_undo_passes_over_a_note(answer, undone, monkeypatch, capsys):
    session = table("auto 1", "note x")
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(stream, "isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: answer)
    with nullcontext() if undone else pytest.raises(Refused, match="Nothing was undone"):
        perform(session, "undo", "gm")
    assert "instead" in capsys.readouterr().out
    assert session.status().can_redo == undone


@pytest.mark.anyio
async def test_a_model_reads_its_handouts_and_whispers_to_the_gm():
    session = table()
    session.write_page("Map", "X marks it.", picture=png())
    session.do("show Map to Ada")
    async with seated(session, "Ada") as call:
        assert "X marks it." in (await call("journal", title="map"))["text"]
        told = await call("act", text="whisper gm Mine.", turn=(await call("view"))["turn"])
        assert "Ada whispers to the GM: Mine." in told["text"]
    async with seated(session, "Cole") as call:
        assert (await call("journal"))["pages"] == []
