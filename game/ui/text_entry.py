"""The one box that is being typed in. pygame_gui does the editing: caret, selection and clipboard."""

from collections.abc import Callable

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryBox, UITextEntryLine

from game.ui import theme
from game.ui.gui import Gui

_COLOURS = {
    "dark_bg": theme.BACK,
    "normal_border": theme.BRASS,
    "normal_text": theme.TEXT,
    "selected_bg": theme.HOVER,
}
_LONGEST_LINE = 100


class TextEntry:
    def __init__(self, name: str, text: str, area: Rect, size: int, done: Callable[[str], object]) -> None:
        self.name, self.area, self._done, self._first = name, area, done, text
        look = {
            "colours": {key: "#{:02x}{:02x}{:02x}".format(*colour) for key, colour in _COLOURS.items()},
            "font": {"name": "noto_sans", "size": str(size)},
            "misc": {"shadow_width": "0", "border_width": "1", "padding": "6,2"},
        }
        self._manager = UIManager((16384, 16384), {"text_entry_line": look, "text_entry_box": look}, False)
        self.prose = area.height > 4 * size
        self._box: UITextEntryBox | UITextEntryLine
        if self.prose:
            self._box = UITextEntryBox(area, text, self._manager)
            self._manager.set_focus_set(self._box)
            self._box.edit_position = len(text)
        else:
            self._box = UITextEntryLine(area, self._manager, initial_text=text)
            self._box.set_text_length_limit(max(_LONGEST_LINE, len(text)))
            self._manager.set_focus_set(self._box)
            self._box.edit_position, self._box.select_range = len(text), [0, len(text)]
        self._box.cursor_has_moved_recently = True

    def handle(self, event: pygame.Event) -> None:
        self._manager.process_events(event)

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def finish(self) -> None:
        if (text := self._box.get_text()) != self._first:
            self._done(text)

    def draw(self, gui: Gui, area: Rect) -> None:
        if area != self.area:
            self.area = area
            self._box.set_position(area.topleft)
            self._box.set_dimensions(area.size)
        self._manager.draw_ui(gui.screen)
