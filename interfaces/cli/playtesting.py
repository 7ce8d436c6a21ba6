"""Playtests and balance studies."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from msgspec import structs

from ...domain.refusal import NotUnderstood, without_password
from ...domain.text.names import listed
from ...playtest.reports import wording
from ...playtest.reports.findings import Report, comparison
from ...playtest.studies import balance as studies
from ...playtest.studies.hindsight import crossroads
from ...playtest.studies.live_party import head_count
from ...playtest.studies.runner import Plan
from ...playtest.studies.runs import Run, Variant
from ...playtest.studies.saving import save_run
from ...playtest.studies.settings import read_setting
from ...playtest.studies.tuning import tune as tuned
from ...session import Session
from ...session.store.opening import is_export
from . import findings
from .output import say
from .shared_options import DEFAULTS, Common
from .study_options import NO_OPTIONS, StudyOptions, outputs, recipe

_RUNS_OF_EACH_OPTION = 300
_RUNS_UNTIL_CLEAR = 20_000


class _Only(NamedTuple):
    """The one run that is wanted, and the file to save it in."""

    run: int | None
    save: str | None

    def narrow(self, plan: Plan, study: StudyOptions) -> Plan:
        if self.run is None:
            if self.save:
                raise NotUnderstood("Say which run to save, with --run N.")
            return plan
        if study.seed is None or self.run < 0:
            raise NotUnderstood("--run takes a number from 0, and needs the playtest's --seed.")
        return plan._replace(runs=1, first=self.run, survey_every=1)

    def watch(self, plan: Plan, source: Session | None = None) -> Plan:
        """The plan, with the saving of the run once it has been played."""

        def each(variant: Variant, run: Run) -> None:
            if plan.each:
                plan.each(variant, run)
            save_run(variant, run, self.save or "", source)

        return plan._replace(each=each) if self.save else plan


_EVERY_RUN = _Only(None, None)


def playtest(
    subject: str,
    /,
    *,
    at: int | None = None,
    encounter: str = "",
    run: int | None = None,
    save: str | None = None,
    study: StudyOptions = NO_OPTIONS,
    common: Common = DEFAULTS,
) -> int:
    """Play a scenario many times, or find the odds from a moment of a real game.

    Args:
        subject: A built-in scenario's name, a TOML file or a game; with --party-from, a creature.
        at: In a game, start just after this record, and not from now.
        encounter: In a game with several under way, play this one.
        run: Play only this run of the playtest with this --seed.
        save: Save that run as a game in this file.
    """
    only = _Only(run, save)
    if _is_a_game(subject):
        with Session.open(subject) as session:
            return _odds(session, subject, at, encounter, only, study, common)
    if at is not None or encounter:
        raise NotUnderstood(f"--at and --encounter are for a game, and {subject} is a scenario.")
    return _study(_variants([subject], study, common), only, study, common)


def compare(
    *scenarios: str,
    until_clear: bool = False,
    study: StudyOptions = NO_OPTIONS,
    common: Common = DEFAULTS,
) -> int:
    """Play two scenarios, house rules or agents on the same dice, and tell the difference.

    Args:
        scenarios: Two or more; or one, with a --set or a --forbid to try, or with --party a,b
        until_clear: Stop as soon as each difference is clear, or else after --runs (20,000).
    """
    found = _variants(scenarios, study, common)
    if len(found) == 1 and (study.set or study.forbid):
        found[:0] = _variants(scenarios, replace(study, set=(), forbid=()), common)
    if len(found) < 2:
        raise NotUnderstood(
            "Give two things to compare: two scenarios, a --set or a --forbid to try, "
            "or --party greedy,search."
        )
    return _study(found, _EVERY_RUN, study, common, until_clear)


def tune(
    scenario: str,
    /,
    *,
    target: str = "50%",
    study: StudyOptions = NO_OPTIONS,
    common: Common = DEFAULTS,
) -> int:
    """Search one number of a scenario, given as --set thug.hd=1..6, for a win rate.

    With --party-from and one kind of enemy, it needs no --set, and finds how many of them.

    Args:
        scenario: A built-in scenario's name or a TOML file; with --party-from, also a creature.
        target: The win rate to aim for, as in 70% or 0.7
    """
    file = study.read(scenario, common.seat)
    ranges = [it for it in study.set if len(read_setting(it).values) > 1]
    if not ranges and study.party_from and (how_many := head_count(file)):
        ranges = [how_many]
    if len(ranges) != 1:
        raise NotUnderstood("tune searches one range of values, as in --set thug.hd=1..6")
    study.cast()
    (plain,) = study.variants(file, [it for it in study.set if it not in ranges])
    with outputs(study, study.plan(), [plain]) as out:
        tuning = tuned(plain, ranges[0], _share(target), out.plan)
        reports = [(f"{tuning.path}={value}", it) for value, it in tuning.tried.items()]
        answer = f"{wording.tuned(tuning)} {wording.crossing(tuning)}"
        out.chart(f"Tuning {plain.start.name}", reports, wording.tried(tuning), answer)
    common.show(tuning, findings.draw_tuning)
    subject = _subject(scenario, study)
    played = [(subject, studies.varied(plain, setting), it) for setting, it in reports]
    seconds = sum(it.seconds for _, it in reports)
    return _conclude(played, _EVERY_RUN, study, common, seconds) or int(bool(tuning.failure))


def _variants(
    scenarios: Sequence[str], study: StudyOptions, common: Common
) -> list[tuple[str, Variant]]:
    return [(it, each) for it in scenarios for each in study.variants(study.read(it, common.seat))]


def _subject(scenario: str, study: StudyOptions) -> list[str]:
    """The words that say what is played."""
    return (
        [scenario, "--party-from", _printable(study.party_from)] if study.party_from else [scenario]
    )


def _printable(game: str) -> str:
    """A PostgreSQL URL may hold a password."""
    return "GAME" if "://" in game else game


def _study(
    found: list[tuple[str, Variant]],
    only: _Only,
    study: StudyOptions,
    common: Common,
    until_clear: bool = False,
) -> int:
    variants = [variant for _, variant in found]
    if only.save and len(variants) > 1:
        raise NotUnderstood("To save a run, give one value for each --set and one agent a side.")
    plan = study.plan(_RUNS_UNTIL_CLEAR) if until_clear else study.plan()
    with outputs(study, only.narrow(plan, study), variants) as out:
        result = studies.compare(variants, only.watch(out.plan), until_clear)
        title = " and ".join(dict.fromkeys(it.start.name for it in variants))
        reports = [*zip(result.labels, result.variants, strict=True)]
        if result.differences:
            out.chart(title, reports, wording.variants(result), wording.verdict(result))
        else:
            out.chart(title, reports, None, "")
    subjects = [_subject(name, study) for name, _ in found]
    if result.differences:
        common.show(result, findings.draw_comparison)
    else:
        again = recipe(subjects[0], variants[0], result.seed)
        common.show(result.variants[0], lambda it: findings.draw_report(it, again))
    played = [*zip(subjects, variants, result.variants, strict=True)]
    return _conclude(played, only, study, common, result.seconds)


def _odds(
    session: Session,
    game: str,
    at: int | None,
    encounter: str,
    only: _Only,
    study: StudyOptions,
    common: Common,
) -> int:
    if study.set:
        raise NotUnderstood("--set is for a scenario. To change a game, fork it and use `set`.")
    if study.party_from:
        raise NotUnderstood("--party-from goes with a scenario or a creature, not with a game.")
    here = crossroads(
        session, at, *study.cast(), study.rounds, encounter, study.forbid, common.seat
    )
    plan = study.plan(_RUNS_OF_EACH_OPTION)
    with outputs(study, only.narrow(plan, study), here.variants, session) as out:
        result = here.play(only.watch(out.plan, session), only.run is None, plan.runs)
        odds, every = here.odds(result), comparison(result.variants, result.played)
        labels = [", ".join(it.settings) or "the agent's choice" for it in result.variants]
        title = f"{here.encounter}, from record {here.at}"
        reports = [*zip(labels, every.variants, strict=True)]
        out.chart(title, reports, wording.options(odds), wording.odds_headline(odds))
    common.show(odds, findings.draw_odds)
    subject = [_printable(game), "--at", str(here.at), "--encounter", here.encounter]
    played = [([*subject, "--runs", str(plan.runs)], result.variants[result.best], odds.report)]
    status = _conclude(played, only, study, common, odds.seconds)
    return status or int(any(it.faults for it in odds.options))


def _conclude(
    played: list[tuple[list[str], Variant, Report]],
    only: _Only,
    study: StudyOptions,
    common: Common,
    seconds: float,
) -> int:
    if not common.json:
        for subject, variant, report in played:
            findings.draw_faults(report, recipe(subject, variant, report.seed))
        findings.draw_stamp(structs.replace(played[-1][2], seconds=seconds))
        if written := [it for it in (study.html, study.rows, study.transcripts) if it]:
            say(f"Wrote {listed(written)}.", "cyan")
        if only.save:
            say(f"Saved. Watch it with: radlog replay {without_password(only.save)}", "cyan")
    return int(any(report.faults or report.failure for _, _, report in played))


def _is_a_game(subject: str) -> bool:
    return "://" in subject or subject.lower().endswith(".radlog") or is_export(subject)


def _share(text: str) -> float:
    try:
        number = float(text.strip().removesuffix("%"))
    except ValueError:
        raise NotUnderstood(f"A target looks like 70% or 0.7, not {text!r}.") from None
    return number / 100 if "%" in text or number > 1 else number
