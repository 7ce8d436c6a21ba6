import re
from random import Random

import pytest
from core_kit import fight
from kit import play

from radlog.interfaces.web import forms
from radlog.interfaces.web.forms.trying import reason_against
from radlog.interfaces.web.hex_map import short_names
from radlog.interfaces.web.palette import shelves, with_a_form
from radlog.interfaces.web.screen import screen
from radlog.interfaces.web.sheet_tools import sheet_tools
from radlog.interfaces.web.static_files import shipped
from radlog.session import Refused, Session, scenarios

ONE_OF_EACH = {it.rules.id: it.name for it in scenarios()}.values()


def form(session, verb, seat="gm", changed="", **filled):
    kind, game = session.verbs[verb], session.state(seat=seat)
    held = None if seat == "gm" else session.status().seats[seat]
    return {it.slot.field: it for it in forms.controls(kind, game, held, filled, changed)}


def test_no_enemy_is_given_loot_no_trinket_is_equipped_and_no_human_is_a_robot():
    session = fight("loot Ada Rope", "loot Ada Knife", "damage Thug 1 99")
    assert form(session, "loot")["who"].choices == ["Ada", "Brick", "Cole", "Dee"]
    items = form(session, "equip", "Ada")["item"]
    assert ("Knife" in items.choices, "Rope" in items.choices) == (True, False)
    assert items.values[0] in items.choices
    assert form(session, "order")["robots"].choices == []


def test_a_blank_that_must_be_filled_takes_no_choice_away():
    fields = form(fight(), "enter")
    assert (len(fields["kind"].choices), "Rope" in fields["gear"].choices) == (4, True)
    assert not [it.problem for it in fields.values() if it.problem]


def test_with_no_rules_a_turn_offers_the_forms_for_rolling_and_harm():
    session = Session.new(None, rules="freeform")
    play(session, "create Ada with hp 9", "seat Kim Ada", "start")
    turn = screen(session, "Kim", 1).panels["turn"]
    assert [it in turn for it in ("roll…", "lose…", "gain…")] == [True] * 3


def test_a_form_that_cannot_work_says_why_once():
    fields = form(fight("Ada pass"), "attack", "Ada")
    (problem,) = [it.problem for it in fields.values() if it.problem]
    assert "not Ada's" in problem


def test_whom_the_form_was_opened_for_is_never_swapped_for_another():
    who = form(fight("damage Thug 1 99"), "next", who=["Thug 1"])["who"]
    assert (who.values, who.problem) == (["Thug 1"], "Thug 1 is down.")


def test_a_choice_gives_way_when_the_one_before_it_changes():
    fields = form(fight(), "side", changed="who", who=["Thug 1"], side=["foes"])
    assert (fields["side"].values, fields["side"].problem) == (["party"], "")


@pytest.mark.parametrize("scenario", ONE_OF_EACH)
def test_every_form_starts_on_what_works_and_none_answers_with_a_usage_line(scenario):
    session, random = Session.new(None, scenario=scenario, seed="forms"), Random(scenario)
    session.auto(3)
    seat = next(iter(session.status().seats))
    for verb in {it.verb for it in session.verbs_of(seat).values()}:
        form(session, verb, seat)
    for verb in sorted(
        verb for shelf in shelves(with_a_form(session, "gm")).values() for verb in shelf
    ):
        kind, fields = session.verbs[verb], form(session, verb)
        filled = {name: it.values for name, it in fields.items()}
        if not any(it.problem or (it.slot.required and not it.values) for it in fields.values()):
            game = session.state()
            reason = reason_against(forms.command_in(kind, filled), game)
            assert reason is None or forms.obstacle(kind, game, None), verb
        for _ in range(4):
            filled = {
                name: [random.choice(it.choices or it.suggestions or ["2", "two words"])]
                for name, it in fields.items()
                if it.slot.required or random.random() < 0.5
            }
            try:
                session.parse(forms.compose(kind, filled))
            except Refused as refusal:
                assert "Type:" not in str(refusal), filled  # noqa: PT017


@pytest.mark.parametrize("scenario", ONE_OF_EACH)
def test_every_sheet_offers_the_gms_word(scenario):
    session = Session.new(None, scenario=scenario, seed="forms")
    game = session.state()
    who = next(iter(session.status().seats.values()))[0]
    verbs = {it.verb for it in sheet_tools(game, who, session.verbs.values(), None)}
    assert {"rename", "side", "tag", "track", "away"} <= verbs
    assert not {"back", "unhide", "join"} & verbs


@pytest.mark.parametrize(
    ("verb", "filled", "place"),
    [
        ("rename", {"who": ["Ada"], "name": ["Brick"]}, "name"),
        ("rename", {"who": ["Ada"]}, "name"),
        ("add", {"name": ["Rat"], "hd": ["1"], "count": ["0"]}, "count"),
        ("set", {"who": ["Ada"], "field": ["hp"], "value": ["lots"]}, "value"),
        ("enter", {"name": ["Eve"], "hp": ["5"], "stats": ["9", "", "9"]}, "stats"),
    ],
)
def test_a_refusal_names_the_field_at_fault(serve, verb, filled, place):
    answer = serve(fight()).client("gm").post("/api/form", json={"verb": verb, "filled": filled})
    assert answer.json()["place"] == place


