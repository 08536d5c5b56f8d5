"""What it is worth to hurt a unit, and to stand on a square."""

from collections.abc import Callable, Iterable, Sequence
from math import sqrt
from random import Random
from typing import Any

from game.ai.veteran.duels import Duel, Duels, guns_of, share_of, sheltered
from game.ai.veteran.tasks import Task, can_hurt, task_for
from game.ai.veteran.temper import Temper
from game.ai.veteran.threats import Threat, advanced, threats
from game.ai.veteran.ways import by_road, on_foot
from game.rules.board.frozen import cached_property, replace
from game.rules.board.sight import Sight
from game.rules.board.squares import Square, adjacent, distance
from game.rules.core.agenda import Forecast
from game.rules.core.field import Field
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.ordnance.artillery import battery_of
from game.rules.smoke.clouds import new_cloud
from game.rules.smoke.wind import a_turn_older

Closing = Callable[
    [Square, Square], float
]  # how likely one figure is to come to blows with another in a turn

LOST = 60.0  # the distance of a square from which the goal cannot be reached
_MOST_THREATS = 8  # weighed for any one unit
_THROUGH_SMOKE = 0.3
_DOUBTS = {"S8": 0.6, "B12": 1.0, "S12": 0.5}  # by the rule of a warning; any other means that it would lapse


def next_turns_smoke(view: View) -> Field:
    field = view.field
    clouds = [a_turn_older(field.setup, cloud, field.wind) for cloud in field.clouds]
    for mission in view.missions:
        size = battery_of(field, mission.battery).size
        clouds += [new_cloud(field, 0, size, "shell", at) for at in mission.squares if mission.smoke]
    return replace(field, clouds=tuple(cloud for cloud in clouds if cloud.squares))


