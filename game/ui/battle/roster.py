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

_WIDEST, _NARROWEST = 170, 76


def draw_roster(
    gui: Gui, rect: Rect, outlook: Outlook, side: int, planner: Planner | None, camera: Camera
) -> None:
    field = outlook.field
    ids = [unit.id for unit in field.units.values() if unit.side == side]
    if planner and planner.unit is None:
        ids = list(planner.decision.actors)
    across = max(min(len(ids), rect.width // _NARROWEST), 1)
    cells = columns(Rect(rect.topleft, (min(rect.width - 6, across * _WIDEST), rect.height)), across)

    def select(id: str) -> None:
        if id in field.units:
            camera.bring_into_view(field.units[id].at)
        if planner and id in planner.plan:
            planner.select(id)

    pitch = rect.height + 4
    with gui.scrolling("roster", rect, pitch * -(-len(ids) // across) - 4) as top:
        for index, id in enumerate(ids):
            cell = cells[index % across].move(0, top - rect.top + pitch * (index // across))
            unit = field.units.get(id)
            tip = partial(tips.unit_rows, outlook, unit) if unit else None
            hovered = gui.hot(f"unit {id}", cell, partial(select, id), tip)
            chosen = planner is not None and planner.selected == id
            gui.fill(cell, theme.HOVER if hovered else theme.RAISED, 6, theme.BRASS if chosen else None)
            _draw_chip(gui, cell, short_name(field, id), unit, _caption(id, unit, planner))


def _caption(id: str, unit: Unit | None, planner: Planner | None) -> Row:
    if unit and not unit.standing:
        return Row(unit.status, theme.BAD, 11)
    if planner is None or id not in planner.plan or planner.decision.reaction:
        return Row("")
    orders = [order_text(planner.view.field, order) for order in planner.plan[id]]
    return Row("; ".join(orders), theme.BRASS, 11) if orders else Row("no order", theme.MUTED, 11)


def _draw_chip(gui: Gui, cell: Rect, name: str, unit: Unit | None, caption: Row) -> None:
    left, width = cell.left + 7, cell.width - 12
    gui.text(
        Row(name, theme.TEXT if not unit or unit.standing else theme.MUTED, 12, True),
        (left, cell.top + 3),
        width=width,
    )
    if unit:
        draw_portrait(gui, unit, (left + 15, cell.top + 38), 30)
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
