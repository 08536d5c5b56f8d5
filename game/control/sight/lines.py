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


@lru_cache(maxsize=2)
def _quarter(span: int) -> tuple[Array, Array, Array]:
    """One column for each crossing, sorted by the offset crossed; and each offset's first column and count.

    The rows are the line's end (x, y), the two squares crossed (x, y, x, y), how far along, and the whole.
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
    columns = np.ascontiguousarray(table[np.argsort(crossed, kind="stable")].T).astype(np.int16)
    return columns, np.cumsum(counts) - counts, counts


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


def _crossings_of(tall: Array, eye: Square) -> tuple[Array, ...]:
    """Each crossing of a tall square by a line from the eye: its end, its two squares, along, and whole."""
    (x, y), width, span = eye, tall.shape[1], min(max(tall.shape), SPAN)
    table, starts, counts = _quarter(span)
    parts = []
    for sx, sy in product((1, -1), repeat=2):
        quarter = tall[y::sy, x::sx][:span, :span]
        ys, xs = np.nonzero(quarter)
        each = counts[ys * span + xs]
        picked = np.repeat(starts[ys * span + xs] - np.cumsum(each) + each, each)
        picked += np.arange(len(picked))
        dx, dy = table[0].take(picked), table[1].take(picked)
        # A line along an axis lies in two quarters, and must count once.
        wanted = (dx < quarter.shape[1]) & (dy < quarter.shape[0]) & (dx >= (sx < 0)) & (dy >= (sy < 0))
        found = table.take(picked[wanted], axis=1).astype(np.int32)
        squares = y * width + x + sx * found[0:6:2] + sy * width * found[1:6:2]
        parts.append(np.concatenate((squares, found[6:])))
    return tuple(np.concatenate(parts, axis=1))


def trace_all(field: Field, eye: Square) -> tuple[Array, Array, list[Array]]:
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
    tall = np.maximum(np.maximum(relief.solid, relief.thicket), haze) > relief.ground.min() + 1
    end, one, other, along, whole = _crossings_of(tall.reshape(board.height, -1), eye)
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
    return blocked, doubtful, met
