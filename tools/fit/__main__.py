"""`python -m tools.fit` refits the computer's chance of winning, and writes `game/ai/evaluation/fitted.py`.

Veterans of varied care, some tied to a plan, fight on generated maps. Who wins shows what the end of a
sketch, a unit's fall, a square and an order each do to that chance. The battles are played by the present
weights, so one run is one step: check it with `python -m tools.strength`.
"""

import argparse
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path

from game.ai.evaluation import fitted
from game.rules.rulesets import RULESETS
from tools.fit.battles import BATTLES_A_MAP, Battle, battle
from tools.fit.regression import brier, endings, refitted
from tools.tables import write

_FIRST_SEED = 4_024_000  # its maps are far from those that `tools.strength` measures on


def fit(rules: str, battles: list[Battle]) -> dict[str, tuple[float, float]]:
    """Each weight with its standard error. To judge the sketch's chance, every fifth map is held out."""
    train, test = (
        [each for number, each in enumerate(battles) if (number // BATTLES_A_MAP % 5 == 0) == held]
        for held in (False, True)
    )
    found = endings(battles) | refitted(fitted.FITTED[rules], battles)
    error, coin = brier(endings(train), test)
    print(f"{rules}: {len(battles)} battles; Brier score {error:.3f} on maps held out, {coin:.3f} for a coin")
    return {name: (_round(found[name].weight), _round(found[name].error)) for name in fitted.FITTED[rules]}


def _round(number: float) -> float:
    return round(float(f"{number:.2g}"), 3)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.fit", description=__doc__)
    parser.add_argument("--rules", choices=list(RULESETS), help="only this ruleset")
    parser.add_argument("--games", type=int, default=2400, help="battles for each ruleset")
    parser.add_argument(
        "--seed", type=int, default=_FIRST_SEED, help="the first seed; use others for a next step"
    )
    parser.add_argument("--jobs", type=int, help="processes; all cores by default")
    parser.add_argument("--out", type=Path, default=Path(fitted.__file__), help="the file to write")
    asked = parser.parse_args()
    if asked.games < 5 * BATTLES_A_MAP:
        parser.error(f"--games must be at least {5 * BATTLES_A_MAP}")
    figures, seeds = dict(fitted.FITTED), range(asked.seed, asked.seed + asked.games)
    with ProcessPoolExecutor(asked.jobs, multiprocessing.get_context("spawn")) as pool:
        for rules in [asked.rules] if asked.rules else RULESETS:
            battles = pool.map(battle, seeds, repeat(rules), chunksize=BATTLES_A_MAP)
            try:
                figures[rules] = fit(rules, [each for each in battles if len(each.luck)])
            except ValueError as error:
                parser.exit(1, f"{rules}: {error}, so its weights are left alone\n")
            write(asked.out, "fit", "FITTED", figures)


if __name__ == "__main__":
    main()
