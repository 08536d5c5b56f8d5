"""From one square to every square near it at once: sight, range and cover, as arrays.

Only a few things about two squares bear on an attack. They are packed into one small number, its *code*, so
that what an attack would do can be looked up for a whole map in one step.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from game.rules.board.board import Board
from game.rules.board.frozen import cached_property
from game.rules.board.sight import Sight
from game.rules.board.squares import STEPS, Square
from game.rules.board.sweep import SPAN, Array, trace_all
from game.rules.board.zones import ZoneKind
from game.rules.core.field import Field

KINDS: tuple[ZoneKind, ...] = ("open", "tight", "dense", "hazardous", "neutral")
HOPS = 4  # its own zone, the next, the one after, and any further
COVERS = 16  # twice the rank of its cover value, and one more behind a low wall
CODES = len(KINDS) ** 2 * HOPS * COVERS

Rays = tuple[Array, Array, Array]  # how far each goes east and south in one square, and its length

WHOLE_MAP = 4096  # squares: a larger map is looked at a part at a time
_BLOCK, _MARGIN = 16, 16
_AROUND = np.array(list(STEPS.values()), np.float32)


@dataclass(frozen=True)
class Lines:
    """Between an eye and each square of an area. Smoke and hulls are left out."""

    dx: Array
    dy: Array
    away: Array  # in squares
    halves: Array  # the same, in half squares
    outgoing: Array  # the code of an attack from the eye
    incoming: Array  # and of one on it
    same_zone: Array
    sweep: Callable[[], Array]

    @cached_property
    def visible(self) -> Array:
        """It is the dearest part, and many eyes are asked only for a code."""
        return self.sweep()

    @cached_property
    def rays(self) -> tuple[Array, Rays]:
        """The places that smoke could hide, being in sight and not adjacent, and the lines to them."""
        among = np.flatnonzero(self.visible & (self.away >= 2))
        return among, rays_along(self.dx.take(among), self.dy.take(among))


def rays_along(dx: Array, dy: Array) -> Rays:
    length = np.sqrt(dx * dx + dy * dy)
    return dx / length, dy / length, length


def decoded(code: int) -> tuple[ZoneKind, ZoneKind, int, int]:
    """The attacker's kind of zone, the target's, the zones between them, and the cover."""
    rest, cover = divmod(code, COVERS)
    rest, hops = divmod(rest, HOPS)
    return KINDS[rest // len(KINDS)], KINDS[rest % len(KINDS)], hops, cover


class Area:
    """A rectangle of the board, as arrays that run row after row."""

    def __init__(self, field: Field, left: int, top: int, right: int, bottom: int) -> None:
        self.board = board = field.board
        self._left, self._top, self._width, self._height = left, top, right - left, bottom - top
        self.squares = [(x, y) for y in range(top, bottom) for x in range(left, right)]
        self.xs, self.ys = np.array(self.squares).T
        self.flat = self.ys * board.width + self.xs  # its squares' places on the whole board
        self.zone_names = list(dict.fromkeys(map(board.zone_at, self.squares)))
        numbers = {name: number for number, name in enumerate(self.zone_names)}
        self.zone = np.array([numbers[board.zone_at(square)] for square in self.squares])
        self.kind = np.array([KINDS.index(board.zones[n].kind if n else "neutral") for n in numbers])[
            self.zone
        ]
        self.hides = np.array([board.ground_at(square).hides for square in self.squares])
        self.wet = np.array([board.terrain_at(square) == "water" for square in self.squares])
        self._values = field.tables.grid.cover
        self._ranks = sorted({0, *self._values.values()})[: COVERS // 2]
        self._own = np.array([self._cover_in(square) for square in self.squares], np.int16)
        rim = [
            [self._cover_behind((x, y)) for x in range(left - 1, right + 1)]
            for y in range(top - 1, bottom + 1)
        ]
        screens, (rows, columns) = np.array(rim, np.int16), (self._height, self._width)
        self._behind = np.array(
            [screens[1 + dy : 1 + dy + rows, 1 + dx : 1 + dx + columns].ravel() for dx, dy in STEPS.values()]
        )
        self._kept: dict[object, tuple[Area, Lines]] = board.memo.setdefault("lines", {})
        self.in_zone = {name: np.flatnonzero(self.zone == number) for name, number in numbers.items()}
        self.sheltered = self.hides | self._behind.any(axis=0)

    @staticmethod
    def round(field: Field, square: Square) -> "Area":
        """All that a unit there could reach in a turn. Units near each other share one."""
        if whole := field.memo.get("area"):
            assert isinstance(whole, Area)
            return whole
        board, (x, y) = field.board, (square[0] // _BLOCK * _BLOCK, square[1] // _BLOCK * _BLOCK)
        edges = 0, 0, board.width, board.height
        if len(board.squares) > WHOLE_MAP:
            far = _BLOCK + _MARGIN
            edges = (
                max(x - _MARGIN, 0),
                max(y - _MARGIN, 0),
                min(x + far, board.width),
                min(y + far, board.height),
            )
        area = board.recall((edges, id(field.tables)), lambda: Area(field, *edges), "areas", 256, 256)
        if len(board.squares) <= WHOLE_MAP:
            field.memo["area"] = area
        return area

    def index(self, square: Square) -> int:
        """That of the nearest square, for one outside."""
        x, y = square[0] - self._left, square[1] - self._top
        if not (0 <= x < self._width and 0 <= y < self._height):
            x, y = min(max(x, 0), self._width - 1), min(max(y, 0), self._height - 1)
        return y * self._width + x

    def __contains__(self, square: Square) -> bool:
        return self.squares[self.index(square)] == square

    def away(self, square: Square) -> Array:
        """B2: the distance to each, walls aside."""
        dx = abs(np.arange(self._width, dtype=np.float32) + (self._left - square[0]))
        dy = abs(np.arange(self._height, dtype=np.float32) + (self._top - square[1]))[:, None]
        found: Array = (np.maximum(dx, dy) + np.minimum(dx, dy) / 2).ravel()
        return found

    def crowding(self, squares: Iterable[Square], reach: int) -> Array:
        """For each, how many of these are no more than `reach` rows and columns from it."""
        counts = np.zeros((self._height, self._width), np.float32)
        for x, y in ((x - self._left, y - self._top) for x, y in squares):
            counts[max(y - reach, 0) : max(y + reach + 1, 0), max(x - reach, 0) : max(x + reach + 1, 0)] += 1
        return counts.ravel()

    def _rank(self, terrain: str) -> int:
        return 2 * sum(0 < rank <= self._values.get(terrain, 0) for rank in self._ranks)

    def _cover_in(self, square: Square) -> int:
        terrain = self.board.terrain_at(square)
        return 0 if terrain in ("low_wall", "wall") else self._rank(terrain)

    def _cover_behind(self, square: Square) -> int:
        terrain = self.board.terrain_at(square) if square in self.board else ""
        return (
            self._rank("wall")
            if terrain in ("wall", "door")
            else self._rank(terrain) + 1
            if terrain == "low_wall"
            else 0
        )

    def lines(self, eye: Square, open_doors: frozenset[Square]) -> Lines:
        if kept := self._kept.get(key := (id(self), eye, open_doors)):  # it is asked too often for `recall`
            return kept[1]
        return self.board.recall(key, lambda: (self, self._lines(eye, open_doors)), "lines", 1500, 600)[1]

    def _lines(self, eye: Square, open_doors: frozenset[Square]) -> Lines:
        board = self.board
        dx, dy = (self.xs - eye[0]).astype(np.float32), (self.ys - eye[1]).astype(np.float32)
        long, short = np.maximum(abs(dx), abs(dy)), np.minimum(abs(dx), abs(dy))
        away = long + short / 2
        zone = board.zone_at(eye)
        within = board.zones_within(zone, 2) if zone else {}
        hops = np.array([within.get(name, HOPS - 1) for name in self.zone_names])[self.zone]
        # B3: a neighbour gives cover if it is on the shooter's side, and under 0.9 from the line.
        along, across = _AROUND @ (dx, dy), _AROUND @ (dy, -dx)
        near_the_line = (100 * across**2 < 81 * (dx * dx + dy * dy)) & (long > 1)
        theirs = _best(self._own, self._behind * (near_the_line & (along < 0)))
        beside = np.array(
            [[self._cover_behind((eye[0] + x, eye[1] + y))] for x, y in STEPS.values()], np.int16
        )
        ours = _best(np.int16(self._cover_in(eye)), beside * (near_the_line & (along > 0)))
        kind = KINDS.index(board.kind_at(eye))
        outgoing = ((kind * len(KINDS) + self.kind) * HOPS + hops) * COVERS + theirs
        incoming = ((self.kind * len(KINDS) + kind) * HOPS + hops) * COVERS + ours
        flat, in_span = self.flat, long < SPAN

        def sweep() -> Array:
            found: Array = _visible(board, eye, open_doors)[flat] & in_span if in_span.any() else in_span
            return found

        halves = (2 * away).astype(np.int16)
        return Lines(
            dx, dy, away, halves, outgoing.astype(np.int16), incoming.astype(np.int16), hops == 0, sweep
        )


def _best(own: Array | np.int16, screens: Array) -> Array:
    best: Array = np.maximum(own, screens.max(axis=0)) & ~1 | (screens & 1).max(axis=0)
    return best


def _visible(board: Board, eye: Square, open_doors: frozenset[Square]) -> Array:
    def sweep() -> Array:
        return ~trace_all(Sight(board, open_doors, (), ()), eye)[0]

    return board.recall((eye, open_doors), sweep, "visible", 1500, 600)
