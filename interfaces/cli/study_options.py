"""The options that the playtest commands share, and the files that they write."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Annotated, BinaryIO, NamedTuple

from cyclopts import Parameter

from ...domain.refusal import NotUnderstood
from ...playtest.agents.cast import AgentName
from ...playtest.agents.llm import TextAgent
from ...playtest.reports.charts import require_charts
from ...playtest.reports.findings import Report
from ...playtest.reports.html import html_report
from ...playtest.reports.rows import Sink, empty_folder, rows_to, write_transcript
from ...playtest.reports.wording import TextTable
from ...playtest.simulation.match import MOST_ROUNDS
from ...playtest.studies.balance import sweep
from ...playtest.studies.live_party import party_against
from ...playtest.studies.runner import Plan
from ...playtest.studies.runs import Run, Variant
from ...playtest.studies.saving import save_run
from ...session import Session
from ...session.scenario_files.loading import ScenarioFile, read_scenario
from ...session.store.files import new_file, user_path
from .findings import Recipe, with_progress_bar
from .model_options import ModelOptions, naming
from .quoting import shell_line

_AGENTS = "first, random, greedy, search, expert, llm, module:Class or llm:module:function"


@Parameter(name="*", show_default=False)
@dataclass(frozen=True)
class StudyOptions(ModelOptions):
    runs: Annotated[int | None, Parameter(help="Games of each variant (1,000).")] = None
    seed: Annotated[str | None, Parameter(help="The same seed gives the same games.")] = None
    set: Annotated[
        tuple[str, ...], Parameter(help="Change the scenario: thug.hd=3, or thug.hd=1..4 to sweep.")
    ] = ()
    forbid: Annotated[
        tuple[str, ...], Parameter(help='Play without an action or item: Web, or "Ada attack".')
    ] = ()
    party_from: Annotated[str, Parameter(help="Use the party of this game, as it stands.")] = ""
    agent: Annotated[str, Parameter(help=f"Who plays both sides (greedy): {_AGENTS}.")] = "greedy"
    party: Annotated[str, Parameter(help="Who plays the party. List several: greedy,search")] = ""
    foes: Annotated[str, Parameter(help="Who plays the foes.")] = ""
    rounds: Annotated[int, Parameter(help="Call a stalemate after so many (100).")] = MOST_ROUNDS
    workers: Annotated[int | None, Parameter(help="Processes (all cores).")] = None
    scheduler: Annotated[str | None, Parameter(help="The address of a Dask scheduler.")] = None
    rows: Annotated[str, Parameter(help="Write a row for each run to this .csv or .jsonl.")] = ""
    html: Annotated[str, Parameter(help="Write a report with charts to this file.")] = ""
    transcripts: Annotated[str, Parameter(help="A folder for llm agents' prompts and games.")] = ""

    def casts(self) -> list[tuple[AgentName, AgentName]]:
        """Each pairing of agents for the party and the foes."""
        return [
            (self.named(party), self.named(foes))
            for both in self.agent.split(",")
            for party in (self.party or both).split(",")
            for foes in (self.foes or both).split(",")
        ]

    def cast(self) -> tuple[AgentName, AgentName]:
        only, *more = self.casts()
        if more:
            raise NotUnderstood("Name one agent for each side here.")
        return only

    def read(self, subject: str, seat: str) -> ScenarioFile:
        if self.party_from:
            return party_against(self.party_from, subject, seat)
        return read_scenario(subject)

    def variants(self, file: ScenarioFile, settings: Sequence[str] | None = None) -> list[Variant]:
        """One for each pairing of agents and each combination of `settings`, or of --set."""
        settings = self.set if settings is None else settings
        return [
            variant
            for party, foes in self.casts()
            for variant in sweep(
                file, *settings, party=party, foes=foes, rounds=self.rounds, forbid=self.forbid
            )
        ]

    def plan(self, usual_runs: int = 1000) -> Plan:
        runs = usual_runs if self.runs is None else self.runs
        return Plan(runs, self.seed, self.workers, self.scheduler).seeded()


NO_OPTIONS = StudyOptions()


class Outputs(NamedTuple):
    plan: Plan
    """With the progress bar and the files attached."""
    page: BinaryIO | None

    def chart(
        self, title: str, reports: Sequence[tuple[str, Report]], grid: TextTable | None, answer: str
    ) -> None:
        if self.page:
            self.page.write(html_report(title, reports, grid, answer).encode())


@contextmanager
def outputs(
    study: StudyOptions,
    plan: Plan,
    variants: Sequence[Variant],
    source: Session | None = None,
) -> Generator[Outputs]:
    """Every file is opened before the first run, so that no refusal comes after a long wait."""
    with ExitStack() as stack:
        page, sinks = None, list[Sink]()
        if study.html:
            require_charts()
            page = stack.enter_context(new_file(user_path(study.html)))
        if study.rows:
            sinks.append(stack.enter_context(rows_to(study.rows, variants)))
        if study.transcripts:
            sinks.append(_transcriber(study.transcripts, variants, source))

        def each(variant: Variant, run: Run) -> None:
            for sink in sinks:
                sink(variant, run)

        plan = stack.enter_context(with_progress_bar(plan))
        yield Outputs(plan._replace(each=each if sinks else None), page)


def _transcriber(path: str, variants: Sequence[Variant], source: Session | None) -> Sink:
    if not any(isinstance(agent, TextAgent) for it in variants for agent in (it.party, it.foes)):
        raise NotUnderstood("Only the agent llm, or llm:module:function, leaves transcripts.")
    folder, known = empty_folder(path), list(variants)

    def transcribe(variant: Variant, run: Run) -> None:
        if run.exchanges:
            if variant not in known:
                known.append(variant)
            name = f"run-{run.run}"
            if len(known) > 1:
                name = f"variant-{known.index(variant) + 1}-{name}"
            write_transcript(run, folder / f"{name}.jsonl")
            save_run(variant, run, folder / f"{name}.radlog", source)

    return transcribe


def recipe(subject: Sequence[str], variant: Variant, seed: str) -> Recipe:
    words = ["radlog", "playtest", *subject, f"--seed={seed}"]
    words += [word for it in variant.settings if not variant.opening for word in ("--set", it)]
    words += [word for it in variant.forbidden for word in ("--forbid", it)]
    for option, agent in (("--party", variant.party), ("--foes", variant.foes)):
        if agent != "greedy":
            words += [option, *naming(agent)]
    if variant.rounds != MOST_ROUNDS:
        words += ["--rounds", str(variant.rounds)]
    return lambda n: shell_line([*words, "--run", str(n), "--save", f"run-{n}.radlog"])
