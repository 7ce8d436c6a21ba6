from typing import Annotated, Literal

import pytest
from core_kit import duel, fight, refused
from kit import the

from radlog.domain.commands import Command, Typed, Who
from radlog.domain.common.outside_undo import Allow, Note, Seat, SecretRoll
from radlog.domain.common.rulings import Remove, Set
from radlog.domain.common.running_encounters import End, Join, Start
from radlog.domain.decisions import Always, Answer, DecisionRequested
from radlog.domain.text.limits import NAME_LENGTH
from radlog.domain.text.names import matches
from radlog.domain.text.parser import read_command
from radlog.domain.text.syntax import usage, write
from radlog.session import NotUnderstood, PastLimit, Session

ODD_NAMES = ("Zoë Ünal", "O'Hara", "Smith, John", "K-9", "Pass", "Rust and Bone", "鬼", "No. #1")


@pytest.fixture(scope="module")
def session():
    return fight(*(f'add "{name}" hd 1' for name in ODD_NAMES), "add Rat hd 1 count 12")


def read(session, text):
    return read_command(text, session.verbs, session.state())


@pytest.mark.parametrize(
    "text",
    [
        "Ada attack Thug 2",
        "ADA ATTACKS THUG 2",
        "attack thug2",
        "att th 2",
        "  ada:  attack\N{NO-BREAK SPACE}thug-2 ",
        'attack "Thug 2" # at last',
        "attack “Thug 2”",
    ],
)
def test_a_command_reads_in_any_case_spacing_or_unique_prefix(session, text):
    command = read(session, text)
    assert (command.verb, command.actor, command.target) == ("attack", "Ada", "Thug 2")


@pytest.mark.parametrize("typed", ["Zoë Ünal", "zoe unal", "ZOE", "Zoe\u0308", "z u"])
def test_accents_are_optional(session, typed):
    assert read(session, f"remove {typed}") == Remove("Zoë Ünal")


@pytest.mark.parametrize("rest", ["hp 5", "HP to 5", "hp=5", "hp = 5", "hp +5", "hp 5 # ouch"])
def test_a_value_is_set_as_people_write_it(rest):
    assert the("ValueSet", fight().do(f"set ada {rest}")).value == 5


def test_a_number_in_a_name_is_never_cut_short_or_run_together():
    assert matches("rat 1", ["Rat 10"]) == []
    assert matches("rat 1 2", ["Rat 1", "Rat 12"]) == []
    assert matches("1", ["10", "20"]) == []


def test_british_and_american_spellings_are_one_name():
    assert matches("light armor", ["Light Armour", "Lighter"]) == ["Light Armour"]
    assert matches("paralysing", ["Paralyzing"]) == ["Paralyzing"]


@pytest.mark.parametrize("text", ["fetch Ada 3", "fetch 3 Ada", "fetch 3 adas"])
def test_a_count_may_come_before_what_it_counts(session, text):
    class Fetch(Command):
        who: Who
        count: Annotated[int, Typed.BARE] = 1

    assert read_command(text, {"fetch": Fetch}, session.state()) == Fetch("Ada", 3)


def test_punctuation_alone_names_nobody():
    assert matches("-", ["Thug 1"]) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("atack Thug 1", "Did you mean attack"),
        ("remove Brik", "Did you mean Brick"),
        ("attack thgu 2", "no target 'thgu 2'. Did you mean Thug 2"),
        ("attack thug", "could be Thug 1, Thug 2, Thug 3 or Thug 4"),
        ("re", "could be"),
        ("attack", "attack needs its TARGET"),
        ("Ada", "Say what Ada does"),
        ("Ada end", "Nobody's name goes before end"),
        ("enemies twice", "'twice' is one word too many"),
        ("  ", "Type a command"),
        ("set Ada hp \udc80", "not valid UTF-8"),
        ("add ??? hd 1", "cannot be a name"),
    ],
)
def test_what_cannot_be_read_is_refused_with_a_hint(session, text, words):
    with refused(session, words, NotUnderstood):
        session.do(text)


def test_an_endless_command_is_refused_naming_the_limit(session):
    with refused(session, "at most 10,000 characters", PastLimit):
        session.do("note " + "a" * 10_000)
    assert session.complete("a " * 10_000) == []


