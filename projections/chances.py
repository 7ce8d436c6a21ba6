"""Joining the ways that new dice could fall: what is certain, and the rest with its chances."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from msgspec import structs

from .preview import Chance, Difference, Revision, Uncertain

_WORTH_TELLING = Fraction(1, 10)
_MOST_TOLD = 4


def joined_revisions(ways: Iterable[tuple[Fraction, Sequence[Revision]]]) -> tuple[Revision, ...]:
    """One for each action. A turn that is passed in only some of the ways is uncertain."""
    actions = defaultdict[tuple[int, int, str], list[tuple[Fraction, Revision]]](list)
    for chance, revisions in ways:
        # An action with no record is known by the recorded one that it follows.
        place = since = 0
        for it in revisions:
            place, since = (place + 1, 0) if it.record else (place, since + 1)
            actions[place, since, it.command].append((chance, it))
    return tuple(_joined(actions[it]) for it in sorted(actions))


def _joined(ways: list[tuple[Fraction, Revision]]) -> Revision:
    first = ways[0][1]
    if len(ways) == 1 and ways[0][0] == 1:
        return first
    said, fates = defaultdict[str, Fraction](Fraction), defaultdict[str, Fraction](Fraction)
    always = Counter(first.now)
    for chance, it in ways:
        fates[it.fate] += chance
        always &= Counter(it.now)
        for line in dict.fromkeys([*it.now, *filter(None, [it.reason])]):
            said[line] += chance
    certain = fates[first.fate] == 1
    now: list[str] = []
    for line in first.now:
        if said[line] == 1 and now.count(line) < always[line]:
            now.append(line)
    open_ = _likeliest({line: chance for line, chance in said.items() if chance < 1})
    # Of lines that are as likely as each other, such as a die's faces, all are told or none.
    left_out = open_[_MOST_TOLD].chance if len(open_) > _MOST_TOLD else 0
    told = [it for it in open_ if it.chance >= _WORTH_TELLING and it.chance > left_out]
    return structs.replace(
        first,
        fate=first.fate if certain else "uncertain",
        now=tuple(now),
        reason=first.reason if said[first.reason] == 1 else "",
        new_dice=any(it.new_dice for _, it in ways),
        maybe=tuple(it for it in open_ if it in told or it.value in first.was),
        chance=float(sum(chance for fate, chance in fates.items() if fate != "same")),
    )


def joined_differences(
    ways: Iterable[tuple[Fraction, Sequence[Difference]]], exact: bool
) -> tuple[tuple[Difference, ...], tuple[Uncertain, ...]]:
    """The lines of the sheets that are sure to change, and those that may. No sample is sure."""
    lines = defaultdict[tuple[str, str, str | None], dict[str | None, Fraction]](dict)
    for chance, differences in ways:
        for it in differences:
            values = lines[it.who, it.label, it.was]
            values[it.now] = values.get(it.now, Fraction(0)) + chance
    certain, uncertain = list[Difference](), list[Uncertain]()
    for (who, label, was), values in lines.items():
        if unchanged := 1 - sum(values.values()):
            values[was] = Fraction(unchanged)
        if exact and len(values) == 1:
            certain.append(Difference(who, label, was, *values))
        else:
            outcomes = _likeliest({value or "nothing": it for value, it in values.items()})
            uncertain.append(Uncertain(who, label, was, tuple(outcomes)))
    return tuple(certain), tuple(uncertain)


def _likeliest(chances: Mapping[str, Fraction]) -> list[Chance]:
    ranked = sorted(chances.items(), key=lambda it: (-it[1], len(it[0]), it[0]))
    return [Chance(value, float(chance)) for value, chance in ranked]
