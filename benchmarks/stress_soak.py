"""Random play, legal and illegal: python benchmarks/stress_soak.py [COMMANDS] [--workers N]

Only a clear refusal may come of a command. No invariant may break, and every game must be the same
when opened again. Each game dwells on one verb, and the run fails if any is never accepted.
`--game N` plays one game again, with its commands and the whole traceback.
"""

import argparse
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

from caps import capped, summary
from random_commands import NUMBERS, WORDS, Typist
from random_files import ROOT, adventure, can_wait, files_of, lists_of, picture, spreadsheet
from rare_verbs import OF_ADVENTURES, OPENINGS

from radlog.domain.aggregates import Character
from radlog.domain.common.house import House
from radlog.domain.text.parser import read_command
from radlog.domain.text.seats import GM, SPECTATOR
from radlog.domain.text.syntax import as_word, write
from radlog.session import BadFile, Damaged, Refused, Session
from radlog.session.rulesets import ruleset, ruleset_ids
from radlog.session.scenario_files.loading import scenario_from_text
from radlog.session.store.codec import Key
from radlog.session.store.exports import read_export
from radlog.session.store.memory import MemoryStore
from radlog.session.verbs import vocabulary

COMMANDS_PER_GAME = 100
ENOUGH_FOR_EVERY_VERB = 100_000
HABITS = ("ask", "default")
"""Physical dice keep questions open, so that commands come in the middle of actions."""
REPLAYS = ROOT / "replays"


@cache
def recorded_games(rules):
    paths = sorted(REPLAYS.glob("*.jsonl"))
    games = {path: Session.open(path) for path in paths}
    return {path: game.records() for path, game in games.items() if game.rules.id == rules}


@cache
def examples(rules):
    """The commands of the recorded games, each with its game and record."""
    found = []
    for path, records in recorded_games(rules).items():
        for record in records[3:]:
            with suppress(Refused):
                command = ruleset(rules).decode_command(record.command_json())
                if command.verb and record.kind != "more":
                    found.append((command, path, record.n))
    return found


@cache
def kinds_of(rules):
    """`house` has nothing to set in a system with no house rules."""
    kinds = {*vocabulary(ruleset(rules)).values()}
    if not ruleset(rules).game().house.__struct_fields__:
        kinds.discard(House)
    return sorted(kinds, key=lambda kind: kind.verb)


def begin(rules, favourite, random, say):
    """A file or, for states that chance seldom reaches, a recorded game where the verb is due."""
    seed = str(random.getrandbits(32))
    if opening := OPENINGS.get((rules, favourite.verb)):
        say(f"{opening[0]}, seed 1")
        return Session.new(None, scenario=opening[0], seed=1), [*opening[1:]]
    if text := OF_ADVENTURES.get(favourite.verb):
        file = random.choice([it for it in files_of(rules) if can_wait(it)])
        say(f"{file.name} as an adventure, seed {seed}")
        return Session.new(None, scenario=adventure(file), seed=seed), [text]
    due = [it for it in examples(rules) if type(it[0]) is favourite]
    if random.random() < (0.2 if due else 0.7):
        file = random.choice(files_of(rules))
        say(f"{file.name}, seed {seed}")
        return Session.new(None, scenario=file, seed=seed), []
    command, path, n = random.choice(due or examples(rules))
    say(f"{path.name} before record {n}, seed {seed}")
    # A key that the game never had gives its seed to the new ones.
    return Session(MemoryStore(read_export(path)[0][: n - 1], [Key(0, "", seed)])), [write(command)]


