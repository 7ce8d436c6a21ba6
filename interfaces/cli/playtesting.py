"""Playtests and balance studies."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...domain.refusal import NotUnderstood, without_password
from ...domain.text.names import listed
from ...playtest.reports import wording
from ...playtest.reports.findings import Report, comparison
from ...playtest.studies import balance as studies
from ...playtest.studies.hindsight import crossroads
from ...playtest.studies.runner import Plan, PlayedRuns, run_all
from ...playtest.studies.runs import Run, Variant
from ...playtest.studies.saving import save_run
from ...playtest.studies.settings import read_setting
from ...session import Session
from . import findings
from .output import say
from .shared_options import DEFAULTS, Common
from .study import NO_OPTIONS, Study, outputs, recipe

_RUNS_OF_EACH_OPTION = 300


class _Only(NamedTuple):
    """The one run that is wanted, and the file to save it in."""

    run: int | None
    save: str | None

    def narrow(self, plan: Plan, study: Study) -> Plan:
        if self.run is None:
            if self.save:
                raise NotUnderstood("Say which run to save, with --run N.")
            return plan
        if study.seed is None or self.run < 0:
            raise NotUnderstood("--run takes a number from 0, and needs the playtest's --seed.")
        return plan._replace(runs=1, first=self.run)

    def keep(self, variant: Variant, played: PlayedRuns, source: Session | None = None) -> None:
        run: Run | None = played.tallies[0].longest
        if self.save and run:
            save_run(variant, run, self.save, source)


_EVERY_RUN = _Only(None, None)


def playtest(
    subject: str,
    /,
    *,
    at: int | None = None,
    run: int | None = None,
    save: str | None = None,
    study: Study = NO_OPTIONS,
    common: Common = DEFAULTS,
) -> int:
    """Play a scenario many times, or find the odds from a moment of a real game.

    Args:
        subject: A built-in scenario's name, a TOML file, or a game.
        at: In a game, start just after this record, and not from now.
        run: Play only this run of the playtest with this --seed.
        save: Save that run as a game in this file.
    """
    only = _Only(run, save)
    if _is_a_game(subject):
        with Session.open(subject) as session:
            return _odds(session, subject, at, only, study, common)
    if at is not None:
        raise NotUnderstood(f"--at is for a game, and {subject} is a scenario.")
    return _study(_variants([subject], study), only, study, common)


def compare(*scenarios: str, study: Study = NO_OPTIONS, common: Common = DEFAULTS) -> int:
    """Play two scenarios, house rules or agents on the same dice, and tell the difference.

    Args:
        scenarios: Two or more; or one, with a --set to try or with agents as in --party a,b
    """
    found = _variants(scenarios, study)
    if len(found) == 1 and study.set:
        party, foes = study.cast()
        written = studies.variant(scenarios[0], party=party, foes=foes, rounds=study.rounds)
        found.insert(0, (scenarios[0], written))
    if len(found) < 2:
        raise NotUnderstood(
            "Give two things to compare: two scenarios, a --set to try, or --party greedy,search."
        )
    return _study(found, _EVERY_RUN, study, common)


def tune(
    scenario: str, /, *, target: str = "50%", study: Study = NO_OPTIONS, common: Common = DEFAULTS
) -> int:
    """Search one number of a scenario, given as --set thug.hd=1..6, for a win rate.

    Args:
        scenario: A built-in scenario's name, or a TOML file.
        target: The win rate to aim for, as in 70% or 0.7
    """
    ranges = [it for it in study.set if len(read_setting(it).values) > 1]
    if len(ranges) != 1:
        raise NotUnderstood("tune searches one range of values, as in --set thug.hd=1..6")
    fixed, (party, foes) = [it for it in study.set if it not in ranges], study.cast()
    plain = studies.variant(scenario, *fixed, party=party, foes=foes, rounds=study.rounds)
    with outputs(study, study.plan(), [plain], open_ended=True) as out:
        tuning = studies.tune(plain, ranges[0], _share(target), out.plan)
        reports = [(f"{tuning.path}={value}", it) for value, it in tuning.tried.items()]
        out.chart(f"Tuning {plain.start.name}", reports, wording.tried(tuning))
    common.show(tuning, findings.draw_tuning)
    played = [([scenario], studies.varied(plain, setting), it) for setting, it in reports]
    return _conclude(played, _EVERY_RUN, study, common) or int(bool(tuning.failure))


def _variants(scenarios: Sequence[str], study: Study) -> list[tuple[str, Variant]]:
    return [
        (scenario, variant)
        for scenario in scenarios
        for party, foes in study.casts()
        for variant in studies.sweep(
            scenario, *study.set, party=party, foes=foes, rounds=study.rounds
        )
    ]


def _study(found: list[tuple[str, Variant]], only: _Only, study: Study, common: Common) -> int:
    variants = [variant for _, variant in found]
    if only.save and len(variants) > 1:
        raise NotUnderstood("To save a run, give one value for each --set and one agent a side.")
    with outputs(study, only.narrow(study.plan(), study), variants) as out:
        played = run_all(variants, out.plan)
        only.keep(variants[0], played)
        result = comparison(variants, played)
        title = " and ".join(dict.fromkeys(it.start.name for it in variants))
        summary = wording.variants(result) if result.differences else None
        out.chart(title, list(zip(result.labels, result.variants, strict=True)), summary)
    if result.differences:
        common.show(result, findings.draw_comparison)
    else:
        again = recipe([found[0][0]], variants[0], played.seed)
        common.show(result.variants[0], lambda it: findings.draw_report(it, again))
    each = zip(found, result.variants, strict=True)
    return _conclude([([name], variant, it) for (name, variant), it in each], only, study, common)


def _odds(
    session: Session, game: str, at: int | None, only: _Only, study: Study, common: Common
) -> int:
    if study.set:
        raise NotUnderstood("--set is for a scenario. To change a game, fork it and use `set`.")
    here = crossroads(session, at, *study.cast(), study.rounds, only.run is None, common.seat)
    plan = only.narrow(study.plan(_RUNS_OF_EACH_OPTION), study)
    with outputs(study, plan, here.variants, session) as out:
        played = run_all(here.variants, out.plan)
        only.keep(here.variants[0], played, session)
        odds, every = here.odds(played), comparison(here.variants, played)
        labels = ("the agent's choice", *every.labels[1:])
        title = f"{here.encounter}, from record {here.at}"
        out.chart(title, list(zip(labels, every.variants, strict=True)), wording.options(odds))
    common.show(odds, findings.draw_odds)
    # A PostgreSQL URL may hold a password, which is not for printing.
    subject = ["GAME" if "://" in game else game, "--at", str(here.at)]
    status = _conclude([(subject, here.variants[0], odds.report)], only, study, common)
    return status or int(any(it.faults for it in odds.options))


def _conclude(
    played: list[tuple[list[str], Variant, Report]], only: _Only, study: Study, common: Common
) -> int:
    if not common.json:
        for subject, variant, report in played:
            findings.draw_faults(report, recipe(subject, variant, report.seed))
        findings.draw_stamp(played[-1][2])
        if written := [it for it in (study.html, study.rows, study.transcripts) if it]:
            say(f"Wrote {listed(written)}.", "cyan")
        if only.save:
            say(f"Saved. Watch it with: radlog replay {without_password(only.save)}", "cyan")
    return int(any(report.faults or report.failure for _, _, report in played))


def _is_a_game(subject: str) -> bool:
    return "://" in subject or Path(subject).suffix.lower() in (".radlog", ".jsonl")


def _share(text: str) -> float:
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        raise NotUnderstood(f"A target looks like 70% or 0.7, not {text!r}.") from None
    return number / 100 if "%" in text or number > 1 else number
