import re

import pytest
from core_kit import fight

from radlog.domain.text.syntax import write
from radlog.interfaces.web import forms
from radlog.interfaces.web.buttons import actions
from radlog.interfaces.web.palette import shelves, with_a_form
from radlog.interfaces.web.screen import screen
from radlog.session import Refused, Session, scenarios

SCENARIOS = [file.name for file in scenarios()]


def offered(options):
    for rows, plain in actions(options).values():
        yield from (it.text for row in rows for it in row.front + row.folded)
        yield from (it.text for _, it in plain)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_option_has_one_button_and_its_form_says_the_same(scenario):
    session = Session.new(None, scenario=scenario, seed="forms")
    for _ in range(8):
        options, game = session.options(), session.state()
        assert sorted(offered(options)) == sorted(it.text for it in options)
        for command in (it.command for it in options):
            controls = forms.controls(type(command), game, None, forms.filled_from(command))
            filled = {it.slot.field: it.values for it in controls}
            assert forms.compose(type(command), filled) == write(command)
        if game.up():
            session.auto(1)


@pytest.mark.parametrize("rules", sorted({file.rules.id for file in scenarios()}))
def test_every_command_has_a_form_in_an_empty_game_and_in_a_fight(serve, rules):
    served = serve(Session.new(None, rules=rules, seed="forms"))
    gm, session = served.client("gm"), served.session
    verbs = [verb for shelf in shelves(with_a_form(session, "gm")).values() for verb in shelf]
    elsewhere = "undo", "redo", "answer", "whisper", "whisper roll", "draft", "show", "retract"
    assert {*verbs, *elsewhere} == {it.verb for it in session.verbs.values()}
    assert "The table is empty" in screen(session, "gm", 10).panels["turn"]

    def without_a_form():
        return [it for it in verbs if not gm.post("/show/form", json={"verb": it}).is_success]

    assert without_a_form() == []
    session.load(next(it for it in scenarios() if it.rules.id == rules))
    assert without_a_form() == []


def test_a_fields_choices_follow_the_field_before_it():
    session = fight()

    def fields_of(who):
        return forms.controls(session.verbs["set"], session.state(), None, {"who": [who]})[
            1
        ].choices

    assert ("STR" in fields_of("Ada"), "STR" in fields_of("Thug 1")) == (True, False)


def test_a_player_picks_only_their_own_character_and_gets_no_command_of_the_gms():
    session = fight()
    who = forms.controls(session.verbs["attack"], session.state(seat="Dee"), ["Dee"], {})[0]
    assert who.choices == ["Dee"]
    assert "set" not in [
        verb for verbs in shelves(with_a_form(session, "Dee")).values() for verb in verbs
    ]
    assert shelves(with_a_form(session, "table")) == {}


def test_a_form_keeps_names_and_notes_as_they_were_written():
    session = fight()
    for verb, filled in (
        ("seat", {"seat": ["Mary Ann"], "characters": ["Ada", "Dee"]}),
        ("note", {"text": ['#1: she said "no", twice']}),
    ):
        session.do(forms.compose(session.verbs[verb], filled))
    assert session.status().seats["Mary Ann"] == ["Ada", "Dee"]
    assert session.records()[-1].events[0].text == '#1: she said "no", twice'


@pytest.mark.parametrize(
    ("filled", "cause"),
    [({}, "Fill in the roll"), ({"roll": ["seven"]}, "Roll cannot be 'seven'")],
)
def test_a_form_that_is_wrongly_filled_in_is_refused(filled, cause):
    with pytest.raises(Refused, match=cause):
        forms.compose(fight().verbs["contest"], filled)


def test_a_fresh_form_is_aimed_at_a_legal_target():
    session = fight()
    filled = forms.begun(session.verbs["attack"], session.state(), None, {"actor": ["Ada"]})
    assert filled == {"actor": ["Ada"], "target": ["Thug 1"]}


def test_the_form_that_adds_enemies_suggests_the_bestiary():
    session = fight()
    name, hd, *_ = forms.controls(session.verbs["add"], session.state(), None, {})
    assert (name.choices, "Cryo Wasp" in name.suggestions, hd.label) == (None, True, "HD")


def test_a_catalogue_is_sorted_and_nothing_in_it_is_bought_by_default():
    session = fight("end", "set Ada slugs 100")
    who, ware, _ = forms.controls(session.verbs["buy"], session.state(seat="Ada"), ["Ada"], {})
    assert (who.values, ware.values) == (["Ada"], [])
    assert ware.choices.index("Backpack") < ware.choices.index("Knife") < ware.choices.index("Rope")


def test_the_form_for_buying_shows_prices(serve):
    form = (
        serve(fight("end", "set Ada slugs 5"))
        .client("Ada")
        .post("/show/form", json={"verb": "buy"})
        .text
    )
    assert re.search('<option value="Arrows" *>Arrows · 5 Slugs for 10</option>', form)


def test_only_the_first_verb_lists_a_crowd_of_targets():
    session = Session.new(None, scenario="raider-toll", seed="a")
    rows = {row.verb: row for row in actions(session.options())["Gus"].rows}
    assert (len(rows["attack"].front), len(rows["aim"].front), len(rows["aim"].folded)) == (6, 0, 6)


def test_the_partys_clocks_and_those_who_are_away_have_cards():
    session = fight()
    session.do("track party Alarm 1 of 4")
    session.do("away Dee")
    for seat in ("gm", "Dee"):
        roster = screen(session, seat, 10).panels["roster"]
        assert ("Alarm" in roster, "away" in roster) == (True, True)