class Soak:
    """One random game."""

    def __init__(self, number, say):
        ids = ruleset_ids()
        self.random, self.say, self.seen = Random(number), say, Counter()
        self.rules = ids[number % len(ids)]
        kinds = kinds_of(self.rules)
        self.favourite = kinds[number // len(ids) % len(kinds)]
        self.session, self.script = begin(self.rules, self.favourite, self.random, say)
        self.typist = Typist(self.random, self.session.verbs)
        for command, *_ in examples(self.rules):
            self.typist.learn(command)

    @property
    def history(self):
        with self.session.history() as history:
            return history

    def play(self):
        for _ in range(COMMANDS_PER_GAME):
            with capped():
                self.step()
            self.seen["commands"] += 1
            if self.random.random() < 0.004:
                self.reopen()
        with capped(20):
            self.look()

    def step(self):
        random, history = self.random, self.history
        game, luck = history.game, random.random()
        latest = range(max(1, len(history.records) - 8), len(history.records) + 1)
        self.typist.hints |= {"seat": [*history.register.seats], "record": latest}
        if self.script:
            text, *faces = (it,) if isinstance(it := self.script.pop(0), str) else it
            self.do(text, faces=faces)
        elif luck < 0.03 and (party := [it.name for it in game.each(Character)]):
            self.do(f"{as_word(random.choice(party))} always dice {random.choice(HABITS)}")
        elif luck < 0.25 and (options := list(game.options())):
            self.do(write(random.choice(options)), must=True)
        elif luck < 0.6:
            kind = self.favourite if random.random() < 0.3 else None
            self.do(self.typist.likely(game, kind))
        elif luck < 0.62:
            self.bring_a_file()
        elif luck > 0.985:
            self.amend(history)
        elif luck > 0.94:
            self.do(random.choice(("undo", "undo", "redo")))
        else:
            text = self.typist.text(game)
            how = {}
            if random.random() < 0.1:
                how["seat"] = random.choice((SPECTATOR, *history.register.seats))
            if random.random() < 0.05:
                how["faces"] = random.choices(NUMBERS, k=random.randint(1, 4))
            self.do(self.typist.garbled(text) if random.random() < 0.15 else text, **how)
        game = history.game
        assert game.decision or not game.fault(), f"broken invariant: {game.fault()}"

    def do(self, text, must=False, **how):
        history = self.history
        if text.startswith("auto"):
            text = f"auto {self.random.choice(NUMBERS)}"  # Or thousands of actions count as one.
        self.say(f"{text!r} {how or ''}")
        before = len(history.records)
        try:
            self.session.do(text, **how)
        except Refused as refusal:
            self.say(f"    # {refusal}"[:200])
            # An option is always legal, and a game's own records are always sound.
            if must or isinstance(refusal, BadFile):
                raise
            assert len(history.records) == before, "a refusal wrote something"
            self.seen["refused"] += 1
        else:
            self.seen[self.rules, self.verb(history, before, text)] += 1
            self.seen["interludes"] += bool(history.records[before].interlude)

    def verb(self, history, before, text):
        """As it was read. `auto` and `reveal` are stored as what they did, not as commands."""
        with suppress(Refused):
            return read_command(text, self.session.verbs, history.at(before)).verb
        command = history.command(history.records[before])
        return command and command.verb

    def bring_a_file(self):
        random, session = self.random, self.session
        kind = random.choice(("scenario", "spreadsheet", "picture"))
        try:
            if kind == "picture":
                self.say(f"a picture: {(title := random.choice(WORDS))}")
                session.write_page(title, picture=picture(random))
                self.typist.hints["page"] = [title]
            elif kind == "spreadsheet" and lists_of(self.rules):
                key, entries = random.choice(lists_of(self.rules))
                self.say(f"{key}.csv: {(text := spreadsheet(entries))!r}")
                session.load(scenario_from_text(text, Path(f"{key}.csv"), session.rules))
            else:
                self.say(f"load {(file := random.choice(files_of(self.rules))).name}")
                session.load(file)
        except Damaged:
            raise
        except Refused as refusal:
            self.say(f"    # {refusal}"[:200])
            self.seen["refused"] += 1
        else:
            self.seen["files"] += 1

    def amend(self, history):
        random = self.random
        n = max(1, len(history.records) - random.choice(NUMBERS))
        options = [write(it) for it in history.at(max(1, n - 1)).options()]
        text = random.choice([*options[:3], self.typist.text(history.game)])
        how = random.choice(({"text": text}, {"text": text, "insert": True}, {"drop": True}))
        self.say(f"amend {n} {how}")
        try:
            self.session.amend(n, confirm=True, **how)
            self.seen["amendments"] += 1
        except BadFile:
            raise
        except Refused:
            self.seen["refused"] += 1

    def reopen(self):
        """From the stored bytes and, now and then, by way of an export and a game file."""
        live = self.session
        again = live.copy()
        if self.random.random() < 0.05:
            with tempfile.TemporaryDirectory() as folder:
                live.export(export := f"{folder}/game.jsonl", with_keys=True)
                with Session.import_(export, f"{folder}/game.radlog") as imported:
                    assert imported.records() == live.records(), "an import differs"
        for seat in (GM, SPECTATOR):
            assert again.status(seat=seat) == live.status(seat=seat), "a replay differs"
        self.session = again
        self.seen["reopenings"] += 1

    def look(self):
        self.reopen()
        seat = self.random.choice((GM, SPECTATOR))
        self.session.sheets(seat=seat)
        self.session.timeline(undone=True, seat=seat)
        self.session.recap(seat=seat)
        self.session.stats(seat=seat)
        self.move_the_party()
        for seat in (GM, SPECTATOR):
            verification = self.session.verify(seat=seat)
            assert verification.ok, f"verify fails: {verification.problem}"

    def move_the_party(self):
        """Whatever play has made of them, another game takes them."""
        try:
            party = self.session.party()
        except Refused:
            return
        Session.new(None, scenario=party, seed=0).sheets()
        self.seen["parties moved"] += 1


def play(number):
    soak = Soak(number, lambda _: None)
    try:
        soak.play()
    except Exception as error:
        return soak.seen, summary(error)
    return soak.seen, None


def main(commands, workers, first):
    seen, failures, games = Counter(), {}, range(first, first - commands // -COMMANDS_PER_GAME)
    with ProcessPoolExecutor(workers) as pool:
        for number, (counts, failure) in zip(
            games, pool.map(play, games, chunksize=10), strict=True
        ):
            seen += counts
            if failure:
                failures.setdefault(failure[0], (failure[1], []))[1].append(number)
    counted = ("commands", "refused", "interludes", "files", "amendments", "reopenings")
    print(", ".join(f"{seen[it]:,} {it}" for it in (*counted, "parties moved")))
    lacking = False
    for rules in ruleset_ids():
        verbs = [kind.verb for kind in kinds_of(rules)]
        never = [verb for verb in verbs if not seen[rules, verb]]
        accepted = f"{len(verbs) - len(never)} of {len(verbs)} verbs were accepted"
        print(f"{rules}: {accepted}{', but never: ' * bool(never)}{', '.join(never)}")
        lacking |= bool(never) and commands >= ENOUGH_FOR_EVERY_VERB
    for where, (what, numbers) in failures.items():
        print(f"FAILED in {len(numbers)} games, first --game {numbers[0]}, at {where}: {what}")
    return bool(failures) or lacking


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commands", type=int, nargs="?", default=ENOUGH_FOR_EVERY_VERB)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--first", type=int, default=0, help="the number of the first game")
    parser.add_argument("--game", type=int)
    given = parser.parse_args()
    if given.game is not None:
        Soak(given.game, print).play()
    else:
        raise SystemExit(main(given.commands, given.workers, given.first))
