"""One sculpt for each kind of figure. The origin is the centre of its base."""

from collections.abc import Callable

from tools.art.fields import Field, mix, rgb
from tools.art.light import miniature
from tools.art.models import weapons
from tools.art.models.paints import (
    BLACK,
    BRASS,
    CANVAS,
    FLAME,
    GLOW,
    GREEN,
    GUNMETAL,
    LEATHER,
    OLIVE,
    SKIN,
    STEEL,
    WHITE,
    WOOD,
    Livery,
)
from tools.art.models.weapons import Grip
from tools.art.relief import Point3, Relief

SIZE = 192


class Sculpt(Relief):
    def __init__(self, livery: Livery) -> None:
        super().__init__(SIZE, SIZE, 3, (SIZE / 2, SIZE / 2))
        self.livery = livery

    def body(self, cloth: Field | None = None, bulk: float = 1) -> None:
        cloth = self.livery.cloth if cloth is None else cloth
        for x, y in ((-17, -20), (19, 32)):
            self.ball((x, y, 4), (10, 17, 8), LEATHER, x * 0.6)
        self.ball((0, 9, 40), (39 * bulk, 24 * bulk, 22), cloth)
        for side in (-1, 1):
            self.ball((side * 31 * bulk, 6, 46), (15 * bulk, 17 * bulk, 15), cloth * 1.15)
            self.rod((side * 21, -8, 52), (side * 22, 8, 58), 3, CANVAS)
            self.rod((side * 22, 8, 58), (side * 17, 27, 51), 3, CANVAS)

    def arm(self, side: int, hand: Point3, sleeve: Field | None = None, girth: float = 10) -> None:
        sleeve = self.livery.cloth * 1.15 if sleeve is None else sleeve
        elbow = side * 27 + hand[0] * 0.42, hand[1] * 0.5, 42
        self.rod((side * 33, 5, 46), elbow, girth + 1, sleeve)
        self.rod(elbow, (hand[0], hand[1] + 3, 42), girth - 1, sleeve)
        self.sphere((hand[0], hand[1], hand[2] - 1), girth - 1.5, SKIN)

    def hold(
        self, weapon: Callable[[Grip], None], x: float, y: float, angle: float, reach: float = 24
    ) -> None:
        """A weapon in both hands, `reach` apart."""
        grip = Grip(self, x, y, angle)
        self.arm(1, grip.at(2, 6))
        self.arm(-1, grip.at(reach, -6))
        weapon(grip)

    def wield(self, side: int, weapon: Callable[[Grip], None], x: float, y: float, angle: float) -> None:
        grip = Grip(self, x, y, angle)
        self.arm(side, grip.at(0, 0, 2))
        weapon(grip)

    def face(self) -> None:
        self.sphere((0, -4, 62), 16, SKIN)

    def helmet(self, colour: Field | None = None) -> None:
        colour = mix(self.livery.accent, self.livery.pale, 0.2) if colour is None else colour
        self.ball((0, -12, 62), (12, 12, 6), SKIN)
        self.ball((0, 3, 70), (23, 24, 3), colour * 0.62)
        self.ball((0, 4, 71), (17.5, 18.5, 15), colour)
        self.stain((0, 2), 16, WHITE, 0.28)

    def pack(self) -> None:
        self.box((0, 35, 58), (34, 20), CANVAS * 0.85, corner=6, bevel=5)
        self.rod((-20, 46, 52), (20, 46, 52), 7, CANVAS)
        for x in (-10, 10):
            self.box((x, 40, 60), (4, 26), LEATHER, bevel=1)

    def cross(self, x: float, y: float, size: float, colour: Field) -> None:
        for w, h in ((size, size / 3), (size / 3, size)):
            self.paint([(x - w, y - h), (x + w, y - h), (x + w, y + h), (x - w, y + h)], colour)


def rifleman(m: Sculpt) -> None:
    m.body()
    m.pack()
    m.hold(weapons.rifle, 22, -24, -6)
    m.helmet()


