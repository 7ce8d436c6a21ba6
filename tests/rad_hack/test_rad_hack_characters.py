"""Making a character, their tests, and gaining levels."""

import pytest
from rad_hack_kit import Game, pc, refused, scores, twos

HUMAN = (6, 5, 4, 1, 6, 6, 4, 2, 2, 3, 6, 6, 4, 4, 1, 5, 5, 5, 5, 1, 2, 3, 5, 1, 2, 3, 4)


def test_a_human_rolls_3d6_after_a_fifteen_and_arranges_freely():
    game = Game().do("create Ada", *HUMAN, 7)
    assert game.the("HeroArrived").stats == (15, 16, 11, 14, 15, 6)
    ada = game["Ada"]
    assert (ada.hp, ada.slugs, ada.profession, ada.stats["STR"]) == (9, 100, "Sniper", 16)
    answers = ["ranged", "6", "11", "14", "16"]
    game.do("create Bo choose", *HUMAN, 7, answers=answers)
    assert (scores(game["Bo"]), game["Bo"].arms) == ([11, 6, 14, 15, 16, 15], "ranged")


def test_a_mutant_rerolls_ones_and_twenties_and_duplicate_mutations():
    nix = Game().do("create Nix Mutant", 20, 1, 19, 2, 3, 4, 5, 6, 6, 1, 2, 5, 5, 11)["Nix"]
    assert (scores(nix), nix.hp, nix.slugs, nix.ability_die) == ([19, 2, 3, 4, 5, 6], 10, 30, 4)
    assert [it.name for it in nix.abilities] == ["Spines", "Web"]


def test_a_psionic_has_a_weak_body_and_may_swap_one_pair():
    faces = (1, 1, 6, 6, 3, 3, *[1, 3, 3, 3] * 3, 4, 1, 1, 9, 10)
    syb = Game().do("create Syb Psionic choose", *faces, answers=["STR and CHA"])["Syb"]
    assert (scores(syb), syb.hp, syb.precognition) == ([9, 14, 8, 9, 9, 4], 8, True)
    assert [it.name for it in syb.abilities] == ["Psi-Blast", "Sleep"]


@pytest.mark.parametrize("stats", ["15 15 13 10 8 8", "18 10 8 8 8 8"])
def test_a_robot_buys_its_stats_and_picks_its_modules(stats):
    tin = Game().do(f"create Tin Robot stats {stats} abilities Loudspeaker, Drone Bay", 10, 6)[
        "Tin"
    ]
    assert (scores(tin), tin.hp, tin.ap, tin.slugs) == (list(map(int, stats.split())), 14, 2, 60)
    assert [it.name for it in tin.abilities] == ["Loudspeaker", "Drone Bay"]


@pytest.mark.parametrize(
    ("stats", "why"),
    [("18 11 8 8 8 8", "cost 28"), ("19 8 8 8 8 8", "8 to 18"), ("7 8 8 8 8 8", "8 to 18")],
)
def test_a_robot_has_27_points(stats, why):
    refused(Game(), f"create Tin Robot stats {stats}", why)


def test_a_robot_can_be_built_choice_by_choice():
    answers = ["18", "10", "Laser Beam", "Jet Booster"]
    tin = Game().do("create Tin Robot choose", 1, 1, answers=answers)["Tin"]
    assert (scores(tin), tin.abilities[1].name) == ([18, 10, 8, 8, 8, 8], "Jet Booster")


def test_a_paper_character_is_entered_without_a_roll():
    text = "enter Old Nix Mutant hp 17 level 3 stats 9 14 8 7 6 5 abilities Web die 6"
    text += " gear Rifle, Light Armour"
    nix = Game().do(text)["Old Nix"]
    assert (nix.hp, nix.ap, nix.level, nix.weapon, nix.ability_die) == (17, 2, 3, "Rifle", 6)
    refused(Game(), "enter Ada hp 5 stats 9 9 9 9 9 9 abilities Sleep", "holds no powers")


def test_a_profession_and_elitism_give_advantage_when_the_gm_says():
    game = Game(pc(profession="Mechanic"), pc("Nix", "Mutant"))
    assert game.edge("Ada test INT profession") == game.edge("Ada test CHA elitist") == "advantage"
    refused(game, "Nix test CHA elitist", "Human")


@pytest.mark.parametrize(
    ("threat", "stat"),
    [
        ("force", "STR"),
        ("dodgeable", "DEX"),
        ("disease", "CON"),
        ("psionics", "INT"),
        ("illusion", "WIS"),
        ("charm", "CHA"),
    ],
)
def test_a_hazard_tests_the_stat_that_fits(threat, stat):
    game = Game(pc()).do(f"hazard Ada {threat} damage d6", 12, 4)
    assert (game.the("Tested").stat, game["Ada"].hp) == (stat, 6)


def test_a_psionic_resists_psionics_with_advantage():
    assert Game(pc(kind="Psionic")).edge("hazard Ada psionics") == "advantage"


def test_a_level_adds_a_hit_die_and_raises_a_stat_once_at_most():
    game = Game(pc()).do("level up profession Butcher", 5, 12, 13, 20, 19, 12, 1, 1, 1)
    ada = game["Ada"]
    assert (scores(ada), ada.hp, ada.max_hp) == ([13, 13, 12, 12, 12, 12], 15, 15)
    assert (ada.level, ada.profession) == (2, "Butcher")
    assert "survived a sitting" in game.told()


@pytest.mark.parametrize(
    ("kind", "start", "counts", "first_replaced"),
    [
        ("Mutant", ["Web", "Spines"], [2, 3, 3, 4, 4, 5, 5, 5], 9),
        ("Psionic", ["Sleep", "Empathy"], [3, 3, 4, 4, 5, 5, 5, 5], 8),
    ],
)
def test_abilities_and_the_ability_die_grow_on_alternate_levels(
    kind, start, counts, first_replaced
):
    game, draws = Game(pc(kind=kind, abilities=start)), iter(range(12, 20))
    for level, count in enumerate(counts, 2):
        game.do(
            "level up",
            otherwise=lambda what, _: next(draws) if what in ("mutation", "power") else 1,
        )
        assert len(game["Ada"].abilities) == count
        assert any(it.replaces for it in game.all("AbilityGained")) is (level == first_replaced)
        assert level != 5 or game["Ada"].ability_die == 8


def test_a_mutant_rolls_twice_for_a_random_stat_and_may_swap_two():
    game = Game(pc(kind="Mutant", STR=15))
    game.do("level up", 1, 3, 1, 1, 2, 20, 1, 1, 1, answers=["STR and DEX"])
    assert (scores(game["Ada"])[:3], game["Ada"].arms) == ([12, 15, 13], "ranged")


def test_a_robot_pays_one_scrap_more_than_its_new_level():
    game = Game(pc(kind="Robot", level=2, gear=[{"item": "Scrap", "count": 9}]))
    game.do("level up", answers=["WIS", "die"], otherwise=twos)
    assert (game["Ada"].holds("Scrap"), game["Ada"].ability_die) == (5, 6)
    game.do("level up", answers=["WIS", "module", "Drone Bay"], otherwise=twos)
    assert (game["Ada"].holds("Scrap"), game["Ada"].abilities[0].name) == (0, "Drone Bay")
    assert game.do("level up", otherwise=twos)["Ada"].level == 5


def test_a_robot_that_cannot_pay_is_told_the_price_of_its_upgrade():
    assert "lacks the 3 Scrap" in Game(pc("Tin", "Robot")).do("level up", otherwise=twos).told()
