"""A battle played to its end in a few strokes: units go from zone to zone and wear each other down.

There are no dice. A unit's life is a fraction, which also stands for the chance that it is still there. Many
battles are played at once, as the rows of arrays.
"""

from collections.abc import Mapping, Sequence
from dataclasses import fields

import numpy as np

from game.ai.evaluation.atlas import LAIRS, Atlas, pace
from game.ai.evaluation.duels import Duel, Duels, life_left
from game.ai.evaluation.weights import Endings
from game.ai.plans.aims import points_at_stake
from game.ai.plans.ending import Cast, Ending
from game.ai.plans.roles import Role
from game.rules.board.sweep import Array
from game.rules.core.field import SIDES, Field
from game.rules.core.units import Figure, Unit, Vehicle

FEATURES = tuple(each.name for each in fields(Endings))

_HORIZON = 12  # turns
_CHARGE = 0.25  # of a vehicle, for a turn in its zone
# By manner: the part of its fire that a unit gives, and of the enemy's that it takes, at rest and moving.
_GIVES = {
    "advance": (1, 1),
    "rush": (1, 0),
    "stand": (1.1, 1),
    "lurk": (1, 1),
    "hide": (0.2, 0),
    "hunt": (1, 1),
}
_TAKES = {
    "advance": (0.85, 1),
    "rush": (0.85, 1.1),
    "stand": (0.7, 1),
    "lurk": (0.6, 1),
    "hide": (0.25, 0.7),
    "hunt": (0.9, 1),
}


def _fire(atlas: Atlas, duel: Duel, attacker: Unit, target: Unit) -> Array:
    """By the zones of the two: the part of the target's life that a turn's attacks take."""

    def work_out() -> tuple[Duel, Array]:
        area, lairs, rows = atlas.area, atlas.lairs, []
        for eye in (area.squares[index] for index in lairs.ravel()):
            lines = area.lines(eye, frozenset())
            shots = duel.shots(area, lines, eye, False, "side" if isinstance(target, Vehicle) else False)
            rows.append((shots * lines.visible)[lairs])
        shares = np.array(rows).reshape(len(lairs), LAIRS, len(lairs), LAIRS)
        fire = (
            shares.mean(axis=(1, 3)) + shares.max(axis=1).mean(axis=2)
        ) / 2  # it picks its place, up to a point
        blows = [0.7 * duel.blow(heart) for heart in atlas.hearts]
        np.fill_diagonal(fire, np.maximum(fire.diagonal(), blows))
        return duel, fire.astype(np.float32)

    fire = atlas.board.recall(duel.key, work_out, "zone fire", 1500, 1500)[1]
    if isinstance(attacker, Figure) and isinstance(target, Vehicle) and attacker.charges:
        fire = np.maximum(fire, _CHARGE * np.eye(len(fire), dtype=np.float32))
    return fire


