"""An adventure in one file, in every system and in a plug-in."""

from pathlib import Path

import pytest
from gm_layer_kit import evening

from radlog.playtest.laws import LAWS, check
from radlog.session import Refused, Session, scenarios
from radlog.session.scenario_files.loading import check_scenario

PUMP = Path(__file__).parents[2] / "examples" / "the-dry-pump.toml"
OPPOSITION = ("enemies", "foes", "vehicles", "challenges", "goal")


@pytest.fixture
def pump():
    return Session.new(None, scenario=PUMP, seed=1)


def told(session, seat="table"):
    return str(session.timeline(seat=seat))


def on_the_ground(session):
    return {it.name: it.count for it in session.state(seat="table").things_of.get("", ())}


def loading(session, **tables):
    return session.load(check_scenario("quest", tables, session.rules))


def test_its_encounters_and_treasure_wait_in_secret(pump, tmp_path):
    pump.export(tmp_path / "seen.jsonl", seat="Odile")
    seen = (tmp_path / "seen.jsonl").read_text() + str(pump.sheets(seat="Odile"))
    assert "spoonful of rust" in seen
    for secret in ("toll", "parasol", "Sump Eel", "Foreman", "Valve key", "adventure"):
        assert secret not in seen
    assert not pump.state().active


def test_the_gm_has_a_sheet_of_what_waits(pump):
    encounters, treasure = pump.sheet("adventure").sections
    assert [it.label for it in encounters.rows] == ["The toll", "The sump", "The valve hall"]
    assert (
        encounters.rows[1].value == "The only way in. The eels strike first. Enemies: Sump Eel (2)."
    )
    assert [(it.label, it.value) for it in treasure.rows] == [("Stimpack", "2")]


@pytest.mark.parametrize("typed", ["begin the toll", "start The toll", 'start "the t"'])
def test_an_encounter_begins_by_name_and_only_once(pump, typed):
    pump.do(typed)
    assert pump.state().named["The toll"].members == ["Odile", "Burr", "Raider 1", "Raider 2"]
    assert "parasol" in told(pump)
    assert "sooner be paid" not in told(pump)
    assert [it.name for it in pump.state().prepared] == ["The sump", "The valve hall"]
    assert pump.verify().ok
    pump.undo()
    assert len(pump.state().prepared) == 3


def test_a_player_cannot_begin_one_or_learn_its_name_by_trying(pump):
    for typed in ("begin The sum", "start The sum", "uncover Stim"):
        with pytest.raises(Refused) as refusal:
            pump.do(typed, seat="Odile")
        assert "sump" not in str(refusal.value)


def test_one_encounter_waits_for_the_end_of_another(pump):
    pump.do("begin The toll")
    with pytest.raises(Refused, match="still in The toll"):
        pump.do("begin The sump")


def test_the_file_or_the_gm_says_who_is_surprised(pump):
    pump.do("begin The sump")
    assert pump.state().named["The sump"].caught_out == ("Odile", "Burr")
    pump.undo()
    pump.do("begin The sump surprise foes")
    assert pump.state().named["The sump"].caught_out == ("Sump Eel 1", "Sump Eel 2")


def test_winning_uncovers_the_treasure_and_fleeing_does_not(pump):
    pump.do("begin The valve hall")
    pump.do("end fled")
    assert on_the_ground(pump) == {}
    pump.undo()
    pump.do("end won")
    assert on_the_ground(pump) == {"Valve key": 1}
    assert "The party finds Valve key." in told(pump)


def test_the_gm_uncovers_any_other_treasure(pump):
    pump.do("uncover Stimpack")
    assert on_the_ground(pump) == {"Stimpack": 2}
    assert not pump.state().treasure


def test_unguarded_treasure_is_found_at_once(pump):
    loading(pump, encounters=[{"name": "Locker", "treasure": [{"name": "Rope", "count": 3}]}])
    pump.do("begin Locker")
    assert on_the_ground(pump) == {"Rope": 3}


def test_a_discarded_encounter_is_gone_and_players_never_hear_of_it(pump):
    pump.do("discard encounter The sump")
    assert len(pump.state().prepared) == 2
    assert "sump" not in told(pump)


@pytest.mark.parametrize(
    ("second", "message"),
    [
        ({"enemies": [{"name": "Raidr"}]}, r"encounters\[2\].enemies\[1\]: .*Raider"),
        ({"enemies": [{"name": "R", "hd": "x"}]}, r"encounters\[2\].enemies\[1\].hd: expected"),
        ({"enemys": []}, r"encounters\[2\].enemys: .*Did you mean enemies"),
        ({"after": ["rest", "rset"]}, r"encounters\[2\].after\[2\]: There is no command 'rset'"),
        ({"after": "rest"}, r"encounters\[2\].after: expected a list"),
        ({"name": "ONE"}, r"encounters\[2\].name: The encounter 'One' is given twice"),
        ({"treasure": [{"name": "Gold", "count": 0}]}, r"encounters\[2\].treasure\[1\].count"),
        ({"house": {"nope": True}}, r"encounters\[2\].house.nope"),
        ({"encounters": []}, r"encounters\[2\]: encounters belongs at the top"),
    ],
)
def test_a_mistake_in_any_encounter_is_named_on_loading(pump, second, message):
    before = pump.status().digest
    with pytest.raises(Refused, match=message):
        loading(pump, encounters=[{"name": "One"}, {"name": "Two"} | second])
    assert pump.status().digest == before


@pytest.mark.parametrize("file", scenarios(), ids=lambda it: it.name)
def test_a_prepared_encounter_is_the_fight_that_its_scenario_would_be(file):
    fight = {key: value for key, value in file.data.items() if key in OPPOSITION}
    rest = {key: value for key, value in file.data.items() if key not in OPPOSITION}
    if file.rules.id == "freeform":  # Its rules are checked against the foes of their own file.
        fight["system"] = rest["system"]
    rest |= {"start": False, "encounters": [{"name": "Later", **fight}]}
    session = Session.new(None, scenario=check_scenario("quest", rest), seed=1)
    assert not session.state().active
    session.do("begin Later")
    plain = Session.new(None, scenario=file, seed=1).state()
    assert {*session.state().named["Later"].members} == {*plain.under_way()[0].members}
    session.auto(5)
    assert session.verify().ok


def test_a_plug_in_has_adventures_with_no_code():
    table = evening("tavern")
    table.do("end")
    loading(table.session, encounters=[{"name": "Closing time", "foes": {"Bouncer": 6}}])
    table.do("begin Closing time")
    assert table.fight.foes == ["Bouncer"]


@pytest.mark.parametrize("law", LAWS)
def test_an_adventure_keeps_the_law(law):
    commands = ["begin The toll", "start The valve hall", "end won", "uncover Stimpack"]
    check(law, PUMP, commands, games=1, steps=20)
