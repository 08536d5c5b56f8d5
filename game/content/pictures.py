"""The game's own pictures, and writing one out."""

from pathlib import Path

from game.content.data import data_dir
from game.content.writing import write_file


def picture_bytes(name: str) -> bytes | None:
    """A PNG under assets/art, or None. A name may come from a user's card, so it cannot leave that folder."""
    folder, _, stem = name.partition("/")
    if not (stem or folder).replace("-", "").replace("_", "").isalnum():
        return None
    try:
        return (data_dir("assets") / "art" / f"{name}.png").read_bytes()
    except OSError:
        return None


def write_picture(path: Path, png: bytes) -> None:
    write_file(path, png)
