"""Writing a tool's numbers as a module of the game."""

from collections.abc import Mapping
from pathlib import Path


def write(path: Path, tool: str, name: str, numbers: Mapping[str, Mapping[str, object]]) -> None:
    """Laid out as the formatter would."""
    table = "{\n"
    for group, figures in numbers.items():
        rows = "".join(f'        "{key}": {figure!r},\n' for key, figure in figures.items())
        table += f'    "{group}": {{\n{rows}    }},\n'
    table += "}"
    path.write_text(f'"""Written by `python -m tools.{tool}`."""\n\n{name} = {table}\n', "utf-8")
