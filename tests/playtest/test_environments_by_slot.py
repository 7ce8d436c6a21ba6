"""Spaces that fit a whole system, copies of an episode, and policies as agents."""

import pickle
from copy import deepcopy
from random import Random, random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from playtest_kit import ONE_OF_EACH, plan

from radlog.domain.text.syntax import write
from radlog.playtest import playtest, replay_run, table_agents, variant
from radlog.playtest.envs import SideEnv, TableEnv
from radlog.session import Refused, Session, scenarios

pytestmark = [
    pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo"),
    pytest.mark.filterwarnings("ignore:The options of reset"),
]
each_system = pytest.mark.parametrize("name", ONE_OF_EACH)


def play_on(env, seed, steps=10_000):
    """What a Gymnasium environment shows at each step, under random play."""
    pick, story = Random(seed).choice, []
    while env.commands() and len(story) < steps:
        seen, reward, *_ = env.step(pick([*env.commands()]))
        story.append((seen["observation"].tobytes(), seen["action_mask"].tobytes(), reward))
    return story


def numbers(env, seen):
    return dict(zip(env.observation_names, seen["observation"].ravel(), strict=True))


def action(env, text):
    return next(n for n, command in env.commands().items() if write(command) == text)


@each_system
@pytest.mark.parametrize("form", [{}, {"flat": True, "scaled": True}])
def test_both_libraries_accept_the_slots(name, form):
    api_test(TableEnv(name, slots=8, **form), num_cycles=10)
    seed_test(lambda: TableEnv(name, slots=8, **form), num_cycles=3)
    check_env(gymnasium.make("radlog/Scenario-v0", scenario=name, slots=8, **form).unwrapped)


def test_every_scenario_of_a_system_has_the_same_spaces_and_an_action_for_each_option():
    spaces = {}
    for file in scenarios():
        env = SideEnv(file, slots=8, rounds=4)
        own = env.observation_space, env.action_names, env.observation_names
        assert spaces.setdefault(file.rules.id, own) == own
        env.reset(seed=0)
        while options := env.arena.episode.options:
            assert env.action_masks().sum() == len(options)
            play_on(env, len(options), 1)


def test_renaming_everybody_changes_nothing_that_a_learner_is_shown():
    """Dice go by the roller's name, so this party is too quick for its rolls to matter."""
    fixed = "characters.stats.DEX=20", "thug.hp=5"
    plain = SideEnv(settings=fixed, slots=4)
    renamed = SideEnv(settings=(*fixed, "ada.name=Zed", "thug.name=Lout"), slots=4)
    seen, other = plain.reset(seed=0)[0], renamed.reset(seed=0)[0]
    assert write(renamed.commands()[action(plain, "Ada attack Thug-2")]) == "Zed attack Lout-2"
    assert np.array_equal(seen["observation"], other["observation"])
    assert np.array_equal(seen["action_mask"], other["action_mask"])


def test_a_slot_has_the_damage_seen_dealt_and_no_hidden_number():
    settings = "thug.hp=4321", "characters.hp=1234", "characters.stats.STR=19"
    env = SideEnv(settings=settings, slots=4)
    env.reset(seed=0)
    for _ in range(8):
        seen, *_ = env.step(env.action_names.index("opponent 1: attack"))
    dealt = [it.harm_done() for it in env.arena.episode.watcher.events]
    to_the_second = sum(it.amount for it in dealt if it and it.victim == "Thug 2")
    shown = numbers(env, seen)
    assert shown["opponent 1: harm seen"] == to_the_second > 0
    assert shown["opponent 0: harm seen"] == 0
    assert shown["friend 0: max_hp"] == 1234
    assert not any(4000 < it < 4322 for it in shown.values())


def test_those_who_stand_come_before_the_fallen():
    env = SideEnv(settings=("thug.hp=1", "thug.ap=0", "characters.hp=500"), slots=4)
    seen, _ = env.reset(seed=0)
    while "Thug 1" in env.arena.episode.encounter.foes:
        seen, *_, info = env.step(env.action_names.index("opponent 0: attack"))
        assert "refused" not in info
    assert env.commands()[env.action_names.index("opponent 0: attack")].target == "Thug 2"
    assert [numbers(env, seen)[f"opponent {n}: down"] for n in range(4)] == [0, 0, 0, 1]


