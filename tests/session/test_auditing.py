"""That roll was rigged; why am I on 3 HP?"""

from contextlib import nullcontext

import duel_rules
import pytest
from core_kit import duel, faces, fight, refused, told
from kit import kinds, play, the

from radlog.domain.sheet import Row, Section, Sheet
from radlog.playtest.laws import check, markers
from radlog.playtest.laws.secrecy import no_secret_reaches_a_player
from radlog.session import NotYourSeat, Session

PRACTISE = "Ada practise"


def number(result):
    return next(it.roll for entry in result.story for it in entry.sentences if it.roll)


def test_a_rolls_audit_has_its_faces_modifiers_target_and_consequence():
    session = fight()
    audit = session.audit(number(session.do("Ada attack Thug 1", faces=[7, 3])), seat="Brick")
    assert (audit.who, audit.purpose, audit.faces) == ("Ada", "attack", (7,))
    verdict = audit.verdict
    assert (verdict.total, verdict.against, verdict.modifiers) == (8, 12, (("HD", 1),))
    assert "Ada deals 3 damage to Thug 1 (Machete)." in [it.text for it in audit.consequences]
    assert (audit.proof, audit.recomputed) == ("hand-entered", None)
    assert "    +1 for HD" in audit.lines


def test_a_damage_roll_does_not_borrow_the_verdict_of_another_roll():
    session = fight()
    attack = number(session.do("Ada attack Thug 1", faces=[7, 3]))
    assert session.audit(int(attack) + 1).verdict is None


def test_a_roll_is_recomputed_only_once_its_key_is_revealed():
    session = duel("phrase salt", seed=None)
    (shown,) = faces(session.do(PRACTISE))
    assert (session.audit(1).proof, session.audit(1).recomputed) == ("unrevealed", None)
    play(session, "phrase pepper", "reveal")
    audit = session.audit(" Roll 1", seat="Kim")
    assert (audit.proof, audit.recomputed) == ("proven", shown)


def test_a_roll_tells_of_its_undos_and_of_where_its_draw_went():
    session = duel(PRACTISE, "undo", "redo", "undo", PRACTISE)
    first, second = session.audit(1), session.audit(2)
    assert first.history[:3] == (
        "The GM undid it in record 5.",
        "The GM brought it back in record 6.",
        "The GM undid it in record 7.",
    )
    assert first.history[3].startswith("Its draw was next used by roll 2 (record 8)")
    assert (first.stands, second.stands) == (False, True)
    assert "the same draw as roll 1" in second.history[0]
    assert [it.roll for it in session.audit().undone] == ["1"]
    assert not session.audit().rerolled


@pytest.mark.parametrize(("text", "cause"), [("phrase again", "gm's phrase"), ("reveal", "key 3")])
def test_new_dice_between_an_undo_and_the_retry_are_flagged(text, cause):
    session = duel(PRACTISE, "undo")
    session.do(text)
    session.do(PRACTISE)
    (found,) = session.audit(seat="table").rerolled
    assert (found.roll, cause in found.text) == ("1", True)


def test_revealing_the_secret_key_gives_open_rolls_no_fresh_dice():
    assert not the("ActionUndone", duel(PRACTISE, "reveal secret").undo()).fresh_dice
    assert not the("ActionUndone", duel((PRACTISE, 5), "reveal").undo()).fresh_dice


def test_a_player_cannot_tell_whether_a_secret_roll_exists():
    messages = set()
    for session in (duel(), duel("secret roll d6")):
        with refused(session, "There is no roll s1") as caught:
            session.audit("s1", seat="Sam")
        messages.add(str(caught.value))
    assert len(messages) == 1
    assert session.audit("S1").who == "gm"


def test_the_games_audit_lists_overrides_hand_dice_and_rulings_apart():
    session = duel(PRACTISE, (PRACTISE, 5), "set Ada wounds 2", "reveal", PRACTISE)
    session.do(PRACTISE, faces=[9], override=True)
    audit = session.audit(seat="Sam")
    assert (audit.rolls, audit.proven, audit.unrevealed) == (4, 1, 1)
    assert [it.roll for it in (*audit.hand_entered, *audit.overrides)] == ["2", "4"]
    assert [it.text for it in audit.rulings] == ["Record 6: The GM sets Ada's wounds to 2."]


def test_an_option_that_only_the_gm_has_is_a_ruling():
    (ruling,) = fight(("Ada attack Thug 1 advantage", 19, 19)).audit().rulings[-1:]
    assert "advantage" in ruling.text


