"""A party leaves one game as a file, and comes into another as it was."""

import json
import re
import tomllib

import pytest
from gm_layer_kit import SCENARIOS, evening

from radlog.playtest import Plan, playtest
from radlog.session import BadFile, NotYourSeat, Refused, Session
from radlog.session.scenario_files.loading import check_scenario, read_scenario
from radlog.session.swapping_parties import with_party

HOMEBREW = {
    "conditions": [{"name": "tarred", "lasts": "2 hours"}, {"name": "unheard of"}],
    "items": [
        {"name": "Tar Brush", "kind": "melee", "hit": [{"gain": "tarred"}]},
        {"name": "Lost Crown"},
    ],
    "creatures": [{"name": "Hound", "hd": 2, "hp": 7, "notes": "It will turn on them."}],
    "characters": [{"name": "Ada", "player": "Sam", "hp": 9, "gear": ["Tar Brush"]}],
    "encounters": [{"name": "The ambush", "enemies": [{"name": "Hound"}]}],
}


def game(*commands):
    session = Session.new(None, scenario=check_scenario("t", HOMEBREW | {"rules": "rad-hack"}))
    for command in commands:
        session.do(command)
    return session


@pytest.fixture
def file(tmp_path):
    return tmp_path / "party.toml"


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_tags_trackers_the_stash_and_absence_go_along_in_every_system(scenario, file):
    table = evening(scenario)
    table.do("end", "tag HERO soaked for 3", "track HERO grudges 2 of 4", "track party fame 7")
    table.do("stock Old Map 2", "HERO unstash Old Map", "rename FRIEND Zoë", "away Zoë")
    table.session.party(file)
    other = Session.new(None, scenario=file)
    for who in (table.hero, "Zoë", "party"):
        assert other.sheet(who) == table.session.sheet(who)
    assert table.foe not in other.state().named
    assert other.verify().ok


def test_it_takes_the_homebrew_that_it_uses_and_no_secret(file):
    game("add Hound hidden", "track Ada curse 3 secret").party(file)
    tables = tomllib.loads(text := file.read_text())
    assert [it["name"] for it in tables["items"] + tables["conditions"]] == ["Tar Brush", "tarred"]
    for secret in ("Hound", "ambush", "curse", "Crown"):
        assert secret not in text


def test_the_secrets_go_along_on_request_and_stay_secret():
    party = game("track Ada curse 3 secret").party(with_secrets=True)
    other = Session.new(None, scenario=party)
    assert "curse" in str(other.sheet("Ada"))
    assert b"curse" not in other.export_bytes(seat="Sam")


def test_an_ally_keeps_its_numbers_behind_the_screen_and_loses_the_notes(file):
    game("add Hound", "side Hound party").party(file)
    other = Session.new(None, scenario=file)
    assert "turn on them" not in file.read_text()
    assert (other.state().named["Hound"].hp, other.state(seat="Sam").named["Hound"].hp) == (7, 0)
    assert other.status().seats == {"Sam": ["Ada"]}


def test_a_condition_has_as_long_left_in_a_game_with_another_time(file):
    first = game("inflict Ada tarred", "wait 30 minutes")
    first.party(file)
    other = Session.new(None, scenario="highway-ambush", seed=1)
    for command in ("end", "wait 5 hours"):
        other.do(command)
    other.load(file)
    assert other.sheet("Ada").conditions == first.sheet("Ada").conditions != ()
    other.do("wait 89 minutes")
    assert other.sheet("Ada").conditions
    other.do("wait 2 minutes")
    assert not other.sheet("Ada").conditions


def test_only_the_gm_writes_it_and_never_over_a_file(file):
    with pytest.raises(NotYourSeat):
        game().party(file, seat="Sam")
    file.write_text("mine")
    with pytest.raises(BadFile, match="already exists"):
        game().party(file)
    assert file.read_text() == "mine"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\nhp = 9", "\nhp = 90", r"sheets\[1\]: Ada's HP stay between"),
        ("\nhp = 9", '\nhp = "lots"', r"sheets\[1\].values.hp: expected a whole number"),
        ("\nhp = 9", "\nhpp = 9", r"sheets\[1\].values.hpp: .*Did you mean hp"),
        ("\nhp = 9", "\nhp = 9\nability_die = 7", r"sheets\[1\]: Ada's ability die has 4, 6"),
        ("STR = 10\n", "", r"sheets\[1\]: The rules cannot use these values"),
        ('weapon = "Tar Brush"', "weapon = 3", r"sheets\[1\].values.weapon: expected text"),
        ('kind = "Hero"', 'kind = "Game"', r"sheets\[1\].kind: There is no kind"),
    ],
)
def test_a_slip_in_editing_it_is_refused_with_its_place(file, old, new, message):
    game().party(file)
    file.write_text(file.read_text().replace(old, new, 1))
    with pytest.raises(Refused, match=message):
        Session.new(None, scenario=file)


