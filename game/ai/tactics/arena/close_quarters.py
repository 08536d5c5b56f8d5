"""A9 to A16: what a figure could do to those in its own zone."""

from collections.abc import Iterator
from functools import partial
from math import prod

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea, Option, Reason
from game.ai.tactics.attacks import blow_worth, known_nearby, why_attack
from game.rules.board.squares import Square, distance
from game.rules.cards.cards import MELEE, RANGED
from game.rules.core.agenda import Forecast
from game.rules.core.choices import check, forecast
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit

_ASSAULT = 0.3  # of a vehicle, roughly
_LIKELY = 0.25  # the least chance of finding a target for which an attack is ordered
SLIPS_AWAY = 0.85  # the chance that a target is still there after step 4


def choices(appraisal: Appraisal, figure: Figure, standing: float) -> Iterator[Option]:
    """`standing` is about what a square near it is worth."""
    field, zone, positions = appraisal.field, appraisal.field.zone_of(figure), appraisal.positions(figure)
    near = known_nearby(appraisal, figure)
    enemies = [e for e in near if isinstance(e, Figure) and field.zone_of(e) == zone]
    for enemy in enemies:
        beside = max(positions.value(enemy.at), standing)
        sure = appraisal.weights.blows * appraisal.stays_in_zone(enemy) * lasts(appraisal, figure)
        if any(distance(enemy.at, (x, y)) < radius + 3 for x, y, radius, _ in appraisal.screens[0]):
            sure *= appraisal.doctrine.hazy
        worth = 1.25 * sure * blow_worth(appraisal, figure, enemy)
        yield Idea(worth + beside, partial(_attack, appraisal, figure, enemy, sure))
        # It cannot Move this round, nor in the next if the cornerer is unhurt.
        if stake := worth_stopping(appraisal, enemy) * (1 + unhurt(appraisal, figure, enemy.at)):
            order = Order(figure.id, "corner", target=enemy.id)
            yield Idea(stake + beside, partial(_contest, appraisal, order, stake, "corner"))
    yield from _anticipations(appraisal, figure)
    yield from _evictions(appraisal, figure, [enemy for enemy in enemies if enemy.active], standing)
    for order, worth in _cures(appraisal, figure, zone):
        if expected := _reached(appraisal, order):
            at = expected.path[-1]
            sure, aids = unhurt(appraisal, figure, at), order.verb == "aid"
            there = positions.value(at)
            yield (
                Choice(worth + there, order, "aid")
                if aids
                else Choice.of("healing", worth * sure, order, "treat", there)
            )


