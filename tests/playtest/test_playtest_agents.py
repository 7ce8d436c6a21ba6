from random import Random

import playtest_kit
import pytest
from core_kit import fight
from kit import given, scenario
from playtest_kit import ONE_OF_EACH, happenings, plan

from radlog.domain.text.syntax import write
from radlog.playtest import TextAgent, Variant, playtest, replay_run, table_agents, variant
from radlog.playtest.agents.at_the_table import imagined
from radlog.playtest.agents.cast import Cast
from radlog.playtest.agents.guessing import Guess
from radlog.playtest.agents.llm import read_choice
from radlog.playtest.simulation.from_a_game import moment
from radlog.playtest.simulation.match import Match
from radlog.session import Refused, Session

FIGHT = "reference-fight"


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_an_agent_sees_exactly_what_a_spectator_does(name):
    seen = []

    class Spy:
        def choose(self, view, options):
            seen.append(view.game.digest())
            return view.rules.greedy(view.game, options)

    run = replay_run(variant(name, party=Spy, foes=Spy, rounds=2), "s", 0)
    table = Session.new(None, scenario=name, seed="s/0")
    for digest, move in zip(seen, run.moves, strict=True):
        assert digest == table.status(seat="table").digest
        table.do(move)


@pytest.mark.parametrize(
    ("agent", "fault"),
    [("Clumsy", "raised KeyError: 'Ada'"), ("Cheat", "attack Nobody, which is not an option")],
)
def test_a_failing_agent_is_reported_with_the_run_that_reproduces_it(agent, fault):
    faulty = variant(FIGHT, party=f"playtest_kit:{agent}")
    report = playtest(faulty, plan(10))
    odd = report.odd_runs[0]
    assert odd.kind == "agent failed"
    assert fault in odd.fault
    assert replay_run(faulty, report.seed, odd.run).fault == odd.fault


@pytest.mark.parametrize(
    ("agent", "why"),
    [
        ("smart", "no agent 'smart'"),
        ("no_such_module:Bot", "No module named"),
        ("playtest_kit:plan", "needs a method choose"),
        ("search:0", "from 1 to"),
        ("llm:playtest_kit:ONE_OF_EACH", "no function"),
        (playtest_kit.Pacifist(), "class, not an instance"),
    ],
)
def test_an_agent_that_cannot_be_had_is_refused_before_any_run(agent, why):
    with pytest.raises(Refused, match=why):
        variant(FIGHT, foes=agent)


def test_the_real_dice_are_the_same_with_a_hundred_rollouts_a_move_and_with_none():
    match, moves = Match(variant("back-alley").start, "s/0", 1), []
    choose = Cast(match, "search:100", "greedy").choose
    match.play(match.begin(lambda *it: moves.append(choose(*it)) or moves[-1]))
    blind = Session.new(None, scenario="back-alley", seed="s/0")
    for move in moves:
        blind.do(move)
    assert len(moves) >= 8
    assert happenings(blind) == match.table.events


def guessed_hp(session, who, guesses=30):
    past = moment(session).past
    return [Guess(Random(n)).world(past, False).game.named[who].hp for n in range(guesses)]


def test_search_guesses_at_what_was_rolled_or_set_in_secret():
    one, other = fight(seed="one"), fight("set Thug-1 hp 1", seed="other")
    assert guessed_hp(one, "Thug 1") == guessed_hp(other, "Thug 1")
    assert {*guessed_hp(one, "Thug 1")} <= {*range(2, 17)}  # 2d8
    assert len({*guessed_hp(one, "Thug 1")}) > 5


TWINS = """
rules = "rad-hack"
characters = [{ name = "Ada", hp = 99, stats = { STR = 18, DEX = 20 } }]
enemies = [{ name = "Weak", hd = 1, hp = 1 }, { name = "Strong", hd = 1, hp = 50 }]
"""


def test_search_cannot_tell_look_alikes_apart_until_play_shows_it():
    session = given(TWINS, "end", ("start", 1))
    assert {*guessed_hp(session, "Strong")} == {1, 50}
    session.do("Ada attack Strong", faces=[5, 2])
    assert 0 not in guessed_hp(session, "Strong")


def test_search_copes_with_look_alikes_whose_secrets_are_of_different_kinds():
    # Its rivals all arrive as strangers, each with Skills of their own.
    report = playtest(variant("embassy-ball", party="search:4"), plan(2))
    assert report.faults == 0


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_search_plays_a_real_game_through_its_decisions(name):
    session = Session.new(None, scenario=name, seed=1)
    session.auto(6, agent=table_agents(session, "search:4", "search:4"))
    assert session.verify().ok
    assert sum(it.kind == "action" for it in session.records()) == 6


