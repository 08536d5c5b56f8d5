"""B13: a side's deployment area."""

from itertools import product

from game.content.language import tr
from game.content.scenario.objectives import zone_names
from game.content.scenario.schema import DeploymentTable
from game.content.toml.document import Section
from game.rules.board.board import Board
from game.rules.board.squares import Square
from game.rules.core.scenario import Deployment


def read_deployment(side: Section, index: int, board: Board, starts: list[Square]) -> Deployment | None:
    """B13. `starts` is where the side's units stand."""
    section = side.child("deployment")
    if side.faulty("deployment") or not section.data or not (table := section.read(DeploymentTable)):
        return None
    area = {
        square for zone in zone_names(section, table.zones, board) for square in board.zones[zone].squares
    }
    for number, (left, top, right, bottom) in enumerate(table.areas):
        if (left, top) in board and (right, bottom) in board:
            across, down = sorted((left, right)), sorted((top, bottom))
            area.update(product(range(across[0], across[1] + 1), range(down[0], down[1] + 1)))
        else:
            section.report(tr("this area reaches off the map"), "areas", number)
    if not (table.zones or table.areas or section.faulty("areas")):
        section.require("zones", tr("a deployment needs zones or areas"))
    elif section.document.sound and area.isdisjoint(starts):
        section.report(tr("none of the side’s units starts inside it, so none could be deployed"))
    return Deployment(index, frozenset(filter(board.walkable, area)), table.hidden)
