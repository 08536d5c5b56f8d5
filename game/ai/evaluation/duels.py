"""What one unit would do to another from square to square, by the engine's own assessment.

Thousands of these are wanted for one turn, so each code of `lines.py` is assessed once, and kept in a table.
"""

from collections.abc import Hashable, Sequence
from itertools import count
from typing import Any, TypeAlias

import numpy as np

from game.ai.evaluation.lines import CODES, Area, Lines, decoded
from game.rules.board.footprint import HullSide, side_toward
from game.rules.board.frozen import replace
from game.rules.board.squares import DIRECTIONS, Square
from game.rules.board.sweep import Array
from game.rules.cards.cards import MELEE, UNARMED, Face, Gear
from game.rules.core.assessment import FAVOURED_ZONES, Assessment
from game.rules.core.events import Mode
from game.rules.core.field import Field
from game.rules.core.ruleset import Strike, new_figure
from game.rules.core.units import LASTING, Effect, Figure, Unit, Vehicle, guns_of
from game.rules.grid import weapons
from game.rules.grid.rolls import GridAttack
from game.rules.grid.state import Activation, GridSheet, sheet, with_grid_state
from game.rules.ordnance.shots import out_of_range
from game.rules.vehicles.armour import AntiTankShot, can_harm, strike_on

Pose: TypeAlias = bool | Face  # whether a figure is prone, or the face that a vehicle shows

_KEPT = 1500
_NUMBERS = count()
_LONGEST = 800  # half squares
_DUELS: dict[object, "Duel"] = {}
_FACES: dict[HullSide, Face] = {"front": "front", "left": "side", "right": "side", "rear": "rear"}
_CRIPPLES = 0.65  # of a vehicle's worth, for a hit that penetrates
_FAINTS_AT = 0.78  # of its hit points: nearly all fail the test for a grave wound (G15)
_STUNS = 0.12  # of a life: what a serious wound costs besides its hit points
_STUNNED = 0.25  # of the danger from one that is stunned
SINGLE_SHOT = 0.6  # under Grid, every other turn goes on reloading


def _to_faint(figure: Figure, whole: int) -> float:
    """Grid: the hit points that it can still lose."""
    steady = figure.card.inert or 4 * figure.wounds <= whole
    return max(figure.wounds if steady else figure.wounds - (1 - _FAINTS_AT) * whole, 1)


def life_left(field: Field, unit: Unit) -> float:
    """The part of its whole life, as `share_of` counts it."""
    if isinstance(unit, Vehicle):
        return 1.0
    whole = field.ruleset.wounds(field.tables, unit.card)
    if field.ruleset.moves_by_zone:
        return max(unit.wounds, 0.1) / whole
    return min(_to_faint(unit, whole) / (_FAINTS_AT * whole), 1)


def vigour(unit: Unit) -> float:
    """G15: one that is stunned loses its next turn."""
    return _STUNNED if isinstance(unit, Figure) and unit.has("stunned") else 1


def share_of(field: Field, odds: Assessment, target: Unit) -> float:
    """The part of a target's whole life that an attack should take."""
    if isinstance(odds, AntiTankShot):
        return float(odds.chance * odds.chance_to_penetrate) * _CRIPPLES
    if isinstance(target, Vehicle):  # V14: one of its crew
        return float(odds.chance) / target.card.crew
    life = field.ruleset.wounds(field.tables, target.card)
    if isinstance(odds, GridAttack):
        left, outcomes = _to_faint(target, life), odds.outcomes
        taken = sum(min(amount, left) * ways for amount, ways in outcomes.ways.items()) / (_FAINTS_AT * life)
        if (serious := target.wounds - life / 2) > 0:
            taken += _STUNS * sum(ways for amount, ways in outcomes.ways.items() if serious <= amount < left)
        return taken / outcomes.total
    return sum(float(chance) * min(amount, target.wounds) for amount, chance in odds.damage.items()) / life


