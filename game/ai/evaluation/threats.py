"""Where the enemy will be once it has moved."""

from heapq import nsmallest

from game.ai.evaluation.belief import Threat
from game.ai.evaluation.distance_maps import Place, as_far_as, downhill
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.duels import Duels
from game.rules.board.frozen import replace
from game.rules.board.squares import Square, distance
from game.rules.core.units import Unit, Vehicle
from game.rules.core.view import View

_SETTLED = 0.25
_SUREST = 0.9
_TARGETS = 8  # the nearest, of which any may keep an enemy busy


def advanced(view: View, now: list[Threat], doctrine: Doctrine) -> list[Threat]:
    """Where they will stand after this round: some where they are, some a Move nearer what they want."""
    field, duels, found = view.field, Duels(view.field), []
    friends = [unit for unit in field.on_table if unit.side == view.side and unit.standing]
    waiting, chance = _lying_low(view, now), min(doctrine.advances, _SUREST)
    for threat in now:
        enemy, wanted = threat.unit, _wanted(view, threat.unit, friends)
        if not (chance and wanted and enemy.active) or (isinstance(enemy, Vehicle) and enemy.immobilised):
            found.append(threat)
            continue
        at = a_move_on(view, enemy, enemy.at, wanted)
        busy = any(
            field.sight.line(enemy.at, friend.at).clear
            and (
                duels.between(enemy, friend).shot(enemy.at, friend.at)
                or field.zone_of(friend) == field.zone_of(enemy)
            )
            for friend in nsmallest(_TARGETS, friends, key=lambda each: distance(each.at, enemy.at))
        )
        goes = 0 if at == enemy.at else chance * doctrine.restless if busy else chance
        if enemy.id in waiting:
            goes *= _SETTLED
        found.append(replace(threat, sure=threat.sure * (1 - goes)))
        found += [replace(threat, unit=replace(enemy, at=at), sure=threat.sure * goes)] * bool(goes)
    return found


def _lying_low(view: View, threats: list[Threat]) -> set[str]:
    """Those that have let a turn go by without coming, and are not yet pressed for time."""
    field = view.field
    if field.turn < 3 or field.turn >= field.setup.turns:
        return set()
    marks = view.knowledge.marks
    denies = any(goal.kind == "deny" for goal in field.setup.sides[1 - view.side].objectives)
    return {
        t.unit.id
        for t in threats
        if (t.unit.id in marks and marks[t.unit.id].turn < field.turn - 1) or denies
    }


def _wanted(view: View, enemy: Unit, friends: list[Unit]) -> Place | None:
    field = view.field
    goals, zone_of = field.setup.sides[enemy.side].objectives, field.zone_of
    for goal in goals:
        if goal.kind == "exit" and goal.edge:
            return "edge", goal.edge
    zones = [zone for side in field.setup.sides for goal in side.objectives for zone in goal.zones]
    if zones:
        return "zone", min(zones, key=lambda zone: distance(field.board.zones[zone].heart, enemy.at))
    if not friends or any(goal.kind in ("deny", "protect") for goal in goals):
        return None
    return "zone", zone_of(min(friends, key=lambda friend: distance(friend.at, enemy.at)))


def a_move_on(view: View, unit: Unit, at: Square, wanted: Place) -> Square:
    """A12: a figure goes no further than the next zone, but well into it."""
    board = view.field.board
    away, start = as_far_as(board, wanted, at), board.zone_at(at)
    if isinstance(unit, Vehicle):
        return downhill(away, at, 1.6 * unit.card.speed)
    near = (start, *board.adjacent_zones(start)) if start else ()
    ends = (downhill(away, at, squares) for squares in (11, 8, 5))
    return next((end for end in ends if board.zone_at(end) in near), at)
