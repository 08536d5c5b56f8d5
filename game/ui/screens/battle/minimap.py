"""The whole battlefield in a corner. It is drawn from what the stage shows, so it has no secret to leak."""

import operator
from collections.abc import Iterable
from itertools import chain

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.rules.board.board import Board
from game.rules.board.squares import Square
from game.rules.board.terrain import Terrain
from game.rules.core.field import Field
from game.rules.core.units import Unit, Vehicle
from game.rules.core.view import Outlook
from game.ui.app import App
from game.ui.battlefield.pieces import emblem
from game.ui.battlefield.stage import Stage
from game.ui.widgets import paint, theme
from game.ui.widgets.gui import Gui
from game.ui.widgets.theme import Colour

_ROOM = 190, 150
_SOOT: Colour = (84, 80, 80)
_SLATE: Colour = (128, 132, 144)  # white smoke, on pale ground
_COVERED: dict[Terrain, float] = {"open": 1, "slope": 0.85, "rough": 0.55}  # by snow or sand
_GROUND: dict[Terrain, Colour] = {
    "open": (104, 124, 68),
    "road": (146, 126, 94),
    "slope": (122, 134, 76),
    "rough": (110, 102, 62),
    "woods": (44, 78, 42),
    "low_wall": (160, 156, 138),
    "wall": (208, 196, 168),
    "door": (150, 100, 52),
    "water": (56, 104, 136),
    "hedgerow": (36, 66, 34),
    "wire": (128, 128, 122),
    "stairs": (182, 170, 142),
}


class Minimap:
    def __init__(self, app: App, stage: Stage) -> None:
        self._app, self._stage = app, stage
        self._wanted: tuple[str, bool] | None = None  # by its switch, which overrules that setting
        self._area, self._dragging = Rect(), False
        self._ground: tuple[Board, Surface] | None = None
        self._picture: tuple[tuple[object, ...], Surface] | None = None

    @property
    def showing(self) -> bool:
        when, camera = self._app.settings.minimap, self._stage.camera
        if self._wanted and self._wanted[0] == when:
            return self._wanted[1]
        whole = Rect(camera.origin, camera.extent * camera.size)
        return when == "always" or (when == "auto" and not camera.port.inflate(2, 2).contains(whole))

    def toggle(self) -> None:
        self._wanted = self._app.settings.minimap, not self.showing

    def takes(self, event: pygame.Event) -> bool:
        """A click or a drag on it moves the camera."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self._app.gui.hotspot_at(event.pos)
            self._dragging = bool(spot and spot.name == "Minimap")
        if not (self._dragging and hasattr(event, "pos")):
            return False
        camera, self._dragging = self._stage.camera, event.type != pygame.MOUSEBUTTONUP
        camera.taken = True
        camera.look_at((Vector2(event.pos) - self._area.topleft) * camera.extent.x / self._area.width)
        return True

    def draw(self, gui: Gui, table: Rect, known: Outlook) -> None:
        if not self.showing:
            return
        stage, camera = self._stage, self._stage.camera
        box = Rect((0, 0), camera.extent).fit(Rect((0, 0), _ROOM))
        box = Rect(0, 0, max(box.width, 8), max(box.height, 8)).move_to(
            topright=(table.right - 10, table.top + 10)
        )
        area = self._area = gui.pixels(box)
        about = stage.shown, known, stage.unseen or None
        kept = self._picture
        if not (kept and kept[1].size == area.size and all(map(operator.is_, kept[0], about))):
            kept = self._picture = about, self._paint(area.size, known)
        gui.fill(box.inflate(8, 8), theme.BACK, 5, theme.BRASS)
        gui.hot("Minimap", box.inflate(8, 8))
        gui.screen.blit(kept[1], area)
        shrink = area.width / camera.extent.x / camera.size
        corner = area.topleft + (camera.port.topleft - camera.origin) * shrink
        pygame.draw.rect(
            gui.screen, theme.WHITE, Rect(corner, Vector2(camera.port.size) * shrink).clip(area), 1
        )

    def _paint(self, size: tuple[int, int], known: Outlook) -> Surface:
        field, pale = self._stage.shown.field, self._stage.pale
        if self._ground is None or self._ground[0] is not field.setup.board:
            self._ground = field.setup.board, _ground(field.setup.board, pale)
        small = self._ground[1].copy()
        for at, _ in field.altered:
            small.set_at(at, _colour(field.board, at, pale))
        for mines in field.mines:
            _tint(small, mines.area, theme.SIDE[mines.side], 0.45)
        _tint(small, self._stage.unseen, theme.INK, 0.5)
        _tint_smoke(small, field, _SLATE if pale else theme.WHITE)
        picture, square = pygame.transform.scale(small, size), size[0] / small.width

        def mark(unit: Unit, alpha: float) -> None:
            radius = round(min(max(square, 3), 6) * (1.6 if isinstance(unit, Vehicle) else 1))
            paint.stamp(picture, emblem(unit.side, radius), (Vector2(unit.at) + Vector2(0.5)) * square, alpha)

        for ghost in known.knowledge.marks.values():
            if not ghost.cold and ghost.unit.standing:
                mark(ghost.unit, 0.5)
        for unit in field.on_table:
            if unit.standing:
                mark(unit, 1 if known.sees(unit.id) else 0.5)
        return picture


def _ground(board: Board, pale: Colour | None) -> Surface:
    """A pixel a square."""
    surface = Surface((board.width, board.height))
    for square in board.squares:
        surface.set_at(square, _colour(board, square, pale))
    return surface


def _colour(board: Board, square: Square, pale: Colour | None) -> Colour:
    """Paler where it is higher. `pale` is the colour of snow or sand."""
    colour, level = _GROUND[board.terrain_at(square)], board.level_at(square)
    if pale and (share := _COVERED.get(board.terrain_at(square))):
        colour = theme.mixed(colour, pale, share)
    elif pale and board.terrain_at(square) in ("wall", "low_wall"):
        colour = theme.mixed(colour, theme.INK, 0.55)
    return theme.mixed(colour, theme.WHITE, min(level * 0.15, 0.5)) if level > 0 else colour


def _tint_smoke(surface: Surface, field: Field, colour: Colour) -> None:
    sooty = [cloud for cloud in field.clouds if cloud.source == "plume" or cloud.at in field.flames]
    _tint(surface, {square for cloud in sooty for square in cloud.squares}, _SOOT, 0.75)
    white = (cloud for cloud in field.clouds if cloud not in sooty)
    _tint(surface, (square for cloud in white for square in cloud.squares), colour, 0.75)
    _tint(surface, field.flames, theme.FIRE, 1)


def _tint(surface: Surface, squares: Iterable[Square], colour: Colour, share: float) -> None:
    xs, ys = np.fromiter(chain.from_iterable(squares), np.intp).reshape(-1, 2).T
    pixels = pygame.surfarray.pixels3d(surface)
    pixels[xs, ys] = np.rint(pixels[xs, ys] * (1 - share) + np.array(colour[:3]) * share)
