"""Two games that differ only in a secret must look the same to the players."""

import pytest
from freeform_kit import GNOLLS, duel, story
from kit import given

from radlog.domain.refusal import Refused
from radlog.session import Session


def seen(game):
    """The players' events and sheets, without the dice keys."""
    records = game.records(seat="table")[1:]
    return [(it.command, it.events) for it in records], game.sheets(seat="table")


def strike(effect):
    return f'{{ name = "strike", target = "foe", effects = [{effect}] }}'


def test_players_see_that_they_hit_and_what_they_dealt_but_no_ac_or_hp():
    def played(ac, hp):
        file = GNOLLS.replace("AC = 15", f"AC = {ac}").replace('"5d8"', hp)
        return given(file, "next Thorin", ("Thorin attack Gnoll 1", 13, 4))

    game = played(15, "30")
    assert seen(game) == seen(played(11, "47"))
    assert "d20 [13] + 5 (to hit) = 18: success" in story(game, "Thorin")
    assert game.sheet("Gnoll 1", seat="Thorin").summary == "7 hp lost"
    assert "It needed 15 (AC) or more" in story(game, "gm")


def test_a_secret_soak_does_not_show_in_the_damage():
    rule = strike('{ change = "target.hp", by = "-d6", soak = "@target.hide" }')
    files = (duel(rule, "fields = { hide = 0 }", "", it, '["hp", "hide"]') for it in ("", "hide=3"))
    one, other = (given(it, ("strike Ogre", 5)) for it in files)
    assert seen(one) == seen(other)


def test_what_overflows_from_a_secret_gauge_does_not_show_that_it_is_empty():
    rule = strike('{ change = "target.stress", by = "d6", overflow = "hp" }')
    file = duel(rule, secret='["hp", "stress"]')
    one, other = (given(file, f"set Ogre stress {n}", ("strike Ogre", 2)) for n in (0, 3))
    assert seen(one) == seen(other)
    assert other.state().named["Ogre"].values["hp"] == 8


def test_a_roll_that_reads_a_secret_shows_only_its_outcome():
    rule = '{ name = "swing", roll = "d20 + @skill vs 10" }'
    files = (duel(rule, "", "skill = 0", it, '["skill"]') for it in ("skill = 2", "skill = 7"))
    one, other = (given(it, "Ada pass", ("swing", 15)) for it in files)
    assert seen(one) == seen(other)
    assert "Ogre's swing: success." in story(one, "Ada")


def test_an_open_field_whose_dice_read_a_secret_keeps_it():
    def played(might, face):
        sheet = f'damage = "d6 + @might", might = {might}'
        rule = strike('{ change = "target.hp", by = "-@damage" }')
        return given(duel(rule, "", "damage = 1", sheet, '["might"]'), "pass", ("strike Ada", face))

    assert seen(played(1, 5)) == seen(played(4, 2))


def test_with_no_list_all_of_a_foes_sheet_is_secret_even_the_names_that_no_rule_reads():
    def played(sheet, more):
        commands = f"add Wolf with {sheet}", f"Wolf write {more}", "Wolf lose 2"
        return given('rules = "freeform"', "create Ada", *commands)

    assert seen(played("hp 9, fears fire", "cursed 1")) == seen(played("hp 5, AC 3", "mood grim"))


def test_a_player_cannot_roll_against_a_secret_clock_to_find_it_out():
    game = given(GNOLLS, "track party doom 3 of 6 secret")
    refusals = []
    for clock in ("doom", "boon"):
        with pytest.raises(Refused) as refusal:
            game.do(f"Thorin roll 3 vs @party.{clock}", seat="Thorin")
        refusals.append(str(refusal.value).replace(clock, ""))
    assert refusals[0] == refusals[1]


def test_a_secret_gauge_that_is_changed_in_secret_tells_the_players_nothing():
    session = Session.new(None, scenario="barrow-door", seed=1)
    before = session.sheet("Barrow king", seat="Osk")
    hp = session.state().named["Barrow king"].values["hp"]
    for text in ("secret damage Barrow-king 7", "secret heal Barrow-king 2"):
        session.do(text)
    assert session.state().named["Barrow king"].values["hp"] == hp - 5
    assert session.sheet("Barrow king", seat="Osk") == before
    assert session.search("king hp", seat="Osk") == []
    for seat, taken in (("Osk", 0), ("gm", 7)):
        assert sum(it.damage_taken for it in session.stats(seat=seat).characters) == taken
    assert session.verify().ok


def test_an_open_gauge_that_is_changed_in_secret_shows_the_amount_and_no_dice():
    session = Session.new(None, scenario="barrow-door", seed=1)
    session.do("secret damage Osk 2d4")
    lost = 15 - session.state().named["Osk"].values["hp"]
    told = [it.text for it in session.timeline(seat="Osk")[-1].sentences]
    assert told == [f"Osk loses {lost} hp, and has {15 - lost}."]
