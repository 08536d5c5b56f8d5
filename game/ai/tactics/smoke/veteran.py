"""S4, S5, B12: where smoke would do most good. It does no damage: it is worth the fire that it stops."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.atlas import pace
from game.ai.evaluation.choice import Choice
from game.ai.evaluation.lines import Area
from game.ai.evaluation.threats import a_move_on
from game.ai.tactics.smoke.crossfire import Crossfire, scatter, together
from game.ai.tactics.smoke.lanes import Attacker, Step, attackers, must_fight
from game.ai.tactics.smoke.recruit import between
from game.rules.board.squares import Square, distance
from game.rules.board.sweep import Array
from game.rules.cards.tables import Size
from game.rules.core.orders import Order
from game.rules.core.scenario import Battery
from game.rules.core.units import Figure, Unit
from game.rules.ordnance.artillery import battery_of
from game.rules.ordnance.grenades import cannot_throw
from game.rules.smoke.clouds import DIAMETER, axes, new_cloud
from game.rules.smoke.wind import a_turn_older

_GOES = 0.85, 0.3  # the chance that one on its way goes on: with nothing to shoot at, and with something
_A_SHOT = 0.12  # the least that is worth stopping for
_LANES = 8  # the worst, along which places are tried
_SHOOTERS = 6  # the worst, on and between which they are tried
_FIRSTS = 4  # of the best places for a shell, each tried with every other as the far end of a line
_MISSIONS = 4  # offered for each number of shells, in case the best are not legal
_THROW = scatter(0.72, (2, 2))  # B12, roughly
_SHELL_MISSES = 2, 4  # S5, roughly

Pot = tuple[Figure, str, Size]  # who has it, its key and its cloud


def onward(appraisal: Appraisal, unit: Unit, at: Square) -> Step:
    """Its likely turn from there."""
    positions = appraisal.positions(unit)
    if not (unit.active and pace(unit)) or positions.on_foot.get(at, 0) <= positions.task.leash:
        return Step(at, at, 0)
    end = a_move_on(appraisal.view, unit, at, positions.task.place)
    busy = positions.exchange(at, False, unit.facing)[0] > _A_SHOT and positions.task.manner != "rush"
    return Step(at, end, 0 if end == at else _GOES[busy])


def _steps(appraisal: Appraisal, starts: Mapping[str, Square]) -> dict[str, Step]:
    return {unit.id: onward(appraisal, unit, starts[unit.id]) for unit in appraisal.friends}


def _ends(steps: Mapping[str, Step]) -> dict[str, Square]:
    return {id: each.end if each.goes > 0.5 else each.start for id, each in steps.items()}


def likely_ends(appraisal: Appraisal) -> dict[str, Square]:
    """Where this turn should leave each unit."""
    return _ends(_steps(appraisal, appraisal.places))


def _spots(appraisal: Appraisal, fire: Crossfire) -> list[Square]:
    """On the worst of the shooters, between two of them, and along their lanes."""
    shooters = list(dict.fromkeys(lane.origin for lane in fire.worst(3 * _LANES)))[:_SHOOTERS]
    found = [((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a in shooters for b in shooters if dist(a, b) < 8]
    for lane in fire.worst(_LANES):
        length = dist(lane.origin, lane.target)
        found += [between(lane.origin, lane.target, far) for far in (2, 3, length / 2, length - 4, length)]
    return [at for at in dict.fromkeys(found) if at in appraisal.field.board]


def _best_first(values: Array) -> Array:
    return np.argsort(-values, kind="stable")


def pots_of(figure: Figure) -> list[Pot]:
    """One of each kind of smoke grenade that it has."""
    return list({each.key: (figure, each.key, each.smoke) for each in figure.grenades if each.smoke}.values())


def throws(appraisal: Appraisal, steps: Mapping[str, Step], pots: Sequence[Pot]) -> Iterator[Choice]:
    """The best throw of each, at what it saves this turn less what it is worth kept."""
    doctrine, field = appraisal.doctrine, appraisal.field
    if not (doctrine.smoke and pots and appraisal.view.enemies):
        return
    if not (firing := attackers(appraisal, steps, appraisal.threats)):
        return
    fire = Crossfire(firing, appraisal.screens[0])
    spots = _spots(appraisal, fire)
    centres = np.array(spots, np.float32).reshape(-1, 2)
    sizes = {size for *_, size in pots}
    covers = {size: fire.under(centres, DIAMETER[size] / 2, _THROW, size == "large") for size in sizes}
    for figure, key, size in pots:
        price = doctrine.pot * min(DIAMETER[size] / DIAMETER["medium"], 1) * min(appraisal.turns_left / 3, 1)
        saved = appraisal.weights.pots * fire.saved(covers[size], figure.id) - price
        for index in _best_first(saved)[: int((saved > 0).sum())].tolist():
            if not cannot_throw(field, figure, spots[index]):
                order = Order(figure.id, "grenade", key, spots[index])
                yield Choice.of("pots", saved.item(index) + price, order, "screen", -price)
                break


def smoke_grenades(appraisal: Appraisal, figure: Figure) -> Iterator[Choice]:
    """Where units take turns. An enemy would step round a single square."""
    pots = [pot for pot in pots_of(figure) if DIAMETER[pot[2]] > 1]
    if not (pots and appraisal.turns_left and appraisal.view.enemies):
        return
    if (key := ("pots", figure.id)) not in appraisal.notes:
        steps = {unit.id: Step(unit.at, unit.at, 0) for unit in appraisal.friends}
        steps |= {u.id: onward(appraisal, u, u.at) for u in appraisal.friends if u.id in appraisal.to_act}
        appraisal.notes[key] = list(throws(appraisal, steps, pots))
    yield from appraisal.notes[key]


def screens(appraisal: Appraisal, id: str, starts: Mapping[str, Square]) -> Iterator[Choice]:
    """A battery's smoke missions. `starts` has where each unit will be when the shells land."""
    battery, stock = battery_of(appraisal.field, id), appraisal.view.shells[id].smoke
    if _clearing(appraisal, starts):
        return
    steps = _steps(appraisal, starts)
    if not (
        firing := attackers(appraisal, steps, appraisal.foreseen) + _a_turn_later(appraisal, battery, steps)
    ):
        return
    fire = Crossfire(firing, appraisal.screens[-1])
    if not (spots := _observed(appraisal, _spots(appraisal, fire))):
        return
    left = appraisal.turns_left
    price = 0.01 + appraisal.doctrine.shells * min(1, 1.5 * left / stock) * (left > 1)
    lines = _lines(fire, battery, np.array(spots, np.float32))
    for shells, (firsts, lasts, saved) in zip(range(1, stock + 1), lines, strict=False):
        for index in _best_first(saved)[:_MISSIONS].tolist():
            if (value := saved.item(index) - price * shells) > 0:
                target, end = spots[firsts[index]], spots[lasts[index]] if shells > 1 else None
                yield Choice(value, Order(id, "smoke", target=target, shells=shells, end=end), "screen")


