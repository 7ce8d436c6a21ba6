import pytest
from kit import scenario
from playtest_kit import ONE_OF_EACH, happenings, plan

from radlog.domain.text.syntax import write
from radlog.playtest import playtest, replay_run, save_run, variant
from radlog.session import Refused, Session

FIGHT = "reference-fight"


def actions(report, who):
    return {it.action: it for it in report.usage.actions if it.who == who}


@pytest.mark.parametrize("name", ONE_OF_EACH)
def test_usage_counts_every_action_and_all_the_damage_of_a_game(name, tmp_path):
    played = variant(name, party="random")
    report, run = playtest(played, plan(1)), replay_run(played, "test", 0)
    save_run(played, run, tmp_path / "run.radlog")
    with Session.open(tmp_path / "run.radlog") as game:
        blows = [it.harm_done() for it in happenings(game)]
    assert sum(it.damage for it in report.usage.damage) == sum(it.amount for it in blows if it)
    assert sum(it.chosen for it in report.usage.actions) == sum(
        getattr(it, "choice", "") != "no" for it in run.moves
    )


def test_what_is_always_open_is_offered_at_every_turn_and_foes_of_a_kind_count_together():
    report = playtest(variant(FIGHT, party="first", foes="first"), plan(5))
    ada, thugs = actions(report, "Ada"), actions(report, "Thug")
    assert ada["pass"].offered == ada["attack"].offered == ada["attack"].chosen > 0
    assert (ada["pass"].chosen, thugs["attack"].side) == (0, "foes")
    assert {(it.who, it.means) for it in report.usage.damage} >= {("Ada", "Machete")}


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ("ada.gear.1.item=Rifle", "Ada cannot use Rifle. Each shot of Rifle takes a Slug"),
        ("ada.gear.1.item=Laser Rifle", "Laser Rifle does nothing without an Energy Pack"),
        ("ada.gear.1.item=Rope", "Ada is unarmed."),
        ("ada.class=Psionic", "Ada is not trained for Machete"),
        ("ada.level=6", "a level raises neither HP nor stats"),
    ],
)
def test_a_sheet_that_cannot_fight_as_it_reads_is_warned_of(setting, warning):
    assert warning in " ".join(playtest(variant(FIGHT, setting), plan(1)).warnings)


def test_a_sound_scenario_has_no_warnings():
    assert playtest(FIGHT, plan(20)).warnings == ()


def test_in_any_system_usage_shows_who_never_acts_and_who_does_no_harm():
    file = scenario("""
        rules = "freeform"
        characters = [
          { name = "Ada", gauges = { hp = 9 }, actions = ["hit"] },
          { name = "Bard", gauges = { hp = 9 }, actions = ["sing"] },
          { name = "Sloth", gauges = { hp = 9 }, actions = [] },
        ]
        enemies = [{ name = "Rat", gauges = { hp = 3 }, actions = ["hit"] }]
        [system]
        down = "@hp <= 0"
        actions = [
          { name = "hit", target = "foe", effects = [{ change = "target.hp", by = "-1" }] },
          { name = "sing", target = "ally", effects = [{ change = "target.hp", by = "1" }] },
        ]
    """)
    assert playtest(variant(file, party="first"), plan(20)).warnings == (
        "Bard never deals damage. All that they do is: sing.",
        "Sloth never acts.",
    )


@pytest.mark.parametrize(
    ("pattern", "attackers"),
    [
        ("attack", ""),
        ("party attack", "Thug"),
        ("THUG attack", "Ada Brick Cole Dee"),
        ("ada att*", "Brick Cole Dee Thug"),
        ("attack Thug", "Thug"),
    ],
)
@pytest.mark.parametrize("agent", ["greedy", "first"])
def test_a_pattern_names_words_of_a_command_in_their_order(pattern, attackers, agent):
    report = playtest(variant(FIGHT, party=agent, forbid=pattern, rounds=1), plan(3))
    offered = [it.who for it in report.usage.actions if it.action == "attack"]
    assert offered == attackers.split()


def test_a_forbidden_item_is_taken_away_in_the_saved_game_too(tmp_path):
    played = variant(FIGHT, forbid=["Machete", "Ada Light Armor"])
    report = playtest(played, plan(1))
    assert {it.means for it in report.usage.damage if it.side == "party"} == {"bare hands"}
    save_run(played, run := replay_run(played, "test", 0), tmp_path / "run.radlog")
    with Session.open(tmp_path / "run.radlog") as game:
        named = game.state().named
        assert (named["Ada"].max_ap, [*named["Ada"].items]) == (0, [])
        assert named["Encounter 1"].outcome == run.ending
        assert game.verify().ok


def test_a_forbidden_reaction_is_always_declined():
    def protects(**more):
        return "protect" in actions(playtest(variant("back-alley", **more), plan(5)), "Ivo")

    assert protects()
    assert not protects(forbid="protect")


def test_a_file_s_own_verb_can_be_forbidden():
    usual = playtest("barrow-door", plan(3)).usage.actions[0].action
    moves = replay_run(variant("barrow-door", forbid=usual, rounds=3), "test", 0).moves
    assert moves
    assert not any(f" {usual} " in write(it) for it in moves)


def test_a_pattern_that_fits_nothing_is_warned_of_and_an_empty_one_refused():
    (warning,) = playtest(variant(FIGHT, forbid="Machette"), plan(1)).warnings
    assert "Forbidding 'Machette' changed nothing" in warning
    with pytest.raises(Refused, match="Say what to forbid"):
        variant(FIGHT, forbid=" ")
