import pytest
from core_kit import fight
from kit import given

from radlog.playtest import odds_from, replay_run, save_run
from radlog.playtest.studies.hindsight import crossroads
from radlog.session import AgainstTheRules, NotYourSeat, Session


def last_stand():
    """Ada, on her last hit point, faces a thug on his."""
    gone = [f"remove {who}" for who in ("Brick", "Cole", "Dee", "Thug 3", "Thug 4")]
    weak = [f"set {who} {it}" for who in ("Ada", "Thug-1") for it in ("hp 1", "ap 0")]
    return fight(*gone, "remove Thug 2", *weak)


def test_striking_first_is_worth_what_the_rules_say():
    # Whoever strikes home first wins.
    odds = odds_from(last_stand(), runs=600, seed=1)
    strike, wait = odds.options
    assert (strike.text, wait.text) == ("Ada attack Thug-1", "Ada pass")
    assert strike.interval[0] > wait.interval[1]
    assert strike.win_rate == odds.win_rate
    assert wait.difference_interval[1] < 0


def test_asking_changes_nothing_and_marks_what_was_really_chosen():
    session = last_stand()
    at = session.status().records
    session.do("Ada pass")
    session.auto()
    before = session.status()
    odds = odds_from(session, at, runs=5)
    assert [it.text for it in odds.options if it.taken] == ["Ada pass"]
    assert odds.outcome == session.state().named["Brawl"].outcome
    assert session.status() == before


def test_search_can_play_on_from_a_moment():
    odds = odds_from(last_stand(), runs=2, seed=1, foes="search:4")
    assert (odds.runs, odds.report.faults) == (2, 0)


def test_the_odds_are_the_gms_alone():
    with pytest.raises(NotYourSeat, match="hidden numbers"):
        odds_from(fight(), seat="Ada")


def test_there_are_no_odds_without_an_encounter():
    with pytest.raises(AgainstTheRules, match="no encounter"):
        odds_from(fight("end"))


def test_there_are_odds_after_an_amendment_too():
    session = fight()
    session.do("set Ada hp 3")
    session.amend(len(session.records()), "set Ada hp 5", confirm=True)
    assert odds_from(session, runs=5, options=False).runs == 5


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_open_decision_keeps_its_dice_and_each_run_can_be_played_at_the_table(by_hand, tmp_path):
    session = Session.new(None, scenario="back-alley", seed=2)
    for rad in ("Mara", "Ivo") * by_hand:
        session.do(f"{rad} always dice ask")
    while not (asked := session.status().decision) or asked.topic == "dice":
        session.do(
            "1" if asked else session.rules.greedy(session.state(), session.state().options())
        )
    here = crossroads(session, None, "greedy", "greedy")
    assert [it.opening.choice for it in here.variants[1:]] == list(asked.choices)
    for n, option in enumerate(here.variants):
        run = replay_run(option, "s", 0)
        save_run(option, run, tmp_path / f"{n}.radlog", session)
        with Session.open(tmp_path / f"{n}.radlog") as saved:
            assert saved.state().named["Alley"].outcome == run.ending
            assert 24 - saved.state().named["Mara"].energy >= run.spent["Mara"]["energy"]
            assert saved.state().named["Alley"].round == run.rounds


@pytest.mark.parametrize("party", ["greedy", "search:4"])
def test_a_game_that_waits_in_its_first_initiative_has_odds(party):
    session = Session.new(None, scenario="slaver-camp", seed=1)
    assert session.status().decision
    odds = odds_from(session, runs=1, seed=1, party=party)
    assert {it.text for it in odds.options} == {it.text for it in session.options()}
    assert (odds.runs, odds.report.faults, odds.report.stalemates) == (1, 0, 0)
    assert odds.actions > 0


def test_the_headline_follows_the_best_choice_and_not_the_default_agent_s():
    """Greedy strikes the enemy with fewer HD, which is harmless. The other is frail and deadly."""
    session = given(
        """
        rules = "rad-hack"
        characters = [{ name = "Ada", hp = 9, stats = { STR = 12 }, gear = ["Machete"] }]
        enemies = [
          { name = "Wall", hd = 1, hp = 12, damage = "0" },
          { name = "Glass", hd = 2, hp = 1, ap = 0, damage = "99" },
        ]
        """,
        "end",
        ("start", 1),
    )
    odds = odds_from(session, runs=120, seed=1)
    best, agents = odds.options[0], next(it for it in odds.options if "Wall" in it.text)
    assert odds.after == best.text == "Ada attack Glass"
    assert odds.win_rate == best.win_rate > agents.win_rate
    assert odds_from(session, runs=120, seed=1, options=False).win_rate == odds.win_rate
    assert (best.notable, agents.notable) == (True, False)


def test_any_of_several_fights_has_its_odds():
    session = fight("end", "start Ada Thug-1 Thug-2 Thug-3", "start Brick Cole Dee Thug-4")
    hard, easy = session.state().active
    first, second = (odds_from(session, runs=20, seed=1, encounter=it) for it in ("", easy))
    assert (first.encounter, first.other_encounters) == (hard, (easy,))
    assert first.win_rate < 0.5 < second.win_rate
