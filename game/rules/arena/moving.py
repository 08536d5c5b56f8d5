"""A4, A12: Move, the free move within a zone, and closing up to a figure."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

from game.rules.arena.rolls import AttributeRoll, own
from game.rules.board.paths import Reach
from game.rules.board.squares import Square, distance, neighbours
from game.rules.core.agenda import Fields, Forecast, Verb
from game.rules.core.events import Checked, Gait
from game.rules.core.field import Field
from game.rules.core.mines import suspected
from game.rules.core.movement import barred, taken
from game.rules.core.orders import Choice, Order, Refusal
from game.rules.core.resolution import Resolution
from game.rules.core.units import Figure, Unit
from game.rules.core.view import Outlook, View
from game.rules.message import say
from game.rules.ordnance import hazards

Path = tuple[Square, ...]


class FigureVerb(Verb):
    """An Arena order: it resolves in a step, and unless it says otherwise allows a free move."""

    step: ClassVar[int | None]
    extras: ClassVar[Fields] = {"shift": say("A free move is a few squares within its own zone")}

    def step_of(self, field: Field, order: Order) -> int | None:
        return self.step

    def candidates(self, view: View, draft: Order, field: str) -> Sequence[Choice]:
        figure = view.field.figure(draft.actor)
        if field == "shift":
            return view.field.board.unmask(free_move(view, figure)[1] & ~view.field.board.mask([figure.at]))
        return self.choices(view, figure, draft, field)

    def choices(self, view: View, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        return ()


def _flood(outlook: Outlook, figure: Figure, zone: str, climbing: bool) -> tuple[Reach, int]:
    """A12: the reach of a Move toward a zone, and the squares of that zone that it can end on."""
    field, board = outlook.field, outlook.field.board
    key = ("move", outlook.side, outlook.knowledge.spotted, figure.id, zone, climbing)
    if key not in field.memo:
        within = (board.zone_mask(field.zone_of(figure)) | board.zone_mask(zone)) & ~barred(outlook)
        free = board.zone_mask(zone) & ~taken(outlook, figure)
        reach = Reach.of(board, figure.at, field.tables.arena.move, within, climbing=climbing)
        if not reach.mask & free:
            reach = Reach.of(board, figure.at, within=within, until=free, climbing=climbing)
        field.memo[key] = reach, reach.mask & free
    found: tuple[Reach, int] = field.memo[key]
    return found


def _leap(outlook: Outlook, figure: Figure, zone: str) -> int:
    """B4: where a checked link sets a figure down, when the two zones do not touch."""
    board = outlook.field.board
    if not board.link(outlook.field.zone_of(figure), zone):
        return 0
    free = list(filter(board.walkable, board.unmask(board.zone_mask(zone) & ~taken(outlook, figure))))
    return board.mask(sorted(free, key=lambda square: distance(figure.at, square))[:1])


def destinations(outlook: Outlook, figure: Figure, zone: str) -> int:
    """The squares of its own or an adjacent zone that a Move can end on, as a mask."""
    ends = _flood(outlook, figure, zone, False)[1] | _flood(outlook, figure, zone, True)[1]
    return ends or _leap(outlook, figure, zone)


def route(outlook: Outlook, figure: Figure, square: Square) -> Path:
    """The path of a Move to one of its destinations. It climbs only if it must."""
    board = outlook.field.board
    for climbing in (False, True):
        reach, ends = _flood(outlook, figure, board.zone_at(square), climbing)
        if ends & board.mask([square]):
            return _round_mines(outlook, reach.path(square), barred(outlook), climbing)
    return figure.at, square


def _round_mines(outlook: Outlook, path: Path, barred: int, climbing: bool) -> Path:
    """B19: a way that keeps to the same zones and out of known mines, if a Move is long enough for it."""
    field, board = outlook.field, outlook.field.board
    feared = suspected(outlook, "personnel") - {path[-1]}
    if feared.isdisjoint(path[1:]):
        return path
    zones = board.zone_mask(board.zone_at(path[0])) | board.zone_mask(board.zone_at(path[-1]))
    within = zones & ~barred & ~board.mask(feared)
    safe = Reach.of(board, path[0], field.tables.arena.move, within, climbing=climbing)
    return safe.path(path[-1]) if path[-1] in safe else path


def free_move(outlook: Outlook, figure: Figure) -> tuple[Reach, int]:
    field = outlook.field
    within = field.board.zone_mask(field.zone_of(figure)) & ~barred(outlook)
    reach = Reach.of(field.board, figure.at, field.tables.arena.free_move, within)
    return reach, reach.mask & ~taken(outlook, figure)


def hurdle(field: Field, figure: Figure, path: Path) -> tuple[int, AttributeRoll] | None:
    """A12: the first climb or marked link on a path, as the last index before it and the roll it needs."""
    board, number = field.board, field.tables.arena.climb
    for index, (here, there) in enumerate(pairwise(path)):
        link = board.link(board.zone_at(here), board.zone_at(there)) if board.links else None
        if link and link.check:
            bonus = own(figure, link.check)
            return index, AttributeRoll(
                rule="B4", message=say("Crossing"), number=link.number or number, modifiers=(bonus,)
            )
        if board.is_climb(here, there):
            return index, AttributeRoll(
                rule="A12", message=say("Climb"), number=number, modifiers=(own(figure, "brawn"),)
            )
    return None


def go(battle: Resolution, figure: Figure, path: Path, gait: Gait) -> None:
    """Walk a path. A figure that fails a climb or a link stops before it."""
    if found := hurdle(battle.field, figure, path):
        index, check = found
        roll = check.roll(battle.roll)
        battle.emit(Checked(figure.id, roll))
        path = path if roll.success else path[: index + 1]
    hazards.walk(battle, figure, path, gait)


def beside(field: Field, square: Square, other: Unit) -> bool:
    return square in neighbours(other.at) and not field.sight.line(square, other.at).blocked


def closing_path(outlook: Outlook, figure: Figure, other: Unit) -> Path:
    """A4: the way to a square beside a figure of the same zone, or () if there is none."""
    field, board = outlook.field, outlook.field.board
    if other.id == figure.id or beside(field, figure.at, other):
        return (figure.at,)
    key = ("closing", outlook.side, outlook.knowledge.spotted, figure.id, figure.at, other.at)
    if key not in field.memo:
        ring = board.mask(s for s in neighbours(other.at) if s in board and beside(field, s, other))
        field.memo[key] = path_into(outlook, figure, ring, other.at)
    path: Path = field.memo[key]
    return path


def path_into(outlook: Outlook, figure: Figure, ring: int, middle: Square) -> Path:
    """The shortest way within its zone to a free square of a mask, or () if there is none."""
    board = outlook.field.board
    within = board.zone_mask(outlook.field.zone_of(figure)) & ~barred(outlook)
    free = ring & ~taken(outlook, figure)
    for climbing in (False, True):
        reach = Reach.of(board, figure.at, within=within, until=free, climbing=climbing)
        if found := reach.nearest(free):
            return reach.path(min(found, key=lambda square: distance(square, middle)))
    return ()


def _nearest(field: Field, mask: int, square: Square) -> Square:
    """A4: a figure whose square is taken stops at the nearest free one."""
    return min(field.board.unmask(mask), key=lambda other: distance(other, square))


def held_in_place(figure: Figure) -> Refusal | None:
    if figure.has("trapped"):
        return Refusal("A10", say("Trapped: it cannot Move this round"))
    return Refusal("A9", say("Cornered: it cannot Move this round")) if figure.has("cornered") else None


def zones_to_move_to(field: Field, figure: Figure) -> tuple[str, ...]:
    zone = field.zone_of(figure)
    return *field.board.adjacent_zones(zone), zone


class Move(FigureVerb):
    name = "move"
    rule = "A12"
    step = 4
    fields: ClassVar[Fields] = {"target": say("A Move ends in its own zone or an adjacent one")}
    extras: ClassVar[Fields] = {}

    def choices(self, view: View, figure: Figure, draft: Order, field: str) -> Sequence[Choice]:
        zones = view.field.board.zones
        return [square for name in zones_to_move_to(view.field, figure) for square in zones[name].squares]

    def refusal(self, view: View, draft: Order) -> Refusal | None:
        figure, board = view.field.figure(draft.actor), view.field.board
        if (held := held_in_place(figure)) or draft.target is None:
            return held
        if not board.walkable(draft.square):
            return Refusal("B3", say("That is a wall"))
        if view.field.unit_at(draft.square):
            return Refusal("B2", say("That square is taken"))
        if draft.square in view.field.flames:
            return hazards.ON_FIRE
        if not destinations(view, figure, board.zone_at(draft.square)) & board.mask([draft.square]):
            return Refusal("A12", say("Too far for one Move"))
        return None

    def forecast(self, view: View, order: Order) -> Forecast:
        figure = view.field.figure(order.actor)
        path = route(view, figure, order.square)
        found = hurdle(view.field, figure, path)
        return hazards.foreseen(view, Forecast((found[1],) if found else (), path=path))

    def carry_out(self, battle: Resolution, order: Order) -> None:
        field, figure = battle.field, battle.field.figure(order.actor)
        outlook, zone = battle.outlook(figure.side), field.board.zone_at(order.square)
        ends = destinations(outlook, figure, zone) if zone in zones_to_move_to(field, figure) else 0
        if (held := held_in_place(figure)) or not ends:
            battle.lapse(order, held or Refusal("B2", say("The way is blocked")))
        else:
            go(battle, figure, route(outlook, figure, _nearest(field, ends, order.square)), "moves")


class Shift(FigureVerb):
    """The free move of another order, which waits in the plan for step 4."""

    name = "shift"
    rule = "A4"
    step = 4

    def carry_out(self, battle: Resolution, order: Order) -> None:
        figure = battle.field.figure(order.actor)
        reach, ends = free_move(battle.outlook(figure.side), figure)
        hazards.walk(battle, figure, reach.path(_nearest(battle.field, ends, order.square)), "shifts")
