"""B6 for every square at once, with arrays.

A line from an eye depends only on the offset of its end, so the squares that every line crosses are worked
out once, for one quarter of the compass, and filed under the square crossed. A sweep turns each quarter of
the map to match that table. It then takes only the squares with something tall on them, looks up the lines
that cross each, and marks the ends of those lines that pass below its top. Open ground costs nothing.
`Sight.trace` is the rule itself, and a test holds the two together.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.rules.board.board import Board
from game.rules.board.sight import HULL_LEVELS, Sight, crossings
from game.rules.board.squares import Square

Array: TypeAlias = NDArray[Any]
Block: TypeAlias = tuple[range, range]  # columns and rows

SPAN = 64  # lines are kept for offsets under this
_SKY = 30_000
_STRETCH = 16
_SPAN_STEP = 8


@dataclass(frozen=True)
class _Crossings:
    """Those of every line in one quarter, sorted by the offset crossed and then by the line's end.

    An offset is a number, row after row.
    """

    end: Array
    other: Array  # the second square, where the line passes between two; or else the same one
    along: Array
    whole: Array
    starts: Array  # by the offset crossed
    counts: Array  # by a row and the offset crossed: how many of its lines end in that row or before


@lru_cache(maxsize=2)
def _lines(span: int) -> Array:
    """A row for each crossing: the line's end, the two squares, how far along it is, and out of what."""
    eighth = np.array(
        [
            (dx, dy, *first, *second, along, 2 * (dx * dx + dy * dy))
            for dx in range(span)
            for dy in range(dx + 1)
            for first, second, along in crossings(dx, dy)
        ],
        np.int32,
    ).reshape(-1, 8)
    mirrored = eighth[eighth[:, 0] != eighth[:, 1]][:, (1, 0, 3, 2, 5, 4, 6, 7)]
    return np.concatenate((eighth, mirrored)).astype(np.int16)


@lru_cache(maxsize=16)
def _quarter(span: int, longest: int) -> _Crossings:
    """Cut from the lines of the `longest` span that the map needs, which are slow to work out."""
    table = _lines(longest)
    table = table[table[:, :2].max(axis=1) < span].astype(np.int32)
    end, crossed, other = (table[:, column + 1] * span + table[:, column] for column in (0, 2, 4))
    counts = np.bincount(table[:, 1] * span**2 + crossed, minlength=span**3).reshape(span, -1).cumsum(axis=0)
    order = np.lexsort((end, crossed))
    columns = (column[order].astype(np.int16) for column in (end, other, table[:, 6], table[:, 7]))
    end, other, along, whole = columns
    return _Crossings(end, other, along, whole, np.cumsum(counts[-1]) - counts[-1], counts)


@dataclass(frozen=True)
class Relief:
    """How high things stand, in half levels, square after square along each row."""

    ground: Array
    solid: Array
    thicket: Array
    blocks_at: tuple[int, ...]  # for each kind of thicket on the map

    @staticmethod
    def of(sight: Sight, eye: Square) -> "Relief":
        """With doors as they are, and the hulls that the eye is not in."""
        bare, width = _bare(sight.board), sight.board.width
        solid = bare.solid.copy()
        for x, y in sight.open_doors:
            solid[y * width + x] = bare.ground[y * width + x]
        for hull in sight.hulls:
            if eye not in hull:
                under = flat(sight.board, hull)
                solid[under] = np.maximum(solid[under], bare.ground[under] + 2 * HULL_LEVELS)
        return Relief(bare.ground, solid, bare.thicket, bare.blocks_at)


def _bare(board: Board) -> Relief:
    def heights(board: Board, squares: Collection[Square]) -> Array:
        grounds = [board.ground_at(square) for square in squares]
        return np.array([(2 * ground.levels_tall, ground.blocks_at) for ground in grounds], np.int32).T

    def patch(old: Array, board: Board, changed: Collection[Square]) -> Array:
        new = old.copy()
        new[:, [y * board.width + x for x, y in changed]] = heights(board, changed)
        return new

    def work_out(board: Board) -> Relief:
        level = 2 * np.array(board.elevation, np.int32).ravel()
        tall, depth = board.table("heights", lambda board: heights(board, board.squares), patch)
        thicket = np.where(depth > 1, level + tall, level.min())
        kinds = tuple(sorted(set(depth[depth > 1].tolist())))
        return Relief(level, level + tall * (depth == 1), thicket, kinds)

    return board.table("relief", work_out)


