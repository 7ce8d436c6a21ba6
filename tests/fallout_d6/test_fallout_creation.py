from pathlib import Path

import pytest
from fallout_kit import do, fight, peace, refusal, rolled
from kit import given, state_of

from radlog.domain.refusal import Refused

EMPTY = 'rules = "fallout-d6"'
TOUGH = "create Vi endurance 3D+2 charisma 2D+1"


def test_a_new_character_has_points_and_average_body_points():
    vi = state_of(given(EMPTY, TOUGH), "Vi")
    assert (vi.bp, vi.character_points, vi.luck_points, vi.move) == (31, 5, 1, 10)


@pytest.mark.parametrize(("faces", "bp"), [((1, 4, 5), 32), ((6, 2, 4, 5), 39)])
def test_on_the_body_point_roll_a_six_explodes_and_a_one_is_harmless(faces, bp):
    assert state_of(given(EMPTY, (f"{TOUGH} rolled", *faces)), "Vi").bp == bp


def test_skill_dice_add_to_the_attribute_and_three_pips_make_a_die():
    game = given(EMPTY, f"{TOUGH} skills survival 1D+1, First Aid 2D, sneak +2 gear Knife Stimpak")
    vi = state_of(game, "Vi")
    assert [vi.read(it) for it in ("survival", "first aid", "sneak")] == ["5D", "5D", "3D+2"]
    assert vi.held == "Knife"


def test_a_specialisation_costs_a_pip_and_adds_a_die_with_that_weapon():
    skills = "skills guns 2D sneak 2D search 2D"
    narrow = 'specialise "guns: light pistol" "sneak: ruins" "search: traps"'
    game = given(EMPTY, f"create Vi {skills} {narrow} gear Light Pistol", "add Raider", "start")
    while game.state().up() != ["Vi"]:
        game.do("pass")
    assert rolled(game, "Vi attack Raider") == 6
    assert rolled(game, "Vi check sneak ruins", "sneak: ruins") == 6
    assert "7D+1" in refusal(game, f'create Al {skills} {narrow} "guns: knife"')


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ("strength 4D", "add up to 18D"),
        ("strength 4D+1 agility 2D charisma 2D+2", "from 2D to 4D"),
        ("skills guns 2D+1", "At most 2D"),
        ("skills guns 2D sneak 2D search 2D doctor 1D+1", "at most 7D"),
        ("skills guns", "what it adds"),
        ("strength 3", "die code"),
    ],
)
def test_a_character_outside_the_rules_is_refused(choices, why):
    assert why in refusal(given(EMPTY), f"create Vi {choices}")


def test_carrying_slots_come_from_the_higher_of_strength_and_endurance():
    game = peace("set Ada Strength 1D", "set Ada Endurance 1D+1", "give Ada Hunting Rifle")
    game.do("give Ada Knife")
    assert "4 carrying slots" in refusal(game, "give Ada Machete")


def test_armour_counts_while_it_is_worn():
    game = peace("give Thug Power Armour", "give Thug Leather Jacket")
    game.do("confiscate Thug Power Armour")
    assert state_of(game, "Thug").armour == (2, 1, 0)


OWN = """
[skills]
"Energy Weapons" = { attribute = "Perception", arms = true }
[[gear]]
name = "Gamma Gun"
skill = "energy weapons"
damage = "4D"
radiation_share = 100
range = [5, 10, 20]
rounds = 8
[[creatures]]
name = "Cave Bat"
base_bp = 2
attributes = { agility = "4D", endurance = "1D+1" }
anatomy = [{ name = "ears", kind = "senses" }, { name = "wings", kind = "leg", flies = true }]
gear = ["gamma  gun"]
"""


def test_a_gm_adds_skills_gear_and_creatures_and_the_game_keeps_them(tmp_path):
    file, game = tmp_path / "mine.toml", fight()
    file.write_text(OWN)
    game.load(file)
    file.unlink()
    game = game.copy()
    for command in ("add cave bat at 4", "give Ada Gamma Gun", "Ada declare 2", "Ada draw Gamma"):
        game.do(command)
    assert state_of(game, "Cave Bat").bp == 6
    do(game, "Ada attack Cave Bat at ears", 5)
    assert state_of(game, "Ada").stock["Gamma Gun"] == 7
    assert not game.state(seat="Ada").creatures


@pytest.mark.parametrize(
    ("toml", "why"),
    [
        ('[[gear]]\nname = "Gun"\ndamge = "3D"', "damage"),
        ('[[gear]]\nname = "Gun"\ndamage = "3d6"', "die code"),
        ('[[gear]]\nname = "Gun"\ndamage = "3D"\nrange = [9, 5]', "three rising"),
        ('[[gear]]\nname = "Gun"\nrounds = 3', "needs a damage"),
        ('[[gear]]\nname = "Gun"\n[[gear]]\nname = "gun"', "twice"),
        ('[[creatures]]\nname = "Rat"\nskills = { gnus = "3D" }', "guns"),
        ('[[creatures]]\nname = "Rat"\nattacks = [{ name = "Head", damage = "1D" }]', "already"),
        ('[[enemies]]\ncreature = "Radier"', "Raider"),
        ('[[enemies]]\ncreature = "Raider"\ncount = 101', "100"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(toml, why):
    with pytest.raises(Refused, match=why):
        given(f"{EMPTY}\n{toml}")


def test_set_reaches_every_number_on_a_sheet():
    game = peace("set Thug head 1")
    for who in ("Bo", "Thug"):
        sheet, fighter = game.sheet(who), state_of(game, who)
        rows = [row for section in sheet.sections for row in section.rows]
        for line in (*sheet.gauges, *rows):
            if line.field:
                game.do(f'set {who} "{line.field}" {line.value}')
                assert state_of(game, who).read(line.field) == fighter.read(line.field)


def test_the_file_in_the_manual_plays_to_its_end():
    page = (Path(__file__).parents[2] / "docs/rules/fallout-d6.md").read_text(encoding="utf-8")
    game = given(page.split("```toml")[1].split("```")[0], "auto")
    assert state_of(game, "Encounter 1").outcome
