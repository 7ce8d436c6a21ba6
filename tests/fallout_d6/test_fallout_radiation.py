from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from fallout_kit import do, each, fight, peace, refusal, rolled, verdict
from kit import state_of, the

from radlog.domain.dice import Dice
from radlog.domain.fallout_d6.world.hazards import Expose
from radlog.domain.fallout_d6.world.rulings import Damage
from radlog.domain.table import Table

DWELLER = {"bp": 22, "gear": ["Vault Jumpsuit", "Leather Jacket"]}
CLAWED = ("Thug attack Ada", 3, 3, 3, 3, 4, 5, 5, 4, 3, 4, 2, 3, 4)


def glowing_one(*before):
    before = ["set Thug Agility 3D", *before]
    return fight("Ada pass", before=before, creature="Glowing One", at=1, **DWELLER)


def test_the_vault_dweller_ends_with_nine_damage_and_three_rads():
    game = glowing_one()
    result = do(game, *CLAWED)
    ada = state_of(game, "Ada")
    assert (the("DamageTaken", result).amount, the("RadsTaken", result).amount) == (9, 3)
    assert (ada.wound, ada.radiation, ada.crippled) == ("Wounded", "Minor", ("left arm",))
    assert [(it.label, it.value, it.most) for it in game.sheet("Ada").gauges] == [
        ("BP", 13, 19),
        ("Rads", 3, 22),
    ]


@pytest.mark.parametrize(("face", "rads"), [(3, 0), (2, 1)])
def test_rad_x_might_have_spared_her(face, rads):
    game = glowing_one("Bo use Rad-X on Ada")
    do(game, *CLAWED, face)
    assert state_of(game, "Ada").rads == rads


def test_healing_stops_at_the_lowered_maximum_and_radaway_only_raises_it():
    game = glowing_one()
    do(game, *CLAWED)
    game.do("end")
    do(game, "Bo use Stimpak on Ada", 3, 3, 4)
    ada = state_of(game, "Ada")
    assert (ada.bp, ada.cap, ada.injury) == (19, 19, 0)
    do(game, "Bo use RadAway on Ada", 1, 1, 1)
    assert (state_of(game, "Ada").bp, state_of(game, "Ada").cap) == (19, 22)


class Loaded(Table):
    """The first rolls show these faces, and later ones fives."""

    def __init__(self, game, *rolls):
        super().__init__(game.copy(), *Dice.seeded("any"))
        self.rolls = list(rolls)

    def roll(self, who, purpose, sides, secret=False):
        return self.rolls.pop(0) if self.rolls else (5,) * len(sides)


def totals(dice):
    """One throw for each total, with the total's chance."""
    throws = list(product(range(1, 7), repeat=dice))
    ways = Counter(map(sum, throws))
    return [(it, Fraction(ways[n], 6**dice)) for n, it in {sum(it): it for it in throws}.items()]


def test_the_odds_of_a_glowing_ones_hit():
    state, levels, rads = peace("house wild die off", **DWELLER).state(), Counter(), 0
    for (damage, p), (resistance, q) in product(totals(4), totals(2)):
        table = Loaded(state, damage, resistance)
        Damage("Ada", "4D", radiation=50).run(table)
        levels[table.game.named["Ada"].wound] += p * q
        rads += table.game.named["Ada"].rads * p * q
    assert {level: str(chance) for level, chance in levels.items()} == {
        "Stunned": "3527/7776",
        "Wounded": "9373/23328",
        "Wounded Twice": "2915/23328",
        "Incapacitated": "17/864",
    }
    assert rads == Fraction(6221, 3888)


def test_the_odds_of_rads_from_food():
    state, chance = peace("house wild die off").state(), 0
    for (dose, p), (resistance, q) in product(totals(1), totals(2)):
        table = Loaded(state, dose, resistance)
        Expose(("Ada",), "food").run(table)
        chance += p * q * bool(table.game.named["Ada"].rads)
    assert chance == Fraction(5, 54)


@pytest.mark.parametrize(
    ("hazard", "dice"),
    [
        ("food", 1), ("drink", 1), ("water", 1), ("water dice 3D", 3), ("barrels at 2", 1),
        ("storm", 1), ("working reactor", 3), ("working reactor at 5", 1), ("irradiated area", 11),
        ("leaking reactor", 5), ("leaking reactor at 1.9", 5), ("leaking reactor at 2", 4),
        ("leaking reactor at 9", 1),
    ],
)  # fmt: skip
def test_each_hazard_has_its_dice(hazard, dice):
    assert rolled(peace(), f"expose Ada to {hazard}", "radiation") == dice