class Duels:
    """For one board. The answers do not depend on it, so boards with the same rules share them."""

    def __init__(self, field: Field) -> None:
        def fresh() -> tuple[Field, dict[object, Duel]]:
            return Field(field.setup, field.ruleset, 1, {}, altered=field.altered), {}

        self.bare, self._own = field.board.recall((id(field.setup), field.ruleset.name), fresh, "duels", 2, 2)
        self._rules = id(field.tables), field.ruleset.name, "cover" in field.setup.options
        self._met: dict[tuple[int, int], tuple[Duel, Unit, Unit]] = {}  # by their ids, so it keeps the units

    def between(self, attacker: Unit, target: Unit) -> "Duel":
        if (met := self._met.get(pair := (id(attacker), id(target)))) is None:
            met = self._met[pair] = self._find(attacker, target), attacker, target
        return met[0]

    def _find(self, attacker: Unit, target: Unit) -> "Duel":
        key = (
            self._rules,
            id(attacker.card),
            _arms(attacker),
            _penalty(attacker),
            id(target.card),
            _arms(target),
        )
        if (duel := self._own.get(key)) is None:
            if key not in _DUELS:
                if len(_DUELS) >= _KEPT:
                    _DUELS.clear()
                _DUELS[key] = Duel(self.bare, attacker, target, key)
            # The tables are shared, but not the field: one side's would tell the other where it has looked.
            duel = self._own[key] = object.__new__(Duel)
            vars(duel).update(vars(_DUELS[key]), field=self.bare)
        return duel


def _arms(unit: Unit) -> Any:
    return tuple(map(id, unit.hands)) if isinstance(unit, Figure) else unit.gun_lost


def _penalty(unit: Unit) -> int:
    """G15: with the low die of a complex turn, each point of it loses about a third of the hits."""
    return sheet(unit).penalty if isinstance(unit, Figure) else 0


