"""The attacks that both rulesets share: grenades, blasts and charges."""

from collections.abc import Iterator
from functools import partial
from heapq import nsmallest

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea, Reason
from game.ai.evaluation.exchanges import is_prone
from game.ai.evaluation.positions import Positions
from game.rules.board.squares import Square, distance, neighbours
from game.rules.core.choices import check, forecast
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.core.view import View
from game.rules.ordnance.breaching import can_fall

_ONE_USE = 0.06  # what a grenade is worth kept
_SCATTER = 0.04
_MOST_WEIGHED = 20  # enemies, in a large battle
_LEEWAY = 1.25  # the duel tables know nothing of passing effects
_BURST = 0.4  # of a life, roughly
_SMOTHERS = 0.6  # V11: of the crew's fire
_DEEDS = dict.fromkeys(("grenade", "blast"), "throwing") | dict.fromkeys(
    ("attack", "aggressive", "defensive", "two_blades", "charge"), "blows"
)


def weighed(appraisal: Appraisal, order: Order, view: View | None = None) -> Choice | None:
    """An attack at its exact odds, or None if it is not legal or would do no good."""
    view = view or appraisal.view
    if check(view, order):
        return None
    shares = appraisal.shares(forecast(view, order))
    value, deed = appraisal.value(shares), _DEEDS.get(order.verb or "")
    value *= getattr(appraisal.weights, deed) if deed else 1
    deeds = ((deed, value),) if deed else ()
    if deed == "throwing":
        value -= _ONE_USE * (appraisal.turns_left > 1)
    if order.verb == "focus" and isinstance(order.target, tuple):
        # A11: it bursts after the moves, on whoever has gone there or closed with those who are there.
        under = {unit.id for unit, _ in shares}
        closing = {each.actor for each in view.draft if each.verb == "attack" and each.target in under}
        for friend in appraisal.friends:
            if friend.id not in under and (
                friend.id in closing or distance(appraisal.places[friend.id], order.square) < 2
            ):
                value -= 1.3 * appraisal.harm(friend, _BURST)
    if order.verb == "grenade":  # B12: it may scatter onto a friend
        value -= _SCATTER * sum(distance(friend.at, order.square) < 4 for friend in appraisal.friends)
    return (
        Choice(value, order, why_attack(appraisal, [unit for unit, _ in shares]), deeds)
        if value > 0
        else None
    )


def attack_idea(
    appraisal: Appraisal, order: Order, roughly: float, sure: float = 1, view: View | None = None
) -> Idea:
    """`roughly` is its worth by the duel tables, and `sure` the chance that it can be carried out."""

    def exactly() -> Iterator[Choice]:
        if choice := weighed(appraisal, order, view):
            yield choice.times(sure)

    return Idea(sure * (_LEEWAY * roughly + 0.01), exactly)


def shot_worth(appraisal: Appraisal, unit: Unit, origin: Square, enemy: Unit, hasty: bool = False) -> float:
    """By the duel tables, with the smoke as it is."""
    share = appraisal.duels.between(unit, enemy).shot(origin, enemy.at, is_prone(enemy), enemy.facing, hasty)
    if not share:
        return 0.0
    line = appraisal.field.sight.line(origin, enemy.at)
    blocked = line.blocked and isinstance(unit, Figure) and isinstance(enemy, Figure)  # a hull has corners
    return 0.0 if blocked else appraisal.harm(enemy, share * (0.5 if line.smoke else 1))


def blow_worth(appraisal: Appraisal, unit: Unit, enemy: Unit, hasty: bool = False) -> float:
    return appraisal.harm(enemy, appraisal.duels.between(unit, enemy).blow(enemy.at, is_prone(enemy), hasty))


def menace(appraisal: Appraisal, enemy: Unit) -> float:
    """The most harm that it could do in a turn from where it stands."""
    near = sorted(appraisal.friends, key=lambda friend: distance(friend.at, enemy.at))[:3]
    blows = (blow_worth(appraisal, enemy, friend) for friend in near if distance(friend.at, enemy.at) < 8)
    return max((*blows, *(shot_worth(appraisal, enemy, enemy.at, friend) for friend in near)), default=0)


def thrown_idea(appraisal: Appraisal, order: Order, sure: float = 1, view: View | None = None) -> Idea:
    """For one of `thrown`."""
    if order.verb == "assault":
        return attack_idea(
            appraisal, order, appraisal.harm(appraisal.view.enemies[order.target_id], 0.6), sure, view
        )
    near = (t.unit for t in appraisal.threats if t.known and distance(t.unit.at, order.square) <= 3)
    roughly = appraisal.weights.throwing * sum(appraisal.harm(unit, _BURST) for unit in near)
    return attack_idea(appraisal, order, roughly, sure, view)


