"""The panel beside the map: a unit's card, its orders, and what has been planned for it."""

from functools import partial

from pygame import Rect

from game.content.language import msg, tr
from game.control.wording.orders import VERBS, order_text
from game.rules.core.orders import Order
from game.rules.ordnance.artillery import battery_of
from game.ui import theme
from game.ui.battle import tips
from game.ui.battle.planner import Planner
from game.ui.gui import Gui, Row, columns

REFINEMENTS = {
    "shift": ("Free move", "Also move a few squares within its zone, in step 4 (A4)."),
    "others": ("Add target", "Each target after the first gives all of them +1."),
    "item": ("Weapon", "Choose which weapon to use."),
    "facing": ("Facing", "Choose which way the hull ends up."),
    "smoke": (msg("Then smoke"), msg("Use a smoke grenade after the assault (V10).")),
    "target": (msg("Target"), msg("Choose the order’s target.")),
    "turret": ("Turret", "Turn the turret up to 90° with this action (V2)."),
}


def draw_battery(gui: Gui, rect: Rect, planner: Planner) -> None:
    view = planner.view
    battery, shells = battery_of(view.field, planner.selected), view.shells[planner.selected]
    gui.fill(rect, theme.BACK, 6)
    gui.image("effects/puff-0", (rect.left + 36, rect.top + 38), 72)
    facts = [
        Row(f"Shells: {shells.smoke} smoke, {shells.explosive} explosive", size=12),
        tips.note(f"{battery.size.capitalize()} shells, on target on {battery.accuracy} or less"),
    ]
    gui.text(
        Row(battery.name, theme.SIDE[view.side], 15, True),
        (rect.left + 70, rect.top + 4),
        width=rect.width - 74,
    )
    gui.rows(facts, rect.left + 70, rect.top + 26, rect.width - 74)
    where = (
        "anywhere, and lands on turn 1"
        if view.field.turn == 0
        else "where your side can see, and lands next turn"
    )
    advice = f"A mission is plotted {where}. Its smoke drifts from the turn after it lands."
    gui.rows([tips.note(advice)], rect.left + 8, rect.top + 76, rect.width - 16)


def draw_verbs(gui: Gui, rect: Rect, planner: Planner) -> int:
    """Returns where the buttons end."""
    verbs = planner.decision.verbs(planner.view, planner.selected)
    across = 4 if len(verbs) > 12 else 3
    cells = columns(Rect(rect.topleft, (rect.width, 26)), across, 3)
    planned = [order.verb for order in planner.plan[planner.selected]]
    for index, name in enumerate(verbs):
        refusal = planner.why_not(name)
        gui.button(
            VERBS[name][0],
            cells[index % across].move(0, 29 * (index // across)),
            None if refusal else partial(planner.begin, name),
            partial(tips.verb_rows, planner.view, Order(planner.selected, name), refusal),
            chosen=planner.draft.verb == name if planner.draft else name in planned,
            size=12,
            name=f"order {name}",
        )
    return rect.top + 29 * -(-len(verbs) // across)


def draw_plan(gui: Gui, rect: Rect, planner: Planner) -> int:
    """The selected unit's orders, each with buttons for its extras. Returns where they end."""
    top, orders = rect.top, planner.plan[planner.selected]
    texts = [order_text(planner.view.field, order) for order in orders]
    idle = "No order yet: it will wait" if planner.unit else "No mission"
    idle = tr("It stays where it stands") if planner.going_verb == "deploy" else idle
    for index, text in enumerate(texts or [idle]):
        top = gui.rows(
            [Row(text, theme.TEXT if orders else theme.MUTED, 12, bool(orders))], rect.left, top, rect.width
        )
        buttons = [
            (*REFINEMENTS[field], partial(planner.refine, index, field))
            for field in planner.refinements(index)
        ]
        if orders and index == len(orders) - 1:
            buttons.append(("Clear", "Take back what it has been told.", partial(planner.clear)))
        for (label, tip, click), cell in zip(
            buttons, columns(Rect(rect.left, top + 3, rect.width, 22), 4, 3), strict=False
        ):
            gui.button(
                tr(label), cell, click, tr(tip), size=11, name=label if index == 0 else f"{label} {index + 1}"
            )
        top += 30 * bool(buttons)
    return top