class Duel:
    def __init__(self, field: Field, attacker: Unit, target: Unit, key: Hashable) -> None:
        self.field, self.key, self._number = field, key, next(_NUMBERS)
        self._attacker, self._target = _fresh(field, attacker, "a"), _fresh(field, target, "t")
        if isinstance(self._attacker, Figure) and (penalty := _penalty(attacker)):
            self._attacker = replace(self._attacker, sheet=GridSheet(penalty=penalty))
        self._kept = field.tables  # its id is in the key, as are those of the cards and arms
        self.guns = [gun for gun in guns_of(attacker) if isinstance(target, Figure) or can_harm(gun, target)]
        self.automatic = isinstance(target, Figure) and any("automatic" in gun.traits for gun in self.guns)
        steps = {field.tables.grid.point_blank}
        for gun in self.guns:
            steps.update(weapons.ranges(field, gun), [gun.range or 0])
            steps.update(far for far, _ in (gun.anti_tank.to_hit if gun.anti_tank else ()))
        self._bands = (
            np.searchsorted(2 * np.array(sorted(steps)), np.arange(_LONGEST)).astype(np.int32) * CODES
        )
        self._tables: dict[Any, Array] = {}
        self._shares: dict[Any, float] = {}

    def shots(
        self, area: Area, lines: Lines, eye: Square, incoming: bool, pose: Pose, hasty: bool = False
    ) -> Array:
        """A turn's fire, given a clear line: from the eye at each square, or if `incoming` the other way."""
        if not self.guns:
            return np.zeros(len(area.squares), np.float32)
        terms = area, lines, eye, incoming, pose, hasty
        key = self._number, area, eye, incoming, pose, hasty
        return area.board.recall(key, lambda: self._look_up(*terms), "shots", 1000, 100)

    def _look_up(
        self, area: Area, lines: Lines, eye: Square, incoming: bool, pose: Pose, hasty: bool
    ) -> Array:
        table = self._table(pose, hasty)
        codes = self._bands.take(lines.halves) + (lines.incoming if incoming else lines.outgoing)
        shares: Array = table.take(codes)
        if np.isnan(shares.sum()):
            missing = np.flatnonzero(np.isnan(shares))
            for index in missing[np.unique(codes[missing], return_index=True)[1]].tolist():
                origin, square = (area.squares[index], eye) if incoming else (eye, area.squares[index])
                table[codes[index]] = self._shot(int(codes[index]), origin, square, pose, hasty)
            shares = table.take(codes)
        return shares

    def among(self, squares: Sequence[Square], halves: Array, codes: Array, pose: Pose, hasty: bool) -> Array:
        """The same from each of some squares at each, given the half squares and the code of every pair."""
        if not self.guns:
            return np.zeros(codes.shape, np.float32)
        table, codes = self._table(pose, hasty), self._bands.take(halves) + codes
        shares: Array = table.take(codes)
        if np.isnan(shares.sum()):
            missing = np.flatnonzero(np.isnan(shares))
            for index in missing[np.unique(codes.take(missing), return_index=True)[1]].tolist():
                origin, square = (squares[each] for each in divmod(index, len(squares)))
                table[codes.item(index)] = self._shot(codes.item(index), origin, square, pose, hasty)
            shares = table.take(codes)
        return shares

    def _table(self, pose: Pose, hasty: bool) -> Array:
        if (table := self._tables.get((pose, hasty))) is None:
            table = self._tables[pose, hasty] = np.full(self._bands[-1] + CODES, np.nan, np.float32)
        return table

    def shot(
        self, origin: Square, square: Square, prone: bool = False, facing: int = 1, hasty: bool = False
    ) -> float:
        """The same for one pair of squares. `facing` is a vehicle's."""
        if not self.guns:
            return 0.0
        area = Area.round(self.field, square)
        lines, index = area.lines(origin, frozenset()), area.index(square)
        pose = _FACES[side_toward(square, facing, origin)] if isinstance(self._target, Vehicle) else prone
        code = self._bands.item(lines.halves.item(index)) + lines.outgoing.item(index)
        return self._shot(code, origin, square, pose, hasty)

    def _shot(self, code: int, origin: Square, square: Square, pose: Pose, hasty: bool) -> float:
        if (share := self._shares.get((code, pose, hasty))) is not None:
            return share
        band, (here, there, hops, cover) = code // CODES, decoded(code % CODES)
        favoured = tuple(
            FAVOURED_ZONES.get(g.kind) == (here if g.kind == "pistol" else there) for g in self.guns
        )
        key = band, favoured, hops * self.field.ruleset.moves_by_zone, cover, pose, hasty
        if (share := self._shares.get(key)) is None:
            field, attacker, target = self._posed(origin, square, pose, hasty)
            guns = (gun for gun in self.guns if not _out_of_range(field, attacker, gun, square))
            share = max((self._share(field, attacker, gun, target, "shot") for gun in guns), default=0.0)
            self._shares[key] = share
        self._shares[code, pose, hasty] = share
        return share

    def blow(self, square: Square, prone: bool = False, hasty: bool = False) -> float:
        """One attack hand to hand on a target that stands there."""
        if not (isinstance(self._attacker, Figure) and isinstance(self._target, Figure)):
            return 0.0
        key = self.field.board.kind_at(square), prone, hasty
        if (share := self._shares.get(key)) is None:
            field, attacker, target = self._posed(square, square, prone, hasty)
            arms = self._attacker.held(MELEE) or [UNARMED]
            share = max(self._share(field, attacker, arm, target, "melee") for arm in arms)
            self._shares[key] = share
        return share

    def rush(self, square: Square, prone: bool = False) -> float:
        """What it could do by coming right up to a target there: under Grid, two hasty attacks."""
        if self.field.ruleset.moves_by_zone or not isinstance(self._attacker, Figure):
            return self.blow(square, prone)
        beside = square[0] + (2 if square[0] < 2 else -2), square[1]
        shot = self.shot(beside, square, prone, hasty=True) if isinstance(self._target, Figure) else 0
        return 2 * max(self.blow(square, prone, True), shot)

    def _posed(self, origin: Square, square: Square, pose: Pose, hasty: bool) -> tuple[Field, Unit, Unit]:
        attacker, target = replace(self._attacker, at=origin), replace(self._target, at=square)
        if isinstance(target, Vehicle):
            facing = next((way for way in DIRECTIONS if _FACES[side_toward(square, way, origin)] == pose), 1)
            target = replace(target, facing=facing)
        elif pose:
            target = replace(target, effects=(Effect("prone", LASTING),))
        turn = Activation(attacker.id, 0, complex=True) if hasty else None
        return with_grid_state(self.field.with_unit(attacker), activation=turn), attacker, target

    def _share(self, field: Field, attacker: Unit, weapon: Gear, target: Unit, mode: Mode) -> float:
        if isinstance(target, Vehicle):
            strike = strike_on(target, attacker.id, weapon, mode, attacker.at)
            return share_of(field, strike.assess(field, target), target)
        odds = field.ruleset.assess(field, Strike(attacker.id, weapon, target.id, mode), target)
        share = share_of(field, odds, target)
        if isinstance(odds, GridAttack) and mode == "shot" and weapons.stats(field, weapon).capacity == 1:
            return share * SINGLE_SHOT
        return share


def _out_of_range(field: Field, attacker: Unit, gun: Gear, square: Square) -> bool:
    """A wall may be in no zone."""
    zoneless = gun.range is None and field.ruleset.moves_by_zone and not field.zone_of(attacker)
    return zoneless or out_of_range(field, attacker, gun, square) is not None


def _fresh(field: Field, unit: Unit, id: str) -> Unit:
    """With no state but its arms, so that the answers do not depend on who asked first."""
    if isinstance(unit, Figure):
        return replace(new_figure(field, unit.card, id, "", 0, (0, 0)), hands=unit.hands, effects=())
    return Vehicle(id=id, name="", side=0, at=(0, 0), card=unit.card, turret=1)
