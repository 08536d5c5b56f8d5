"""The bar along the top: the turn, the wind, the track of steps, and the switches."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.content.language import msg, tr
from game.control.tactics import counts_hit_points
from game.control.wording.briefing import wind_text
from game.control.wording.log import STEPS
from game.control.wording.names import way_name, written
from game.rules.core.field import SIDES, Field
from game.rules.smoke.wind import drift_squares
from game.ui import theme
from game.ui.battle.initiative import draw_initiative
from game.ui.battle.playback import Playback, next_speed
from game.ui.gui import Gui, Row, columns
from game.ui.keys import with_key
from game.ui.words import side_objectives

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_STEP_ORDERS = (
    msg("Defend, Protect; dischargers"),
    msg("Shoot, Suppress, pinning fire, grenades (smoke first); vehicles’ machine guns"),
    msg("Focus, Corner"),
    msg("Move, Escape, free moves; driving"),
    msg("Attack, Swap, Aid; crew work"),
    msg("Heavy weapons; main guns"),
    msg("Push, Lure, Throw"),
    msg("Focused actions; cornering and suppression take hold"),
)


def objective_rows(field: Field) -> list[Row]:
    setup = field.setup
    return [Row(side_objectives(setup, side), theme.SIDE[side]) for side in SIDES]


def _wind_rows(field: Field) -> list[Row]:
    rows = [Row(tr("Wind {wind} (S3)", wind=wind_text(field.wind)), bold=True)]
    if field.wind and field.wind.inches:
        squares = drift_squares(field.setup, field.wind)
        rows.append(
            Row(tr("Clouds drift {n} squares {way} a turn.", n=squares, way=way_name(field.wind.toward)))
        )
    rolled = {
        "fixed": tr("It will not change."),
        "constant": tr("It is rolled once, when there is smoke to move."),
    }
    return [*rows, Row(rolled.get(field.setup.wind_mode, tr("It is rolled again each turn.")), theme.MUTED)]


def draw_topbar(gui: Gui, rect: Rect, switches_width: int, screen: "BattleScreen") -> None:
    playback, stage, field = screen.playback, screen.stage, screen.stage.shown.field
    gui.panel(rect)
    turn = (
        tr("Turn {turn} of {turns}", turn=field.turn, turns=field.setup.turns)
        if field.turn
        else tr("Before the battle")
    )
    gui.text(Row(turn, size=15, bold=True), (10, 3))
    gui.text(Row(written(field.setup, field.setup.title), theme.MUTED, 12), (10, 23), width=135)
    gui.hot("turn", Rect(0, 0, 150, rect.height), tip=partial(objective_rows, field))
    playback.vane.draw(gui, (172, rect.centery), 18)
    wind = field.wind
    if wind and wind.inches:  # a bare "south" would be taken for where it blows from
        strength = tr("Wind {inches}″", inches=wind.inches)
        way = tr("to the {way}", way=way_name(wind.toward))
    else:
        strength, way = tr("Wind"), wind_text(wind)
    gui.text(Row(strength, theme.MUTED, 11), (196, 5))
    gui.text(Row(way), (196, 19), width=98)
    gui.hot("wind", Rect(152, 0, 140, rect.height), tip=partial(_wind_rows, field))
    track = Rect(296, 6, rect.width - switches_width - 300, rect.height - 12)
    if counts_hit_points(field):
        draw_initiative(gui, track, stage, playback.phase)
    else:
        _draw_track(gui, track, playback)
    _draw_switches(gui, Rect(rect.right - switches_width + 10, 8, switches_width - 20, 28), screen)


def _draw_switches(gui: Gui, rect: Rect, screen: "BattleScreen") -> None:
    stage, app = screen.stage, screen.app

    def toggle(switch: str) -> None:
        setattr(stage, switch, not getattr(stage, switch))

    pace = app.settings.animation_speed
    zones, smoke, minimap, fit = columns(Rect(rect.topleft, (rect.width - 90, rect.height)), 4, 3)
    speed, menu = (
        Rect(fit.right + 3, rect.top, 34, rect.height),
        Rect(rect.right - 50, rect.top, 50, rect.height),
    )
    tip = with_key(tr("Outline and name the zones"), "zones")
    gui.button(tr("Zones"), zones, partial(toggle, "zones"), tip, stage.zones, size=12)
    tip, click = (
        with_key(tr("Show the exact squares that smoke blocks"), "smoke_squares"),
        partial(toggle, "smoke_squares"),
    )
    gui.button(tr("Smoke"), smoke, click, tip, stage.smoke_squares, size=12, name="Smoke squares")
    tip = with_key(tr("Show or hide the minimap"), "minimap")
    gui.button(
        tr("Map"), minimap, screen.minimap.toggle, tip, screen.minimap.showing, size=12, name="Map switch"
    )
    tip = with_key(tr("Drag to pan, and turn the wheel to zoom. This shows the whole map"), "fit")
    gui.button(tr("Fit"), fit, stage.camera.fit, tip, size=12)
    faster = partial(app.change, animation_speed=next_speed(pace))
    gui.button(f"{pace:g}×", speed, faster, tr("Animation speed."), size=12, name="Speed")
    tip = with_key(tr("Briefing, saves, help, rules, settings, or concede"), "back")
    gui.button(tr("Menu"), menu, partial(screen.open, "menu"), tip, size=12)


def _draw_track(gui: Gui, rect: Rect, playback: Playback) -> None:
    """The artillery phase, giving orders, then the eight steps."""
    labels = (msg("Artillery"), msg("Orders"), *STEPS)
    tips = (
        msg("Wind, drift, thinning, shells, new missions (S4)"),
        msg("Each side gives its orders in secret (A4)"),
        *_STEP_ORDERS,
    )
    now = {"artillery": 0, "action": 1 + playback.step}.get(playback.phase, len(labels))
    for index, (label, cell) in enumerate(zip(labels, columns(rect, len(labels), 2), strict=True)):
        ink = theme.INK if index == now else theme.MUTED if index > now else theme.FAINT
        gui.fill(cell, theme.BRASS if index == now else theme.RAISED if index > now else theme.BACK, 4)
        if index < 2:
            gui.text(Row(tr(label), ink, 12, True), cell.center, "center", cell.width)
        else:
            gui.text(Row(str(index - 1), ink, 11, True), (cell.centerx, cell.top + 1), "midtop")
            gui.text(
                Row(tr(label), ink, 11, index == now),
                (cell.centerx, cell.bottom - 1),
                "midbottom",
                cell.width,
            )
        gui.hot(f"step {index}", cell, tip=partial(lambda text: [Row(tr(text))], tips[index]))