@pytest.mark.parametrize(
    ("scenario", "line", "message"),
    [
        ("raider-toll", r'(?<=held = ")', "cannot use these values"),
        ("raider-toll", r"(?<=\bPerception)(?= = )", "has no Perception"),
        ("derelict", r"(?<=\bLogic)(?= = )", "Logic is at least 1"),
        ("barrow-door", r"(?<=\bac)(?= = \d)", "ac needs both a label and a value"),
        ("highway-ambush", r'(?<=vehicle = ")', "cannot use these values"),
    ],
)
def test_a_sheet_that_is_edited_to_name_what_it_lacks_is_refused(file, scenario, line, message):
    Session.new(None, scenario=scenario, seed=1).party(file)
    file.write_text(re.sub(line, "x", file.read_text(), count=1))
    with pytest.raises(Refused, match=rf"sheets\[1\]: .*{message}"):
        Session.new(None, scenario=file)


def test_text_that_was_never_decoded_is_refused_with_its_place():
    with pytest.raises(Refused, match=r"enemies\[1\].hd: .*not valid UTF-8"):
        check_scenario("t", {"rules": "rad-hack", "enemies": [{"name": "Rat", "hd": "1\ud800"}]})


def test_with_enemies_added_it_can_be_playtested(file):
    game().party(file)
    file.write_text(file.read_text() + '[[enemies]]\nname = "Raider"\n')
    assert playtest(file, Plan(runs=5, workers=1)).runs == 5


@pytest.mark.parametrize(
    "scenario", ["highway-ambush", "raider-toll", "warehouse-demon", "derelict", "counting-house"]
)
def test_it_takes_the_place_of_the_party_of_a_scenario(scenario):
    session = Session.new(None, scenario=scenario, seed=1)
    first, *others = session.state().under_way()[0].party
    session.do(f'rename "{first}" Newcomer')
    other = Session.new(None, scenario=with_party(read_scenario(scenario), session.party().data))
    assert {*other.state().under_way()[0].members} >= {"Newcomer", *others}
    assert first not in other.state().named
    other.auto(5)


def test_in_the_next_encounter_distances_count_from_the_party():
    session = game("set Ada place 3", "begin The ambush")
    assert session.state(at=session.status().records).named["Ada"].place == 0


def test_it_can_face_a_scene_that_has_no_party_of_its_own():
    file = read_scenario("derelict")
    scene = check_scenario(
        "scene", {k: v for k, v in file.data.items() if k != "characters"} | {"gear": []}
    )
    party = Session.new(None, scenario=file, seed=1).party()
    assert Session.new(None, scenario=with_party(scene, party.data)).state().active


def test_the_command_writes_it_for_another_game(radlog, tmp_path):
    first, second, file = (str(tmp_path / it) for it in ("a.radlog", "b.radlog", "party.toml"))
    radlog("new", first, "--scenario", "back-alley")
    assert radlog("party", first, file, "--as", "table").status == 2
    names = json.loads(radlog("party", first, file, "--json").out)["party"]
    assert radlog("new", second, "--scenario", file).status == 0
    with Session.open(first) as before, Session.open(second) as after:
        assert [*after.state().named] == names == before.state().under_way()[0].party


@pytest.mark.parametrize("scenario", ["barrow-door", "counting-house", "salt-mine"])
def test_a_freeform_system_goes_along_with_the_rules_typed_since(scenario, file):
    session = Session.new(None, scenario=scenario, seed=1)
    session.do("rule initiative d4")
    session.party(file)
    assert Session.new(None, scenario=file).state().system == session.state().system


def test_a_secret_clock_that_a_typed_rule_reads_goes_along_without_its_numbers(file):
    session = Session.new(None, rules="freeform")
    for text in ("create Bo with hp 9", "track party doom 37 of 41 secret"):
        session.do(text)
    session.do("rule lost @party.doom >= 40")
    session.party(file)
    (doom,) = tomllib.loads(file.read_text())["trackers"]
    assert doom == {"name": "doom", "value": 0, "secret": True}
    assert Session.new(None, scenario=file).state().system.lost == "@party.doom >= 40"
