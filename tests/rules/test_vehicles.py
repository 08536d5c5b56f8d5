"""V1, V2, V6 to V8: a vehicle's shape, its actions, bogging and dischargers."""

from dataclasses import replace

import pytest

from game import Order
from game.rules.arena.events import StepBegan
from game.rules.core.events import Attacked, Checked, Halted, Lapsed
from game.rules.core.scenario import Wind
from game.rules.smoke.events import SmokePlaced
from game.rules.vehicles.events import CrewWorked, Drove
from tests import tabletop as kit
from tests.tabletop import HERO, TANK, Table, blue, column, figure, red, strips

FIRE, LOAD = Order("t", "main_gun", target="x"), Order("t", "load")
GUN = Order("t", "machine_gun", "coax", "x")
SCREEN = Order("t", "dischargers")
FITTED = replace(TANK, dischargers=12)


def tank(*more, card=TANK, facing=3, turret=None, enemy=HERO, at=(25, 4), **options):
    """Facing east, the hull covers columns 2 to 6 of rows 3 to 5."""
    return Table(blue("t", card, (4, 4), facing, turret), red("x", enemy, at), *more, **options)


def drive(x, y=4, **extras):
    return Order("t", "drive", target=(x, y), **extras)


def test_v1_a_tank_covers_three_by_five_squares_along_its_facing():
    assert tank()["t"].hull == {(x, y) for x in range(2, 7) for y in range(3, 6)}
    assert tank(facing=1)["t"].hull == {(x, y) for x in range(3, 6) for y in range(2, 7)}
    slanted = tank(facing=4)["t"].hull
    assert ((5, 5) in slanted, (6, 2) in slanted) == (True, False)


def test_v1_a_figure_cannot_pass_through_a_hull():
    table = tank(blue("a", HERO, (4, 2)))
    assert table["t"].hull.isdisjoint(table.forecast(Order("a", "move", target=(4, 6))).path)


def test_v2_a_vehicle_has_two_actions():
    table = tank()
    assert table.refusal(GUN, after=[GUN]) is None
    assert table.refusal(GUN, after=[GUN, GUN]) == ""


@pytest.mark.parametrize(
    ("order", "dice", "kind", "step"),
    [
        (SCREEN, (), CrewWorked, 1),
        (GUN, (1, 1), Attacked, 2),
        (drive(5), (), Drove, 4),
        (Order("t", "bail_out"), (), CrewWorked, 5),
        (FIRE, (1, 1), Attacked, 6),
    ],
)
def test_v2_each_action_has_its_step(order, dice, kind, step):
    events = tank(card=FITTED, dice=(1,)).round(order, dice=dice).events((StepBegan, kind))
    assert [events[i - 1].step for i, event in enumerate(events) if isinstance(event, kind)] == [step]


def test_v2_each_drive_covers_its_speed():
    table = tank()
    assert (table.refusal(drive(12)), table.refusal(drive(13))) == (None, "V2")
    assert table.round(drive(12), drive(20))["t"].at == (20, 4)


def test_v2_it_reverses_and_turns_and_the_turret_turns_with_the_hull():
    assert tank().round(drive(2))["t"].facing == 3
    turned = tank(turret=4).round(drive(4, facing=1))["t"]
    assert (turned.facing, turned.turret) == (1, 2)


def test_v2_the_main_gun_must_be_loaded_between_shots():
    table = tank()
    assert (table.refusal(FIRE, after=[FIRE]), table.refusal(LOAD)) == ("V2", "V2")
    assert table.round(FIRE, dice=(1, 1)).refusal(FIRE) == "V2"
    assert not table.round(LOAD, FIRE, dice=(1, 1))["t"].loaded
    assert tank().round(FIRE, LOAD, dice=(1, 1))["t"].loaded


def test_v2_the_turret_turns_ninety_degrees_with_each_action():
    swing = Order("t", "wait", turret=7)
    assert tank().round(swing)["t"].turret in (1, 5)
    assert tank().round(swing, swing)["t"].turret == 7
    assert tank(turret=1).round(FIRE, dice=(1, 1))["t"].turret == 3
    assert tank(turret=7).round(FIRE).event(Lapsed).why.rule == "V2"


def test_v2_the_main_gun_is_forecast_from_where_the_drive_ends():
    table = tank(enemy=TANK, at=(14, 4), card=replace(TANK, main_gun=replace(kit.LAUNCHER, kind="gun")))
    (odds,) = table.forecast(FIRE, after=[drive(2)]).odds
    assert (table.forecast(FIRE).odds[0].against, odds.against) == (15, 9)
    assert table.round(drive(2), FIRE, dice=(20,)).event(Attacked).roll.assessment == odds


