"""G10: when a trip, a rush, a hold or a disarming is worth more than a blow."""

from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea
from game.ai.tactics.attacks import blow_worth, chance_of, menace, shot_worth
from game.rules.board.frozen import replace
from game.rules.board.squares import bearing, step
from game.rules.cards.cards import MELEE, RANGED
from game.rules.core.choices import check, forecast
from game.rules.core.orders import Order
from game.rules.core.units import LASTING, Effect, Figure
from game.rules.grid import weapons
from game.rules.grid.grapple import partner
from game.rules.grid.position import can_be_pushed
from game.rules.grid.wounds import hit_points

_CONTESTS = ("trip", "rush", "disarm", "grapple")
_CRUSH, _FALL = 7.2, 4.2  # hit points, with the die's explosions
_TURNS = 2.0  # for which an advantage is counted


def contests(appraisal: Appraisal, figure: Figure, enemy: Figure) -> Iterator[Idea]:
    for order in (Order(figure.id, verb, target=enemy.id) for verb in _CONTESTS if enemy.active):
        if (stake := _stake(appraisal, figure, enemy, order)) > 0:
            yield Idea(0.9 * stake, partial(weighed_contests, appraisal, [order]))


def weighed_contests(appraisal: Appraisal, orders: Iterable[Order]) -> Iterator[Choice]:
    view = appraisal.view
    for order in (order for order in orders if order.verb in _CONTESTS and not check(view, order)):
        figure, enemy = view.field.figure(order.actor), view.field.figure(order.target_id)
        test, *provoked = (expected := forecast(view, order)).odds
        wins = float(test.chance)
        for attack in provoked:  # one that hits spoils it
            wins *= 1 - float(attack.chance)
        riposte = (
            (order.verb in ("trip", "rush")) * (1 - float(test.chance)) * blow_worth(appraisal, enemy, figure)
        )
        value = wins * _stake(appraisal, figure, enemy, order) + appraisal.value(appraisal.shares(expected))
        yield Choice(value - riposte, order, "shove" if order.verb == "rush" else "overpower")


def _stake(appraisal: Appraisal, figure: Figure, enemy: Figure, order: Order) -> float:
    """What winning would be worth."""
    if order.verb == "rush":
        return _rushed(appraisal, figure, enemy)
    turns, harm = min(appraisal.turns_left + 0.5, _TURNS), menace(appraisal, enemy)
    if order.verb == "disarm":
        arms = enemy.held((*MELEE, *RANGED))
        spare = tuple(item for item in (*arms[1:], *weapons.stowed(enemy)) if item.kind in (*MELEE, *RANGED))
        return bool(arms) * turns * (harm - menace(appraisal, replace(enemy, hands=spare[:1])))
    goals = appraisal.field.setup.sides[enemy.side].objectives
    runs = 0.3 * appraisal.worth(enemy) * any(g.kind == "exit" and g.unit in (None, enemy.id) for g in goals)
    if order.verb == "trip":  # it must get up and pick its weapon up, and is easier to hit meanwhile
        return harm + runs + 0.5 * blow_worth(appraisal, figure, enemy)
    # The holder can do nothing else, and crushes on about every other turn.
    return turns * (
        0.7 * (harm + runs) + 0.5 * _crushed(appraisal, enemy) - blow_worth(appraisal, figure, enemy)
    )


def _hurt(appraisal: Appraisal, enemy: Figure, points: float) -> float:
    return appraisal.harm(enemy, max(points, 0) / hit_points(appraisal.field.tables, enemy.card))


def _crushed(appraisal: Appraisal, enemy: Figure) -> float:
    return _hurt(appraisal, enemy, _CRUSH - enemy.card.grid.absorption)


def _rushed(appraisal: Appraisal, figure: Figure, enemy: Figure) -> float:
    """Over a drop, or out of a zone that scores this turn."""
    field, board = appraisal.field, appraisal.field.board
    behind = step(enemy.at, bearing(figure.at, enemy.at))
    if not can_be_pushed(field, enemy.at, behind):
        return 0
    levels = (board.level_at(enemy.at) - board.level_at(behind)) * board.is_climb(enemy.at, behind)
    evicted = appraisal.stakes.get(field.zone_of(enemy), (0, 0))[0] * (
        board.zone_at(behind) != field.zone_of(enemy)
    )
    return (
        _hurt(appraisal, enemy, _FALL * levels)
        + 0.3 * bool(levels) * menace(appraisal, enemy)
        + appraisal.weights.zones * evicted / 2
    )


def in_a_hold(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """What a holder could do. Keeping hold is worth the captive's lost turn, and letting go its own."""
    view, positions, id = appraisal.view, appraisal.positions(figure), figure.id
    captive = partner(view.field, figure)
    assert captive
    held = menace(appraisal, captive) if captive.active else 0
    yield Choice(held, Order(id, "end"), "overpower")
    yield Choice(
        positions.a_move_on(figure.at) * 2 + 0.01 + blow_worth(appraisal, figure, captive),
        Order(id, "release"),
        "objective",
    )
    wins = chance_of(view, Order(id, "crush"))
    yield Choice(held + wins * _crushed(appraisal, captive), Order(id, "crush"), "attack")
    if not check(view, stab := Order(id, "stab")):
        yield Choice(held + wins * appraisal.value(appraisal.shares(forecast(view, stab))), stab, "attack")
    for knife in (item for item in weapons.stowed(figure) if item.kind == "light"):
        pinned = replace(captive, effects=(*captive.effects, Effect("prone", LASTING)))  # as easy to hit
        gain = blow_worth(appraisal, replace(figure, hands=(knife,)), pinned) - _crushed(appraisal, captive)
        yield Choice(held + wins * gain * _TURNS, Order(id, "draw_light", knife.key), "weapon")
    others = (t.unit for t in appraisal.threats if t.warm and t.unit.active and t.unit.id != captive.id)
    fire = sum(shot_worth(appraisal, enemy, enemy.at, figure) for enemy in others)
    yield Choice(held + wins * 0.8 * fire, Order(id, "human_shield"), "cover")
