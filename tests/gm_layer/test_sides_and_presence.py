import pytest
from core_kit import refused, told
from gm_layer_kit import evening


def test_a_traitor_keeps_all_that_they_have_and_stands_with_the_foes(table):
    before = table.session.sheet(table.hero)
    table.do("side HERO foes")
    after = table.session.sheet(table.hero)
    assert table.hero in table.fight.foes
    assert table.hero not in table.fight.party
    assert (after.gauges, after.conditions[0]) == (before.gauges, "with the foes")
    assert f"{table.hero} turns against the party." in told(table.session, seat="table")


def test_a_prisoner_who_fights_for_the_party_keeps_his_secrets(table):
    seen = table.session.sheet(table.foe, seat="table")
    table.do("side FOE party")
    now = table.session.sheet(table.foe, seat="table")
    assert (now.gauges, now.sections) == (seen.gauges, seen.sections)


def test_one_who_surrenders_has_no_turn_and_is_not_pulled_into_the_next_fight(table):
    table.do("side FOE neutral")
    if table.session.status().turns:
        assert table.foe not in table.fight.waiting
        table.do("end")
    table.do("start")
    assert table.foe not in table.fight.members
    assert table.session.sheet(table.foe).conditions[0] == "neutral"


@pytest.mark.parametrize("scenario", ["reference-fight", "raider-toll", "back-alley", "tavern"])
def test_bystanders_keep_no_fight_going(scenario):
    table = evening(scenario)
    name = table.fight.name
    for foe in table.fight.foes:
        table.do(f'side "{foe}" neutral')
    assert table.session.state().named[name].outcome == "won"


def test_one_who_is_away_is_in_no_fight_and_comes_back_as_they_left(table):
    before = table.session.sheet(table.hero)
    table.do("end", "away HERO", "start")
    table.settle()
    assert table.hero not in table.fight.members
    assert table.session.sheet(table.hero, seat="table").conditions[0] == "away"
    table.do("back HERO")
    assert table.hero in table.fight.party
    assert table.session.sheet(table.hero).gauges == before.gauges


def test_one_who_is_away_takes_no_rads_and_gains_no_level():
    table = evening("reference-fight")
    table.do("end", "away Ada")
    before = table.session.state().absent["Ada"].character
    levelling = table.do("level up").events
    while table.session.status().decision:
        levelling += table.session.auto(1).events
    waiting = table.do("zone extreme").events + table.do("wait 10 minutes").events
    for events in map(repr, (levelling, waiting)):
        assert "Brick" in events
        assert "Ada" not in events
    assert table.session.state().absent["Ada"].character == before


def test_the_name_of_one_who_has_retired_stays_taken(table):
    table.do("away HERO", "retire HERO")
    assert table.session.sheet(table.hero).conditions[0] == "retired"
    with refused(table.session, "already taken"):
        table.do("rename FRIEND HERO")


def test_a_plug_in_has_seats_and_can_add_somebody_like_one_in_play():
    table = evening("tavern")
    assert table.session.status().seats == {"Ada": ["Ada"], "Bo": ["Bo"]}
    table.do("set Ogre grit 1", "add ogre count 2", "add Cook like Bo neutral hidden")
    assert table.fight.foes == ["Ogre", "Ogre 2", "Ogre 3"]
    assert table.session.sheet("Ogre 3").gauges[0].value == 12
    assert "Cook" not in told(table.session, seat="table")
    table.do("unhide Cook")
    assert table.session.state(seat="table").named["Cook"].side == "neutral"
    with refused(table.session, "add Troll like Ogre"):
        table.do("add Troll")


def test_a_traitor_in_radiance_takes_up_no_more_of_the_partys_challenges():
    table = evening("embassy-ball")
    table.do("side HERO foes")
    assert table.fight.up() == [table.friend]
