import pytest
from core_kit import duel, fight, refused
from duel_rules import Practise

from radlog.domain.common.register import Noted
from radlog.session import BadFile, PastLimit, Session

RULES = 'rules = "rad-hack"\n'


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("note " + "a" * 10_000, "10,000 characters"),
        ("add " + "a" * 61 + " hd 1", "60 characters"),
        ("roll 1001d6", "1,000 dice"),
        ("roll " + "(" * 21 + "d6" + ")" * 21, "20"),
        ("set Ada hp 1000000001", "1,000,000,000"),
    ],
    ids=["text", "name", "dice", "brackets", "number"],
)
def test_a_command_past_a_limit_is_refused(text, words):
    with refused(session := fight(), words, PastLimit):
        session.do(text)


def test_a_game_holds_a_thousand_combatants():
    session = fight(*["add Rat hd 1 count 100"] * 9)
    with refused(session, "at most 1,000", PastLimit):
        session.do("add Rat hd 1 count 100")


def test_effects_that_trigger_each_other_for_ever_are_stopped(monkeypatch):
    def for_ever(_, table):
        while True:
            table.die("Ada", "echo", 6)

    monkeypatch.setattr(Practise, "run", for_ever)
    with refused(session := duel(), "at most 50,000 events", PastLimit):
        session.do("Ada practise")


def test_a_record_too_large_to_store_is_refused(monkeypatch):
    monkeypatch.setattr(Practise, "run", lambda _, table: table.emit(Noted("gm", "a" * 8_000_000)))
    with refused(session := duel(), "8,000,000 bytes", PastLimit):
        session.do("Ada practise")


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ("#" * 1_000_001, "1,000,000 characters"),
        ("a." * 400_000 + "a = 1", "20 deep"),
        ("[" + "'a b' . " * 100_000 + "a]", "20 deep"),
        ("a = " + "[" * 100_000, "20 deep"),
        ("house.a = " + "[" * 50 + "]" * 50, "20 deep"),
        ("title = '" + "a" * 10_001 + "'", "10,000 characters"),
    ],
    ids=["length", "dotted key", "table", "open lists", "lists", "text"],
)
def test_a_file_past_a_limit_is_refused(tmp_path, toml, words):
    (tmp_path / "big.toml").write_text(RULES + toml)
    with pytest.raises((PastLimit, BadFile), match=f"big.toml.*{words}"):
        Session.new(None, scenario=tmp_path / "big.toml")
