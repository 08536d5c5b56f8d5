"""Smoke, fire and the marks that they leave."""

import math

import numpy as np

from tools.art.fields import Field, Random, blur, fractal, grid, mix, ramp, rgb, seeded, with_alpha
from tools.art.light import facing, miniature
from tools.art.relief import Relief

SIZE = 256
FLAME_FRAMES = 8
# Each tongue's place across, its foot, its height and its half width.
_TONGUES = (-44, 50, 96, 24), (42, 52, 104, 25), (-16, 44, 138, 30), (16, 56, 150, 32), (-8, 74, 92, 34)


def _polar(size: int) -> tuple[Field, Field]:
    """Each pixel's distance from the centre, which is 1 at the border, and its bearing."""
    x, y = (axis / (size / 2) - 1 for axis in grid((size, size)))
    return np.hypot(x, y), np.arctan2(x, -y)


def _gradient(value: Field, stops: dict[float, str]) -> Field:
    colours = np.array([rgb(code) for code in stops.values()])
    return np.dstack([np.interp(value, list(stops), colours[:, channel]) for channel in range(3)])


def _billows(rng: Random) -> Field:
    """The height of a cauliflower: lobes that bud smaller lobes, twice over."""
    lobes = [(0.0, 0.0, 8.0, 54.0)]
    start = rng.uniform(0, math.tau)
    for index in range(7):
        turn, out = start + math.tau * index / 7 + rng.uniform(-0.3, 0.3), rng.uniform(50, 64)
        lobes.append((math.cos(turn) * out, math.sin(turn) * out, rng.uniform(0, 16), rng.uniform(28, 38)))
    parents = lobes.copy()
    for buds in (7, 4):
        children = []
        for px, py, pz, radius in parents:
            for _ in range(buds):
                turn, lift = rng.uniform(0, math.tau), rng.uniform(0, 0.95)
                size = radius * rng.uniform(0.36, 0.56)
                out = radius - size * 0.45
                flat = out * math.sqrt(1 - lift**2)
                children.append(
                    (px + math.cos(turn) * flat, py + math.sin(turn) * flat, pz + out * lift, size)
                )
        lobes += children
        parents = children
    x, y = (axis - SIZE / 2 + 1.6 * fractal(rng, (SIZE, SIZE), 22) for axis in grid((SIZE, SIZE)))
    height = np.zeros((SIZE, SIZE), np.float32)
    for px, py, pz, radius in lobes:
        depth = radius**2 - (x - px) ** 2 - (y - py) ** 2
        height = np.maximum(height, (pz + np.sqrt(np.maximum(depth, 0))) * (depth > 0))
    return height


def _curled(rng: Random, field: Field, amount: float) -> Field:
    """Stir a field, as eddies do."""
    x, y = (axis + amount * fractal(rng, field.shape, 30, 2) for axis in grid(field.shape))
    return blur(field[y.astype(int) % SIZE, x.astype(int) % SIZE], 1)


def puff(number: int) -> Field:
    rng = seeded(f"puff {number}")
    height = _billows(rng)
    # Light spreads inside smoke, so most of the shading comes from a blurred shape.
    light = sum(
        (
            weight * facing(blur(height, radius), 0.8, 1.6)
            for radius, weight in ((2, 0.24), (5, 0.34), (14, 0.42))
        ),
        -0.2 * ramp(blur(height, 6) - height, 0, 9),
    )
    colour = _gradient(
        light, {-0.5: "#838a97", 0.2: "#a9afb8", 0.75: "#d3d5d6", 1.1: "#efece5", 1.4: "#fffcf3"}
    )
    wisps = _curled(rng, fractal(rng, height.shape, 22, 4), 11)
    body = ramp(blur(height, 5) + wisps * 4, 4, 58)
    haze = ramp(_curled(rng, blur(height, 12), 9) * (1 + 0.35 * wisps), 0, 32) * 0.5
    return with_alpha(colour, (1 - (1 - body * 0.92) * (1 - haze)) * ramp(_polar(SIZE)[0], 0.96, 0.8))


def fireball() -> Field:
    rng = seeded("fireball")
    height = _billows(rng)
    reach = _polar(SIZE)[0]
    heat = 1.08 - reach * 0.95 + (height - blur(height, 8)) * 0.022 + 0.05 * fractal(rng, height.shape, 16)
    stops = {
        0.1: "#3a241d",
        0.3: "#9c2d14",
        0.48: "#ee6a1a",
        0.68: "#ffb534",
        0.88: "#ffec9a",
        1.05: "#fffdf0",
    }
    body = ramp(blur(height, 3), 1, 34)
    glow = ramp(reach, 0.97, 0.5) * 0.5
    return with_alpha(mix(rgb("#ff8a26"), _gradient(heat, stops), body), np.maximum(body, glow))


