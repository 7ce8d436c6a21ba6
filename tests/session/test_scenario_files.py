from functools import partial
from pathlib import Path

import pytest
from core_kit import fight, refused

from radlog.domain.scenario import Scenario, each_entry
from radlog.playtest.simulation.playing import simulate
from radlog.session import AgainstTheRules, BadFile, NotUnderstood, Session
from radlog.session.scenario_files.loading import scenario_from_text

RULES = 'rules = "rad-hack"\n'
ADA = '[[characters]]\nname = "Ada"\nhp = 5\n'
RAT = '[[enemies]]\nname = "Rat"\nhd = 1\n'
ONE_RAT = RAT.replace("[[enemies]]", "[enemies]")


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        (RULES + 'titel = "Oops"', "no key 'titel'. Did you mean title"),
        (RULES + RAT + RAT + "cuont = 2", r"At enemies\[2\]: .* Did you mean count"),
        (RULES + RAT + 'count = "two"', r"At enemies\[1\].count: expected a whole number"),
        (RULES + RAT + "COUNT = 2\ncount = 3", "count is given twice"),
        (RULES + RAT + "count = 10_000_000_000", "at most 1,000,000,000"),
        (RULES + "[[enemies]]\nhd = 1", r"At enemies\[1\]: missing the key name"),
        (RULES + "[house]\nnonsense = true", "At house.nonsense: There is no house rule"),
        (RULES + "[house]\nflat_enemy_damage = 7", "At house.flat_enemy_damage: "),
        (RULES + "[house]\nA_b = 1\n'a b' = 2", "At house: 'A_b' and 'a b' are one key"),
        (RULES + ADA + ADA, r"At characters\[2\].name: .*already"),
        (RULES + ADA + 'gear = ["Spork"]', r"At characters\[1\].gear\[1\]: .*'Spork'"),
        (RULES + ADA + 'player = "table"', r"At characters\[1\].player: .*only watches"),
        (RULES + "title = Oops", "not valid TOML.*line 2"),
        (RULES + "title = " + "9" * 5000, "not valid TOML"),
        (RULES + ONE_RAT, r"At enemies: .*Write \[\[enemies]] above each entry, not \[enemies]"),
        (RULES + ONE_RAT + ONE_RAT, r"line 5.*write \[\[enemies]] above every entry"),
        (RULES + ONE_RAT + RAT, r"line 5.*write \[\[enemies]] above every entry"),
        (RULES + RAT + ONE_RAT, r"line 5.*write \[\[enemies]] above every entry"),
        (
            RULES + "[[house]]\nflat_enemy_damage = true",
            r"Write \[house] above it, not \[\[house]]",
        ),
        (RAT, "must name its system"),
        ('rules = "chess"', "'chess' is not installed"),
    ],
    ids=range(21),
)
def test_a_mistake_is_refused_naming_the_file_and_the_place(tmp_path, toml, words):
    path = tmp_path / "ambush.toml"
    path.write_text(toml)
    with pytest.raises(BadFile, match=f"ambush.toml.*{words}"):
        Session.new(tmp_path / "game.radlog", scenario=path)
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_from_notepad_with_keys_in_any_case_gives_the_same_game(tmp_path):
    clean, typed = tmp_path / "clean.toml", tmp_path / "typed.toml"
    clean.write_text(RULES + RAT)
    text = 'Rules = "Rad Hack"\n[[Enemies]]\nName = " Rat "\nHD = 1\n'
    typed.write_text(text, encoding="utf-8-sig", newline="\r\n")
    one, other = (Session.new(None, scenario=path, seed=1) for path in (clean, typed))
    assert one.state() == other.state()


def test_a_file_in_another_encoding_is_refused_with_the_remedy(tmp_path):
    (tmp_path / "old.toml").write_text(RULES, encoding="utf-16")
    with pytest.raises(BadFile, match="Save it as UTF-8"):
        Session.new(None, scenario=tmp_path / "old.toml")


def test_a_misspelt_built_in_scenario_gets_a_suggestion():
    with pytest.raises(NotUnderstood, match="Did you mean reference-fight"):
        Session.new(None, scenario="refrence-fight")


def test_a_file_loaded_in_play_starts_an_encounter_and_is_never_needed_again(tmp_path):
    path, session = tmp_path / "rats.toml", fight("end")
    path.write_text('encounter = "Rats"\n' + RAT)
    session.load(path)
    path.unlink()
    assert session.state().named["Rats"].members == ["Ada", "Brick", "Cole", "Dee", "Rat"]
    assert session.verify().rerun


def test_a_file_that_fails_half_way_brings_in_nothing():
    session = fight("remove Ada")
    with refused(session, "Brick is already taken"):
        session.load("reference-fight")


def test_a_scenario_can_be_loaded_from_text_with_no_file():
    text = '[[enemies]]\nname = "Rat"\nhd = 1'
    session = Session.new(None, scenario="reference-fight")
    session.load(scenario_from_text(text, Path("nowhere/rats.toml"), session.rules))
    assert session.sheet("Rat").name == "Rat"


def test_an_empty_file_is_refused_and_not_loaded_as_nothing():
    rules = Session.new(None, rules="rad-hack").rules
    with pytest.raises(BadFile, match=r"rats\.toml is empty"):
        scenario_from_text("# to do\n", Path("rats.toml"), rules)


def test_a_scenario_already_read_is_refused_under_other_rules():
    file = scenario_from_text(RULES + RAT, Path("rats.toml"))
    with pytest.raises(BadFile, match="It is for rad-hack, and this game plays rads"):
        Session.new(None, scenario=file, rules="rads")


def test_a_refusal_carries_the_text_at_fault_and_its_place():
    file = scenario_from_text(RULES + ADA + 'gear = ["Spork"]', Path("ada.toml"))
    with pytest.raises(BadFile) as refusal:
        Session.new(None, scenario=file)
    assert (refusal.value.name, refusal.value.place) == ("Spork", "characters[1].gear[1]")


def test_a_step_that_is_refused_is_placed_at_its_entry_whatever_its_words():
    def check(name, _):
        if name == "bad":
            raise AgainstTheRules("No.")

    class Picky(Scenario, frozen=True):
        def arrivals(self, game):
            return each_entry("things", ["good", "bad"], lambda it: [partial(check, it)])

    file = scenario_from_text(RULES, Path("things.toml"))
    with pytest.raises(AgainstTheRules, match=r"^At things\[2\]: No\.$"):
        simulate(file.rules, Picky(), "seed", file.rules.greedy)
