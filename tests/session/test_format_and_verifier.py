"""docs/format.md is true, and the verifier that is written from it agrees with radlog."""

import json
import re
import runpy
from hashlib import sha256
from pathlib import Path

import pytest
from core_kit import duel, fight
from kit import play

from radlog.domain.dice import Dice, commitment, seeded_secret
from radlog.session import Damaged, Session

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/format.md").read_text(encoding="utf-8")
SCRIPT = ROOT / "examples/verify.py"
ALONE = runpy.run_path(str(SCRIPT))
VECTORS = re.findall(r"^\|(.*)\| (\S+) \| (.+?) " + r"\| (\d+) " * 5 + r"\|$", PAGE, re.MULTILINE)


def agree(path):
    ours = Session.open(path).verify()
    assert ours.ok, ours.problem
    assert ALONE["verify"](path, ours.head) == {
        "records": ours.records,
        "head": ours.head,
        "proven": ours.proven,
        "unrevealed": ours.unrevealed,
        "hand": ours.hand_entered,
        "override": ours.overridden,
    }
    return ours


def test_the_pages_vectors_are_radlogs_and_the_verifiers():
    key = seeded_secret("vector", 1)
    assert f"{key.hex()}\n{commitment(key)}" in PAGE
    assert len(VECTORS) == 8
    for phrases, who, purpose, *numbers in VECTORS:
        n, j, sides, draw, face = map(int, numbers)
        phrases = phrases.strip().split(", ") if phrases.strip() else []
        dice, stream = Dice(1, key, phrases), f"{who}\n{purpose}"
        assert (dice.face(stream, n, j, 2**32) - 1, dice.face(stream, n, j, sides)) == (draw, face)
        assert ALONE["face"](key, phrases, who, purpose, n, j, sides) == face


def test_the_pages_game_opens_and_is_proven(tmp_path):
    path = tmp_path / "page.jsonl"
    path.write_text(re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1], encoding="utf-8")
    assert agree(path).proven == 1


def test_the_verifier_is_short_and_needs_only_the_standard_library():
    source = SCRIPT.read_text(encoding="utf-8")
    assert len(source.splitlines()) < 100
    imported = set(re.findall(r"^(?:from|import) (\w+)", source, re.MULTILINE))
    assert imported == {"json", "sys", "collections", "hashlib", "pathlib"}


@pytest.mark.parametrize(
    "path",
    [*ROOT.glob("replays/*.jsonl"), *ROOT.glob("tests/frozen/*/*.jsonl")],
    ids=lambda it: f"{it.parent.name}/{it.stem}",
)
def test_the_verifier_agrees_on_the_recorded_games(path):
    agree(path)


@pytest.mark.parametrize("seat", ["gm", "Ada"])
def test_it_agrees_on_a_game_with_everything_in_it(tmp_path, seat):
    session = fight("auto 5", "phrase żółć", "undo", "auto 3", "reveal", "secret roll d6", "auto 2")
    session.amend(7, "add Rat hd 1 hidden", insert=True, confirm=True)
    session.do("roll d6", faces=[6], override=True)
    play(session, "undo", "redo", "auto 2", "reveal", "reveal secret")
    session.fork(tmp_path / "fork.radlog", at=session.status().records - 12)
    with Session.open(tmp_path / "fork.radlog") as fork:
        fork.auto(3)
        fork.export(tmp_path / "game.jsonl", seat=seat)
    counted = agree(tmp_path / "game.jsonl")
    assert all((counted.proven, counted.unrevealed, counted.hand_entered))


def test_it_agrees_on_draws_that_keep_their_phrases_and_follow_a_rename(tmp_path):
    session = duel("Ada practise", "Bo practise", "undo", "undo", seed=None)
    session.do("phrase luckier", seat="Sam")
    play(session, "rename Ada Ida", "Ida practise dice 5", "Ida practise", "phrase afresh")
    play(session, "Bo practise", "undo", "undo", "Ida practise", "reveal")
    session.export(tmp_path / "game.jsonl", seat="Sam")
    assert agree(tmp_path / "game.jsonl").proven == 6


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def rechain(lines):
    head = ""
    for line in lines:
        head = line["hash"] = sha256((head + compact(line["public"])).encode()).hexdigest()


def _face(lines, n=5):
    faces = lines[n - 1]["public"]["events"][0]["faces"]
    faces[0] = faces[0] % 1000 + 1


def _forged(n):
    return lambda lines: (_face(lines, n), rechain(lines))


@pytest.mark.parametrize(
    ("tamper", "record"),
    [
        pytest.param(_face, 5, id="a changed face"),
        pytest.param(lambda lines: lines.pop(4), 5, id="a dropped record"),
        pytest.param(lambda lines: lines.insert(3, lines.pop(4)), 4, id="reordered records"),
        pytest.param(lambda lines: lines.pop(), 7, id="a cut tail"),
        pytest.param(_forged(5), 5, id="a forgery, by its revealed key"),
        pytest.param(_forged(7), 7, id="a forgery, by the receipt"),
    ],
)
def test_a_player_catches_tampering_offline_and_the_record_is_named(tmp_path, tamper, record):
    session = duel("Ada practise", "Bo practise", "reveal", "Ada practise", seed=None)
    receipt, path = session.status(seat="Sam").receipt, tmp_path / "mine.jsonl"
    lines = [json.loads(line) for line in session.export_bytes(seat="Sam").splitlines()]
    tamper(lines)
    path.write_text("\n".join(map(compact, lines)))
    try:
        named = Session.open(path).verify(receipt=receipt).record
    except Damaged as damage:
        named = damage.record
    assert named == record
    with pytest.raises(SystemExit, match=f"^Record {record} "):
        ALONE["verify"](path, receipt)


def _amendment(lines):
    return next(
        it["public"] for it in lines if it["public"].get("kind") is None and "to" in it["public"]
    )


def _kept(lines):
    return lines[-1]["public"]["events"][0]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda it: _amendment(it)["events"][1]["counters"].update({"Ada\npractice": 9}), "skips"),
        (lambda it: _amendment(it).update(events=[]), "goes back"),
        (lambda it: _kept(it).update(faces=[_kept(it)["faces"][0] % 1000 + 1]), "which it cites"),
        (lambda it: _kept(it).update(kept="1"), "which it cites"),
        (lambda it: _kept(it).update(kept="99"), "did not stand"),
    ],
)
def test_a_forged_amendment_is_caught_before_any_reveal(tmp_path, change, words):
    session = duel("Ada practise", "Ada practise")
    session.amend(4, drop=True, confirm=True)
    lines = [json.loads(line) for line in session.export_bytes(seat="Sam").splitlines()]
    change(lines)
    rechain(lines)
    (tmp_path / "mine.jsonl").write_text("\n".join(map(compact, lines)))
    assert words in Session.open(tmp_path / "mine.jsonl").verify().problem
