"""From battles to weights."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.ai.plans.chance import chance
from game.ai.plans.sketch import FEATURES
from game.rules.board.sweep import Array
from tools.fit.battles import TRAITS, Battle
from tools.fit.explorer import TERMS

_RIDGE = 3.0  # the features of a sketch overlap, and this shares the weight among them
# An order does little beside the dice, so it is judged by the next few turns, and partly by the units left.
_CREDIT = 0.7  # a turn's share in the next turn's swing: the lambda of temporal-difference learning
_MARGIN = 0.25  # what the lead in units adds to a result
_DOUBT = 0.5  # the most that a weight is doubted, as a share of it
_AGEING = 1.2  # for an error that was found with other weights
_FACTORS = 0.3, 2.0  # the least and most by which one fit may multiply a weight
# Parts of a whole, and attacks that are put off, which cannot be worth more for it.
_SHARES = "wounded", "unspotted", "by_zone", "delaying", "faith"


class Estimate(NamedTuple):
    weight: float
    error: float  # one standard error


def logistic(terms: Array, scores: Array, counts: Array, positive: int = 0) -> tuple[Array, Array]:
    """Weights and errors, by Newton's method. One of the first `positive` that seems harmful is dropped."""
    ridge, found = np.full(terms.shape[1], _RIDGE), np.zeros(terms.shape[1])
    for _ in range(40):
        expected = chance(terms @ found)
        curvature = terms.T * (counts * expected * (1 - expected)) @ terms + np.diag(ridge)
        found += np.linalg.solve(curvature, terms.T @ (counts * (scores - expected)) - ridge * found)
        ridge[:positive][found[:positive] < -0.01] = 1e6
    return found, np.sqrt(np.linalg.inv(curvature).diagonal())


def _sketches(battles: Sequence[Battle]) -> tuple[Array, Array, Array]:
    """Each with the lead in care, the score, and what it counts for, so that a long battle is not several."""
    rows = []
    for battle in battles:
        made = battle.sketches.reshape(-1, len(FEATURES))
        made = made[~np.isnan(made[:, 0])]
        rows += [(*sketch, 5 * battle.care, battle.score, 1 / len(made)) for sketch in made]
    table = np.array(rows)
    return table[:, :-2], table[:, -2], table[:, -1]


def endings(battles: Sequence[Battle]) -> dict[str, Estimate]:
    found = zip(FEATURES, *logistic(*_sketches(battles), len(FEATURES)), strict=False)
    return {name: Estimate(max(0.0, float(weight)), float(error)) for name, weight, error in found}


def brier(estimates: Mapping[str, Estimate], battles: Sequence[Battle]) -> tuple[float, float]:
    """The mean squared error of the chance that they give, and that of a coin."""
    terms, scores, counts = _sketches(battles)
    guesses = chance(terms[:, :-1] @ [estimates[name].weight for name in FEATURES]), 0.5
    fitted, coin = (float(np.average((guess - scores) ** 2, weights=counts)) for guess in guesses)
    return fitted, coin


def _standing(battle: Battle) -> Array:
    """By turn, for an onlooker: both sides' sketches and the true forces, which count for more with time."""
    forces = battle.forces[:-1]
    lead = forces[:, 0] - forces[:, 1]
    terms = np.column_stack(
        (np.nan_to_num(battle.sketches).mean(axis=1), lead, lead / (forces.sum(axis=1) + 1e-3))
    )
    late = np.arange(len(terms))[:, None] / battle.turns
    return np.column_stack((terms, terms * late, 5 * battle.care * (1 - late)))


def _turns(battles: Sequence[Battle], credit: float, margin: float) -> tuple[Array, Array]:
    """For each: its draws and luck and what else explains the swing that followed, and that swing."""
    standings = [_standing(battle) for battle in battles]
    scores = np.repeat([battle.score for battle in battles], [len(each) for each in standings])
    onlooker = logistic(np.vstack(standings), scores, np.ones(len(scores)))[0]
    rows, swings = [], []
    for battle, standing in zip(battles, standings, strict=True):
        chances, turns = chance(standing @ onlooker), np.arange(len(standing))
        changes = np.diff([*chances, battle.score]) + margin * np.diff(battle.forces @ (1, -1))
        later = np.triu(credit ** np.abs(turns - turns[:, None]), 1)
        # A unit counts for more in a close battle, and in a small one.
        lever = ((4 * chances * (1 - chances) + margin) / np.sqrt(battle.units))[:, None]
        luck = lever * battle.luck
        terms = np.column_stack((lever * battle.departures, luck, later @ luck[:, 0], standing))
        rows.append(terms / np.sqrt(lever))
        swings.append((changes + later @ changes) / np.sqrt(lever[:, 0]))
    return np.vstack(rows), np.concatenate(swings)


def refitted(present: Mapping[str, tuple[float, float]], battles: Sequence[Battle]) -> dict[str, Estimate]:
    """The `TERMS` and `TRAITS` among the `present` weights, by which the battles were played."""
    doubts = {
        name: min(_AGEING * error / weight, _DOUBT) for name, (weight, error) in present.items() if weight
    }
    orders = _corrections(*_turns(battles, _CREDIT, _MARGIN), TERMS, doubts)
    # A count of units would make all seem alike, so their worth goes by the result alone.
    units, found = _corrections(*_turns(battles, 1, 0), TRAITS, doubts), {}
    for name, (factor, error) in (orders | units).items():
        if name in present:
            was = present[name][0]
            weight = was * float(np.clip(factor, *_FACTORS))
            found[name] = Estimate(min(weight, 0.95) if name in _SHARES else weight, was * error)
    return found


def _corrections(
    terms: Array, swings: Array, names: tuple[str, ...], doubts: Mapping[str, float]
) -> dict[str, Estimate]:
    """The factor by which each of the `TERMS`, or of the `TRAITS`, is off.

    Were the weights right, a swing would go with an order's value and a unit's worth alone. What a term
    explains beyond that is its weight's error. With little evidence, the factor stays near 1.
    """
    wholes = {TERMS: 0, TRAITS: 1 + len(TERMS)}  # the columns of value and worth, each before its parts
    plain = np.linalg.lstsq(terms[:, list(wholes.values())], swings, rcond=None)[0]
    leeway = np.full(terms.shape[1], 1e3)
    for (parts, column), effect in zip(wholes.items(), plain, strict=True):
        leeway[column + 1 : column + 1 + len(parts)] = [
            abs(effect) * doubts.get(name, _DOUBT) for name in parts
        ]
    noise = np.var(swings - terms @ np.linalg.lstsq(terms, swings, rcond=None)[0])
    spread = np.linalg.inv(terms.T @ terms / noise + np.diag(leeway**-2))
    effects, errors, whole = spread @ terms.T @ swings / noise, np.sqrt(spread.diagonal()), wholes[names]
    if effects[whole] < 2 * errors[whole]:
        raise ValueError("too few battles to show that better orders and better dice win")
    return {
        name: Estimate(float(1 + effects[column] / effects[whole]), float(errors[column] / effects[whole]))
        for column, name in enumerate(names, whole + 1)
    }
