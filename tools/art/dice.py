"""Blank white dice from above, each showing the face on which the window writes its number."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tools.art.fields import Field, blur, mix, ramp, shrink, with_alpha
from tools.art.light import INK
from tools.art.relief import Point, Relief

_SIZE, _SCALE = 128, 3
Face = Sequence[Point]  # its corners, clockwise


def _ring(count: int, radius: float, turn: float = 0) -> list[Point]:
    angles = (math.tau * (index + turn) / count for index in range(count))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def d10() -> Iterator[Face]:
    top, bottom, chin = (0, -60), (0, 58), (0, 41)
    yield top, (42, 20), chin, (-42, 20)
    for side in (1, -1):
        yield (top, (side * 58, -12), (side * 59, 22), (side * 42, 20))[::side]
        yield ((side * 42, 20), (side * 59, 22), bottom, chin)[::side]


def d12() -> Iterator[Face]:
    inner, outer = _ring(5, 42), _ring(10, 59)
    yield inner
    for i in range(5):
        yield inner[i], outer[2 * i], outer[2 * i + 1], outer[(2 * i + 2) % 10], inner[(i + 1) % 5]


def d20() -> Iterator[Face]:
    inner, outer = _ring(3, 48), _ring(6, 60)
    yield inner
    for i in range(3):
        yield inner[i], outer[2 * i + 1], inner[(i + 1) % 3]
        yield inner[i], outer[2 * i], outer[2 * i + 1]
        yield inner[i], outer[2 * i - 1], outer[2 * i]


def die(faces: Iterator[Face]) -> Field:
    """The first face is uppermost. The rest are lit by how they lean to the sun."""
    model = Relief(_SIZE, _SIZE, _SCALE, (_SIZE / 2, _SIZE / 2))
    for index, face in enumerate(faces):
        x, y = np.mean(face, axis=0)
        tone = 0.74 - 0.17 * (x + y) / math.hypot(x, y) if index else 1.0
        model.plate(face, 10 + index, np.full(3, tone, np.float32), 0)
    cover = blur(model.alpha, 2 * _SCALE)
    body = ramp(cover, 0.4, 0.6)
    return shrink(with_alpha(mix(INK, model.colour, body), ramp(cover, 0.01, 0.06)), _SCALE)


DICE = d10, d12, d20
