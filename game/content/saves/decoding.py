"""JSON data as the engine's values. Type hints say what may stand where, so a file chooses no code."""

import base64
import math
import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, is_dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAlias, Union, get_args, get_origin

from game.content.errors import quoted
from game.content.language import msg, tr
from game.content.saves.classes import TAG, Part, defaults, family, hints
from game.rules.core.ruleset import Ruleset
from game.rules.rulesets import RULESETS

# (data, the value that it is like, the parts read so far) to the value
Reader: TypeAlias = Callable[[Any, Any, list[Any]], Any]

_NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_FRACTION = re.compile(r"-?[0-9]{1,99}(/[1-9][0-9]{0,99})?")


class Nonsense(Exception):
    """`keys` lead to the value at fault, and are filled in on the way out."""

    def __init__(self, cause: str, *keys: str | int) -> None:
        super().__init__(cause)
        self.cause = cause
        self.keys = keys

    def within(self, *keys: str | int) -> "Nonsense":
        self.keys = (*keys, *self.keys)
        return self


class Decoder:
    def __init__(self) -> None:
        self.parts: list[Any] = []

    def add_part(self, data: Any) -> None:
        self.parts.append(self.decode(Part, data, MISSING, "parts", len(self.parts)))

    def decode(self, hint: Any, data: Any, like: Any, *keys: str | int) -> Any:
        try:
            return reader(hint)(data, like, self.parts)
        except Nonsense as fault:
            raise fault.within(*keys) from None


@cache
def reader(hint: Any) -> Reader:
    """Raises TypeError for a hint that a save cannot hold."""
    origin, args = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return _union(args)
    if origin is Literal:
        return _named({arg: arg for arg in args})
    if origin is tuple:
        return _tuple(args)
    if origin is frozenset:
        each = _tuple((args[0], ...))
        return lambda data, like, parts: frozenset(each(data, MISSING, parts))
    if origin in (Mapping, dict):
        return _mapping(*args)
    if hint is Ruleset:
        return _named(RULESETS)
    if hint in _SCALARS:
        return _scalar(*_SCALARS[hint])
    if isinstance(hint, type) and issubclass(hint, Enum):
        return _named(hint.__members__)
    if isinstance(hint, type) and is_dataclass(hint):
        return _object((hint,))
    raise TypeError(f"a save cannot hold a {hint}")


_SCALARS: Mapping[Any, tuple[str, Callable[[Any], object], Callable[[Any], Any] | None]] = {
    NoneType: ("null", lambda data: data is None, None),
    bool: (msg("true or false"), lambda data: type(data) is bool, None),
    int: (msg("a whole number"), lambda data: isinstance(data, int), int),
    float: (msg("a number"), lambda data: isinstance(data, int | float) and math.isfinite(data), None),
    str: (msg("plain text"), lambda data: type(data) is str and not _NOT_TEXT.search(data), None),
    bytes: ("base64", lambda data: type(data) is str, lambda data: base64.b64decode(data, validate=True)),
    Fraction: (msg("a fraction"), lambda data: type(data) is str and _FRACTION.fullmatch(data), Fraction),
}


def _scalar(what: str, fits: Callable[[Any], object], convert: Callable[[Any], Any] | None) -> Reader:
    def read(data: Any, like: Any, parts: list[Any]) -> Any:
        try:
            if fits(data):
                return convert(data) if convert else data
        except (ValueError, OverflowError):
            pass
        raise Nonsense(tr("should be {expected}", expected=tr(what)))

    return read


def _named(values: Mapping[Any, Any]) -> Reader:
    def read(data: Any, like: Any, parts: list[Any]) -> Any:
        if isinstance(data, list | dict) or data not in values:
            raise Nonsense(tr("should be one of {choices}", choices=", ".join(map(str, values))))
        return values[data]

    return read


