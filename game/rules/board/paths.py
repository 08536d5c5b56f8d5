"""B2, B3: where a figure can walk, as a flood over bitboards. Only a chosen path is ever built."""

from collections import defaultdict
from dataclasses import dataclass

from game.rules.board.board import Board
from game.rules.board.squares import DIRECTIONS, STEPS, Square, is_diagonal, step, turned

EVERYWHERE = -1


@dataclass(frozen=True, slots=True)
class _Steps:
    exits: dict[int, int]  # by direction: the squares that a figure can leave that way
    shifts: tuple[tuple[int, int, int], ...]  # (half squares, exits, bit shift)
    by_cost: tuple[tuple[int, int], ...]


def _steps(board: Board, climbing: bool) -> _Steps:
    key = ("steps", climbing)
    if key not in board.memo:
        exits = {
            d: board.mask(
                s
                for s in board.squares
                if board.can_step(s, d) and (climbing or not board.is_climb(s, step(s, d)))
            )
            for d in DIRECTIONS
        }
        shifts = tuple((_halves(d), exits[d], dy * board.width + dx) for d, (dx, dy) in STEPS.items())
        costs = sorted({ground.foot for ground in board.grounds.values()} - {0})
        by_cost = tuple(
            (c, board.mask(s for s in board.squares if board.ground_at(s).foot == c)) for c in costs
        )
        board.memo[key] = _Steps(exits, shifts, by_cost)
    steps: _Steps = board.memo[key]
    return steps


def _halves(direction: int) -> int:
    return 3 if is_diagonal(direction) else 2


class Reach:
    """The squares that a figure reaches from `start`, in rings of equal cost.

    The flood stays `within` a mask. It ends when `squares` of movement are spent, or at the first ring
    that touches the mask `until`. With more starts in `also_from`, it gives costs but no paths.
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
    ) -> None:
        self.board = board
        self.start = start
        self._steps = steps = _steps(board, climbing)
        self._rings: dict[int, int] = {}  # by cost, in half squares
        self.mask = 0
        waiting = defaultdict(int, {0: board.mask([start]) | also_from})
        while waiting and (cost := min(waiting)) <= 2 * squares:
            ring = waiting.pop(cost) & ~self.mask
            if not ring:
                continue
            self._rings[cost] = ring
            self.mask |= ring
            if ring & until:
                break
            entered = {2: 0, 3: 0}
            for halves, exits, shift in steps.shifts:
                entered[halves] |= (ring & exits) << shift if shift > 0 else (ring & exits) >> -shift
            for halves, bits in entered.items():
                for price, ground in steps.by_cost:
                    if fresh := bits & ground & within:
                        waiting[cost + halves * price] |= fresh

    def __contains__(self, square: Square) -> bool:
        return square in self.board and self._holds(self.mask, square)

    def _holds(self, bits: int, square: Square) -> bool:
        return bool(bits >> (square[1] * self.board.width + square[0]) & 1)

    def cost(self, square: Square) -> float:
        return next(cost for cost, ring in self._rings.items() if self._holds(ring, square)) / 2

    def costs(self) -> dict[Square, float]:
        return {square: cost / 2 for cost, ring in self._rings.items() for square in self.board.unmask(ring)}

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
                ring = self._rings.get(left, 0) & self._steps.exits[direction]
                if ring and back in self.board and self._holds(ring, back):
                    ways.append((abs((back[0] - sx) * (ey - sy) - (back[1] - sy) * (ex - sx)), back, left))
            _, back, cost = min(ways)
            path.append(back)
        return tuple(reversed(path))
