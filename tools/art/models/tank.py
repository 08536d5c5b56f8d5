"""The medium tank. Hull and turret share an origin, which is the turret's pivot."""

import math

import numpy as np

from tools.art.fields import Field, fractal, grid, mix, ramp, rgb, seeded
from tools.art.light import miniature
from tools.art.models.paints import BLACK, BRASS, CANVAS, GUNMETAL, LEATHER, OLIVE, STEEL, WHITE, WOOD, Livery
from tools.art.relief import Point, Relief

CHARRED = Livery(rgb("#4a4541"), rgb("#4a4541"), rgb("#7a726a"), rgb("#5d5750"))
RUST = rgb("#85502e")
MUD = rgb("#857352")
SOOT = rgb("#121110")


def hull(livery: Livery) -> Field:
    model = Relief(384, 640, 2, (192, 320))
    wrecked = livery is CHARRED
    running_gear(model, livery.armour, wrecked)
    _fighting_deck(model, livery)
    engine_deck(model, livery.armour)
    if not wrecked:
        _stowage(model)
    weather(model, "hull", wrecked)
    if wrecked:
        hole(model, (40, 190), 46)
        hole(model, (-70, -205), 24)
    return miniature(model, 4)


def turret(livery: Livery) -> Field:
    model = Relief(768, 768, 2, (384, 384))
    wrecked = livery is CHARRED
    paint = livery.armour * 1.22
    _gun(model, paint, wrecked)
    outline = mirrored([(52, -112), (98, -58), (108, 20), (92, 92), (56, 126)])
    model.plate(outline, 90, paint, 22)
    model.box((0, 134, 70), (104, 38), paint * 0.85, corner=6, bevel=5)
    for side in (-1, 1):
        model.box((side * 30, 136, 72), (6, 36), LEATHER)
        for tube in range(3):
            x, y = side * (82 + tube * 8), -62 + tube * 19
            model.rod((x, y, 88), (x + side * (16 + tube * 4), y - 20 + tube * 4, 96), 7, STEEL * 0.85, True)
        model.box((side * 34, -66, 96), (22, 12), paint * 0.8)
    band = [(-88, 66), (88, 66), (83, 88), (-83, 88)]
    model.paint(band, livery.pale, 0.95)
    for side in (-1, 1):
        chevron = [(0, -66), (side * 30, -40), (side * 30, -24), (0, -50)]
        model.paint(chevron[::side], livery.pale if wrecked else WHITE)
    model.disc((-40, 20, 104), 38, paint * 0.85, 5)
    for index in range(8):
        turn = index * math.tau / 8
        at = -40 + 31 * math.cos(turn), 20 + 31 * math.sin(turn), 106
        model.box(at, (6, 12), BLACK, math.degrees(turn), bevel=1)
    model.ball((-40, 20, 106), (25, 25, 7), livery.accent)
    model.box((-40, 20, 115), (18, 5), STEEL)
    hatch(model, (44, 22), 98, (46, 54), paint)
    model.rod((62, -6, 104), (62, -62, 104), 4, BLACK)
    model.box((62, -8, 111), (13, 28), GUNMETAL)
    weather(model, "turret", wrecked)
    if wrecked:
        hole(model, (-40, 20), 30)
    else:
        model.rod((66, 96, 92), (88, 168, 130), 1.6, STEEL)
    return miniature(model, 4)


def mirrored(right: list[Point]) -> list[Point]:
    return right + [(-x, y) for x, y in reversed(right)]


def _gun(model: Relief, paint: Field, wrecked: bool) -> None:
    model.box((0, -114, 88), (84, 44), paint * 0.9, corner=12, bevel=12)
    model.rod((0, -120, 76), (0, -176, 76), 19, paint, True)
    model.rod((28, -130, 76), (28, -158, 76), 4, BLACK, True)
    if wrecked:
        model.rod((0, -170, 76), (0, -250, 76), 12.5, paint)
        model.rod((0, -250, 76), (24, -312, 66), 12, paint, True)
        return
    model.rod((0, -170, 76), (0, -350, 76), 12.5, paint * 1.1, True)
    model.rod((0, -236, 76), (0, -272, 76), 16, paint, True)
    for y in (-300, -316):
        model.rod((0, y, 76), (0, y - 8, 76), 13, WHITE, True)
    model.box((0, -356, 94), (38, 36), GUNMETAL, corner=7, bevel=8)
    for y in (-363, -350):
        model.box((0, y, 94.5), (28, 5), BLACK, bevel=0.5)


def hatch(model: Relief, at: Point, top: float, size: Point, paint: Field) -> None:
    model.box((*at, top), size, paint * 1.08, corner=12, bevel=4)
    model.box((at[0], at[1] - size[1] / 5, top + 4), (16, 4), STEEL)
    for side in (-1, 1):
        model.box((at[0] + side * 11, at[1] + size[1] / 2, top + 2), (9, 12), paint * 0.75)