def _union(members: tuple[Any, ...]) -> Reader:
    classes = tuple(member for member in members if isinstance(member, type) and is_dataclass(member))
    others = [reader(member) for member in members if member not in classes and member is not NoneType]
    objects = [_object(classes)] if classes else []
    optional = NoneType in members

    def read(data: Any, like: Any, parts: list[Any]) -> Any:
        if data is None and optional:
            return None
        faults = []
        for attempt in objects + others if type(data) is dict else others + objects:
            try:
                return attempt(data, like, parts)
            except Nonsense as fault:
                faults.append(fault)
        raise max(faults, key=lambda fault: len(fault.keys))

    return read


def _tuple(args: tuple[Any, ...]) -> Reader:
    repeats = args[-1:] == (...,)
    readers = [reader(arg) for arg in args if arg is not ...]

    def read(data: Any, like: Any, parts: list[Any]) -> Any:
        if type(data) is not list or not (repeats or len(data) == len(readers)):
            raise Nonsense(
                tr("should be a list") if repeats else tr("should be a list of {count}", count=len(readers))
            )
        before = like if type(like) is tuple else ()
        values: list[Any] = []
        try:
            for i, item in enumerate(data):
                each = readers[0 if repeats else i]
                values.append(each(item, before[i] if i < len(before) else MISSING, parts))
        except Nonsense as fault:
            raise fault.within(len(values)) from None
        return tuple(values)

    return read


def _mapping(key_hint: Any, value_hint: Any) -> Reader:
    read_key, read_value = reader(key_hint), reader(value_hint)

    def read(data: Any, like: Any, parts: list[Any]) -> Any:
        before = like if isinstance(like, Mapping) else {}
        if type(data) is dict and before and data.keys() <= before.keys():
            values, pairs = dict(before), list(data.items())
        elif type(data) is list and all(type(pair) is list and len(pair) == 2 for pair in data):
            values, pairs = {}, [(read_key(key, MISSING, parts), item) for key, item in data]
        else:
            raise Nonsense(tr("should be a list of pairs"))
        for key, item in pairs:
            try:
                values[key] = read_value(item, before.get(key, MISSING), parts)
            except Nonsense as fault:
                raise fault.within(str(key)) from None
        return values

    return read


def _object(bases: tuple[type, ...]) -> Reader:
    classes = {name: cls for base in bases for name, cls in family(base).items()}
    what = " or ".join(base.__name__ for base in bases)

    def read(data: Any, like: Any, parts: list[Any]) -> Any:
        name = data.get(TAG) if type(data) is dict else MISSING
        if name is None and isinstance(like, bases):
            if not data:
                return like
            kind: type = type(like)
            old = {field: getattr(like, field) for field in defaults(kind)}
            return _build(kind, data, old, old, parts)
        if type(name) is int and 0 <= name < len(parts) and isinstance(parts[name], bases) and len(data) == 1:
            return parts[name]
        if type(name) is not str:
            raise Nonsense(tr("should be a value of type {what}", what=what))
        if name not in classes:
            raise Nonsense(tr("this Smokeline knows no {what} called {name}", what=what, name=quoted(name)))
        return _build(classes[name], data, defaults(classes[name]), {}, parts)

    return read


@cache
def field_readers(cls: type) -> Mapping[str, Reader]:
    return {name: reader(hint) for name, hint in hints(cls).items()}


def _build(
    cls: type, data: dict[str, Any], unwritten: Mapping[str, Any], like: Mapping[str, Any], parts: list[Any]
) -> Any:
    readers, values = field_readers(cls), dict(unwritten)
    for name, item in data.items():
        if name == TAG:
            continue
        if name not in readers:
            raise Nonsense(
                tr("this Smokeline knows no key {name} in a {type}", name=quoted(name), type=cls.__name__)
            )
        try:
            values[name] = readers[name](item, like.get(name, MISSING), parts)
        except Nonsense as fault:
            raise fault.within(name) from None
    for name, value in values.items():
        if value is MISSING:
            raise Nonsense(tr("this is required"), name)
    return cls(**values)
