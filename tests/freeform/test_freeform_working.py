"""A player who works a freeform sentence out by hand gets its result, from dice that were rolled.

A file's dice may keep, count, halve or multiply, so their working is notation and not a sum.
"""

import re
from collections import Counter

import pytest
from freeform_kit import GNOLLS, told
from kit import given

from radlog.session import Session

POOL = re.compile(r"\d*d\d+([^\s\[]*) \[([^\]]*)\]")


def by_hand(working):
    """A face in brackets was dropped, and one with a star is a success."""

    def pool(found):
        faces = found[2].split(", ")
        if ">" in found[1]:
            return str(sum("*" in it for it in faces))
        return str(sum(int(it) for it in faces if it.isdecimal()))

    sum_ = re.sub(r" \([a-zA-Z][^()]*\)", "", POOL.sub(pool, working))
    rolled, _, soak = sum_.partition(", less ")
    rolled = rolled.rpartition("=")[2].replace("/", "//")
    assert re.fullmatch(r"[-+*/()\d ]+", rolled + soak), working
    return eval(rolled) - eval(soak or "0")


def faces_in(working):
    return Counter(int(n) for it in POOL.finditer(working) for n in re.findall(r"\d+", it[2]))


@pytest.mark.parametrize("scenario", ["barrow-door", "salt-mine", "counting-house"])
def test_every_total_and_amount_follows_from_its_sentence(scenario):
    checked = Counter()
    for seed in range(3):
        session = Session.new(None, scenario=scenario, seed=seed)
        session.do(f"tag {session.sheets()[0].name} keen modifier 1 advantage")
        rolled = Counter()
        for event in session.auto(30).events:
            kind, working = type(event).__name__, getattr(event, "working", "")
            if kind == "DiceRolled":
                rolled = Counter(event.faces)
            elif kind in ("RollJudged", "RollTold", "FieldMoved") and POOL.search(working):
                if kind == "FieldMoved":
                    assert abs(event.by) == max(by_hand(working), 0), event.tell()
                else:
                    assert event.total == by_hand(working), event.tell()
                assert faces_in(working) <= rolled, event.tell()
                assert working in event.tell() or event.told
                checked[kind] += 1
    assert checked.total() > 20


def test_advantage_is_told_with_its_cause():
    game = given(GNOLLS, "tag Thorin high ground advantage", "next Thorin")
    attack = told(game.do("Thorin attack Gnoll 1", faces=[2, 3]))[0]
    assert "d20 [3] + 5 (to hit) (with Advantage for high ground; the other roll was 7)" in attack