def _anticipations(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """A4: step 5 comes after the moves, so it can be ordered for an enemy that has yet to come or be seen."""
    field, positions = appraisal.field, appraisal.positions(figure)
    zone, strikes = field.zone_of(figure), figure.held(MELEE) or not figure.held(RANGED)
    if not (strikes or figure.charges):
        return
    there = {t.unit.id: t for t in appraisal.threats if not t.guessed and field.zone_of(t.unit) == zone}
    blows, assaults = list[tuple[float, float, Unit]](), list[tuple[float, float, Unit]]()
    for threat in positions.foes:
        enemy, chance = threat.unit, threat.sure
        if field.zone_of(enemy) != zone or (enemy.id in there and appraisal.view.sees(enemy.id)):
            continue
        eyes = (appraisal.places[friend.id] for friend in appraisal.friends[:6])
        seen = enemy.id not in there and any(appraisal.openness(eye, enemy.at) == 1 for eye in eyes)
        chance *= 0.9 if seen else appraisal.doctrine.turning_up
        if isinstance(enemy, Figure):
            blows.append((blow_worth(appraisal, figure, enemy), chance, enemy))
        else:
            assaults.append((appraisal.harm(enemy, _ASSAULT), chance, enemy))
    if strikes:
        yield from _awaiting(appraisal, Order(figure.id, "attack"), blows)
    for charge in figure.charges[:1]:
        yield from _awaiting(appraisal, Order(figure.id, "assault", charge.key), assaults)


def _awaiting(
    appraisal: Appraisal, order: Order, chances: list[tuple[float, float, Unit]]
) -> Iterator[Choice]:
    """`chances` has each target's worth and chance. If the one named is not there, another will do."""
    figure, value, unspent = appraisal.field.figure(order.actor), 0.0, 1.0
    chances.sort(key=lambda each: -each[0] * each[1])
    for worth, chance, _ in chances:
        value, unspent = value + unspent * chance * worth, unspent * (1 - chance)
    if 1 - unspent < _LIKELY:
        return
    likeliest, positions = chances[0][2], appraisal.positions(figure)
    value *= appraisal.weights.anticipating * lasts(appraisal, figure)
    standing = unspent * positions.value(figure.at) + (1 - unspent) * positions.value(likeliest.at)
    for enemy in (likeliest, *known_nearby(appraisal, figure)):
        if type(enemy) is type(likeliest) and enemy.id in appraisal.view.enemies:
            yield Choice.of("anticipating", value, order.choose("target", enemy.id), "meet", standing)
            return


def unhurt(appraisal: Appraisal, figure: Figure, square: Square) -> float:
    """A10, A11: roughly the chance of keeping a hold or a Focus."""
    positions = appraisal.positions(figure)
    return max(1 - 1.2 * positions.exchange(square)[1] / max(positions.risk, 0.5), 0.25)


def lasts(appraisal: Appraisal, figure: Figure) -> float:
    """A4: roughly the chance that it is still up for an order that comes after step 2."""
    positions = appraisal.positions(figure)
    return max(
        1 - appraisal.doctrine.slowness * positions.exchange(figure.at)[1] / max(positions.risk, 0.5), 0.3
    )


def worth_stopping(appraisal: Appraisal, enemy: Unit) -> float:
    """A10: what it is worth that an enemy cannot Move for a round."""
    field, draft = appraisal.field, appraisal.view.draft
    taken = any(o.verb in ("suppress", "corner") and enemy.id in (o.target, *o.others) for o in draft)
    if taken or not (isinstance(enemy, Figure) and enemy.active and appraisal.turns_left):
        return 0
    for goal in field.setup.sides[enemy.side].objectives:
        if goal.kind == "exit" and goal.unit in (None, enemy.id):
            return appraisal.worth(enemy) * (0.3 if appraisal.turns_left > 3 else 0.7)
    wanted = [zone for side in field.setup.sides for goal in side.objectives for zone in goal.zones]
    if not wanted or field.zone_of(enemy) in wanted:
        return 0
    fights = appraisal.turns_left > 1 and any(
        field.zone_of(each) == field.zone_of(enemy) for each in appraisal.friends
    )
    keen = appraisal.doctrine.staying if fights else 1
    if appraisal.turns_left <= 2 or appraisal.stakes:
        return 0.3 * keen
    return 0.12 * keen * any(goal.zones for goal in field.setup.sides[enemy.side].objectives)


def _reached(appraisal: Appraisal, order: Order) -> Forecast | None:
    expected = None if check(appraisal.view, order) else forecast(appraisal.view, order)
    return expected if expected and expected.path else None


def _attack(appraisal: Appraisal, figure: Figure, enemy: Figure, sure: float) -> Iterator[Choice]:
    if expected := _reached(appraisal, order := Order(figure.id, "attack", target=enemy.id)):
        value = sure * appraisal.value(appraisal.shares(expected))
        standing = appraisal.positions(figure).value(expected.path[-1])
        yield Choice.of("blows", value, order, why_attack(appraisal, [enemy]), standing)


def _contest(appraisal: Appraisal, order: Order, stake: float, reason: Reason) -> Iterator[Choice]:
    """It gains the stake if it wins against every one that it names."""
    if expected := _reached(appraisal, order):
        for odds in expected.odds:
            stake *= float(odds.chance) if odds.rule in ("A9", "A13", "A14") else 1
        standing = appraisal.positions(appraisal.field.units[order.actor]).value(expected.path[-1])
        yield Choice(stake + standing, order, reason)


def _evictions(
    appraisal: Appraisal, figure: Figure, enemies: list[Figure], standing: float
) -> Iterator[Idea]:
    """A13, A14: forcing the enemy out of a zone that scores this turn. Push and Lure take the figure too."""
    field, zone = appraisal.field, appraisal.field.zone_of(figure)
    ours = appraisal.weights.zones * appraisal.stakes.get(zone, (0, 0))[0]
    left = [e for e in enemies if appraisal.claims.get(e.id, 0) < appraisal.life(e)]
    if not (ours and left):
        return
    # It is no use while a vehicle, or a figure that it cannot see, stays behind.
    named = {enemy.id for enemy in enemies}
    inside = (t for t in appraisal.threats if t.unit.active and field.zone_of(t.unit) == zone)
    ours *= prod(1 - threat.sure for threat in inside if threat.unit.id not in named)
    stays = any(id != figure.id and field.board.zone_at(at) == zone for id, at in appraisal.places.items())
    first, *others = (enemy.id for enemy in left)
    for to in (each for each in field.board.adjacent_zones(zone) if each not in appraisal.stakes):
        orders = [(Order(figure.id, "throw", target=e.id, zone=to), ours / len(left) ** 2) for e in left]
        for verb in ("push", "lure") if stays else ():
            orders.append((Order(figure.id, verb, target=first, others=tuple(others), zone=to), ours))
        for order, stake in orders:
            stake *= SLIPS_AWAY
            yield Idea(0.7 * stake + standing, partial(_contest, appraisal, order, stake, "shove"))


def _cures(appraisal: Appraisal, figure: Figure, zone: str) -> Iterator[tuple[Order, float]]:
    weights, zone_at = appraisal.weights, appraisal.field.board.zone_at
    heals = [a for a in figure.card.arena.abilities if a.kind == "heal" and figure.uses_left(a) != 0]
    tended = [order.target for order in appraisal.view.draft if order.verb in ("focus", "aid")]
    for friend in appraisal.hurt:
        if friend.id in tended or zone_at(appraisal.places.get(friend.id, friend.at)) != zone:
            continue
        whole, saved = friend.card.arena.wounds, appraisal.doctrine.mercy * (friend.status == "bleeding")
        if saved:
            yield Order(figure.id, "aid", target=friend.id), saved
        for ability in heals:
            # One that is down is worth nothing now, and the first wounds of a figure are worth most.
            share = min(ability.amount, whole - friend.wounds) / whole
            worth = appraisal.worth(friend) * (0.5 * share + (0.25 * share if friend.standing else 0.5))
            value = weights.healing * worth * min(appraisal.turns_left / 2 + bool(appraisal.stakes) / 2, 1)
            yield Order(figure.id, "focus", ability.key, friend.id), value + saved - 0.1


def care_there(appraisal: Appraisal, figure: Figure, zone: str) -> float:
    """What it could do for the wounded of another zone, a round later."""
    if not appraisal.hurt or zone == appraisal.field.zone_of(figure):
        return 0
    return 0.5 * max((0, *(worth for _, worth in _cures(appraisal, figure, zone))))
