"""The battle screen: it lays out the panels, and carries input to the planner and orders to the sitting."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import pygame
from pygame import Rect

from game.content.language import tr
from game.content.tiled.art import Art
from game.control.sitting import Curtain, Decide, Sitting
from game.control.tactics import counts_hit_points
from game.control.wording.briefing import count, objectives_text
from game.rules.board.squares import Square
from game.rules.core.events import Result
from game.rules.core.orders import CONCEDE, Order
from game.rules.core.units import Unit
from game.rules.core.view import Outlook
from game.ui import keys, theme
from game.ui.app import App, Screen
from game.ui.battle import cards, dialogs, order_menu, sidebar, tips
from game.ui.battle.controls import Controls
from game.ui.battle.overlays import PlanOverlay
from game.ui.battle.planner import Planner
from game.ui.battle.playback import Playback
from game.ui.battle.prompt import Button, draw_prompt, planning_prompt
from game.ui.battle.reactions import reaction_prompt
from game.ui.battle.roster import Roster
from game.ui.battle.tools.tool import Scene
from game.ui.battle.topbar import draw_topbar
from game.ui.battle.turn_overlay import overlay_for
from game.ui.battle.turn_planner import TurnPlanner, planner_for
from game.ui.battle.weather import draw_banner
from game.ui.gui import Gui, Row
from game.ui.help import draw_help
from game.ui.table.stage import Stage

_TOP, _PROMPT, _BOTTOM, _SIDE, _TOOLS = 44, 32, 72, 324, 164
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
        self.dialog: Dialog | None = None
        self._again, self._leave = again, leave
        self.overlay: PlanOverlay | None = None
        self.controls = Controls(self.stage)
        # What each named key does, besides those that work the map and the orders.
        self.commands: dict[str, Callable[[], object]] = {
            "confirm": self._confirm,
            "skip": self._skip,
        }
        self._roster = Roster(self.stage.camera)
        self._opened = False  # the camera has found the troops of whoever is looking
        self._panning = False
        self._handed_over = False  # the last player has read what happened, and the curtain may fall
        self._last_cue: object = None

    @property
    def planner(self) -> Planner | None:
        return self.controls.planner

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
        if self.planner and self.planner.ready:
            self._answer(self.planner.orders)
        self.playback.paused = self.dialog is not None
        self.playback.update(seconds)
        cue = self.playback.waiting_for
        if cue is not self._last_cue:
            self._last_cue = cue
            self._plan(planner_for(cue.view) if isinstance(cue, Decide) else None)
            if isinstance(cue, Result):
                self.dialog = "result"
        if self.overlay:
            self.overlay.update()
        self._panning = self.controls.pointer.pan_by_keys(seconds)

    def _plan(self, planner: Planner | None) -> None:
        self.controls.planner, self.overlay = planner, overlay_for(planner) if planner else None

    def rest(self) -> float:
        playback = self.playback
        if self.curtain or (self.dialog and not playback.banner):
            return 0.5
        lively = playback.waiting_for is None or playback.banner or playback.vane.swinging or self._panning
        if lively or self.stage.busy or self.controls.tools.busy or (self.overlay and self.overlay.busy):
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
        self._plan(None)
        self.dialog = None
        self._handed_over = False
        self.playback.resume()

    def _lift_curtain(self) -> None:
        assert self.curtain
        self.sitting.sit(self.curtain.side)
        self.playback.change_seats()
        self._opened = False  # where the last player was looking is a secret too
        self.controls = Controls(self.stage)  # and so is what they were measuring
        self._carry_on()

    def _confirm(self) -> None:
        if click := self._main_action()[1]:
            click()

    def _skip(self) -> None:
        if self.playback.waiting_for is None:
            self.playback.skip()

    def _open(self, dialog: Dialog | None) -> None:
        self.dialog = dialog

    def _main_action(self) -> tuple[str, Callable[[], object] | None]:
        """The big button, which Enter also presses."""
        cue, planner = self.playback.waiting_for, self.planner
        if isinstance(cue, Curtain):
            return "Continue", partial(setattr, self, "_handed_over", True)
        if isinstance(cue, Result):
            return "Show the report", partial(self._open, "result")
        if planner is None and counts_hit_points(self.stage.shown.field):
            return tr("End turn"), None
        if planner is None:
            return "Skip animation", self.playback.skip
        if planner.decision.reaction:
            return "Decline", partial(self._answer, ())
        if isinstance(planner, TurnPlanner):
            return order_menu.go_ahead_label(planner), partial(self._answer, planner.orders)
        if planner.going_verb == "deploy":
            return tr("Confirm deployment"), partial(self._answer, planner.orders)
        if planner.unit is None:
            return "Confirm mission" if planner.orders else "Hold fire", partial(self._answer, planner.orders)
        idle = sum(not orders for orders in planner.plan.values())
        label = f"Confirm orders ({idle} will wait)" if idle else "Confirm orders"
        # A late click on "Skip animation" lands here, and must not throw a whole round away.
        return label, partial(self._answer, planner.orders) if planner.orders else partial(self._open, "idle")

    def handle(self, event: pygame.Event) -> None:
        action = keys.action_of(event.key) if event.type == pygame.KEYDOWN else None
        if self.curtain:
            if action == "confirm":
                self._lift_curtain()
        elif action == "back":
            if self.dialog or not self.controls.back():
                self._open(None if self.dialog else "menu")
        elif action in self.commands:
            if not self.dialog:
                self.commands[action]()
        elif not self.dialog or event.type == pygame.KEYUP:
            self.controls.handle(event, self.app.gui.pointer)
            if self.controls.pointer.cursor:
                self.app.gui.pointer = -1, -1  # wherever the mouse was left, it points at nothing

    def draw(self, gui: Gui) -> None:
        if curtain := self.curtain:
            dialogs.draw_curtain(gui, self.stage.shown.field.setup, curtain.side, self._lift_curtain)
            return
        width, height = gui.area.width - _SIDE, gui.area.height
        gui.tips_end = width
        table = Rect(0, _TOP + _PROMPT, width, height - _TOP - _PROMPT - _BOTTOM)
        self._frame_table(gui.pixels(table))
        scene = self.controls.scene(self._known, None if self.dialog or gui.over_control else gui.pointer)
        hovered = scene.hovered
        self._draw_table(gui, table, scene)
        draw_topbar(gui, Rect(0, 0, gui.area.width, _TOP), _SIDE, self.playback, partial(self._open, "menu"))
        urgent = bool(self.planner and self.planner.decision.reaction)
        draw_prompt(gui, Rect(0, _TOP, width, _PROMPT), *self._prompt(), urgent=urgent)
        gui.panel(Rect(0, table.bottom, width, _BOTTOM))
        squad = Rect(8, table.bottom + 7, width - 8 - _TOOLS, _BOTTOM - 14)
        self.controls.tools.draw_buttons(gui, Rect(squad.topright, (_TOOLS, squad.height)))
        self._roster.draw(gui, squad, self.stage.shown, self.side, self.planner)
        self._draw_sidebar(gui, Rect(width, _TOP, _SIDE, height - _TOP), hovered)
        self._draw_tooltip(gui, table, scene)
        self._draw_dialog(gui)

    def _draw_tooltip(self, gui: Gui, table: Rect, scene: Scene) -> None:
        square, preview, controls = scene.hovered, scene.preview, self.controls
        if square is None or self.dialog or controls.tools.need_the_map:
            return
        if not (self.playback.waiting_for or self._unit_at(square)):
            return
        camera, rows = self.stage.camera, self.tooltip(square)
        if controls.pointer.grabbed and preview and self.planner:
            rows = tips.preview_rows(self.planner.view, preview)
        needed = {square}
        if self.planner and preview and preview.forecast:
            units = (self.planner.unit, *self.planner.view.enemies.values())
            needed |= {*preview.forecast.path, *preview.forecast.area, *(unit.at for unit in units if unit)}
        avoid = [camera.rect(each).inflate(camera.size, camera.size // 2) for each in needed] * (
            len(needed) > 1
        )
        room = Rect(table.topleft, (table.width, table.height - controls.tools.legends_height)).inflate(
            -12, -12
        )
        x, y = camera.pixel(square)
        gui.tooltip(rows, (int(x), int(y)) if controls.pointer.cursor else None, room, avoid)

    def _frame_table(self, port: Rect) -> None:
        self.stage.camera.frame(port)
        if not self._opened:
            self._opened = True
            ours = self.stage.shown.field.active(self.side or 0)
            self.stage.camera.open_on(ours[0].at if ours else (0, 0))

    @property
    def _known(self) -> Outlook:
        return self.planner.view if self.planner else self.stage.shown

    def _draw_table(self, gui: Gui, table: Rect, scene: Scene) -> None:
        camera, overlay, tools = self.stage.camera, self.overlay, self.controls.tools
        tools.follow(scene)

        def under() -> None:
            tools.draw_under(gui.screen, camera)
            if overlay:
                overlay.faint = bool(tools.showing)
                overlay.draw_under(gui.screen, camera, scene.hovered, scene.preview)

        self.stage.draw(gui.screen, under, self._known, gui.px(11))
        gui.screen.set_clip(camera.port)
        if overlay:
            overlay.draw_over(gui.screen, camera, scene.preview)
        tools.draw_over(gui, table, camera)
        gui.screen.set_clip(None)
        if self.playback.banner:
            draw_banner(gui, table, self.stage.shown.field, self.playback.vane, self.playback.banner)

    def _unit_at(self, square: Square) -> Unit | None:
        marks = (mark.unit for mark in self._known.knowledge.marks.values() if not mark.cold)
        return self.stage.shown.field.unit_at(square) or next((u for u in marks if square in u.squares), None)

    def tooltip(self, square: Square) -> list[Row]:
        rows, gap = [], Row("", size=5)
        if self.planner and (preview := self.planner.preview(square)):
            rows += tips.preview_rows(self.planner.view, preview)
            rows += (
                tips.from_there_rows(self.planner, preview) if isinstance(self.planner, TurnPlanner) else ()
            )
            rows.append(gap)
        if unit := self._unit_at(square):
            rows += [*tips.unit_rows(self._known, unit), gap]
        return [*rows, *self.controls.tools.rows(square), *tips.square_rows(self._known, square)]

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
        card = Rect(room.topleft, (room.width, cards.CARD_HEIGHT))
        top = room.top
        acting = field.activation and field.units[field.activation.unit]
        if unit := (hovered and self._unit_at(hovered)) or (planner.unit if planner else acting):
            cards.draw_card(gui, card, field, unit)
            top = card.bottom + 8
        elif planner:
            sidebar.draw_battery(gui, card, planner)
            top = card.bottom + 8
        if isinstance(planner, TurnPlanner):
            top = order_menu.draw_order_menu(gui, Rect(room.left, top, room.width, 0), planner) + 4
            if planner.staged:
                top = sidebar.draw_plan(gui, Rect(room.left, top, room.width, 0), planner) + 4
        elif planner and not planner.decision.reaction:
            top = sidebar.draw_verbs(gui, Rect(room.left, top, room.width, 0), planner)
            top = sidebar.draw_plan(gui, Rect(room.left, top + 4, room.width, 0), planner) + 4
        action = Rect(room.left, rect.bottom - _BOTTOM + 10, room.width, _BOTTOM - 20)
        log = Rect(room.left, top, room.width, action.top - top - 10)
        gui.fill(log, theme.BACK, 6)
        self.playback.log.draw(gui, Rect(log.left + 8, log.top + 4, log.width - 10, log.height - 10))
        if counts_hit_points(field):
            # Turns come thick and fast, and a late click meant to skip must not end one.
            skip = Rect(action.topleft, (70, action.height))
            hurry = None if self.playback.waiting_for else self._skip
            tip = keys.with_key(tr("Skip the animation"), "skip")
            gui.button(tr("Skip"), skip, hurry, tip, name="Skip animation" if hurry else "no skip")
            action = Rect(skip.right + 6, action.top, action.width - skip.width - 6, action.height)
        label, click = self._main_action()
        gui.button(label, action, click, primary=self.playback.waiting_for is not None, size=15)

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
            draw_help(gui, close, int(counts_hit_points(self.stage.shown.field)))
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
