"""Plans for the whole side, the belief about the unseen, and the chance of winning."""

from random import Random
from typing import get_args

import numpy as np
import pytest

import game
from game.ai.evaluation.belief import believed
from game.ai.plans.council import Council, equilibrium
from game.ai.plans.roles import plans_for
from game.ai.players import PLAYERS
from game.content.errors import InputError
from game.control.match import Match
from game.modes.skirmish.skirmish import Skirmish
from game.modes.variants import variant, with_plan
from game.rules.core.scenario import Objective
from game.rules.core.triggers import Condition, Consequence, PlanName, Trigger
from game.wording.plans import plan_name, plan_text
from tests import tabletop as kit
from tests.tabletop import HERO, RIFLEMAN, Table, blue, column, figure, red, strips
from tools import strength
from tools.generated import generated

PLANS = get_args(PlanName)
VETERAN = PLAYERS["veteran"]
SOLDIER = figure(kit.RIFLE, wounds=2)
DENY = {"objectives": (Objective("deny"),)}
both_rulesets = pytest.mark.parametrize("rules", ["arena", "grid"])


def hold(zone, **more):
    return {"objectives": (Objective("hold", zones=(zone,)),), **more}


def council(view):
    return Council.of(view, believed(view, 0.5))


def played(scenario, second="idle", seed=0, turns=None):
    match = Match(scenario, (VETERAN, PLAYERS[second]), seed)
    list(match.play(last_turn=turns))
    return match.state


@pytest.mark.parametrize("name", strength.scenarios())
def test_every_side_has_three_plans_or_more_and_each_gives_every_unit_a_role(name):
    scenario = game.load_scenario(name)
    for side in (0, 1):
        plans = plans_for(scenario.setup, side)
        assert len(set(plans)) >= 3
        for plan in plans:
            view = game.start(with_plan(scenario, side, plan), 1)[0].view(side)
            chosen = council(view).best()
            assert chosen.name == plan
            assert {unit.id for unit in view.field.active(side)} <= set(chosen.roles)
            assert plan_name(plan) and "{" not in plan_text(scenario.setup, plan, chosen.zone)


@pytest.mark.parametrize("plan", PLANS)
def test_any_plan_can_be_given_to_any_side(plan):
    scenario = with_plan(with_plan(generated(PLANS.index(plan), "arena"), 0, plan), 1, plan)
    assert played(scenario, "veteran", turns=2).field.turn >= 2


def test_b17_a_trigger_changes_the_plan():
    trigger = Trigger("Go", (Condition("turn", number=1),), (Consequence("plan", side=0, plan="dash"),))
    units = blue("a", HERO, (1, 4)), red("x", HERO, (30, 4))
    table = Table(*units, sides=(hold("D", plan="ambush"), DENY), triggers=(trigger,))
    assert council(table.view()).best().name == "ambush"
    assert council(table.round().view()).best().name == "dash"


def test_a_side_is_not_told_the_enemy_s_plan():
    units = blue("a", HERO, (1, 4)), red("x", HERO, (30, 4))
    views = [Table(*units, sides=({}, {"plan": plan})).view(0) for plan in ("guard", "hunt")]
    assert views[0].field.setup.sides == views[1].field.setup.sides


def test_a_plan_that_does_not_exist_is_refused_with_the_nearest():
    with pytest.raises(InputError, match="guard"):
        variant(game.load_scenario("crossing"), "plan=Red:gaurd")


@both_rulesets
def test_a_spoiler_keeps_away_and_is_in_the_zone_when_it_counts(rules):
    units = (
        blue("a", HERO, (1, 4)),
        red("x", figure(defence=30, wounds=50, grid=kit.profile_of(absorption=50)), (20, 0)),
    )
    scenario = kit.scenario(*units, sides=({**DENY, "plan": "spoil"}, hold("C")), turns=8, rules=rules)
    assert (early := played(scenario, turns=4).field).zone_of(early.units["a"]) != "C"
    assert played(scenario).result.winner == 0


def test_an_assault_waits_for_the_slow_and_goes_in_together():
    units = (
        blue("a", HERO, (20, 2)),
        blue("b", HERO, (1, 4)),
        blue("c", HERO, (1, 6)),
        red("x", HERO, (30, 4)),
    )
    scenario = kit.scenario(*units, sides=(hold("D", plan="assault"), DENY), turns=14)
    zones = (
        {f.zone_of(f.units[id]) for id in "abc"}
        for f in (played(scenario, turns=n).field for n in range(1, 6))
    )
    assert next(each for each in zones if "D" in each) == {"D"}


def test_a_block_stands_between_the_runner_and_its_edge():
    units = blue("a", HERO, (12, 0)), red("x", HERO, (30, 4))
    flight = {"objectives": (Objective("exit", edge="west", unit="x", decisive=True),)}
    field = played(kit.scenario(*units, sides=({**DENY, "plan": "block"}, flight)), turns=3).field
    assert field.zone_of(field.units["a"]) in "ABC"


@both_rulesets
def test_b10_an_escort_does_not_leave_by_the_edge(rules):
    units = blue("a", HERO, (28, 4)), blue("b", kit.RADIO, (1, 4)), red("x", HERO, (0, 0))
    flight = {"objectives": (Objective("exit", edge="east", unit="b", decisive=True),)}
    assert (
        played(kit.scenario(*units, sides=(flight, DENY), turns=4, rules=rules)).field.units["a"].status
        != "exited"
    )