@pytest.mark.parametrize(
    "hazard", ["barrels at 2.1", "working reactor at 6", "leaking reactor at 10"]
)
def test_a_hazard_ends_at_its_radius(hazard):
    assert "no harm" in refusal(peace(), f"expose Ada to {hazard}")


def test_pure_radiation_lowers_the_maximum_and_never_stuns():
    game = peace(("expose Ada to leaking reactor", 5, 3, 3, 3, 3, 3, 4), **DWELLER)
    ada = state_of(game, "Ada")
    assert (ada.rads, ada.bp, ada.cap, ada.radiation, ada.wound) == (
        9,
        13,
        13,
        "Advanced",
        "Unhurt",
    )


def test_a_storm_flashes_every_two_dice_and_two_minutes():
    result = do(peace(), "expose Ada to storm for 20", 4, 4, 4, 4, 1, 1, *(2, 5, 5) * 2)
    assert len(each("Exposed", result)) == 2


def test_a_placed_hazard_strikes_each_round_and_shows_on_a_geiger_counter():
    game = fight("hazard leaking reactor at 9", "Ada pass", "Thug pass", gear=["Geiger Counter"])
    assert [it.who for it in each("Exposed", game.do("Bo pass"))] == ["Ada", "Thug"]
    assert not game.state(seat="Ada").sources
    assert the("RadiationDetected", game.do("Ada scan")).sources == ((9, 10),)
    assert "no Geiger counter" in refusal(game, "Bo scan")
    game.do("end")
    assert len(each("Exposed", game.do("wait 3 rounds"))) == 6
    assert "at most 10 minutes" in refusal(game, "wait 1 hour")


def penalties(*commands):
    game, found = peace("set Ada Endurance 4D", "set Ada Charisma 4D", *commands, bp=100), []
    for skill in ("Endurance", "sneak", "Strength", "speech", "science"):
        judged = verdict(game, f"Ada check {skill} vs 5")
        pips = sum(n for cause, n in judged.modifiers if cause != "Wild Die")
        found.append((sum(n for _, n in judged.dice), pips))
    return state_of(game, "Ada").radiation, found


NONE = (0, 0)
ADVANCED = [(0, -2), (0, -1), NONE, NONE, NONE]
DEADLY = [(-1, 0), (0, -2), (0, -1), (0, -1), NONE]


def test_each_radiation_level_has_its_penalties():
    assert penalties("set Ada rads 20") == ("Minor", [(0, -1), NONE, NONE, NONE, NONE])
    assert penalties("set Ada rads 21") == ("Advanced", ADVANCED)
    assert penalties("set Ada rads 41") == ("Critical", ADVANCED)
    assert penalties("set Ada rads 60", "house critical radiation deadly") == ("Critical", DEADLY)
    assert penalties("set Ada rads 61") == ("Deadly", DEADLY)
    assert penalties("set Ada rads 100") == ("Fatal", [(dice - 2, pips) for dice, pips in DEADLY])


def test_radiation_hinders_resistance_but_agony_spares_it():
    game = peace("set Ada Endurance 4D", "set Ada rads 26")
    assert rolled(game, "damage Ada 0", "resistance") == 3


@pytest.mark.parametrize("rads", [22, 40])
def test_fatal_radiation_leaves_one_body_point_and_half_the_move(rads):
    game = peace(f"set Ada rads {rads}", bp=22)
    ada = state_of(game, "Ada")
    assert (ada.bp, ada.radiation, ada.speed) == (1, "Fatal", 5)
    game.do("damage Ada 1 unresisted")
    assert state_of(game, "Ada").dead


def test_one_rad_is_always_minor_and_fatal_leaves_a_hundredth():
    assert state_of(peace("set Ada rads 1", bp=200), "Ada").radiation == "Minor"
    assert state_of(peace("set Ada rads 300", bp=200), "Ada").bp == 2


