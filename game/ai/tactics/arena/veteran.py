"""What a figure could be ordered to do under the Arena rules, and what each is worth."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea, Option, raised
from game.ai.evaluation.positions import Positions
from game.ai.tactics.arena import close_quarters, shots
from game.ai.tactics.attacks import blow_worth, breaches, known_nearby, shot_worth, why_move
from game.rules.arena.moving import destinations, free_move, held_in_place, zones_to_move_to
from game.rules.board.frozen import replace
from game.rules.cards.cards import MELEE, RANGED
from game.rules.core.choices import options
from game.rules.core.orders import Order
from game.rules.core.units import Figure

_COMING = 0.6
_COUNTERS = 0.7  # a blow that it may return, against as much danger
_SETTLED = 1.15  # other arms must be this much better, or it would be for ever changing them
_IN_PASSING = 0.3  # of those rounds, for one that has to get away
_OWN_FIRE = 0.6  # for moving into a zone that a friend pins


def choices(appraisal: Appraisal, figure: Figure) -> Iterator[Option]:
    """Each is worth what it does this round, and what the square that it ends on is worth."""
    positions = appraisal.positions(figure)
    nearby = positions.among(free_move(appraisal.view, figure)[1])
    to_shoot_from = positions.best(nearby, 2, positions.values() + positions.prospects)
    shifts = {s: positions.value(s) for s in (figure.at, *positions.best(nearby, 1), *to_shoot_from)}
    best = max(shifts, key=shifts.__getitem__)
    shift = best if best != figure.at else None
    early = shots.before_moving(appraisal, figure)
    for option in (
        *early,
        *_swaps(appraisal, figure),
        _defence(appraisal, positions, positions.exchange(figure.at)[1]),
    ):
        yield raised(option, shifts[best], shift)
    still: list[Option] = [*shots.held(appraisal, figure), *shots.pins(appraisal, figure)]
    for option in chain(still, breaches(appraisal, figure), _guards(appraisal, figure)):
        yield raised(option, shifts[figure.at])
    yield from shots.after_moving(appraisal, figure, shifts)
    yield from close_quarters.choices(appraisal, figure, shifts[best])
    for zone in () if held_in_place(figure) else zones_to_move_to(appraisal.field, figure):
        price = appraisal.weights.unsettling * (
            0.3 if positions.searching else 1 if figure.held(RANGED) else 0.6
        )
        more = close_quarters.care_there(appraisal, figure, zone)
        more -= _OWN_FIRE * (zone in appraisal.raked)
        yield Idea(
            positions.best_in(zone) + more - price, partial(_moves, appraisal, figure, zone, more, price)
        )


def _moves(appraisal: Appraisal, figure: Figure, zone: str, more: float, price: float) -> Iterator[Choice]:
    positions, here = appraisal.positions(figure), appraisal.field.board.mask([figure.at])
    for square in positions.best(positions.among(destinations(appraisal.view, figure, zone) & ~here), 2):
        order = Order(figure.id, "move", target=square)
        yield Choice.of(
            "unsettling", -price, order, why_move(positions, square), positions.value(square) + more
        )


def _defence(appraisal: Appraisal, positions: Positions, danger: float) -> Choice:
    """A5: the harm that it turns aside, and the counterattacks that it may draw."""
    figure, zone_of = positions.unit, appraisal.field.zone_of
    saved = bool(appraisal.view.enemies) * positions.caution * danger
    # An enemy must pick it from among its friends, and hit.
    company = sum(zone_of(friend) == zone_of(figure) for friend in appraisal.friends)
    counters = sum(
        _COUNTERS / company * blow_worth(appraisal, figure, enemy)
        for enemy in known_nearby(appraisal, figure)
        if enemy.active and zone_of(enemy) == zone_of(figure)
        and blow_worth(appraisal, enemy, figure) > shot_worth(appraisal, enemy, enemy.at, figure)
    )  # fmt: skip
    saved *= 1 if appraisal.turns_left else 0.2
    value = appraisal.weights.bracing * (saved + counters)
    return Choice.of("bracing", value, Order(figure.id, "defend"), "brace")


def _guards(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    field, view = appraisal.field, appraisal.view
    guarded = [order.target for order in view.draft if order.verb == "protect"]
    named = dict.fromkeys(
        goal.unit
        for side in field.setup.sides
        for goal in side.objectives
        if goal.unit and (goal.decisive or side is field.setup.sides[view.side])
    )
    for ward in map(field.units.get, named):
        if not (isinstance(ward, Figure) and ward.id in appraisal.places and ward.id != figure.id):
            continue
        if field.zone_of(ward) == field.zone_of(figure):
            saved = 0.45 * appraisal.positions(ward).exchange(ward.at)[1] / (1 + guarded.count(ward.id))
            yield Choice(saved, Order(figure.id, "protect", target=ward.id), "guard")


def _swaps(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """Other arms are worth what they add over the next few rounds."""
    stowed = any(item.kind in (*MELEE, *RANGED) and item not in figure.hands for item in figure.gear)
    if not (stowed and appraisal.threats and appraisal.turns_left):
        return
    zone_of, swaps = appraisal.field.zone_of, options(appraisal.view, Order(figure.id, "swap"))

    # Arms are changed for some time, so those who are next door or at its goal may come to blows too.
    ahead = *appraisal.field.board.adjacent_zones(zone_of(figure)), appraisal.positions(figure).task.place[1]

    def prospect(armed: Figure) -> float:
        by_enemy: dict[str, float] = {}
        for threat in appraisal.positions(figure).foes:
            enemy = threat.unit
            meets = zone_of(enemy) == zone_of(figure) or zone_of(enemy) in ahead
            blow = appraisal.doctrine.closing * meets * (1 if zone_of(enemy) == zone_of(figure) else _COMING)
            worth = max(
                shot_worth(appraisal, armed, figure.at, enemy),
                blow and blow * blow_worth(appraisal, armed, enemy),
            )
            by_enemy[enemy.id] = by_enemy.get(enemy.id, 0) + threat.sure * worth
        return max(by_enemy.values(), default=0)

    now = prospect(figure)
    for hands in swaps.candidates if swaps else ():
        assert isinstance(hands, tuple)
        arms = tuple(next(item for item in figure.gear if item.key == key) for key in hands)
        gain = prospect(replace(figure, hands=arms)) - _SETTLED * now
        if gain > 0.05 or not figure.hands:
            rounds = min(appraisal.turns_left, appraisal.weights.rearming * (figure.wounds / 2) ** 0.7)
            task = appraisal.positions(figure).task
            rounds *= _IN_PASSING if task.place[0] == "edge" and task.due else 1
            value = max(gain, 0.1 * (not figure.hands)) * rounds
            yield Choice.of("rearming", value, Order(figure.id, "swap").choose("hands", hands), "weapon")
