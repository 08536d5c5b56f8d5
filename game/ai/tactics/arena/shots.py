"""A7, A8, A11, S12: what a figure could do at a distance."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice, Idea, Option, raised
from game.ai.tactics.arena.close_quarters import SLIPS_AWAY, lasts, unhurt, worth_stopping
from game.ai.tactics.attacks import (
    attack_idea,
    known_nearby,
    menace,
    shot_worth,
    smothering,
    thrown,
    thrown_idea,
    weighed,
)
from game.rules.arena.focus import Focus
from game.rules.arena.melee import EscapeReaction
from game.rules.arena.moving import Move
from game.rules.arena.shooting import HeldShotReaction
from game.rules.arena.wounds import ShieldReaction
from game.rules.board.squares import Square, distance
from game.rules.cards.cards import RANGED
from game.rules.core.choices import check, forecast
from game.rules.core.orders import Order
from game.rules.core.units import SHAKEN, Figure, Unit
from game.rules.ordnance.grenades import cannot_throw
from game.rules.ordnance.pinning import automatic

_TARGETS = 12  # the nearest, of which a shot is weighed at each
_FAIR = 0.1  # the worth of a shot that is more than a waste
_RAKED = 0.72  # of a shot, at S12's penalty
_SHAKEN = 0.2  # O3: of a turn's attacks, lost over this turn and the next
_FRAG = 0.25  # of a life, roughly


def before_moving(appraisal: Appraisal, figure: Figure) -> Iterator[Option]:
    """Step 2 comes before the free move, so it may shoot and then step into cover."""
    worths = (
        (e, shot_worth(appraisal, figure, figure.at, e)) for e in known_nearby(appraisal, figure, _TARGETS)
    )
    in_range = [(enemy, worth) for enemy, worth in worths if worth]
    for gun in [gun for gun in figure.held(RANGED) if gun.kind != "heavy_ranged"][:1]:
        for enemy, worth in in_range:
            shot = attack_idea(appraisal, Order(figure.id, "shoot", gun.key, enemy.id), worth)
            yield raised(shot, -_wasted(appraisal, figure, enemy, in_range))
    throws = (order for order in thrown(appraisal, figure, "focus") if order.verb == "grenade")
    yield from (thrown_idea(appraisal, order) for order in throws)
    yield from smothering(appraisal, figure)
    yield from _suppressions(
        appraisal, figure, [e for e, _ in in_range if isinstance(e, Figure) and e.active]
    )


def _wasted(appraisal: Appraisal, figure: Figure, enemy: Unit, in_range: list[tuple[Unit, float]]) -> float:
    """A4: if friends fell its target first, the shot goes to the nearest enemy, and not to the next best."""
    felled = appraisal.claims.get(enemy.id, 0) / appraisal.doctrine.claimed / appraisal.life(enemy)
    others = [each for each in in_range if each[0] is not enemy]
    if felled < 0.5 or not others:
        return 0
    nearest = min(others, key=lambda each: distance(each[0].at, figure.at))[1]
    worth = next(worth for each, worth in in_range if each is enemy)
    return min(0.6 * felled, 0.9) * max(worth - nearest, 0)


def _shaken(appraisal: Appraisal, enemy: Unit) -> float:
    """O3: what it is worth to spoil an enemy's aim."""
    if "suppression" not in appraisal.field.setup.options or not appraisal.turns_left:
        return 0
    if (key := ("menace", enemy.id, enemy.at)) not in appraisal.notes:
        appraisal.notes[key] = menace(appraisal, enemy)
    shaken = isinstance(enemy, Figure) and enemy.has(SHAKEN)
    return _SHAKEN * float(appraisal.notes[key]) * (0.4 if shaken else 1)