def sergeant(m: Sculpt) -> None:
    m.ball((0, 28, 26), (38, 26, 14), m.livery.cloth * 0.75)
    m.body()
    for side in (-1, 1):
        m.box((side * 34, 7, 64), (19, 17), BRASS, side * 8, corner=6, bevel=4)
    m.wield(1, weapons.submachine_gun, 30, -32, -3)
    m.wield(-1, weapons.chain_blade, -42, -27, -17)
    m.ball((0, -13, 68), (17, 13, 4), BLACK)
    m.disc((0, 5, 78), 22, BRASS)
    m.disc((0, 6, 82), 18, m.livery.accent * 1.1, 5)
    for y in (-5, 5):
        for side in (-1, 1):
            m.rod((0, y, 82), (side * 10, y + 8, 82), 2.6, WHITE)


def machine_gunner(m: Sculpt) -> None:
    m.body(bulk=1.06)
    m.box((0, 38, 56), (36, 22), OLIVE, corner=3, bevel=3)
    for link in range(-6, 7):
        m.box((link * 5.6, 32 - link**2 * 0.52, 65), (4.6, 14), BRASS, -link * 8, bevel=1.5)
    m.hold(weapons.machine_gun, 16, -16, -5)
    m.helmet()


def anti_tank_team(m: Sculpt) -> None:
    m.body()
    for x in (-26, -8):
        m.rod((x, 26, 56), (x - 3, 44, 56), 5, OLIVE)
        m.ball((x - 4, 50, 58), (8.5, 13, 8), BRASS, 8)
    m.arm(1, (44, -24, 52))
    m.arm(-1, (16, -38, 52))
    m.helmet()
    weapons.rocket_launcher(Grip(m, 31, -1, 0, 66))


def medic(m: Sculpt) -> None:
    m.body()
    m.box((0, 39, 58), (44, 26), WHITE, corner=6, bevel=4)
    m.cross(0, 40, 9, GREEN)
    m.wield(1, weapons.pistol, 27, -34, -4)
    m.arm(-1, (-44, -18, 50))
    m.box((-49, -24, 62), (25, 33), WHITE, 0, corner=5, bevel=4)
    m.cross(-49, -24, 9, GREEN)
    m.helmet(WHITE)
    m.cross(0, 4, 13, GREEN)


def marksman(m: Sculpt) -> None:
    cloak = m.livery.cloth
    for fold in (-3, 3, -2, 2, -1, 1, 0):
        m.rod((fold * 8, 12, 48), (fold * 12, 54 - fold**2 * 2, 34), 10, cloak * (0.9 + 0.2 * (fold % 2)))
    m.body(bulk=0.92)
    m.hold(weapons.scoped_rifle, 15, -14, -4, 30)
    m.ball((0, -11, 62), (11, 12, 6), SKIN)
    m.ball((0, 18, 66), (10, 19, 12), m.livery.accent)
    m.ball((0, 3, 68), (18, 19, 16), m.livery.accent)
    # Foliage tucked into the cloak.
    for leaf in range(-4, 5):
        x, y = leaf * 8.5, 40 - leaf**2 * 1.2 + leaf % 2 * 7
        m.ball((x, y, 62), (5.5, 13, 4), OLIVE * (1.05 + 0.25 * (leaf % 2)), -leaf * 16)


def pioneer(m: Sculpt) -> None:
    m.body()
    for x in (-14, 14):
        m.rod((x, 30, 54), (x, 49, 54), 13, FLAME)
        m.sphere((x, 52, 64), 4.5, STEEL)
    m.box((0, 38, 68), (54, 5), BLACK)
    for a, b in (((26, 44), (48, 28)), ((48, 28), (52, 0)), ((52, 0), (30, -18))):
        m.rod((*a, 50), (*b, 50), 3.5, GUNMETAL)
    m.wield(1, weapons.flame_gun, 26, -21, -5)
    m.arm(-1, (-30, -26, 48))
    m.box((-34, -30, 64), (44, 22), STEEL, -38, corner=4, bevel=4)
    m.box((-34, -30, 65), (32, 10), m.livery.accent, -38)
    m.helmet()
    for x in (-8, 8):
        m.sphere((x, -11, 80), 6, BLACK)
        m.sphere((x, -12, 84), 3.6, BRASS)


