"""Battles on generated maps, with what each turn held: how it stood, the orders drawn, and the luck."""

from dataclasses import dataclass, fields
from random import Random

import numpy as np

from game.ai.evaluation.appraisal import Appraisal
from game.ai.evaluation.belief import believed
from game.ai.evaluation.doctrine import Doctrine
from game.ai.evaluation.duels import life_left
from game.ai.evaluation.weights import Worths
from game.ai.plans.council import Council
from game.ai.plans.roles import plans_for
from game.ai.plans.sketch import FEATURES
from game.control.match import Match
from game.modes.variants import with_plan
from game.rules import engine
from game.rules.board.frozen import replace
from game.rules.board.sweep import Array
from game.rules.core.dice import Dice
from game.rules.core.field import SIDES, Field
from game.rules.core.state import State
from game.rules.core.units import Unit
from game.rules.core.victory import whole
from tools.fit.explorer import TERMS, Explorer
from tools.generated import generated

TRAITS = tuple(each.name for each in fields(Worths))
BATTLES_A_MAP = 8

_TEMPERATURES = 0.1, 0.25, 0.4
_TIED = 0.25  # the share of sides that are given a plan by lot
_REROLLS = 3


@dataclass(frozen=True)
class Battle:
    """Arrays have a row for each turn, and all is as the first side's lead."""

    sketches: Array  # for each side, the `FEATURES` of its plan as the turn began; NaN if it had no sketch
    forces: Array  # the share of each side that was left then
    departures: Array  # of the orders drawn from those to be expected: in value, and in each of the `TERMS`
    luck: Array  # the same of the harm that the dice did: in worth, and in each of the `TRAITS`
    care: float  # how much lower its temperature was
    units: int
    turns: int
    score: float


def battle(seed: int, rules: str) -> Battle:
    rng, scenario = Random(seed), generated(seed // BATTLES_A_MAP, rules)
    tied = rng.random() < _TIED, rng.random() < _TIED
    for side in SIDES:
        if tied[side]:
            scenario = with_plan(scenario, side, rng.choice(plans_for(scenario.setup, side)))
    first, second = players = [Explorer(rng.choice(_TEMPERATURES), 2 * seed + side) for side in SIDES]
    match, turns = Match(scenario, (first, second), seed), scenario.setup.turns
    sketches, forces = np.full((turns + 1, 2, len(FEATURES)), np.nan), np.zeros((turns + 2, 2))
    departures, luck = np.zeros((turns + 1, 1 + len(TERMS))), np.zeros((turns + 1, 1 + len(TRAITS)))
    while (before := match.state).decision:
        turn = before.field.turn
        if turn and not forces[turn].any():
            sketches[turn] = [_sketch(before, side) for side in SIDES]
            forces[turn] = [_force(before.field, side) for side in SIDES]
        match.let_computer_decide()
        if match.state.dice != before.dice:
            luck[turn] += _luck(match, before, [each.appraisal for each in players], rng)
    for side, player in enumerate(players):
        for turn, departure in player.departures():
            departures[turn] += (1 - 2 * side) * departure
    assert match.state.result
    winner, played = match.state.result.winner, np.flatnonzero(forces.any(axis=1))
    forces[-1] = [_force(match.state.field, side) for side in SIDES]
    return Battle(
        sketches[played],
        forces[[*played, -1]],
        departures[played],
        luck[played],
        second.temperature - first.temperature,
        len(match.state.field.units),
        turns,
        0.5 if winner is None else 1 - winner,
    )


def _sketch(state: State, side: int) -> Array:
    view = state.view(side)
    council = Council.of(view, believed(view, Doctrine().presumed))
    return council.outlook if council.can_sketch else np.full(len(FEATURES), np.nan)


def _life(field: Field, unit: Unit) -> tuple[float, float]:
    """Whether it is up, and how much of its life is left."""
    return (1, life_left(field, unit)) if whole(unit) else (0, 0)


def _force(field: Field, side: int) -> float:
    return float(np.mean([_life(field, unit) for unit in field.units.values() if unit.side == side]))


def _luck(match: Match, before: State, appraisals: list[Appraisal | None], rng: Random) -> Array:
    """The last answer is played again with other dice. Each unit is judged as its enemy last judged it."""
    found, after = np.zeros(1 + len(TRAITS)), match.state.field
    others = [
        engine.apply(replace(before, dice=Dice(rng.getrandbits(60))), match.moves[-1].orders)[0].field
        for _ in range(_REROLLS)
    ]
    for unit in before.field.units.values():
        # A crew that has gone back to its gun is no longer a unit.
        lives = [_life(field, field.units.get(unit.id, unit)) for field in (after, *others)]
        if len(set(lives)) > 1 and (enemy := appraisals[1 - unit.side]):
            up, life = (1 - 2 * unit.side) * (lives[0] - np.mean(lives[1:], axis=0))
            weights, traits, worth = enemy.weights, enemy.traits(unit), enemy.worth(unit)
            left = up + weights.wounded * (life - up)
            found += [left * worth, *(left * getattr(weights, name) * traits.get(name, 0) for name in TRAITS)]
            found[1 + TRAITS.index("wounded")] += weights.wounded * (life - up) * worth
    return found