def test_a_freeform_sheet_is_filled_in_row_by_row():
    session = Session.new(None, rules="freeform")
    rows = {"sheet": ["hp", "", "class"], "sheet.amount": ["12", "", "Dwarf"]}
    session.do(forms.compose(session.verbs["create"], {"name": ["Thorin"], **rows}))
    assert [session.state().named["Thorin"].read(it) for it in ("hp", "class")] == [12, "Dwarf"]


def test_a_player_is_asked_their_own_questions_and_may_start_again_after_a_death():
    session = Session.new(None, rules="rad-hack", seed="a")
    play(session, "seat Kim", "allow characters Kim")
    session.do("create Moth choose", seat="Kim")
    assert "Moth decides" in screen(session, "Kim", 1).panels["turn"]
    session.auto(1)
    assert "Make your character" not in screen(session, "Kim", 1).panels["turn"]
    play(session, "damage Moth 99 pierce", "recover Moth lost")
    assert "Make your character" in screen(session, "Kim", 1).panels["turn"]


def test_enter_stands_beside_create():
    assert {*shelves(with_a_form(fight(), "gm"))["Cast"][:2]} == {"create", "enter"}


def test_a_map_is_drawn_once_before_a_fight_and_during_two():
    session = Session.new(None, rules="rads", seed="a")
    play(session, "map 8 by 6", "create Ada", "create Bo")
    assert screen(session, "gm", 1).panels["map"].count("<svg") == 1
    play(session, "start Ada", "start Bo")
    assert screen(session, "gm", 1).panels["map"].count("<svg") == 1


def test_the_time_the_dark_and_hazards_are_on_the_screen():
    session = Session.new(None, rules="fallout-d6", seed="a")
    hazard = form(session, "hazard")["hazard"].choices[-1]
    play(session, "wait 2 hours", "visibility darkness", f'hazard "{hazard}" at 12 called Drum')
    shown = screen(session, "gm", 1).panels["surroundings"]
    assert [it in shown for it in ("2 hours", "darkness", "Drum", "at 12 m")] == [True] * 4


def test_no_two_pieces_read_alike_and_none_reads_as_a_hex():
    names = ["Agent 1", "Alien 1", "Imp 1", "Imp 12", "Impaler 1", "Sam", "Samuel", "Q 1", "Jo"]
    labels = short_names(names).values()
    assert len({*labels}) == len(names)
    assert not [it for it in labels if re.fullmatch(r"[A-Z]\d+", it)]


def test_the_styles_and_pages_avoid_what_iphones_get_wrong(serve):
    styles = "".join(text for name, text in shipped().items() if name.endswith(".css"))
    assert not re.search(r"text-decoration: \S+ ", styles)
    assert "accept=" not in serve(fight()).client("gm").get("/show/load").text


def freeform(*commands):
    session = Session.new(None, rules="freeform")
    play(session, "create Ada with hp 9, gold 3, class Dwarf", "seat Kim Ada", *commands)
    return session


@pytest.mark.parametrize("verb", ["lose", "gain", "damage", "heal"])
def test_only_numbers_are_offered_to_go_up_or_down(verb):
    assert form(freeform(), verb)["field"].choices == ["hp", "gold"]


def test_one_with_no_gauge_starts_on_a_field_that_is_a_number():
    session = freeform("create Bo with class Elf, gold 3")
    assert form(session, "damage", who=["Bo"])["field"].values == ["gold"]


def test_a_new_sheet_is_not_offered_the_most_of_a_gauge_as_a_field():
    assert form(freeform(), "create")["sheet"].suggestions == ["hp", "gold", "class"]


def test_a_turn_offers_no_form_that_has_nothing_to_pick():
    turn = screen(freeform("start"), "Kim", 1).panels["turn"]
    assert [it in turn for it in ("erase…", "consult…")] == [True, False]


def test_the_palette_has_a_verb_only_while_there_is_something_to_pick_for_it():
    session = freeform()

    def offered():
        tools = screen(session, "gm", 1).panels["tools"]
        return [f">{it}</button>" in tools for it in ("add", "unhide", "back")]

    assert offered() == [True, False, False]
    play(session, "add Lurker hidden with hp 3", "away Ada")
    assert offered() == [True, True, True]


@pytest.mark.parametrize("scenario", ONE_OF_EACH)
def test_no_description_in_a_form_shows_a_command_to_type(scenario):
    for kind in with_a_form(Session.new(None, scenario=scenario), "gm"):
        told = forms.description(kind)
        assert told.endswith("."), kind
        assert not re.search(rf"`(\w+ )?{kind.verb} \S+`?|Typed", told), kind


@pytest.mark.parametrize(
    ("verb", "filled", "reason"),
    [
        ("seat", {"seat": ["Lee"], "characters": ["Ada"]}, "Ada is away."),
        (
            "add",
            {"name": ["Rat"]},
            "There is no creature 'Rat'. For one of your own, give its sheet.",
        ),
    ],
)
def test_a_forms_refusal_does_not_say_what_to_type(serve, verb, filled, reason):
    gm = serve(freeform("create Bo", "away Ada")).client("gm")
    assert gm.post("/api/form", json={"verb": verb, "filled": filled}).json()["error"] == reason
