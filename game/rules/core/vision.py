"""B6, S6, V5, V12: what one unit can see."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import compress

from game.rules.board.frozen import cached_property
from game.rules.board.sight import BLOCKED, Line, crossings
from game.rules.board.squares import Square, adjacent
from game.rules.core.field import Field
from game.rules.core.units import Figure, Unit, Vehicle, touching

_MANY_PAIRS = 150
_SQUARES_KEPT = 2000


def best_line(field: Field, eyes: Iterable[Square], ends: tuple[Square, ...]) -> tuple[Line, Square, Square]:
    """A clear line from any eye to any end if there is one; failing that, one through smoke."""
    best = None
    for eye in eyes:
        for end in ends:
            line = field.sight.line(eye, end)
            if line.clear:
                return line, eye, end
            if best is None or (best[0] is BLOCKED and not line.blocked):
                best = line, eye, end
    assert best
    return best


def sees_square(field: Field, observer: Unit, square: Square, but_for_smoke: bool = False) -> bool:
    if isinstance(observer, Vehicle) and observer.blind_toward(square):
        return False
    line = best_line(field, observer.eyes, (square,))[0]
    return not line.blocked and (not line.smoke or but_for_smoke or touching(observer, (square,)))


def any_sees(field: Field, observers: Iterable[Unit], square: Square, but_for_smoke: bool = False) -> bool:
    between = field.sight.line
    for observer in observers:
        if isinstance(observer, Vehicle):
            if sees_square(field, observer, square, but_for_smoke):
                return True
        elif not (line := between(observer.at, square)).blocked and (
            not line.smoke or but_for_smoke or adjacent(observer.at, square)
        ):
            return True
    return False


def sees_unit(field: Field, observer: Unit, other: Unit) -> bool:
    """S6: adjacent units see each other even in smoke."""
    if isinstance(observer, Figure) and isinstance(other, Figure):
        line = field.sight.line(observer.at, other.at)
        return not line.blocked and (not line.smoke or adjacent(observer.at, other.at))
    if isinstance(observer, Vehicle) and observer.blind_toward(other.at):
        return False
    line = best_line(field, observer.eyes, other.eyes)[0]
    return not line.blocked and (not line.smoke or touching(observer, other.squares))


class Lookout:
    """A side's observers. After a move nearly every pair stands as it did, so only the rest are traced."""

    def __init__(self, field: Field, observers: list[Unit]) -> None:
        self._field, self._observers = field, observers
        self._squares = {unit.at for unit in observers if isinstance(unit, Figure)}
        self._only_figures = len(self._squares) == len(observers)

    def sees(self, enemy: Unit) -> bool:
        """Whether any does. The one that did last time most likely still does, so it is asked first."""
        field = self._field
        latest: dict[str, str] = field.board.memo.setdefault("watchers", {})
        last = self._by_id.get(latest.get(enemy.id, ""))
        if last and sees_unit(field, last, enemy):
            return True
        if watcher := next(self.watchers(enemy), None):
            latest[enemy.id] = watcher.id
        return watcher is not None

    @cached_property
    def _by_id(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self._observers}

    def watchers(self, enemy: Unit) -> Iterator[Unit]:
        field = self._field
        blind = field.sight.unseen_from.setdefault(enemy.at, set()) if isinstance(enemy, Figure) else set()
        if self._only_figures and self._squares <= blind:
            return
        for observer in self._observers:
            on_foot = isinstance(observer, Figure)
            if on_foot and observer.at in blind:
                continue
            if sees_unit(field, observer, enemy):
                yield observer
            elif on_foot:
                blind.add(observer.at)


def rule_out(field: Field, poses: Sequence[Unit], enemies: Sequence[Unit]) -> None:
    """In a large battle, tell every `Lookout` at once which figures a mover surely cannot see on its way."""
    if len(poses) * len(enemies) < _MANY_PAIRS or not isinstance(poses[0], Figure):
        return
    from game.rules.board.sweep import surely_blocked  # numpy is slow to import

    way, others = [pose.at for pose in poses], [each.at for each in enemies if isinstance(each, Figure)]
    unseen = field.sight.unseen_from
    if len(unseen) > _SQUARES_KEPT:
        unseen.clear()
    if others:
        blocked = surely_blocked(field.sight, way, others)
        for squares, opposite, rows in ((way, others, blocked), (others, way, blocked.T)):
            for square, row in zip(squares, rows.tolist(), strict=True):
                unseen.setdefault(square, set()).update(compress(opposite, row))


def through_engine_smoke(field: Field, observer: Unit, other: Unit) -> bool:
    """V5: the smoke is on the near side of either of them, or rises from a third vehicle between."""
    for vehicle in field.vehicles:
        if not vehicle.engine_smoke:
            continue
        if vehicle.id in (observer.id, other.id):
            if vehicle.smokes_toward(other.at if vehicle.id == observer.id else observer.at):
                return True
            continue
        (x, y), deck = observer.at, vehicle.engine_deck
        if any(
            a == b == (deck[0] - x, deck[1] - y) for a, b, _ in crossings(other.at[0] - x, other.at[1] - y)
        ):
            return True
    return False


def viewpoint(unit: Unit) -> Hashable:
    """All of a unit that bears on what it sees."""
    return unit.squares, unit.eyes, (unit.blinded, unit.smothered) if isinstance(unit, Vehicle) else ()
