from dataclasses import replace
from random import Random

import pytest

from game.ai.players import PLAYERS
from game.rules import engine
from game.rules.core.choices import check, forecast
from game.rules.core.events import Arrived
from game.rules.core.orders import Order
from game.rules.core.scenario import Deployment
from game.rules.imagine import imagine
from tests.tabletop import HERO, MINION, RADIO, RIFLEMAN, TANK, Table, blue, red, scenario, strips

WEST = frozenset((x, y) for x in range(8) for y in range(9))
EAST = frozenset((x + 24, y) for x, y in WEST)
both_rulesets = pytest.mark.parametrize("rules", ["arena", "grid"])


def deploying(*units, deployments=None, forced=(), **options):
    deployments = deployments or (Deployment(0, WEST),)
    return engine.start(replace(scenario(*units, **options), deployments=deployments), forced=forced)[0]


def late(unit, turn):
    side, muster, place = unit
    return side, replace(muster, arrives=turn), place


def to_turn(state, turn):
    records = []
    while state.decision and state.field.turn < turn:
        state, more = engine.apply(state)
        records += more
    return state, records


@both_rulesets
def test_b13_units_in_the_area_may_stand_anywhere_in_it(rules):
    state = deploying(
        blue("a", HERO, (1, 1)), blue("far", HERO, (12, 1)), red("x", HERO, (30, 4)), rules=rules
    )
    view = state.view(0)
    assert (state.decision.kind, state.decision.actors, view.enemies) == ("deploy", ("a",), {})
    assert check(view, Order("a", "deploy", target=(8, 1))).rule == "B13"
    state, records = engine.apply(state, Order("a", "deploy", target=(7, 8), facing=3))
    assert (state.field.units["a"].at, state.field.units["a"].facing) == ((7, 8), 3)
    assert records[0].seen[1] is None
    assert set(state.view(0).enemies) == {"x"}


def test_b13_two_can_change_places_and_a_taken_square_gives_the_nearest():
    state = deploying(*(blue(id, HERO, (1, y)) for y, id in enumerate("abcd")), red("x", HERO, (30, 4)))
    orders = [Order(id, "deploy", target=at) for id, at in (("a", (1, 1)), ("b", (1, 0)), ("c", (1, 3)))]
    assert forecast(state.view(0), orders[2]).warning.rule == "B13"
    units = engine.apply(state, orders)[0].field.units
    assert [units[id].at for id in "abcd"] == [(1, 1), (1, 0), (0, 3), (1, 3)]


def test_b13_a_hull_needs_ground_that_bears_it_and_turns_to_fit():
    state = deploying(blue("t", TANK, (3, 4)), red("x", HERO, (30, 4)), on=strips({(6, 7): "#"}), forced=())
    assert check(state.view(0), Order("t", "deploy", target=(6, 6))).rule == "B13"
    assert check(state.view(0), Order("t", "deploy", target=(4, 1), facing=1)).rule == "B13"
    tank = engine.apply(state, Order("t", "deploy", target=(4, 1)))[0].field.units["t"]
    assert (tank.at, tank.facing % 4, tank.turret) == ((4, 1), 3, tank.facing)


def test_b13_a_hidden_deployment_takes_a_spotting_check_even_in_the_open():
    hidden = (Deployment(0, WEST), Deployment(1, EAST, hidden=True))
    state = deploying(blue("a", HERO, (1, 1)), red("x", HERO, (30, 4)), deployments=hidden)
    assert not any(getattr(step, "deployment", None) for step in state.view(0).agenda)
    state, _ = engine.apply(state)
    for die, seen in ((11, set()), (10, {"x"})):
        assert set(engine.apply(state.forcing(die))[0].view(0).enemies) == seen


@both_rulesets
def test_b14_a_reinforcement_enters_on_its_turn_at_the_nearest_room_and_acts(rules):
    units = blue("a", HERO, (0, 4)), late(blue("b", HERO, (0, 4)), 2), red("x", HERO, (30, 4))
    state = engine.start(scenario(*units, rules=rules))[0]
    assert [unit.id for unit in state.field.active(0)] == ["a"]
    assert "b" not in state.view(1).field.units
    state, records = to_turn(state, 2)
    assert [record.event for record in records if isinstance(record.event, Arrived)] == [Arrived("b", (0, 3))]
    assert "b" in state.view(1).enemies
    assert "b" in (*state.decision.actors, *(rank.unit for rank in state.field.initiative))


def test_b14_a_side_with_reinforcements_to_come_is_not_routed():
    table = Table(blue("a", MINION, (0, 4)), late(blue("b", HERO, (0, 0)), 3), red("x", RIFLEMAN, (9, 4)))
    table.round(Order("x", "shoot", target="a"), dice=(9, 9, 5))
    assert (table["a"].active, table.state.result) == (False, None)
    assert imagine(table.view(), Random(1)).field.units["b"].status == "reserve"
    assert to_turn(table.state, 3)[0].decision.actors == ("b",)


@pytest.mark.parametrize(("break_point", "reason"), [(50, "withdrew"), (51, None)])
def test_b15_a_side_withdraws_at_its_break_point(break_point, reason):
    units = blue("a", MINION, (0, 4)), blue("b", HERO, (0, 0)), blue("radio", RADIO, (0, 1))
    table = Table(*units, red("x", RIFLEMAN, (9, 4)), sides=({"break_point": break_point}, {}))
    result = table.round(Order("x", "shoot", target="a"), dice=(9, 9, 5)).state.result
    assert (result and (result.winner, result.reason)) == (reason and (1, reason))


@both_rulesets
@pytest.mark.parametrize("player", ["random", "recruit"])
def test_the_players_deploy_and_fight_with_reinforcements(rules, player):
    units = blue("a", RIFLEMAN, (1, 1)), late(blue("t", TANK, (3, 4)), 2), late(red("y", HERO, (31, 0)), 3)
    areas = (Deployment(0, WEST), Deployment(1, EAST, hidden=True))
    state = deploying(*units, red("x", RIFLEMAN, (30, 4)), deployments=areas, rules=rules, turns=4)
    rng = Random(2)
    while state.decision:
        view = state.view(state.decision.side)
        assert imagine(view, rng).view(view.side) == view
        state, _ = engine.apply(state, PLAYERS[player].decide(view, rng))
    assert "reserve" not in {fate.status for fate in state.result.report}
