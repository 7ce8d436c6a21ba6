from collections import defaultdict
from fractions import Fraction
from functools import cache

import pytest
from freeform_kit import GNOLLS, duel, told, value
from kit import given, scenario

from radlog.domain.events import Harm
from radlog.domain.refusal import AgainstTheRules
from radlog.playtest import Plan, playtest, variant
from radlog.session import Session

HIT = 'success = [{ change = "target.hp", by = "-@damage" }]'
ATTACK = f'{{ name = "attack", target = "foe", roll = "d20 + 2 vs @target.AC", {HIT} }}'
ARMED = {"ada": 'AC = 12, damage = "d6 + @STR", STR = 2', "ogre": "AC = 12, damage = 3"}


def test_meeting_the_mark_succeeds_and_the_sentences_show_all_the_working():
    game = given(duel(ATTACK, **ARMED))
    assert told(game.do("attack Ogre", faces=[10, 4])) == [
        "Ada's attack on Ogre: d20 [10] + 2 = 12, needing 12 (AC) or more: success.",
        "Ogre loses 6 hp, and has 4: d6 [4] + 2 (STR).",
    ]
    game.do("attack Ada", faces=[9])
    assert value(game, "Ada", "hp") == 10


def test_a_field_that_dice_read_is_read_anew_each_time():
    game = given(duel(ATTACK, **ARMED), ("attack Ogre", 20, 1), "Ogre pass", "set Ada STR 4")
    game.do("attack Ogre", faces=[20, 1])
    assert value(game, "Ogre", "hp") == 10 - 3 - 5


def test_harm_that_comes_to_less_than_nothing_does_not_heal():
    game = given(duel(ATTACK, **ARMED), "set Ada STR -3", "set Ogre hp 5", ("attack Ogre", 20, 1))
    assert value(game, "Ogre", "hp") == 5


def test_initiative_is_rolled_once_and_the_highest_goes_first():
    game = given(GNOLLS, "end", ("start", 5, 5, 17))
    order = ["Gnoll 2", "Thorin", "Gnoll 1"]  # Thorin ties with Gnoll 1, and the party wins ties.
    for who in order * 2:
        assert game.state().up() == [who]
        game.do("pass")


@pytest.mark.parametrize(("face", "hp"), [(11, 9), (12, 9), (13, 10)])
def test_a_roll_under_a_stat_succeeds_on_the_stat_itself(face, hp):
    rule = f'{{ name = "shove", target = "foe", roll = "d20 <= @STR", {HIT} }}'
    game = given(duel(rule, "fields = { STR = 12, damage = 1 }"), ("shove Ogre", face))
    assert value(game, "Ogre", "hp") == hp


def barrow(*commands):
    game = Session.new(None, scenario="barrow-door", seed=1)
    for text in ("set Barrow king max hp 40", "set Barrow king hp 40", *commands):
        game.do(text)
    return game


def test_a_natural_20_is_a_critical_and_a_natural_1_a_fumble_whatever_the_mark():
    game = barrow("set Barrow king AC 40", "next Brenna")
    game.do("attack Barrow king", faces=[20, 7, 8])
    assert value(game, "Barrow king", "hp") == 40 - (7 + 8 + 3)
    game = barrow("set Barrow king AC 2", "next Brenna")
    assert "fumble, as natural = 1" in told(game.do("attack Barrow king", faces=[1]))[0]
    assert value(game, "Barrow king", "hp") == 40


def test_with_advantage_the_natural_is_that_of_the_better_roll():
    game = barrow("tag Brenna bold advantage", "next Brenna")
    game.do("attack Barrow king", faces=[1, 20, 1, 1])
    assert value(game, "Barrow king", "hp") == 35


def test_each_target_rolls_its_own_save_and_half_damage_rounds_down():
    game = barrow("remove Bone guard 1", "remove Bone guard 2", "next Ilse")
    before = value(game, "Bone guard 3", "hp")
    # The guard saves with 11 + 2 against 13; the king fails with 11 + 1.
    result = game.do("fire fan", faces=[11, 3, 4, 11, 3, 4])
    assert (before - value(game, "Bone guard 3", "hp"), value(game, "Barrow king", "hp")) == (3, 33)
    rollers = [it.who for it in result.events if getattr(it, "sides", None) == (20,)]
    assert rollers == ["Bone guard 3", "Barrow king"]


