"""Miniatures on the table: bases, figures, hulls and turrets, with their wounds and status."""

from dataclasses import dataclass

import pygame
from pygame import Surface, Vector2

from game.rules.core.cards import Gear
from game.rules.core.units import Figure, Unit, Vehicle
from game.ui import paint, theme
from game.ui.table.camera import Camera
from game.ui.theme import Colour

_BASE: Colour = (52, 56, 40)
_DEAD: Colour = (150, 150, 150, 255)
_EFFECTS: dict[str, tuple[str, Colour]] = {
    "defending": ("defends", theme.GOOD),
    "protecting": ("protects", theme.GOOD),
    "holding": ("holds", theme.BRASS),
    "focusing": ("focus", theme.ZONE["tight"]),
    "cornered": ("cornered", theme.WARN),
    "suppressed": ("suppressed", theme.WARN),
    "trapped": ("trapped", theme.BAD),
}


@dataclass(frozen=True, slots=True)
class Pose:
    """Where a miniature is drawn, which during a move is between squares. Angles are degrees from north."""

    at: Vector2
    angle: float
    turret: float = 0.0
    lift: float = 0.0


def degrees(direction: int) -> int:
    return (direction - 1) * 45


def pose_of(unit: Unit) -> Pose:
    return Pose(
        Vector2(unit.at), degrees(unit.facing), degrees(unit.turret) if isinstance(unit, Vehicle) else 0
    )


def gear_icon(item: Gear) -> str:
    carried_anti_tank = item.anti_tank and item.kind == "heavy_ranged"
    return f"gear/{'smoke' if item.smoke else 'anti_tank' if carried_anti_tank else item.kind}"


def miniature(unit: Unit) -> tuple[str, str]:
    """Its picture's name, and one to fall back on for a card that names no known miniature."""
    if isinstance(unit, Vehicle):
        livery = "wreck" if unit.status == "knocked out" else unit.side
        return f"vehicles/{unit.card.look}-hull-{livery}", f"vehicles/medium_tank-hull-{livery}"
    down = unit.status not in ("active", "exited") and not unit.card.inert
    return f"figures/{'fallen' if down else unit.card.look}-{unit.side}", f"figures/rifleman-{unit.side}"


def conditions(unit: Unit) -> list[tuple[str, Colour]]:
    """Short words for all that is true of a unit besides its wounds."""
    if not unit.standing:
        return [(unit.status, theme.BAD if unit.status == "bleeding" else theme.MUTED)]
    if isinstance(unit, Figure):
        effects = (_EFFECTS[effect.kind] for effect in unit.effects if effect.kind in _EFFECTS)
        return [*dict.fromkeys(effects), *[("hidden", theme.MUTED)] * unit.hidden]
    troubles = {
        "immobilised": unit.immobilised,
        "stuck": unit.stuck,
        "gun lost": unit.gun_lost,
        "engine smoke": unit.engine_smoke,
        **{f"{side} blinded": True for side, _ in unit.blinded},
    }
    return [(word, theme.WARN) for word, true in troubles.items() if true]


def _stepped(angle: float) -> int:
    return round(angle / 5) * 5 % 360


