"""A map's art: what to draw, where, and in what order."""

import math
from collections.abc import Iterator
from typing import Any

from game.content.language import tr
from game.content.tiled.art import Art, Frame, Sprite, Stamp, TileLayer
from game.content.tiled.layers import Layer, faded
from game.content.tiled.normalise import Plain
from game.content.tiled.objects import Thing


def read_art(tmx: Any, plain: Plain) -> Art:
    """`tmx` is pytmx's map, whose numbers for tiles, flips included, become the keys of the sprites."""
    sprites = dict(_sprites(tmx, plain))
    read = {layer.id: layer for layer in tmx.layers}
    drawn: list[TileLayer | Stamp] = []
    for index, layer in enumerate(plain.layers):
        if not (layer.visible and layer.tint[3]):
            continue
        if (mode := layer.node.get("mode", "normal")) != "normal":
            plain.warnings.append(
                layer.node.problem(tr("its blend mode, {mode}, is drawn as normal", mode=mode))
            )
        with plain.carrying_on():
            if layer.node.tag == "imagelayer":
                drawn += _image_layer(layer, plain, sprites)
            elif layer.node.tag == "objectgroup":
                drawn += _tile_objects(layer, read[index], plain)
            elif index in read:
                drawn.append(TileLayer(tuple(map(tuple, read[index].data)), layer.offset, layer.tint))
    order = plain.root.get("renderorder")
    return Art(
        tile_width=tmx.tilewidth,
        tile_height=tmx.tileheight,
        images=tuple(plain.sources.images),
        sprites=sprites,
        layers=tuple(drawn),
        background=plain.root.colour("backgroundcolor"),
        leftward=order.startswith("left"),
        upward=order.endswith("up"),
    )


def _sprites(tmx: Any, plain: Plain) -> Iterator[tuple[int, Sprite]]:
    for number, tile in plain.tiles.used.items():
        frames: tuple[Frame, ...] = (tile.still,)
        with plain.carrying_on():
            frames = tile.frames
        for gid, flags in tmx.gidmap[number]:
            flip_x, flip_y, swap_axes = map(bool, flags)
            box = tile.box((tmx.tilewidth, tmx.tileheight), swap_axes)
            yield gid, Sprite(frames, box, swap_axes, flip_x, flip_y)


def _image_layer(layer: Layer, plain: Plain, sprites: dict[int, Sprite]) -> Iterator[Stamp]:
    node, source = layer.node, layer.node.first("image")
    if not (source and (source.get("source") or source.first("data"))):
        return
    index = plain.sources.image(source)
    image = plain.sources.images[index]
    key, area = max(sprites, default=0) + 1, (0, 0, image.width, image.height)
    sprites[key] = Sprite((Frame(index, area),), area)
    # Before Tiled 0.15 an image layer had a position in place of an offset.
    x = layer.offset[0] + node.number("x") - plain.origin[0]
    y = layer.offset[1] + node.number("y") - plain.origin[1]
    yield Stamp(key, (x, y, *area[2:]), 0, layer.tint, node.flag("repeatx"), node.flag("repeaty"))


def _tile_objects(layer: Layer, group: Any, plain: Plain) -> Iterator[Stamp]:
    items = [item for item in group if item.gid]
    if layer.node.get("draworder") != "index":
        items.sort(key=lambda item: item.y)
    for item in items:
        thing = plain.things[item.id]
        if thing.node.flag("visible", True):
            yield Stamp(item.gid, _box(item, thing), item.rotation, faded(layer.tint, thing.node))


def _box(item: Any, thing: Thing) -> tuple[float, float, float, float]:
    """Tiled turns an object about its anchor. This box, turned about its middle, lies the same."""
    assert thing.tile
    (left, top), (width, height), (own_width, own_height) = thing.corner, thing.size, thing.tile.size
    tileset = thing.tile.tileset
    scale_x, scale_y = width / own_width, height / own_height
    if tileset.node.get("fillmode") == "preserve-aspect-fit":
        scale_x = scale_y = min(scale_x, scale_y)
    dx = left + width / 2 + tileset.offset[0] * scale_x
    dy = top + height / 2 + tileset.offset[1] * scale_y
    sin, cos = math.sin(math.radians(item.rotation)), math.cos(math.radians(item.rotation))
    width, height = abs(own_width * scale_x), abs(own_height * scale_y)
    return item.x + dx * cos - dy * sin - width / 2, item.y + dx * sin + dy * cos - height / 2, width, height
