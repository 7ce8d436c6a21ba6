"""The laws, with every entry of the catalogues in the pool."""

from random import Random

import pytest
from rad_hack_kit import pc

from radlog.domain.dice import Dice
from radlog.domain.rad_hack import RULES
from radlog.domain.rad_hack.state.catalogues import (
    ABILITIES,
    BESTIARY,
    CONDITIONS,
    ITEMS,
    MODELS,
    PROFESSIONS,
)
from radlog.domain.refusal import Refused
from radlog.domain.table import Table
from radlog.domain.text.parser import read_command
from radlog.playtest.laws import LAWS, check
from radlog.session.scenario_files.loading import check_scenario
from radlog.session.verbs import vocabulary

PARTS = 8
PARTY = ("Ada", "Nix", "Tin", "Syb")
CLASSES = ("Human", "Mutant", "Robot", "Psionic")
SEEDS = range(2)


def share(kind, part):
    return [it.name for it in kind.entries(RULES.game())][part::PARTS]


def deal(part, copies=1):
    """A scenario and the GM's commands for it. All hands together hold everything."""
    items, abilities = (
        share(ITEMS, part),
        ABILITIES.entries(RULES.game())[part::PARTS],
    )
    characters = [
        pc(who, kind, 25, [*items[n::4], "Energy Pack"], level=3, slugs=99, ability_die=8,
           abilities=[it.name for it in abilities if it.kind == learns])
        for n, (who, kind, learns) in enumerate(
            zip(PARTY, CLASSES, ("", "mutation", "module", "power"), strict=True)
        )
    ]  # fmt: skip
    (car,), creatures = share(MODELS, part), share(BESTIARY, part)
    data = {
        "characters": characters,
        "enemies": [
            {"name": name, "at": "nearby", "hp": 12, "count": copies} for name in creatures
        ],
        "vehicles": [{"name": "Ride", "model": car, "crew": ["Ada"]}],
        "house": {"deadlier_combat": part == 3, "flat_enemy_damage": part == 5},
    }
    each = (
        *[f"use {it.name}" for it in abilities],
        *[f"use {it.name} on {creatures[0]}" for it in abilities],
        *[
            f"{verb} {it}"
            for it in items[:4]
            for verb in ("use", "buy", "sell", "equip", "stow", "drop")
        ],
        *(
            "board Ride wheel",
            "alight",
            "drive away",
            "flee",
            "salvage Ride",
            "fix Ride",
            "direct home",
        ),
    )
    rulings = [
        *[f"create New{n} profession {it}" for n, it in enumerate(share(PROFESSIONS, part))],
        *[f"inflict {who} {it}" for it in share(CONDITIONS, part) for who in ("Ada", creatures[1])],
        *[f"loot Ada {it}" for it in items[:3]],
        *[f"add {creatures[0]}", f"add Lurker like {creatures[2]} hidden", "unhide Lurker"],
        *[f"{verb} {who}" for who in PARTY for verb in ("recover", "leave", "join", "level up")],
        *[f"mishap {who} {it}" for who in PARTY[1:] for it in ("reversed", "backlash", "ally Ada")],
        *["create Bot Robot choose", "create Freak Mutant", "create Seer Psionic", "wander"],
        *["start", "start", "start Nix Lurker", "end", "end", "end sitting", "rest", "rest long"],
        *["wait 2 minutes", "wait 1 month", "zone high", "zone none", "damage Ride 30"],
        *["set Nix rads 3", "set Ada STR 2", "set Tin hp 0", "damage Syb 30 nonlethal"],
        *["remove Ride", "remove Tin", f"remove {creatures[1]}", f"reaction {creatures[0]}"],
        *["add Tank hd 1 machine", "overrule Tank", "Ada order attack Tank"],
        *["Ada order protect Tin", "reaction Lurker", f"heal {creatures[0]} 2"],
        *["place Ada distant", "Nix always reaction ask", "heal Ada 5", "recover Syb spared"],
    ]
    return check_scenario("", data, RULES), rulings, [f"{who} {it}" for who in PARTY for it in each]


def fight_at_random(part, copies=1):
    """The game before each of a fight's first actions."""
    random = Random(part)
    table = Table(RULES.game(), *Dice.seeded(str(part)))
    deal(part, copies)[0].scenario.set_up(table)
    for _ in range(60):
        if table.game.active:
            yield table.game
            random.choice(list(table.game.options())).run(table)


@pytest.mark.parametrize(("n", "law"), list(enumerate(LAWS)))
def test_the_catalogues_keep_the_law(n, law):
    file, rulings, actions = deal(n % PARTS)
    check(law, file, rulings + actions[::5], games=1, steps=30)


@pytest.mark.parametrize("part", range(PARTS))
def test_long_random_play_replays_and_breaks_no_invariant(part):
    file, rulings, actions = deal(part)
    for seed in SEEDS:
        random, dice = Random(seed), Dice.seeded(str(seed))

        def pick(_, options, random=random):
            return random.choice(list(options))

        table, replayed, public = Table(RULES.game(), *dice, pick), RULES.game(), RULES.game()
        file.scenario.set_up(table)
        for _ in range(150):
            for n, event in enumerate(table.events):
                event.tell()
                event.apply_in(replayed)
                if n not in table.sealed:
                    event.apply_in(public)
            game = table.game
            assert (game, game.fault()) == (replayed, None)
            options = list(game.options())
            assert options or not game.active
            table = Table(game.copy(), *dice, pick)
            if options and random.random() < 0.6:
                RULES.greedy(game, options)
                random.choice(options).run(table)
                continue
            try:
                text = random.choice(random.choice((rulings, actions)))
                read_command(text, vocabulary(RULES), game).play(table)
            except Refused:
                assert not table.events, f"{text} was refused too late"
        assert [public.sheet(it) for it in public.named.values()]


@pytest.mark.parametrize("part", range(PARTS))
def test_greedy_chooses_alike_whether_or_not_it_lists_every_option(part):
    for game in fight_at_random(part, copies=2):
        fight = game.named[game.active[0]]
        assert RULES.best(game, fight) == RULES.greedy(game, [*fight.options(game)])
