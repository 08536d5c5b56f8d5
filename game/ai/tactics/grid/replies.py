"""Grid: the ace weighs where it ends against the squares from which each enemy could answer."""

import numpy as np

from game.ai.evaluation import haze
from game.ai.evaluation.distance_maps import as_array
from game.ai.evaluation.lines import Area
from game.ai.evaluation.situation import Situation
from game.rules.board.paths import Reach
from game.rules.board.squares import distance
from game.rules.board.sweep import Array
from game.rules.core.units import Figure, Unit
from game.rules.grid.moving import RUN

_MOVE = 6
_HASTY_THROW = 0.85  # B12: with the low die it scatters more often
_SPACING = 3  # squares between the places from which an enemy is tried


def replies(situation: Situation, area: Area, enemy: Unit, unit: Unit, prone: bool) -> Array | None:
    """By square: the most of a figure's life that an enemy figure could take in a turn, moving first."""
    if not (isinstance(enemy, Figure) and isinstance(unit, Figure)) or distance(enemy.at, unit.at) > 40:
        return None
    field, duel = situation.field, situation.duels.between(enemy, unit)
    slow = enemy.has("prone")  # getting up takes a move
    frags = [grenade for grenade in enemy.grenades if grenade.blast][: 2 * bool(situation.weights.lobbing)]
    blast = situation.weights.lobbing * duel.blast(frags[0], unit.at, prone) if frags else 0
    throw = field.tables.battlefield.throw_range

    def work_out() -> tuple[object, Array]:
        best = np.zeros(len(area.squares), np.float32)
        for squares, haste in ((_MOVE * (not slow), False), (_MOVE if slow else RUN, True)):
            reach = Reach.of(field.board, enemy.at, squares).mask
            places = np.flatnonzero(
                as_array(field.board, reach)[area.flat]
                & (area.xs % _SPACING == 0)
                & (area.ys % _SPACING == 0)
            )
            for at in (enemy.at, *(area.squares[index] for index in places.tolist())):
                lines = area.lines(at, field.open_doors)
                shot = duel.shots(area, lines, at, False, prone, haste) * haze.through(
                    area, lines, at, situation.screens[0]
                )
                attacks = [shot] * 2
                if frags:
                    lob = np.float32(blast * (_HASTY_THROW if haste else 1)) * (
                        lines.visible & (lines.away <= throw)
                    )
                    attacks[: len(frags)] = [np.maximum(shot, lob)] * len(frags)
                best = np.maximum(best, attacks[0] + attacks[1] if haste else attacks[0])
            beside = area.lines(enemy.at, field.open_doors).away <= squares + 1
            best = np.maximum(best, np.float32((1 + haste) * duel.blow(unit.at, prone, haste)) * beside)
        return duel, best

    key = duel.key, id(area), enemy.at, slow, prone, blast, len(frags), situation.screens[0], field.open_doors
    return field.board.recall(key, work_out, "replies", 300, 100)[1]