def chance_of(view: View, order: Order) -> float:
    """That its first roll succeeds. 0 if it is not legal, or would lapse."""
    if check(view, order):
        return 0.0
    expected = forecast(view, order)
    return 0.0 if expected.warning or not expected.odds else float(expected.odds[0].chance)


def breaches(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """O5: a charge against what is in its way, unless it has armour to keep it for."""
    field = appraisal.field
    if not (figure.card.grenades and figure.charges) or any(
        isinstance(t.unit, Vehicle) for t in appraisal.threats
    ):
        return
    positions = appraisal.positions(figure)
    for square in filter(partial(can_fall, field), neighbours(figure.at)):
        beyond = min(positions.away(each) for each in neighbours(square))
        if (saved := positions.away(figure.at) - beyond - 2) > 0:
            order = Order(figure.id, "breach", figure.charges[0].key, square)
            yield Choice(positions.urge * saved - _ONE_USE, order, "breach")


def why_attack(appraisal: Appraisal, targets: list[Unit]) -> Reason:
    if len(targets) > 1:
        return "several"
    if any(isinstance(unit, Figure) and unit.has("focusing") for unit in targets):
        return "break focus"
    weak = any(appraisal.life(unit) < 1 or unit.id in appraisal.claims for unit in targets)
    return "finish" if weak else "attack"


def why_move(positions: Positions, square: Square, facing: int = 1) -> Reason:
    """Whichever it gains most by."""
    unit = positions.unit
    (could, risked), (can, risks) = (
        positions.exchange(unit.at, False, unit.facing),
        positions.exchange(square, False, facing),
    )
    gains: list[tuple[float, Reason]] = [
        (
            positions.lag(unit.at, unit.facing) - positions.lag(square, facing),
            "hunt" if positions.task.hunting else "objective",
        ),
        (risked - risks, "front armour" if isinstance(unit, Vehicle) else "cover"),
        (can - could, "firing position"),
    ]
    return max(gains)[1]


def known_nearby(appraisal: Appraisal, unit: Unit, most: int = 6) -> list[Unit]:
    enemies = [threat.unit for threat in appraisal.threats if threat.known]
    if len(enemies) > _MOST_WEIGHED:
        enemies = nsmallest(_MOST_WEIGHED, enemies, key=lambda enemy: distance(enemy.at, unit.at))
    enemies.sort(key=lambda enemy: distance(enemy.at, unit.at) / (1 + appraisal.worth(enemy)))
    return enemies[:most]


def burst_points(appraisal: Appraisal, figure: Unit, reach: int) -> list[Square]:
    """On each enemy figure in reach, and midway between two that one burst could catch."""
    near = [
        e.at
        for e in known_nearby(appraisal, figure)
        if isinstance(e, Figure) and distance(e.at, figure.at) <= reach + 1
    ]
    pairs = ((a, b) for a in near for b in near if a < b and distance(a, b) <= 3)
    return list(dict.fromkeys((*near, *(((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in pairs))))


def thrown(appraisal: Appraisal, figure: Figure, blast_verb: str) -> Iterator[Order]:
    if frag := next((grenade for grenade in figure.grenades if grenade.blast), None):
        points = burst_points(appraisal, figure, appraisal.field.tables.battlefield.throw_range)
        yield from (Order(figure.id, "grenade", frag.key, at) for at in points)
    for ability in figure.card.arena.abilities:
        if ability.burst and figure.uses_left(ability) != 0:
            points = burst_points(appraisal, figure, ability.burst.range or 0)
            yield from (Order(figure.id, blast_verb, ability.key, at) for at in points)
    smoke = next(
        (grenade.key for grenade in figure.grenades if grenade.smoke and appraisal.doctrine.smoke), None
    )
    for enemy in known_nearby(appraisal, figure) if figure.charges else ():
        if isinstance(enemy, Vehicle):
            yield Order(figure.id, "assault", figure.charges[0].key, enemy.id, smoke=smoke)


def smothering(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """V11: a grenade under a hull is worth the fire that the crew then loses."""
    grenades = [grenade for grenade in figure.grenades if grenade.smoke and appraisal.doctrine.smoke]
    for enemy in known_nearby(appraisal, figure) if grenades else ():
        if (
            isinstance(enemy, Vehicle)
            and not enemy.smothered
            and enemy.side_toward(figure.at) in ("front", "rear")
        ):
            if any(
                order.verb == "grenade" and order.target in enemy.squares for order in appraisal.view.draft
            ):
                continue
            between = appraisal.duels.between
            stopped = max(
                appraisal.harm(f, between(enemy, f).shot(enemy.at, f.at)) for f in appraisal.friends
            )
            yield Choice(
                _SMOTHERS * stopped,
                Order(figure.id, "grenade", grenades[0].key, enemy.at),
                "blind",
            )
