"""Orders in words."""

from game.content.language import msg, tr
from game.control.wording.grid import GRID_HELP, GRID_VERBS
from game.rules.arena.round import GiveOrders, step_of
from game.rules.board.squares import COMPASS, Square
from game.rules.core.agenda import Verb
from game.rules.core.cards import UNARMED, Ability, Gear
from game.rules.core.field import Field
from game.rules.core.grid_cards import Drug
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit
from game.rules.core.view import View

# By verb: its name on a button, and what it does.
VERBS = {
    "move": ("Move", "Go to an adjacent zone, or further within this one."),
    "shoot": ("Shoot", "Fire into this zone or the next. A heavy weapon reaches two zones, but not its own."),
    "attack": ("Attack", "Close up to an enemy in this zone and strike."),
    "defend": ("Defend", "+2 Defence this round, and counterattack each melee hit."),
    "hold": ("Hold shot", "Stay put, and take the shot in any later step: catch a mover or break a Focus."),
    "grenade": ("Grenade", "Throw at a square. Smoke lands before any shot of this step."),
    "suppress": ("Suppress", "Beat their Zeal and take no wound, and they cannot Move next round."),
    "pin": ("Pinning fire", "Attack each figure in an area or entering it, at −2. Smoke cannot stop it."),
    "assault": ("Close assault", "Pass a guts check to set a mine on a vehicle’s weakest armour."),
    "focus": ("Focus", "Use an ability in step 8. Any wound this round cancels it."),
    "protect": ("Protect", "Take the attacks meant for a friend or an objective, and counterattack."),
    "corner": ("Corner", "Cunning against Cunning: the enemy cannot Move."),
    "push": ("Push", "Brawn against Brawn: force enemies into an adjacent zone, and follow."),
    "lure": ("Lure", "Cunning against Zeal: draw enemies after you into an adjacent zone."),
    "throw": ("Throw", "Hurl one enemy into an adjacent zone. A fall hurts."),
    "swap": ("Swap", "Change what both hands hold."),
    "aid": ("Aid", "Stop a friend’s bleeding."),
    "wait": ("Wait", "Do nothing. Keeping still in woods or rough hides a figure."),
    "escape": ("Escape", "Drop its order and attack the cornerer in step 4. Damage frees it."),
    "shield": ("Spend shield", "Use up a shield to ignore damage."),
    "drive": ("Drive", "Forward, in reverse or turning. Click where its centre should stop."),
    "main_gun": ("Main gun", "Fire the main gun. The turret turns up to 90° toward the target."),
    "machine_gun": ("Machine gun", "Fire a machine gun. The turret turns up to 90° toward the target."),
    "load": ("Load", "Load the main gun."),
    "dischargers": ("Dischargers", "Lay a smoke screen on the side that the turret points to."),
    "reload_dischargers": ("Reload smoke", "The loader goes out for two turns. It cannot drive or load."),
    "repair": ("Repair", "Work on the smoking engine. Driving undoes the work."),
    "bail_out": ("Bail out", "Abandon the vehicle. The crew fight on as figures."),
    "smoke": ("Smoke", "Plot a line of smoke shells. They land next turn."),
    "explosive": ("Explosive", "Plot a line of explosive shells. They land next turn."),
    "deploy": (msg("Place"), msg("Stand it anywhere in the deployment area.")),
    **GRID_VERBS,
}


_GOING = ("move", "drive", "run", "crawl", "withdraw", "climb", "clamber", "human_shield")


def verb_help(verb: Verb) -> str:
    return tr(GRID_HELP.get((verb.rule, verb.name), VERBS[verb.name][1]))


def square_text(square: Square) -> str:
    return f"({square[0]}, {square[1]})"


def short_name(field: Field, id: str) -> str:
    """The name of a unit or battery, seen or not."""
    if id in field.units:
        return field.units[id].name
    names = {muster.id: muster.name for side in field.setup.sides for muster in side.roster}
    names |= {battery.id: battery.name for side in field.setup.sides for battery in side.batteries}
    return names.get(id, "Crewman")


def item_name(field: Field, unit: Unit, key: str) -> str:
    """Of the unit's own gear, or else of some that it could pick up or take."""
    lying = (each.gear for each in field.dropped)
    items: list[Gear | Ability | Drug] = [UNARMED, *lying, *(item for f in field.figures for item in f.hands)]
    if isinstance(unit, Figure):
        card = unit.card
        items += (*unit.found, *card.gear, *card.grenades, *card.grid.pack, *card.arena.abilities)
    else:
        items += unit.card.machine_guns
    return {item.key: item.name for item in items}.get(key, key)


def timing(view: View, order: Order) -> str:
    """A4: when an order would resolve, if it has to wait for a step."""
    step = step_of(view.field, order) if isinstance(view.decision, GiveOrders) else None
    return f"Resolves in step {step}" if step else ""


def order_text(field: Field, order: Order) -> str:
    unit = field.units.get(order.actor)
    parts = [VERBS[order.verb or "wait"][0]]
    if unit and order.item and order.verb in ("grenade", "focus", "shield"):
        parts = [item_name(field, unit, order.item)]
    elif unit and order.item and order.target is None:
        parts.append(item_name(field, unit, order.item).lower())
    if order.shells:
        parts.append(f"× {order.shells}")
    if isinstance(order.target, str):
        parts += ["at"] * (order.verb in ("main_gun", "machine_gun"))
        parts.append(", ".join(short_name(field, id) for id in (order.target, *order.others)))
    elif order.target and order.verb == "move" and not field.activation:
        parts.append(f"to {field.board.zone_at(order.target)}")
    elif order.target:
        parts.append(f"{'to' if order.verb in _GOING else 'at'} {square_text(order.target)}")
    if order.zone:
        parts.append(f"into {order.zone}" if order.target else order.zone)
    if unit and order.hands:
        parts.append("to " + " and ".join(item_name(field, unit, key) for key in order.hands))
    extras = [
        order.facing and f"facing {COMPASS[order.facing]}",
        order.turret and f"turret {COMPASS[order.turret]}",
        unit and order.smoke and f"then a {item_name(field, unit, order.smoke).lower()}",
        order.shift and "with a free move",
    ]
    return ", ".join([" ".join(parts), *(extra for extra in extras if extra)])
