"""Turn a relief into a picture. The sun is always at the top left."""

import numpy as np

from tools.art.fields import Field, blur, mix, ramp, rgb, shrink, with_alpha
from tools.art.relief import Relief

SUNLIGHT = np.array([1.04, 1.01, 0.94], np.float32)
SHADE = np.array([0.50, 0.56, 0.68], np.float32)
INK = rgb("#14130f")
SHADOW_DROP = 1.65  # height that a shadow loses for each pixel down and to the right


def facing(height: Field, lean: float, steepest: float = 2.5) -> Field:
    """How squarely the surface meets a light that leans to the top left. Level ground gives 1."""
    down, right = (np.clip(slope, -steepest, steepest) for slope in np.gradient(height))
    return np.asarray((1 + lean * (down + right)) / np.sqrt(1 + down**2 + right**2))


def daylight(relief: Relief) -> Field:
    """Light scenery, with cast shadows and darkened nooks."""
    height = relief.height
    ceiling = height.copy()
    for y in range(1, len(height)):
        np.maximum(ceiling[y, 1:], ceiling[y - 1, :-1] - SHADOW_DROP, out=ceiling[y, 1:])
    shadow = blur(ramp(ceiling - height, 1, 12), 2)
    nooks = 0.22 * ramp(blur(height, 3) - height, 0, 8) + 0.24 * ramp(blur(height, 13) - height, 0, 24)
    form = (0.48 + 0.52 * np.maximum(facing(height, 0.85, 1.6), -0.2)) * (1 - nooks)
    return np.asarray(relief.colour * form[..., None] * mix(SUNLIGHT, SHADE, shadow))


def miniature(relief: Relief, outline: int = 3) -> Field:
    """Light a model from nearly overhead, so that it may turn, then wash, drybrush and outline it."""
    scale = relief.scale
    height = relief.height * scale
    form = facing(blur(height, 1), 0.1)
    hollow = (blur(height, scale) - height) / scale
    wash = 0.5 * ramp(hollow, 0.15, 2.2) + 0.3 * ramp((blur(height, 4 * scale) - height) / scale, 0, 9)
    colour = relief.colour * ((0.42 + 0.66 * form) * (1 - wash))[..., None]
    colour = mix(colour, relief.colour * 0.8 + 0.38, 0.4 * ramp(-hollow, 0.1, 1.6) * ramp(form, 0.4, 0.8))
    edge = ramp(blur(relief.alpha, outline * scale * 2 // 3), 0.015, 0.06)
    return shrink(with_alpha(mix(INK, colour, relief.alpha), np.maximum(edge, relief.alpha)), scale)
