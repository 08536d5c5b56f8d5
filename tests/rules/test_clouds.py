"""S1 to S5 and S13: clouds, wind and artillery."""

import pytest

from game import Order
from game.rules.board.squares import step
from game.rules.core.events import Attacked, Ordered
from game.rules.core.scenario import Wind
from game.rules.ordnance.events import ShellLanded
from game.rules.smoke.events import Drifted, Smoke, WindBlew
from tests import tabletop as kit
from tests.tabletop import HERO, Table, battery, blue, board, column, figure, red, strips

PLAIN = board(("." * 40 + " ") * 40)
EAST = Wind(3, 1)


def sky(*clouds, on=PLAIN, **options):
    return Table(blue("a", HERO, (0, 0)), red("x", HERO, (1, 0)), clouds=clouds, on=on, **options)


def history(table, turns=5):
    """How many squares the one cloud covers on each turn that it lasts."""
    sizes = []
    while table.field.clouds and len(sizes) < turns:
        (cloud,) = table.field.clouds
        assert cloud.age == len(sizes) + 1
        sizes.append(len(cloud.squares))
        table.round()
    return sizes


@pytest.mark.parametrize(
    ("size", "squares", "levels"), [("grenade", 1, 1), ("small", 9, 2), ("medium", 21, 3), ("large", 29, 3)]
)
def test_s1_a_new_cloud_is_round(size, squares, levels):
    (cloud,) = sky((size, (20, 20)), wind=EAST).field.clouds
    assert (len(cloud.squares), cloud.levels, cloud.age) == (squares, levels, 1)
    assert cloud.squares == {(y, x) for x, y in cloud.squares}


@pytest.mark.parametrize(
    ("size", "sizes"),
    [("grenade", [1]), ("small", [9, 1]), ("medium", [21, 5, 1]), ("large", [29, 11, 5, 1])],
)
def test_s1_a_cloud_shrinks_and_goes_by_the_table(size, sizes):
    assert history(sky((size, (20, 20)), wind=EAST)) == sizes


