"""What sets a unit apart from a common figure, wherever it stands. Each trait is named for its weight."""

from math import sqrt

from game.ai.plans.aims import points_at_stake
from game.ai.plans.council import Plan
from game.rules.core.field import Field
from game.rules.core.units import Figure, Unit, Vehicle, guns_of

_CAN_RISE = ("out of action", "bleeding", "unconscious")


def traits_of(field: Field, plan: Plan, unit: Unit) -> dict[str, float]:
    found = {"sketched": plan.worths.get(unit.id, 1) - 1}
    if named := [goal for side in field.setup.sides for goal in side.objectives if goal.unit == unit.id]:
        found["prize"] = any(goal.decisive for goal in named)
        found["points"] = sum(goal.points for goal in named) / points_at_stake(field)
    if isinstance(unit, Vehicle) or not unit.card.inert:
        found["punch"] = sqrt(plan.punches.get(unit.id, 1)) - 1
        found |= {"hulls": len(guns_of(unit))} if isinstance(unit, Vehicle) else _of_a_fighter(field, unit)
    return found


def _of_a_fighter(field: Field, figure: Figure) -> dict[str, float]:
    found = {
        "heroes": sqrt(figure.card.arena.wounds / 2) - 1,
        "heavies": any(item.kind == "heavy_ranged" and not item.anti_tank for item in figure.gear),
    }
    if any(a.kind == "heal" and figure.uses_left(a) != 0 for a in figure.card.arena.abilities):
        fallen = (f for f in field.figures if f.side == figure.side and f.status in _CAN_RISE)
        found["medics"] = 1 + min(sum(field.zone_of(f) == field.zone_of(figure) for f in fallen), 2)
    if any(item.anti_tank for item in (*figure.gear, *figure.charges)):
        found["tank_hunters"] = any(
            hasattr(m.card, "armour") for m in field.setup.sides[1 - figure.side].roster
        )
    return found
