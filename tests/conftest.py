import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's folder, which no test may share with the real user."""
    monkeypatch.setenv("SMOKELINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
