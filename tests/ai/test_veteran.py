"""The veteran and the ace, one habit at a time."""

from dataclasses import replace
from random import Random

import pytest

import game
from game import Order
from game.ai.evaluation.doctrine import Doctrine
from game.ai.players import PLAYERS
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.ai.veteran import Veteran
from game.control.match import Match
from game.rules.core.scenario import Objective, Wind
from game.rules.ordnance.artillery import aim_points
from game.rules.smoke.clouds import new_cloud
from game.rules.smoke.wind import a_turn_older
from game.wording.hints import reason_text
from tests import tabletop as kit
from tests.rules.skirmish import battle, random_scenario
from tests.tabletop import HERO, RIFLEMAN, GridTable, Table, blue, figure, red, strips

VETERAN = PLAYERS["veteran"]
SOLDIER = figure(kit.RIFLE, wounds=2)
HOLD_D = {"objectives": (Objective("hold", zones=("D",)),)}
HOLD_A = {"objectives": (Objective("hold", zones=("A",)),)}
both_rulesets = pytest.mark.parametrize("rules", ["arena", "grid"])
thinkers = pytest.mark.parametrize("name", ["veteran", "ace"])


def orders(table, seed=0, player=VETERAN):
    return list(player.decide(table.view(), Random(seed)))


def whole_turn(table):
    """The orders of a Grid figure's turn, and the state after it."""
    state, given, actor = table.state, [], table.actor
    while state.decision and state.decision.actors == (actor,) and state.field.turn == table.field.turn:
        given += (answer := VETERAN.decide(state.view(state.decision.side), Random(0)))
        state, _ = game.apply(state, answer)
    return given, state


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 5, 1000, 1001, 1002, 1003])
def test_it_finishes_any_battle_with_legal_orders_and_a_reason_for_each(seed):
    state, _ = game.start(random_scenario(seed), seed)
    while state.decision:
        advice = VETERAN.advise(state.view(state.decision.side), Random(seed))
        assert all(reason_text(choice.reason) for choice in advice)
        state, _ = game.apply(state, [choice.order for choice in advice])


