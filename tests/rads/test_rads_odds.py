"""Exact odds, worked out independently, against the engine's handlers under every face."""

from fractions import Fraction

import pytest
from rads_kit import demon, extra, game, rad

from radlog.domain.dice import DiceSource
from radlog.domain.table import Table
from radlog.domain.text.parser import read_command

DICE = "d6", "d8", "d10", "2d6"
ATTACK = dict(zip(DICE, ("d6 d8 d10", "d8 d6 d10", "d10 d8 d6", "2d6 d6 d6"), strict=True))
DEFENCE = dict(zip(DICE, ("d8 d6 d10", "d6 d8 d10", "d8 d10 d6", "d6 2d6 d6"), strict=True))
TACTICS = dict(zip(DICE, ("d8 d10 d6", "d6 d10 d8", "d6 d8 d10", "d6 d6 2d6"), strict=True))


class Unrolled(Exception):
    pass


class Scripted(DiceSource):
    key = 1

    def __init__(self, faces):
        self.left = iter(faces)

    def face(self, stream, n, j, sides):
        if face := next(self.left, 0):
            return face
        raise Unrolled(sides)


def mean(session, text, measure):
    """The exact mean of `measure`, over every way that the command's dice can fall."""
    start = session.state()
    command = read_command(text, session.verbs, start)

    def given(faces):
        table = Table(start.copy(), Scripted(faces), None)
        try:
            command.run(table)
        except Unrolled as unrolled:
            (sides,) = unrolled.args
            return sum(given((*faces, face + 1)) for face in range(sides)) / sides
        return Fraction(measure(table.game.named, {type(it).__name__: it for it in table.events}))

    return given(())


def each_die(*odds):
    return list(zip(DICE, map(Fraction, odds), strict=True))


def attacking(die, speciality="tough"):
    return game(rad("Sam", speciality, gear=["Gun"]) + demon(), f"Sam spread {ATTACK[die]}")


def hits(_, events):
    return events["Attacked"].hit


def damage(named, _):
    return 20 - named["Demon"].energy


@pytest.mark.parametrize(
    ("speciality", "text", "measure", "odds"),
    [
        ("tough", "attack Demon", hits, "1/6 3/8 1/2 13/18"),
        ("brutal", "attack Demon", hits, "1/3 1/2 3/5 5/6"),
        ("tough", "attack Demon", damage, "1/2 3/2 5/2 67/18"),
        ("tough", "attack Demon with gun", damage, "0 0 1/10 5/18"),
    ],
)
def test_attacking_a_demon_with_defence_6(speciality, text, measure, odds):
    for die, exact in each_die(*odds.split()):
        assert mean(attacking(die, speciality), text, measure) == exact


@pytest.mark.parametrize(("die", "loss"), each_die("11/2", "33/8", "33/10", "65/36"))
def test_the_mean_loss_to_attack_7(die, loss):
    session = game(rad() + extra(), f"Sam spread {DEFENCE[die]}", "pass")
    assert mean(session, "attack Sam", lambda named, _: 24 - named["Sam"].energy) == loss


@pytest.mark.parametrize(
    ("foe", "odds"), [(demon, "0 1/4 2/5 7/12"), (extra, "1/6 3/8 1/2 13/18")], ids=["demon", "man"]
)
def test_acting_before_tactics_6(foe, odds):
    def leads(_, events):
        return events["OrderSettled"].order[0] == "Sam"

    for die, exact in each_die(*odds.split()):
        assert mean(game(rad() + foe(tactics=6)), f"spread {TACTICS[die]}", leads) == exact


def test_advance_on_2d6_passes_15():
    session = game(rad(moves="advance aid") + extra())
    chance = mean(session, "focus tactics", lambda _, events: events["PlaceRolled"].place > 15)
    assert chance == Fraction(145, 432)


def test_the_mean_delay_on_a_d8():
    session = game(rad(moves="delay aid") + extra())
    assert mean(session, "balance", lambda _, events: events["Delayed"].amount) == Fraction(51, 16)


def test_aid_with_a_d8_against_a_d8():
    session = game(rad() + rad("Diana") + extra(), "Sam balance", ("Diana balance", 8, 1))
    assert mean(session, "aid Diana", lambda _, events: "Aided" in events) == Fraction(9, 16)


@pytest.mark.parametrize(
    ("approach", "exact"), [("careful", "5/18"), ("quick", "9/16"), ("forceful", "18/25")]
)
def test_an_approach_test_against_9(approach, exact):
    session = game(rad(), "always reroll no")
    chance = mean(session, f"test {approach}", lambda _, events: events["Tested"].success)
    assert chance == Fraction(exact)
