"""The battlefield as it is before anything stands on it."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from game.rules.board.frozen import cached_property, own_fields, replace
from game.rules.board.squares import DIRECTIONS, STEPS, Square, is_diagonal, step
from game.rules.board.terrain import Ground, Terrain
from game.rules.board.zones import Link, Zone, ZoneKind, neutral_zones

T = TypeVar("T")
Patch: TypeAlias = "Callable[[T, Board, Collection[Square]], T]"

_SQUARES_RECALLED = 1_000_000
_FEW = 32  # past this many squares, setting bits in place beats making a new integer for each


@dataclass(frozen=True, repr=False)
class Board:
    """Terrain and elevation are rows, top first. Zones have distinct names and do not overlap."""

    terrain: tuple[tuple[Terrain, ...], ...]
    elevation: tuple[tuple[int, ...], ...]
    named_zones: tuple[Zone, ...]
    grounds: Mapping[Terrain, Ground]
    neutral_across: int
    links: tuple[Link, ...] = ()

    is_copy = False  # one side's own, from `copy_for`

    def __getstate__(self) -> dict[str, Any]:
        return {**own_fields(self), "is_copy": self.is_copy}

    @cached_property
    def width(self) -> int:
        return len(self.terrain[0])

    @cached_property
    def height(self) -> int:
        return len(self.terrain)

    @cached_property
    def highest(self) -> int:
        return max(map(max, self.elevation))

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        return tuple((x, y) for y in range(self.height) for x in range(self.width))

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """Tables that paths and sight work out from this board, kept for as long as it lives."""
        return {}

    @cached_property
    def _tables(self) -> dict[Hashable, Any]:
        return {}

    def table(self, key: Hashable, work_out: "Callable[[Board], T]", patch: "Patch[T] | None" = None) -> T:
        """A table of the whole board, worked out once. Its copies share it, so `key` must hold no secret.

        Once terrain has changed, `patch` spares the work: it is given the first board's table, this board
        and the changed squares.
        """
        if key not in self._tables:
            self._tables[key] = work_out(self)
        found: T = self._tables[key]
        return found

    def squares_of(self, name: str, test: Callable[[Terrain, Ground], bool]) -> int:
        """The mask of the squares whose terrain passes a test. `name` stands for the test."""

        def among(board: Board, squares: Iterable[Square]) -> int:
            kinds = {terrain for terrain, ground in board.grounds.items() if test(terrain, ground)}
            return board.mask(square for square in squares if board.terrain[square[1]][square[0]] in kinds)

        return self.table(
            ("squares", name),
            lambda board: among(board, board.squares),
            lambda old, board, changed: old & ~board.mask(changed) | among(board, changed),
        )

    @property
    def levels(self) -> Mapping[int, int]:
        """The mask of the squares on each level."""

        def work_out(board: Board) -> dict[int, int]:
            heights = {level for row in board.elevation for level in row}
            return {n: board.mask(s for s in board.squares if board.level_at(s) == n) for n in heights}

        return self.table("levels", work_out, lambda old, *_: old)

    @cached_property
    def wire(self) -> int:
        """B18: the mask of the squares that end a figure's move."""
        return self.squares_of("wire", lambda _, ground: ground.snags)

    @cached_property
    def history(self) -> "tuple[Board, frozenset[Square]] | None":
        """Once terrain has changed: the board as it began, and the squares that differ."""
        return None

    def copy_for(self, side: int) -> "Board":
        """An equal board with caches of its own. What was asked of a board shows where units have been."""
        if self.is_copy:
            return self
        if ("copy", side) not in self.memo:
            twin = self.memo["copy", side] = replace(self)
            shared = ("squares", "floor", "zones", "_neutral", "_zone_names", "joins", "_touching", "_tables")
            vars(twin).update({name: getattr(self, name) for name in shared}, is_copy=True)
        copy: Board = self.memo["copy", side]
        return copy

    def recall(
        self,
        key: Hashable,
        work_out: Callable[[], T],
        kind: str = "recalled",
        most: int = 2000,
        least: int = 1,
    ) -> T:
        """An answer that the board and the key decide. Each kind's latest stay: fewer on a big board."""
        kept: dict[Hashable, T] = self.memo.setdefault(kind, {})
        if (found := kept.get(key)) is None:
            if len(kept) >= max(min(most, _SQUARES_RECALLED // len(self.squares)), least):
                del kept[next(iter(kept))]
            found = kept[key] = work_out()
        return found

    def __contains__(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def terrain_at(self, square: Square) -> Terrain:
        return self.terrain[square[1]][square[0]]

    def ground_at(self, square: Square) -> Ground:
        return self.grounds[self.terrain[square[1]][square[0]]]

    def level_at(self, square: Square) -> int:
        return self.elevation[square[1]][square[0]]

    def walkable(self, square: Square) -> bool:
        return square in self.floor

    @cached_property
    def floor(self) -> Mapping[Square, None]:
        """The squares that a figure can stand on, in order."""
        return dict.fromkeys(square for square in self.squares if self.ground_at(square).foot > 0)

    def is_climb(self, a: Square, b: Square) -> bool:
        """B3, B18: changing level is a climb, unless a slope joins the two, or stairs do."""
        rise = abs(self.level_at(a) - self.level_at(b))
        if not rise:
            return False
        ends = self.terrain_at(a), self.terrain_at(b)
        return "stairs" not in ends and (rise > 1 or "slope" not in ends)

    def can_step(self, square: Square, direction: int) -> bool:
        """Whether a figure can step or climb that way. B2: no step cuts a wall's corner."""
        other = step(square, direction)
        if not (self.walkable(square) and self.walkable(other)):
            return False
        if not is_diagonal(direction):
            return True
        corners = (square[0], other[1]), (other[0], square[1])
        return not self.is_climb(square, other) and all(
            self.walkable(corner) and self.terrain_at(corner) != "door" for corner in corners
        )

    def exits(self, square: Square) -> list[Square]:
        return [step(square, d) for d in DIRECTIONS if self.can_step(square, d)]

    @cached_property
    def zones(self) -> Mapping[str, Zone]:
        """Every zone by name: the map's own, then the neutral blocks."""
        named = {zone.name: zone for zone in self.named_zones if zone.squares}
        return named | {zone.name: zone for zone, _ in self._neutral}

    @cached_property
    def references(self) -> Mapping[str, str]:
        """The map reference of each neutral block, by its name."""
        return {zone.name: reference for zone, reference in self._neutral}

    @cached_property
    def _neutral(self) -> list[tuple[Zone, str]]:
        taken = {zone.name for zone in self.named_zones if zone.squares}
        loose = set(self.floor).difference(*(zone.squares for zone in self.named_zones))
        found = []
        for reference, squares in neutral_zones(
            self.width, self.height, self.neutral_across, loose, self.exits
        ):
            while f"Ground {reference}" in taken:
                reference += "’"
            found.append((Zone(f"Ground {reference}", "neutral", squares), reference))
        return found

    @cached_property
    def _zone_names(self) -> Mapping[Square, str]:
        return {square: zone.name for zone in self.zones.values() for square in zone.squares}

    def zone_at(self, square: Square) -> str:
        """The name of a square's zone. Walls outside every zone have none, and give ''."""
        return self._zone_names.get(square, "")

    def kind_at(self, square: Square) -> ZoneKind:
        name = self.zone_at(square)
        return self.zones[name].kind if name else "neutral"

    def link(self, a: str, b: str) -> Link | None:
        return next((link for link in self.links if link.zones in ((a, b), (b, a))), None)

    def steps_between_zones(self, squares: Iterable[Square]) -> Counter[tuple[str, str]]:
        """For each pair of zones, how many steps join them. Each step is counted from one end only."""
        found: Counter[tuple[str, str]] = Counter()
        names, ways = self._zone_names, [(direction, *STEPS[direction]) for direction in (2, 3, 4, 5)]
        for x, y in squares:
            name = names.get((x, y))
            for direction, dx, dy in ways if name else ():
                other = names.get((x + dx, y + dy), name)
                if name and other and other != name and self.can_step((x, y), direction):
                    found[name, other] += 1
        return found

    @cached_property
    def joins(self) -> Counter[tuple[str, str]]:
        return self.steps_between_zones(self._zone_names)

    @cached_property
    def _touching(self) -> Mapping[str, tuple[str, ...]]:
        order = {name: index for index, name in enumerate(self.zones)}
        touching: dict[str, set[str]] = {name: set() for name in self.zones}
        for a, b in (*self.joins, *(link.zones for link in self.links)):
            touching[a].add(b)
            touching[b].add(a)
        return {name: tuple(sorted(others, key=order.__getitem__)) for name, others in touching.items()}

    def adjacent_zones(self, zone: str) -> tuple[str, ...]:
        """B4: the zones that a figure can step, climb or cross a checked link into."""
        return tuple(
            other for other in self._touching[zone] if not (link := self.link(zone, other)) or link.check
        )

    def zones_within(self, zone: str, reach: int) -> Mapping[str, int]:
        """How many zones a shot travels to each zone within `reach`, over links of every sort."""
        key = ("zones", zone, reach)
        if key not in self.memo:
            found = {zone: 0}
            for count in range(1, reach + 1):
                for other in [other for name in found for other in self._touching[name]]:
                    found.setdefault(other, count)
            self.memo[key] = found
        within: Mapping[str, int] = self.memo[key]
        return within

    def mask(self, squares: Iterable[Square]) -> int:
        """Squares as a bitboard: one bit each, row after row."""
        width, listed = self.width, list(squares)
        if len(listed) < _FEW:
            few = 0
            for x, y in listed:
                few |= 1 << y * width + x
            return few
        bits = bytearray(width * self.height // 8 + 1)
        for x, y in listed:
            index = y * width + x
            bits[index >> 3] |= 1 << (index & 7)
        return int.from_bytes(bits, "little")

    def unmask(self, bits: int) -> list[Square]:
        squares = self.squares
        if not bits:
            return []
        first = (bits & -bits).bit_length() - 1
        runs = re.finditer("1+", bin(bits >> first)[:1:-1])
        return [square for run in runs for square in squares[first + run.start() : first + run.end()]]

    def zone_mask(self, zone: str) -> int:
        key = ("zone mask", zone)
        if key not in self.memo:
            self.memo[key] = self.mask(self.zones[zone].squares)
        bits: int = self.memo[key]
        return bits
