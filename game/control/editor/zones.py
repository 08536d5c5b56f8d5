"""B4: drawing zones. They never overlap, and each is all in one piece."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from game.content.language import tr
from game.content.names import distinct, fold, one_line
from game.control.editor.sheet import Sheet
from game.control.editor.workshop import Workshop
from game.rules.board.squares import Square
from game.rules.board.zones import Zone, ZoneKind


def zone_at(shop: Workshop, square: Square) -> Zone | None:
    return next((zone for zone in shop.draft.map.zones if square in zone.squares), None)


def draw(shop: Workshop, squares: Collection[Square], kind: ZoneKind, into: str | None = None) -> str:
    """Give squares to the zone named `into`, or to a new one. Returns its name."""
    zones, taken = shop.draft.map.zones, set(squares)
    if into is None or into not in [zone.name for zone in zones]:
        into = distinct(tr("Zone"), {fold(zone.name) for zone in zones})
        zones = (*zones, Zone(into, kind, ()))
    _redraw(shop, [(z, set(z.squares) | taken if z.name == into else set(z.squares) - taken) for z in zones])
    return into or ""


def erase(shop: Workshop, squares: Collection[Square]) -> None:
    _redraw(shop, [(zone, set(zone.squares).difference(squares)) for zone in shop.draft.map.zones])


def set_kind(shop: Workshop, name: str, kind: ZoneKind) -> None:
    _set(shop, [replace(zone, kind=kind) if zone.name == name else zone for zone in shop.draft.map.zones])


def rename(shop: Workshop, old: str, wanted: str) -> str:
    """Objectives, deployments and links follow it. Returns the name that it has now."""
    zones = shop.draft.map.zones
    new = distinct(one_line(wanted)[:90] or old, {fold(zone.name) for zone in zones if zone.name != old})
    shop.begin()
    _set(shop, [replace(zone, name=new) if zone.name == old else zone for zone in zones])
    users = Sheet(shop).entries("links")
    for side in Sheet(shop).entries("sides"):
        users += [side.at("deployment"), *side.entries("objectives")]
    for entry in (entry for user in users for entry in user.entries("zones")):
        if fold(str(entry.value)) == fold(old):
            entry.write(new)
    shop.end()
    return new


def _redraw(shop: Workshop, areas: list[tuple[Zone, set[Square]]]) -> None:
    zones, taken = [], {fold(zone.name) for zone, _ in areas}
    for zone, squares in areas:
        if squares == set(zone.squares) and squares:
            zones.append(zone)
            continue
        for index, part in enumerate(sorted(_parts(squares), key=len, reverse=True)):
            name = distinct(zone.name, taken) if index else zone.name
            taken.add(fold(name))
            zones.append(Zone(name, zone.kind, part))
    _set(shop, zones)


def _parts(squares: set[Square]) -> Iterator[tuple[Square, ...]]:
    while squares:
        part = [min(squares)]
        squares.remove(part[0])
        for x, y in part:
            fresh = squares & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            squares -= fresh
            part += fresh
        yield tuple(sorted(part, key=lambda square: square[::-1]))


def _set(shop: Workshop, zones: list[Zone]) -> None:
    shop.change(replace(shop.draft, map=replace(shop.draft.map, zones=tuple(zones))))