def test_s1_an_older_cloud_is_an_ellipse_along_the_wind():
    def shape(toward):
        (cloud,) = sky(("large", (20, 20)), wind=Wind(toward, 1)).round().field.clouds
        return {(x - cloud.at[0], y - cloud.at[1]) for x, y in cloud.squares}

    block = {(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
    assert shape(3) == block | {(-2, 0), (2, 0)}
    assert shape(1) == block | {(0, -2), (0, 2)}
    assert shape(4) == block


def test_s1_in_a_calm_it_shrinks_round():
    assert history(sky(("large", (20, 20)))) == [29, 21, 9, 1]


def test_s2_every_lasting_shell_lasts_four_turns():
    assert history(sky(("small", (20, 20)), lasting_smoke=True)) == [9, 5, 1, 1]


@pytest.mark.parametrize(("grenade", "sizes"), [(kit.SMOKE, [1, 1]), (kit.POT, [9, 1])])
def test_s2_a_lasting_grenade_lasts_three_turns(grenade, sizes):
    table = Table(blue("a", figure(grenades=[grenade]), (1, 4)), red("x", HERO, (31, 0)), lasting_smoke=True)
    table.round(Order("a", "grenade", grenade.key, (9, 4)), dice=(9, 9))
    assert len(table.field.clouds[0].squares) == sizes[0]
    assert len(table.round().field.clouds[0].squares) == sizes[1]
    assert table.round().field.clouds == ()


def test_s3_no_wind_is_rolled_until_there_is_a_cloud_to_move():
    assert sky(wind="constant").round().field.wind is None
    assert sky(fires=[(9, 9)], wind="random").round().field.wind is None


def test_s3_constant_wind_keeps_its_first_roll():
    table = sky(("large", (20, 20)), wind="constant")
    assert table.field.wind is None
    assert table.round(dice=(5, 2)).field.wind == Wind(toward=5, inches=2)
    assert table.round().field.clouds[0].at == (20, 28)


def test_s3_random_wind_is_rolled_each_turn():
    table = sky(("large", (20, 20)), wind="random").round(dice=(5, 2)).round(dice=(7, 1))
    assert table.field.clouds[0].at == (18, 24)


@pytest.mark.parametrize("toward", range(1, 9))
def test_s4_a_cloud_drifts_two_squares_an_inch_or_the_diagonal_table(toward):
    table = (2, 4, 6, 8, 10, 12) if toward % 2 else (1, 3, 4, 5, 7, 8)
    for inches, squares in enumerate(table, 1):
        (cloud,) = sky(("large", (20, 20)), wind=Wind(toward, inches)).round().field.clouds
        assert cloud.at == step((20, 20), toward, squares)


def test_s4_walls_do_not_stop_a_cloud():
    assert sky(("large", (7, 4)), on=strips(column(8, "#")), wind=EAST).round().field.clouds[0].at == (9, 4)


def test_s4_a_cloud_is_gone_only_when_wholly_off_the_map():
    table = sky(("large", (39, 20)), wind=EAST)
    assert len(table.field.clouds[0].squares) == 18
    assert table.round().field.clouds[0].squares == {(39, 20)}
    assert table.round().field.clouds == ()


def test_s4_overlapping_clouds_keep_their_own_ages():
    table = sky(("small", (20, 20)), ("large", (20, 20))).round().round()
    assert [cloud.size for cloud in table.field.clouds] == ["large"]
    assert table.field.sight.line((15, 20), (25, 20)).smoke


def gunners(*more, guns=None, **options):
    sides = {"batteries": (guns or battery(),)}, {}
    return Table(blue("a", HERO, (0, 4)), red("z", HERO, (31, 8)), *more, sides=sides, **options)


def plot(verb="smoke", target=(12, 4), shells=1, end=None):
    return Order("guns", verb, target=target, shells=shells, end=end)


def test_s4_the_phase_is_wind_drift_shells_then_plotting_so_a_new_cloud_stays_put():
    table = gunners(clouds=[("large", (20, 4))], wind=EAST).answer(plot()).round(dice=(12,))
    kinds = WindBlew, Drifted, ShellLanded
    assert (tuple(map(type, table.events(kinds))), table.decision.kind) == (kinds, "plot")
    assert [(c.at, c.age) for c in table.answer().event(Smoke).clouds] == [((22, 4), 2), ((12, 4), 1)]
    assert [(c.at, c.age) for c in table.round().field.clouds] == [((24, 4), 3), ((14, 4), 2)]


def test_s5_a_mission_is_secret_and_lands_in_a_line_next_turn():
    table = gunners().answer(plot(target=(8, 4), shells=3, end=(16, 4)))
    assert (table.field.clouds, table.events(Ordered, seen_by=1), table.view(1).missions) == ((), [], ())
    table.round(dice=(1, 1, 1))
    assert [(c.at, c.size) for c in table.field.clouds] == [((x, 4), "medium") for x in (8, 12, 16)]
    assert table.view().shells["guns"].smoke == 3


def test_s5_a_mission_is_at_most_three_shells_and_no_more_than_the_stock():
    assert gunners().refusal(plot(shells=4, end=(16, 4))) == "S5"
    table = gunners(guns=battery(smoke=1, explosive=0))
    assert [table.refusal(order) for order in (plot(shells=2, end=(16, 4)), plot("explosive"))] == ["S5"] * 2
    assert table.answer(plot()).round(dice=(1,)).decision.kind == "orders"


def test_s5_every_shell_needs_a_square_that_the_side_could_see_but_for_smoke():
    table = gunners(on=strips(column(14, "#")), clouds=[("large", (6, 4))])
    assert table.refusal(plot()) is None
    assert table.refusal(plot(shells=2, end=(16, 4))) == "S5"


def test_s5_an_opening_mission_goes_anywhere_and_lands_on_turn_one():
    table = gunners(guns=battery(opening=True), on=strips(column(8, "#")), wind=EAST).answer(
        plot(), dice=(1,)
    )
    assert (table.field.turn, table.field.clouds[0].at, table.field.clouds[0].age) == (1, (12, 4), 1)


def test_s5_a_shell_that_misses_puts_its_smoke_where_it_scatters():
    table = gunners().answer(plot()).round(dice=(13, 3, 5))
    assert table.field.clouds[0].at == (17, 4)
    assert [(shell.at, shell.aim) for shell in table.events(ShellLanded, seen_by=1)] == [((17, 4), None)]


@pytest.mark.parametrize("verb", ["smoke", "explosive"])
def test_s5_a_shell_that_scatters_off_the_map_does_nothing(verb):
    table = gunners().answer(plot(verb, (12, 0))).round(dice=(20, 1, 6))
    assert (table.event(ShellLanded).at, table.field.clouds, table.events(Attacked)) == ((12, -6), (), [])


def test_s5_an_explosive_shell_attacks_everything_under_its_template():
    table = gunners(blue("b", HERO, (10, 4)), red("x", HERO, (12, 7)), red("t", kit.TANK, (15, 4)))
    table.answer(plot("explosive")).round(dice=(1, 6, 5, 20))
    assert ([event.target for event in table.events(Attacked)], table["b"].wounds) == (["b", "t"], 3)


def test_s13_a_fire_keeps_a_fixed_small_cloud():
    table = sky(fires=[(9, 9)], wind=Wind(3, 6))
    assert history(table, turns=8) == [9] * 8
    assert table.field.clouds[0].at == (9, 9)
