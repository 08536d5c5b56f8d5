"""B2: moving a unit along a path, and what each side sees of it."""

from collections.abc import Callable, Sequence

from game.rules.board.frozen import replace
from game.rules.board.paths import EVERYWHERE, Reach
from game.rules.board.squares import Square, bearing, distance, near
from game.rules.core.events import Event, Gait, Halted, Moved
from game.rules.core.field import Field
from game.rules.core.resolution import Resolution
from game.rules.core.scouting import having_seen
from game.rules.core.spotting import glimpses_along, in_plain_sight, learn
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import Outlook
from game.rules.core.vision import Lookout, rule_out


def bars_the_way(unit: Unit, side: int) -> bool:
    """A figure passes through friends and the fallen, but not through enemies or vehicles."""
    return isinstance(unit, Vehicle) or (unit.side != side and unit.standing)


def barred(outlook: Outlook) -> int:
    """The squares that the side knows its figures cannot pass through, as a mask."""
    memo, key = outlook.field.memo, ("barred", outlook.side, outlook.knowledge.spotted)
    if key not in memo:
        units = (unit for unit in outlook.in_sight if bars_the_way(unit, outlook.side))
        memo[key] = outlook.field.board.mask(square for unit in units for square in unit.squares)
    mask: int = memo[key]
    return mask


def taken(outlook: Outlook, mover: Unit) -> int:
    """The squares that the side knows a figure cannot stop on, as a mask."""
    field, key = outlook.field, ("taken", outlook.side, outlook.knowledge.spotted, mover.id, mover.at)
    if key not in field.memo:
        squares = (square for unit in outlook.in_sight if unit.id != mover.id for square in unit.squares)
        field.memo[key] = field.board.mask((*(field.flames - {mover.at}), *squares))
    mask: int = field.memo[key]
    return mask


def can_stand(field: Field, square: Square) -> bool:
    free = field.unit_at(square) is None and square not in field.flames
    return free and field.board.walkable(square) and not field.is_shut(square)


def nearest_free(
    field: Field, start: Square, wanted: int, climbing: bool = False, within: int = EVERYWHERE
) -> tuple[Square, ...]:
    """The path from `start` to the nearest empty square of a mask, or () if there is none."""
    free = wanted & ~field.board.mask((*field.flames, *(s for unit in field.on_table for s in unit.squares)))
    reach = Reach.of(field.board, start, within=within, until=free, climbing=climbing)
    found = reach.nearest(free)
    return reach.path(min(found, key=lambda square: distance(start, square))) if found else ()


def walk(
    battle: Resolution,
    figure: Figure,
    path: tuple[Square, ...],
    gait: Gait,
    stops_on: Callable[[Square], bool] = lambda _: False,
) -> None:
    """Follow a path planned on what the side knows. It stops short of an unseen unit, and reveals it.

    `stops_on` is asked of each square as it is entered.
    """
    field, board = battle.field, battle.field.board
    end, met, blocked = len(path) - 1, None, False
    for index, square in enumerate(path[1:], 1):
        other = field.unit_at(square)
        met = other if other and (bars_the_way(other, figure.side) or index == end) else None
        if blocked := bool(met) or not board.walkable(square):
            end = index - 1
            break
        if stops_on(square) or board.ground_at(square).snags:
            end = index
            break
    while end and (field.unit_at(path[end]) or path[end] in field.flames):
        end -= 1
    if met:
        battle.update(met, hidden=False)
    carry(battle, figure, path[: end + 1], gait, bumped=met)
    if blocked:
        battle.emit(Halted(figure.side, figure.id))


def open_doors(battle: Resolution, side: int, squares: Sequence[Square]) -> None:
    """Open the doors on squares that a figure of this side has entered."""
    if doors := {square for square in squares if battle.field.board.terrain_at(square) == "door"}:
        battle.change(open_doors=battle.field.open_doors | doors)
        battle.know(side, open_doors=battle.knowledge[side].open_doors | doors)


def carry(
    battle: Resolution, figure: Figure, path: tuple[Square, ...], gait: Gait, bumped: Unit | None = None
) -> None:
    """Put a figure at the end of a path, opening the doors on it (B3)."""
    open_doors(battle, figure.side, path)
    if len(path) > 1:
        facing = bearing(path[-2], path[-1])
        figure = battle.update(figure, at=path[-1], facing=facing, hidden=False, still=False)
    poses = [replace(figure, at=square) for square in path]
    announce(battle, poses, lambda seen: Moved(figure.id, tuple(pose.at for pose in seen), gait), bumped)
    if len(path) > 1:
        battle.field.ruleset.entered(battle, battle.field.figure(figure.id))


def announce(
    battle: Resolution,
    poses: Sequence[Unit],
    event: Callable[[Sequence[Unit]], Event],
    bumped: Unit | None = None,
) -> None:
    """Tell each side what it saw of a unit that has just passed through `poses` and stands in the last."""
    field, mover = battle.field, poses[-1]
    enemy = 1 - mover.side
    observers = field.active(enemy)
    rule_out(field, poses, observers)
    watchers = Lookout(field, observers).watchers
    watched = [
        pose for pose in poses if any(in_plain_sight(field, watcher, pose) for watcher in watchers(pose))
    ]
    if mover.id in battle.knowledge[enemy].spotted and not (watched and watched[0] is poses[0]):
        watched.insert(0, poses[0])
    glimpses: dict[str, Unit | None] = {mover.id: watched[-1] if watched else None}
    if mover.active and len(poses) > 2:
        glimpses.update(glimpses_along(field, list(poses[1:-1])))
    if bumped:
        glimpses[bumped.id] = field.units[bumped.id]
    known = battle.knowledge[mover.side]
    if known.altered != field.altered:  # it has felt the ground that it went over
        crossed = near(square for pose in poses for square in pose.squares)
        battle.know(mover.side, altered=having_seen(field, known, crossed).altered)
    news = learn(battle, glimpses)
    if watched and watched[-1] is not mover and mover.id in battle.knowledge[enemy].spotted:
        watched.append(mover)  # kept in view through engine smoke
    if len(poses) > 1:
        whole, part = event(poses), event(watched) if len(watched) > 1 else None
        battle.emit(whole, (whole, part) if mover.side == 0 else (part, whole))
    for item in news:
        battle.emit(item)