class Appraisal:
    """One side's reading of the table. `places` and `claims` follow the plan as it is made."""

    def __init__(
        self, view: View, temper: Temper, closing: Closing, rng: Random, foreseen: list[Threat] | None = None
    ) -> None:
        self.view, self.field, self.temper, self.closing, self.rng = view, view.field, temper, closing, rng
        self.duels = Duels.of(view.field)
        self.threats = threats(view, temper.presumed)
        self.foreseen = foreseen or advanced(
            view, self.threats, temper.advances
        )  # where they will reply from
        self.friends = [u for u in view.field.on_table if u.side == view.side and u.standing]
        self.places = {unit.id: unit.at for unit in self.friends}
        self.claims: dict[str, float] = {}  # the share of each enemy's life that the plan should take
        self.raked: set[str] = set()  # the zones that the plan pins, which friends must keep out of
        self.turns_left = view.field.setup.turns - max(view.field.turn, 1)
        self.notes: dict[object, Any] = {}  # whatever the tactics want to work out only once
        self._lives: dict[str, int] = {}
        self._worths: dict[str, float] = {}
        self._stances: dict[str, Stance] = {}

    @cached_property
    def skies(self) -> Sequence[Field]:
        """The table with its smoke as it is, and as it will be."""
        if not (self.field.clouds or self.view.missions):
            return (self.field,)
        return self.field, next_turns_smoke(self.view)

    @cached_property
    def _sights(self) -> list[tuple[Sight, Field]]:
        return [(field.sight, field) for field in self.skies]

    def openness(self, origin: Square, square: Square) -> float | None:
        """The part of a shot's chance that the smoke leaves, or None if something solid is in the way."""
        if len(self._sights) == 1 and not self.field.clouds:
            return None if self._sights[0][0].line(origin, square).blocked else 1.0
        total = 0.0
        for sight, field in self._sights:
            line = sight.line(origin, square)
            if line.blocked:
                return None
            if not line.smoke or adjacent(origin, square):
                total += 1
            else:
                clouds = [field.clouds[index] for index in line.smoke]
                if not any(origin in c.squares or (c.size == "large" and c.age <= 2) for c in clouds):
                    total += _THROUGH_SMOKE
        return total / len(self._sights)

    def life(self, unit: Unit) -> float:
        if isinstance(unit, Vehicle):
            return 1.0
        if (whole := self._lives.get(unit.id)) is None:
            whole = self._lives[unit.id] = self.field.ruleset.wounds(self.field.tables, unit.card)
        return max(unit.wounds, 0.1) / whole

    def worth(self, unit: Unit) -> float:
        if unit.id not in self._worths:
            self._worths[unit.id] = self._worth(unit)
        return self._worths[unit.id]

    def _worth(self, unit: Unit) -> float:
        sides = self.field.setup.sides
        named = [goal for side in sides for goal in side.objectives if goal.unit == unit.id]
        prize = self.temper.prize * any(goal.decisive for goal in named) + 1.5 * bool(named)
        if isinstance(unit, Vehicle):
            return prize + (1 + 1.2 * len(guns_of(unit))) * self._menace(unit)
        if unit.card.inert:
            return prize
        worth: float = (unit.card.arena.wounds / 2) ** self.temper.heroes
        worth *= (
            1 + self.temper.heavies
            if any(item.kind == "heavy_ranged" and not item.anti_tank for item in unit.gear)
            else 1
        )
        if any(a.kind == "heal" and unit.uses_left(a) != 0 for a in unit.card.arena.abilities):
            worth *= 1 + self.temper.medics
        if any(item.anti_tank for item in (*unit.gear, *unit.charges)):
            worth *= 2 if any(hasattr(m.card, "armour") for m in sides[1 - unit.side].roster) else 1
        return prize + worth * self._menace(unit)

    def _menace(self, unit: Unit) -> float:
        """More than 1 for an enemy near enough to hurt a unit that the battle turns on."""
        named = {goal.unit for side in self.field.setup.sides for goal in side.objectives if goal.decisive}
        wards = (f for f in self.friends if f.id in named and f.side != unit.side and can_hurt(unit, f))
        return 1 + self.temper.guarding * max(
            (min(8 / max(distance(f.at, unit.at), 1), 1) for f in wards), default=0
        )

    def harm(self, target: Unit, share: float) -> float:
        """The weaker it is the more a share of its life is worth, so fire gathers on one until it is sure."""
        life = self.life(target)
        left = max(life - self.claims.get(target.id, 0), 0)
        needed = max(left, 0.3 * life)
        return self.worth(target) * (0.5 + 0.5 * left) * min(share / needed, 0.95) * sqrt(left / needed)

    def claim(self, shares: Iterable[tuple[Unit, float]]) -> None:
        for unit, share in shares:
            self.claims[unit.id] = self.claims.get(unit.id, 0) + self.temper.claimed * share

    def shares(self, expected: Forecast) -> list[tuple[Unit, float]]:
        """The life that an order should take from each unit, by the forecast that a tooltip shows."""
        doubt = _DOUBTS.get(expected.warning.rule, 0.0) if expected.warning else 1.0
        found: dict[str, tuple[Unit, float]] = {}
        for odds in expected.odds:
            target = self.view.enemies.get(odds.target or "") or self.field.units.get(odds.target or "")
            if target is None:
                doubt *= (1 + 3 * float(odds.chance)) / 4  # a grenade that scatters may still catch someone
            elif target.standing and (odds.damage or isinstance(target, Vehicle)):
                before = found.get(target.id, (target, 0.0))[1]
                found[target.id] = target, before + doubt * share_of(self.field, odds, target)
        return list(found.values())

    def value(self, shares: Iterable[tuple[Unit, float]]) -> float:
        side = self.view.side
        return sum(self.harm(unit, share) * (-1.3 if unit.side == side else 1) for unit, share in shares)

    def stance(self, unit: Unit) -> "Stance":
        if unit.id not in self._stances:
            self._stances[unit.id] = Stance(self, unit)
        return self._stances[unit.id]