def test_v2_the_main_gun_is_forecast_with_the_turret_as_the_first_action_leaves_it():
    table = tank(turret=7)
    assert table.forecast(FIRE).warning
    assert not table.forecast(FIRE, after=[Order("t", "wait", turret=1)]).warning


def test_v2_a_crew_that_bails_out_becomes_figures():
    table = tank().round(Order("t", "bail_out"))
    assert (table["t"].status, table.decision.actors) == ("abandoned", ("t/1", "t/2"))


def test_b2_a_vehicle_stops_short_of_an_unseen_one():
    table = tank(enemy=TANK, at=(13, 4), fires=[(13, 4)], clouds=[("large", (13, 4))])
    assert table.spotted() == set()
    table.round(drive(12), dice=(1,))
    assert (table["t"].at, table.event(Halted).unit, table.spotted()) == ((9, 4), "t", {"x"})


@pytest.mark.parametrize(("die", "end"), [(12, 12), (13, 10)])
def test_v6_smoke_costs_nothing_but_a_failed_check_at_plus_two_stops_it_once_clear(die, end):
    table = tank(clouds=[("grenade", (7, 4))]).round(drive(12), dice=(die,))
    assert (table["t"].at, table["t"].stuck) == ((end, 4), False)


@pytest.mark.parametrize("mark", ",T-")
@pytest.mark.parametrize(("die", "stuck"), [(14, False), (15, True)])
def test_b3_bad_ground_needs_a_bog_check(mark, die, stuck):
    table = tank(on=strips(column(7, mark))).round(drive(7), dice=(die,))
    assert (table["t"].stuck, table["t"].at) == (stuck, (5 if stuck else 7, 4))


def test_v6_a_failure_in_rough_ground_leaves_it_stuck_until_an_action_passes_a_check():
    table = tank(on=strips({(7, 4): ","}), clouds=[("grenade", (7, 4))]).round(drive(7), dice=(13,))
    assert table["t"].stuck
    assert table.round(drive(3), dice=(15,))["t"].stuck
    table.round(drive(3), dice=(14,))
    assert (table["t"].stuck, table["t"].at) == (False, (5, 4))


@pytest.mark.parametrize(("die", "refusal"), [(12, None), (13, "V7")])
def test_v7_dischargers_are_fitted_on_a_d20_at_the_start(die, refusal):
    table = tank(card=FITTED, dice=(die,))
    assert (table.event(Checked).roll.against, table.refusal(SCREEN)) == (12, refusal)


@pytest.mark.parametrize(
    ("turret", "squares"),
    [
        (3, {(7, y) for y in range(2, 7)} | {(6, 2), (6, 6)}),
        (1, {(x, 2) for x in range(1, 8)} | {(1, 3), (7, 3)}),
    ],
)
def test_v8_the_screen_covers_the_turrets_face_and_one_square_round_each_corner(turret, squares):
    table = tank(card=FITTED, turret=turret, dice=(1,))
    assert table.forecast(SCREEN).area == squares
    (cloud,) = table.round(SCREEN).event(SmokePlaced).clouds
    assert (cloud.squares, cloud.levels, table.refusal(SCREEN)) == (squares, 1, "V8")


def test_v8_it_lasts_that_turn_and_two_more_and_drifts():
    table = tank(card=FITTED, wind=Wind(3, 1), dice=(1,)).round(SCREEN)
    assert (9, 4) in table.field.clouds[0].squares
    assert [(len(c.squares), c.at) for c in table.round().field.clouds] == [(7, (11, 4))]
    assert table.round().field.clouds == ()


def test_s2_a_lasting_screen_shrinks_by_thirds():
    table = tank(card=FITTED, lasting_smoke=True, dice=(1,)).round(SCREEN)
    assert [len(table.field.clouds[0].squares), len(table.round().field.clouds[0].squares)] == [5, 3]
    assert table.round().field.clouds == ()


def test_v8_shots_through_it_are_no_target_both_ways_and_the_vehicle_may_always_be_shot_at():
    table = tank(card=FITTED, enemy=figure(kit.LAUNCHER), at=(14, 4), dice=(1,)).round(SCREEN)
    assert table.forecast(GUN).odds[0].no_target == 10
    table.round().answer()
    assert (table.field.turn, table.spotted(1)) == (3, set())
    assert table.forecast(Order("x", "shoot", target="t")).odds[0].against == 7
