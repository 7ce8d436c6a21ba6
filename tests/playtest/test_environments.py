import runpy
from functools import cache
from pathlib import Path
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from playtest_kit import ONE_OF_EACH, happenings

from radlog.domain.text.syntax import write
from radlog.playtest.envs import SideEnv, TableEnv, survey
from radlog.playtest.envs.observations import ObservationReader
from radlog.playtest.simulation.match import Match
from radlog.playtest.simulation.starts import opening
from radlog.session import Refused, Session, scenarios

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
each_system = pytest.mark.parametrize("name", ONE_OF_EACH)


@pytest.fixture(autouse=True, scope="module")
def short_survey():
    """Quicker, and it leaves options for the spare indices to catch."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(survey, "_GAMES", 4)
        patch.setattr(survey, "_survey", cache(survey._survey.__wrapped__))
        yield


def legal(seen):
    return seen["action_mask"].nonzero()[0]


@each_system
def test_pettingzoo_passes_its_own_tests(name):
    api_test(TableEnv(name), num_cycles=20)
    seed_test(lambda: TableEnv(name), num_cycles=5)


@each_system
def test_gymnasium_passes_its_own_tests(name):
    check_env(gymnasium.make("radlog/Scenario-v0", scenario=name, render_mode="ansi").unwrapped)


@each_system
def test_the_mask_allows_exactly_what_a_real_game_accepts(name):
    env, random = TableEnv(name, rounds=6), Random(0)
    env.reset(seed=0)
    game, arena = Session.new(None, scenario=name, seed="0/0"), env.arena
    while game.status().decision and happenings(game) != arena.episode.match.table.events:
        game.auto(1)
    for agent in env.agent_iter(150):
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.step(None)
            continue
        offered = {it.text for it in game.options() if it.command.actor == agent}
        assert {write(arena.open[n]) for n in legal(seen)} == offered
        assert all(env.action_names[n] in (write(arena.open[n]), "spare") for n in legal(seen))
        fresh, view = (
            ObservationReader(arena.form.layout.survey.features),
            arena.episode.match.view("party"),
        )
        assert np.array_equal(seen["observation"], fresh.read(view.game, view.events, (agent,)))
        with pytest.raises(Refused, match="mask"):
            env.step(random.choice((1 - seen["action_mask"]).nonzero()[0]))
        action = random.choice(legal(seen))
        game.do(arena.open[action])
        env.step(action)
    assert happenings(game) == arena.episode.match.table.events


def last_words(env, choose):
    """Each agent's reward and flags, and how many were left, when it was seen off."""
    env.reset(seed=0)
    ends = {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        over = terminated or truncated
        if over:
            ends[agent] = reward, terminated, truncated, bool(env.arena.episode.options)
        env.step(None if over else choose(agent, legal(seen)))
    return ends


def named(env, word):
    return lambda _, allowed: next(n for n in allowed if word in env.action_names[n])


def test_a_fallen_agent_gets_its_flag_and_reward_while_the_rest_play_on():
    env = TableEnv(settings=("characters.hp=500",))
    ends = last_words(env, named(env, " attack "))
    assert ends["Thug 1"] == (-1, True, False, True)
    assert ends["Thug 4"] == (-1, True, False, False)
    assert ends["Ada"] == (1, True, False, False)


def test_the_round_cap_truncates():
    env = TableEnv(rounds=2)
    assert {*last_words(env, named(env, " pass")).values()} == {(0, False, True, False)}
    side = SideEnv(rounds=1, settings=("characters.hp=500",))
    seen, _ = side.reset(seed=0)
    for _ in range(4):
        seen, *result = side.step(named(side, " pass")(None, legal(seen)))
    assert result == [0, False, True, {}]


def test_a_masked_action_changes_nothing():
    env = SideEnv()
    before, _ = env.reset(seed=0)
    after, *result = env.step(before["action_mask"].argmin())
    assert result == [0, False, False, {"refused": True}]
    assert np.array_equal(before["observation"], after["observation"])


def test_seed_0_is_a_seed_and_each_episode_has_its_own():
    env, openings = SideEnv(render_mode="ansi"), []
    for seed in (0, None, 0, None):
        env.reset(seed=seed)
        openings.append(env.render())
    assert openings[:2] == openings[2:]
    assert openings[0] != openings[1]


@each_system
def test_an_observation_is_the_learners_to_keep_and_owes_nothing_to_earlier_episodes(name):
    env, random = SideEnv(name, rounds=4), Random(0)
    first, _ = env.reset(seed=0)
    seen, kept, over = first, first["observation"].copy(), False
    while not over:
        seen, _, terminated, truncated, _ = env.step(random.choice(legal(seen)))
        over = terminated or truncated
    assert not np.array_equal(seen["observation"], kept)
    assert np.array_equal(first["observation"], kept)
    assert np.array_equal(env.reset(seed=0)[0]["observation"], kept)


def test_an_observation_holds_the_public_numbers_and_no_hidden_one():
    env = SideEnv(settings=("thug.hp=4321", "dee.hp=1234"), render_mode="ansi")
    numbers = dict(zip(env.observation_names, env.reset(seed=0)[0]["observation"], strict=True))
    assert numbers["Dee.max_hp"] == 1234
    assert 4321 not in numbers.values()
    assert "4321" not in env.render()


def test_the_example_learner_comes_to_beat_random(capsys):
    example = runpy.run_path(Path(__file__).parents[2] / "examples" / "train_a_learner.py")
    assert example["main"](lesson=100) == 0
    assert "It beats random." in capsys.readouterr().out


@pytest.mark.parametrize("file", scenarios(), ids=lambda it: it.name)
def test_the_next_options_are_all_of_those_of_whoever_has_the_first(file):
    match, random = Match(opening(file), "0", rounds=5), Random(0)

    def choose(game, offered):
        options = list(offered)
        if not game.decision:
            own = {it for it in options if it.actor == options[0].actor}
            assert {*game.named[game.active[0]].next_options(game)} == own
        return random.choice(options)

    match.play(match.begin(choose))