def test_the_audit_counts_the_rolls_whose_dice_the_gm_could_have_picked():
    session = duel(PRACTISE)
    session.do("phrase salt", seat="Sam")
    play(session, PRACTISE, "reveal secret", PRACTISE, "phrase mine", PRACTISE)
    session.do("phrase pepper", seat="Kim")
    play(session, "reveal", PRACTISE)
    assert any("picked the dice of 3 open rolls" in it for it in session.audit().notes)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([1000] * 19, "Too few"),
        ([400, 650] * 15, "Well within chance"),
        ([640] * 30, "On the high side"),
        ([100] * 30, "Unusually low"),
    ],
)
def test_luck_is_told_with_its_sample_size(given, words):
    (luck,) = duel((f"{PRACTISE} dice {len(given)}", *given)).audit().luck
    assert (luck.seat, luck.dice, luck.total) == ("Sam", len(given), sum(given))
    assert luck.expected == 500.5 * len(given)
    assert words in luck.text


def test_dice_of_several_sizes_are_summed_by_size_so_that_no_sum_belies_the_judgement():
    (luck,) = duel(("roll 21d6", *[5] * 21), ("roll 2d100", 10, 10)).audit().luck
    assert "On the high side" in luck.text
    assert "21 d6 came to 105, against 73.5 expected" in luck.text
    assert "2 d100 came to 20, against 101.0 expected" in luck.text
    assert "174.5" not in luck.text


def test_fair_tables_are_seldom_remarked_on():
    rolls = [f"{who} practise dice 40" for who in ("Ada", "Bo", "Rex")]
    tables = [" ".join(duel(*rolls, seed=seed).audit().lines) for seed in range(100)]
    assert sum(" side, " in it for it in tables) <= 12  # 5 expected, with a spread of 2.2.
    assert not any("Unusually" in it for it in tables)


def test_a_draw_shown_twice_is_one_die_of_luck():
    assert duel(PRACTISE, "undo", PRACTISE).audit().luck[0].dice == 1


def test_a_contest_stays_open_through_undo_until_a_reveal_and_a_ruling():
    session = duel(PRACTISE)
    session.do("contest 1 too low", seat="Sam")
    session.undo()
    (contest,) = session.status(seat="Kim").contests
    assert contest.text == "Sam contests roll 1: too low"
    with refused(session, "Only the GM", NotYourSeat):
        session.do("ruling 1 I win", seat="Sam")
    closed = session.do("ruling 1 It stands.")
    assert kinds(closed) == ["KeyRevealed", "KeyCommitted", "ContestRuled"]
    assert not session.status().contests
    assert session.audit(1, seat="Sam").proof == "proven"
    assert session.verify().ok


def test_what_cannot_be_contested_or_ruled_on_is_refused():
    session = duel(PRACTISE, PRACTISE, "contest roll 1")
    for text, why in [
        ("contest 3", "no roll 3"),
        ("contest 1", "already contested"),
        ("ruling 2 no", "not contested"),
        ("ruling 3 no", "not contested"),
    ]:
        with refused(session, why):
            session.do(text)


def test_ending_a_sitting_reveals_the_open_key_for_good():
    session = duel(PRACTISE, "secret roll d6", "end sitting", "undo")
    verification = session.verify()
    assert (verification.proven, verification.unrevealed, session.state().sitting) == (1, 1, 1)


def test_status_says_what_undo_and_redo_would_do_in_words_that_the_seat_may_see():
    session = duel("set Ada wounds 1", "set Bo wounds 2", "undo")
    status = session.status(seat="Sam")
    assert status.undo == "Record 4: The GM sets Ada's wounds to 1."
    assert status.redo == "Record 5: The GM sets Bo's wounds to 2."
    session = fight("add Lurker hd 1 hidden")
    assert "Lurker" in session.status().undo
    assert "Lurker" not in session.status(seat="Ada").undo


def test_why_gives_each_change_that_stands_with_the_rolls_behind_it():
    session = duel("Ada always parry no", ("Bo strike Ada", 7), "set Ada wounds 1", "undo")
    play(session, "set Bo wounds 9", ("Rex strike Ada", 4))
    why = session.why("ada", "WOUNDS", seat="Sam")
    assert why.value == "11"
    assert [(it.before, it.after) for it in why.links] == [(None, "0"), ("0", "7"), ("7", "11")]
    assert [it.roll for link in why.links for it in link.because] == ["1", "2"]