def _suppressions(appraisal: Appraisal, figure: Figure, enemies: list[Figure]) -> Iterator[Idea]:
    """A8: of the one that it is worth most to stop, or of the first few."""
    taken = {id for o in appraisal.view.draft if o.verb == "suppress" for id in (o.target, *o.others)}
    holds = 1 - min(appraisal.positions(figure).exchange(figure.at)[1], 0.7)
    stakes = {
        enemy.id: appraisal.weights.suppressing
        * (holds * worth_stopping(appraisal, enemy) + _shaken(appraisal, enemy))
        * max(1 - appraisal.claims.get(enemy.id, 0) / appraisal.life(enemy), 0)
        for enemy in enemies
        if enemy.id not in taken
    }
    ids = sorted(filter(stakes.get, stakes), key=lambda id: -stakes[id])

    def exactly(order: Order) -> Iterator[Choice]:
        if not check(appraisal.view, order):
            odds = forecast(appraisal.view, order).odds
            value = sum(float(each.chance) * stakes[each.target or ""] for each in odds)
            yield Choice.of("suppressing", value, order, "suppress")

    for count in range(1, min(len(ids), 3) + 1):
        order = Order(figure.id, "suppress", target=ids[0], others=tuple(ids[1:count]))
        yield Idea((0.7 - 0.1 * count) * sum(map(stakes.__getitem__, ids[:count])), partial(exactly, order))