def flames(frame: int) -> Field:
    """Tongues that rise from a bed of embers. The same noise scrolls through them, so the frames loop."""
    rng, shape = seeded("flames"), (SIZE, SIZE)
    sway, licks = (
        np.roll(fractal(rng, shape, size, 2, 0.6), -frame * SIZE // FLAME_FRAMES, axis=0) for size in (64, 36)
    )
    x, y = (axis - SIZE / 2 for axis in grid(shape))
    heat = np.zeros(shape, np.float32)
    for index, (left, foot, tall, wide) in enumerate(_TONGUES):
        pulse = 1 + 0.16 * math.sin(math.tau * (frame / FLAME_FRAMES + index * 0.38))
        up = np.clip((foot - y) / (tall * pulse), 0, 1)
        girth = wide * 2.6 * np.sqrt(up) * (1 - up) + 1e-3
        heat = np.maximum(
            heat, (1 - np.abs(x - left + sway * 13 * up) / girth) * (1 - 0.55 * up) * (girth > 0.01)
        )
    heat *= 1 + 0.2 * licks
    colour = _gradient(heat, {0: "#b92c10", 0.2: "#f2661a", 0.45: "#ffb02e", 0.7: "#ffe582", 0.95: "#fffbe6"})
    body, reach = ramp(heat, 0, 0.16), np.hypot(x, (y - 24) * 1.2) + 4 * sway
    embers = ramp(fractal(rng, shape, 7, 2), 0.7, 1.4) * ramp(reach, 84, 50)
    bed = mix(mix(rgb("#ff7a1e"), rgb("#33170f"), ramp(reach, 88, 56)), rgb("#ff9a30"), embers)
    glow = ramp(reach, 118, 40) * 0.75 * ramp(_polar(SIZE)[0], 1, 0.85)
    return with_alpha(mix(bed, colour, body), np.maximum(body, glow))


def breach() -> Field:
    """Where a shell went through armour: bright torn edges in a splash of soot."""
    rng = seeded("breach")
    reach, bearing = _polar(SIZE)
    torn = reach + 0.16 * _rays(rng, bearing, 17) - 0.08
    colour = _gradient(
        torn, {0.2: "#080707", 0.26: "#5a2a14", 0.29: "#d8d2c4", 0.35: "#8a5a36", 0.42: "#171412"}
    )
    splash = reach - 0.22 * _rays(rng, bearing, 44) + 0.03 * fractal(rng, reach.shape, 10, 2)
    return with_alpha(colour, np.maximum(ramp(splash, 0.8, 0.3) * 0.92, ramp(torn, 0.44, 0.38)))


def scrap() -> Field:
    """Running gear that has been shot away: torn plates and a wheel, in a pool of oil."""
    rng, model = seeded("scrap"), Relief(SIZE, SIZE, 2, (SIZE / 2, SIZE / 2))
    for _ in range(7):
        model.disc((rng.uniform(-20, 40), rng.uniform(-56, 56), 1), rng.uniform(22, 40), rgb("#1d1b1a"))
    for index in range(8):
        at = 26 - 1.5 * index**2 + rng.uniform(-5, 5), 72 - index * 23, 8 + index
        model.box(at, (62, 17), rgb("#8b8882"), -index * 8 + rng.uniform(-12, 12), bevel=4)
    model.disc((-62, 62, 14), 30, rgb("#34312e"), 6)
    model.disc((-62, 62, 17), 18, rgb("#85502e"), 3)
    model.disc((-62, 62, 20), 6, rgb("#b5b1a8"))
    return miniature(model, 3)


def _rays(rng: Random, bearing: Field, count: int) -> Field:
    return np.asarray(
        np.interp(bearing, np.arange(count) * math.tau / count, rng.random(count), period=math.tau)
    )


def crater() -> Field:
    rng = seeded("crater")
    reach, bearing = _polar(SIZE)
    clods = fractal(rng, reach.shape, 9, 2)
    rough = reach + 0.022 * fractal(rng, reach.shape, 30)
    rim = np.exp(-(((rough - 0.44) / 0.11) ** 2))
    height = rim * (9 + clods * 1.6) - 26 * ramp(rough, 0.44, 0) + clods * 0.5
    earth = _gradient(
        rough, {0: "#1b1714", 0.28: "#3a2e23", 0.44: "#6f5a40", 0.58: "#2e261e", 0.8: "#1d1a17"}
    )
    colour = earth * (0.4 + 0.65 * np.maximum(facing(height, 0.9), 0))[..., None]
    thrown = rough - 0.16 * _rays(rng, bearing, 60) + clods * 0.03
    scorch = ramp(thrown, 0.84, 0.36) * 0.85 * ramp(reach, 0.98, 0.85)
    return with_alpha(colour, np.maximum(scorch, ramp(rough, 0.56, 0.48)))


def flash() -> Field:
    x, y = (axis - 64 for axis in grid((128, 128)))
    heat = np.zeros((128, 128), np.float32)
    for angle, length, width in ((0, 61, 15), (-84, 25, 7), (84, 25, 7)):
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        along = np.clip((x * sin - y * cos + 2) / length, 0, 1)
        girth = width * 2.6 * np.sqrt(along) * (1 - along) + 1e-3
        heat = np.maximum(heat, (1 - np.abs(x * cos + y * sin) / girth) * (1 - 0.5 * along))
    heat = np.maximum(heat, 1 - np.hypot(x, y + 9) / 15)
    heat *= 1 + 0.25 * fractal(seeded("flash"), heat.shape, 9, 2, 0.4)
    colour = _gradient(heat, {0: "#ff8a26", 0.25: "#ffc844", 0.55: "#fffbe6"})
    glow = ramp(np.hypot(x, (y + 16) * 0.8), 36, 0) * 0.45
    return with_alpha(colour, np.maximum(ramp(heat, 0, 0.2), glow))
