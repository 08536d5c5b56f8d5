"""The optional rules."""

from dataclasses import replace
from random import Random

import pytest

from game import Order
from game.rules.board.altered import altered
from game.rules.board.paths import Reach
from game.rules.board.sight import Sight
from game.rules.board.sweep import trace_all
from game.rules.cards.grid import GridWeapon
from game.rules.core.events import Burnt, FoundChanged, Overlooked, Spotted
from game.rules.core.scenario import Wind
from game.rules.core.spotting import search_check
from game.rules.foresight.smoke import fire_chances
from game.rules.smoke.events import Smoke
from tests import tabletop as kit
from tests.rules.skirmish import random_board
from tests.tabletop import HERO, RIFLEMAN, TANK, GridTable, Table, blue, keep, labels, red

A, FAR = blue("a", RIFLEMAN, (2, 4)), red("x", HERO, (30, 4))
SHOT = Order("a", "shoot", target="x")
FIRE, RUIN, EAST = ("fire",), ("ruin",), Wind(3, 1)
ROW = kit.strips({(x, 1): "H" for x in range(9, 14)})
WALL = kit.strips(kit.column(16, "#"))
GUNS = {"batteries": (kit.battery(size="small"),)}, {}


@pytest.mark.parametrize(("options", "defence"), [((), 10), (("cover",), 12)])
def test_o1_terrain_adds_half_its_cover_under_arena(options, defence):
    table = Table(A, red("x", HERO, (10, 4)), on=kit.strips({(9, 4): "-"}), options=options)
    assert table.forecast(SHOT).odds[0].against == defence
    assert table.round(SHOT, dice=(6, 5))["x"].wounds == (4 if defence == 10 else 5)


def test_o1_it_counts_against_a_blast_and_not_in_melee():
    thrower = blue("a", kit.figure(grenades=[kit.FRAG]), (9, 4))
    table = Table(
        thrower, red("x", HERO, (14, 4)), on=kit.strips({(14, 4): ","}), options=("cover",), dice=[1]
    )
    assert table.forecast(Order("a", "grenade", "frag", (14, 4))).odds[1].against == 11
    assert table.forecast(Order("a", "attack", target="x")).odds[0].against == 10


def lurking(x, *watchers):
    on = kit.strips({(x, 4): ","})
    return Table(*(watchers or [A]), red("x", HERO, (x, 4)), on=on, options=("concealment",))


def test_o2_a_side_makes_one_check_a_turn_with_its_best_observer():
    table = lurking(12, A, blue("b", HERO, (7, 4)), blue("c", HERO, (1, 1)))
    missed = table.round(dice=[8]).event(Overlooked)
    assert (missed.observer, labels(missed.roll.assessment)) == ("b", {"distance": 3})
    assert table.round(dice=[7]).event(Spotted).unit == "x"


def test_o2_it_is_impossible_far_off():
    assert not lurking(23).round().spotted()


def test_o2_a_still_figure_fifteen_squares_from_the_keenest_squad_stays_hidden_three_times_in_four():
    table = lurking(17, blue("a", replace(HERO, spot=14), (2, 4)))
    chance = search_check(table.field, table["a"], table["x"]).chance
    assert chance > 0 and (1 - chance) ** 3 >= 0.75


@pytest.mark.parametrize(("options", "hidden"), [((), False), (("concealment",), True)])
def test_o2_a_vehicle_that_keeps_still_beside_a_hedgerow_lies_hidden_until_it_drives(options, hidden):
    table = Table(blue("t", TANK, (6, 3), 3), FAR, on=ROW, options=options)
    assert (table["t"].hidden, table.spotted(1)) == (hidden, set() if hidden else {"t"})
    assert table.round(Order("t", "drive", target=(5, 3))).spotted(1) == {"t"}


@pytest.mark.parametrize("options", [(), ("suppression",)])
def test_o3_a_suppressed_figure_is_at_minus_two_until_the_end_of_the_next_turn(options):
    table = Table(A, red("x", RIFLEMAN, (9, 4)), options=options)
    table.round(Order("a", "suppress", target="x"), dice=(12, 1)).answer()
    reply = Order("x", "shoot", target="a")
    assert table.forecast(reply).odds[0].bonus == -2 * len(options)
    assert table.answer().answer().forecast(reply).odds[0].bonus == 0


