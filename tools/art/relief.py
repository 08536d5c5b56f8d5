"""A model seen from above: a colour and a height for each pixel, built from simple solids."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np

from tools.art.fields import Field, mix

Point: TypeAlias = tuple[float, float]
Point3: TypeAlias = tuple[float, float, float]
Window: TypeAlias = tuple[slice, slice]


class Relief:
    """Lengths are pixels of the finished picture, from `origin`. Angles are degrees clockwise.

    A solid shows wherever it is higher than what is already there.
    """

    def __init__(self, width: int, height: int, scale: int = 1, origin: Point = (0, 0)) -> None:
        self.scale = scale
        self.origin = origin
        self.shape = height * scale, width * scale
        self.colour: Field = np.zeros((*self.shape, 3), np.float32)
        self.height: Field = np.zeros(self.shape, np.float32)
        self.alpha: Field = np.zeros(self.shape, np.float32)

    def ball(self, at: Point3, radii: Point3, colour: Field, angle: float = 0) -> None:
        window, u, v = self._frame(at[0], at[1], max(radii[:2]), angle)
        reach = np.hypot(u / radii[0], v / radii[1])
        dome = np.sqrt(np.maximum(1 - reach**2, 0))
        self._put(window, (1 - reach) * min(radii[:2]), at[2] + radii[2] * dome, colour)

    def sphere(self, at: Point3, radius: float, colour: Field) -> None:
        self.ball(at, (radius, radius, radius), colour)

    def rod(self, a: Point3, b: Point3, radius: float, colour: Field, flat_ends: bool = False) -> None:
        length = max(math.dist(a[:2], b[:2]), 1e-3)
        angle = math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
        window, u, v = self._frame((a[0] + b[0]) / 2, (a[1] + b[1]) / 2, length / 2 + radius, angle)
        beyond = np.abs(u) - length / 2
        off = np.abs(v) if flat_ends else np.hypot(np.maximum(beyond, 0), v)
        inside = np.minimum(radius - off, -beyond) if flat_ends else radius - off
        axis = a[2] + (b[2] - a[2]) * np.clip(u / length + 0.5, 0, 1)
        self._put(window, inside, axis + np.sqrt(np.maximum(radius**2 - off**2, 0)), colour)

    def box(
        self, at: Point3, size: Point, colour: Field, angle: float = 0, corner: float = 2, bevel: float = 2
    ) -> None:
        """A block whose top is at the height of `at`."""
        window, u, v = self._frame(at[0], at[1], math.hypot(*size) / 2, angle)
        du, dv = np.abs(u) - size[0] / 2 + corner, np.abs(v) - size[1] / 2 + corner
        inside = corner - np.hypot(np.maximum(du, 0), np.maximum(dv, 0)) - np.minimum(np.maximum(du, dv), 0)
        self._put(window, inside, at[2] - _shoulder(inside, bevel), colour)

    def disc(self, at: Point3, radius: float, colour: Field, bevel: float = 2) -> None:
        self.box(at, (2 * radius, 2 * radius), colour, corner=radius, bevel=bevel)

    def plate(self, corners: Sequence[Point], top: float, colour: Field, bevel: float = 2) -> None:
        """A convex polygon with chamfered edges. Its corners run clockwise."""
        window, inside = self._polygon(corners)
        self._put(window, inside, top - np.maximum(bevel - inside, 0) * 0.8, colour)

    def paint(self, corners: Sequence[Point], colour: Field, opacity: float = 1) -> None:
        """Colour a convex polygon, clockwise, without changing its height."""
        window, inside = self._polygon(corners)
        cover = np.clip(inside * self.scale + 0.5, 0, 1) * opacity
        self.colour[window] = mix(self.colour[window], colour, cover)

    def stain(self, at: Point, radius: float, colour: Field, opacity: float = 1) -> None:
        """An airbrushed spot."""
        window, u, v = self._frame(*at, radius, 0)
        fade = np.maximum(1 - (u**2 + v**2) / radius**2, 0) ** 2
        self.colour[window] = mix(self.colour[window], colour, np.minimum(fade * opacity, 1))

    def _polygon(self, corners: Sequence[Point]) -> tuple[Window, Field]:
        x, y = (sum(axis) / len(corners) for axis in zip(*corners, strict=True))
        window, u, v = self._frame(x, y, max(math.dist((x, y), corner) for corner in corners), 0)
        sides = [
            ((b[0] - a[0]) * (v + y - a[1]) - (b[1] - a[1]) * (u + x - a[0])) / math.dist(a, b)
            for a, b in zip(corners, [*corners[1:], corners[0]], strict=True)
        ]
        return window, np.minimum.reduce(sides)

    def _frame(self, x: float, y: float, reach: float, angle: float) -> tuple[Window, Field, Field]:
        """The pixels within reach of a point, and their places along and across `angle`."""
        spans, offsets = [], []
        for centre, limit in zip((y + self.origin[1], x + self.origin[0]), self.shape, strict=True):
            low, high = (min(max(int((centre + d) * self.scale), 0), limit) for d in (-reach - 1, reach + 2))
            spans.append(slice(low, high))
            offsets.append((np.arange(low, high, dtype=np.float32) + 0.5) / self.scale - float(centre))
        dy, dx = offsets[0][:, None], offsets[1][None, :]
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        return (spans[0], spans[1]), dx * cos + dy * sin, dy * cos - dx * sin

    def _put(self, window: Window, inside: Field, top: Field, colour: Field) -> None:
        height = self.height[window]
        cover = np.clip(inside * self.scale + 0.5, 0, 1) * (top >= height)
        self.colour[window] = mix(self.colour[window], colour, cover)
        height += (top - height) * cover
        self.alpha[window] = np.maximum(self.alpha[window], cover)


def _shoulder(inside: Field, bevel: float) -> Field:
    """How far a rounded edge falls below the top."""
    return np.asarray(np.maximum(bevel - inside, 0) ** 2 / bevel)