def test_an_action_is_paid_for_and_is_not_offered_when_it_cannot_be():
    game = barrow("set Osk spells 1", "set Ilse hp 0", "next Osk")
    game.do("mend Ilse", faces=[2])
    assert (value(game, "Osk", "spells"), value(game, "Ilse", "hp")) == (0, 5)
    assert not game.state().named["Ilse"].down
    game.do("next Osk")
    assert not [it for it in game.options() if "mend" in it.text]
    with pytest.raises(AgainstTheRules, match="mend takes 1 spells, and Osk has 0"):
        game.do("mend Ilse")


def test_a_character_has_only_the_actions_that_are_listed():
    with pytest.raises(AgainstTheRules, match="mend is not among Brenna's actions"):
        barrow("next Brenna").do("mend Ilse")


@pytest.mark.parametrize(
    ("faces", "guard", "body", "down"),
    [([1], 6, 13, False), ([7], 0, 13, False), ([8, 12], 0, 12, False), ([8, 13, 1], 0, 12, True)],
)
def test_armour_soaks_a_blow_and_what_overflows_calls_for_a_save(faces, guard, body, down):
    game = Session.new(None, scenario="salt-mine", seed=1)
    game.do("next Overseer")
    game.do("strike Maud", faces=faces)
    assert (value(game, "Maud", "guard"), value(game, "Maud", "body")) == (guard, body)
    assert game.state().named["Maud"].down == down


def test_a_blow_that_meets_an_empty_gauge_is_told_and_counted_once():
    game = Session.new(None, scenario="salt-mine", seed=1)
    game.do("set Maud guard 0")
    game.do("next Overseer")
    result = game.do("strike Maud", faces=[4, 1])
    assert told(result)[1] == "Maud loses 3 body, and has 10: d8 [4] (weapon), less 1 (armour)."
    harms = [it.harm_done() for it in result.events if it.harm_done()]
    assert harms == [Harm("Maud", 3, "Overseer", "strike")]


def test_a_save_can_be_called_for_at_any_time_and_takes_no_turn():
    game = Session.new(None, scenario="salt-mine", seed=1)
    assert told(game.do("Pell endure", faces=[11, 3]))[1:] == [
        "Pell is taken out.",
        "On the table marks, Pell gets: a ringing in one ear.",
    ]
    assert game.state().up() == ["Maud"]


def clocks(game):
    return {it.name: it.value for it in game.state().trackers_of["party"]}


@pytest.mark.parametrize(
    ("faces", "vault", "alarm", "stress"),
    [([1, 6, 2], 2, 0, 0), ([5, 4, 1], 1, 0, 1), ([3, 3, 1], 0, 1, 0)],
)
def test_the_highest_die_of_a_pool_picks_the_band(faces, vault, alarm, stress):
    game = Session.new(None, scenario="counting-house", seed=1)
    game.do("crack", faces=faces)
    assert clocks(game) == {"vault": vault, "alarm": alarm}
    assert value(game, "Vesna", "stress") == stress


def test_a_roll_that_reads_its_tags_gains_a_die_and_nothing_on_its_total():
    game = Session.new(None, scenario="counting-house", seed=1)
    game.do("assist Tobit")
    assert value(game, "Vesna", "stress") == 1
    assert told(game.do("crack", faces=[2, 5]))[0].startswith("Tobit's crack: 2d6kh1 [(2), 5] = 5")


@pytest.mark.parametrize(("faces", "outcome"), [([6, 6, 6], "won"), ([1, 1, 1], "lost")])
def test_a_full_clock_ends_the_encounter(faces, outcome):
    game = Session.new(None, scenario="counting-house", seed=1)
    game.do("set party vault 11")
    game.do("set party alarm 5")
    game.do("crack", faces=faces)
    assert game.state().named["Encounter 1"].outcome == outcome


@pytest.mark.parametrize(("roll", "face"), [("d20 vs 12", 10), ("d20 <= 12", 14)])
def test_a_tags_modifier_helps_whichever_way_the_roll_goes(roll, face):
    rule = f'{{ name = "attack", target = "foe", roll = "{roll}", {HIT} }}'
    game = given(duel(rule, **ARMED), "tag Ada blessed modifier 2", ("attack Ogre", face, 1))
    assert value(game, "Ogre", "hp") == 7


def test_an_opposed_roll_gives_each_side_its_own_dice_and_effects_the_margin():
    margin = 'success = [{ change = "target.hp", by = "-@margin" }]'
    game = given(duel(f'{{ name = "wrestle", target = "foe", roll = "2d6 > 2d6", {margin} }}'))
    result = game.do("wrestle Ogre", faces=[6, 3, 1, 4])
    assert [it.who for it in result.events if hasattr(it, "faces")] == ["Ada", "Ogre"]
    assert value(game, "Ogre", "hp") == 6


