"""The tools that tell the past. A model reads less than a person can skim, so each is bounded."""

from typing import Annotated

from msgspec import Meta, structs

from ...domain.text.names import counted
from ...projections.audit import GameAudit, audit_lines
from ...projections.parts import Which
from ...projections.real_time import local
from ...projections.search import digest
from ...projections.timeline import as_text
from ..stats_tables import stats_lines
from .seat import ModelSeat
from .tool import Reply, Tool

_DATE = 'Such as "2027-01-08" or "2027-01-08 19:30".'
_MOST_LINES = 400
_MOST_GROUPS = 60

Last = Annotated[int, Meta(ge=1, le=10_000, description="Only the last so many.")]
Who = Annotated[str | None, Meta(description="Only what names this character.")]
Kind = Annotated[str | None, Meta(description='Only "notes", "deaths", "finds" or the like.')]


class PartTool(Tool, frozen=True, kw_only=True):
    chapter: Annotated[
        str | None, Meta(description='"sitting 2", "last encounter", or words of a title.')
    ] = None
    since: Annotated[str | None, Meta(description=_DATE)] = None
    until: Annotated[str | None, Meta(description=_DATE)] = None

    @property
    def which(self) -> Which:
        return Which(chapter=self.chapter, since=self.since, until=self.until)


class ChaptersTool(Tool, frozen=True):
    """List the sittings, titled scenes and encounters. Other tools take one as `chapter`."""

    last: Last = 100

    def call(self, seat: ModelSeat) -> Reply:
        found = seat.session.chapters(seat=seat.name)
        shown = found[-self.last :]
        lines = [f"{len(found) - len(shown):,} more come before these."] if shown != found else []
        for it in shown:
            facts = it.date if it.kind == "sitting" else it.title, it.outcome
            lines.append(f"{it.name}: {', '.join(filter(None, facts))}")
        return Reply(lines, {"chapters": shown})


class TimelineTool(PartTool, frozen=True):
    """Read what has happened, in plain sentences. Each roll has a number, for `audit`."""

    last: Annotated[int, Meta(ge=1, le=10_000, description="How many records to tell.")] = 40
    who: Who = None
    kind: Kind = None
    times: Annotated[bool, Meta(description="Say when each record was written.")] = False

    def call(self, seat: ModelSeat) -> Reply:
        entries = seat.session.timeline(
            last=self.last, who=self.who, kind=self.kind, seat=seat.name, **self.which
        )
        lines: list[str] = []
        for entry in entries:
            if self.times:
                lines.append(f"{local(entry.time):%Y-%m-%d %H:%M}")
            lines += as_text([entry])
        return Reply(lines, {"story": lines})


class RecapTool(PartTool, frozen=True):
    """Read the story so far, in about 300 words for each sitting. Call it to catch up."""

    blow_by_blow: Annotated[bool, Meta(description="Tell every action instead.")] = False
    secrets: Annotated[bool, Meta(description="For the GM: put the secrets in.")] = False

    def call(self, seat: ModelSeat) -> Reply:
        lines = seat.session.recap(
            blow_by_blow=self.blow_by_blow, secrets=self.secrets, seat=seat.name, **self.which
        ).splitlines()
        if len(lines) > _MOST_LINES:
            lines = ["Only the end is told. Name a chapter for the rest.", *lines[-_MOST_LINES:]]
        return Reply(lines, {"markdown": "\n".join(lines)})


class SearchTool(PartTool, frozen=True):
    """Find the sentences that hold all of some words, each with its record and chapter."""

    text: Annotated[str, Meta(description="Words or their beginnings, or names.")] = ""
    who: Who = None
    kind: Kind = None

    def call(self, seat: ModelSeat) -> Reply:
        hits = seat.session.search(
            self.text, who=self.who, kind=self.kind, seat=seat.name, **self.which
        )
        groups = digest(hits)[:_MOST_GROUPS]
        shown = [hit for group in groups for hit in group.hits]
        lines = [f"{counted(len(hits), 'sentence')}."]
        if len(shown) < len(hits):
            lines[0] += f" {len(shown)} are shown: add words or name a chapter for the rest."
        for group in groups:
            lines.append(f"{group.hits[0].where} [{group.hits[0].chapter}]")
            lines += [
                f"{it.record:>4}  {it.text}{'  [secret]' if it.secret else ''}" for it in group.hits
            ]
        return Reply(lines, {"hits": shown, "found": len(hits)})


class StatsTool(PartTool, frozen=True):
    """Count damage dealt and taken, defeats, criticals, falls, attendance and luck."""

    def call(self, seat: ModelSeat) -> Reply:
        stats = seat.session.stats(seat=seat.name, **self.which)
        return Reply(list(stats_lines(stats)), {"stats": stats})


class AuditTool(Tool, frozen=True):
    """Examine one roll, with its modifiers and proof, or the dice and rulings of the whole game."""

    roll: Annotated[int | str | None, Meta(description="A roll's number in the timeline.")] = None
    last: Annotated[int, Meta(ge=1, le=10_000, description="How many of each finding.")] = 40

    def call(self, seat: ModelSeat) -> Reply:
        found = seat.session.audit(self.roll, seat=seat.name)
        if isinstance(found, GameAudit):
            found = _abridged(found, self.last)
        return Reply(list(found.lines), {"audit": found})


def _abridged(audit: GameAudit, last: int) -> GameAudit:
    """The audit with only the last of each kind of finding, as a model cannot read them all."""
    lines = audit_lines(audit, last, "    {:,} more come before these. Raise `last` to see them.")
    kinds = ("false", "overrides", "hand_entered", "rulings", "undone", "rerolled", "luck")
    latest = {kind: getattr(audit, kind)[-last:] for kind in kinds}
    return structs.replace(audit, **latest, lines=lines)
