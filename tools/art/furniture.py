"""The table, the open door and the game's badge."""

import numpy as np

from tools.art.effects import puff
from tools.art.fields import Field, fractal, grid, mix, noise, ramp, rgb, seeded, shrink, with_alpha
from tools.art.light import daylight
from tools.art.maps.works import TIMBER
from tools.art.models.paints import BRASS, LIVERIES
from tools.art.models.tank import hull, turret
from tools.art.relief import Relief


def table() -> Field:
    rng = seeded("table")
    shape = 512, 512
    y = grid(shape)[1]
    boards = []
    for _ in range(4):
        rings = np.sin(y * 0.55 + 5 * noise(rng, shape, 42, 5))
        tone = 0.13 * rings + 0.13 * fractal(rng, shape, 4, 2, 24) + 0.14 * noise(rng, shape, 40, 6)
        boards.append(mix(rgb("#241710"), rgb("#45301f"), tone + rng.uniform(0.42, 0.58))[:128])
    joint = ramp(np.abs(y % 128 - 64), 61.5, 63.5)
    return np.asarray(np.concatenate(boards) * (1 - 0.5 * joint)[..., None])


def open_door() -> Field:
    model = Relief(64, 64)
    model.colour[:] = rgb("#6a6250")
    for x, y, width, tone in ((16, 8, 31, 1), (48, 8, 31, 0.94), (32, 56, 63, 0.97)):
        model.box((x, y, 2), (width, 15), rgb("#8c877b") * tone)
    model.box((32, 32, 4), (63, 31), rgb("#a39b88"), bevel=3)
    for x in (3, 61):
        model.box((x, 32, 14), (6, 38), TIMBER * 0.6)
    model.box((10, 47, 14), (7, 32), rgb("#b5702f"), -8)
    return daylight(model)


def _centred(picture: Field, size: int) -> Field:
    down, across = ((size - side) // 2 for side in picture.shape[:2])
    return np.pad(picture, ((down, down), (across, across), (0, 0)))


def badge() -> Field:
    """A tank on a brass-rimmed base, coming out of the smoke."""
    x, y = grid((256, 256))
    reach = np.hypot(x - 128, y - 128)
    colour = mix(rgb("#5f7a3a"), rgb("#2c3a22"), ramp(reach, 20, 130))
    body, top = (shrink(_centred(part(LIVERIES[0]), 768), 3) for part in (hull, turret))
    layers = (
        (body, 0, 24),
        (top, 0, 24),
        (shrink(puff(0), 2), -62, 44),
        (shrink(puff(1), 2), 60, 58),
        (puff(2), -8, 142),
    )
    for picture, dx, dy in layers:
        placed = _centred(picture, 640)[192 - dy : 448 - dy, 192 - dx : 448 - dx]
        colour = mix(colour, placed[..., :3], placed[..., 3])
    colour = mix(colour, BRASS * (1.1 - (x + y) / 1000)[..., None], ramp(reach, 111, 113))
    return shrink(with_alpha(colour, ramp(reach, 127, 125)), 2)
