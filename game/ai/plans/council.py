"""Choosing a plan: each of a side's is sketched against each of the enemy's, and the end is judged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from game.ai.evaluation.atlas import Atlas, is_vast
from game.ai.evaluation.belief import Threat, awaited
from game.ai.plans.chance import chance, log_odds
from game.ai.plans.roles import Role, Staff, plans_for
from game.ai.plans.sketch import Sketch
from game.rules.board.frozen import cached_property, replace
from game.rules.board.sweep import Array
from game.rules.core.field import Field
from game.rules.core.triggers import PlanName
from game.rules.core.units import Figure, Unit, Vehicle, first_in_hand
from game.rules.core.view import View

_ROUNDS = 200  # of regret matching
_EVIDENCE = 2.0
_WORTHS = 0.6, 8.0  # the least and most, since a sketch is rough


@dataclass(frozen=True)
class Plan:
    name: PlanName
    roles: Mapping[str, Role]
    zone: str  # the one that it turns on
    chance: float | None  # of winning by it; None in a vast battle
    worths: Mapping[str, float]  # what each unit's fall would do to that, where a common figure's is 1
    punches: Mapping[str, float]  # the harm that each can do, on the same scale


class Council:
    """One side's thinking about the whole battle. It uses nothing but the view."""

    def __init__(self, view: View, units: Sequence[Unit]) -> None:
        self._view, self._field = view, view.field
        field, side = view.field, view.side
        # A reserve that waits for a trigger may never come, so it is not counted on.
        self._due = {m.id: m.arrives for each in field.setup.sides for m in each.roster if m.arrives}
        coming = (
            u
            for u in units
            if u.status in ("active", "aboard") or (u.status == "reserve" and u.id in self._due)
        )
        self._own = [unit for unit in coming if unit.side == side]
        self._foes = [unit for unit in units if unit.side != side]
        self._staff = Staff(field, side, self._own, [foe for foe in self._foes if foe.status != "reserve"])
        given = view.knowledge.plan or field.setup.sides[side].plan
        self.plans = (given,) if given else plans_for(field.setup, side)
        self.theirs = plans_for(field.setup, 1 - side)
        self._mixtures: dict[tuple[float, ...], Array] = {}
        self.can_sketch = bool(self._own and self._foes) and not is_vast(field)

    @staticmethod
    def of(view: View, threats: list[Threat]) -> "Council":
        """A plan is made from a rough picture, so it stands, and is not made again, until that changes."""
        field, atlas = view.field, Atlas.of(view.field)
        own = (unit for unit in field.units.values() if unit.side == view.side)
        units = tuple(_roughly(field, atlas, unit) for unit in (*own, *(threat.unit for threat in threats)))
        shells = any(stock.smoke for stock in view.shells.values())
        fallen = tuple(
            (u.id, u.status) for u in field.units.values() if u.side != view.side and not u.standing
        )
        picture = (
            tuple(map(_summary, units)),
            fallen,
            field.turn,
            field.score,
            field.fired,
            view.knowledge.plan,
            shells,
            view.knowledge.visited[:1],
        )
        key = id(field.setup), picture
        return field.board.recall(key, lambda: Council(view, (*units, *awaited(view))), "councils", 16, 4)

    @cached_property
    def sketch(self) -> Sketch:
        view, field, units = self._view, self._field, [*self._own, *self._foes]
        arrivals = [self._due.get(unit.id, 0) if unit.status == "reserve" else 0 for unit in units]
        ours = any(stock.smoke for stock in view.shells.values())
        theirs = any(battery.smoke for battery in field.setup.sides[1 - view.side].batteries)
        return Sketch(field, units, arrivals, (theirs, ours) if view.side else (ours, theirs))

    @cached_property
    def _roles(self) -> list[dict[str, Role]]:
        return [self._staff.roles(plan) for plan in self.plans]

    @cached_property
    def _replies(self) -> list[dict[str, Role]]:
        staff = Staff(self._field, 1 - self._view.side, self._foes, self._own)
        return [staff.roles(plan) for plan in self.theirs]

    @cached_property
    def _endings(self) -> Array:
        """For each pair of plans, and then for the first pair less each unit in turn."""
        rows = [ours | theirs for ours, theirs in product(self._roles, self._replies)]
        count = len(self.sketch.units)
        lives = self.sketch.life * np.vstack((np.ones((len(rows), count)), 1 - np.eye(count))).astype(
            np.float32
        )
        return self.sketch.play(rows + rows[:1] * count, lives)

    @property
    def features(self) -> Array:
        """For each pair of plans, as the first side's lead."""
        return self._endings[: -len(self.sketch.units)]

    @property
    def outlook(self) -> Array:
        """The same for its best plan, against what the enemy seems to be doing."""
        by_plan = self.features.reshape(len(self.plans), len(self.theirs), -1)
        found: Array = self._likelihoods @ by_plan[self._expected.argmax()]
        return found

    @cached_property
    def worths(self) -> dict[str, float]:
        """As if each were unhurt."""
        if not self.can_sketch:
            return {}
        units, odds = self.sketch.units, log_odds(self._field.ruleset.name, self._endings)
        losses = (odds[0] - odds[-len(units) :]) * [1 - 2 * unit.side for unit in units]
        losses = np.maximum(losses, 0) / (0.5 + 0.5 * self.sketch.life)
        common = np.median([loss for unit, loss in zip(units, losses, strict=True)]) + 1e-3
        return dict(
            zip((unit.id for unit in units), np.clip(losses / common, *_WORTHS).tolist(), strict=True)
        )

    @cached_property
    def punches(self) -> dict[str, float]:
        if not self.can_sketch:
            return {}
        deals = self.sketch.deals**2 + 0.02
        return dict(
            zip((unit.id for unit in self.sketch.units), (deals / np.median(deals)).tolist(), strict=True)
        )

    @cached_property
    def matrix(self) -> Array:
        """This side's chance of winning, with a row for each of its plans."""
        odds = log_odds(self._field.ruleset.name, self.features) * (1 - 2 * self._view.side)
        return chance(odds).reshape(len(self.plans), -1)

    @cached_property
    def _likelihoods(self) -> Array:
        """An enemy plan is likelier the more of the enemy are already at its posts."""
        zone = Atlas.of(self._field).zone
        fits = [
            np.mean(
                [
                    zone(foe.at) == (role.aim.zone if role.post is None else role.post)
                    for foe in self._foes
                    for role in [roles[foe.id]]
                ]
            )
            for roles in self._replies
        ]
        shares: Array = np.exp(_EVIDENCE * np.array(fits))
        return shares / float(shares.sum())

    @cached_property
    def _expected(self) -> Array:
        """For each of its plans."""
        expected: Array = self.matrix @ self._likelihoods
        return expected

    def reply(self, draw: float) -> Mapping[str, Role]:
        """The enemy's roles in one of its plans. `draw` is from 0 to 1."""
        return self._replies[min(int(self._likelihoods.cumsum().searchsorted(draw)), len(self._replies) - 1)]

    def best(self, leanings: Sequence[float] = (0,)) -> Plan:
        """A sketch is rough, so `leanings` are added to what it makes of each plan."""
        if not self.can_sketch:
            return self._plan(0)
        return self._plan(int((self._expected + leanings).argmax()))

    def plain(self) -> Plan:
        """The plainest, with no sketch: enough for choosing a reaction."""
        return Plan(self.plans[0], self._staff.roles(self.plans[0]), "", None, {}, self.punches)

    def mixed(self, draw: float, leanings: Sequence[float]) -> Plan:
        """From the mixture that does best against an enemy that may know it. `draw` is from 0 to 1."""
        if not self.can_sketch or len(self.plans) == 1:
            return self._plan(0)
        # The enemy does not always answer well, so half of each payoff is what is expected of it.
        payoffs = (self.matrix + self._expected[:, None]) / 2 + np.array(leanings)[:, None]
        if (shares := self._mixtures.get(key := tuple(leanings))) is None:
            shares = self._mixtures[key] = equilibrium(payoffs)
        return self._plan(min(int(np.searchsorted(shares.cumsum(), draw)), len(shares) - 1))

    def _plan(self, index: int) -> Plan:
        name = self.plans[index]
        roles = self._roles[index] if self.can_sketch else self._staff.roles(name)
        at_posts = name in ("hunt", "block", "guard", "ambush")
        zones = [
            role.post if at_posts and role.post is not None else role.aim.zone for role in roles.values()
        ]
        zone = Atlas.of(self._field).names[max(zones, key=zones.count, default=0)]
        return Plan(
            name,
            roles,
            zone,
            float(self.matrix[index].min() + self._expected[index]) / 2 if self.can_sketch else None,
            self.worths,
            self.punches,
        )


