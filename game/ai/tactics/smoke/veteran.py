"""S4, S5: where smoke and shells would do most good. Smoke does no damage: it is worth the fire it stops."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import dist, hypot

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.choice import Choice
from game.ai.evaluation.distance_maps import as_far_as, downhill
from game.ai.tactics.smoke.recruit import between
from game.rules.board.squares import Square, bearing, distance, step, turned
from game.rules.cards.tables import Size
from game.rules.core.field import CloudSource
from game.rules.core.orders import Order
from game.rules.core.units import Figure, Unit, Vehicle
from game.rules.ordnance.artillery import aim_points, battery_of
from game.rules.smoke.clouds import DIAMETER, axes, new_cloud
from game.rules.smoke.wind import a_turn_older, drift_squares

_POT = 0.12  # what one is worth kept
_THROUGH = 0.55  # of an automatic weapon's fire
_PACE = 10  # squares a turn, on the way to a task


@dataclass(frozen=True, slots=True)
class Lane:
    """A line of fire on some turn, and what it is worth to cut it: less than nothing if it favours us."""

    turn: int  # 0 is this one
    enemy: Square
    friend: Square
    worth: float


def _ahead(appraisal: Appraisal, unit: Unit, turns: float) -> Square:
    if (key := ("ahead", unit.id, turns)) not in appraisal.notes:
        appraisal.notes[key] = _on_its_way(appraisal, unit, turns)
    square: Square = appraisal.notes[key]
    return square


def _on_its_way(appraisal: Appraisal, unit: Unit, turns: float) -> Square:
    positions, board = appraisal.positions(unit), appraisal.field.board
    pace = 2 * unit.card.speed * (not unit.immobilised) if isinstance(unit, Vehicle) else _PACE
    away = as_far_as(board, positions.task.place, unit.at)
    return downhill(away, unit.at, min(pace * turns, away.get(unit.at, 0) - positions.task.leash))


def lanes(appraisal: Appraisal, turns: Sequence[int]) -> list[Lane]:
    """The fire that each unit would meet on the way to its task. One that is moving gives little back."""
    found, duel = [], appraisal.duels.between
    for turn in turns:
        sight = appraisal.skies[-1 if turn else 0].sight if turn < 2 else appraisal.duels.bare.sight
        lines: list[tuple[Unit, Unit, Square, float, float]] = []
        for threat in (threat for threat in appraisal.threats if threat.unit.active):
            enemy = threat.unit
            for unit in sorted(appraisal.friends, key=lambda friend: distance(friend.at, enemy.at))[:6]:
                start, at = _ahead(appraisal, unit, turn), _ahead(appraisal, unit, turn + 1)
                if not unit.active or distance(enemy.at, at) < 4 or not sight.line(enemy.at, at).clear:
                    continue
                loss = appraisal.harm(unit, duel(enemy, unit).shot(enemy.at, at, facing=unit.facing))
                gain = appraisal.harm(enemy, duel(unit, enemy).shot(at, enemy.at, facing=enemy.facing))
                gain *= 0.3 if start != at and appraisal.positions(unit).task.due else 1
                # S12: pinning fire goes through.
                loss *= 1 - _THROUGH * duel(enemy, unit).automatic
                gain *= 1 - _THROUGH * duel(unit, enemy).automatic
                lines.append((enemy, unit, at, threat.sure * loss, threat.sure * gain))
        losses = _one_shot_each([(enemy.id, loss) for enemy, _, _, loss, _ in lines])
        gains = _one_shot_each([(unit.id, gain) for _, unit, _, _, gain in lines])
        for (enemy, _, at, _, _), loss, gain in zip(lines, losses, gains, strict=True):
            found.append(Lane(turn, enemy.at, at, loss - appraisal.weights.blinding * gain))
    return found


def _one_shot_each(shots: list[tuple[str, float]]) -> list[float]:
    """A unit shoots once, so it is silenced only as far as all its lines are cut."""
    best, total = defaultdict[str, float](float), defaultdict[str, float](float)
    for id, worth in shots:
        best[id], total[id] = max(best[id], worth), total[id] + worth
    return [worth and best[id] * worth / total[id] for id, worth in shots]


def _cuts(lane: Lane, centres: Sequence[Square], radius: float) -> bool:
    (x, y), (dx, dy) = lane.enemy, (lane.friend[0] - lane.enemy[0], lane.friend[1] - lane.enemy[1])
    for across, down in centres:
        along = ((across - x) * dx + (down - y) * dy) / (dx * dx + dy * dy)
        along = 0 if along < 0 else 1 if along > 1 else along
        if hypot(x + along * dx - across, y + along * dy - down) <= radius:
            return True
    return False


def saving(
    appraisal: Appraisal,
    fire: Sequence[Lane],
    size: Size,
    source: CloudSource,
    points: Sequence[Square],
    lands: int,
) -> float:
    """What clouds laid there on turn `lands` would stop, then and once the wind has moved them."""
    field = appraisal.field
    if (key := ("shapes", size, source)) not in appraisal.notes:
        fresh = new_cloud(field, 0, size, source, (0, 0))
        ages = (fresh, a_turn_older(field.setup, fresh, field.wind)) if field.wind else (fresh,)
        appraisal.notes[key] = [(c.at, float(sum(axes(field.setup, c, field.wind))) / 4) for c in ages]
    total = 0.0
    for turn, ((dx, dy), radius) in enumerate(appraisal.notes[key], lands):
        centres = [(x + dx, y + dy) for x, y in points] if radius else []
        for lane in fire:
            if lane.turn == turn and lane.worth and _cuts(lane, centres, radius):
                total += lane.worth
    return total if size == "large" else 0.75 * total  # S7, S10


def _spots(appraisal: Appraisal, fire: Sequence[Lane], lands: int) -> list[tuple[Square, int]]:
    """Places on the worst lanes, with the way that each runs. For a later lane the place is upwind of it."""
    field, spots = appraisal.field, []
    drift, upwind = drift_squares(field.setup, field.wind), turned(field.wind.toward, 4) if field.wind else 1
    for lane in sorted((lane for lane in fire if lane.worth > 0), key=lambda lane: -lane.worth)[:3]:
        for squares in (2, min(7, distance(lane.enemy, lane.friend) / 2), dist(lane.enemy, lane.friend) - 3):
            at = between(lane.enemy, lane.friend, squares)
            # Half a drift upwind, it may serve both turns.
            for back in (drift // 2, drift * (lane.turn - lands)):
                spots.append((step(at, upwind, back), bearing(lane.enemy, lane.friend)))
    return list(dict.fromkeys(spots))


def _clearing(appraisal: Appraisal) -> bool:
    """Most of those sent to take a zone are all but there: smoke would only hide whoever is left in it."""
    positions_by_unit = (appraisal.positions(unit) for unit in appraisal.friends if unit.active)
    sent = [
        s
        for s in positions_by_unit
        if s.task.manner == "hunt" or (s.task.fight and not (s.task.hunting or s.task.contested))
    ]
    return 2 * sum(s.away(s.unit.at, s.unit.facing) < _PACE for s in sent) > len(sent)


def smoke_grenades(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    weights, reach = appraisal.weights, appraisal.field.tables.battlefield.throw_range
    pots = [grenade for grenade in figure.grenades if grenade.smoke and DIAMETER[grenade.smoke] > 1]
    if not (weights.smoke and pots and pots[0].smoke and appraisal.turns_left):
        return
    if any(order.verb == "grenade" for order in appraisal.view.draft) or not any(
        t.known for t in appraisal.threats
    ):
        return
    if "lanes" not in appraisal.notes:
        appraisal.notes["lanes"] = [] if _clearing(appraisal) else lanes(appraisal, (0, 1))
    fire = appraisal.notes["lanes"]
    for at in dict.fromkeys(between(figure.at, at, reach - 1) for at, _ in _spots(appraisal, fire, 0)):
        if (saved := weights.pots * saving(appraisal, fire, pots[0].smoke, "grenade", (at,), 0)) > _POT:
            yield Choice(saved - _POT, Order(figure.id, "grenade", pots[0].key, at), "screen")


def missions(appraisal: Appraisal, id: str) -> Iterator[Choice]:
    view, weights = appraisal.view, appraisal.weights
    battery, stock = battery_of(view.field, id), view.shells[id]
    if stock.smoke and weights.smoke and not _clearing(appraisal):
        # Before the battle, or before this turn's orders: a shell lands after one more round, or none.
        lands = 1 if view.field.turn else 0
        fire, gap = lanes(appraisal, (lands, lands + 1)), DIAMETER[battery.size] - 1
        price = weights.shells * min(1, 1.5 * appraisal.turns_left / stock.smoke)
        for at, way in _spots(appraisal, fire, lands):
            for shells, spread in ((3, gap), (2, gap // 2), (1, 0)):
                end = step(at, turned(way, 2), -spread) if spread else None
                order = Order(id, "smoke", target=step(at, turned(way, 2), spread), shells=shells, end=end)
                saved = saving(appraisal, fire, battery.size, "shell", aim_points(order), lands)
                if shells <= stock.smoke and saved > price * shells:
                    yield Choice(saved - price * shells, order, "screen")
    if stock.explosive:
        yield from _bombardments(appraisal, id, DIAMETER[battery.size] / 2, stock.explosive)


def _bombardments(appraisal: Appraisal, id: str, radius: float, stock: int) -> Iterator[Choice]:
    """On those who will probably stay, clear of where friends will be by then."""
    friends = [at for unit in appraisal.friends for at in (unit.at, _ahead(appraisal, unit, 1))]
    figures = [t for t in appraisal.threats if isinstance(t.unit, Figure) and t.warm]
    shells = (
        1 if stock <= appraisal.turns_left else min(stock, appraisal.field.tables.smoke.shells_in_mission)
    )
    for at in (threat.unit.at for threat in figures):
        if all(distance(at, friend) > radius + 3 for friend in friends):
            under = [t for t in figures if dist(t.unit.at, at) <= radius]
            value = sum(t.sure * appraisal.harm(t.unit, 0.3) for t in under)
            yield Choice(
                value,
                Order(id, "explosive", target=at, shells=shells, end=at if shells > 1 else None),
                "several" if len(under) > 1 else "attack",
            )
