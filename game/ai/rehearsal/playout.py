"""Many imagined battles, played side by side. Arrays go by unit, and then by battle."""

from collections.abc import Mapping
from math import inf

import numpy as np

from game.ai.evaluation.atlas import LAIRS
from game.ai.evaluation.situation import Situation
from game.ai.plans.aims import points_at_stake
from game.ai.plans.ending import Ending
from game.ai.plans.roles import Role
from game.ai.rehearsal.stage import Stage
from game.rules.board.sweep import Array
from game.rules.core.field import SIDES
from game.rules.core.units import Unit

_AT_THE_END = 0.4  # what losses still count for, beside the result
_DOWN = 0.02  # of a life
_FOUND = 2  # turns after which nobody is still hidden


class Playout:
    """A ruleset's script plays each turn. This keeps the pieces, and judges."""

    def __init__(
        self, stage: Stage, roles: Mapping[str, Role], battles: int, rng: np.random.Generator
    ) -> None:
        self.stage, self.rng, self.battles, field = stage, rng, battles, stage.field
        self.roles = [roles[unit.id] for unit in stage.units]
        self.now = self.turn = max(field.turn, 1)
        self.last = min(field.setup.turns, self.now + stage.situation.doctrine.horizon)

        def each(values: object) -> Array:
            return np.repeat(np.array(values)[:, None], battles, axis=1)

        self.place = each([stage.places[unit.at] for unit in stage.units])
        self.life = each(stage.life)
        self.here = each([unit.status == "active" for unit in stage.units])  # on the table, and standing
        self.gone = np.zeros(self.here.shape, bool)
        self.shown = each([not _lies_low(stage.situation, unit) for unit in stage.units])
        # What a share of its life is worth to an attacker.
        self.appeal = np.zeros(self.life.shape, np.float32)
        self._due = {m.id: m.arrives for side in field.setup.sides for m in side.roster if m.arrives}
        self._score = np.tile(np.array(field.score, float), (battles, 1))
        self._result = np.zeros(battles)  # the first side's, once it is decided
        self._open = np.ones(battles)
        self._losses = np.zeros(battles)
        self._luck = np.zeros((2 * (self.last - self.now + 1), battles), np.float32)  # by turn and side
        self._rows = np.arange(battles)
        for threat in stage.situation.threats:
            if threat.guessed and stage.pace[index := stage.index[threat.unit.id]]:
                self._scatter(index)

    def _scatter(self, unit: int) -> None:
        """One that is only guessed at may as well be further on its way."""
        stage, zone = self.stage, self.stage.zone[self.place[unit]]
        steps = self.rng.integers(0, min(self.now, 3), self.battles)
        for step in range(2):
            zone = np.where(steps > step, stage.atlas.graph[1][self.roles[unit].aim.zone, zone], zone)
        self.place[unit] = stage.lairs[zone, self.rng.integers(0, LAIRS, self.battles)]

    def begin_turn(self) -> None:
        for index, unit in enumerate(self.stage.units):
            if unit.status != "active" and self.turn == max(self._due.get(unit.id, 0), self.now + 1):
                self.here[index] = True
        if self.turn - self.now == _FOUND:
            self.shown[:] = True
        self.appeal = self._appeal(self.stage.worth[:, None], self.life) * (self.here & self.shown)

    @staticmethod
    def _appeal(worth: Array, life: Array) -> Array:
        found: Array = worth * (0.5 + 0.5 / np.maximum(life, np.float32(0.25)))
        return found

    def show(self, unit: int, where: Array) -> None:
        if not self.shown[unit].all():
            self.shown[unit] |= where
            self.appeal[unit] = self._appeal(self.stage.worth[unit], self.life[unit]) * (
                self.here[unit] & self.shown[unit]
            )

    def hurt(self, targets: Array | int, amounts: Array, expected: Array) -> None:
        """One unit in each battle, all of one side."""
        at = targets * self.battles + self._rows
        side = self.stage.side.item(np.ravel(targets)[0])
        self._luck[side + 2 * (self.turn - self.now)] += (amounts - expected) * self.appeal.take(at)
        life = self.life.take(at) - amounts
        here = self.here.take(at) & (life > _DOWN)
        self.life.put(at, life)
        self.here.put(at, here)
        self.appeal.put(at, self._appeal(self.stage.worth[targets], life) * (here & self.shown.take(at)))

    def goal(self, unit: int) -> tuple[Array | int, float]:
        """The zone that its role sends it to, and the turns after this one by which it must be there."""
        role, stage = self.roles[unit], self.stage
        waits = self.turn < role.leaves
        due = inf if waits or role.aim.due is None else role.aim.due - self.turn
        prey = role.prey if waits else role.aim.prey
        if prey and (index := stage.index.get(prey.id)) is not None:
            return np.where(self.here[index], stage.zone[self.place[index]], role.aim.zone), due
        return role.post if waits and role.post is not None else role.aim.zone, due

    def leave(self, unit: int, where: Array) -> None:
        self.gone[unit] |= where
        self.here[unit] &= ~where
        self.appeal[unit] *= ~where

    def end_turn(self) -> None:
        stage, field = self.stage, self.stage.field
        alive = (self.life > _DOWN).T.astype(np.float32)
        ending = Ending(stage, alive, stage.zone[self.place].T, self.here.T, self.gone.T)
        won = np.zeros((2, self.battles), bool)
        for side in SIDES:
            for goal in field.setup.sides[side].objectives:
                if goal.decisive:
                    won[side] |= ending.met(side, goal) > 0.5
                if goal.from_turn and self.turn >= goal.from_turn:
                    self._score[:, side] += goal.points * ending.met(side, goal)
        undecided = ~won.any(axis=0)
        for side in SIDES:
            won[side] |= undecided & (ending.routed(1 - side) > 0.5)
        self._result += self._open * (won[0] * 1.0 - won[1])
        self._open *= ~won.any(axis=0)
        if self.turn == self.last:
            left = (self.life > _DOWN) * (0.5 + 0.5 * self.life)
            self._losses = (stage.worth * (1 - 2 * stage.side)) @ left
        if self.turn == field.setup.turns:
            score, ground = ending.tally(self._score)
            lead = score[:, 0] - score[:, 1]
            soft = np.tanh(2 * lead / points_at_stake(field)) + np.tanh(ground)
            self._result += self._open * (0.6 * np.clip(2 * lead, -1, 1) + 0.2 * soft)
        self.turn += 1

    def gains(self, side: int, victory: float, losses: float) -> Array:
        """How each went for a side, by its result and its losses, less what the dice explain."""
        if self.last == self.stage.field.setup.turns:
            losses *= _AT_THE_END
        gains = (victory * self._result + losses * self._losses) * (1 - 2 * side)
        luck = (self._luck - self._luck.mean(axis=1, keepdims=True)).astype(float)
        gains -= np.linalg.solve(luck @ luck.T + np.eye(len(luck)), luck @ gains) @ luck
        return gains


def _lies_low(situation: Situation, unit: Unit) -> bool:
    """It cannot be attacked until it gives itself away."""
    if unit.side == situation.view.side:
        return unit.hidden
    return not situation.view.sees(unit.id) and situation.field.board.ground_at(unit.at).hides
