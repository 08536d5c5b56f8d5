"""The README's animated picture, and the command that films it."""

from contextlib import closing
from itertools import islice
from pathlib import Path

from PIL import Image, ImageChops

from tools import film

ROOT = Path(__file__).parents[2]
MAP = 0, 200, 950, 620  # below the banner


def test_the_command_films_a_loop_in_which_the_smoke_moves(tmp_path):
    with closing(film.frames()) as frames:
        shots = list(islice(frames, 0, 31, 30))
    assert shots[0].size == (1280, 720)
    changed = ImageChops.difference(*shots).crop(MAP).convert("L").histogram()[40:]
    assert sum(changed) > 5000
    film.save_loop([shot.reduce(8) for shot in shots], tmp_path / "loop.webp")
    with Image.open(tmp_path / "loop.webp") as loop:
        assert loop.n_frames > len(shots) and loop.info["loop"] == 0


def test_the_readme_opens_with_a_light_loop():
    opening = (ROOT / "README.md").read_text(encoding="utf-8").split("```")[0]
    assert "(docs/smoke.webp)" in opening
    assert (ROOT / "docs" / "smoke.webp").stat().st_size < 3_000_000
    with Image.open(ROOT / "docs" / "smoke.webp") as loop:
        assert loop.n_frames > 100 and loop.info["loop"] == 0
