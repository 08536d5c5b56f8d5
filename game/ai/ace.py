"""`ace`: it tries the veteran's best ideas on imagined battles before it chooses."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from game.ai.evaluation.doctrine import Doctrine
from game.ai.tactics.planner import Planner
from game.ai.tactics.rulesets import tactics_for
from game.rules.core.orders import Order
from game.rules.core.view import View


@dataclass(frozen=True)
class Ace:
    """Its budget under Arena is `samples` of the enemy's orders, and `rounds` of rehearsals against them."""

    doctrine: Doctrine = Doctrine()  # noqa: RUF009 (it is frozen)
    samples: int = 3
    rounds: int = 4

    def decide(self, view: View, rng: Random) -> Sequence[Order]:
        tactics = tactics_for(view)
        plan = tactics.search(
            Planner(tactics, self.doctrine, mixes=True), view, rng, self.samples, self.rounds
        )
        return [choice.order for choice in plan]
