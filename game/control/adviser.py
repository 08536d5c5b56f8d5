"""The veteran, asked for a hint."""

from random import Random

from game.ai.evaluation.choice import Choice
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.ai.veteran import Veteran
from game.rules.core.orders import Order
from game.rules.core.view import View


class Adviser(Veteran):
    def advise(self, view: View, rng: Random) -> list[Choice]:
        """Where it would order nothing, one choice with an empty order still gives its plan."""
        if choices := super().advise(view, rng):
            return choices
        plan = Planner(tactics_for(view), self.doctrine).brief(view, rng).plan
        return [Choice(0, Order(), "stay", plan=(plan.name, plan.zone))]
