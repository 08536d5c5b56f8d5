"""A map's layers in drawing order, each with what it inherits from the groups round it."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.content import limits
from game.content.language import tr
from game.content.tiled.art import WHITE, Colour
from game.content.tiled.nodes import Node

_TAGS = ("layer", "objectgroup", "imagelayer", "group")


@dataclass(frozen=True, slots=True)
class Layer:
    node: Node
    offset: tuple[float, float] = (0, 0)
    tint: Colour = WHITE  # its alpha includes the opacity
    visible: bool = True

    def child(self, node: Node) -> "Layer":
        return Layer(
            node,
            (self.offset[0] + node.number("offsetx"), self.offset[1] + node.number("offsety")),
            faded(_multiplied(self.tint, node.colour("tintcolor") or WHITE), node),
            self.visible and node.flag("visible", True),
        )


def flat_layers(root: Node) -> list[Layer]:
    layers = list(_leaves(Layer(root)))
    if sum(layer.node.tag != "objectgroup" for layer in layers) > limits.LAYERS:
        raise root.refusal(tr("more than the limit of {most} tile and image layers", most=limits.LAYERS))
    return layers


def faded(tint: Colour, node: Node) -> Colour:
    """A tint with the opacity of a layer or an object applied."""
    opacity = min(max(node.number("opacity", 1), 0), 1)
    return (*tint[:3], round(tint[3] * opacity))


def _leaves(group: Layer) -> Iterator[Layer]:
    for node in group.node.children:
        if node.tag in _TAGS:
            layer = group.child(node)
            yield from _leaves(layer) if node.tag == "group" else [layer]


def _multiplied(a: Colour, b: Colour) -> Colour:
    red, green, blue, alpha = (round(x * y / 255) for x, y in zip(a, b, strict=True))
    return red, green, blue, alpha
