"""The attacks that both sides could make on one turn, each with what smoke would leave of it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import NamedTuple

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.belief import Threat
from game.ai.evaluation.duels import vigour
from game.ai.evaluation.exchanges import is_prone
from game.ai.evaluation.lines import Area
from game.ai.evaluation.tasks import Task
from game.rules.board.squares import Square, bearing, distance, step, turned
from game.rules.core.units import Figure, Unit
from game.rules.ordnance.pinning import automatic


class Left(NamedTuple):
    """Of an attack's worth."""

    through: float
    blinded: float  # S11


_SHOT = Left(0.5, 0)  # S7
_SHOT_AT_A_MOVER = Left(0.15, 0)  # S8: it is seldom where it was last seen
_BLOW = Left(0.45, 0.45)  # somebody must see the target
_THROW = Left(0.6, 0.6)
_RAKE = Left(0.55, 0.3)  # S12: it may stray to any zone behind the cloud
_ADJACENT = Left(1, 1)  # S6

_TARGETS = 6  # the nearest, for each unit
_ENEMIES = 12  # the nearest
_RAKED = 0.6  # of a shot, for each of those that pinning fire catches
_FRAG = 0.3  # of a life, roughly
_HELD = 0.75  # the chance that one with a gun waits for whoever comes
_HIDDEN = 0.4  # of the danger to one that lies hidden
_SIDESTEP = 4  # squares
_ACTED = 0.4  # G3: one that has had its turn will meet a cloud that has drifted and thinned


@dataclass(frozen=True, slots=True)
class Step:
    """Where a unit begins a turn and where it may end it."""

    start: Square
    end: Square
    goes: float  # the chance that it does


class Lane(NamedTuple):
    origin: Square
    target: Square
    worth: float
    left: Left
    width: float = 1  # of a new cloud's, by the time of this attack


@dataclass(frozen=True, slots=True)
class Attacker:
    """It will use one of its lanes."""

    id: str
    weight: float  # less than nothing for one of its own
    lanes: list[Lane]


def must_fight(task: Task) -> bool:
    """A turn on which nobody can shoot is a turn lost to it."""
    return task.manner == "hunt" or (task.fight and not task.contested)


def attackers(appraisal: Appraisal, steps: Mapping[str, Step], threats: Sequence[Threat]) -> list[Attacker]:
    """Nobody, if there is no enemy fire to stop."""
    fight = _Fight(appraisal, steps, threats)
    theirs = [each for threat in fight.foes if threat.unit.active and (each := fight.enemy(threat)).lanes]
    ours = (fight.friend(unit) for unit in appraisal.friends if unit.active)
    return theirs and theirs + [each for each in ours if each.lanes]


class _Fight:
    def __init__(self, appraisal: Appraisal, steps: Mapping[str, Step], threats: Sequence[Threat]) -> None:
        self._appraisal, self._field, self._steps = appraisal, appraisal.field, steps
        self._at_once = appraisal.field.ruleset.moves_by_zone  # all shoot, and then all move
        self.foes = nsmallest(
            _ENEMIES,
            (threat for threat in threats if threat.sure > 0.1 and steps),
            key=lambda threat: min(distance(threat.unit.at, each.end) for each in steps.values()),
        )

    def _in_time(self, unit: Unit) -> float:
        return _ACTED if self._field.initiative and unit.id not in self._appraisal.to_act else vigour(unit)

    def enemy(self, threat: Threat) -> Attacker:
        enemy, steps, lanes = threat.unit, self._steps, list[Lane]()
        early = self._at_once and isinstance(enemy, Figure) and not enemy.held(("heavy_ranged",))
        friends = self._appraisal.friends
        for friend in nsmallest(_TARGETS, friends, key=lambda each: distance(steps[each.id].end, enemy.at)):
            move = steps[friend.id]
            if stays := 1 if early else 1 - move.goes:
                stays *= _HIDDEN if friend.hidden and move.start == friend.at else 1
                lanes += self._attacks(enemy, enemy.at, friend, move.start, stays, _SHOT)
            if move.goes:
                chance = move.goes * (_HELD if early else 1)
                lanes += self._attacks(enemy, enemy.at, friend, move.end, chance, _SHOT_AT_A_MOVER)
        lanes += self._rakes(enemy, enemy.at, [(friend, steps[friend.id].start, 1) for friend in friends])
        return Attacker(enemy.id, threat.sure * self._in_time(enemy), lanes)

    def friend(self, unit: Unit) -> Attacker:
        doctrine, move, lanes = self._appraisal.doctrine, self._steps[unit.id], list[Lane]()
        if fires := 1 - move.goes * (1 if self._at_once else 1 - doctrine.sidestep):
            for threat in nsmallest(_TARGETS, self.foes, key=lambda each: distance(each.unit.at, move.start)):
                left = _SHOT if threat.warm else _SHOT_AT_A_MOVER
                lanes += self._attacks(unit, move.start, threat.unit, threat.unit.at, threat.sure, left)
            lanes += self._rakes(unit, move.start, [(t.unit, t.unit.at, t.sure) for t in self.foes])
        pressed = doctrine.pressing if must_fight(self._appraisal.positions(unit).task) else 1
        return Attacker(unit.id, -pressed * fires * self._in_time(unit), lanes)

    def _attacks(
        self, unit: Unit, at: Square, target: Unit, square: Square, chance: float, shot: Left
    ) -> Iterator[Lane]:
        appraisal, area = self._appraisal, Area.round(self._field, square)
        lines, index = area.lines(at, self._field.open_doors), area.index(square)
        if not lines.visible.item(index) or at == square:
            return
        duel, away = appraisal.duels.between(unit, target), lines.away.item(index)
        share = duel.shot(at, square, is_prone(target), target.facing)
        ways = [(share, shot)]
        if isinstance(unit, Figure) and isinstance(target, Figure):
            if close := appraisal.closeness(area, at).item(index):
                ways.append((close * duel.blow(square), _BLOW))
            if away <= self._field.tables.battlefield.throw_range and any(g.blast for g in unit.grenades):
                ways.append((_FRAG, _THROW))
        for part, left in ways:
            if part:
                yield Lane(
                    at, square, chance * appraisal.harm(target, part), left if away >= 2 else _ADJACENT
                )
        if share and isinstance(unit, Figure) and not self._at_once:
            # G5: it can step round a cloud that is near it, and still shoot once.
            worth = chance * appraisal.harm(target, appraisal.doctrine.sidestep * share)
            asides = (step(at, turned(bearing(at, square), way), _SIDESTEP) for way in (-2, 2))
            yield from (Lane(aside, square, worth, shot) for aside in asides)

    def _rakes(self, unit: Unit, at: Square, targets: Sequence[tuple[Unit, Square, float]]) -> Iterator[Lane]:
        """S12: one for each zone that it could pin. `targets` has each one's square and chance."""
        appraisal, board = self._appraisal, self._field.board
        caught: dict[str, list[float]] = defaultdict(list)
        for target, square, chance in targets if automatic(unit) else ():
            if isinstance(target, Figure) and (zone := board.zone_at(square)) not in ("", board.zone_at(at)):
                share = appraisal.duels.between(unit, target).shot(at, square)
                caught[zone].append(chance * appraisal.harm(target, _RAKED * share))
        for zone, harms in caught.items():
            heart, most = board.zones[zone].heart, self._field.tables.smoke.pinning_victims
            if any(harms) and appraisal.openness(at, heart) is not None:
                yield Lane(at, heart, sum(harms) * min(most / len(harms), 1), _RAKE)