def test_the_actor_is_whoever_is_up_or_a_players_own_character():
    session = fight("pass")
    assert the("Passed", session.do("pass", seat="Dee")).who == "Dee"
    assert the("Passed", session.do("pass")).who == "Brick"


def test_a_character_may_be_named_like_a_verb(session):
    assert read(session, "pass").actor == "Ada"
    assert read(session, "Pass pass").actor == "Pass"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("attac", ["attack"]),
        ("Bri", ["Brick"]),
        ("secret ", ["roll", "note"]),
        ("attack th", ["Thug-1", "Thug-2", "Thug-3", "Thug-4"]),
        ("attack thug ", ["1", "2", "3", "4"]),
        ("ada attack  thug 3", ["3"]),
        ("remove rust and b", ["Bone"]),
        ("end s", ["sitting"]),
        ("add cryo", ["Cryo-Wasp"]),
        ("remove zo", ["Zoë-Ünal"]),
        ("end Brawl w", ["won"]),
        ("always dice ", ["ask", "default"]),
    ],
)
def test_completion_offers_what_fits_there(session, text, words):
    assert session.complete(text) == words


def test_completion_offers_targets_while_it_is_unclear_who_acts():
    session = fight("end", ("start Ada Thug-1 called A", 1), ("start Dee Thug-2 called B", 1))
    with refused(session, "Say who does it"):
        session.do("attack thug 1")
    assert {"Thug-1", "Thug-2"} <= {*session.complete("attack ")}


def test_a_player_is_not_offered_the_gms_options(session):
    assert "advantage" in session.complete("attack thug 1 ")
    assert "advantage" not in session.complete("attack thug 1 ", seat="Ada")


def test_a_player_is_not_offered_the_gms_verbs(session):
    assert "remove" in session.complete("re")
    assert "remove" not in session.complete("re", seat="Ada")


@pytest.mark.parametrize("name", [*ODD_NAMES, "Rat 1"])
def test_a_written_command_reads_back_as_itself(session, name):
    for command in (
        Set(name, "hp", "2"),
        Start((name, "Ada"), "The Long Night"),
        Join(name, "Brawl"),
        Seat("Jo Ann", ("Ada", name)),
        Always(name, "dice", "ask"),
        End("Brawl", "fled"),
        Allow("Ada", off=True),
        Note('= "quoted", #1'),
        SecretRoll("2d6 + 1 # why"),
    ):
        assert read(session, write(command)) == command


def test_usage_derives_from_the_declaration():
    assert usage(End) == "end [ENCOUNTER] [won|lost|fled|ended]"
    assert usage(Always) == "[WHO] always TOPIC CHOICE"


@pytest.mark.parametrize("who", ["Newcomer", "2"])
def test_whoever_is_asked_can_answer_by_name(session, who):
    game = session.state()
    game.decision = DecisionRequested(who, "dice", "What did the d6 show?", ("roll",))
    assert read_command(f"{who} answer roll", session.verbs, game) == Answer(who, "roll")
    assert read_command("2 5", session.verbs, game) == Answer(who, "2 5")


def test_a_choice_of_numbers_is_typed_as_a_number(session):
    class Forge(Command):
        verb = "forge"
        die: Literal[4, 6] | None = None

    assert usage(Forge) == "forge [die DIE]"
    assert read_command(write(Forge(6)), {"forge": Forge}, session.state()) == Forge(6)
    with pytest.raises(NotUnderstood, match="At die"):
        read_command("forge die 5", {"forge": Forge}, session.state())


@pytest.mark.parametrize("text", ["no", "No thanks", "yes"])
def test_a_stray_answer_is_not_taken_for_a_note(text):
    session = fight()
    with refused(session, "No question is open"):
        session.do(text)


def test_nor_is_a_wordy_answer_to_an_open_question():
    session = duel(("Rex strike Ada", 4))
    assert session.status().decision
    with refused(session, "no choice or command 'no thanks'"):
        session.do("no thanks")


def test_a_name_of_the_greatest_length_is_refused_as_taken_not_as_too_long():
    name = "A" * NAME_LENGTH
    session = fight(f"create {name}")
    with refused(session, "already taken"):
        session.do(f"create {name}")


def test_a_name_may_begin_with_the_word_that_would_introduce_it():
    session = Session.new(None, scenario="reference-fight", seed=1)
    session.do("end Encounter 1")
    assert not session.state().active
