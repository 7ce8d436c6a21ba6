"""Laws that every ruleset must keep, checked over random play. Needs `radlog[laws]`.

@pytest.mark.parametrize("law", LAWS)
def test_my_system_keeps_the_law(law):
    check(law, "my-scenario", commands=["set Ada luck 3"])
"""

import os
from collections.abc import Callable, Sequence

import hypothesis
from hypothesis import strategies

from ...session.scenario_files.loading import ScenarioFile, read_scenario
from . import durations, history, options, parties, processes, secrecy, simulation, sums
from .trial import Trial

Law = Callable[[Trial], None]

LAWS: tuple[Law, ...] = (
    history.replay_equals_live_state,
    history.every_action_can_be_amended,
    history.undo_then_redo_restores_the_digest,
    history.reopening_changes_nothing,
    history.a_refusal_changes_nothing,
    history.no_invariant_breaks,
    secrecy.the_public_events_fold_alone,
    secrecy.no_secret_reaches_a_player,
    secrecy.an_entry_shows_only_what_is_in_plain_sight,
    options.every_option_is_accepted,
    options.every_legal_command_is_an_option,
    options.greedy_chooses_alike_without_the_options,
    parties.a_party_goes_out_and_comes_in_the_same,
    sums.every_result_shows_its_working,
    durations.what_has_a_duration_runs_out,
    simulation.a_simulation_is_the_same_game,
    simulation.a_prepared_scenario_is_the_same_game,
    simulation.odds_can_be_asked_for_after_every_record,
    processes.the_same_seed_gives_the_same_events_in_another_process,
)


def check(
    law: Law,
    scenario: str | os.PathLike[str] | ScenarioFile,
    commands: Sequence[str] = (),
    games: int = 4,
    steps: int = 40,
) -> None:
    """Raise if the scenario's rules break the law, with the seed and the commands that show it."""
    file = read_scenario(scenario)
    if law is secrecy.an_entry_shows_only_what_is_in_plain_sight:
        return law(Trial(file, 0, (), commands))  # It plays no game.
    if law is processes.the_same_seed_gives_the_same_events_in_another_process:
        games = 1

    # A pick of 0 is no command. So Hypothesis begins with an empty game, which is passed over,
    # goes on to games of full length, and shrinks one that fails by dropping its commands.
    @hypothesis.settings(
        max_examples=games + 1,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
        print_blob=False,
        suppress_health_check=[
            hypothesis.HealthCheck.too_slow,
            hypothesis.HealthCheck.large_base_example,
        ],
    )
    @hypothesis.given(
        strategies.lists(strategies.integers(0, 255), min_size=steps, max_size=steps),
        strategies.integers(0, 255),
    )
    def holds(picks: list[int], seed: int) -> None:
        if steps and not any(picks):
            return
        trial = Trial(file, seed, [*filter(None, picks)], commands)
        try:
            law(trial)
        except Exception as error:
            typed = "".join(f"\n    {text}" for text in trial.typed) or " no command"
            error.add_note(f"In {file.name}, with the seed {seed}, after:{typed}")
            raise

    return holds()
