import re

import pytest
from freeform_kit import GNOLLS, value
from kit import given

from radlog.domain.refusal import Refused

EFFECT = '{ change = "target.hp", by = "-@damage" }'
ROLL = 'roll = "d20 + @to_hit vs @target.AC"'
ACTION = "system.actions[1]"


@pytest.mark.parametrize(
    ("right", "wrong", "place", "message"),
    [
        ("d20 + @to_hit", "d20 + + @to_hit", f"{ACTION}.roll", "position 7"),
        ("@to_hit", "@to_hti", f"{ACTION}.roll", "Thorin has no field 'to_hti', but has 'to_hit'"),
        ("AC = 15, ", "", f"{ACTION}.roll", "Gnoll has no field 'AC'"),
        ("@target.AC", "@foe.AC", f"{ACTION}.roll", "after 'target.' or 'party.'"),
        ("@target.AC", "@party.alarm", f"{ACTION}.roll", "no clock 'alarm'"),
        ("@target.AC", "@total", f"{ACTION}.roll", "no @total to read here"),
        ('"d8 + 2"', '"d8 plus 2"', f"{ACTION}.success[1].by", "Gnoll's damage must be"),
        ("-@damage", "-d8 + 3", f"{ACTION}.success[1].by", "in brackets"),
        ("-@damage", "-d8 / (@DEX - 1)", f"{ACTION}.success[1].by", "divides by zero"),
        (', by = "-@damage"', "", f"{ACTION}.success[1]", "needs its amount"),
        ("target.hp", "target.health", f"{ACTION}.success[1].change", "no field 'health'"),
        ("target.hp", "target.damage", f"{ACTION}.success[1].change", "no number"),
        (EFFECT, '{ tag = "dazed", by = 1 }', f"{ACTION}.success[1].by", "goes with change"),
        (EFFECT, '{ tag = "dazed", table = "x" }', f"{ACTION}.success[1]", "just one of"),
        (EFFECT, '{ table = "scars" }', f"{ACTION}.success[1].table", "no table 'scars'"),
        (EFFECT, '{ then = "attack" }', f"{ACTION}.success[1]", "anytime = true"),
        (f"{EFFECT}]", '{ then = "attack" }]\nanytime = true', ACTION, "for ever"),
        ('target = "foe"', "", f"{ACTION}.success[1]", "has no target"),
        (ROLL, 'roll = "d20<=@DEX"', ACTION, "with spaces round the sign"),
        (ROLL, f"{ROLL}\ncost = {{ DEX = 1 }}", f"{ACTION}.cost", "paid from a gauge"),
        (ROLL, f"{ROLL}\ncost = {{ hp = 1 }}", "system.secret", "hp cannot be secret"),
        (ROLL, f'{ROLL}\noutcomes = [{{ name = "x" }}]', f"{ACTION}.outcomes[1]", "no 'when'"),
        ('"attack"', '"pass"', f"{ACTION}.name", "another name"),
        ('"hp", "AC"', '"hp", "CA"', "system.secret[2]", "no field of a foe called 'CA'"),
        ("@hp <= 0", "@hp", "system.down", "must compare two numbers"),
        ("@hp <= 0", "@life <= 0", "system.down", "Thorin has no field 'life'"),
        ("d20 + @DEX", "d20 + @target.DEX", "system.initiative", "only fields such as"),
        ("hp = 12", 'hp = "14 of 12"', "characters[1].gauges.hp", "between 0 and its maximum"),
        ('"5d8"', '"5d"', "enemies[1].gauges.hp", "position 2"),
        (
            "AC = 16",
            "HP = 16",
            "characters[1].gauges.hp and characters[1].fields.HP",
            "given twice",
        ),
        ("count = 2", 'actions = ["atack"]', "enemies[1].actions[1]", "Did you mean attack"),
    ],
)
def test_a_mistake_is_named_with_its_place_before_play(right, wrong, place, message):
    assert right in GNOLLS
    with pytest.raises(Refused, match=rf"At {re.escape(place)}: .*{re.escape(message)}"):
        given(GNOLLS.replace(right, wrong, 1))


def test_a_field_may_be_spelled_in_any_case_and_spacing():
    file = GNOLLS.replace("to_hit = 5", '"To Hit" = "+5"').replace("@target.AC", "@Target.ac")
    game = given(file, "set Gnoll 1 max hp 9", "set Gnoll 1 hp 9", "next Thorin")
    game.do("attack Gnoll 1", faces=[10, 1])
    assert value(game, "Gnoll 1", "hp") == 5


def test_a_later_file_with_no_system_plays_by_the_rules_of_the_first(tmp_path):
    game, wolves = given(GNOLLS, "end"), tmp_path / "wolves.toml"
    sheet = 'gauges = { hp = 3 }\nfields = { AC = 9, DEX = 30, to_hit = 1, damage = "d4" }'
    wolves.write_text(f'[[enemies]]\nname = "Wolf"\n{sheet}')
    game.load(wolves)
    assert [it.text for it in game.options()] == ["Wolf attack Thorin", "Wolf pass"]
    assert not game.sheet("Wolf", seat="table").gauges


def test_a_creature_with_a_count_of_0_waits_to_be_added():
    game = given(GNOLLS.replace("count = 2", "count = 0"))
    assert list(game.state().named) == ["Thorin"]
    game.do("add gnoll with AC 9")
    assert (value(game, "Gnoll", "ac"), value(game, "Gnoll", "tohit")) == (9, 4)


def test_rules_that_come_later_can_read_what_was_typed_before_them(tmp_path):
    game, file = given('rules = "freeform"'), tmp_path / "rules.toml"
    game.do("create Bo with hp 9, AC 12, DEX 30, to hit 3, damage 2")
    game.do("add Wolf with hp 9, AC 12, DEX 0, to hit 3, damage d4")
    file.write_text(GNOLLS.partition("[[characters]]")[0])
    game.load(file)
    game.do("start")
    assert [it.text for it in game.options()] == ["Bo attack Wolf", "Bo pass"]
    assert game.sheet("Wolf", seat="table").sections[0].title == "Actions"


ADVENTURE = GNOLLS.replace("[[enemies]]", '[[encounters]]\nname = "Ford"\n[[encounters.enemies]]')


def test_an_adventures_encounters_play_by_its_system():
    game = given(ADVENTURE, "begin Ford", "next Thorin")
    assert game.options()[0].text == "Thorin attack Gnoll-1"


def test_a_mistake_in_a_later_encounter_is_found_before_play():
    with pytest.raises(Refused, match="Gnoll has no field 'to_hit'"):
        given(ADVENTURE.replace("to_hit = 4, ", ""))
