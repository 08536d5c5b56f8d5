"""B4: the squares of a map's zones. A square is in a zone if its centre is."""

import math
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.content import limits
from game.content.errors import quoted
from game.content.language import msg, tr
from game.content.names import distinct, fold
from game.content.tiled.nodes import Node
from game.content.tiled.normalise import Plain
from game.rules.board.zones import Zone, ZoneKind

Mask: TypeAlias = NDArray[np.bool_]
Reals: TypeAlias = NDArray[np.float64]
Points: TypeAlias = list[tuple[float, float]]

# Centres are moved by a hair, so that one on the line between two zones is in exactly one of them.
_NUDGE_X, _NUDGE_Y = 1e-6, 1.7e-7


@dataclass(slots=True)
class _Area:
    node: Node
    name: str
    kind: ZoneKind
    mask: Mask


def read_zones(tmx: Any, plain: Plain) -> tuple[Zone, ...]:
    """`tmx` is pytmx's map."""
    drawn = [item for item in tmx.objects if item.type == "zone"]
    if len(drawn) > limits.ZONES:
        raise plain.root.refusal(
            tr("{count:,} zones are more than the limit of {most:,}", count=len(drawn), most=limits.ZONES)
        )
    xs = (np.arange(tmx.width) + 0.5 + _NUDGE_X)[np.newaxis, :] * tmx.tilewidth
    ys = (np.arange(tmx.height) + 0.5 + _NUDGE_Y)[:, np.newaxis] * tmx.tileheight
    areas: list[_Area] = []
    for item in drawn:
        thing = plain.things[item.id]
        shape = thing.shape.tag if thing.shape else "polygon"
        corners = [(x, y) for x, y in item.apply_transformations()]
        round_ = shape in ("ellipse", "capsule")
        mask = _in_round(corners, xs, ys, shape) if round_ else _in_polygon(corners, xs, ys)
        if shape == "polyline":
            plain.warnings.append(thing.node.problem(tr("this zone is an open line, so its ends are joined")))
        if mask.any():
            _add(areas, _Area(thing.node, item.name, item.properties["kind"], mask))
        else:
            plain.warnings.append(
                thing.node.problem(tr("this zone holds no square's centre, and is left out"))
            )
    _name_apart(areas, plain)
    _check_overlaps(areas, plain)
    return tuple(
        Zone(area.name, area.kind, tuple((x, y) for y, x in np.argwhere(area.mask).tolist()))
        for area in areas
    )


def _in_polygon(corners: Points, xs: Reals, ys: Reals) -> Mask:
    """Even-odd: a point is inside if a ray to its right crosses the outline an odd number of times."""
    inside = np.zeros((ys.size, xs.size), np.bool_)
    for (x1, y1), (x2, y2) in zip(corners, corners[1:] + corners[:1], strict=True):
        rows = np.flatnonzero((y1 > ys) != (y2 > ys))
        if rows.size:
            inside[rows] ^= xs < x1 + (ys[rows] - y1) / (y2 - y1) * (x2 - x1)
    return inside


def _in_round(corners: Points, xs: Reals, ys: Reals, shape: str) -> Mask:
    """An ellipse or a capsule, from the corners of the box round it."""
    (x0, y0), (x1, y1), (x2, y2), _ = corners
    half_width, half_height = math.hypot(x1 - x0, y1 - y0) / 2, math.hypot(x2 - x1, y2 - y1) / 2
    if min(half_width, half_height) < _NUDGE_X:
        return np.zeros((ys.size, xs.size), np.bool_)
    angle = math.atan2(y1 - y0, x1 - x0)
    dx, dy = xs - (x0 + x2) / 2, ys - (y0 + y2) / 2
    along = np.abs(dx * math.cos(angle) + dy * math.sin(angle))
    across = np.abs(dy * math.cos(angle) - dx * math.sin(angle))
    inside: Mask
    if shape == "ellipse":
        inside = np.hypot(along / half_width, across / half_height) <= 1
    else:
        radius = min(half_width, half_height)
        beyond = np.maximum(along - half_width + radius, 0), np.maximum(across - half_height + radius, 0)
        inside = np.hypot(*beyond) <= radius
    return inside


def _add(areas: list[_Area], new: _Area) -> None:
    """Shapes of one name and kind that touch are one zone: that is how an L is drawn with rectangles."""
    padded = np.pad(new.mask, 1)
    near = new.mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
    name = fold(new.name)
    alike = (i for i, area in enumerate(areas) if name and area.kind == new.kind and fold(area.name) == name)
    if not (joined := [i for i in alike if (areas[i].mask & near).any()]):
        areas.append(new)
        return
    whole = areas[joined[0]]
    whole.mask |= new.mask
    for index in reversed(joined[1:]):
        whole.mask |= areas.pop(index).mask


def _name_apart(areas: list[_Area], plain: Plain) -> None:
    written = {fold(area.name) for area in areas}
    given: set[str] = set()
    for area in areas:
        if not area.name or fold(area.name) in given:
            why = (
                msg("another zone has this name, so it is called {name}")
                if area.name
                else msg("this zone has no name, so it is called {name}")
            )
            area.name = distinct(area.name or "Zone", written)
            written.add(fold(area.name))
            plain.warnings.append(area.node.problem(tr(why, name=quoted(area.name))))
        given.add(fold(area.name))


def _check_overlaps(areas: list[_Area], plain: Plain) -> None:
    if not areas:
        return
    owners = np.full(areas[0].mask.shape, -1)
    for index, area in enumerate(areas):
        for other in np.unique(owners[area.mask & (owners >= 0)]):
            shared = np.argwhere(area.mask & (owners == other))
            (y, x), more = shared[0], len(shared) - 1
            cause = (
                msg("it overlaps the zone {name} at {square} and {more} more squares")
                if more
                else msg("it overlaps the zone {name} at {square}")
            )
            plain.report(
                area.node.problem(tr(cause, name=quoted(areas[other].name), square=f"[{x}, {y}]", more=more))
            )
        owners[area.mask] = index