def draw_piece(screen: Surface, camera: Camera, unit: Unit, pose: Pose, alpha: float = 1.0) -> None:
    if isinstance(unit, Vehicle):
        _draw_vehicle(screen, camera, unit, pose, alpha)
        return
    size, centre = camera.size, camera.pixel(pose.at)
    name, fallback = miniature(unit)
    if not unit.standing:
        paint.stamp(
            screen,
            paint.sprite(name, round(size * 1.6), _stepped(pose.angle), _DEAD, fallback),
            centre,
            alpha,
        )
        return
    radius = round(size * 0.58)
    paint.stamp(screen, paint.disc(radius, (0, 0, 0, 105)), centre + Vector2(0.1, 0.14) * size, alpha)
    centre.y -= pose.lift * size
    paint.stamp(screen, paint.disc(radius, _BASE, theme.SIDE[unit.side], max(size // 11, 2)), centre, alpha)
    angle = 0 if unit.card.inert else _stepped(pose.angle)
    paint.stamp(screen, paint.sprite(name, round(size * 1.7), angle, None, fallback), centre, alpha)


def _draw_vehicle(screen: Surface, camera: Camera, vehicle: Vehicle, pose: Pose, alpha: float) -> None:
    centre, width = camera.pixel(pose.at), vehicle.card.width * camera.size
    hull, fallback = miniature(vehicle)
    parts = [(hull, fallback, width, pose.angle, 0.2)]
    if vehicle.card.turret:
        turret = hull.replace("-hull-", "-turret-"), fallback.replace("-hull-", "-turret-")
        parts.append((*turret, width * 2, pose.turret, 0.14))
    tint = _DEAD if vehicle.status == "abandoned" else None
    for name, spare, wide, angle, height in parts:
        shadow = paint.sprite(name, wide, _stepped(angle), (0, 0, 0, 110), spare)
        paint.stamp(screen, shadow, centre + Vector2(0.8, 1) * height * camera.size, alpha)
        paint.stamp(screen, paint.sprite(name, wide, _stepped(angle), tint, spare), centre, alpha)


def draw_tags(screen: Surface, camera: Camera, unit: Unit, pose: Pose) -> None:
    """Wounds below a figure, the weapon in hand beside it, and its conditions above."""
    size, centre = camera.size, camera.pixel(pose.at)
    if size < 15:
        return
    if isinstance(unit, Figure) and unit.standing:
        _draw_wounds(screen, unit, centre + Vector2(0, size * 0.62), size)
        if unit.hands and size >= 22:
            badge = centre + Vector2(0.56, 0.26) * size
            paint.stamp(screen, paint.disc(round(size * 0.17) + 2, (14, 15, 17, 215)), badge)
            paint.stamp(screen, paint.sprite(gear_icon(unit.hands[0]), round(size * 0.27) + 4), badge)
    above = centre - Vector2(0, size * 0.6 + 6)
    for word, colour in conditions(unit):
        if word != "out of action":  # its lying down says so
            text = paint.lettering(word, min(7 + size // 8, 14), colour, True)
            paint.stamp(screen, paint.slab((text.width + 6, text.height - 1), (14, 15, 17, 205), 4), above)
            paint.stamp(screen, text, above)
            above.y -= text.height


def _draw_wounds(screen: Surface, figure: Figure, centre: Vector2, size: int) -> None:
    full = figure.card.arena.wounds
    pip, high = max(min(size // 5, size * 6 // 5 // full), 1), max(size // 8, 3)
    bar = pygame.Rect(0, 0, full * (pip + 1) + 1, high + 2)
    bar.center = round(centre.x), round(centre.y)
    screen.fill(theme.INK, bar.clip(screen.get_clip()))
    for index in range(full):
        colour = theme.GOOD if index < figure.wounds else (128, 44, 40)
        pygame.draw.rect(screen, colour, (bar.left + 1 + index * (pip + 1), bar.top + 1, pip, high))


def draw_mark(screen: Surface, camera: Camera, unit: Unit, fresh: bool) -> None:
    """B7: a last seen mark is a ghost of the miniature, fainter once it is too old to shoot at."""
    draw_piece(screen, camera, unit, pose_of(unit), 0.5 if fresh else 0.28)
    if unit.standing:
        sign = paint.outlined("?", max(camera.size * 2 // 3, 10), theme.SIDE[unit.side])
        paint.stamp(screen, sign, camera.pixel(unit.at), 1 if fresh else 0.6)


def draw_ring(screen: Surface, camera: Camera, unit: Unit, colour: Colour) -> None:
    squares = 0.95 if isinstance(unit, Figure) else unit.card.length * 0.6
    ring = paint.disc(round(squares * camera.size), theme.faded(colour, 70), colour, 3)
    paint.stamp(screen, ring, camera.pixel(unit.at))