def test_why_follows_a_line_of_a_sheet_that_rests_on_somebody_else(monkeypatch):
    def sheet(it, game):
        lead = game.named["Bo"].wounds - it.wounds if "Bo" in game.named else 0
        return Sheet(it.name, "duellist", sections=(Section("", (Row("Lead", lead),)),))

    monkeypatch.setattr(duel_rules.Duellist, "sheet", sheet)
    why = duel("set Bo wounds 5", "set Ada wounds 1").why("Ada", "lead")
    assert [it.after for it in why.links] == ["0", "5", "4"]


def test_why_keeps_an_enemys_numbers_from_the_players():
    session = fight()
    assert any(it.roll == "s1" for link in session.why("Thug 1", "hp").links for it in link.because)
    with refused(session, "Only the GM", NotYourSeat):
        session.why("Thug 1", "hp", seat="Ada")


def test_a_player_cannot_probe_a_hidden_number_with_faces_that_would_be_refused():
    session = fight("allow dice Ada")
    with refused(session, "Too many faces"):
        session.do("attack Thug 1", faces=[19, 3], seat="Ada")
    assert faces(session.do("attack Thug 1", faces=[7, 3, 5], seat="Ada")) == [(7,), (3,)]
    assert session.verify().ok


def test_a_player_cannot_probe_a_drawn_die_with_an_impossible_face(monkeypatch):
    def run(it, table):
        if table.die("Rex", "guard", 20):
            table.die(it.actor, "grace", 6)

    monkeypatch.setattr(duel_rules.Bow, "run", run)
    session = duel("allow dice Sam")
    session.do("bow", faces=[9], seat="Sam")
    assert session.status().decision.question == "What did the d6 for grace show?"
    with refused(session, "A d6 cannot show 9"):
        session.do("9", seat="Sam")
    assert faces(session.do("4", seat="Sam")) == [(4,)]
    assert session.verify().ok


def test_a_newcomer_is_not_numbered_after_a_hidden_creature():
    session = fight("add Lurker hd 1 hidden", "add Lurker hd 1 hidden")
    with refused(session, "would tell the players of Lurker"):
        session.do("add lurker hd 1")
    play(session, "unhide Lurker", "unhide Lurker 2", "add Lurker hd 1")
    assert "Lurker 3" in told(session, seat="Ada")


def test_a_changed_rule_leaves_the_sheets_and_is_not_called_tampering(tmp_path, monkeypatch):
    session = duel("Rex always parry no", "Ada strike Rex", "reveal")
    session.export(tmp_path / "old.jsonl")
    monkeypatch.setattr(
        duel_rules.Strike, "run", lambda it, table: table.emit(duel_rules.Wounded(it.target, 99))
    )
    assert "differs when run again" in Session.open(tmp_path / "old.jsonl").verify().problem
    monkeypatch.setattr(duel_rules.RULES, "version", 2)
    old = Session.open(tmp_path / "old.jsonl")
    assert (old.state(), old.sheets()) == (session.state(), session.sheets())
    assert (old.verify().ok, old.verify().proven) == (True, 1)
    assert "version 1 of the rules, and this is version 2" in old.verify().summary


@pytest.mark.parametrize("leak", ["seal", "behind_the_screen"])
def test_the_marker_law_notices_a_leak(monkeypatch, leak):
    leaky = {"seal": markers.Table.emit, "behind_the_screen": lambda _: nullcontext()}
    monkeypatch.setattr(markers.Table, leak, leaky[leak])
    with pytest.raises(AssertionError, match=r"secret|can see"):
        check(no_secret_reaches_a_player, "reference-fight", games=1, steps=4)


def test_a_players_newcomer_brings_no_refusal_that_names_the_hidden():
    robot = "enter Bot Robot hp 9 stats 9 9 9 18 9 9 abilities Drone Bay"
    session = fight("end", "add Bot Drone hd 1 hidden", robot, "seat Ada Bot", "allow dice Ada")
    session.do("Bot use Drone Bay", seat="Ada", faces=[1, 4])
    assert "Bot Drone 2" in session.state().named
    assert session.verify().ok


def test_why_begins_with_an_enemys_first_real_number():
    (link,) = fight("add Rat hp 7").why("Rat", "hp").links
    assert (link.before, link.after) == (None, "7")
