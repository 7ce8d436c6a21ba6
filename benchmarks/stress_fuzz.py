"""Fuzz everything that radlog reads: python benchmarks/stress_fuzz.py [TRIES] [--only KIND]

Each input is accepted or refused, within the caps on time and memory. `--case N`, with `--only`,
tries one again and shows the input and the whole traceback.
"""

import argparse
import json
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stderr, suppress
from copy import deepcopy
from functools import cache
from hashlib import sha256
from io import StringIO
from pathlib import Path
from random import Random
from time import process_time

from caps import capped, summary
from random_commands import DICE, JUNK, NUMBERS, ODD_NUMBERS, ODD_WORDS, WORDS, Typist
from random_files import PICTURE_HEADS, files_of, lists_of, picture, spreadsheet

from radlog.domain.common.adventures import Begin
from radlog.session import Refused, Session, odds, roll, scenarios
from radlog.session.party import as_toml
from radlog.session.rulesets import ruleset_ids
from radlog.session.scenario_files.loading import check_scenario, scenario_from_text

sys.path.append(str(Path(__file__).parents[1] / "tests" / "kits"))
from file_kit import rechained

DICE_PARTS = (
    *"dDFf+-*/()!%<>=#,{}[]@ ",
    *("kh", "kl", "dl", "ro", "r", "!!", ">=", "vs", "repeat 9 ", "999", "1000", "10000", "0"),
)
DICE_MODIFIERS = ("kh{}", "dl1", "r{}", "ro<{}", "!", "!!", "!>{}", ">={}", ">{}f1", "[luck]")
DICE_FORMS = ("{} + {}", "{} - {}", "({}) * ({})", "({}) / 2", "{{{}, {}}}kh1", "{{{}, {}}}>=4")
TOML_PARTS = (*JUNK, *"[]{}.='", "a.")
CSV_PARTS = (*JUNK, *',;\t"\r.', "name", ".1.", ".99999999999", "[{", "yes", "1,200")
VALUES = (*NUMBERS, *ODD_NUMBERS, *WORDS, *ODD_WORDS, True, False, 1.5, [], {}, [[]], [0], {"a": 1})

EVENING = (
    *("auto 4", "secret roll d6", "undo", "reveal", "auto 2", "note hm", "show Map", "stock rope"),
    *("track party Doom 1 of 4", "seat Kim", "whisper Kim Run.", "roll {d8!,d6!}kh1"),
)

built_in = cache(scenarios)


@cache
def played(n):
    """A short game of a built-in scenario, as an export and as a game file."""
    session = Session.new(None, scenario=built_in()[n], seed=n, clock=lambda: 0)
    session.write_page("Map", picture=PICTURE_HEADS[0] + bytes(40), id="map")
    for id, text in enumerate(EVENING):
        with suppress(Refused):
            session.do(text, id=str(id))
    with tempfile.TemporaryDirectory() as folder:
        session.backup(game := Path(folder) / "game.radlog")
        return session, session.export_bytes(), game.read_bytes()


def spliced(random, text, parts):
    for _ in range(random.choice((1, 1, 2, 4))):
        at = random.randint(0, len(text))
        new = random.choice(parts) * random.choice((0, 1, 1, 1, 1, 2, 30))
        text = text[:at] + new + text[at + random.choice((0, 0, 1, 5)) :]
    return text


def places(inner):
    for key in list(inner) if isinstance(inner, dict) else range(len(inner)):
        yield inner, key
        if isinstance(inner[key], dict | list):
            yield from places(inner[key])


def mutated(random, data):
    """Change, drop or repeat one value anywhere in it."""
    everywhere = list(places(data))
    (inner, key), luck = random.choice(everywhere), random.random()
    if luck < 0.15:
        del inner[key]
    elif luck < 0.25 and isinstance(inner, list):
        inner[key:key] = [inner[key]] * random.choice((1, 1, 300))
    else:
        values = [other[at] for other, at in everywhere] if luck < 0.5 else VALUES
        alike = [it for it in values if type(it) is type(inner[key])]
        inner[key] = deepcopy(random.choice((random.random() < 0.8 and alike) or values))
    return data