@each_system
@pytest.mark.parametrize("duplicate", [deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_made_at_any_step_plays_on_as_the_original_does(name, duplicate):
    env = SideEnv(name, opponent="random", rounds=3, slots=8)
    for steps in range(5):
        env.reset(seed=steps)
        play_on(env, 0, steps)
        twin = duplicate(env)
        assert play_on(twin, 1) == play_on(env, 1)
        assert np.array_equal(twin.reset()[0]["observation"], env.reset()[0]["observation"])


def test_the_environments_of_one_cast_can_be_copied_too():
    side, table = SideEnv(), TableEnv()
    side.reset(seed=0)
    play_on(side, 0, 3)
    assert play_on(pickle.loads(pickle.dumps(side)), 1) == play_on(side, 1)
    table.reset(seed=0)
    twins = [table, deepcopy(table), pickle.loads(pickle.dumps(table))]
    for env in twins:
        for _ in env.agent_iter():
            env.step(None if any(env.last()[2:4]) else min(env.commands()))
    assert len({it.arena.episode.match.table.game.digest() for it in twins}) == 1


def test_an_episode_whose_opponent_cannot_be_brought_back_refuses_to_be_copied():
    class Fickle:
        def choose(self, view, options):
            return options[int(random() * len(options))]

    env = SideEnv(opponent=Fickle, settings=("characters.hp=500", "thug.hp=500"), slots=4)
    env.reset(seed=0)
    play_on(env, 0, 40)
    with pytest.raises(Refused, match="did not choose the same"):
        deepcopy(env)
    assert play_on(env.clone(), 0, 1)


@each_system
def test_a_clone_starts_where_the_original_is_and_leaves_it_alone(name):
    env, untouched = SideEnv(name, rounds=3, slots=8), SideEnv(name, rounds=3, slots=8)
    env.reset(seed=0)
    untouched.reset(seed=0)
    while env.commands():
        twin = env.clone(seed=0)
        assert twin.commands() == env.commands()
        copied = deepcopy(twin)
        assert play_on(twin, 1) == play_on(copied, 1) == play_on(env.clone(seed=0), 1)
        assert play_on(env, 2, 1) == play_on(untouched, 2, 1)


def test_a_clone_cannot_foresee_the_dice_even_with_the_same_seed():
    def next_face(env):
        events = env.arena.episode.match.table.events
        before = len(events)
        env.step(env.action_names.index("opponent 0: attack"))
        return next(it.faces[0] for it in events[before:] if hasattr(it, "faces"))

    env, foreseen = SideEnv(slots=4), 0
    for seed in range(60):
        env.reset(seed=seed)
        foreseen += next_face(env.clone(seed)) == next_face(env)
    assert foreseen < 12  # A d20 agrees by chance 3 times in 60.


def test_a_clone_of_the_table_has_agents_of_its_own():
    env = TableEnv(slots=4)
    env.reset(seed=0)
    twin = env.clone()
    for _ in twin.agent_iter():
        twin.step(None if any(twin.last()[2:4]) else min(twin.commands()))
    assert (twin.agents, len(env.agents)) == ([], 8)
    assert not any(env.terminations.values())
    assert env.characters["party_0"] == "Ada"


def test_reset_draws_from_the_scenarios_and_ranges_or_takes_what_its_options_say():
    def cast(env, **given):
        env.reset(**given)
        return env.arena.variant.start.name, len(env.arena.episode.encounter.members)

    ranged = SideEnv(settings=("thug.count=1..3",), slots=6)
    ranged.reset(seed=0)
    assert {cast(ranged)[1] for _ in range(30)} == {5, 6, 7}
    assert cast(ranged, options={"settings": ["thug.count=6"]})[1] == 10
    both = SideEnv(["reference-fight", "slaver-camp"], slots=8)
    both.reset(seed=0)
    assert {cast(both)[0] for _ in range(20)} == {"reference-fight", "slaver-camp"}
    assert cast(both, options={"scenario": "highway-ambush"})[0] == "highway-ambush"


def test_a_generator_that_is_handed_in_decides_the_episodes():
    env, stories = SideEnv(settings=("thug.count=1..4",), slots=4), []
    for seed in (1, 2, 1):
        env.np_random = np.random.default_rng(seed)
        env.reset()
        stories.append(play_on(env, 0))
    assert stories[0] == stories[2] != stories[1]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"settings": ("thug.count=1..3",)}, "give `slots`"),
        ({"scenario": ["reference-fight", "back-alley"], "slots": 8}, "of one system"),
        ({"scenario": [], "slots": 8}, "at least one"),
        ({"slots": 3}, "needs slots=4"),
        ({"slots": -1}, "from 1 to"),
    ],
)
def test_what_does_not_fit_the_spaces_is_refused(given, why):
    with pytest.raises(Refused, match=why):
        SideEnv(**given).reset()


def whim(seen, mask):
    """A choice that hangs on every number of the observation."""
    allowed = mask.nonzero()[0]
    return allowed[int(np.abs(seen).sum() * 1000) % len(allowed)]


@pytest.mark.parametrize(("name", "slots"), [("reference-fight", 0), ("back-alley", 8)])
def test_a_policy_as_an_agent_makes_the_moves_that_it_made_in_the_environment(name, slots):
    env = SideEnv(name, slots=slots, flat=True, scaled=True, rounds=5)
    (seen, _), moves = env.reset(seed=0), []
    while env.commands():
        chosen = whim(seen, env.action_masks())
        moves.append(env.commands()[chosen])
        seen, *_ = env.step(chosen)
    run = replay_run(variant(name, party=env.agent(whim), rounds=5), 0, 0)
    assert [it for it in run.moves if it.actor in run.spent] == moves


def test_a_policy_plays_other_casts_in_workers_and_at_the_table():
    agent = SideEnv(slots=8, flat=True).agent(lambda _, mask: mask.argmax())
    larger = variant("slaver-camp", party=agent, rounds=2)
    assert playtest(larger, plan(4)._replace(workers=2)).faults == 0
    session = Session.new(None, scenario="highway-ambush", seed=1)
    session.auto(6, agent=table_agents(session, agent, "greedy"))
    assert session.verify().ok


@pytest.mark.parametrize(
    ("slots", "game", "why"),
    [
        (4, ("back-alley",), "trained for rad-hack, and this is rads"),
        (0, ("reference-fight", "ada.name=Wim"), "has no Ada. Train it with `slots`"),
    ],
)
def test_a_policy_refuses_a_game_that_its_spaces_do_not_fit(slots, game, why):
    agent = SideEnv(slots=slots, flat=True).agent(whim)
    assert why in playtest(variant(*game, party=agent), plan(1)).odd_runs[0].fault


@pytest.mark.parametrize("kind", [SideEnv, TableEnv])
def test_nothing_is_played_before_a_reset(kind):
    env = kind(slots=4)
    for call in (env.commands, env.clone, lambda: env.step(0)):
        with pytest.raises(Refused, match="Call reset first"):
            call()
