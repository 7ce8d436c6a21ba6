"""The recap, chapters, search and statistics at the table, and finding one's way in a replay."""

from looking_back_kit import campaign
from playwright.sync_api import expect

from radlog.interfaces.web import replay

MARKUP = "<img src=x onerror=alert(1)>"


def test_the_api_takes_a_chapter_or_a_span_of_time(serve):
    get = serve(campaign()).client("Cole").get
    assert get("/api/chapters").json()[2]["title"] == "The toll bridge"
    assert "Thug" not in get("/api/recap?chapter=mine").json()["markdown"]
    assert get("/api/search?text=slavers&since=2027-01-15").json() == []
    assert get("/api/stats?chapter=Brawl").json()["characters"][0]["damage_dealt"] == 6
    assert get("/api/stats.csv").content.startswith(b'\xef\xbb\xbf"name"')
    assert get("/api/timeline?chapter=dragons").status_code == 400
    assert get("/api/recap?secrets=true").status_code == 403


def test_users_words_stay_text_in_every_view(serve):
    session = campaign()
    for command in (f"chapter {MARKUP}", f"note {MARKUP}", f'rename Cole "{MARKUP}"'):
        session.do(command)
    get = serve(session).client("gm").get
    for view in ("recap", "chapters", "search", "stats", "replay"):
        page = get(f"/show/{view}", params={"text": MARKUP}).text
        assert "&lt;img src=x" in page
        assert MARKUP not in page
    assert MARKUP not in get("/show/recap", params={"chapter": MARKUP + "z"}).text


def test_a_search_leads_to_the_moment_in_the_replay(serve, sit):
    page = sit(serve(campaign()), "Cole")
    page.get_by_role("button", name="Story").click()
    page.get_by_label("Chapter", exact=True).select_option("sitting 2")
    expect(page.locator(".recap h3")).to_contain_text(["Sitting 2"])
    page.get_by_role("button", name="Statistics").click()
    expect(page.locator(".bars .dealt").first).to_contain_text("5")
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Search", exact=True).fill("found way")
    page.locator(".hits button").click()
    expect(page.locator(".told .entry").last).to_contain_text("Found the way.")


def test_a_long_game_opens_a_chapter_at_a_time(serve, sit, monkeypatch):
    monkeypatch.setattr(replay, "_MOST_AT_ONCE", 20)
    page = sit(serve(campaign()), "gm")
    page.get_by_role("button", name="Replay").click()
    expect(page.locator(".viewer .title p")).to_contain_text("Replay of Sitting 2")
    page.get_by_label("Chapter").select_option(index=4)
    expect(page.locator(".viewer .title p")).to_contain_text("Replay of Brawl")


def test_the_replay_file_has_chapters_a_search_and_links(radlog, visit, tmp_path):
    campaign("g.radlog").close()
    (hit,) = radlog("search", "g.radlog", "found", "--json").json
    radlog("replay", "g.radlog", "--html", "g.html")
    page = visit(f"{(tmp_path / 'g.html').as_uri()}#{hit['record']}")
    now = page.locator(".told .entry").last
    expect(now).to_contain_text("Found the way.")
    expect(page.locator(".legend li")).to_have_text(["Ada the Bold", "Brick", "Cole", "Dee"])
    page.get_by_label("Chapter").select_option(index=4)
    expect(now).to_contain_text("Brawl begins")
    page.get_by_label("Search this replay").press_sequentially("rats defeat\n")
    expect(now).to_contain_text("Rat is defeated.")
