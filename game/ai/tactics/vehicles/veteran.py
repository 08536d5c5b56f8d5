"""What a vehicle could do with its next action, under either ruleset."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Option, raised
from game.ai.evaluation.duels import share_of
from game.ai.evaluation.positions import Positions
from game.ai.tactics.attacks import known_nearby, weighed, why_move
from game.rules.board.frozen import replace
from game.rules.board.squares import Square, bearing, distance
from game.rules.core.mines import suspected
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle, guns_of
from game.rules.vehicles.driving import Drive, after_draft, bog_checks, can_stop, overrunning
from game.rules.vehicles.routes import hull_at

_POSES = 6
_UNMINED = 0.8  # B19: the chance of coming through one square of mines
_STAYS = 0.6  # the chance that a figure is still on its square when the drive comes


def choices(appraisal: Appraisal, vehicle: Vehicle) -> Iterator[Option]:
    view, positions = appraisal.view, appraisal.positions(vehicle)
    there = after_draft(view, vehicle)
    staying = positions.value(there.at, facing=there.facing)
    for choice in (*_shots(appraisal, vehicle), *_crew_work(appraisal, there, positions)):
        yield raised(choice, staying)
    # V14: a gun is pushed only to find a line of fire, and never out of an ambush.
    sited = vehicle.card.towed and (
        vehicle.hidden or vehicle.hitched or positions.exchange(there.at)[0] > 0.05
    )
    if not (vehicle.immobilised or sited):
        yield from _drives(appraisal, there, positions)


def _toward_danger(appraisal: Appraisal, vehicle: Vehicle) -> int | None:
    foes = [t for t in appraisal.threats if t.unit.active and t.unit.at != vehicle.at]
    if not (foes and vehicle.card.turret):
        return None
    worst = max(foes, key=lambda t: t.sure * appraisal.worth(t.unit) / (6 + distance(t.unit.at, vehicle.at)))
    return bearing(vehicle.at, worst.unit.at)


def _shots(appraisal: Appraisal, vehicle: Vehicle) -> Iterator[Choice]:
    for enemy in known_nearby(appraisal, vehicle):
        for gun in guns_of(vehicle):
            main = gun is vehicle.card.main_gun
            order = Order(
                vehicle.id, "main_gun" if main else "machine_gun", None if main else gun.key, enemy.id
            )
            if choice := weighed(appraisal, order):
                late = main and appraisal.field.ruleset.moves_by_zone  # V4: after everybody has moved
                sure = appraisal.stays_in_sight(vehicle.at, enemy) if late else 1
                yield replace(
                    choice, value=choice.value * sure * (0.75 if main else 1)
                )  # it must then be loaded
            elif main and appraisal.field.ruleset.moves_by_zone:
                yield from _laid_ahead(appraisal, vehicle, enemy, order)


def _laid_ahead(appraisal: Appraisal, vehicle: Vehicle, enemy: Unit, order: Order) -> Iterator[Choice]:
    """V2: the main gun fires after the moves, so it can be ordered at one that has yet to come into sight."""
    at, duel = after_draft(appraisal.view, vehicle).at, appraisal.duels.between(vehicle, enemy)
    places = (t for t in appraisal.foreseen if t.unit.id == enemy.id and t.unit.at != enemy.at)
    for threat in (t for t in places if appraisal.openness(t.unit.at, at) == 1):
        harm = appraisal.harm(enemy, duel.shot(at, threat.unit.at, facing=enemy.facing))
        yield Choice.of(
            "anticipating", 0.6 * appraisal.weights.anticipating * threat.sure * harm, order, "meet"
        )


def _crew_work(appraisal: Appraisal, vehicle: Vehicle, positions: Positions) -> Iterator[Choice]:
    id, turret = vehicle.id, _toward_danger(appraisal, vehicle)
    prospect, danger = positions.exchange(vehicle.at, False, vehicle.facing)
    yield Choice(0, Order(id, "wait", turret=turret), "stay")
    fired = any(order.verb == "main_gun" for order in appraisal.view.drafted(id))
    if fired or not vehicle.loaded:
        yield Choice(0.08 + 0.5 * prospect, Order(id, "load", turret=turret), "weapon")
    if appraisal.doctrine.smoke and vehicle.dischargers == "ready":
        saved = 0.5 * (appraisal.weights.caution * danger - 0.6 * prospect) - 0.2
        yield Choice(saved, Order(id, "dischargers", turret=turret), "screen")
    if vehicle.engine_smoke and not danger:
        yield Choice(0.02, Order(id, "repair", turret=turret), "weapon")
    if vehicle.dischargers == "fired" and not (danger or appraisal.view.enemies or positions.task.due):
        yield Choice(0.01, Order(id, "reload_dischargers"), "weapon")
    named = any(goal.unit == id for side in appraisal.field.setup.sides for goal in side.objectives)
    if vehicle.immobilised and not (named or guns_of(vehicle)):
        yield Choice(0.5, Order(id, "bail_out"), "emergency")


def _underfoot(appraisal: Appraisal, vehicle: Vehicle) -> dict[Square, float]:
    """V3: what it is worth to drive over each enemy figure near it."""
    field, found = appraisal.field, {}
    for enemy in () if vehicle.card.towed else appraisal.view.in_sight:
        if (
            enemy.side != vehicle.side
            and isinstance(enemy, Figure)
            and enemy.standing
            and distance(enemy.at, vehicle.at) < 12
        ):
            odds = field.ruleset.assess(field, overrunning(field, vehicle, enemy), enemy)
            stays = _STAYS if field.ruleset.moves_by_zone else 1
            found[enemy.at] = stays * appraisal.harm(enemy, share_of(field, odds, enemy))
    return found


def _drives(appraisal: Appraisal, vehicle: Vehicle, positions: Positions) -> Iterator[Choice]:
    field, routes = appraisal.field, Drive().routes(appraisal.view, vehicle.id)
    poses = [pose for pose in routes.costs if pose != (vehicle.at, vehicle.facing)]
    if not poses:
        return
    values, underfoot = positions.pose_values(poses), _underfoot(appraisal, vehicle)
    # A drive that ends on a figure is brought forward. What each runs over is counted once its path is known.
    ranks = values + [underfoot.get(square, 0) for square, _ in poses] if underfoot else values
    # Those who move later would be driven over, or would block the way.
    friends = {
        at for id, at in appraisal.places.items() if id != vehicle.id and isinstance(field.units[id], Vehicle)
    }
    turret, mines = _toward_danger(appraisal, vehicle), suspected(appraisal.view, "tank")
    leaders = (poses[index] for index in np.argsort(-ranks, kind="stable").tolist())
    free = (
        pose
        for pose in leaders
        if friends.isdisjoint(hull_at(vehicle.card, pose)) and can_stop(field, vehicle.card, pose)
        and not positions.leaves_by(hull_at(vehicle.card, pose))
    )  # fmt: skip
    for pose in islice(free, _POSES):
        index = poses.index(pose)
        checks = bog_checks(field, vehicle, routes.path(pose)).values()
        bogging = sum((1 - float(check.chance)) * (1 if check.rule == "B3" else 0.2) for check in checks)
        value = values.item(index) - bogging * (0.1 + 8 * positions.urge) - 0.02
        value += 0.3 * vehicle.smothered
        if underfoot:
            swept = {square for each in routes.path(pose) for square in hull_at(vehicle.card, each)}
            value += sum(worth for square, worth in underfoot.items() if square in swept)
        if field.mines:
            mined = sum(not mines.isdisjoint(hull_at(vehicle.card, each)) for each in routes.path(pose)[1:])
            value -= positions.risk * (1 - _UNMINED**mined)
        order = Order(vehicle.id, "drive", target=pose[0], facing=pose[1], turret=turret)
        yield Choice(value, order, why_move(positions, *pose))
