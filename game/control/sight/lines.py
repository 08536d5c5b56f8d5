"""B6 for every square at once. The engine's lines are kept by the offset that they cross, so that only
squares with something tall on them are looked at."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.rules.board.board import Board
from game.rules.board.sight import HULL_LEVELS, crossings
from game.rules.board.squares import Square
from game.rules.core.field import Field

Array: TypeAlias = NDArray[Any]

SPAN = 64  # lines are kept for offsets under this
_SKY = 30_000


@lru_cache(maxsize=2)
def _quarter(span: int) -> tuple[Array, Array, Array, Array]:
    """A row for each crossing, sorted by the offset crossed; their ends; each offset's start and count.

    A row is the line's end (x, y), the two squares crossed (x, y, x, y), how far along, and the whole.
    """
    eighth = np.array(
        [
            (dx, dy, *first, *second, along, 2 * (dx * dx + dy * dy))
            for dx in range(span)
            for dy in range(dx + 1)
            for first, second, along in crossings(dx, dy)
        ],
        np.int32,
    ).reshape(-1, 8)
    table = np.concatenate((eighth, eighth[eighth[:, 0] != eighth[:, 1]][:, (1, 0, 3, 2, 5, 4, 6, 7)]))
    crossed = table[:, 3] * span + table[:, 2]
    counts = np.bincount(crossed, minlength=span * span)
    table = table[np.argsort(crossed, kind="stable")].astype(np.int16)
    return table, table[:, 1] * span + table[:, 0], np.cumsum(counts) - counts, counts


@dataclass(frozen=True)
class Relief:
    """How high things stand, in half levels, square after square along each row."""

    ground: Array
    solid: Array
    thicket: Array
    blocks_at: tuple[int, ...]  # for each kind of thicket on the map

    @staticmethod
    def of(field: Field, *inside: Square) -> "Relief":
        """With doors as they are, and the hulls that hold none of the squares `inside`."""
        bare, width = _bare(field.board), field.board.width
        solid = bare.solid.copy()
        for x, y in field.open_doors:
            solid[y * width + x] = bare.ground[y * width + x]
        for vehicle in field.vehicles:
            if vehicle.hull.isdisjoint(inside):
                under = flat(field.board, vehicle.hull)
                solid[under] = np.maximum(solid[under], bare.ground[under] + 2 * HULL_LEVELS)
        return Relief(bare.ground, solid, bare.thicket, bare.blocks_at)


def _bare(board: Board) -> Relief:
    if "relief" not in board.memo:
        grounds = [board.ground_at(square) for square in board.squares]
        level = 2 * np.array(board.elevation, np.int32).ravel()
        tall = 2 * np.array([ground.levels_tall for ground in grounds], np.int32)
        depth = np.array([ground.blocks_at for ground in grounds])
        thicket = np.where(depth > 1, level + tall, level.min())
        kinds = tuple(sorted(set(depth[depth > 1].tolist())))
        board.memo["relief"] = Relief(level, level + tall * (depth == 1), thicket, kinds)
    relief: Relief = board.memo["relief"]
    return relief


def flat(board: Board, squares: frozenset[Square]) -> list[int]:
    return [y * board.width + x for x, y in squares if (x, y) in board]


def _crossings_of(tops: Array, ground: Array, eye: Square) -> tuple[Array, ...]:
    """Where a line from the eye crosses a square that is higher than its lower end.

    For each: the line's end, the two squares, how far along, and the whole.
    """
    (x, y), width, span = eye, tops.shape[1], min(max(tops.shape), SPAN)
    table, ends, starts, counts = _quarter(span)
    parts = []
    for sx, sy in product((1, -1), repeat=2):
        quarter = tops[y::sy, x::sx][:span, :span].astype(np.int16)
        lowest = np.full((span, span), _SKY, np.int16)
        lowest[: len(quarter), : quarter.shape[1]] = (
            np.minimum(ground[y::sy, x::sx][:span, :span], ground[y, x]) + 1
        )
        lowest[: sy < 0] = lowest[:, : sx < 0] = _SKY  # a line along an axis lies in two quarters
        ys, xs = np.nonzero(quarter > lowest.min())
        each = counts[ys * span + xs]
        picked = np.repeat(starts[ys * span + xs] - np.cumsum(each) + each, each)
        picked += np.arange(len(picked))
        wanted = np.repeat(quarter[ys, xs], each) > lowest.take(ends.take(picked))
        found = table.take(picked[wanted], axis=0).T.astype(np.int32, order="C")
        squares = y * width + x + sx * found[0:6:2] + sy * width * found[1:6:2]
        parts.append(np.concatenate((squares, found[6:])))
    return tuple(np.concatenate(parts, axis=1))


def trace_all(field: Field, eye: Square) -> tuple[Array, Array, Array]:
    """For each square within `SPAN`: whether its line is blocked, whether only the engine can tell, and
    for each cloud whether the line meets it."""
    board, relief = field.board, Relief.of(field, eye)
    size, origin = len(relief.ground), eye[1] * board.width + eye[0]
    clouds, haze = [], np.full(size, relief.ground.min())
    for cloud in field.clouds:
        inside = np.zeros(size, bool)
        inside[flat(board, cloud.squares)] = True
        clouds.append((inside, 2 * cloud.levels))
        haze[inside] = np.maximum(haze[inside], relief.ground[inside] + 2 * cloud.levels)
    tops = np.maximum(np.maximum(relief.solid, relief.thicket), haze).reshape(board.height, -1)
    end, one, other, along, whole = _crossings_of(tops, relief.ground.reshape(tops.shape), eye)
    rise = relief.ground.take(end) - relief.ground[origin]
    height = relief.ground[origin] + 1 + (rise * along // whole if rise.any() else rise)
    solid_one, solid_other = relief.solid.take(one) > height, relief.solid.take(other) > height
    blocked, doubtful = np.zeros(size, bool), np.zeros(size, bool)
    blocked[end[solid_one & solid_other]] = True
    if relief.blocks_at:
        thickets = np.bincount(end[(one == other) & (relief.thicket.take(one) > height)], minlength=size)
        blocked |= thickets >= relief.blocks_at[-1]
        doubtful = ~blocked & (thickets >= relief.blocks_at[0])  # the order of two kinds of thicket decides
    met = []
    if clouds:
        hazy_one, hazy_other = haze.take(one) > height, haze.take(other) > height
        smoky = np.flatnonzero((hazy_one | hazy_other) & (hazy_one | solid_one) & (hazy_other | solid_other))
        end, one, other, height = end[smoky], one[smoky], other[smoky], height[smoky]
        over_one, over_other = height - relief.ground[one], height - relief.ground[other]
        for inside, top in clouds:
            meets = inside | inside[origin]
            meets[end[(inside[one] & (top > over_one)) | (inside[other] & (top > over_other))]] = True
            met.append(meets)
    return blocked, doubtful, np.array(met, bool).reshape(-1, size)
