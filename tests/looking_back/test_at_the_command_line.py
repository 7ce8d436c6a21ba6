"""Looking back from a shell, and at the prompt."""

import io
import sys

import pytest
from looking_back_kit import campaign


@pytest.fixture
def game(radlog):
    campaign("g.radlog").close()
    return "g.radlog"


def test_chapters_are_listed_with_dates_and_times(radlog, game):
    lines = [" ".join(it.split()) for it in radlog("chapters", game).out.splitlines()]
    assert lines[0] == "sitting 1 19:00 8 January 2027"
    assert "encounter 2 19:07 Brawl (won)" in lines


@pytest.mark.parametrize("command", ["timeline", "recap", "stats", "replay"])
def test_a_chapter_is_named_after_the_game_or_by_an_option(radlog, game, command):
    told = radlog(command, game, "sitting", "2").out
    assert "Rat" in told
    assert "Brawl begins" not in told
    assert told == radlog(command, game, "--chapter", "last sitting").out
    assert told == radlog(command, game, "--sitting", "2").out
    assert "Rat" in radlog(command, game, "--since", "2027-01-15").out


def test_the_timeline_shows_clock_times_and_each_new_date(radlog, game):
    lines = radlog("timeline", game, "--times", "--last", "2").out.splitlines()
    assert lines[0] == "16 January 2027"
    assert lines[-1].startswith("00:01")


def test_search_and_stats_give_their_keys_as_json(radlog, game):
    (hit,) = radlog("search", game, "slavers", "--json").json
    assert "slavers" in radlog("replay", game, "--at", hit["record"]).out.splitlines()[0]
    assert hit["text"] == "The GM notes: The slavers want a toll."
    first = radlog("stats", game, "--json").json["characters"][0]
    assert (first["name"], first["damage_dealt"], first["damage_taken"]) == ("Ada the Bold", 11, 0)


def test_many_hits_are_cut_to_the_first_of_each_chapter(radlog, game):
    assert "--all shows every one" in radlog("search", game, "a").out
    assert " more\n" not in radlog("search", game, "a", "--all").out


def test_the_csv_is_a_new_file_that_excel_reads_as_utf_8(radlog, game, tmp_path):
    assert radlog("stats", game, "--csv", "s.csv").status == 0
    assert (tmp_path / "s.csv").read_bytes().startswith(b'\xef\xbb\xbf"name","side"')
    assert "never overwrites" in radlog("stats", game, "--csv", "s.csv").err


def test_a_replay_file_holds_only_its_chapter(radlog, game, tmp_path):
    assert radlog("replay", game, "mine", "--html", "r.html").status == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "Found the way" in page
    assert not any(it in page for it in ("slavers", "toll bridge"))
    assert "nothing to replay" in radlog("replay", game, "--since", "2030-01-01", "--html", "n").err


def test_the_prompt_takes_the_same_commands(radlog, game, monkeypatch):
    typed = "chapters\nsearch slavers\nrecap mine\nstats brawl\ntimeline toll --times\n"
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    ran = radlog("play", game, "--as", "Cole")
    assert (ran.status, ran.err) == (0, "")
    assert all(it in ran.out for it in ("(won)", "1 sentence.", "### Into", "Dealt", "19:06"))
    assert "trap" not in ran.out


def test_quotes_at_the_prompt_make_a_phrase(radlog, game, monkeypatch):
    typed = 'search "toll want"\nsearch toll want --chapter "scene 1"\n'
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    out = radlog("play", game).out
    assert out.index("No sentence") < out.index("1 sentence.")


def test_a_games_own_search_comes_first_at_the_prompt(radlog, tmp_path, monkeypatch):
    action = '[[system.actions]]\nname = "search"\nroll = "d20 vs 1"\n'
    (tmp_path / "s.toml").write_text(f'rules = "freeform"\n{action}[[characters]]\nname = "Ada"')
    radlog("new", "s.radlog", "--scenario", "s.toml")
    monkeypatch.setattr(sys, "stdin", io.StringIO("search\n"))
    out = radlog("play", "s.radlog").out
    assert "Ada rolls d20" in out
