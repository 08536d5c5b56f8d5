"""Where a figure could get to in what is left of its turn, and what each square would be worth."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice
from game.ai.evaluation.lines import Lines
from game.ai.evaluation.positions import Positions
from game.ai.tactics.attacks import (
    burst_points,
    known_nearby,
    weighed,
)
from game.ai.tactics.grid.chores import cures, patients
from game.rules.board.frozen import cached_property, replace
from game.rules.board.squares import Square, adjacent, distance, near
from game.rules.board.sweep import Array
from game.rules.cards.cards import RANGED
from game.rules.core.movement import taken
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.grid import routes, weapons
from game.rules.grid.actions import dexterity_test
from game.rules.grid.moving import RUN, Move
from game.rules.grid.position import can_react, flanks, locked_in_melee
from game.rules.grid.round import actions_left
from game.rules.grid.state import grid_state

AGAIN = 0.85  # a second attack, against the first
_LOCKED = 0.5, 0.3  # G4: what is left of a shot into a melee, and of a hasty one
_DOUBT = 0.85
_THROWS = 0.9  # the chance that a burst can be placed from the square that it picks
STEP = 0.01  # a move must be worth this, so that it does not shuffle about


class Footing:
    """For the turn as it stands, or as it would be if complex."""

    def __init__(self, appraisal: Appraisal, figure: Figure, view: View) -> None:
        self.appraisal, self.figure, self.view = appraisal, figure, view
        self.positions: Positions = appraisal.positions(figure)
        turn, table = grid_state(view.field).activation, view.field.tables.grid
        assert turn
        self.hasty = turn.complex
        self.halves = actions_left(view.field)
        self.attacks = min(
            table.complex_attacks - turn.attacks if turn.complex else 1 - turn.standards, self.halves
        )
        self.spare = (table.complex_moves if turn.complex else 2) - turn.moves  # moves
        self.here = self.positions.area.index(figure.at)
        self.prone = figure.has("prone")
        # Each move that led to no attack is a reason to doubt the next.
        self.faith = appraisal.weights.faith * _DOUBT**turn.moves
        self._ends: dict[tuple[int, int], tuple[float, Square]] = {}
        self.enemies = known_nearby(appraisal, figure)
        self.guns = [gun for gun in figure.held(RANGED) if not weapons.cannot_use(view.field, figure, gun)]

    def squares(self, moves: int) -> Array:
        """Where so many move actions could take it, as places in the area."""
        key, kept = ("reach", self.figure.id, moves), self.appraisal.notes
        if key not in kept:
            view, figure = self.appraisal.view, self.figure
            far = RUN if moves > 1 and not figure.has("roused") else Move().squares(view.field, figure)
            ends = (
                routes.reach(view, figure.at, far).mask
                & ~taken(view, figure)
                & ~view.field.board.mask([figure.at])
            )
            kept[key] = self.positions.among(ends)
        found: Array = kept[key]
        return found

    @cached_property
    def rests(self) -> tuple[Array, Array]:
        """What it is worth to end the turn on each square, and whether it should then drop prone."""
        if (key := ("rests", self.figure.id)) not in self.appraisal.notes:
            positions, here = self.positions, self.positions.area.index(self.figure.at)
            upright = positions.values()

            flat = self.flat
            lies = (flat > upright) & ~positions.area.wet
            lies[here] |= self.prone
            self.appraisal.notes[key] = np.where(lies, flat, upright), lies
        found: tuple[Array, Array] = self.appraisal.notes[key]
        return found

    @cached_property
    def flat(self) -> Array:
        """Getting up costs half of next turn's way, if it has further to go."""
        positions = self.positions
        return positions.values(prone=True) - self.appraisal.doctrine.rising * (0.025 + positions.moves_on)

    def resting(self, square: Square) -> tuple[float, bool]:
        index = self.positions.area.index(square)
        return self.rests[0].item(index), self.rests[1].item(index)

    @cached_property
    def tolls(self) -> Array:
        """G5, G8: the opportunity and readied attacks that going to each square would draw."""
        figure, appraisal, area = self.figure, self.appraisal, self.positions.area
        if (key := ("tolls", figure.id)) in appraisal.notes:
            kept: Array = appraisal.notes[key]
            return kept
        found = appraisal.notes[key] = np.full(len(area.squares), STEP, np.float32)
        for threat in self.positions.foes:
            if not isinstance(enemy := threat.unit, Figure):
                continue
            duel, lines, seen = appraisal.duels.between(enemy, figure), self._lines(enemy), threat.sure == 1
            if distance(enemy.at, figure.at) < 15 and can_react(enemy):
                harm = threat.sure * appraisal.harm(figure, duel.blow(figure.at))
                found += harm if adjacent(enemy.at, figure.at) else harm * (lines.away < (2 if seen else 3))
            if enemy.has("readied") or not seen:  # one with nothing to shoot at will be waiting
                fire = duel.shots(area, lines, enemy.at, False, False)
                share = appraisal.doctrine.overwatch * threat.sure * (1 if seen else 0.5)
                found += (
                    share
                    * appraisal.harm(figure, 0.2)
                    / 0.2
                    * fire
                    * appraisal.clearness(area, enemy.at, now=True)
                )
        return found

    @cached_property
    def bedsides(self) -> Array | float:
        """G16: what it could do, a turn later, for the wounded beside each square."""
        found: Array | float = 0.0
        for patient in patients(self.appraisal, self.figure):
            if patient.id != self.figure.id and 2 <= distance(patient.at, self.figure.at) < 14:
                worth = 0.35 * max(cures(self.appraisal, patient).values(), default=0)
                found = np.maximum(found, worth * (self._lines(patient).away < 2))
        return found

    def toll(self, square: Square) -> float:
        return float(self.tolls[self.positions.area.index(square)])

    def _lines(self, enemy: Unit) -> Lines:
        return self.positions.area.lines(enemy.at, self.view.field.open_doors)

    def comes_off(self, moves: int) -> float:
        """G6: the chance of making so many more moves. If it fails, the turn ends where it stands."""
        test = dexterity_test(self.view.field, self.figure, moves)
        return float(test.chance) if test else 1.0

    def risked(self, value: float, moves: int) -> float:
        """What a turn that needs so many moves is worth, given that it may stumble."""
        sure = self.comes_off(moves)
        stumbling: float = (self.flat if self.prone and moves == 1 else self.positions.values()).item(
            self.here
        )
        return sure * value + (1 - sure) * stumbling

    def best_end(self, halves: int, spent: int = 0) -> tuple[float, Square]:
        """The best that it can do with so many half-actions for moving, once `spent` moves have gone."""
        spent += self.prone
        moves = max(min(halves - self.prone, self.spare - spent, 2), 0)
        if (moves, spent) not in self._ends:
            best, values = (self.resting(self.figure.at)[0], self.figure.at), self.rests[0] - self.tolls
            for count in range(moves, 0, -1):
                if len(among := self.squares(count)):
                    index = among[values[among].argmax()]
                    if (value := self.risked(values.item(index), spent + count)) > best[0]:
                        best = value, self.positions.area.squares[index]
                if self.comes_off(spent + count) == 1:
                    break
            self._ends[moves, spent] = best
        return self._ends[moves, spent]

    def ending(self, choice: Choice, value: float, square: Square) -> Choice:
        """As the start of a turn that ends there."""
        return Choice(value, choice.order, choice.reason, choice.deeds, (square, self.resting(square)[1]))

    def attacks_from(self, count: int) -> Array:
        """Roughly what so many attacks from each square are worth."""
        best = self.aimed(count)
        for fits, worth in self.bursts if count > 0 else ():
            best = np.maximum(best, np.float32(worth) * fits + self.aimed(count - 1))
        return best

    def aimed(self, count: int) -> Array:
        """The same for shots and blows alone."""
        if (key := ("attacks", self.figure.id, count, self.hasty)) in self.appraisal.notes:
            kept: Array = self.appraisal.notes[key]
            return kept
        best = np.zeros(len(self.positions.area.squares), np.float32)
        for *_, worths in self.aims(count):
            best = np.maximum(best, worths)
        self.appraisal.notes[key] = best
        return best

    def aims(self, count: int) -> Iterator[tuple[Unit, float, Array]]:
        """Each target, the chance of finding it, and by square what so many attacks on it are worth."""
        appraisal, figure, area = self.appraisal, self.figure, self.positions.area
        effect = 1 + AGAIN * (count - 1)
        for enemy, sure in self._targets if count > 0 else ():
            lines = self._lines(enemy)
            shares: Array = np.zeros(len(area.squares), np.float32)
            if self.guns:
                clear = appraisal.clearness(area, enemy.at, enemy.id, now=True) >= 1
                shares = effect * self.positions.fire_at(enemy, self.hasty) * clear
                if isinstance(enemy, Figure) and locked_in_melee(appraisal.field, enemy, figure.id):
                    shares *= np.float32(_LOCKED[self.hasty])
            if distance(enemy.at, figure.at) < 16:
                shares = np.maximum(shares, self._blows(enemy, lines, effect))
            whole, needed = appraisal.scale(enemy)
            yield enemy, sure, sure * whole * np.minimum(shares / needed, 0.95)

    @cached_property
    def _targets(self) -> list[tuple[Unit, float]]:
        """Those in sight, and those that it could look for, each with the chance of finding it."""
        appraisal, here = self.appraisal, self.positions.area.index(self.figure.at)
        unseen = (t for t in self.positions.foes if t.sure < 1 and not self._lines(t.unit).visible[here])
        return [
            *((enemy, 1.0) for enemy in self.enemies if appraisal.view.sees(enemy.id)),
            *((t.unit, min(appraisal.doctrine.scouting * t.sure, 0.9)) for t in islice(unseen, 3)),
        ]

    def _blows(self, enemy: Unit, lines: Lines, count: float) -> Array:
        area, field = self.positions.area, self.appraisal.field
        if isinstance(enemy, Vehicle):
            found = np.zeros(len(area.squares), np.float32)
            if self.figure.charges and self.figure.at not in (beside := near(enemy.squares)):
                found[[area.index(square) for square in beside]] = 0.3 if self.halves > 2 else 0.2
            return found
        blow = self.appraisal.duels.between(self.figure, enemy).blow(enemy.at, enemy.has("prone"), self.hasty)
        found = np.float32(self.appraisal.weights.blows * count * blow) * ((lines.away < 2) & lines.visible)
        for ally in (each for each in self.appraisal.friends if adjacent(each.at, enemy.at)):
            opposite = 2 * enemy.at[0] - ally.at[0], 2 * enemy.at[1] - ally.at[1]
            if flanks(field, replace(self.figure, at=opposite), enemy):
                found[area.index(opposite)] *= 1.3
        return found

    @cached_property
    def bursts(self) -> list[tuple[Array, float]]:
        """B12: the squares from which each can be placed, and its worth from one of them."""
        figure, field, area, found = self.figure, self.view.field, self.positions.area, []
        frags = [
            ("grenade", each.key, field.tables.battlefield.throw_range)
            for each in figure.grenades
            if each.blast
        ]
        blasts = [
            ("blast", ability.key, ability.burst.range or 0)
            for ability in figure.card.arena.abilities
            if ability.burst and figure.uses_left(ability) != 0
        ]
        within = self.squares(2)
        for verb, key, reach in (*frags[:1], *blasts):
            for at in burst_points(self.appraisal, figure, reach + RUN):
                lines = area.lines(at, field.open_doors)
                fits = lines.visible & (lines.away <= reach) & (lines.away > 3)
                if verb == "blast":
                    fits = fits & (self.appraisal.clearness(area, at, now=True) >= 1)
                if len(places := within[fits[within]]):
                    there = replace(
                        figure, at=area.squares[places[lines.away[places].argsort()[len(places) // 2]]]
                    )
                    view = replace(self.view, field=field.with_unit(there))
                    if choice := weighed(self.appraisal, Order(figure.id, verb, key, at), view):
                        found.append((fits, _THROWS * choice.value))
        return found
