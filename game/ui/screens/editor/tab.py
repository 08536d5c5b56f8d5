"""What the tabs of the table have in common."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import pygame

from game.content.language import trn
from game.modes.editor import selection
from game.modes.editor.editor import Editor
from game.modes.editor.terrain import block
from game.rules.board.squares import Square
from game.rules.core.field import SIDES
from game.ui.app import App
from game.ui.battlefield.shading import shade
from game.ui.screens.editor.canvas import Canvas
from game.ui.widgets import theme
from game.ui.widgets.form import Focus, Form
from game.ui.widgets.gui import Gui, Row


@dataclass
class Desk:
    app: App
    editor: Editor
    canvas: Canvas
    focus: Focus = field(default_factory=Focus)
    side: int = 0
    players: tuple[str, str] = ("human", "veteran")
    notice: str = ""  # shown under the map, in place of the hint


class Tab:
    """A panel, and what the mouse does on the map while it is open."""

    title = ""
    hint = ""
    places: tuple[str, ...] = ()  # a problem whose place has one of these is mended here
    zone_names = False
    smoke = 0.6

    def __init__(self, desk: Desk) -> None:
        self.desk, self.editor = desk, desk.editor
        self.start: Square | None = None  # where the button went down, while it is held

    def panel(self, form: Form) -> None: ...

    def show(self, place: str) -> None:
        """Bring up the part of its panel in which a problem is mended."""

    def press(self, at: Square) -> None: ...

    def drag(self, at: Square) -> None: ...

    def release(self, start: Square, at: Square) -> None: ...

    def right_click(self, at: Square) -> None: ...

    def key(self, event: pygame.Event, at: Square | None) -> bool:
        """Says whether it was of use."""
        return False

    def takes_file(self, path: Path) -> bool:
        """Says whether a file that was dropped on the window was of use."""
        return False

    def overlay(self, gui: Gui, at: Square | None) -> None:
        """Drawn on the map. `at` is under the pointer."""

    def popup(self, gui: Gui, port: pygame.Rect) -> None: ...

    def shade(self, gui: Gui, squares: list[Square], colour: theme.Colour, alpha: int = 60) -> None:
        shade(gui.screen, self.desk.canvas.camera, frozenset(squares), colour, alpha)

    def shade_at(self, gui: Gui, squares: frozenset[Square], by: Square) -> None:
        """Where some squares would come to, if they were moved."""
        dx, dy = selection.fitted(self.editor, squares, by)
        self.shade(gui, [(x + dx, y + dy) for x, y in squares], theme.GOOD, 90)

    def shade_drag(self, gui: Gui, at: Square | None, colour: theme.Colour) -> None:
        if at:
            self.shade(gui, block(self.start or at, at), colour)
        if at and self.start and at != self.start:
            size = f"{abs(at[0] - self.start[0]) + 1} × {abs(at[1] - self.start[1]) + 1}"
            middle = (pygame.Vector2(at) + self.start) / 2
            self.desk.canvas.write(gui.screen, size, middle, gui.px(14))

    def choose_side(self, form: Form) -> None:
        gui = form.gui
        for side, cell in zip(SIDES, form.cells(2, 2, 38), strict=True):
            chosen, colour = side == self.desk.side, theme.SIDE[side]
            hovered = gui.hot(f"Side {side + 1}", cell, partial(setattr, self.desk, "side", side))
            gui.fill(cell, colour if chosen else theme.HOVER if hovered else theme.RAISED, 5)
            name = Row(self.editor.review.side_names[side], theme.INK if chosen else colour, 14, True)
            gui.text(name, (cell.centerx, cell.top + 12), "center", cell.width - 8)
            cost = trn("{n} point", "{n} points", self.editor.review.points(side))
            gui.text(
                Row(cost, theme.INK if chosen else theme.MUTED, 11), (cell.centerx, cell.top + 28), "center"
            )
