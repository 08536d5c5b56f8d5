"""The squad along the bottom of the screen: who has which order."""

from functools import partial

from pygame import Rect

from game.control.wording.orders import order_text, short_name
from game.rules.core.units import Figure, Unit
from game.rules.core.view import Outlook
from game.ui import theme
from game.ui.battle import tips
from game.ui.battle.planner import Planner
from game.ui.battle.sidebar import draw_portrait
from game.ui.gui import Gui, Row, columns
from game.ui.table.camera import Camera

_WIDEST, _NARROWEST, _BOTH_SIDES = 170, 94, 76


class Roster:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._selected: str | None = None

    def draw(self, gui: Gui, rect: Rect, outlook: Outlook, side: int | None, planner: Planner | None) -> None:
        """With no `side`, everybody is watching, and it lists both."""
        field = outlook.field
        batteries = [id for id in planner.plan if id not in field.units] if planner else []
        ids = batteries + [unit.id for unit in field.units.values() if side in (None, unit.side)]
        across = max(min(len(ids), rect.width // (_BOTH_SIDES if side is None else _NARROWEST)), 1)
        cells = columns(Rect(rect.topleft, (min(rect.width - 6, across * _WIDEST), rect.height)), across)
        pitch, selected = rect.height + 4, planner.selected if planner else None
        if selected != self._selected and selected in ids:
            gui.scroll_to("roster", pitch * (ids.index(selected) // across))
            self._show(outlook, selected)
        self._selected = selected
        with gui.scrolling("roster", rect, pitch * -(-len(ids) // across) - 4) as top:
            for index, id in enumerate(ids):
                cell = cells[index % across].move(0, top - rect.top + pitch * (index // across))
                if not cell.colliderect(rect):
                    continue
                unit = field.units.get(id)
                tip = partial(tips.unit_rows, outlook, unit) if unit else None
                hovered = gui.hot(f"unit {id}", cell, partial(self._select, outlook, planner, id), tip)
                gui.fill(
                    cell, theme.HOVER if hovered else theme.RAISED, 6, theme.BRASS if id == selected else None
                )
                _draw_chip(gui, cell, short_name(field, id), unit, _caption(id, unit, planner))

    def _show(self, outlook: Outlook, id: str) -> None:
        if id in outlook.field.units:
            self._camera.bring_into_view(outlook.field.units[id].at)

    def _select(self, outlook: Outlook, planner: Planner | None, id: str) -> None:
        self._show(outlook, id)
        if planner and id in planner.plan:
            planner.select(id)


def _caption(id: str, unit: Unit | None, planner: Planner | None) -> Row:
    if unit and not unit.standing:
        return Row(unit.status, theme.BAD, 11)
    if planner is None or id not in planner.plan or planner.decision.reaction:
        return Row("")
    orders = [order_text(planner.view.field, order) for order in planner.plan[id]]
    return Row("; ".join(orders), theme.BRASS, 11) if orders else Row("no order", theme.MUTED, 11)


def _draw_chip(gui: Gui, cell: Rect, name: str, unit: Unit | None, caption: Row) -> None:
    left, width = cell.left + 7, cell.width - 12
    ink = theme.mixed(theme.SIDE[unit.side], theme.WHITE, 0.6) if unit else theme.TEXT
    gui.text(
        Row(name, ink if not unit or unit.standing else theme.MUTED, 12, True),
        (left, cell.top + 3),
        width=width,
    )
    if unit:
        draw_portrait(gui, unit, (left + 15, cell.top + 38), 30)
    else:
        gui.image("effects/puff-0", (left + 15, cell.top + 38), 38)
    left, width = left + 35, width - 35
    if isinstance(unit, Figure):
        full = unit.card.arena.wounds
        pip = max(min(11, width // full), 2)
        for index in range(min(full, width // pip)):
            gui.fill(
                Rect(left + index * pip, cell.top + 25, pip - 2, 6),
                theme.GOOD if index < unit.wounds else theme.INK,
            )
    gui.text(caption, (left, cell.top + 35), width=width)
