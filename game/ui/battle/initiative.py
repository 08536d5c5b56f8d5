"""G3: the bar that shows who acts now and who is next. It lists only the units that the viewer sees."""

from functools import partial

from pygame import Rect

from game.content.language import tr
from game.control.wording.names import written
from game.ui import theme
from game.ui.battle import tips
from game.ui.battle.cards import draw_portrait
from game.ui.gui import Gui, Row
from game.ui.table.stage import Stage

_SMALL, _NAMED = 50, 128


def draw_initiative(gui: Gui, rect: Rect, stage: Stage, phase: str) -> None:
    field, turn = stage.shown.field, stage.shown.field.activation
    ranks = [rank for rank in field.initiative if rank.unit in field.units and field.units[rank.unit].active]
    if not ranks:
        label = tr("Artillery phase") if phase == "artillery" else tr("Action phase")
        label = tr("End phase") if phase == "end" else label if field.turn else tr("Preparation")
        gui.fill(Rect(rect.topleft, (160, rect.height)), theme.BRASS, 4)
        gui.text(Row(label, theme.INK, 12, True), (rect.left + 80, rect.centery), "center", 152)
        return
    width = min((rect.width - _NAMED) // max(len(ranks) - 1, 1), _NAMED)
    width = width if width >= 100 else _SMALL
    fits = 1 + (rect.width - _NAMED - 26 * (width == _SMALL)) // width
    done = sum(rank.acted and not (turn and turn.unit == rank.unit) for rank in ranks)
    first = min(done, max(len(ranks) - fits, 0))  # those who have acted make room first
    left = rect.left
    for rank in ranks[first : first + fits]:
        unit, acting = field.units[rank.unit], bool(turn and turn.unit == rank.unit)
        cell = Rect(left, rect.top - 2, (_NAMED if acting else width) - 3, rect.height + 4)
        left, spent = cell.right + 3, rank.acted and not acting
        back = theme.mixed(theme.BACK, theme.SIDE[unit.side], 0.5 if acting else 0.28)
        gui.fill(cell, back, 5, theme.BRASS if acting else None)
        draw_portrait(gui, unit, (cell.left + 16, cell.centery), 26)
        number = Row(str(rank.initiative), theme.BRASS if acting else theme.TEXT, 11, True)
        if cell.width > _SMALL:
            gui.text(
                Row(written(field.setup, unit.name), size=11, bold=acting),
                (cell.left + 32, cell.top + 2),
                width=cell.width - 34,
            )
            gui.text(number, (cell.left + 32, cell.top + 18))
        else:
            gui.text(number, (cell.right - 3, cell.centery), "midright")
        if spent:
            gui.fill(cell, theme.faded(theme.PANEL, 170), 5)
        show = partial(stage.camera.bring_into_view, unit.at)
        gui.hot(f"rank {unit.id}", cell, show, partial(tips.unit_rows, stage.shown, unit))
    if (more := len(ranks) - first - fits) > 0:
        gui.text(Row(f"+{more}", theme.MUTED, 12, True), (left + 2, rect.centery), "midleft")
