import pytest
from core_kit import refused, rolls, told
from gm_layer_kit import evening

from radlog.session import Refused

TESTS = {
    "reference-fight": "test WIS",
    "raider-toll": "check Perception vs 10",
    "back-alley": "test careful",
    "embassy-ball": "test Charm Etiquette",
}


def health(table):
    sheets = table.session.sheets(seat="table")
    return {it.name: it.gauges[0].value for it in sheets if it.name in table.session.status().seats}


@pytest.mark.parametrize("text", ["party damage 3 pierce", "damage party 3 pierce"])
def test_the_whole_party_takes_damage_in_one_action_but_for_those_away(text):
    table = evening("reference-fight")
    table.do("end", "away Dee")
    before = health(table)
    table.do(text)
    assert health(table) == {who: hp - 3 * (who != "Dee") for who, hp in before.items()}
    table.do("each Ada and Brick do heal 2")
    assert health(table)["Brick"] == before["Brick"] - 1
    assert health(table)["Cole"] == before["Cole"] - 3
    table.do("undo", "undo")
    assert health(table) == before


@pytest.mark.parametrize(("scenario", "test"), TESTS.items())
def test_each_of_the_party_rolls_their_own_test(scenario, test):
    table = evening(scenario)
    party = table.fight.party
    table.do("end")
    rolled = rolls(table.do(f"party {test}"))
    while table.session.status().decision:
        rolled += rolls(table.session.auto(1))
    assert [*dict.fromkeys(it.who for it in rolled)] == party
    assert table.session.verify().ok


@pytest.mark.parametrize(("scenario", "test"), TESTS.items())
def test_a_secret_test_shows_players_no_die_no_verdict_and_no_question(scenario, test):
    table = evening(scenario)
    table.do("end")
    before = told(table.session, seat="table")
    assert rolls(table.do(f"secret party {test}"))
    assert not table.session.status().decision
    assert told(table.session, seat="table") == before
    assert table.session.verify().ok


def test_a_command_that_is_refused_for_one_happens_to_none():
    table = evening("tavern")
    table.do("tag Ada lame")
    with refused(table.session, "lame"):
        table.do("party untag lame")


def test_once_a_die_has_been_asked_for_one_who_is_refused_is_passed_over():
    table = evening("tavern")
    table.do("Ada always dice ask", "each Ada, Ada do punch Ogre", "6, 6", "next Ada")
    table.do("each Ada, Ogre do punch Ogre")
    result = table.do("6, 6")
    assert result.story[-1].sentences[-1].text == "The rules do not let Ogre do that."
    assert table.session.verify().ok


@pytest.mark.parametrize(("scenario", "test"), TESTS.items())
def test_a_prisoner_in_the_party_does_not_keep_the_others_from_a_test(scenario, test):
    table = evening(scenario)
    party = {*table.fight.party}
    table.do("end", "side FOE party")
    assert {it.who for it in rolls(table.do(f"secret party {test}"))} >= party


@pytest.mark.parametrize("text", ["secret track HERO Doom 3", "secret party track Doom 3"])
def test_a_counter_that_is_given_in_secret_is_a_secret_counter(table, text):
    table.do(text)
    assert "Doom" in str(table.session.sheet(table.hero))
    assert "Doom" not in str(table.session.records(seat=table.seat_of(table.hero)))


@pytest.mark.parametrize(
    "text", ["tag HERO cursed", "party tag cursed", "rename FOE Tom", "stock Idol", "away HERO"]
)
def test_a_ruling_that_players_would_see_is_refused_in_secret(table, text):
    table.do("end")
    with pytest.raises(Refused, match="cannot be given in secret"):
        table.do(f"secret {text}")


@pytest.mark.parametrize(
    ("scenario", "kind"),
    [("reference-fight", "Raider"), ("raider-toll", "Radroach"), ("back-alley", "Demon")],
)
def test_a_creature_that_is_added_in_secret_is_hidden(scenario, kind):
    table = evening(scenario)
    table.do(f"secret add {kind}")
    assert table.session.sheet(kind).hidden
    assert kind not in str(table.session.records(seat="table"))
    with pytest.raises(Refused, match=f"{kind} is hidden. First type: unhide"):
        table.do(f"rename {kind} Tom")


@pytest.mark.parametrize(
    ("scenario", "harm", "help"),
    [("raider-toll", "damage 5 unresisted", "heal 3"), ("back-alley", "damage 5", "restore 3")],
)
def test_the_gm_heals_the_whole_party(scenario, harm, help):
    table = evening(scenario)
    table.do("end")
    before = health(table)
    table.do(f"party {harm}", f"party {help}")
    assert health(table) == {who: hp - 2 for who, hp in before.items()}


def test_a_secret_counter_need_not_wait_for_an_answer():
    table = evening("embassy-ball")
    table.do("HERO always dice ask", "HERO attempt", "secret track party Alarm 1")
    assert table.session.status().decision
    assert "Alarm" in str(table.session.sheet("party"))
