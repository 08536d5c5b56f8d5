"""The ground that a side cannot see, worked out a little each frame."""

from collections.abc import Iterator

import numpy as np
from pygame import Rect

from game.control.sight.lines import SPAN, Array, Tracing, flat
from game.rules.board.squares import Square, neighbours
from game.rules.core.field import Field
from game.rules.core.units import Unit, Vehicle
from game.rules.core.view import Outlook
from game.rules.core.vision import sees_square

_WHOLE = 64 * 64  # squares; of a larger map only the part on screen is done
_MARGIN = 4
_BATCH = 15  # questions put to the engine in one step


class Fog:
    """`found` is the last whole answer: it changes only when a new one is complete."""

    def __init__(self) -> None:
        self.found: frozenset[Square] = frozenset()
        self._asked: tuple[Outlook, Rect] | None = None
        self._question: object = None
        self._work: Iterator[None] | None = None
        self._sight: object = None
        self._looks: dict[object, tuple[Array, Array]] = {}  # what each observer sees, and what is in doubt

    @property
    def busy(self) -> bool:
        return self._work is not None

    @property
    def whole(self) -> bool:
        """Whether it is for the whole map."""
        return bool(self._asked and len(self._asked[0].field.board.squares) <= _WHOLE)

    def forget(self) -> None:
        self.found, self._asked, self._question, self._work = frozenset(), None, None, None

    def follow(self, shown: Outlook, on_screen: Rect) -> None:
        field = shown.field
        block = Rect(0, 0, field.board.width, field.board.height)
        if block.width * block.height > _WHOLE:
            block = block.clip(on_screen.inflate(2 * _MARGIN, 2 * _MARGIN))
        if self._asked and self._asked[0] is shown and self._asked[1] == block:
            return
        self._asked, observers = (shown, block), {_look(unit): unit for unit in field.active(shown.side)}
        if (question := (field.sight, list(observers), block)) != self._question:
            kept = self._looks if field.sight is self._sight else {}
            self._sight, self._looks = field.sight, {key: kept[key] for key in observers if key in kept}
            self._question, self._work = question, self._find(field, observers, block)

    def work(self, steps: int = 2) -> None:
        for _ in range(steps):
            if self._work is None or next(self._work, True):
                self._work = None
                return

    def _find(self, field: Field, observers: dict[object, Unit], block: Rect) -> Iterator[None]:
        board = field.board
        unseen: Array = np.zeros((board.height, board.width), bool)
        unseen[block.top : block.bottom, block.left : block.right] = True
        unseen = unseen.ravel()
        for key, unit in observers.items():
            if key not in self._looks:
                yield from self._trace(field, key, unit)
            unseen &= ~self._looks[key][0]
        asked = 0
        for key, unit in observers.items():
            seen, doubtful = self._looks[key]
            for index in np.flatnonzero(unseen & doubtful).tolist():
                seen[index], doubtful[index] = sees_square(field, unit, board.squares[index]), False
                if (asked := asked + 1) % _BATCH == 0:
                    yield
            unseen &= ~seen
        self.found = frozenset(map(board.squares.__getitem__, np.flatnonzero(unseen).tolist()))

    def _trace(self, field: Field, key: object, unit: Unit) -> Iterator[None]:
        board = field.board
        ys, xs = np.indices((board.height, board.width)).reshape(2, -1)
        seen, doubtful = np.zeros(len(xs), bool), np.zeros(len(xs), bool)
        for x, y in unit.eyes:
            lines = Tracing(field, (x, y))
            yield from lines.quarters()
            far = np.maximum(abs(xs - x), abs(ys - y)) >= SPAN
            clear = ~(lines.blocked | lines.met.any(axis=0))
            seen |= clear & ~lines.doubtful & ~far
            doubtful |= far | (clear & lines.doubtful)
        if isinstance(unit, Vehicle) and (unit.blinded or unit.smothered):
            seen, doubtful = np.zeros_like(seen), doubtful | seen
        near = (square for under in unit.squares for square in (under, *neighbours(under)))
        hulls = (square for vehicle in field.vehicles for square in vehicle.hull)
        doubtful[flat(board, frozenset((*near, *hulls)))] = True
        self._looks[key] = seen, doubtful


def _look(unit: Unit) -> object:
    """All that bears on what it sees."""
    return unit.squares, unit.eyes, (unit.blinded, unit.smothered) if isinstance(unit, Vehicle) else ()
