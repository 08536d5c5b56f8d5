"""A figure's whole turns: whom it attacks, from where, and where it ends."""

from collections.abc import Iterator
from itertools import islice

from game.ai.evaluation.choice import Choice, ranked
from game.ai.tactics.attacks import why_move
from game.ai.tactics.grid.footing import AGAIN, STEP
from game.ai.tactics.grid.veteran import Turn
from game.rules.board.squares import Square
from game.rules.board.sweep import Array
from game.rules.core.choices import check
from game.rules.core.movement import taken
from game.rules.core.orders import Order
from game.rules.core.units import Vehicle
from game.rules.grid import routes
from game.rules.grid.moving import Move

_ACTIONS = 4  # that are tried from where it stands
_TARGETS = 4  # that it may move to attack
_SQUARES = 3  # from which each is tried
_WORTH_MOVING = 0.03


class WholeTurns(Turn):
    def whole(self) -> Iterator[Choice]:
        """Each is given by its first order."""
        yield from self.stays()
        legal = (choice for choice in ranked(self.actions()) if not check(self.view, choice.order))
        for choice in islice(legal, _ACTIONS) if self.halves else ():
            yield from self.whole_turn(choice)
        for verb, moves in (("move", 1), ("run", 2)):
            if min(self.halves, self.spare) - self.prone >= moves and len(self.squares(moves)):
                for square, value in self._ends_of(moves):
                    yield from self._going(verb, square, self.risked(value, self.prone + moves))

    def _ends_of(self, moves: int) -> Iterator[tuple[Square, float]]:
        """The squares worth going to, each with the rest of the turn from there."""
        positions, among, halves = self.positions, self.squares(moves), self.halves - self.prone - moves
        count, rests = min(self.attacks, halves), self.rests[0] - self.tolls
        goes_on = halves > count and self.prone + moves < self.spare
        ends = rests + self.bedsides + self.third_move(moves)
        for square in positions.best(among, 2, ends):
            yield square, ends.item(positions.area.index(square))
        aims = sorted(self.aims(count), key=lambda aim: -aim[2][among].max())
        for enemy, sure, worths in aims[:_TARGETS]:
            exact = sure == 1 and not (isinstance(enemy, Vehicle) and self.figure.charges)
            # Where it need not stay, how safe a square is counts for little.
            merits = self.faith * worths + (0.25 * rests - self.tolls if goes_on else rests)
            for square in positions.best(among[worths[among] > _WORTH_MOVING], _SQUARES, merits):
                index = positions.area.index(square)
                harm = (
                    self.exactly(square, enemy) * (1 + AGAIN * (count - 1)) if exact else worths.item(index)
                )
                rest = self._way_back(square, self.prone + moves + 1) if goes_on else rests.item(index)
                yield square, self.faith * harm + rest
        for fits, worth in self.bursts if count else ():
            merits = self.faith * (worth + self.aimed(count - 1)) + rests
            for square in positions.best(among[fits[among]], 1, merits):
                yield square, merits.item(positions.area.index(square))

    def _way_back(self, square: Square, moves: int) -> float:
        """The best end to a turn that attacks from there, and may then make its last of so many moves."""
        view, figure, positions = self.appraisal.view, self.figure, self.positions
        index, rests = positions.area.index(square), self.rests[0] - self.tolls
        reach = routes.reach(view, square, Move().squares(view.field, figure)).mask
        back: Array = rests[positions.among(reach & ~taken(view, figure))]
        sure = self.comes_off(moves)
        tried = sure * float(back.max(initial=-99)) + (1 - sure) * positions.values().item(index)
        return max(float(rests.item(index)), tried - self.tolls.item(index))

    def _going(self, verb: str, square: Square, value: float) -> Iterator[Choice]:
        reason = why_move(self.positions, square)
        if self.prone:
            yield Choice(value - 4 * STEP, Order(self.figure.id, "stand"), reason)
        else:
            yield from self.along(Choice(value, Order(self.figure.id, verb, target=square), reason))
