"""The first screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect, Vector2

from game.content.language import tr
from game.content.scenarios import load_scenario
from game.rules.smoke.clouds import new_cloud
from game.rules.smoke.wind import a_turn_older
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.gui import Gui, Row
from game.ui.help import draw_help
from game.ui.portrait import still_stage

_PANEL = 420
_TURN_SECONDS = 4.0


class MenuScreen(Screen):
    """Behind the buttons, shells of smoke keep landing on a real map and drifting by the real rules."""

    def __init__(self, app: App, entries: Sequence[tuple[str, Callable[[], None]]]) -> None:
        super().__init__(app)
        self._entries = entries
        self._help = False
        loaded = load_scenario("ambush-lane")
        self._stage = still_stage(loaded.map, loaded.scenario, sides=(0,))
        self._stage.zones = False
        self._clock, self._clouds_placed = 0.0, 0
        for _ in range(3):
            self._next_turn(0)

    def _next_turn(self, seconds: float) -> None:
        field = self._stage.shown.field
        self._clouds_placed += 1
        older = (a_turn_older(field.setup, cloud, field.wind) for cloud in field.clouds)
        new = new_cloud(field, self._clouds_placed, "large", "shell", (11, 7 + self._clouds_placed * 7 % 11))
        clouds = (*(cloud for cloud in older if cloud.squares), new)
        self._stage.show(replace(self._stage.shown, field=replace(field, clouds=clouds)), seconds)

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self._stage.advance(seconds)
        if self._clock > _TURN_SECONDS:
            self._clock = 0
            self._next_turn(_TURN_SECONDS)

    def rest(self) -> float:
        return 1 / 24 if pygame.key.get_focused() and not self._help else 0.5

    def _show_help(self, shown: bool) -> None:
        self._help = shown

    def draw(self, gui: Gui) -> None:
        camera, port = (
            self._stage.camera,
            gui.pixels(Rect(_PANEL, 0, gui.area.width - _PANEL, gui.area.height)),
        )
        camera.frame(port)
        camera.size = max(port.height // 21, port.width // 38)
        camera.look_at(Vector2(port.width / camera.size / 2, 11.5))
        self._stage.draw(gui.screen)
        gui.panel(Rect(0, 0, _PANEL, gui.area.height), theme.BACK)
        gui.fill(Rect(_PANEL - 2, 0, 2, gui.area.height), theme.BRASS)
        top = gui.area.centery - 290
        for index, (x, y, width) in enumerate(((110, 30, 210), (220, 14, 240), (320, 40, 170))):
            gui.image(f"effects/puff-{index}", (x, top + y), width, (255, 255, 255, 40))
        gui.text(Row("SMOKELINE", theme.TEXT, 52, True), (_PANEL // 2, top + 30), "center")
        gui.text(
            Row(tr("Squads, tanks, and smoke on the wind"), theme.BRASS, 16),
            (_PANEL // 2, top + 82),
            "center",
        )
        entries: tuple[tuple[str, Callable[[], None]], ...] = (
            *self._entries,
            (tr("How to play"), partial(self._show_help, True)),
            (tr("Quit"), partial(self.app.quit)),
        )
        pitch = min(58, (gui.area.height - top - 156) // len(entries))
        for index, (label, click) in enumerate(entries):
            place = Rect(60, top + 140 + pitch * index, _PANEL - 120, pitch - 10)
            gui.button(label, place, click, primary=index == 0, size=17)
        if self._help:
            draw_help(gui, partial(self._show_help, False))