class Stance:
    """What each square would mean for one unit: the fire that it could give and take there, and its task."""

    def __init__(self, appraisal: Appraisal, unit: Unit) -> None:
        self.appraisal, self.unit = appraisal, unit
        field, temper, between = appraisal.field, appraisal.temper, appraisal.duels.between
        self.task: Task = task_for(appraisal.view, unit, appraisal.threats)
        self._on_foot = on_foot(field.board, self.task.place)
        self._by_road = by_road(field, unit, self.task.place) if isinstance(unit, Vehicle) else {}
        near = sorted(appraisal.threats, key=lambda threat: distance(threat.unit.at, unit.at) / threat.sure)
        weighed = {threat.unit.id for threat in near[:_MOST_THREATS]}
        self._foes: list[tuple[Threat, Duel, Duel, float, bool]] = [
            (
                threat,
                between(unit, threat.unit),
                between(threat.unit, unit),
                self._drawn(threat),
                _is_prone(threat.unit),
            )
            for threat in appraisal.foreseen
            if threat.unit.id in weighed
        ]
        self._risk = appraisal.worth(unit) * (0.5 + 0.5 * appraisal.life(unit))
        self._exchanges: dict[tuple[Square, bool, int], tuple[float, float]] = {}
        pace = 1.6 * unit.card.speed if isinstance(unit, Vehicle) else 9.5
        spare = appraisal.turns_left + 1 - self.away(unit.at, unit.facing) / pace
        spare -= temper.fight_turns if self.task.fight else 1.5
        self.urge = temper.drive * self.task.keen + (
            temper.haste / (1 + max(spare, 0)) ** 2 if self.task.due else 0
        )
        if self.task.place[0] == "edge" and self.task.due:
            self.urge *= appraisal.worth(unit) ** 0.75
        self._leash = self.task.leash if not self.task.due or appraisal.turns_left > 2 else 0

    def _drawn(self, threat: Threat) -> float:
        """The best that an enemy could do to the others, which is what it gives up to attack this unit."""
        appraisal, enemy, best = self.appraisal, threat.unit, 0.0
        others = (friend for friend in appraisal.friends if friend.id != self.unit.id)
        for friend in sorted(others, key=lambda friend: distance(friend.at, enemy.at))[:4]:
            at = appraisal.places[friend.id]
            if clear := appraisal.openness(enemy.at, at):
                share = appraisal.duels.between(enemy, friend).shot(
                    enemy.at, at, _is_prone(friend), friend.facing
                )
                best = max(best, appraisal.harm(friend, clear * share))
        return best

    def away(self, square: Square, facing: int = 1) -> float:
        walk = self._on_foot.get(square, LOST)
        return self._by_road.get((square, facing), LOST + walk) if self._by_road else walk

    def a_move_on(self, square: Square) -> float:
        """What six more squares toward the task would be worth from there."""
        return self.urge * min(max(self.away(square) - self._leash, 0), 6)

    def lag(self, square: Square, facing: int = 1) -> float:
        """What it costs to be this far from the task."""
        task, away = self.task, self.away(square, facing)
        cost = self.urge * max(away - self._leash, 0)
        temper = self.appraisal.temper
        if task.quarry:
            cost += temper.closeness * min(self.urge, 0.15) * max(distance(square, task.quarry) - 2, 0)
        if task.due and away > self._leash:
            cost += temper.threshold * self.urge  # or it would linger at the edge
            cost += 2.0 * (not task.hunting and (self.appraisal.turns_left == 0 or task.place[0] == "edge"))
        return cost

    def exchange(self, square: Square, prone: bool = False, facing: int = 1) -> tuple[float, float]:
        """The worth of its best attack from there, and of the attacks that it would draw."""
        key = square, prone, facing
        if key not in self._exchanges:
            self._exchanges[key] = self._exchange(square, prone, facing)
        return self._exchanges[key]

    def _exchange(self, square: Square, prone: bool, facing: int) -> tuple[float, float]:
        appraisal, temper = self.appraisal, self.appraisal.temper
        life = appraisal.life(self.unit)
        prospects: dict[str, float] = {}
        danger = 0.0
        for threat, mine, theirs, drawn, lying in self._foes:
            enemy = threat.unit
            at = enemy.at
            fire = theirs.shot(at, square, prone, facing)
            reply, close = mine.shot(square, at, lying, enemy.facing), appraisal.closing(at, square)
            if not (fire or reply or close):
                continue
            clear = appraisal.openness(at, square)
            given = taken = 0.0
            if clear:
                given = clear * reply
                taken = clear * fire
            elif distance(at, square) < 14:
                given = temper.lurking * reply
                taken = temper.lurking * fire
            if clear is not None and theirs.automatic:
                raked = self._risk * min(fire / life, 1)
                danger += threat.sure * temper.raking * raked
            if close:
                close *= 1 if clear else 0.6
                given = max(given, close * mine.blow(at, lying))
                taken = max(taken, close * theirs.blow(square, prone))
            if isinstance(enemy, Vehicle) and _carries_a_charge(self.unit):
                given = max(given, 0.3 * appraisal.closing(at, square))
            elif isinstance(self.unit, Vehicle) and _carries_a_charge(enemy):
                taken = max(taken, 0.3 * close)
            if given:
                prospects[enemy.id] = prospects.get(enemy.id, 0) + threat.sure * appraisal.harm(enemy, given)
            if taken and enemy.active:
                loss = self._risk * min(taken / life, 0.95)
                # One with nobody to shoot at will be holding its shot for whoever shows himself.
                waiting = 1 + temper.ambushes * (not drawn and square != self.unit.at)
                danger += threat.sure * waiting * (max(loss - drawn, 0) + temper.shared * min(loss, drawn))
        most = 1.2 * self._risk
        return max(prospects.values(), default=0.0), most * danger / (most + 0.5 * danger) if danger else 0.0

    def value(self, square: Square, prone: bool = False, facing: int = 1, guard: float = 1) -> float:
        """`guard` is the part of the danger that is left by whatever else the unit does."""
        appraisal, temper = self.appraisal, self.appraisal.temper
        prospect, danger = self.exchange(square, prone, facing)
        if square == self.unit.at and isinstance(self.unit, Figure) and self.unit.hidden:
            danger *= 0.6
        later = 1 if appraisal.turns_left else 0.2
        crowd = sum(id != self.unit.id and adjacent(at, square) for id, at in appraisal.places.items())
        return later * (
            temper.patience * prospect - temper.caution * guard * danger * (1 + 0.1 * crowd)
        ) - self.lag(square, facing)

    def likely(self, squares: Iterable[Square], count: int) -> list[Square]:
        """A few squares worth weighing: the furthest on, those with cover, and some of the rest."""
        appraisal, shelter = self.appraisal, sheltered(self.appraisal.field.board)
        claimed = {at for id, at in appraisal.places.items() if id != self.unit.id}
        free = [square for square in squares if square not in claimed]
        if len(free) <= count:
            return free
        random, away, quarry = appraisal.rng.random, self._on_foot, self.task.quarry
        if quarry:
            free.sort(key=lambda s: away.get(s, LOST) + 0.4 * distance(s, quarry) + random())
        else:
            free.sort(key=lambda s: away.get(s, LOST) + random())
        covered = [square for square in free if square in shelter]
        third = count // 3
        return list(
            dict.fromkeys(
                (
                    *free[: third // 2 + 1],
                    *covered[:third],
                    *appraisal.rng.sample(covered, min(third // 2, len(covered))),
                    *appraisal.rng.sample(free, third),
                )
            )
        )


def _is_prone(unit: Unit) -> bool:
    return isinstance(unit, Figure) and unit.has("prone")


def _carries_a_charge(unit: Unit) -> bool:
    return isinstance(unit, Figure) and bool(unit.card.grenades) and bool(unit.charges)