def test_an_enemy_never_seen_is_believed_to_be_where_it_cannot_be_seen():
    table = Table(
        blue("a", RIFLEMAN, (1, 4)), red("x", HERO, (30, 1)), on=strips(column(20, "#") | {(20, 8): "."})
    )
    (threat,) = believed(table.view(), 0.5)
    assert threat.guessed and not threat.known
    assert table.field.sight.line((1, 4), threat.unit.at).blocked


@both_rulesets
def test_it_roots_out_one_that_hides_to_walk_in_on_the_last_turn(rules):
    class Lurker:
        def decide(self, view, rng):
            last = view.field.turn == view.field.setup.turns and not view.decision.reaction
            steps = (game.Order("x", "move", target=(15, y)) for y in range(9) if last)
            return [order for order in steps if game.check(view, order) is None][:1]

    walls = {(16, y): "#" for y in range(2, 9)} | {(x, 2): "#" for x in range(17, 19)}
    units = *(blue(f"b{y}", SOLDIER, (9, y)) for y in (2, 4, 6)), red("x", kit.MINION, (17, 3))
    scenario = kit.scenario(*units, on=strips(walls), sides=(hold("B"), DENY), turns=12, rules=rules)
    match = Match(scenario, (VETERAN, Lurker()), 0)
    list(match.play())
    assert (match.state.result.winner, match.state.result.reason) == (0, "rout")


@both_rulesets
def test_more_of_its_own_or_fewer_of_the_enemy_is_a_better_chance(rules):
    def chance(own, theirs):
        units = [blue(f"b{y}", SOLDIER, (6, y)) for y in range(own)]
        units += [red(f"r{y}", SOLDIER, (26, y)) for y in range(theirs)]
        state, _ = game.start(kit.scenario(*units, sides=(hold("B"), hold("C")), turns=8, rules=rules), 0)
        return council(state.view(0)).best().chance

    assert chance(2, 6) < chance(4, 4) < chance(6, 2)
    assert 0.3 < chance(4, 4) < 0.7


def test_the_mixture_of_paper_scissors_stone_is_even_and_a_beaten_plan_is_dropped():
    payoffs = np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5], [0.1, 0.1, 0.1]])
    assert equilibrium(payoffs) == pytest.approx([1 / 3] * 3 + [0], abs=0.05)


@both_rulesets
@pytest.mark.parametrize("name", ["veteran", "ace"])
def test_a_battle_taken_up_with_nothing_remembered_goes_on_as_an_unbroken_one(rules, name):
    def events(forgetful):
        scenario = generated.__wrapped__(2, rules)
        match, found = Match(scenario, (PLAYERS[name], VETERAN), 1), []
        while match.state.decision and match.state.field.turn <= 2:
            if forgetful:
                match.state.field.board.memo.pop("councils", None)
                match.view().field.board.memo.pop("councils", None)
            found += [record.event for record in match.let_computer_decide()]
        return found

    assert events(True) == events(False)


def test_a_hint_names_the_plan():
    table = Table(blue("a", HERO, (1, 4)), red("x", HERO, (30, 4)), sides=(hold("D", plan="dash"), DENY))
    assert [choice.plan for choice in VETERAN.advise(table.view(), Random(0))] == [("dash", "D")]


@both_rulesets
def test_b10_even_a_spoiler_never_leaves_a_zone_whose_loss_ends_the_battle(rules):
    wall = figure(kit.RIFLE, defence=30, wounds=50, grid=kit.profile_of(absorption=50))
    sudden = {"objectives": (Objective("hold", zones=("C",), decisive=True),)}
    units = blue("a", HERO, (18, 4)), red("x", wall, (20, 0))
    result = played(
        kit.scenario(*units, sides=({**DENY, "plan": "spoil"}, sudden), turns=6, rules=rules)
    ).result
    assert (result.winner, result.reason) == (0, "turn limit")


@pytest.mark.parametrize("seed", range(3))
def test_an_objective_never_seen_is_sought_on_the_far_side_even_from_the_middle(seed):
    scenario = Skirmish(seed, mission="raid").load().scenario
    view = played(scenario, turns=1).view(0)
    (radio,) = (threat.unit for threat in believed(view, 0.5) if threat.unit.id == "radio")
    assert radio.at[0] > view.field.board.width / 2


@both_rulesets
def test_b17_a_zone_that_frees_a_prisoner_is_taken_with_no_hunt_for_the_rest(rules):
    view = game.start(Skirmish(1, rules=rules, mission="rescue").load().scenario, 1)[0].view(0)
    assert not any(role.prey for role in council(view).best(leanings=(1, 0, 0, 0)).roles.values())


class Squatter:
    """It goes just inside the abbey's west door, and waits there."""

    def decide(self, view, rng):
        if view.decision.kind != "action" or view.field.turn > 1:
            return []
        runs = (
            game.Order(view.decision.actors[0], "run", target=at) for at in ((6, 7), (8, 5), (7, 8), (8, 8))
        )
        return [run for run in runs if game.check(view, run) is None][:1]


@pytest.mark.parametrize("name", ["veteran", "ace"])
@pytest.mark.parametrize("seed", range(3))
def test_it_does_not_wait_out_the_clock_beside_an_enemy_that_never_comes(name, seed):
    match = Match(game.load_scenario("abbey"), (Squatter(), PLAYERS[name]), seed)

    def wounds():
        return sum(figure.wounds for figure in match.state.field.figures if figure.side == 0)

    unhurt = wounds()
    while wounds() == unhurt and match.state.field.turn <= 6:
        match.let_computer_decide()
    assert wounds() < unhurt