def running_gear(model: Relief, paint: Field, wrecked: bool) -> None:
    rng = seeded("tracks")
    for side in (-1, 1):
        x = side * 145
        model.box((x, 0, 8), (66, 596), BLACK * 0.7, corner=10)
        for y in range(-294, 295, 21):
            thrown = wrecked and side < 0 and y < -120
            if thrown and rng.random() < 0.35:
                continue
            angle = rng.uniform(-16, 16) if thrown else 0
            model.box((x, y, 18), (74, 16), rgb("#5d5b58"), angle, corner=3, bevel=3)
            model.box((x, y - 2, 22), (62, 5), rgb("#96948e"), angle)
        for y in range(-188, 189, 94):
            if not (wrecked and rng.random() < 0.4):
                model.box((side * 132, y, 34), (54, 92), paint * 0.85, bevel=4)
                for dy in (-36, 36):
                    model.sphere((side * 150, y + dy, 33), 3, paint * 1.2)


def _fighting_deck(model: Relief, livery: Livery) -> None:
    paint = livery.armour
    model.box((0, 0, 30), (222, 572), paint * 0.8, corner=10, bevel=8)
    model.plate(mirrored([(84, -280), (120, -196), (120, 250), (102, 280)]), 52, paint, 15)
    model.plate(mirrored([(92, -206), (112, -170), (112, 100)]), 58, paint * 1.03, 6)
    model.disc((0, 0, 60), 116, paint * 0.5, 3)
    for side in (-1, 1):
        hatch(model, (side * 56, -158), 66, (52, 48), paint)
        model.box((side * 56, -196, 64), (32, 9), BLACK)
        model.box((side * 60, -286, 42), (14, 26), GUNMETAL, corner=5)
        model.box((side * 104, -250, 58), (24, 22), paint * 0.7, corner=7, bevel=4)
        model.ball((side * 104, -261, 56), (9, 6, 5), livery.pale if livery is CHARRED else BRASS * 1.1)
        chevron = [(0, -264), (side * 62, -236), (side * 62, -216), (0, -244)]
        model.paint(chevron[::side], livery.pale, 0.95)
        for y in range(-110, 250, 30):
            model.sphere((side * 102, y, 58 if y < 100 else 52), 3, paint * 1.25)


def engine_deck(model: Relief, paint: Field) -> None:
    for side in (-1, 1):
        model.box((side * 52, 196, 57), (78, 112), paint * 0.9, corner=5)
        model.box((side * 52, 196, 57.5), (64, 98), BLACK * 0.6, bevel=0.5)
        for y in range(154, 242, 12):
            model.box((side * 52, y, 62), (64, 6), paint * 0.95)
        model.disc((side * 76, 120, 58), 10, GUNMETAL)
        model.rod((side * 28, 282, 44), (side * 84, 282, 44), 13, RUST, True)
        model.rod((side * 72, 286, 46), (side * 72, 308, 46), 7, BLACK * 1.5, True)
        model.stain((side * 72, 270), 50, SOOT, 0.45)


def _stowage(model: Relief) -> None:
    model.rod((-140, -60, 38), (-140, 50, 38), 4, WOOD)
    model.box((-140, -74, 42), (24, 36), STEEL * 0.85, corner=9, bevel=4)
    model.rod((-139, 118, 40), (-139, 204, 40), 16, CANVAS)
    for y in (132, 190):
        model.box((-139, y, 57), (30, 6), LEATHER)
    for y in (150, 196):
        model.box((139, y, 52), (30, 42), OLIVE, corner=5, bevel=4)
        model.box((139, y, 55), (6, 24), OLIVE * 0.7)
    model.box((139, -150, 50), (32, 74), WOOD * 0.75, bevel=3)
    for y in (-172, -128):
        model.box((139, y, 51), (33, 5), BLACK)


def weather(model: Relief, part: str, wrecked: bool) -> None:
    rng = seeded(part)
    blotches, flecks = fractal(rng, model.shape, 120), fractal(rng, model.shape, 12, 2)
    if wrecked:
        model.colour = mix(model.colour, RUST, 0.6 * ramp(blotches + flecks * 0.3, 0, 1.4))
        model.colour = mix(model.colour, SOOT, 0.7 * ramp(blotches + flecks * 0.15, -0.1, -1.6))
        return
    model.colour *= (1 - 0.17 * ramp(blotches, 0.3, 0.38))[..., None]
    low = ramp(model.height, 46, 10)
    model.colour = mix(model.colour, MUD, low * 0.45 * ramp(flecks * 0.5 - blotches, -1, 1.5))


def hole(model: Relief, at: Point, radius: float) -> None:
    model.stain(at, radius * 2.6, SOOT, 0.8)
    x, y = grid(model.shape)
    reach = np.hypot(x / model.scale - model.origin[0] - at[0], y / model.scale - model.origin[1] - at[1])
    reach = reach / radius + 0.13 * fractal(seeded("hole"), model.shape, 22, 2)
    model.colour = mix(model.colour, RUST * 1.2, ramp(reach, 1.2, 1.05) * 0.8)
    model.colour = mix(model.colour, SOOT, ramp(reach, 1, 0.95))
    model.height += (20 - model.height) * ramp(reach, 1, 0.9)
