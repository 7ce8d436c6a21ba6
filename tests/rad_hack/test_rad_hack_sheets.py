import pytest
from rad_hack_kit import Game, pc

from radlog.domain.rad_hack.state.catalogues import ABILITIES

OWN = """
[[conditions]]
name = "itching"
lasts = "1 minute"
disadvantage = ["DEX"]
after = [{ gain = "itching" }]

[[abilities]]
name = "Nettles"
kind = "mutation"
stat = "CON"
daily = true
moves = [{ target = "foe", range = "nearby", does = [{ damage = "2d4+L" }, { gain = "itching" }] }]
"""


def rows(game, who, title):
    sections = game.game.sheet(game[who]).sections
    return {row.label: row.value for it in sections if it.title == title for row in it.rows}


@pytest.mark.parametrize(
    ("kind", "ability", "says"),
    [
        ("Mutant", "Fire Breath", "Nearby target, ranged attack (DEX): d6+3 fire damage"),
        ("Mutant", "Exoskeleton", "reactive. CON test: +2 AP, for 1 Minute"),
        ("Mutant", "Parasite", "the user: heals half the damage dealt"),
        ("Robot", "Plasma Cannon", "costs 2 steps of the die. Far-Away target"),
        ("Robot", "Double Processors", "To perceive: INT test: Advantage on WIS rolls, once"),
        ("Psionic", "Telepathy", "(no machine): has their thoughts read, for 1 Minute"),
        ("Psionic", "Force Field", "all allies within Nearby: +2 AP"),
    ],
)
def test_a_sheet_says_what_an_ability_does_at_its_owners_level(kind, ability, says):
    game = Game(pc(kind=kind, level=3, abilities=[ability]))
    assert says in rows(game, "Ada", "Abilities")[ability]


def test_every_ability_of_the_book_has_its_effect_in_words():
    for ability in ABILITIES.entries(Game().game):
        kind = {"mutation": "Mutant", "module": "Robot", "power": "Psionic"}[ability.kind]
        game = Game(pc(kind=kind, abilities=[ability.name]))
        assert rows(game, "Ada", "Abilities")[ability.name].partition(": ")[2]


def test_a_gms_own_ability_is_described_even_if_its_condition_leads_to_itself():
    game = Game(pc(kind="Mutant", abilities=["Nettles"]), toml=OWN)
    assert rows(game, "Ada", "Abilities")["Nettles"] == (
        "mutation, once a day. CON test, Nearby target: 2d4+1 damage; "
        "itching (Disadvantage on DEX rolls), for 1 Minute, then itching"
    )


def test_a_creatures_moves_say_what_they_do():
    game = Game(pc()).do("add Spitting Lizard hp 9")
    spit = rows(game, "Spitting Lizard", "Moves")["Acid Spit"]
    assert spit.startswith("Nearby target, ranged attack (DEX): d6 acid damage")


def test_drugs_are_described_and_tech_only_once_it_is_understood():
    game = Game(pc(gear=["Sweet", "Rope"])).do("loot Ada HAZMAT Suit", otherwise=lambda *_: 1)
    assert rows(game, "Ada", "Effects") == {
        "Sweet": "Advantage on CHA rolls, for d6 Minutes; "
        "then comedown (Disadvantage on INT and WIS rolls), for 1 hour; addictive"
    }
    game.do("Ada study HAZMAT Suit", otherwise=lambda *_: 2)
    assert rows(game, "Ada", "Effects")["HAZMAT Suit"] == "immune to radiation"


def test_the_gms_sheet_of_a_creature_says_what_meeting_and_defeating_it_do():
    game = Game(pc()).do("add Jetpack Ravager hp 9")
    blast = {"On defeat": "all others within Nearby: 3d4 damage"}
    assert rows(game, "Jetpack Ravager", "Effects") == blast
    as_players_know_it = game.game.sheet(game.the("CreatureArrived").build())
    assert "Effects" not in [it.title for it in as_players_know_it.sections]
    meeting = rows(game.do("add Horror Crab hp 9"), "Horror Crab", "Effects")["On meeting"]
    assert meeting.startswith("d4 foes within Nearby: INT test or paralysed")
