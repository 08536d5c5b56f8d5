"""Figures who fight out of the line: the tank hunter, the gunslinger and the people of the alley."""

from tools.art.fields import rgb
from tools.art.models import weapons
from tools.art.models.figures import Sculpt
from tools.art.models.paints import BLACK, BRASS, FLAME, LEATHER, OLIVE, SKIN, STEEL, WHITE
from tools.art.models.weapons import Grip


def tank_hunter(m: Sculpt) -> None:
    m.body(bulk=0.95)
    m.disc((10, 38, 62), 17, STEEL)
    m.ball((10, 38, 62), (13, 13, 8), FLAME)
    m.sphere((10, 38, 68), 4, BLACK)
    m.rod((-20, 28, 56), (-24, 48, 56), 7, WHITE, True)
    m.wield(1, weapons.submachine_gun, 36, -24, 6)
    m.wield(-1, weapons.magnetic_mine, -34, -30, -14)
    m.helmet()
    for leaf in range(-2, 3):
        m.ball((leaf * 7, 15 - leaf**2 * 1.5, 84), (3.5, 9, 3), OLIVE * 1.2, -leaf * 28)


def gunslinger(m: Sculpt) -> None:
    for side in (-1, 1):
        m.ball((side * 19, 36, 28), (19, 28, 12), m.livery.cloth * 0.8, -side * 20)
    m.body(bulk=0.92)
    for side in (-1, 1):
        m.wield(side, weapons.pistol, side * 34, -42, side * 9)
    m.ball((0, 3, 72), (29, 31, 4), LEATHER * 1.6)
    m.ball((0, 3, 74), (18, 20, 6), m.livery.accent * 1.1)
    m.ball((0, 3, 76), (13, 15, 13), LEATHER * 1.8)
    m.rod((0, -5, 87), (0, 11, 87), 2.4, LEATHER)


def fighter(m: Sculpt) -> None:
    m.body(bulk=1.05)
    m.wield(1, weapons.knife, 36, -28, -12)
    m.arm(-1, (-24, -44, 54))
    m.sphere((-24, -45, 55), 10, WHITE)
    for side in (-1, 1):
        m.ball((side * 16, 10, 62), (8, 17, 8), WHITE, side * 24)
        m.rod((0, 20, 74), (side * 9 + 6, 42, 66), 3.5, m.livery.accent * 1.15)
    m.face()
    m.ball((0, 3, 68), (16, 17, 15), rgb("#5a3d26"))
    m.rod((-14, -6, 78), (14, -6, 78), 4, m.livery.accent * 1.15)


def thug(m: Sculpt) -> None:
    m.body(bulk=1.12)
    m.arm(-1, (-40, -24, 52), SKIN * 0.92)
    m.box((-40, -30, 62), (17, 6), BRASS)
    m.arm(1, (42, -20, 54), SKIN * 0.92)
    weapons.club(Grip(m, 42, -20, -16))
    m.face()
    m.ball((0, -12, 74), (15, 11, 3), BLACK * 1.5)
    m.ball((0, 4, 73), (20, 20, 10), m.livery.pale * 0.85)
    m.sphere((0, 3, 82), 3.5, m.livery.cloth)


LOOKS = tank_hunter, gunslinger, fighter, thug
