import pytest

from radlog.domain.common.bestiary import creature_names, creature_sheet, enemy_entry
from radlog.session import Refused, Session, scenarios
from radlog.session.scenario_files.loading import check_scenario


def load(session, **tables):
    session.load(check_scenario("mine", tables, session.rules))


@pytest.mark.parametrize("file", scenarios(), ids=lambda it: it.name)
def test_every_creature_has_a_sheet_and_looking_changes_nothing(file):
    game = Session.new(None, scenario=file).state()
    before = game.digest()
    for name in creature_names(game):
        sheet = creature_sheet(game, name)
        assert sheet.name == name
        assert sheet.gauges or sheet.sections
    assert game.digest() == before


@pytest.mark.parametrize(
    ("rules", "creature"),
    [
        ("rad-hack", {"hd": 2}),
        ("fallout-d6", {}),
        ("rads", {"attack": 4, "defence": 4, "tactics": 4, "energy": 4}),
        ("radiance", {}),
    ],
)
def test_the_gms_own_creatures_are_listed_for_the_gm_alone(rules, creature):
    session = Session.new(None, rules=rules)
    load(session, creatures=[{"name": "Mire Eel", **creature}])
    assert "Mire Eel" in creature_names(session.state())
    assert "Mire Eel" not in creature_names(session.state(seat="table"))
    load(session, enemies=[enemy_entry(session.state(), "mire eel") | {"count": 2}])
    assert session.sheet("Mire Eel 2")
    with pytest.raises(Refused, match="Mire Eel"):
        creature_sheet(session.state(), "Mire Eal")


def test_a_freeform_enemy_with_only_a_name_is_the_creature_of_that_name():
    session = Session.new(None, rules="freeform")
    session.do("add Gnoll with hp 9 of 9, AC 15")
    load(session, enemies=[{"name": "gnoll", "count": 2}])
    assert [it.most for it in session.sheet("Gnoll 3").gauges] == [9]
    assert [it.most for it in creature_sheet(session.state(), "Gnoll").gauges] == [9]