@thinkers
@pytest.mark.parametrize("seed", [6, 7, 1004, 1005])
def test_what_it_cannot_know_never_changes_its_choice(name, seed):
    states = [state for state, _, _ in battle(seed)[:-1]]
    for state in states[:: len(states) // 4]:
        view = state.view(state.decision.side)
        other = game.imagine(view, Random(seed)).view(view.side)
        chosen = PLAYERS[name].decide(view, Random(1))
        assert PLAYERS[name].decide(other, Random(1)) == chosen
        game.apply(state, chosen)


@both_rulesets
def test_what_it_remembers_of_other_battles_never_changes_its_choice(rules):
    scenario = game.load_scenario("ambush-lane", rules)

    def played(seed):
        match = Match(scenario, (VETERAN, VETERAN), seed)
        return [record.event for record in match.play(last_turn=1)]

    first = played(1)
    scenario.setup.board.memo.clear()
    played(2)
    assert played(1) == first


@both_rulesets
@pytest.mark.parametrize("card", [HERO, kit.TANK], ids=["figure", "tank"])
@pytest.mark.parametrize(
    "goal",
    [Objective("hold", zones=("D",)), Objective("exit", edge="east"), Objective("destroy", unit="radio")],
    ids=lambda goal: goal.kind,
)
def test_it_plays_for_the_objective(rules, card, goal):
    stone = figure(defence=30, wounds=50, grid=kit.profile_of(absorption=50))
    units = blue("a", card, (4, 4), 3), red("x", stone, (0, 0)), red("radio", kit.RADIO, (28, 0))
    scenario = kit.scenario(*units, sides=({"objectives": (goal,)}, {}), turns=14, rules=rules)
    match = Match(scenario, (VETERAN, PLAYERS["idle"]), 0)
    list(match.play())
    assert match.state.result.winner == 0


@both_rulesets
def test_it_hunts_down_an_enemy_that_it_has_never_seen(rules):
    walls = {(20, y): "#" for y in range(1, 9)}
    units = blue("a", RIFLEMAN, (1, 6)), red("x", kit.MINION, (26, 8))
    match = Match(kit.scenario(*units, on=strips(walls), rules=rules), (VETERAN, PLAYERS["idle"]), 0)
    list(match.play())
    assert (match.state.result.winner, match.state.result.reason) == (0, "rout")


def test_it_concentrates_its_fire():
    units = [blue(f"b{y}", SOLDIER, (6, y)) for y in (3, 5)] + [
        red(f"r{y}", SOLDIER, (10, y)) for y in (3, 5)
    ]
    for seed in range(3):
        (target,) = {order.target for order in orders(Table(*units), seed)}
        assert target in ("r3", "r5")


def test_it_takes_its_held_shot_at_the_figure_that_focuses():
    sniper = figure(kit.RIFLE, wounds=2, abilities=(kit.AIM,))
    table = Table(blue("a", SOLDIER, (6, 4)), red("x", SOLDIER, (9, 4)), red("y", sniper, (12, 4)))
    table.round(Order("a", "hold"), Order("y", "focus", "aim", "a"))
    assert orders(table) == []
    table.answer()
    assert orders(table) == [Order("a", "shoot", target="y")]


def test_it_suppresses_a_runner_that_it_cannot_kill():
    runner = figure(defence=20, wounds=5)
    goals = {"objectives": (Objective("exit", edge="west", unit="x", decisive=True),)}
    (order,) = orders(
        Table(blue("a", SOLDIER, (9, 4)), red("x", runner, (18, 4)), sides=({}, goals), turns=3)
    )
    assert (order.verb, order.target) == ("suppress", "x")


def test_it_heals_a_fallen_friend():
    medic = figure(abilities=(kit.HEAL,))
    table = Table(
        blue("a", medic, (2, 4)), blue("b", SOLDIER, (4, 4)), red("x", HERO, (30, 4)), sides=(HOLD_A, {})
    )
    table.set("b", wounds=0, status="bleeding").round()
    assert [(order.verb, order.target) for order in orders(table)] == [("focus", "b")]


def test_it_shoots_from_behind_a_low_wall_and_drops_prone():
    river = {(x, y): "~" for x in (9, 10, 11) for y in range(9)}  # or it would run up for two close shots
    on = strips({(7, y): "-" for y in range(3)} | river)
    table = GridTable(blue("a", RIFLEMAN, (4, 5)), red("x", RIFLEMAN, (24, 1)), on=on, sides=(HOLD_A, {}))
    given, state = whole_turn(table)
    verbs = {order.verb for order in given}
    assert {"shoot", "prone"} <= verbs and verbs & {"move", "run"}
    assert state.field.units["a"].at in {(6, 0), (6, 1), (6, 2)}


def test_it_flanks():
    axeman = figure(kit.AXE)
    table = GridTable(blue("a", axeman, (10, 1)), blue("b", axeman, (9, 4)), red("x", HERO, (10, 4)))
    assert orders(table) == [Order("a", "move", target=(11, 4))]


def test_it_turns_its_front_armour_to_a_gun():
    tank = replace(kit.TANK, main_gun=None, machine_guns=(), armour={"front": 20, "side": 5, "rear": 5})
    table = Table(blue("t", tank, (4, 4), 1), red("x", figure(kit.LAUNCHER), (14, 4)), sides=(HOLD_A, {}))
    state, _ = game.apply(game.apply(table.state, orders(table))[0])
    assert state.field.units["t"].side_toward((14, 4)) == "front"


def crossing(toward, opening=False):
    guns = [red(f"r{y}", figure(replace(kit.HEAVY_GUN, traits=())), (31, y)) for y in (3, 5)]
    sides = {**HOLD_D, "batteries": (kit.battery(smoke=1, explosive=0, size="large", opening=opening),)}, {}
    return Table(
        blue("a", SOLDIER, (0, 4)), *guns, sides=sides, wind=Wind(toward, 1), lasting_smoke=True, turns=4
    )


@pytest.mark.parametrize("toward", [1, 5])
def test_its_smoke_cuts_the_line_of_fire_both_when_it_lands_and_after_it_drifts(toward):
    table = crossing(toward, opening=True)
    (order,) = orders(table)
    (at,) = aim_points(order)
    cloud = new_cloud(table.field, 1, "large", "shell", at)
    later = a_turn_older(table.field.setup, cloud, table.field.wind)
    for each, soldier in ((cloud, (12, 4)), (later, (23, 4))):
        assert replace(table.field, clouds=(each,)).sight.line((31, 3), soldier).smoke
    assert (at[1] > 3) == (toward == 1), "it aims upwind"


def test_it_lays_no_smoke_when_forbidden_or_on_an_enemy_that_cannot_shoot():
    assert orders(crossing(1), player=Veteran(Doctrine(smoke=False))) == []
    sides = {**HOLD_D, "batteries": (kit.battery(explosive=0),)}, {}
    assert orders(Table(blue("a", SOLDIER, (0, 4)), red("x", HERO, (31, 4)), sides=sides)) == []


def test_it_does_not_smoke_a_zone_that_it_has_reached_and_must_clear():
    sides = {**HOLD_D, "batteries": (kit.battery(smoke=1, explosive=0, size="large"),)}, {}
    guns = [red(f"r{y}", figure(kit.HEAVY_GUN), (18, y)) for y in (3, 5)]
    assert orders(Table(blue("a", SOLDIER, (29, 4)), *guns, sides=sides, lasting_smoke=True, turns=4)) == []


@pytest.mark.parametrize(("points", "zone"), [(1, "A"), (5, "D")])
def test_it_goes_for_the_objective_that_scores_most(points, zone):
    goals = Objective("hold", zones=("A",), points=4), Objective("destroy", unit="x", points=points)
    table = Table(blue("a", HERO, (12, 4)), red("x", HERO, (30, 4)), sides=({"objectives": goals}, {}))
    plan = Planner(tactics_for(table.view()), VETERAN.doctrine).brief(table.view(), Random(0)).plan
    assert "ABCD"[plan.roles["a"].aim.zone] == zone


def test_the_ace_mixes_its_secret_orders():
    units = [blue(f"b{y}", SOLDIER, (2, y)) for y in (2, 6)] + [red(f"r{y}", SOLDIER, (6, y)) for y in (2, 6)]
    plans = [orders(Table(*units), seed, PLAYERS["ace"]) for seed in range(8)]
    assert len({tuple(order.verb for order in plan) for plan in plans}) > 1


def test_the_ace_declares_a_complex_turn_for_two_easy_shots():
    table = GridTable(blue("a", RIFLEMAN, (4, 4)), red("x", HERO, (6, 4)), on=strips(A="open"))
    assert orders(table, player=PLAYERS["ace"]) == [Order("a", "complex")]
