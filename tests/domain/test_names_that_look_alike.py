"""Two names are never merged, the closest spelling wins, and one that fits two is refused."""

from pathlib import Path

import pytest
from core_kit import fight, refused
from kit import given

from radlog.domain.text.names import known_as, matches, resolve, spelled
from radlog.session import BadFile, NotUnderstood, Session

ALIKE = [
    ("Hùng", "Hưng"),
    ("Hung", "Hùng"),
    ("Peña", "Pena"),
    ("Май", "Маи"),
    ("πότε", "ποτέ"),
    ("Weiß", "Weiss"),
    ("Işık", "Isik"),  # noqa: RUF001
    ("ガイ", "カイ"),
    ("कमल", "कमला"),
    ("Sword -1", "Sword 1"),
    ("C#", "C"),
]


def party(*names_and_players):
    entries = (
        f'[[characters]]\nname = "{name}"\nplayer = "{player}"\nhp = 5\n'
        for name, player in names_and_players
    )
    return given('rules = "rad-hack"\n' + "".join(entries))


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_each_of_two_names_means_itself_in_any_case(one, other):
    for name in (one, other):
        for typed in (name, name.lower(), name.replace(" ", "-")):
            assert resolve(typed, [one, other], "name") == name
            assert spelled(typed, [other, one], "name") == name
    assert known_as(other, [one]) == other


@pytest.mark.parametrize(("one", "other"), [*ALIKE, ("Jo Ann", "Joann"), ("Xi'an", "Xian")])
def test_two_players_have_two_seats_from_a_file_or_a_command(one, other):
    assert party(("Ada", one), ("Bo", other)).status().seats == {one: ["Ada"], other: ["Bo"]}
    session = fight(f'seat "{one}" Ada', f'seat "{other}" Brick')
    with refused(session, "does not play Ada"):
        session.do("Ada pass", seat=other)


def test_a_player_named_in_another_case_keeps_one_seat():
    assert party(("Ada", "Hùng"), ("Bo", "HÙNG")).status().seats == {"Hùng": ["Ada", "Bo"]}


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_two_characters_keep_their_own_names_and_sheets(one, other):
    session = party((one, "Sam"), (other, "Kim"))
    session.do(f'set "{other}" hp 2')
    assert [session.sheet(it).gauges[0].value for it in (one, other)] == [5, 2]


def test_a_spelling_that_fits_two_is_refused_wherever_it_is_typed():
    session = party(("Hùng", "Hùng"), ("Hưng", "Hưng"))
    for ask in (
        lambda: session.do("remove hung"),
        lambda: session.do("hung rest"),
        lambda: session.do("allow dice hung"),
        lambda: session.sheet("hung"),
        lambda: session.why("hung", "hp"),
        lambda: session.timeline(who="hung"),
        lambda: session.status(seat="hung"),
    ):
        with refused(session, "'hung' could be Hùng or Hưng", NotUnderstood):
            ask()
    assert session.complete("remove hun") == ["Hùng", "Hưng"]
    assert session.complete("remove hư") == ["Hưng"]


def test_an_accent_may_be_left_out_but_never_stands_for_another():
    assert matches("hung", ["Hùng"]) == matches("hu", ["Hùng"]) == ["Hùng"]
    assert matches("Hưng", ["Hùng"]) == matches("hư", ["Hùng"]) == []


def test_a_game_in_which_release_0_1_merged_two_seats_still_verifies():
    with Session.open(Path(__file__).with_name("merged_seats_of_release_0_1.jsonl")) as session:
        assert session.status().seats == {"Hùng": ["Rat"]}
        assert session.verify().ok


# For each system: an entry of its catalogue of gear, and a character who carries one item.
GEAR = {
    "rad-hack": ('[[items]]\nname = "{}"\nkind = "melee"\n', 'hp = 5\ngear = ["{}"]'),
    "fallout-d6": (
        '[[gear]]\nname = "{}"\nskill = "melee weapons"\ndamage = "4D"\n',
        'gear = ["{}"]',
    ),
    "rads": (
        '[[gear]]\nname = "{}"\nkind = "large"\n',
        'speciality = "strategic"\nmoves = ["sabotage", "protect"]\ngear = ["{}"]',
    ),
    "radiance": ('[[gear]]\nname = "{}"\nskill = "Navigation"\nbonus = 1\n', 'gear = ["{}"]'),
}


def carried(rules, typed, *defined):
    entry, carrier = GEAR[rules]
    entries = "".join(map(entry.format, defined))
    toml = f'rules = "{rules}"\n{entries}[[characters]]\nname = "Ada"\n{carrier.format(typed)}'
    sheet = str(given(toml).sheet("Ada"))
    return [it for it in defined if it in sheet]


@pytest.mark.parametrize("rules", GEAR)
def test_two_items_of_a_catalogue_stay_two(rules):
    assert carried(rules, "dao cạo", "Dao Cạo", "Dao Cáo") == ["Dao Cạo"]
    assert carried(rules, "DAO CÁO", "Dao Cạo", "Dao Cáo") == ["Dao Cáo"]
    assert carried(rules, "dao cao", "Dao Cạo") == ["Dao Cạo"]
    with pytest.raises(BadFile, match=r"At characters\[1\].*could be Dao Cạo or Dao Cáo"):
        carried(rules, "dao cao", "Dao Cạo", "Dao Cáo")


def test_two_keys_of_a_table_stay_two():
    toml = '[[characters]]\nname = "Ada"\nskills = { "Múa" = 1, "Mua" = 2 }'
    assert given(f'rules = "radiance"\n{toml}').state().named["Ada"].skills == {"Múa": 1, "Mua": 2}
