"""Placing, turning and equipping units, and what each side has come for."""

from dataclasses import dataclass, replace
from typing import Any

from game.content.language import term
from game.content.names import distinct, fold, slug
from game.control.editor.review import Piece
from game.control.editor.sheet import Sheet, side_sheet
from game.control.editor.terrain import block
from game.control.editor.workshop import Workshop
from game.rules.board.squares import COMPASS, Square
from game.rules.core.cards import POINTS, FigureCard, Gear, VehicleCard, loadout_faults
from game.rules.core.field import SIDES


@dataclass(frozen=True, slots=True)
class Loadout:
    """A2, B12."""

    shop: Workshop
    card: FigureCard

    @property
    def points(self) -> int:
        return sum(POINTS.get(item.kind, 0) for item in self.card.gear)

    def refusal(self, item: Gear) -> str | None:
        """Why it could not also carry this."""
        if item.kind in POINTS:
            card = replace(self.card, gear=(*self.card.gear, item), grenades=())
        else:
            card = replace(self.card, gear=(), grenades=(*self.card.grenades, item))
        return next(map(term, loadout_faults(card, self.shop.review.tables)), None)


def sheet_of(shop: Workshop, piece: Piece) -> Sheet:
    return side_sheet(shop, piece.unit.side).at("units", piece.index)


def inward(shop: Workshop, at: Square) -> int:
    """The facing, square to the map, that looks most nearly at its middle."""
    base = shop.draft.map.original.map
    dx, dy = (base.width - 1) / 2 - at[0], (base.height - 1) / 2 - at[1]
    return (3 if dx > 0 else 7) if abs(dx) * base.height >= abs(dy) * base.width else 5 if dy > 0 else 1


def place(shop: Workshop, side: int, card: str, at: Square, facing: int | None = None) -> None:
    unit = {"card": card, "at": list(at), "facing": COMPASS[facing or inward(shop, at)]}
    side_sheet(shop, side).append("units", unit)


def turn(shop: Workshop, piece: Piece, facing: int) -> None:
    """A turret that was turned keeps its angle to the hull."""
    sheet, turned = sheet_of(shop, piece), {"facing": COMPASS[(facing - 1) % 8 + 1]}
    if sheet.at("turret").value is not None and isinstance(piece.unit.card, VehicleCard):
        turned["turret"] = COMPASS[
            (getattr(piece.unit, "turret", 1) + facing - piece.unit.facing - 1) % 8 + 1
        ]
    sheet.update(**turned)


def _named_by(shop: Workshop) -> list[tuple[Sheet, Piece]]:
    """Each objective that names a unit, with the unit."""
    return [
        (goal, piece)
        for side in SIDES
        for goal in side_sheet(shop, side).entries("objectives")
        if (piece := shop.review.piece_named(owner_for(goal, side), goal.get("unit", "")))
    ]


def owner_for(goal: Sheet, side: int) -> int:
    """Whose unit an objective of this side names."""
    return 1 - side if fold(goal.get("kind", "")) == "destroy" else side


def name_in(goal: Sheet, piece: Piece) -> None:
    """Default ids and names shift as units come and go, so the unit is given an id of its own."""
    shop, sheet = goal.shop, sheet_of(goal.shop, piece)
    if sheet.at("id").value is None:
        taken = {
            fold(unit.get("id", "")) for side in SIDES for unit in side_sheet(shop, side).entries("units")
        }
        taken |= {fold(other.unit.id) for other in shop.review.pieces}
        sheet.set("id", distinct(slug(piece.unit.card.key)[:90] or "unit", taken, "-"))
    goal.update(unit=str(sheet.at("id").value), count=None)


def remove(shop: Workshop, piece: Piece) -> None:
    """Objectives that name it go with it."""
    shop.begin()
    for goal, named in reversed(_named_by(shop)):
        if named == piece:
            goal.remove()
        elif named.unit.side == piece.unit.side:
            name_in(goal, named)
    sheet_of(shop, piece).remove()
    shop.end()


def add_objective(shop: Workshop, side: int, kind: str) -> None:
    """With a likely zone, edge or unit already filled in."""
    sheet, zones = side_sheet(shop, side), shop.draft.map.zones
    owner = 1 - side if kind == "destroy" else side
    pieces = [piece for piece in shop.review.pieces if piece.unit.side == owner]
    goal: dict[str, Any] = {"kind": kind}
    if kind == "hold" and zones:
        goal["zones"] = [zones[-1].name]
    elif kind == "exit":
        goal["edge"] = COMPASS[inward(shop, pieces[0].unit.at)] if pieces else "east"
    shop.begin()
    sheet.append("objectives", goal)
    if kind in ("destroy", "protect") and pieces:
        name_in(sheet.entries("objectives")[-1], max(pieces, key=lambda piece: len(piece.unit.squares)))
    shop.end()


def set_surprised(shop: Workshop, side: int, surprised: bool) -> None:
    shop.begin()
    side_sheet(shop, side).set("surprised", surprised or None)
    if surprised:
        side_sheet(shop, 1 - side).set("surprised", None)
    shop.end()


def areas(shop: Workshop, side: int) -> list[tuple[Sheet, list[Square]]]:
    """B13: each rectangle and zone of a side's deployment."""
    deployment, base = side_sheet(shop, side).at("deployment"), shop.draft.map.original.map
    zones = {fold(zone.name): list(zone.squares) for zone in shop.draft.map.zones}
    found = [(entry, zones.get(fold(str(entry.value)), [])) for entry in deployment.entries("zones")]
    for entry in deployment.entries("areas"):
        match entry.value:
            case [int(x0), int(y0), int(x1), int(y1)]:
                xs = [min(max(x, 0), base.width - 1) for x in (x0, x1)]
                ys = [min(max(y, 0), base.height - 1) for y in (y0, y1)]
                found.append((entry, block((xs[0], ys[0]), (xs[1], ys[1]))))
    return found


def add_area(shop: Workshop, side: int, a: Square, b: Square) -> None:
    squares = block(a, b)
    side_sheet(shop, side).at("deployment").append("areas", [*squares[0], *squares[-1]])


def remove_area(shop: Workshop, side: int, entry: Sheet) -> None:
    """The last one takes the whole deployment with it."""
    (entry if len(areas(shop, side)) > 1 else side_sheet(shop, side).at("deployment")).remove()
