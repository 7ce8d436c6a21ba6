import pytest
from core_kit import refused, told
from gm_layer_kit import evening


def conditions(table, who):
    return table.session.sheet(who, seat="table").conditions


def test_a_tag_shows_on_the_sheet_until_it_is_taken_off(table):
    table.do('tag FOE "sand in eyes"')
    assert "sand in eyes" in conditions(table, table.foe)
    table.do("untag FOE sand")
    assert "sand in eyes" not in conditions(table, table.foe)


@pytest.mark.parametrize(("who", "last_round"), [("Ada", 3), ("Ogre", 2)])
def test_a_tag_for_two_rounds_covers_the_bearers_next_two_turns(who, last_round):
    table = evening("tavern")
    table.do("set Ada grit 99", "set Ogre grit 99", "auto 1", f"tag {who} dazed for 2 rounds")
    while table.fight.round <= last_round:
        assert any(it.startswith("dazed") for it in conditions(table, who))
        result = table.session.auto(1)
    assert not conditions(table, who)
    assert result.story[-1].sentences[-1].text == f"{who} is no longer tagged: dazed."


def test_with_no_clock_a_tag_that_counts_rounds_ends_with_the_fight():
    table = evening("tavern")
    table.do("tag Ada dazed for 9 rounds", "tag Ada scarred", "end")
    assert conditions(table, "Ada") == ("scarred",)


def test_a_tag_is_refused_an_effect_or_a_unit_that_the_rules_lack():
    table = evening("tavern")
    with refused(table.session, "have no Disadvantage"):
        table.do("tag Ada dazed disadvantage")
    with refused(table.session, "keep no clock"):
        table.do("tag Ada dazed for 2 hours")


def test_a_clock_of_the_partys_is_moved_set_and_explained(table):
    table.do("track party Alarm bell 1 of 4", "track party alarm bell +9", "set party alarm 2")
    (clock,) = table.session.sheet("party", seat="table").gauges
    assert (clock.label, clock.value, clock.most) == ("Alarm bell", 2, 4)
    assert [it.after for it in table.session.why("party", "alarm").links] == ["1", "4", "2"]
    with refused(table.session, "stays between 0 and 4"):
        table.do("set party alarm 5")


def test_a_secret_counter_reaches_no_player_until_it_is_opened(table):
    def seen():
        return repr((table.session.records(seat="table"), table.session.sheets(seat="table")))

    table.do("track HERO Taint 7311 secret", "set HERO taint 7312", "track HERO taint +1")
    table.do("track party Betrayal 1 of 6 secret", "untrack party betrayal")
    assert not any(word in seen() for word in ("Taint", "Betrayal", "=731"))
    assert table.session.why(table.hero, "taint").value == "7313"
    table.do("track HERO taint +0 open")
    assert table.session.why(table.hero, "taint", seat="table").value == "7313"


def test_a_counter_cannot_take_the_name_of_a_value_on_the_sheet():
    table = evening("tavern")
    with refused(table.session, "already has grit"):
        table.do("track Ada Grit 3")


def test_each_ruling_is_one_action_to_undo(table):
    before = table.session.status().digest
    rulings = ("tag HERO lame", "track party Food 3", "side FOE neutral", "away FRIEND")
    table.do(*rulings, "rename HERO Zed", *["undo"] * 5)
    assert table.session.status().digest == before
    assert "lame" not in told(table.session)
