"""The map itself, in cached chunks with zone outlines and fog baked in."""

from collections.abc import Collection, Iterator
from functools import lru_cache

import pygame
from pygame import Rect, Surface, Vector2

from game.content.tiled.art import Art
from game.rules.board.board import Board
from game.rules.board.squares import Square
from game.ui import paint, theme
from game.ui.table.camera import Camera
from game.ui.tiles import TilePainter

_CHUNK = 8
_CHUNKS_KEPT = 400
_FOG = (128, 134, 156)


def borders(squares: Collection[Square]) -> Iterator[tuple[Square, Square]]:
    """Each square on the edge of an area, with the way that leads out of it."""
    for x, y in squares:
        for dx, dy in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            if (x + dx, y + dy) not in squares:
                yield (x, y), (dx, dy)


def edge_rect(square: Rect, way: Square, width: int) -> Rect:
    """The strip just inside one side of a square."""
    strip = Rect(square.topleft, (width if way[0] else square.width, width if way[1] else square.height))
    return strip.move((square.width - width) * (way[0] > 0), (square.height - width) * (way[1] > 0))


@lru_cache(maxsize=2)
def _tabletop(size: tuple[int, int]) -> Surface:
    wood, surface = paint.picture("table"), Surface(size)
    surface.blits(
        [(wood, (x, y)) for x in range(0, size[0], wood.width) for y in range(0, size[1], wood.height)]
    )
    return surface


class Ground:
    def __init__(self, art: Art, board: Board) -> None:
        self._painter = TilePainter(art)
        self._board = board
        self._style: tuple[int, bool] | None = None
        self._plain: dict[Square, Surface] = {}
        self._fogged: dict[Square, tuple[frozenset[Square], frozenset[Square], Surface]] = {}
        self._edges: dict[Square, list[tuple[Square, Square]]] = {}
        for zone in board.zones.values():
            for (x, y), way in borders(frozenset(zone.squares)):
                self._edges.setdefault((x // _CHUNK, y // _CHUNK), []).append(((x, y), way))

    def draw(self, screen: Surface, camera: Camera, unseen: frozenset[Square], zones: bool) -> None:
        if self._style != (camera.size, zones) or len(self._plain) > _CHUNKS_KEPT:
            self._style, self._plain, self._fogged = (camera.size, zones), {}, {}
        whole = Rect(camera.origin, camera.extent * camera.size)
        if not whole.contains(camera.port):
            screen.blit(_tabletop(camera.port.size), camera.port)
            screen.fill(theme.INK, whole.inflate(4, 4).move(1, 1).clip(camera.port))
        block = camera.in_view()
        for row in range(block.top // _CHUNK, (block.bottom - 1) // _CHUNK + 1):
            for column in range(block.left // _CHUNK, (block.right - 1) // _CHUNK + 1):
                chunk = self._with_fog((column, row), camera.size, zones, unseen)
                screen.blit(chunk, camera.origin + Vector2(column, row) * _CHUNK * camera.size)

    def _block(self, chunk: Square) -> Rect:
        return Rect(chunk[0] * _CHUNK, chunk[1] * _CHUNK, _CHUNK, _CHUNK).clip(
            0, 0, self._board.width, self._board.height
        )

    def _bare(self, chunk: Square, size: int, zones: bool) -> Surface:
        if chunk not in self._plain:
            block = self._block(chunk)
            surface = self._painter.paint(block.left, block.top, block.width, block.height, size)
            lines = Surface(surface.size, pygame.SRCALPHA)
            for offset in range(0, _CHUNK * size, size) if size >= 15 else ():
                lines.fill((0, 0, 0, 17), (offset, 0, 1, lines.height))
                lines.fill((0, 0, 0, 17), (0, offset, lines.width, 1))
            for (x, y), way in self._edges.get(chunk, ()) if zones else ():
                square = Rect((x - block.left) * size, (y - block.top) * size, size, size)
                colour = theme.faded(theme.ZONE[self._board.kind_at((x, y))], 150)
                lines.fill(colour, edge_rect(square, way, 2 + size // 40))
                lines.fill((0, 0, 0, 110), edge_rect(square, way, 1))
            surface.blit(lines)
            self._plain[chunk] = surface
        return self._plain[chunk]

    def _with_fog(self, chunk: Square, size: int, zones: bool, unseen: frozenset[Square]) -> Surface:
        kept = self._fogged.get(chunk)
        if kept and kept[0] is unseen:
            return kept[2]
        block, board = self._block(chunk).inflate(2, 2), self._board
        dark = frozenset(
            (i, j)
            for j, y in enumerate(range(block.top, block.bottom))
            for i, x in enumerate(range(block.left, block.right))
            if (min(max(x, 0), board.width - 1), min(max(y, 0), board.height - 1)) in unseen
        )
        surface = kept[2] if kept and kept[1] == dark else self._bare(chunk, size, zones)
        if dark and not (kept and kept[1] == dark):
            # One pixel a square, stretched from centre to centre, gives the fog a soft edge.
            shade = Surface(block.size)
            shade.fill(theme.WHITE)
            for pixel in dark:
                shade.set_at(pixel, _FOG)
            shade = pygame.transform.smoothscale(shade, ((block.width - 1) * size, (block.height - 1) * size))
            surface = surface.copy()
            surface.blit(shade, (-size // 2, -size // 2), special_flags=pygame.BLEND_RGB_MULT)
        self._fogged[chunk] = unseen, dark, surface
        return surface