def test_o3_meets_s12_under_grid_pinning_fire_shakes_even_when_it_misses():
    units = blue("a", kit.fighter(kit.AUTOMATIC), (2, 4)), red("x", RIFLEMAN, (9, 4))
    table = GridTable(*units, options=("suppression",)).do("pin", (9, 4), dice=keep(1))
    assert labels(table.odds("shoot", "a"))["shaken"] == -2


def test_o4_fire_spreads_most_readily_downwind_and_gives_off_drifting_smoke():
    table = Table(A, FAR, on=ROW, fires=[(11, 1)], wind=EAST, options=FIRE, dice=(12, 2))
    assert table.field.flames == {(11, 1), (12, 1)}
    assert fire_chances(table.field) == {(13, 1): 0.6, (10, 1): 0.05}
    clouds = table.round(dice=(13, 2)).event(Smoke).clouds
    assert [(c.source, c.at, c.age) for c in clouds] == [
        *(("fire", (11, 1), 2), ("fire", (12, 1), 2), ("plume", (13, 1), 2), ("plume", (11, 1), 1)),
    ]


def test_o4_without_the_option_a_fire_is_only_its_cloud():
    table = Table(A, FAR, on=ROW, fires=[(3, 4), (11, 1)], wind=EAST).round(Order("a", "move", target=(3, 4)))
    assert ([cloud.source for cloud in table.field.clouds], table["a"].wounds) == (["fire"] * 2, 5)


def test_o4_the_number_of_fires_has_a_limit():
    tables = replace(kit.TABLES, options=replace(kit.TABLES.options, most_fires=2))
    table = Table(A, FAR, on=ROW, fires=[(11, 1)], wind=EAST, options=FIRE, tables=tables, dice=[1])
    assert len(table.round().field.flames) == 2


@pytest.mark.parametrize("kind", [Table, GridTable])
def test_o4_no_figure_ends_a_move_in_fire(kind):
    table = kind(A, FAR, fires=[(4, 4)], options=FIRE)
    assert table.refusal(Order("a", "move", target=(4, 4))) and not table.refusal(
        Order("a", "move", target=(5, 4))
    )


def test_o4_one_caught_by_the_fire_is_burnt_and_again_if_it_stays():
    table = Table(
        blue("a", HERO, (13, 1)),
        FAR,
        on=kit.strips({(13, 1): ","}),
        fires=[(12, 1)],
        options=FIRE,
        dice=[3],
    )
    assert (table.event(Burnt).unit, table["a"].wounds, table["a"].hidden) == ("a", 4, False)
    assert table.round()["a"].wounds == 3


def test_o4_under_grid_the_burn_is_a_die():
    table = GridTable(A, FAR, fires=[(2, 4)], options=FIRE).answer().answer(dice=[4])
    assert table["a"].wounds == 16


def test_o4_meets_s12_under_grid_a_move_through_flames_is_pinned_on_the_far_side():
    units = blue("a", kit.fighter(kit.AUTOMATIC), (2, 2)), red("x", RIFLEMAN, (12, 7))
    table = GridTable(*units, options=FIRE).do("pin", (12, 2))
    burning = GridTable(*units, fires=[(x, 3) for x in range(9, 16)], options=FIRE).field.clouds
    table.state = replace(table.state, field=replace(table.field, clouds=burning))
    assert (12, 3) in table.field.pinning[0].area
    table.do("move", (12, 2), dice=keep(1))
    assert table["x"].at == (12, 2)
    assert [list(pin.victims) for pin in table.field.pinning] == [["x"]]


def test_o4_flame_lights_the_nearest_fuel():
    flamer = replace(kit.BLAST, burst=replace(kit.BLAST.burst, grid=GridWeapon(ignites=True)))
    table = GridTable(blue("a", kit.fighter(abilities=[flamer]), (10, 6)), FAR, on=ROW, options=FIRE)
    assert table.do("blast", (10, 2), "blast", dice=[15]).field.flames == {(10, 1)}


