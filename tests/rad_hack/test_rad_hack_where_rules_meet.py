"""Where two rules meet: time, endings, control, sides, typed values and working."""

import pytest
from rad_hack_kit import Game, pc, refused

from radlog.domain.events import Harm
from radlog.domain.rad_hack import RULES
from radlog.domain.refusal import Refused
from radlog.domain.text.syntax import write
from radlog.session import Session

DUMMY = "Thug hd 1 hp 50 ap 0"
ENTER = "enter Mara hp 9 stats 12 12 12 12 12 12"


def best(game):
    return write(RULES.best(game.game, game[game.game.active[0]]))


def shown(game, who, label):
    sheet = game.game.sheet(game[who])
    rows = [*sheet.gauges, *[row for part in sheet.sections for row in part.rows]]
    return next(it.value for it in rows if it.label == label)


@pytest.mark.parametrize("exit", ["leave Raider", "damage Raider 99", "end"])
def test_what_lasts_for_a_fight_ends_however_the_fight_is_left(exit):
    game = Game(pc()).fight("Raider", first=False).do("Raider use Drug Rage")
    assert game.conditions("Raider") == ["Drug Rage"]
    assert game.do(exit).conditions("Raider") == []


def test_what_lasts_for_a_fight_ends_after_a_minute_with_no_fight():
    game = Game(pc()).do("add Raider hp 5").do("Raider use Drug Rage")
    assert game.do("wait 9 rounds").conditions("Raider") == ["Drug Rage"]
    assert game.do("wait 1 round").conditions("Raider") == []


@pytest.mark.parametrize("who", ["Thug", "Bo"])
def test_a_condition_runs_out_on_the_defeated_and_the_dead(who):
    game = Game(pc(), pc("Bo"), deadlier_combat=True).do(f"add {DUMMY}")
    game.do(f"inflict {who} with panicked for 2 hours").do(f"damage {who} 99")
    assert game.do("wait 3 hours").conditions(who) == []


def test_a_condition_runs_out_while_its_bearer_is_away():
    game = Game(pc(), pc("Bo")).do("inflict Bo with panicked for 2 rounds").do("away Bo")
    assert game.do("wait 1 day").do("back Bo").conditions("Bo") == []


def test_with_no_foe_left_a_fallen_party_rolls_on_the_table():
    game = Game(pc(hp=5), pc("Bo", hp=5)).fight("Jetpack Ravager hp 1 ap 0")
    hit, damage, blast, table_and_recovery = 2, 4, (2, 2, 2), (1, 3)
    game.do("Ada attack Jetpack", hit, damage, *blast, *table_and_recovery * 2)
    assert game["Encounter 1"].outcome == "won"
    assert [(game[who].dead, game[who].hp) for who in ("Ada", "Bo")] == [(False, 3)] * 2


def test_adrenal_gland_works_in_the_first_round():
    game = Game(pc(kind="Mutant", abilities=["Adrenal Gland"])).fight(DUMMY, first=False)
    assert game.do("Ada use Adrenal Gland", 5, 4).game.up() == ["Ada"]
    assert game.do("Ada pass").do("Thug pass").game.up() == ["Ada"]


def test_the_victim_of_mental_domination_fights_for_its_master():
    game = Game(pc(kind="Psionic", abilities=["Mental Domination"])).fight("Raider count 2")
    game.do("Ada use Mental Domination on Raider 1", 5, 4).do("inflict Raider 1 with comedown")
    game.do("Raider 1 use Drug Rage").next_round().do("Ada pass")
    assert best(game) == "Raider-1 attack Raider-2"
    hit = game.do("Raider 1 attack Raider 2", 5, 5, 4).the("AttackRolled")
    assert (hit.who, hit.stat, game.the("DamageDealt").who) == ("Ada", "CHA", "Raider 1")
    assert "Raider 1 hits Raider 2, on Ada's roll (" in game.told()


def test_a_robot_that_is_ordered_to_attack_does():
    game = (
        Game(pc(CHA=14))
        .fight("Bot hd 1 machine", "Raider hd 1", "Rat hd 2")
        .do("order attack Bot", 1, 4, 4)
    )
    assert best(game) == "Bot attack Rat"


def test_a_panicked_creature_runs_and_a_psionic_who_levitates_moves():
    game = Game(pc(kind="Psionic", abilities=["Levitation"])).fight(f"{DUMMY} at nearby")
    game.do("inflict Thug with panicked").do("Ada use Levitation on Thug", 5, 4)
    assert (game["Ada"].place, best(game)) == (1, "Thug run away")


