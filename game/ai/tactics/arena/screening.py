"""A7, B12: a smoke grenade, weighed against the round that the side's orders would otherwise make."""

from collections.abc import Sequence

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, raised
from game.ai.tactics.smoke.lanes import Step
from game.ai.tactics.smoke.veteran import pots_of, throws
from game.rules.arena.moving import free_move
from game.rules.board.frozen import replace
from game.rules.core.choices import check
from game.rules.core.field import Cloud
from game.rules.core.orders import Order
from game.rules.core.units import Figure
from game.rules.core.view import View
from game.rules.ordnance.grenades import carried
from game.rules.smoke.clouds import new_cloud

_MOST = 2  # in a round
_ATTACKS = ("shoot", "hold", "attack", "grenade", "pin", "focus", "suppress", "main_gun", "machine_gun")


def best_throw(
    appraisal: Appraisal, plan: Sequence[Choice], thrown: Sequence[Choice]
) -> tuple[Choice, Choice] | None:
    """With the order that the thrower would give up for it."""
    view, places = appraisal.view, appraisal.places
    if len(thrown) == _MOST:
        return None
    fighting = {each.order.actor for each in plan if each.order.verb in _ATTACKS and each not in thrown}
    steps = {
        unit.id: Step(unit.at, unit.at, 0) if unit.id in fighting else Step(unit.at, places[unit.id], 1)
        for unit in appraisal.friends
    }
    given = {each.order.actor: each for each in plan if each not in thrown}
    throwers = [unit for unit in appraisal.friends if isinstance(unit, Figure) and unit.id in given]
    swaps = []
    for throw in throws(appraisal, steps, [pot for each in throwers for pot in pots_of(each)]):
        figure = view.field.figure(throw.order.actor)
        positions = appraisal.positions(figure)
        square = max(
            (figure.at, *positions.best(positions.among(free_move(view, figure)[1]), 1)), key=positions.value
        )
        choice = raised(throw, positions.value(square), None if square == figure.at else square)
        assert isinstance(choice, Choice)
        swaps.append((choice, given[figure.id]))
    swaps.sort(key=lambda swap: swap[1].value - swap[0].value)
    return next((swap for swap in swaps if not check(view, swap[0].order)), None)


def cloud_of(view: View, throw: Order) -> Cloud | None:
    """If the grenade is smoke, and lands where it is aimed."""
    size = carried(view.field.figure(throw.actor), throw.item).smoke
    return new_cloud(view.field, 0, size, "grenade", throw.square) if size else None


def with_smoke(view: View, throw: Order) -> View:
    cloud = cloud_of(view, throw)
    assert cloud
    return replace(view, field=replace(view.field, clouds=(*view.field.clouds, cloud)))
