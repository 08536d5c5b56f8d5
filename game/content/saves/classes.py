"""The closed set of classes that a save may name, and what their fields hold."""

import sys
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from inspect import isabstract
from typing import Any, get_type_hints

from game.rules.board.board import Board
from game.rules.core.agenda import Decision, Step
from game.rules.core.cards import Ability, FigureCard, Gear, VehicleCard
from game.rules.core.scenario import Setup
from game.rules.core.tables import Tables

TAG = "$"

# Written once, and then referred to by number.
Part = Gear | Ability | FigureCard | VehicleCard | Tables | Board | Setup


@cache
def tag(cls: type) -> str:
    """Such as "arena.Wounded". The folder keeps apart two rulesets' classes of one name."""
    return f"{cls.__module__.split('.')[2]}.{cls.__name__}"


def family(cls: type) -> Mapping[str, type]:
    """The class and those derived from it, by tag: only the game's own, and only those with instances."""
    found: dict[str, type] = {}
    if cls in (Step, Decision):  # a checkpoint's agenda is empty, so no file says what the engine runs next
        return found
    children: list[type] = cls.__subclasses__()
    for child in children:
        found |= family(child)
    # `slots=True` leaves behind a discarded twin of its class, which its module does not name.
    named = (
        cls.__module__.startswith("game.") and getattr(sys.modules[cls.__module__], cls.__name__, 0) is cls
    )
    if named and is_dataclass(cls) and not isabstract(cls):
        found[tag(cls)] = cls
    return found


@cache
def defaults(cls: type) -> Mapping[str, Any]:
    """Each field's default, or MISSING."""
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(cls)
        if field.init
    }


@cache
def hints(cls: type) -> Mapping[str, Any]:
    # To avoid cycles the engine imports some names for type checking only, so look for them across it.
    engine = [module for name, module in list(sys.modules.items()) if name.startswith("game.rules.")]
    names = {name: value for module in engine for name, value in vars(module).items()}
    every = get_type_hints(cls, localns=names | vars(sys.modules[cls.__module__]))
    return {name: every[name] for name in defaults(cls)}