def use(session):
    """All that one might do with a stranger's game."""
    for seat in ("gm", "table"):
        for look in ("status", "sheets", "timeline", "audit", "recap", "journal"):
            with suppress(Refused):
                getattr(session, look)(seat=seat)
    for act in (session.verify, session.options, lambda: session.auto(2), session.undo):
        with suppress(Refused):
            act()


def dice(random, show, _):
    text = show(spliced(random, random.choice(DICE), random.choice((DICE_PARTS, DICE_PARTS, JUNK))))
    rules = random.choice((None, *ruleset_ids()))
    (odds if random.random() < 0.1 else roll)(text, rules=rules)


def made_up(random, depth=2):
    """Dice by the grammar, with any modifiers together."""
    if depth and random.random() < 0.4:
        one, other = made_up(random, depth - 1), made_up(random, depth - 1)
        return random.choice(DICE_FORMS).format(one, other)
    modifiers = random.sample(DICE_MODIFIERS, random.choice((0, 1, 1, 2, 3)))
    dice = f"{random.choice(('', 2, 3, 5, '(1+2)'))}d{random.choice((2, 4, 6, 6, 10, 'F'))}"
    return dice + "".join(it.format(random.randint(1, 4)) for it in modifiers)


def dice_and_odds(random, show, _):
    """What is rolled has some chance, unless it lies in the far tail of an explosion."""
    text = show(random.choice(("{}", "{}", "{} vs 7", "repeat 3 {} vs 5")).format(made_up(random)))
    chances, total = dict(odds(text).distribution), roll(text).total
    assert abs(sum(chances.values()) - 1) < 0.001, "the chances do not add up"
    assert total in chances or "!" in text, "a total came that has no chance"


def commands(random, show, _):
    session = Session.new(None, scenario=random.choice(built_in()), seed=0)
    typist, game = Typist(random, session.verbs), session.state()
    parts = random.choice((JUNK, [f" {word} " for word in (*session.verbs, *game.named)]))
    text = show(spliced(random, typist.text(game), parts))
    session.complete(text)
    session.do(text)


def damaged(random, show, file, text):
    if random.random() < 0.2:
        return scenario_from_text(show(spliced(random, text(), TOML_PARTS)), Path("file.toml"))
    return check_scenario(file.name, show(mutated(random, deepcopy(file.data))))


def scenario_files(random, show, _):
    """Adventures among them."""
    file = random.choice(files_of())
    file = damaged(random, show, file, lambda: file.path.read_text(encoding="utf-8"))
    use(session := Session.new(None, scenario=file, seed=0))
    for encounter in session.state().prepared[:1]:
        session.do(Begin(encounter.name))


def freeform_files(random, show, _):
    """Only the rules are changed, and mostly within one expression. They are then played."""
    data = deepcopy(random.choice([it for it in files_of("freeform") if "system" in it.data]).data)
    inner, key = random.choice([*places(data["system"])])
    if isinstance(inner[key], str):
        fields = [f" @{it}" for it in ("hp", "target.hp", "roll", "target.", "party.alarm", "x")]
        inner[key] = spliced(random, inner[key], random.choice((DICE_PARTS, fields, DICE)))
    else:
        mutated(random, data["system"])
    use(session := Session.new(None, scenario=check_scenario("file", show(data)), seed=0))
    session.auto(20)


def party_files(random, show, _):
    """The party then meets its old opposition."""
    session, *_ = played(n := random.randrange(len(built_in())))
    file, old = session.party(), built_in()[n].data
    file = damaged(random, show, file, lambda: as_toml(file.data))
    foes = {key: old[key] for key in ("enemies", "challenges", "creatures", "map") if key in old}
    use(session := Session.new(None, scenario=check_scenario("file", file.data | foes), seed=0))
    with suppress(Refused):
        session.auto(10)


def spreadsheets(random, show, _):
    file = random.choice(built_in())
    key, entries = random.choice(lists_of(file.rules.id))
    mark = random.choice(",;\t")
    if random.random() < 0.5:
        text = spliced(random, spreadsheet(entries, mark), CSV_PARTS)
    else:
        changed = [it for it in mutated(random, deepcopy(entries)) if isinstance(it, dict)]
        text = spreadsheet(changed, mark)
    session = Session.new(None, scenario=file, seed=0)
    session.load(scenario_from_text(show(text), Path(f"{key}.csv"), file.rules))
    for verb in ("add", f"give {next(iter(session.state().named))}", "vehicle"):
        with suppress(Refused):
            session.do(f"{verb} {entries[0]['name']}")
    use(session)


