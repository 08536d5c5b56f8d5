"""What it is worth to a unit to stand on each square near it, all squares at once."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import fields
from math import exp

import numpy as np

from game.ai.evaluation.atlas import Atlas, pace
from game.ai.evaluation.distance_maps import as_array, as_far_as, squares_of
from game.ai.evaluation.exchanges import Exchanges
from game.ai.evaluation.lines import COVERS
from game.ai.evaluation.roads import by_road
from game.ai.evaluation.situation import FIGHTING, Situation
from game.ai.evaluation.tasks import Task, task_for
from game.ai.evaluation.weights import Dangers
from game.ai.plans.aims import is_decisive
from game.rules.board.frozen import cached_property, replace
from game.rules.board.squares import Square, distance
from game.rules.board.sweep import Array
from game.rules.core.mines import suspected
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.victory import exit_edges, on_edge

LOST = 60.0  # the distance of a square from which the goal cannot be reached
_BESIDE = 7  # squares
_ROUND = np.float32(5)  # squares, to get round whatever is in the way
# By manner: what becomes of a unit's caution, and of its wish for a shot.
_CAUTION = {"advance": 1, "rush": 0.35, "stand": 1, "lurk": 1.2, "hide": 2, "hunt": 0.85}
_PATIENCE = {"advance": 1, "rush": 0.3, "stand": 1, "lurk": 1, "hide": 0.1, "hunt": 1}
# What is dear to work out, and the part of it that each weight changes.
_PARTS = "foes", "prospects", "_exchanges", "_comforts", "_hazards", "walk", "_scored"
_RESTS_ON = {
    **{each.name: "_exchanges" for each in fields(Dangers)},
    "spacing": "_hazards",
    "by_zone": "walk",
}


def _between(values: Array, most: float) -> Array:
    """From 0 to `most`. It is quicker than `np.clip`."""
    found: Array = np.minimum(np.maximum(values, 0), most)
    return found


class Positions(Exchanges):
    """It adds the unit's task, and what else there is to seek or fear."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        super().__init__(situation, unit)
        field, weights, doctrine = situation.field, situation.weights, situation.doctrine
        self.task: Task = task_for(
            situation.view, unit, situation.plan.roles[unit.id], situation.threats, weights
        )
        task = self.task
        self._mines = suspected(situation.view, "personnel") if isinstance(unit, Figure) else frozenset()
        self.on_foot = as_far_as(field.board, task.place, unit.at, self._mines)
        self._by_road = (
            by_road(field, unit, task.place) if isinstance(unit, Vehicle) and pace(unit) > 1 else {}
        )
        self._values: dict[tuple[bool, int], Array] = {}
        self.time = (task.due or field.setup.turns) - max(field.turn, 1)  # turns after this one
        spare = self.time + 1 - self.away(unit.at, unit.facing) / max(0.95 * pace(unit), 1)
        spare -= weights.fight_turns if task.fight and not task.contested else weights.spare_turns
        self.urge = doctrine.drive * task.keen * (3 if task.manner == "rush" else 1)
        self.urge += weights.haste / (1 + max(spare, 0)) ** 2 if task.due else 0
        group = 0.7 * (task.fight and not task.contested and situation.screened)
        if task.manner in ("advance", "hunt", "rush") and not is_decisive(field, unit):
            group += self._left_behind()
        self.urge += weights.keeping_up * group + doctrine.storming * task.storming
        if task.place[0] == "edge" and task.due:
            self.urge *= situation.worth(unit) ** 0.75
        # Once the clock is against it, keeping out of the fight only puts it off.
        self.caution = (
            weights.caution
            * _CAUTION[task.manner]
            * (doctrine.desperation if task.fight and spare < 0 else 1)
        )
        if is_decisive(field, unit):
            self.caution *= doctrine.wary
        leaving = situation.plan.roles[unit.id].aim.kind == "exit"
        self._follows = leaving and is_decisive(field, unit) and spare > doctrine.lead
        self._wrong_edges = [] if leaving else exit_edges(field, unit.side)
        if (chance := situation.plan.chance) is not None:  # a side that is losing has less to lose
            self.caution *= exp(doctrine.nerve * (2 * chance - 1))
        self.searching = bool(task.quarry) and all(each.at != task.quarry for each in situation.view.in_sight)
        self._leash = task.leash if not task.due or self.time > 2 else 0

    def nudged(self, name: str, factor: float) -> "Positions":
        """With one weight changed, which shows a fit what that weight does."""
        situation = copy(self.situation)
        situation.weights = replace(situation.weights, **{name: factor * getattr(situation.weights, name)})
        other = Positions(situation, self.unit)
        stale = _RESTS_ON.get(name)
        vars(other).update(
            {part: vars(self)[part] for part in _PARTS if part != stale and part in vars(self)}
        )
        return other

    def away(self, square: Square, facing: int = 1) -> float:
        walk: float = self.on_foot.get(square, LOST)
        return self._by_road.get((square, facing), LOST + walk) if self._by_road else walk

    def _left_behind(self) -> float:
        """The share of those with its aim that are well ahead of it, and so would fight without it."""
        situation, unit = self.situation, self.unit
        roles, far = situation.plan.roles, self.on_foot.get(unit.at, LOST) - _BESIDE
        group = [
            situation.places[each.id]
            for each in situation.friends
            if each.id != unit.id and pace(each) and roles[each.id].aim.zone == roles[unit.id].aim.zone
        ]
        return sum(self.on_foot.get(at, LOST) < far for at in group) / max(len(group), 1)

    def leaves_by(self, squares: Iterable[Square]) -> bool:
        """B10: whether ending the turn there would take it off the table when that is not its task."""
        board = self.area.board
        return any(on_edge(board, edge, square) for edge in self._wrong_edges for square in squares)

    def a_move_on(self, square: Square) -> float:
        """What six more squares toward the task would be worth from there."""
        return self.urge * min(max(self.away(square) - self._leash, 0), 6)

    @cached_property
    def walk(self) -> Array:
        far, field, (kind, goal) = self.on_foot.array[self.area.flat], self.situation.field, self.task.place
        if field.ruleset.moves_by_zone and kind == "zone" and isinstance(self.unit, Figure):
            # A12: a Move takes a turn from anywhere in a zone, so it may as well wait in cover.
            atlas, share = Atlas.of(field), np.float32(min(self.situation.weights.by_zone, 0.95))
            ways = atlas.ways(atlas.numbers[goal])[0]
            by_zone = [min(0.8 * ways[atlas.numbers.get(name, 0)], 999) for name in self.area.zone_names]
            far = share * np.array(by_zone, np.float32)[self.area.zone] + (1 - share) * far
        return np.where(np.isfinite(far), far, np.float32(LOST))

    @cached_property
    def moves_on(self) -> Array:
        return self.urge * _between(self.walk - self._leash, 6)

    @cached_property
    def _lags(self) -> Array:
        return self._lag(self.walk, slice(None))

    def lag(self, square: Square, facing: int = 1) -> float:
        """What it costs to be this far from the task."""
        index = self.area.index(square)
        return float(
            self._lag(np.array([self.away(square, facing)]), [index])[0]
            if self._by_road
            else self._lags[index]
        )

    def _lag(self, away: Array, among: slice | list[int]) -> Array:
        task, situation, area = self.task, self.situation, self.area
        weights, final = situation.weights, not situation.turns_left
        scored = (
            weights.zones * self._scored[area.zone[among]]
            if situation.stakes and task.place[0] == "zone"
            else 0
        )
        if final and task.place[1] in situation.stakes:
            return 0.02 * away - scored
        cost: Array = self.urge * np.maximum(away - self._leash, 0) - scored
        if self._follows and (front := self._escorts_front()) is not None:
            # It gains nothing by drawing level with them, and would meet whatever they have yet to find.
            cost += 2 * self.urge * np.maximum(front + situation.doctrine.trailing - away, 0)
        if task.quarry:
            apart = area.away(task.quarry)[among]
            if self.searching:  # it will only be found by going to look, and not from behind a wall
                apart = apart + _ROUND * ~area.lines(task.quarry, situation.field.open_doors).visible[among]
            keen = situation.doctrine.searching if self.searching else weights.closeness
            cost += keen * min(self.urge, 0.15) * np.maximum(apart - 2, 0)
        if task.due:
            must = 2.0 * (not task.hunting and (final or task.place[0] == "edge"))
            cost += (away > self._leash) * (
                weights.threshold * self.urge + must
            )  # or it would linger at the edge
        return cost

    def _escorts_front(self) -> float | None:
        """How far the leading escort has still to go, while there is an enemy to be escorted past."""
        situation, unit = self.situation, self.unit
        if isinstance(unit, Vehicle) or not any(threat.unit.active for threat in situation.threats):
            return None
        escorts = (each for each in situation.friends if each.id != unit.id and each.active and pace(each))
        return min((self.away(situation.places[each.id]) for each in escorts), default=None)

    @cached_property
    def _scored(self) -> Array:
        """B10, B16: by zone, what it adds by ending this turn there."""
        situation, zone_at, found = self.situation, self.situation.field.board.zone_at, []
        for zone in self.area.zone_names:
            ours, theirs = situation.stakes.get(zone, (0, 0))
            if ours or theirs:
                rivals = sum(
                    t.sure for t in situation.foreseen if t.unit.active and zone_at(t.unit.at) == zone
                )
                friends = sum(
                    id != self.unit.id and zone_at(at) == zone for id, at in situation.places.items()
                )
                alone = 0.5 ** (2 * rivals)
                ours = (ours * alone + theirs * (1 - 0.7 * alone)) * 0.3**friends
            found.append(ours)
        return np.array(found, np.float32)

    @cached_property
    def _comforts(self) -> Array | float:
        """For a figure: cover toward the enemy, friends at hand, and a fight to join."""
        situation, unit, area, doctrine = self.situation, self.unit, self.area, self.situation.doctrine
        if not (isinstance(unit, Figure) and self.foes):
            return 0.0
        nearest = min(self.foes, key=lambda threat: distance(threat.unit.at, unit.at) / threat.sure)
        lines = self._lines(nearest.unit)
        friends = [at for id, at in situation.places.items() if id != unit.id and distance(at, unit.at) < 20]
        found: Array = np.float32(doctrine.company) * np.minimum(area.crowding(friends, _BESIDE - 1), 2)
        found += np.float32(doctrine.shelter) * (lines.outgoing & (COVERS - 2) > 0)
        found *= _between(2.5 - lines.away / FIGHTING, 1)
        if (
            self.task.manner in ("advance", "hunt", "stand")
            and self.task.place[0] == "zone"
            and situation.engaged
        ):
            enemy = min(situation.engaged, key=lambda each: distance(each.at, unit.at))
            found -= doctrine.rallying * _between(area.away(enemy.at) - FIGHTING, 24)
        return found

    @cached_property
    def _hazards(self) -> Array:
        """B12, B19, S12, O4: where one grenade could catch a friend too, on mines, or under fire."""
        situation, area, unit = self.situation, self.area, self.unit
        found = np.zeros(len(area.squares), np.float32)
        if not isinstance(unit, Figure):
            return found
        pinned = (square for pin in situation.field.pinning if pin.shooter != unit.id for square in pin.area)
        feared = dict.fromkeys(self._mines, 0.3) | dict.fromkeys(pinned, 0.4) | situation.shelled
        feared |= dict.fromkeys(situation.flamed, 0.7)
        for square, share in (*feared.items(), *situation.fire.items()):
            if square in area:
                found[area.index(square)] += 0.5 * share * self.risk
        for edge in self._wrong_edges:
            found[[area.index(s) for s in squares_of(area.board, ("edge", edge)) if s in area]] += LOST
        bombers = (
            t.unit for t in self.foes if isinstance(t.unit, Figure) and any(g.blast for g in t.unit.grenades)
        )
        if any(distance(each.at, unit.at) < situation.doctrine.bombing for each in bombers):
            near = [at for id, at in situation.places.items() if id != unit.id and distance(at, unit.at) < 16]
            found += np.float32(situation.weights.spacing) * area.crowding(near, 2)
        return found

    def _fighting(self, prone: bool, facing: int) -> Array:
        situation, unit = self.situation, self.unit
        prospects, dangers = self.exchanges(prone, facing)
        value = situation.weights.patience * _PATIENCE[self.task.manner] * prospects - self.caution * dangers
        if unit.hidden:
            here = self.area.index(unit.at)
            value[here] += situation.doctrine.concealed * self.caution * dangers[here] + 0.1 * (
                self.task.manner in ("lurk", "hide")
            )
        found: Array = (value + self._comforts - self._hazards) * (1 if situation.turns_left else 0.2)
        return found

    def values(self, prone: bool = False) -> Array:
        """For a figure."""
        if (prone, 0) not in self._values:
            self._values[prone, 0] = self._fighting(prone, 1) - self._lags
        return self._values[prone, 0]

    def pose_values(self, poses: Sequence[tuple[Square, int]]) -> Array:
        """For a vehicle."""
        for facing in {facing for _, facing in poses}:
            if (False, facing) not in self._values:
                self._values[False, facing] = self._fighting(False, facing)
        among = [self.area.index(square) for square, _ in poses]
        fighting = [
            self._values[False, facing].item(index) for index, (_, facing) in zip(among, poses, strict=True)
        ]
        found: Array = np.array(fighting) - self._lag(np.array([self.away(*pose) for pose in poses]), among)
        return found

    def value(self, square: Square, prone: bool = False, facing: int = 1) -> float:
        if isinstance(self.unit, Vehicle):
            return float(self.pose_values([(square, facing)])[0])
        return float(self.values(prone).item(self.area.index(square)))

    def best_in(self, zone: str) -> float:
        """What the best square of a zone is worth, in reach or not."""
        inside = self.area.in_zone.get(zone)
        return -LOST if inside is None else float(self.values().take(inside).max())

    def among(self, mask: int) -> Array:
        """The places in the area of a bitboard's squares, less those that friends are going to."""
        inside = as_array(self.area.board, mask)[self.area.flat]
        for id, at in self.situation.places.items():
            if id != self.unit.id and at in self.area:
                inside[self.area.index(at)] = False
        return np.flatnonzero(inside)

    def best(self, among: Array, count: int, values: Array | None = None) -> list[Square]:
        values = (self.values() if values is None else values)[among]
        if whim := self.situation.doctrine.whim:
            values = values + np.random.default_rng(self.situation.rng.getrandbits(32)).gumbel(
                0, whim, len(among)
            )
        return [
            self.area.squares[index] for index in among[np.argsort(-values, kind="stable")[:count]].tolist()
        ]