def test_a_creature_on_the_partys_side_rolls_with_stats_of_ten():
    game = Game(pc()).fight("Rat hd 3 hp 9", DUMMY).do("side Thug party").do("next Thug")
    assert best(game) == "Thug attack Rat"
    roll = game.do("Thug attack Rat", 8).the("AttackRolled")
    assert (roll.who, roll.total, roll.against, roll.success) == ("Thug", 10, 10, False)


def test_a_traitor_is_an_opponent_and_keeps_the_fight_going():
    game = Game(pc(), pc("Bo", level=3)).fight(DUMMY).do("side Bo foes").do("damage Thug 99")
    assert best(game) == "Ada attack Bo"
    assert game.do("Ada attack Bo", 9, 4)["Bo"].hp == 6
    assert best(game) == "Bo attack Ada"


def test_a_bystander_can_be_attacked_but_is_no_option():
    game = Game(pc()).fight(DUMMY, "Rat hd 1 hp 9").do("side Rat neutral")
    assert "Rat" not in str([*game.game.options()])
    assert game.do("Ada attack Rat", 5, 4)["Rat"].hp == 5


def test_like_things_stack_however_they_arrive():
    game = Game(pc(gear=["Scrap", "Scrap", {"item": "Torch", "die": 4}]))
    game.do(f"{ENTER} gear Scrap, Scrap, Scrap, Scrap, Torch, Knife, Knife")
    game.do("Ada give Scrap to Mara").do("Ada stash Scrap").do("Mara unstash Scrap")
    game.do("stock Scrap 2").do("Mara unstash Scrap 2").do("loot Mara Scrap").do(
        "Ada give Torch to Mara"
    )
    counts = {name: it.count for name, it in game["Mara"].items.items()}
    assert counts == {"Scrap": 9, "Torch": 2, "Knife": 1, "Knife 2": 1}
    assert game.die_of("Torch", "Mara") == 4


def test_gear_and_slugs_come_back_from_the_stash_as_they_were():
    game = Game(pc(gear=[{"item": "Needler", "die": 4, "rounds": 2}], slugs=9), pc("Bo"))
    needler = game["Ada"].items["Needler"]
    game.do("Ada stash Needler").do("Ada stash Slugs 4").do("Bo unstash Needler").do(
        "Bo unstash Slugs 4"
    )
    assert (game["Bo"].items["Needler"], game["Bo"].slugs, game["Ada"].slugs) == (needler, 4, 5)


@pytest.mark.parametrize(
    ("field", "label"), [("CON", "CON"), ("STR", "STR"), ("ap", "AP"), ("max_hp", "Maximum HP")]
)
def test_a_sheet_shows_the_value_that_was_set(field, label):
    game = Game(pc(hp=3, gear=["Aggro"])).do("set Ada rads 2").do("use Aggro", 6)
    game.do("inflict Ada with fractured bones", 6)
    assert shown(game.do(f"set Ada {field} 9"), "Ada", label) == 9


def test_nothing_comes_to_nothing_without_a_word():
    game = Game(pc(slugs=25, gear=[{"item": "Arrows", "count": 10}]))
    refused(game, "sell Arrows", "would fetch nothing.*Sell more")
    assert "Ada buys nothing: this Machete costs 50 Slugs" in game.do("buy Machete", 8).told()
    assert "has had a long rest today already" in game.do("rest long").do("rest long").told()


def test_a_shield_never_lowers_a_typed_ap():
    assert Game().do("add Titan hd 1 hp 1 ap 12 shield small")["Titan"].ap == 12


@pytest.mark.parametrize(
    ("text", "known"), [("set Ada luck 3", "max_hp"), ("inflict Ada with xyzzy", "Venom")]
)
def test_an_unknown_field_or_condition_is_answered_with_the_known_ones(text, known):
    with pytest.raises(Refused) as refusal:
        Session.new(None, scenario="reference-fight", seed=1).do(text)
    assert known in str(refusal.value)
    assert not any("attack" in it for it in refusal.value.legal)


