"""Positions in which a player that reads the odds or its comrades wrongly does something foolish."""

from random import Random

import pytest

from game.ai.evaluation.duels import Duels, life_left
from game.ai.players import PLAYERS
from game.ai.tactics.grid.footing import Footing
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.rules.core.scenario import Objective
from tests import tabletop as kit
from tests.tabletop import HERO, GridTable, Table, blue, fighter, figure, red

VETERAN = PLAYERS["veteran"]
SOLDIER = figure(kit.RIFLE, wounds=2)
STAYS = {"objectives": (Objective("deny"),)}
LEAVES = {"objectives": (Objective("exit", edge="east"),)}


def orders(table, side=0, player=VETERAN):
    if table.decision.side != side:
        table.answer()
    return {order.unit: order for order in player.decide(table.view(), Random(0))}


def appraised(table):
    view = table.view()
    return Planner(tactics_for(view), VETERAN.doctrine).appraise(view, Random(0))


def test_g6_it_knows_the_odds_of_a_third_move():
    table = GridTable(blue("a", fighter(kit.RIFLE), (1, 4)), red("x", HERO, (30, 4)))
    table.do("run", (12, 4)).do("complex")
    footing = Footing(appraised(table), table["a"], table.view())
    assert footing.comes_off(0) == 1
    assert footing.comes_off(1) == float(table.odds("move", (14, 4)).chance) < 0.5


def test_g15_a_figure_is_all_but_down_at_a_grave_wound():
    table = GridTable(blue("a", fighter(kit.RIFLE), (1, 4)), red("x", fighter(), (8, 4)))
    assert life_left(table.field, table["x"]) == pytest.approx(1)
    assert life_left(table.set("x", wounds=6).field, table["x"]) < 0.12  # one more point is the 15th


def test_g15_the_tables_count_a_shooters_wounds():
    table = GridTable(blue("a", fighter(kit.RIFLE, ranged=2), (1, 4)), red("x", fighter(), (8, 4)))

    def shot():
        return Duels(table.field).between(table["a"], table["x"]).shot((1, 4), (8, 4), hasty=True)

    unhurt = shot()
    table.note("a", penalty=2)
    assert 0 < shot() < unhurt / 2


@pytest.mark.parametrize("name", ["veteran", "ace"])
def test_g7_an_automatics_third_shot_goes_to_another_target(name):
    table = GridTable(
        blue("a", fighter(kit.AUTOMATIC), (4, 4)),
        red("x", fighter(), (9, 1)),
        red("y", fighter(), (9, 7)),
        sides=({"objectives": (Objective("hold", zones=("A",), from_turn=1),)}, STAYS),
    )
    order = orders(table, player=PLAYERS[name])["a"]
    assert order.verb == "burst" and {order.target, *order.others} == {"x", "y"}


def escorted(turns):
    return Table(
        blue("envoy", HERO, (6, 4)),
        blue("guard", SOLDIER, (1, 4)),
        red("x", HERO, (31, 0)),
        sides=({"objectives": (Objective("exit", edge="east", unit="envoy", decisive=True),)}, STAYS),
        turns=turns,
    )


def test_one_that_must_get_away_waits_for_its_escort_only_while_it_has_time():
    assert orders(escorted(12))["envoy"].verb != "move"
    assert orders(escorted(4))["envoy"].verb == "move"


def test_one_left_behind_catches_up():
    def order(x):
        friends = (blue(f"f{y}", SOLDIER, (x, y)) for y in (1, 7))
        sides = {"objectives": (Objective("hold", zones=("D",)),)}, STAYS
        table = Table(blue("a", HERO, (2, 4)), *friends, red("x", HERO, (31, 0)), sides=sides, turns=20)
        return appraised(table).positions(table["a"]).urge, orders(table)["a"]

    (beside, _), (behind, hurried) = order(2), order(18)
    assert behind > beside and hurried.verb == "move"


def test_a_blocker_with_no_gun_goes_to_a_fight_next_door():
    table = Table(
        blue("x", HERO, (19, 4)),
        red("post", SOLDIER, (21, 4)),
        red("axe", figure(kit.AXE), (28, 4)),
        sides=(LEAVES, STAYS | {"plan": "ambush"}),
    )
    order = orders(table, 1)["axe"]
    assert order.verb == "move" and table.field.board.zone_at(order.target) == table.field.zone_of(table["x"])


def test_a4_not_every_shot_is_named_for_a_target_that_will_be_down():
    table = Table(
        *(blue(f"a{y}", SOLDIER, (2, y)) for y in range(1, 7)),
        red("wall", figure(defence=20), (9, 4)),
        red("weak", figure(defence=6, wounds=1), (13, 2)),
        red("other", figure(defence=12, wounds=2), (13, 6)),
        sides=({"objectives": (Objective("hold", zones=("A",), from_turn=1),)}, STAYS),
    )
    targets = [order.target for order in orders(table).values()]
    assert 1 <= targets.count("weak") <= 2 and "wall" not in targets


def test_a11_a_blast_and_a_blow_are_not_ordered_on_one_spot():
    units = (
        blue("axe", figure(kit.AXE, wounds=2), (2, 2)),
        blue("flame", figure(abilities=(kit.BLAST,)), (1, 6)),
    )
    for ours in (units, units[::-1]):
        given = orders(Table(*ours, red("x", figure(kit.RIFLE, defence=8), (6, 4))))
        assert {"attack", "focus"} & {order.verb for order in given.values()}
        assert (given["axe"].verb, given["flame"].verb) != ("attack", "focus")


def test_a6_it_protects_what_only_the_enemys_objective_names():
    raid = {"objectives": (Objective("destroy", unit="radio", decisive=True),)}
    raiders = (red(f"r{y}", figure(kit.AXE), (6, y)) for y in (3, 5))
    table = Table(blue("a", HERO, (2, 4)), blue("radio", kit.RADIO, (3, 4)), *raiders, sides=(STAYS, raid))
    assert (orders(table)["a"].verb, orders(table)["a"].target) == ("protect", "radio")


def test_b10_with_too_few_left_to_leave_it_stays_to_fight():
    both = {"objectives": (Objective("exit", edge="east", count=2),)}
    table = Table(
        blue("a", SOLDIER, (28, 4)), blue("b", SOLDIER, (20, 4)), red("x", HERO, (17, 4)), sides=(both, STAYS)
    )
    assert appraised(table).plan.roles["a"].aim.kind == "exit"
    assert appraised(table.set("b", wounds=0, status="out of action")).plan.roles["a"].aim.kind == "chase"


def test_a_tank_that_must_leave_does_not_hunt_what_nobody_has_seen():
    table = Table(
        blue("t", kit.TANK, (14, 4), 3),
        red("x", SOLDIER, (0, 4)),
        on=kit.strips(kit.column(3, "#")),
        sides=(LEAVES | {"plan": "hunt"}, STAYS),
        turns=20,
    )
    assert appraised(table).positions(table["t"]).task.place == ("edge", "east")
