"""Where the enemy is, was, or probably is."""

from dataclasses import dataclass

from game.ai.veteran.duels import sheltered
from game.ai.veteran.ways import squares_of
from game.rules.board.squares import Square, bearing, distance
from game.rules.core.cards import FigureCard
from game.rules.core.scenario import Muster, Placement
from game.rules.core.units import Unit
from game.rules.core.view import View
from game.rules.core.vision import any_sees
from game.rules.engine import new_unit


@dataclass(frozen=True, slots=True)
class Threat:
    unit: Unit
    sure: float  # 1 for one in sight
    known: bool  # it may be named in an order
    guessed: bool = False  # it has never been seen

    @property
    def warm(self) -> bool:
        return self.sure > 0.45 and not self.guessed


def threats(view: View, presumed: float) -> list[Threat]:
    field, marks = view.field, view.knowledge.marks
    found = [Threat(unit, 1, True) for unit in view.in_sight if unit.side != view.side and unit.standing]
    for id, mark in marks.items():
        if mark.unit.standing:
            sure = 0.3 if mark.cold else max(0.85 - 0.1 * (field.turn - mark.turn), 0.5)
            found.append(Threat(mark.unit, sure, id in view.enemies))
    unseen = [
        muster
        for muster in field.setup.sides[1 - view.side].roster
        if muster.id not in field.units and muster.id not in marks and muster.arrives <= field.turn
        and not (isinstance(muster.card, FigureCard) and muster.card.inert)
    ]  # fmt: skip
    return found + _presumed(view, unseen, presumed)


def _presumed(view: View, unseen: list[Muster], sure: float) -> list[Threat]:
    """Those never seen are taken to be in hiding places about the ground that they would hold."""
    field, board = view.field, view.field.board
    friends = field.active(view.side)
    if not (unseen and friends):
        return []
    x, y = (sum(unit.at[axis] for unit in friends) // len(friends) for axis in (0, 1))
    zones = [zone for side in field.setup.sides for goal in side.objectives for zone in goal.zones]
    middle = board.zones[zones[0]].heart if zones else (board.width - 1 - x, board.height - 1 - y)
    if distance(middle, (x, y)) < 8:
        return []
    places = [
        square
        for square in _hiding_places(view, middle)
        if board.ground_at(square).hides or not any_sees(field, friends, square)
    ]
    return [
        Threat(
            new_unit(field, 1 - view.side, m, Placement(m.id, at, bearing(at, (x, y)))),
            sure,
            False,
            guessed=True,
        )
        for m, at in zip(unseen, places, strict=False)
    ]


def _hiding_places(view: View, middle: Square) -> list[Square]:
    """Spread out, nearest first."""
    board = view.field.board
    zone = board.zone_at(middle) or next(iter(board.zones))
    key = ("hiding places", zone)
    if key not in board.memo:
        heart = board.zones[zone].heart
        about = [s for name in board.zones_within(zone, 1) for s in squares_of(board, ("zone", name))]
        places: list[Square] = []
        for square in sorted(about, key=lambda s: distance(s, heart) - 4 * (s in sheltered(board))):
            if len(places) < 16 and all(distance(square, other) >= 3 for other in places):
                places.append(square)
        board.memo[key] = places
    found: list[Square] = board.memo[key]
    return found
