"""Where a unit ought to be, read from the scenario's objectives and from what its side knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from heapq import nsmallest

from game.ai.evaluation.distance_maps import as_far_as, on_foot, squares_of
from game.ai.evaluation.lines import WHOLE_MAP
from game.rules.board.board import Board
from game.rules.board.squares import Square, distance
from game.rules.core.scenario import Edge
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.victory import on_edge
from game.rules.core.view import View
from game.rules.core.vision import sees_square

_NEAR = 24  # squares
_MOST_ENEMIES = 12


@dataclass(frozen=True, slots=True)
class Goal:
    square: Square
    pressing: bool = False  # the battle is lost unless somebody gets there
    exact: bool = False  # being in its zone is not enough
    edge: Edge | None = None  # touching this edge anywhere will do
    errand: bool = False  # no fight on the way is worth being late for

    def reached(self, board: Board, unit: Unit) -> bool:
        if self.edge:
            return any(on_edge(board, self.edge, square) for square in unit.squares)
        return not self.exact and board.zone_at(unit.at) == board.zone_at(self.square)


def walk_to(board: Board, square: Square, start: Square | None = None) -> Mapping[Square, float]:
    """How far every square is from this one, on foot. Far goals on a large map share their zone's answer."""
    if start and len(board.squares) > WHOLE_MAP and board.zone_at(square):
        if distance(start, square) <= _NEAR and start in (
            near := on_foot(board, ("square", square), far=2 * _NEAR)
        ):
            return near
        return as_far_as(board, ("zone", board.zone_at(square)), start)
    return on_foot(board, ("square", square))


def goal_for(view: View, unit: Unit) -> Goal:
    board, sides = view.field.board, view.field.setup.sides
    ours, theirs = sides[view.side].objectives, sides[1 - view.side].objectives
    if isinstance(unit, Figure) and unit.charges:
        hulls = [enemy for enemy in view.enemies.values() if isinstance(enemy, Vehicle)]
        if hulls:
            return Goal(min((hull.at for hull in hulls), key=lambda at: distance(unit.at, at)), exact=True)
    for objective in ours:
        if objective.kind == "exit" and objective.edge and objective.unit in (None, unit.id):
            way_out = _way_out(board, objective.edge, unit.at)
            return Goal(way_out, pressing=True, exact=True, edge=objective.edge, errand=True)
        if (
            objective.kind == "destroy"
            and (prey := view.enemies.get(objective.unit or ""))
            and not prey.active
        ):
            return Goal(prey.at, pressing=True, exact=True, errand=True)
    zones = [zone for objective in (*ours, *theirs) if objective.kind == "hold" for zone in objective.zones]
    if zones:
        squad = view.field.actors(view.side)
        zone = board.zones[zones[squad.index(unit.id) % len(zones)]]
        rivals = [enemy.at for enemy in view.enemies.values() if enemy.active and enemy.at in zone.squares]
        if rivals:
            return Goal(min(rivals, key=lambda at: distance(unit.at, at)), pressing=True, exact=True)
        return Goal(_standing_room(board, zone.heart), pressing=True)
    for objective in ours:
        if objective.kind == "protect" and (ward := view.field.units.get(objective.unit or "")):
            return Goal(ward.at)
    if any(objective.kind == "deny" for objective in ours):
        return Goal(unit.at)
    return _hunt(view, unit)


def _standing_room(board: Board, square: Square) -> Square:
    squares = filter(board.walkable, board.zones[board.zone_at(square)].squares)
    return min(squares, key=lambda other: distance(other, square), default=square)


def _way_out(board: Board, edge: Edge, start: Square) -> Square:
    squares = sorted(squares_of(board, ("edge", edge)), key=lambda square: square[::-1])
    return min(squares, key=lambda square: distance(start, square), default=start)


def _hunt(view: View, unit: Unit) -> Goal:
    """The nearest enemy or warm trail; with neither, a zone that nobody can see into."""
    field = view.field
    trails = [enemy.at for enemy in view.enemies.values() if enemy.active]
    trails = trails or [
        mark.unit.at for mark in view.knowledge.marks.values() if mark.unit.active and not mark.cold
    ]
    if trails:
        return Goal(min(trails, key=lambda square: distance(unit.at, square)), exact=True)
    hearts = [_standing_room(field.board, zone.heart) for zone in field.board.zones.values()]
    unseen = [
        heart for heart in hearts if not any(sees_square(field, u, heart) for u in field.active(view.side))
    ]
    # The middle of the map first, then a sweep that moves on every few turns.
    middle = field.board.width // 2, field.board.height // 2
    places = sorted(unseen or hearts, key=lambda heart: distance(heart, middle))
    return Goal(places[field.turn // 3 % len(places)], exact=True)


def enemies_near(view: View, unit: Unit) -> list[Unit]:
    """In a large battle, only the nearest."""
    enemies = list(view.enemies.values())
    return (
        enemies
        if len(enemies) <= _MOST_ENEMIES
        else nsmallest(_MOST_ENEMIES, enemies, key=lambda e: distance(e.at, unit.at))
    )
