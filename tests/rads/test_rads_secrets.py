"""Players learn of an Extra only what play shows."""

import pytest
from kit import kinds
from rads_kit import asked, board, demon, extra, game, play, rad

ORDINARY = {"demonic": False, "range": "melee", "movement": 6, "attacks": 1}


def seen(session):
    events = [it.events for it in session.records(seat="Sam")[1:]]
    return events, session.sheets(seat="Sam"), session.options(seat="Sam")


def meeting(**nature):
    keys = "".join(
        f"{key} = {str(it).lower() if key != 'range' else repr(it)}\n" for key, it in nature.items()
    )
    creature = '[[creatures]]\nname = "Thing"\nattack = 5\ndefence = 5\ntactics = 9\nenergy = 9\n'
    cast = board() + rad(moves="slow aid") + creature + keys
    return game(cast, "add Old Tom like Thing", "start", ("Sam balance", 1))


@pytest.mark.parametrize(
    "nature", [{"demonic": True}, {"range": "sight"}, {"movement": 0}, {"attacks": 3}]
)
def test_until_it_acts_one_extra_looks_like_any_other(nature):
    assert seen(meeting(**ORDINARY | nature)) == seen(meeting(**ORDINARY))


def test_a_demon_under_its_own_name_is_seen_for_what_it_is():
    session = game(rad(), "add Demon", "add Old One like Demon looks-demonic", "add Tom like Demon")
    summaries = [session.sheet(it, seat="Sam").summary for it in ("Demon", "Old One", "Tom")]
    assert summaries == ["demon", "demon", "Extra"]
    assert session.sheet("Tom").summary == "demon in disguise"


def test_a_hit_unmasks_a_demon_and_the_default_agent_then_draws_the_radknife():
    session = game(rad(gear=["Gun"]) + demon(looks_demonic=False, demonic=True, attack=0))
    play(session, ("Sam balance", 8))
    assert session.rules.best(session.state(), session.state().named["Encounter 1"]).weapon == "Gun"
    assert "DemonUnmasked" not in kinds(play(session, ("attack Demon with gun", 1)))
    play(session, "pass", ("Sam balance", 8), ("attack Demon with gun", 8), "pass")
    assert session.sheet("Demon", seat="Sam").summary == "demon"
    play(session, ("Sam balance", 8))
    assert session.rules.best(session.state(), session.state().named["Encounter 1"]).weapon == ""


def test_slow_is_no_longer_offered_against_one_who_has_been_seen_to_shoot():
    cast = board() + rad(moves="slow aid") + extra(range="sight", tactics=9)
    session = game(cast, ("Sam balance", 1))
    assert asked(session) == ("Sam", "slow")
    play(session, "no", "attack Sam", "pass", "pass", ("Sam balance", 1))
    assert not asked(session)


def test_the_gms_own_weapons_are_secret_until_handed_over():
    session = game(rad() + '[[gear]]\nname = "Glass Spear"\nkind = "large"\n')
    assert b"Glass Spear" not in session.export_bytes(seat="Sam")
    play(session, "give Sam Glass Spear")
    assert "Glass Spear" in session.state(seat="Sam").named["Sam"].weapons
