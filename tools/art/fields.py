"""Arithmetic on pictures held as arrays: noise, blur and blending."""

import zlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[Any]
Random: TypeAlias = np.random.Generator
Shape: TypeAlias = tuple[int, ...]


def seeded(name: str) -> Random:
    """Each picture has its own dice, so changing one leaves the others as they were."""
    return np.random.default_rng(zlib.crc32(name.encode()))


def rgb(code: str) -> Field:
    return np.array(list(bytes.fromhex(code.removeprefix("#"))), np.float32) / 255


def grid(shape: Shape) -> tuple[Field, Field]:
    """The x and y of each pixel's centre, as a row and a column."""
    return (
        np.arange(shape[1], dtype=np.float32)[None, :] + 0.5,
        np.arange(shape[0], dtype=np.float32)[:, None] + 0.5,
    )


def ramp(field: Field, start: float, end: float) -> Field:
    """Ease from 0 at `start` to 1 at `end`."""
    t = np.clip((field - start) / (end - start), 0, 1)
    return np.asarray(t * t * (3 - 2 * t))


def mix(under: Field, over: Field, amount: Field | float) -> Field:
    weight = np.asarray(amount, np.float32)[..., None]
    return np.asarray(under + (over - under) * weight)


def noise(rng: Random, shape: Shape, size: float, stretch: float = 1) -> Field:
    """Smooth noise that tiles, with a deviation near 1 and blobs `size` tall and `stretch` times as wide."""
    counts = max(1, round(shape[0] / size)), max(1, round(shape[1] / size / stretch))
    field: Field = rng.standard_normal(counts, np.float32)
    for axis in (1, 0):
        place = np.arange(shape[axis]) * counts[axis] / shape[axis]
        cell = place.astype(int)
        t = np.expand_dims((place - cell).astype(np.float32), 1 - axis)
        spline = (1 - t) ** 3, 3 * t**3 - 6 * t**2 + 4, -3 * t**3 + 3 * t**2 + 3 * t + 1, t**3
        terms = [np.take(field, cell + i - 1, axis, mode="wrap") * (w / 4.2) for i, w in enumerate(spline)]
        field = terms[0] + terms[1] + terms[2] + terms[3]
    return field


def fractal(rng: Random, shape: Shape, size: float, octaves: int = 3, stretch: float = 1) -> Field:
    total = noise(rng, shape, size, stretch) * 0.8
    for octave in range(1, octaves):
        total += noise(rng, shape, size / 2.1**octave, stretch) * (0.8 * 0.58**octave)
    return total


def blur(field: Field, radius: int) -> Field:
    """Two box blurs each way, which is near enough a Gaussian."""
    span = 2 * radius + 1
    field = field.astype(np.float32)
    for _ in range(4):
        sums = np.cumsum(np.pad(field, ((0, 0), (radius + 1, radius)), mode="edge"), axis=1)
        field = np.ascontiguousarray(((sums[:, span:] - sums[:, :-span]) / span).T)
    return field


def with_alpha(colour: Field, alpha: Field) -> Field:
    return np.dstack([np.broadcast_to(colour, (*alpha.shape, 3)), alpha])


def shrink(image: Field, factor: int) -> Field:
    """Average a supersampled RGBA picture, weighting colour by alpha so that edges gain no fringe."""
    blocks = image.reshape(image.shape[0] // factor, factor, -1, factor, 4)
    alpha = blocks[..., 3:].mean(axis=(1, 3))
    colour = (blocks[..., :3] * blocks[..., 3:]).mean(axis=(1, 3)) / np.maximum(alpha, 1e-6)
    return np.dstack([colour, alpha])
