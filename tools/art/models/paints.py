"""The paints that every miniature shares."""

from dataclasses import dataclass

from tools.art.fields import Field, rgb


@dataclass(frozen=True)
class Livery:
    accent: Field
    cloth: Field
    pale: Field
    armour: Field  # for vehicles


LIVERIES = (
    Livery(rgb("#4d9de0"), rgb("#3a72b4"), rgb("#a9d6fa"), rgb("#4f7399")),
    Livery(rgb("#e15554"), rgb("#b23c38"), rgb("#f7cdb0"), rgb("#96463c")),
)

SKIN = rgb("#eab88c")
STEEL = rgb("#ccd3d8")
GUNMETAL = rgb("#858d96")
BLACK = rgb("#33353a")
WOOD = rgb("#c2843f")
LEATHER = rgb("#6b4829")
CANVAS = rgb("#bba873")
OLIVE = rgb("#8a9450")
BRASS = rgb("#efc24f")
WHITE = rgb("#f3f0e6")
FLAME = rgb("#ff9a2e")
GLOW = rgb("#9df5ee")
GREEN = rgb("#1f9a55")
