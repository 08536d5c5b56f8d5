"""S6 to S11: what a cloud would do to both sides' fire, for many clouds at once.

Smoke is not even-handed. A shooter inside a cloud has no chance, while a shot at him keeps half of its own.
Each unit also makes just one attack, so it loses only as much as its next best is worse.
"""

from collections.abc import Sequence

import numpy as np

from game.ai.evaluation import haze
from game.ai.evaluation.haze import Disc
from game.ai.tactics.smoke.lanes import Attacker, Lane
from game.rules.board.squares import STEPS, step
from game.rules.board.sweep import Array

Cover = tuple[Array, Array]  # by cloud and lane: the chance that it is cut, and that its attacker is blinded


def scatter(chance: float, misses: tuple[int, int]) -> Array:
    """A row for each place where a cloud may fall: east, south and the chance."""
    ways = [(*step((0, 0), way, misses[way % 2]), (1 - chance) / len(STEPS)) for way in STEPS]
    return np.array([(0, 0, chance), *ways], np.float32)


def together(first: Cover, second: Cover) -> Cover:
    cut, blinded = (1 - (1 - a) * (1 - b) for a, b in zip(first, second, strict=True))
    return cut, blinded


class Crossfire:
    def __init__(self, attackers: Sequence[Attacker], smoke: tuple[Disc, ...]) -> None:
        """`smoke` will be there already when a new cloud lands."""
        self._attackers, counts = attackers, [len(each.lanes) for each in attackers]
        self._lanes = [lane for each in attackers for lane in each.lanes]
        self._weights = np.array([each.weight for each in attackers], np.float32)
        self._firsts = np.cumsum([0, *counts[:-1]])
        rows = [(*lane.origin, *lane.target, lane.worth, *lane.left, lane.width) for lane in self._lanes]
        table = np.array(rows, np.float32).T
        self._origins, self._spans = table[:2], table[2:4] - table[:2]
        self._worths, self._through, self._blinded, self._widths = table[4:]
        self._left = np.ones(len(self._lanes), np.float32)
        if smoke:
            x, y, radius, thin = np.array(smoke, np.float32).T[:, :, None]
            cut, blinded = haze.crossings(self._origins, self._spans, x, y, radius)
            left = self._kept(cut, blinded | (cut & (thin == 0))).min(axis=0)
            self._left = np.where(self._widths == 1, left, self._left)
        self._best = np.maximum.reduceat(self._worths * self._left, self._firsts)
        self._harms = np.repeat(self._weights, counts) * self._worths * self._left * (1 - self._blinded)

    def _kept(self, cut: Array, blinded: Array) -> Array:
        kept: Array = 1 - cut * (1 - self._through) - blinded * (self._through - self._blinded)
        return kept

    def worst(self, count: int) -> list[Lane]:
        """The enemy's lanes that smoke could do most about."""
        order = np.argsort(-self._harms, kind="stable")[:count]
        return [self._lanes[index] for index in order[self._harms[order] > 0].tolist()]

    def under(self, centres: Array, radius: float, falls: Array, big: bool) -> Cover:
        """For a cloud aimed at each centre. `falls` is a `scatter`. S10: a big one leaves no chance."""
        x, y = (centres[:, axis, None, None] + falls[:, axis, None] for axis in (0, 1))
        cut, blinded = haze.crossings(self._origins, self._spans, x, y, radius * self._widths)
        cuts = falls[:, 2] @ cut
        return cuts, cuts if big else falls[:, 2] @ blinded

    def saved(self, cover: Cover, thrower: str = "") -> Array:
        """The enemy's fire that each cloud stops, less its own side's."""
        left = np.minimum(self._kept(*cover), self._left)
        lost = self._best - np.maximum.reduceat(self._worths * left, self._firsts, axis=-1)
        saved: Array = lost @ (self._weights * [each.id != thrower for each in self._attackers])
        return saved
