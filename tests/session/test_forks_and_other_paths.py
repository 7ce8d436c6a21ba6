"""Forks, abandoned lines, other house rules, and parts of the timeline."""

import pytest
from core_kit import duel, faces, fight, refused
from kit import play

from radlog.projections import timeline
from radlog.session import BadFile, NotYourSeat, Session

PRACTISE = "Ada practise dice 4"
MISSES = [(f"{who} attack Thug 1", 19) for who in ("Ada", "Brick", "Cole", "Dee")]


def texts(entries):
    return [sentence.text for entry in entries for sentence in entry.sentences]


def secrets_of(session):
    with session._reading("gm") as (log, _):
        return [key.secret for key in log.keyring().held()]


def test_a_fork_has_its_parents_past_and_neither_its_keys_nor_its_seed(tmp_path):
    parent, path = duel(PRACTISE, "secret roll d6", seed="sesame"), tmp_path / "fork.radlog"
    before = parent.status()
    assert parent.fork(path).digest == before.digest
    assert parent.status() == before
    with Session.open(path) as fork:
        assert faces(fork.do(PRACTISE)) != faces(parent.do(PRACTISE))
        play(fork, "reveal", "reveal secret")
        verification = fork.verify()
        assert (verification.ok, verification.proven, verification.unrevealed) == (True, 1, 2)
    assert not any(it.encode() in path.read_bytes() for it in ("sesame", *secrets_of(parent)))


def test_a_fork_can_be_made_at_every_record_and_played_on(tmp_path):
    parent = duel("set Bo wounds 1", "Ada strike Rex", "yes", PRACTISE, "undo", "end sitting")
    parent.amend(4, "set Bo wounds 2", confirm=True)
    for n in range(1, parent.status().records + 1):
        parent.fork(tmp_path / f"{n}.radlog", at=n)
        with Session.open(tmp_path / f"{n}.radlog") as fork:
            assert fork.state() == parent.state(at=n)
            fork.do("no" if fork.status().decision else PRACTISE if n > 1 else "roll d6")
            assert fork.verify().ok, fork.verify().problem


def test_a_key_that_the_parent_has_since_revealed_proves_the_shared_rolls(tmp_path):
    duel(PRACTISE, "reveal").fork(tmp_path / "fork.radlog", at=4)
    with Session.open(tmp_path / "fork.radlog") as fork:
        assert fork.verify(seat="Sam").proven == 1


def test_a_fork_is_the_gms_and_overwrites_nothing(tmp_path):
    session, path = duel(), tmp_path / "fork.radlog"
    with refused(session, "Only the GM", NotYourSeat):
        session.fork(path, seat="Sam")
    with refused(session, "no record 9"):
        session.fork(path, at=9)
    path.write_text("mine")
    with refused(session, "never overwrites"):
        session.fork(path)


def test_abandoned_lines_say_where_they_branch_and_end():
    session = duel(*(f"set Ada wounds {n}" for n in (1, 2, 3)), "undo", "undo")
    play(session, "set Ada wounds 4", "undo", "set Ada wounds 5")
    lines = session.abandoned(seat="Sam")
    assert [(it.after, [entry.n for entry in it.entries]) for it in lines] == [
        (4, [5, 6]),
        (4, [9]),
    ]


@pytest.fixture
def blows():
    """A 2-HD thug deals a flat 3 under the house rule. It rolled 3, and then 5."""
    return fight(*MISSES, ("Thug 1 attack Ada", 19, 3), ("Thug 2 attack Brick", 19, 5))


@pytest.mark.parametrize(
    "text",
    [
        "flat_enemy_damage = true",
        '\ufeffRules = "Rad-Hack"\r\n\r\n[House]\r\n"Flat enemy damage" = "on"\r\n',
    ],
)
def test_a_replay_under_a_house_rule_shows_what_it_would_have_changed(blows, tmp_path, text):
    (tmp_path / "house.toml").write_bytes(text.encode())
    before = blows.status()
    changed = [
        it for it in blows.replay_with(tmp_path / "house.toml").revisions if it.fate != "same"
    ]
    assert [it.record for it in changed] == [before.records - 1, before.records]
    assert "deals 3 (flat damage) damage to Ada" in "".join(changed[0].now)
    assert "Brick takes 3 damage" in changed[1].now[-1]
    assert "Brick takes 5 damage" in changed[1].was[-1]
    assert blows.status() == before


def test_the_rules_as_played_change_nothing():
    session = fight("auto")
    assert {it.fate for it in session.replay_with({"flat_enemy_damage": False}).revisions} == {
        "same"
    }


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("flat_enemy_damag = true", "Did you mean flat_enemy_damage"),
        ("flat_enemy_damage = 7", "cannot be 7"),
        ("flat_enemy_damage = true\n[house]", "must stand under"),
        ("house = 3", "at least one"),
        ("", "at least one"),
        ("= =", "not valid TOML"),
    ],
)
def test_a_bad_file_of_house_rules_is_refused_by_name(blows, tmp_path, text, why):
    (tmp_path / "house.toml").write_text(text)
    with refused(blows, f"house.toml.*{why}", BadFile):
        blows.replay_with(tmp_path / "house.toml")


def test_only_the_gm_replays_under_other_rules(blows):
    with refused(blows, "Only the GM", NotYourSeat):
        blows.replay_with({"flat_enemy_damage": True}, seat="Ada")


def test_the_timeline_filters_by_who_kind_round_and_sitting(blows):
    play(blows, "Thug 3 pass", "Thug 4 pass", "Ada pass", "end sitting", "note later", "Brick pass")
    assert texts(blows.timeline(who="thug 4", round=1))[-1] == "Thug 4 passes."
    assert texts(blows.timeline(who="ada", round=2, kind="passed")) == ["Ada passes."]
    assert texts(blows.timeline(kind="notes")) == ["The GM notes: later"]
    assert texts(blows.timeline(sitting=2, kind="Passed")) == ["Brick passes."]
    assert all("Cole" in it for it in texts(blows.timeline(who="Cole", kind="rolls")))
    with refused(blows, "Choose from rolls, notes"):
        blows.timeline(kind="xyzzy")


def test_the_last_entries_are_the_end_of_the_timeline_and_only_they_are_told(monkeypatch):
    session = fight("auto 20", "undo", "note hm")
    for undone in (False, True):
        assert session.timeline(last=3, undone=undone) == session.timeline(undone=undone)[-3:]
    assert session.timeline(last=0) == []
    told, tell = [], timeline.tell
    monkeypatch.setattr(timeline, "tell", lambda *given: told.append(given) or tell(*given))
    session.timeline(last=3)
    assert len(told) == 3


def test_a_recap_is_markdown_with_no_secrets_dice_or_undone_actions(blows):
    play(blows, "Thug 3 pass", "undo", "secret note a trap", "note <b>*hi*</b> [x](http://y)")
    recap = blows.recap(blow_by_blow=True)
    assert recap.startswith("# The reference fight\n\n## Sitting 1\n")
    assert "\n### Brawl\n" in recap
    assert "\n**Round 1**\n" in recap
    assert r"\<b\>\*hi\*\</b\> \[x\](http\://y)" in recap
    assert not any(it in recap for it in ("trap", " rolls d20", "Thug 3 passes"))
    assert "*(Secret: The GM notes: a trap)*" in blows.recap(blow_by_blow=True, secrets=True)