class Sketch(Cast):
    def __init__(
        self, field: Field, units: Sequence[Unit], arrivals: Sequence[int], smoke: tuple[bool, bool]
    ) -> None:
        """`arrivals` has the turn from which each unit is on the table, and `smoke` who has shells of it."""
        super().__init__(field, units)
        self._arrivals, self._smoke = np.array(arrivals), smoke
        self._pace = np.array([pace(unit) for unit in units], np.float32)
        self._start = np.array([self.atlas.zone(unit.at) for unit in units])
        self.life = np.array([life_left(field, unit) for unit in units], np.float32)
        zones, between = len(self.atlas.names), Duels(field).between
        self._fire = np.zeros((len(units), len(units), zones, zones), np.float32)
        for a, attacker in enumerate(units):
            for b, target in enumerate(units):
                if attacker.side != target.side and self.acts[a]:
                    self._fire[a, b] = _fire(self.atlas, between(attacker, target), attacker, target)
        # Lanchester: a unit is as strong as the harm that it does before it falls.
        usual = np.sqrt(self._fire.max(axis=3).mean(axis=2))
        foes = np.maximum((self.side[:, None] != self.side).sum(axis=1), 1)
        self.deals, takes = usual.sum(axis=1) / foes, usual.sum(axis=0) / foes
        self.strength = self.acts * (self.deals + 0.05) / (takes + 0.1)

    def play(self, rows: Sequence[Mapping[str, Role]], lives: Array | None = None) -> Array:
        """For each row of roles: the `FEATURES` of how it ends, each as the first side's lead."""
        field, units, count = self.field, self.units, len(self.units)
        roles = [[row[unit.id] for unit in units] for row in rows]
        distinct = {id(role): role for row in roles for role in row}
        places = {key: place for place, key in enumerate(distinct)}
        numbers = np.array([self._numbers(role) for role in distinct.values()], np.float32)
        table = numbers[[[places[id(role)] for role in row] for row in roles]]
        goal, post, leaves, prey, hunted, exits = table[..., :6].transpose(2, 0, 1).astype(np.intp, "C")
        gives, gives_moving, takes, takes_moving = table[..., 6:].transpose(2, 0, 1).copy()
        first = life = np.tile(self.life, (len(rows), 1)) if lives is None else lives
        zone, credit = np.tile(self._start, (len(rows), 1)), np.zeros(life.shape, np.float32)
        gone, score = np.zeros(life.shape, bool), np.tile(np.array(field.score, float), (len(rows), 1))
        decisive = np.zeros(score.shape)
        far, onward = self.atlas.graph
        row, zones = np.arange(len(rows))[:, None] * count, len(far)
        pairs = (np.arange(count * count).reshape(count, count) * zones * zones)[None]
        on_the_move = np.float32(0 if field.ruleset.moves_by_zone else 0.6)
        screened = np.where(np.array(self._smoke)[self.side], np.float32(0.6), np.float32(1))
        now = max(field.turn, 1)
        last = min(field.setup.turns, now + _HORIZON - 1)
        judged = [
            (side, each)
            for side in SIDES
            for each in field.setup.sides[side].objectives
            if each.decisive or each.from_turn
        ]
        mobile, leaving = self._pace > 0, (exits > 0) & (self._pace > 0)
        # Once it has left its post, only a rush differs from an advance.
        takes_moving, takes_going = takes_moving * screened, np.maximum(takes_moving, 1) * screened
        gives_moving = gives_moving * on_the_move
        for turn in range(now, last + 1):
            waiting = turn < leaves if last == field.setup.turns or turn < last - 3 else np.zeros_like(gone)
            quarry = np.where(waiting, hunted, prey)
            target = np.where(quarry >= 0, zone.take(row + quarry), np.where(waiting, post, goal))
            here = (self._arrivals <= turn) & ~gone
            gone |= here & leaving & ~waiting & (zone == goal)
            step = onward.take(target * zones + zone)
            moving = here & (step != zone) & mobile
            credit = (credit + self._pace) * moving
            length = far.take(step * zones + zone)
            arrives = moving & (credit >= 0.8 * length)
            zone, credit = np.where(arrives, step, zone), credit - arrives * length
            there = np.minimum(1.5 * life, 1) * here
            fire = self._fire.take((zone * zones)[:, :, None] + zone[:, None, :] + pairs)
            exposure = np.where(waiting, takes_moving, takes_going)
            exposure = np.where(moving, exposure, np.where(waiting, takes, 0.8))[:, None, :]
            found = zone[:, :, None] == zone[:, None, :]  # there is no hiding from one in the same zone
            fire *= np.where(found, np.maximum(exposure, 0.8), exposure)
            choice = fire * there[:, None, :]
            effort = there * np.where(moving, gives_moving, np.where(waiting, gives, 1))
            effort /= np.maximum(choice.sum(axis=2), fire.max(axis=2)) + 1e-6
            life = np.maximum(life - np.einsum("ra,rab->rb", effort, fire * choice), 0)
            sudden = [
                (s, goal) for s, goal in judged if goal.decisive and (turn == last or goal.kind == "hold")
            ]
            scoring = [(s, goal) for s, goal in judged if goal.from_turn and turn >= goal.from_turn]
            if sudden or scoring or turn == last:
                ending = Ending(self, np.minimum(1.3 * life, 0.98), zone, here & ~gone, gone)
            for side, each in sudden:
                decisive[:, side] = np.maximum(decisive[:, side], ending.met(side, each))
            for side, each in scoring:
                turns = 1 if turn < last else field.setup.turns - last + 1
                score[:, side] += turns * each.points * ending.met(side, each)
        return self._features(ending, score, decisive, first)

    def _numbers(self, role: Role) -> tuple[float, ...]:
        aim = role.aim
        prey = self.index.get(aim.prey.id, -1) if aim.prey else -1
        hunted = self.index.get(role.prey.id, -1) if role.prey else -1
        post = aim.zone if role.post is None else role.post
        return (
            aim.zone,
            post,
            role.leaves,
            prey,
            hunted,
            aim.kind == "exit",
            *_GIVES[role.manner],
            *_TAKES[role.manner],
        )

    def _features(self, ending: Ending, score: Array, decisive: Array, life: Array) -> Array:
        field, (score, ground) = self.field, ending.tally(score)
        worth = np.sqrt(life) * self.strength
        strength = worth @ (1 - 2 * self.side) / (worth.sum(axis=1) + 1e-3)
        points = np.tanh(2 * (score[:, 0] - score[:, 1]) / points_at_stake(field))
        rout = ending.routed(1) - ending.routed(0)
        features = points, decisive[:, 0] - decisive[:, 1], rout, ground, strength
        return np.stack(features, axis=1)
