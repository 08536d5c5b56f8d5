"""Opening the window, and the ways from one screen to another."""

import os
from dataclasses import dataclass, replace
from functools import partial

import pygame

from game.content.errors import refusal
from game.content.scenarios import LoadedScenario
from game.control.terms import Terms, fresh_seed
from game.ui.app import App
from game.ui.battle.screen import BattleScreen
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
        self.app.show(MenuScreen(self.app, self.set_up))

    def set_up(self, players: tuple[str, str]) -> None:
        self.app.show(SetupScreen(self.app, Terms(players, fresh_seed()), self.battle, self.menu))

    def battle(self, loaded: LoadedScenario, terms: Terms) -> None:
        again = partial(self.battle, loaded, replace(terms, seed=fresh_seed()))
        self.app.show(
            BattleScreen(self.app, loaded.map.art, terms.sit_down(loaded.scenario), again, self.menu)
        )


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


def open_battle(loaded: LoadedScenario, terms: Terms) -> None:
    navigator = _open_window()
    navigator.battle(loaded, terms)
    navigator.app.run()