def pictures(random, show, folder):
    """One that is taken comes back the same, through an export."""
    data = show(spliced(random, picture(random)[:64], (b"\0", b"\xff", b"<svg>", *PICTURE_HEADS)))
    session = Session.new(None, rules="freeform")
    session.write_page(random.choice((*WORDS, *ODD_WORDS)), picture=data)
    session.export(folder / "game.jsonl")
    with Session.import_(folder / "game.jsonl", folder / "game.radlog") as again:
        assert again.picture(sha256(data).hexdigest()).data == data, "a picture has changed"


def imports(random, show, folder):
    _, export, _ = played(random.randrange(len(built_in())))
    if random.random() < 0.2:
        export = spliced(random, export, (b"\xff", b"\n", b"\0", b"[" * 999, b'"', b"1"))
    else:
        lines = [json.loads(line) for line in export.splitlines()]
        line = random.choice(lines)
        parts = [it for it in line.values() if isinstance(it, dict)]
        mutated(random, random.choice(parts or [line]))
        chained = rechained([it for it in lines if "public" in it])
        export = "".join([chained, *(f"{json.dumps(it)}\n" for it in lines if "public" not in it)])
        export = export.encode()
    (folder / "game.jsonl").write_bytes(show(export))
    with Session.import_(folder / "game.jsonl", folder / "game.radlog") as session:
        use(session)


def game_files(random, show, folder):
    """A damaged file never passes for another game, and what is recovered is a true beginning."""
    original, _, file = played(random.randrange(len(built_in())))
    file = bytearray(file)
    used = [at for at in random.sample(range(len(file)), 200) if any(file[at : at + 8])]
    page = random.randrange(0, len(file), 16_384)
    at = random.choice(
        (random.choice(used or [0]), page + random.randrange(16), random.randrange(120))
    )
    length = random.choice((1, 1, 1, 4, 512, len(file)))
    file[at : at + length] = random.randbytes(length) if length < len(file) else b""
    show((at, length))
    (broken := folder / "damaged.radlog").write_bytes(file)
    with suppress(Refused):
        saved = Session.recover(broken, folder / "saved.radlog")
        with Session.open(folder / "saved.radlog") as session:
            kept, true = (it.records()[: saved.records] for it in (session, original))
        assert kept == true, "recovered another game"
    # Damage that shows only in play is rescued, with a message.
    with redirect_stderr(StringIO()), Session.open(broken) as session:
        assert session.status() == original.status(), "it opens as another game"
        session.do("roll d6")


TYPED = (dice, dice_and_odds, commands)
FILES = (scenario_files, freeform_files, party_files, spreadsheets, pictures, imports, game_files)
KINDS = {kind.__name__: kind for kind in (*TYPED, *FILES)}


def attempt(kind, case, show=lambda given: given):
    with tempfile.TemporaryDirectory() as folder, capped():
        try:
            KINDS[kind](Random(case), show, Path(folder))
        except Refused:
            return "refused"
    return "accepted"


def main(kinds, tries):
    failures = {}
    for kind in kinds:
        seen, slowest = Counter(), 0
        for case in range(tries):
            start = process_time()
            try:
                seen[attempt(kind, case)] += 1
            except Exception as error:
                where, what = summary(error)
                failures.setdefault((kind, where), (what, []))[1].append(case)
            slowest = max(slowest, process_time() - start)
        if tries >= 500 and not seen["accepted"]:
            failures[kind, "its samples"] = "nothing was accepted, so little was tried", [0]
        counts = f"{seen['accepted']:,} accepted, {seen['refused']:,} refused"
        print(f"{kind}: {counts}; the slowest took {slowest:.2f} s", flush=True)
    for (kind, where), (what, cases) in failures.items():
        print(
            f"FAILED {len(cases)} times, first --only {kind} --case {cases[0]}, at {where}: {what}"
        )
    return bool(failures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tries", type=int, nargs="?", default=1_000)
    parser.add_argument("--only", choices=KINDS)
    parser.add_argument("--case", type=int)
    given = parser.parse_args()
    if given.case is not None:
        print(attempt(given.only, given.case, lambda it: print(ascii(it)) or it))
    else:
        raise SystemExit(main([given.only] if given.only else KINDS, given.tries))
