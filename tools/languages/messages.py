"""Finding every text that needs a translation."""

import ast
import re
import tomllib
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args, get_origin, get_type_hints

import typer
from jinja2 import Environment, nodes

from game.cli.main import app
from game.cli.usage import with_help
from game.content.data import data_dir
from game.content.language import Context
from game.content.tiled import load_map
from game.control.wording.deeds import CARE, CONTESTS, STANCES, WORK
from game.rules.board.squares import COMPASS
from game.rules.board.terrain import Terrain
from game.rules.board.zones import Attribute, ZoneKind
from game.rules.core.cards import ARMOUR_DEFENCE, FigureCard, VehicleCard
from game.rules.core.scenario import WindMode
from game.rules.core.tables import Place, Size
from game.rules.core.units import Status
from game.rules.grid.rolls import Keep
from game.rules.rulesets import RULESETS
from game.rules.vehicles.events import Harm

Message: TypeAlias = tuple[Context, str]

GAME = Path(__file__).resolve().parents[2] / "game"

# By function: the context of its text, and which arguments hold it.
_MARKERS: dict[str, tuple[Context, slice]] = {
    **dict.fromkeys(("tr", "msg"), ("", slice(1))),
    "trn": ("", slice(2)),
    "term": ("rules", slice(1)),
    **dict.fromkeys(("noun", "unknown", "look_up", "one_of", "not_found", "pick"), ("kind", slice(1))),
    "_find": ("kind", slice(1, 2)),
}
_UNMARKED: tuple[Context, slice] = ("", slice(0))
_SHOWN = (Terrain, ZoneKind, Attribute, Status, Place, Size, WindMode, Keep, Harm, FigureCard, VehicleCard)
_KEYS = ("zone mask", "{key} reload")  # the engine's strings that read like words, but are never shown
_CHOSEN = ("held", "stunned")  # labels that the engine picks from its tokens
_PROSE = ("title", "briefing", "story", "name")


def messages() -> dict[Message, str]:
    """Each with the first file that it is found in."""
    found: dict[Message, str] = {}
    for path, each in (*_in_code(), *_in_pages(), *_in_engine(), *_in_data()):
        found.setdefault(each, path.relative_to(GAME.parent).as_posix())
    return found


def _in_code() -> Iterator[tuple[Path, Message]]:
    for path in sorted(GAME.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda node: node.lineno):
            context, which = _MARKERS.get(_last_name(call.func), _UNMARKED)
            if context != "kind" or "content" in path.parts or _last_name(call.func) != "_find":
                yield from ((path, (context, text)) for each in call.args[which] for text in _texts(each))
    for part in with_help(typer.main.get_command(app)):
        yield GAME / "cli", ("", part.help)


def _texts(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return [*_texts(node.body), *_texts(node.orelse)]
    return (
        [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value else []
    )


def _last_name(node: ast.expr) -> str:
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def _in_pages() -> Iterator[tuple[Path, Message]]:
    for path in sorted(GAME.rglob("*.html")):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            context, which = _MARKERS.get(getattr(call.node, "name", ""), _UNMARKED)
            yield from ((path, (context, a.value)) for a in call.args[which] if isinstance(a, nodes.Const))


def _in_engine() -> Iterator[tuple[Path, Message]]:
    """The engine marks nothing, so this takes whatever reads like words, and each f-string as a template."""
    trees = {path: ast.parse(path.read_bytes()) for path in sorted((GAME / "rules").rglob("*.py"))}
    tokens = {*_KEYS, *(token for tree in trees.values() for token in _tokens(tree))}
    for path, tree in trees.items():
        yield from ((path, ("rules", text)) for text in _wording(tree) if text not in tokens)
    floated = (deed.removeprefix("is ") for deed in (*STANCES, *WORK, *CONTESTS, *CARE))  # over the figures
    words = (
        *_CHOSEN,
        *floated,
        *COMPASS.values(),
        *RULESETS,
        *ARMOUR_DEFENCE,
        *(w for hint in _SHOWN for w in _words(hint)),
    )
    yield from ((GAME / "rules", ("rules", word.replace("_", " "))) for word in words)


def _tokens(tree: ast.AST) -> Iterator[str]:
    """The values of its Literal types that have spaces."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript) and _last_name(node.value) == "Literal":
            values = (each.value for each in ast.walk(node.slice) if isinstance(each, ast.Constant))
            yield from (value for value in values if isinstance(value, str) and " " in value)


def _wording(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Call) and _last_name(node.func) in ("TypeVar", "TypeError", "__init__"):
        return
    if isinstance(node, ast.Assign) and _last_name(node.targets[0]) == "__all__":
        return
    if isinstance(node, ast.Call) and _last_name(node.func) == "Modifier":
        yield from (text for label in node.args[1:2] for text in _texts(label))
    if isinstance(node, ast.JoinedStr | ast.Constant):
        text = _template(node) if isinstance(node, ast.JoinedStr) else node.value
        if isinstance(text, str) and re.search(r"[A-Za-z]:? | [a-z]{2}|^[A-Z][a-z]+$", text):
            yield text
            for part in node.values if isinstance(node, ast.JoinedStr) else ():
                if isinstance(part, ast.FormattedValue):
                    yield from (word for word in _texts(part.value) if word.isalpha())
        return
    for name, child in ast.iter_fields(node):
        is_type = (
            name in ("annotation", "returns")
            or "TypeAlias" in vars(getattr(node, "annotation", None) or node).values()
        )
        for each in () if is_type else child if isinstance(child, list) else [child]:
            if isinstance(each, ast.AST):
                yield from _wording(each)


def _template(node: ast.JoinedStr) -> str:
    """Fields are named after the last name in their expressions. Adjacent ones are one field."""
    text = ""
    for part in node.values:
        if isinstance(part, ast.Constant):
            text += str(part.value)
        elif isinstance(part, ast.FormattedValue) and not text.endswith("}"):
            name = _last_name(part.value).lower().strip("_") or "value"
            text += f"{{{name}{'2' * (f'{{{name}}}' in text)}}}"
    return text


def _words(hint: Any) -> Iterator[str]:
    """The values of a Literal type, or the names and values of a card's fields, which its page prints."""
    if get_origin(hint) is Literal:
        yield from get_args(hint)
    elif is_dataclass(hint):
        hints = get_type_hints(hint)
        for field in fields(hint):
            yield from (field.name, *_words(hints[field.name]))
    else:
        yield from (word for inner in get_args(hint) for word in _words(inner))


def _in_data() -> Iterator[tuple[Path, Message]]:
    for path in sorted((data_dir("assets") / "cards").glob("*.toml")):
        yield from ((path, ("card", text)) for text in _prose(tomllib.loads(path.read_text("utf-8"))))
    for path in sorted(data_dir("maps").rglob("*.toml")):
        yield from ((path, ("scenario", text)) for text in _prose(tomllib.loads(path.read_text("utf-8"))))
    for path in sorted(data_dir("maps").glob("*.tmx")):
        yield from ((path, ("scenario", zone.name)) for zone in load_map(path).zones)


def _prose(data: object) -> Iterator[str]:
    entries = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in entries:
        if key in _PROSE and isinstance(value, str) and value.strip():
            yield value.strip()
        yield from _prose(value)
