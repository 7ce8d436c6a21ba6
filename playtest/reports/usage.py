"""What was used in a playtest, and the signs that its win rate tells of a mistake."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from ...domain.aggregates import FOES, PARTY
from ...domain.text.names import listed, without_number
from ...session.rulesets import ruleset
from ..simulation.choices import LIFTED, PASS
from ..studies.runs import Variant
from ..studies.tally import RunTally
from ..studies.usage import Pair, UsageTally

_ENOUGH_RUNS = 20
"""In fewer, it may be chance that somebody does nothing."""
_MANY_STALEMATES = 0.05


class ActionUse(Struct, frozen=True):
    who: str
    """Foes of one kind, such as Raider 1 and Raider 2, count together."""
    side: str
    action: str
    offered: int
    """The times that it was chosen, and an estimate of the times that it was passed over."""
    chosen: int


class DamageSource(Struct, frozen=True):
    who: str
    """Nobody, for a hazard."""
    side: str
    means: str
    damage: int


class Usage(Struct, frozen=True):
    """Sums over all the runs."""

    actions: tuple[ActionUse, ...]
    damage: tuple[DamageSource, ...]
    surveyed_runs: int
    """Those in which the options were listed, for the estimate of `offered`."""


def usage_of(variant: Variant, tally: UsageTally, runs: int) -> Usage:
    sides = dict[str, str]()

    def grouped(counts: Counter[Pair]) -> Counter[Pair]:
        sums = Counter[Pair]()
        for (name, what), amount in counts.items():
            side = tally.sides.get(name, "")
            who = name if side == PARTY else without_number(name)
            sides[who] = side
            sums[who, what] += amount
        return sums

    dealt = Counter[Pair]()
    for (_, dealer, means), amount in tally.harm.items():
        dealt[dealer, means] += amount
    taken = tally.choices(ruleset(variant.start.rules).game)
    chosen, passed, dealt = map(grouped, (taken, tally.passed_over, dealt))
    scale = runs / max(tally.surveyed, 1)
    actions = [
        ActionUse(it[0], sides[it[0]], it[1], chosen[it] + round(scale * passed[it]), chosen[it])
        for it in {*chosen, *passed}
    ]
    damage = [DamageSource(who, sides[who], means, it) for (who, means), it in dealt.items() if it]
    actions.sort(key=lambda it: (it.side != PARTY, it.who, -it.chosen, it.action))
    damage.sort(key=lambda it: (it.side != PARTY, it.who, -it.damage, it.means))
    return Usage(tuple(actions), tuple(damage), tally.surveyed)


def warnings_of(variant: Variant, tally: RunTally, usage: Usage) -> Iterator[str]:
    counted, runs = tally.usage, tally.counts["runs"]
    for text, times in sorted(counted.warnings.items()):
        sometimes = f" (In {times} of the {counted.surveyed} runs that were surveyed.)"
        yield text + sometimes if times < counted.surveyed else text
    for pattern in variant.forbidden if counted.surveyed else ():
        if pattern not in counted.bans_applied:
            yield f"Forbidding {pattern!r} changed nothing: no option or gear that came up fits it."
    if LIFTED in counted.bans_applied:
        yield "At times every option was forbidden, and then they were all allowed."
    for text, times in sorted(counted.refused.items()):
        yield f"In {times:,} of {runs:,} runs, an adventure's {text}"
    if runs >= _ENOUGH_RUNS:
        if variant.start.is_from_the_top():
            yield from _idlers(tally, usage)
        if (stalemates := tally.endings["stalemate"]) > _MANY_STALEMATES * runs:
            yield f"{stalemates / runs:.0%} of the runs are stalemates, which count as no win."


def _idlers(tally: RunTally, usage: Usage) -> Iterator[str]:
    """What shows in any system, with no knowledge of its rules."""
    deeds = {who: list[str]() for who in tally.spent}
    for it in usage.actions:
        if it.chosen and it.side in (PARTY, FOES):
            deeds.setdefault(it.who, []).append(it.action)
    dealers = {it.who for it in usage.damage} - {""}
    for who, actions in deeds.items():
        if tally.usage.sides.get(who) == PARTY and tally.usage.present[who] < usage.surveyed_runs:
            continue  # Such as a companion that is rolled: there in too few runs to judge.
        if {*actions} <= {PASS}:
            yield f"{who} never acts."
        elif dealers and who not in dealers:
            yield f"{who} never deals damage. All that they do is: {listed(actions)}."
