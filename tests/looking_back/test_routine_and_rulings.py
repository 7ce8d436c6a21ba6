"""The audit lists what a sceptic would question, and no more."""

import pytest
from core_kit import fight

ROUTINE = (
    *("rename Ada Eve", "away Dee", "retire Dee", "chapter Dawn", "end", "end sitting"),
    *("track party Alarm 1 of 4", "stock Rope", "tag Ada muddy", "party tag muddy"),
    *("party test WIS", "secret party test WIS", "add Rat hd 1"),
)
QUESTIONED = (
    *("side Thug 1 neutral", "next Thug 2", "turn order Dee", "end won", "remove Thug 1"),
    *("leave Ada", "house flat_enemy_damage true", "party set hp 1", "secret damage Ada 1"),
    *("party test WIS advantage", "damage Ada 1"),
)


def listed(*commands):
    session = fight(*commands)
    return session.status().records in [it.record for it in session.audit().rulings]


@pytest.mark.parametrize("command", ROUTINE)
def test_everyday_work_is_no_ruling(command):
    assert fight(command).audit().rulings == ()


@pytest.mark.parametrize("command", QUESTIONED)
def test_a_thumb_on_the_scales_is_a_ruling(command):
    assert listed(command)


def test_clearing_the_table_is_routine_but_a_surprise_is_not():
    assert not listed("end", "remove Thug 1")
    assert listed("end", "start surprise party")