def _roughly(field: Field, atlas: Atlas, unit: Unit) -> Unit:
    """In the middle of its zone, with its usual arms, and its wounds in thirds."""
    at = atlas.hearts[atlas.zone(unit.at)]
    if isinstance(unit, Vehicle):
        return replace(unit, at=at)
    whole = field.ruleset.wounds(field.tables, unit.card)
    wounds = -(-whole * -(-3 * max(unit.wounds, 1) // whole) // 3) if whole > 5 else unit.wounds
    spent = tuple(
        key for key in unit.spent if any(g.key == key and g.kind == "charge" for g in unit.card.grenades)
    )
    hands = first_in_hand(replace(unit.card, stowed=False) if unit.card.stowed else unit.card)
    return replace(unit, at=at, wounds=wounds, hands=hands, spent=spent, found=())


def _summary(unit: Unit) -> tuple[object, ...]:
    state = (
        (unit.wounds, unit.spent, unit.serving)
        if isinstance(unit, Figure)
        else (unit.immobilised, unit.gun_lost, unit.facing if unit.status == "exited" else 0)
    )
    return unit.id, unit.at, unit.status, state


def equilibrium(payoffs: Array) -> Array:
    """The row player's mixture in a zero-sum game, by regret matching. Traces are dropped."""
    regrets, total = [np.zeros(size) for size in payoffs.shape], np.zeros(len(payoffs))
    for number in range(_ROUNDS):
        rows, columns = ((each + 1e-9) / (each + 1e-9).sum() for each in regrets)
        value = rows @ payoffs @ columns
        regrets = [
            np.maximum(regrets[0] + payoffs @ columns - value, 0),
            np.maximum(regrets[1] + value - rows @ payoffs, 0),
        ]
        total += number * rows
    total[total < 0.05 * total.sum()] = 0
    shares: Array = total / total.sum()
    return shares
