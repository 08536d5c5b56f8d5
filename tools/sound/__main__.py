"""Rewrite the sound effects: `python -m tools.sound`."""

import wave
import zlib
from pathlib import Path

import numpy as np

from tools.sound.effects import PEAKS
from tools.sound.waves import RATE, mastered

FOLDER = Path(__file__).resolve().parents[2] / "assets" / "sound"


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for effect, peak in PEAKS.items():
        samples = mastered(effect(np.random.default_rng(zlib.crc32(effect.__name__.encode()))), peak)
        with wave.open(str(FOLDER / f"{effect.__name__}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(samples.astype("<i2").tobytes())


if __name__ == "__main__":
    main()
