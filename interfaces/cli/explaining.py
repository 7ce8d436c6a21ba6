"""`radlog explain`."""

from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from ...domain.refusal import BadFile, NotUnderstood
from ...playtest.reports import explanation
from ...playtest.studies.explaining import RUNS, Explanation, explain_in, with_expert
from ...playtest.studies.runner import Stages
from ...playtest.studies.saving import replay_run, save_run
from ...session.store.files import free_path, user_path
from . import findings
from .output import say
from .quoting import shell_line
from .shared_options import DEFAULTS, Common
from .study_options import NO_OPTIONS, StudyOptions, outputs


def explain(
    scenario: str, /, *, save: str = "", study: StudyOptions = NO_OPTIONS, common: Common = DEFAULTS
) -> int:
    """Train an expert, and tell how a fight goes and what each ability, item and move is worth.

    Unless you ask for --json, the charts and the game go to new files in the current folder.

    Args:
        scenario: A built-in scenario's name or a TOML file; with --party-from, also a creature.
        save: Save a game that the expert wins and sensible play loses in this file.
    """
    variant, *more = study.variants(study.read(scenario, common.seat))
    if more:
        raise NotUnderstood("Give one value for each --set, and one agent a side.")
    if save and user_path(save).exists():
        raise BadFile(f"{save} already exists, and radlog never overwrites a file.")
    if not common.json:
        save = save or _free_name(f"{variant.start.name}-expert", ".radlog")
        if not study.html and find_spec("matplotlib"):
            study = replace(study, html=_free_name(f"{variant.start.name}-explained", ".html"))
    with outputs(study, study.plan(RUNS), [variant]) as out, Stages(out.plan) as stages:
        expert = with_expert(variant, stages)
        found, watch = explain_in(stages, expert), ""
        if save and found.showcase is not None:
            save_run(expert, replay_run(expert, found.seed, found.showcase), save)
            replay = shell_line(["radlog", "replay", save])
            watch = f"Watch it win a game that sensible play loses: {replay}"
        if out.page:
            out.page.write(explanation.page(found, watch).encode())
    common.show(found, lambda it: _draw(it, watch, study.html))
    return int(any(it.faults or it.failure for it in found.players.values()))


def _free_name(stem: str, suffix: str) -> str:
    """A creature's name may hold anything, so only its letters and digits are kept."""
    stem = "".join(it if it.isalnum() else "-" for it in stem)
    return str(free_path(Path(), stem, suffix))


def _draw(found: Explanation, watch: str, page: str) -> None:
    say(explanation.headline(found), "bold")
    say(explanation.skill(found))
    findings.draw_warnings(found.warnings)
    findings.draw_grid(explanation.players(found))
    if found.worths:
        findings.draw_under("What each thing is worth", explanation.about_worths(found))
        findings.draw_grid(explanation.worths(found))
    findings.draw_under("What is never worth using", explanation.never_worth_it(found))
    findings.draw_under("What the expert does differently", explanation.departures(found))
    if watch:
        say(watch, "cyan")
    findings.draw_stamp(explanation.stamped(found))
    no_page = 'For a page of charts, in a checkout of radlog: pip install ".[report]"'
    say(f"Wrote {page}." if page else no_page, "cyan")
