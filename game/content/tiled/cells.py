"""A tile layer's numbers, from every encoding that Tiled writes."""

import base64
import io
import zlib
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.content import limits
from game.content.errors import quoted
from game.content.language import tr
from game.content.tiled.nodes import Allowance, Node, to_number

Grid: TypeAlias = NDArray[np.uint32]

TILE_BITS = (1 << 28) - 1  # the rest say how the tile is flipped
HEXAGONAL_TURN = 1 << 28  # means nothing on a square grid, but may be left set
LARGEST_GID = (1 << 32) - 1

_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


@dataclass(frozen=True, slots=True)
class Patch:
    """A block of a layer's tiles, cropped to those that are not empty."""

    left: int
    top: int
    grid: Grid

    @property
    def right(self) -> int:
        return self.left + int(self.grid.shape[1])

    @property
    def bottom(self) -> int:
        return self.top + int(self.grid.shape[0])


def check_size(node: Node, width: int, height: int) -> None:
    if max(width, height) > limits.MAP_SIDE:
        most = limits.MAP_SIDE
        raise node.refusal(
            tr(
                "{width} × {height} squares is past the limit of {most} × {most}",
                width=width,
                height=height,
                most=most,
            )
        )


def read_patches(layer: Node, size: tuple[int, int], unpacked: Allowance) -> list[Patch]:
    """`size` is for a layer that does not give its own."""
    if not (data := layer.first("data")):
        return []
    blocks = [(chunk, chunk) for chunk in data.all("chunk")]
    if not blocks and (data.text.strip() or all(size)):
        blocks = [(layer, data)]
    patches = []
    for frame, content in blocks:
        width = frame.whole("width", size[0], high=LARGEST_GID)
        height = frame.whole("height", size[1], high=LARGEST_GID)
        check_size(layer, width, height)
        unpacked.spend(4 * width * height, layer)
        grid = _numbers(layer, data, content, width, height) & np.uint32(LARGEST_GID - HEXAGONAL_TURN)
        grid[grid & TILE_BITS == 0] = 0
        rows, columns = np.nonzero(grid)
        if rows.size:
            left, top = int(columns.min()), int(rows.min())
            x, y = (frame.whole(key, low=-limits.PIXELS) for key in "xy")
            patches.append(Patch(x + left, y + top, grid[top : rows.max() + 1, left : columns.max() + 1]))
    return patches


def decode_base64(content: Node, owner: Node) -> bytes:
    try:
        return base64.b64decode("".join(content.text.split()), validate=True)
    except ValueError:
        raise owner.refusal(tr("its data is not valid base64")) from None


def _numbers(layer: Node, data: Node, content: Node, width: int, height: int) -> Grid:
    count, encoding = width * height, data.get("encoding").lower()
    if encoding == "base64":
        raw = _unpack(layer, decode_base64(content, layer), data.get("compression").lower(), 4 * count + 4)
        if len(raw) > 4 * count and data.get("compression"):
            cause = tr("it unpacks to more than its {width} × {height} tiles", width=width, height=height)
            raise layer.refusal(
                tr(
                    "{cause} (the limit for any map is {most})",
                    cause=cause,
                    most=limits.megabytes(limits.FILE_BYTES),
                )
            )
        numbers = np.frombuffer(raw[: len(raw) // 4 * 4], "<u4")
    elif encoding in ("csv", ""):
        numbers = _csv(layer, content.text, count)
    else:
        raise layer.refusal(tr("unknown encoding {encoding}", encoding=quoted(encoding)))
    if numbers.size != count:
        if numbers.size > count:
            raise layer.refusal(
                tr("it should hold {width} × {height} tiles, and holds more", width=width, height=height)
            )
        raise layer.refusal(
            tr(
                "it should hold {width} × {height} tiles, and holds only {size}",
                width=width,
                height=height,
                size=numbers.size,
            )
        )
    return numbers.astype(np.uint32).reshape(height, width)


def _csv(layer: Node, text: str, count: int) -> Grid:
    words = text.replace(",", " ").split(maxsplit=count + 1)[: count + 1]
    numbers = list(map(to_number, words))
    for word, number in zip(words, numbers, strict=True):
        if not (0 <= number <= LARGEST_GID and number.is_integer()):
            raise layer.refusal(tr("{word} is not a tile number", word=quoted(word)))
    return np.array(numbers, np.uint32)


def _unpack(layer: Node, data: bytes, compression: str, most: int) -> bytes:
    """Never more than `most` bytes, however many the data would give."""
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, most)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(io.BytesIO(data)).read(most)
    except (zlib.error, zstandard.ZstdError):
        raise layer.refusal(tr("its {compression} data is damaged", compression=compression)) from None
    if compression:
        raise layer.refusal(tr("unknown compression {compression}", compression=quoted(compression)))
    return data[:most]
