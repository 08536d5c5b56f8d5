"""The engine's values as JSON data.

A value is written beside the one that it is `like`, such as the table one event earlier, and only what
differs is kept. A dataclass with nothing to be like is tagged, and differs from its defaults.
"""

import base64
import json
from collections.abc import Mapping
from dataclasses import MISSING, is_dataclass
from enum import Enum
from fractions import Fraction
from typing import Any

from game.content.saves.classes import TAG, Part, defaults, tag
from game.rules.rulesets import RULESETS

_PLAIN = (type(None), bool, int, float, str)
_COMPARED = (*_PLAIN, tuple, frozenset)  # anything else is quicker to walk, passing over what is shared
_RULESET_NAMES = {type(ruleset): name for name, ruleset in RULESETS.items()}

dumps = json.JSONEncoder(separators=(",", ":"), sort_keys=True, allow_nan=False).encode


class Encoder:
    def __init__(self) -> None:
        self.parts: list[str] = []  # as JSON; each refers only to those before it
        self._by_text: dict[str, int] = {}
        self._by_identity: dict[int, tuple[int, object]] = {}  # holding the object keeps its id its own

    def encode(self, value: Any, like: Any = MISSING) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind is tuple:
            before = like if type(like) is tuple else ()
            return [self.encode(x, before[i] if i < len(before) else MISSING) for i, x in enumerate(value)]
        if kind in _RULESET_NAMES:
            return _RULESET_NAMES[kind]
        if is_dataclass(kind):
            if value is like:
                return {}
            return {TAG: self._part(value)} if isinstance(value, Part) else self._object(value, like)
        if isinstance(value, Mapping):
            return self._mapping(value, like if isinstance(like, Mapping) else {})
        if kind is frozenset:
            return sorted(map(self.encode, value), key=dumps)
        if kind is bytes:
            return base64.b64encode(value).decode()
        if isinstance(value, Enum | Fraction):
            return value.name if isinstance(value, Enum) else str(value)
        raise TypeError(f"a save cannot hold a {kind.__name__}")

    def _object(self, value: Any, like: Any) -> dict[str, Any]:
        kind: type = type(value)
        alike = type(like) is kind
        data: dict[str, Any] = {} if alike else {TAG: tag(kind)}
        for name, default in defaults(kind).items():
            new, old = getattr(value, name), getattr(like, name) if alike else default
            if new is old or ((type(new) in _COMPARED or not new) and new == old):
                continue
            if (written := self.encode(new, old if alike else MISSING)) != {}:
                data[name] = written
        return data

    def _mapping(self, value: Mapping[Any, Any], like: Mapping[Any, Any]) -> Any:
        """Pairs, in order; or an object of the changed entries, if the keys are the same names as before."""
        if like and list(value) == list(like) and all(type(key) is str for key in value):
            changed = (
                (key, self.encode(new, like[key])) for key, new in value.items() if new is not like[key]
            )
            return {key: written for key, written in changed if written != {}}
        return [[self.encode(key), self.encode(new, like.get(key, MISSING))] for key, new in value.items()]

    def _part(self, value: object) -> int:
        if id(value) not in self._by_identity:
            text = dumps(self._object(value, MISSING))
            if text not in self._by_text:
                self._by_text[text] = len(self.parts)
                self.parts.append(text)
            self._by_identity[id(value)] = self._by_text[text], value
        return self._by_identity[id(value)][0]
