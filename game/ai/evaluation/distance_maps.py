"""How far it is from every square to a place, on foot."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import inf
from typing import Any, TypeAlias

import numpy as np

from game.ai.evaluation.lines import WHOLE_MAP
from game.rules.board.board import Board
from game.rules.board.paths import Reach
from game.rules.board.squares import Square, neighbours
from game.rules.board.sweep import Array
from game.rules.core.scenario import Edge
from game.rules.core.victory import on_edge

Place: TypeAlias = tuple[str, Any]  # ("zone", its name), ("edge", which) or ("square", where)

FAR = 1e9
_NEAR = 44  # squares
_TABLES_KEPT = 300


def squares_of(board: Board, place: Place) -> list[Square]:
    kind, which = place
    if kind == "zone":
        return [square for square in board.zones[which].squares if square in board.floor]
    if kind == "edge":
        edge: Edge = which
        across, down = range(board.width), range(board.height)
        rim = (*product(across, (0, down[-1])), *product((0, across[-1]), down))
        return sorted({square for square in rim if on_edge(board, edge, square) and board.walkable(square)})
    return [which]


def as_array(board: Board, mask: int) -> Array:
    """A bitboard as booleans, row after row."""
    size = len(board.squares)
    packed = np.frombuffer(mask.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(bool)


class Distances(Mapping[Square, float]):
    """Of the squares that can be reached. `array` has all, row after row, with infinity for the rest."""

    def __init__(
        self, board: Board, starts: list[Square], dear: Iterable[Square] = (), far: float = inf
    ) -> None:
        self._width, self._height = board.width, board.height
        self._onward: dict[Square, Square] = {}
        self.array = np.full(len(board.squares), inf, np.float32)
        if starts:
            others, dearer = board.mask(starts), board.mask(dear)
            reach = Reach(
                board, starts[0], far, climbing=True, also_from=others, many_moves=True, dear=dearer
            )
            self.array[as_array(board, reach.mask)] = 0
            for digit, mask in enumerate(reach.cost_bits()):
                self.array += as_array(board, mask) * np.float32(2**digit / 2)

    def get(self, square: Square, default: Any = None) -> Any:
        x, y = square
        far = self.array.item(y * self._width + x) if 0 <= x < self._width and 0 <= y < self._height else inf
        return default if far == inf else far

    def __getitem__(self, square: Square) -> float:
        if (far := self.get(square)) is None:
            raise KeyError(square)
        return float(far)

    def __contains__(self, square: Any) -> bool:
        return self.get(square) is not None

    def __iter__(self) -> Iterator[Square]:
        return self.within(FAR)

    def __len__(self) -> int:
        return int(np.isfinite(self.array).sum())

    def next_from(self, square: Square) -> Square:
        """The neighbour that is nearest the place, or the square itself if none is nearer."""
        if square not in self._onward:
            self._onward[square] = min((square, *neighbours(square)), key=lambda each: self.get(each, inf))
        return self._onward[square]

    def within(self, far: float) -> Iterator[Square]:
        return ((i % self._width, i // self._width) for i in np.flatnonzero(self.array <= far).tolist())


def on_foot(
    board: Board, place: Place, mines: frozenset[Square] = frozenset(), far: float = inf
) -> Distances:
    def flood() -> Distances:
        return Distances(board, squares_of(board, place), mines, far)

    return board.recall((place, mines, far), flood, "ways", _TABLES_KEPT, 128)


def as_far_as(board: Board, place: Place, start: Square, mines: frozenset[Square] = frozenset()) -> Distances:
    """`on_foot`, but on a large map only to a little beyond a square, if that is near."""
    if (
        len(board.squares) > WHOLE_MAP
        and (near := on_foot(board, place, mines, 2 * _NEAR)).get(start, inf) < _NEAR
    ):
        return near
    return on_foot(board, place, mines)


def downhill(away: Distances, start: Square, squares: float) -> Square:
    """Where so many squares of the shortest way lead."""
    here, far = start, away.get(start, 0)
    until = max(far - squares, 0)
    while far > until and (nearer := away.next_from(here)) != here:
        here, far = nearer, away[nearer]
    return here
