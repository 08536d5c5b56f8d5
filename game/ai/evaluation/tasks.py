"""What a unit's role in the plan asks of it this turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.ai.evaluation.atlas import Atlas, pace
from game.ai.evaluation.belief import Threat
from game.ai.evaluation.distance_maps import Place
from game.ai.evaluation.roads import by_road
from game.ai.evaluation.weights import Weights
from game.ai.plans.aims import Aim, can_hurt
from game.ai.plans.roles import Manner, Role
from game.rules.board.squares import Square, distance
from game.rules.core.field import Field
from game.rules.core.units import Unit, Vehicle
from game.rules.core.view import View

_FOR_BOGGING = 2  # turns


@dataclass(frozen=True, slots=True)
class Task:
    place: Place
    due: int | None = None  # the turn by which it must be there
    fight: bool = False  # and must first clear it
    quarry: Square | None = None  # once there, it closes with this
    leash: float = 0  # so far off is near enough
    keen: float = 1
    hunting: bool = False
    contested: bool = False  # the enemy has to come there too
    manner: Manner = "advance"
    storming: bool = False  # its group has gathered, and goes in now


def task_for(view: View, unit: Unit, role: Role, threats: Sequence[Threat], weights: Weights) -> Task:
    field, aim, names = view.field, role.aim, Atlas.of(view.field).names
    places = {threat.unit.id: threat.unit.at for threat in threats}
    lost = role.prey and not any(t.warm for t in threats if t.unit.id == role.prey.id)
    if isinstance(unit, Vehicle) and aim.kind == "exit" and (lost or _must_set_off(field, unit, aim)):
        role = Role(aim)
    if role.prey and max(field.turn, 1) < role.leaves:
        return Task(
            ("zone", names[role.post or 0]),
            quarry=places[role.prey.id],
            keen=3.5,
            hunting=True,
            manner="hunt",
        )
    if (
        aim.kind == "chase"
        and role.manner in ("stand", "lurk")
        and (intruder := _intruder(view, unit, threats))
    ):
        return Task(
            ("zone", field.zone_of(intruder)), quarry=intruder.at, keen=3.5, hunting=True, manner="hunt"
        )
    arrived = role.post == aim.zone and aim.kind in ("hold", "contest") and role.manner == "stand"
    if role.post is not None and max(field.turn, 1) < role.leaves and not arrived:
        # The others are waiting for it, so a straggler must hurry.
        keen = weights.gathering if role.manner == "advance" else 2.5
        return Task(("zone", names[role.post]), leash=2, keen=keen, manner=role.manner)
    place, manner = ("zone", names[aim.zone]), role.manner if role.manner in ("rush", "stand") else "advance"
    match aim.kind:
        case "exit":
            return Task(("edge", aim.edge), aim.due, keen=aim.keen, manner=manner)
        case "escort":
            return Task(("edge", aim.edge), leash=8, keen=aim.keen, manner=manner)
        case "chase":
            assert aim.prey
            return Task(
                place, aim.due, bool(aim.due), places[aim.prey.id], 0, aim.keen, True, aim.contested, manner
            )
        case "protect":
            return Task(
                place, leash=12 if aim.prey and aim.prey.id == unit.id else 2, keen=aim.keen, manner=manner
            )
        case "wait":
            return Task(place, leash=4, manner=manner)
    inside = [t for t in threats if t.unit.active and field.zone_of(t.unit) == place[1]]
    rivals = [t.unit.at for t in inside if t.warm or field.zone_of(unit) == place[1]]
    holds = aim.kind == "hold"
    quarry = min(rivals, key=lambda at: distance(unit.at, at), default=None) if holds else None
    # Whoever gets there first shoots at the others as they come.
    keen = weights.racing if aim.contested and not rivals else aim.keen
    storming = role.post is not None and role.manner == "advance"
    return Task(
        place, aim.due, holds, quarry, 0 if holds else 6, keen, False, aim.contested, manner, storming
    )


def _must_set_off(field: Field, unit: Vehicle, aim: Aim) -> bool:
    """A plan counts the way on foot, but a hull may have to go far round."""
    if not (aim.due and pace(unit) > 1):
        return False
    way = by_road(field, unit, ("edge", aim.edge)).get((unit.at, unit.facing), 0)
    return field.turn + way / pace(unit) + _FOR_BOGGING > aim.due


def _intruder(view: View, unit: Unit, threats: Sequence[Threat]) -> Unit | None:
    """The nearest enemy that has got in among its friends, here or next door."""
    field = view.field
    near = field.board.zones_within(field.zone_of(unit), 1) if field.zone_of(unit) else {}
    manned = {field.zone_of(friend) for friend in field.active(view.side)}.intersection(near)
    inside = (t.unit for t in threats if t.warm and t.unit.active and field.zone_of(t.unit) in manned)
    return min((e for e in inside if can_hurt(unit, e)), key=lambda e: distance(e.at, unit.at), default=None)
