"""What smoke and hulls leave of the lines from a square, roughly: each is taken for a disc."""

from math import pi, sqrt

import numpy as np

from game.ai.evaluation.lines import Area, Lines, Rays, rays_along
from game.rules.board.frozen import replace
from game.rules.board.squares import Square, distance
from game.rules.board.sweep import Array
from game.rules.core.field import Field
from game.rules.core.view import View
from game.rules.ordnance.artillery import battery_of
from game.rules.smoke.clouds import new_cloud
from game.rules.smoke.shooting import is_big
from game.rules.smoke.wind import a_turn_older

Disc = tuple[int, int, float, float]  # its centre, its radius, and the part of a shot's chance that it leaves

_THROUGH_SMOKE = 0.3  # S7's half, and S8's doubt
_NEXT = 1.1  # squares to the next one along a line


def next_turns_smoke(view: View) -> Field:
    field = view.field
    clouds = [a_turn_older(field.setup, cloud, field.wind) for cloud in field.clouds]
    for mission in view.missions:
        size = battery_of(field, mission.battery).size
        clouds += [new_cloud(field, 0, size, "shell", at) for at in mission.squares if mission.smoke]
    return replace(field, clouds=tuple(cloud for cloud in clouds if cloud.squares))


def discs(field: Field) -> tuple[Disc, ...]:
    found: list[Disc] = []
    for cloud in field.clouds:
        if cloud.source != "fire" or all(distance(cloud.at, disc[:2]) > 1.5 for disc in found):
            found.append(
                (*cloud.at, sqrt(len(cloud.squares) / pi), 0 if is_big(field, cloud) else _THROUGH_SMOKE)
            )
    return tuple(found)


def hulls(field: Field, but: str = "") -> tuple[Disc, ...]:
    solid = (each for each in field.vehicles if each.id != but and not each.card.towed)
    return tuple((*each.at, sqrt(len(each.squares) / pi) - 0.3, -1) for each in solid)


def _chords(rays: Rays, x: Array, y: Array, radius: Array | float) -> tuple[Array, Array, Array]:
    """Whether each ray meets each disc, and how far along it enters and leaves."""
    east, south, length = rays
    along, room = x * east + y * south, radius * radius - (x * south - y * east) ** 2
    half = np.sqrt(abs(room))
    enters, leaves = along - half, along + half
    return (room >= 0) & (leaves >= 0) & (enters <= length), enters, leaves


def crossings(
    origins: Array, spans: Array, x: Array | float, y: Array | float, radius: Array | float
) -> tuple[Array, Array]:
    """Whether each line meets each disc, and whether it does so at once, which blinds the shooter (S11)."""
    cut, enters, _ = _chords(rays_along(*spans), x - origins[0], y - origins[1], radius)
    return cut, cut & (enters <= _NEXT)


def through(area: Area, lines: Lines, eye: Square, screens: tuple[Disc, ...], back: bool = False) -> Array:
    """What is left of a shot's chance, from the eye to each square or `back`: 0 with no line at all."""

    def work_out() -> tuple[Lines, Array, Array]:
        x, y, radius, left = np.array(screens, np.float32).T[:, :, None]
        among, rays = lines.rays
        cut, enters, leaves = _chords(rays, x - eye[0], y - eye[1], radius)
        if screens[-1][3] < 0:  # a hull does not hide whoever is in it
            cut &= (left >= 0) | ((enters > 0) & (leaves < rays[2]))
        thinned = 1 - (cut * (1 - np.maximum(left, 0))).max(axis=0)
        out, home = np.array((lines.visible, lines.visible), np.float32)
        out[among] = thinned * ~(cut & (enters <= _NEXT)).any(axis=0)
        home[among] = thinned * ~(cut & (leaves >= rays[2] - _NEXT)).any(axis=0)
        return lines, out, home

    if not screens:
        return lines.visible
    _, out, home = area.board.recall((id(lines), screens), work_out, "haze", 200, 100)
    return home if back else out
