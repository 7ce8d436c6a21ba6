"""Every source of modifiers, crossed with every kind of roll."""

import pytest
from kit import the
from rads_kit import board, extra, game, play, rad

SPREADS = "Diana balance", ("Sam balance", 8, 1)
HIT = "Sam attack Thug", 8
ITS_TURN = "Sam pass", "Diana pass"

# For each roll of Sam's: his move, how it comes about, and the event that holds its working.
# The faces of the last command are left to the dice.
ROLLS = {
    "attack": ("aid", [*SPREADS, "Sam attack Thug"], "Attacked"),
    "defence": ("aid", [*SPREADS, *ITS_TURN, "Thug attack Sam"], "Defended"),
    "turn order": ("aid", ["Diana balance", "Sam balance"], "PlaceRolled"),
    "advance": ("advance", ["Diana balance", "Sam balance", "yes"], "PlaceRolled"),
    "aid": ("aid", [*SPREADS, "Sam aid Diana"], "AidRolled"),
    "sabotage": ("sabotage", [*SPREADS, "Sam sabotage Thug"], "SabotageTried"),
    "slow": ("slow", ["Sam always slow ask", *SPREADS, *ITS_TURN, "yes"], "Slowed"),
    "flurry": ("flurry", [*SPREADS, HIT, "yes"], "Attacked"),
    "savage": ("savage", [*SPREADS, HIT, "yes"], "Savaged"),
    "counter": ("counter", [*SPREADS, *ITS_TURN, ("Thug attack Sam", 8), "yes"], "Attacked"),
    "protect": ("protect", [*SPREADS, *ITS_TURN, ("Thug attack Diana", 1), "yes"], "Protected"),
    "quicken": ("quicken", [*SPREADS, "Sam quicken"], "Quickened"),
    "retreat": ("aid", [*SPREADS, "Sam flee"], "RetreatRolled"),
    "test": ("aid", ["Diana balance", ("Sam prepare", 6, 1), "Sam test quick", "yes"], "Tested"),
}
MOVES = {"advance", "aid", "sabotage", "slow", "flurry", "savage", "counter", "protect", "quicken"}
FREE = {"attack", "defence", "turn order", "retreat"}
"""Those that cost no Energy, and so can be rolled below 0."""


def modifiers(kind, speciality="speedy", before=(), **keys):
    move, commands, event = ROLLS[kind]
    sam = rad("Sam", speciality, f"{move} {'quicken' if move == 'aid' else 'aid'}", **keys)
    session = game(sam + rad("Diana") + extra(attack=2, energy=99), *before)
    events = play(session, *commands).events
    return dict(next(it for it in events if type(it).__name__ == event).modifiers)


def aided(kind, aspect):
    """Diana aids Sam at the end of the round before."""
    aid = *SPREADS, "Sam pass", ("Diana aid Sam", 8, 1), aspect, "Diana pass", "Thug pass"
    move = ROLLS[kind][0]
    if move in ("advance", "slow"):
        aid = f"Sam always {move} no", *aid, f"Sam always {move} default"
    return modifiers(kind, before=aid)


@pytest.mark.parametrize("kind", ROLLS)
@pytest.mark.parametrize(
    ("speciality", "bonus", "helps"),
    [
        # On a Flurry, Brutal has gone on the turn's first attack.
        ("brutal", 1, {"attack", "counter"}),
        ("tough", 1, {"defence"}),
        ("alert", 2, {"turn order", "advance"}),
        ("strategic", 2, MOVES),
        ("unconventional", 2, {"test"}),
    ],
)
def test_a_speciality_helps_just_the_rolls_that_it_names(kind, speciality, bonus, helps):
    assert modifiers(kind, speciality) == ({speciality.title(): bonus} if kind in helps else {})


@pytest.mark.parametrize("kind", ROLLS)
@pytest.mark.parametrize(
    ("aspect", "helps"),
    [
        ("attack", {"attack", "flurry", "counter"}),
        ("defence", {"defence"}),
        ("tactics", {"turn order", *MOVES}),
    ],
)
def test_aid_helps_all_rolls_of_its_aspect(kind, aspect, helps):
    # Sam's turn, and with it the Aid, is over before the Thug's begins.
    lasts = kind not in ("defence", "slow", "counter", "protect")
    assert ("Aid" in aided(kind, aspect)) == (kind in helps and lasts)


@pytest.mark.parametrize(
    ("aspect", "helps"),
    [("attack", {"counter"}), ("defence", {"defence"}), ("tactics", {"counter", "protect"})],
)
def test_aid_helps_the_rolls_of_an_opponents_turn(aspect, helps):
    cast = rad("Sam", "speedy", "counter protect") + rad("Diana") + extra(attack=2)
    aid = *SPREADS, "Sam pass", ("Diana aid Sam", 8, 1), aspect, "Diana pass"
    session = game(cast, *aid)
    found = {
        "defence": the("Defended", play(session, ("Thug attack Sam", 8))),
        "counter": the("Attacked", play(session, "yes")),
        "protect": the("Protected", play(game(cast, *aid), ("Thug attack Diana", 1), "yes")),
    }
    assert {kind for kind, it in found.items() if it.modifiers == (("Aid", 2),)} == helps


@pytest.mark.parametrize("kind", ROLLS)
def test_a_tag_touches_every_roll(kind):
    assert modifiers(kind, before=["tag Sam blessed modifier 3"]) == {"blessed": 3}


@pytest.mark.parametrize("kind", sorted(FREE))
def test_negative_energy_touches_every_roll_that_is_left(kind):
    assert modifiers(kind, energy=-2) == {"negative Energy": -2}


def test_both_rolls_of_a_delay_take_what_is_not_a_speciality():
    session = game(rad("Sam", "alert", "delay aid") + extra(), "tag Sam keen modifier 1")
    result = play(session, "Sam balance", ("yes", 5, 3))
    assert (the("PlaceRolled", result).place, the("Delayed", result).amount) == (5 + 2 + 1, 3 + 1)


def test_a_day_job_a_tag_and_negative_energy_meet_on_a_scenic_test():
    session = game(rad(energy=-1), "tag Sam calm modifier 2")
    assert the("Tested", play(session, ("test quick job", 4, 4))).total == 8 + 1 - 1 + 2


@pytest.mark.parametrize(
    ("cause", "worse"),
    [
        (lambda _: ["tag Thug dazed modifier -2", ("Sam balance", 8)], "dazed"),
        (lambda it: [("Sam balance", 8), ("sabotage Thug", 8), it, "this round"], "Sabotage"),
    ],
)
def test_what_hinders_an_extra_comes_off_the_scores_that_are_rolled_against(cause, worse):
    cast = rad(moves="sabotage aid") + extra()
    attacked = the("AttackRolled", play(game(cast, *cause("defence")), "attack Thug"))
    defended = the("DefenceRolled", play(game(cast, *cause("attack")), "pass", "attack Sam"))
    assert (attacked.against, attacked.against_modifiers) == (5 - 2, ((worse, -2),))
    assert (defended.against, defended.against_modifiers) == (7 - 2, ((worse, -2),))


def test_a_tag_on_an_extra_moves_it_in_the_turn_order_and_helps_a_sabotage():
    cast = board() + rad(moves="sabotage aid") + extra(tactics=5)
    session = game(cast, "tag Thug dazed modifier -2", ("Sam balance", 4))
    assert the("SabotageRolled", play(session, ("Sam sabotage Thug", 3))).success
