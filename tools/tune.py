"""`python -m tools.tune` moves the veteran's weights toward what wins, and writes their factors.

Each trial nudges every weight at once, up or down by lot, and compares that veteran with its opposite: half
of the time face to face, and half by how each does against `recruit` with the same dice. A weight then moves
as far as the trials agree about it. One run is one step, so check it with `python -m tools.strength`.
"""

import argparse
import multiprocessing
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np

from game.ai.evaluation import tuned
from game.ai.evaluation.weights import Weights, scaled
from game.ai.plans.sketch import life_of
from game.ai.players import PLAYERS, Player
from game.ai.veteran import Veteran
from game.rules.board.sweep import Array
from game.rules.cards.cards import FigureCard
from game.rules.core.field import Field
from game.rules.core.scenario import Scenario
from game.rules.core.victory import whole
from game.rules.rulesets import RULESETS
from tools.strength import fought, place, scenarios
from tools.tables import write

_FIRST_SEED = 700_000  # far from those that `tools.strength` measures on
_TRIALS_A_MAP = 4
_NAMES = [each.name for each in fields(Weights)]
# Winning does not decide these. With less `drive` it wins a little more, but stands about while it has time.
_KEPT = ("smoke", "mercy", "plainness", "drive")
_SHARED = [name for name in _NAMES[: _NAMES.index("unsettling")] if name not in _KEPT]
_OWN = {
    "arena": _NAMES[_NAMES.index("unsettling") : _NAMES.index("grid_caution")],
    "grid": _NAMES[_NAMES.index("grid_caution") : _NAMES.index("predicted")],
}


def names(rules: str) -> list[str]:
    return _SHARED + _OWN[rules]


def nudges(rules: str) -> Array:
    """As logarithms. A small weight is a guess, and one near 1 is mostly arithmetic."""
    values = np.array([getattr(Weights(), name) for name in names(rules)])
    return np.where(values < 0.35, 0.75, np.where(abs(values - 0.9) < 0.2, 0.35, 0.5))


@cache
def _places() -> list[str | None]:
    """Half are generated. A battle with no vehicle is three times as quick, so those come up more often."""

    def on_foot(name: str) -> bool:
        sides = place(name, "arena", 0).setup.sides
        return all(isinstance(muster.card, FigureCard) for side in sides for muster in side.roster)

    built_in = [name for name in scenarios() for _ in range(3 if on_foot(name) else 1)]
    return [each for name in built_in for each in (name, None)]


def _left(field: Field, side: int) -> float:
    units = [unit for unit in field.units.values() if unit.side == side]
    return sum(0.5 + 0.5 * life_of(field, unit) for unit in units if whole(unit)) / max(len(units), 1)


def _score(scenario: Scenario, player: Player, other: Player, side: int, seed: int) -> float:
    """The result, and a little for the units left, which tells a near thing from a rout."""
    score, field = fought(scenario, *((other, player) if side else (player, other)), seed)
    return (score - 0.5 + (_left(field, 0) - _left(field, 1)) / 2) * (1 - 2 * side)


def trials(number: int, rules: str) -> Array:
    """On one map, a row for each trial: the way each weight was nudged, times how much better that did."""
    scenario, rows = place(_places()[number % len(_places())], rules, number), []
    for seed in range(number * _TRIALS_A_MAP, (number + 1) * _TRIALS_A_MAP):
        signs, side = np.random.default_rng(seed).choice((-1, 1), len(names(rules))), seed % 2
        up, down = (
            Veteran(
                scaled(Weights(), dict(zip(names(rules), np.exp(each * nudges(rules)).tolist(), strict=True)))
            )
            for each in (signs, -signs)
        )
        if seed // 2 % 2:
            lead = (_score(scenario, up, down, 0, seed) + _score(scenario, up, down, 1, seed)) / 2
        else:
            first, second = (_score(scenario, each, PLAYERS["recruit"], side, seed) for each in (up, down))
            lead = (first - second) / 2
        rows.append(signs * lead)
    return np.array(rows)


def steps(rows: Array) -> Array:
    """In nudges. A weight stays put unless the trials favour one way by more than their standard error."""
    sure = rows.sum(axis=0) / np.sqrt((rows**2).sum(axis=0) + 1e-9)
    return np.where(abs(sure) > 1, np.clip(0.4 * sure * abs(sure) / (abs(sure) + 1), -1.2, 1.2), 0)


def stepped(factors: Mapping[str, float], rules: str, rows: Array) -> dict[str, float]:
    more = np.exp(steps(rows) * nudges(rules)).tolist()
    found = {
        name: round(factors.get(name, 1) * each, 2) for name, each in zip(names(rules), more, strict=True)
    }
    return {name: factor for name, factor in found.items() if factor != 1}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.tune", description=__doc__)
    parser.add_argument("--rules", choices=list(RULESETS), help="only this ruleset")
    parser.add_argument("--games", type=int, default=4000, help="battles for each ruleset")
    parser.add_argument(
        "--seed", type=int, default=_FIRST_SEED, help="the first seed; use others for a next step"
    )
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    parser.add_argument("--out", type=Path, default=Path(tuned.__file__), help="the file to write")
    asked = parser.parse_args()
    factors, maps = (
        dict(tuned.FACTORS),
        range(asked.seed, asked.seed + max(asked.games // (2 * _TRIALS_A_MAP), 1)),
    )
    with ProcessPoolExecutor(asked.jobs, multiprocessing.get_context("spawn")) as pool:
        for rules in [asked.rules] if asked.rules else RULESETS:
            rows = np.vstack(list(pool.map(trials, maps, repeat(rules))))
            factors[rules] = stepped(factors.get(rules, {}), rules, rows)
    write(asked.out, "tune", "FACTORS: dict[str, dict[str, float]]", factors)


if __name__ == "__main__":
    main()
