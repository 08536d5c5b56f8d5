"""JSON Schemas of scenario and card files, for editors. They come from the models that read those files."""

import json
from types import ModuleType
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from game.content import card_schema, limits
from game.content.scenario import schema as scenario_schema
from game.content.toml.fields import Model

_FILES: dict[str, tuple[type[Model], ModuleType]] = {
    "scenario": (scenario_schema.ScenarioFile, scenario_schema),
    "cards": (card_schema.CardFile, card_schema),
}
KINDS = tuple(_FILES)

_NAMED = {
    ("GearTable", "grid"): "GridWeaponTable",
    ("GridTable", "pack"): "DrugTable",
    ("GridTable", "under"): "DrugTable",
}
# A bound that follows a validator comes out under pydantic's own name for it.
_BOUNDS = {"ge": "minimum", "le": "maximum"}


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def schema_text(kind: str) -> str:
    root, module = _FILES[kind]
    models = {name: cls for name, cls in vars(module).items() if name.endswith("Table") and _is_model(cls)}
    used: dict[str, Any] = {}
    schema = _table(root, models, used, keyed=root is card_schema.CardFile)
    schema["properties"] = {"format": {"const": limits.FORMAT}, **schema["properties"]}
    heading = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"Smokeline {kind} file"}
    return json.dumps(heading | schema | {"definitions": dict(sorted(used.items()))}, indent=2) + "\n"


def _is_model(value: object) -> bool:
    return isinstance(value, type) and issubclass(value, Model)


def _table(model: type[Model], models: dict[str, Any], used: dict[str, Any], keyed: bool = False) -> Any:
    """The models leave inner tables raw. That of `batteries` is BatteryTable, and so on by name."""
    schema = _tidy(model.model_json_schema(schema_generator=_Untitled))
    del schema["title"]
    schema.pop("description", None)
    for key, entry in schema["properties"].items():
        stem = key.title().replace("_", "")
        names = (f"{each}Table" for each in (stem, stem.removesuffix("s"), stem.removesuffix("ies") + "y"))
        name = _NAMED.get((model.__name__, key)) or next((name for name in names if name in models), None)
        if name is None or not (entry.get("type") == "object" or entry.get("items") == {}):
            continue
        if name not in used:
            used[name] = {}
            used[name] = _table(models[name], models, used)
        inner = {"$ref": f"#/definitions/{name}"}
        if entry["type"] == "array":
            entry["items"] = inner
        else:
            schema["properties"][key] = {"type": "object", "additionalProperties": inner} if keyed else inner
    return schema


def _tidy(node: Any) -> Any:
    """As draft 7, which every TOML editor reads, and without null, which TOML lacks."""
    if isinstance(node, list):
        return [_tidy(item) for item in node]
    if not isinstance(node, dict):
        return node
    names = _BOUNDS | {"prefixItems": "items"}
    tidy = {names.get(key, key): _tidy(value) for key, value in node.items() if value is not None}
    choices = [choice for choice in tidy.get("anyOf", ()) if choice != {"type": "null"}]
    if len(choices) == 1:
        del tidy["anyOf"]
        return choices[0] | tidy
    return tidy
