"""The table: its tabs, the mouse and keys on the map, and going to and from a trial battle."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.errors import InputError, Problem
from game.content.language import tr
from game.content.scenarios import LoadedScenario
from game.control.terms import Terms, fresh_seed
from game.modes.editor import forces
from game.modes.editor.editor import Editor
from game.rules.board.squares import Square
from game.rules.core.field import SIDES
from game.ui.app import App, Screen
from game.ui.battlefield.pointer import MapPointer
from game.ui.screens.common.file_words import word
from game.ui.screens.editor import prompts
from game.ui.screens.editor.arrange_tab import ArrangeTab
from game.ui.screens.editor.battle_tab import BattleTab, RulesTab
from game.ui.screens.editor.canvas import Canvas
from game.ui.screens.editor.cards_tab import CardsTab
from game.ui.screens.editor.mines_tab import MinesTab
from game.ui.screens.editor.offer import Offer
from game.ui.screens.editor.saving import Saving
from game.ui.screens.editor.sides_tab import SidesTab, VictoryTab
from game.ui.screens.editor.smoke_tab import SmokeTab
from game.ui.screens.editor.tab import Desk, Tab
from game.ui.screens.editor.terrain_tab import TerrainTab
from game.ui.screens.editor.top_bar import TopBar
from game.ui.screens.editor.triggers_tab import TriggersTab
from game.ui.screens.editor.units_tab import UnitsTab
from game.ui.screens.editor.zones_tab import ZonesTab
from game.ui.widgets import theme
from game.ui.widgets.gui import Gui, Row, columns
from game.ui.widgets.keys import action_of

_TOP, _PANEL, _BOTTOM = 46, 316, 78
_TABS = (
    TerrainTab,
    ZonesTab,
    UnitsTab,
    SmokeTab,
    SidesTab,
    VictoryTab,
    BattleTab,
    CardsTab,
    RulesTab,
    MinesTab,
    TriggersTab,
    ArrangeTab,
)
_TAB_KEYS = "1234567890"
_POLL_SECONDS, _TYPING_SECONDS = 0.2, 1.0
_PLAY_KEY = pygame.K_F5
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META


class EditorScreen(Screen):
    """It is the app's keeper from the start until it is left, so also during a trial battle."""

    has_map = True

    def __init__(
        self,
        app: App,
        editor: Editor,
        battle: Callable[[LoadedScenario, Terms], None],
        lab: Callable[[LoadedScenario], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self._battle, self._lab, self._leave = battle, lab, leave
        self._clock, self._panning = 0.0, False
        self._composing = False  # an input method is in the middle of a word
        self._hovered: Square | None = None
        self._offer = Offer(self._lay_out, wanted=not (editor.drafts_offered or editor.unsaved))
        self._lay_out(editor)
        app.unsaved = self

    def _lay_out(self, editor: Editor) -> None:
        self.editor, self.desk = editor, Desk(self.app, editor, Canvas(editor.draft.map))
        self.tabs: list[Tab] = [tab(self.desk) for tab in _TABS]
        self.tab = self.tabs[0]
        self._saving = Saving(self.desk, self._put_down)
        retitle = partial(self._open, self.tabs[_TABS.index(BattleTab)])
        self._top = TopBar(
            self.desk, self._put_down, self._ask_to_leave, retitle, self._saving.save, self.play, self._lab
        )
        self._pointer = MapPointer(self.desk.canvas.camera, lambda _: False)
        if editor.unsaved and not editor.home:
            self.desk.notice = tr("Saving will put this in a new folder of its own.")

    def play(self) -> None:
        self._put_down()
        if loaded := self.editor.review.loaded:
            self._battle(loaded, Terms(self.desk.players, fresh_seed()))
        else:
            self._go_to(self.editor.review.problems[0])
            self.desk.notice = tr("Mend the problems below before you play.")

    def may_quit(self) -> bool:
        self._put_down()
        if self.editor.unsaved:
            self.app.show(self)
            self._saving.leaving = self.app.quit
        return not self.editor.unsaved

    def rescue(self) -> str:
        with suppress(Exception):  # the edit in hand may be what broke
            self._put_down()
        self.editor.slot.release()
        try:
            return (
                tr("Your scenario is saved as {path}", path=self.editor.save(True))
                if self.editor.unsaved
                else ""
            )
        except InputError as error:
            return str(error)

    def hears(self, event: pygame.Event) -> bool:
        if (
            returning := event.type == pygame.KEYDOWN
            and event.key == _PLAY_KEY
            and self.app.screen is not self
        ):
            self.app.show(self)
        return bool(returning)

    def takes_file(self, path: Path) -> bool:
        self._put_down()
        return self.tab.takes_file(path)

    def _ask_to_leave(self) -> None:
        self.leave_for(self._leave)

    def leave_for(self, go: Callable[[], None]) -> None:
        self._put_down()
        self._saving.leaving = go
        if self.editor.unsaved:
            self.app.show(self)
        else:
            self._saving.go()

    def _put_down(self) -> None:
        """End whatever is being typed or dragged."""
        self.desk.focus.finish_typing()
        self.tab.start = None
        self.editor.end()
        self._saving.keep()

    def _open(self, tab: Tab) -> None:
        self._put_down()
        self.tab, self.desk.notice = tab, ""

    def _go_to(self, problem: Problem) -> None:
        matches = [
            (problem.place.find(key), tab) for tab in self.tabs for key in tab.places if key in problem.place
        ]
        self._open(min(matches, key=lambda match: match[0], default=(0, self.tab))[1])
        self.tab.show(problem.place)
        if (side := prompts.side_of(problem)) is not None:
            self.desk.side = side

    @property
    def _asking(self) -> bool:
        return any((self._offer, self._saving.asking, self.desk.focus.picking))

    def _square(self) -> Square | None:
        """While the button is held, the nearest square, so that a drag may run off the edge."""
        gui, camera = self.app.gui, self.desk.canvas.camera
        if self.tab.start:
            inside = Rect(camera.origin, camera.extent * camera.size).clip(camera.port)
            return camera.square(Rect(gui.pointer, (1, 1)).clamp(inside).topleft)
        return None if gui.hotspot_at(gui.pointer) else camera.square(gui.pointer)

    def intercepts(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self.desk.notice = ""
        elif event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            self._composing = event.type == pygame.TEXTEDITING and bool(event.text)
        return self.desk.focus.takes(event)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and self._asking:
            if event.key == pygame.K_ESCAPE:
                self.desk.focus.picking = None
                self._saving.dismiss()
                self._offer.put_off()
            return
        tab, at = self.tab, self._square()
        left = getattr(event, "button", None) == pygame.BUTTON_LEFT
        if event.type == pygame.MOUSEBUTTONDOWN and left:
            if at and not tab.start:
                tab.start = at
                tab.press(at)
        elif event.type == pygame.MOUSEBUTTONUP and left:
            if at and tab.start:
                tab.release(tab.start, at)
                self._put_down()
        elif event.type == pygame.MOUSEMOTION and at and tab.start:
            tab.drag(at)
        elif click := self._pointer.handle(event, self.app.gui.pointer):
            if click.button == pygame.BUTTON_RIGHT and at and not tab.start:
                tab.right_click(at)
        elif event.type == pygame.KEYDOWN and not tab.start:
            self._key(event, at)

    def _key(self, event: pygame.Event, at: Square | None) -> None:
        shift, camera = bool(event.mod & pygame.KMOD_SHIFT), self.desk.canvas.camera
        commands: dict[int, Callable[[], object]] = {
            pygame.K_z: self.editor.redo if shift else self.editor.undo,
            pygame.K_y: self.editor.redo,
            pygame.K_s: partial(self._saving.save, shift),
        }
        if event.mod & _COMMAND and event.key in commands:
            commands[event.key]()
        elif event.mod & _COMMAND and event.key in (pygame.K_a, pygame.K_v):
            self._open(self.tabs[_TABS.index(ArrangeTab)])
            self.tab.key(event, at)
        elif event.key == _PLAY_KEY:
            self.play()
        elif event.key in (keys := [ord(digit) for digit in _TAB_KEYS]):
            self._open(self.tabs[keys.index(event.key)])
        elif (action := action_of(event.key)) in ("zoom_in", "zoom_out"):
            camera.zoom(1 if action == "zoom_in" else -1, camera.port.center)
        elif action == "fit":
            camera.fit()
        elif event.key == pygame.K_TAB:
            self.desk.side = 1 - self.desk.side
        elif not self.tab.key(event, at) and event.key == pygame.K_ESCAPE:
            self._ask_to_leave()

    def update(self, seconds: float) -> None:
        self._clock += seconds
        if entry := self.desk.focus.entry:
            entry.update(seconds)
            if self._clock > _TYPING_SECONDS and not self._composing:
                self._clock = 0
                self._saving.keep()
        elif self._clock > _POLL_SECONDS and not (self.tab.start or self.desk.focus.picking):
            self._clock = 0
            if self.editor.poll():
                self.desk.notice = tr("Reloaded, because it changed on disk.")
        if not (entry or self.tab.start):
            self._saving.keep()
        camera = self.desk.canvas.camera
        self.desk.canvas.follow(self.editor.draft.map)
        if camera is not self.desk.canvas.camera:
            self._pointer = MapPointer(self.desk.canvas.camera, lambda _: False)
        self._hovered = self._square()
        self._panning = not entry and self.app.keys_on_map and self._pointer.pan_by_keys(seconds)

    def rest(self) -> float:
        return 0 if self._panning else 1 / 20 if self.desk.focus.entry else 0.3

    def draw(self, gui: Gui) -> None:
        area, at = gui.area, self._hovered
        port = Rect(_PANEL, _TOP, area.width - _PANEL, area.height - _TOP - _BOTTOM)
        self._draw_map(gui, port, at)
        self._top.draw(gui, Rect(0, 0, area.width, _TOP))
        self._draw_bottom(gui, Rect(_PANEL, port.bottom, port.width, _BOTTOM), at)
        gui.panel(Rect(0, _TOP, _PANEL, area.height - _TOP))
        gui.fill(Rect(0, _TOP, _PANEL, 116), theme.BACK)
        for index, tab in enumerate(self.tabs):
            cell = columns(Rect(12, _TOP + 2 + 28 * (index // 3), _PANEL - 24, 25), 3)[index % 3]
            tip = tr("Key {key}", key=_TAB_KEYS[index]) if index < len(_TAB_KEYS) else None
            gui.button(
                tr(tab.title), cell, partial(self._open, tab), tip, tab is self.tab, name=f"Tab: {tab.title}"
            )
        room = Rect(12, _TOP + 122, _PANEL - 14, area.height - _TOP - 126)
        with self.desk.focus.form(gui, self.tab.title, room) as form:
            self.tab.panel(form)
        self.tab.popup(gui, port)
        self.desk.focus.draw_list(gui)
        (self._offer or self._saving).draw(gui)

    def _draw_map(self, gui: Gui, port: Rect, at: Square | None) -> None:
        canvas = self.desk.canvas
        canvas.camera.frame(gui.pixels(port))
        gui.screen.set_clip(canvas.camera.port)
        canvas.draw_ground(gui.screen)
        for side in SIDES:
            squares = [square for _, area in forces.areas(self.editor, side) for square in area]
            self.tab.shade(gui, squares, theme.SIDE[side], 70 if isinstance(self.tab, SidesTab) else 25)
        canvas.draw_pieces(gui.screen, self.editor.review, self.tab.smoke, self.tab.zone_names, gui.px(11))
        self.tab.overlay(gui, at)
        gui.screen.set_clip(None)

    def _draw_bottom(self, gui: Gui, rect: Rect, at: Square | None) -> None:
        gui.panel(rect, theme.BACK)
        where = 0
        if at:
            ground = self.editor.draft.map.map
            terrain, level = word(ground.terrain[at[1]][at[0]]), ground.elevation[at[1]][at[0]]
            text = tr("[{x}, {y}] {terrain}, level {level}", x=at[0], y=at[1], terrain=terrain, level=level)
            where = gui.text(Row(text, theme.TEXT, 12), (rect.right - 12, rect.top + 6), "topright")
        hint = (
            Row(self.desk.notice, theme.BRASS, 12)
            if self.desk.notice
            else Row(tr(self.tab.hint), theme.MUTED, 12)
        )
        gui.text(hint, (rect.left + 12, rect.top + 6), width=rect.width - 36 - where)
        prompts.draw_problems(
            gui, Rect(rect.left + 12, rect.top + 31, rect.width - 18, 42), self.editor.review, self._go_to
        )
