from contextlib import suppress

import pytest
from fallout_kit import RULINGS, WASTELAND

from radlog.domain.refusal import AgainstTheRules
from radlog.domain.text.parser import read_command
from radlog.domain.text.syntax import write
from radlog.playtest.laws import LAWS, check
from radlog.session import Session


@pytest.mark.parametrize("law", LAWS)
def test_the_gms_rulings_keep_the_law(law):
    check(law, WASTELAND, RULINGS, games=2)


def test_every_ruling_of_the_pool_can_be_read():
    for ruling in RULINGS:
        game = Session.new(None, scenario=WASTELAND, seed="pool")
        for command in (
            "add Raider Gunner called Lurker hidden",
            "hazard barrels at 50",
            "give Cog Leather Jacket",
        ):
            game.do(command)
        with suppress(AgainstTheRules):
            game.do(ruling)


def test_a_value_after_a_list_is_written_with_its_word():
    session = Session.new(None, scenario="raider-toll")
    names = tuple(session.state().named)[:2]
    command = session.verbs["expose"](names, "barrels")
    assert read_command(write(command), session.verbs, session.state()) == command
