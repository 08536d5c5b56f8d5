"""Orders that are given for what is about to happen, and the rehearsals behind the ace's."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import game
from game import Order
from game.ai.evaluation.belief import awaited, believed
from game.ai.evaluation.doctrine import Doctrine
from game.ai.plans.council import Council
from game.ai.players import PLAYERS
from game.ai.rehearsal.arena import Script
from game.ai.rehearsal.openings import Opening
from game.ai.rehearsal.playout import Playout
from game.ai.rehearsal.stage import Stage
from game.ai.rehearsal.trial import Trial
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.modes.skirmish.skirmish import Skirmish
from game.rules.core.events import Attacked
from tests import tabletop as kit
from tests.ai.test_every_order import SOLDIER, hold, verbs_of_a_turn
from tests.tabletop import HERO, MINION, RIFLEMAN, GridTable, Table, blue, figure, red, strips

VETERAN = PLAYERS["veteran"]
thinkers = pytest.mark.parametrize("name", ["veteran", "ace"])


def orders(table, name="veteran"):
    return list(PLAYERS[name].decide(table.view(), Random(0)))


@thinkers
def test_a4_it_orders_a_blow_for_an_enemy_that_is_about_to_walk_in(name):
    sides = hold("A", from_turn=1), hold("A", from_turn=1)
    table = Table(blue("a", figure(kit.AXE), (4, 4)), red("x", MINION, (12, 4)), sides=sides)
    assert orders(table, name) == [Order("a", "attack", target="x")]
    table.round(*orders(table, name), Order("x", "move", target=(6, 4)), dice=(9, 9, 5))
    assert not table["x"].standing


def test_a4_it_orders_no_blow_for_an_enemy_with_no_cause_to_come():
    table = Table(blue("a", figure(kit.AXE), (4, 4)), red("x", MINION, (12, 4)), sides=(hold("A"), hold("B")))
    assert orders(table)[0].verb != "attack"


def test_v10_it_waits_with_a_charge_for_a_tank_that_must_come_by():
    tank = replace(kit.TANK, main_gun=None, machine_guns=())
    sapper = blue("a", figure(grenades=[kit.MINE]), (4, 7))
    table = Table(sapper, red("x", tank, (11, 3), 7), sides=(hold("A", from_turn=1), hold("A")))
    assert orders(table)[0].verb == "assault"


def test_a7_a_held_shot_becomes_a_grenade_when_several_arrive_together():
    comers = [red(id, SOLDIER, (17, y)) for y, id in enumerate("xyz", 3)]
    table = Table(blue("a", figure(kit.RIFLE, grenades=[kit.FRAG]), (4, 4)), *comers)
    table.answer(Order("a", "hold"))
    table.state, _ = game.apply(
        table.state, [Order(id, "move", target=(12, y)) for y, id in enumerate("xyz", 3)]
    )
    assert orders(table)[0].verb == "grenade"


@pytest.mark.parametrize(("weapon", "spends"), [(kit.KNIFE, False), (kit.AXE, True)])
def test_a3_a_great_shield_is_kept_for_more_than_a_scratch(weapon, spends):
    table = Table(blue("a", figure(kit.PAVISE, wounds=2), (4, 4)), red("x", figure(weapon), (5, 4)))
    table.answer()
    table.answer(Order("x", "attack", target="a"), dice=(9, 9, 9)[: 2 if spends else 3])
    assert table.decision.kind == "shield"
    assert bool(orders(table)) == spends


def test_v3_an_unarmed_vehicle_drives_over_those_in_its_way():
    table = GridTable(blue("a", kit.TRUCK, (3, 4), 3), red("x", MINION, (8, 4)), sides=(hold("A"), {}))
    _, records = game.apply(table.state, orders(table))
    assert any(isinstance(each.event, Attacked) and each.event.mode == "overrun" for each in records)


@thinkers
def test_g6_a_complex_turn_is_declared_after_the_run_that_finds_the_enemy(name):
    table = GridTable(blue("a", RIFLEMAN, (2, 4)), red("x", HERO, (16, 4)), on=strips(C="open"))
    table.do("run", (14, 4))
    verbs = verbs_of_a_turn(table, PLAYERS[name])
    assert verbs[0] == "complex" and {"shoot", "burst", "attack"} & set(verbs)


@pytest.mark.parametrize("seed", range(3))
def test_a_radio_is_sought_where_the_briefing_says(seed):
    scenario = Skirmish(seed, "small", "farmland", mission="raid").load().scenario
    state = game.start(scenario, seed)[0]
    radio = next(threat.unit for threat in believed(state.view(0), 0.6) if threat.unit.id == "radio")
    assert state.field.zone_of(radio) == state.field.zone_of(state.field.units["radio"])


def test_b14_a_plan_counts_on_the_enemy_s_reserves():
    view = game.start(game.load_scenario("two-bridges"), 0)[0].view(0)
    due = {muster.id for muster in view.field.setup.sides[1].roster if muster.arrives > 1}
    assert due and {unit.id for unit in awaited(view)} == due
    assert due <= set(Council.of(view, believed(view, 0.6)).sketch.index)


def test_a3_a_rehearsed_shot_does_the_damage_that_the_rules_forecast():
    table = Table(blue("a", RIFLEMAN, (4, 4)), red("x", HERO, (12, 4)), turns=1)
    view = table.view()
    appraisal = Planner(tactics_for(view), Doctrine()).appraise(view, Random(0))
    stage = Stage(appraisal, [table["a"], table["x"]], ())
    roles = {**appraisal.plan.roles, **Council.of(view, appraisal.threats).reply(0)}
    battles, first = Playout(stage, roles, 4000, np.random.default_rng(0)), np.zeros(4000, int)
    shoots, stands = Opening(stage.places[4, 4], early=True), Opening(stage.places[12, 4])
    Script(stage).play(battles, [[0, 1]], {0: ([shoots], first), 1: ([stands], first)})
    damage = table.forecast(Order("a", "shoot", target="x")).odds[0].damage
    expected = sum(amount * float(chance) for amount, chance in damage.items())
    assert 5 * (1 - battles.life[1].mean()) == pytest.approx(expected, abs=0.03)


def test_a_trial_comes_round_to_the_option_that_rehearses_better():
    trial, dice = Trial(np.array([0.1, 0]), np.zeros(2), 0.5), np.random.default_rng(0)
    for _ in range(4):
        tried = trial.draw(dice, 500)
        trial.note(tried, 0.4 * tried + dice.normal(0, 1, 500))
    assert trial.merits.argmax() == 1
