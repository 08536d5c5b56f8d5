"""S5: the missions that the veteran weighs for a battery."""

from collections.abc import Iterator, Mapping
from math import dist

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice
from game.ai.evaluation.doctrine import Doctrine
from game.ai.tactics.smoke.veteran import screens
from game.rules.board.squares import Square, distance
from game.rules.core.orders import Order
from game.rules.core.units import Figure
from game.rules.core.view import View
from game.rules.ordnance.artillery import battery_of
from game.rules.smoke.clouds import DIAMETER


def has_shells(view: View, id: str, doctrine: Doctrine) -> bool:
    stock = view.shells[id]
    return bool(stock.explosive or (stock.smoke and doctrine.smoke))


def missions(appraisal: Appraisal, id: str, places: Mapping[str, Square]) -> Iterator[Choice]:
    """`places` has where its units will be when the shells land."""
    stock = appraisal.view.shells[id]
    if stock.smoke and appraisal.doctrine.smoke:
        yield from screens(appraisal, id, places)
    if stock.explosive:
        yield from _bombardments(appraisal, id, [*(each.at for each in appraisal.friends), *places.values()])


def _bombardments(appraisal: Appraisal, id: str, friends: list[Square]) -> Iterator[Choice]:
    """On those who will probably stay, clear of where friends will be by then."""
    radius, stock = DIAMETER[battery_of(appraisal.field, id).size] / 2, appraisal.view.shells[id].explosive
    figures = [t for t in appraisal.threats if isinstance(t.unit, Figure) and t.warm]
    shells = (
        1 if stock <= appraisal.turns_left else min(stock, appraisal.field.tables.smoke.shells_in_mission)
    )
    for at in (threat.unit.at for threat in figures):
        if all(distance(at, friend) > radius + 3 for friend in friends):
            under = [t for t in figures if dist(t.unit.at, at) <= radius]
            value = sum(t.sure * appraisal.harm(t.unit, 0.3) for t in under)
            yield Choice(
                value,
                Order(id, "explosive", target=at, shells=shells, end=at if shells > 1 else None),
                "several" if len(under) > 1 else "attack",
            )
