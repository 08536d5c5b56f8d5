"""The fire that a unit could give and take on each square near it, all squares at once."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.ai.evaluation.belief import Threat
from game.ai.evaluation.duels import Duel, vigour
from game.ai.evaluation.lines import Area, Lines
from game.ai.evaluation.situation import Situation
from game.rules.board.frozen import cached_property
from game.rules.board.squares import STEPS, Square, distance
from game.rules.board.sweep import Array
from game.rules.cards.cards import MELEE, GearKind
from game.rules.core.units import Figure, Unit, Vehicle

_OUT_OF_SIGHT = 0.75  # of the chance of coming to blows
_HEAVY: tuple[GearKind, ...] = ("heavy_ranged",)
_MOST_THREATS = 8  # weighed for any one unit


class Exchanges:
    def __init__(self, situation: Situation, unit: Unit) -> None:
        self.situation, self.unit = situation, unit
        self.area = Area.round(situation.field, unit.at)
        self.risk = situation.worth_with(unit, situation.life(unit))
        self._exchanges: dict[tuple[bool, int], tuple[Array, Array]] = {}

    @cached_property
    def foes(self) -> list[Threat]:
        """Those of one enemy are together."""
        situation, at = self.situation, self.unit.at
        near = sorted(situation.threats, key=lambda threat: distance(threat.unit.at, at) / threat.sure)
        weighed = {threat.unit.id for threat in near[:_MOST_THREATS] if distance(threat.unit.at, at) < 60}
        return sorted(
            (t for t in situation.foreseen if t.unit.id in weighed and t.sure), key=lambda t: t.unit.id
        )

    def _drawn(self, enemy: Unit) -> float:
        """The best that an enemy could do to the others, which is what it gives up to attack this unit."""
        situation = self.situation
        key = "drawn", enemy.id, enemy.at
        if key not in situation.notes:
            near = sorted(situation.friends, key=lambda friend: distance(friend.at, enemy.at))[:5]
            situation.notes[key] = {friend.id: (friend, None, 0.0) for friend in near}
        harms, best = situation.notes[key], 0.0
        for id, (friend, was, harm) in harms.items():
            if id != self.unit.id:
                if (at := situation.places[id]) != was:
                    clear, duel = situation.openness(enemy.at, at), situation.duels.between(enemy, friend)
                    share = clear and clear * duel.shot(enemy.at, at, is_prone(friend), friend.facing)
                    if at in self.area and (
                        close := situation.closeness(self.area, enemy.at).item(self.area.index(at))
                    ):
                        share = max(share or 0, close * (1 if clear else _OUT_OF_SIGHT) * duel.rush(at))
                    harm = situation.harm(friend, share) if share else 0.0
                    harms[id] = friend, at, harm
                best = max(best, harm)
        return best

    def fire_at(self, enemy: Unit, hasty: bool = False) -> Array:
        """From each square, given a clear line."""
        duel, lines = self.situation.duels.between(self.unit, enemy), self._lines(enemy)
        if isinstance(enemy, Figure):
            return duel.shots(self.area, lines, enemy.at, True, is_prone(enemy), hasty)
        return _by_face(duel, self.area, lines, enemy.at, True, enemy.facing, hasty)

    def _lines(self, enemy: Unit) -> Lines:
        return self.area.lines(enemy.at, self.situation.field.open_doors)

    @cached_property
    def _ground(self) -> tuple[Array, Array, Array, Array]:
        """By foe and square: what counts of its shot and of one at it, the chance of blows, a line to pin."""
        hull = self.unit.id if isinstance(self.unit, Vehicle) else ""
        key = "ground", id(self.area), hull, *(threat.unit.at for threat in self.foes)
        if key not in self.situation.notes:
            self.situation.notes[key] = self._survey()
        found: tuple[Array, Array, Array, Array] = self.situation.notes[key]
        return found

    def _survey(self) -> tuple[Array, Array, Array, Array]:
        situation, doctrine = self.situation, self.situation.doctrine
        lines = [self._lines(threat.unit) for threat in self.foes]
        clear = np.array(
            [situation.clearness(self.area, t.unit.at, self.unit.id) for t in self.foes], np.float32
        )
        near = np.array([each.away for each in lines]) < 14
        close = np.array([situation.closeness(self.area, t.unit.at) for t in self.foes]) * np.where(
            clear < 1, np.float32(_OUT_OF_SIGHT), np.float32(1)
        )
        theirs = ours = np.where(near & (clear == 0), np.float32(doctrine.lurking), clear)
        if any(situation.screens):
            back = np.array(
                [situation.clearness(self.area, t.unit.at, self.unit.id, back=True) for t in self.foes]
            )
            ours = np.where(near & (back == 0), np.float32(doctrine.lurking), back)
        return theirs, ours, close, np.array([each.visible for each in lines])

    @cached_property
    def prospects(self) -> Array:
        """The worth of its best attack from each square."""
        situation, unit, foes = self.situation, self.unit, self.foes
        if not foes:
            return np.zeros(len(self.area.squares), np.float32)
        _, counts, close, _ = self._ground
        blows = [
            0.3 if isinstance(t.unit, Vehicle) and _carries_a_charge(unit)
            else situation.duels.between(unit, t.unit).blow(t.unit.at, is_prone(t.unit))
            for t in foes
        ]  # fmt: skip
        given = np.maximum(counts * [self.fire_at(t.unit) for t in foes], close * _column(blows))
        whole, needed = zip(*(situation.scale(t.unit) for t in foes), strict=True)
        worth = np.minimum(given / _column(needed), 0.95) * _column(whole)
        best: Array = (_by_enemy(foes) @ worth).max(axis=0)
        return best

    def dangers(self, prone: bool = False, facing: int = 1) -> Array:
        """The worth of the attacks that it would draw on each square."""
        return self.exchanges(prone, facing)[1]

    def exchanges(self, prone: bool = False, facing: int = 1) -> tuple[Array, Array]:
        key = prone, facing if isinstance(self.unit, Vehicle) else 1
        if key not in self._exchanges:
            self._exchanges[key] = self.prospects, self._dangers(*key) if self.foes else self.prospects
        return self._exchanges[key]

    def exchange(self, square: Square, prone: bool = False, facing: int = 1) -> tuple[float, float]:
        """The worth of its best attack from there, and of the attacks that it would draw."""
        index, (prospects, dangers) = self.area.index(square), self.exchanges(prone, facing)
        return prospects.item(index), dangers.item(index)

    def _dangers(self, prone: bool, facing: int) -> Array:
        situation, weights, unit, area = self.situation, self.situation.weights, self.unit, self.area
        foes, (counts, _, close, visible), doctrine = self.foes, self._ground, situation.doctrine
        duels = [situation.duels.between(threat.unit, unit) for threat in foes]
        fire = np.array(
            [
                duel.shots(area, self._lines(t.unit), t.unit.at, False, prone)
                if isinstance(unit, Figure)
                else _by_face(duel, area, self._lines(t.unit), t.unit.at, False, facing)
                for duel, t in zip(duels, foes, strict=True)
            ]
        )
        blows = [
            0.3 if isinstance(unit, Vehicle) and _carries_a_charge(t.unit) else duel.rush(unit.at, prone)
            for duel, t in zip(duels, foes, strict=True)
        ]
        life = np.float32(situation.life(unit))
        # A blow needs a target that somebody sees.
        unseen = (1 - _column([t.sure * t.unit.active for t in foes]) * (counts > doctrine.lurking)).prod(
            axis=0
        )
        close = (
            close * (1 - np.float32(1 - min(weights.unspotted, 1)) * unseen)
            if situation.field.ruleset.moves_by_zone
            else close
        )
        fire_now, blows_now = (
            _column(self._lateness(t.unit, kinds) for t in foes) for kinds in (_HEAVY, MELEE)
        )
        shares = np.maximum(counts * fire * fire_now, close * (_column(blows) * blows_now))
        loss = np.float32(self.risk) * np.minimum(shares / life, 0.95)
        drawn = _column([self._drawn(threat.unit) for threat in foes])
        counted = loss - np.float32(1 - doctrine.shared) * np.minimum(loss, drawn)
        sure = _column([t.sure * t.unit.active * vigour(t.unit) for t in foes])
        sure *= _column(
            [1 - min(situation.claims.get(t.unit.id, 0) / situation.life(t.unit), 0.6) for t in foes]
        )
        # One with nobody to shoot at will be holding its shot for whoever shows himself.
        waiting, here = 1 + np.float32(doctrine.ambushes) * (drawn == 0), area.index(unit.at)
        each = counted * sure * waiting
        each[:, here] /= waiting[:, 0]
        if automatic := [index for index, duel in enumerate(duels) if duel.automatic]:
            raked = np.minimum(fire[automatic] / life, 1) * visible[automatic] * sure[automatic]
            each[automatic] += np.float32(weights.raking * self.risk) * raked
        danger, most = each.sum(axis=0), np.float32(1.2 * self.risk + 1e-6)
        found: Array = most * danger / (most + danger / 2)
        return found

    def _lateness(self, enemy: Unit, kinds: tuple[GearKind, ...]) -> float:
        """A4: such weapons strike after the moves, so one that stays put can attack this round too."""
        seen = self.situation.field.units.get(enemy.id)
        late = isinstance(seen, Figure) and seen.at == enemy.at and seen.held(kinds)
        return 1 + self.situation.weights.lateness if late else 1


def _column(numbers: Iterable[float]) -> Array:
    return np.fromiter(numbers, np.float32)[:, None]


def _by_enemy(foes: Sequence[Threat]) -> Array:
    """It adds up the places where one enemy may be, each by its chance."""
    ids = list(dict.fromkeys(threat.unit.id for threat in foes))
    return np.array([[threat.sure * (threat.unit.id == id) for threat in foes] for id in ids], np.float32)


def _by_face(
    duel: Duel, area: Area, lines: Lines, eye: Square, at_the_eye: bool, facing: int, hasty: bool = False
) -> Array:
    """V1: fire at a vehicle, which is at the eye or else on each square, by the face that it shows."""
    if not duel.guns:
        return np.zeros(len(area.squares), np.float32)
    (x, y), sign = STEPS[facing], 1 if at_the_eye else -1
    along, across = sign * (x * lines.dx + y * lines.dy), abs(x * lines.dy - y * lines.dx)
    front, side, rear = (
        duel.shots(area, lines, eye, at_the_eye, face, hasty) for face in ("front", "side", "rear")
    )
    return np.where(abs(along) < across, side, np.where(along >= 0, front, rear))


def is_prone(unit: Unit) -> bool:
    return isinstance(unit, Figure) and unit.has("prone")


def _carries_a_charge(unit: Unit) -> bool:
    return isinstance(unit, Figure) and bool(unit.card.grenades) and bool(unit.charges)
