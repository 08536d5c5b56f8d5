"""The ground that a side cannot see, worked out a little each frame."""

from itertools import product

from pygame import Rect

from game.rules.board.squares import Square
from game.rules.core.units import Vehicle
from game.rules.core.view import Outlook
from game.rules.core.vision import sees_square
from game.ui.table.gradual import Sieve

_WHOLE = 64 * 64  # squares; of a larger map only the part on screen is done
_MARGIN = 4


class Fog(Sieve):
    def __init__(self) -> None:
        super().__init__()
        self._sight: object = None
        self._answers: dict[Square, bool] = {}  # kept while nothing but the camera moves

    def follow(self, shown: Outlook, on_screen: Rect) -> None:
        field, observers = shown.field, shown.field.active(shown.side)
        sight = field.sight, [(u.eyes, u.blinded if isinstance(u, Vehicle) else ()) for u in observers]
        if sight != self._sight:
            self._sight, self._answers = sight, {}
        block, answers = Rect(0, 0, field.board.width, field.board.height), self._answers
        if block.width * block.height > _WHOLE:
            block = block.clip(on_screen.inflate(2 * _MARGIN, 2 * _MARGIN))

        def unseen(square: Square) -> bool:
            if square not in answers:
                seer = next((i for i, unit in enumerate(observers) if sees_square(field, unit, square)), None)
                if seer:  # whoever sees one square is likely to see the next
                    observers.insert(0, observers.pop(seer))
                answers[square] = seer is None
            return answers[square]

        xs, ys = range(block.left, block.right), range(block.top, block.bottom)
        self.ask((sight, xs, ys), lambda: product(xs, ys), unseen)