def test_sentences_show_their_working():
    game = Game(
        pc(gear=["Sledgehammer", "Bow"], arms="melee"),
        pc("Nix", "Mutant", abilities=["Fire Breath"]),
    )
    game.fight("Vermin Swarm hd 2 hp 90")
    told = game.do("Ada attack Vermin with Bow", 3, 17).told()
    assert "(18, with +1 for HD, against DEX 12; Disadvantage for shooting at Close range)" in told
    told = game.do("Nix use Fire Breath on Vermin", 1, 1, 4, 3).told()
    assert "deals 18 (4, level +1, critical +4, weak to fire +9) damage to Vermin Swarm" in told
    told = game.next_round().do("Ada attack Vermin with Sledgehammer", 5, 8, 3, 6).told()
    assert "deals 11 (8 + 3) damage to Vermin Swarm (Sledgehammer, top faces explode)" in told


def test_harm_names_its_real_source():
    game = Game(pc()).fight(DUMMY).do("inflict Thug with burning").next_round(3)
    assert "Burning deals 3 damage to Thug." in game.told()
    assert game.the("DamageDealt").harm_done() == Harm("Thug", 3, "", "burning")


def test_why_cites_a_characters_own_hit_die_and_the_four_added_to_it():
    session = Session.new(None, rules="rad-hack", seed=1)
    for text in ("create Gobbo Human", "create Mara Human", "level up"):
        session.do(text)
    why = "\n".join(session.why("Gobbo", "hp").lines)
    assert ("first level +4" in why, why.count(" rolls "), "Mara" in why) == (True, 2, False)


def test_players_learn_of_a_creature_only_what_play_shows(tmp_path):
    (tmp_path / "mine.toml").write_text("""
        rules = "rad-hack"
        [[creatures]]
        name = "Doppelganger"
        hd = 1
        mutations = 1
        trait = { weak_to = ["fire"], advantage = ["defending"] }
        on_meeting = [{ gain = { lasts = "1 hour", after = [{ note = "moults." }] } }]
        on_defeat = [{ note = "wore a locket." }]
        moves = [{ name = "Strangle", target = "foe", does = [{ attack = "melee" }] }]
    """)
    session = Session.new(None, scenario=tmp_path / "mine.toml", seed=1)
    session.do(ENTER)
    session.do("add Old Tom like Doppelganger hp 50")
    session.do("start", faces=[1])
    session.do("Mara attack Old Tom")
    session.export(tmp_path / "players.jsonl", seat="table")
    seen = (tmp_path / "players.jsonl").read_text() + str(session.sheets(seat="table"))
    secrets = ("Doppelganger", "fire", "locket", "moults", "Strangle", "mutation")
    assert [it for it in secrets if it in seen] == []
    assert "Old Tom: its nature" in seen
    assert all(it in str(session.sheets()) for it in ("fire", "locket", "Strangle", "mutation"))


def test_the_timeline_says_who_put_out_a_fire():
    game = Game(pc(), pc("Bo")).do("inflict Ada burning").do("inflict Bo burning")
    assert game.do("Bo treat Ada").told().startswith("Bo treats Ada. Ada loses")
    assert game.do("Bo treat").told().startswith("Bo treats themselves. Bo loses")


@pytest.mark.parametrize(
    "gear", ["4 Scrap, 10 arrows, Machete", "Scrap 4, Machete, arrows 10", "4 Scrap 10 arrows"]
)
def test_gear_that_is_copied_from_paper_takes_counts(gear):
    items = Game().do(f"{ENTER} gear {gear} slugs 3")["Mara"].items
    assert (items["Scrap"].count, items["Arrows"].count) == (4, 10)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{ENTER} gear Scrap 4 arrows", "comma before or after the 4"),
        (f"{ENTER} gear 101 arrows", "from 1 to 100"),
        ("set Ada grit 1", "no field 'grit'. Choose from hp, max_hp"),
        ("inflict Ada gloom", "no condition 'gloom'. Choose from .*snared"),
    ],
)
def test_what_cannot_be_read_is_refused_with_the_way_out(text, words):
    refused(Game(pc()), text, words, Refused)


def test_the_gm_carries_out_a_swap_of_minds():
    game = Game(pc(), pc("Bo")).fight("Mind Leeches", "Raider", first=False)
    game.do("Mind Leeches attack Ada", 18, 1, 1)
    game.do("side Ada foes").do("side Mind Leeches party").do("next Ada")
    assert best(game) in ("Ada attack Bo", "Ada attack Mind-Leeches")
    game.do("next Mind Leeches")
    assert best(game) in ("Mind-Leeches attack Ada", "Mind-Leeches attack Raider")
    game.do("side Ada party").do("side Mind Leeches foes").do("cure Ada mind swapped")
    assert (game["Ada"].side, game.conditions("Ada")) == ("party", [])
