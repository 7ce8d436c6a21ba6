"""Random play, with the GM's word put in at any moment."""

from contextlib import suppress
from random import Random

import pytest

from radlog.domain.aggregates import Character
from radlog.domain.dice import DiceRolled
from radlog.session import Refused, Session, scenarios

NAMES = [it.name for it in scenarios()]
RULINGS = (
    "side {who} party",
    "side {who} foes",
    "side {who} neutral",
    "next {who}",
    "{who} later",
    "turn order {who} {other}",
    "tag {who} dazed for 2 rounds",
    "tag {who} hexed modifier -2",
    "away {who}",
    "back {absent}",
    "rename {who} Name{n}",
    "{who} put down {item}",
    "{who} pick up {lying}",
    "start surprise foes",
    "start surprise party",
)


def ruling(game, random):
    def any_of(names):
        return f'"{random.choice([*names] or ["nobody"])}"'

    cast = game.each(Character)
    character = random.choice(cast)
    return random.choice(RULINGS).format(
        who=f'"{character.name}"',
        other=any_of(it.name for it in cast),
        absent=any_of(game.absent),
        item=any_of(game.gear_of(character) or ()),
        lying=any_of(it.name for it in game.things_of.get("", ())),
        n=random.randrange(1_000),
    )


@pytest.mark.parametrize("scenario", NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_game_stays_whole_and_can_go_on_whatever_the_gm_rules(scenario, seed):
    random, session = Random(seed), Session.new(None, scenario=scenario, seed=seed)
    for _ in range(80):
        game, options = session.state(), session.options()
        assert not game.fault()
        assert options or not game.up(), "Whoever is up can do something."
        if options and random.random() < 0.6:
            session.do(random.choice(options).command)
        elif game.each(Character):
            with suppress(Refused):
                session.do(ruling(game, random))
        assert session.sheets(seat="table")
    verification = session.verify()
    assert verification.ok, verification.problem


@pytest.mark.parametrize("scenario", NAMES)
def test_renaming_everybody_changes_no_die_and_no_outcome(scenario):
    def played(rename):
        session = Session.new(None, scenario=scenario, seed="renamed")
        session.auto(3)
        while session.status().decision:
            session.auto(1)
        for name in session.state().named if rename else ():
            with suppress(Refused):
                session.do(f'rename "{name}" "{name}x"')
        events = session.auto().events
        rolls = [(it.purpose, it.faces) for it in events if isinstance(it, DiceRolled)]
        return rolls, [type(it) for it in events]

    assert played(rename=True) == played(rename=False)
