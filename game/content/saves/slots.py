"""The saves in the user's folder."""

import contextlib
from pathlib import Path

from game.content.data import user_saves_dir
from game.content.files import listing
from game.content.names import distinct, fold, slug

_AUTOSAVE = "autosave"


def autosave_path() -> Path:
    return user_saves_dir() / f"{_AUTOSAVE}.json"


def new_save_path(name: str) -> Path:
    """A place in the user's folder that no save has. The name may be anyone's text."""
    folder = user_saves_dir()
    taken = {_AUTOSAVE, *(fold(Path(file).stem) for file in listing(folder))}
    return folder / f"{distinct(slug(name)[:80] or 'battle', taken, '-')}.json"


def list_saves() -> list[Path]:
    """The newest first. They are not opened, so one may yet be refused."""
    found = []
    for path in map(user_saves_dir().joinpath, listing(user_saves_dir())):
        with contextlib.suppress(OSError):
            if path.suffix.lower() == ".json" and not path.name.startswith(".") and path.is_file():
                found.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(found, reverse=True)]


def latest_save() -> Path | None:
    return next(iter(list_saves()), None)
