"""Weapons, drawn oversize as on a miniature so that they read from across the table."""

import math
from dataclasses import dataclass

from tools.art.fields import Field
from tools.art.models.paints import BLACK, BRASS, FLAME, GLOW, GUNMETAL, LEATHER, OLIVE, STEEL, WHITE, WOOD
from tools.art.relief import Point3, Relief


@dataclass(frozen=True)
class Grip:
    """Where a weapon is held, and how many degrees clockwise from north it points."""

    model: Relief
    x: float
    y: float
    angle: float = 0
    z: float = 52

    def at(self, forward: float, right: float = 0, up: float = 0) -> Point3:
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return self.x + forward * sin + right * cos, self.y - forward * cos + right * sin, self.z + up

    def tube(self, start: float, end: float, radius: float, colour: Field, up: float = 0) -> None:
        self.model.rod(self.at(start, 0, up), self.at(end, 0, up), radius, colour, flat_ends=True)

    def block(
        self, start: float, end: float, width: float, colour: Field, up: float, right: float = 0
    ) -> None:
        self.model.box(self.at((start + end) / 2, right, up), (width, end - start), colour, self.angle)

    def point(self, start: float, end: float, width: float, colour: Field, up: float = 8) -> None:
        waist = start + (end - start) * 0.3
        outline = (start, 0), (waist, -width / 2), (end, 0), (waist, width / 2)
        self.model.plate([self.at(*corner)[:2] for corner in outline], self.z + up, colour, width / 3)


def rifle(grip: Grip) -> None:
    grip.tube(-26, 40, 7.5, WOOD * 1.1)
    grip.tube(40, 66, 5, STEEL)
    grip.block(2, 24, 7, STEEL, 9)
    grip.tube(36, 40, 8, GUNMETAL)


def scoped_rifle(grip: Grip) -> None:
    grip.tube(-22, 42, 6, WOOD)
    grip.tube(42, 76, 4.4, STEEL)
    grip.tube(68, 77, 5, GUNMETAL)
    grip.tube(2, 28, 5, BLACK, 8)
    grip.tube(26, 33, 6.5, GLOW, 8)


def pistol(grip: Grip) -> None:
    grip.block(0, 29, 10, STEEL, 12)
    grip.block(2, 12, 6, BLACK, 14)


def submachine_gun(grip: Grip) -> None:
    grip.block(-8, 32, 12, GUNMETAL, 10)
    grip.tube(32, 48, 4.5, STEEL, 4)
    grip.block(16, 24, 24, STEEL, 8, -13)


def bolt_rifle(grip: Grip) -> None:
    grip.block(-10, 42, 20, GUNMETAL, 10)
    grip.block(-4, 36, 8, STEEL, 14)
    grip.tube(42, 55, 7, STEEL)
    grip.block(16, 28, 16, BRASS, 8, 14)


def machine_gun(grip: Grip) -> None:
    for side in (-1, 1):
        grip.model.rod(grip.at(52, 0, -8), grip.at(66, side * 22, -20), 3.4, STEEL)
    grip.tube(-22, 0, 7, WOOD)
    grip.block(-4, 26, 19, GUNMETAL, 10)
    grip.tube(26, 62, 8, STEEL)
    grip.tube(62, 75, 5, GUNMETAL)
    for vent in range(30, 58, 8):
        grip.block(vent, vent + 4, 7, BLACK, 8.5)
    for link in range(7):
        drop = link**2 * 0.5
        grip.block(6 - drop, 22 - drop, 5, BRASS, 9 + link, 12 + link * 5)


def rocket_launcher(grip: Grip) -> None:
    grip.tube(-62, 48, 11, OLIVE * 1.15)
    grip.tube(-72, -58, 14, GUNMETAL)
    for band in (-30, 22):
        grip.tube(band, band + 6, 12, BLACK)
    grip.model.ball(grip.at(62), (15, 22, 15), BRASS, grip.angle)
    grip.model.ball(grip.at(80), (6, 9, 8), WHITE, grip.angle)


def flame_gun(grip: Grip) -> None:
    grip.tube(-12, 40, 5.5, GUNMETAL)
    grip.tube(28, 46, 9, STEEL)
    grip.model.ball(grip.at(56), (7, 13, 6), FLAME, grip.angle)
    grip.model.ball(grip.at(52, 0, 4), (4, 7, 5), BRASS * 1.1, grip.angle)


def chain_blade(grip: Grip) -> None:
    for tooth in range(14, 58, 8):
        for side in (-7, 7):
            grip.model.box(grip.at(tooth, side, 5), (7, 7), WHITE, grip.angle + 45, corner=0.5, bevel=1)
    grip.block(8, 63, 13, STEEL, 8)
    grip.block(10, 52, 4, BLACK, 9)
    grip.block(4, 14, 20, BRASS, 12)


def energy_sword(grip: Grip) -> None:
    grip.point(-2, 76, 17, GLOW)
    grip.point(4, 62, 6, WHITE, 9)
    grip.block(6, 13, 28, BRASS, 12)


def pike(grip: Grip) -> None:
    grip.tube(-88, 48, 4.4, WOOD * 1.1)
    grip.point(40, 82, 20, WHITE)
    grip.block(38, 44, 24, BRASS, 9)


def maul(grip: Grip) -> None:
    grip.tube(-14, 76, 5.5, WOOD)
    grip.tube(-16, 30, 6, LEATHER)
    grip.block(58, 88, 54, GUNMETAL * 1.15, 20)
    for side in (-21, 21):
        grip.block(56, 90, 11, STEEL, 23, side)


def knife(grip: Grip) -> None:
    grip.point(2, 48, 14, WHITE)
    grip.block(6, 11, 20, BRASS, 12)


def club(grip: Grip) -> None:
    grip.tube(-10, 30, 5.5, WOOD * 0.85)
    grip.model.ball(grip.at(42), (11, 26, 10), WOOD, grip.angle)
    for forward, right in ((34, -7), (44, 8), (54, -4)):
        grip.model.sphere(grip.at(forward, right, 8), 3.2, STEEL)


def magnetic_mine(grip: Grip) -> None:
    for forward, right in ((38, 0), (8, -17), (8, 17)):
        grip.model.disc(grip.at(forward, right, 10), 8, STEEL)
    grip.model.ball(grip.at(18, 0, 8), (19, 19, 12), FLAME)
    grip.model.sphere(grip.at(18, 0, 18), 6, BLACK)
