"""Opening the window, and the ways from one screen to another."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import pygame

from game.content.errors import refusal
from game.content.scenarios import LoadedScenario
from game.control.editor.workshop import Workshop
from game.control.terms import Terms, fresh_seed
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
from game.ui.editor.screen import EditorScreen
from game.ui.editor.start import StartScreen
from game.ui.menu import MenuScreen
from game.ui.setup import SetupScreen

_NO_DISPLAY = (
    "there is no display to open a window on; "
    "these commands work without one: list, check, run, simulate, odds, render"
)


@dataclass
class Navigator:
    app: App

    def menu(self) -> None:
        self.app.show(MenuScreen(self.app, self.set_up, self.choose_table))

    def set_up(self, players: tuple[str, str]) -> None:
        self.app.show(SetupScreen(self.app, Terms(players, fresh_seed()), self.battle, self.menu))

    def battle(self, loaded: LoadedScenario, terms: Terms) -> None:
        again = partial(self.battle, loaded, replace(terms, seed=fresh_seed()))
        self.app.show(
            BattleScreen(self.app, loaded.map.art, terms.sit_down(loaded.scenario), again, self.menu)
        )

    def choose_table(self) -> None:
        self.app.show(StartScreen(self.app, self.table, self.menu))

    def table(self, shop: Workshop) -> None:
        def battle(loaded: LoadedScenario, terms: Terms) -> None:
            self.table_battle(loaded, terms, partial(self.app.show, editor))

        editor = EditorScreen(self.app, shop, battle, self.menu)
        self.app.show(editor)

    def table_battle(self, loaded: LoadedScenario, terms: Terms, back: Callable[[], None]) -> None:
        """A battle begun from the table, which leaving returns to."""
        again = partial(self.table_battle, loaded, replace(terms, seed=fresh_seed()), back)
        self.app.show(BattleScreen(self.app, loaded.map.art, terms.sit_down(loaded.scenario), again, back))


def _open_window() -> Navigator:
    try:
        pygame.display.init()
        # With no display SDL quietly draws to nowhere, unless that is what was asked for.
        if pygame.display.get_driver() in ("offscreen", "dummy") and "SDL_VIDEODRIVER" not in os.environ:
            raise refusal("", _NO_DISPLAY)
        return Navigator(App())
    except pygame.error as error:
        raise refusal("", f"{_NO_DISPLAY} ({error})") from error


def open_menu() -> None:
    navigator = _open_window()
    navigator.menu()
    navigator.app.run()


def open_table(shop: Workshop | None) -> None:
    navigator = _open_window()
    if shop:
        navigator.table(shop)
    else:
        navigator.choose_table()
    navigator.app.run()


def open_battle(loaded: LoadedScenario, terms: Terms) -> None:
    navigator = _open_window()
    navigator.battle(loaded, terms)
    navigator.app.run()
