"""A preview says what is certain, and gives the rest with its chances."""

import duel_rules
import pytest
from core_kit import duel, faces, fight

from radlog.domain.sheet import Gauge, Sheet
from radlog.session import Session


@pytest.fixture(autouse=True)
def _wounds_are_on_the_sheet(monkeypatch):
    def sheet(self, game):
        return Sheet(self.name, "duellist", gauges=(Gauge("Wounds", self.wounds, 99, "wounds"),))

    monkeypatch.setattr(duel_rules.Duellist, "sheet", sheet)


def last(session):
    return session.status().records


def chances(preview):
    (line,) = preview.chances
    return {int(it.value.partition("/")[0]): it.chance for it in line.outcomes}


def test_a_new_d20_gives_twenty_outcomes_and_none_as_fact():
    session = duel("set Ada wounds 1")
    preview = session.amend(last(session), "Ada strike Bo", insert=True)
    assert (preview.differences, preview.trials) == ((), 0)
    assert chances(preview) == dict.fromkeys(range(1, 21), 1 / 20)


def test_what_rests_on_no_new_die_is_certain_beside_what_does():
    session = duel("Bo always parry no", "set Ada wounds 1")
    preview = session.amend(last(session), "Ada strike Bo")
    assert [it.who for it in preview.differences] == ["Ada"]
    assert [it.who for it in preview.chances] == ["Bo"]


def test_a_forgotten_advantage_keeps_the_first_die_and_can_only_better_it():
    session = duel("Bo always parry no")
    ((shown,),) = faces(session.do("Ada strike Bo"))
    preview = session.amend(last(session), "Ada strike Bo advantage")
    assert chances(preview) == {shown: shown / 20, **dict.fromkeys(range(shown + 1, 21), 1 / 20)}


def test_a_draw_that_an_undo_has_shown_is_no_longer_chance():
    session = duel("Bo always parry no", "set Ada wounds 1", "Ada strike Bo", "undo")
    preview = session.amend(last(session) - 2, "Ada strike Bo", insert=True)
    done = session.amend(last(session) - 2, "Ada strike Bo", insert=True, confirm=True)
    assert (preview.chances, preview.differences) == ((), done.differences)
    assert done.differences


def test_too_many_ways_are_sampled_and_the_preview_says_so():
    session = duel("Bo always parry yes", "set Ada wounds 1")
    preview = session.amend(last(session), "Ada strike Bo advantage", insert=True)
    # The better of two d20 has the mean 13.825, and a d6 takes off a little under 3.5.
    assert sum(wounds * it for wounds, it in chances(preview).items()) == pytest.approx(
        10.4, abs=0.8
    )
    assert "estimated from 400 trials" in preview.lines[-1]


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_real_dice_then_do_was_in_the_preview(seed):
    session = fight("set Thug 1 hp 3", ("Ada attack Thug 1", 19), "auto 1", seed=seed)
    wish = session.timeline(kind="rolls")[-2].n, "Ada attack Thug 1"
    preview = session.amend(*wish, insert=True)
    done = session.amend(*wish, insert=True, confirm=True)
    assert {*preview.differences} <= {*done.differences}
    open_ = {(it.who, it.label): [way.value for way in it.outcomes] for it in preview.chances}
    for it in {*done.differences} - {*preview.differences}:
        assert (it.now or "nothing") in open_[it.who, it.label]


def test_a_few_of_a_dies_faces_are_not_told_as_if_they_were_the_likely_ones():
    session = Session.new(None, scenario="reference-fight", seed=3)
    for text in ("set Thug-1 hp 4", "set Thug-1 ap 0", "tag Cole blind modifier -15"):
        session.do(text)
    session.do("Cole attack Thug 1", faces=[5])
    attack = session.amend(last(session) - 1, drop=True).revisions[-1]
    assert [(it.value, it.chance) for it in attack.maybe] == [("Thug 1 is defeated.", 5 / 8)]
