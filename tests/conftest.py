import os

import pytest

from game.content.language import speak

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"  # whatever the machine speaks, here and in the commands that tests run


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user's folder, which no test may share with the real user."""
    monkeypatch.setenv("SMOKELINE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def english():
    """A test that speaks another language does not pass it on to the next."""
    yield
    speak("en")