def flat(board: Board, squares: frozenset[Square]) -> list[int]:
    return [y * board.width + x for x, y in squares if (x, y) in board]


class Tracing:
    """For each square within `SPAN` of an eye, once `quarters` has run out: whether its line is `blocked`,
    whether it is `doubtful` so that only the engine can tell, and for each cloud whether it is `met`."""

    def __init__(self, sight: Sight, eye: Square) -> None:
        self._board, self._eye, self._relief = sight.board, eye, Relief.of(sight, eye)
        self._inside, self._tops, self._haze = sight.board.recall(sight, lambda: _smoke(sight), "smoke", 1)
        size, origin = len(self._haze), eye[1] * sight.board.width + eye[0]
        self.blocked, self.doubtful = np.zeros(size, bool), np.zeros(size, bool)
        self.met = self._inside | self._inside[:, origin : origin + 1]

    def quarters(self, block: Block | None = None) -> Iterator[None]:
        """With a `block`, only its squares are sure to be traced."""
        (x, y), board = self._eye, self._board
        squares = np.arange(board.width * board.height).reshape(board.height, -1)
        longest = min(max(squares.shape), SPAN)
        xs, ys = block or (range(board.width), range(board.height))
        for sx, sy in product((1, -1), repeat=2):
            wide, high = (max(s * (each[-(s > 0)] - at) + 1, 0) for s, each, at in ((sx, xs, x), (sy, ys, y)))
            quarter = squares[y::sy, x::sx][: min(high, longest), : min(wide, longest)]
            if quarter.size:
                span = min(-(-max(quarter.shape) // _SPAN_STEP) * _SPAN_STEP, longest)
                # Lines that end past its last row are never looked at, so it is laid on its longer side.
                laid = quarter.T if quarter.shape[0] > quarter.shape[1] else quarter
                self._trace(laid, span, _quarter(span, longest))
            yield

    def _trace(self, quarter: Array, span: int, table: _Crossings) -> None:
        relief, (rows, columns) = self._relief, quarter.shape
        square: Array = np.full((rows, span), quarter[0, 0])
        square[:, :columns] = quarter
        square, on_map = square.ravel(), np.tile(np.arange(span) < columns, rows)
        ground, solid, thicket, haze = (
            each.take(square) for each in (relief.ground, relief.solid, relief.thicket, self._haze)
        )
        eye, rise = ground[0] + 1, ground - ground[0]
        lowest = np.where(on_map, eye + np.minimum(rise, 0), _SKY)
        level = not rise.any()

        def over(tops: Array, crossed: Array) -> tuple[Array, Array, Array, Array]:
            """Where a line that is still open passes under these tops: its end, two squares and height."""
            each = table.counts[rows - 1].take(crossed)
            picked = np.repeat(table.starts.take(crossed) - np.cumsum(each) + each, each)
            picked += np.arange(len(picked))
            end, one = table.end.take(picked).astype(np.intp), np.repeat(crossed, each)
            wanted = np.flatnonzero(tops.take(one) > lowest.take(end))
            picked, end, one = picked.take(wanted), end.take(wanted), one.take(wanted)
            climb = rise.take(end)
            height = eye + (climb if level else climb * table.along.take(picked) // table.whole.take(picked))
            return end, one, table.other.take(picked).astype(np.intp), height

        def tall(tops: Array) -> Array:
            return np.flatnonzero((tops > lowest.min()) & on_map)

        end, one, other, height = over(solid, tall(solid))
        lowest[end[(solid.take(one) > height) & (solid.take(other) > height)]] = _SKY
        if relief.blocks_at:
            end, one, other, height = over(thicket, tall(thicket))
            thickets = np.bincount(end[(one == other) & (thicket.take(one) > height)], minlength=len(square))
            lowest[thickets >= relief.blocks_at[-1]] = _SKY
            # The order of two kinds of thicket decides.
            self.doubtful[square[(lowest < _SKY) & (thickets >= relief.blocks_at[0])]] = True
        self.blocked[square[on_map & (lowest == _SKY)]] = True
        inside = self._inside.take(square, axis=1)
        if len(clouds := np.flatnonzero(inside.any(axis=1))):
            # A line between two squares is filed under one of them, which may be the wall beside the smoke.
            smoke: Array = np.asarray(inside.any(axis=0))
            beside, slant = smoke.copy(), max(span - 1, 1)
            beside[slant:] |= smoke[:-slant]
            beside[:-slant] |= smoke[slant:]
            tops = np.maximum(solid, haze)
            end, one, other, height = over(tops, tall(np.where(beside, tops, -_SKY)))
            shut = np.flatnonzero((tops.take(one) > height) & (tops.take(other) > height))
            end, one, other, height = (each.take(shut) for each in (end, one, other, height))
            for cloud in clouds:
                top = np.where(inside[cloud], self._tops[cloud], -_SKY)
                self.met[cloud, square.take(end[np.maximum(top.take(one), top.take(other)) > height])] = True


def _smoke(sight: Sight) -> tuple[Array, list[int], Array]:
    """Each cloud's squares and top, and the top of the smoke on each square."""
    ground, tops = _bare(sight.board).ground, [2 * top for _, top in sight.smoke]
    inside, haze = np.zeros((len(tops), len(ground)), bool), np.full(len(ground), ground.min())
    for index, (squares, _) in enumerate(sight.smoke):
        under = flat(sight.board, squares)
        inside[index, under], haze[under] = True, np.maximum(haze[under], tops[index])
    return inside, tops, haze


def trace_all(sight: Sight, eye: Square, block: Block | None = None) -> tuple[Array, Array, Array]:
    tracing = Tracing(sight, eye)
    for _ in tracing.quarters(block):
        pass
    return tracing.blocked, tracing.doubtful, tracing.met


def surely_blocked(sight: Sight, eyes: Sequence[Square], targets: Sequence[Square]) -> Array:
    """By eye and target: whether the ground alone stops the line. Corners and slopes may stop a few more.

    A line crosses one or two squares of each column or row. They are tried a stretch at a time.
    """
    width, relief = sight.board.width, _bare(sight.board)
    solid = relief.solid.copy()
    solid[flat(sight.board, sight.open_doors)] = -_SKY
    start = np.repeat(np.array(eyes, np.int32), len(targets), axis=0)
    way = np.tile(np.array(targets, np.int32), (len(eyes), 1)) - start
    strides, steep = np.sign(way) * np.array((1, width), np.int32), abs(way[:, 1]) > abs(way[:, 0])
    origin, long, short = start[:, 0] + width * start[:, 1], abs(way).max(axis=1), abs(way).min(axis=1)
    eye = np.maximum(relief.ground[origin], relief.ground[origin + way @ (1, width)]) + 1
    table = np.stack((origin, long, short, eye, *np.where(steep, strides.T[::-1], strides.T)))[:, :, None]
    blocked, thickets, lines = np.zeros(len(way), bool), np.zeros(len(way), int), np.flatnonzero(long > 1)
    for first in range(1, int(long.max()), _STRETCH):
        origin, long, short, eye, onward, aside = table[:, lines]
        along = np.arange(first, first + _STRETCH, dtype=np.int32)
        within, rise = along < long, 2 * along * short + long
        one, other = (
            origin + (along * onward + (each / (2 * long)).astype(np.int32) * aside) * within
            for each in (rise - short, rise + short - 1)
        )
        blocked[lines] = ((np.maximum(solid.take(one), solid.take(other)) > eye) & within).any(axis=1)
        if relief.blocks_at:
            for squares, counts in ((one, within), (other, one != other)):
                thickets[lines] += ((relief.thicket.take(squares) > eye) & counts).sum(axis=1)
            blocked[lines] |= thickets[lines] >= relief.blocks_at[-1]
        if not len(lines := lines[~blocked[lines] & (long[:, 0] > first + _STRETCH)]):
            break
    return blocked.reshape(len(eyes), len(targets))
