"""The map as a staff officer has it: zones, the ways between them, and places to hide in each."""

import heapq
from math import inf

import numpy as np

from game.ai.evaluation.distance_maps import squares_of
from game.ai.evaluation.lines import WHOLE_MAP, Area
from game.rules.board.frozen import cached_property
from game.rules.board.squares import Square, distance, step
from game.rules.board.sweep import Array
from game.rules.core.field import Field
from game.rules.core.scenario import Edge
from game.rules.core.units import Figure, Unit

_ROOM = 5  # squares
_BUILT = ("wall", "door", "window")
LAIRS = 5  # for each zone
_MOST_ZONES, _MOST_UNITS = 64, 40
_RUN = 10.0  # squares a turn, on foot


def is_vast(field: Field) -> bool:
    """Too large a battle to think through as a whole."""
    units = sum(len(side.roster) for side in field.setup.sides)
    return len(field.board.squares) > WHOLE_MAP or len(field.board.zones) > _MOST_ZONES or units > _MOST_UNITS


def pace(unit: Unit) -> float:
    """Squares a turn."""
    if isinstance(unit, Figure):
        return 0 if unit.card.inert else _RUN
    return 0 if unit.immobilised else 1 if unit.card.towed else 1.6 * unit.card.speed


class Atlas:
    """Zones go by number."""

    def __init__(self, field: Field) -> None:
        self.field, self.board = field, field.board
        self.names = [name for name in field.board.zones if squares_of(field.board, ("zone", name))]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.hearts = [field.board.zones[name].heart for name in self.names]
        self._ways: dict[int, tuple[list[float], list[int]]] = {}

    @staticmethod
    def of(field: Field) -> "Atlas":
        def draw() -> Atlas:
            return Atlas(Field(field.setup, field.ruleset, 1, {}, altered=field.altered))

        return field.board.recall((id(field.tables), field.ruleset.name), draw, "atlas", 4, 4)

    def zone(self, square: Square) -> int:
        return self.numbers.get(self.board.zone_at(square), 0)

    def ways(self, goal: int) -> tuple[list[float], list[int]]:
        """From each zone: how many squares it is to the goal, and the next zone on the way."""
        if goal not in self._ways:
            far, onward = [inf] * len(self.names), list(range(len(self.names)))
            waiting = [(0.0, goal, goal)]
            while waiting:
                cost, zone, came_from = heapq.heappop(waiting)
                if far[zone] == inf:
                    far[zone], onward[zone] = cost, came_from
                    for other in self.neighbours(zone):
                        heapq.heappush(waiting, (cost + self.stride(zone, other), other, zone))
            self._ways[goal] = far, onward
        return self._ways[goal]

    def neighbours(self, zone: int) -> list[int]:
        return [
            self.numbers[name] for name in self.board.adjacent_zones(self.names[zone]) if name in self.numbers
        ]

    def stride(self, a: int, b: int) -> float:
        """Where a move names a zone, even a short step takes a turn."""
        return max(distance(self.hearts[a], self.hearts[b]), _RUN if self.field.ruleset.moves_by_zone else 1)

    def turns(self, unit: Unit, start: int, goal: int) -> float:
        return 0 if start == goal else self.ways(goal)[0][start] / pace(unit) if pace(unit) else inf

    def route(self, start: int, goal: int) -> list[int]:
        onward, route = self.ways(goal)[1], [start]
        while onward[route[-1]] != route[-1]:
            route.append(onward[route[-1]])
        return route

    def way_out(self, edge: Edge, start: int) -> int:
        """The nearest zone on that edge."""
        zones = self.board.recall(
            edge,
            lambda: sorted({self.zone(s) for s in squares_of(self.board, ("edge", edge))}),
            "exits",
            4,
            4,
        )
        return min(zones, key=self.ways(start)[0].__getitem__, default=start)

    # The rest looks at the whole map, so it is not for a vast one.

    @cached_property
    def area(self) -> Area:
        return Area.round(self.field, (0, 0))

    @cached_property
    def lairs(self) -> Array:
        """By zone: a few squares, spread out and in cover where there is any, as places in the area."""
        area, found = self.area, []
        for name, heart in zip(self.names, self.hearts, strict=True):
            squares = squares_of(self.board, ("zone", name))
            chosen = [min(squares, key=lambda s: distance(s, heart) - 4 * area.sheltered[area.index(s)])]
            while len(chosen) < LAIRS:
                apart = ((min(distance(s, o) for o in chosen), s) for s in squares)
                chosen.append(
                    max(
                        apart, key=lambda e: min(e[0], 7) + 2 * area.sheltered[area.index(e[1])] * (e[0] > 2)
                    )[1]
                )
            found.append([area.index(square) for square in chosen])
        return np.array(found)

    @cached_property
    def zones(self) -> Array:
        """By place in the area."""
        return np.array([self.zone(square) for square in self.area.squares])

    @cached_property
    def nooks(self) -> Array:
        """By place in the area: how likely a figure is to wait there. Lairs come first."""
        found = np.array([0.5 * self.board.walkable(square) for square in self.area.squares])
        found[self.lairs.ravel()] = 1
        return found

    @cached_property
    def indoors(self) -> Array:
        """By place in the area: whether it has a wall or a door near it on all four sides."""
        walls = {at for at in self.area.squares if self.board.terrain_at(at) in _BUILT}

        def walled(at: Square, way: int) -> bool:
            return any(step(at, way, n) in walls for n in range(1, _ROOM + 1))

        return np.array([all(walled(at, way) for way in (1, 3, 5, 7)) for at in self.area.squares])

    @cached_property
    def sight(self) -> Array:
        """By two zones: the share of the lines between their lairs that are open."""
        area, lairs = self.area, self.lairs
        rows = [area.lines(area.squares[index], frozenset()).visible[lairs] for index in lairs.ravel()]
        seen: Array = np.array(rows).reshape(len(lairs), LAIRS, len(lairs), LAIRS).mean(axis=(1, 3))
        return seen

    @cached_property
    def shelter(self) -> Array:
        """By zone: the share of its lairs that give cover."""
        share: Array = self.area.sheltered[self.lairs].mean(axis=1)
        return share

    @cached_property
    def graph(self) -> tuple[Array, Array]:
        """By goal and zone: `ways` as arrays."""
        far, onward = zip(*map(self.ways, range(len(self.names))), strict=True)
        return np.minimum(far, 999), np.array(onward)
