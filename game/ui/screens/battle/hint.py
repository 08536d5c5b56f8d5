"""What the veteran would order, and why."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from pygame import Rect, Surface

from game.ai.evaluation.choice import Choice
from game.content.language import tr
from game.control.ai_worker import failure_text
from game.control.seat import Seat
from game.rules.core.agenda import Forecast
from game.rules.core.choices import forecast
from game.rules.core.orders import Order
from game.rules.core.triggers import PlanName
from game.rules.core.view import View
from game.ui.battlefield.camera import Camera
from game.ui.screens.battle.order_marks import draw_order
from game.ui.widgets import theme
from game.ui.widgets.gui import Gui, Row, columns
from game.wording.hints import reason_text
from game.wording.orders import order_text, short_name
from game.wording.plans import plan_name, plan_text


class Hint:
    def __init__(self, view: View) -> None:
        self._view = view
        self.advice: list[Choice] | None = None
        self.plan: tuple[PlanName, str] | None = None
        self._failure = ""
        self._marks: list[tuple[View, Order, Forecast]] = []

    @property
    def pending(self) -> bool:
        return self.advice is None and not self._failure

    def update(self, seat: Seat) -> None:
        try:
            if self.pending and (advice := seat.hint()) is not None:
                self.plan, advice = advice[0].plan, [choice for choice in advice if choice.order.verb]
                orders = [choice.order for choice in advice]
                views = (self._view.drafting(orders[:index]) for index in range(len(orders)))
                self._marks = [(v, order, forecast(v, order)) for v, order in zip(views, orders, strict=True)]
                self.advice = advice
        except Exception as error:  # no advice is worth the battle
            self._failure = failure_text(error)

    def draw_marks(self, screen: Surface, camera: Camera) -> None:
        for view, order, expected in self._marks:
            draw_order(screen, camera, view, order, expected, theme.GOOD)

    def _rows(self) -> list[Row]:
        if self._failure:
            return [
                Row(tr("The computer player has failed"), theme.BAD, 12, True),
                Row(self._failure, size=12),
            ]
        if self.advice is None:
            return [Row(tr("Thinking…"), theme.MUTED, 12)]
        field, rows = self._view.field, []
        if plan := self.plan:
            rows += [
                Row(plan_name(plan[0]), theme.GOOD, 12, True),
                Row(plan_text(field.setup, *plan), size=12),
            ]
        for reason, alike in groupby(self.advice, lambda choice: choice.reason):
            for order in (choice.order for choice in alike):
                rows.append(
                    Row(f"{short_name(field, order.actor)}: {order_text(field, order)}", size=12, bold=True)
                )
            rows.append(Row(reason_text(reason), theme.MUTED, 12))
        return rows if self.advice else [*rows, Row(tr("It would give no order here."), size=12, bold=True)]

    def draw(
        self,
        gui: Gui,
        box: Rect,
        accept: Callable[[Sequence[Order]], None],
        close: Callable[[], None],
    ) -> None:
        rows = self._rows()
        gui.panel(box, theme.BACK, 8, theme.GOOD)
        gui.text(Row(tr("What the veteran would do"), theme.GOOD, 14, True), (box.left + 12, box.top + 8))
        text = Rect(box.left + 12, box.top + 32, box.width - 18, box.height - 80)
        with gui.scrolling("hint", text, gui.height_of(rows, box.width - 28)) as top:
            gui.rows(rows, text.left, top, box.width - 28)
        no, yes = columns(Rect(text.left, box.bottom - 40, box.width - 24, 30), 2)
        gui.button(tr("Close"), no, close, name="Close hint")
        take = None if self.advice is None else partial(accept, [choice.order for choice in self.advice])
        gui.button(tr("Do that"), yes, take, primary=True)
