"""V1: the squares under a hull, and which of its sides looks at a square."""

from functools import cache
from typing import Literal, TypeAlias

from game.rules.board.squares import Square, along_and_across, box, is_diagonal

HullSide: TypeAlias = Literal["front", "right", "rear", "left"]


@cache
def _offsets(width: int, length: int, facing: int) -> tuple[Square, ...]:
    stretch = 2 if is_diagonal(facing) else 1

    def under(offset: Square) -> bool:
        along, across = along_and_across(offset, facing)
        return 4 * along**2 <= stretch * length**2 and 4 * across**2 <= stretch * width**2

    return tuple(filter(under, box((0, 0), max(width, length))))


def footprint(centre: Square, facing: int, width: int, length: int) -> tuple[Square, ...]:
    """Every square whose centre is under the turned rectangle."""
    x, y = centre
    return tuple([(x + dx, y + dy) for dx, dy in _offsets(width, length, facing)])


def side_toward(centre: Square, facing: int, square: Square) -> HullSide:
    """Each side owns a quarter circle; the lines between them go to the front and the rear."""
    along, across = along_and_across((square[0] - centre[0], square[1] - centre[1]), facing)
    if abs(along) >= abs(across):
        return "front" if along >= 0 else "rear"
    return "right" if across > 0 else "left"
