import pytest
from core_kit import fight
from file_kit import forged

from radlog.session import Damaged, Session
from radlog.session.rulesets import ruleset_ids


def test_random_commands_break_nothing_in_any_ruleset(long_run):
    report = long_run("stress_soak.py", 1_500)
    assert report.startswith("1,500 commands")
    assert all(f"{rules}: " in report for rules in ruleset_ids())


def test_fuzzed_input_is_accepted_or_refused(long_run):
    assert long_run("stress_fuzz.py", 15).count("refused") == 10


@pytest.mark.parametrize("seed", range(6, 10))
def test_an_amendment_that_loses_actions_verifies_whatever_it_tried_on_the_way(seed):
    session = Session.new(None, scenario="raider-toll", seed=seed)
    session.amend(session.auto(10).story[0].n, drop=True, confirm=True)
    assert session.verify().rerun


def test_a_forged_value_that_no_rule_expects_is_blamed_on_its_record(tmp_path):
    session = fight("set Ada hp 5")
    n = session.status().records
    export = forged(session, tmp_path / "game.jsonl", n, {"value": "five"})
    with (
        Session.import_(export, tmp_path / "game.radlog") as forgery,
        pytest.raises(Damaged, match=f"Record {n} does not verify"),
    ):
        forgery.do("damage Ada 9")


def test_a_fault_in_a_sound_game_is_not_blamed_on_the_file():
    with pytest.raises(ZeroDivisionError):
        fight().auto(agent=lambda *_: 1 / 0)