def held(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    if figure.held(RANGED):
        yield _held_shot(appraisal, figure).times(0.6 if appraisal.positions(figure).searching else 1)
    elif frag := next((grenade for grenade in figure.grenades if grenade.blast), None):
        yield Choice(_held_throw(appraisal, figure), Order(figure.id, "hold", frag.key), "wait for a shot")


def _held_shot(appraisal: Appraisal, figure: Figure) -> Choice:
    """It may yet shoot at whoever is there now, or else at whoever comes."""
    chances, area = [], appraisal.positions(figure).area
    deed = "delaying" if _has_a_shot(appraisal, figure) else "holding"
    for threat in appraisal.positions(figure).foes:
        enemy = threat.unit
        if share := appraisal.duels.between(figure, enemy).shot(figure.at, enemy.at, facing=enemy.facing):
            clear = appraisal.clearness(area, enemy.at, enemy.id, now=True, back=True)
            chances.append(
                (appraisal.harm(enemy, share), threat.sure * max(clear.item(area.index(figure.at)), 0.1))
            )
    value, unspent = 0.0, getattr(appraisal.weights, deed) * lasts(appraisal, figure)
    for harm, chance in sorted(chances, reverse=True):
        value, unspent = value + unspent * chance * harm, unspent * (1 - chance)
    return Choice.of(deed, value, Order(figure.id, "hold"), "wait for a shot")


def _has_a_shot(appraisal: Appraisal, figure: Figure) -> bool:
    seen = (enemy for enemy in known_nearby(appraisal, figure) if appraisal.view.sees(enemy.id))
    return any(shot_worth(appraisal, figure, figure.at, enemy) > _FAIR for enemy in seen)


def _held_throw(appraisal: Appraisal, figure: Figure) -> float:
    """For an enemy that is out of a grenade's reach now, and is expected to come within it."""
    field = appraisal.field
    beyond = {t.unit.id for t in appraisal.threats if cannot_throw(field, figure, t.unit.at)}
    coming = (t for t in appraisal.foreseen if t.unit.id in beyond and isinstance(t.unit, Figure))
    within = (t for t in coming if not cannot_throw(field, figure, t.unit.at))
    return max((t.sure * appraisal.harm(t.unit, _FRAG) for t in within), default=0)


def pins(appraisal: Appraisal, unit: Unit) -> Iterator[Idea]:
    """S12: it catches those in a zone and those who enter, so it can be laid where the enemy is going."""
    field, view = appraisal.field, appraisal.view
    if not automatic(unit) or view.drafted(unit.id):
        return
    friends = [each for each in appraisal.friends if each.id != unit.id and isinstance(each, Figure)]
    friendly = {field.board.zone_at(at) for each in friends for at in (each.at, appraisal.places[each.id])}
    caught: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for threat in (*appraisal.threats, *appraisal.foreseen):
        enemy, zone = threat.unit, field.zone_of(threat.unit)
        if isinstance(enemy, Figure) and zone not in friendly and enemy.id not in caught[zone]:
            near = distance(unit.at, enemy.at) < 60
            share = near and _RAKED * appraisal.duels.between(unit, enemy).shot(unit.at, enemy.at)
            if share and not field.sight.line(unit.at, enemy.at).blocked:
                harm = appraisal.harm(enemy, share) + _shaken(appraisal, enemy)
                caught[zone][enemy.id] = threat.sure * (0.6 if threat.guessed else 1), harm

    def exactly(order: Order, value: float) -> Iterator[Choice]:
        if not check(view, order):
            astray = forecast(view, order).warning is not None
            if not (
                astray
                and friendly
                & {order.zone, *field.board.adjacent_zones(order.zone or "")} - {field.zone_of(unit)}
            ):
                yield Choice.of("pinning", value * (0.45 if astray else 1), order, "pin")

    for zone, victims in caught.items():
        if (count := sum(sure for sure, _ in victims.values())) > 0.5:
            value = appraisal.weights.pinning * sum(sure * harm for sure, harm in victims.values())
            value *= min(field.tables.smoke.pinning_victims / count, 1)
            standing = 0.0
            if not isinstance(unit, Figure):  # it takes both of a vehicle's actions
                value, standing = value / 2, appraisal.positions(unit).value(unit.at, facing=unit.facing)
            idea = raised(Idea(value, partial(exactly, Order(unit.id, "pin", zone=zone), value)), standing)
            assert isinstance(idea, Idea)
            yield idea


def after_moving(appraisal: Appraisal, figure: Figure, shifts: dict[Square, float]) -> Iterator[Option]:
    """A heavy weapon and a Focus come after the free move, so they are made from where it ends."""
    positions, heavy = appraisal.positions(figure), figure.held(("heavy_ranged",))
    aims = [a for a in figure.card.arena.abilities if a.kind == "aimed_shot" and figure.uses_left(a) != 0]
    places = sorted(shifts, key=lambda s: -shifts[s] - positions.exchange(s)[0])[:2] if heavy or aims else ()
    for square in places:
        shift, keeps = None if square == figure.at else square, unhurt(appraisal, figure, square)
        for enemy in known_nearby(appraisal, figure, _TARGETS):
            if not (worth := shot_worth(appraisal, figure, square, enemy)):
                continue
            sure = appraisal.stays_in_sight(square, enemy)
            for gun in heavy:
                order = Order(figure.id, "shoot", gun.key, enemy.id, shift=shift)
                yield raised(
                    attack_idea(appraisal, order, worth, sure * lasts(appraisal, figure)), shifts[square]
                )
            for aim in aims[:1]:
                order = Order(figure.id, "focus", aim.key, enemy.id, shift=shift)
                yield raised(attack_idea(appraisal, order, 2.5 * worth, sure * keeps), shifts[square])
    for order in thrown(appraisal, figure, "focus"):
        if order.verb != "grenade":
            sure = 0.6 * unhurt(appraisal, figure, figure.at) if order.verb == "focus" else SLIPS_AWAY
            yield raised(thrown_idea(appraisal, order, sure), shifts[figure.at])


def held_throws(appraisal: Appraisal, orders: Iterable[Order]) -> Iterable[Choice]:
    """A7: one that held a shot may throw a grenade instead."""
    decision = appraisal.view.decision
    if not isinstance(decision, HeldShotReaction):
        return ()
    throws = thrown(appraisal, appraisal.field.figure(decision.actors[0]), "focus")
    return filter(None, (weighed(appraisal, order) for order in throws if order.verb == "grenade"))


def better_later(appraisal: Appraisal, reaction: Choice) -> bool:
    """A7: a held shot waits to see who will Focus, and a poor one to see who will move.

    A9: an escape costs a figure its order, which only matters if it was not to Move.
    A3: a great shield stops a whole hit, so it is not spent on a scratch.
    """
    view = appraisal.view
    if isinstance(view.decision, ShieldReaction):
        figure = view.field.figure(reaction.order.actor)
        scratch = view.decision.damage == 1 < figure.wounds and not figure.has("focusing")
        return scratch and not figure.held(("combat_shield",))
    if isinstance(view.decision, EscapeReaction):
        kept = (order.verb for order in view.plan if order.unit == reaction.order.actor)
        return any(verb in ("attack", "shoot", "assault") for verb in kept)
    if not isinstance(view.decision, HeldShotReaction):
        return False
    focusers = any(
        isinstance(enemy, Figure) and enemy.card.arena.abilities for enemy in view.enemies.values()
    )
    poor = reaction.value < appraisal.doctrine.waiting and view.decision.step <= Move.step
    return poor or (focusers and view.decision.step <= Focus.step)
