"""V2, V3, V6: driving, bog checks, and figures in the way."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from game.rules.board.frozen import replace
from game.rules.board.squares import DIRECTIONS, distance, points_between, turned
from game.rules.core.agenda import Forecast
from game.rules.core.assessment import D20Check, Modifier
from game.rules.core.battle import Battle
from game.rules.core.cards import Gear
from game.rules.core.events import Checked, Halted
from game.rules.core.field import Field
from game.rules.core.movement import announce, carry, nearest_free
from game.rules.core.orders import Choice, Order, Refusal
from game.rules.core.ruleset import Strike
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.vehicles.crew import LOADER_OUT, loader_is_out
from game.rules.vehicles.events import CrewWorked, Drove
from game.rules.vehicles.routes import Pose, Routes, hull_at
from game.rules.vehicles.smothering import drive_off
from game.rules.vehicles.turret import CrewAction, traverse, traversed

IN_SMOKE = Modifier("V6", "driving through smoke", 2)
IMMOBILISED = Refusal("V4", "It is immobilised")


def posed(vehicle: Vehicle, pose: Pose) -> Vehicle:
    """The turret turns with the hull."""
    turret = turned(vehicle.turret, points_between(vehicle.facing, pose[1]))
    return replace(vehicle, at=pose[0], facing=pose[1], turret=turret)


def bog_checks(field: Field, vehicle: Vehicle, path: Sequence[Pose]) -> dict[int, D20Check]:
    """By place on the path: one check on first entering bad ground, and one on first entering smoke."""
    smoke = frozenset().union(*(cloud.squares for cloud in field.clouds))
    checks: dict[int, D20Check] = {}
    ground_checked = smoke_checked = False
    for index in range(1, len(path)):
        fresh = set(hull_at(vehicle.card, path[index])).difference(hull_at(vehicle.card, path[index - 1]))
        bad = not ground_checked and any(field.board.ground_at(square).bogs for square in fresh)
        smoky = not smoke.isdisjoint(fresh)
        if bad or (smoky and not smoke_checked):
            checks[index] = _bog_check(vehicle, "B3" if bad else "V6", smoky)
            ground_checked, smoke_checked = ground_checked or bad, smoke_checked or smoky
    return checks


def _bog_check(vehicle: Vehicle, rule: str, smoky: bool = False) -> D20Check:
    return D20Check(rule=rule, name="Bog check", number=vehicle.card.bog, modifiers=(IN_SMOKE,) * smoky)


class Drive(CrewAction):
    name = "drive"
    fields: ClassVar[Mapping[str, str]] = {"target": "It cannot bring its centre there in one action"}
    extras: ClassVar[Mapping[str, str]] = {
        "facing": "A facing is a direction from 1 to 8",
        **CrewAction.extras,
    }

    def routes(self, view: View, unit: str) -> Routes:
        """From where its earlier drive this turn will leave it."""
        vehicle = view.field.vehicle(unit)
        pose = vehicle.at, vehicle.facing
        for earlier in view.drafted(unit):
            if earlier.verb == self.name:
                pose = self._routes(view, vehicle, pose).pose_at(earlier.square, earlier.facing) or pose
        return self._routes(view, vehicle, pose)

    def _routes(self, view: View, vehicle: Vehicle, start: Pose) -> Routes:
        key = ("routes", vehicle.id, start)
        if key not in view.field.memo:
            view.field.memo[key] = Routes(view, vehicle, start, vehicle.card.speed)
        routes: Routes = view.field.memo[key]
        return routes

    def candidates(self, view: View, draft: Order, field: str) -> Sequence[Choice]:
        if field == "target":
            return self.routes(view, draft.actor).squares
        return DIRECTIONS if field == "facing" else super().candidates(view, draft, field)

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        vehicle = view.field.vehicle(draft.actor)
        if vehicle.immobilised:
            return IMMOBILISED
        if loader_is_out(view, vehicle):
            return LOADER_OUT
        if draft.facing and not self.routes(view, draft.actor).pose_at(draft.square, draft.facing):
            return Refusal("V2", "It cannot get there and face that way in one action")
        return None

    def poses(self, view: View, order: Order) -> list[Pose]:
        routes = self.routes(view, order.actor)
        end = routes.pose_at(order.square, order.facing)
        assert end
        return routes.path(end)

    def forecast(self, view: View, order: Order) -> Forecast:
        vehicle, path = view.field.vehicle(order.actor), self.poses(view, order)
        odds = (_bog_check(vehicle, "V6"),) * vehicle.stuck + (
            *bog_checks(view.field, vehicle, path).values(),
        )
        warning = Refusal("V6", "It is stuck: an action goes on getting free") if vehicle.stuck else None
        centres = tuple(centre for centre, _ in path)
        return Forecast(odds, warning, centres, frozenset(hull_at(vehicle.card, path[-1])))

    def carry_out(self, battle: Battle, order: Order) -> None:
        # The turret is turned last, so that it ends where it was told to point.
        self.act(battle, battle.field.vehicle(order.actor), order)
        traverse(battle, battle.field.vehicle(order.actor), order.turret)

    def act(self, battle: Battle, vehicle: Vehicle, order: Order) -> None:
        if vehicle.immobilised:
            battle.lapse(order, IMMOBILISED)
        elif vehicle.stuck:
            roll = _bog_check(vehicle, "V6").roll(battle.roll)
            battle.update(vehicle, stuck=not roll.success)
            battle.emit(Checked(vehicle.id, roll))
            battle.emit(CrewWorked(vehicle.id, "freed" if roll.success else "stuck"))
        else:
            routes = Routes(
                battle.outlook(vehicle.side), vehicle, (vehicle.at, vehicle.facing), vehicle.card.speed
            )
            end = routes.pose_at(order.square, order.facing)
            end = end or min(routes.costs, key=lambda pose: distance(pose[0], order.square))
            _drive(battle, vehicle, routes.path(end))


def after_draft(view: View, vehicle: Vehicle) -> Vehicle:
    """The vehicle where the actions already chosen will leave it, with its turret as they turn it."""
    drafted = view.drafted(vehicle.id)
    for index, order in enumerate(drafted):
        if order.verb == Drive.name and not vehicle.stuck:
            vehicle = posed(vehicle, Drive().poses(view.drafting(drafted[:index]), order)[-1])
        vehicle = replace(vehicle, turret=traversed(view.field, vehicle, order.turret))
    return vehicle


def _drive(battle: Battle, vehicle: Vehicle, path: list[Pose]) -> None:
    field = battle.field
    path, bumped = _clear_stretch(field, vehicle, path)
    rolls, mishap = [], None
    smoke = frozenset().union(*(cloud.squares for cloud in field.clouds))
    for index, check in bog_checks(field, vehicle, path).items():
        if index >= len(path):
            break
        rolls.append(check.roll(battle.roll))
        if rolls[-1].success:
            continue
        if check.rule == "B3":
            path, bumped, mishap = path[: index + 1], None, CrewWorked(vehicle.id, "stuck")
            break
        out = (i for i in range(index, len(path)) if smoke.isdisjoint(hull_at(vehicle.card, path[i])))
        if (stop := next(out, len(path) - 1)) < len(path) - 1:
            path, bumped, mishap = path[: stop + 1], None, CrewWorked(vehicle.id, "slowed")
    overrun = _clear_the_way(battle, vehicle, path)
    vehicle = drive_off(battle, vehicle) if len(path) > 1 else vehicle
    poses = [posed(vehicle, pose) for pose in path]
    if len(path) > 1:  # V5: a repair needs it standing still
        battle.place(replace(poses[-1], repairs=0, stuck=bool(mishap and mishap.work == "stuck")))
    announce(battle, poses, lambda seen: Drove(vehicle.id, tuple((p.at, p.facing) for p in seen)), bumped)
    for event in (
        *(Checked(vehicle.id, roll) for roll in rolls),
        mishap,
        bumped and Halted(vehicle.side, vehicle.id),
    ):
        if event:
            battle.emit(event)
    table = field.tables.vehicles
    hull = Gear("overrun", vehicle.card.name, "blast", bonus=table.overrun_bonus, damage=table.overrun_damage)
    battle.then(*(Strike(vehicle.id, hull, figure.id, "overrun") for figure in overrun))


def _clear_stretch(field: Field, vehicle: Vehicle, path: list[Pose]) -> tuple[list[Pose], Unit | None]:
    """The path as far as an unseen vehicle, or a figure with nowhere to step aside to."""
    swept = 0
    in_the_way: set[str] = set()
    for index, pose in enumerate(path):
        hull = hull_at(vehicle.card, pose)
        swept |= field.board.mask(hull)
        for other in filter(None, map(field.unit_at, hull)):
            if isinstance(other, Vehicle) and other.id != vehicle.id:
                return path[:index], other
            if isinstance(other, Figure):
                in_the_way.add(other.id)
        trial = field
        for figure in (figure for figure in field.figures if figure.id in in_the_way):
            way = nearest_free(trial, figure.at, ~swept, climbing=True)
            if not way:
                return path[:index], figure
            trial = trial.with_unit(replace(figure, at=way[-1]))
    return path, None


def _clear_the_way(battle: Battle, vehicle: Vehicle, path: list[Pose]) -> list[Figure]:
    """V3: every figure in its path steps aside. Returns the enemies among them."""
    swept = {square for pose in path for square in hull_at(vehicle.card, pose)}
    outside = ~battle.field.board.mask(swept)
    figures = [figure for figure in battle.field.figures if figure.at in swept]
    for figure in figures:
        carry(battle, figure, nearest_free(battle.field, figure.at, outside, climbing=True), "steps aside")
    return [figure for figure in figures if figure.side != vehicle.side and figure.standing]
