"""Phrases that several screens share."""

from game.content.language import msg, tr
from game.control.wording.briefing import objectives_text
from game.control.wording.names import side_name
from game.rules.core.scenario import Setup

_POINTS = (msg("N"), msg("NE"), msg("E"), msg("SE"), msg("S"), msg("SW"), msg("W"), msg("NW"))


def side_objectives(setup: Setup, side: int) -> str:
    return f"{side_name(setup, side)}: {objectives_text(setup, side)}"


def compass_points() -> list[tuple[str, int]]:
    """Each direction's initials, and its number."""
    return [(tr(initials), way) for way, initials in enumerate(_POINTS, 1)]
