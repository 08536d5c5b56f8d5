"""Plans drawn on the map: where an order may go, arrows for those given, and what a click would do."""

from dataclasses import replace

from pygame import Rect, Surface, Vector2

from game.rules.board.squares import Square, step
from game.rules.core.agenda import Forecast
from game.rules.core.choices import forecast, options
from game.rules.core.orders import Order
from game.rules.core.units import Vehicle
from game.rules.core.view import View
from game.rules.ordnance.artillery import battery_of
from game.rules.smoke.clouds import template
from game.ui import paint, theme
from game.ui.battle.planner import Planner
from game.ui.table import pieces
from game.ui.table.camera import Camera
from game.ui.table.gradual import Sieve
from game.ui.table.shading import shade
from game.ui.theme import Colour

_GENTLE = ("protect", "aid")


def _straightened(path: tuple[Square, ...]) -> list[Vector2]:
    """A path of steps with its small zigzags cut away."""
    points = [Vector2(square) for square in path]
    kept, start = points[:1], 0
    for end in range(2, len(points)):
        chord = points[end] - points[start]
        if chord and any(abs(chord.normalize().cross(p - points[start])) > 0.55 for p in points[start:end]):
            start = end - 1
            kept.append(points[start])
    return [*kept, points[-1]]


class PlanOverlay:
    def __init__(self, planner: Planner) -> None:
        self.planner = planner
        self._allowed = Sieve()
        self._revision = -1
        self._given: dict[tuple[Order, ...], Forecast] = {}  # by a unit's orders, up to the one forecast

    @property
    def busy(self) -> bool:
        return self._allowed.busy

    def update(self) -> None:
        planner = self.planner
        if self._revision != planner.revision:
            self._revision = planner.revision
            runs = [tuple(orders[: i + 1]) for orders in planner.plan.values() for i in range(len(orders))]
            self._given = {
                run: self._given.get(run) or forecast(planner.view.drafting(run[:-1]), run[-1])
                for run in runs
            }
            self._allowed.forget()
            self._ask_for_allowed_squares()
        self._allowed.work()

    def _ask_for_allowed_squares(self) -> None:
        planner, board = self.planner, self.planner.view.field.board
        choices = planner.choices()
        if planner.draft is None and (
            verb := next((v for v in ("move", "drive") if v in planner.verbs), None)
        ):
            choices = options(planner.context, Order(planner.selected, verb))
        elif planner.draft and planner.draft.shells and planner.field == "target":
            choices = options(planner.context, replace(planner.draft, shells=1))
        if choices is None or choices.field not in ("target", "zone", "shift", "end"):
            return
        if choices.field == "zone":
            squares = [square for zone in choices for square in board.zones[str(zone)].squares]
            self._allowed.ask(self._revision, lambda: squares, bool)
        else:
            squares = [
                (c[0], c[1]) for c in choices.candidates if isinstance(c, tuple) and isinstance(c[0], int)
            ]
            self._allowed.ask(self._revision, lambda: squares, choices.accepts)

    def draw_under(self, screen: Surface, camera: Camera, hovered: Square | None) -> None:
        planner, view = self.planner, self.planner.view
        shade(screen, camera, self._allowed.found, theme.BRASS if planner.draft else theme.WHITE, 30)
        for mission in view.missions:
            size = battery_of(view.field, mission.battery).size
            area = frozenset().union(*(template(view.field.board, size, at) for at in mission.squares))
            shade(screen, camera, area, theme.WHITE if mission.smoke else theme.BAD, 40)
        for (*_, order), expected in self._given.items():
            _draw_order(screen, camera, view, order, expected, None)
        preview = planner.preview(hovered) if hovered else None
        if preview and preview.forecast:
            _draw_order(screen, camera, view, preview.order, preview.forecast, theme.WHITE)
        if hovered:
            shade(
                screen,
                camera,
                frozenset([hovered]),
                theme.BAD if preview and preview.refusal else theme.WHITE,
                30,
            )
        if planner.unit:
            pieces.draw_ring(screen, camera, planner.unit, theme.mixed(theme.BRASS, theme.WHITE, 0.4))

    def draw_over(self, screen: Surface, camera: Camera) -> None:
        """Missions' names, and a ring on each unit that a click could name, with the chance against it."""
        planner = self.planner
        for mission in planner.view.missions:
            label = paint.outlined(f"{'Smoke' if mission.smoke else 'Shells'} next turn", 12, theme.TEXT)
            middle = mission.squares[len(mission.squares) // 2]
            paint.stamp(screen, label, camera.pixel(middle) + Vector2(0, camera.size * 1.3))
        if planner.unit is None or planner.field not in (None, "target", "others"):
            return
        friends = planner.view.field.units if planner.draft else {}
        in_view = camera.in_view()
        taken = [camera.rect(unit.at) for unit in (*planner.view.in_sight, *planner.view.enemies.values())]
        for unit in {**friends, **planner.view.enemies}.values():
            preview = planner.preview(unit.at) if in_view.collidepoint(unit.at) else None
            if not (
                preview and preview.forecast and unit.id in (preview.order.target, *preview.order.others)
            ):
                continue
            odds = next((odds for odds in preview.forecast.odds if odds.target == unit.id), None)
            lapses = preview.forecast.warning and preview.forecast.warning.rule != "S8"
            if planner.draft or planner.decision.reaction:
                pieces.draw_ring(
                    screen, camera, unit, theme.MUTED if lapses else theme.BAD if odds else theme.GOOD
                )
            if odds and not lapses:
                _draw_chance(screen, camera, unit.at, float(odds.chance), taken)


def _draw_chance(screen: Surface, camera: Camera, square: Square, chance: float, taken: list[Rect]) -> None:
    """A tag on a free side of the square. In a crowd there may be none, and the tooltip must do."""
    label = paint.lettering(f"{chance:.0%}", max(camera.size // 2, 12), theme.INK, True)
    tag, base = paint.slab((label.width + 8, label.height), theme.BRASS, 5, theme.INK), camera.rect(square)
    around = base.inflate(8, 8)
    for place in (
        tag.get_rect(midright=around.midleft),
        tag.get_rect(midleft=around.midright),
        tag.get_rect(midbottom=around.midtop),
        tag.get_rect(midtop=around.midbottom),
    ):
        if place.collidelist(taken) < 0 and camera.port.contains(place):
            screen.blit(tag, place)
            paint.stamp(screen, label, place.center)
            taken.append(place)
            return


def _draw_order(
    screen: Surface, camera: Camera, view: View, order: Order, expected: Forecast, ink: Colour | None
) -> None:
    unit, width = view.field.units.get(order.actor), max(camera.size / 8, 2.5)
    friendly = order.verb in _GENTLE or (isinstance(order.target, str) and order.target not in view.enemies)
    going, aiming = ink or theme.SIDE[view.side], ink or (theme.GOOD if friendly else theme.WARN)
    shade(screen, camera, expected.area, going if order.verb == "drive" else aiming, 55)
    if unit is None:
        for square in expected.path:
            paint.stamp(
                screen, paint.disc(max(camera.size // 4, 4), aiming, theme.INK, 2), camera.pixel(square)
            )
        return
    path = expected.path or ((unit.at, order.shift) if order.shift else ())
    if len(set(path)) > 1:
        if not isinstance(unit, Vehicle):
            pieces.draw_piece(screen, camera, unit, replace(pieces.pose_of(unit), at=Vector2(path[-1])), 0.45)
        paint.arrow(screen, going, [camera.pixel(point) for point in _straightened(path)], width)
    start = camera.pixel(expected.path[-1] if expected.path else unit.at)
    ends = [] if order.verb in ("move", "drive") else [order.target, *order.others]
    for target in filter(None, ends):
        other = view.enemies.get(target) or view.field.units[target] if isinstance(target, str) else None
        end = camera.pixel(other.at if other else order.square)
        paint.arrow(
            screen, aiming, (start, end.move_towards(start, camera.size * 0.5 * bool(other))), width, True
        )
    if order.zone:
        heart = camera.pixel(view.field.board.zones[order.zone].heart)
        paint.arrow(screen, aiming, (start, heart), width, True)
    for direction, colour in ((order.facing, going), (order.turret, aiming)):
        if direction:
            far = camera.pixel(step((0, 0), direction)) - camera.pixel((0, 0))
            paint.arrow(screen, colour, (start, start + far.normalize() * camera.size * 4), width)