def test_an_action_may_share_its_name_with_a_command_of_the_gms():
    game = given(duel('{ name = "Fight", target = "foe" }'))
    assert [it.text for it in game.options()] == ["Ada Fight Ogre", "Ada pass"]
    assert told(game.do("ada fights on ogre")) == ["Ada uses Fight on Ogre."]
    game.do("Ogre pass")
    assert told(game.do("fight ogre", seat="Ada")) == ["Ada uses Fight on Ogre."]


def test_a_target_may_have_the_name_of_the_word_that_introduces_one():
    game = given(duel(ATTACK, **ARMED), "rename Ogre On")
    assert told(game.do(game.options()[0].text))[0].startswith("Ada's attack on On:")


def test_a_sheet_says_what_each_of_its_actions_does():
    rows = {it.label: it.value for it in barrow().sheet("Osk", seat="Osk").sections[1].rows}
    assert list(rows) == ["attack", "mend"]
    assert rows["mend"] == "costs 1 spells; target.hp +d8 + 3"


def test_a_sensible_player_heals_the_fallen_and_otherwise_strikes_the_most_hurt():
    game = barrow("Bone guard 2 lose 4", "next Osk")
    assert told(game.auto(1))[0].startswith("Osk's attack on Bone guard 2")
    game = barrow("set Brenna hp 0", "next Osk")
    assert "Osk uses mend on Brenna." in told(game.auto(1))


def test_a_sensible_player_goes_by_the_wounds_that_are_seen_now():
    game = barrow("Bone guard 2 lose 2", "next Osk")
    assert told(game.auto(1))[0].startswith("Osk's attack on Bone guard 2")
    game.undo()
    game.do("Bone guard 3 lose 4")
    game.do("set Bone guard 1 hp 1")  # Nobody sees this.
    assert told(game.auto(1))[0].startswith("Osk's attack on Bone guard 3")


def test_a_duels_playtest_agrees_with_odds_worked_out_by_hand():
    file = GNOLLS.replace("count = 2", "").replace('"5d8"', '"2d8"')

    def blow(hits_in_20, bonus):
        hit = Fraction(hits_in_20, 20)
        return 1 - hit, {face + bonus: hit / 8 for face in range(1, 9)}

    # Thorin needs 10 on the die against AC 15, and the gnoll 12 against AC 16.
    (he_misses, his), (it_misses, its) = blow(11, 3), blow(9, 2)

    @cache
    def wins(hp, foe):
        """His chance when he is up, and when the gnoll is."""
        lands = sum(p * (1 if n >= foe else wins(hp, foe - n)[1]) for n, p in his.items())
        suffers = sum(p * wins(hp - n, foe)[0] for n, p in its.items() if n < hp)
        up = (lands + he_misses * suffers) / (1 - he_misses * it_misses)
        return up, suffers + it_misses * up

    foes = defaultdict(Fraction)
    for one in range(1, 9):
        for other in range(1, 9):
            foes[one + other] += Fraction(1, 64)
    first = Fraction(21, 40)  # They have the same DEX, and he wins a tie.
    odds = sum(p * (first * wins(12, n)[0] + (1 - first) * wins(12, n)[1]) for n, p in foes.items())
    runs = 4_000
    report = playtest(variant(scenario(file)), Plan(runs, "duel", workers=1))
    assert report.win_rate == pytest.approx(odds, abs=3 * (odds * (1 - odds) / runs) ** 0.5)


@pytest.mark.parametrize("ruling", ["track party alarm +6", "set party alarm 6"])
def test_a_clock_that_the_gm_fills_ends_the_encounter_at_once(ruling):
    game = Session.new(None, scenario="counting-house", seed=1)
    assert told(game.do(ruling))[-1] == "The party loses Encounter 1."


def test_a_foe_with_no_actions_takes_no_turns_and_its_tags_bear_on_rolls_against_it():
    file = duel(ATTACK, **ARMED).replace('name = "Ogre",', 'name = "Ogre", actions = [],')
    game = given(file, "end", "start surprise party", "tag Ogre prone modifier -2")
    game.do("attack Ogre", faces=[8, 1])
    assert (value(game, "Ogre", "hp"), game.state().up()) == (7, ["Ada"])