def armoured_trooper(m: Sculpt) -> None:
    m.body(bulk=1.15)
    m.box((0, 38, 64), (48, 28), GUNMETAL, corner=6, bevel=5)
    m.box((0, 40, 66), (14, 14), GLOW, corner=4)
    grip = Grip(m, 14, -30, -6, 54)
    for side, hand in ((1, grip.at(0, 10)), (-1, grip.at(22, -10))):
        m.arm(side, hand, m.livery.cloth, 12)
        m.sphere((hand[0], hand[1], 54), 11, m.livery.accent)
        m.rod((side * 24, 40, 58), (side * 27, 53, 58), 8, STEEL)
        m.box((side * 39, 6, 67), (38, 46), BRASS, side * 10, corner=15, bevel=4)
        m.ball((side * 39, 6, 66), (15.5, 19.5, 13), m.livery.accent * 1.1, side * 10)
    weapons.bolt_rifle(grip)
    m.ball((0, -12, 68), (11, 11, 7), STEEL)
    m.ball((0, 2, 72), (17, 19, 14), STEEL)
    m.rod((0, -8, 84), (0, 14, 84), 3.4, m.livery.cloth)


def shield_bearer(m: Sculpt) -> None:
    m.body(bulk=1.05)
    m.arm(-1, (-20, -30, 46))
    m.wield(1, weapons.energy_sword, 46, -14, 9)
    for side in (-1, 1):
        m.ball((side * 34, 8, 56), (15, 17, 12), STEEL)
    m.box((-14, -41, 66), (84, 33), STEEL, -12, corner=9, bevel=4)
    m.box((-14, -41, 67), (72, 22), m.livery.accent, -12, corner=6)
    m.box((-14, -41, 68), (72, 5), BRASS, -12)
    m.sphere((-14, -41, 66), 9, BRASS)
    m.helmet(STEEL)
    m.ball((0, 14, 82), (7, 27, 12), m.livery.accent * 1.1)


def raider(m: Sculpt) -> None:
    for x, y in ((24, 48), (2, 54), (-19, 46)):
        m.plate([(x * 0.6 - 17, 16), (x * 0.6 + 17, 16), (x, y + 6)], 40, m.livery.cloth * 0.9, 5)
    m.body(bulk=0.95)
    for side, weapon, x, y, angle in (
        (1, weapons.chain_blade, 42, -26, 20),
        (-1, weapons.pistol, -33, -38, -8),
    ):
        m.arm(side, (x, y, 54), SKIN * 0.95, 9)
        weapon(Grip(m, x, y, angle))
    for x, y in ((-62, -4), (-62, 17), (-48, 34)):
        m.plate(
            [
                (-36 + (y - 8) * 0.25, 8 - (x + 36) * 0.25),
                (x, y),
                (-36 - (y - 8) * 0.25, 8 + (x + 36) * 0.25),
            ],
            60,
            WHITE,
        )
    m.ball((-32, 7, 56), (16, 18, 12), m.livery.accent)
    m.ball((0, 1, 68), (17, 19, 14), SKIN)
    m.ball((0, 5, 70), (18, 17, 15), m.livery.accent)
    m.rod((-15, -6, 79), (15, -6, 79), 4, WHITE)
    for x in (-7, 7):
        m.rod((0, 20, 72), (x, 33, 66), 3.5, WHITE)


def pikeman(m: Sculpt) -> None:
    m.body()
    m.arm(1, (36, -18, 60))
    m.arm(-1, (-32, -22, 46))
    weapons.pike(Grip(m, 35, -9, -4, 62))
    m.disc((-33, -24, 64), 27, STEEL, 3)
    m.ball((-33, -24, 64), (22, 22, 5), m.livery.accent)
    m.sphere((-33, -24, 66), 8, BRASS)
    m.ball((0, 5, 72), (20, 27, 3), STEEL * 0.9)
    m.ball((0, 5, 73), (15, 17, 14), m.livery.accent)
    m.rod((0, -8, 85), (0, 18, 85), 3, WHITE)


