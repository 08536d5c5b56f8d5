"""The map itself, in cached chunks with zone outlines and fog baked in."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, product
from typing import TypeAlias

import numpy as np
import pygame
from pygame import Rect, Surface

from game.content.tiled.art import Art
from game.rules.board.board import Board
from game.rules.board.squares import Square
from game.rules.board.sweep import Array
from game.rules.board.zones import ZoneKind
from game.rules.core.field import Field
from game.ui.battlefield.camera import Camera
from game.ui.battlefield.scars import Scar, scars
from game.ui.battlefield.tiles import TilePainter
from game.ui.widgets import paint, theme
from game.ui.widgets.surface_cache import surface_cache
from game.ui.widgets.theme import Colour

_CHUNK = 8
_PIXELS_SHOWN = 4_000_000  # of chunks as last drawn, past which those out of view are dropped
_KEPT_A_FRAME = 5  # stretched chunks
_PAINTING, _SHADING, _EFFORT = 4, 1, 4  # what each costs, and how much of that a frame may take
_ROUGH, _MOST_SKETCHED = 8, 128 * 128  # pixels a square in the sketch of a map, and its squares
_PALE = 165
_FOG = (128, 134, 156)
# Each kind of zone has its own line as well as its colour: where each dash begins and ends along a square's
# side, and how thick it is.
_DASHES: dict[ZoneKind, tuple[tuple[float, float, int], ...]] = {
    "open": ((0, 1, 1),),
    "tight": ((0.1, 0.4, 2), (0.6, 0.9, 2)),
    "dense": ((0.15, 0.85, 2),),
    "hazardous": ((0, 1, 1), (0.4, 0.6, 3)),
    "neutral": ((0.42, 0.58, 2),),
}


_WAYS = (0, -1), (1, 0), (0, 1), (-1, 0)
_Style: TypeAlias = tuple[int, bool, tuple[Scar, ...]]  # the zoom, whether zones show, and what scars it


def borders(squares: Collection[Square]) -> Iterator[tuple[Square, Square]]:
    """Each square on the edge of an area, with the way that leads out of it."""
    for x, y in squares:
        for dx, dy in _WAYS:
            if (x + dx, y + dy) not in squares:
                yield (x, y), (dx, dy)


def edge_rect(square: Rect, way: Square, width: int) -> Rect:
    """The strip just inside one side of a square."""
    strip = Rect(square.topleft, (width if way[0] else square.width, width if way[1] else square.height))
    return strip.move((square.width - width) * (way[0] > 0), (square.height - width) * (way[1] > 0))


def _draw_zone_edge(surface: Surface, square: Rect, way: Square, kind: ZoneKind) -> None:
    for start, end, weight in _DASHES[kind]:
        strip = edge_rect(square, way, 1 + weight * (1 + square.width // 40) + (weight > 2))
        first, length = round(start * square.width), max(round((end - start) * square.width), 1)
        along = Rect(square.left, square.top + first, square.width, length)
        if way[1]:
            along = Rect(square.left + first, square.top, length, square.height)
        surface.fill(theme.faded(theme.ZONE[kind], 165), strip.clip(along))


def _draw_tabletop(screen: Surface, port: Rect, covered: Rect) -> None:
    """Only round the map, which will cover the rest."""
    wood, before, inner = (
        paint.picture("table"),
        screen.get_clip(),
        covered.clip(port) or Rect(port.topleft, (0, 0)),
    )
    planks = [
        (wood, at)
        for at in product(range(port.left, port.right, wood.width), range(port.top, port.bottom, wood.height))
    ]
    for strip in (
        Rect(port.left, port.top, port.width, inner.top - port.top),
        Rect(port.left, inner.bottom, port.width, port.bottom - inner.bottom),
        Rect(port.left, inner.top, inner.left - port.left, inner.height),
        Rect(inner.right, inner.top, port.right - inner.right, inner.height),
    ):
        screen.set_clip(strip.clip(before))
        screen.blits(planks, False)
    screen.set_clip(before)


@dataclass
class _Shown:
    """A chunk as it was last drawn. With no `style`, it is a sketch, or an old picture stretched."""

    surface: Surface
    style: _Style | None
    unseen: frozenset[Square]
    dark: bytes


class Ground:
    def __init__(self, art: Art, board: Board) -> None:
        share = min(
            max(board.width * board.height // 170 - 2, 3), 24
        )  # megabytes: a large map is panned more
        self._painter = TilePainter(art, 2 * share)
        self._board = board
        self.busy = False  # some chunks were drawn from old pictures
        self._effort, self._size = 0.0, 0
        self._sketch: Surface | None = None  # it stands in for a chunk that has only just come into view
        self._plain = surface_cache(3 * share)
        self._shown: dict[Square, _Shown] = {}
        self._mask: tuple[frozenset[Square], Array] | None = None
        self._scarred: object = None
        self._scars: dict[Square, tuple[Scar, ...]] = {}  # by chunk

    def follow(self, field: Field) -> None:
        """A chunk is cached with its scars, so only those that a change touches are painted again."""
        if field.board.named_zones is not self._board.named_zones:  # the referee has drawn one
            self._plain.clear()
            self.forget_fog()
        self._board = field.board
        if (scarred := (field.altered, field.flames)) == self._scarred:
            return
        found: dict[Square, list[Scar]] = {}
        for scar in scars(field):
            x, y = scar.at
            for chunk in {((x + dx) // _CHUNK, (y + dy) // _CHUNK) for dx in (-1, 1) for dy in (-1, 1)}:
                found.setdefault(chunk, []).append(scar)
        self._scarred, self._scars = scarred, {chunk: tuple(each) for chunk, each in found.items()}

    def _edges(self, block: Rect) -> Iterator[tuple[Square, Square]]:
        board = self._board
        for x, y in product(range(block.left, block.right), range(block.top, block.bottom)):
            for dx, dy in _WAYS if (zone := board.zone_at((x, y))) else ():
                if (x + dx, y + dy) not in board or board.zone_at((x + dx, y + dy)) != zone:
                    yield (x, y), (dx, dy)

    @cached_property
    def pale(self) -> Colour | None:
        """Its colour if it is mostly snow or sand, on which white smoke would be lost."""
        width, height = self._board.width, self._board.height
        samples = (
            self._painter.paint(width * x // 8, height * y // 8, 1, 1, 4)
            for x, y in product((1, 3, 5, 7), repeat=2)
        )
        middle = sorted((pygame.transform.average_color(each)[:3] for each in samples), key=sum)[8]
        return middle if sum(middle) / 3 > _PALE else None

    def forget_fog(self) -> None:
        """Not for one frame may another side's fog show."""
        self._shown = {}

    def draw(
        self, screen: Surface, camera: Camera, unseen: frozenset[Square], zones: bool, share: float = math.inf
    ) -> None:
        """`share` is how much of a frame's usual painting it may do."""
        self.busy, self._effort = False, _EFFORT * share
        if not self._shown:
            self._effort, (width, height) = math.inf, (self._board.width, self._board.height)
            if share < math.inf and not self._sketch and width * height <= _MOST_SKETCHED:
                self._sketch = self._painter.paint(0, 0, width, height, _ROUGH)
        whole = Rect(camera.origin, camera.extent * camera.size)
        if not whole.contains(camera.port):
            _draw_tabletop(screen, camera.port, whole)
            screen.fill(theme.INK, whole.inflate(4, 4).move(1, 1).clip(camera.port))
        block = camera.in_view()
        rows = range(block.top // _CHUNK, (block.bottom - 1) // _CHUNK + 1)
        chunks = list(product(range(block.left // _CHUNK, (block.right - 1) // _CHUNK + 1), rows))
        keeping, self._size = _KEPT_A_FRAME * (camera.size == self._size), camera.size
        for x, y in chunks:
            picture, block = self._with_fog((x, y), camera.size, zones, unseen), self._block((x, y))
            pixels = block.width * camera.size, block.height * camera.size
            if picture.size != pixels and keeping > 0:  # so that it need not be stretched for every frame
                kept, picture = self._shown[x, y], pygame.transform.scale(picture, pixels)
                kept.surface, kept.style, keeping = picture, None, keeping - 1
            screen.blit(_stretched(picture, pixels), camera.rect(block.topleft))
        if len(self._shown) * (_CHUNK * camera.size) ** 2 > _PIXELS_SHOWN:
            self._shown = {chunk: self._shown[chunk] for chunk in chunks}

    def _block(self, chunk: Square) -> Rect:
        return Rect(chunk[0] * _CHUNK, chunk[1] * _CHUNK, _CHUNK, _CHUNK).clip(
            0, 0, self._board.width, self._board.height
        )

    def _bare(self, chunk: Square, style: _Style) -> Surface:
        surface, (size, zones, scarred) = self._plain.get((chunk, style)), style
        if surface is None:
            self._effort -= _PAINTING
            block = self._block(chunk)
            surface = self._painter.paint(block.left, block.top, block.width, block.height, size)
            for scar in scarred:
                self._lift_shadow(surface, block, scar, size)
            for (x, y), picture, squares, degrees, _ in scarred:
                centre = (x - block.left + 0.5) * size, (y - block.top + 0.5) * size
                # An even overhang, so that the chunks on either side of a scar round its place alike.
                width = size + 2 * round((squares - 1) * size / 2)
                paint.stamp(surface, paint.sprite(picture, width, degrees), centre)
            lines = Surface(surface.size, pygame.SRCALPHA)
            for offset in range(0, _CHUNK * size, size) if size >= 15 else ():
                lines.fill((0, 0, 0, 17), (offset, 0, 1, lines.height))
                lines.fill((0, 0, 0, 17), (0, offset, lines.width, 1))
            for (x, y), way in self._edges(block) if zones else ():
                square = Rect((x - block.left) * size, (y - block.top) * size, size, size)
                _draw_zone_edge(lines, square, way, self._board.kind_at((x, y)))
                lines.fill((0, 0, 0, 110), edge_rect(square, way, 1))
            surface.blit(lines)
            self._plain[chunk, style] = surface
        return surface

    def _lift_shadow(self, surface: Surface, block: Rect, scar: Scar, size: int) -> None:
        """A wall's shadow is painted into the map. The sunny half of each square is mirrored over it."""
        for dx, dy in scar.shaded:
            x, y = scar.at[0] + dx, scar.at[1] + dy
            mirrored = pygame.transform.flip(self._painter.paint(x, y, 1, 1, size), bool(dx), bool(dy))
            half = Rect(0, 0, size // (1 + dx), size // (1 + dy))
            place = (x - block.left) * size, (y - block.top) * size
            surface.blit(mirrored, place, half, pygame.BLEND_RGB_MAX)

    def _darkness(self, block: Rect, unseen: frozenset[Square]) -> Array:
        """By column, with a border of one square."""
        if self._mask is None or self._mask[0] is not unseen:
            mask = np.zeros((self._board.width, self._board.height), bool)
            squares = np.fromiter(chain.from_iterable(unseen), np.intp)
            mask[squares[::2], squares[1::2]] = True
            self._mask = unseen, np.pad(mask, 1, "edge")
        return self._mask[1][block.left : block.right + 2, block.top : block.bottom + 2]

    def _with_fog(self, chunk: Square, size: int, zones: bool, unseen: frozenset[Square]) -> Surface:
        kept, style = self._shown.get(chunk), (size, zones, self._scars.get(chunk, ()))
        if kept and kept.unseen is unseen and kept.style == style:
            return kept.surface
        if kept and self._effort <= 0:
            self.busy = True
            return kept.surface
        block = self._block(chunk)
        dark = self._darkness(block, unseen)
        if self._sketch and self._effort <= 0:
            rough = self._sketch.subsurface([_ROUGH * each for each in block]).copy()
            kept = self._shown[chunk] = _Shown(_fogged(rough, dark, _ROUGH), None, unseen, b"")
            self.busy = True
        elif kept and kept.style == style and kept.dark == dark.tobytes():
            kept.unseen = unseen
        else:
            surface = self._bare(chunk, style)
            if dark.any():
                self._effort -= _SHADING
                surface = _fogged(surface.copy(), dark, size)
            kept = self._shown[chunk] = _Shown(surface, style, unseen, dark.tobytes())
        return kept.surface


@lru_cache(maxsize=4)
def _scratch(size: tuple[int, int]) -> Surface:
    return Surface(size, 0, 32)


def _stretched(picture: Surface, size: tuple[int, int]) -> Surface:
    """Good until the next call. One surface that stays in the processor's cache is quicker than many."""
    return picture if picture.size == size else pygame.transform.scale(picture, size, _scratch(size))


def _fogged(surface: Surface, dark: Array, size: int) -> Surface:
    shade = _shade(dark.tobytes(), dark.shape, size)
    surface.blit(shade, (-size // 2, -size // 2), special_flags=pygame.BLEND_RGB_MULT)
    return surface


@lru_cache(maxsize=4)
def _shade(dark: bytes, shape: tuple[int, int], size: int) -> Surface:
    """One pixel a square, stretched from centre to centre, gives the fog a soft edge."""
    small = Surface(shape)
    pygame.surfarray.blit_array(
        small, np.where(np.frombuffer(dark, bool).reshape(*shape, 1), _FOG, theme.WHITE)
    )
    return pygame.transform.smoothscale(small, ((shape[0] - 1) * size, (shape[1] - 1) * size))
