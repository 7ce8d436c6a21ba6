import pytest
from freeform_kit import GNOLLS, told, value
from kit import given

from radlog.domain.freeform.rulings import TakeOut
from radlog.domain.refusal import NotYourSeat, Refused
from radlog.session import Session


def table(*commands):
    game = Session.new(None, rules="freeform", seed=1)
    game.do("create Thorin with hp 12, stress 0 of 3, STR 3, to hit +5, axe d8+@STR, class Dwarf")
    for text in ("seat Sam plays Thorin", *commands):
        game.do(text)
    return game


def test_a_typed_sheet_has_gauges_and_fields():
    sheet = table().sheet("Thorin")
    assert [(it.label, it.value, it.most, it.harm) for it in sheet.gauges] == [
        ("hp", 12, 12, False),
        ("stress", 0, 3, True),
    ]
    rows = {it.label: it.value for it in sheet.sections[0].rows}
    assert rows == {"STR": 3, "to hit": 5, "axe": "d8+@STR", "class": "Dwarf"}


def test_a_roll_with_a_name_reads_that_sheet_and_is_audited():
    game = table()
    assert told(game.do("Thorin roll d20 + @str vs 15 # the door", faces=[12])) == [
        "Thorin's roll for the door: d20 [12] + 3 (str) = 15, needing 15 or more: success."
    ]
    assert "+3 for str" in "\n".join(game.audit("1").lines)


def test_undo_takes_a_named_roll_back_and_it_shows_the_same_faces_again():
    game = table()
    rolled = game.do("Thorin roll 10d20", seat="Sam").events[0]
    game.undo()
    assert game.do("Thorin roll 10d20 + 1 # another", seat="Sam").events[0] == rolled


def test_a_roll_with_no_name_is_a_free_roll_unless_it_reads_a_field():
    game = table()
    assert told(game.do("roll @STR", seat="Sam")) == ["Thorin's roll: 3 (STR)."]
    game.do("roll d6", seat="Sam")
    assert game.records()[-1].kind == "aside"


def test_players_change_their_own_sheets_and_no_other():
    game = table("create Bo with hp 5")
    for text in ("lose 5", "gain 2 stress", "write gold 10, STR 4", "lose 3 gold", "erase class"):
        game.do(text, seat="Sam")
    assert [value(game, "Thorin", it) for it in ("hp", "stress", "gold", "str")] == [7, 2, 7, 4]
    with pytest.raises(NotYourSeat):
        game.do("Bo lose 1", seat="Sam")


def test_a_gauge_stays_between_nothing_and_its_maximum():
    game = table("Thorin gain 5")
    assert value(game, "Thorin", "hp") == 12
    game.do("Thorin write max hp 8")
    assert (value(game, "Thorin", "hp"), value(game, "Thorin", "maxhp")) == (8, 8)
    game.do("Thorin write hp 0")
    game.do("Thorin lose 3")
    assert value(game, "Thorin", "hp") == 0
    assert not game.sheet("Thorin").gauges[0].harm


def test_a_sheet_is_read_as_people_type_it():
    game = table(
        'create Bo with HP: 7/9; Spot Hidden = 45%, STR -1, home "Salt, Marsh", axe 2 x d6'
    )
    values = {"maxhp": 9, "hp": 7, "spothidden": 45, "str": -1}
    assert game.state().named["Bo"].values == values | {"home": "Salt, Marsh", "axe": "2 x d6"}


def test_the_gms_damage_empties_a_gauge_of_health_and_fills_one_of_stress():
    game = table("damage party 5", "heal Thorin 1", "damage Thorin 2 stress")
    assert (value(game, "Thorin", "hp"), value(game, "Thorin", "stress")) == (8, 2)


def test_why_gives_the_roll_behind_a_loss():
    game = table()
    game.do("Thorin lose 2d6", faces=[2, 3])
    assert "12 → 7" in (lines := "\n".join(game.why("Thorin", "hp").lines))
    assert "2, 3" in lines


def test_gear_is_got_stashed_and_used_up():
    game = table("Thorin get iron spike 3", "Thorin stash iron spike", "Thorin use up iron spike")
    assert [(it.label, it.value) for it in game.sheet("Thorin").sections[-1].rows] == [
        ("iron spike", 1)
    ]


def test_two_typed_rules_give_initiative_and_an_end_to_the_fight():
    game = table("add Wolf with hp 4, DEX 2", "rule initiative d20 + @DEX", "rule down @hp <= 0")
    game.do("start", faces=[10, 9])  # Thorin has no DEX, which counts as 0.
    assert game.state().up() == ["Wolf"]
    assert told(game.do("Wolf lose 4"))[-2:] == ["Wolf is down.", "The party wins Encounter 1."]


def test_with_no_rule_only_the_gm_puts_anybody_down():
    game = table("add Wolf with hp 4", "start", "Wolf lose 9")
    assert game.state().active
    game.do("down Wolf")
    assert not game.state().active


def test_with_no_rule_the_gm_is_offered_to_put_down_one_whose_health_is_gone():
    game = table("add Wolf 2 with hp 4", "start", "Wolf 1 lose 9")
    (cue,) = game.state().cues()
    assert (cue.text, cue.ready) == ("Wolf 1's hp is at 0.", (TakeOut("Wolf 1"),))
    assert not game.state(seat="Sam").cues()  # A foe's hp is secret.
    game.do("down Wolf 1")
    assert not game.state().cues()
    game.do("Thorin pass")
    assert game.state().up() == ["Wolf 2"]


def test_a_creature_that_was_typed_once_can_be_added_again():
    game = table("add Wolf with hp 4, bite d6", "add wolf 2")
    assert value(game, "Wolf 3", "bite") == "d6"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Thorin roll d20 + @SRT", "no field 'SRT'. Did you mean STR"),
        ("Thorin roll d20 + @class", "Thorin's class must be a number or dice"),
        ("Thorin roll d20 vs @target.AC", "own fields and the party's clocks"),
        ("Thorin lose -3", "without a minus sign"),
        ("Thorin lose 1 class", "no number"),
        ("Thorin write hp 13", "between 0 and its maximum"),
        ("set Thorin hp -1", "stays between 0 and 12"),
        ("Thorin write brave", "needs a value"),
        ("Thorin write total 3", "belongs to the roll"),
        ("create Bo with STR 1, str 2", "given twice"),
        ("create Bo with STR 3 DEX 2", "Put commas between"),
        ("create Bo hp 12", "'with' before the sheet"),
        ("add Wolf hp 7", "'with' before the sheet"),
        ("add 3 wolves", "how many after the name"),
        ("add Wolf with hp 4 hidden", "before 'with'"),
        ("rule down d6 > 3", "with no dice"),
    ],
)
def test_what_cannot_be_done_says_why(text, message):
    with pytest.raises(Refused, match=message):
        table().do(text)


def test_fields_that_read_each_other_in_a_circle_are_refused():
    with pytest.raises(Refused, match="in a circle"):
        table("Thorin write a @b, b @a").do("Thorin roll @a")


@pytest.mark.parametrize(
    "text", ["set Thorin to_hit high", "Thorin write damage 2d", "add Wolf with AC plate"]
)
def test_a_value_that_the_rules_could_not_roll_is_refused_at_once(text):
    with pytest.raises(Refused, match="must be a number or dice"):
        given(GNOLLS).do(text)


@pytest.mark.parametrize("hp", [-1, 13])
def test_a_gauge_is_not_set_below_nothing_or_above_its_most(hp):
    with pytest.raises(Refused, match="Thorin's hp stays between 0 and 12"):
        table(f"set Thorin hp {hp}")
