"""B1 to B6: squares, terrain, zones and sight."""

from random import Random

import pytest

from game import Order
from game.rules.board.paths import Reach
from game.rules.board.sight import Sight
from game.rules.board.squares import distance, step
from game.rules.board.zones import Link
from game.rules.core.events import Checked, Halted, Moved
from game.rules.vehicles.routes import going
from tests import tabletop as kit
from tests.tabletop import HERO, RIFLEMAN, TANK, Table, blue, board, column, figure, red, strips

FAR_OFF = red("x", HERO, (31, 8))


def line(plan, a, b, levels=None, smoke=(), hulls=()):
    smoke = tuple((frozenset(squares), tall) for squares, tall in smoke)
    return Sight(board(plan, levels=levels), frozenset(), tuple(map(frozenset, hulls)), smoke).line(a, b)


def test_b1_directions_run_clockwise_from_north_at_the_top():
    expected = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
    assert [step((0, 0), direction) for direction in range(1, 9)] == expected


def test_b2_a_diagonal_step_is_one_and_a_half():
    assert [distance((0, 0), end) for end in ((3, 0), (2, 2), (4, 1))] == [3, 3, 4.5]
    assert Reach(board("... ... ..."), (0, 0)).cost((2, 2)) == 3


def test_b2_no_step_cuts_a_walls_corner():
    assert Reach(board(".# .."), (0, 0)).path((1, 1)) == ((0, 0), (0, 1), (1, 1))


def test_b2_a_figure_passes_through_friends_but_not_enemies():
    corridor = board("......", [("A", "neutral", 0, 0, 5, 0)])
    table = Table(blue("a", HERO, (0, 0)), blue("b", HERO, (1, 0)), red("x", HERO, (3, 0)), on=corridor)
    assert table.refusal(Order("a", "move", target=(4, 0))) == "A12"
    assert table.round(Order("a", "move", target=(2, 0)))["a"].at == (2, 0)


def test_b2_a_figure_never_stops_on_another_unit():
    table = Table(blue("a", HERO, (0, 0)), blue("b", HERO, (1, 0)), FAR_OFF)
    assert table.refusal(Order("a", "move", target=(1, 0))) == "B2"


def test_b2_a_move_into_an_unseen_unit_stops_short_and_reveals_it():
    table = Table(blue("a", HERO, (0, 0)), red("x", HERO, (3, 0)), on=board("...,.."), dice=(20,))
    assert table.spotted() == set()
    table.round(Order("a", "move", target=(5, 0)))
    assert (table["a"].at, table.spotted(), table.event(Halted).unit) == ((2, 0), {"x"}, "a")


@pytest.mark.parametrize(("mark", "cost"), [*zip(".=/,T-D~", (1, 1, 1, 2, 2, 2, 1, 2), strict=True)])
def test_b3_costs_on_foot(mark, cost):
    assert Reach(board("." + mark), (0, 0)).cost((1, 0)) == cost


def test_b3_a_wall_cannot_be_entered():
    assert Reach(board(".#."), (0, 0)).costs() == {(0, 0): 0}


@pytest.mark.parametrize(
    ("mark", "tracks", "wheels"),
    [*zip(".=/,T-#D~", (1, 1, 1, 2, 2, 1, 0, 0, 0), (1, 1, 1, 2, 0, 0, 0, 0, 0), strict=True)],
)
def test_b3_costs_for_vehicles(mark, tracks, wheels):
    ground, pose = strips({(4, 4): mark}), ((4, 4), 3)
    assert (going(ground, TANK, pose), going(ground, kit.TRUCK, pose)) == (tracks, wheels)


@pytest.mark.parametrize("mark", ".=/,-~")
def test_b3_low_ground_leaves_sight_clear(mark):
    assert line(f".{mark * 4}.", (0, 0), (5, 0)).clear


def test_b3_the_third_square_of_woods_blocks():
    assert line("TTTT", (0, 0), (3, 0)).clear
    assert line(".T.T.T.", (0, 0), (6, 0)).blocked


def test_b3_woods_are_two_levels_tall_and_a_wall_one():
    assert line(".TTT.", (0, 0), (4, 0), "10001").blocked
    assert line(".TTT.", (0, 0), (4, 0), "20002").clear
    assert line(".#.", (0, 0), (2, 0)).blocked
    assert line(".#.", (0, 0), (2, 0), "101").clear


def test_b3_a_slope_joins_two_levels_and_anything_else_is_a_climb():
    assert (2, 0) in Reach(board("./.", levels="001"), (0, 0))
    assert (2, 0) not in Reach(board("...", levels="001"), (0, 0))
    assert (2, 0) not in Reach(board("./.", levels="002"), (0, 0))


def test_b3_a_door_is_a_wall_until_a_figure_opens_it_by_moving():
    table = Table(
        blue("a", HERO, (0, 0)), blue("b", HERO, (1, 0)), red("x", HERO, (5, 0)), on=board("..D...")
    )
    assert table.spotted() == set()
    table.round(Order("b", "move", target=(3, 0)))
    assert table.field.sight.line((0, 0), (5, 0)).clear


def test_b4_zones_are_adjacent_where_a_figure_can_step_or_climb():
    ground = strips(column(16, "#"), levels="1000")
    assert [ground.adjacent_zones(zone) for zone in "ABCD"] == [("B",), ("A",), ("D",), ("C",)]


