"""A box to type a number into. pygame_gui does the editing: caret, selection and clipboard."""

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryLine

from game.ui import theme
from game.ui.gui import Gui


def _hex(colour: theme.Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


_DONE = pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE
_ONWARD = pygame.K_TAB, pygame.K_UP, pygame.K_DOWN
_COLOURS = {
    "dark_bg": theme.BACK,
    "normal_border": theme.EDGE,
    "normal_text": theme.TEXT,
    "selected_bg": theme.HOVER,
}


class NumberEntry:
    def __init__(self, value: int) -> None:
        look = {
            "text_entry_line": {
                "colours": {key: _hex(c) for key, c in _COLOURS.items()},
                "misc": {"shadow_width": "0"},
            }
        }
        self._manager = UIManager((16384, 16384), look)
        self._line = UITextEntryLine(Rect(0, 0, 100, 30), self._manager)
        self._line.set_allowed_characters("numbers")
        self._line.set_text_length_limit(12)
        self.set(value)

    @property
    def value(self) -> int:
        return int(self._line.get_text() or 0)

    @property
    def focused(self) -> bool:
        return bool(self._line.is_focused)

    def set(self, value: int) -> None:
        self._line.set_text(str(value))

    def takes(self, event: pygame.Event) -> bool:
        """Whether the event was for the box. A key that leaves the box goes on to move the focus."""
        key = event.key if event.type == pygame.KEYDOWN else None
        clicked_away = event.type == pygame.MOUSEBUTTONDOWN and not self._line.rect.collidepoint(event.pos)
        if not self.focused:
            return False
        if clicked_away or key in (*_DONE, *_ONWARD):
            self._manager.set_focus_set(None)
            return key in _DONE
        self._manager.process_events(event)
        return key is not None

    def _begin(self) -> None:
        self._manager.set_focus_set(self._line)
        self._line.select_range = [0, len(self._line.get_text())]

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def draw(self, gui: Gui, rect: Rect) -> None:
        area = gui.pixels(rect)
        if self._line.rect != area:
            self._line.set_position(area.topleft)
            self._line.set_dimensions(area.size)
        gui.hot("Seed box", rect, self._begin)
        self._manager.draw_ui(gui.screen)