def test_fatal_radiation_kills_in_a_die_of_months_unless_it_is_treated():
    game = peace(("set Ada rads 26", 2), "wait 59 days")
    assert not state_of(game, "Ada").dead
    assert each("Killed", game.do("wait 1 day"))
    game = peace(("set Ada rads 26", 2), "Bo use RadAway on Ada", "wait 7 months")
    assert not state_of(game, "Ada").dead


def test_the_gm_may_let_the_fatally_irradiated_become_ghouls():
    game = peace("set Ada rads 26", "ghoulify Ada", "wait 7 months")
    assert (state_of(game, "Ada").species, state_of(game, "Ada").dead) == ("ghoul", False)
    assert "Fatal" in refusal(game, "ghoulify Bo")


@pytest.mark.parametrize("species", ["ghoul", "robot"])
def test_ghouls_and_robots_are_immune(species):
    game = peace("damage Thug 4 radiation 100 unresisted", species=species)
    assert state_of(game, "Thug").rads == 0
    assert "does nothing" in refusal(game, "expose Thug to water")


def test_rad_x_lasts_an_hour_and_does_not_stack():
    game = peace("give Bo Rad-X", "Bo use Rad-X", "Bo use Rad-X", "wait 59 minutes")
    assert rolled(game, "expose Bo to irradiated area", "Rad-X") == 1
    game.do("wait 1 minute")
    assert not each("RadsBlocked", game.do("expose Bo to irradiated area"))


def test_a_wait_stops_at_a_death_in_the_party_so_that_the_hour_for_a_rescue_is_not_lost():
    game = peace(("set Ada rads 26", 2))
    (stop,) = each("WaitCutShort", game.do("wait 7 months"))
    assert stop.tell() == "The wait stops at the death of Ada, with 5 months to go."
    assert each("RescueTried", game.do("Bo revive Ada"))


def test_a_wait_in_a_hazard_stops_at_a_death_too():
    game = peace(("damage Thug 8 at fusion core unresisted", 1), thug=["Power Armour"], at=1)
    for ruling in ("hazard water", "set Ada bp 1", "set Ada Endurance 0D"):
        game.do(ruling)
    game.do("wait 10 minutes")
    assert state_of(game, "Ada").died_at == game.state().clock == 15


def test_a_wait_goes_on_past_the_death_of_an_enemy():
    game = peace(("set Thug rads 26", 2))
    assert each("Killed", game.do("wait 3 months"))
    assert game.state().clock == 90 * 24 * 60 * 60


def test_a_killing_blow_brings_its_rads_which_are_still_there_after_a_rescue():
    game = peace(
        ("damage Bo 30 radiation 50 unresisted",), ("Ada revive Bo", 5, 5, 5, 5, *[2] * 10)
    )
    bo = state_of(game, "Bo")
    assert (bo.dead, bo.bp, bo.rads, bo.radiation) == (False, 1, 15, "Critical")


def test_the_dead_start_dying_of_fatal_radiation_only_once_they_are_brought_back():
    game = peace("damage Bo 30 radiation 100 unresisted")
    assert (state_of(game, "Bo").radiation, state_of(game, "Bo").effects) == ("Fatal", {})
    do(game, "Ada revive Bo", 5, 5, 5, 5, 3, *[2] * 10)
    assert "dying" in state_of(game, "Bo").effects


def test_from_the_next_hit_on_what_removed_rads_had_cost_counts_as_injury():
    game = peace("set Ada rads 18", ("Bo use RadAway on Ada", 6, 6, 6), bp=29)
    assert (state_of(game, "Ada").bp, state_of(game, "Ada").wound) == (11, "Unhurt")
    game.do("damage Ada 10 unresisted")
    ada = state_of(game, "Ada")
    assert (ada.bp, ada.rads, ada.injury, ada.wound) == (1, 0, 28, "Incapacitated")


def test_what_rads_still_cost_is_no_injury():
    ada = state_of(peace("set Ada rads 18", "damage Ada 2 unresisted", bp=29), "Ada")
    assert (ada.bp, ada.injury, ada.wound) == (9, 2, "Stunned")


def test_a_hazard_strikes_those_who_stand_outside_a_fight_as_its_rounds_pass():
    game = peace("hazard water", "start Ada Thug")
    game.do("pass")
    assert [it.who for it in each("Exposed", game.do("pass"))] == ["Ada", "Bo", "Thug"]
