"""B6, S6: the line between two squares, and what stands higher than it."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import or_
from typing import Literal, TypeAlias

from game.rules.board.board import Board
from game.rules.board.frozen import cached_property, replace
from game.rules.board.screening import screened
from game.rules.board.squares import Square

Hull: TypeAlias = frozenset[Square]
Smoke: TypeAlias = tuple[frozenset[Square], int]  # the squares that it fills, and the level of its top

Meets: TypeAlias = Literal["solid", "thicket", "smoke"]
# Where, how far along, what it is, whether it stops the line, and the clouds there.
_Obstacle: TypeAlias = tuple[Square, int, Meets, bool, tuple[int, ...]]

HULL_LEVELS = 1
_SHORT = 48
_MANY_CLOUDS = 32  # past this, tracing a line is quicker than trying the mask of each
_SIGHTS_KEPT = 16
_LINES_KEPT = 50_000
_PAIRS_KEPT = 20_000_000  # a byte each


@dataclass(frozen=True, slots=True)
class Line:
    """`blocked` by something solid; otherwise `smoke` lists the clouds it meets, by index."""

    blocked: bool = False
    smoke: tuple[int, ...] = ()

    @property
    def clear(self) -> bool:
        return not self.blocked and not self.smoke


@dataclass(frozen=True, slots=True)
class Station:
    """A square under a line. Heights are in half levels, and a top is the ground's if there is none."""

    square: Square
    along: float  # from 0 to 1
    ground: int
    solid: int
    thicket: int
    smoke: int
    meets: Meets | None = None  # what stands higher than the line here
    stops: bool = False  # the line is blocked here


CLEAR = Line()
BLOCKED = Line(blocked=True)


@lru_cache(maxsize=1024)
def _through(clouds: tuple[int, ...]) -> Line:
    return Line(smoke=clouds) if clouds else CLEAR


@lru_cache(maxsize=2048)
def crossings(dx: int, dy: int) -> tuple[tuple[Square, Square, int], ...]:
    """What the line to (dx, dy) crosses between its ends, as (square, square, how far along).

    The two squares are the same, except where the line passes exactly through the corner between two.
    How far along is a share of 2 × (dx² + dy²), taken at the point nearest the square's centre.
    """
    return tuple(each_crossing(dx, dy))


