import pytest

from radlog.session import Refused, Session


@pytest.fixture
def session():
    session = Session.new(None, rules="freeform")
    session.do("create Thorin with hp 12, STR 3, axe d8+@STR")
    session.do("add Gnoll with hp 9, AC 15")
    session.do("seat Sam Thorin")
    return session


@pytest.mark.parametrize(
    ("dice", "chance"),
    [
        ("Thorin d20 + @STR vs 15", "9/20"),
        ("d20 <= @STR", "3/20"),
        ("@axe > 9", "1/4"),
        ("d4 + @STR > d4 + 3", "3/8"),
    ],
)
def test_odds_read_the_fields_of_a_sheet(session, dice, chance):
    assert session.odds(dice, seat="Sam").exact_chance == chance


def test_odds_tell_a_player_nothing_of_a_secret_field(session):
    assert session.odds("Gnoll d20 vs @AC").exact_chance == "3/10"
    with pytest.raises(Refused):
        session.odds("Gnoll d20 vs @AC", seat="Sam")
