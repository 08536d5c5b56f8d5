"""The list of saved battles."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.data import user_saves_dir
from game.content.errors import InputError
from game.content.language import tr
from game.content.saves import list_saves
from game.control.saving import Resumed, load, player_name
from game.control.wording.briefing import verdict
from game.control.wording.names import side_name, written
from game.rules.core.field import SIDES
from game.ui import keys, theme
from game.ui.app import App, Screen
from game.ui.gui import Gui, Row, columns
from game.ui.notices import breakable
from game.ui.portrait import still_stage
from game.ui.table.stage import Stage

_LIST, _PITCH = 380, 56


def _when(path: Path) -> str:
    with suppress(OSError, OverflowError, ValueError):
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
    return ""


class SavesScreen(Screen):
    """Its preview has no units on it, since whoever is looking may be about to play either side."""

    aside = True

    def __init__(
        self,
        app: App,
        resume: Callable[[Resumed], None],
        replay: Callable[[Resumed], None],
        back: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self._resume, self._replay, self._back = resume, replay, back
        self._saves = {path: _when(path) for path in list_saves()}
        self._picked: Path | None = None
        self._opened: tuple[Resumed, Stage] | None = None
        self._problem = ""
        if self._saves:
            self._pick(next(iter(self._saves)))

    def _pick(self, path: Path) -> None:
        self._picked, self._opened = path, None
        try:
            resumed = load(path)
        except InputError as error:
            self._problem = str(error)
        else:
            self._opened = resumed, still_stage(resumed.map, resumed.match.scenario, ())

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._pick(Path(event.file))
        elif keys.leaves(event):
            self._back()
        elif keys.pressed(event) == "confirm" and self._opened:
            self._resume(self._opened[0])

    def draw(self, gui: Gui) -> None:
        area = gui.area
        gui.fill(area, theme.BACK)
        self._draw_list(gui, Rect(0, 0, _LIST, area.height))
        room = Rect(_LIST + 24, 16, area.width - _LIST - 48, area.height - 32)
        if self._opened:
            self._draw_battle(gui, room, *self._opened)
            return
        if self._picked:
            title, text = Row(tr("This save cannot be opened"), theme.BAD, 22, True), self._problem
        else:
            title = Row(tr("No battle has been saved yet"), size=22, bold=True)
            text = tr("Saves are kept in {folder}. You can also drop one here.", folder=user_saves_dir())
        gui.rows([title, Row(breakable(text), size=14)], room.left, room.top, room.width)

    def _draw_list(self, gui: Gui, rect: Rect) -> None:
        gui.fill(rect, theme.PANEL)
        gui.text(Row(tr("Saved battles"), theme.BRASS, 17, True), (16, 18))
        room = Rect(16, 54, rect.width - 24, rect.height - 140)
        with gui.scrolling("saves", room, _PITCH * len(self._saves)) as top:
            for index, (path, when) in enumerate(self._saves.items()):
                cell = Rect(room.left, top + _PITCH * index, room.width - 8, _PITCH - 6)
                if cell.colliderect(room.inflate(0, 2 * _PITCH)):  # the keys can reach the next one
                    pick, chosen = partial(self._pick, path), path == self._picked
                    gui.button("", cell, pick, chosen=chosen, name=f"Save: {path.stem}")
                    gui.text(Row(path.stem, size=15), (cell.left + 12, cell.top + 5), width=cell.width - 24)
                    gui.text(Row(when, theme.MUTED, 12), (cell.left + 12, cell.top + 27))
        gui.button(tr("Back"), Rect(16, rect.bottom - 68, rect.width - 32, 52), self._back, size=15)

    def _draw_battle(self, gui: Gui, room: Rect, resumed: Resumed, preview: Stage) -> None:
        match = resumed.match
        setup, result = match.scenario.setup, match.state.result
        facts = [
            verdict(setup, result)
            if result
            else tr("Turn {turn} of {turns}", turn=max(match.state.field.turn, 1), turns=setup.turns),
            tr(setup.rules.capitalize()),
            *(
                f"{side_name(setup, side)}: {tr(player_name(match.players[side]).capitalize())}"
                for side in SIDES
            ),
        ]
        gui.text(Row(written(setup, setup.title), size=24, bold=True), room.topleft, width=room.width)
        gui.text(Row(" · ".join(facts), theme.MUTED, 14), (room.left, room.top + 36), width=room.width)
        preview.camera.frame(gui.pixels(Rect(room.left, room.top + 68, room.width, room.height - 136)))
        preview.draw(gui.screen)
        replay, play = columns(Rect(room.left, room.bottom - 52, room.width, 52), 2, 12)
        gui.button(tr("Watch the replay"), replay, partial(self._replay, resumed), size=16)
        gui.button(tr("Load"), play, partial(self._resume, resumed), primary=True, size=16)
