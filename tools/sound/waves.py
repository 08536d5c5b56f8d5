"""The few signals that every effect is mixed from."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 22050


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def band(wave: Wave, low: float, high: float) -> Wave:
    """With soft shoulders, which do not ring."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE) + 1e-6
    gain = 1 / np.sqrt((1 + (low / hertz) ** 4) * (1 + (hertz / high) ** 4))
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def noise(rng: Generator, seconds: float, low: float, high: float) -> Wave:
    wave = band(rng.standard_normal(len(times(seconds))), low, high)
    return np.asarray(wave / (3 * wave.std()))


def glide(seconds: float, start: float, end: float) -> Wave:
    """A tone whose pitch slides evenly."""
    return np.sin(2 * np.pi * np.cumsum(np.geomspace(start, end, len(times(seconds)))) / RATE)


def struck(wave: Wave, decay: float, attack: float = 0.001) -> Wave:
    """It rises in `attack` seconds, falls by e in each `decay`, and ends at nothing."""
    t = np.arange(len(wave)) / RATE
    return np.asarray(wave * np.minimum(t / attack, 1) * np.exp(-t / decay) * (1 - (t / t[-1]) ** 4))


def swell(wave: Wave, peak: float = 0.5) -> Wave:
    """It rises smoothly until `peak`, a share of its length, and falls again."""
    along = np.interp(np.linspace(0, 1, len(wave)), (0, peak, 1), (0, 0.5, 1))
    return np.asarray(wave * np.sin(np.pi * along) ** 2)


def ring(seconds: float, decay: float, *partials: float) -> Wave:
    """Something hard that has been hit. Its higher partials die first."""
    tones = (struck(glide(seconds, hertz, hertz), decay / n**0.5) / n for n, hertz in enumerate(partials, 1))
    return mix(*((0.0, tone) for tone in tones))


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its own second."""
    mixed = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[round(start * RATE) :][: len(wave)] += wave
    return mixed


def mastered(wave: Wave, peak: float) -> NDArray[np.int16]:
    """Centred, at its loudness, and faded at both ends so that it cannot click."""
    wave = band(np.pad(wave, (0, RATE // 10)), 28, 9500)[: len(wave)]
    count = np.arange(len(wave))
    wave = wave * np.minimum(count / 16, 1) * np.minimum(count[::-1] / 220, 1)
    return np.asarray((wave / np.abs(wave).max() * peak * 32767).round(), np.int16)
