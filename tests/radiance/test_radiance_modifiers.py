"""Every source of modifiers on every kind of roll, wilds on a failure, gear and sides."""

import pytest
from kit import given, state_of, the

from radlog.domain.refusal import Refused

CAST = """
rules = "radiance"
[[gear]]
name = "Sextant"
skill = "navigation"
bonus = 2
[[characters]]
name = "Ada"
skills = { Navigation = 2 }
[[characters]]
name = "Bo"
[[enemies]]
name = "Guard"
"""
OPPOSED = "challenge Race Logic Navigation against Guard"
# What comes first, the command, and the event that holds the working of WHO's roll.
ROLLS = {
    "test": ([], "WHO test Logic Navigation", "Tested"),
    "secret test": ([], "WHO test Logic Navigation secret", "Tested"),
    "opposing": ([], "WHO oppose Bo Logic Navigation against Logic Maps", "SetTaken"),
    "opposed": ([], "Bo oppose WHO Logic Maps against Logic Navigation", "SetTaken"),
    "challenge": (["challenge Plot Logic Navigation"], "Ada attempt", "Tested"),
    "opposed challenge": ([OPPOSED], "Ada attempt", "SetTaken"),
}
SOURCES = {
    "give WHO Sextant": [("Sextant", 2)],
    "bonus WHO -1 to Navigation from Fever": [("Fever", -1)],
    "bonus WHO 1 to Navigation with Logic from Chart": [("Chart", 1)],
    "bonus WHO 1 to Navigation with Memory from Chart": [],
    "bonus WHO 1 to Cooking": [],
    "tag WHO dizzy modifier -3": [("dizzy", -3)],
}


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize(
    ("who", "kind"),
    [
        (who, kind)
        for who in ("Ada", "Guard")
        for kind in ROLLS
        if (who, kind) != ("Guard", "challenge")
    ],
)
def test_every_source_of_modifiers_reaches_every_kind_of_roll(source, who, kind):
    before, command, event = ROLLS[kind]
    session = given(CAST, source.replace("WHO", who), *before)
    events = session.do(command.replace("WHO", who)).events
    if session.status().decision:
        events = session.auto(1).events
    (roll,) = [it for it in events if type(it).__name__ == event and it.who == who]
    assert [*roll.modifiers] == SOURCES[source]


def test_the_sentence_names_a_changed_wild():
    result = given(CAST, "give Ada Sextant").do("Ada test Logic Navigation", faces=(5, 5, 1, 8, 2))
    assert the("Tested", result).tell() == (
        "Ada scores 3 successes with Logic + Navigation: "
        "three 5s (with 1 wild 8) and +2 for Sextant make 17, against 10 (Average)."
    )


def test_against_a_secret_difficulty_players_still_see_their_own_total():
    session = given(CAST, ("Ada test Logic Navigation vs 11 secret", 5, 5, 1, 3, 2), "two 5s")
    assert session.records(seat="Ada")[-1].events[1].total == 10


def test_one_who_is_beaten_spends_no_wild_on_further_losses():
    session = given(CAST, "bonus Guard 30 to Navigation", OPPOSED)
    session.do("Ada attempt", faces=(1, 2, 3, 4, 4, 4, 8, 8))
    assert state_of(session, "Scene 1").losses == 2


def test_a_challenge_falls_away_when_its_rival_joins_the_party():
    assert state_of(given(CAST, OPPOSED, "side Guard party"), "Scene 1").challenge is None


def test_a_traitor_can_be_the_rival_of_a_challenge_and_rolls_in_the_open():
    session = given(CAST, "side Bo foes", "challenge Race Logic Navigation against Bo")
    session.do("Ada attempt")
    events = session.records(seat="Ada")[-1].events
    assert [it.who for it in events if type(it).__name__ == "SetTaken"] == ["Bo", "Ada"]


def test_gear_is_secret_until_a_player_character_has_it():
    session = given(CAST, "give Guard Sextant")
    assert b"Sextant" not in session.export_bytes(seat="Ada")


def test_gear_changes_hands_and_a_flaw_does_not():
    session = given(CAST, "give Ada Sextant", "bonus Ada -1 to Navigation from Fever")
    for command in ("Ada stash Fever", "give Ada Sextant"):
        with pytest.raises(Refused):
            session.do(command)
    session.do("Ada stash Sextant")
    session.do("Bo unstash Sextant")
    assert [*state_of(session, "Ada").bonuses] == ["Fever"]
    assert state_of(session, "Bo").bonuses["Sextant"].amount == 2


def test_players_never_learn_of_a_challenge_whose_hidden_rival_was_removed():
    ambush = "add Spy hidden with Logic 3", "challenge Ambush Logic Maps against Spy"
    session = given(CAST, "challenge Plot Logic Navigation", *ambush, "remove Spy", "Ada pass")
    seen = session.export_bytes(seat="Ada")
    assert b"Spy" not in seen
    assert b"Ambush" not in seen
