import pytest
from core_kit import refused
from gm_layer_kit import evening

FIGHTS = ["reference-fight", "barrow-door", "raider-toll", "back-alley", "tavern"]


def up(table):
    return table.session.status().turns[0].up


@pytest.mark.parametrize("scenario", [*FIGHTS, "embassy-ball"])
def test_the_turn_can_be_given_to_anybody(scenario):
    table = evening(scenario)
    for who in (table.friend, table.hero):
        table.do(f'next "{who}"')
        assert up(table)[0] == who
        assert table.session.options()[0].command.actor == who


@pytest.mark.parametrize("scenario", FIGHTS)
@pytest.mark.parametrize(("surprised", "first"), [("foes", "party"), ("party", "foes")])
def test_the_side_that_is_surprised_has_no_turn_until_round_two(scenario, surprised, first):
    table = evening(scenario)
    table.do("end", f"start surprise {surprised}")
    table.settle()
    assert sorted(table.fight.waiting) == sorted(getattr(table.fight, first))
    while table.session.status().turns and table.fight.round == 1:
        table.session.auto(1)
    if table.session.status().turns:
        table.settle()
        assert {*table.fight.waiting} >= {*getattr(table.fight, surprised)}


@pytest.mark.parametrize("scenario", FIGHTS)
def test_an_order_set_by_hand_holds_in_later_rounds(scenario):
    table = evening(scenario)
    table.do("turn order FRIEND FOE HERO")
    assert table.fight.waiting[:3] == [table.friend, table.foe, table.hero]
    while table.fight.round == 1:
        table.session.auto(1)
    table.settle()
    ranked = [who for who in (table.friend, table.foe, table.hero) if who in table.fight.waiting]
    assert table.fight.waiting[: len(ranked)] == ranked


def test_a_player_who_waits_acts_after_the_one_they_name(table):
    table.do("next FRIEND", "next HERO")
    table.do("later after FRIEND", seat=table.seat_of(table.hero))
    assert table.fight.waiting[:2] == [table.friend, table.hero]


def test_nobody_waits_out_of_turn():
    table = evening("tavern")
    with refused(table.session, "It is Ada's turn, not Bo's"):
        table.do("Bo later")
