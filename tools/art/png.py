"""Write small PNG files."""

import struct
import zlib
from pathlib import Path

import numpy as np

from tools.art.fields import Field, blur, seeded


def save(path: Path, image: Field) -> None:
    """Write an RGB or RGBA picture whose values run from 0 to 1."""
    pixels = _bytes(image)
    if pixels.shape[2] == 4:
        pixels[..., :3] |= 3  # six bits of colour look the same, and pack far smaller
        # Colour well away from anything visible would only take room.
        pixels[blur(pixels[..., 3] > 0, 4) < 1e-4] = 0
    rows = pixels.reshape(len(pixels), -1).copy()
    rows[1:] = rows[1:] - rows[:-1]
    _write(path, image, 6 if image.shape[2] == 4 else 2, np.insert(rows, 0, 2, axis=1))


def save_indexed(path: Path, image: Field, colours: int) -> None:
    """Write an opaque picture with a palette, which takes a fifth of the room."""
    pixels = _bytes(image)
    palette = _palette(pixels.reshape(-1, 3), colours)
    coarse = (pixels >> 1).astype(np.int32)
    keys = coarse[..., 0] << 14 | coarse[..., 1] << 7 | coarse[..., 2]
    used = np.flatnonzero(np.bincount(keys.ravel()))
    table = np.zeros(1 << 21, np.uint8)
    table[used] = _nearest(np.stack([used >> 14, used >> 7 & 127, used & 127], axis=1) * 2 + 0.5, palette)
    rows = np.insert(table[keys], 0, 0, axis=1)
    _write(path, image, 3, rows, _chunk(b"PLTE", palette.round().astype(np.uint8).tobytes()))


def _bytes(image: Field) -> Field:
    return np.asarray(np.clip(image, 0, 1) * 255 + 0.5).astype(np.uint8)


def _palette(pixels: Field, colours: int) -> Field:
    """K-means over the distinct colours, so that a rare one is not lost to acres of grass."""
    rng = seeded("palette")
    sample = np.unique(pixels[::7] // 3, axis=0) * 3.0 + 1
    sample = np.concatenate([sample, rng.choice(pixels, len(sample) // 2)])
    palette: Field = rng.choice(sample, colours, replace=False)
    for _ in range(14):
        owner = _nearest(sample, palette)
        for index in np.unique(owner):
            palette[index] = sample[owner == index].mean(axis=0)
    return palette


def _nearest(colours: Field, palette: Field) -> Field:
    return np.asarray(((palette**2).sum(axis=1) - 2 * colours @ palette.T).argmin(axis=1))


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def _write(path: Path, image: Field, colour_type: int, rows: Field, palette: bytes = b"") -> None:
    header = struct.pack(">IIBBBBB", image.shape[1], image.shape[0], 8, colour_type, 0, 0, 0)
    data = _chunk(b"IDAT", zlib.compress(rows.tobytes(), 9))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + _chunk(b"IHDR", header) + palette + data + _chunk(b"IEND", b""))
