"""The published JSON Schemas."""

import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from game.content.schemas import KINDS, schema_text
from tests.content.drafts import FORMATS

ROOT = Path(__file__).parents[2]
FILES = {
    "scenario": [*(ROOT / "maps").glob("*.toml"), FORMATS / "scenario-1.toml"],
    "cards": [*(ROOT / "assets/cards").glob("*.toml"), FORMATS / "cards-1.toml"],
}


def faults(kind, text):
    schema = json.loads(schema_text(kind))
    Draft7Validator.check_schema(schema)
    return [error.message for error in Draft7Validator(schema).iter_errors(tomllib.loads(text))]


@pytest.mark.parametrize("kind", KINDS)
def test_the_published_schema_is_current(kind):
    path = f"docs/schemas/{kind}.schema.json"
    published = json.loads((ROOT / path).read_text(encoding="utf-8"))
    assert published == json.loads(schema_text(kind)), f"run: smokeline schema {kind} > {path}"


@pytest.mark.parametrize("kind", KINDS)
def test_the_games_own_files_fit_it(kind):
    assert [fault for path in FILES[kind] for fault in faults(kind, path.read_text(encoding="utf-8"))] == []


def test_it_reaches_into_inner_tables():
    text = (FORMATS / "yard.toml").read_text(encoding="utf-8").replace('name = "Muñoz"', "colour = 1")
    assert "'colour' was unexpected" in faults("scenario", text)[0]
    assert "maximum of 50" in faults("cards", "[figures.a]\nname = 'A'\narena = { wounds = 51 }")[0]
