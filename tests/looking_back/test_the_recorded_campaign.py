"""The campaign in replays/. Its statistics are added up again from the words of its timeline."""

import csv
import re
import runpy
from collections import Counter, defaultdict
from pathlib import Path

REPLAYS = Path(__file__).parents[2] / "replays"
RECORD = runpy.run_path(str(REPLAYS / "record.py"))
PARTY = {"Juno", "Ox", "Nina", "Wisp"}


def read(ending):
    return (REPLAYS / f"long-haul{ending}").read_text(encoding="utf-8")


def added_up():
    sums, dealer, acting = defaultdict(Counter), {}, set()
    for line in read(".txt").replace("Unit Nine", "Nina").splitlines():
        said = line[6:]
        if found := re.match(r"(.+) deals (\d+) .*?damage to (.+?)(?: \(|\.)", said):
            who, amount, victim = found[1], int(found[2]), found[3]
            sums[who]["damage_dealt"] += amount
            sums[who]["hardest_blow"] = max(sums[who]["hardest_blow"], amount)
            sums[victim]["damage_taken"] += amount
            dealer[victim] = who
        elif found := re.match(r"(.+) is (?:defeated|Out of Action)\.", said):
            sums[found[1]]["falls"] += 1
            sums[dealer[found[1]]]["defeats"] += 1
        elif found := re.match(r"(.+) dies\.", said):
            sums[found[1]]["deaths"] += 1
        elif found := re.match(r"(.+) critically hits ", said):
            sums[found[1]]["criticals"] += 1
        elif found := re.match(r"(.+) rolls \S+ for .*?: ([\d, ]+)", said):
            faces = [int(it) for it in found[2].split(",")]
            sums[found[1]].update(dice=len(faces), dice_total=sum(faces))
            acting.add(found[1])
        elif re.match(r"Sitting \d ends", said):
            for who in acting & PARTY:
                sums[who]["sittings"] += 1
            acting.clear()
    return sums


def test_the_statistics_are_the_sums_of_the_timeline():
    sums = added_up()
    rows = {it["name"]: it for it in csv.DictReader(read(".stats.csv").splitlines())}
    columns = {column for tally in sums.values() for column in tally}
    assert len(columns) == 10
    assert rows.keys() == sums.keys()
    for name, row in rows.items():
        assert {it: int(row[it]) for it in columns} == {it: sums[name][it] for it in columns}, name


def test_its_script_gives_the_same_recap_and_statistics_today():
    for ending, text in RECORD["reports"](RECORD["play"](REPLAYS / "long-haul.play")).items():
        assert text == read(ending)
