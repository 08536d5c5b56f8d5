"""The settings file."""

import os
import random

import pytest

from game.content.errors import InputError
from game.content.settings import Settings, load_settings, save_settings, settings_path
from tests.content.drafts import FORMATS
from tests.content.test_fuzz import mutated

SAMPLE = (FORMATS / "settings-1.toml").read_text(encoding="utf-8")
CHOSEN = Settings(
    language="es",
    volume=0.5,
    interface_scale=1.25,
    full_screen=True,
    reduced_motion=True,
    animation_speed=2,
    standing_answers={"held_shot": "always"},
    keys={"end_turn": "ñ"},
)


def write(content):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content)


def test_with_no_file_the_defaults_are_used_and_nothing_is_written(home):
    assert (load_settings().settings, load_settings().warnings, home.exists()) == (Settings(), (), False)


def test_settings_come_back_as_saved():
    save_settings(CHOSEN)
    assert load_settings().settings == CHOSEN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_another_editor_in_capitals_is_read_and_keeps_its_comments(encoding):
    write(
        SAMPLE.replace("volume", "Volume").replace("always", "ALWAYS").replace("\n", "\r\n").encode(encoding)
    )
    assert load_settings().settings == CHOSEN
    save_settings(quiet := CHOSEN.changed(volume=0.1, keys={}))
    assert load_settings().settings == quiet
    assert "Volume = 0.1 # from 0 to 1" in settings_path().read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("volume = 7", ":1: volume: should be at most 1"),
        ("\nvolum = 1", ':2: volum: unknown key "volum"; did you mean "volume"?'),
        ("volume = nan", "volume"),
        ('volume = "loud"', "should be a number"),
        ("[standing_answers]\nshield = 'maybe'", "ask, always, never"),
        ("language = ", "not valid TOML"),
        ("format = 2", "newer"),
    ],
)
def test_broken_settings_give_the_defaults_and_are_kept_aside(home, text, cause):
    for name in ("settings.broken.toml", "settings.broken-2.toml"):
        write(text.encode())
        loaded = load_settings()
        assert loaded.settings == Settings()
        assert cause in loaded.warnings[0]
        assert name in loaded.warnings[-1]
        assert (home / name).read_text() == text
    assert not load_settings().warnings


def test_a_value_that_could_not_be_read_back_cannot_be_set():
    with pytest.raises(ValueError, match="volume"):
        Settings().changed(volume=2)


def test_a_home_that_cannot_be_written_says_so(home):
    home.touch()
    assert load_settings().settings == Settings()
    with pytest.raises(InputError, match="cannot be written"):
        save_settings(CHOSEN)


def test_mutated_settings_always_load_and_can_be_saved_over():
    broken = 0
    for seed in range(int(os.environ.get("SMOKELINE_FUZZ", "60"))):
        write(mutated(SAMPLE.encode(), random.Random(seed)))
        broken += bool(load_settings().warnings)
        save_settings(CHOSEN)
        assert load_settings().settings == CHOSEN, seed
    assert broken
