"""The heavy tank: slab sides, skirts over the tracks, and a square turret with a long gun."""

from tools.art.fields import Field
from tools.art.light import miniature
from tools.art.models.paints import BLACK, BRASS, CANVAS, GUNMETAL, LEATHER, STEEL, WHITE, Livery
from tools.art.models.tank import CHARRED, engine_deck, hatch, hole, mirrored, running_gear, weather
from tools.art.relief import Relief


def hull(livery: Livery) -> Field:
    model = Relief(384, 640, 2, (192, 320))
    wrecked, paint = livery is CHARRED, livery.armour * 0.88
    running_gear(model, paint, wrecked)
    model.box((0, 0, 54), (250, 560), paint, corner=6, bevel=8)
    model.plate(mirrored([(108, -296), (124, -222)]), 50, paint * 1.1, 12)
    for x in range(-84, 85, 28):  # spare track, as extra armour
        model.box((x, -262, 58), (24, 36), GUNMETAL * 0.75, bevel=3)
        model.box((x, -262, 61), (6, 28), STEEL * 0.8)
    for side in (-1, 1):
        for y in range(-216, 217, 108):
            if not (wrecked and y * side in (-108, 216)):
                model.box((side * 154, y, 48), (62, 105), paint * 1.05, bevel=5)
                model.box((side * 172, y, 49), (9, 84), livery.pale * 0.9, bevel=0.5)
                for dy in (-38, 0, 38):
                    model.sphere((side * 142, y + dy, 47), 4, paint * 1.35)
        model.disc((side * 76, -182, 62), 27, paint * 1.15, 4)
        model.box((side * 76, -182, 66), (18, 5), STEEL)
        model.ball((side * 108, -226, 56), (10, 7, 6), livery.pale if wrecked else BRASS)
    model.disc((0, 0, 58), 124, paint * 0.5, 3)
    engine_deck(model, paint)
    weather(model, "heavy hull", wrecked)
    if wrecked:
        hole(model, (-46, 196), 44)
        hole(model, (118, -120), 26)
    return miniature(model, 4)


def turret(livery: Livery) -> Field:
    model = Relief(768, 768, 2, (384, 384))
    wrecked, paint = livery is CHARRED, livery.armour * 1.12
    model.box((0, -124, 92), (150, 44), paint * 0.85, corner=6, bevel=10)
    model.rod((0, -130, 76), (0, -206, 76), 23, paint, True)
    model.rod((0, -200, 76), (0, -278 if wrecked else -360, 76), 15, paint * 1.1, True)
    if not wrecked:
        for y in (-286, -302, -318):
            model.rod((0, y, 76), (0, y - 8, 76), 15.5, WHITE, True)
        model.box((0, -360, 96), (50, 42), GUNMETAL, corner=12, bevel=9)
        for y in (-369, -353):
            model.box((0, y, 96.5), (38, 6), BLACK, bevel=0.5)
    model.plate(mirrored([(92, -112), (120, -70), (120, 104), (96, 150)]), 96, paint, 14)
    model.box((0, 166, 80), (168, 36), paint * 0.8, corner=5, bevel=4)
    model.rod((-66, 166, 76), (66, 166, 76), 14, GUNMETAL * 0.4 if wrecked else CANVAS)
    for side in (-1, 1):
        model.box((side * 38, 166, 91), (7, 30), LEATHER)
        for tube in range(4):
            y = -76 + tube * 18
            model.rod((side * 112, y, 94), (side * 136, y - 16, 102), 7, STEEL * 0.85, True)
        for y in (-92, -62):
            chevron = [(0, y), (side * 44, y + 28), (side * 44, y + 44), (0, y + 16)]
            model.paint(chevron[::side], livery.pale if wrecked else WHITE)
    model.paint([(-106, 92), (106, 92), (98, 118), (-98, 118)], livery.pale, 0.95)
    model.disc((52, 34, 112), 42, paint * 0.8, 6)
    model.ball((52, 34, 112), (28, 28, 8), livery.accent)
    model.box((52, 34, 122), (20, 5), STEEL)
    hatch(model, (-54, 34), 104, (56, 68), paint)
    weather(model, "heavy turret", wrecked)
    if wrecked:
        hole(model, (52, 34), 33)
    return miniature(model, 4)
