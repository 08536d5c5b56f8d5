"""S12 under Grid: pinning fire on a few squares, where that would catch more than a shot."""

from collections.abc import Iterator
from functools import partial

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea
from game.ai.tactics.attacks import burst_points
from game.rules.board.squares import Square, box, distance
from game.rules.core.choices import check, forecast
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit
from game.rules.grid.state import activation
from game.rules.ordnance.pinning import automatic

_RAKED = 0.9  # of a shot, at most: S12 has a penalty, but the tables know nothing of passing effects


def pins(appraisal: Appraisal, unit: Unit) -> Iterator[Idea]:
    field, turn = appraisal.field, activation(appraisal.field)
    if not automatic(unit) or turn.halves or turn.complex:
        return
    standing = 0 if isinstance(unit, Figure) else appraisal.positions(unit).value(unit.at, facing=unit.facing)
    share = appraisal.weights.pinning / (1 if isinstance(unit, Figure) else 2)  # it takes both of its actions

    def exactly(at: Square) -> Iterator[Choice]:
        if not check(appraisal.view, order := Order(unit.id, "pin", target=at)):
            value = appraisal.value(appraisal.shares(forecast(appraisal.view, order)))
            yield Choice.of("pinning", share * value, order, "pin", standing)

    for at in burst_points(appraisal, unit, 60):
        area = set(box(at, field.tables.grid.pinning_across // 2))
        caught = [t.unit for t in appraisal.threats if t.known and t.unit.at in area]
        if all(distance(friend.at, at) > 3 for friend in appraisal.friends):
            shots = ((e, appraisal.duels.between(unit, e).shot(unit.at, e.at)) for e in caught)
            value = sum(appraisal.harm(enemy, _RAKED * shot) for enemy, shot in shots)
            yield Idea(share * value + standing, partial(exactly, at))
