"""The battle screen: it lays out the panels, and carries input to the planner and orders to the sitting."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import pygame
from pygame import Rect

from game.content.tiled.art import Art
from game.control.sitting import Curtain, Decide, Sitting
from game.control.wording.briefing import count, objectives_text
from game.rules.board.squares import Square
from game.rules.core.events import Result
from game.rules.core.orders import CONCEDE, Order
from game.rules.core.units import Unit
from game.rules.core.view import Outlook
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.battle import dialogs, sidebar, tips
from game.ui.battle.overlays import PlanOverlay
from game.ui.battle.planner import Planner
from game.ui.battle.playback import Playback
from game.ui.battle.pointer import MapPointer
from game.ui.battle.prompt import Button, draw_prompt, planning_prompt
from game.ui.battle.reactions import reaction_prompt
from game.ui.battle.roster import Roster
from game.ui.battle.topbar import draw_topbar
from game.ui.battle.weather import draw_banner
from game.ui.gui import Gui, Row
from game.ui.help import draw_help
from game.ui.table.stage import Stage

_TOP, _PROMPT, _BOTTOM, _SIDE = 44, 32, 72, 324
_BILLOW_FRAME = 1 / 12

Dialog = Literal["menu", "help", "concede", "leave", "idle", "result"]


class BattleScreen(Screen):
    def __init__(
        self, app: App, art: Art, sitting: Sitting, again: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__(app)
        self.sitting = sitting
        self.stage = Stage(art, sitting.picture(), sitting.fog)
        self.playback = Playback(sitting, self.stage)
        self.planner: Planner | None = None
        self.dialog: Dialog | None = None
        self._again, self._leave = again, leave
        self._overlay: PlanOverlay | None = None
        self._pointer = MapPointer(self.stage.camera)
        self._roster = Roster(self.stage.camera)
        self._opened = False  # the camera has found the troops of whoever is looking
        self._panning = False
        self._handed_over = False  # the last player has read what happened, and the curtain may fall
        self._last_cue: object = None

    @property
    def curtain(self) -> Curtain | None:
        cue = self.playback.waiting_for
        return (
            cue
            if isinstance(cue, Curtain) and (self._handed_over or not self.playback.watched_something)
            else None
        )

    @property
    def side(self) -> int | None:
        """The side of the person at the screen."""
        if self.planner:
            return self.planner.view.side
        return None if self.sitting.hot_seat and not self.sitting.fog else self.sitting.seat

    def update(self, seconds: float) -> None:
        self.playback.paused = self.dialog is not None
        self.playback.update(seconds)
        cue = self.playback.waiting_for
        if cue is not self._last_cue:
            self._last_cue = cue
            self.planner = Planner(cue.view) if isinstance(cue, Decide) else None
            self._overlay = PlanOverlay(self.planner) if self.planner else None
            if isinstance(cue, Result):
                self.dialog = "result"
        if self._overlay:
            self._overlay.update()
        self._panning = self._pointer.pan_by_keys(seconds)

    def rest(self) -> float:
        playback = self.playback
        if self.curtain or (self.dialog and not playback.banner):
            return 0.5
        lively = playback.waiting_for is None or playback.banner or playback.vane.swinging or self._panning
        if lively or self.stage.busy or (self._overlay and self._overlay.busy):
            return 0
        return _BILLOW_FRAME if self.stage.billowing else 0.5

    def _answer(self, orders: Sequence[Order]) -> None:
        self.sitting.match.submit(orders)
        self._carry_on()

    def _hold_to_last_step(self) -> None:
        assert self.planner
        self.sitting.hold_to_last_step(self.planner.selected)
        self._carry_on()

    def _hold_for_a_change(self) -> None:
        self.sitting.hold_for_a_change()
        self._carry_on()

    def _carry_on(self) -> None:
        self.planner = self._overlay = self.dialog = None
        self._handed_over = False
        self.playback.resume()

    def _lift_curtain(self) -> None:
        assert self.curtain
        self.sitting.sit(self.curtain.side)
        self.playback.change_seats()
        self._opened = False  # where the last player was looking is a secret too
        self._carry_on()

    def _open(self, dialog: Dialog | None) -> None:
        self.dialog = dialog

    def _main_action(self) -> tuple[str, Callable[[], object]]:
        """The big button, which Enter also presses."""
        cue, planner = self.playback.waiting_for, self.planner
        if isinstance(cue, Curtain):
            return "Continue", partial(setattr, self, "_handed_over", True)
        if isinstance(cue, Result):
            return "Show the report", partial(self._open, "result")
        if planner is None:
            return "Skip animation", self.playback.skip
        if planner.decision.reaction:
            return "Decline", partial(self._answer, ())
        if planner.unit is None:
            return "Confirm mission" if planner.orders else "Hold fire", partial(self._answer, planner.orders)
        idle = sum(not orders for orders in planner.plan.values())
        label = f"Confirm orders ({idle} will wait)" if idle else "Confirm orders"
        # A late click on "Skip animation" lands here, and must not throw a whole round away.
        return label, partial(self._answer, planner.orders) if planner.orders else partial(self._open, "idle")

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._press(event.key)
        if self.curtain or self.dialog:
            return
        button, planner = self._pointer.handle(event, self.app.gui.pointer), self.planner
        if planner and button == pygame.BUTTON_RIGHT:
            (planner.cancel if planner.draft else planner.clear)()
        elif planner and button == pygame.BUTTON_LEFT and (square := self.stage.camera.square(event.pos)):
            planner.click(square)
            if planner.decision.reaction and planner.orders:
                self._answer(planner.orders)

    def _press(self, key: int) -> None:
        planner, enter = self.planner, key in (pygame.K_RETURN, pygame.K_KP_ENTER)
        if self.curtain:
            if enter:
                self._lift_curtain()
        elif key == pygame.K_ESCAPE and planner and planner.draft and not self.dialog:
            planner.cancel()
        elif key == pygame.K_ESCAPE:
            self._open(None if self.dialog else "menu")
        elif self.dialog:
            return
        elif enter:
            self._main_action()[1]()
        elif key == pygame.K_SPACE and self.playback.waiting_for is None:
            self.playback.skip()
        elif key == pygame.K_TAB and planner:
            planner.select_next()
        elif key == pygame.K_s:
            self.stage.smoke_squares = not self.stage.smoke_squares
        elif key == pygame.K_z:
            self.stage.zones = not self.stage.zones

    def draw(self, gui: Gui) -> None:
        if curtain := self.curtain:
            dialogs.draw_curtain(gui, self.stage.shown.field.setup, curtain.side, self._lift_curtain)
            return
        width, height = gui.area.width - _SIDE, gui.area.height
        gui.tips_end = width
        table = Rect(0, _TOP + _PROMPT, width, height - _TOP - _PROMPT - _BOTTOM)
        self._frame_table(gui.pixels(table))
        idle = not self.dialog and not self._pointer.dragging
        hovered = self.stage.camera.square(gui.pointer) if idle else None
        self._draw_table(gui, table, hovered)
        draw_topbar(gui, Rect(0, 0, gui.area.width, _TOP), _SIDE, self.playback, partial(self._open, "menu"))
        urgent = bool(self.planner and self.planner.decision.reaction)
        draw_prompt(gui, Rect(0, _TOP, width, _PROMPT), *self._prompt(), urgent=urgent)
        gui.panel(Rect(0, table.bottom, width, _BOTTOM))
        squad = Rect(8, table.bottom + 7, width - 8, _BOTTOM - 14)
        self._roster.draw(gui, squad, self.stage.shown, self.side, self.planner)
        self._draw_sidebar(gui, Rect(width, _TOP, _SIDE, height - _TOP), hovered)
        if hovered and (self.playback.waiting_for or self._unit_at(hovered)):
            gui.tooltip(self.tooltip(hovered))
        self._draw_dialog(gui)

    def _frame_table(self, port: Rect) -> None:
        self.stage.camera.frame(port)
        if not self._opened:
            self._opened = True
            ours = self.stage.shown.field.active(self.side or 0)
            self.stage.camera.open_on(ours[0].at if ours else (0, 0))

    @property
    def _known(self) -> Outlook:
        return self.planner.view if self.planner else self.stage.shown

    def _draw_table(self, gui: Gui, table: Rect, hovered: Square | None) -> None:
        camera, overlay = self.stage.camera, self._overlay
        under = partial(overlay.draw_under, gui.screen, camera, hovered) if overlay else None
        self.stage.draw(gui.screen, under, self._known, gui.px(11))
        if overlay:
            gui.screen.set_clip(camera.port)
            overlay.draw_over(gui.screen, camera)
            gui.screen.set_clip(None)
        if self.playback.banner:
            draw_banner(gui, table, self.stage.shown.field, self.playback.vane, self.playback.banner)

    def _unit_at(self, square: Square) -> Unit | None:
        marks = (mark.unit for mark in self._known.knowledge.marks.values() if not mark.cold)
        return self.stage.shown.field.unit_at(square) or next((u for u in marks if square in u.squares), None)

    def tooltip(self, square: Square) -> list[Row]:
        rows, gap = [], Row("", size=5)
        if self.planner and (preview := self.planner.preview(square)):
            rows += [*tips.preview_rows(self.planner.view, preview), gap]
        if unit := self._unit_at(square):
            rows += [*tips.unit_rows(self._known, unit), gap]
        return [*rows, *tips.square_rows(self._known, square)]

    def _prompt(self) -> tuple[str, list[Button]]:
        cue, setup = self.playback.waiting_for, self.stage.shown.field.setup
        if self.planner and self.planner.decision.reaction:
            return reaction_prompt(
                self.planner, self._answer, self._hold_for_a_change, self._hold_to_last_step
            )
        if self.planner:
            return planning_prompt(self.planner)
        if isinstance(cue, Curtain):
            return "When you have seen what happened, press Continue to pass the seat.", []
        if isinstance(cue, Result):
            return f"The battle is over after {count(self.stage.shown.field.turn, 'turn')}.", []
        if self.side is None:
            return "Space skips the animation.", []
        return f"Your objective: {objectives_text(setup, self.side)}.", []

    def _draw_sidebar(self, gui: Gui, rect: Rect, hovered: Square | None) -> None:
        gui.panel(rect)
        room, planner, field = rect.inflate(-20, -8), self.planner, self._known.field
        card = Rect(room.topleft, (room.width, sidebar.CARD_HEIGHT))
        top = room.top
        if unit := (hovered and self._unit_at(hovered)) or (planner and planner.unit):
            sidebar.draw_card(gui, card, field, unit)
            top = card.bottom + 8
        elif planner:
            sidebar.draw_battery(gui, card, planner)
            top = card.bottom + 8
        if planner and not planner.decision.reaction:
            top = sidebar.draw_verbs(gui, Rect(room.left, top, room.width, 0), planner)
            top = sidebar.draw_plan(gui, Rect(room.left, top + 4, room.width, 0), planner) + 4
        action = Rect(room.left, rect.bottom - _BOTTOM + 10, room.width, _BOTTOM - 20)
        log = Rect(room.left, top, room.width, action.top - top - 10)
        gui.fill(log, theme.BACK, 6)
        self.playback.log.draw(gui, Rect(log.left + 8, log.top + 4, log.width - 10, log.height - 10))
        label, click = self._main_action()
        gui.button(label, action, click, primary=self.playback.waiting_for is not None, size=16)

    def _draw_dialog(self, gui: Gui) -> None:
        close, result = partial(self._open, None), self.playback.waiting_for
        if self.dialog == "menu":
            actions: list[dialogs.Action] = [
                (
                    "Leave the battle",
                    self._leave if isinstance(result, Result) else partial(self._open, "leave"),
                ),
                ("Concede", partial(self._open, "concede") if self.planner else None),
                ("How to play", partial(self._open, "help")),
                ("Resume", close),
            ]
            dialogs.draw_menu(gui, self.sitting, self.side, actions)
        elif self.dialog == "help":
            draw_help(gui, close)
        elif self.dialog == "concede":
            actions = [("Yes, concede", partial(self._answer, [CONCEDE])), ("Fight on", close)]
            dialogs.draw_question(gui, "Concede the battle?", "The other side wins at once.", actions)
        elif self.dialog == "idle":
            actions = [("Yes, all wait", partial(self._answer, ())), ("Give orders", close)]
            dialogs.draw_question(gui, "Nobody has an order", "Let them all wait this round?", actions)
        elif self.dialog == "leave":
            actions = [("Yes, leave", self._leave), ("Fight on", close)]
            dialogs.draw_question(gui, "Leave the battle?", "It will not be kept.", actions)
        elif self.dialog == "result" and isinstance(result, Result):
            actions = [("Look at the table", close), ("Main menu", self._leave), ("Fight again", self._again)]
            dialogs.draw_result(gui, self.sitting.match.state.field, result, actions)
