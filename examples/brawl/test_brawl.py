import pytest

from radlog.playtest.laws import LAWS, check


@pytest.mark.parametrize("law", LAWS)
def test_brawl_keeps_the_law(law):
    check(law, "tavern", commands=["set Ada grit 0", "set Ada grit 3", "remove Bo"], games=2)
