from core_kit import refused, told
from gm_layer_kit import evening


def test_the_past_keeps_its_names_and_the_timeline_follows_the_character(table):
    table.session.auto(4)
    table.settle()
    earlier = table.session.timeline(who=table.hero)
    table.do("rename HERO Zed", "tag Zed lame")
    for name in ("Zed", table.hero):
        entries = table.session.timeline(who=name)
        assert entries[: len(earlier)] == earlier
        assert entries[-1].sentences[0].text == "Zed is tagged: lame."
    assert f"{table.hero} is now called Zed." in told(table.session, seat="table")


def test_why_follows_a_character_across_a_rename():
    table = evening("tavern")
    table.do("set Ada grit 4", "rename Ada Zed", "rename Bo Ada", "set Zed grit 3")
    assert [it.after for it in table.session.why("Zed", "grit").links] == ["5", "4", "3"]
    assert [it.after for it in table.session.why("Ada", "grit").links] == ["4"]


def test_a_name_that_is_taken_is_refused(table):
    with refused(table.session, "already taken"):
        table.do("rename HERO FOE")


def test_a_player_keeps_their_character_through_a_swap_of_names_and_its_undoing():
    table = evening("tavern")
    table.do("rename Ada Zed", "rename Bo Ada")
    assert table.session.status().seats == {"Ada": ["Zed"], "Bo": ["Ada"]}
    table.do("Zed later", seat="Ada")
    table.do("undo 3")
    with refused(table.session, "Bo does not play Ada"):
        table.do("Ada later", seat="Bo")
    table.do("redo 2")
    table.do("Zed later", seat="Ada")
    assert table.session.verify().ok
