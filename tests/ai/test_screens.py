"""The veteran's smoke: what it makes of a cloud, and when it throws or plots one."""

from dataclasses import replace
from random import Random

import pytest

import game
from game.ai.evaluation import haze
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.lines import Area
from game.ai.players import PLAYERS
from game.ai.veteran import Veteran
from game.control.match import Match
from game.rules.core.scenario import Objective
from game.rules.ordnance.artillery import aim_points
from game.rules.smoke.clouds import new_cloud, template
from tests import tabletop as kit
from tests.tabletop import GridTable, Table, blue, fighter, figure, red

SOLDIER = figure(kit.RIFLE, wounds=2)
BEARER = figure(grenades=[kit.POT], wounds=2)
STANDS = {"objectives": (Objective("hold", zones=("A",), from_turn=1),)}, {"objectives": (Objective("deny"),)}
HUDDLE = [red(f"r{y}", SOLDIER, (13, y)) for y in (0, 1, 2)]


def orders(table, player=PLAYERS["veteran"]):
    return {order.unit: order for order in player.decide(table.view(), Random(0))}


def covered(table, order):
    cloud = template(table.field.board, "medium", order.target)
    return {unit.id for unit in table.field.figures if unit.at in cloud}


@pytest.mark.parametrize(
    ("shooter", "target", "left"),
    [
        ((10, 4), (2, 4), 0),
        ((2, 4), (10, 4), 0.3),
        ((13, 4), (2, 4), 0),
        ((16, 4), (2, 4), 0.3),
        ((2, 0), (16, 0), 1),
    ],
    ids=["from inside", "into it", "from behind it", "through it", "past it"],
)
def test_s11_a_cloud_blinds_the_shooter_but_only_hinders_a_shot_at_him(shooter, target, left):
    field = Table(blue("a", SOLDIER, shooter), red("x", SOLDIER, target)).field
    smoke = haze.discs(replace(field, clouds=(new_cloud(field, 1, "medium", "shell", (10, 4)),)))
    area = Area.round(field, shooter)
    for eye, far, back in ((shooter, target, False), (target, shooter, True)):
        shares = haze.through(area, area.lines(eye, frozenset()), eye, smoke, back)
        assert shares[area.index(far)] == pytest.approx(left)


@pytest.mark.parametrize("name", ["veteran", "ace"])
def test_a7_it_blinds_a_huddle_and_shoots_the_one_left_out(name):
    ours = blue("pot", BEARER, (5, 3)), blue("a", SOLDIER, (6, 7)), blue("b", SOLDIER, (4, 7))
    table = Table(*ours, *HUDDLE, red("alone", SOLDIER, (14, 8)), sides=STANDS)
    given = orders(table, PLAYERS[name])
    assert (given["pot"].verb, given["pot"].item) == ("grenade", "pot")
    assert covered(table, given["pot"]) <= {"r0", "r1", "r2"}
    assert [(given[id].verb, given[id].target) for id in "ab"] == [("shoot", "alone")] * 2
    assert all(game.check(table.view(), order) is None for order in given.values())


def test_it_keeps_its_smoke_when_it_has_the_better_of_the_fight():
    ours = (blue(f"b{y}", SOLDIER, (6, y)) for y in (1, 4, 7))
    table = Table(blue("pot", BEARER, (3, 4)), *ours, red("x", SOLDIER, (13, 4)), sides=STANDS)
    assert orders(table)["pot"].verb != "grenade"


def test_it_throws_none_when_forbidden():
    table = Table(blue("pot", BEARER, (5, 3)), *HUDDLE, sides=STANDS)
    assert orders(table)["pot"].verb == "grenade"
    assert orders(table, Veteran(Doctrine(smoke=False)))["pot"].verb != "grenade"


def test_s11_it_shells_the_shooters_and_not_its_own_line():
    ours = (blue(f"b{y}", SOLDIER, (3, y)) for y in (1, 4, 7))
    sides = STANDS[0] | {"batteries": (kit.battery(smoke=1, explosive=0),)}, STANDS[1]
    table = Table(*ours, *HUDDLE, red("alone", SOLDIER, (14, 8)), sides=sides)
    ((x, y),) = aim_points(orders(table)["guns"])
    assert x >= 10 and y <= 3


def test_g3_a_pot_covers_friends_who_have_had_their_turn():
    friends = (blue(f"b{y}", fighter(), (3, y)) for y in (3, 5))
    guns = (red(f"r{y}", fighter(kit.RIFLE), (22, y)) for y in (1, 4, 7))
    table = GridTable(*friends, blue("pot", fighter(grenades=[kit.POT]), (5, 4)), *guns, sides=STANDS)
    table.answer().answer()
    for _ in range(3):  # it may first declare a complex turn, or lie down
        if (order := orders(table)["pot"]).verb == "grenade":
            break
        table.answer(order)
    assert order.item == "pot" and order.target[0] < 13


def test_orders_drafted_to_plot_by_are_those_that_it_would_give_afresh():
    match = Match(game.load_scenario("kestrel-ridge"), (PLAYERS["veteran"],) * 2, 1)
    while match.state.decision and match.state.field.turn < 5:
        view = match.view()
        afresh = PLAYERS["veteran"].decide(replace(view, field=replace(view.field)), match.rng(view.side))
        match.let_computer_decide()
        assert list(match.moves[-1].orders) == afresh
