"""`python -m tools.strength [MATCH...]` measures the computer players, and the scenarios' balance.

Sides are swapped and a draw counts half. Two battles in three are of the built-in scenarios, in turn, and the
third is on a generated map.
"""

import argparse
import math
import multiprocessing
from collections.abc import Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache
from itertools import product

import numpy as np

from game import load_scenario
from game.ai.evaluation.doctrine import Doctrine
from game.ai.plans.roles import plans_for
from game.ai.players import PLAYERS, Player
from game.ai.veteran import Veteran
from game.content.data import data_dir
from game.control.match import Match
from game.modes.variants import with_plan
from game.rules.core.field import SIDES, Field
from game.rules.core.scenario import Scenario
from game.rules.core.triggers import PlanName
from game.rules.rulesets import RULESETS
from tools.generated import generated

_PLAYERS: dict[str, Player] = {**PLAYERS, "smokeless": Veteran(Doctrine(smoke=False))}
# The stronger, the weaker, and the battles for a 95% interval of about 5 points, or 10 for the ace.
_MATCHES = {
    "recruit": ("recruit", "random", 360),
    "veteran": ("veteran", "recruit", 360),
    "ace": ("ace", "veteran", 90),
    "smoke": ("veteran", "smokeless", 360),
}
_FIRST_SEED = 100_000  # nothing is tuned on these
_GAMES_A_CELL = 2
_ANSWERED = 0.7
_scenario = cache(load_scenario)


def scenarios() -> list[str]:
    names = sorted(path.stem for path in data_dir("maps").glob("*.toml"))
    return [name for name in names if not name.startswith("tutorial") and name != "alley"]


def place(name: str | None, rules: str, seed: int) -> Scenario:
    """With no name, the map that the seed generates."""
    return _scenario(name, rules) if name else generated(seed, rules)


def fought(scenario: Scenario, first: Player, second: Player, seed: int) -> tuple[float, Field]:
    """The first side's score, and the table at the end."""
    match = Match(scenario, (first, second), seed)
    while match.state.decision:
        match.let_computer_decide()
    assert match.state.result
    return 0.5 if match.state.result.winner is None else 1 - match.state.result.winner, match.state.field


def first_sides_score(name: str | None, rules: str, first: str, second: str, seed: int) -> float:
    return fought(place(name, rules, seed), _PLAYERS[first], _PLAYERS[second], seed)[0]


def both_ways(name: str | None, rules: str, strong: str, weak: str, seed: int) -> float:
    return (
        first_sides_score(name, rules, strong, weak, seed)
        + 1
        - first_sides_score(name, rules, weak, strong, seed)
    ) / 2


def _mean(found: Iterable[float]) -> str:
    """In points, with half of its 95% interval."""
    scores = list(found)
    mean = sum(scores) / len(scores)
    spread = sum((score - mean) ** 2 for score in scores) / max(len(scores) - 1, 1)
    return f"{100 * mean:.0f}% ± {196 * math.sqrt(spread / len(scores)):.0f}"


def ladder(pool: Executor, match: str, rules: str, games: int | None, seed: int) -> str:
    strong, weak, usual = _MATCHES[match]
    names, pairs = scenarios(), range(math.ceil((games or usual) / 2))
    places = [None if pair % 3 == 2 else names[(pair - pair // 3) % len(names)] for pair in pairs]
    played = [pool.submit(both_ways, places[pair], rules, strong, weak, seed + pair) for pair in pairs]
    score = _mean(each.result() for each in played)
    return f"{strong} against {weak}, {rules}: {score} in {2 * len(pairs)} battles"


def balance(pool: Executor, name: str, rules: str, games: int, seed: int) -> str:
    played = [
        pool.submit(first_sides_score, name, rules, "veteran", "veteran", seed + n) for n in range(games)
    ]
    scores = [each.result() for each in played]
    draws = f"{100 * scores.count(0.5) / games:.0f}% draws in {games} battles"
    return f"{name}, {rules}: the first side scores {_mean(scores)}; {draws}"


def planned(name: str, rules: str, plans: tuple[PlanName, ...], seed: int) -> float:
    """The first side's score between veterans that are tied to these plans."""
    scenario = place(name, rules, seed)
    for side, plan in enumerate(plans):
        scenario = with_plan(scenario, side, plan)
    return fought(scenario, PLAYERS["veteran"], PLAYERS["veteran"], seed)[0]


def tricks(pool: Executor, name: str, rules: str, games: int, seed: int) -> str:
    """A quick grid finds each side's likeliest trick, which meets answers on fresh seeds until one holds."""
    choices = [plans_for(place(name, rules, seed).setup, side) for side in SIDES]
    cells, seeds = list(product(*choices)), range(seed, seed + _GAMES_A_CELL)
    played = [[pool.submit(planned, name, rules, cell, each) for each in seeds] for cell in cells]
    grid = np.array([[each.result() for each in cell] for cell in played]).mean(axis=1)
    grid, found = grid.reshape(len(choices[0]), -1), []
    for side, scores in enumerate((grid, 1 - grid.T)):
        # One cell says little, so each is read together with its row or column.
        best = int((scores.mean(axis=1) + scores.min(axis=1)).argmax())
        tried: dict[PlanName, list[float]] = {}
        for answer in (scores[best] + scores.mean(axis=0)).argsort(kind="stable").tolist():
            pair = choices[side][best], choices[1 - side][answer]
            again = [
                pool.submit(planned, name, rules, pair[:: 1 - 2 * side], seeds.stop + n) for n in range(games)
            ]
            tried[pair[1]] = [abs(side - each.result()) for each in again]
            if np.mean(tried[pair[1]]) <= _ANSWERED:
                break
        reply = min(tried, key=lambda plan: sum(tried[plan]))
        found.append(f"{choices[side][best]} against {reply} {_mean(tried[reply])}")
    return f"{name}, {rules}: the first side's {found[0]}; the second's {found[1]}; {games} battles each"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.strength", description=__doc__)
    parser.add_argument(
        "matches", nargs="*", metavar="MATCH", help="recruit, veteran, ace, smoke, balance or a scenario"
    )
    parser.add_argument(
        "--rules", choices=list(RULESETS), help="only this ruleset; for balance, its own by default"
    )
    parser.add_argument(
        "--plans", action="store_true", help="for balance: each side's strongest plan instead"
    )
    parser.add_argument("--games", type=int, help="battles for each figure")
    parser.add_argument("--seed", type=int, default=_FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    asked = parser.parse_args()
    matches = [
        each
        for match in asked.matches or [*_MATCHES, "balance"]
        for each in (scenarios() if match == "balance" else [match])
    ]
    with ProcessPoolExecutor(asked.jobs, multiprocessing.get_context("spawn")) as pool:
        for match, rules in product(matches, [asked.rules] if asked.rules else RULESETS):
            if match in _MATCHES:
                print(ladder(pool, match, rules, asked.games, asked.seed), flush=True)
            elif asked.rules or load_scenario(match).setup.rules == rules:
                measure = tricks if asked.plans else balance
                print(measure(pool, match, rules, asked.games or 100, asked.seed), flush=True)


if __name__ == "__main__":
    main()
