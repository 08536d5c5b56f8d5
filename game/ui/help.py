"""How to play, on one page."""

from collections.abc import Callable

from pygame import Rect

from game.ui import theme
from game.ui.gui import Gui, Row, columns, dialog

_TOPICS = (
    (
        "Give orders",
        "Click the ground to move the selected figure, or an enemy to attack it; the next figure is then "
        "selected for you. Every other order is a button beside the map. Hover first to see the exact odds, "
        "or why not. Change anything you like, then confirm.",
    ),
    (
        "Watch the round",
        "Both sides’ orders are secret, and resolve together in the eight steps of the track. Shots come "
        "before moves, and melee and heavy weapons after. Hold a shot to catch an enemy who breaks cover.",
    ),
    (
        "Think in zones",
        "A Move goes to the next zone, and a rifle reaches that far; a heavy weapon reaches two. Each kind "
        "of zone favours one kind of weapon by +2, so open ground is deadly. Walls and smoke protect you "
        "by blocking sight.",
    ),
    (
        "Use smoke",
        "Smoke blocks all sight. A shot through it has half its chance, or none. Shells land the turn after "
        "you plot them; then each turn every cloud drifts downwind and thins, so lay it upwind.",
    ),
    ("Mouse", "Drag to pan and turn the wheel to zoom. Right-click cancels a choice, or clears an order."),
    (
        "Keys",
        "Enter confirms. Space skips animation. Tab selects the next unit. Arrows pan, + and − zoom, Home "
        "fits the map. S shows smoke’s squares, Z the zones. Esc opens the menu.",
    ),
)


def draw_help(gui: Gui, close: Callable[[], object]) -> None:
    room = dialog(gui, 880, 560)
    gui.text(Row("How to play", theme.BRASS, 22, True), room.topleft)
    halves = columns(Rect(room.left, room.top + 46, room.width, 0), 2, 32)
    for index, (title, text) in enumerate(_TOPICS):
        half = halves[index % 2]
        gui.rows(
            [Row(title, size=16, bold=True), Row(text, theme.MUTED, 14)],
            half.left,
            half.top + 152 * (index // 2),
            half.width,
        )
    gui.button("Close", Rect(room.right - 160, room.bottom - 38, 160, 38), close, primary=True, size=14)