def test_an_agent_at_the_table_sees_the_events_of_the_live_line_only():
    session, seen = Session.new(None, scenario=FIGHT, seed=1), []

    class Spy:
        def choose(self, view, options):
            seen.append(list(view.events))
            return options[len(seen) % len(options)]

    agent = table_agents(session, Spy, Spy)
    for undos in (0, 0, 0, 2, 0, 1):
        for _ in range(undos):
            session.undo()
        with session.history() as history:
            line = [history.record(n).public() for n in history.branch()]
        before = len(seen)
        session.auto(1, agent=agent)
        assert seen[before] == [event for it in reversed(line) for event in it.events]


def move_of(agent, session):
    options = [it.command for it in session.options()]
    return write(table_agents(session, agent, "greedy")(session.state(), options))


def test_in_a_playtest_search_finds_what_greedy_misses():
    """Greedy strikes the first enemy. Only the second can be felled, and it hits as hard."""
    file = scenario("""
        rules = "rad-hack"
        characters = [{ name = "Ada", hp = 30, stats = { STR = 18, DEX = 20 } }]
        enemies = [{ name = "Wall", hd = 1, hp = 500 }, { name = "Glass", hd = 4, hp = 1, ap = 0 }]
        """)
    moves = replay_run(variant(file, party="search", rounds=1), "s", 0).moves
    assert next(write(it) for it in moves if it.actor == "Ada").startswith("Ada attack Glass")


@pytest.mark.parametrize("agent", ["first", "random", "greedy", "search:40", "expert:120"])
def test_two_tables_that_look_the_same_to_players_get_the_same_move(agent):
    def table(wolf, bear):
        ada = 'characters = [{ name = "Ada", hp = 30, stats = { STR = 18, DEX = 20 } }]'
        foes = f"add Wolf hd 2 hp {wolf}", f"add Bear hd 3 hp {bear} ap 0"
        return given(f'rules = "rad-hack"\n{ada}', *foes, ("start", 1))

    assert move_of(agent, table(1, 500)) == move_of(agent, table(500, 1))


@pytest.mark.parametrize(
    ("name", "secret"),
    [
        (FIGHT, "thug.hp"),
        ("raider-toll", "raider.bp"),
        ("back-alley", "agent.energy"),
        ("barrow-door", "bone guard.hp"),
    ],
)
def test_what_players_imagine_of_a_table_rests_on_no_secret_and_can_be_played(name, secret):
    one, other = (
        imagined(Session.new(None, scenario=variant(name, f"{secret}={n}").start.file(), seed=1))
        for n in (50, 60)
    )
    assert one == other
    report = playtest(Variant(one), plan(4))
    assert report.faults == report.stalemates == 0


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("2", 1),
        ("Hm, 1 is weak.\n\n**2**\n", 1),
        ("Answer: 2.", 1),
        ("```\n2\n```", 1),
        ("2. Ada pass", 1),
        ("<think>1 is weak.</think>2", 1),
        ("ada attack thug 2", 0),
        ("2. Ada attack Thug-2", None),
        ("0", None),
        ("-1", None),
        ("3", None),
        ("1 or 2", None),
        ("", None),
    ],
)
def test_a_reply_is_read_from_its_last_line_and_never_guessed_at(reply, choice):
    assert read_choice(reply, ["Ada attack Thug-2", "Ada pass"]) == choice


def talk(function, **limits):
    return playtest(variant(FIGHT, party=TextAgent(function, **limits), rounds=1), plan(1))


def test_a_text_agent_that_always_says_1_plays_like_first():
    said, plain = (variant(FIGHT, party=it) for it in ("llm:playtest_kit:always_one", "first"))
    assert replay_run(said, 0, 0).moves == replay_run(plain, 0, 0).moves


def test_an_illegal_reply_is_counted_and_asked_for_again():
    replies = talk(playtest_kit.wrong_at_first).replies
    assert replies.choices == replies.legal == replies.illegal > 0
    assert (replies.illegal_rate, replies.unanswered) == (0.5, 0)


def test_a_late_reply_is_retried_and_then_the_move_is_made_at_random():
    report = talk(playtest_kit.asleep, seconds=0.001, retries=1)
    assert report.replies.timeouts == 2 * report.replies.unanswered > 0
    assert not report.faults


def test_a_function_that_keeps_raising_fails_the_run():
    report = talk(playtest_kit.unplugged)
    assert report.replies.errors == 3
    assert "ConnectionError: no route" in report.odd_runs[0].fault


def test_a_prompt_holds_no_hidden_number():
    prompts = []
    agent = TextAgent(lambda prompt: prompts.append(prompt) or "1")
    playtest(variant(FIGHT, "thug.hp=4321", party=agent, foes=agent, rounds=3), plan(1))
    assert "Thug 1" in prompts[-1]
    assert not any("432" in prompt or "431" in prompt for prompt in prompts)
