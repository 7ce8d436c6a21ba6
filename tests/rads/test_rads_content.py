"""Creation, the catalogue, and a GM's own creatures and gear."""

from pathlib import Path

import pytest
from kit import given, kinds, state_of
from rads_kit import board, energy, extra, game, play, rad, refused

from radlog.domain.refusal import Refused
from radlog.session import Session

HOMEBREW = """
[[gear]]
name = "Glass Spear"
kind = "large"
against_demons = 2

[[creatures]]
name = "Ash Hound"
attack = 6
defence = 4
tactics = -9
energy = 10
demonic = true
"""


def test_random_creation_follows_the_tables_and_rerolls_duplicates():
    best, worst, job, gift, speciality, moves = [3], [4, 5], [4], [6, 2], [5], [10, 10, 1]
    session = game("", ("create Zed", *best, *worst, *job, *gift, *speciality, *moves))
    zed = state_of(session, "Zed")
    assert (zed.best, zed.worst, zed.job, zed.gift) == ("quick", "careful", "medic", "illusion")
    assert (zed.speciality, zed.first_move, zed.second_move) == ("speedy", "protect", "advance")
    assert (zed.energy, list(zed.weapons)) == (24, ["Radknife"])


def test_what_is_chosen_is_not_rolled():
    chosen = "create Zed Ash alert moves aid slow best quick worst forceful job cook gift warding"
    session = game("")
    assert len(play(session, f"{chosen} gear golf club").events) == 1
    assert list(state_of(session, "Zed Ash").weapons) == ["Radknife", "Golf Club"]
    refused(session, "create Bo moves aid aid", "two different")
    refused(session, "create Bo best quick worst quick", "must differ")
    refused(session, "Zed drop radknife", "Every Free Rad carries")


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("Civilian", (3, 3, 3, 6, 0, False)),
        ("Agent", (5, 5, 5, 12, 2, False)),
        ("Hostile Rad", (5, 5, 6, 18, 1, False)),
        ("Demon", (7, 6, 8, 20, 2, True)),
    ],
)
def test_the_sample_extras(name, numbers):
    it = state_of(game("", f"add {name}"), name)
    assert (it.attack, it.defence, it.tactics, it.energy, it.damage, it.demonic) == numbers


def test_an_extra_is_like_a_creature_or_has_scores_of_its_own():
    session = game("", "add Old One like demon energy 50")
    assert (energy(session, "Old One"), state_of(session, "Old One").demonic) == (50, True)
    refused(session, "add Ghost attack 3", "needs its defence, tactics and energy")


def test_a_loaded_file_is_needed_no_more(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text(HOMEBREW)
    with Session.new(tmp_path / "g.radlog", rules="rads") as session:
        session.load(file)
    file.unlink()
    with Session.open(tmp_path / "g.radlog") as session:
        play(session, "create Zed tough moves aid quicken", "give Zed glass spear", "add ash-hound")
        play(session, "start", ("balance", 4), ("attack ash with glass spear", 5))
        assert energy(session, "ash-hound") == 7
        assert not session.state(seat="table").creatures


@pytest.mark.parametrize(
    ("toml", "why"),
    [
        (rad(gear=["Laser"]), "no weapon 'Laser'"),
        ('[[gear]]\nname = "unarmed"\nkind = "gun"', "what everybody has"),
        (HOMEBREW + '[[gear]]\nname = "glass-spear"\nkind = "gun"', "given twice"),
        (rad(moves="aid aid"), "two different"),
        (rad(moves="aid"), "length >= 2"),
        (rad(energy=30, max_energy=24), "between -6 and 24"),
        (rad(hex="A1"), "There is no map"),
        (board() + rad(hex="Z9"), "from A1 to T5"),
        (board() + rad(hex="A1") + extra(hex="a1"), "Sam already stands on A1"),
        (board(2, 2) + rad() + extra(count=4), "no room"),
        (board(27, 5), "<= 26"),
        (extra(count=101), "<= 100"),
        (extra(defense=3), "Did you mean defence"),
    ],
)
def test_a_faulty_file_is_refused_with_its_cause(toml, why):
    with pytest.raises(Refused, match=why):
        game(toml)


def test_the_file_in_the_manual_plays_to_its_end():
    page = (Path(__file__).parents[2] / "docs/rules/rads.md").read_text(encoding="utf-8")
    session = given(page.split("```toml\n")[1].split("```")[0])
    assert "EncounterEnded" in kinds(session.auto())