def _lines(fire: Crossfire, battery: Battery, centres: Array) -> Iterator[tuple[Array, Array, Array]]:
    """For one shell, two and three: the first and last centres of some lines, and what each saves."""
    terms = DIAMETER[battery.size] / 2, scatter(battery.accuracy / 20, _SHELL_MISSES), battery.size == "large"
    every, (cut, blinded) = np.arange(len(centres)), fire.under(centres, *terms)
    yield every, every, (saved := fire.saved((cut, blinded)))
    firsts, lasts = (each.ravel() for each in np.meshgrid(_best_first(saved)[:_FIRSTS], every))
    cut, blinded = together((cut[firsts], blinded[firsts]), (cut[lasts], blinded[lasts]))
    yield firsts, lasts, (saved := fire.saved((cut, blinded)))
    best = _best_first(saved)[: len(centres)]
    middles = fire.under((centres[firsts[best]] + centres[lasts[best]]) / 2, *terms)
    yield firsts[best], lasts[best], fire.saved(together((cut[best], blinded[best]), middles))


def _a_turn_later(appraisal: Appraisal, battery: Battery, steps: Mapping[str, Step]) -> list[Attacker]:
    """S3: the next turn's attacks, moved upwind as far as the cloud will drift."""
    field = appraisal.field
    if not field.wind or field.setup.wind_mode == "random" or appraisal.turns_left < 2:
        return []
    older = a_turn_older(field.setup, new_cloud(field, 0, battery.size, "shell", (0, 0)), field.wind)
    (east, south), width = (
        older.at,
        float(sum(axes(field.setup, older, field.wind))) / 2 / DIAMETER[battery.size],
    )

    def upwind(at: Square) -> Square:
        return at[0] - east, at[1] - south

    later = attackers(appraisal, _steps(appraisal, _ends(steps)), appraisal.foreseen) if width else []
    return [
        Attacker(
            each.id,
            appraisal.doctrine.lingering * each.weight,
            [x._replace(origin=upwind(x.origin), target=upwind(x.target), width=width) for x in each.lanes],
        )
        for each in later
    ]


def _clearing(appraisal: Appraisal, places: Mapping[str, Square]) -> bool:
    """Most of those sent to take a zone will be in it: shells would only hide whoever is left there."""
    everyone = (appraisal.positions(unit) for unit in appraisal.friends if unit.active)
    sent = [each for each in everyone if must_fight(each.task)]
    return 2 * sum(not each.on_foot.get(places[each.unit.id], 1) for each in sent) > len(sent)


def _observed(appraisal: Appraisal, spots: list[Square]) -> list[Square]:
    """S5: those that the side could see but for smoke. Before the battle any will do."""
    field, eyes = appraisal.field, [friend.at for friend in appraisal.friends if friend.active]

    def seen(at: Square) -> bool:
        area, near = Area.round(field, at), sorted(eyes, key=lambda eye: distance(eye, at))[:_SHOOTERS]
        return any(area.lines(eye, field.open_doors).visible.item(area.index(at)) for eye in near)

    return list(filter(seen, spots)) if field.turn else spots
