"""A bestiary or gear list from a spreadsheet is the same as from TOML."""

from pathlib import Path

import pytest

from radlog.session import BadFile, Session
from radlog.session.scenario_files.loading import scenario_from_text

# For each system, a CSV file and the TOML file that says the same.
SAME = {
    "rad-hack creatures": (
        "name,hd,hp,machine,trait.name,trait.weak_to,notes\n"
        'Tar Hound,3,,no,oily,"fire, acid","Slow; sticky, too"\nZoë,d4,7,yes,,,\n',
        """creatures = [
        {name="Tar Hound", hd=3, trait={name="oily", weak_to=["fire", "acid"]}, notes="Slow; sticky, too"},
        {name="Zoë", hd="d4", hp=7, machine=true}]""",  # noqa: E501
    ),
    "rad-hack items": (
        'name,kind,cost,usage,hit\nLance,melee,1200,,"[{damage=""d8""}]"\nFlares,,5,6,\n',
        """items = [{name="Lance", kind="melee", cost=1200, hit=[{damage="d8"}]},
        {name="Flares", cost=5, usage=6}]""",
    ),
    "fallout-d6 creatures": (
        "name,bp,attributes.Strength,skills.unarmed,armour.physical,"
        "attacks.1.name,attacks.1.skill,attacks.1.damage\nMire Toad,12,3D,4D,2,Bite,unarmed,2D\n",
        """[[creatures]]\nname="Mire Toad"\nbp=12\nattributes.Strength="3D"\nskills.unarmed="4D"
        armour.physical=2\nattacks=[{name="Bite", skill="unarmed", damage="2D"}]""",
    ),
    "fallout-d6 gear": (
        "name,skill,damage,range,rounds\nZip Gun,guns,3D+1,5/10/20,1\n",
        'gear = [{name="Zip Gun", skill="guns", damage="3D+1", range=[5, 10, 20], rounds=1}]',
    ),
    "rads creatures": (
        "name,attack,defence,tactics,energy,demonic\nGhast,5,4,3,9,TRUE\n",
        'creatures = [{name="Ghast", attack=5, defence=4, tactics=3, energy=9, demonic=true}]',
    ),
    "radiance gear": (
        "name,skill,bonus\nSextant,Navigation,+2\n",
        'gear = [{name="Sextant", skill="Navigation", bonus=2}]',
    ),
    "freeform creatures": (
        "name,gauges.hp,fields.AC,fields.damage\nGnoll,5d8,15,d8 + 2\n",
        'enemies = [{name="Gnoll", count=0, gauges={hp="5d8"}, fields={AC=15, damage="d8 + 2"}}]',
    ),
}
RATS = "name,hd,ap\nRat,1,0\nBig Rat,2,1\n"


@pytest.fixture
def loaded(tmp_path):
    def load(text, name="list.csv", rules="rad-hack"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        session = Session.new(None, rules=rules, seed=1)
        session.load(tmp_path / name)
        return session

    return load


@pytest.mark.parametrize("case", SAME)
def test_its_columns_are_the_keys_of_a_toml_file(loaded, case):
    rules, (csv, toml) = case.split()[0], SAME[case]
    state = loaded(csv, rules=rules).state()
    assert (
        state == loaded(toml, "list.toml", rules).state() != Session.new(None, rules=rules).state()
    )


@pytest.mark.parametrize(
    "text",
    [
        RATS.replace(",", ";"),
        RATS.replace(",", "\t"),
        "\ufeff" + RATS.replace("\n", "\r\n"),
        RATS.replace("name,hd,ap", " Name , HD,Ap"),
        "My rats, all of them\n,,\n" + RATS.replace("\n", "\n\n,,\n"),
        "```csv\n" + RATS.replace(",2,", ",2.00E+00,") + "```\n",
        "name,#seen in,hd,ap\nRat,cellar,1,0\nBig Rat,#REF!,2,1\n",
        "sep=;\n" + RATS.replace(",", ";").replace(";2;", ";2,0;"),
        ',name,hd,ap,\n,"Rat","1","0",\n,name,hd,ap,\n,Big Rat,2.0,+1,',
    ],
)
def test_however_it_is_saved_it_gives_the_same(loaded, text):
    assert loaded(text).state() == loaded(RATS).state()


def test_an_upload_may_have_the_line_ends_of_an_old_mac(loaded):
    session = Session.new(None, rules="rad-hack", seed=1)
    session.load(scenario_from_text(RATS.replace("\n", "\r"), Path("list.csv"), session.rules))
    assert session.state() == loaded(RATS).state()


@pytest.mark.parametrize(
    ("cell", "value"), [("N", "N"), ("X", "X"), ("1%", 1), ("(1)", "(1)"), ("Yes", 1), ("no", 0)]
)
def test_in_a_field_that_takes_text_only_whole_words_are_true_or_false(loaded, cell, value):
    session = loaded(f"name,fields.creed\nDruid,{cell}", rules="freeform")
    session.do("add Druid")
    assert session.state().named["Druid"].read("creed") == value


def test_its_creatures_are_secret_until_they_are_added(loaded):
    session = loaded(RATS)
    assert b"Rat" not in session.export_bytes(seat="table")
    session.do("add Big Rat")
    assert session.state().named["Big Rat"].level == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Rats\n\nname,hd,hp\nRat,1,many", "row 4, column hp: expected a whole number"),
        ('name,hd,hp\nRat,1,"1,000"', "row 2, column hp: '1,000' could have decimals or thousands"),
        ("name;hd;hp\nRat;1;1.250", "row 2, column hp: '1.250' could have decimals"),
        ("name,hd,hostle\nRat,1,no", "row 1, column hostle: .*Did you mean hostile"),
        ("name,hd,HD\nRat,1,2", "row 1, column HD: An earlier column, hd, has the same key"),
        ("name,hd\nRat, big,1", "row 2, column 3: '1' is under no heading"),
        ("name,hd\nRat,1\nRAT,2", "row 3: 'RAT' is also the name in row 2"),
        ("name,hd\nRat,1\nTotal,1", "row 3: 'Total' looks like a row of sums"),
        ("name,hd,notes\nRat,1,#REF!", "row 2, column notes: #REF! is what a spreadsheet shows"),
        ("name,hd\nRat,lots", "row 2, column hd: 'lots' is no amount"),
        ("name,hd\nRat,1\n,2", "row 3: It has no name"),
        ("name,hd\nRat,", "row 2: missing the key hd"),
        ("name,hd,machine\nRat,1,maybe", "row 2, column machine: expected true or false"),
        ("name,hd,on_defeat.gain\n\nRat,1,snard", "row 3, column on_defeat.gain: .*snared"),
        ('name,hd\n"Rat,1\nBat,2', "row 2: A cell's quotes do not pair up"),
        ("name,ap\nPlate,2", "could be of items or conditions. Say which in the file's name"),
        ("creature,hd\nRat,1", "No row has the heading 'name'"),
        ("name,hd\n", "nothing under the headings in row 1"),
        ("name,hd\nZoë,1".encode("cp1252"), "not UTF-8"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named_by_row_and_column(loaded, text, message):
    with pytest.raises(BadFile, match=message):
        loaded(text)


def test_the_name_of_the_file_settles_which_list_it_is(loaded):
    (plate,) = loaded("name,ap\nPlate,2", "Our Gear.csv").state().content
    assert (type(plate).__name__, plate.ap) == ("Item", 2)
