"""Where the built-in files and the user's own are kept."""

import os
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def data_dir(name: Literal["assets", "maps"]) -> Path:
    """A wheel carries the folder inside the package; a checkout has it beside the package."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


def user_dir() -> Path:
    """The user's own folder, which may not exist yet."""
    if home := os.environ.get("SMOKELINE_HOME"):
        return Path(os.path.expanduser(home))
    return platformdirs.user_data_path("smokeline", appauthor=False)


def user_config_dir() -> Path:
    if os.environ.get("SMOKELINE_HOME"):
        return user_dir()
    return platformdirs.user_config_path("smokeline", appauthor=False)


def user_saves_dir() -> Path:
    return user_dir() / "saves"


def user_scenarios_dir() -> Path:
    return user_dir() / "scenarios"
