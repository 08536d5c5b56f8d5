import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test reads or writes the real user's folder."""
    monkeypatch.setenv("SMOKELINE_HOME", str(tmp_path_factory.mktemp("home")))
