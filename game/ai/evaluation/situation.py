"""What it is worth to hurt a unit."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from math import sqrt
from random import Random
from typing import Any

import numpy as np

from game.ai.evaluation import haze
from game.ai.evaluation.atlas import Atlas
from game.ai.evaluation.belief import Threat
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.duels import Duels, life_left, share_of, vigour
from game.ai.evaluation.haze import Disc, next_turns_smoke
from game.ai.evaluation.lines import Area, Lines
from game.ai.evaluation.threats import advanced
from game.ai.evaluation.traits import traits_of
from game.ai.evaluation.weights import WEIGHTS
from game.ai.evaluation.worth import DOUBTS
from game.ai.plans.aims import can_hurt, points_at_stake, prizes
from game.ai.plans.council import Plan
from game.rules.board.frozen import cached_property
from game.rules.board.squares import Square, box, distance
from game.rules.board.sweep import Array
from game.rules.core.agenda import Forecast
from game.rules.core.field import SIDES, Field
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.foresight.smoke import fire_chances
from game.rules.ordnance.artillery import battery_of
from game.rules.smoke.clouds import DIAMETER

# How likely a figure at the eye is to come to blows, in a turn, with one on each square.
Closing = Callable[[Lines], Array]


FIGHTING = 11  # squares
_MOST_FORESEEN = 16
_LEAST = 0.2  # that any unit is worth
_CAN_WAIT = 0.3  # of a prize that would be as good next turn


@dataclass(frozen=True)
class Briefing:
    threats: list[Threat]
    plan: Plan


class Situation:
    """One side's reading of the table. `places` and `claims` follow the orders as they are chosen."""

    def __init__(
        self,
        view: View,
        doctrine: Doctrine,
        closing: Closing,
        rng: Random,
        briefing: Briefing,
        foreseen: list[Threat] | None = None,
    ) -> None:
        self.view, self.field, self.closing, self.rng = view, view.field, closing, rng
        self.weights, self.doctrine = WEIGHTS[view.field.ruleset.name], doctrine
        self.duels = Duels(view.field)
        self.threats, self.plan = briefing.threats, briefing.plan
        self._foreseen = foreseen
        self.friends = [u for u in view.field.on_table if u.side == view.side and u.standing]
        self.places = {unit.id: unit.at for unit in self.friends}
        # The share of each enemy's life that the orders so far should take.
        self.claims: dict[str, float] = {}
        ranks = view.field.initiative
        # Of both sides where units take turns, and otherwise its own that have no order yet.
        self.to_act = {rank.unit for rank in ranks if not rank.acted} if ranks else set(self.places)
        self.raked: set[str] = set()  # the zones that they pin, which friends must keep out of
        self.flamed: set[Square] = set()  # and the squares that a blast will cover once all have moved
        self.turns_left = view.field.setup.turns - max(view.field.turn, 1)
        self.notes: dict[object, Any] = {}  # whatever the tactics want to work out only once
        self._lives: dict[str, float] = {}
        self._worths: dict[str, float] = {}
        self._scales: dict[tuple[str, float], tuple[float, float]] = {}
        self._clear: dict[object, Array] = {}

    @cached_property
    def foreseen(self) -> list[Threat]:
        """Where they will reply from."""
        near = self.threats
        if len(near) > _MOST_FORESEEN and self.view.decision and len(self.view.decision.actors) == 1:
            at = self.places.get(self.view.decision.actors[0], (0, 0))
            near = sorted(near, key=lambda threat: distance(threat.unit.at, at))[:_MOST_FORESEEN]
        return self._foreseen or advanced(self.view, near, self.doctrine)

    @cached_property
    def engaged(self) -> list[Unit]:
        """The enemies that are close to one of its own."""
        known = (t.unit for t in self.threats if t.warm and t.unit.active)
        return [e for e in known if any(distance(e.at, f.at) < FIGHTING for f in self.friends)]

    @cached_property
    def skies(self) -> Sequence[Field]:
        """The table with its smoke as it is, and as it will be."""
        if not (self.field.clouds or self.view.missions):
            return (self.field,)
        return self.field, next_turns_smoke(self.view)

    @cached_property
    def fire(self) -> dict[Square, float]:
        """O4: the chance that each square is alight by next turn."""
        return fire_chances(self.field) | dict.fromkeys(self.field.flames, 2.0) if self.field.flames else {}

    @cached_property
    def shelled(self) -> dict[Square, float]:
        """S4: where its own explosive shells may fall."""
        found: dict[Square, float] = {}
        for mission in (mission for mission in self.view.missions if not mission.smoke):
            radius = DIAMETER[battery_of(self.field, mission.battery).size] // 2
            for reach, share in ((radius + 3, 0.2), (radius + 1, 0.7)):
                found |= {square: share for at in mission.squares for square in box(at, reach)}
        return found

    @cached_property
    def screened(self) -> bool:
        """Where all move together, they can cross behind a barrage while it lasts."""
        return self.field.ruleset.moves_by_zone and any(each.source == "shell" for each in self.field.clouds)

    @cached_property
    def screens(self) -> list[tuple[Disc, ...]]:
        return list(dict.fromkeys(haze.discs(field) for field in self.skies))

    def clearness(
        self, area: Area, eye: Square, but: str = "", now: bool = False, back: bool = False
    ) -> Array:
        """What smoke leaves of a shot from the eye, or `back` at it, as it is and will be.

        `but` is a hull to ignore.
        """
        hulls = haze.hulls(self.field, but) if self.field.vehicles else ()
        return self._through(area, eye, hulls, now, back)

    def _through(self, area: Area, eye: Square, hulls: tuple[Disc, ...], now: bool, back: bool) -> Array:
        if (found := self._clear.get(key := (id(area), eye, hulls, now, back))) is None:
            lines, skies = area.lines(eye, self.field.open_doors), self.screens[: 1 if now else 2]
            found, *later = (haze.through(area, lines, eye, each + hulls, back) for each in skies)
            if later:
                found = np.add(found, later[0], dtype=np.float32) / 2
            self._clear[key] = found
        return found

    def closeness(self, area: Area, eye: Square) -> Array:
        """`closing`, for an enemy there."""
        if (key := ("closeness", id(area), eye)) not in self.notes:
            self.notes[key] = np.float32(self.doctrine.closing) * self.closing(
                area.lines(eye, self.field.open_doors)
            )
        found: Array = self.notes[key]
        return found

    def openness(self, origin: Square, square: Square) -> float | None:
        """The same for one line, or None if something solid is in the way."""
        area = Area.round(self.field, square)
        lines, index = area.lines(origin, self.field.open_doors), area.index(square)
        if not lines.visible[index]:
            return None
        return float(self._through(area, origin, (), False, False).item(index))

    @cached_property
    def stakes(self) -> dict[str, tuple[float, float]]:
        """By zone that counts this turn: the share of the points that holding wins, and contesting saves."""
        found: dict[str, list[float]] = defaultdict(lambda: [0, 0])
        for index, side in enumerate((self.view.side, 1 - self.view.side)):
            for prize in prizes(self.field, side):
                if prize.sudden or prize.due <= self.field.turn:
                    points = prize.each_turn or prize.points
                    if not index and prize.due > self.field.turn:
                        points *= _CAN_WAIT
                    found[Atlas.of(self.field).names[prize.zone]][index] += points / points_at_stake(
                        self.field
                    )
        return {zone: (ours, theirs) for zone, (ours, theirs) in found.items()}

    @cached_property
    def _pressing(self) -> dict[str, float]:
        """The zones that score for either side: 1 for one that does this turn, and less for a later one."""
        names, turn = Atlas.of(self.field).names, self.field.turn
        return {
            names[prize.zone]: 1 / (1 + max(prize.due - turn, 0) / 2)
            for side in SIDES
            for prize in prizes(self.field, side)
        }

    @cached_property
    def hurt(self) -> list[Figure]:
        """Its own figures that have lost something, and are not dead."""
        field = self.field
        own = (
            f for f in field.figures if f.side == self.view.side and not f.card.inert and f.status != "dead"
        )
        return [figure for figure in own if figure.wounds < field.ruleset.wounds(field.tables, figure.card)]

    def _chance_that(self, enemy: Unit, holds: Callable[[Square], bool]) -> float:
        """Over the places where an enemy may be once it has moved."""
        places = [(t.sure, holds(t.unit.at)) for t in self.foreseen if t.unit.id == enemy.id]
        total = sum(sure for sure, _ in places)
        return (sum(sure for sure, held in places if held) / total if total else 1) * (
            0.9 if enemy.active else 1
        )

    def stays_in_zone(self, enemy: Unit) -> float:
        zone_at = self.field.board.zone_at
        return self._chance_that(enemy, lambda at: zone_at(at) == zone_at(enemy.at))

    def stays_in_sight(self, eye: Square, enemy: Unit) -> float:
        """A shot whose target has gone often finds another."""
        return 0.35 + 0.7 * self._chance_that(
            enemy, lambda at: at == enemy.at or bool(self.openness(eye, at))
        )

    def life(self, unit: Unit) -> float:
        if (life := self._lives.get(unit.id)) is None:
            life = self._lives[unit.id] = life_left(self.field, unit)
        return life

    def worth(self, unit: Unit) -> float:
        if unit.id not in self._worths:
            acts = isinstance(unit, Vehicle) or not unit.card.inert
            self._worths[unit.id] = max(acts + self.weights.total(self.traits(unit)), _LEAST)
        return self._worths[unit.id]

    def traits(self, unit: Unit) -> dict[str, float]:
        """By the names of their weights. Those that go by where a unit stands count only for an enemy."""
        found = traits_of(self.field, self.plan, unit)
        if unit.side != self.view.side:
            found["guarding"], found["menacing"] = self._nearness(unit), self._reach(unit)
            found["contesting"] = self._pressing.get(self.field.zone_of(unit), 0)
            found["clearing"], found["unacted"] = self._bounty(unit), unit.id in self.to_act
        return found

    def _reach(self, enemy: Unit) -> float:
        """The most of a life that it could take this turn."""
        best = 0.0
        for friend in (
            nsmallest(3, self.friends, key=lambda each: distance(each.at, enemy.at)) if enemy.active else ()
        ):
            duel, area = self.duels.between(enemy, friend), Area.round(self.field, friend.at)
            share = self.closeness(area, enemy.at).item(area.index(friend.at)) * duel.rush(friend.at)
            if self.openness(enemy.at, friend.at) == 1:
                share = max(share, duel.shot(enemy.at, friend.at, facing=friend.facing))
            best = max(best, share / self.life(friend))
        return min(best, 1) * vigour(enemy)

    def _bounty(self, enemy: Unit) -> float:
        """B10: its share of a zone that scores this turn, which is larger the fewer are left there."""
        zone_of = self.field.zone_of
        if not enemy.active or (zone := zone_of(enemy)) not in self.stakes:
            return 0
        ours, theirs = self.stakes[zone]
        rivals = sum(t.sure for t in self.threats if t.unit.active and zone_of(t.unit) == zone)
        present = any(zone_of(friend) == zone for friend in self.friends)
        return float((ours if present else theirs) / max(rivals, 1) ** 2)

    def _nearness(self, enemy: Unit) -> float:
        """Up to 1, for one near enough to hurt a unit that the battle turns on."""
        named = {goal.unit for side in self.field.setup.sides for goal in side.objectives if goal.decisive}
        wards = (f for f in self.friends if f.id in named and can_hurt(enemy, f))
        return max((min(8 / max(distance(f.at, enemy.at), 1), 1) for f in wards), default=0)

    def harm(self, target: Unit, share: float) -> float:
        """The weaker it is the more a share of its life is worth, so fire gathers on one until it is sure."""
        whole, needed = self.scale(target)
        return whole * min(share / needed, 0.95)

    def scale(self, target: Unit) -> tuple[float, float]:
        """What putting it down is worth, and the share of its life that would."""
        claimed = self.claims.get(target.id, 0)
        if (found := self._scales.get((target.id, claimed))) is None:
            life = self.life(target)
            left = max(life - claimed, 0)
            needed = max(left, 0.3 * life)
            found = self._scales[target.id, claimed] = (
                self.worth_with(target, left) * sqrt(left / needed),
                needed,
            )
        return found

    def worth_with(self, unit: Unit, life: float) -> float:
        """With that share of its life left."""
        return self.worth(unit) * (1 - min(self.weights.wounded, 0.95) * (1 - life))

    def claim(self, shares: Iterable[tuple[Unit, float]]) -> None:
        for unit, share in shares:
            self.claims[unit.id] = self.claims.get(unit.id, 0) + self.doctrine.claimed * share

    def shares(self, expected: Forecast) -> list[tuple[Unit, float]]:
        """The life that an order should take from each unit, by the forecast that a tooltip shows."""
        doubt = DOUBTS.get(expected.warning.rule, 0.0) if expected.warning else 1.0
        if expected.warning and expected.warning.rule == "S8" and self._has_not_moved(expected):
            doubt = 1
        found: dict[str, tuple[Unit, float]] = {}
        for odds in expected.odds:
            target = self.view.enemies.get(odds.target or "") or self.field.units.get(odds.target or "")
            if target is None and odds.rule == "B12":
                doubt *= (1 + 3 * float(odds.chance)) / 4  # a grenade that scatters may still catch someone
            elif target and target.standing and (odds.damage or isinstance(target, Vehicle)):
                before = found.get(target.id, (target, 0.0))[1]
                found[target.id] = target, before + doubt * share_of(self.field, odds, target)
        return list(found.values())

    def _has_not_moved(self, expected: Forecast) -> bool:
        """S8: where orders are given together, one that was seen this turn is still there in step 2."""
        marks, decision = self.view.knowledge.marks, self.view.decision
        if not (decision and self.field.ruleset.moves_by_zone) or decision.reaction:
            return False
        return all(
            each.target in marks and marks[each.target or ""].turn == self.field.turn
            for each in expected.odds
        )

    def value(self, shares: Iterable[tuple[Unit, float]]) -> float:
        side = self.view.side
        return sum(self.harm(unit, share) * (-1.3 if unit.side == side else 1) for unit, share in shares)


def closing_by_zone(lines: Lines) -> Array:
    return lines.same_zone
