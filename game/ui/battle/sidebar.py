"""The panel beside the map: a unit's card, its orders, and what has been planned for it."""

from collections import Counter
from functools import partial

from pygame import Rect

from game.control.wording.orders import VERBS, order_text
from game.rules.core.field import Field
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit
from game.rules.ordnance.artillery import battery_of
from game.ui import theme
from game.ui.battle import tips
from game.ui.battle.planner import Planner
from game.ui.gui import Gui, Row, columns
from game.ui.table.pieces import conditions, gear_icon, miniature

CARD_HEIGHT = 136
REFINEMENTS = {
    "shift": ("Free move", "Also move a few squares within its zone, in step 4 (A4)."),
    "others": ("Add target", "Each target after the first gives all of them +1."),
    "item": ("Weapon", "Choose which weapon to use."),
    "facing": ("Facing", "Choose which way the hull ends up."),
    "turret": ("Turret", "Turn the turret up to 90° with this action (V2)."),
}


def draw_portrait(gui: Gui, unit: Unit, centre: tuple[int, int], size: int) -> None:
    name, fallback = miniature(unit)
    if isinstance(unit, Figure):
        gui.image(name, centre, size * 5 // 4, fallback=fallback)
        return
    width = size * unit.card.width // unit.card.length
    gui.image(name, centre, width, fallback=fallback)
    if unit.card.turret:
        gui.image(
            name.replace("-hull-", "-turret-"),
            centre,
            width * 2,
            fallback=fallback.replace("-hull-", "-turret-"),
        )


def draw_card(gui: Gui, rect: Rect, field: Field, unit: Unit) -> None:
    gui.fill(rect, theme.BACK, 6)
    gui.fill(
        Rect(rect.left + 6, rect.top + 8, 58, 58), theme.mixed(theme.SIDE[unit.side], theme.BACK, 0.72), 29
    )
    draw_portrait(gui, unit, (rect.left + 35, rect.top + 37), 52)
    left, width = rect.left + 70, rect.width - 74
    named = gui.text(Row(unit.name, theme.SIDE[unit.side], 15, True), (left, rect.top + 4), width=width)
    if words := conditions(unit):
        state = Row(", ".join(word for word, _ in words), words[0][1], 11, True)
        gui.text(state, (left + named + 8, rect.top + 8), width=max(width - named - 8, 10))
    for index, row in enumerate(tips.card_facts(unit)):
        gui.text(row, (left, rect.top + 26 + 16 * index), width=width)
    if isinstance(unit, Figure):
        carried, held = Counter((*unit.gear, *unit.grenades)), unit.hands
    else:
        held = (*filter(None, [unit.card.main_gun]), *unit.card.machine_guns)
        carried = Counter(held)
    cells = columns(Rect(rect.left + 8, rect.top + 78, rect.width - 12, 18), 2)
    for index, (item, number) in enumerate(list(carried.items())[:6]):
        cell = cells[index % 2].move(0, 18 * (index // 2))
        colour = theme.BRASS if item in held else theme.MUTED
        gui.image(gear_icon(item), (cell.left + 8, cell.centery), 16, colour)
        name = item.name + (f" × {number}" if number > 1 else "")
        gui.text(Row(name, colour, 12), (cell.left + 21, cell.centery), "midleft", cell.width - 22)
        gui.hot(f"gear {item.key}", cell, tip=partial(tips.gear_rows, field, item))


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
    for index, (name, verb) in enumerate(verbs.items()):
        refusal = planner.why_not(name)
        gui.button(
            VERBS[name][0],
            cells[index % across].move(0, 29 * (index // across)),
            None if refusal else partial(planner.begin, name),
            partial(tips.verb_rows, planner.view, Order(planner.selected, name), verb.rule, refusal),
            chosen=planner.draft.verb == name if planner.draft else name in planned,
            size=12,
        )
    return rect.top + 29 * -(-len(verbs) // across)


def draw_plan(gui: Gui, rect: Rect, planner: Planner) -> int:
    """The selected unit's orders, each with buttons for its extras. Returns where they end."""
    top, orders = rect.top, planner.plan[planner.selected]
    texts = [order_text(planner.view.field, order) for order in orders]
    for index, text in enumerate(texts or ["No order yet: it will wait" if planner.unit else "No mission"]):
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
            gui.button(label, cell, click, tip, size=11, name=label if index == 0 else f"{label} {index + 1}")
        top += 30 * bool(buttons)
    return top
