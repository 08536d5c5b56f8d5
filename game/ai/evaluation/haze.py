"""What smoke and hulls leave of the lines from a square, roughly: each is taken for a disc."""

from math import pi, sqrt

import numpy as np

from game.ai.evaluation.lines import Area, Lines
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


def through(area: Area, lines: Lines, eye: Square, screens: tuple[Disc, ...]) -> Array:
    """For each square, the part of a shot's chance that is left: 0 where there is no line at all."""

    def work_out() -> tuple[Lines, Array]:
        x, y, radius, left = np.array(screens, np.float32).T[:, :, None]
        x, y = x - eye[0], y - eye[1]
        inside, solid = x * x + y * y <= radius**2, left < 0
        among = np.flatnonzero(lines.visible & (lines.away >= 2))
        dx, dy = lines.dx.take(among), lines.dy.take(among)
        squared = dx * dx + dy * dy
        along, width = x * dx + y * dy, radius * np.sqrt(squared)
        margin = np.where(solid, np.float32(-1), np.float32(1)) * width
        cut = (abs(x * dy - y * dx) <= width) & (along > -margin) & (along < squared + margin)
        shares = lines.visible.astype(np.float32)
        shares[among] -= (cut * (1 - np.where(inside | solid, 0, left))).max(axis=0)  # S11
        return lines, shares

    if not screens:
        return lines.visible
    return area.board.recall((id(lines), screens), work_out, "haze", 200, 100)[1]
