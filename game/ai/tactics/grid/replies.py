"""Grid: the ace weighs where it ends against the squares from which each enemy could answer."""

import numpy as np

from game.ai.evaluation import haze
from game.ai.evaluation.distance_maps import as_array
from game.ai.evaluation.lines import Area
from game.ai.evaluation.situation import Situation
from game.rules.board.paths import Reach
from game.rules.board.squares import Square, distance
from game.rules.board.sweep import Array
from game.rules.core.units import Figure, Unit
from game.rules.grid.moving import RUN

_MOVE = 6
_SPACING = 3  # squares between the places from which an enemy is tried


def replies(situation: Situation, area: Area, enemy: Unit, unit: Unit, prone: bool) -> Array | None:
    """By square: the most of a figure's life that an enemy figure could take in a turn, moving first."""
    if not (isinstance(enemy, Figure) and isinstance(unit, Figure)) or distance(enemy.at, unit.at) > 40:
        return None
    field, duel = situation.field, situation.duels.between(enemy, unit)
    slow = enemy.has("prone")  # getting up takes a move

    def work_out() -> tuple[object, Array]:
        best = np.zeros(len(area.squares), np.float32)
        for squares, haste in ((_MOVE * (not slow), False), (_MOVE if slow else RUN, True)):
            reach = Reach.of(field.board, enemy.at, squares).mask
            places = np.flatnonzero(
                as_array(field.board, reach)[area.flat]
                & (area.xs % _SPACING == 0)
                & (area.ys % _SPACING == 0)
            )
            for at in (enemy.at, *(area.squares[index] for index in places.tolist())) if duel.guns else ():
                best = np.maximum(best, (1 + haste) * _fire(situation, area, enemy, unit, at, prone, haste))
            beside = area.lines(enemy.at, field.open_doors).away <= squares + 1
            best = np.maximum(best, np.float32((1 + haste) * duel.blow(unit.at, prone, haste)) * beside)
        return duel, best

    key = duel.key, id(area), enemy.at, slow, prone, situation.screens[0], field.open_doors
    return field.board.recall(key, work_out, "replies", 300, 100)[1]


def _fire(
    situation: Situation, area: Area, enemy: Unit, unit: Unit, at: Square, prone: bool, hasty: bool
) -> Array:
    lines = area.lines(at, situation.field.open_doors)
    shots = situation.duels.between(enemy, unit).shots(area, lines, at, False, prone, hasty)
    found: Array = shots * haze.through(area, lines, at, situation.screens[0])
    return found
