"""Finding a moment by its words."""

import pytest
from gm_layer_kit import SCENARIOS, evening
from kit import play
from looking_back_kit import texts

from radlog.session import NotUnderstood, PastLimit


def found(session, text="", **how):
    return [it.text for it in session.search(text, **how)]


@pytest.mark.parametrize("typed", ["slavers", "SLAV", "toll slavers", '"want a toll"', "slavers?"])
def test_words_are_found_in_any_case_and_order_and_by_their_beginnings(played, typed):
    assert found(played, typed) == ["The GM notes: The slavers want a toll."]


def test_a_hit_leads_to_its_moment(played):
    (hit,) = played.search("slavers")
    assert (hit.chapter, hit.where) == ("scene 1", "Sitting 1, 8 January 2027, The toll bridge")
    replay = played.replay(chapter=hit.chapter)
    assert texts([replay[replay.step_of(hit.record)].entry]) == [hit.text]


def test_a_plural_finds_one_and_no_word_is_found_inside_another(played):
    assert "Rat is defeated." in found(played, "rats")
    play(played, "note A Harpy eats a Roach and a Zombie, and rolls a die.")
    assert all(found(played, it) for it in ("harpies", "roaches", "zombies"))
    assert found(played, "dies") == []
    assert found(played, "lavers") == found(played, '"toll want"') == []


def test_a_number_belongs_to_the_word_before_it(played):
    play(played, "note Thug 12 and Thug 2 owe 1 favour.")
    assert found(played, "thug 1") == found(played, "Thug-1") != []
    assert not any("favour" in it for it in found(played, "thug 1"))


def test_accents_and_signs_are_only_text(played):
    play(played, "note 龍の巣 (a+b) [x] .*")
    assert found(played, "cafe") == found(played, "CAFÉ") == ["The GM notes: The café is a trap."]
    assert all(len(found(played, it)) == 1 for it in ("の巣", "(a+b)", "[x]", '".*"'))


def test_a_player_finds_no_secret(played):
    assert [it.secret for it in played.search("trap")] == [True]
    assert played.search("trap", seat="Brick") == []


def test_what_was_undone_is_not_found_and_what_is_new_is(played):
    assert found(played, "dragon") == []
    assert len(found(play(played, "chapter Dragon"), "dragon")) == 1
    assert found(play(played, "undo"), "dragon") == []


def test_kinds_of_event_are_found_by_name(played):
    defeats = ["Thug 1 is defeated.", "Thug 2 is defeated.", "Rat is defeated."]
    assert found(played, "falls") == found(played, kind="falls") == defeats
    assert found(played, "falls thug") == found(played, "falls", sitting=1) == defeats[:2]
    assert found(played, "WentAway") == ["Dee is away."]


def test_dice_are_searched_only_when_asked_for(played):
    assert not any("d20" in it for it in found(played, "Cole"))
    assert all(
        any("d20" in it for it in found(played, f"Cole {word}")) for word in ("rolls", "d20")
    )


def test_who_follows_a_rename(played):
    hitting = [it.partition(" hits")[0] for it in found(played, "hits", who="Ada the Bold")]
    assert hitting == ["Ada", "Ada the Bold"]


def test_an_empty_or_endless_search_is_refused(played):
    with pytest.raises(NotUnderstood, match="which words"):
        played.search(" ")
    with pytest.raises(PastLimit):
        played.search("a " * 500)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_sentence_that_names_somebody_is_found_in_every_system(scenario):
    game = evening(scenario)
    game.session.auto(12)
    for seat in ("gm", "table"):
        said = [it for entry in game.session.timeline(seat=seat) for it in entry.sentences]
        naming = [it.text for it in said if game.hero in it.text and not it.roll]
        assert found(game.session, f'"{game.hero}"', seat=seat) == naming != []