def test_b4_a_link_may_carry_shots_but_not_figures():
    table = Table(blue("a", RIFLEMAN, (7, 4)), red("x", HERO, (17, 4)), on=strips(links=[Link(("A", "C"))]))
    assert table.refusal(Order("a", "move", target=(16, 4))) == "A12"
    assert table.round(Order("a", "shoot", target="x"), dice=(6, 5))["x"].wounds == 4


@pytest.mark.parametrize(("die", "end"), [(7, (16, 4)), (6, (7, 4))])
def test_b4_a_link_may_need_an_attribute_check(die, end):
    ground = strips(links=[Link(("A", "C"), "cunning", 9)])
    table = Table(blue("a", figure(cunning=2), (7, 4)), FAR_OFF, on=ground)
    table.round(Order("a", "move", target=(16, 4)), dice=(die,))
    assert (table["a"].at, table.event(Checked).roll.against) == (end, 9)
    assert len(table.events(Moved)) == (die == 7)


def test_b4_loose_squares_form_connected_neutral_blocks_at_most_12_across():
    ground = board(("." * 5 + "#" + "." * 24 + " ") * 13)
    for zone in ground.zones.values():
        xs, ys = zip(*zone.squares, strict=True)
        assert zone.kind == "neutral"
        assert max(xs) - min(xs) < 12 > max(ys) - min(ys)
        assert not min(xs) < 5 < max(xs)
    assert sum(len(zone.squares) for zone in ground.zones.values()) == 29 * 13


@pytest.mark.parametrize("kind", ["open", "tight", "dense", "hazardous", "neutral"])
@pytest.mark.parametrize(
    ("weapon", "favoured"),
    [(kit.KNIFE, "tight"), (kit.SPEAR, "hazardous"), (kit.AXE, "dense"), (kit.MAUL, None)],
)
def test_b5_a_melee_weapon_gives_two_in_its_favoured_zone(weapon, favoured, kind):
    table = Table(blue("a", figure(weapon), (1, 1)), red("x", HERO, (2, 1)), on=strips(A=kind))
    assert table.forecast(Order("a", "attack", target="x")).odds[0].bonus == 2 * (kind == favoured)


@pytest.mark.parametrize(
    ("weapon", "own", "targets", "bonus"),
    [
        (kit.RIFLE, "tight", "open", 2),
        (kit.RIFLE, "open", "tight", 0),
        (kit.HEAVY_GUN, "dense", "open", 2),
        (kit.PISTOL, "tight", "open", 2),
        (kit.PISTOL, "open", "open", 0),
    ],
)
def test_b5_pistols_favour_tight_zones_and_other_guns_a_target_in_the_open(weapon, own, targets, bonus):
    table = Table(blue("a", figure(weapon), (1, 1)), red("x", HERO, (9, 1)), on=strips(A=own, B=targets))
    assert table.forecast(Order("a", "shoot", target="x")).odds[0].bonus == bonus


def test_b6_higher_ground_blocks():
    assert line("...", (0, 0), (2, 0), "010").blocked
    assert line("...", (0, 0), (2, 0), "111").clear


def test_b6_a_figure_on_a_hill_sees_over_a_low_cloud():
    assert line(".......", (0, 0), (6, 0), "2000000", [([(2, 0)], 1)]).clear
    assert line(".......", (0, 0), (6, 0), "2000000", [([(2, 0)], 2)]).smoke
    assert line(".......", (0, 0), (6, 0), "2000000", [([(5, 0)], 1)]).smoke


def test_b6_vehicles_and_wrecks_block_and_figures_do_not():
    table = Table(blue("a", HERO, (0, 4)), blue("b", HERO, (1, 4)), blue("t", TANK, (9, 4)), FAR_OFF)
    assert table.field.sight.line((0, 4), (5, 4)).clear
    assert table.field.sight.line((0, 4), (15, 4)).blocked
    assert table.set("t", status="knocked out").field.sight.line((0, 4), (15, 4)).blocked


def test_b6_a_corner_blocks_only_if_both_squares_beside_it_do():
    assert line(".# ..", (0, 0), (1, 1)).clear
    assert line(".# #.", (0, 0), (1, 1)).blocked
    assert line("... ... ...", (0, 0), (2, 2), smoke=[([(1, 0)], 1)]).clear
    assert line("... ... ...", (0, 0), (2, 2), smoke=[([(1, 0)], 1), ([(0, 1)], 1)]).smoke
    assert line(".#. ... ...", (0, 0), (2, 2), smoke=[([(0, 1)], 1)]).smoke


def test_b3_a_hull_cannot_lie_across_a_cliff():
    pose = (8, 4), 3
    assert not going(strips(levels="0100"), TANK, pose)
    assert going(strips(column(7, "/"), levels="0100"), TANK, pose)


@pytest.mark.parametrize("seed", range(6))
def test_b2_a_short_flood_is_the_start_of_a_long_one(seed):
    rng = Random(seed)
    tall = board(" ".join("".join(rng.choices("....,#", k=7)) for _ in range(40)))
    start, far = rng.choice(list(tall.floor)), rng.randint(0, 9)
    band = tall.mask(square for square in tall.squares if abs(square[1] - start[1]) <= far)
    near = {square: cost for square, cost in Reach(tall, start).costs().items() if cost <= far}
    assert Reach(tall, start, far).costs() == near == Reach(tall, start, far, band).costs()
