"""White side views of the gear, bold enough for 16 pixels."""

from collections.abc import Callable

import numpy as np

from tools.art.fields import Field, shrink, with_alpha
from tools.art.relief import Point, Relief

WHITE = np.ones(3, np.float32)
CLEAR = np.zeros(3, np.float32)


class Stencil(Relief):
    """A 64-pixel square to paint white on. Later marks cover earlier ones, and CLEAR cuts a hole."""

    def __init__(self) -> None:
        super().__init__(64, 64, 2)

    def line(self, a: Point, b: Point, width: float, ink: Field = WHITE, square: bool = False) -> None:
        self.height[:] = 0
        self.rod((*a, 1), (*b, 1), width / 2, ink, square)

    def bar(self, a: Point, b: Point, width: float, ink: Field = WHITE) -> None:
        self.line(a, b, width, ink, square=True)

    def dot(self, at: Point, radius: float, ink: Field = WHITE) -> None:
        self.line(at, at, radius * 2, ink)

    def fill(self, *corners: Point) -> None:
        self.paint(corners, WHITE)


def pistol(s: Stencil) -> None:
    s.bar((8, 20), (59, 20), 14)
    s.fill((12, 24), (28, 24), (22, 54), (5, 54))
    s.dot((31, 29), 9)
    s.dot((31, 30), 4, CLEAR)
    s.bar((53, 9), (53, 15), 4)


def rifle(s: Stencil) -> None:
    s.fill((1, 44), (20, 32), (25, 39), (9, 58))
    s.bar((18, 38), (46, 21), 10)
    s.bar((40, 23), (63, 9), 5)
    s.bar((32, 31), (39, 45), 7)


def heavy_ranged(s: Stencil) -> None:
    s.fill((1, 20), (14, 22), (14, 30), (1, 37))
    s.bar((12, 24), (36, 24), 15)
    s.bar((34, 24), (55, 24), 10)
    s.bar((52, 24), (64, 24), 5)
    s.bar((26, 33), (26, 48), 14)
    s.line((49, 26), (41, 51), 5)
    s.line((49, 26), (58, 51), 5)


def light(s: Stencil) -> None:
    s.fill((23, 32), (39, 16), (55, 9), (48, 26), (32, 41))
    s.line((18, 30), (34, 46), 6)
    s.line((25, 39), (13, 51), 9)


def reach(s: Stencil) -> None:
    s.line((4, 60), (44, 20), 5.5)
    s.fill((62, 2), (54, 23), (40, 24), (41, 10))
    s.line((32, 21), (43, 32), 4.5)


def heavy_melee(s: Stencil) -> None:
    s.fill((16, 38), (48, 5), (62, 2), (59, 16), (26, 48))
    s.line((9, 33), (31, 55), 7)
    s.line((20, 44), (7, 57), 7)
    s.dot((6, 58), 5.5)


def very_heavy(s: Stencil) -> None:
    s.line((7, 57), (42, 22), 8)
    s.bar((26, 9), (55, 38), 23)


def combat_shield(s: Stencil) -> None:
    s.dot((32, 32), 25)
    s.dot((32, 32), 12, CLEAR)
    s.dot((32, 32), 7)


def great_shield(s: Stencil) -> None:
    s.fill((8, 7), (32, 2), (56, 7), (56, 34), (48, 50), (32, 63), (16, 50), (8, 34))
    s.bar((32, 13), (32, 49), 6, CLEAR)
    s.bar((18, 26), (46, 26), 6, CLEAR)


def grenade(s: Stencil) -> None:
    s.line((29, 36), (29, 43), 36)
    s.bar((29, 6), (29, 20), 13)
    s.line((32, 9), (47, 15), 5)
    s.line((47, 15), (55, 37), 5)
    for y in (33, 46):
        s.bar((10, y), (48, y), 3, CLEAR)
    s.bar((29, 22), (29, 62), 3, CLEAR)


def charge(s: Stencil) -> None:
    s.fill((25, 18), (39, 18), (56, 46), (8, 46))
    s.line((32, 6), (32, 20), 10)
    for x in (12, 32, 52):
        s.bar((x, 49), (x, 60), 12)


def gun(s: Stencil) -> None:
    s.fill((10, 16), (31, 16), (38, 31), (6, 31))
    s.bar((30, 23), (62, 19), 6)
    s.bar((55, 20), (63, 19), 10)
    s.line((11, 44), (46, 44), 20)
    for x in (12, 28, 45):
        s.dot((x, 44), 4.5, CLEAR)


def blast(s: Stencil) -> None:
    for index in range(9):
        turn = index * np.pi * 2 / 9
        spike = (turn - 0.9, 13), (turn, 31 - index % 2 * 6), (turn + 0.9, 13)
        s.fill(*((32 + out * np.cos(a), 32 + out * np.sin(a)) for a, out in spike))
    s.dot((32, 32), 13)


def unarmed(s: Stencil) -> None:
    s.fill((10, 28), (56, 28), (54, 44), (44, 60), (20, 60), (10, 44))
    for x, y in ((15, 17), (27, 13), (39, 14), (51, 19)):
        s.line((x, y), (x, 30), 10)
    s.line((8, 35), (33, 35), 3, CLEAR)
    s.line((33, 35), (33, 44), 3, CLEAR)


def anti_tank(s: Stencil) -> None:
    s.bar((6, 52), (42, 24), 10)
    s.bar((4, 54), (11, 48), 16)
    s.fill((35, 29), (41, 12), (63, 7), (53, 27))
    s.bar((27, 37), (35, 50), 6)


def smoke(s: Stencil) -> None:
    for x, y, radius in ((14, 40, 12), (27, 25, 15), (44, 30, 12), (51, 41, 11)):
        s.dot((x, y), radius)
    s.bar((14, 42), (51, 42), 20)


ICONS = (
    pistol,
    rifle,
    heavy_ranged,
    light,
    reach,
    heavy_melee,
    very_heavy,
    combat_shield,
    great_shield,
    grenade,
    charge,
    gun,
    blast,
    unarmed,
    anti_tank,
    smoke,
)


def icon(draw: Callable[[Stencil], None]) -> Field:
    stencil = Stencil()
    draw(stencil)
    # White even where clear, so that scaling leaves no dark fringe.
    return with_alpha(WHITE, shrink(with_alpha(WHITE, stencil.colour[..., 0]), stencil.scale)[..., 3])
