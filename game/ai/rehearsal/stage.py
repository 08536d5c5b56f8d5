"""The map cut down to a hundred or so places, with what each unit would do to each enemy between them."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.ai.evaluation import haze
from game.ai.evaluation.atlas import pace
from game.ai.evaluation.duels import Pose
from game.ai.evaluation.haze import Disc
from game.ai.evaluation.situation import Situation
from game.ai.plans.ending import Cast
from game.rules.board.squares import Square
from game.rules.board.sweep import Array
from game.rules.core.units import Figure, Unit, Vehicle

_CHARGE = 0.25  # of a vehicle, for a turn in its zone
_CREWED = 1.3  # a vehicle has two actions


class Stage(Cast):
    """Tables go by attacker, and then by its enemy, its own place and the enemy's."""

    def __init__(self, situation: Situation, units: Sequence[Unit], squares: Iterable[Square]) -> None:
        super().__init__(situation.field, units)
        self.situation, atlas, area = situation, self.atlas, self.atlas.area
        lairs = [area.squares[index] for index in atlas.lairs.ravel()]
        self.squares = list(dict.fromkeys((*lairs, *(unit.at for unit in units), *squares)))
        self.places = {square: place for place, square in enumerate(self.squares)}
        self.lairs = np.array([self.places[square] for square in lairs]).reshape(atlas.lairs.shape)
        self._among = np.array([area.index(square) for square in self.squares])
        self.zone = atlas.zones[self._among]
        self._lines = [area.lines(square, self.field.open_doors) for square in self.squares]
        self.apart = np.array([lines.away[self._among] for lines in self._lines])
        self._halves = (2 * self.apart).astype(np.intp)
        self._codes = np.array([lines.outgoing[self._among] for lines in self._lines])
        self.visible = np.array([lines.visible[self._among] for lines in self._lines])
        self.foes = [np.flatnonzero(self.side != unit.side) for unit in units]
        self.pace = [pace(unit) for unit in units]
        self.worth = np.array([situation.worth(unit) for unit in units], np.float32)
        self.life = np.array([situation.life(unit) for unit in units], np.float32)

    def clearness(self, turn: int, more: tuple[Disc, ...] = ()) -> Array:
        """By pair of places: what walls and smoke, with `more`, leave of a shot so many turns from now."""
        skies, left = self.situation.screens, self.visible.ravel().astype(np.float32)
        if turn > 1 or not (screens := skies[min(turn, len(skies) - 1)] + more):
            return left
        among = np.flatnonzero(self.visible & (self.apart >= 2))
        origins, ends = (
            np.array(self.squares, np.float32).T[:, each] for each in divmod(among, len(self.squares))
        )
        for x, y, radius, thin in screens:
            cut, blinded = haze.crossings(origins, ends - origins, x, y, radius)
            # S7: in the first round most shots come before their targets move.
            through = np.float32(thin and (thin if turn else 0.5))
            left[among] = np.minimum(left[among], np.where(cut, through * ~blinded, 1))
        return left

    def shots(self, attacker: int, hasty: bool = False) -> Array:
        """Given a clear line."""
        unit, found = self.units[attacker], []
        for enemy in (self.units[index] for index in self.foes[attacker].tolist()):
            duel = self.situation.duels.between(unit, enemy)
            poses: tuple[Pose, ...] = ("front", "side") if isinstance(enemy, Vehicle) else (False,)
            tables = [duel.among(self.squares, self._halves, self._codes, pose, hasty) for pose in poses]
            found.append(sum(tables[1:], tables[0]) / len(tables))
        return np.array(found) * np.float32(
            self.acts[attacker] * (_CREWED if isinstance(unit, Vehicle) else 1)
        )

    def blows(self, attacker: int, hasty: bool = False) -> Array:
        """By its enemy and the enemy's place."""
        unit, found = self.units[attacker], []
        for enemy in (self.units[index] for index in self.foes[attacker].tolist()):
            duel = self.situation.duels.between(unit, enemy)
            charge = _CHARGE * (
                isinstance(unit, Figure) and isinstance(enemy, Vehicle) and bool(unit.charges)
            )
            found.append([charge or duel.blow(heart, False, hasty) for heart in self.atlas.hearts])
        return np.array(found, np.float32)[:, self.zone] * np.float32(self.acts[attacker])