def brute(m: Sculpt) -> None:
    m.body(bulk=1.3)
    grip = Grip(m, -30, -31, 66, 56)
    for side, hand in ((-1, grip.at(-2)), (1, grip.at(42))):
        elbow = side * 50, -18, 46
        m.rod((side * 46, 6, 50), elbow, 15, SKIN * 0.92)
        m.rod(elbow, (hand[0], hand[1], 44), 11, SKIN * 0.92)
        m.sphere(hand, 12, SKIN)
        m.ball((side * 42, 11, 60), (20, 20, 13), m.livery.accent)
        for dx, dy in ((-6, -6), (9, 1), (-3, 9)):
            m.sphere((side * (42 + dx), 11 + dy, 72), 4, STEEL)
        m.rod((side * 24, 16, 58), (-side * 14, 36, 54), 4.5, LEATHER)
    weapons.maul(grip)
    m.ball((0, -1, 70), (16, 17, 14), SKIN)
    m.rod((-14, -5, 78), (14, -5, 78), 4, m.livery.cloth)
    m.ball((0, 13, 80), (5, 10, 6), BLACK)


def crewman(m: Sculpt) -> None:
    m.body(bulk=0.9)
    m.arm(-1, (-38, -16, 48))
    m.wield(1, weapons.pistol, 20, -38, -4)
    m.face()
    m.ball((0, 4, 70), (17, 17, 14), LEATHER * 1.5)
    m.rod((-16, 5, 81), (16, 5, 81), 3, BLACK)
    for side in (-1, 1):
        m.ball((side * 18, 5, 76), (6, 9, 8), STEEL)
        m.sphere((side * 7, -8, 80), 5.5, GLOW)


def radio(m: Sculpt) -> None:
    m.box((0, 8, 20), (92, 70), WOOD * 0.75, corner=4)
    m.box((0, 8, 40), (80, 58), m.livery.accent, corner=6, bevel=4)
    m.box((0, 8, 40.5), (64, 42), BLACK, bevel=0.5)
    m.box((-10, -2, 43), (36, 14), BRASS)
    m.box((-6, -2, 44), (2.5, 14), BLACK, corner=1, bevel=0.5)
    m.sphere((21, -2, 41), 6, GLOW)
    for x in (-21, 0, 21):
        m.disc((x, 18, 47), 7, WHITE, 3)
    m.rod((-30, -18, 44), (-30, -76, 70), 3, STEEL)
    for y, half in ((-48, 20), (-60, 15), (-72, 10)):
        m.rod((-30 - half, y, 72), (-30 + half, y, 72), 2.4, STEEL)


def fallen(m: Sculpt) -> None:
    cloth = m.livery.cloth * 0.95
    for hip, knee, foot in (((-9, 12), (-22, 35), (-18, 57)), ((9, 12), (26, 28), (36, 50))):
        m.rod((*hip, 8), (*knee, 8), 10, cloth * 0.8)
        m.rod((*knee, 8), (*foot, 6), 8.5, cloth * 0.8)
        m.ball((foot[0], foot[1] + 4, 10), (11, 9, 8), LEATHER * 1.2)
    for shoulder, elbow, hand in (((-18, -26), (-40, -32), (-44, -54)), ((18, -26), (38, -15), (46, 4))):
        m.rod((*shoulder, 10), (*elbow, 8), 8.5, cloth)
        m.rod((*elbow, 8), (*hand, 6), 7.5, cloth)
        m.sphere((*hand, 10), 7, SKIN)
    m.box((0, -9, 24), (44, 52), cloth * 1.1, corner=14, bevel=10)
    m.box((0, 10, 25), (40, 6), LEATHER)
    m.box((0, -13, 32), (26, 24), CANVAS * 0.85, corner=5, bevel=4)
    m.sphere((3, -45, 14), 14, SKIN)
    m.ball((0, -46, 18), (13, 14, 12), rgb("#5a3d26"))
    m.ball((36, -48, 6), (17, 18, 3), m.livery.accent * 0.85)
    m.sphere((36, -48, 6), 13, m.livery.accent)


LOOKS = (
    rifleman,
    sergeant,
    machine_gunner,
    anti_tank_team,
    medic,
    marksman,
    pioneer,
    armoured_trooper,
    shield_bearer,
    raider,
    pikeman,
    brute,
    crewman,
    radio,
    fallen,
)


def figure(look: Callable[[Sculpt], None], livery: Livery) -> Field:
    model = Sculpt(livery)
    look(model)
    return miniature(model)
