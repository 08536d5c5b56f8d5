"""`veteran`: it picks the plan likeliest to win, and gives each unit the best order for its part in it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from game.ai.evaluation.choice import Choice
from game.ai.evaluation.doctrine import Doctrine
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.rules.core.orders import Order
from game.rules.core.view import View


@dataclass(frozen=True)
class Veteran:
    doctrine: Doctrine = Doctrine()  # noqa: RUF009 (it is frozen)

    def decide(self, view: View, rng: Random) -> Sequence[Order]:
        return Planner(tactics_for(view), self.doctrine).decide(view, rng)

    def advise(self, view: View, rng: Random) -> list[Choice]:
        """Its orders, with the reason for each and the plan behind them."""
        planner = Planner(tactics_for(view), self.doctrine)
        plan = planner.brief(view, rng).plan
        return [replace(choice, plan=(plan.name, plan.zone)) for choice in planner.advise(view, rng)]