def test_o4_meets_o5_a_shell_lights_a_hedgerow_and_leaves_rubble():
    table = Table(A, FAR, on=ROW, sides=GUNS, options=("fire", "ruin"))
    table.answer(Order("guns", "explosive", target=(9, 1), shells=1)).round(dice=(1, 8))
    assert table.field.flames == {(9, 1)}
    assert table.field.altered == {((9, 1), "rough"), ((10, 1), "rough")}


def test_o4_a_burning_wreck_lights_what_is_beside_it():
    table = Table(A, red("t", TANK, (6, 3), 3), FAR, on=kit.strips({(9, 1): "T"}), options=FIRE)
    assert table.set("t", status="knocked out", burning=True).round(dice=[3]).field.flames == {(9, 1)}


def test_o5_a_main_gun_makes_a_breach_that_joins_two_zones():
    shot, tank = Order("t", "main_gun", target=(16, 4)), blue("t", TANK, (9, 4), 3)
    assert Table(tank, FAR, on=WALL).refusal(shot) == "V3"
    table = Table(tank, FAR, on=WALL, options=RUIN)
    assert "C" not in table.field.board.adjacent_zones("B")
    board = table.round(shot).field.board
    assert [board.terrain_at((16, y)) for y in (2, 3, 4, 5)] == ["wall", "rough", "rough", "rough"]
    assert ("C" in board.adjacent_zones("B"), table.spotted(), table["t"].loaded) == (True, {"x"}, False)


@pytest.mark.parametrize("kind", [Table, GridTable])
def test_o5_a_charge_is_used_up_on_a_wall(kind):
    table = kind(blue("a", kit.figure(grenades=[kit.MINE]), (15, 4)), FAR, on=WALL, options=RUIN)
    table.answer(Order("a", "breach", "mine", (16, 4))).answer()
    assert (len(table.field.altered), table["a"].charges) == (3, [])


@pytest.mark.parametrize(("options", "left"), [((), "low_wall"), (RUIN, "rough")])
def test_o5_tracks_flatten_a_low_wall(options, left):
    table = Table(blue("t", TANK, (4, 4), 3), FAR, on=kit.strips(kit.column(8, "-")), options=options)
    assert table.round(Order("t", "drive", target=(11, 4)), dice=[1]).field.board.terrain_at((8, 4)) == left


def test_o5_a_side_learns_of_a_change_when_it_sees_the_square():
    on = kit.strips({(3, 4): "-", **{(24, y): "#" for y in range(1, 9)}})
    sapper = blue("a", kit.figure(grenades=[kit.MINE]), (2, 4))
    table = Table(sapper, red("x", HERO, (25, 4)), on=on, options=RUIN).round(
        Order("a", "breach", "mine", (3, 4))
    )
    assert [table.view(side).field.board.terrain_at((3, 4)) for side in (0, 1)] == ["rough", "low_wall"]
    assert table.round(Order("x", "move", target=(23, 0))).event(FoundChanged) == FoundChanged(1, ((3, 4),))
    assert table.view(1).field.board.terrain_at((3, 4)) == "rough"


@pytest.mark.parametrize("seed", range(8))
def test_o5_a_patched_board_is_the_board_worked_out_afresh(seed):
    rng = Random(seed)
    first = random_board(rng)
    changes = {square: rng.choice(list(first.grounds)) for square in rng.sample(first.squares, 30)}
    patched = altered(first, frozenset(changes.items()))
    fresh = replace(first, terrain=patched.terrain, named_zones=tuple(patched.zones.values()))
    assert set(patched.floor) == set(fresh.floor) and all(map(patched.zone_at, patched.floor))
    assert all(set(zone.squares) <= set(patched.zones[name].squares) for name, zone in first.zones.items())
    assert all(patched.adjacent_zones(zone) == fresh.adjacent_zones(zone) for zone in first.zones)
    for start in rng.sample(list(fresh.floor), 5):
        assert Reach(patched, start, 12).costs() == Reach(fresh, start, 12).costs()
        ours, theirs = (Sight(board, frozenset(), (), ()) for board in (patched, fresh))
        assert all(ours.line(start, end) == theirs.line(start, end) for end in fresh.squares)
        assert (trace_all(ours, start)[0] == trace_all(theirs, start)[0]).all()
