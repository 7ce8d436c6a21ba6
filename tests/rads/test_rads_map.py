"""Movement, range and flight, with a map and without."""

from collections import deque
from random import Random

import pytest
from kit import kinds, scenario, state_of
from rads_kit import board, demon, energy, extra, fight, game, play, rad, refused

from radlog.domain.dice import Dice
from radlog.domain.rads.combat.movement import Chase, Withdraw
from radlog.domain.rads.state.grid import BattleMap, Grid, grid_of
from radlog.domain.refusal import Refused
from radlog.domain.table import Table

FIRST = "Sam balance", 8


def duel(sam="A1", thug="D1", walls=(), **keys):
    return board(walls=walls) + rad(hex=sam, gear=["Gun"]) + extra(hex=thug, **keys)


def test_a_hex_has_six_neighbours():
    grid = Grid(BattleMap(5, 5))
    assert [grid.step("C3", way) for way in grid.OFFSETS] == ["D3", "C4", "B4", "B3", "B2", "C2"]
    assert [grid.step("C2", way) for way in grid.OFFSETS] == ["D2", "D3", "C3", "B2", "C1", "D1"]


@pytest.mark.parametrize("squares", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_a_route_is_as_short_as_a_plain_search_finds(seed, squares):
    random = Random(seed)
    size = random.randint(2, 9), random.randint(2, 9)
    start, *others = random.sample(list(Grid(BattleMap(*size)).bit), size[0] * size[1])
    grid = grid_of(BattleMap(*size, tuple(others[: len(others) // 3]), squares))
    spaces, queue = {start: 0}, deque([start])
    while queue:
        here = queue.popleft()
        for there in (grid.step(here, way) for way in grid.OFFSETS):
            if there and there not in spaces and there not in grid.walls:
                spaces[there] = spaces[here] + 1
                queue.append(there)
    for goal in others:
        route = grid.route(start, grid.bit[goal], grid.floor)
        assert len(route) == spaces.get(goal, 0)
        assert all(grid.distance(*step) == 1 for step in zip((start, *route), route, strict=False))


@pytest.mark.parametrize("size", [(2, 2), (2, 7), (5, 4), (26, 3)])
def test_the_edge_is_the_outer_rows_and_columns(size):
    (width, height), grid = size, Grid(BattleMap(*size))
    inner = [it for it in grid.bit if 1 < ord(it[0]) - 64 < width and 1 < int(it[1:]) < height]
    assert grid.edge == grid.whole & ~grid.mask(inner)


@pytest.mark.parametrize(
    ("start", "end", "walls", "seen"),
    [
        ("A1", "E1", ["C1"], False),
        ("A1", "E1", ["B2", "C2"], True),
        ("A1", "C5", ["B3"], False),
        ("E1", "C5", ["D3"], False),
        ("C1", "C3", ["B2"], True),
        ("C1", "C3", ["C2"], True),
        ("C1", "C3", ["B2", "C2"], False),
        ("A1", "A3", ["A2", "E1", "E2"], True),
    ],
)
def test_a_wall_blocks_sight_but_a_line_along_a_border_needs_two(start, end, walls, seen):
    grid = Grid(BattleMap(5, 5, tuple(walls)))
    assert grid.sees(start, end) == grid.sees(end, start) == seen


@pytest.mark.parametrize("seed", range(4))
def test_in_a_crowd_a_chase_or_a_withdrawal_is_offered_just_when_it_can_be_made(seed):
    random = Random(seed)
    cast = board(6, 4, walls=random.sample(["B1", "B2", "C2", "C3", "D3", "D4", "E2"], 4))
    cast += rad() + rad("Diana") + extra(count=5, attack=0) + demon(range="thrown", attack=0)
    file = scenario('rules = "rads"' + cast)
    table = Table(file.rules.game(), *Dice.seeded(str(seed)))
    file.scenario.set_up(table)
    battle = table.game.named["Encounter 1"]

    def can_be_made(command):
        try:
            command.play(Table(table.game.copy(), table.dice, table.secret_dice))
        except Refused:
            return False
        return True

    for _ in range(60):
        options = [*battle.options(table.game)]
        if who := battle.acting:
            opponents = battle.opponents_of(table.game.named[who].side)
            for command in (Withdraw(who), *(Chase(who, it) for it in opponents)):
                assert (command in options) == can_be_made(command)
        random.choice([it for it in options if it.verb != "flee"]).run(table)


def test_a_weapon_that_lies_where_it_fell_cannot_be_given_up():
    session = game(duel(), FIRST, ("attack Thug with Gun thrown", 1))
    refused(session, "Sam drop Gun", "Gun lies on D1")


def test_six_spaces_may_be_split_around_the_action():
    session = game(duel(), FIRST, "move c1", ("attack Thug", 5))
    refused(session, "attack Thug", "used this turn's action")
    play(session, "move A1")
    refused(session, "move A5", "has 2 left")
    play(session, "move A3")
    assert (state_of(session, "Sam").hex, session.state().up()) == ("A3", ["Thug"])


def test_a_destination_is_one_action_and_options_are_steps():
    session = game(duel(), FIRST)
    steps = [it.text for it in session.options() if " step " in it.text]
    assert steps == ["Sam step east", "Sam step southeast"]
    play(session, "move to C4", "undo")
    assert state_of(session, "Sam").hex == "A1"


def test_nobody_walks_through_walls_or_fighters():
    session = game(duel(thug="B1", walls=["A2"]), FIRST)
    refused(session, "move A2", "is a wall")
    refused(session, "step east", "Thug already stands on B1")
    refused(session, "move C1", "bar every way")
    refused(session, "step west", "The map ends")


@pytest.mark.parametrize(
    ("how", "reaches", "beyond"), [("", "B1", "C1"), ("thrown", "G1", "H1")], ids=["melee", "throw"]
)
def test_melee_reaches_one_space_and_a_throw_six(how, reaches, beyond):
    refused(game(duel(thug=beyond), FIRST), f"attack Thug {how}", "spaces away")
    assert energy(game(duel(thug=reaches), FIRST, (f"attack Thug {how}", 8)), "Thug") < 20


def test_a_gun_reaches_whatever_is_in_sight():
    assert energy(game(duel(thug="T1"), FIRST, ("attack Thug with gun", 5)), "Thug") == 18
    refused(game(duel(thug="T1", walls=["K1"]), FIRST), "attack Thug with gun", "a wall")


def test_an_extra_closes_in_only_as_far_as_its_weapon_needs():
    session = game(duel(thug="J1", range="thrown"), FIRST, "pass")
    refused(session, "attack Sam", "9 spaces away")
    play(session, "chase Sam")
    assert state_of(session, "Thug").hex == "G1"


def test_a_thrown_radknife_lies_where_it_fell_until_fetched():
    session = game(duel(), FIRST, ("attack Thug thrown", 1), "pass", "pass", FIRST)
    refused(session, "attack Thug with radknife", "no Radknife in hand")
    assert "WeaponPickedUp" in kinds(play(session, "move C1"))


def test_without_a_map_all_are_in_range_and_the_action_ends_the_turn():
    session = game(rad() + extra(), FIRST)
    refused(session, "step east", "There is no map")
    play(session, ("attack Thug", 1))
    assert (session.state().up(), session.sheet("Encounter 1").map) == (["Thug"], None)


def test_the_sheets_map_gives_commands_for_a_click():
    session = game(rad() + extra(), FIRST, "map 6 by 3 walls c1 C3")
    map = session.sheet("Encounter 1", seat="Sam").map
    assert [it.label for it in map.hexes if it.blocked] == ["C1", "C3"]
    assert [(it.name, it.hex) for it in map.pieces] == [("Sam", "A2"), ("Thug", "F2")]
    session.do(map.move.format(who="Sam", hex="D2"), seat="Sam")
    session.do(map.place.format(who="Thug", hex="E2"))
    assert [it.hex for it in session.sheet("Encounter 1").map.pieces] == ["D2", "E2"]


def test_a_hidden_extra_blocks_nobody_and_appears_beside_whoever_took_its_hex():
    session = game(duel() + demon(hex="B1", hidden=True), FIRST, "move B1")
    assert len(session.sheet("Encounter 1", seat="Sam").map.pieces) == 2
    play(session, "unhide Demon")
    assert session.state(seat="Sam").named["Demon"].hex in ("A1", "C1", "A2", "B2")


def test_whoever_the_gm_brings_back_has_a_hex_of_their_own():
    session = game(duel(thug="B1") + demon(), FIRST, "set Thug energy 0", "move B1")
    play(session, "set Thug energy 5")
    assert state_of(session, "Sam").hex == "B1" != state_of(session, "Thug").hex
    play(session, "set Thug energy 0", "map 4 4", "set Thug energy 5")
    assert len({it.hex for it in session.sheet("Encounter 1").map.pieces}) == 3


def test_the_terminal_draws_the_map(radlog):
    radlog("new", "g.radlog", "--scenario", "warehouse-demon")
    drawn = radlog("sheet", "g.radlog", "Warehouse").out
    assert "  A4  @1  C4  D4  E4  F4  G4  H4  ### J4" in drawn
    assert "@1 Sam on B4" in drawn


@pytest.mark.parametrize(
    ("who", "spread", "faces", "spaces"),
    [
        (rad(), "d10 d8 d6", [7], 10),
        (rad("Sam", "brutal"), "d10 d8 d6", [8], 10),
        (rad("Sam", "speedy"), "2d6 d6 d6", [6, 6], 14),
        (rad(energy=-2), "d10 d8 d6", [7], 7),
    ],
)
def test_fleeing_adds_half_the_retreat_die_to_movement(who, spread, faces, spaces):
    session = game(board() + who + extra(), "Sam flee", (f"Sam spread {spread}", 6, *faces))
    assert fight(session).spaces == spaces
    refused(session, "attack Thug", "fleeing")


def test_flight_is_free_stacks_with_quicken_and_leaves_the_defence():
    session = game(duel(thug="B1"), FIRST, ("flee", 4), ("quicken", 3))
    assert (fight(session).spaces, energy(session, "Sam")) == (11, 23)
    assert "Defended" in kinds(play(session, "pass", ("attack Sam", 8)))


def test_aid_on_attack_does_not_help_the_retreat_die():
    spreads = "Sam balance", ("Diana balance", 1, 8)
    session = game(rad() + rad("Diana") + extra(), *spreads, ("aid Sam", 5, 5), "attack", "pass")
    play(session, ("flee", 4))
    assert fight(session).spaces == 8


def test_flight_declared_in_mid_turn_gives_its_bonus_from_the_next():
    session = game(duel("E3", "D3"), FIRST, "step east", "flee")
    assert fight(session).spaces == 5
    play(session, "pass", "pass", (*FIRST, 4))
    assert fight(session).spaces == 8


def test_rallying_gives_no_second_retreat_die_and_no_action():
    session = game(duel(thug="B1"), FIRST, ("flee", 4), "rally")
    refused(session, "attack Thug", "used this turn's action")
    assert "DiceRolled" not in kinds(play(session, "flee"))


@pytest.mark.parametrize(("hex", "outcome"), [("M3", None), ("N3", "fled")])
def test_ending_a_turn_over_twelve_spaces_from_every_enemy_is_escape(hex, outcome):
    session = game(duel("H3", "A3"), FIRST, ("flee", 1), f"move {hex}", "pass")
    assert fight(session).outcome == outcome


def test_without_a_map_escape_takes_more_than_twelve_spaces_of_running():
    session = game(rad() + extra(), FIRST, "pass", "Thug flee", "pass")
    play(session, FIRST, "pass", "pass")
    assert fight(session).fleeing == {"Thug": 12}
    play(session, FIRST, "pass", "pass")
    assert fight(session).outcome == "won"


def test_at_the_maps_edge_the_running_goes_on_beyond_it():
    session = game(duel("M1", "T1"), FIRST, "pass", "Thug flee", "pass")
    assert session.sheet("Thug").conditions == ("escaped",)


def test_the_gm_may_rule_an_escape():
    assert fight(game(duel(), "escape Sam")).outcome == "fled"


@pytest.mark.parametrize(("loss", "fleeing"), [(14, False), (15, True)])
def test_an_automated_extra_flees_at_a_quarter_of_its_energy(loss, fleeing):
    session = game(rad() + extra(fearless=False), FIRST, f"damage Thug {loss}", "pass", "auto 1")
    assert ("Thug" in fight(session).fleeing) == fleeing


def test_on_squares_a_diagonal_is_one_space():
    cast = board(9, 9, squares=True) + rad(hex="A1") + extra(hex="H8")
    session = game(cast, FIRST)
    refused(session, "attack Thug", "7 spaces away")
    play(session, "move G7", ("attack Thug", 8))
    assert energy(session, "Thug") == 16


def test_only_squares_have_a_north_and_a_south():
    session = game(duel(), FIRST)
    refused(session, "step south", "On hexes a step goes")
    play(session, "map 5 by 5 squares", "step south", "step northeast")
    assert state_of(session, "Sam").hex == "B3"
    assert session.sheet("Encounter 1").map.squares


@pytest.mark.parametrize(
    ("end", "walls", "seen"),
    [
        ("C3", ["B2"], False),
        ("C3", ["A2", "B1"], True),
        ("C2", ["B1"], True),
        ("C2", ["B1", "B2"], False),
    ],
)
def test_sight_across_squares(end, walls, seen):
    grid = grid_of(BattleMap(4, 4, tuple(walls), squares=True))
    assert grid.sees("A1", end) == grid.sees(end, "A1") == seen


def test_on_squares_a_route_keeps_straight_where_it_can():
    grid = grid_of(BattleMap(5, 5, squares=True))
    assert grid.route("A3", grid.bit["E3"], grid.floor) == ("B3", "C3", "D3", "E3")