def each_crossing(dx: int, dy: int) -> Iterator[tuple[Square, Square, int]]:
    """As `crossings`, for whoever needs only the first few."""
    width = 2 * abs(dx) + 3

    def square(offset: int) -> Square:
        y, x = divmod(offset + width // 2, width)
        return x - width // 2, y

    return ((square(a), square(b), along) for a, b, along in _walk(dx, dy, width))


def _walk(dx: int, dy: int, width: int) -> Iterator[tuple[int, int, int]]:
    """As `crossings`, with squares as offsets in rows of that width."""
    across, down = (1 if dx > 0 else -1), (width if dy > 0 else -width)
    nx, ny = abs(dx), abs(dy)
    x = y = offset = 0
    while x != nx or y != ny:
        lead = (2 * x + 1) * ny - (2 * y + 1) * nx
        if lead == 0:
            yield offset + across, offset + down, (2 * x + 1) * nx + (2 * y + 1) * ny
        if lead <= 0:
            x, offset = x + 1, offset + across
        if lead >= 0:
            y, offset = y + 1, offset + down
        if x != nx or y != ny:
            yield offset, offset, 2 * (x * nx + y * ny)


@lru_cache(maxsize=8192)
def _walked(dx: int, dy: int, width: int) -> tuple[tuple[int, int, int], ...]:
    return tuple(_walk(dx, dy, width))


def _flat_crossings(dx: int, dy: int, width: int) -> Iterable[tuple[int, int, int]]:
    """Long lines are too many to keep, and most are blocked long before their end."""
    return _walked(dx, dy, width) if abs(dx) + abs(dy) <= _SHORT else _walk(dx, dy, width)


@lru_cache(maxsize=8192)
def _line_masks(dx: int, dy: int, width: int) -> tuple[int, int, int]:
    """As bitboards that start at `low` from the origin: (low, the squares crossed, those beside corners)."""
    crossed = list(_flat_crossings(dx, dy, width))
    low = min((0, *(min(a, b) for a, b, _ in crossed)))
    middle = corners = 0
    for a, b, _ in crossed:
        if a == b:
            middle |= 1 << a - low
        else:
            corners |= 1 << a - low | 1 << b - low
    return low, middle, corners


class Sight:
    """Lines of sight for one arrangement of doors, hulls and smoke. Heights are in half levels."""

    def __init__(
        self, board: Board, open_doors: frozenset[Square], hulls: tuple[Hull, ...], smoke: tuple[Smoke, ...]
    ) -> None:
        self.board = board
        self.open_doors = open_doors
        self.hulls = hulls
        self.smoke = smoke
        self._lines: dict[tuple[Square, Square], Line] = {}
        self.watched: dict[object, dict[Square, bool]] = {}  # by a set of observers: which squares they see
        self.unseen_from: dict[Square, set[Square]] = {}  # where a figure has been found not to see each from
        self._hull_masks = [board.mask(hull) for hull in hulls]
        self._smoke_mask, self._smoke_tops, self._clouds_on = _smoke_tables(board.width, smoke)
        self._doors = board.mask(open_doors)
        self._changed = reduce(or_, self._hull_masks, self._doors | self._smoke_mask)

    @cached_property
    def _smoke_masks(self) -> list[int]:
        return [self.board.mask(squares) for squares, _ in self.smoke]

    @cached_property
    def _bare(self) -> "_Bare":
        return _Bare.of(self.board)

    @cached_property
    def _tops(self) -> list[int]:
        """The tallest thing on each square, so that most of a line is passed at a glance."""
        board = self.board
        if not self._changed:
            return board.table("tops", lambda board: _tops_of(board, board.squares), _patched_tops)
        tops = list(self._bare.sight._tops)
        for index, top in self._smoke_tops.items():
            if top > tops[index]:
                tops[index] = top
        hulls = ((square, board.level_at(square) + HULL_LEVELS) for hull in self.hulls for square in hull)
        for (x, y), top in hulls:
            tops[y * board.width + x] = max(tops[y * board.width + x], 2 * top)
        return tops

    @staticmethod
    def of(
        board: Board, open_doors: frozenset[Square], hulls: tuple[Hull, ...], smoke: tuple[Smoke, ...]
    ) -> "Sight":
        """The same arrangement gives the same object, with the lines it has already traced."""
        kept: dict[object, Sight] = board.memo.setdefault("sights", {})
        key = (open_doors, hulls, smoke)
        if key not in kept:
            if len(kept) >= _SIGHTS_KEPT:
                del kept[next(iter(kept))]
            kept[key] = Sight(board, *key)
        return kept[key]

    def line(self, a: Square, b: Square) -> Line:
        line = self._lines.get((a, b))
        if line is None:
            if len(self._lines) >= _LINES_KEPT:
                self._lines.clear()
                self.watched.clear()
                self.unseen_from.clear()
            line = self._lines[a, b] = self._lines[b, a] = self._work_out(a, b)
        return line

    def _work_out(self, a: Square, b: Square) -> Line:
        """The bare ground's answer, unless something on the line changes it. On the level, masks tell how."""
        bare, width = self._bare, self.board.width
        start, end = a[1] * width + a[0], b[1] * width + b[0]
        blocked = bare.blocks(start, end)
        if not self._changed or (blocked and not self._doors):
            return BLOCKED if blocked else CLEAR
        if abs(b[0] - a[0]) + abs(b[1] - a[1]) > _SHORT:
            return self.trace(a, b)
        low, middle, corners = _line_masks(b[0] - a[0], b[1] - a[1], width)
        middle, corners, ends = middle << start + low, corners << start + low, 1 << start | 1 << end
        whole = middle | corners | ends
        if not whole & self._changed:
            return BLOCKED if blocked else CLEAR
        uneven = whole & ~bare.levels[self.board.elevation[a[1]][a[0]]]
        if uneven or corners & self._changed or middle & self._doors or len(self.smoke) > _MANY_CLOUDS:
            return self.trace(a, b)
        if blocked or any(hull & middle and not hull & ends for hull in self._hull_masks):
            return BLOCKED
        met = tuple([index for index, cloud in enumerate(self._smoke_masks) if cloud & whole])
        return _through(met)

    def trace(self, a: Square, b: Square) -> Line:
        """B6 in full, square by square. `line` gives the same answer, and is quicker."""
        met = {*self._clouds_on.get(a, ()), *self._clouds_on.get(b, ())}
        for _, _, _, stops, clouds in self._obstacles(a, b):
            if stops:
                return BLOCKED
            met.update(clouds)
        return _through(tuple(sorted(met)))

    def profile(self, a: Square, b: Square) -> tuple[Station, ...]:
        """The line from the side, both ends included, for a ruler to show."""
        dx, dy = b[0] - a[0], b[1] - a[1]
        whole, found = 2 * (dx * dx + dy * dy), {each[1]: each for each in self._obstacles(a, b)}
        stations = []
        for (x, y), other, along in crossings(dx, dy):
            if along in found:
                square, _, meets, stops, _ = found[along]
                stations.append(replace(self._station(square, along / whole, a, b), meets=meets, stops=stops))
            elif (x, y) == other:
                stations.append(self._station((a[0] + x, a[1] + y), along / whole, a, b))
        first, last = (
            replace(end, meets="smoke") if end.smoke > end.ground else end  # an end counts only for its smoke
            for end in (self._station(a, 0, a, b), self._station(b, 1, a, b))
        )
        return first, *stations, last

    def _station(self, square: Square, along: float, a: Square, b: Square) -> Station:
        ground = 2 * self.board.level_at(square)
        smoke = max((2 * top for squares, top in self.smoke if square in squares), default=ground)
        return Station(square, along, ground, self._solid_top(square, a, b), self._thicket_top(square), smoke)

    def _obstacles(self, a: Square, b: Square) -> Iterator[_Obstacle]:
        """Whatever stands higher than the line, in order from `a`."""
        board, tops = self.board, self._tops
        dx, dy = b[0] - a[0], b[1] - a[1]
        whole = 2 * (dx * dx + dy * dy)
        eye_a, eye_b = 2 * board.level_at(a) + 1, 2 * board.level_at(b) + 1
        lowest = min(eye_a, eye_b)
        origin = a[1] * board.width + a[0]
        thickets = 0
        for first, second, along in _flat_crossings(dx, dy, board.width):
            if tops[origin + first] <= lowest or tops[origin + second] <= lowest:
                continue
            # Tops are whole half levels, so comparing them with the line's floor is exact.
            height = (eye_a * (whole - along) + eye_b * along) // whole
            one, other = board.squares[origin + first], board.squares[origin + second]
            solid = self._solid_top(one, a, b) > height
            if first != second:  # a corner counts only if both the squares beside it do
                also = self._solid_top(other, a, b) > height
                here, there = self._smoke_over(one, height), self._smoke_over(other, height)
                if solid and also:
                    yield one, along, "solid", True, ()
                elif (solid or here) and (also or there):
                    yield other if solid else one, along, "smoke", False, here + there
            elif solid:
                yield one, along, "solid", True, ()
            elif self._thicket_top(one) > height:
                thickets += 1
                yield (
                    one,
                    along,
                    "thicket",
                    thickets >= board.ground_at(one).blocks_at,
                    self._smoke_over(one, height),
                )
            elif clouds := self._smoke_over(one, height):
                yield one, along, "smoke", False, clouds

    def _thicket_top(self, square: Square) -> int:
        ground = self.board.ground_at(square)
        return 2 * (self.board.level_at(square) + ground.levels_tall * (ground.blocks_at > 1))

    def _solid_top(self, square: Square, a: Square, b: Square) -> int:
        """A hull does not block a line that starts or ends in it."""
        ground = self.board.ground_at(square)
        levels = ground.levels_tall if ground.blocks_at == 1 and square not in self.open_doors else 0
        for hull in self.hulls:
            if square in hull and a not in hull and b not in hull:
                levels = max(levels, HULL_LEVELS)
        return 2 * (self.board.level_at(square) + levels)

    def _smoke_over(self, square: Square, height: int) -> tuple[int, ...]:
        clouds = self._clouds_on.get(square)
        return tuple([i for i in clouds if 2 * self.smoke[i][1] > height]) if clouds else ()


@lru_cache(maxsize=8)
def _smoke_tables(
    width: int, smoke: tuple[Smoke, ...]
) -> tuple[int, dict[int, int], dict[Square, list[int]]]:
    """Its mask, its top by place in the rows, and the clouds on each square. Many sights share them."""
    tops, clouds = dict[int, int](), dict[Square, list[int]]()
    for number, (squares, top) in enumerate(smoke):
        for square in squares:
            clouds.setdefault(square, []).append(number)
            index = square[1] * width + square[0]
            if index not in tops or 2 * top > tops[index]:
                tops[index] = 2 * top
    bits = bytearray(max(tops, default=0) // 8 + 1)
    for index in tops:
        bits[index >> 3] |= 1 << (index & 7)
    return int.from_bytes(bits, "little"), tops, clouds


def _tops_of(board: Board, squares: Iterable[Square]) -> list[int]:
    return [2 * (board.level_at(square) + board.ground_at(square).levels_tall) for square in squares]


def _patched_tops(old: list[int], board: Board, changed: Collection[Square]) -> list[int]:
    tops = list(old)
    for (x, y), top in zip(changed, _tops_of(board, changed), strict=True):
        tops[y * board.width + x] = top
    return tops


class _Bare:
    """What the ground alone blocks, with every door shut. It never changes, so it outlasts any one battle."""

    def __init__(self, board: Board) -> None:
        self.sight = Sight(board, frozenset(), (), ())
        self.levels = board.levels
        self._squares, self._history = board.squares, board.history
        self._rows: dict[int, bytearray] = {}  # 0 unknown, 1 clear, 2 blocked

    @staticmethod
    def of(board: Board) -> "_Bare":
        bare: _Bare | None = board.memo.get("bare")
        if bare is None:
            bare = board.memo["bare"] = _Bare(board)
        return bare

    def blocks(self, start: int, end: int) -> bool:
        if end < start:
            start, end = end, start
        row = self._rows.get(start)
        if row is None:
            if len(self._rows) * len(self._squares) >= _PAIRS_KEPT:
                self._rows.clear()
            row = self._rows[start] = bytearray(len(self._squares))
        if not row[end]:
            a, b = self._squares[start], self._squares[end]
            far = abs(b[0] - a[0]) + abs(b[1] - a[1]) > _SHORT
            as_before = far and self._history and b in screened(*self._history, a, {b})
            row[end] = 2 if as_before else 1 + self.sight.trace(a, b).blocked
        return row[end] == 2
