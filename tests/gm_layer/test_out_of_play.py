import pytest
from gm_layer_kit import evening

from radlog.session import Refused, Session


@pytest.mark.parametrize("text", ["tag Al drunk", "Al pass", "rename Al Bo"])
def test_the_name_of_one_who_is_away_is_not_taken_for_a_longer_one(table, text):
    table.do("rename HERO Al", "rename FRIEND Alma", "away Al")
    with pytest.raises(Refused, match=r"Al is away\. First type: back Al"):
        table.do(text)


@pytest.mark.parametrize("text", ["set Al hp 3", "tag Al drunk", "damage Al 2"])
def test_one_who_is_away_is_said_to_be_so_at_an_empty_table(text):
    session = Session.new(None, rules="rad-hack")
    session.do("enter Al Human hp 9 stats 12 12 12 12 12 12")
    session.do("away Al")
    with pytest.raises(Refused, match="Al is away"):
        session.do(text)


@pytest.mark.parametrize("scenario", ["reference-fight", "raider-toll", "back-alley"])
def test_an_attack_on_a_bystander_outside_the_fight_says_how_to_bring_them_in(scenario):
    table = evening(scenario)
    table.do("side FOE neutral", "leave FOE", "next HERO")
    with pytest.raises(Refused, match="'join' brings"):
        table.do("HERO attack FOE")


def test_enemies_loaded_after_a_fight_stand_at_the_distance_that_their_file_gives(tmp_path):
    table, file = evening("raider-toll"), tmp_path / "more.toml"
    table.do("set HERO position 90", "end")
    file.write_text('rules = "fallout-d6"\n[[gear]]\nname = "Spoon"')
    table.session.load(file)
    assert table.session.state().named[table.hero].position == 90
    file.write_text('rules = "fallout-d6"\n[[enemies]]\ncreature = "Radroach"\nposition = 12')
    table.session.load(file)
    named = table.session.state().named
    assert named["Radroach"].position - named[table.hero].position == 12
