"""B10, B16, B17: what each unit of a side is wanted for, whatever the plan. It serves for either side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal

from game.ai.evaluation.atlas import Atlas, pace
from game.rules.board.squares import distance
from game.rules.core.field import Field
from game.rules.core.scenario import Edge, Objective
from game.rules.core.triggers import Condition, Trigger
from game.rules.core.units import OFF_TABLE, Figure, Unit, Vehicle, guns_of
from game.rules.core.victory import met
from game.rules.vehicles.armour import can_harm


@dataclass(frozen=True, slots=True)
class Aim:
    """Zones go by their numbers in the atlas."""

    kind: Literal["exit", "hold", "contest", "chase", "escort", "protect", "wait"]
    zone: int
    due: int | None = None  # the turn by which it must be there
    edge: Edge | None = None
    prey: Unit | None = None
    contested: bool = False  # the enemy has to come there too, or is after this side as much
    keen: float = 1


@dataclass(frozen=True, slots=True)
class Prize:
    """A zone that it pays to hold, from an objective or a trigger."""

    zone: int
    points: float  # over the rest of the battle
    due: int
    each_turn: float = 0
    unit: str | None = None  # only this one will do
    sudden: bool = False  # it is won at the end of any turn until then


def can_hurt(unit: Unit, enemy: Unit) -> bool:
    if isinstance(enemy, Figure):
        return isinstance(unit, Figure) or bool(guns_of(unit))
    arms = (*unit.gear, *unit.charges) if isinstance(unit, Figure) else guns_of(unit)
    return any(can_harm(weapon, enemy) for weapon in arms)


def is_decisive(field: Field, unit: Unit) -> bool:
    """The battle turns on it."""
    return any(
        goal.decisive and goal.unit == unit.id for side in field.setup.sides for goal in side.objectives
    )


def _most(field: Field, goal: Objective) -> int:
    return goal.points * (field.setup.turns - goal.from_turn + 1 if goal.from_turn else 1)


def points_at_stake(field: Field) -> float:
    """The most that either side can score."""
    return max(1, *(sum(_most(field, goal) for goal in side.objectives) for side in field.setup.sides))


def prizes(field: Field, side: int) -> list[Prize]:
    numbers, last, now = Atlas.of(field).numbers, field.setup.turns, max(field.turn, 1)
    found = []
    for goal in field.setup.sides[side].objectives:
        first = max(goal.from_turn or last, now)
        points = (
            points_at_stake(field)
            if goal.decisive
            else goal.points * (last - first + 1) / max(len(goal.zones), 1)
        )
        each_turn = goal.points / max(len(goal.zones), 1) if goal.from_turn else 0
        zones = (numbers[zone] for zone in goal.zones if zone in numbers)
        found += [Prize(zone, points, first, each_turn, sudden=goal.decisive) for zone in zones]
    found += [prize for trigger in field.setup.triggers for prize in _offered_by(field, trigger, side)]
    return [prize for prize in found if prize.points > 0]


def _offered_by(field: Field, trigger: Trigger, side: int) -> Iterator[Prize]:
    """Ground that sets off something good for a side, or whose loss sets off something bad."""
    barred = any(c.kind == "fired" and c.negated and c.trigger in field.fired for c in trigger.when)
    if barred or (trigger.name in field.fired and not trigger.repeat):
        return
    own, stake = {muster.id for muster in field.setup.sides[side].roster}, points_at_stake(field)
    good = 0.0
    for each in trigger.then:
        sign = 0 if each.side is None else 1 if each.side == side else -1
        good += sign * (each.points if each.kind == "points" else stake * (each.kind == "end"))
        good += stake / 4 * sum(1 if id in own else -1 for id in each.units)
    turns = [c for c in trigger.when if c.kind == "turn"]
    before = min((c.number - 1 for c in turns if c.negated), default=field.setup.turns)
    for condition in trigger.when:
        if (condition.side == side or condition.unit in own) and condition.zones and before >= field.turn:
            due = max((c.number for c in turns if not c.negated), default=1) if condition.negated else before
            others = (each for each in trigger.when if each is not condition)
            sudden = not condition.negated and all(_in_place(field, each) for each in others)
            if (worth := -good if condition.negated else good) > 0:
                zones = [
                    number for name, number in Atlas.of(field).numbers.items() if name in condition.zones
                ]
                for zone in zones if condition.kind == "hold" else zones[:1]:
                    yield Prize(zone, worth, max(due, field.turn), 0, condition.unit, sudden)


def _in_place(field: Field, condition: Condition) -> bool:
    """As far as a side can tell."""
    if condition.kind == "turn":
        return (field.turn >= condition.number) != condition.negated
    if condition.kind == "down" and (unit := field.units.get(condition.unit or "")):
        return unit.standing == condition.negated
    return condition.kind == "fired" and (condition.trigger in field.fired) != condition.negated


class Aims:
    def __init__(self, field: Field, side: int, units: Sequence[Unit], foes: Sequence[Unit]) -> None:
        self._field, self._side, self._units, self._foes = field, side, units, foes
        self._atlas, self._last = Atlas.of(field), field.setup.turns
        self._ours, self._theirs = (field.setup.sides[each].objectives for each in (side, 1 - side))
        self._goals = sorted(self._ours, key=lambda goal: (not goal.decisive, -_most(field, goal)))
        self._prizes, self._rivals = prizes(field, side), list(map(self._in_time, prizes(field, 1 - side)))

    def _in_time(self, prize: Prize) -> Prize:
        """A zone that the enemy wins as soon as it holds must be contested by the time it can be there."""
        if not prize.sudden:
            return prize
        ways = (self._atlas.turns(foe, self._zone(foe), prize.zone) for foe in self._foes if pace(foe))
        soonest = max(self._field.turn, 1) + max(min(ways, default=prize.due) - 1, 0)
        return replace(prize, due=int(min(soonest, prize.due)))

    def by_unit(self) -> dict[str, Aim]:
        special = {unit.id: self._special(unit) for unit in self._units}
        zones = self._share_out([unit for unit in self._units if not special[unit.id]])
        return {
            unit.id: special[unit.id] or zones.get(unit.id) or self._otherwise(unit) for unit in self._units
        }

    def _zone(self, unit: Unit) -> int:
        return self._atlas.zone(unit.at)

    def _chase(
        self, unit: Unit, prey: Sequence[Unit], due: bool = False, keen: float = 1, contested: bool = False
    ) -> Aim:
        nearest = min(prey, key=lambda each: distance(unit.at, each.at))
        return Aim("chase", self._zone(nearest), self._last if due else None, None, nearest, contested, keen)

    def _special(self, unit: Unit) -> Aim | None:
        """For those that an objective names, or that alone can serve one."""
        if prize := next((each for each in self._prizes if each.unit == unit.id), None):
            return Aim("contest", prize.zone, prize.due, keen=2)
        for goal in self._goals:
            if (
                goal.kind == "exit"
                and goal.edge
                and goal.unit in (None, unit.id)
                and not met(self._field, self._side, goal)
                and self._enough_for(goal)
            ):
                zone = self._atlas.way_out(goal.edge, self._zone(unit))
                return Aim("exit", zone, self._last, goal.edge, keen=1 if goal.unit else 1.5)
        prey = [foe for foe in self._foes if can_hurt(unit, foe)]
        coming = any(goal.kind == "exit" for goal in self._theirs)
        duel = any(goal.kind == "destroy" for goal in self._theirs)  # the prey is after it too
        hulls = [foe for foe in prey if isinstance(foe, Vehicle)]
        if isinstance(unit, Figure) and unit.charges and hulls:
            marked = [foe for foe in hulls if any(goal.unit == foe.id for goal in self._ours)]
            due = bool(marked) and not coming
            return self._chase(unit, marked or hulls, due, 3 if due and not duel else 1, duel)
        for goal in takewhile(lambda goal: goal.kind != "hold", self._goals):
            if goal.kind == "destroy" and (named := [foe for foe in prey if foe.id == goal.unit]):
                return self._chase(unit, named, not coming, 0.3 if coming else 1, duel)
        return (
            None if any(goal.from_turn for goal in self._ours) and self._prizes else self._escort(unit, prey)
        )

    def _enough_for(self, goal: Objective) -> bool:
        """With too few left to get off the edge, a side can only win by staying to fight."""
        field = self._field
        lost = sum(
            u.side == self._side and not u.standing and u.status not in OFF_TABLE
            for u in field.units.values()
        )
        return len(field.setup.sides[self._side].roster) - lost >= goal.count or goal.unit is not None

    def _escort(self, unit: Unit, prey: Sequence[Unit]) -> Aim | None:
        """It goes for whatever could stop the one that must get away, or else goes ahead of it."""
        for goal in self._goals:
            runner = next((each for each in self._units if each.id == goal.unit), None)
            if goal.kind == "exit" and goal.edge and runner:
                if dangers := [foe for foe in prey if can_hurt(foe, runner)]:
                    return self._chase(runner, dangers, keen=2)
                return Aim(
                    "escort", self._atlas.way_out(goal.edge, self._zone(runner)), edge=goal.edge, keen=2
                )
        return None

    def _share_out(self, units: list[Unit]) -> dict[str, Aim]:
        """Those who are needed where they are stay. Then zones take the nearest in turn, by their points."""
        own = [prize for prize in self._prizes if prize.unit is None]
        wanted, theirs = own or self._rivals, {prize.zone for prize in self._rivals}
        sent, aims = [0] * len(wanted), {}
        held = [self._zone(foe) for foe in self._foes if foe.active]

        def send(unit: Unit, index: int) -> None:
            prize, sent[index] = wanted[index], sent[index] + 1
            aims[unit.id] = Aim(
                "hold" if own else "contest", prize.zone, prize.due, contested=prize.zone in theirs
            )

        for index, prize in enumerate(wanted):
            there = [unit for unit in units if self._zone(unit) == prize.zone and unit.id not in aims]
            for unit in there if prize.zone in held else there[: prize.due <= self._field.turn + 1]:
                send(unit, index)
        while wanted and (free := [unit for unit in units if unit.id not in aims]):
            index = max(range(len(wanted)), key=lambda i: wanted[i].points / (sent[i] + 1))
            zone = wanted[index].zone
            far, heart = self._atlas.ways(zone)[0], self._atlas.hearts[zone]
            send(min(free, key=lambda unit: far[self._zone(unit)] + distance(unit.at, heart) / 4), index)
        return aims

    def massed(self) -> dict[str, Aim]:
        """The same, but all that are not in a fight go for the best zone that is not yet theirs."""
        aims, held = self.by_unit(), {self._zone(foe) for foe in self._foes if foe.active}
        zones = {self._zone(unit) for unit in self._units if unit.active} - held
        open_prizes = [
            p
            for p in self._prizes
            if p.unit is None and (p.zone not in zones or p.due > self._field.turn + 1)
        ]
        best = max(open_prizes, key=lambda prize: prize.points, default=None)
        for unit in self._units if best else ():
            aim = aims[unit.id]
            stays = aim.zone == self._zone(unit) and (
                aim.zone in held or (aim.due or 0) <= self._field.turn + 1
            )
            if best and aim.kind == "hold" and not stays:
                aims[unit.id] = replace(aim, zone=best.zone, due=best.due)
        return aims

    def _otherwise(self, unit: Unit) -> Aim:
        prey = [foe for foe in self._foes if can_hurt(unit, foe)]
        for goal in self._goals:
            if goal.kind == "protect" and (ward := next((u for u in self._units if u.id == goal.unit), None)):
                return Aim("protect", self._zone(ward), prey=ward, keen=2.5)
        for goal in self._theirs:
            if goal.kind == "exit" and (runners := [foe for foe in prey if goal.unit in (None, foe.id)]):
                return self._chase(unit, runners, keen=0.6)
        waits = any(goal.kind == "deny" for goal in self._ours) and any(
            g.kind != "deny" for g in self._theirs
        )
        if waits or not prey or any(goal.kind == "exit" for goal in self._theirs):
            return Aim("wait", self._zone(unit))
        return self._chase(unit, prey, due=True)
