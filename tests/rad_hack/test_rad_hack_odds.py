"""Exact odds, worked out apart from the engine, against every way that its handlers can roll."""

from fractions import Fraction

import pytest
from rad_hack_kit import Game, pc

from radlog.domain.rad_hack import RULES
from radlog.domain.table import Table
from radlog.domain.text.parser import read_command
from radlog.session.verbs import vocabulary


class More(Exception):
    pass


def outcomes(game, text, purposes, depth=9):
    """Each way that the dice for these purposes can fall, with its chance. Other dice show 3."""
    command, todo = read_command(text, vocabulary(RULES), game.game), [((), Fraction(1))]
    while todo:
        faces, chance = todo.pop()
        left = list(faces)

        def otherwise(purpose, sides, left=left, faces=faces):
            if purpose not in purposes or (not left and len(faces) >= depth):
                return 3
            if not left:
                raise More(sides)
            return left.pop(0)

        game.dice.otherwise = otherwise
        table = Table(game.game.copy(), game.dice, game.dice)
        try:
            command.run(table)
        except More as more:
            (sides,) = more.args
            todo += [((*faces, face), chance / sides) for face in range(1, sides + 1)]
        else:
            yield table, chance


def mean(game, text, purposes, value, depth=9):
    return sum(value(table) * chance for table, chance in outcomes(game, text, purposes, depth))


def of(kind, field):
    return lambda table: sum(getattr(it, field) for it in table.events if type(it).__name__ == kind)


@pytest.mark.parametrize(
    ("edge", "exact"), [("", "11/20"), ("advantage", "319/400"), ("disadvantage", "121/400")]
)
def test_a_test_of_twelve(edge, exact):
    assert mean(Game(pc()), f"test STR {edge}", ["STR test"], of("Tested", "success")) == Fraction(
        exact
    )


def test_against_powerful_enemies():
    game = Game(pc(level=3)).fight("Thug hd 5", first=False)
    assert mean(game, "attack Ada", ["defence"], of("DefenceRolled", "success")) == Fraction(9, 20)
    game = Game(pc(STR=8)).fight("Thug hd 10")
    assert mean(game, "attack Thug", ["attack"], of("AttackRolled", "success")) == Fraction(1, 20)
    assert mean(game, "test STR against Thug", ["STR test"], of("Tested", "success")) == 0


def test_criticals_and_mean_damage():
    game, dealt = Game(pc(gear=["Machete"])).fight("Thug hp 999"), of("DamageDealt", "amount")
    critical = of("AttackRolled", "critical")
    assert mean(game, "attack Thug advantage", ["attack"], critical) == Fraction(39, 400)
    assert mean(game, "attack Thug", ["attack", "damage"], dealt) == Fraction(27, 10)


def test_an_exploding_d8():
    game, dealt = Game(pc(gear=["Fire Axe"])).fight("Thug hp 999"), of("DamageDealt", "amount")
    assert mean(game, "attack Thug", ["damage"], dealt) == pytest.approx(36 / 7, abs=1e-6)
    assert mean(game, "attack Thug", ["damage"], lambda it: dealt(it) >= 12) == Fraction(5, 64)


def usage_step(die):
    """The chance that a check lowers this die, and what to."""
    game = Game(pc(gear=[{"item": "Lighter", "die": die}]))
    lowered = [
        (of("DieDowngraded", "now")(table), chance)
        for table, chance in outcomes(game, "use Lighter", ["usage"])
        if of("DieDowngraded", "was")(table)
    ]
    return sum(chance for _, chance in lowered), lowered[0][0]


@pytest.mark.parametrize(("die", "exact"), [(4, 2), (6, 5), (8, 9), (10, 14), (12, 20), (20, 30)])
def test_the_expected_uses_of_a_usage_die(die, exact):
    uses = 0
    while die:
        chance, die = usage_step(die)
        uses += 1 / chance
    assert uses == exact


def test_a_d8_survives_five_checks():
    def survives(die, checks):
        if not die or not checks:
            return bool(die)
        chance, lower = usage_step(die)
        return chance * survives(lower, checks - 1) + (1 - chance) * survives(die, checks - 1)

    assert survives(8, 5) == Fraction(2681, 3456)


@pytest.mark.parametrize(("kind", "exact"), [("Human", 9), ("Psionic", 14), ("Mutant", 54)])
def test_the_expected_checks_before_the_radiation_table(kind, exact):
    game, checks = Game(pc(kind=kind, hp=50)).do("set Ada precognition off"), 0
    for rads in range(9):
        game.do(f"set Ada rads {rads}")
        checks += 1 / mean(
            game, "irradiate Ada", ["radiation"], lambda it: bool(of("RadsTaken", "steps")(it))
        )
        if mean(
            game,
            "irradiate Ada",
            ["radiation"],
            lambda it: any(type(e).__name__ == "Injured" for e in it.events),
        ):
            break
    assert checks == exact


def test_a_first_stat_of_fifteen_or_more():
    def high(table):
        return next(it for it in table.events if type(it).__name__ == "HeroArrived").stats[0] >= 15

    assert mean(Game(), "create Ada", ["stat"], high, depth=4) == Fraction(25, 108)


def test_a_twelve_that_is_rolled_for_twice():
    def raised(table):
        return table.game.named["Ada"].stats["STR"] - 12

    assert mean(Game(pc()), "level up", ["raising STR"], raised) == Fraction(16, 25)


def test_death_on_the_out_of_action_table():
    def dead(table):
        return table.game.named["Ada"].dead

    game = Game(pc()).do("damage Ada 10")
    assert mean(game, "recover Ada", ["Out of Action", "injury"], dead) == Fraction(7, 48)
