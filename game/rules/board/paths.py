"""B2, B3: where a figure can walk, as a flood over bitboards. Only a chosen path is ever built."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_

from game.rules.board.board import Board
from game.rules.board.squares import DIRECTIONS, STEPS, Square, is_diagonal, near, step, turned

EVERYWHERE = -1
_A_MOVE = 6


@dataclass(frozen=True, slots=True)
class _Steps:
    exits: dict[int, int]  # by direction: the squares that a figure can leave that way
    by_cost: tuple[tuple[int, int], ...]


def _before(board: Board, mask: int, dx: int, dy: int) -> int:
    """The squares from which that step ends in the mask."""
    if dx:
        mask &= ~board.mask((0 if dx > 0 else board.width - 1, y) for y in range(board.height))
    offset = dy * board.width + dx
    return mask >> offset if offset > 0 else mask << -offset


def _steps(board: Board, climbing: bool) -> _Steps:
    def exits(board: Board, squares: Iterable[Square], d: int) -> int:
        return board.mask(
            s for s in squares if board.can_step(s, d) and (climbing or not board.is_climb(s, step(s, d)))
        )

    def costing(board: Board, cost: int) -> int:
        return board.squares_of(f"cost {cost}", lambda _, ground: ground.foot == cost)

    def by_cost(board: Board) -> tuple[tuple[int, int], ...]:
        costs = sorted({ground.foot for ground in board.grounds.values()} - {0})
        return tuple((cost, costing(board, cost)) for cost in costs)

    def work_out(board: Board) -> _Steps:
        """On the level, for all squares at once. Only steps between levels are tried one by one."""
        floor = board.squares_of("floor", lambda _, ground: ground.foot > 0)
        corners = floor & ~board.squares_of("doors", lambda terrain, _: terrain == "door")
        found = {}
        for d, (dx, dy) in STEPS.items():
            ways = floor & _before(board, floor, dx, dy)
            if dx and dy:
                ways &= _before(board, corners, dx, 0) & _before(board, corners, 0, dy)
            level = reduce(or_, (each & _before(board, each, dx, dy) for each in board.levels.values()))
            found[d] = ways & level | exits(board, board.unmask(ways & ~level), d)
        return _Steps({d: found[d] for d in DIRECTIONS}, by_cost(board))

    def patch(old: _Steps, board: Board, changed: Collection[Square]) -> _Steps:
        squares = [square for square in near(changed) if square in board]
        rest = ~board.mask(squares)
        return _Steps({d: old.exits[d] & rest | exits(board, squares, d) for d in DIRECTIONS}, by_cost(board))

    return board.table(("steps", climbing), work_out, patch)


def _cliffs(board: Board) -> int:
    """The squares from which some step is a climb."""

    def work_out(board: Board) -> int:
        level, any_way = _steps(board, False).exits, _steps(board, True).exits
        return reduce(or_, (level[d] ^ any_way[d] for d in DIRECTIONS))

    return board.table("cliffs", work_out)


def _halves(direction: int) -> int:
    return 3 if is_diagonal(direction) else 2


def _window(board: Board, starts: int, squares: float, within: int) -> tuple[int, int]:
    """The first bit that a flood can touch, and a mask of the rest from there. Short numbers are quicker."""

    def span(bits: int) -> tuple[int, int]:
        return (bits & -bits).bit_length() - 1, bits.bit_length()

    low, high = span(starts | within) if within >= 0 else (0, len(board.squares))
    if squares < board.height:
        (first, last), margin = span(starts), (int(squares) + 1) * board.width
        low, high = max(low, first - margin), min(high, last + margin)
    return low, (1 << high - low) - 1


class Reach:
    """The squares that a figure reaches from `start`, in rings of equal cost.

    The flood stays `within` a mask. It ends when `squares` of movement are spent, or at the first ring
    that touches the mask `until`. With more starts in `also_from`, it gives costs but no paths.
    Wire ends it (B18), unless it is the flood of `many_moves`. That counts wire, and the mask `dear`, as a
    move's length each.
    """

    def __init__(
        self,
        board: Board,
        start: Square,
        squares: float = float("inf"),
        within: int = EVERYWHERE,
        until: int = 0,
        climbing: bool = False,
        also_from: int = 0,
        many_moves: bool = False,
        dear: int = 0,
    ) -> None:
        self.board = board
        self.start = start
        self._steps = steps = _steps(board, climbing)
        self._rings: dict[int, int] = {}  # by cost, in half squares
        starts = board.mask([start]) | also_from
        low, window = _window(board, starts, squares, within)
        waiting, within, until = {0: starts >> low}, within >> low & window, until >> low & window
        grounds = [(price, part) for price, ground in steps.by_cost if (part := ground >> low & within)]
        if many_moves and (dear := (dear | board.wire) >> low & window):
            grounds = [
                (price + more, ground & part)
                for price, ground in grounds
                for more, part in ((0, ~dear), (_A_MOVE, dear))
            ]
        exits = [each >> low & window for each in steps.exits.values()]
        north, north_east, east, south_east, south, south_west, west, north_west = exits
        self._wire = 0 if many_moves else board.wire & ~starts
        row, reached, wire = board.width, 0, self._wire >> low & window
        while waiting and (cost := min(waiting)) <= 2 * squares:
            ring = waiting.pop(cost) & ~reached
            if not ring:
                continue
            self._rings[cost] = ring << low
            reached |= ring
            if ring & until:
                break
            if wire:
                ring &= ~wire
            straight = (ring & north) >> row | (ring & south) << row | (ring & east) << 1 | (ring & west) >> 1
            diagonal = (
                (ring & north_east) >> row - 1 | (ring & north_west) >> row + 1
                | (ring & south_east) << row + 1 | (ring & south_west) << row - 1
            )  # fmt: skip
            for price, ground in grounds:
                if fresh := straight & ground:
                    waiting[cost + 2 * price] = waiting.get(cost + 2 * price, 0) | fresh
                if fresh := diagonal & ground:
                    waiting[cost + 3 * price] = waiting.get(cost + 3 * price, 0) | fresh
        self.mask = reached << low

    @staticmethod
    def of(
        board: Board,
        start: Square,
        squares: float = float("inf"),
        within: int = EVERYWHERE,
        until: int = 0,
        climbing: bool = False,
    ) -> "Reach":
        """The same, but remembered. On flat ground, climbing and non-climbing paths share one answer."""
        climbing = climbing and bool(within & _cliffs(board))
        terms = start, squares, within, until, climbing
        return board.recall(terms, lambda: Reach(board, *terms))

    def __contains__(self, square: Square) -> bool:
        return square in self.board and self._holds(self.mask, square)

    def _holds(self, bits: int, square: Square) -> bool:
        return bool(bits >> (square[1] * self.board.width + square[0]) & 1)

    def cost(self, square: Square) -> float:
        return next(cost for cost, ring in self._rings.items() if self._holds(ring, square)) / 2

    def costs(self) -> dict[Square, float]:
        return {square: cost / 2 for cost, ring in self._rings.items() for square in self.board.unmask(ring)}

    def cost_bits(self) -> list[int]:
        """For each binary digit of a cost in half squares, lowest first: the squares whose cost has it."""
        digits = range(max(self._rings).bit_length())
        return [reduce(or_, (ring for cost, ring in self._rings.items() if cost >> n & 1), 0) for n in digits]

    def nearest(self, wanted: int) -> list[Square]:
        """The cheapest squares of a mask to reach, or none."""
        return next((self.board.unmask(ring & wanted) for ring in self._rings.values() if ring & wanted), [])

    def path(self, end: Square) -> tuple[Square, ...]:
        """A cheapest path, both ends included. Of equal ones it keeps nearest the straight line."""
        (sx, sy), (ex, ey) = self.start, end
        path = [end]
        cost = int(2 * self.cost(end))
        while cost:
            price = self.board.ground_at(path[-1]).foot
            ways = []
            for direction in DIRECTIONS:
                back = step(path[-1], turned(direction, 4))
                left = cost - _halves(direction) * price
                ring = self._rings.get(left, 0) & self._steps.exits[direction] & ~self._wire
                if ring and back in self.board and self._holds(ring, back):
                    ways.append((abs((back[0] - sx) * (ey - sy) - (back[1] - sy) * (ex - sx)), back, left))
            _, back, cost = min(ways)
            path.append(back)
        return tuple(reversed(path))
